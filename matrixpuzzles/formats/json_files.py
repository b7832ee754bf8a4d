"""JSON of any kind: saved files, one to a file or one a line, and other programs' formats."""

import re
from collections.abc import Iterator
from dataclasses import replace

import msgspec
import numpy as np

from ..errors import PuzzleError
from ..session.decoding import decode
from ..session.schema import FORMAT
from ..session.session import Session
from . import bounds
from .readers.request import ReadRequest
from .readers.source import InputStream
from .scan_results import Single

# What may stand before the JSON: comments, the fence of a code block, or ipuz's callback.
WRAPPER = re.compile(rb'\s*+(?:(?://|```)[^\n]*+\s*+)*+(?:ipuz\()?(?=\{\s*(?:"|\}|$))')

_ONE_A_LINE = re.compile(rb"\s*\{[^\n]*\}[ \t]*\n\s*\{")
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')


class _Keys(msgspec.Struct):
    """Those by which the formats are told apart."""

    format: msgspec.Raw = msgspec.Raw()
    puzzle: msgspec.Raw = msgspec.Raw()
    kind: msgspec.Raw = msgspec.Raw()
    size: msgspec.Raw = msgspec.Raw()
    grid: msgspec.Raw = msgspec.Raw()


def read_json(source: InputStream, request: ReadRequest) -> Iterator[Single | PuzzleError]:
    if not _ONE_A_LINE.match(source.head):
        is_saved = b'"%b"' % FORMAT.encode() in source.head
        most = bounds.SAVED_BYTES if is_saved else bounds.DOCUMENT_BYTES
        yield from _documents(source.whole("a JSON file", most), request)
        return
    for first, chunk in source.chunks():
        yield from _one_a_line(chunk, first, request)


def _documents(data: bytes, request: ReadRequest) -> Iterator[Single | PuzzleError]:
    if _ONE_A_LINE.match(data):  # its first line was too long to tell
        yield from _one_a_line(data, 1, request)
    else:
        yield read_document(_unwrapped(data), request)


def _unwrapped(data: bytes) -> bytes:
    wrapper = WRAPPER.match(data)
    if wrapper is None or not wrapper[0].strip():
        return data
    return b"\n" * wrapper[0].count(b"\n") + data[wrapper.end() :].rstrip(b" \t\n`);")


def _one_a_line(data: bytes, first: int, request: ReadRequest) -> Iterator[Single | PuzzleError]:
    for number, line in enumerate(data.split(b"\n"), first):
        if line.strip():
            try:
                yield replace(read_document(line, request), line=number)
            except PuzzleError as error:
                yield PuzzleError(error.cause, line=number)


def read_links(source: InputStream, request: ReadRequest) -> Iterator[Single | PuzzleError]:
    from .exchange.fpuzzles.links import unpacked

    for line in source.lines():
        try:
            if len(line.text) > bounds.LINK_BYTES:
                raise bounds.too_large("a link", bounds.LINK_BYTES)
            if line.text.strip():
                yield replace(read_document(unpacked(line.text), request), line=line.number)
        except PuzzleError as error:
            yield line.error(error.cause)


def read_document(data: bytes, request: ReadRequest) -> Single:
    keys = _keys(data)
    if not keys.format and bytes(keys.puzzle).startswith(b"{"):  # as `generate --json` prints
        data = bytes(keys.puzzle)
    elif not keys.format and keys.kind:
        from .exchange.ipuz_reading import read_ipuz

        return read_ipuz(data, request)
    elif not keys.format and keys.size and keys.grid:
        from .exchange.fpuzzles.reading import read_fpuzzles

        return read_fpuzzles(data, request)
    return Single(_with_rules(decode(data), request))


def _depth(data: bytes) -> int:
    marks = np.frombuffer(_STRING.sub(b"", data), dtype=np.uint8)
    steps = np.isin(marks, list(b"[{")).astype(np.int8) - np.isin(marks, list(b"]}"))
    return int(np.cumsum(steps[steps != 0], dtype=np.int32).max(initial=0))


def _keys(data: bytes) -> _Keys:
    if _depth(data[: bounds.MEGABYTE]) > bounds.NESTING:
        raise PuzzleError(f"JSON may be nested {bounds.NESTING} levels deep at most")
    try:
        return msgspec.json.decode(data, type=_Keys)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if FORMAT.encode() not in data[:1000]:
            byte = re.search(r"\(byte (\d+)\)", str(error))
            line = data.count(b"\n", 0, int(byte[1]) if byte else len(data.rstrip())) + 1
            raise PuzzleError(f"the JSON is damaged: {error}", line=line) from None
        return _Keys()  # the reader of saved files says more


def _with_rules(session: Session, request: ReadRequest) -> Session:
    if not request.rules and request.allows(session.puzzle.type_name):
        return session
    playing, session.playing = session.playing, False  # play mode locks the rules
    with session.edit("Add rules") as draft:
        request.ruled(draft.puzzle)
    session.playing = playing
    return session

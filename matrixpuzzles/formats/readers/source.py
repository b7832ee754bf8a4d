"""Any text, in any common encoding and with any line ends, as a stream of UTF-8."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from ...errors import PuzzleError
from .. import bounds

_CHUNK_BYTES = 2**20

_CONTROLS = bytes([*range(9), *range(14, 32)])
_CONTROL = re.compile(b"[%b]" % _CONTROLS)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")


class TextLine(NamedTuple):
    number: int
    text: str
    is_legacy: bool = False  # it was not UTF-8, so its accents are a guess
    has_columns: bool = True  # places in the text are places in the file
    indent: int = 0  # how much of the file's line stands before the text

    def error(self, cause: str, column: int | None = None) -> PuzzleError:
        column = self.indent + column if column and self.has_columns else None
        return PuzzleError(cause, line=self.number or None, column=column)


class InputStream:
    """Input that is read once. `head` is its beginning, by which a reader can be chosen."""

    def __init__(self, stream: BinaryIO) -> None:
        self._size = _remaining(stream)
        self._bytes_read, self._has_ended = 0, False
        raw = self._pieces(stream)
        first = next(raw, b"")
        self.is_zip = first.startswith(b"PK\x03\x04")
        self._rest: Iterator[bytes] = chain([first], raw)
        if not self.is_zip:
            self._rest = _with_plain_line_ends(_as_utf8(first, raw))
        self.head = next(self._rest, b"")

    def _pieces(self, stream: BinaryIO) -> Iterator[bytes]:
        while not self._has_ended:  # asked again, a terminal would wait for more
            piece = bytearray()
            while len(piece) < _CHUNK_BYTES and (more := stream.read(_CHUNK_BYTES - len(piece))):
                piece += more
            self._bytes_read += len(piece)
            self._has_ended = len(piece) < _CHUNK_BYTES
            yield bytes(piece)

    @property
    def share_read(self) -> float | None:
        return min(1.0, self._bytes_read / self._size) if self._size else None

    def whole(self, what: str, most_bytes: int) -> bytes:
        if (self._size or 0) > 4 * most_bytes:  # no encoding shrinks more than that
            raise bounds.too_large(what, most_bytes)
        gathered = io.BytesIO()
        for piece in chain([self.head], self._rest):
            gathered.write(piece)
            if gathered.tell() > most_bytes:
                raise bounds.too_large(what, most_bytes)
        return gathered.getvalue()

    def chunks(self) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines, each ending in a line feed, with the number of the first."""
        number, unfinished = 1, b""
        for piece in chain([self.head], self._rest):
            if self._has_ended:  # DOS marks the end of a file with Ctrl+Z
                piece = piece.rstrip(b"\x1a").removesuffix(b"\n") + b"\n"
            end = piece.rfind(b"\n") + 1
            if end:
                yield number, unfinished + piece[:end]
                number, unfinished = number + piece.count(b"\n"), b""
            unfinished += piece[end:]
            if len(unfinished) > bounds.LINE_BYTES:
                raise bounds.too_large("a line", bounds.LINE_BYTES).at(line=number)

    def lines(self) -> Iterator[TextLine]:
        for first, chunk in self.chunks():
            yield from lines_of(chunk[:-1], first)


def lines_of(data: bytes, first: int = 1) -> Iterator[TextLine]:
    has_controls = len(data.translate(None, _CONTROLS)) < len(data)
    for number, raw in enumerate(data.split(b"\n"), first):
        if has_controls and (control := _CONTROL.search(raw)):
            raise _not_text(number, control.start())
        yield TextLine(number, raw.decode()) if raw.isascii() else _decoded(number, raw)


def _decoded(number: int, raw: bytes) -> TextLine:
    try:
        return TextLine(number, _INVISIBLE.sub("", raw.decode()))
    except UnicodeDecodeError:
        try:
            return TextLine(number, raw.decode("cp1252"), is_legacy=True)
        except UnicodeDecodeError as error:
            raise _not_text(number, error.start) from None


def _not_text(line: int, offset: int) -> PuzzleError:
    cause = "this is not readable text: save it as UTF-8 text, CSV or .xlsx"
    return PuzzleError(cause, line=line, column=offset + 1)


def _remaining(stream: BinaryIO) -> int | None:
    if not stream.seekable():
        return None
    start = stream.tell()
    end = stream.seek(0, io.SEEK_END)
    stream.seek(start)
    return end - start


def _as_utf8(first: bytes, rest: Iterable[bytes]) -> Iterator[bytes]:
    encoding = json.detect_encoding(first)  # by a byte order mark, or the zeros of an ASCII sign
    if encoding == "utf-8":  # the text may start with another sign, but its line ends are ASCII
        encoding = json.detect_encoding(first[max(0, first.find(b"\n")) & ~1 :][:2])
    if encoding.startswith("utf-8"):
        yield first.removeprefix(codecs.BOM_UTF8)
        yield from rest
        return
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for piece in chain([first], rest):
            yield decoder.decode(piece).encode()
        decoder.decode(b"", final=True)
    except UnicodeError:
        raise PuzzleError(f"this is not readable text: its {encoding.upper()} is damaged") from None


def _with_plain_line_ends(pieces: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for piece in pieces:
        rest = piece.removeprefix(b"\n") if after_return else piece
        after_return = piece.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest

"""Opens anything: the one way in for files, pasted text and standard input."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from ..errors import PuzzleError
from ..model.rules.catalog import kind_of
from ..saved_types import find_type
from . import bounds
from .json_files import WRAPPER, read_json, read_links
from .readers.request import ReadRequest, UnknownTypeError
from .readers.source import InputStream
from .scan_results import Found, Single

__all__ = ["UnknownTypeError", "scan"]

_XML = re.compile(rb"\s*<[?!A-Za-z]")
_SYMBOL_SUMS = re.compile(
    rb"\s*+(?![-\d?.\s,;|]*?\n)(?:[^\n]{1,4000}[ \t,;|][-\d?=]++[ \t,;\r]*+\n\s*+){1,100}?"
    rb"(?:[-\d?=]++[ \t,;|]++)++(?:\?(?:=-?\d++)?)[ \t,;\r]*+(?:\n|\Z)"
)
_LINK = re.compile(
    rb"\s*+(?:https?://|(?:www\.)?f-puzzles\.com/|sudokupad\.app/|(?:fpuz(?:zles)?)?N4Ig)"
    rb"[^\n]*+\s*+(?:\Z|https?://)"  # a link above a grid is merely its title
)
_LIKE_GAME_ID = re.compile(rb"[0-9][0-9a-z]{0,20}+(?:[:#]|%3A|%23)\S")
_TIMES = re.compile(rb"[0-9]:[0-5][0-9](?:\.[0-9]+)?[,;\t ]+[0-9]+:[0-5][0-9]")
_GLIMPSE = 65_536


def scan(
    source: Path | bytes | str | BinaryIO,
    *,
    name: str | None = None,
    type: str | None = None,  # noqa: A002  # as in --type
    rules: Sequence[str] = (),
    to_fill: bool = False,
) -> Iterator[Found]:
    """Every puzzle in a file, in bytes, in pasted text (a str) or in a stream.

    `rules` are added to each puzzle before its values are judged. `to_fill` says that the caller
    means to fill cells, which settles a doubt between a board and a number grid.

    Input that is bad as a whole raises PuzzleError. Among many puzzles, a bad one is yielded in
    its place.

    >>> [found.session.puzzle for found in scan("8 . 6\\n. 5 .\\n4 . 2")]
    [<MagicSquare 3×3, 5 pins, 0 rules>]
    """
    if type is not None:
        find_type(type)
    if name is None and isinstance(source, Path):
        name = str(source)
    try:
        with _opened(source) as stream:
            found = _read(InputStream(stream), ReadRequest(name, type, tuple(rules), to_fill))
            first_two = list(islice(found, 2))
            if not first_two:
                raise PuzzleError("there is no puzzle in it")
            if len(first_two) == 1 and isinstance(first_two[0], PuzzleError):
                raise first_two[0]
            if len(first_two) == 1 and isinstance(first_two[0], Single):
                first_two[0] = replace(first_two[0], line=None)
            for each in chain(first_two, found):
                if isinstance(each, UnknownTypeError) and each is first_two[0]:
                    raise each
                yield each.at(source=name) if isinstance(each, PuzzleError) else each
    except OSError as error:
        raise PuzzleError(f"cannot read the file: {error.strerror or error}", source=name) from None
    except PuzzleError as error:
        raise error.at(source=name) from None


def _opened(source: Path | bytes | str | BinaryIO) -> AbstractContextManager[BinaryIO]:
    if isinstance(source, Path):
        try:
            return source.open("rb")
        except ValueError as error:  # a name that no file can have
            raise OSError(str(error)) from None
    if isinstance(source, str):
        source = source.encode(errors="replace")
    return io.BytesIO(source) if isinstance(source, bytes) else nullcontext(source)


def _read(source: InputStream, request: ReadRequest) -> Iterator[Found]:
    """Each reader is imported only when its format turns up, which keeps start-up short."""
    if source.is_zip:
        from .readers.workbook import read_workbook

        return read_workbook(source.whole("a workbook", bounds.WORKBOOK_BYTES), request)
    if _SYMBOL_SUMS.match(source.head):  # its first symbol may look like the start of anything
        from .readers.text.puzzle import read_text

        return read_text(source.lines(), request)
    if _XML.match(source.head):
        from .exchange.opensudoku import read_opensudoku

        return read_opensudoku(source.whole("an XML file", bounds.DOCUMENT_BYTES), request)
    if _LIKE_GAME_ID.search(source.head, 0, _GLIMPSE) and not WRAPPER.match(source.head):
        from .exchange.tatham import are_game_ids, read_game_ids

        if not _TIMES.search(source.head, 0, _GLIMPSE) and are_game_ids(source.head):
            return read_game_ids(source.lines(), request)
    if _LINK.match(source.head):
        return read_links(source, request)
    if WRAPPER.match(source.head):
        return read_json(source, request)
    from .exchange.sudoku_games import reader_for
    from .readers.listing import is_listing, read_listing

    if request.allows("sudoku") and (read_games := reader_for(source.head)):
        return read_games(source.lines(), request)
    if request.allows("sudoku") and is_listing(source.head):
        if not any(kind and kind.name == "values" for kind in map(kind_of, request.rules)):
            return read_listing(source, request)
        request = replace(request, type="sudoku")  # a batch holds only the usual digits
    from .readers.text.puzzle import read_text

    return read_text(source.lines(), request)

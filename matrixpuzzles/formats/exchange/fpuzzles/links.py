"""Links that carry a whole puzzle, as f-puzzles and SudokuPad take them. Nothing is fetched."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec

from ....errors import PuzzleError
from ....model.puzzle import MatrixPuzzle
from ....session.session import Session
from .. import lzstring
from .writing import document_of

_PACKED = re.compile(r"(?:^|[?&]load=|(?:^|[/=])fpuz(?:zles)?/?)(N4[\w+/=$ -]+)", re.ASCII)
_AS_BASE64 = str.maketrans(" -$", "+/=")  # browsers turn + into a space; some sites avoid / and =


class PuzzleLink(NamedTuple):
    text: str
    has_solution: bool


def link_to(puzzle: MatrixPuzzle, *, for_sudokupad: bool) -> PuzzleLink:
    document = document_of(Session(puzzle.pins_only()))
    packed = lzstring.pack(msgspec.json.encode(document).decode())
    if for_sudokupad:  # a slash is escaped, since servers fold two of them into one
        text = f"https://sudokupad.app/fpuzzles{quote(packed, safe='+=')}"
    else:
        text = f"https://www.f-puzzles.com/?load={packed}"
    return PuzzleLink(text, "solution" in document)


def as_fpuzzles_link(puzzle: MatrixPuzzle) -> str:
    return link_to(puzzle, for_sudokupad=False).text


def as_sudokupad_link(puzzle: MatrixPuzzle) -> str:
    return link_to(puzzle, for_sudokupad=True).text


def unpacked(link: str) -> bytes:
    """The JSON in a link."""
    match = _PACKED.search(unquote(link.strip()))
    if match is None:
        raise PuzzleError(
            "this link holds no f-puzzles data, and nothing is fetched from the web: "
            "ask for the long f-puzzles link or the JSON"
        )
    return lzstring.unpack(match[1].translate(_AS_BASE64)).encode()

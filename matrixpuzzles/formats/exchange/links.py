"""Links that carry a whole puzzle, as f-puzzles and SudokuPad take them. Nothing is fetched."""

import re
from urllib.parse import quote, unquote

from ...errors import PuzzleError
from ...model.puzzle import MatrixPuzzle
from ...session.session import Session
from . import lzstring
from .fpuzzles_writing import as_fpuzzles

_PACKED = re.compile(r"(?:^|[?&]load=|(?:^|[/=])fpuz(?:zles)?/?)(N4[\w+/=$ -]+)", re.ASCII)
_AS_BASE64 = str.maketrans(" -$", "+/=")  # browsers turn + into a space; some sites avoid / and =


def _packed(puzzle: MatrixPuzzle) -> str:
    return lzstring.pack(as_fpuzzles(Session(puzzle.pins_only())).decode().strip())


def as_fpuzzles_link(puzzle: MatrixPuzzle) -> str:
    return f"https://www.f-puzzles.com/?load={_packed(puzzle)}"


def as_sudokupad_link(puzzle: MatrixPuzzle) -> str:
    # A slash is escaped, since servers fold two of them into one.
    return f"https://sudokupad.app/fpuzzles{quote(_packed(puzzle), safe='+=')}"


def unpacked(link: str) -> bytes:
    """The JSON in a link."""
    match = _PACKED.search(unquote(link.strip()))
    if match is None:
        raise PuzzleError(
            "this link holds no f-puzzles data, and nothing is fetched from the web: "
            "ask for the long f-puzzles link or the JSON"
        )
    return lzstring.unpack(match[1].translate(_AS_BASE64)).encode()

"""Writes puzzles in the format that a file's suffix names, and says what that format drops."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from .. import plugins
from ..errors import PuzzleError, quoted
from ..model.puzzle import MatrixPuzzle
from ..model.sudoku import Sudoku
from ..rules.rule import Rule
from ..session.encoding import encode
from ..session.session import Session
from ..storage import replacing
from .exchange.fpuzzles_writing import as_fpuzzles, rules_not_in_fpuzzles, suits_fpuzzles
from .exchange.ipuz import as_ipuz, rules_not_in_ipuz
from .exchange.links import as_fpuzzles_link, as_sudokupad_link
from .writers.losses import Holds, lost_parts
from .writers.sudoku import as_line, as_sadman, suits_characters
from .writers.text import as_table, as_text, boards_as_text

__all__ = [
    "FORMATS",
    "Format",
    "as_fpuzzles_link",
    "as_line",
    "as_sudokupad_link",
    "as_text",
    "boards_as_text",
    "format_of",
    "losses",
    "write",
]

Encoder = Callable[[Sequence[Session]], Iterable[bytes]]

_MOST_SENTENCES = 10


@dataclass(frozen=True)
class Format:
    suffix: str
    label: str
    encode: Encoder | None = None  # None for a picture, which the window's painters draw
    holds: Holds = Holds.EVERYTHING
    suits: Callable[[MatrixPuzzle], bool] = lambda _: True
    lost_rules: Callable[[MatrixPuzzle], Sequence[Rule]] = lambda _: ()


def _json(encode_one: Callable[[Session], bytes]) -> Encoder:
    """One puzzle is a document; several are JSON lines."""

    def encoder(sessions: Sequence[Session]) -> Iterator[bytes]:
        for data in map(encode_one, sessions):
            yield data if len(sessions) == 1 else msgspec.json.format(data, indent=-1) + b"\n"

    return encoder


def _grids(separator: str | None) -> Encoder:
    def encoder(sessions: Sequence[Session]) -> Iterator[bytes]:
        for number, session in enumerate(sessions):
            puzzle, is_one_of_many = session.puzzle, len(sessions) > 1
            if separator is None:
                text = as_text(puzzle, state_type=is_one_of_many)
            else:
                text = as_table(puzzle, separator, state_type=is_one_of_many)
                if not number and not text.isascii():
                    yield codecs.BOM_UTF8  # without it Excel assumes an older encoding
            yield ("\n" * bool(number) + text).encode(errors="replace")

    return encoder


def _lines(sessions: Sequence[Session]) -> Iterator[bytes]:
    return (f"{as_line(session.puzzle)}\n".encode() for session in sessions)


def _sadman(sessions: Sequence[Session]) -> Iterator[bytes]:
    yield "\n".join(as_sadman(session.puzzle) for session in sessions).encode(errors="replace")


def _workbook(sessions: Sequence[Session]) -> Iterator[bytes]:
    from .writers.workbook import as_workbook

    yield as_workbook([session.puzzle for session in sessions])


def _all_rules(puzzle: MatrixPuzzle) -> Sequence[Rule]:
    return puzzle.active_rules


def _is_sudoku(puzzle: MatrixPuzzle) -> bool:
    return isinstance(puzzle, Sudoku)


_AS_TEXT = Holds.ABOUT | Holds.LEVEL | Holds.BOXES
_AS_FPUZZLES = Holds.ABOUT | Holds.BOXES | Holds.ORIGINS | Holds.MARKS

FORMATS = (
    Format(".json", "Matrix Puzzles", _json(encode)),
    Format(".txt", "Plain text", _grids(None), _AS_TEXT),
    Format(".csv", "CSV", _grids(","), _AS_TEXT),
    Format(".tsv", "TSV", _grids("\t"), _AS_TEXT),
    Format(".xlsx", "Excel workbook", _workbook, _AS_TEXT),
    Format(".sdm", "Sudoku line", _lines, Holds.NOTHING, suits_characters, _all_rules),
    Format(
        ".sdk", "SadMan Sudoku", _sadman, Holds.ABOUT | Holds.LEVEL, suits_characters, _all_rules
    ),
    Format(
        ".ipuz", "ipuz", _json(as_ipuz), _AS_TEXT | Holds.ORIGINS, _is_sudoku, rules_not_in_ipuz
    ),
    Format(
        ".fpuzzles",
        "f-puzzles",
        _json(as_fpuzzles),
        _AS_FPUZZLES,
        suits_fpuzzles,
        rules_not_in_fpuzzles,
    ),
    Format(".png", "PNG picture"),
    Format(".svg", "SVG picture"),
    Format(".pdf", "PDF"),
)

_BY_SUFFIX = {each.suffix: each for each in FORMATS}
_BY_SUFFIX[".jsonl"] = _BY_SUFFIX[".json"]


def format_of(suffix: str) -> Format:
    if suffix.lower() not in _BY_SUFFIX:
        fault = f"there is no format {quoted(suffix)}" if suffix else "the name has no suffix"
        raise PuzzleError(
            f"{fault}: end it with one of {' '.join(each.suffix for each in FORMATS)}"
        )
    return _BY_SUFFIX[suffix.lower()]


def losses(session: Session, suffix: str) -> list[str]:
    """Sentences that name what the format would drop. Only .json keeps history and the clock."""
    chosen, puzzle = format_of(suffix), session.puzzle
    _require_suited(chosen, puzzle)
    parts = lost_parts(session, chosen.holds, chosen.lost_rules(puzzle))
    return [f"The {chosen.suffix} format drops {part}." for part in parts]


def _require_suited(chosen: Format, puzzle: MatrixPuzzle) -> None:
    if not chosen.suits(puzzle):
        height, width = puzzle.shape
        raise PuzzleError(
            f"the {chosen.suffix} format cannot hold a {height}×{width} {puzzle.type_name}: "
            "write .json, .txt or .csv instead"
        )


def write(sessions: Sequence[Session], path: Path) -> list[str]:
    """Write one puzzle or many, whole or not at all. Returns the `losses`."""
    try:
        suffix = ".fpuzzles" if path.name.lower().endswith(".fpuzzles.json") else path.suffix
        chosen = format_of(suffix)
        lost = list(dict.fromkeys(each for own in sessions for each in losses(own, suffix)))
        if chosen.encode is None:
            plugins.frontend("pictures")([session.puzzle for session in sessions], path)
        else:
            with replacing(path) as file:
                file.writelines(chosen.encode(sessions))
    except PuzzleError as error:
        raise error.at(source=str(path)) from None
    if lost[_MOST_SENTENCES:]:
        lost[_MOST_SENTENCES:] = [
            f"The other puzzles lose {len(lost) - _MOST_SENTENCES:,} more such parts."
        ]
    return lost

"""Reads the grid of a type that is never guessed: any rows and columns, each cell as written."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise

from ....errors import PuzzleError, quoted
from ....model.grid_puzzle import GridPuzzle
from ....model.puzzle import MatrixPuzzle
from ....saved_types import SavedType, find_type
from ....types.custom import Custom
from ....types.skyscrapers import Skyscrapers
from ..source import TextLine
from . import words
from .guess import MAGIC, SUDOKU
from .numbers import Numbers
from .table import TextTable
from .words import CellKind

_ROW_NUMBER = re.compile(r" # [0-9]+ *$")
_WHOLE_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.0+)?")
_NOUGHTS_AND_CROSSES = re.compile(r"[0-9.xXoO_-]{4,}")
_RUN_WITH_HASHES = re.compile(r"(?=.*#)(?=.*\.|[0-9]+#)[#.0-9]+")


def is_stated(type_name: str | None) -> bool:
    """Whether this reader is the one for a type."""
    kind = find_type(type_name) if type_name else None
    return isinstance(kind, SavedType) or (kind is not None and is_never_guessed(kind))


def is_never_guessed(kind: type[MatrixPuzzle]) -> bool:
    return issubclass(kind, GridPuzzle) and kind.type_name not in (MAGIC, SUDOKU)


def built_in(type_name: str | None) -> type[MatrixPuzzle] | None:
    """The stated type, if it says anything of its boards, as a custom or saved one does not."""
    kind = find_type(type_name) if type_name else None
    return (
        kind if isinstance(kind, type) and kind is not Custom and is_never_guessed(kind) else None
    )


def is_one_cell(word: str) -> bool:
    return word in words.MARKS or _WHOLE_NUMBER.fullmatch(word) is not None


def is_row(text: str) -> bool:
    """Rather than a title or a rule. A row with a slip in it is one too."""
    found = words.first_words(text)
    strays = [word for word in found if not words.is_cell(word) and not words.is_run(word)]
    if not any(map(words.LETTERS.search, strays)) or _NOUGHTS_AND_CROSSES.fullmatch(text.strip()):
        return True
    is_size = found[1:2] == ["x"] and len(found) == 4  # as in "3 x 3 square"
    return len(strays) == 1 and len(found) > 2 and not is_size and not _starts_with_word(found)


def _starts_with_word(found: list[str]) -> bool:
    return words.LETTERS.search(found[0]) is not None


def may_be_row_with_hashes(text: str) -> bool:
    """Rather than a comment that numbers the rows or columns, or a drawn line."""
    if _RUN_WITH_HASHES.fullmatch(text[: words.GLIMPSE].strip()):
        return True
    found = words.first_words(_ROW_NUMBER.sub("", text[: words.GLIMPSE]))
    marks = [word for word in found if not words.is_number(word)]
    return "#" in marks and len(marks) > 1 and all(m == "#" or m in words.MARKS for m in marks)


def refuse_hashes_as_cells(lines: Sequence[TextLine], hashed: Sequence[TextLine]) -> None:
    """Many write # for a black cell. It shows in rows that are equally long only if it is one."""
    if not hashed:
        return
    rows = {line.number: line for line in (*lines, *hashed) if is_row(line.text)}
    found = [words.words_of(line.text) for line in rows.values()]
    if len({len(row if row[1:] else "".join(row)) for row in found}) == 1:
        cause = "# starts a comment: write x for a hole, or begin a comment with ##"
        raise hashed[0].error(cause, hashed[0].text.index("#") + 1)


def refuse_cells_run_together(table: TextTable) -> None:
    """Else rows such as 0110 would pass for one column of large numbers."""
    height, width = table.shape
    cells = [table.cells(row)[0] for row in range(height)] if width == 1 else []
    if len(set(map(len, cells))) == 1 and all(map(words.is_run, cells)):
        for row, cell in enumerate(cells):
            if not is_one_cell(cell) and len(cell) > 1:
                raise table.error(row, 0, f"{quoted(cell)} is no cell: put spaces between cells")


def titles_and_rows(lines: Sequence[TextLine]) -> tuple[Sequence[TextLine], Sequence[TextLine]]:
    rows = list(dropwhile(lambda line: not is_row(line.text), lines))
    if not rows:
        raise PuzzleError("there is no grid here: write one row of cells a line")
    return lines[: len(lines) - len(rows)], rows


def shape_warnings(
    table: TextTable, numbers: Numbers, has_gaps: bool, puzzle: MatrixPuzzle, type_name: str
) -> list[str]:
    """With no square to go by, empty fields and blank lines may hide where the grid ends."""
    (height, width), warnings = table.shape, []
    if isinstance(puzzle, Skyscrapers) and _may_have_margins(puzzle):
        warnings.append(
            "The grid's outer numbers were read as towers. "
            "If they are clues, write them below the grid, as in: skyscraper 2 r1c1:r1c4"
        )
    if puzzle.is_square and not (table.is_trimmed and puzzle.sizes.largest > height):
        return warnings
    rows = [table.cells(row) for row in range(height)]
    has_marks = numbers.of_kind(CellKind.BLANK).sum() > sum(row.count("") for row in rows)
    if table.is_trimmed or not all(map(any if has_marks else all, rows)):
        warnings.append(
            f"The grid was read as {height}×{width}: empty fields are cells only within it. "
            "If that is wrong, write . in its empty cells."
        )
    later = [b.number for a, b in pairwise(table.rows) if has_gaps and b.number > a.number + 1]
    if 0 < len(later) < height - 1:
        warnings.append(
            f"Line {later[0]} was read as more of one grid. "
            f"To start another, add: # type: {type_name}"
        )
    return warnings


def _may_have_margins(puzzle: MatrixPuzzle) -> bool:
    given, ends = puzzle.pinned, [0, -1]
    is_framed = (given[ends].any() or given[:, ends].any()) and not given[ends][:, ends].any()
    return bool(is_framed) and not puzzle.rules

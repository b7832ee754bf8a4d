"""The short ways in which people type the grid of a built-in type, spelt out as a plain table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress, takewhile

import numpy as np

from ....errors import PuzzleError, quoted
from ....model.cells import HOLE, Mask, cell_name, cells_in
from ....model.puzzle import MatrixPuzzle
from ..source import TextLine
from . import words
from .stated_types import is_one_cell
from .table import TextTable, find_table, plain_table

_TOTALS = re.compile(r"(?:([0-9]{1,9})|[-.xX]?)\\(?:([0-9]{1,9})|[-.xX]?)")  # down\across
_TWO_DOTS = re.compile(r"(?<!\S)\.\.(?!\S)")  # an empty cell among numbers of two digits
_WIDE_CELL = re.compile(r"\.\.|0[0-9]")
_CLUE = re.compile(r"[<>^∧∨]|(?<!\w)[vV](?!\w)|(?<![0-9.])[0-9]+[-+*/×÷−](?![0-9.*_-])")


@dataclass(frozen=True)
class Grid:
    table: TextTable
    rules: Sequence[TextLine] = ()  # that its cells state
    packed: TextLine | None = None  # its first row, if its cells were run together

    def require_readable(self, puzzle: MatrixPuzzle) -> None:
        """Only the puzzle's rules tell whether one character is enough for a cell."""
        if self.packed and not 0 <= puzzle.domain.low <= puzzle.domain.high <= 9:
            raise self.packed.error(f"with the values {puzzle.domain}, put spaces between cells")


def read_grid(
    rows: Sequence[TextLine], dashes: Sequence[TextLine], kind: type[MatrixPuzzle] | None
) -> Grid:
    """`dashes` are the lines of nothing else. With no `kind`, each cell must be written out."""
    if kind is None:
        return Grid(plain_table(rows))
    packed = next(iter(rows)) if _are_packed(rows) else None
    if packed:
        rows = _unpacked(rows, dashes)
    else:
        _refuse_clues(rows)
        rows = [row._replace(text=_TWO_DOTS.sub(" .", row.text)) for row in rows]
    if kind.has_fixed_holes:
        rows = _with_gaps(rows, kind.blank(kind.sizes.usual))
    table = _table(rows, is_square=kind.is_square)
    _require_shape(table, kind)
    if kind.has_fixed_holes:
        _refuse_other_holes(table, kind.blank(kind.sizes.usual))
    if not (kind.takes_holes and any("\\" in row.text for row in rows)):
        return Grid(table, packed=packed)
    split = table.split
    with_holes = replace(
        table, split=lambda text: [HOLE if _TOTALS.fullmatch(f) else f for f in split(text)]
    )
    return Grid(with_holes, list(_totals(table, _holes(with_holes))))


def _respelt(row: TextLine, cells: Sequence[str]) -> TextLine:
    return row._replace(text=" ".join(cells), has_columns=False)


def _are_packed(rows: Sequence[TextLine]) -> bool:
    """Whether each row is one run of cells, as in 0.1. or else a few, as in ..5 .2. 9.."""
    found = [own for row in rows if (own := words.first_words(row.text))]
    if len(found) > 1 and all(len(own) == 1 and len(own[0]) > 1 for own in found):
        return True
    telling = (word for own in found for word in own if not _WIDE_CELL.fullmatch(word))
    runs = [words.is_run(word) and not is_one_cell(word) for word in telling]
    return sum(runs) > len(runs) / 2


def _unpacked(rows: Sequence[TextLine], dashes: Sequence[TextLine]) -> list[TextLine]:
    """Where a dash is an empty cell, a line of as many dashes as the others have cells is a row."""
    cells = {row: "".join(words.words_of(row.text)) for row in rows if words.first_words(row.text)}
    if any("-" in own for own in cells.values()):
        widths = set(map(len, cells.values()))
        cells |= {row: own for row in dashes if len(own := row.text.replace(" ", "")) in widths}
    return [_respelt(row, cells[row]) for row in sorted(cells)]


def _refuse_clues(rows: Sequence[TextLine]) -> None:
    for row in rows:
        if clue := _CLUE.search(row.text):
            cause = (
                f"{quoted(clue[0])} is no cell: write clues as rules below the grid, "
                "as in less r1c1 r1c2, or product 24 r1c1 r1c2"
            )
            raise row.error(cause, clue.start() + 1)


def _with_gaps(rows: Sequence[TextLine], blank: MatrixPuzzle) -> Sequence[TextLine]:
    """Holes that every board of the type has may be left out."""
    found = [(row, own) for row in rows if (own := words.words_of(row.text))]
    if any(map(_has_empty_fields, rows)):
        return rows
    if len(found) != blank.shape[0]:
        raise rows[-1].error(f"the grid has {len(found)} rows, and needs {blank.shape[0]}")
    spread = []
    for (row, cells), holes in zip(found, blank.hole_mask.tolist(), strict=True):
        needed, rest = holes.count(False), iter(cells)
        if len(cells) not in (needed, len(holes)):
            counts = " or ".join(map(str, dict.fromkeys((needed, len(holes)))))
            raise row.error(f"this row has {len(cells)} cells, and needs {counts}")
        is_whole = len(cells) == len(holes)
        spread.append(
            _respelt(row, cells if is_whole else [HOLE if h else next(rest) for h in holes])
        )
    return rows if all(len(cells) == blank.shape[1] for _, cells in found) else spread


def _has_empty_fields(row: TextLine) -> bool:
    return re.search(r"[,;\t] *[,;\t]", row.text) is not None


def _table(rows: Sequence[TextLine], *, is_square: bool) -> TextTable:
    """Empty fields are cells at the edges, or as whole rows, only if nothing else marks cells."""
    found = [words.words_of(row.text) for row in rows]
    if any(words.MARKS.get(word) == words.CellKind.BLANK for own in found for word in own):
        table = plain_table(list(compress(rows, found)))
        return replace(table, is_trimmed=table.is_trimmed or not all(found))
    with suppress(PuzzleError):
        if is_square:
            table = find_table(rows, whole_numbers=True, keep_edges=True, has_titles=False)
            if table.is_square:
                return table
    return plain_table(rows)


def _require_shape(table: TextTable, kind: type[MatrixPuzzle]) -> None:
    try:
        kind.from_definition(table.shape, {})
    except PuzzleError as error:
        height, width = table.shape
        raise table.rows[0].error(f"the grid is {height}×{width}: {error.cause}") from None


def _holes(table: TextTable) -> Mask:
    rows = map(table.cells, range(len(table.rows)))
    return np.array(
        [[words.MARKS.get(cell) == words.CellKind.BARRED for cell in row] for row in rows]
    )


def _refuse_other_holes(table: TextTable, blank: MatrixPuzzle) -> None:
    for cell in cells_in(_holes(table) & ~blank.hole_mask):
        raise table.error(*cell, f"{cell_name(cell)} cannot be a hole: write . for an empty cell")


def _totals(table: TextTable, holes: Mask) -> Iterator[TextLine]:
    """A hole may carry the totals of the runs below it and to its right, as 16\\\\7."""
    height, width = table.shape
    for row in range(height):
        for column, match in enumerate(map(_TOTALS.fullmatch, table.cells(row))):
            below = [(r, column) for r in range(row + 1, height)]
            beside = [(row, c) for c in range(column + 1, width)]
            for total, line in zip(match.groups(), (below, beside), strict=True) if match else ():
                run = list(takewhile(lambda cell: not holes[cell], line))
                if total and int(total) and not run:
                    cause = f"the total {total} has no cells: write a hole's totals as down\\across"
                    raise table.error(row, column, cause)
                if total and int(total):
                    ends = ":".join(map(cell_name, dict.fromkeys((run[0], run[-1]))))
                    yield table.rows[row]._replace(text=f"cage {total} {ends}", has_columns=False)

"""Reads a number grid: from a table, or from a list with one pair and its number a row."""

import numpy as np

from ....errors import quoted
from ....model.cells import cell_name, cells_in, in_words
from ....model.exact_numbers import ExactNumbers
from ....types.number_grid import NumberGrid
from . import words
from .guess import misshapen_sudoku_side
from .labels import Labelled, tidy_labels
from .numbers import Numbers, first_cell, read_numbers
from .table import TextTable
from .words import CellKind

_MOST_NAMED = 1_000


def number_grid(labelled: Labelled, numbers: Numbers) -> NumberGrid:
    table = labelled.table
    _refuse_words(table, numbers)
    _require_numbers_in_each_line(labelled, numbers)
    return NumberGrid(
        ExactNumbers.of_units(numbers.units, numbers.decimals, ~numbers.of_kind(CellKind.NUMBER)),
        row_labels=labelled.rows,
        column_labels=labelled.columns,
        are_times=numbers.are_times,
    )


def _refuse_words(table: TextTable, numbers: Numbers) -> None:
    faults = numbers.of_kind(CellKind.WORD)
    for row in np.flatnonzero(numbers.of_kind(CellKind.BLANK).any(axis=1)).tolist():
        faults[row] |= [cell == "?" for cell in table.cells(row)]  # not known, but not barred
    if cell := first_cell(faults):
        text = quoted(table.cells(cell[0])[cell[1]])
        cause = f"{text} is not a number; a number grid takes numbers, or x to bar a cell"
        raise table.error(*cell, f"{cell_name(cell)}: {cause}")


def _require_numbers_in_each_line(labelled: Labelled, numbers: Numbers) -> None:
    blanks = numbers.of_kind(CellKind.BLANK)
    for axis, what, labels in ((1, "row", labelled.rows), (0, "column", labelled.columns)):
        if empty := np.flatnonzero(blanks.all(axis=axis)).tolist():
            names = in_words([quoted(labels[at]) if labels else str(at + 1) for at in empty])
            subject = f"the {what}s {names} have" if empty[1:] else f"{what} {names} has"
            line = labelled.table.rows[empty[0] if axis else 0]
            raise line.error(f"{subject} no numbers: fill in or remove what is empty")


def refuse_misshapen_board(labelled: Labelled, numbers: Numbers) -> None:
    """An oblong grid that was not said to be a number grid may be a board with a slip."""
    table = labelled.table
    height, width = table.shape
    if table.is_square or labelled.rows or labelled.columns:
        return
    line = table.rows[min(width, height - 1)]
    if side := misshapen_sudoku_side(numbers):
        raise line.error(
            f"a Sudoku needs {side} rows of {side} cells, but this has {height} of {width}; "
            "if it is a number grid, give --type number-grid"
        )
    if numbers.of_kind(CellKind.BLANK).mean() > 1 / 5 and not may_bar(table, numbers, "nan", "NaN"):
        raise line.error(
            f"a grid with empty cells must be square, but this has {height} rows of {width} cells"
        )


def may_bar(table: TextTable, numbers: Numbers, *marks: str) -> bool:
    """Whether the empty cells are written with a dash, or with one of the `marks`."""
    cell = first_cell(numbers.of_kind(CellKind.BLANK, CellKind.NOTHING))
    return cell is not None and table.cells(cell[0])[cell[1]] in (*words.DASHES, "--", *marks)


def gap_warnings(table: TextTable, numbers: Numbers) -> list[str]:
    """A dash says that a cell is barred, but an empty one may have been forgotten."""
    blanks = numbers.of_kind(CellKind.BLANK)
    if not blanks.any() or may_bar(table, numbers):
        return []
    names = in_words([cell_name(cell) for cell in cells_in(blanks[:_MOST_NAMED, :_MOST_NAMED])])
    warning = f"Cells without a number were read as barred: {names or 'far down the grid'}."
    return [warning]


def stacking_warnings(table: TextTable) -> list[str]:
    """Blank lines divide no number grid, but one after each square looks as if it should."""
    height, width = table.shape
    numbers = [line.number for line in table.rows]
    gaps = [row for row in range(1, height) if numbers[row] > numbers[row - 1] + 1]
    if width < 2 or height % width or not gaps or gaps != list(range(width, height, width)):
        return []
    line = numbers[width]
    warning = (
        f"Line {line} was read as more of one grid. To start another, add: # type: number-grid"
    )
    return [warning]


def has_head_of_pairs(rows: list[list[str]]) -> bool:
    """Such as "From To Cost", which no Cryptosum has."""
    return len(rows[0]) == 3 and not any(map(words.is_cell, rows[0])) and rows[-1][-1:] != ["?"]


def are_pairs(table: TextTable) -> bool:
    """Whether each row holds two names, neither of which is a row's own, and then a number."""
    height, width = table.shape
    if width != 3 or height < 3:
        return False
    firsts, seconds, thirds = zip(*map(table.cells, range(height)), strict=True)
    are_named = not any(map(words.is_cell, seconds)) and any(map(words.is_number, thirds))
    return are_named and max(len(set(firsts)), len(set(seconds))) < height


def pair_warnings(table: TextTable) -> list[str]:
    """Where the names are numbers, such a list looks like any table of three columns."""
    height, width = table.shape
    if width != 3 or height < 4:
        return []
    pairs = {tuple(table.cells(row)[:2]) for row in range(height)}
    counts = [len(set(names)) for names in zip(*pairs, strict=True)]
    is_listed = len(pairs) == height >= counts[0] * counts[1] * 2 / 3 and min(counts) > 1
    warning = "This was read as a table. If each row is a pair and its number, add: # labels: pairs"
    return [warning] if is_listed else []


def read_pairs(table: TextTable) -> NumberGrid:
    """A pair that is not listed is barred."""
    if table.shape[1] != 3:
        raise table.error(0, 0, "each row must hold two labels and a number")
    costs = table.without(columns=2)
    numbers = read_numbers(costs)
    if cell := first_cell(numbers.of_kind(CellKind.WORD)):
        raise costs.error(*cell, f"{quoted(costs.cells(cell[0])[0])} is not a number, or x")
    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    places: dict[tuple[int, int], int] = {}
    for index in range(table.shape[0]):
        row, column = tidy_labels(table.cells(index)[:2])
        place = rows.setdefault(row, len(rows)), columns.setdefault(column, len(columns))
        if (earlier := places.setdefault(place, index)) != index:
            line = table.rows[earlier].number
            raise table.error(index, 0, f"line {line} has {quoted(row)} with {quoted(column)} too")
    units = np.zeros((len(rows), len(columns)), dtype=numbers.units.dtype)
    barred, cells = np.ones(units.shape, dtype=bool), tuple(np.transpose(list(places)))
    units[cells], barred[cells] = numbers.units[:, 0], ~numbers.of_kind(CellKind.NUMBER)[:, 0]
    return NumberGrid(
        ExactNumbers.of_units(units, numbers.decimals, barred),
        row_labels=list(rows),
        column_labels=list(columns),
        are_times=numbers.are_times,
    )

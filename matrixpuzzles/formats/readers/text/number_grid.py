"""Reads a number grid: from a table, or from a list with one pair and its number a row."""

from collections.abc import Sequence

import numpy as np

from ....errors import PuzzleError, quoted
from ....model.cells import cell_name, cells_in, in_words, parse_cell
from ....model.exact_numbers import ExactNumbers
from ....types.number_grid import NumberGrid
from ..source import TextLine
from . import words
from .guess import misshapen_sudoku_side
from .labels import Labelled, tidy_labels
from .numbers import Numbers, first_cell, read_numbers
from .table import TextTable
from .words import EMPTY_KINDS, CellKind

_MOST_NAMED = 1_000


def of_numbers(
    numbers: Numbers, rows: Sequence[str] = (), columns: Sequence[str] = ()
) -> NumberGrid:
    """With those labels. A cell without a number is barred."""
    own = ExactNumbers.of_units(numbers.units, numbers.decimals, ~numbers.of_kind(CellKind.NUMBER))
    return NumberGrid(own, row_labels=rows, column_labels=columns, are_times=numbers.are_times)


def pin_cells(grid: NumberGrid, header: TextLine) -> None:
    """Those that `# pins:` names."""
    try:
        for name in words.words_of(header.text):
            grid.pin(*parse_cell(name, grid.shape))
    except PuzzleError as error:
        raise header.error(error.cause) from None


def read_table(labelled: Labelled, numbers: Numbers) -> NumberGrid:
    _refuse_words(labelled.table, numbers)
    _require_numbers_in_each_line(labelled, numbers)
    return of_numbers(numbers, labelled.rows, labelled.columns)


def has_empty_line(numbers: Numbers) -> bool:
    blanks = numbers.of_kind(CellKind.BLANK)
    return bool(blanks.all(axis=0).any() or blanks.all(axis=1).any())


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
    if numbers.of_kind(CellKind.BLANK).mean() > 1 / 5 and not _may_bar(
        table, numbers, "nan", "NaN"
    ):
        raise line.error(
            f"a grid with empty cells must be square, but this has {height} rows of {width} cells"
        )


def _may_bar(table: TextTable, numbers: Numbers, *marks: str) -> bool:
    """Whether the empty cells are written with a dash, or with one of the `marks`."""
    cell = first_cell(numbers.of_kind(*EMPTY_KINDS))
    return cell is not None and table.cells(cell[0])[cell[1]] in (*words.DASHES, "--", *marks)


def table_warnings(labelled: Labelled, numbers: Numbers) -> list[str]:
    table = labelled.table
    return [*labelled.warnings, *_stacking_warnings(table), *_gap_warnings(table, numbers)]


def _gap_warnings(table: TextTable, numbers: Numbers) -> list[str]:
    """A dash says that a cell is barred, but an empty one may have been forgotten."""
    blanks = numbers.of_kind(CellKind.BLANK)
    if not blanks.any() or _may_bar(table, numbers):
        return []
    names = in_words([cell_name(cell) for cell in cells_in(blanks[:_MOST_NAMED, :_MOST_NAMED])])
    warning = f"Cells without a number were read as barred: {names or 'far down the grid'}."
    return [warning]


def _stacking_warnings(table: TextTable) -> list[str]:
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


def heads_pairs(lines: Sequence[TextLine]) -> bool:
    """Whether the first line is like "From To Cost", and the last unlike a Cryptosum's."""
    first, last = words.first_words(lines[0].text), words.first_words(lines[-1].text)
    return len(first) == 3 and not any(map(words.is_cell, first)) and last[-1:] != ["?"]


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
    if table.rows[1:] and not table.headings and not words.is_cell(table.cells(0)[-1]):
        table = table.without(rows=1)  # the names of its columns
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
    placed = numbers.placed_at(np.array(list(places)), (len(rows), len(columns)))
    return of_numbers(placed, list(rows), list(columns))

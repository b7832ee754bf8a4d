"""Pins a table's numbers on an empty board of any type whose cells take values."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache
from string import ascii_lowercase

import numpy as np

from .... import limits
from ....errors import PuzzleError, quoted
from ....model.assumed_values import as_counts, fitting_rule
from ....model.cells import EMPTY, Cell, Mask, Origin, cell_name, cells_in
from ....model.line_sum_square import LineSumSquare
from ....model.puzzle import MatrixPuzzle
from ....model.rules.catalog import kind_of
from ....model.rules.rule import Argument
from ....model.rules.syntax import parse_rule
from ....model.units import WHOLE, Exact, exact
from ....types.sudoku import Sudoku
from .numbers import Numbers, first_cell
from .table import TextTable
from .words import EMPTY_KINDS, CellKind

_SPACERS = [3, 7]
_FEWEST_GIVENS = 17  # of any 9×9 Sudoku with one solution


def pinned(puzzle: MatrixPuzzle, table: TextTable, numbers: Numbers) -> MatrixPuzzle:
    """The puzzle's rules must be in place, since they decide whether 0 is a value."""
    if puzzle.takes_fractions and not (puzzle.unit.is_whole and _are_whole(numbers)):
        return _pinned_one_by_one(puzzle, table, numbers)
    given, units = _given(puzzle, table, numbers), numbers.units
    beyond = limits.CELL_VALUE + 1
    board = np.clip(units, -beyond, beyond).astype(np.int64, copy=False)
    for doubtful in (
        given & puzzle.hole_mask,
        given & ~puzzle.domain.contains(board),
        (board == beyond) | (board == -beyond),
    ):
        if cell := first_cell(doubtful):
            try:
                puzzle.copy().pin(*cell, int(units[cell]))
            except PuzzleError as error:
                raise table.error(*cell, error.cause) from None
    board[~given] = EMPTY
    return puzzle.with_cells(board, given * np.uint8(Origin.PINNED))


def _are_whole(numbers: Numbers) -> bool:
    return not (numbers.decimals or numbers.of_kind(CellKind.WORD).any())


def _pinned_one_by_one(puzzle: MatrixPuzzle, table: TextTable, numbers: Numbers) -> MatrixPuzzle:
    given = _without_blank_zeros(puzzle, table, numbers, _written(numbers))
    counts = []
    for cell, number in _exact_numbers(table, numbers, given).items():
        try:
            counts.append(puzzle.require_value(cell, number))
        except PuzzleError as error:
            raise table.error(*cell, error.cause) from None
    puzzle.put(given, np.array(counts, dtype=np.int64), Origin.PINNED)
    return puzzle


def _written(numbers: Numbers) -> Mask:
    return numbers.of_kind(CellKind.NUMBER, CellKind.WORD, CellKind.BARRED)


def _zeros(numbers: Numbers) -> Mask:
    return np.asarray(numbers.of_kind(CellKind.NUMBER) & (numbers.units == 0))


def _exact_numbers(table: TextTable, numbers: Numbers, given: Mask) -> dict[Cell, Exact]:
    """To `Numbers`, a fraction is a word."""
    found, texts = {}, cache(table.cells)
    for cell in cells_in(given):
        text = texts(cell[0])[cell[1]]
        is_read = numbers.kinds[cell] == CellKind.NUMBER
        number = exact(Decimal(f"{numbers.units[cell]}e-{numbers.decimals}") if is_read else text)
        if number is None:
            cause = f"{cell_name(cell)}: {quoted(text)} is not a number, or . for none"
            raise table.error(*cell, cause)
        found[cell] = number
    return found


def assumed_values(
    kind: type[MatrixPuzzle], table: TextTable, numbers: Numbers, rules: Sequence[str]
) -> str | None:
    """The rule that a square with numbers of its own needs, unless one of the `rules` is such."""
    if not (issubclass(kind, LineSumSquare) and table.is_square):
        return None
    square, total = kind.blank(table.shape[0]), None
    for text in rules:
        if (own := kind_of(text)) and own.reshapes:
            if own.gives_values:
                return None
            with suppress(PuzzleError):  # it is reported at its line later
                rule = parse_rule(text, square)
                if own.argument is Argument.NUMBER:
                    total = rule.unit.number(rule.number)
                else:
                    square.add_rule(rule)
    are_blanks = _are_zeros_blanks(numbers) or (total is None and _has_stray_zeros(numbers))
    given = _written(numbers) & ~(_zeros(numbers) & are_blanks)
    if _are_whole(numbers) and not numbers.of_kind(CellKind.BARRED).any():
        if max(numbers.units.max(), -numbers.units.min()) > limits.CELL_VALUE:
            return None
        counts = numbers.units.astype(np.int64, copy=False)
        return fitting_rule(square, counts, given, WHOLE, total=total)
    counted = as_counts(_exact_numbers(table, numbers, given), square.size)
    return fitting_rule(square, *counted, total=total)


def _are_zeros_blanks(numbers: Numbers) -> bool:
    """They are where nothing else marks empty cells, but for one that completes a magic square."""
    if numbers.of_kind(*EMPTY_KINDS).any():
        return False
    sums = {*numbers.units.sum(axis=0).tolist(), *numbers.units.sum(axis=1).tolist()}
    return np.count_nonzero(_zeros(numbers)) != 1 or len(sums) > 1 or numbers.units.size == 1


def _has_stray_zeros(numbers: Numbers) -> bool:
    """Beside other marks for empty cells, and among numbers that are all usual."""
    units = numbers.units
    is_usual = _are_whole(numbers) and units.min() == 0 and units.max() <= units.size
    return bool(is_usual and numbers.of_kind(*EMPTY_KINDS).any() and _zeros(numbers).any())


def zero_warnings(puzzle: MatrixPuzzle, numbers: Numbers) -> list[str]:
    if not isinstance(puzzle, LineSumSquare) or puzzle.values_rule or not _has_stray_zeros(numbers):
        return []
    warning = (
        "0 was read as an empty cell. If it is a number, give the values, "
        f"as in: values 0-{numbers.units.size - 1}"
    )
    return [warning]


def _without_blank_zeros(
    puzzle: MatrixPuzzle, table: TextTable, numbers: Numbers, given: Mask
) -> Mask:
    if not takes_zero_as_empty(puzzle):
        return given
    zeros, rule = _zeros(numbers), puzzle.values_rule if isinstance(puzzle, LineSumSquare) else None
    if rule and numbers.of_kind(*EMPTY_KINDS).any() and (cell := first_cell(zeros)):
        raise table.error(
            *cell,
            f"{cell_name(cell)}: 0 is outside {rule.short_text}; "
            "allow it there, or mark the cell as empty like the others",
        )
    return given & ~zeros


def with_zeros_as_blanks(numbers: Numbers) -> Numbers:
    """For values that were assumed, which may include 0 though no cell meant it."""
    if not _are_zeros_blanks(numbers):
        return numbers
    return replace(
        numbers, kinds=np.where(_zeros(numbers), np.uint8(CellKind.BLANK), numbers.kinds)
    )


def _given(puzzle: MatrixPuzzle, table: TextTable, numbers: Numbers) -> Mask:
    given, strays = numbers.of_kind(CellKind.NUMBER), numbers.of_kind(CellKind.WORD)
    if isinstance(puzzle, Sudoku):  # its collections write x and -1 for empty cells too
        given &= (numbers.units != -1) | (-1 in puzzle.domain)
    elif not puzzle.takes_holes:
        strays |= numbers.of_kind(CellKind.BARRED)
    if numbers.decimals:
        strays |= numbers.units % 10**numbers.decimals != 0
    if cell := first_cell(strays):
        text = quoted(table.cells(cell[0])[cell[1]])
        raise table.error(*cell, f"{cell_name(cell)}: {text} is not a whole number, or . for none")
    return _without_blank_zeros(puzzle, table, numbers, given)


def takes_zero_as_empty(puzzle: MatrixPuzzle) -> bool:
    """As collections write it. Where holes can be cut, a 0 might as well be meant as one."""
    return (puzzle.has_fixed_holes or not puzzle.takes_holes) and 0 not in puzzle.domain


def with_unknowns_empty(table: TextTable, numbers: Numbers) -> Numbers:
    """Where nothing else marks an empty cell, x does, or different letters as in algebra."""
    if numbers.of_kind(CellKind.BLANK).any():
        return numbers
    kinds, worded = numbers.kinds.copy(), numbers.of_kind(CellKind.WORD)
    kinds[numbers.of_kind(CellKind.BARRED)] = CellKind.BLANK
    if 1 < worded.sum() <= len(ascii_lowercase) and numbers.units[~worded].all():
        letters = {table.cells(row)[column].lower() for row, column in np.argwhere(worded)}
        if len(letters) == worded.sum() and letters <= set(ascii_lowercase):
            kinds[worded] = CellKind.BLANK
    return replace(numbers, kinds=kinds)


def without_spacers(table: TextTable, numbers: Numbers) -> TextTable | None:
    """In a spreadsheet, people set a 9×9 Sudoku's boxes apart with empty rows and columns."""
    units = numbers.units
    if table.shape != (11, 11) or units[_SPACERS].any() or units[:, _SPACERS].any():
        return None
    if units.max() > 9 or np.count_nonzero(units) < _FEWEST_GIVENS or any(table.cells(_SPACERS[0])):
        return None
    kept = [index for index in range(11) if index not in _SPACERS]
    rows, columns = [table.rows[i] for i in kept], [table.columns[i] for i in kept]
    return replace(table, rows=rows, columns=columns)

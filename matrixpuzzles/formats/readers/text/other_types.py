"""The other readings of a grid whose type was guessed, so that no guess is made in silence."""

from collections.abc import Iterator

import numpy as np

from ....model.cells import Mask
from . import guess
from .guess import GRID, MAGIC, SUDOKU, could_be_sudoku, is_diagonal, lines_agree
from .labels import Labelled
from .numbers import Numbers, first_cell
from .words import CellKind

NAMES = {MAGIC: "a magic square", SUDOKU: "a Sudoku", GRID: "a number grid"}

_ONLY_ON_BOARDS = (".", "_", "__", "?", "·")
_LARGEST_SIDE = 200  # beyond it, nobody mistakes one type for another


def other_readings(labelled: Labelled, numbers: Numbers, taken: str) -> tuple[str, ...]:
    """Those of `other_types` that the table's labels and marks do not speak against."""
    others = other_types(numbers, taken)
    cell = first_cell(~numbers.of_kind(CellKind.NUMBER)) if others else None
    mark = labelled.table.cells(cell[0])[cell[1]].lower() if cell else "0"
    if taken != GRID:
        return others if mark not in _ONLY_ON_BOARDS else ()
    if "inf" in mark or "∞" in mark:
        return ()
    return () if labelled.has_names and cell and others == (MAGIC,) else others


def other_types(numbers: Numbers, taken: str) -> tuple[str, ...]:
    """By the numbers alone."""
    side = len(numbers.units)
    if numbers.units.shape != (side, side) or not 3 <= side <= _LARGEST_SIDE:
        return ()
    given = numbers.of_kind(CellKind.NUMBER)
    if taken != GRID:
        return (GRID,) if _may_be_costs(numbers, given, taken) else ()
    if given.all() and np.mean(numbers.units == 0) >= guess.FEW_GAPS:
        given = numbers.units != 0
    if _may_be_sudoku(numbers, given):
        return (SUDOKU,)
    return (MAGIC,) if _may_be_magic(numbers, given) else ()


def _may_be_costs(numbers: Numbers, given: Mask, taken: str) -> bool:
    if is_diagonal(~given):
        return True
    has_own_numbers = numbers.units.max() > given.size * 10**numbers.decimals
    if taken == MAGIC and has_own_numbers and 1 / 2 < given.mean() < 1:
        return not lines_agree(numbers.units, given)
    if given.all() or given.mean() < 2 / 3:
        return False
    if taken == SUDOKU:
        return not could_be_sudoku(numbers.units)
    return lines_agree(numbers.units, given) is False


def _may_be_sudoku(numbers: Numbers, given: Mask) -> bool:
    digits, strays = guess.sudoku_digits(numbers)
    if strays > 1 or is_diagonal(~given) or not could_be_sudoku(digits):
        return False
    repeats = np.count_nonzero(digits) - np.unique(digits[digits > 0]).size
    return bool(repeats > (given.mean() > 1 / 2))


def _may_be_magic(numbers: Numbers, given: Mask) -> bool:
    values = numbers.units[given].tolist()
    agree = lines_agree(numbers.units, given)
    if agree is not None:
        return agree and len(set(values)) > len(given)
    return len(set(values)) == len(values) > 0 and not is_diagonal(~given)


def other_type_warnings(taken: str, others: tuple[str, ...]) -> Iterator[str]:
    for other in others:
        warning = f"This was read as {NAMES[taken]}. If it is {NAMES[other]}, give --type {other}."
        yield warning

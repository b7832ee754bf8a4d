"""Tells from a square of numbers what kind of puzzle it is."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from .... import limits
from ....model.cells import Board, Mask
from ....model.rules.catalog import kind_of
from ....types.magic_square import MagicSquare
from ....types.number_grid import NumberGrid
from ....types.sudoku import Sudoku
from .numbers import Numbers
from .words import EMPTY_KINDS, CellKind

MAGIC, SUDOKU, GRID = MagicSquare.type_name, Sudoku.type_name, NumberGrid.type_name

_USUAL_SUDOKU_SIDES = (4, 6, 8, 9, 12, 16, 25)
_VARIANT_RULES = ("cage", "increasing", "arrow", "consecutive", "double", "whisper", "renban")
_LARGEST_COMPARED = 1_000  # side, for the sums of its lines
_MOST_DECIMALS = 9  # with which a side still fits in 64 bits
FEW_GAPS = 1 / 3  # a table of costs has a smaller share of empty cells, and a board a larger
_SURELY_MAGIC = 5  # from this order on, no table of costs is 1 to n² by chance


def likely_types(
    numbers: Numbers, *, has_rulers: bool = False, has_labels: bool = False
) -> tuple[str, ...]:
    """One type where the content tells, else all that it fits. `has_rulers`: boxes are drawn."""
    names = _by_numbers(numbers, has_rulers)
    if not has_labels or names != (MAGIC,):
        return (GRID,) if has_labels and GRID in names else names
    blanks = numbers.of_kind(CellKind.BLANK).mean()
    has_own = bool(numbers.decimals) or numbers.units.max() > numbers.units.size
    return (GRID,) if 0 < blanks < (1 / 2 if has_own else FEW_GAPS) else names


def _by_numbers(numbers: Numbers, has_rulers: bool) -> tuple[str, ...]:
    units, side = numbers.units, len(numbers.units)
    blanks, barred = numbers.of_kind(*EMPTY_KINDS), numbers.of_kind(CellKind.BARRED)
    if units.shape != (side, side) or numbers.are_times:
        return (GRID,)
    if _is_sudoku_with_slips(numbers):
        return (SUDOKU,)
    if numbers.decimals or units.dtype == object:
        is_open = numbers.of_kind(CellKind.BLANK).any() and not barred.any()
        return _with_own_numbers(units, blanks) if is_open else (GRID,)
    if side >= 9 and (barred | (units == -1)).mean() > FEW_GAPS and units.min() >= -1:
        return (SUDOKU,) if could_be_sudoku(np.maximum(units, 0)) else (GRID,)
    if barred.any():
        return (GRID,)
    if blanks.any():
        return _with_blanks(units, blanks, has_rulers)
    if units.min() < 0 or units.max() > side * side:
        return (GRID,)
    return _full(units) if units.all() else _with_zeros(units)


def narrowed(names: tuple[str, ...], side: int, rules: Iterable[str]) -> tuple[str, ...]:
    """Cages, thermometers and the like belong to Sudoku, though a magic square may have them."""
    kinds = {kind.name for kind in map(kind_of, rules) if kind}
    if "total" in kinds and MAGIC in names:
        return (MAGIC,)
    is_variant = SUDOKU in names and side >= 6 and not kinds.isdisjoint(_VARIANT_RULES)
    return (SUDOKU,) if is_variant else names


def could_be_sudoku(units: Board) -> bool:
    """Whether its digits fit the size and, but for a slip or two, stand apart. 0 is empty."""
    side = len(units)
    if not _is_sudoku_side(side) or units.min() < 0 or units.max() > side:
        return False
    slips = 0 if side < 6 else max(2, _given(units) // 16)
    return _repeats_in_lines(units) <= slips


def stray_cells(numbers: Numbers) -> Mask:
    """Those with a number that no Sudoku of this size has."""
    units, one = numbers.units, 10**numbers.decimals
    if numbers.decimals > _MOST_DECIMALS:
        units = units.astype(object)
    return np.asarray((units < 0) | (units > max(units.shape) * one) | (units % one != 0))


def sudoku_digits(numbers: Numbers) -> tuple[Board, int]:
    """The grid with 0 in its `stray_cells`, and how many those are."""
    strays = stray_cells(numbers)
    digits = np.where(strays, 0, numbers.units // 10**numbers.decimals).astype(np.int64)
    return digits, int(strays.sum())


def _is_sudoku_with_slips(numbers: Numbers) -> bool:
    side = len(numbers.units)
    if side not in _USUAL_SUDOKU_SIDES or numbers.decimals > _MOST_DECIMALS:
        return False
    digits, strays = sudoku_digits(numbers)
    if not 0 < strays <= max(1, _given(digits) // 8) or not could_be_sudoku(digits):
        return False
    is_sparse = np.mean(numbers.units == 0) >= 1 / 2 or side >= 9
    return bool(is_sparse) and _repeats(digits) >= max(1, side - 3)


def misshapen_sudoku_side(numbers: Numbers) -> int | None:
    """The side of the Sudoku that an oblong grid is, but for a row or column more or less."""
    units = numbers.units
    if abs(units.shape[0] - units.shape[1]) != 1 or max(units.shape) > limits.SUDOKU_SIDE:
        return None
    if numbers.decimals or units.min() < 0 or (side := int(units.max())) not in units.shape:
        return None
    is_sparse = np.mean(units == 0) >= FEW_GAPS and _given(units) >= 1.5 * side
    stand_apart = _repeats_in_lines(units) <= 1
    return side if side in _USUAL_SUDOKU_SIDES[1:] and is_sparse and stand_apart else None


def lines_agree(units: Board, given: Mask) -> bool | None:
    """Whether most of the full rows and columns have one sum, if there are two to compare."""
    if len(units) > _LARGEST_COMPARED:
        return None
    lines = [*units[given.all(axis=1)].tolist(), *units.T[given.all(axis=0)].tolist()]
    sums = Counter(map(sum, lines))
    return max(sums.values()) > len(lines) / 2 if lines[1:] else None


def is_diagonal(cells: Mask) -> bool:
    """As in a table of distances, where no place leads to itself."""
    return bool(cells.diagonal().all()) and np.count_nonzero(cells) == len(cells)


def _given(units: Board) -> int:
    return int(np.count_nonzero(units))


def _is_sudoku_side(side: int) -> bool:
    return Sudoku.sizes.smallest <= side <= Sudoku.sizes.largest


def _repeats_in_lines(units: Board) -> int:
    return _repeats_in_rows(units) + _repeats_in_rows(units.T)


def _repeats_in_rows(units: Board) -> int:
    ordered = np.sort(units, axis=1)
    return int(np.count_nonzero((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] > 0)))


def _repeats(units: Board) -> int:
    """How many values, from 1 to n², repeat an earlier one."""
    seen = np.zeros(units.size + 1, dtype=bool)
    seen[units.ravel()] = True
    return _given(units) - int(np.count_nonzero(seen[1:]))


def _with_blanks(units: Board, blanks: Mask, has_rulers: bool) -> tuple[str, ...]:
    """Where nothing fits, the nearest type is named, so that its reader can point at the slip."""
    side, given = len(units), _given(units)
    strays = np.count_nonzero((units < 0) | (units > side))
    has_sudoku_size = _is_sudoku_side(side)
    is_padded = (
        given > units.size / 2 and not blanks[~blanks.all(axis=1)][:, ~blanks.all(axis=0)].any()
    )
    is_table = is_padded or blanks.mean() < FEW_GAPS
    if units.min() < 0 or units.max() > units.size:
        if has_sudoku_size and strays <= given // 10:
            return (SUDOKU,)
        return (GRID,) if is_padded else _with_own_numbers(units, blanks)
    repeats = _repeats(units)
    if strays or not has_sudoku_size:
        if has_sudoku_size and strays <= 2 and repeats > max(2, given // 3):
            return (SUDOKU,)
        return (GRID,) if is_table and repeats > max(1, given // 5) else (MAGIC,)
    if repeats or has_rulers:
        return (SUDOKU,)
    return (MAGIC,) if given and side not in _USUAL_SUDOKU_SIDES else (MAGIC, SUDOKU)


def _with_own_numbers(units: Board, blanks: Mask) -> tuple[str, ...]:
    """A magic square with values of its own, or a table of costs with gaps."""
    agree = lines_agree(units, ~blanks)
    is_table = is_diagonal(blanks) or (blanks.mean() < FEW_GAPS and not agree)
    return (GRID,) if is_table or (agree is False and blanks.mean() < 1 / 2) else (MAGIC,)


def _with_zeros(units: Board) -> tuple[str, ...]:
    """Is 0 an empty cell, or a cost?"""
    side, given = len(units), _given(units)
    is_sparse = given <= 2 * units.size / 3
    fits_sudoku = _is_sudoku_side(side) and units.max() <= side
    if not _repeats(units):
        if fits_sudoku:
            return MAGIC, SUDOKU, GRID
        return (MAGIC,) if given and side > 2 and units.size - given > side else (MAGIC, GRID)
    if could_be_sudoku(units):
        is_telling = (is_sparse or side >= 9) and np.unique(units).size > 3
        return (SUDOKU,) if is_telling else (SUDOKU, GRID)
    if fits_sudoku and side in _USUAL_SUDOKU_SIDES and is_sparse:
        return SUDOKU, GRID
    return (MAGIC, GRID) if given < units.size / 2 and _repeats(units) == 1 else (GRID,)


def _full(units: Board) -> tuple[str, ...]:
    side = len(units)
    if could_be_sudoku(units):
        return (SUDOKU,) if side >= 9 or Sudoku(side).accepts(units[None])[0] else (SUDOKU, GRID)
    fits_sudoku = side in _USUAL_SUDOKU_SIDES and units.max() == side
    if fits_sudoku and min(_repeats_in_rows(units), _repeats_in_rows(units.T)) <= side // 3:
        return SUDOKU, GRID  # a failed attempt at one, or a table of ranks
    sums = np.concatenate([units.sum(axis=0), units.sum(axis=1)])
    right_lines = np.mean(sums == side * (units.size + 1) // 2)
    repeats = _repeats(units)
    if side < 3:
        return (GRID,) if repeats else (MAGIC, GRID)
    if right_lines > 1 / 2 and repeats <= max(1, side // 3):
        return (MAGIC,)
    if repeats:
        return (GRID,)
    return (MAGIC,) if side >= _SURELY_MAGIC else (MAGIC, GRID)

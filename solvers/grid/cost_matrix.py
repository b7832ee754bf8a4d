"""What is left to choose in a number grid, in the form that the inner loops need."""

from collections.abc import Generator, Iterator
from copy import copy
from importlib import import_module
from types import ModuleType

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Board, Indices, cells_in, in_words
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.model.proofs.optimality import Prices
from matrixpuzzles.search.contract import Progress
from matrixpuzzles.types.number_grid import GOALS, Goal, NumberGrid

from ..jit.loading import load
from . import plain_kernels

KERNELS = f"{__package__}.compiled_kernels"
_COMPILED_WORK, _PLAIN_WORK = 4_000_000, 15_000  # cells in a slice
_COPIED_CELLS, _COPIED_HUGE_CELLS = 500_000, 25_000  # in a slice
_ROUNDED_BITS = 40


class CostMatrix:
    """The grid without the lines of its pins, and turned so that it is no higher than wide.

    Every row needs a column. Where the numbers are huge, each row's least is taken off it, which
    changes no choice, and brings those that are close together within reach of the compiled loops.
    """

    def __init__(self, grid: NumberGrid) -> None:
        self._is_turned = grid.shape[0] > grid.shape[1]
        self._grid, self._pinned = grid, grid.pinned
        pinned = self._upright(self._pinned)
        self._rows = np.flatnonzero(~pinned.any(axis=1))
        self._columns = np.flatnonzero(~pinned.any(axis=0))
        self.shape = len(self._rows), len(self._columns)
        self.costs, self.barred = grid.numbers.units, grid.numbers.barred
        self.extremes = grid.numbers.extremes  # no cost lies outside them
        self.dropped_bits = 0
        self.loops: ModuleType = plain_kernels
        self.work_per_slice = _PLAIN_WORK
        self._taken_off = np.zeros(self.shape[0], dtype=object)
        self._board: Board | None = None
        self._shown: dict[Goal, Indices] = {}

    @property
    def span(self) -> int:
        """More than any cost, and than any two differ by."""
        return max(0, self.extremes[1]) - min(0, self.extremes[0]) + 1

    @property
    def far(self) -> int:
        """More than any sum of the costs and prices along a path."""
        return 4 * self.span * max(1, self.shape[0])

    def fill(self, work: int) -> Iterator[Progress]:
        """Copy the numbers if need be, and take up the compiled loops if that work is worth it."""
        is_huge = self.costs.dtype == object or 8 * self.far >= 2**63
        is_laid_out = self.costs.flags.c_contiguous and self.barred.flags.c_contiguous
        if is_huge or not is_laid_out or self.shape != self._grid.shape:
            yield from self._copy(is_huge)
        if work > _PLAIN_WORK and self.costs.dtype != object:
            yield from self._take_up_kernels()

    def rounded(self) -> Generator[Progress, None, "CostMatrix"]:
        """A matrix of huge numbers without their last bits, so that the compiled loops take it."""
        rough = copy(self)
        rough.dropped_bits = max(0, self.span.bit_length() - _ROUNDED_BITS)
        rough.costs = np.empty(self.shape, np.int64)
        rough.extremes = 0, self.extremes[1] >> rough.dropped_bits
        stride = max(1, _COPIED_HUGE_CELLS // self.shape[1])
        for first in range(0, self.shape[0], stride):
            rows = slice(first, first + stride)
            rough.costs[rows] = self.costs[rows] >> rough.dropped_bits
            yield Progress()
        yield from rough._take_up_kernels()
        return rough

    def _take_up_kernels(self) -> Iterator[Progress]:
        yield from load(KERNELS)
        self.loops, self.work_per_slice = import_module(KERNELS), _COMPILED_WORK

    def _copy(self, is_huge: bool) -> Iterator[Progress]:
        tables = self._upright(self.costs), self._upright(self.barred)
        self.costs, self.barred = np.empty(self.shape, np.int64), np.empty(self.shape, bool)
        self.extremes = (0, 0) if is_huge else self.extremes
        stride = max(1, (_COPIED_HUGE_CELLS if is_huge else _COPIED_CELLS) // max(self._grid.shape))
        columns = self._columns if self.shape[1] < max(self._grid.shape) else slice(None)
        for first in range(0, self.shape[0], stride):
            if first:
                yield Progress()
            rows = slice(first, first + stride)
            lines = self._rows[rows] if self.shape[0] < min(self._grid.shape) else rows
            units, barred = (each[lines][:, columns] for each in tables)
            if is_huge:
                least = np.where(barred, units.max(), units).min(axis=1, keepdims=True)
                units, self._taken_off[rows] = np.where(barred, 0, units - least), least[:, 0]
                self.extremes = 0, max(self.extremes[1], int(units.max()))
                if 8 * self.far >= 2**63:
                    self.costs = self.costs.astype(object, copy=False)
            self.costs[rows], self.barred[rows] = units, barred

    def note_prices(self, goal: Goal, prices: Prices) -> None:
        """Give the grid the prices of this matrix's lines, as those of its own."""
        rows = prices.rows + self._taken_off * (goal.sign * prices.scale)
        rows, columns = (prices.columns, rows) if self._is_turned else (rows, prices.columns)
        self._grid.note_prices(goal, Prices(rows, columns, prices.scale))

    def zeros(self, *shape: int) -> plain_kernels.Numbers:
        return np.zeros(shape, dtype=self.costs.dtype)

    def board(self, *choices: Indices) -> Board:
        """The grid's board with a column for each row, once for each goal. It is a live buffer."""
        if self._board is None:
            self._board = np.full(self._grid.shape, EMPTY, dtype=np.int64)
            self._board[self._pinned] = Goal.BOTH.value
        board = self._upright(self._board)
        for columns in self._shown.values():
            board[self._rows, columns] = EMPTY
        self._shown = {goal: self._columns[each] for goal, each in zip(GOALS, choices, strict=True)}
        for goal, columns in self._shown.items():
            board[self._rows, columns] = board[self._rows, columns].clip(min=0) | goal.value
        return self._board

    def shortage(self, rows: Indices, columns: Indices) -> Clash:
        """The proof that lies in some rows having fewer columns between them than they need."""
        row, column = ("column", "row") if self._is_turned else ("row", "column")
        rows, columns = np.sort(self._rows[rows]), np.sort(self._columns[columns])
        wanted = ~self._upright(self._grid.numbers.barred)[rows].all(axis=0)
        pins = cells_in(self._upright(self._upright(self._pinned) & wanted))
        state = "barred or in line with a pin" if pins else "barred"
        if not len(columns):
            return Clash(f"Every cell of {row} {rows[0] + 1} is {state}.", pins, ())
        needy, left = _lines(row, rows).capitalize(), _lines(column, columns)
        return Clash(f"{needy} have only {left} to share: their other cells are {state}.", pins, ())

    def _upright(self, cells: plain_kernels.Numbers) -> plain_kernels.Numbers:
        return cells.T if self._is_turned else cells


def _lines(kind: str, indices: Indices) -> str:
    numbers = in_words([str(index + 1) for index in indices.tolist()], most=12)
    return f"{kind}{'s' * (len(indices) > 1)} {numbers}"

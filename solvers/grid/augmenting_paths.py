"""The assignment algorithm by shortest augmenting paths."""

import sys
from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.cells import Indices
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.model.proofs.optimality import Prices
from matrixpuzzles.search.contract import Progress

from .cost_matrix import Table
from .plain_kernels import NONE


class Paths:
    """Gives row after row a column, so that the total times `sign` is least."""

    def __init__(self, table: Table, sign: int, tested: int = 0) -> None:
        rows, columns = table.shape
        self.choice: Indices = np.full(rows, NONE, dtype=np.int64)
        self.sign, self.tested = sign, tested  # the columns that rows have been tried in
        self.clash: Clash | None = None
        self._table = table
        self._owner = np.full(columns, NONE, dtype=np.int64)
        self._prices = table.zeros(rows), table.zeros(columns)
        self._via, self._settled = np.zeros((2, columns), dtype=np.int64)
        self._distance, self._handicap = table.zeros(2, columns)
        self._row = self._count = 0

    @property
    def rows_left(self) -> int:
        return len(self.choice) - self._row

    @property
    def has_ended(self) -> bool:
        return not self.rows_left or self.clash is not None

    def prices(self) -> Prices:
        return Prices(*self._prices, scale=1)

    def extend(self, steps: int = sys.maxsize) -> Iterator[Progress]:
        """Go on to the end, or for so many steps, each of which reads one row."""
        table = self._table
        problem = table.costs, table.barred, self.sign, *self._prices, self.choice, self._owner
        search = self._distance, self._handicap, self._via, self._settled
        floor = min(self.sign * extreme for extreme in table.extremes)
        while steps and not self.has_ended:
            allowed = min(steps, table.work_per_slice // table.shape[1] + 1)
            self._row, self._count, left = table.loops.augment(
                *problem, *search, self._row, self._count, floor, table.far, allowed
            )
            if left and self.rows_left:
                reached = self._settled[: self._count]
                self.clash = table.shortage(np.append(self._owner[reached], self._row), reached)
            steps, self.tested = steps - allowed, self.tested + allowed - left
            if not self.has_ended:
                yield Progress(tested=self.tested)

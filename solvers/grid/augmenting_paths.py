"""The assignment algorithm by shortest augmenting paths."""

import sys
from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.cells import Indices
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.model.proofs.optimality import Prices
from matrixpuzzles.search.contract import Progress

from .cost_matrix import CostMatrix
from .plain_kernels import NONE, PathSearch


class AugmentingPaths:
    """Gives row after row a column, so that the total times `sign` is least."""

    def __init__(self, matrix: CostMatrix, sign: int, tested: int = 0) -> None:
        rows, columns = matrix.shape
        self.choice: Indices = np.full(rows, NONE, dtype=np.int64)
        self.sign, self.tested = sign, tested  # the columns that rows have been tried in
        self.clash: Clash | None = None
        self._matrix = matrix
        via, settled = np.zeros((2, columns), dtype=np.int64)
        distance, handicap = matrix.zeros(2, columns)
        self._search = PathSearch(
            row_price=matrix.zeros(rows),
            column_price=matrix.zeros(columns),
            choice=self.choice,
            owner=np.full(columns, NONE, dtype=np.int64),
            distance=distance,
            handicap=handicap,
            via=via,
            settled=settled,
            sign=sign,
            floor=min(sign * extreme for extreme in matrix.extremes),
            far=matrix.far,
        )
        self._row = self._count = 0

    @property
    def rows_left(self) -> int:
        return len(self.choice) - self._row

    @property
    def has_ended(self) -> bool:
        return not self.rows_left or self.clash is not None

    def prices(self) -> Prices:
        return Prices(self._search.row_price, self._search.column_price, scale=1)

    def extend(self, steps: int = sys.maxsize) -> Iterator[Progress]:
        """Go on to the end, or for so many steps, each of which reads one row."""
        matrix, search = self._matrix, self._search
        while steps and not self.has_ended:
            allowed = min(steps, matrix.work_per_slice // matrix.shape[1] + 1)
            self._row, self._count, left = matrix.loops.augment(
                matrix.costs, matrix.barred, search, self._row, self._count, allowed
            )
            if left and self.rows_left:
                reached = search.settled[: self._count]
                self.clash = matrix.shortage(np.append(search.owner[reached], self._row), reached)
            steps, self.tested = steps - allowed, self.tested + allowed - left
            if not self.has_ended:
                yield Progress(tested=self.tested)

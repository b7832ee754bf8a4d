"""`rotation`: try every choice, by rotating the columns and summing the diagonal."""

from collections.abc import Iterator
from math import perm
from typing import cast

import numpy as np

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress
from matrixpuzzles.types.number_grid import NumberGrid

from ..jit.loading import KernelMethod
from .augmenting_paths import AugmentingPaths
from .cost_matrix import KERNELS, CostMatrix
from .plain_kernels import FINISHED, NONE, Rotations


class Rotation(KernelMethod):
    name = "rotation"
    summary = "Tries all n! choices, by rotating the columns and summing the diagonal."
    types = (NumberGrid.type_name,)
    proves = True
    rarer_kernels = (KERNELS,)

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        matrix = CostMatrix(cast(NumberGrid, puzzle))
        rows, columns = matrix.shape
        yield from matrix.fill(work=perm(columns, rows) * columns)
        # Trying them all might take for ever to find out that no choice is open.
        paths = AugmentingPaths(matrix, 1)
        if matrix.barred.any():
            yield from (Progress() for _ in paths.extend())
        if paths.clash:
            yield Progress(clash=paths.clash)
        elif rows:
            yield from _try_all(matrix, 1 if options.watched else matrix.work_per_slice)
        else:
            yield Progress(matrix.board(*np.empty((2, 0), dtype=np.int64)), 0, 1)


def _try_all(matrix: CostMatrix, work: int) -> Iterator[Progress]:
    rows, columns = matrix.shape
    order, turns = np.arange(columns, dtype=np.int64), np.zeros(rows, dtype=np.int64)
    totals, faults = matrix.zeros(rows + 1), np.zeros(rows + 1, dtype=np.int64)
    extremes, choices = matrix.zeros(2), np.full((2, rows), NONE, dtype=np.int64)
    stack = Rotations(order, turns, totals, faults, extremes, choices)
    spread = sum(np.ptp(matrix.costs, axis=1).tolist())
    row = tested = 0
    while row != FINISHED:
        row, summed = matrix.loops.rotate(matrix.costs, matrix.barred, stack, row, work)
        tested += summed
        if choices[0, 0] == NONE:
            yield Progress(tested=tested)
        else:
            # How far the two totals are from their bounds; only the last choice settles them.
            least, most = extremes.tolist()
            cost = 0 if row == FINISHED else least + spread - most + 1
            yield Progress(matrix.board(*choices), cost, tested)

"""The textbook baseline: take the next empty cell, try its digits in order, go back when stuck."""

from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress
from matrixpuzzles.types.sudoku import Sudoku

from ..jit.loading import KernelMethod
from .houses.problem import HOUSE_FORMS, NONE, HouseProblem
from .verdicts import NO_WAY

_SLICE_TRIES = 1_500_000


class Backtracking(KernelMethod):
    name = "backtracking"
    summary = "The textbook baseline: tries digits cell by cell, and goes back when stuck."
    types = (Sudoku.type_name,)
    supports = HOUSE_FORMS
    proves = True
    kernels = (f"{__package__}.backtracking_kernel",)

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .backtracking_kernel import advance

        problem = HouseProblem.of(puzzle)
        used = problem.used_digits()
        if used is None:
            yield Progress(tested=1, clash=NO_WAY)
            return
        cells = np.flatnonzero(problem.digits == NONE)
        houses, allowed = problem.houses.of_cell[cells], problem.allowed[cells]
        digits, best = np.full((2, len(cells)), NONE, np.int32)
        zeros = (cells * puzzle.size).astype(np.int32)  # the placement of each cell's first digit
        budget = 1 if options.watched else _SLICE_TRIES
        depth = best_depth = tested = 0
        while True:
            depth, best_depth, tried = advance(
                houses, allowed, used, digits, best, depth, best_depth, budget
            )
            tested += tried
            yield Progress(
                board=problem.board((zeros + best)[:best_depth]),
                cost=len(cells) - best_depth,
                tested=max(tested, 1),
                clash=NO_WAY if depth < 0 else None,
                current=problem.board((zeros + digits)[digits != NONE]),
            )
            if not 0 <= depth < len(cells):
                return

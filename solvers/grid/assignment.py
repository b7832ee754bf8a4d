"""`exact` for number grids: shortest augmenting paths, and an auction where those get long.

scipy has the former, but in floating point, with no way to stop it, and with no reason where no
full choice exists.
"""

from collections.abc import Generator, Iterator
from typing import cast

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress
from matrixpuzzles.search.registry import EXACT
from matrixpuzzles.types.number_grid import GOALS, NumberGrid

from ..jit.loading import KernelMethod
from .auction import Auction
from .augmenting_paths import AugmentingPaths
from .cost_matrix import KERNELS, CostMatrix

_SMALLEST_AUCTION = 100  # rows


class Assignment(KernelMethod):
    name = EXACT
    summary = "The assignment algorithm: gives each row its column by chains of moves, or auction."
    types = (NumberGrid.type_name,)
    proves = True
    rarer_kernels = (KERNELS,)

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        matrix = CostMatrix(cast(NumberGrid, puzzle))
        yield from matrix.fill(work=matrix.costs.size * matrix.shape[0] // 8)
        is_slow = matrix.costs.dtype == object and matrix.shape[0] >= _SMALLEST_AUCTION
        rough = (yield from matrix.rounded()) if is_slow else matrix
        choices, tested = [], 0
        for goal in GOALS:
            solver = yield from _choose(rough, AugmentingPaths(rough, goal.sign, tested))
            if isinstance(solver, AugmentingPaths) and solver.clash:
                yield Progress(tested=solver.tested, clash=solver.clash)
                return
            if is_slow:  # from prices that are nearly right, little is left for plain Python
                start, solver = solver.prices(), Auction(matrix, goal.sign, solver.tested)
                if not (yield from solver.hold(1 << rough.dropped_bits, start)):
                    solver = yield from _choose(
                        matrix, AugmentingPaths(matrix, goal.sign, solver.tested)
                    )
            tested = solver.tested
            choices.append(solver.choice)
            matrix.note_prices(goal, solver.prices())
        board = matrix.board(*choices)
        board.flags.writeable = False  # so that the model need not copy it
        yield Progress(board, 0, max(1, tested))


def _choose(
    matrix: CostMatrix, paths: AugmentingPaths
) -> Generator[Progress, None, AugmentingPaths | Auction]:
    """Gives whichever has ended. Only the paths can tell that there is no full choice."""
    rows, columns = matrix.shape
    if rows >= _SMALLEST_AUCTION:
        # Paths are quickest while they are short: while each instalment halves the rows left.
        before = 2 * rows
        while not paths.has_ended and 2 * paths.rows_left <= before:
            before = paths.rows_left
            yield from paths.extend(3 * columns // 2)
        if not paths.has_ended:
            auction = Auction(matrix, paths.sign, paths.tested)
            # The paths' prices tell the scale of the costs that matter, whatever the outliers.
            if (yield from auction.hold(-sum(paths.prices().columns.tolist()) // columns)):
                return auction
            paths.tested = auction.tested
    yield from paths.extend()
    return paths

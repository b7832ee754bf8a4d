"""The general `exact`: propagation, and CP-SAT where that does not fit or does not finish."""

from collections.abc import Iterator
from contextlib import closing
from math import inf

import numpy as np

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress, Tally
from matrixpuzzles.search.registry import EXACT

from ..jit.loading import KernelMethod
from .portfolio import NEEDS_CPSAT, NeedsCpSatError, explore, has_cpsat
from .problem import NoSolutionError
from .problem_builder import FORMS, state, twins
from .propagation.store import VALUES, VARIABLES

# Beyond these no proof comes in time, and the models take gigabytes.
_MOST_VARIABLES = 5_000
_MOST_CANDIDATES = 2**20
_FEW_CANDIDATES = 200_000  # with no more, any number of variables will do

_FEW_CELLS, _FEW_VALUES = 20, 100
_LEADING_SHARE = 50


class Exact(KernelMethod):
    name = EXACT
    summary = "Deduces what the rules force and searches the rest; it can prove impossibility."
    supports = FORMS
    takes_holes = proves = counts = counts_unaided = True
    kernels = (f"{__package__}.propagation.engine",)

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        free = puzzle.playable_count - int(np.count_nonzero(puzzle.pinned))
        unknown = max(0, free - sum(map(len, twins(puzzle))))
        candidates = unknown * min(unknown, puzzle.domain.distinct.count)
        if candidates > (_MOST_CANDIDATES if unknown <= _MOST_VARIABLES else _FEW_CANDIDATES):
            return f"{free:,} open cells are too many for a complete search"
        if (formula := puzzle.forms().get(Formula)) and not has_cpsat():
            return f"the rule {formula.source} needs the package ortools"
        uses_all = puzzle.domain.count == puzzle.playable_count  # then each pin takes a value away
        values = min(puzzle.domain.distinct.count, free if uses_all else inf)
        return None if (unknown <= VARIABLES and values <= VALUES) or has_cpsat() else NEEDS_CPSAT

    def share(self, puzzle: MatrixPuzzle) -> int:
        """It goes first where it is all but sure to finish at once."""
        free = puzzle.playable_count - int(np.count_nonzero(puzzle.pinned))
        is_small = free <= _FEW_CELLS and puzzle.domain.distinct.count <= _FEW_VALUES
        return _LEADING_SHARE if is_small else 1

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        tested, best, best_cost = 0, None, inf
        try:
            problem = state(puzzle)
            with closing(explore(problem, puzzle.domain, options, 1, keep=True)) as reports:
                for report in reports:
                    tested += report.tested
                    if report.found and report.boards is not None:
                        yield Progress(problem.boards(report.boards)[0], 0, tested + 1)
                        return
                    if report.exhausted:
                        raise NoSolutionError(report.reason)
                    if report.fullest is not None:
                        board = problem.boards(report.fullest[None])[0]
                        if (cost := puzzle.with_board(board).cost) < best_cost:
                            best, best_cost = board, cost
                    shown = options.watched and report.current is not None
                    yield Progress(
                        best,
                        None if best is None else int(best_cost),
                        tested,
                        current=problem.boards(np.array([report.current]))[0] if shown else None,
                        preparing=report.preparing,
                        waiting=report.waiting,
                    )
        except NoSolutionError as error:
            yield Progress(tested=tested, clash=Clash(str(error)))
        except NeedsCpSatError:
            return  # without a verdict, so that `auto` goes on with other methods

    def tallies(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        try:
            problem = state(puzzle)
            with closing(explore(problem, puzzle.domain, options, limit, keep)) as reports:
                for report in reports:
                    kept = report.boards if keep and report.found else None
                    boards = None if kept is None else problem.boards(kept)
                    yield Tally(report.found, boards, report.preparing, report.waiting)
        except NoSolutionError:
            return
        except NeedsCpSatError:
            raise PuzzleError(NEEDS_CPSAT) from None

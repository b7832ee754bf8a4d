"""Counts and lists the solutions of any problem of houses.

Clause learning does it alone wherever it finds a solution in its first slice. On a large board it
finds only those that lie close to one that it is shown. So it is shown one after another, until the
limit is reached or one of its runs gets to the end.
"""

from collections.abc import Generator, Iterator

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.search.contract import Tally
from matrixpuzzles.search.enumeration import digest_of

from ...randomness import Rng
from .learning import SLICE_WORK, ClauseLearning
from .portfolio import solve
from .problem import HouseProblem

_CELLS_PER_TALLY = 1 << 18
_FIRST_STALL_LIMIT = 10  # slices without a solution; each run gets a few more
_MOST_REMEMBERED = 100_000


def enumerate_solutions(problem: HouseProblem, rng: Rng, limit: int, keep: bool) -> Iterator[Tally]:
    """Find each solution once, up to the limit."""
    learning, left = ClauseLearning.begin(problem, rng), limit
    while learning is not None and left and not learning.is_exhausted:
        room = min(left, _room(problem)) if keep else 0
        found, solutions = learning.advance(room or left, room, SLICE_WORK)
        left -= found
        yield Tally(found, problem.boards(solutions) if keep else None)
        if left == limit and not learning.is_exhausted:
            for boards in _guided(learning, rng):
                left -= (found := min(len(boards), left))
                yield Tally(found, boards[:found] if keep else None)
                if not left:
                    break
            return


def _room(problem: HouseProblem) -> int:
    return _CELLS_PER_TALLY // problem.digits.size


def _guided(stuck: ClauseLearning, rng: Rng) -> Iterator[Board]:
    """Yield the new solutions of each slice."""
    problem, stall_limit = stuck.problem, _FIRST_STALL_LIMIT
    seen: set[bytes] = set()
    while (guide := (yield from _any_solution(problem, rng))) is not None:
        learning = ClauseLearning(problem, stuck.cover, rng)
        learning.aim_at(guide)
        has_arrived, stalled = False, 0
        # Starting afresh wastes a proof of uniqueness, and needs every solution to be remembered.
        while stalled < stall_limit or not 1 < len(seen) < _MOST_REMEMBERED:
            found, solutions = learning.advance(_room(problem), _room(problem), SLICE_WORK)
            yield _unseen(problem.boards(solutions), seen)
            if learning.is_exhausted:
                return
            has_arrived |= found > 0
            stalled = 0 if found else stalled + has_arrived
        stall_limit += stall_limit // 4 + 1


def _any_solution(problem: HouseProblem, rng: Rng) -> Generator[Board, None, Board | None]:
    nothing = problem.boards(np.empty((0, 0), np.int32))
    for progress in solve(problem, rng):
        if progress.cost == 0:
            return progress.board
        yield nothing
    return None


def _unseen(boards: Board, seen: set[bytes]) -> Board:
    marks = [digest_of(board) for board in boards.astype(np.uint8)]
    is_new = np.array([mark not in seen for mark in marks], dtype=bool)
    if len(seen) < _MOST_REMEMBERED:
        seen.update(marks)
    return boards.compress(is_new, axis=0)

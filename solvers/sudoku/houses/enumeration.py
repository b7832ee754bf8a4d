"""Counts and lists the solutions of any problem of houses.

Clause learning does it alone wherever it finds a solution in its first slice. On a large board it
finds only those that lie close to one that it is shown. So it is shown one after another, until the
limit is reached or one of its runs gets to the end.
"""

from collections.abc import Generator, Iterator
from hashlib import blake2b

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.search.contract import Tally

from ...randomness import Rng
from .learning import SLICE_WORK, Learning
from .portfolio import solve
from .problem import Problem

_CELLS_PER_TALLY = 1 << 18
_FIRST_PATIENCE = 10  # slices without a solution; each run gets a few more
_MOST_REMEMBERED = 100_000


def enumerate_solutions(problem: Problem, rng: Rng, limit: int, keep: bool) -> Iterator[Tally]:
    """Find each solution once, up to the limit."""
    learning, left = Learning.begin(problem, rng), limit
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


def _room(problem: Problem) -> int:
    return _CELLS_PER_TALLY // problem.digits.size


def _guided(stuck: Learning, rng: Rng) -> Iterator[Board]:
    """Yield the new solutions of each slice."""
    problem, patience = stuck.problem, _FIRST_PATIENCE
    seen: set[bytes] = set()
    while (guide := (yield from _any_solution(problem, rng))) is not None:
        learning = Learning(problem, stuck.cover, rng)
        learning.aim_at(guide)
        has_arrived, barren = False, 0
        # Starting afresh wastes a proof of uniqueness, and needs every solution to be remembered.
        while barren < patience or not 1 < len(seen) < _MOST_REMEMBERED:
            found, solutions = learning.advance(_room(problem), _room(problem), SLICE_WORK)
            yield _unseen(problem.boards(solutions), seen)
            if learning.is_exhausted:
                return
            has_arrived |= found > 0
            barren = 0 if found else barren + has_arrived
        patience += patience // 4 + 1


def _any_solution(problem: Problem, rng: Rng) -> Generator[Board, None, Board | None]:
    nothing = problem.boards(np.empty((0, 0), np.int32))
    for progress in solve(problem, rng):
        if progress.cost == 0:
            return progress.board
        yield nothing
    return None


def _unseen(boards: Board, seen: set[bytes]) -> Board:
    marks = [blake2b(board.astype(np.uint8).tobytes(), digest_size=16).digest() for board in boards]
    is_new = np.array([mark not in seen for mark in marks], dtype=bool)
    if len(seen) < _MOST_REMEMBERED:
        seen.update(marks)
    return boards.compress(is_new, axis=0)

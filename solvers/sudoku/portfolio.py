"""Solves and counts any problem of houses, by giving its three engines turns.

Clause learning goes first, and settles small and well-filled boards in one slice. After that the
work comes in stages, each longer than the last: what has been proved so far is put to the
pigeonhole test, then a walk cools down on it while clause learning goes on.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Board
from matrixpuzzles.model.constraint import Clash
from matrixpuzzles.search.contract import Progress, Tally

from ..randomness import Rng
from .cover import Cover, Ints, build_cover
from .learning import SLICE_WORK, Learning
from .matching import matchings_exist
from .problem import Problem
from .verdicts import NO_WAY
from .walk import anneal, chosen_options, new_walker

_WALK_SLICE_WORK = 1_000_000
_FIRST_STAGE_WORK_PER_OPTION = 400
_LONGEST_FIRST_STAGE = 60
_OPTIONS_PER_WALK_TURN = 3000
_MOST_WALK_TURNS = 16
_WATCHED_STEPS = 2000
_CELLS_PER_TALLY = 1 << 18
_PIGEONHOLE = Clash(
    "Some cells have fewer digits left between them than they need, or some digits fewer cells."
)


@dataclass
class _Standing:
    """The fullest board so far, and the tries that it took."""

    best: Board
    cost: int
    current: Board | None = None
    tested: int = 0

    def see(self, problem: Problem, placements: Ints) -> None:
        self.current = problem.board(placements)
        cost = int(np.count_nonzero(self.current == EMPTY))
        if cost < self.cost:
            self.best, self.cost = self.current, cost

    def progress(self) -> Progress:
        return Progress(self.best, self.cost, self.tested, current=self.current)


def solve(problem: Problem, rng: Rng, watched: bool = False) -> Iterator[Progress]:
    """Search in slices, until a solution or a clash has been yielded."""
    learning = Learning.begin(problem, rng)
    if learning is None:
        yield Progress(tested=1, clash=NO_WAY)
        return
    standing = _Standing(problem.board(np.empty(0, np.int32)), problem.empty_cells + 1)
    for clash in _take_turns(learning, standing, rng, watched):
        yield replace(standing.progress(), clash=clash)
        if clash or standing.cost == 0:
            return


def enumerate_solutions(problem: Problem, rng: Rng, limit: int, keep: bool) -> Iterator[Tally]:
    """Find each solution once, up to the limit."""
    learning = Learning.begin(problem, rng)
    is_aimed = False
    while learning is not None and limit and not learning.is_exhausted:
        room = min(limit, _CELLS_PER_TALLY // problem.digits.size) if keep else 0
        found, solutions = learning.advance(room or limit, room)
        limit -= found
        yield Tally(found, problem.boards(solutions) if keep else None)
        if not (found or is_aimed or learning.is_exhausted):
            # The first solution is the hard one, and others tend to lie close to it.
            learning = yield from _aimed_at_a_solution(learning, rng)
        is_aimed = True


def _aimed_at_a_solution(stuck: Learning, rng: Rng) -> Generator[Tally, None, Learning | None]:
    problem = stuck.problem
    for progress in solve(problem, rng):
        yield Tally()
        if progress.cost == 0 and progress.board is not None:
            learning = Learning(problem, stuck.cover, rng)
            cells = np.arange(problem.digits.size)
            learning.aim_at(cells * problem.houses.size + progress.board.ravel() - 1)
            return learning
    return None


def _take_turns(
    learning: Learning, standing: _Standing, rng: Rng, watched: bool
) -> Iterator[Clash | None]:
    if watched:
        # A watcher first sees guesses one by one, for as long as anybody would care to look.
        for _ in range(_WATCHED_STEPS):
            yield _learn(learning, standing, 1)
    yield _learn(learning, standing, SLICE_WORK)
    for stage in count():
        problem = learning.proved()
        cover = build_cover(problem)
        if cover is None:
            yield NO_WAY
            return
        for exists in matchings_exist(cover):
            yield None if exists else _PIGEONHOLE
        # The more options, the less hope there is for clause learning.
        turns = min(1 + len(cover.items) // _OPTIONS_PER_WALK_TURN, _MOST_WALK_TURNS)
        for turn, _ in enumerate(_walk(problem, cover, standing, rng, stage), 1):
            yield None
            if turn % turns == 0:
                yield _learn(learning, standing, SLICE_WORK)


def _learn(learning: Learning, standing: _Standing, work: int) -> Clash | None:
    tested = learning.tested if standing.tested else 0
    found, solutions = learning.advance(1, 1, work)
    standing.tested += learning.tested - tested
    if not found and learning.is_exhausted:
        return NO_WAY
    standing.see(learning.problem, solutions[0] if found else learning.placed())
    return None


def _walk(
    problem: Problem, cover: Cover, standing: _Standing, rng: Rng, stage: int
) -> Iterator[None]:
    walker = yield from new_walker(cover, rng)
    slices = 2 + len(cover.items) * _FIRST_STAGE_WORK_PER_OPTION // _WALK_SLICE_WORK
    steps = 0
    for _ in anneal(walker, min(slices, _LONGEST_FIRST_STAGE) << stage, _WALK_SLICE_WORK):
        steps, before = int(walker.counters["steps"][0]), steps
        standing.tested += steps - before
        standing.see(problem, cover.placements[chosen_options(walker)])
        yield

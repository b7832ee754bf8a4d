"""Solves any problem of houses, by giving its three engines turns.

Clause learning goes first, and settles small and well-filled boards in one slice. After that the
work comes in stages, each longer than the last: what has been proved so far is put to the
pigeonhole test, then a walk cools down on it while clause learning goes on.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Board
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.search.contract import Progress
from matrixpuzzles.search.slices import Contender, take_turns

from ...randomness import Rng
from ..verdicts import NO_WAY
from .cover import Cover, Ints, build_cover
from .learning import SLICE_WORK, Learning
from .local_search import anneal, chosen_options, new_walker
from .matching import matchings_exist
from .problem import Problem

_WALK_SLICE_WORK = 1_000_000
_FIRST_STAGE_WORK_PER_OPTION = 400
_LONGEST_FIRST_STAGE = 60
_OPTIONS_PER_WALK_SLICE = 3000
_LARGEST_WALK_SHARE = 16
_OPTIONS_SET_UP_IN_A_SLICE = 100_000
_WATCHED_STEPS = 2000
_PIGEONHOLE = Clash(
    "Some cells have fewer digits left between them than they need, or some digits fewer cells."
)


@dataclass
class _Incumbent:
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

    def progress(self, clash: Clash | None = None) -> Progress:
        return Progress(self.best, self.cost, self.tested, clash, self.current)


def solve(problem: Problem, rng: Rng, watched: bool = False) -> Iterator[Progress]:
    """Search in slices, until a solution or a clash has been yielded."""
    learning = Learning.begin(problem, rng)
    if learning is None:
        yield Progress(tested=1, clash=NO_WAY)
        return
    incumbent = _Incumbent(problem.board(np.empty(0, np.int32)), problem.empty_cells)
    for progress in _stages(learning, incumbent, rng, watched):
        yield progress
        if progress.clash or progress.cost == 0:
            return


def _stages(
    learning: Learning, incumbent: _Incumbent, rng: Rng, watched: bool
) -> Iterator[Progress]:
    if len(learning.cover.items) > _OPTIONS_SET_UP_IN_A_SLICE:
        yield incumbent.progress()
    if watched:
        # A watcher first sees decisions one by one, for as long as anybody would care to look.
        yield from islice(_learn(learning, incumbent, 1), _WATCHED_STEPS)
    learner = partial(_learn, learning, incumbent, SLICE_WORK)
    yield next(learner())
    for stage in count():
        problem = learning.proved()
        cover = learning.cover if problem is learning.problem else build_cover(problem)
        yield incumbent.progress(NO_WAY if cover is None else None)
        if cover is None:
            return
        for exists in matchings_exist(cover):
            yield incumbent.progress(None if exists else _PIGEONHOLE)
        # The more options, the less hope there is for clause learning.
        share = min(1 + len(cover.items) // _OPTIONS_PER_WALK_SLICE, _LARGEST_WALK_SHARE)
        walk = (incumbent.progress() for _ in _walk(problem, cover, incumbent, rng, stage))
        yield from take_turns(Contender(walk, share, is_decisive=True), Contender(learner()))


def _learn(learning: Learning, incumbent: _Incumbent, work: int) -> Generator[Progress, None, None]:
    while True:
        tested = learning.tested if incumbent.tested else 0
        found, solutions = learning.advance(1, 1, work)
        incumbent.tested += learning.tested - tested
        if not found and learning.is_exhausted:
            yield incumbent.progress(NO_WAY)
        else:
            incumbent.see(learning.problem, solutions[0] if found else learning.placed())
            yield incumbent.progress()


def _walk(
    problem: Problem, cover: Cover, incumbent: _Incumbent, rng: Rng, stage: int
) -> Iterator[None]:
    walker = yield from new_walker(cover, rng)
    slices = 2 + len(cover.items) * _FIRST_STAGE_WORK_PER_OPTION // _WALK_SLICE_WORK
    steps = 0
    for _ in anneal(walker, min(slices, _LONGEST_FIRST_STAGE) << stage, _WALK_SLICE_WORK):
        steps, before = int(walker.counters["steps"][0]), steps
        incumbent.tested += steps - before
        incumbent.see(problem, cover.placements[chosen_options(walker)])
        yield

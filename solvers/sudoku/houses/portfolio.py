"""Solves any problem of houses, by giving its three engines turns.

Clause learning goes first, and settles small and well-filled boards in one slice. After that the
work comes in stages, each longer than the last: what has been proved so far is put to the
pigeonhole test, then a walk cools down on it while clause learning goes on.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Board
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.search.contract import Progress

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
_OPTIONS_PER_WALK_TURN = 3000
_MOST_WALK_TURNS = 16
_OPTIONS_SET_UP_IN_A_SLICE = 100_000
_WATCHED_STEPS = 2000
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
    standing = _Standing(problem.board(np.empty(0, np.int32)), problem.empty_cells)
    for clash in _take_turns(learning, standing, rng, watched):
        yield replace(standing.progress(), clash=clash)
        if clash or standing.cost == 0:
            return


def _take_turns(
    learning: Learning, standing: _Standing, rng: Rng, watched: bool
) -> Iterator[Clash | None]:
    if len(learning.cover.items) > _OPTIONS_SET_UP_IN_A_SLICE:
        yield None
    if watched:
        # A watcher first sees guesses one by one, for as long as anybody would care to look.
        for _ in range(_WATCHED_STEPS):
            yield _learn(learning, standing, 1)
    yield _learn(learning, standing, SLICE_WORK)
    for stage in count():
        problem = learning.proved()
        cover = learning.cover if problem is learning.problem else build_cover(problem)
        yield NO_WAY if cover is None else None
        if cover is None:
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

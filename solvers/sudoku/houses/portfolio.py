"""Solves any problem of houses, by giving its three engines turns.

Clause learning goes first, and settles small and well-filled boards in one slice. After that the
work comes in stages, each longer than the last: what has been proved so far is put to the
pigeonhole test, then a walk cools down on it while clause learning goes on.
"""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice

import numpy as np

from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.search.attempt import Slices
from matrixpuzzles.search.contract import Progress
from matrixpuzzles.search.slices import Contender, take_turns

from ...incumbent import Incumbent
from ...randomness import Rng
from ..verdicts import NO_WAY
from .cover import Cover, Ints, build_cover
from .learning import SLICE_WORK, ClauseLearning
from .local_search import anneal, chosen_options, new_walker
from .matching import matchings_exist
from .problem import HouseProblem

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


def solve(problem: HouseProblem, rng: Rng, watched: bool = False) -> Iterator[Progress]:
    """Search in slices, until a solution or a clash has been yielded."""
    learning = ClauseLearning.begin(problem, rng)
    if learning is None:
        yield Progress(tested=1, clash=NO_WAY)
        return
    incumbent = Incumbent(problem.houses.size)
    _offer(incumbent, problem, np.empty(0, np.int32))
    for progress in _stages(learning, incumbent, rng, watched):
        yield progress
        if progress.clash or progress.cost == 0:
            return


def _stages(
    learning: ClauseLearning, incumbent: Incumbent, rng: Rng, watched: bool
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
        incumbent.clash = NO_WAY if cover is None else None
        yield incumbent.progress()
        if cover is None:
            return
        for exists in matchings_exist(cover):
            incumbent.clash = None if exists else _PIGEONHOLE
            yield incumbent.progress()
        # The more options, the less hope there is for clause learning.
        share = min(1 + len(cover.items) // _OPTIONS_PER_WALK_SLICE, _LARGEST_WALK_SHARE)
        walk = (incumbent.progress() for _ in _walk(problem, cover, incumbent, rng, stage))
        yield from take_turns(Contender(walk, share, is_decisive=True), Contender(learner()))


def _offer(incumbent: Incumbent, problem: HouseProblem, placements: Ints) -> None:
    board = problem.board(placements)
    incumbent.offer(board, int(np.count_nonzero(board == EMPTY)))


def _learn(learning: ClauseLearning, incumbent: Incumbent, work: int) -> Slices[None]:
    while True:
        tested = learning.tested if incumbent.tested else 0
        found, solutions = learning.advance(1, 1, work)
        incumbent.tested += learning.tested - tested
        if not found and learning.is_exhausted:
            incumbent.clash = NO_WAY
        else:
            _offer(incumbent, learning.problem, solutions[0] if found else learning.placed())
        yield incumbent.progress()


def _walk(
    problem: HouseProblem, cover: Cover, incumbent: Incumbent, rng: Rng, stage: int
) -> Iterator[None]:
    walker = yield from new_walker(cover, rng)
    slices = 2 + len(cover.items) * _FIRST_STAGE_WORK_PER_OPTION // _WALK_SLICE_WORK
    steps = 0
    for _ in anneal(walker, min(slices, _LONGEST_FIRST_STAGE) << stage, _WALK_SLICE_WORK):
        steps, before = int(walker.counters["steps"][0]), steps
        incumbent.tested += steps - before
        _offer(incumbent, problem, cover.placements[chosen_options(walker)])
        yield

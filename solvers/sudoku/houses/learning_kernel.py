"""Conflict-driven clause learning on an exact cover: it solves, refutes, counts and enumerates.

Counting needs no blocking clauses. After a solution the last decision is negated, and the level
below it becomes the floor, which restarts and jumps never pass.
"""

from numba import int32, int64

from ...jit.decorators import helper, kernel
from ...randomness import uniform
from ...restarts import luby
from .clauses import learn, reduce_clauses
from .cover import Ints, options_of
from .learning_state import DECISION, HEADER, LEARNER, UNKNOWN, Learner
from .problem import NONE
from .propagation import assign, backtrack, choose_last_option, propagate

_BUMP_GROWTH = 1.05  # How much more a conflict counts than the one before.
_RESCALE = 1e20
_RESTART_CONFLICTS = 100
_FIRST_CLAUSE_LIMIT, _CLAUSE_LIMIT_STEP = 2000, 200
_ACTIVITY_NOISE, _PROMISE_NOISE = 1 / 1024, 1 / 8  # which break ties

_luby = helper(luby)


@helper
def _begin(learner: Learner) -> None:
    counters, cover = learner.counters[0], learner.cover
    counters.started, counters.bump, counters.clause_limit = True, 1.0, _FIRST_CLAUSE_LIMIT
    for item in range(cover.required):
        left = len(options_of(cover, item))
        learner.items[item].left = left
        learner.items[item].activity = 1 + uniform(learner.rng) * _ACTIVITY_NOISE
        if left == 0:
            counters.exhausted = True
        elif left == 1:
            choose_last_option(learner, item)


@helper
def _tightest_item(learner: Learner) -> int:
    """Find an uncovered item with few options left and many recent conflicts, or NONE."""
    best, best_score = NONE, -1.0
    for item in range(learner.cover.required):
        left, activity = learner.items[item].left, learner.items[item].activity
        breadth = float(left * left) * float(left * left)
        if (left > 1) & (activity > best_score * breadth):
            best, best_score = item, activity / breadth
    learner.counters[0].work += learner.cover.required // 4
    return best


@helper
def _promise(learner: Learner, option: int) -> float:
    """Rate an option: high if it is the saved phase, else by how few rivals it has."""
    promise = 1 + uniform(learner.rng) * _PROMISE_NOISE
    for item in learner.cover.items[option]:
        if NONE < item < learner.cover.required:
            promise /= learner.items[item].left
    return float(promise + learner.options[option].phase)


@helper
def _decide(learner: Learner, item: int) -> None:
    """Open a level by choosing the item's most promising option."""
    counters = learner.counters[0]
    best, best_promise = NONE, -1.0
    for option in options_of(learner.cover, item):
        if learner.values[2 * option] == UNKNOWN:
            promise = _promise(learner, option)
            if promise > best_promise:
                best, best_promise = option, promise
    counters.level += 1
    counters.decisions += 1
    learner.levels[counters.level].start = counters.assigned
    assign(learner, 2 * best, DECISION, NONE)


@helper
def _negate_last_decision(learner: Learner) -> None:
    """All solutions under the last decision are counted: go on with its opposite."""
    counters = learner.counters[0]
    if counters.level == 0:
        counters.exhausted = True
        return
    decision = learner.trail[learner.levels[counters.level].start]
    counters.floor = counters.level - 1
    backtrack(learner, counters.floor)
    assign(learner, decision ^ 1, DECISION, NONE)


@helper
def _write_solution(learner: Learner, placements: Ints) -> None:
    count = 0
    for literal in learner.trail[: learner.counters[0].assigned]:
        if not literal & 1:
            placements[count] = learner.cover.placements[literal >> 1]
            count += 1


@helper
def _save_phases(learner: Learner) -> None:
    """Steer later decisions back to the fullest board that had no conflict."""
    counters = learner.counters[0]
    length = learner.levels[counters.level].start
    if length > counters.longest_trail:
        counters.longest_trail = length
        for literal in learner.trail[:length]:
            learner.options[literal >> 1].phase = not literal & 1


@helper
def _decay_activities(learner: Learner) -> None:
    counters = learner.counters[0]
    counters.bump *= _BUMP_GROWTH
    if counters.bump > _RESCALE:
        counters.bump /= _RESCALE
        for item in range(len(learner.items)):
            learner.items[item].activity = learner.items[item].activity / _RESCALE + 1 / _RESCALE


@helper
def _restart_if_due(learner: Learner) -> None:
    counters = learner.counters[0]
    room = len(learner.clauses) - counters.clauses_end
    is_full = room < len(learner.options) + HEADER or counters.clause_count > counters.clause_limit
    if is_full or counters.conflicts >= counters.next_restart:
        backtrack(learner, counters.floor)
        counters.restarts += 1
        counters.next_restart = counters.conflicts + _RESTART_CONFLICTS * _luby(counters.restarts)
        counters.longest_trail = 0
    if is_full:
        reduce_clauses(learner)
        counters.clause_limit += _CLAUSE_LIMIT_STEP


@kernel((LEARNER, int64, int64, int32[:, ::1]), interpretable=True)
def advance(learner: Learner, budget: int, wanted: int, solutions: Ints) -> int:
    """Search on until `wanted` more solutions are found, the work is spent or nothing is left.

    Returns how many were found. The placements of the first are written, while there is room.
    """
    counters = learner.counters[0]
    if not counters.started:
        _begin(learner)
    found, stop = 0, counters.work + budget
    while found < wanted and counters.work < stop and not counters.exhausted:
        conflict = propagate(learner)
        if conflict[0] != NONE and counters.level > counters.floor:
            counters.conflicts += 1
            _save_phases(learner)
            learn(learner, conflict)
            _decay_activities(learner)
            _restart_if_due(learner)
            continue
        if conflict[0] == NONE:
            item = _tightest_item(learner)
            if item != NONE:
                _decide(learner, item)
                continue
            if found < len(solutions):
                _write_solution(learner, solutions[found])
            found += 1
        _negate_last_decision(learner)
    return found

"""The kernel of the propagation search: decide, propagate, backtrack, restart.

Once all that follows from a decision has been searched, it stays on the path negated. A restart
keeps the path as a nogood, so no work is lost and no solution is found twice.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from ...jit.decorators import kernel, routine
from .agenda import propagate
from .branching import FULL, next_decision
from .conflict_analysis import FEW_CONFLICTS, weigh_conflict
from .domains import exclude, holds, keep_ranks, low_of, size_of, undo
from .store import (
    BY_DECISION,
    DECISION,
    EXHAUSTED,
    NOGOOD_ENTRIES,
    NOGOODS,
    PAUSED,
    RESTARTED,
    STORE,
    TRAIL_SIZE,
    VALUES,
    Store,
)


@routine
def _apply_nogoods(s: Store) -> bool:
    """A nogood's negations hold wherever all the decisions before them do."""
    s.reason = BY_DECISION
    s.work += s.nogood_count
    for nogood in range(s.nogood_count):
        for entry in range(s.nogood_start[nogood], s.nogood_start[nogood + 1]):
            decision = s.nogoods[entry]
            if decision < 0:
                if not exclude(s, ~decision // VALUES, ~decision % VALUES):
                    return False
            elif size_of(s, decision // VALUES) > 1 or not holds(
                s, decision // VALUES, decision % VALUES
            ):
                break
    return True


@routine
def _decide(s: Store, decision: int) -> None:
    s.path[s.depth, DECISION], s.path[s.depth, TRAIL_SIZE] = decision, s.trail_size
    s.depth += 1
    s.decisions += 1
    s.reason = BY_DECISION
    keep_ranks(s, decision // VALUES, decision % VALUES, decision % VALUES + 1)


@routine
def _backtrack(s: Store) -> bool:
    """Negate the latest decision that still stands, if there is one."""
    s.leaves += 1
    while s.depth and s.path[s.depth - 1, DECISION] < 0:
        s.depth -= 1
    if not s.depth:
        return False
    decision = s.path[s.depth - 1, DECISION]
    undo(s, s.path[s.depth - 1, TRAIL_SIZE])
    s.path[s.depth - 1, DECISION], s.reason = ~decision, BY_DECISION
    exclude(s, decision // VALUES, decision % VALUES)
    return True


@routine
def _restart(s: Store, keeps_nogood: bool) -> bool:
    """Start again from the first decision that stands.

    With no room for the nogood, that can be done only where no solution would be found twice.
    """
    first, used = 0, s.nogood_start[s.nogood_count]
    while first < s.depth and s.path[first, DECISION] < 0:
        first += 1
    s.leaves = 0
    if first == s.depth:
        return True
    has_room = used + s.depth <= NOGOOD_ENTRIES and s.nogood_count < NOGOODS
    if keeps_nogood and not has_room and not (s.saves_phases and s.solutions == s.barred_solutions):
        return False
    s.barred_solutions = s.solutions
    if keeps_nogood and has_room:
        for step in range(first, s.depth):
            s.nogoods[used + step - first] = s.path[step, DECISION]
        s.nogood_count += 1
        s.nogood_start[s.nogood_count] = used + s.depth - first
    undo(s, s.path[first, TRAIL_SIZE])
    s.depth = first
    return True


@routine
def _note_solution(s: Store, kept: NDArray[np.int64]) -> None:
    for variable in range(s.variables if s.found < len(kept) else 0):
        kept[s.found, variable] = low_of(s, variable)
    for word in range(s.words * s.covers):
        for variable in range(s.variables):
            s.unseen[word, variable] &= ~s.ranks[word, variable]
    s.found += 1
    s.solutions += 1


@kernel(
    numba.int64(numba.from_dtype(STORE), *[numba.int64] * 2, numba.int64[:, ::1]),
    interpretable=True,
)
def advance(s: Store, decisions: int, wanted: int, kept: NDArray[np.int64]) -> int:
    """Search on, up to the work limit, that many decisions in all, or that many `found`.

    The solutions' values go into `kept` (solution, variable), as far as it has room.
    """
    while s.found < wanted:
        is_consistent = propagate(s)
        if is_consistent and s.work >= s.work_limit:
            break
        changes = s.trail_size
        if not (is_consistent and _apply_nogoods(s)):
            weigh_conflict(s)
        elif s.trail_size > changes:
            continue
        elif s.decisions == decisions:
            break
        elif s.leaves > s.restart_limit and _restart(s, s.depth > 0):
            return RESTARTED
        else:
            decision = next_decision(s)
            if decision >= 0:
                _decide(s, decision)
                continue
            if decision == FULL:
                _note_solution(s, kept)
                was_hard, s.conflicts = s.conflicts > FEW_CONFLICTS, 0
                # The next board will be all new, and this one is barred since it holds nothing new.
                if s.covers and _restart(s, was_hard):
                    continue
        if not _backtrack(s):
            return EXHAUSTED
    return PAUSED

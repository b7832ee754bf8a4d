"""The kernel of the propagation search: choose, propagate, go back, restart.

A *choice* gives a variable a rank. Once all that follows from it has been searched, it stays on
the path as its own denial. A restart keeps the path as a *cut*, which bars the parts that are
done, so no work is lost and no solution is found twice.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import EMPTY

from ..bits import popcount, trailing_zeros
from ..randomness import below
from .domains import exclude, holds, keep_ranks, kernel, undo
from .set_kernels import revise_combinations, revise_counted, revise_different, tell_neighbours
from .store import (
    COMBINATIONS,
    CONSTRAINTS,
    DIFFERENT,
    ENTRIES,
    EXHAUSTED,
    LINEAR,
    NOBODY,
    PAUSED,
    STORE,
    VALUES,
    Store,
)
from .sum_kernels import revise_linear

_PATIENCE_GROWTH = 1.1
_BLAME_GROWTH = 1.002  # recent dead ends count for more


@kernel
def _propagate_one(s: Store) -> bool:
    """Deal with one changed variable, or if there is none, with one waiting constraint."""
    s.emptied = s.failed = NOBODY
    if s.changed_count:
        s.changed_count -= 1
        variable = s.changed[s.changed_count]
        s.is_changed[variable] = False
        for watch in range(s.watch_start[variable], s.watch_start[variable + 1]):
            constraint = s.watcher[watch]
            if not s.is_queued[constraint]:
                s.is_queued[constraint] = True
                s.queue[s.queue_tail % CONSTRAINTS] = constraint
                s.queue_tail += 1
        s.work += 3 + s.watch_start[variable + 1] - s.watch_start[variable]
        return bool(tell_neighbours(s, variable))
    constraint = s.failed = s.queue[s.queue_head % CONSTRAINTS]
    s.queue_head += 1
    s.is_queued[constraint] = False
    if s.kind[constraint] == DIFFERENT:
        return bool(revise_different(s, constraint))
    if s.kind[constraint] == LINEAR:
        return bool(revise_linear(s, constraint))
    if s.kind[constraint] == COMBINATIONS:
        return bool(revise_combinations(s, constraint))
    return bool(revise_counted(s, constraint))


@kernel
def _apply_cuts(s: Store) -> bool:
    """A cut's denials hold wherever all the choices before them do."""
    s.emptied = s.failed = NOBODY
    s.work += s.cut_count
    for cut in range(s.cut_count):
        for entry in range(s.cut_start[cut], s.cut_start[cut + 1]):
            choice = s.cuts[entry]
            if choice < 0:
                if not exclude(s, ~choice // VALUES, ~choice % VALUES):
                    return False
            elif s.size[choice // VALUES] > 1 or not holds(s, choice // VALUES, choice % VALUES):
                break
    return True


@kernel
def _tightest(s: Store) -> int:
    """The open variable with the most blame for each value that it has left."""
    chosen, highest, still_open = NOBODY, -1.0, 0
    for variable in range(s.variables):
        if s.size[variable] > 1:
            still_open += 1
            if s.blame[variable] > highest * s.size[variable]:
                chosen, highest = variable, s.blame[variable] / s.size[variable]
    s.work += s.variables
    if still_open < s.best_open:
        s.best_open = still_open
        for variable in range(s.variables):
            s.best[variable] = s.low[variable] if s.size[variable] == 1 else EMPTY
    return chosen


@kernel
def _random_rank(s: Store, variable: int) -> int:
    skip, word = below(s.rng, s.size[variable]), 0
    while skip >= popcount(s.ranks[word, variable]):
        skip -= popcount(s.ranks[word, variable])
        word += 1
    ranks = s.ranks[word, variable]
    for _ in range(skip):
        ranks ^= 1 << trailing_zeros(ranks)
    return int(64 * word + trailing_zeros(ranks))


@kernel
def _choose(s: Store) -> bool:
    """Make a choice, unless the board is full."""
    variable = _tightest(s)
    if variable == NOBODY:
        return False
    rank = _random_rank(s, variable)
    s.path[s.depth, 0], s.path[s.depth, 1] = variable * VALUES + rank, s.trail_size
    s.depth += 1
    s.decisions += 1
    return bool(keep_ranks(s, variable, rank, rank + 1))


@kernel
def _go_back(s: Store) -> bool:
    """Deny the latest choice that still stands, if there is one."""
    while s.depth and s.path[s.depth - 1, 0] < 0:
        s.depth -= 1
    if not s.depth:
        return False
    choice = s.path[s.depth - 1, 0]
    undo(s, s.path[s.depth - 1, 1])
    s.path[s.depth - 1, 0] = ~choice
    exclude(s, choice // VALUES, choice % VALUES)
    return True


@kernel
def _lay_blame(s: Store) -> None:
    s.dead_ends += 1
    if s.depth:
        choice = s.path[s.depth - 1, 0]
        s.blame[max(choice, ~choice) // VALUES] += s.blame_step
    if s.emptied != NOBODY:
        s.blame[s.emptied] += s.blame_step
    if s.failed != NOBODY:
        first, beyond = s.start[s.failed], s.start[s.failed + 1]
        for term in range(first, beyond):
            s.blame[s.member[term]] += s.blame_step / (beyond - first)
    s.blame_step *= _BLAME_GROWTH
    if s.blame_step > 1e100:
        for variable in range(s.variables):
            s.blame[variable] /= s.blame_step
        s.blame_step = 1.0


@kernel
def _restart(s: Store) -> None:
    """Start again from the first choice that stands, unless there is no room for the cut."""
    s.dead_ends = 0
    s.patience *= _PATIENCE_GROWTH
    first, used = 0, s.cut_start[s.cut_count]
    while first < s.depth and s.path[first, 0] < 0:
        first += 1
    if first == s.depth or used + s.depth > ENTRIES or s.cut_count == CONSTRAINTS:
        return
    for step in range(first, s.depth):
        s.cuts[used + step - first] = s.path[step, 0]
    s.cut_count += 1
    s.cut_start[s.cut_count] = used + s.depth - first
    undo(s, s.path[first, 1])
    s.depth = first


@numba.njit(
    numba.int64(numba.from_dtype(STORE), *[numba.int64] * 3, numba.int64[:, ::1]),
    nogil=True,
    cache=True,
    _nrt=False,
)
def advance(s: Store, work: int, decisions: int, wanted: int, kept: NDArray[np.int64]) -> int:
    """Search on, until that much work or that many decisions or solutions are added.

    The solutions' values go into `kept` (solution, variable), as far as it has room.
    """
    work, decisions, s.found = s.work + work, s.decisions + decisions, 0
    while s.work < work and s.found < wanted:
        busy = s.changed_count or s.queue_head < s.queue_tail
        if not (_propagate_one(s) if busy else _apply_cuts(s)):
            _lay_blame(s)
            if not _go_back(s):
                return EXHAUSTED
        elif busy or s.changed_count:
            continue
        elif s.decisions == decisions:
            break
        elif s.dead_ends > s.patience:
            _restart(s)
        elif not _choose(s):
            for variable in range(s.variables if s.found < len(kept) else 0):
                kept[s.found, variable] = s.low[variable]
            s.found += 1
            s.dead_ends = 0
            if not _go_back(s):
                return EXHAUSTED
    return PAUSED

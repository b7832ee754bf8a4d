"""Kernels that note who had a share in a dead end, for the choices to come.

A constraint that fails adds to the *weight* of its variables. On boards of houses the dead end is
also traced back through the causes of the latest losses, and the ranks on the way gain *activity*.
A trace ends at a sum, which would name every rank of every term. No clause is learnt: they come
out so long that they cost more than they save.
"""

from ...bits import bit_mask, popcount, trailing_zeros
from ...jit.decorators import routine
from .domains import ZERO, terms_of, undo_last
from .propagators.pairs import image
from .store import (
    BY_ARC,
    BY_CONSTRAINT,
    BY_PEER,
    CAGE,
    CAUSE,
    CAUSE_KINDS,
    CHOICE,
    DIFFERENT,
    LINEAR,
    LOST,
    NOBODY,
    PLACE,
    RANK_SHIFT,
    TRAIL_SIZE,
    VALUES,
    Store,
)

FEW_DEAD_ENDS = 8  # between solutions, for which no trace pays
_YOUTH = 200  # dead ends
_TRACED_SHARE = 0.2  # of a bump, for each variable on a trace
_ALL = -1


@routine
def recency(s: Store) -> float:
    """What a new weight is worth beside a first one. An old search forgets slowly."""
    growth = (1 + s.age / _YOUTH) * (1 + s.age / _YOUTH)
    return float(growth * growth)


@routine
def weigh_dead_end(s: Store) -> None:
    s.dead_ends += 1
    if not s.depth:
        return
    s.age += 1
    # One near the root saves the most.
    share = 3 * s.candidates / s.first_candidates
    s.bump = recency(s) * share * share
    if s.failed != NOBODY and s.kind[s.failed] != DIFFERENT:
        first, beyond = terms_of(s, s.failed)
        for term in range(first, beyond):
            s.weight[s.member[term]] += s.bump / (beyond - first)
    if not s.traces:
        choice = s.path[s.depth - 1, CHOICE]
        s.weight[max(choice, ~choice) // VALUES] += s.bump
        if s.emptied != NOBODY:
            s.weight[s.emptied] += s.bump
    elif s.dead_ends > FEW_DEAD_ENDS:
        _trace(s)


@routine
def _trace(s: Store) -> None:
    """Undo the latest choice's losses, and ask for the cause of each that is blamed in `floor`."""
    for variable in range(s.variables):
        s.floor[variable] = 0
    if s.emptied == NOBODY:
        _blame_group(s, s.failed, ZERO + NOBODY)
    else:
        _blame(s, s.emptied, ZERO + _ALL)
        _blame_cause(s, s.cause, s.ranks[0, s.emptied])
    while s.trail_size > s.path[s.depth - 1, TRAIL_SIZE]:
        undo_last(s)
        blamed = s.floor[s.trail[s.trail_size, PLACE]] & s.trail[s.trail_size, LOST]
        if blamed:
            _blame_cause(s, s.trail[s.trail_size, CAUSE], blamed)


@routine
def _blame(s: Store, variable: int, ranks: int) -> None:
    """Count it against the dead end that a variable has lost those of the ranks that it has."""
    left, top = s.ranks[0, variable], bit_mask(s.value_count - 1)
    lost = ranks & ~left & ~s.floor[variable] & (top | top - 1)
    s.floor[variable] |= lost
    s.work += 3
    # Where a variable lost most of its ranks, what matters is the few that it kept.
    telling = left if ranks == _ALL and popcount(left) < popcount(lost) else lost
    count = popcount(telling)
    while telling:
        rank = trailing_zeros(telling)
        telling ^= bit_mask(rank)
        s.activity[variable * s.value_count + rank] += s.bump * _TRACED_SHARE / count


@routine
def _blame_cause(s: Store, cause: int, lost: int) -> None:
    kind, index = cause % CAUSE_KINDS, cause % (1 << RANK_SHIFT) // CAUSE_KINDS
    if kind == BY_PEER:
        _blame(s, index, ZERO + _ALL)
    elif kind == BY_CONSTRAINT:
        _blame_group(s, index, (cause >> RANK_SHIFT) - 1)
    elif kind == BY_ARC:
        partners = 0
        for rank in range(s.value_count):
            if image(s, s.arc_table[index] + ZERO, bit_mask(rank)) & lost:
                partners |= bit_mask(rank)
        s.work += s.value_count
        _blame(s, s.arc_source[index] + ZERO, partners)


@routine
def _blame_group(s: Store, constraint: int, rank: int) -> None:
    """A group that ran short of places for a rank that it needs has lost only that."""
    if CAGE <= s.kind[constraint] <= LINEAR:
        return
    first, beyond = terms_of(s, constraint)
    scarce = s.needed[constraint]
    if rank == NOBODY:
        for term in range(first, beyond):
            scarce &= ~s.ranks[0, s.member[term]]
    else:
        scarce &= bit_mask(rank)
    for term in range(first, beyond):
        _blame(s, s.member[term] + ZERO, scarce or _ALL)

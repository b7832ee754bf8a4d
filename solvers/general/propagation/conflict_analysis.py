"""Kernels that note who had a share in a conflict, for the decisions to come.

A constraint that fails adds to the conflict weight of its variables. On boards of houses the
conflict is also traced back through the reasons of the latest prunings, and the ranks on the way
gain activity. That ends at a sum, which would name every rank of every term. No clause is learnt:
they come out so long that they cost more than they save.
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
    DECISION,
    DIFFERENT,
    LINEAR,
    LOST,
    NONE,
    PLACE,
    RANK_SHIFT,
    REASON,
    REASON_KINDS,
    TRAIL_SIZE,
    VALUES,
    Store,
)

FEW_CONFLICTS = 8  # between solutions, for which no analysis pays
_RECENCY_SCALE = 200  # conflicts
_MARKED_SHARE = 0.2  # of a bump, for each variable that is marked
_ROOT_SHARE = 3  # its square is the bump of a conflict at the root
_ALL = -1


@routine
def recency(s: Store) -> float:
    """What a new weight is worth beside a first one. An old search forgets slowly."""
    growth = (1 + s.total_conflicts / _RECENCY_SCALE) * (1 + s.total_conflicts / _RECENCY_SCALE)
    return float(growth * growth)


@routine
def weigh_conflict(s: Store) -> None:
    s.conflicts += 1
    if not s.depth:
        return
    s.total_conflicts += 1
    # One near the root saves the most.
    share = _ROOT_SHARE * s.candidates / s.first_candidates
    s.bump = recency(s) * share * share
    if s.failed != NONE and s.kind[s.failed] != DIFFERENT:
        first, beyond = terms_of(s, s.failed)
        for term in range(first, beyond):
            s.conflict_weight[s.member[term]] += s.bump / (beyond - first)
    if not s.analyses_conflicts:
        decision = s.path[s.depth - 1, DECISION]
        s.conflict_weight[max(decision, ~decision) // VALUES] += s.bump
        if s.wiped_out != NONE:
            s.conflict_weight[s.wiped_out] += s.bump
    elif s.conflicts > FEW_CONFLICTS:
        _analyse(s)


@routine
def _analyse(s: Store) -> None:
    """Undo the latest decision's prunings, and follow the reason of each that is marked."""
    for variable in range(s.variables):
        s.marked[variable] = 0
    if s.wiped_out == NONE:
        _mark_group(s, s.failed, ZERO + NONE)
    else:
        _mark(s, s.wiped_out, ZERO + _ALL)
        _mark_reason(s, s.reason, s.ranks[0, s.wiped_out])
    while s.trail_size > s.path[s.depth - 1, TRAIL_SIZE]:
        undo_last(s)
        marked = s.marked[s.trail[s.trail_size, PLACE]] & s.trail[s.trail_size, LOST]
        if marked:
            _mark_reason(s, s.trail[s.trail_size, REASON], marked)


@routine
def _mark(s: Store, variable: int, ranks: int) -> None:
    """Mark those of the ranks that a variable has lost, and raise their activity."""
    left, top = s.ranks[0, variable], bit_mask(s.value_count - 1)
    lost = ranks & ~left & ~s.marked[variable] & (top | top - 1)
    s.marked[variable] |= lost
    s.work += 3
    # Where a variable lost most of its ranks, what matters is the few that it kept.
    telling = left if ranks == _ALL and popcount(left) < popcount(lost) else lost
    count = popcount(telling)
    while telling:
        rank = trailing_zeros(telling)
        telling ^= bit_mask(rank)
        s.activity[variable * s.value_count + rank] += s.bump * _MARKED_SHARE / count


@routine
def _mark_reason(s: Store, reason: int, lost: int) -> None:
    kind, index = reason % REASON_KINDS, reason % (1 << RANK_SHIFT) // REASON_KINDS
    if kind == BY_PEER:
        _mark(s, index, ZERO + _ALL)
    elif kind == BY_CONSTRAINT:
        _mark_group(s, index, (reason >> RANK_SHIFT) - 1)
    elif kind == BY_ARC:
        partners = 0
        for rank in range(s.value_count):
            if image(s, s.arc_table[index] + ZERO, bit_mask(rank)) & lost:
                partners |= bit_mask(rank)
        s.work += s.value_count
        _mark(s, s.arc_source[index] + ZERO, partners)


@routine
def _mark_group(s: Store, constraint: int, rank: int) -> None:
    """A group that ran short of places for a rank that it needs has lost only that."""
    if CAGE <= s.kind[constraint] <= LINEAR:
        return
    first, beyond = terms_of(s, constraint)
    scarce = s.needed[constraint]
    if rank == NONE:
        for term in range(first, beyond):
            scarce &= ~s.ranks[0, s.member[term]]
    else:
        scarce &= bit_mask(rank)
    for term in range(first, beyond):
        _mark(s, s.member[term] + ZERO, scarce or _ALL)

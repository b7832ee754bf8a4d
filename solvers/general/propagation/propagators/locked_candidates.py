"""Kernels for two houses that share several variables: locked candidates, and full overlaps.

One pass over all overlaps, once all else is done, is far cheaper than a place on the agenda each.
"""

from ....bits import bit_mask, popcount, trailing_zeros
from ....jit.decorators import helper, routine
from ..domains import ZERO, keep
from ..store import BY_CONSTRAINT, REASON_KINDS, Store
from .value_sets import add_scarce_rank_to_reason


@routine
def revise_overlaps(s: Store) -> bool:
    s.work += s.overlap_start[3 * s.overlaps] // 4 + 2 * s.overlaps
    for overlap in range(s.overlaps):
        part = 3 * overlap + 1  # the shared one, which lies between the others
        before, shared, after = _union(s, part - 1), _union(s, part), _union(s, part + 1)
        count = s.overlap_start[part + 1] + ZERO - s.overlap_start[part]
        for side in range(2):
            house, turn = s.overlap_houses[overlap, side] + ZERO, 1 - 2 * side
            own, other = (after, before) if side else (before, after)
            locked = s.needed[house] & ~own
            is_hidden_set = (popcount(locked) >= count) & (shared != locked)
            is_naked_set = (popcount(shared) <= count) & (shared & own != 0)
            if (locked & other != 0) | is_hidden_set | is_naked_set:
                s.reason = BY_CONSTRAINT + REASON_KINDS * house
                if not (
                    (not is_hidden_set or _keep_in(s, part, locked))
                    and (not is_naked_set or _keep_in(s, part - turn, ~shared))
                    and _lock_out(s, part + turn, locked & other)
                ):
                    return False
    return True


@helper
def _union(s: Store, part: int) -> int:
    union = 0
    for index in range(s.overlap_start[part] + ZERO, s.overlap_start[part + 1] + ZERO):
        union |= s.ranks[0, s.overlap_member[index]]
    return union


@routine
def _keep_in(s: Store, part: int, ranks: int) -> bool:
    for index in range(s.overlap_start[part] + ZERO, s.overlap_start[part + 1] + ZERO):
        if not keep(s, s.overlap_member[index] + ZERO, ranks):
            return False
    return True


@routine
def _lock_out(s: Store, part: int, locked: int) -> bool:
    while locked:
        rank = trailing_zeros(locked)
        locked ^= bit_mask(rank)
        add_scarce_rank_to_reason(s, rank)
        if not _keep_in(s, part, ~bit_mask(rank)):
            return False
    return True

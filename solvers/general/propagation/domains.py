"""Kernels that read, narrow and restore what a variable can be. False means a conflict."""

from typing import Any

import numpy as np

from ...bits import bit_mask, leading_zeros, popcount, trailing_zeros
from ...jit.decorators import helper, routine
from .store import LOST, PLACE, REASON, WORD_SHIFT, Store

# Given a plain 0, numba would compile the callee a second time, for that one number. Adding it
# widens an unsigned field to int64, and the compiler still knows that it is no negative index.
ZERO: Any = np.int64(0)


@helper
def terms_of(s: Store, constraint: int) -> tuple[int, int]:
    return s.start[constraint] + ZERO, s.start[constraint + 1] + ZERO


@helper
def holds(s: Store, variable: int, rank: int) -> bool:
    return bool(s.ranks[rank >> 6, variable] >> (rank & 63) & 1)


@helper
def ranks_of(s: Store, cell: int, word: int) -> int:
    """One word of what a variable can be, or a pin that is given as ~rank."""
    if cell >= 0:
        return int(s.ranks[word, cell])
    return int(bit_mask(~cell & 63) if ~cell >> 6 == word else 0)


@helper
def are_peers(s: Store, first: int, second: int) -> bool:
    return bool(s.peers[second >> 6, first] >> (second & 63) & 1)


@helper
def size_of(s: Store, variable: int) -> int:
    return int(popcount(s.ranks[0, variable]) if s.words == 1 else s.size[variable])


@routine
def low_of(s: Store, variable: int) -> int:
    return int(s.values[trailing_zeros(s.ranks[0, variable])] if s.words == 1 else s.low[variable])


@routine
def high_of(s: Store, variable: int) -> int:
    return int(s.values[highest(s.ranks[0, variable])] if s.words == 1 else s.high[variable])


@helper
def highest(ranks: int) -> int:
    return int(63 - leading_zeros(ranks))


@routine
def rank_from(s: Store, value: int) -> int:
    """The rank of the first value that is no smaller. `value` must lie within the values."""
    rank = s.rank_from[value - s.values[0] >> s.bucket_bits] + ZERO
    while s.bucket_bits and s.values[rank] < value:
        rank += 1
    return int(rank)


@routine
def _measure(s: Store, variable: int) -> None:
    """Bring the lowest and highest value of a variable of several words up to date."""
    first, last = 0, s.words - 1
    while not s.ranks[first, variable]:
        first += 1
    while not s.ranks[last, variable]:
        last -= 1
    s.low[variable] = s.values[64 * first + trailing_zeros(s.ranks[first, variable])]
    s.high[variable] = s.values[64 * last + highest(s.ranks[last, variable])]


@routine
def _prune(s: Store, variable: int, word: int, lost: int) -> bool:
    left = size_of(s, variable) - popcount(lost)
    if not left:
        s.wiped_out = variable
        return False
    entry = s.trail_size
    s.trail[entry, PLACE], s.trail[entry, LOST] = word << WORD_SHIFT | variable, lost
    s.trail[entry, REASON], s.trail_size = s.reason, entry + 1
    s.ranks[word, variable] ^= lost
    if s.words > 1:
        s.size[variable] = left
        _measure(s, variable)
    s.placed[s.placed_count] = variable
    s.placed_count += left == 1
    watch, beyond = s.watch_start[variable] + ZERO, s.watch_start[variable + 1] + ZERO
    s.work += 4
    while watch < beyond:
        s.agenda[s.watch_word[watch]] |= s.watch_bits[watch]
        watch += 1
    return True


@routine
def drop(s: Store, variable: int, word: int, ranks: int) -> bool:
    """Take some ranks of one word from a variable."""
    lost = s.ranks[word, variable] & ranks
    return not lost or _prune(s, variable, word, lost)


@routine
def keep(s: Store, variable: int, ranks: int) -> bool:
    """Leave a variable of one word no other ranks than these."""
    return bool(drop(s, variable, ZERO, ~ranks))


@routine
def exclude(s: Store, variable: int, rank: int) -> bool:
    return bool(drop(s, variable, rank >> 6, bit_mask(rank & 63)))


@routine
def _ranks_from(rank: int, word: int) -> int:
    """The part in one word of all ranks from `rank` upwards."""
    offset = rank - 64 * word
    return 0 if offset > 63 else -1 << max(offset, 0)


@routine
def keep_ranks(s: Store, variable: int, first: int, beyond: int) -> bool:
    for word in range(s.words):
        if not drop(s, variable, word, ~_ranks_from(first, word) | _ranks_from(beyond, word)):
            return False
    return True


@routine
def keep_between(s: Store, variable: int, low: int, high: int) -> bool:
    least, most = low_of(s, variable), high_of(s, variable)
    if low <= least and high >= most:
        return True
    if low > most or high < least:
        return False
    beyond = rank_from(s, high + 1) if high < most else s.value_count
    return bool(keep_ranks(s, variable, rank_from(s, max(low, least)), beyond))


@routine
def drop_from_all(s: Store, peer_word: int, variables: int, rank: int) -> bool:
    """Take a rank from each of a set of variables."""
    word, bit, first, holders = rank >> 6, rank & 63, 64 * peer_word, 0
    s.work += popcount(variables)
    while variables:  # with no branch on who holds it, which the processor could not foresee
        place = trailing_zeros(variables)
        variables ^= bit_mask(place)
        holders |= bit_mask(place) & -(s.ranks[word, first + place] >> bit & 1)
    while holders:
        place = trailing_zeros(holders)
        holders ^= bit_mask(place)
        if not _prune(s, first + place, word, bit_mask(bit)):
            return False
    return True


@routine
def undo_last(s: Store) -> None:
    s.trail_size -= 1
    place, lost = s.trail[s.trail_size, PLACE], s.trail[s.trail_size, LOST]
    variable = place & (1 << WORD_SHIFT) - 1
    s.ranks[place >> WORD_SHIFT, variable] |= lost
    s.open[variable >> 6] |= bit_mask(variable & 63)
    if s.words > 1:
        s.size[variable] += popcount(lost)
        _measure(s, variable)


@routine
def undo(s: Store, trail_size: int) -> None:
    """Go back to an earlier state, at which nothing was left to propagate."""
    while s.trail_size > trail_size:
        undo_last(s)
    s.placed_count = 0
    for word in range(s.agenda_words):
        s.agenda[word] = 0

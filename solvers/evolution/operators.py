"""What happens to a child on the bench: crossover, mutation and local search."""

import numpy as np

from ..randomness import Rng, below
from .cost import (
    COST,
    TESTED,
    WORK,
    Bench,
    inlined,
    is_troubled,
    link_count,
    routine,
    set_focus,
    swap,
    swap_change,
)
from .terms import Places, Terms, Word

_SMALL_POOL = 36  # up to here every partner is weighed; beyond, only a few likely ones
_LIKELY_PARTNERS = 4


@routine
def cross(terms: Terms, bench: Bench, mate: Places) -> None:
    """Partially matched crossover, gene by gene: take each token of the mate that does no harm."""
    for slot in terms.movers:
        partner = bench.slot[mate[slot]]
        if terms.rank[mate[slot]] != terms.rank[bench.token[slot]]:
            set_focus(terms, bench, slot, 1)
            change = swap_change(terms, bench, slot, partner)
            set_focus(terms, bench, slot, 0)
            _book(terms, bench, slot, 1)
            if change <= 0:
                swap(terms, bench, slot, partner)
                if not bench.counters[COST]:
                    return


@routine
def mutate(terms: Terms, bench: Bench, rng: Rng) -> None:
    slot = terms.movers[below(rng, terms.movers.size)]
    swap(terms, bench, slot, _similar_partner(terms, bench, slot, rng))


@routine
def descend(terms: Terms, bench: Bench, steps: int, work: int, rng: Rng) -> bool:
    """Make up to `steps` swaps that help, and say whether a local optimum came first."""
    count, deadline = terms.movers.size, bench.counters[WORK] + work
    index, idle = below(rng, count), 0
    while steps and idle < count and bench.counters[COST] and bench.counters[WORK] < deadline:
        index = index + 1 if index + 1 < count else 0
        slot = terms.movers[index]
        idle += 1
        bench.counters[WORK] += 1
        if is_troubled(terms, bench, slot):
            partner, change = _best_partner(terms, bench, slot, rng)
            if change <= 0:  # crossing a plateau is free
                swap(terms, bench, slot, partner)
            if change < 0:
                steps, idle = steps - 1, 0
    return idle == count


@inlined
def _best_partner(terms: Terms, bench: Bench, slot: int, rng: Rng) -> tuple[Word, Word]:
    """The swap that helps most and its change in cost, which is positive if all do harm."""
    start = np.int64(terms.pool_start[slot])
    size = np.int64(terms.pool_end[slot]) - start
    tries = size if size <= _SMALL_POOL else _LIKELY_PARTNERS
    best: Word = slot
    least, offset = 1, below(rng, size)
    set_focus(terms, bench, slot, 1)
    for attempt in range(tries):
        if size <= _SMALL_POOL:
            offset = offset + 1 if offset + 1 < size else 0
            partner = np.uint32(start + offset)
        else:
            partner = _likely_partner(terms, bench, slot, attempt, rng)
        if terms.rank[bench.token[partner]] != terms.rank[bench.token[slot]]:
            change = swap_change(terms, bench, slot, partner)
            if change < least:
                best, least = partner, change
    set_focus(terms, bench, slot, 0)
    _book(terms, bench, slot, tries)
    return best, least


@inlined
def _likely_partner(terms: Terms, bench: Bench, slot: int, attempt: int, rng: Rng) -> Word:
    """The holder of the value that would mend one of the slot's sums, or else of a similar one."""
    link = terms.sum_starts[slot] + attempt
    if link < terms.sum_starts[slot + 1] and attempt + 1 < _LIKELY_PARTNERS:
        excess = bench.level[terms.sum_term[link]]
        if excess:
            wanted = terms.value[bench.token[slot]] - excess * np.sign(terms.sum_factor[link])
            return bench.slot[_token_for(terms, slot, wanted)]
    pairs = np.int64(terms.pair_starts[slot + 1]) - terms.pair_starts[slot]
    if pairs and attempt + 1 < _LIKELY_PARTNERS:
        level = bench.level[terms.pair_term[terms.pair_starts[slot] + below(rng, pairs)]]
        if level:
            miss = level - terms.upset + 1
            wanted = terms.value[bench.token[slot]] + (miss if below(rng, 2) else -miss)
            return bench.slot[_token_for(terms, slot, wanted)]
    return _similar_partner(terms, bench, slot, rng)


@inlined
def _token_for(terms: Terms, slot: int, value: int) -> Word:
    """The first token of the slot's pool that reaches the value, or else its last."""
    low, high = np.int64(terms.pool_start[slot]), np.int64(terms.pool_end[slot]) - 1
    guess = low + value - terms.value[low]
    if low <= guess <= high and terms.value[guess] == value:
        return guess
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if terms.value[middle] < value else (low, middle)
    return low


@routine
def _similar_partner(terms: Terms, bench: Bench, slot: int, rng: Rng) -> Word:
    """A slot of the same pool. Every scale of difference in value is about equally likely."""
    start, end = np.int64(terms.pool_start[slot]), np.int64(terms.pool_end[slot])
    distance = 1 + below(rng, 1 + ((end - start) >> below(rng, 10)))
    token = bench.token[slot] + (distance if below(rng, 2) else -distance)
    return bench.slot[token if start <= token < end else start + below(rng, end - start)]


@inlined
def _book(terms: Terms, bench: Bench, slot: int, swaps: int) -> None:
    bench.counters[TESTED] += swaps
    bench.counters[WORK] += 2 * swaps * link_count(terms, slot)

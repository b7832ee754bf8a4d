"""What happens to a child on the bench: crossover, mutation and local search."""

import numpy as np

from ..jit.decorators import helper, routine
from ..randomness import Rng, below, uniform
from .cost import (
    COST,
    TESTED,
    WORK,
    Bench,
    effort,
    is_troubled,
    set_focus,
    swap,
    swap_change,
)
from .terms import Numbers, Places, Records, Terms, Word

# In a pool up to this size every partner is weighed, and in a larger one a few likely ones.
_SMALL_POOL, _SMALL_POOL_WITH_SUMS = 100, 36
_LIKELY_PARTNERS = 4
_SCALES = 10
_ON, _OFF = np.True_, np.False_  # numba would compile a function again for each literal


@routine
def cross(terms: Terms, bench: Bench, mate: Places) -> None:
    """Partially matched crossover: a troubled slot takes the mate's token, if that does no harm."""
    bench.counters[WORK] += terms.movers.size // 2
    for slot in terms.movers:
        partner = bench.slot[mate[slot]]
        differs = terms.rank[mate[slot]] != terms.rank[bench.token[slot]]
        if differs and is_troubled(terms, bench, slot):
            set_focus(terms, bench, slot, _ON)
            change = swap_change(terms, bench, slot, partner)
            set_focus(terms, bench, slot, _OFF)
            bench.counters[TESTED] += 1
            bench.counters[WORK] += 2 * effort(terms.slots[slot])
            if change <= 0:
                swap(terms, bench, slot, partner)
                if not bench.counters[COST]:
                    return


@routine
def mutate(terms: Terms, bench: Bench, rng: Rng) -> None:
    slot = terms.movers[below(rng, terms.movers.size)]
    token: int = _similar_token(terms.slots[slot], bench.token[slot], rng)
    swap(terms, bench, slot, bench.slot[token])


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


@helper
def _best_partner(terms: Terms, bench: Bench, slot: int, rng: Rng) -> tuple[Word, Word]:
    """The swap that helps most and its change in cost, which is positive if all do harm."""
    own = terms.slots[slot]
    start, size = np.int64(own.pool_start), np.int64(own.pool_end - own.pool_start)
    small = size <= (_SMALL_POOL_WITH_SUMS if own.sums < own.groups else _SMALL_POOL)
    tries = size if small else _LIKELY_PARTNERS
    best: Word = slot
    least, offset = 1, below(rng, size)
    set_focus(terms, bench, slot, _ON)
    for attempt in range(tries):
        if small:
            offset = offset + 1 if offset + 1 < size else 0
            partner: Word = np.uint32(start + offset)
        else:
            partner = _likely_partner(terms, bench, slot, attempt, rng)
        if terms.rank[bench.token[partner]] != terms.rank[bench.token[slot]]:
            change = swap_change(terms, bench, slot, partner)
            if change < least:
                best, least = partner, change
    set_focus(terms, bench, slot, _OFF)
    bench.counters[TESTED] += tries
    bench.counters[WORK] += 2 * tries * effort(own)
    return best, least


@helper
def _likely_partner(terms: Terms, bench: Bench, slot: int, attempt: int, rng: Rng) -> Word:
    """The holder of a value that would mend one of the slot's terms, or else of a similar one."""
    own, step = terms.slots[slot], 0
    at, pairs = own.sums + attempt, np.int64(own.bans - own.pairs)
    if at < own.groups:
        step = -bench.level[terms.links[at].term] * np.sign(terms.links[at].detail)
    if pairs and not step:
        level = bench.level[terms.links[own.pairs + below(rng, pairs)].term]
        step = max(0, level - terms.upset + 1) * (1 if uniform(rng) < 0.5 else -1)
    if step and attempt + 1 < _LIKELY_PARTNERS:
        return bench.slot[_token_for(terms.value, own, terms.value[bench.token[slot]] + step)]
    return bench.slot[_similar_token(own, bench.token[slot], rng)]


@helper
def _token_for(values: Numbers, own: Records, value: int) -> Word:
    """The first token of a slot's pool that reaches the value, or else its last."""
    low, high = np.int64(own.pool_start), np.int64(own.pool_end) - 1
    guess = low + value - values[low]
    if low <= guess <= high and values[guess] == value:
        return guess
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[middle] < value else (low, middle)
    return low


@helper
def _similar_token(own: Records, token: int, rng: Rng) -> Word:
    """One of a slot's pool. Every scale of difference in value is about equally likely."""
    start, end = np.int64(own.pool_start), np.int64(own.pool_end)
    distance = 1 + below(rng, 1 + ((end - start) >> int(_SCALES * uniform(rng))))
    other = token + (distance if uniform(rng) < 0.5 else -distance)
    return other if start <= other < end else start + below(rng, end - start)

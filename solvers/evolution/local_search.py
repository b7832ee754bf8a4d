"""Hill climbing by swaps, which makes the genetic algorithm a memetic one."""

import numpy as np

from ..jit.decorators import helper, routine
from ..randomness import Rng, below, uniform
from .cost import (
    COST,
    OFF,
    ON,
    TESTED,
    WORK,
    Child,
    effort,
    is_in_conflict,
    set_focus,
    swap,
    swap_change,
)
from .terms import Numbers, Records, Terms, Word

# In a pool up to this size every partner is weighed, and in a larger one a few likely ones.
_SMALL_POOL, _SMALL_POOL_WITH_SUMS = 100, 36
_LIKELY_PARTNERS = 4
_SCALES = 10


@routine
def hill_climb(terms: Terms, child: Child, steps: int, work: int, rng: Rng) -> bool:
    """Make up to `steps` swaps that help, and say whether a local optimum came first."""
    count, deadline = terms.free_loci.size, child.counters[WORK] + work
    index, idle = below(rng, count), 0
    while steps and idle < count and child.counters[COST] and child.counters[WORK] < deadline:
        index = index + 1 if index + 1 < count else 0
        locus = terms.free_loci[index]
        idle += 1
        child.counters[WORK] += 1
        if is_in_conflict(terms, child, locus):
            partner, change = _best_partner(terms, child, locus, rng)
            if change <= 0:  # crossing a plateau is free
                swap(terms, child, locus, partner)
            if change < 0:
                steps, idle = steps - 1, 0
    return idle == count


@helper
def _best_partner(terms: Terms, child: Child, locus: int, rng: Rng) -> tuple[Word, Word]:
    """The swap that helps most and its change in cost, which is positive if all do harm."""
    own = terms.loci[locus]
    start, size = np.int64(own.pool_start), np.int64(own.pool_end - own.pool_start)
    small = size <= (_SMALL_POOL_WITH_SUMS if own.sums < own.groups else _SMALL_POOL)
    tries = size if small else _LIKELY_PARTNERS
    best: Word = locus
    least, offset = 1, below(rng, size)
    set_focus(terms, child, locus, ON)
    for attempt in range(tries):
        if small:
            offset = offset + 1 if offset + 1 < size else 0
            partner: Word = np.uint32(start + offset)
        else:
            partner = _likely_partner(terms, child, locus, attempt, rng)
        if terms.rank[child.gene[partner]] != terms.rank[child.gene[locus]]:
            change = swap_change(terms, child, locus, partner)
            if change < least:
                best, least = partner, change
    set_focus(terms, child, locus, OFF)
    child.counters[TESTED] += tries
    child.counters[WORK] += 2 * tries * effort(own)
    return best, least


@helper
def _likely_partner(terms: Terms, child: Child, locus: int, attempt: int, rng: Rng) -> Word:
    """The holder of a value that would mend one of the locus's terms, or else of a similar one."""
    own, step = terms.loci[locus], 0
    at, pairs = own.sums + attempt, np.int64(own.bans - own.pairs)
    if at < own.groups:
        step = -child.excess[terms.links[at].term] * np.sign(terms.links[at].detail)
    if pairs and not step:
        excess = child.excess[terms.links[own.pairs + below(rng, pairs)].term]
        step = max(0, excess - terms.penalty + 1) * (1 if uniform(rng) < 0.5 else -1)
    if step and attempt + 1 < _LIKELY_PARTNERS:
        return child.locus[_gene_for(terms.value, own, terms.value[child.gene[locus]] + step)]
    return child.locus[similar_gene(own, child.gene[locus], rng)]


@helper
def _gene_for(values: Numbers, own: Records, value: int) -> Word:
    """The first gene of a locus's pool that reaches the value, or else its last."""
    low, high = np.int64(own.pool_start), np.int64(own.pool_end) - 1
    guess = low + value - values[low]
    if low <= guess <= high and values[guess] == value:
        return guess
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[middle] < value else (low, middle)
    return low


@helper
def similar_gene(own: Records, gene: int, rng: Rng) -> Word:
    """One of a locus's pool. Every scale of difference in value is about equally likely."""
    start, end = np.int64(own.pool_start), np.int64(own.pool_end)
    distance = 1 + below(rng, 1 + ((end - start) >> int(_SCALES * uniform(rng))))
    other = gene + (distance if uniform(rng) < 0.5 else -distance)
    return other if start <= other < end else start + below(rng, end - start)

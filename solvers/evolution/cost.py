"""The cost of the individual on the workbench, kept up to date as its tokens move."""

from typing import NamedTuple

import numpy as np
from numba import njit

from .terms import Numbers, Places, Terms, Word

# Counting references to the many arrays of a tuple would take longer than the work itself.
inlined = njit(_nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
routine = njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)

COST, TESTED, WORK = range(3)


class Bench(NamedTuple):
    """The one individual that is being worked on."""

    token: Places  # in each slot
    slot: Places  # of each token
    level: Numbers  # of each term
    weight: Numbers  # of each term
    focus: Numbers  # for each term, how often the slot that looks for a swap counts in it
    counters: Numbers  # COST, TESTED, WORK


@inlined
def error(terms: Terms, bench: Bench, term: int) -> Word:
    level: int = bench.level[term]
    return abs(level) if term < terms.sums else max(level, 0)


@inlined
def _plain_error(terms: Terms, bench: Bench, term: int) -> Word:
    """As the model counts it: a broken pair is 1, however far off it is."""
    amount = error(terms, bench, term)
    return min(amount, 1) if terms.sums <= term < terms.pairs_end else amount


@inlined
def _pair_level(terms: Terms, link: int, own: int, other: int) -> Word:
    row, table = terms.pair_relation[link], terms.relations
    low, high, factor = table[row], table[row + 1], table[row + 2]
    first, second = (other, own) if table[row + 5] else (own, other)
    gap, reverse = first - factor * second, second - factor * first
    miss = max(low - gap, gap - high)  # from the nearer bound; 0 or less between the two
    if table[row + 3]:
        miss = min(miss, max(low - reverse, reverse - high))
    miss = 1 - miss if table[row + 4] else miss
    return terms.upset + miss - 1 if miss > 0 else 0


@routine
def load(terms: Terms, bench: Bench, tokens: Places) -> None:
    """Put an individual on the bench."""
    level = bench.level
    for term in range(level.size):
        level[term] = terms.empty_level[term]
    for slot in range(tokens.size):
        token = tokens[slot]
        bench.token[slot], bench.slot[token] = token, slot
        value, rank = terms.value[token], terms.rank[token]
        for link in range(terms.sum_starts[slot], terms.sum_starts[slot + 1]):
            level[terms.sum_term[link]] += terms.sum_factor[link] * value
        for link in range(terms.group_starts[slot], terms.group_starts[slot + 1]):
            level[terms.group_term[link] + rank] += 1
        for link in range(terms.pair_starts[slot], terms.pair_starts[slot + 1]):
            other = terms.value[tokens[terms.pair_other[link]]]
            level[terms.pair_term[link]] = _pair_level(terms, link, value, other)
        for link in range(terms.ban_starts[slot], terms.ban_starts[slot + 1]):
            level[terms.ban_term[link]] = terms.banned[terms.ban_row[link] + rank]
    cost = 0
    for term in range(level.size):
        cost += _plain_error(terms, bench, term)
    bench.counters[COST] = cost
    bench.counters[WORK] += tokens.size + level.size // 8


@inlined
def _set_level(terms: Terms, bench: Bench, term: int, level: int) -> None:
    before = _plain_error(terms, bench, term)
    bench.level[term] = level
    bench.counters[COST] += _plain_error(terms, bench, term) - before


@routine
def _place(terms: Terms, bench: Bench, slot: int, token: int) -> None:
    old, level = bench.token[slot], bench.level
    bench.token[slot], bench.slot[token] = token, slot
    value, rank = terms.value[token], terms.rank[token]
    for link in range(terms.sum_starts[slot], terms.sum_starts[slot + 1]):
        term, step = terms.sum_term[link], terms.sum_factor[link] * (value - terms.value[old])
        _set_level(terms, bench, term, level[term] + step)
    for link in range(terms.group_starts[slot], terms.group_starts[slot + 1]):
        left, joined = terms.group_term[link] + terms.rank[old], terms.group_term[link] + rank
        _set_level(terms, bench, left, level[left] - 1)
        _set_level(terms, bench, joined, level[joined] + 1)
    for link in range(terms.pair_starts[slot], terms.pair_starts[slot + 1]):
        new_level = _pair_level(
            terms, link, value, terms.value[bench.token[terms.pair_other[link]]]
        )
        _set_level(terms, bench, terms.pair_term[link], new_level)
    for link in range(terms.ban_starts[slot], terms.ban_starts[slot + 1]):
        banned = terms.banned[terms.ban_row[link] + rank]
        _set_level(terms, bench, terms.ban_term[link], banned)
    bench.counters[WORK] += link_count(terms, slot)


@inlined
def link_count(terms: Terms, slot: int) -> Word:
    sums = np.int64(terms.sum_starts[slot + 1]) - terms.sum_starts[slot]
    groups = np.int64(terms.group_starts[slot + 1]) - terms.group_starts[slot]
    pairs = np.int64(terms.pair_starts[slot + 1]) - terms.pair_starts[slot]
    return 1 + sums + groups + pairs


@inlined
def swap(terms: Terms, bench: Bench, first: int, second: int) -> None:
    token = bench.token[first]
    _place(terms, bench, first, bench.token[second])
    _place(terms, bench, second, token)


@inlined
def is_troubled(terms: Terms, bench: Bench, slot: int) -> bool:
    """Whether the slot has a part in a term that is wrong."""
    level, rank, wrong = bench.level, terms.rank[bench.token[slot]], False
    for link in range(terms.sum_starts[slot], terms.sum_starts[slot + 1]):
        wrong |= level[terms.sum_term[link]] != 0
    for link in range(terms.group_starts[slot], terms.group_starts[slot + 1]):
        wrong |= level[terms.group_term[link] + rank] > 0
    for link in range(terms.pair_starts[slot], terms.pair_starts[slot + 1]):
        wrong |= level[terms.pair_term[link]] > 0
    for link in range(terms.ban_starts[slot], terms.ban_starts[slot + 1]):
        wrong |= level[terms.ban_term[link]] > 0
    return wrong


@inlined
def set_focus(terms: Terms, bench: Bench, slot: int, on: int) -> None:
    """Note the slot's terms, so that `swap_change` sees which of them a partner shares."""
    for link in range(terms.sum_starts[slot], terms.sum_starts[slot + 1]):
        bench.focus[terms.sum_term[link]] = on * terms.sum_factor[link]
    for link in range(terms.group_starts[slot], terms.group_starts[slot + 1]):
        bench.focus[terms.group_term[link]] = on


@inlined
def swap_change(terms: Terms, bench: Bench, focus: int, partner: int) -> Word:
    """The change in weighted cost that a swap with the slot in focus would bring."""
    first = _change(terms, bench, focus, partner, 0)
    return first + _change(terms, bench, partner, focus, 1)


@inlined
def _change(terms: Terms, bench: Bench, slot: int, source: int, source_moved: int) -> Word:
    """What it costs to give `slot` the token of `source`, which may have had the slot's already."""
    level, weight, change = bench.level, bench.weight, 0
    old, new = bench.token[slot], bench.token[source]
    step = terms.value[new] - terms.value[old]
    for link in range(terms.sum_starts[slot], terms.sum_starts[slot + 1]):
        term = terms.sum_term[link]
        before = level[term] - source_moved * bench.focus[term] * step
        change += weight[term] * (abs(before + terms.sum_factor[link] * step) - abs(before))
    for link in range(terms.group_starts[slot], terms.group_starts[slot + 1]):
        group = terms.group_term[link]
        left, joined = group + terms.rank[old], group + terms.rank[new]
        shared = source_moved * bench.focus[group]
        change += weight[joined] * (level[joined] >= shared)
        change -= weight[left] * (level[left] + shared > 0)
    for link in range(terms.pair_starts[slot], terms.pair_starts[slot + 1]):
        term, other = terms.pair_term[link], terms.pair_other[link]
        if other != source or source_moved:  # a pair of the two themselves counts once
            held = old if other == source else bench.token[other]
            new_level = _pair_level(terms, link, terms.value[new], terms.value[held])
            change += weight[term] * (new_level - level[term])
    for link in range(terms.ban_starts[slot], terms.ban_starts[slot + 1]):
        term = terms.ban_term[link]
        change += weight[term] * (terms.banned[terms.ban_row[link] + terms.rank[new]] - level[term])
    return change

"""The cost of the individual on the workbench, kept up to date as its tokens move."""

from typing import NamedTuple

import numpy as np

from ..jit.decorators import helper, routine
from .terms import Numbers, Places, Records, Terms, Word
from .whole_kernels import whole_level
from .whole_terms import TABLE

COST, TESTED, WORK = range(3)


class Bench(NamedTuple):
    """The one individual that is being worked on."""

    token: Places  # in each slot
    slot: Places  # of each token
    level: Numbers  # of each term
    weight: Numbers  # of each term
    focus: Numbers  # for each term, how often the slot that looks for a swap counts in it
    counters: Numbers  # COST, TESTED, WORK


@helper
def error(level: int, is_sum: bool) -> int:
    return abs(level) if is_sum else max(level, 0)


@helper
def _pair_level(relation: Records, upset: int, own: int, other: int) -> Word:
    first, second = (other, own) if relation.is_second else (own, other)
    gap, reverse = first - relation.factor * second, second - relation.factor * first
    miss = max(relation.low - gap, gap - relation.high)  # 0 or less between the bounds
    if relation.either_way:
        miss = min(miss, max(relation.low - reverse, reverse - relation.high))
    miss = 1 - miss if relation.negated else miss
    return upset + miss - 1 if miss > 0 else 0


@routine
def _whole_level(terms: Terms, bench: Bench, term: Word) -> Word:
    index = term - terms.wholes_start
    whole = terms.wholes.terms[index]
    bench.counters[WORK] += 4 + (0 if whole.kind == TABLE else (whole.code_end - whole.code) // 4)
    return whole_level(terms.wholes, index, bench.token, terms.value, terms.rank, terms.upset)


@routine
def load(terms: Terms, bench: Bench, tokens: Places) -> None:
    """Put an individual on the bench."""
    level, links = bench.level, terms.links
    for term in range(level.size):
        level[term] = terms.empty_level[term]
    for slot in range(tokens.size):
        token, own = tokens[slot], terms.slots[slot]
        bench.token[slot], bench.slot[token] = token, slot
        value, rank = terms.value[token], terms.rank[token]
        for at in range(own.sums, own.groups):
            level[links[at].term] += links[at].detail * value
        for at in range(own.groups, own.pairs):
            level[links[at].term + rank] += 1
        for at in range(own.pairs, own.bans):
            relation, other = terms.relations[links[at].detail], tokens[links[at].other]
            level[links[at].term] = _pair_level(relation, terms.upset, value, terms.value[other])
        for at in range(own.bans, own.wholes):
            level[links[at].term] = terms.banned[links[at].detail, rank]
    for term in range(terms.wholes_start, terms.pairs_end):
        level[term] = _whole_level(terms, bench, term)
    cost = 0
    for term in range(level.size):
        amount = error(level[term], term < terms.sums_end)
        # The model counts a broken pair as 1, however far off it is.
        cost += min(amount, 1) if terms.sums_end <= term < terms.pairs_end else amount
    bench.counters[COST] = cost
    bench.counters[WORK] += tokens.size + links.size // 2 + level.size // 4


@routine
def _place(terms: Terms, bench: Bench, slot: int, token: int) -> None:
    old, own, level, links = bench.token[slot], terms.slots[slot], bench.level, terms.links
    bench.token[slot], bench.slot[token] = token, slot
    value, rank, change = terms.value[token], terms.rank[token], 0
    for at in range(own.sums, own.groups):
        term = links[at].term
        change -= abs(level[term])
        level[term] += links[at].detail * (value - terms.value[old])
        change += abs(level[term])
    for at in range(own.groups, own.pairs):
        left, joined = links[at].term + terms.rank[old], links[at].term + rank
        level[left] -= 1
        change += np.int64(level[joined] >= 0) - (level[left] >= 0)
        level[joined] += 1
    for at in range(own.pairs, own.bans):
        term, other = links[at].term, terms.value[bench.token[links[at].other]]
        change -= level[term] > 0
        level[term] = _pair_level(terms.relations[links[at].detail], terms.upset, value, other)
        change += level[term] > 0
    for at in range(own.bans, own.wholes):
        term = links[at].term
        change -= level[term]
        level[term] = terms.banned[links[at].detail, rank]
        change += level[term]
    for at in range(own.wholes, own.end):
        term = np.int64(links[at].term)
        change -= level[term] > 0
        level[term] = _whole_level(terms, bench, term)
        change += level[term] > 0
    bench.counters[COST] += change
    bench.counters[WORK] += effort(own)


@helper
def effort(own: Records) -> Word:
    """The work of going through a slot's links."""
    return 1 + np.int64(own.end - own.sums)


@helper
def swap(terms: Terms, bench: Bench, first: int, second: int) -> None:
    token = bench.token[first]
    _place(terms, bench, first, bench.token[second])
    _place(terms, bench, second, token)


@helper
def is_troubled(terms: Terms, bench: Bench, slot: int) -> bool:
    """Whether the slot has a part in a term that is wrong."""
    own, level, links, wrong = terms.slots[slot], bench.level, terms.links, False
    for at in range(own.sums, own.groups):
        wrong |= level[links[at].term] != 0
    for at in range(own.groups, own.pairs):
        wrong |= level[links[at].term + terms.rank[bench.token[slot]]] > 0
    for at in range(own.pairs, own.end):
        wrong |= level[links[at].term] > 0
    return wrong


@helper
def set_focus(terms: Terms, bench: Bench, slot: int, on: np.bool_) -> None:
    """Note the slot's terms, so that `swap_change` sees which of them a partner shares."""
    own, links = terms.slots[slot], terms.links
    for at in range(own.sums, own.pairs):
        bench.focus[links[at].term] = on * links[at].detail


@helper
def swap_change(terms: Terms, bench: Bench, focus: int, partner: int) -> Word:
    """The change in weighted cost that a swap with the slot in focus would bring."""
    first = _change(terms, bench, focus, partner, np.int64(0))
    change = first + _change(terms, bench, partner, focus, np.int64(1))
    if terms.wholes_start < terms.pairs_end:
        change += _change_in_wholes(terms, bench, np.int64(focus), np.int64(partner))
    return change


@helper
def _has_term(terms: Terms, slot: Word, term: Word) -> bool:
    found = False
    for at in range(terms.slots[slot].wholes, terms.slots[slot].end):
        found |= terms.links[at].term == term
    return found


@routine
def _change_in_wholes(terms: Terms, bench: Bench, focus: Word, partner: Word) -> Word:
    token, change = bench.token, 0
    token[focus], token[partner] = token[partner], token[focus]
    for slot in (focus, partner):
        for at in range(terms.slots[slot].wholes, terms.slots[slot].end):
            term = np.int64(terms.links[at].term)
            if slot == focus or not _has_term(terms, focus, term):  # a term of both counts once
                level = _whole_level(terms, bench, term)
                change += bench.weight[term] * (level - bench.level[term])
    token[focus], token[partner] = token[partner], token[focus]
    return change


@helper
def _change(terms: Terms, bench: Bench, slot: int, source: int, source_moved: Word) -> Word:
    """What it costs to give `slot` the token of `source`, which may have had the slot's already."""
    own, links, level, weight = terms.slots[slot], terms.links, bench.level, bench.weight
    old, new, change = bench.token[slot], bench.token[source], 0
    step = terms.value[new] - terms.value[old]
    for at in range(own.sums, own.groups):
        term = links[at].term
        before = level[term] - source_moved * bench.focus[term] * step
        change += weight[term] * (abs(before + links[at].detail * step) - abs(before))
    for at in range(own.groups, own.pairs):
        left, joined = links[at].term + terms.rank[old], links[at].term + terms.rank[new]
        shared = source_moved * bench.focus[links[at].term]
        change += weight[joined] * (level[joined] >= shared)
        change -= weight[left] * (level[left] + shared > 0)
    for at in range(own.pairs, own.bans):
        term, other = links[at].term, links[at].other
        if other != source or source_moved:  # a pair of the two themselves counts once
            held = terms.value[old if other == source else bench.token[other]]
            relation = terms.relations[links[at].detail]
            after = _pair_level(relation, terms.upset, terms.value[new], held)
            change += weight[term] * (after - level[term])
    for at in range(own.bans, own.wholes):
        term = links[at].term
        change += weight[term] * (terms.banned[links[at].detail, terms.rank[new]] - level[term])
    return change

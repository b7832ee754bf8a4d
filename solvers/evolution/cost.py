"""The cost of the individual that is being bred, kept up to date as its genes move."""

from typing import NamedTuple

import numpy as np

from ..jit.decorators import helper, routine
from .global_kernels import global_excess
from .global_terms import TABLE
from .terms import Numbers, Places, Records, Terms, Word

COST, TESTED, WORK = range(3)
ON, OFF = np.True_, np.False_  # numba would compile a function again for each literal


class Child(NamedTuple):
    """The one individual that is being worked on."""

    gene: Places  # in each locus
    locus: Places  # of each gene
    excess: Numbers  # of each term
    weight: Numbers  # of each term
    focus: Numbers  # for each term, how often the locus that looks for a swap counts in it
    counters: Numbers  # COST, TESTED, WORK


@helper
def violation(excess: int, is_sum: bool) -> int:
    return abs(excess) if is_sum else max(excess, 0)


@helper
def _pair_excess(relation: Records, penalty: int, own: int, other: int) -> Word:
    first, second = (other, own) if relation.is_second else (own, other)
    gap, reverse = first - relation.factor * second, second - relation.factor * first
    miss = max(relation.low - gap, gap - relation.high)  # 0 or less between the bounds
    if relation.either_way:
        miss = min(miss, max(relation.low - reverse, reverse - relation.high))
    miss = 1 - miss if relation.negated else miss
    return penalty + miss - 1 if miss > 0 else 0


@routine
def _global_excess(terms: Terms, child: Child, term: Word) -> Word:
    index = term - terms.globals_start
    record = terms.globals_.terms[index]
    child.counters[WORK] += 4 + (
        0 if record.kind == TABLE else (record.code_end - record.code) // 4
    )
    return global_excess(terms.globals_, index, child.gene, terms.value, terms.rank, terms.penalty)


@routine
def load(terms: Terms, child: Child, genes: Places) -> None:
    """Make the child a copy of these genes, and work out its cost."""
    excess, links = child.excess, terms.links
    for term in range(excess.size):
        excess[term] = terms.empty_excess[term]
    for locus in range(genes.size):
        gene, own = genes[locus], terms.loci[locus]
        child.gene[locus], child.locus[gene] = gene, locus
        value, rank = terms.value[gene], terms.rank[gene]
        for at in range(own.sums, own.groups):
            excess[links[at].term] += links[at].detail * value
        for at in range(own.groups, own.pairs):
            excess[links[at].term + rank] += 1
        for at in range(own.pairs, own.bans):
            relation, other = terms.relations[links[at].detail], genes[links[at].other]
            excess[links[at].term] = _pair_excess(
                relation, terms.penalty, value, terms.value[other]
            )
        for at in range(own.bans, own.globals_):
            excess[links[at].term] = terms.banned[links[at].detail, rank]
    for term in range(terms.globals_start, terms.pairs_end):
        excess[term] = _global_excess(terms, child, term)
    cost = 0
    for term in range(excess.size):
        amount = violation(excess[term], term < terms.sums_end)
        # The model counts a broken pair as 1, however far off it is.
        cost += min(amount, 1) if terms.sums_end <= term < terms.pairs_end else amount
    child.counters[COST] = cost
    child.counters[WORK] += genes.size + links.size // 2 + excess.size // 4


@routine
def _place(terms: Terms, child: Child, locus: int, gene: int) -> None:
    old, own, excess, links = child.gene[locus], terms.loci[locus], child.excess, terms.links
    child.gene[locus], child.locus[gene] = gene, locus
    value, rank, change = terms.value[gene], terms.rank[gene], 0
    for at in range(own.sums, own.groups):
        term = links[at].term
        change -= abs(excess[term])
        excess[term] += links[at].detail * (value - terms.value[old])
        change += abs(excess[term])
    for at in range(own.groups, own.pairs):
        left, joined = links[at].term + terms.rank[old], links[at].term + rank
        excess[left] -= 1
        change += np.int64(excess[joined] >= 0) - (excess[left] >= 0)
        excess[joined] += 1
    for at in range(own.pairs, own.bans):
        term, other = links[at].term, terms.value[child.gene[links[at].other]]
        change -= excess[term] > 0
        excess[term] = _pair_excess(terms.relations[links[at].detail], terms.penalty, value, other)
        change += excess[term] > 0
    for at in range(own.bans, own.globals_):
        term = links[at].term
        change -= excess[term]
        excess[term] = terms.banned[links[at].detail, rank]
        change += excess[term]
    for at in range(own.globals_, own.end):
        term = np.int64(links[at].term)
        change -= excess[term] > 0
        excess[term] = _global_excess(terms, child, term)
        change += excess[term] > 0
    child.counters[COST] += change
    child.counters[WORK] += effort(own)


@helper
def effort(own: Records) -> Word:
    """The work of going through a locus's links."""
    return 1 + np.int64(own.end - own.sums)


@helper
def swap(terms: Terms, child: Child, first: int, second: int) -> None:
    gene = child.gene[first]
    _place(terms, child, first, child.gene[second])
    _place(terms, child, second, gene)


@helper
def is_in_conflict(terms: Terms, child: Child, locus: int) -> bool:
    """Whether the locus has a part in a term that is wrong."""
    own, excess, links, wrong = terms.loci[locus], child.excess, terms.links, False
    for at in range(own.sums, own.groups):
        wrong |= excess[links[at].term] != 0
    for at in range(own.groups, own.pairs):
        wrong |= excess[links[at].term + terms.rank[child.gene[locus]]] > 0
    for at in range(own.pairs, own.end):
        wrong |= excess[links[at].term] > 0
    return wrong


@helper
def set_focus(terms: Terms, child: Child, locus: int, on: np.bool_) -> None:
    """Note the locus's terms, so that `swap_change` sees which of them a partner shares."""
    own, links = terms.loci[locus], terms.links
    for at in range(own.sums, own.pairs):
        child.focus[links[at].term] = on * links[at].detail


@helper
def swap_change(terms: Terms, child: Child, focus: int, partner: int) -> Word:
    """The change in weighted cost that a swap with the locus in focus would bring."""
    first = _change(terms, child, focus, partner, np.int64(0))
    change = first + _change(terms, child, partner, focus, np.int64(1))
    if terms.globals_start < terms.pairs_end:
        change += _change_in_globals(terms, child, np.int64(focus), np.int64(partner))
    return change


@helper
def _has_term(terms: Terms, locus: Word, term: Word) -> bool:
    found = False
    for at in range(terms.loci[locus].globals_, terms.loci[locus].end):
        found |= terms.links[at].term == term
    return found


@routine
def _change_in_globals(terms: Terms, child: Child, focus: Word, partner: Word) -> Word:
    gene, change = child.gene, 0
    gene[focus], gene[partner] = gene[partner], gene[focus]
    for locus in (focus, partner):
        for at in range(terms.loci[locus].globals_, terms.loci[locus].end):
            term = np.int64(terms.links[at].term)
            if locus == focus or not _has_term(terms, focus, term):  # a term of both counts once
                excess = _global_excess(terms, child, term)
                change += child.weight[term] * (excess - child.excess[term])
    gene[focus], gene[partner] = gene[partner], gene[focus]
    return change


@helper
def _change(terms: Terms, child: Child, locus: int, source: int, source_moved: Word) -> Word:
    """What it costs to give `locus` the gene of `source`, which may have the locus's already."""
    own, links, excess, weight = terms.loci[locus], terms.links, child.excess, child.weight
    old, new, change = child.gene[locus], child.gene[source], 0
    step = terms.value[new] - terms.value[old]
    for at in range(own.sums, own.groups):
        term = links[at].term
        before = excess[term] - source_moved * child.focus[term] * step
        change += weight[term] * (abs(before + links[at].detail * step) - abs(before))
    for at in range(own.groups, own.pairs):
        left, joined = links[at].term + terms.rank[old], links[at].term + terms.rank[new]
        shared = source_moved * child.focus[links[at].term]
        change += weight[joined] * (excess[joined] >= shared)
        change -= weight[left] * (excess[left] + shared > 0)
    for at in range(own.pairs, own.bans):
        term, other = links[at].term, links[at].other
        if other != source or source_moved:  # a pair of the two themselves counts once
            held = terms.value[old if other == source else child.gene[other]]
            relation = terms.relations[links[at].detail]
            after = _pair_excess(relation, terms.penalty, terms.value[new], held)
            change += weight[term] * (after - excess[term])
    for at in range(own.bans, own.globals_):
        term = links[at].term
        change += weight[term] * (terms.banned[links[at].detail, terms.rank[new]] - excess[term])
    return change

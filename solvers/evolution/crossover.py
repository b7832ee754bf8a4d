"""Crossover: a child of two parents. Each pool is a permutation, and is crossed by itself."""

import numpy as np

from ..jit.decorators import helper, routine
from ..randomness import Rng, below
from .cost import (
    COST,
    OFF,
    ON,
    TESTED,
    WORK,
    Child,
    effort,
    is_in_conflict,
    load,
    set_focus,
    swap,
    swap_change,
)
from .settings import CROSSOVER_OPERATOR
from .terms import Places, Terms, Word

GREEDY, PARTIALLY_MATCHED, ORDER, CYCLE, POSITION, UNIFORM = range(len(CROSSOVER_OPERATOR.choices))

_NOWHERE = 2**32 - 1  # no gene yet, or no locus


@routine
def cross_greedily(terms: Terms, child: Child, father: Places) -> None:
    """A locus that is in conflict gets the father's gene by a swap, if that does no harm."""
    child.counters[WORK] += terms.free_loci.size // 2
    for locus in terms.free_loci:
        partner = child.locus[father[locus]]
        differs = terms.rank[father[locus]] != terms.rank[child.gene[locus]]
        if differs and is_in_conflict(terms, child, locus):
            set_focus(terms, child, locus, ON)
            change = swap_change(terms, child, locus, partner)
            set_focus(terms, child, locus, OFF)
            child.counters[TESTED] += 1
            child.counters[WORK] += 2 * effort(terms.loci[locus])
            if change <= 0:
                swap(terms, child, locus, partner)
                if not child.counters[COST]:
                    return


@routine
def recombine(
    terms: Terms, child: Child, mother: Places, father: Places, operator: int, rng: Rng
) -> None:
    """The textbook's operators, which do not look at the cost.

    Each gives the child some of the mother's genes in their places, and the rest from the father.
    """
    for locus in range(mother.size):
        child.gene[locus] = child.locus[locus] = _NOWHERE
    start = np.int64(0)
    while start < mother.size:
        end = np.int64(terms.loci[start].pool_end)
        if operator == CYCLE:
            _cross_cycles(child, mother, father, start, end)
        elif operator == UNIFORM:
            _inherit(child, mother if below(rng, 2) else father, start, end)
        elif operator == POSITION:
            for locus in range(start, end):
                if below(rng, 2):
                    _inherit(child, mother, locus, locus + 1)
            _fill_in_order(child, father, start, end, start)
        else:
            one, other = start + below(rng, end - start), start + below(rng, end - start)
            _inherit(child, mother, min(one, other), max(one, other) + 1)
            if operator == ORDER:
                _fill_in_order(child, father, start, end, max(one, other) + 1)
            else:
                _fill_by_mapping(child, father, start, end)
        start = end
    child.counters[WORK] += 2 * mother.size
    load(terms, child, child.gene)


@helper
def _inherit(child: Child, parent: Places, start: Word, end: Word) -> None:
    for locus in range(start, end):
        child.gene[locus], child.locus[parent[locus]] = parent[locus], locus


@helper
def _fill_by_mapping(child: Child, father: Places, start: Word, end: Word) -> None:
    """PMX: a gene that the mother's segment holds gives way to the father's gene at that locus."""
    for locus in range(start, end):
        if child.gene[locus] == _NOWHERE:
            gene = father[locus]
            while child.locus[gene] != _NOWHERE:
                gene = father[child.locus[gene]]
            child.gene[locus] = gene


@helper
def _fill_in_order(child: Child, father: Places, start: Word, end: Word, first: Word) -> None:
    """The missing genes in the father's order, both read from `first` on and round the pool."""
    size, gap = end - start, first - start
    for offset in range(first - start, first - start + size):
        gene = father[start + offset % size]
        if child.locus[gene] == _NOWHERE:
            while child.gene[start + gap % size] != _NOWHERE:
                gap += 1
            child.gene[start + gap % size] = gene


@helper
def _cross_cycles(child: Child, mother: Places, father: Places, start: Word, end: Word) -> None:
    """CX: the cycles of loci come from the mother and from the father by turns."""
    for locus in range(start, end):
        child.locus[mother[locus]] = locus
    is_mothers = True
    for first in range(start, end):
        if child.gene[first] == _NOWHERE:
            at: Word = first
            while child.gene[at] == _NOWHERE:
                child.gene[at] = mother[at] if is_mothers else father[at]
                at = np.int64(child.locus[father[at]])
            is_mothers = not is_mothers

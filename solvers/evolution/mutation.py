"""Mutation: a random change within one pool of a child."""

import numpy as np

from ..jit.decorators import routine
from ..randomness import Rng, below
from .cost import Child, load, swap
from .local_search import similar_gene
from .settings import MUTATION_OPERATOR
from .terms import Terms

NEAR_SWAP, SWAP, INSERT, INVERSION, SCRAMBLE = range(len(MUTATION_OPERATOR.choices))


@routine
def mutate(terms: Terms, child: Child, operator: int, rng: Rng) -> None:
    locus, genes = terms.free_loci[below(rng, terms.free_loci.size)], child.gene
    own = terms.loci[locus]
    if operator == NEAR_SWAP:
        gene: int = similar_gene(own, genes[locus], rng)
        swap(terms, child, locus, child.locus[gene])
        return
    other = np.int64(own.pool_start) + below(rng, np.int64(own.pool_end - own.pool_start) - 1)
    other += other >= locus
    low, high = min(np.int64(locus), other), max(np.int64(locus), other)
    if operator == SWAP:
        genes[low], genes[high] = genes[high], genes[low]
    elif operator == INSERT:  # the gene moves to the other locus, and those between close up
        step = 1 if other > locus else -1
        for at in range(np.int64(locus), other, step):
            genes[at], genes[at + step] = genes[at + step], genes[at]
    elif operator == INVERSION:
        for at in range(low, (low + high + 1) // 2):
            genes[at], genes[low + high - at] = genes[low + high - at], genes[at]
    else:
        for at in range(low + 1, high + 1):
            drawn = low + below(rng, at - low + 1)
            genes[at], genes[drawn] = genes[drawn], genes[at]
    load(terms, child, genes)

"""How unlike each other the members of a population are."""

import numpy as np

from .terms import Places, Terms

_MOST_MEMBERS, _MOST_LOCI = 32, 500  # of more, an even sample is measured


def diversity(terms: Terms, genes: Places) -> float:
    """The mean Hamming distance between two members, as a share of the free loci."""
    members, loci = _sample(genes, _MOST_MEMBERS), _sample(terms.free_loci, _MOST_LOCI)
    values, count = terms.rank[members[:, loci]], len(members)
    if count < 2:
        return 0.0
    return np.count_nonzero(values[:, None] != values) / (count * (count - 1) * loci.size)


def _sample(items: Places, most: int) -> Places:
    return items[:: -(-len(items) // most)]

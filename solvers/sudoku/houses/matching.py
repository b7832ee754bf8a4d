"""The pigeonhole proof, which clause learning takes exponentially long to find.

Between any two layers, say cells and row-digits, the options are the edges of a bipartite graph.
A solution matches each required item of one layer to an item of its own in the other.
"""

from collections.abc import Iterator
from itertools import permutations

import numpy as np
from numba import int32, int64

from ...jit.decorators import helper, kernel
from .cover import COVER, Cover, Ints, options_of
from .problem import NONE

_PARTNER, _CAME_FROM, _VISITED_FOR, _QUEUE = range(4)  # Rows of the work table.


def matchings_exist(cover: Cover) -> Iterator[bool]:
    """Try each pair of layers in turn. One False proves that there is no solution."""
    for layer, other in permutations(range(cover.items.shape[1]), 2):
        table = np.full((4, len(cover.first)), NONE, np.int32)
        yield _can_match(cover, layer, other, table)


@helper
def _augment(cover: Cover, root: int, other: int, table: Ints) -> bool:
    """Find the item a partner, breadth first, moving others on to new partners if need be."""
    table[_QUEUE, 0] = root
    head, tail = 0, 1
    while head < tail:
        item = table[_QUEUE, head]
        head += 1
        for option in options_of(cover, item):
            wanted = cover.items[option, other]
            if wanted != NONE:
                if table[_VISITED_FOR, wanted] == root:
                    continue
                table[_VISITED_FOR, wanted], table[_CAME_FROM, wanted] = root, item
                if table[_PARTNER, wanted] != NONE:
                    table[_QUEUE, tail] = table[_PARTNER, wanted]
                    tail += 1
                    continue
            # Either a free partner, or a cell outside the other layer, which needs none.
            while True:
                released = table[_PARTNER, item]
                table[_PARTNER, item] = wanted
                if wanted != NONE:
                    table[_PARTNER, wanted] = item
                if item == root:
                    return True
                wanted, item = released, table[_CAME_FROM, released]
    return False


@kernel((COVER, int64, int64, int32[:, ::1]), interpretable=True)
def _can_match(cover: Cover, layer: int, other: int, table: Ints) -> bool:
    for item in range(cover.required):
        options = options_of(cover, item)
        if len(options) == 0:
            return False
        if cover.items[options[0], layer] == item and not _augment(cover, item, other, table):
            return False
    return True

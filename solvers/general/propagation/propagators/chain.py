"""Kernels for a path of numbers: each stays next to the one before and the one after it.

In `data` a chain lists its cell and then that cell's neighbours: a variable, or ~rank for a pin.
"""

from ....bits import bit_mask, trailing_zeros
from ....jit.decorators import routine
from ....randomness import below
from ..domains import ZERO, drop, holds, ranks_of, size_of
from ..store import CHAIN, NONE, VALUES, Store

_SIGN = -(2**63)


@routine
def revise_chain(s: Store, constraint: int) -> bool:
    """A cell keeps a rank if one neighbour can hold the rank before, and another the one after."""
    first, beyond = s.data_start[constraint] + ZERO, s.data_end[constraint] + ZERO
    cell = s.data[first]
    for word in range(s.words):
        own = ranks_of(s, cell, word)
        if not own:
            continue
        s.work += 2 * (beyond - first)
        follows = 0 if word else 1
        precedes = bit_mask(s.value_count - 1 & 63) if word == s.words - 1 else 0
        between = follows & precedes
        for place in range(first + 1, beyond):
            neighbour = s.data[place]
            ranks = ranks_of(s, neighbour, word)
            lower = ranks_of(s, neighbour, word - 1) if word else 0
            higher = ranks_of(s, neighbour, word + 1) if word + 1 < s.words else 0
            up = (ranks & 2**62 - 1) << 1 | -(ranks >> 62 & 1) & _SIGN | lower >> 63 & 1
            down = ranks >> 1 & ~_SIGN | -(higher & 1) & _SIGN
            between |= up & precedes | down & follows
            follows |= up
            precedes |= down
        if own & ~between and (cell < 0 or not drop(s, cell, word, ~between)):
            return False
    return True


@routine
def next_step(s: Store, tightest: int) -> int:
    """A decision for the number with the fewest places; NONE, if a variable is tighter."""
    rank, highest = NONE, s.conflict_weight[tightest] / size_of(s, tightest)
    _weigh_places(s)
    for each in range(s.value_count):
        places = s.possible[each]
        if places > 1 and s.rank_weight[each] > highest * places * places:
            rank, highest = each, s.rank_weight[each] / (places * places)
    return NONE if rank == NONE else int(_most_hemmed_in(s, rank) * VALUES + rank)


@routine
def _weigh_places(s: Store) -> None:
    """For each rank, count its open places in `possible`, and add up their weights."""
    for rank in range(s.value_count):
        s.possible[rank] = s.rank_weight[rank] = 0
    s.work += s.candidates + s.stated
    for variable in range(s.variables):
        for word in range(s.words if size_of(s, variable) > 1 else 0):
            ranks = s.ranks[word, variable]
            while ranks:
                bit = trailing_zeros(ranks)
                ranks ^= bit_mask(bit)
                s.possible[64 * word + bit] += 1
                s.rank_weight[64 * word + bit] += s.conflict_weight[variable]


@routine
def _most_hemmed_in(s: Store, rank: int) -> int:
    """Of a rank's places, the one that is likeliest to be stranded, as by Warnsdorff's rule."""
    chosen, highest = NONE, -1.0
    for constraint in range(s.stated):
        first = s.data_start[constraint] + ZERO
        cell = s.data[first] if s.kind[constraint] == CHAIN else NONE
        if cell >= 0 and size_of(s, cell) > 1 and holds(s, cell, rank):
            exits = 1 + below(s.rng, 100) / 100
            for place in range(first + 1, s.data_end[constraint] + ZERO):
                exits += s.data[place] >= 0 and size_of(s, s.data[place]) > 1
            if s.conflict_weight[cell] > highest * exits * size_of(s, cell):
                chosen, highest = cell, s.conflict_weight[cell] / (exits * size_of(s, cell))
    return chosen

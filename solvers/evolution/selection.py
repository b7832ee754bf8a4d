"""Selection: how a parent is drawn from a generation. Less weighted cost is fitter."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jit.decorators import helper, routine
from ..randomness import Rng, below, uniform
from .settings import SELECTION
from .terms import Numbers, Word

TOURNAMENT, ROULETTE, RANK, TRUNCATION = range(len(SELECTION.choices))


class Wheel(NamedTuple):
    """A roulette wheel. Roulette, rank and truncation differ only in the widths of its sectors."""

    rows: Numbers  # of the parents, fittest first
    edges: NDArray[np.float64]  # where the sector of each ends


@helper
def hold_tournament(fitness: Numbers, first: int, size: int, entrants: int, rng: Rng) -> Word:
    winner = first + below(rng, size)
    for _ in range(entrants - 1):
        rival = first + below(rng, size)
        if fitness[rival] < fitness[winner]:
            winner = rival
    return winner


@routine
def build_wheel(wheel: Wheel, fitness: Numbers, first: int, selection: int, share: float) -> None:
    """For the generation that starts at row `first`. Truncation keeps `share` of it."""
    size, total = wheel.rows.size, 0.0
    for place in range(size):
        wheel.rows[place] = first + place
    _sort(wheel.rows, fitness)
    for place in range(size):
        if selection == ROULETTE:
            total += 1 / (1 + fitness[wheel.rows[place]])
        elif selection == RANK:
            total += size - place
        elif place == 0 or place + 0.5 <= share * size:
            total += 1
        wheel.edges[place] = total


@helper
def spin(wheel: Wheel, rng: Rng) -> Word:
    low, high = 0, wheel.rows.size - 1
    ball = uniform(rng) * wheel.edges[high]
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if wheel.edges[middle] <= ball else (low, middle)
    return wheel.rows[low]


@helper
def _sort(rows: Numbers, fitness: Numbers) -> None:
    """Shell sort, since numpy's own would allocate."""
    gap = rows.size
    while gap > 1:
        gap = gap // 3 + 1 if gap > 2 else 1
        for end in range(gap, rows.size):
            row, place = rows[end], end
            while place >= gap and fitness[rows[place - gap]] > fitness[row]:
                rows[place] = rows[place - gap]
                place -= gap
            rows[place] = row

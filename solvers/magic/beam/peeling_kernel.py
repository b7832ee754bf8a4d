"""Closes the outer lines of a fill order one by one, with swaps between nearly equal values.

All cells hold a value throughout. The energy of an arrangement is the lines' squared excesses,
plus a pull on each cell towards the centre that is the stronger the later the cell is filled.
Cells before the `front` are final.
"""

from typing import NamedTuple

import numba
import numpy as np

from ...jit.decorators import helper, kernel, routine
from ...randomness import Rng, below, uniform
from ..arrays import Floats, Ints
from ..start.dealing_kernel import first_at_least

_HOPELESS = 1e30
_ROUNDS = 40
_PAIRS_PER_ROUND = 6
_FIRST_TOLERANCE, _TOLERANCE_GROWTH, _WORST_TOLERATED = 0.12, 1.13, 30.0


class Arrangement(NamedTuple):
    lines: Ints
    sources: Ints
    values: Ints
    ranks: Ints  # of each cell's value
    holders: Ints  # the cell that holds each rank
    excess: Ints
    weights: Floats  # of each line's squared excess
    pulls: Floats
    partners: Ints  # whom each forced cell swapped with, so that a trial can be undone


_INTS, _FLOATS = numba.int64[::1], numba.float64[::1]
_ARRANGEMENT = numba.types.NamedTuple(
    [numba.int64[:, ::1], *[_INTS] * 5, _FLOATS, _FLOATS, _INTS], Arrangement
)
_INT, _FLOAT, _RNG = numba.int64, numba.float64, numba.uint64[::1]


@helper
def _shift(state: Arrangement, cell: int, amount: int) -> float:
    change = 0.0
    for column in range(state.lines.shape[1]):
        line = state.lines[cell, column]
        if line >= 0:
            change += state.weights[line] * amount * (amount + 2 * state.excess[line])
            state.excess[line] += amount
    return change


@helper
def _swap(state: Arrangement, cell: int, other: int) -> float:
    """Swap two cells' values and give the change in energy."""
    ranks = state.ranks
    ours, theirs = state.values[ranks[cell]], state.values[ranks[other]]
    ranks[cell], ranks[other] = ranks[other], ranks[cell]
    state.holders[ranks[cell]], state.holders[ranks[other]] = cell, other
    pull: float = (state.pulls[cell] - state.pulls[other]) * (theirs - ours) * (theirs + ours)
    return pull + _shift(state, cell, theirs - ours) + _shift(state, other, ours - theirs)


@kernel(numba.void(_ARRANGEMENT, _INT, _INT, _FLOAT, _RNG))
def relax(state: Arrangement, front: int, moves: int, temperature: float, rng: Rng) -> None:
    """Anneal the open cells, swapping values that are near each other or near opposites."""
    size, middle = len(state.values), first_at_least(state.values, 0)
    for _ in range(moves):
        cell = front + below(rng, size - front)
        rank = 2 * middle - state.ranks[cell] if below(rng, 5) == 0 else state.ranks[cell]
        reach = ((size - front) >> 1 + below(rng, 4)) + 2
        rank += below(rng, 2 * reach + 1) - reach
        if 0 <= rank < size and state.holders[rank] >= front:
            other = state.holders[rank]
            if _swap(state, cell, other) > 2 * temperature * uniform(rng):
                _swap(state, cell, other)


@helper
def _holder_of(state: Arrangement, value: int, cell: int, after: int) -> int:
    """The cell itself, or one beyond `after`, that holds the value; -1 if there is none."""
    rank = first_at_least(state.values, value)
    while rank < len(state.values) and state.values[rank] == value:
        if state.holders[rank] > after or state.holders[rank] == cell:
            return int(state.holders[rank])
        rank += 1
    return -1


@routine
def _try(
    state: Arrangement, move: tuple[int, int, int], step: tuple[int, int, int, int], keep: np.bool_
) -> float:
    """Give one cell a rank, mend the line with a second, and follow what that forces.

    The result is the change in energy, if the step's lines all come out right.
    """
    chosen, rank, mender = move
    first_forced, end, first_line, end_line = step
    donor = state.holders[rank]
    change, place = _swap(state, chosen, donor), first_forced
    while place < end:
        cell = mender if place == first_forced else place
        wanted = state.values[state.ranks[cell]] - state.excess[state.sources[place]]
        state.partners[place] = _holder_of(state, wanted, cell, place)
        if state.partners[place] < 0:
            break
        change += _swap(state, cell, state.partners[place])
        place += 1
    for line in range(first_line, end_line):
        change = _HOPELESS if state.excess[line] else change
    if not keep:
        for done in range(place - 1, first_forced - 1, -1):
            _swap(state, mender if done == first_forced else done, state.partners[done])
        _swap(state, chosen, donor)
    return change


@kernel(_INT(_ARRANGEMENT, _INT, numba.types.UniTuple(_INT, 4), _INT, _FLOAT, _RNG))
def close(
    state: Arrangement,
    front: int,
    step: tuple[int, int, int, int],
    moves: int,
    temperature: float,
    rng: Rng,
) -> int:
    """Make a step's lines right at little cost in energy; give the rounds, negated on failure.

    A step is its first forced cell, the cell after it ends, and the range of lines that it closes.
    """
    last = min(step[0], step[1] - 1)
    choices, tolerance = last + 1 - front, _FIRST_TOLERANCE
    for rounds in range(1, _ROUNDS + 1):
        relax(state, front, moves, temperature * (0.8 + 0.2 * rounds), rng)
        best, least, reach = (front, front, front), _HOPELESS, 36 + 4 * rounds
        for _ in range(min(_PAIRS_PER_ROUND, choices * (choices - 1) // 2 + 1)):
            place = below(rng, choices)
            chosen, mender = front + place, front + (place + 1 + below(rng, choices - 1)) % choices
            near = state.ranks[chosen]
            for rank in range(max(near - reach, 0), min(near + reach, len(state.values))):
                if state.holders[rank] > last or rank == near:
                    change = _try(state, (chosen, rank, mender), step, np.False_)
                    if change < least:
                        best, least = (chosen, rank, mender), change
        if least < (_WORST_TOLERATED if rounds == _ROUNDS else tolerance):
            _try(state, best, step, np.True_)
            return rounds
        tolerance *= _TOLERANCE_GROWTH
    return -_ROUNDS

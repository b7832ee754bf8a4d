"""One level of the beam: score every way to take the next step, and build the best.

A state has two rows. Its forecast is the least uneven way to fill the empty cells with real
numbers so that every sum is right; its pool is the unused values, ascending. A step gives the
first empty cell a value, which moves each forecast by its `gain` times the surprise. The next few
cells are then forced to be their forecasts.

Any completion has the pool's spread about the mean. The share of it that the forecast takes up is
the strain. Counting the points of a sphere that meet the sums gives the score, which is minus the
logarithm of the completions to expect: -freedom * log(1 - strain) + demands * log(spread).
The other way to score is by a field, which `mean_field` fits.
"""

from typing import NamedTuple

import numpy as np
from numba import float64, int64, types

from ...jit.decorators import helper, kernel
from ..arrays import Floats, Ints

FORECAST, POOL = range(2)

_PLACE_BITS = 10
"""A child is named by its parent's number, shifted by this, and the place of its value."""

_MEAN, _WEIGHT, _TILT, _DRIFT = range(4)
"""The columns of a field's table about lines. A need follows the surprise by its drift."""

STAMPS = 4096
_TOLERANCE = 0.01
_Quadratic = tuple[float, float, float]


class Expansion(NamedTuple):
    """A step that a level of the beam is to take, and room for the children that it gives."""

    states: Floats
    gains: Floats
    placed: Floats  # room for as many values as the step places
    stamps: Ints  # a parent stamps its pool's values, which rules out most forced ones at a glance
    scores: Floats
    children: Ints


class LineField(NamedTuple):
    members: Ints  # the cells left in line i after the step are those from begins[i] on
    begins: Ints
    table: Floats
    prices: Floats  # that of a value is at (value - low) * scale
    low: float
    scale: float


_INTS, _FLOATS = int64[::1], float64[::1]
_EXPANSION = types.NamedTuple(
    [float64[:, :, ::1], _FLOATS, _FLOATS, _INTS, _FLOATS, _INTS], Expansion
)
_FIELD = types.NamedTuple([_INTS, _INTS, float64[:, ::1], _FLOATS, float64, float64], LineField)
_SCORING = _EXPANSION, int64, int64, float64


@helper
def _moments(offsets: Floats, gains: Floats) -> tuple[float, float, _Quadratic]:
    """The sum of offsets + x * gains, and the sum of their squares, in powers of x."""
    total = drift = constant = linear = quadratic = 0.0
    for cell in range(len(gains)):
        total += offsets[cell]
        drift += gains[cell]
        constant += offsets[cell] * offsets[cell]
        linear += 2 * offsets[cell] * gains[cell]
        quadratic += gains[cell] * gains[cell]
    return total, drift, (constant, linear, quadratic)


@helper
def _spreads(state: Floats, gains: Floats, cells: int) -> tuple[_Quadratic, _Quadratic]:
    """The squared spreads of the forecast and the pool after a step, in powers of its surprise."""
    total, drift, left = _moments(state[FORECAST, cells:], gains[cells:])
    gone = _moments(state[FORECAST, :cells], gains[:cells])[2]
    pool = _moments(state[POOL], gains)[2][0]
    each = 1.0 / max(len(gains) - cells, 1)
    mean = each * total * total, each * 2 * total * drift, each * drift * drift
    return (
        (left[0] - mean[0], left[1] - mean[1], left[2] - mean[2]),
        (pool - gone[0] - mean[0] + 1.0, -gone[1] - mean[1], -gone[2] - mean[2]),
    )


@helper
def _all_unused(state: Floats, gains: Floats, surprise: float, placed: Floats) -> bool:
    """Say whether the pool holds all the values that a step places, and list them."""
    pool = state[POOL]
    for cell in range(len(placed)):
        value = state[FORECAST, cell] + gains[cell] * surprise
        placed[cell] = np.rint(value)
        if cell == 0:
            continue
        low, size = 0, len(pool)
        while size > 1:
            half = size >> 1
            low += half * (pool[low + half - 1] < placed[cell])
            size -= half
        for earlier in range(cell):
            low += placed[earlier] == placed[cell]
        if low >= len(pool) or abs(pool[low] - value) > _TOLERANCE:
            return False
    return True


@helper
def _slot(value: float) -> int:
    return int(np.rint(value)) & STAMPS - 1


@kernel(int64(float64, float64, *_SCORING), fastmath=True)
def score_by_strain(
    freedom: float, demands: float, expansion: Expansion, first: int, end: int, worst: float
) -> int:
    """List the children of a range of states that score below `worst`, and count them."""
    states, gains, placed, stamps, scores, children = expansion
    taken, forces = 0, len(placed) > 1
    for parent in range(first, end):
        state = states[parent]
        forecast, pool = _spreads(state, gains, len(placed))
        usual = max(pool[0], 1.0)
        base = demands * np.log(usual)
        for place in range(len(gains) if forces else 0):
            stamps[_slot(state[POOL, place])] = parent
        for place in range(len(gains)):
            surprise = state[POOL, place] - state[FORECAST, 0]
            if forces and stamps[_slot(state[FORECAST, 1] + gains[1] * surprise)] != parent:
                continue
            spread = pool[0] + surprise * (pool[1] + surprise * pool[2])
            uneven = forecast[0] + surprise * (forecast[1] + surprise * forecast[2])
            # Both logarithms are near enough to 2 (a - b) / (a + b), which is far cheaper.
            score = base + 2 * demands * (spread - usual) / (abs(spread) + usual)
            score += 2 * freedom * uneven / (2 * spread - uneven)
            if score >= worst or uneven > spread * (1 + 1e-9):
                continue
            is_new = place == 0 or state[POOL, place - 1] != state[POOL, place]
            if is_new and _all_unused(state, gains, surprise, placed):
                scores[taken], children[taken] = score, parent << _PLACE_BITS | place
                taken += 1
    return taken


@helper
def _misfit(forecast: Floats, members: Ints, begins: Ints, table: Floats) -> _Quadratic:
    """How ill the lines' needs after a step suit the field, in powers of its surprise."""
    constant = linear = quadratic = 0.0
    for line in range(len(table)):
        miss, drift = -table[line, _MEAN], table[line, _DRIFT]
        for cell in members[begins[line] : begins[line + 1]]:
            miss += forecast[np.uint64(cell)]
        constant += miss * (table[line, _WEIGHT] * miss + table[line, _TILT])
        linear += drift * (2 * table[line, _WEIGHT] * miss + table[line, _TILT])
        quadratic += drift * drift * table[line, _WEIGHT]
    return constant, linear, quadratic


@kernel(int64(_FIELD, *_SCORING), fastmath=True)
def score_by_field(
    field: LineField, expansion: Expansion, first: int, end: int, worst: float
) -> int:
    """Like `score_by_strain`, by the misfit of the needs and the prices of the values left."""
    members, begins, table, prices, low, scale = field
    states, gains, placed, stamps, scores, children = expansion
    taken, forces = 0, len(placed) > 1
    for parent in range(first, end):
        state = states[parent]
        base, linear, quadratic = _misfit(state[FORECAST, len(placed) :], members, begins, table)
        for place in range(len(gains)):
            base += prices[int((state[POOL, place] - low) * scale)]
            if forces:
                stamps[_slot(state[POOL, place])] = parent
        for place in range(len(gains)):
            surprise = state[POOL, place] - state[FORECAST, 0]
            if forces and stamps[_slot(state[FORECAST, 1] + gains[1] * surprise)] != parent:
                continue
            score = base + surprise * (linear + surprise * quadratic)
            score -= prices[int((state[POOL, place] - low) * scale)]
            if score >= worst and not forces:
                continue
            is_new = place == 0 or state[POOL, place - 1] != state[POOL, place]
            if is_new and _all_unused(state, gains, surprise, placed):
                for value in placed[1:]:
                    score -= prices[int((value - low) * scale)]
                scores[taken], children[taken] = score, parent << _PLACE_BITS | place
                taken += score < worst
    return taken


@kernel(
    "void(float64[:, :, ::1], int64[::1], float64[::1], float64[::1], float64[:, :, ::1],"
    " float64[:, ::1])",
    fastmath=True,
)
def build_children(
    states: Floats, children: Ints, gains: Floats, gone: Floats, offspring: Floats, history: Floats
) -> None:
    """Write each child's state, and in `history` its parent and the values that it placed."""
    cells = len(gone)
    for child in range(len(children)):
        parent, place = children[child] >> _PLACE_BITS, children[child] & (1 << _PLACE_BITS) - 1
        forecast, pool = states[parent, FORECAST], states[parent, POOL]
        surprise = pool[place] - forecast[0]
        history[child, 0] = parent
        for cell in range(cells):
            value = history[child, 1 + cell] = np.rint(forecast[cell] + gains[cell] * surprise)
            slot = cell
            while slot and gone[slot - 1] > value:
                gone[slot] = gone[slot - 1]
                slot -= 1
            gone[slot] = value
        new_forecast, new_pool = offspring[child, FORECAST], offspring[child, POOL]
        forecast, later_gains = forecast[cells:], gains[cells:]
        for cell in range(len(new_pool)):
            new_forecast[cell] = forecast[cell] + later_gains[cell] * surprise
            new_pool[cell] = pool[cell]
        for cell in range(cells):  # with no branch, so that it runs in vector registers
            value, shifted = gone[cell], pool[cell + 1 :]
            for place in range(len(new_pool)):
                kept, moved = new_pool[place], shifted[place]
                new_pool[place] = kept if kept < value else moved

"""One level of the beam: score every way to take the next step, and build the best.

A *state* is one row of integers: what each open line still needs, then the *pool* of unused values
in ascending order. A step chooses one value v. Each value that this forces, and each need after it,
is then linear in v, so the score's parts are quadratics that are worked out once for each state.

The score is minus the logarithm of the completions to expect, up to a constant: the lines' squared
distances from their fair sums over the pool's variance, plus a multiple of that variance's logarithm.
"""

from typing import NamedTuple

import numba
import numpy as np

from ..compiling import helper, kernel
from .arrays import Floats, Ints

_PLACE_BITS = 20
"""A child is named by its parent's number, shifted by this, and the place of its value."""

_NEEDS, _SLOPES, _BASES, _RATES, _PLACED = range(5)
SCRATCH_ROWS = 5


class Level(NamedTuple):
    """A step of the plan, with lines counted from the first that is open before it."""

    sources: Ints
    lines: Ints  # (cell, any), negative where there is none
    closing: int  # how many lines the step closes
    sizes: Floats  # the cells left in each line that stays open
    spread_weight: float


_INT, _FLOAT = numba.int64, numba.float64
_LEVEL = numba.types.NamedTuple([_INT[::1], _INT[:, ::1], _INT, _FLOAT[::1], _FLOAT], Level)
_Quadratic = tuple[float, float, float]


@helper
def _take_step(level: Level, value: int, needs: Ints, placed: Ints) -> None:
    """Give the chosen cell `value`, follow the forced cells, and update `needs`."""
    for cell in range(len(level.sources)):
        placed[cell] = needs[level.sources[cell]] if cell else value
        for column in range(level.lines.shape[1]):
            if level.lines[cell, column] >= 0:
                needs[level.lines[cell, column]] -= placed[cell]


@helper
def _all_unused(pool: Ints, placed: Ints) -> bool:
    """Say whether the pool holds the forced values as well as the chosen one."""
    for cell in range(1, len(placed)):
        value = placed[cell]
        low, size = 0, len(pool)
        while size > 1:
            half = size >> 1
            low += half * (pool[low + half - 1] < value)
            size -= half
        for earlier in range(cell):
            low += placed[earlier] == value
        if low >= len(pool) or pool[low] != value:
            return False
    return True


@helper
def _replace_worst(scores: Floats, children: Ints, score: float, child: int) -> None:
    """Put a child in place of the root of the max-heap."""
    slot = 0
    while 2 * slot + 1 < len(scores):
        worse = 2 * slot + 1
        worse += scores[min(worse + 1, len(scores) - 1)] > scores[worse]
        if scores[worse] <= score:
            break
        scores[slot], children[slot] = scores[worse], children[worse]
        slot = worse
    scores[slot], children[slot] = score, child


@helper
def _pool_after(pool: Ints, bases: Ints, rates: Ints) -> tuple[tuple[float, float], _Quadratic]:
    """The mean and the variance of the pool after the step, in powers of v."""
    total = squares = total_rate = linear = quadratic = 0.0
    for place in range(len(pool)):
        total += pool[place]
        squares += float(pool[place]) * pool[place]
    for cell in range(len(bases)):
        total -= bases[cell]
        total_rate -= rates[cell]
        squares -= float(bases[cell]) * bases[cell]
        linear -= 2.0 * bases[cell] * rates[cell]
        quadratic -= rates[cell] * rates[cell]
    each = 1.0 / max(len(pool) - len(bases), 1)
    mean, drift = total * each, total_rate * each
    variance = (
        squares * each - mean * mean + 0.5,
        linear * each - 2 * mean * drift,
        quadratic * each - drift * drift,
    )
    return (mean, drift), variance


@helper
def _strain(level: Level, needs: Ints, slopes: Ints, mean: tuple[float, float]) -> _Quadratic:
    """The open lines' weighted squared distances from their fair sums, in powers of v."""
    constant = linear = quadratic = 0.0
    for line in range(len(level.sizes)):
        distance = needs[level.closing + line] - level.sizes[line] * mean[0]
        slope = slopes[level.closing + line] - level.sizes[line] * mean[1]
        weight = 0.5 / level.sizes[line]
        constant += weight * distance * distance
        linear += 2 * weight * distance * slope
        quadratic += weight * slope * slope
    return constant, linear, quadratic


@kernel(_INT(_LEVEL, _INT[:, ::1], _INT, _INT, _FLOAT[::1], _INT[::1], _INT[:, ::1]), fastmath=True)
def score_children(
    level: Level, states: Ints, first: int, end: int, scores: Floats, children: Ints, scratch: Ints
) -> int:
    """Offer the children of a range of states to a max-heap of the best; count those it took."""
    lines, cells, taken = level.closing + len(level.sizes), len(level.sources), 0
    needs, slopes = scratch[_NEEDS, :lines], scratch[_SLOPES, :lines]
    bases, rates, placed = (
        scratch[_BASES, :cells],
        scratch[_RATES, :cells],
        scratch[_PLACED, :cells],
    )
    for line in range(lines):
        slopes[line] = 0
    _take_step(level, 1, slopes, rates)
    for parent in range(first, end):
        pool = states[parent, lines:]
        for line in range(lines):
            needs[line] = states[parent, line]
        _take_step(level, 0, needs, bases)
        mean, spread = _pool_after(pool, bases, rates)
        strain = _strain(level, needs, slopes, mean)
        usual = max(spread[0] * (1 + spread[2]), 0.5)
        base = level.spread_weight * np.log(usual)
        for place in range(len(pool)):
            value = pool[place]
            variance = max(spread[0] + value * (spread[1] + value * spread[2]), 0.25)
            score = base + (strain[0] + value * (strain[1] + value * strain[2])) / variance
            score += 2 * level.spread_weight * (variance - usual) / (variance + usual)  # ≈ the log
            if score >= scores[0] or (place and pool[place - 1] == value):
                continue
            for cell in range(cells):
                placed[cell] = bases[cell] + rates[cell] * value
            missed = 0
            for line in range(level.closing):
                missed |= needs[line] + slopes[line] * value
            if not missed and _all_unused(pool, placed):
                _replace_worst(scores, children, score, parent << _PLACE_BITS | place)
                taken += 1
    return taken


@kernel(numba.void(_LEVEL, _INT[:, ::1], _INT[::1], _INT[:, ::1], _INT[:, ::1], _INT[:, ::1]))
def build_children(
    level: Level, states: Ints, children: Ints, offspring: Ints, history: Ints, scratch: Ints
) -> None:
    """Write each child's state, and in `history` its parent and the values that it placed."""
    lines, cells = level.closing + len(level.sizes), len(level.sources)
    needs, gone = scratch[_NEEDS], scratch[_PLACED]
    for child in range(len(children)):
        parent, place = children[child] >> _PLACE_BITS, children[child] & (1 << _PLACE_BITS) - 1
        for line in range(lines):
            needs[line] = states[parent, line]
        history[child, 0], placed = parent, history[child, 1:]
        _take_step(level, states[parent, lines + place], needs, placed)
        for cell in range(cells):
            slot = cell
            while slot and gone[slot - 1] > placed[cell]:
                gone[slot] = gone[slot - 1]
                slot -= 1
            gone[slot] = placed[cell]
        gone[cells] = 1 << 62
        for line in range(level.closing, lines):
            offspring[child, line - level.closing] = needs[line]
        skipped = 0
        for column in range(lines, states.shape[1]):
            if states[parent, column] == gone[skipped]:
                skipped += 1
            else:
                offspring[child, column - level.closing - skipped] = states[parent, column]

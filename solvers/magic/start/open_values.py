"""For `values from` and `values any`, which leave values and line sum open: a guess at both."""

import numpy as np

from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.model.values import stretch_around
from matrixpuzzles.types.magic_square import MagicSquare

from ..arrays import Flags, Ints

_FEWEST_CANDIDATES = 300


def choose_values(square: MagicSquare, choices: np.random.Generator) -> tuple[Ints, Ints, int]:
    """Give a value for each cell (the pins among them, ascending), unused values and a line sum.

    The values add up to `order` line sums wherever one exchange can bring that about.
    """
    order, domain = square.size, square.domain.distinct
    pins = square.board[square.pinned]
    wanted = order * order - pins.size
    known_sum = _pinned_line_sum(square) if square.total is None else square.total
    if known_sum is not None:
        centre = known_sum // order
    else:
        centre = int(pins.mean()) if pins.size else domain.low
    reach = max(_FEWEST_CANDIDATES, order * order * (3 if order < 100 else 1) + order)
    # A far-flung pin, such as a year, needs others of its size in the lines that miss it.
    far_flung = np.unique(pins)[[0, -1]].tolist() if pins.size else []
    nearby = [stretch_around(domain, value, 2 * _FEWEST_CANDIDATES) for value in far_flung]
    central = stretch_around(domain, centre, 2 * reach)
    candidates = np.unique(np.concatenate([central, *nearby]))
    if square.may_repeat:
        return _with_repeats(square, candidates, known_sum, choices)
    candidates = np.setdiff1d(candidates, pins)
    if candidates.size < wanted:  # no solution: repeat values, so that there is a board to show
        candidates = np.sort(np.resize(candidates if candidates.size else domain.low, wanted))
    goal = order * (order * centre if known_sum is None else known_sum) - int(pins.sum())
    taken = _run_near(candidates, wanted, goal, choices)
    total = int(candidates[taken].sum()) + int(pins.sum())
    sums = _sums_near(square, total // order) if known_sum is None else [known_sum]
    exact = (each for each in sums if _exchange(candidates, taken, order * each - total))
    line_sum = next(exact, sums[0])
    return np.sort(np.concatenate([candidates[taken], pins])), candidates[~taken], line_sum


def _sums_near(square: MagicSquare, line_sum: int) -> list[int]:
    """Line sums that values in their step can make. Odd primes, too, are in a step."""
    domain = square.domain
    step = int(np.gcd.reduce(np.diff(stretch_around(domain.distinct, domain.high, 30)))) or 1
    below = line_sum - (line_sum - square.size * domain.high) % step
    return [below + step * steps for steps in (1, 0, 2)]


def _with_repeats(
    square: MagicSquare, values: Ints, line_sum: int | None, choices: np.random.Generator
) -> tuple[Ints, Ints, int]:
    """Draw values around a line's mean, then move one after another until they add up."""
    order, pins = square.size, square.board[square.pinned]
    if line_sum is None:
        middle = pins.mean() if pins.size else values[min(values.size // 2, order)]
        line_sum = _sums_near(square, round(order * middle))[1]
    wanted, goal = order * order - pins.size, order * line_sum - int(pins.sum())
    rank = int(np.searchsorted(values, goal / max(wanted, 1)))
    reach = max(1, min(rank, values.size - rank, order * order))
    drawn = values[choices.integers(rank - reach, rank + reach, wanted).clip(0, values.size - 1)]
    lack = goal - int(drawn.sum())
    for index in range(3 * wanted):
        if not lack:
            break
        old = int(drawn[index % wanted])
        at = int(np.searchsorted(values, old + lack))
        new = min(values[max(at - 1, 0) : at + 1].tolist(), key=lambda v: abs(old + lack - v))
        drawn[index % wanted], lack = new, lack - (new - old)
    unused = np.resize(values, max(values.size, min(order * values.size, _FEWEST_CANDIDATES)))
    return np.sort(np.concatenate([drawn, pins])), np.sort(unused), line_sum


def _pinned_line_sum(square: MagicSquare) -> int | None:
    pins = square.pins_only().board
    for lines in square.lines().values():
        held = lines.groups.take(pins)
        for line in np.flatnonzero((held != EMPTY).all(axis=1)):
            return int(held[line].sum())
    return None


def _run_near(candidates: Ints, count: int, goal: int, choices: np.random.Generator) -> Flags:
    """Mark `count` evenly spaced candidates that add up to about `goal`."""
    taken = np.zeros(candidates.size, bool)
    if count:
        widest = min(3, candidates.size / count)
        steps = (np.arange(count) * choices.uniform(1, widest)).astype(np.int64)
        first, last = 0, candidates.size - 1 - steps[-1]
        while first < last:
            middle = (first + last + 1) // 2
            too_high = candidates[middle + steps].sum() > goal
            first, last = (first, middle - 1) if too_high else (middle, last)
        taken[first + steps] = True
    return taken


def _exchange(candidates: Ints, taken: Flags, gain: int) -> bool:
    """Exchange a taken candidate for an unused one that is larger by `gain`, if any two are so."""
    if gain == 0:
        return True
    places = np.minimum(np.searchsorted(candidates, candidates + gain), candidates.size - 1)
    for place in np.flatnonzero(taken & ~taken[places] & (candidates[places] == candidates + gain)):
        taken[place], taken[places[place]] = False, True
        return True
    return False

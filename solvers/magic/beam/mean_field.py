"""Ranks a beam's states by a mean field: belief propagation, with each line's message a Gaussian.

Every empty cell has a belief about its value. Each line tilts the beliefs of its cells until
their means add up to its need, and each value has a price that lets it be wanted just once. Late
cells are also pulled towards the centre, since nearly equal values ease the last lines. A state is
good if its needs are what the beliefs can supply, and it has spent the values that nobody wants.
"""

from functools import partial

import numpy as np

from ..arrays import Floats, Ints, cells_by_line
from ..start.sum_system import SumSystem
from . import descent_kernel as kernel
from .descent import Scorer, by_strain
from .elimination import Schedule

_MOST_STRAIN_CELLS = 30  # up to here the strain ranks as well, and faster
_BINS = 96  # values are priced in so many equal ranges
_SAMPLE = 32  # states that stand for the beam
_FIRST_ROUNDS, _LATER_ROUNDS, _DAMPING = 8, 1, 0.6
_PULL, _CORE_CELLS = 1.4, 7
_GIVE = 0.05  # of a line, in variances of the pool: one that cannot be met must not tilt for ever
_LEAST_VARIANCE = 0.01
_THRIFT = 0.83  # the share of the prices that counts


class MeanField:
    """A `Ranking`. Each fit starts from that of the step before."""

    def __init__(self, system: SumSystem, schedule: Schedule, centre: int) -> None:
        self._schedule = schedule
        self._lines = system.lines[schedule.order]
        self._low = float(system.values[0] - schedule.centre)
        self._scale = _BINS / float(system.values[-1] - system.values[0] + 1)
        self._grid = self._low + (np.arange(_BINS) + 0.5) / self._scale
        self._pulls = (self._grid + schedule.centre - centre) ** 2 / 2
        self._tilts, self._prices = np.zeros(system.needs.size + 1), np.zeros(_BINS)

    def __call__(self, states: Floats, step: int) -> tuple[Scorer, int]:
        """Fit the beliefs to the states before a step, and score their children by them."""
        if states.shape[2] <= _MOST_STRAIN_CELLS:
            return by_strain(self._schedule)(states, step)
        rounds = _LATER_ROUNDS if step else _FIRST_ROUNDS
        first, end = self._schedule.starts[step : step + 2]
        sample = states[:: len(states) // _SAMPLE + 1]
        means, variances = self._fit(sample, self._lines[first:], rounds)
        lines, placed = self._lines[end:], end - first
        members, begins = cells_by_line(lines, self._tilts.size)
        is_open = np.diff(begins) > 0
        table = np.column_stack(
            [
                self._along(lines, means[placed:])[is_open],
                0.5 / self._along(lines, variances[placed:])[is_open],
                self._tilts[is_open],
                self._along(lines, self._schedule.gains[step][placed:])[is_open],
            ]
        )
        prices = _THRIFT * self._prices, self._low, self._scale
        scorer = partial(
            kernel.score_by_field, kernel.LineField(members, np.unique(begins), table, *prices)
        )
        return scorer, (rounds + 2) * (100_000 + 700 * len(lines))

    def _fit(self, sample: Floats, lines: Ints, rounds: int) -> tuple[Floats, Floats]:
        """Adjust tilts and prices, and give the mean and the variance of each belief."""
        pools, grid = sample[:, kernel.POOL].ravel(), self._grid
        needs = self._along(lines, sample[:, kernel.FORECAST].mean(axis=0))
        bins = ((pools - self._low) * self._scale).astype(np.int64)
        supply = np.bincount(bins, minlength=_BINS) / len(sample)
        spread = float(pools.var()) + 1 / self._scale**2
        lateness = 1 / (np.arange(len(lines), 0, -1) ** 2 + _CORE_CELLS**2)
        pulls = np.outer(_PULL / spread * (lateness / lateness[0] - 1), self._pulls)
        for sweep in range(rounds + 1):
            odds = np.outer(self._tilts[lines].sum(axis=1), grid) - pulls
            odds = np.exp((odds - odds.max(axis=1, keepdims=True)).clip(-60))
            offered = supply * np.exp(self._prices) * grid ** np.arange(3)[:, None]
            totals, means, squares = np.einsum("cv,mv->mc", odds, offered)
            means /= totals
            variances = squares / totals - means**2 + _LEAST_VARIANCE * spread
            self._prices = -np.log(np.einsum("cv,c->v", odds, 1 / totals))
            if sweep < rounds:
                misses = needs - self._along(lines, means) - _GIVE * spread * self._tilts
                steps = _DAMPING * misses / (self._along(lines, variances) + _GIVE * spread)
                self._tilts += steps.clip(-(spread**-0.5), spread**-0.5)
        return means, variances

    def _along(self, lines: Ints, amounts: Floats) -> Floats:
        """Add up an amount for each cell along every line."""
        totals = np.zeros(self._tilts.size)
        np.add.at(totals, lines, amounts[:, None])
        totals[-1] = 0
        return totals

"""Brings many free cells down to a few dozen, with nearly equal values left for them.

The values are nested: the farthest from the centre in the first cells, the nearest in the core.
Each line is then closed by small changes, so the values kept for the end are never drawn upon.
"""

from collections.abc import Iterator

import numpy as np

from ...randomness import Rng
from ..arrays import Ints
from . import peeling_kernel as kernel
from .fill_order import FillOrder

_CORE_VALUES = 11  # these are pulled on alike
_PULL = 0.27
_SLACK = 0.22  # a line's usual excess, as a share of the spread of its sum
_LOPSIDED = 0.4
_HOT, _COLD, _SWEEPS = 3.0, 0.045, 60
_MOVES_PER_CELL, _MOST_CELLS = 15, 200
_WORK_PER_MOVE = 30


class Peeler:
    """`step` is the first step of the fill order that is still open."""

    def __init__(self, plan: FillOrder, rng: Rng, cells_to_leave: int) -> None:
        self._plan, self._rng, self.step = plan, rng, 0
        self._end = int(np.searchsorted(plan.starts, plan.size - cells_to_leave))
        system, values = plan.system, plan.system.values - plan.centre
        ranks = np.argsort(-np.abs(values), kind="stable")
        nested = values[ranks]
        self._scales = np.maximum(np.abs(nested), abs(nested[-_CORE_VALUES:][0]) + 0.5) ** 2
        # The cells that close one line together are a soft line of their own that wants to add up
        # to 0. If they were all among the largest values left, no swap could raise their sum.
        batches = np.repeat(plan.closed[:-1], np.diff(plan.starts))
        batch_sums = np.bincount(batches, nested, system.needs.size).astype(np.int64)
        batch_weights = _LOPSIDED / (np.bincount(batches, self._scales, system.needs.size) + 1e-9)
        batch_weights[plan.closed[self._end] :] = 0
        self._variances = system.line_totals(self._scales)
        self._state = kernel.Arrangement(
            np.column_stack([system.lines, system.needs.size + batches]),
            plan.sources,
            values,
            ranks,
            np.argsort(ranks),
            np.concatenate([system.line_totals(system.values[ranks]) - system.needs, batch_sums]),
            np.concatenate([1 / (_SLACK**2 * self._variances), batch_weights]),
            _PULL / self._scales,
            np.zeros(plan.size, np.int64),
        )

    @property
    def arrangement(self) -> Ints:
        return self._plan.system.values[self._state.ranks]

    def peel(self) -> Iterator[int]:
        """Yield the work done until few cells are left, or a line will not close."""
        plan, state = self._plan, self._state
        for sweep in range(_SWEEPS if self._end else 0):
            temperature = _COLD + _HOT * (1 - sweep / _SWEEPS) ** 2
            kernel.relax(state, 0, plan.size, temperature, self._rng)
            yield plan.size * _WORK_PER_MOVE
        for index in np.flatnonzero(np.diff(plan.closed[: self._end + 1])).tolist():
            front, end = plan.starts[self.step], plan.starts[index + 1]
            step = plan.starts[index] + 1, end, plan.closed[index], plan.closed[index + 1]
            moves = _MOVES_PER_CELL * min(plan.size - front, _MOST_CELLS)
            rounds = kernel.close(state, front, step, moves, _COLD, self._rng)
            yield abs(rounds) * (moves + 1_000) * _WORK_PER_MOVE
            if rounds < 0:
                return
            self.step = index + 1
            self._tighten(front, end)

    def _tighten(self, first: int, end: int) -> None:
        """A line that has lost cells has less room to make up for its excess."""
        cells, columns = np.nonzero(self._plan.system.lines[first:end] >= 0)
        lines = self._plan.system.lines[first + cells, columns]
        np.subtract.at(self._variances, lines, self._scales[first + cells])
        least = self._scales[-1]
        self._state.weights[lines] = 1 / (_SLACK**2 * np.maximum(self._variances[lines], least))

"""Works out by linear algebra which cells force which, and an order to fill them in.

Unlike looking at one line at a time, this sees cells that only several sums force together, which
is the rule in pandiagonal squares.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..start.sum_system import SumSystem

_ZERO = 1e-7
_NOISE = 0.1  # decides between cells that are about equally forced, so that attempts differ


@dataclass(frozen=True)
class Schedule:
    """Step i chooses a value for `order[starts[i]]`, and that forces the rest up to the next start.

    `gains[i]` is how each cell's forecast, from that one on, follows the value that is chosen.
    """

    order: Ints
    forecast: Floats  # of the cells in that order, before any is filled
    centre: int  # what values and forecasts are measured from, to keep them precise
    starts: list[int]
    gains: list[Floats]


class Equations:
    """The sums of a system of a few hundred cells at most."""

    def __init__(self, system: SumSystem) -> None:
        size, self._centre = system.cells.size, int(system.values.mean())
        # The sum of all cells comes first, so that it prevails if the pins contradict each other.
        matrix = np.zeros((system.needs.size + 1, size))
        np.add.at(matrix, (system.lines + 1, np.arange(size)[:, None]), 1)
        matrix[0] = 1
        needs = np.append(system.values.sum(), system.needs) - self._centre * np.append(
            size, system.sizes
        )
        # One line at a time, since LAPACK would keep threads spinning after each small call.
        self._forecast, self._covariance = np.zeros(size), np.eye(size)
        for line, need in zip(matrix, needs, strict=True):
            cells = np.flatnonzero(line)
            along = (self._covariance[:, cells] * line[cells]).sum(axis=1)
            if (variance := along @ line) > _ZERO:
                self._forecast += along * ((need - self._forecast @ line) / variance)
                self._covariance -= np.outer(along, along / variance)

    def schedule(self, choices: np.random.Generator | None) -> Schedule:
        """Take the cells as they come, or with `choices` always about the most nearly forced."""
        covariance, size = self._covariance.copy(), self._forecast.size
        variances, is_open = covariance.diagonal(), np.ones(size, bool)
        lots = np.arange(size) if choices is None else _NOISE * choices.random(size)
        order, starts, gains = list[int](), [], []
        while is_open.any():
            urgency = lots if choices is None else lots + variances
            cell = int(np.argmin(np.where(variances > _ZERO, urgency, np.inf)))
            gain = np.zeros(size)  # if every cell is forced from the start, any may lead
            if variances[cell] > _ZERO:
                gain = covariance[cell] / variances[cell]
                covariance -= np.outer(gain, covariance[cell])
            is_open[cell], gain[cell] = False, 1
            forced = np.flatnonzero(is_open & (variances < _ZERO))
            is_open[forced] = False
            starts.append(len(order))
            order += [cell, *forced.tolist()]
            gains.append(gain)
        ordered = np.array(order)
        gains = [gain[ordered[start:]] for gain, start in zip(gains, starts, strict=True)]
        return Schedule(ordered, self._forecast[ordered], self._centre, [*starts, size], gains)

"""Works out by linear algebra which cells force which, and an order to fill them in.

Unlike looking at one line at a time, this sees cells that only several sums force together, which
is the rule in pandiagonal squares.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints

_ZERO = 1e-7
_NOISE = 0.02  # decides between cells that are about equally forced


@dataclass(frozen=True)
class Schedule:
    """Step i chooses a value for `order[starts[i]]`, and that forces the rest up to the next start.

    `gains[i]` is how each cell's forecast, from that one on, follows the value that is chosen.
    """

    order: Ints
    starts: list[int]
    gains: list[Floats]


class Equations:
    """`matrix @ values == needs`, for a few hundred cells at most."""

    def __init__(self, matrix: Floats, needs: Ints) -> None:
        # One line at a time, since LAPACK would keep threads spinning after each small call.
        self.forecast, self._covariance = np.zeros(matrix.shape[1]), np.eye(matrix.shape[1])
        for line, need in zip(matrix, needs, strict=True):
            cells = np.flatnonzero(line)
            along = (self._covariance[:, cells] * line[cells]).sum(axis=1)
            if (variance := along @ line) > _ZERO:
                self.forecast += along * ((need - self.forecast @ line) / variance)
                self._covariance -= np.outer(along, along / variance)

    def schedule(self, choices: np.random.Generator | None) -> Schedule:
        """Take the cells as they come, or with `choices` always about the most nearly forced."""
        covariance, size = self._covariance.copy(), self.forecast.size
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
        return Schedule(ordered, [*starts, size], gains)

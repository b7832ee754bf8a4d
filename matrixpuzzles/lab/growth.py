"""Fits a power law or an exponential to mean times, and predicts other sizes from it.

Both are straight lines for the logarithm of the time: against log N, and against N.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp, hypot, log, sqrt

import numpy as np

from .statistics import Row, student_t

# Caches and clock speeds shift a size's mean by about this share, however many runs it has.
_MACHINE_ERROR = 0.1
_SINGLE_RUN_ERROR = 0.5
_SETTLED_MISFIT = 1.0  # chi-squared for each degree of freedom
# A fixed cost plus a power law bends upwards just as an exponential does. So growth counts as
# exponential only once it is steeper than this power.
_STEEPEST_POWER = 4.0
_CLEAR_OF_FIXED_COST = 10  # times the least mean
_NOTABLY_STEEPER = 0.05
_LARGEST_LOG = 700.0  # of a float


class Law(StrEnum):
    POWER = "power law"
    EXPONENTIAL = "exponential"

    def scale(self, size: float) -> float:
        return log(size) if self is Law.POWER else size


@dataclass(frozen=True)
class Prediction:
    """The mean seconds at a size, with its 95% interval."""

    size: float
    seconds: float
    low: float
    high: float


@dataclass(frozen=True)
class Model:
    """log(seconds) = height + slope · (law.scale(N) − centre). Margins are for 95%."""

    law: Law
    sizes: tuple[int, ...]  # those that it was fitted to
    centre: float
    height: float
    slope: float
    height_margin: float
    slope_margin: float
    scatter_margin: float  # of one size about the line
    misfit: float
    settled: bool = True  # False where times fall, or the last three sizes agree on no line

    @property
    def coefficient(self) -> float:
        """The factor before N^slope, or before e^(slope · N)."""
        return _exp(self.height - self.slope * self.centre)

    def predict(self, size: float) -> Prediction:
        distance = self.law.scale(size) - self.centre
        middle = self.height + self.slope * distance
        margin = hypot(self.height_margin, self.slope_margin * distance, self.scatter_margin)
        return Prediction(size, _exp(middle), _exp(middle - margin), _exp(middle + margin))

    def __str__(self) -> str:
        if self.law is Law.POWER:
            growth = f"N^({self.slope:.2f} ± {self.slope_margin:.2f})"
        else:
            growth = f"e^(({self.slope:.3g} ± {self.slope_margin:.2g}) N)"
        return f"{self.coefficient:.2g} s × {growth}"


def fit(rows: Sequence[Row]) -> Model | None:
    """The model of the largest sizes that agree on one. It takes two with all runs completed."""
    usable = [row for row in rows if row.mean and not row.too_low]
    if len(usable) < 2:
        return None
    model = _best_model(usable)
    # Times that fall are still those of small boards: nothing gets faster for ever.
    return model if model.slope > 0 else replace(model, settled=False)


def _best_model(usable: Sequence[Row]) -> Model:
    steep = len(usable) > 2 and _line(Law.POWER, usable[-2:]).slope > _STEEPEST_POWER
    laws = list(Law) if steep else [Law.POWER]
    for first in range(max(1, len(usable) - 2)):
        model = min((_line(law, usable[first:]) for law in laws), key=lambda each: each.misfit)
        if model.misfit <= _SETTLED_MISFIT and not _is_flattened(model, usable, first):
            return model
    earlier, last = _line(Law.POWER, usable[-3:-1]), _line(Law.POWER, usable[-2:])
    if model.law is Law.EXPONENTIAL or last.slope < earlier.slope:
        return replace(model, settled=False)
    # Growth is still getting steeper. Trust the last step, and allow for as much change again.
    margin = hypot(last.slope_margin, last.slope - earlier.slope)
    return replace(last, slope_margin=margin, settled=False)


def _is_flattened(model: Model, rows: Sequence[Row], first: int) -> bool:
    """Whether a fixed cost still shows in its first size, and the last step is steeper than it."""
    if model.law is not Law.POWER or len(rows) - first < 3:
        return False
    means = [row.mean or 0 for row in rows]
    is_early = means[first] < _CLEAR_OF_FIXED_COST * min(means)
    return is_early and _line(Law.POWER, rows[-2:]).slope > model.slope + _NOTABLY_STEEPER


def _line(law: Law, rows: Sequence[Row]) -> Model:
    """Weighted least squares. Where the points miss the line, the margins widen in proportion."""
    x = np.array([law.scale(row.size) for row in rows])
    y = np.log([row.mean or 0 for row in rows])
    weights = np.array([_relative_error(row) for row in rows]) ** -2.0
    centre, height = np.average(x, weights=weights), np.average(y, weights=weights)
    leverage = weights @ (x - centre) ** 2
    slope = weights @ ((x - centre) * y) / leverage
    misfit = weights @ (y - height - slope * (x - centre)) ** 2 / max(1, len(rows) - 2)
    margin = student_t(max(1, sum(row.runs for row in rows) - 2)) * sqrt(max(1, misfit))
    return Model(
        law,
        tuple(row.size for row in rows),
        float(centre),
        float(height),
        float(slope),
        margin / sqrt(weights.sum()),
        margin / sqrt(leverage),
        margin / sqrt(weights.mean()),
        float(misfit),
    )


def _relative_error(row: Row) -> float:
    if row.ci95 is None or not row.mean:
        return _SINGLE_RUN_ERROR
    return hypot(row.ci95 / student_t(row.completed - 1) / row.mean, _MACHINE_ERROR)


def _exp(power: float) -> float:
    return exp(max(-_LARGEST_LOG, min(power, _LARGEST_LOG)))

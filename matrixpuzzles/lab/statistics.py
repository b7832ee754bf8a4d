"""The runs of one method and size, boiled down to a row of the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, inf, lgamma, pi, sqrt
from statistics import NormalDist, fmean, median, stdev

import numpy as np

from .trial import Run

_CONFIDENCE = 0.95
_QUADRATURE_NODES = 64
_NEWTON_STEPS = 12  # one degree of freedom, whose tail is the longest, needs 8


@dataclass(frozen=True)
class Row:
    """Times are in seconds. None stands for what too few completed runs cannot tell."""

    method: str
    size: int
    runs: int
    completed: int
    mean: float | None  # of the completed runs
    ci95: float | None  # the true mean is within this much of it, by Student's t
    median: float | None  # of all runs, with the unfinished ones as the slowest
    tested: float | None  # candidates tried, in the mean completed run
    ratio: float | None  # of the mean to that of the size before
    cost_left: float | None = None  # of the best board, in the mean unfinished run

    @property
    def too_low(self) -> bool:
        """Whether the mean leaves out unfinished runs, which would have raised it."""
        return 0 < self.completed < self.runs

    @property
    def mostly_missed(self) -> bool:
        return 2 * self.completed < self.runs


def summarise(runs: Sequence[Run], previous: Row | None = None) -> Row:
    completed = [run for run in runs if run.completed]
    times, count = [run.seconds for run in completed], len(completed)
    left = [run.cost for run in runs if not run.completed and run.cost is not None]
    mean = fmean(times) if times else None
    middle = median(run.seconds if run.completed else inf for run in runs)
    return Row(
        runs[0].method,
        runs[0].size,
        len(runs),
        count,
        mean,
        student_t(count - 1) * stdev(times) / sqrt(count) if count > 1 else None,
        middle if middle < inf else None,
        fmean(run.tested for run in completed) if completed else None,
        mean / previous.mean if mean and previous and previous.mean else None,
        fmean(left) if left else None,
    )


@cache
def student_t(freedom: int) -> float:
    """The standard errors that a two-sided 95% interval spans on either side.

    >>> round(student_t(29), 3)
    2.045
    """
    peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)
    nodes, weights = np.polynomial.legendre.leggauss(_QUADRATURE_NODES)
    t = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2)  # too low, and Newton's method climbs from it
    for _ in range(_NEWTON_STEPS):
        places = t * np.append((nodes + 1) / 2, 1)
        density = peak * (1 + places**2 / freedom) ** (-(freedom + 1) / 2)
        covered = t * weights @ density[:-1]
        t += float((_CONFIDENCE - covered) / (2 * density[-1]))
    return t

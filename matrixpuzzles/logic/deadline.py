"""A hint is waited for, so unlike a search it goes by the clock, loading and compiling included."""

import time
from math import inf
from typing import TypeVar

from ..search.job import Work
from ..search.slices import Stepper

T = TypeVar("T")


class Deadline:
    def __init__(self, seconds: float = inf) -> None:
        self._end = time.monotonic() + seconds
        self.is_set, self.was_hit = seconds < inf, False

    def part(self, share: float) -> "Deadline":
        """An earlier one, after that share of the time that is left."""
        return Deadline(share * (self._end - time.monotonic()))

    def allow(self, seconds: float) -> None:
        """Leave at least so much time from now on."""
        self._end = max(self._end, time.monotonic() + seconds)

    def has_passed(self) -> bool:
        self.was_hit = time.monotonic() >= self._end
        return self.was_hit

    def bound(self, work: Work[T]) -> Work[T | None]:
        """The work's outcome, or None if the time runs out first."""
        with Stepper(work) as steps:
            while not self.has_passed():
                if (preparing := next(steps, None)) is None:
                    return steps.outcome
                yield preparing
        return None

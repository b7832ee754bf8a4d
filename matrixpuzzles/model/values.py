"""Lists of whole numbers, such as `1,3,5-9`, kept as ranges."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .. import limits
from ..errors import PuzzleError, quoted
from .cells import Board, Mask

_RANGE = re.compile(r"([+-]?[0-9]{1,30})(?:(?:-|–|\.\.)([+-]?[0-9]{1,30}))?")


@dataclass(frozen=True)
class Values:
    """Whole numbers, repeats allowed.

    >>> values = Values.parse("-1..1,5,5")
    >>> values.count, values.total, values.sorted().tolist()
    (5, 10, [-1, 0, 1, 5, 5])
    """

    ranges: tuple[tuple[int, int], ...]  # both ends included

    @classmethod
    def between(cls, low: int, high: int) -> "Values":
        return cls(((low, high),))

    @classmethod
    def parse(cls, text: str) -> "Values":
        return cls(tuple(_parse_range(part.strip()) for part in text.strip(", ").split(",")))

    @cached_property
    def low(self) -> int:
        return min(low for low, _ in self.ranges)

    @cached_property
    def high(self) -> int:
        return max(high for _, high in self.ranges)

    @cached_property
    def count(self) -> int:
        return sum(high - low + 1 for low, high in self.ranges)

    @cached_property
    def total(self) -> int:
        return sum((low + high) * (high - low + 1) // 2 for low, high in self.ranges)

    @cached_property
    def distinct(self) -> "Values":
        """The same numbers once each, as ascending ranges that do not touch."""
        merged: list[tuple[int, int]] = []
        for low, high in sorted(self.ranges):
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            else:
                merged.append((low, high))
        return Values(tuple(merged))

    @property
    def is_run(self) -> bool:
        """Whether these are the numbers from `low` to `high`, once each."""
        return self.count == self.distinct.count == self.high - self.low + 1

    @cached_property
    def _ends(self) -> Board:
        return np.array(self.ranges, dtype=np.int64).T

    def sorted(self) -> Board:
        """Every number, in a new ascending array. Mind `count`: a range can be huge."""
        if self.is_run:
            return np.arange(self.low, self.high + 1, dtype=np.int64)
        lows, highs = self._ends
        lengths = highs - lows + 1
        starts = np.cumsum(lengths) - lengths
        return np.sort(np.repeat(lows - starts, lengths) + np.arange(self.count))

    def contains(self, numbers: Board) -> Mask:
        if len(self.distinct.ranges) == 1:
            return (numbers >= self.low) & (numbers <= self.high)
        lows, highs = self.distinct._ends
        below = np.searchsorted(lows, numbers, side="right") - 1
        return np.asarray((below >= 0) & (numbers <= highs[below]))

    def __contains__(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.ranges)

    def __str__(self) -> str:
        return ",".join(
            str(low) if low == high else f"{low}{'..' if low < 0 else '-'}{high}"
            for low, high in self.ranges
        )


def _parse_range(text: str) -> tuple[int, int]:
    match = _RANGE.fullmatch(text)
    if not match:
        raise PuzzleError(f"{quoted(text)} is not a whole number or a range such as 5-9 or -4..4")
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise PuzzleError(f"the range {text} runs backwards")
    return require_cell_value(low), require_cell_value(high)


def require_cell_value(value: int) -> int:
    if abs(value) > limits.CELL_VALUE:
        raise PuzzleError(f"a cell's value must lie within ±{limits.CELL_VALUE:,}")
    return value

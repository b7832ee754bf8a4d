"""Reads the text of a LIST: numbers, ranges, ranges in steps, and the primes of a range."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isqrt

import numpy as np

from .. import limits
from ..errors import PuzzleError, quoted
from .units import NUMBER, Exact, Unit, exact, exact_text

Ranges = tuple[tuple[int, int], ...]  # both ends included

_PART = re.compile(
    rf"(primes? )?({NUMBER})(?:(?:-|–| ?\.\. ?)({NUMBER})(?: step ({NUMBER}))?)?", re.IGNORECASE
)


@dataclass(frozen=True)
class _ListItem:
    low: Exact
    high: Exact
    step: Exact = 1
    primes_only: bool = False

    @property
    def is_plain(self) -> bool:
        return self.step == 1 and not self.primes_only and isinstance(self.low, int)

    def __str__(self) -> str:
        low, high = exact_text(self.low), exact_text(self.high)
        if self.primes_only:
            return f"primes {low}..{high}"
        if low == high:
            return low
        if self.is_plain:
            return f"{low}{'..' if self.low < 0 else '-'}{high}"
        return f"{low}..{high} step {exact_text(self.step)}"


def read_list(text: str, *, fractions: bool) -> tuple[Ranges, Unit, str]:
    """The numbers as ranges of counts of a unit, and the tidy text where those do not tell it."""
    parts = [_read_part(each.strip(), fractions) for each in text.strip(", ").split(",")]
    unit = Unit.of(number for part in parts for number in (part.low, part.step))
    ranges: list[tuple[int, int]] = []
    for part in parts:
        ranges += _ranges(part, unit, limits.LISTED_VALUES - len(ranges))
    is_plain = all(part.is_plain for part in parts)
    return tuple(ranges), unit, "" if is_plain else ",".join(map(str, parts))


def require_cell_value(value: int, unit: Unit | None = None) -> int:
    if abs(value) > limits.CELL_VALUE:
        most = limits.CELL_VALUE // (unit.parts if unit else 1)
        raise PuzzleError(f"a cell's value must lie within ±{most:,}")
    return value


def _read_part(text: str, fractions: bool) -> _ListItem:
    match = _PART.fullmatch(text)
    words = [word for word in match.groups()[1:] if word] if match else []
    numbers = [number for word in words if (number := exact(word)) is not None]
    are_whole = all(isinstance(number, int) for number in numbers)
    if not match or not (are_whole or (fractions and not match[1])):
        sort = "number" if fractions and not match else "whole number"
        raise PuzzleError(
            f"{quoted(text)} is not a {sort} or a range such as 5-9, -4..4, 5..29 step 3 "
            "or primes 2..200"
        )
    if match[1] and len(numbers) != 2:
        raise PuzzleError(f"{quoted(text)} does not fit; write it as: primes 2..200")
    low, high = numbers[0], numbers[:2][-1]
    if low > high:
        raise PuzzleError(f"the range {text} runs backwards")
    step = numbers[2] if match[4] else 1 if are_whole or low == high else _last_place(words)
    if step <= 0:
        raise PuzzleError(f"the step of {text} must be above 0")
    return _ListItem(low, high, step, bool(match[1]))


def _last_place(ends: list[str]) -> Exact:
    """The step of a range that states none, which its tidy text then does."""
    if any("/" in end for end in ends):
        return Fraction(1, Unit.of(map(Fraction, ends)).parts)
    return Decimal(1).scaleb(-max(len(end.partition(".")[2]) for end in ends))


def _ranges(part: _ListItem, unit: Unit, room: int) -> list[tuple[int, int]]:
    low, step = unit.require_count(part.low), unit.require_count(part.step)
    numerator, denominator = part.high.as_integer_ratio()
    high = numerator * unit.parts // denominator
    for end in (low, high):
        require_cell_value(end, unit)
    if (step == 1 or low == high) and not part.primes_only:
        return [(low, high)]
    if part.primes_only and high - low > limits.SIEVED:
        raise PuzzleError(f"a range of primes may be {limits.SIEVED:,} wide at most")
    numbers = _primes(low, high) if part.primes_only else range(low, high + 1, step)
    if not numbers:
        raise PuzzleError(f"there are no {part}")
    if len(numbers) > room:
        raise PuzzleError(f"steps and primes may make {limits.LISTED_VALUES:,} values at most")
    return list(zip(numbers, numbers, strict=True))


def _primes(low: int, high: int) -> list[int]:
    """By a sieve of just that range."""
    low = max(low, 2)
    if high < low:
        return []
    is_prime = np.ones(high - low + 1, dtype=bool)
    for factor in _primes(2, isqrt(high)):
        is_prime[max(factor * factor - low, -low % factor) :: factor] = False
    return [low + offset for offset in np.flatnonzero(is_prime).tolist()]

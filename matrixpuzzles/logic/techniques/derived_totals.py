"""Sums that no rule states, but that follow from several."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import gcd
from typing import NamedTuple

from ...model.cells import capitalised, in_words
from ..masks.bits import union
from ..masks.constraint_reading import House
from ..masks.layout import Layout
from ..masks.position import Position
from ..masks.sums import Total
from ..masks.wording import together

_MOST_CELLS = 4  # in a sum that is worth deriving
_MOST_LINES = 4  # side by side, for innies and outies
_MOST_TOTALS = 40  # that are combined with each other


class Derived(NamedTuple):
    total: Total
    reason: str
    area: int


@lru_cache(maxsize=1)
def house_leftovers(layout: Layout) -> list[Derived]:
    """A house adds up to a known sum, which tells of the cells that its cages miss or add."""
    totals = *layout.totals, *layout.cage_sums
    cages = [total for total in totals if set(total.weights.values()) == {1}]
    if not (cages and layout.is_latin):
        return []
    runs = [[house] for house in layout.full_houses]
    for lines in layout.lines.values():
        for count in range(2, _MOST_LINES + 1):
            runs += [lines[first : first + count] for first in range(len(lines) - count + 1)]
    return [each for houses in runs for each in _leftovers(layout, houses, cages)]


def _leftovers(layout: Layout, houses: list[House], cages: list[Total]) -> Iterator[Derived]:
    area, whole = union(house.mask for house in houses), len(houses) * sum(layout.values)
    inside = [cage for cage in cages if not cage.mask & ~area]
    touching = [cage for cage in cages if cage.mask & area]
    for used, which, sign in ((inside, "wholly inside", 1), (touching, "that reach into them", -1)):
        if (area ^ union(cage.mask for cage in used)).bit_count() > _MOST_CELLS * layout.width:
            continue
        weights: Counter[int] = Counter()
        for house in houses:
            weights.update(dict.fromkeys(house.slots, sign))
        for cage in used:
            weights.subtract(dict.fromkeys(cage.weights, sign))
        name, caged = together([each.name for each in houses]), sum(cage.target for cage in used)
        say = layout.puzzle.unit.text
        reason = f"The cells of {name} add up to {say(whole)}, "
        reason += f"and the sums {which} come to {say(caged)}."
        total = Total.of(layout, name, weights, sign * (whole - caged), is_lasting=True)
        if 0 < len(total.weights) <= _MOST_CELLS:
            yield Derived(total, reason, area)


def line_differences(position: Position) -> Iterator[Derived]:
    """Two sums whose empty cells mostly cancel out."""
    layout, options = position.layout, position.options
    for first, second in combinations(_combinable(position), 2):
        if first.mask & second.mask & position.open:
            weights = Counter(first.weights)
            weights.subtract(second.weights)
            if 0 < sum(1 for slot in weights if weights[slot] and options[slot]) <= _MOST_CELLS:
                name = f"{first.name} less that of {second.name}"
                reason = (
                    f"{capitalised(first.name)} ({layout.puzzle.unit.text(first.target)}) less "
                    f"{second.name} ({layout.puzzle.unit.text(second.target)}) "
                    "cancels what they share."
                )
                total = Total.of(layout, name, weights, first.target - second.target)
                yield Derived(total, reason, first.mask | second.mask)


def combined_lines(position: Position) -> Iterator[Derived]:
    """Gaussian elimination of the empty cells. Each row keeps count of the sums that made it."""
    totals, options = _combinable(position), position.options
    slots = [slot for slot, each in enumerate(options) if each]
    rows = [
        [total.weights.get(slot, 0) for slot in slots] + [int(total is each) for each in totals]
        for total in totals
    ]
    unused = set(range(len(rows)))
    for column in range(len(slots)):
        pivot = min((index for index in unused if rows[index][column]), default=None)
        if pivot is not None:
            unused.remove(pivot)
            rows = [
                _eliminated(row, rows[pivot], column) if index != pivot and row[column] else row
                for index, row in enumerate(rows)
            ]
    for row in rows:
        if 0 < sum(map(bool, row[: len(slots)])) <= _MOST_CELLS:
            factors = zip(totals, row[len(slots) :], strict=True)
            yield _combination(position.layout, {total: f for total, f in factors if f})


def _combinable(position: Position) -> list[Total]:
    if position.layout.is_latin:
        return []
    return [total for total in position.layout.totals if total.mask & position.open][:_MOST_TOTALS]


def _eliminated(row: list[int], pivot: list[int], column: int) -> list[int]:
    mixed = [a * pivot[column] - b * row[column] for a, b in zip(row, pivot, strict=True)]
    divisor = gcd(*mixed)
    return [each // divisor for each in mixed]


def _combination(layout: Layout, factors: dict[Total, int]) -> Derived:
    if max(factors.values()) < 0:
        factors = {total: -factor for total, factor in factors.items()}
    weights: Counter[int] = Counter()
    added, taken = list[str](), list[str]()
    for total, factor in factors.items():
        weights.update({slot: weight * factor for slot, weight in total.weights.items()})
        times = f"{abs(factor)} times " if abs(factor) > 1 else ""
        (added if factor > 0 else taken).append(times + total.name)
    recipe = in_words(added, _MOST_TOTALS)
    recipe += f", and take away {in_words(taken, _MOST_TOTALS)}" if taken else ""
    target = sum(total.target * factor for total, factor in factors.items())
    name = in_words([total.name for total in factors])
    reason = f"Add up {recipe}: most empty cells cancel out."
    return Derived(Total.of(layout, name, weights, target), reason, union(t.mask for t in factors))

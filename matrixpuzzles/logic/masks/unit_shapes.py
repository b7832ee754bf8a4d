"""Looks through all units of one shape at once, by shifting the board onto itself."""

from collections.abc import Iterable
from typing import TypeAlias

from .bits import bits, lowest

_UNITS_PER_SHIFT = 2  # which take as long to look through one by one


class Alike:
    """Units that share no node, each of them `shape` shifted to one of the `firsts`."""

    def __init__(self, shape: int, firsts: int) -> None:
        self._shape, self._firsts, self._offsets = shape, firsts, bits(shape)
        self._stages = _stages(self._offsets)
        self.length = _UNITS_PER_SHIFT * sum(map(len, self._stages))  # as a number of units

    def lone(self, alive: int) -> int | None:
        """The nodes that are alone in their units. None if a unit has no node at all."""
        once, twice, firsts = alive, 0, self._firsts
        for shifts in self._stages:
            part_once, part_twice = once, twice
            for shift in shifts:
                more = part_once >> shift
                twice |= once & more | part_twice >> shift
                once |= more
        if once & firsts != firsts:
            return None
        return (firsts ^ firsts & twice) * self._shape & alive

    def pair(self, alive: int) -> int:
        """The nodes of a unit that has two, if there is one."""
        once = twice = thrice = 0
        for shift in self._offsets:
            more = alive >> shift & self._firsts
            once, twice, thrice = once | more, twice | once & more, thrice | twice & more
        return 0 if twice == thrice else alive & self._shape << lowest(twice ^ thrice)


class Assorted:
    """The same for units whose shapes are too rare to repay the shifts."""

    def __init__(self, units: list[int]) -> None:
        self._units, self.length = units, len(units)

    def lone(self, alive: int) -> int | None:
        found = 0
        for unit in self._units:
            if (left := alive & unit).bit_count() < 2:
                if not left:
                    return None
                found |= left
        return found

    def pair(self, alive: int) -> int:
        return next((left for unit in self._units if (left := alive & unit).bit_count() == 2), 0)


Family: TypeAlias = Alike | Assorted


def families_of(blocks: Iterable[tuple[int, int]]) -> list[Family]:
    """Each block is a shape, and the first nodes of some units of that shape that share no node.

    >>> (slots,) = families_of([(0b11, 0b0101), (0b11, 0b010000)])
    >>> bin(slots.lone(0b111011)), slots.lone(0b110011)
    ('0b1000', None)
    """
    firsts_by_shape: dict[int, list[int]] = {}
    for shape, firsts in blocks:
        known = firsts_by_shape.setdefault(shape, [])
        apart = (i for i, others in enumerate(known) if not others * shape & firsts * shape)
        if (index := next(apart, None)) is None:
            known.append(firsts)
        else:
            known[index] |= firsts
    families, rare = list[Family](), list[int]()
    for shape, known in firsts_by_shape.items():
        for firsts in known:
            if (alike := Alike(shape, firsts)).length < firsts.bit_count():
                families.append(alike)
            else:
                rare += [shape << first for first in bits(firsts)]
    return [Assorted(rare), *families] if rare else families


def _stages(offsets: list[int]) -> list[list[int]]:
    """Shifts that bring every offset onto the first. A shape that repeats a part takes fewer.

    >>> _stages([0, 1, 2, 9, 10, 11]), _stages([0, 1, 5, 9])
    ([[1, 2], [9]], [[1, 5, 9]])
    """
    for size in (each for each in range(2, len(offsets)) if len(offsets) % each == 0):
        part, starts = offsets[:size], offsets[::size]
        if offsets == [start + offset for start in starts for offset in part]:
            return [part[1:], *_stages(starts)]
    return [offsets[1:]]

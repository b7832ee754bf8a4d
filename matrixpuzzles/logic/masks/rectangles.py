"""Four cells, none of them given, in which two values could change places and break no rule.

If they held just those two the puzzle would have a second solution. That is so whichever of the
candidates have been ruled out meanwhile.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from .bits import bits, union
from .constraint_reading import DIRECTIONS
from .position import Position


class Rectangle(NamedTuple):
    corners: tuple[int, ...]  # every node of each, going round
    planes: tuple[int, ...]  # of the two values
    pattern: int  # what is alive of these in the corners
    extras: int  # the corners' other candidates

    @property
    def area(self) -> int:
        return union(self.corners)

    @property
    def roofs(self) -> list[int]:
        """The corners with extras."""
        return [corner for corner in self.corners if corner & self.extras]

    @property
    def has_opposite_roofs(self) -> bool:
        a, b, c, d = (corner & self.extras for corner in self.corners)
        return bool((a and c) or (b and d))


def may_rely_on_uniqueness(position: Position) -> bool:
    return position.unique and position.layout.is_exact and position.layout.is_latin


@lru_cache(maxsize=1)
def open_rectangles(position: Position) -> list[Rectangle]:
    """Of empty cells, one of which has no other candidates than the two."""
    twos = [(slot, ranks) for slot, ranks in enumerate(position.options) if ranks.bit_count() == 2]
    return [*_rectangles(position, position.open, twos)]


def entered_rectangles(position: Position) -> Iterator[Rectangle]:
    """With entries at both ends of a side."""
    layout, entries = position.layout, position.placed & ~position.givens
    sides = [
        (a // layout.width, 1 << a % layout.width | 1 << b % layout.width)
        for direction in DIRECTIONS
        for line in layout.lines[direction]
        for a, b in combinations(bits(line.mask & entries), 2)
    ]
    found = _rectangles(position, position.open | entries, sides)
    return (each for each in found if each.pattern & entries)


def _rectangles(
    position: Position, free: int, anchors: Iterable[tuple[int, int]]
) -> Iterator[Rectangle]:
    """Those that have a corner in one of the slots, and could be filled with its two ranks."""
    if not may_rely_on_uniqueness(position):
        return
    layout, seen = position.layout, set()
    width, free = layout.width, free & ~layout.ruled
    held = [free >> slot * width & (1 << width) - 1 for slot in range(len(layout.cells))]
    for slot, ranks in anchors:
        lines = (layout.lines[d][layout.line_through[d][slot]] for d in DIRECTIONS)
        mates = [[s for s in line.slots if held[s] & ranks and s != slot] for line in lines]
        for beside, below in product(*mates) if held[slot] else ():
            far = layout.slot_of.get((layout.cells[below][0][0], layout.cells[beside][0][1]))
            if far is None or not (one := held[slot] & held[far] & ranks):
                continue
            if not (other := held[beside] & held[below] & ranks) or one | other != ranks:
                continue
            corners = tuple(layout.slot_masks[s] for s in (slot, beside, far, below))
            planes = tuple(layout.value_masks[rank] for rank in bits(ranks))
            area = union(corners)
            both = area & union(planes)
            if both not in seen and _is_swappable(position, area, both):
                seen.add(both)
                yield Rectangle(corners, planes, free & both, free & area & ~both)


def _is_swappable(position: Position, area: int, both: int) -> bool:
    """Every house that has a corner must have two."""
    layout = position.layout
    shares = ((house.mask & area).bit_count() for house in layout.houses)
    return not both & ~layout.allowed and all(each in (0, 2 * layout.width) for each in shares)

"""The ways to place all that is left of one value.

No pattern of a single value can rule out a candidate that one of those ways uses, so the fish and
their kin need look only at the few others.
"""

from functools import lru_cache
from typing import NamedTuple

from .bits import bits
from .layout import Layout

_MOST_LOOKS = 40_000  # at a house, for one value
_MOST_PLACES = 6  # with more in every house, no pattern has anywhere to begin


class Overlay(NamedTuple):
    suspects: int  # the places for which no way was found
    is_proved: bool  # that there is none


@lru_cache(maxsize=64)
def overlay(layout: Layout, places: int) -> Overlay:
    """`places` are all the candidates of one value."""
    units = [left for house in layout.full_houses if (left := house.mask & places)]
    if all(unit.bit_count() > _MOST_PLACES for unit in units):
        return Overlay(0, is_proved=False)
    search = _Search(layout, places)
    for node in bits(places):
        if search.unused >> node & 1:
            search.unused &= ~search.way_through(node, units, places)
    return Overlay(search.unused, is_proved=search.looks < _MOST_LOOKS)


class _Search:
    def __init__(self, layout: Layout, places: int) -> None:
        self._compatible = layout.compatible
        self.unused, self.looks = places, 0

    def way_through(self, node: int, units: list[int], alive: int) -> int:
        """One node of each unit, this among them. Zero if there is no such way, or no more time."""
        own, alive = 1 << node, alive & self._compatible[node]
        units = [unit & alive for unit in units if not unit & own]
        if not units:
            return own
        self.looks += len(units)
        fewest = min(units, key=int.bit_count) if self.looks < _MOST_LOOKS else 0
        for following in (*bits(fewest & self.unused), *bits(fewest & ~self.unused)):
            if way := self.way_through(following, units, alive):
                return way | own
        return 0

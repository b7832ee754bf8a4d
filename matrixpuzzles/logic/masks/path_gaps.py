"""A path as its player sees it: the gaps between placed numbers, and the routes through each.

A set of cells is a mask of slots.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from .bits import bits, lowest, mask_of, union
from .layout import Layout
from .position import Position

_MOST_WALKED = 30  # numbers in a gap


class Route(NamedTuple):
    """One way of placing the ranks of a gap."""

    slots: tuple[int, ...]
    cells: int


class Gap:
    """Ranks in a row that are not placed yet. One object serves while their `places` stay."""

    def __init__(self, layout: Layout, ranks: range, places: tuple[int, ...]) -> None:
        assert layout.number_path
        self._layout, self._neighbours = layout, layout.number_path.neighbours
        self.ranks, self.places, self.cells = ranks, places, union(places)
        self.nodes = (layout.value_masks[0] << ranks.stop) - (layout.value_masks[0] << ranks.start)
        low, high = max(ranks.start - 1, 0), min(ranks.stop, layout.width - 1)
        self._ends = layout.value_masks[low] | layout.value_masks[high]
        first, last = layout.values[low], layout.values[high]
        span = f"{last} down to {first}" if low in ranks else f"{first} to {last}"
        self.name = f"the way from {span}"
        self._routes: dict[int, list[Route]] = {}
        self._sweeps: dict[tuple[int, int], tuple[list[Route], int]] = {}

    def ends(self, position: Position) -> int:
        """The nodes that are placed on both sides of it."""
        return position.placed & self._ends

    def routes(self, most_steps: int) -> list[Route]:
        """None at all if they are many."""
        if most_steps not in self._routes:
            self._routes[most_steps] = self._listed(most_steps)
        return self._routes[most_steps]

    def _listed(self, most_steps: int) -> list[Route]:
        found: list[tuple[tuple[int, ...], int]] = [((s,), 1 << s) for s in bits(self.places[0])]
        for before, cells in pairwise(self.places):
            onward = {slot: bits(self._neighbours[slot] & cells) for slot in bits(before)}
            found = [
                ((*route, slot), taken | 1 << slot)
                for route, taken in found
                for slot in onward[route[-1]]
                if not taken >> slot & 1
            ]
            if (most_steps := most_steps - len(found)) < 0:
                return []
        return [Route(*each) for each in found]

    def sweeping(self, cells: int, most_steps: int) -> tuple[list[Route], int]:
        """The routes that visit all these cells, and the nodes that are `off` them."""
        if (cells, most_steps) not in self._sweeps:
            routes = [route for route in self.routes(most_steps) if not cells & ~route.cells]
            self._sweeps[cells, most_steps] = routes, self.off(routes)
        return self._sweeps[cells, most_steps]

    def off(self, routes: Sequence[Route]) -> int:
        """Its nodes that are on no route, and the others in the cells that every route takes."""
        if not routes:
            return 0
        by_rank = zip(self.ranks, zip(*(each.slots for each in routes), strict=True), strict=True)
        width, shared = self._layout.width, ~union(~each.cells for each in routes)
        used = mask_of(slot * width + rank for rank, slots in by_rank for slot in set(slots))
        return (self.nodes | self._layout.covering(bits(shared))) & ~used

    @cached_property
    def bottlenecks(self) -> int:
        """The cells without which it cannot be crossed, even if its routes are too many to list."""
        doubtful, found = self._walk(0) if len(self.ranks) <= _MOST_WALKED else 0, 0
        while doubtful:
            cell = doubtful & -doubtful
            walk = self._walk(cell)
            found, doubtful = found if walk else found | cell, doubtful & (walk or ~cell)
        return found

    def _walk(self, barred: int) -> int:
        """The cells of one walk through it, which may come back to a cell; or none."""
        layers = [self.places[0] & ~barred]
        for cells in self.places[1:]:
            layers.append(union(self._neighbours[s] for s in bits(layers[-1])) & cells & ~barred)
        walk, near = 0, -1
        for layer in reversed(layers) if layers[-1] else ():
            slot = lowest(layer & near)
            walk, near = walk | 1 << slot, self._neighbours[slot]
        return walk


_gap = lru_cache(maxsize=256)(Gap)


@lru_cache(maxsize=1)
def gaps_of(position: Position) -> list[Gap]:
    """The shortest first. There are none on a board without a path."""
    layout = position.layout
    if layout.number_path is None:
        return []
    places = layout.number_path.places(position.alive)
    placed = sorted(node % layout.width for node in bits(position.placed))
    spans = (range(low + 1, high) for low, high in pairwise([-1, *placed, layout.width]))
    return [_gap(layout, s, (*places[s.start : s.stop],)) for s in sorted(spans, key=len) if s]


def own_cells(gaps: Sequence[Gap], *chosen: Gap) -> int:
    """Those that only the chosen gaps can get to."""
    others = union(gap.cells for gap in gaps if gap not in chosen)
    return union(gap.cells for gap in chosen) & ~others

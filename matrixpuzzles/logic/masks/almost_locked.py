"""Cells of one house that have few more values between them than they are cells."""

from functools import lru_cache
from typing import NamedTuple

from .bits import ranks_in
from .layout import Layout
from .link_network import StrongSet
from .position import Position

_FEW_NODES = 1_000  # as on a 9×9 or a 10×10
_MOST_VALUES_IF_MORE = 4  # on a larger board, larger sets are too many to link up in time


class CellSet(NamedTuple):
    nodes: int  # their candidates
    ranks: int  # their values, as bits
    size: int

    @property
    def surplus(self) -> int:
        """How many of its values it will lack: none if it is locked, and one if almost."""
        return self.ranks.bit_count() - self.size


def most_values(layout: Layout) -> int:
    """Of a set that is worth looking at."""
    return layout.width if layout.count <= _FEW_NODES else _MOST_VALUES_IF_MORE


def cell_sets(layout: Layout, candidates: int, most: int) -> list[CellSet]:
    """Every choice of the candidates' cells that has no more values than that."""
    found = [(0, 0, 0)]
    for slot in layout.slots_in(candidates):
        cell = candidates & layout.slot_masks[slot]
        own = cell >> slot * layout.width
        found += [
            (nodes | cell, joined, size + 1)
            for nodes, ranks, size in found
            if (joined := ranks | own).bit_count() <= most
        ]
    return [*map(CellSet._make, found[1:])]


@lru_cache(maxsize=1)
def almost_locked_sets(position: Position) -> list[StrongSet]:
    """The smallest come first. Each holds all of its values but one."""
    layout = position.layout
    houses = (_in_a_house(layout, position.open & house.mask) for house in layout.houses)
    found = {each.cells: each for sets in houses for each in sets}
    return sorted(found.values(), key=lambda each: len(each.groups))


@lru_cache(maxsize=64)  # a step leaves most houses as they were
def _in_a_house(layout: Layout, inside: int) -> list[StrongSet]:
    """But for those that are only a smaller one with a locked set thrown in."""
    planes, sets = layout.value_masks, cell_sets(layout, inside, most_values(layout))
    settled = [
        each.nodes
        for each in sets
        if not each.surplus
        and not any(inside & planes[r] & ~each.nodes for r in ranks_in(each.ranks))
    ]
    return [
        StrongSet(tuple(each.nodes & planes[rank] for rank in ranks_in(each.ranks)), each.nodes)
        for each in sets
        if each.surplus == 1 and all(locked & ~each.nodes for locked in settled)
    ]

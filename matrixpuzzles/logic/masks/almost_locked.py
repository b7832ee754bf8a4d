"""Cells of one house that have few more values between them than they are cells."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .bits import ranks_in
from .constraint_reading import House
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


def most_values(position: Position) -> int:
    """Of a set that is worth looking at."""
    layout = position.layout
    return layout.width if layout.count <= _FEW_NODES else _MOST_VALUES_IF_MORE


def cell_sets(position: Position, area: int, most: int) -> list[CellSet]:
    """Every choice of empty cells in the area that has no more values than that."""
    found = [(0, 0, 0)]
    for slot in position.layout.slots_in(position.open & area):
        own = position.options[slot]
        cell = own << slot * position.layout.width
        found += [
            (nodes | cell, joined, size + 1)
            for nodes, ranks, size in found
            if (joined := ranks | own).bit_count() <= most
        ]
    return [*map(CellSet._make, found[1:])]


@lru_cache(maxsize=1)
def almost_locked_sets(position: Position) -> list[StrongSet]:
    """The smallest come first. Each holds all of its values but one."""
    planes = position.layout.value_masks
    found = {each.nodes: each for house in position.layout.houses for each in _in(position, house)}
    return [
        StrongSet(tuple(each.nodes & planes[rank] for rank in ranks_in(each.ranks)), each.nodes)
        for each in sorted(found.values(), key=lambda each: each.size)
    ]


def _in(position: Position, house: House) -> Iterator[CellSet]:
    """But for those that are only a smaller one with a locked set thrown in."""
    planes = position.layout.value_masks
    sets = cell_sets(position, house.mask, most_values(position))
    inside = position.open & house.mask
    settled = [
        each.nodes
        for each in sets
        if not each.surplus
        and not any(inside & planes[r] & ~each.nodes for r in ranks_in(each.ranks))
    ]
    return (e for e in sets if e.surplus == 1 and all(locked & ~e.nodes for locked in settled))

"""Cells of one house that have few more values between them than they are cells."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .bits import ranks_in
from .network import StrongSet
from .position import Position
from .reading import House

_USUAL_WIDTH = 9
_MOST_VALUES_IF_WIDER = 6


class CellSet(NamedTuple):
    nodes: int  # their candidates
    ranks: int  # their values, as bits
    size: int

    @property
    def spare(self) -> int:
        """How many of its values it will lack: none if it is locked, and one if almost."""
        return self.ranks.bit_count() - self.size


def cell_sets(position: Position, area: int, most_values: int) -> list[CellSet]:
    """Every choice of empty cells in the area that has no more values than that."""
    found = [(0, 0, 0)]
    for slot in position.layout.slots_in(position.open & area):
        own = position.options[slot]
        cell = own << slot * position.layout.width
        found += [
            (nodes | cell, joined, size + 1)
            for nodes, ranks, size in found
            if (joined := ranks | own).bit_count() <= most_values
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
    width, planes = position.layout.width, position.layout.value_masks
    sets = cell_sets(
        position, house.mask, width if width <= _USUAL_WIDTH else _MOST_VALUES_IF_WIDER
    )
    inside = position.open & house.mask
    settled = [
        each.nodes
        for each in sets
        if not each.spare
        and not any(inside & planes[r] & ~each.nodes for r in ranks_in(each.ranks))
    ]
    return (e for e in sets if e.spare == 1 and all(locked & ~e.nodes for locked in settled))

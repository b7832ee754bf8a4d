"""The numbers of a Hidoku, each of which touches the next. A set of cells is a mask of slots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .bits import bits, flags_of, mask_of, mask_where, union
from .nodes import Nodes
from .propagator import Propagator


@dataclass(frozen=True, eq=False)
class NumberPath(Propagator):
    """Every slot holds another value, and the ranks next to its own are among its `neighbours`."""

    neighbours: Sequence[int]  # by slot
    firsts: int  # the lowest node of each slot

    @property
    def subject(self) -> str:
        return "the path"

    @property
    def failure(self) -> str:
        return "the numbers cannot be joined up"

    @cached_property
    def _moves(self) -> list[tuple[int, int]]:
        """Each step to a later neighbour as a shift, with the nodes that can take it."""
        width, slots = len(self.neighbours), dict[int, int]()
        for slot, around in enumerate(self.neighbours):
            for step in bits(around >> slot):
                slots[step] = slots.get(step, 0) | 1 << slot * width
        return [(step * width, (firsts << width) - firsts) for step, firsts in slots.items()]

    @cached_property
    def _ends(self) -> tuple[int, int]:
        return self.firsts, self.firsts << len(self.neighbours) - 1

    def out_of_reach(self, alive: int, spared: int = 0) -> int:
        """The nodes from which no walk leads to the lowest and the highest value."""
        (lowest, highest), left = self._ends, alive
        while True:
            near = 0
            for shift, movers in self._moves:
                near |= left >> shift & movers | (left & movers) << shift
            before, left = left, left & ((near << 1 | lowest) & (near >> 1 | highest) | spared)
            if left == before:
                return alive ^ left

    def in_dead_ends(self, alive: int) -> int:
        """The nodes for which one and the same neighbour must hold the values on both sides."""
        lowest, highest = self._ends
        served, once, twice = alive << 1 | alive >> 1, 0, lowest | highest
        for shift, movers in self._moves:
            for more in (served >> shift & movers, (served & movers) << shift):
                once, twice = once | more, twice | once & more
        return alive & ~twice

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        ruled_out = self.out_of_reach(alive)
        work = len(self._moves) * (10 + self.mask.bit_length() // 300)
        return ruled_out | self.in_dead_ends(alive ^ ruled_out), work

    def easily(self, nodes: Nodes, alive: int) -> int:
        far = self.out_of_reach(alive)
        return far or union(stuck for stuck, _ in self.cornered(nodes, alive))

    def cornered(self, nodes: Nodes, alive: int) -> Iterator[tuple[int, int]]:
        """The dead ends of a cell with one way in, or with two of which one is a known number.

        Beside them, the nodes by which the path may come in.
        """
        stuck, width = self.in_dead_ends(alive), nodes.width
        for slot in nodes.slots_in(stuck):
            options = alive >> slot * width & (1 << width) - 1
            beside = (options << 1 | options >> 1) & (1 << width) - 1
            usable = alive & union(beside << other * width for other in bits(self.neighbours[slot]))
            doors = [alive & nodes.slot_masks[door] for door in nodes.slots_in(usable)]
            if len(doors) == 1 or (len(doors) == 2 and 1 in map(int.bit_count, doors)):
                yield stuck & nodes.slot_masks[slot], usable

    def cause(self, nodes: Nodes, alive: int, removed: int) -> int:
        """The values on both sides of those removed, as far as the next that have one place."""
        planes, found = nodes.value_masks, 0
        for rank in (rank for rank, plane in enumerate(planes) if removed & plane):
            for side in (
                (planes[rank + 1 :], planes[:rank][::-1]) if not found & planes[rank] else ()
            ):
                for plane in side:
                    found |= plane
                    if (alive & plane).bit_count() < 2:
                        break
        return found

    def places(self, alive: int) -> list[int]:
        """For each rank, its cells."""
        width = len(self.neighbours)
        return list(
            map(mask_where, np.ascontiguousarray(flags_of(alive, width**2).reshape(width, width).T))
        )


def number_path_of(nodes: Nodes, groups: Sequence[Sequence[int]]) -> NumberPath | None:
    """From each slot and its neighbours. None unless all have some, and are so to each other."""
    around = {first: mask_of(others) & ~(1 << first) for first, *others in groups}
    if len(groups) != nodes.width or sorted(around) != list(range(len(nodes.cells))):
        return None
    if not all(around[other] >> slot & 1 for slot in around for other in bits(around[slot])):
        return None
    neighbours = [around[slot] for slot in sorted(around)]
    return NumberPath("the board", (1 << nodes.count) - 1, neighbours, nodes.value_masks[0])

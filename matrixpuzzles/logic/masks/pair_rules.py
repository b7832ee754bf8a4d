"""Rules on two cells. Their conflicts say all; a propagator draws the consequences sooner."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...model.constraints.relations import PairTable, Relation
from .bits import bits, mask_where
from .nodes import Nodes
from .propagator import Propagator


class Tie(NamedTuple):
    """What binds two slots. It `wants` something such as "differ by 1", or else is just quoted."""

    rule: str
    wants: str
    is_drawn: bool  # then `rule` names the drawing
    slots: tuple[int, int]  # in the rule's order
    refusals: list[int]  # for each rank of the first slot, those that the second cannot have

    def parts(self, width: int, nodes: int, others: int) -> bool:
        """Whether it keeps any of the nodes from being true with any of the others."""
        every, (first, second) = (1 << width) - 1, (slot * width for slot in self.slots)
        return any(
            self.refusals[rank] & rest >> second
            for own, rest in ((nodes, others), (others, nodes))
            for rank in bits(own >> first & every)
        )


@dataclass(frozen=True, eq=False)
class Tied(Propagator):
    sides: tuple[int, int]  # the nodes of each slot

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        ruled_out = 0
        for own, other in (self.sides, self.sides[::-1]):
            common = alive & other
            for node in bits(alive & own):
                common &= nodes.conflicts[node]
            ruled_out |= common
        return ruled_out, 2 + alive.bit_count() // 3

    def easily(self, nodes: Nodes, alive: int) -> int:
        return self.unsupported(nodes, alive)[0]


@lru_cache(maxsize=64)
def broken_pairs(
    relation: Relation | PairTable, values: tuple[int, ...]
) -> tuple[list[int], list[int], int]:
    """For each rank, those that cannot follow it or precede it; and those that cannot repeat."""
    broken = ~relation.holds(np.array(values)[:, None], np.array(values))
    return [*map(mask_where, broken)], [*map(mask_where, broken.T)], mask_where(broken.diagonal())

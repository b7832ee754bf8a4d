"""The cages of Calcudoku: a number, and the operation that gives it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from ...model.constraints.relations import PairTable, Relation
from ...model.diagram import Diagram
from ...model.values import Values
from .nodes import Nodes
from .sequences import DiagramRule

_FEW_WAYS = 12  # two sets of three values, in any order
_MOST_EDGES = 20_000


@dataclass(frozen=True, eq=False)
class OperationCage(DiagramRule):
    operation: str  # its sign, or none where the player must find it

    def is_easy(self, alive: int) -> bool:
        if len(self.undecided(self.nodes, alive)) <= 2:
            return True
        ways = self.count_ways(alive)
        return ways is not None and ways <= _FEW_WAYS

    def easily(self, nodes: Nodes, alive: int) -> int:
        return self.unsupported(nodes, alive)[0] if self.is_easy(alive) else 0


def sum_diagram(values: Values, length: int, total: int) -> Diagram | None:
    """None where it might be large."""
    if length**2 * (values.high - values.low) * values.count > _MOST_EDGES:
        return None
    return Diagram.of_automaton(values, length, total, _less, _is_zero)


def _less(left: int, value: int) -> int:
    return left - value


def _is_zero(left: int) -> bool:
    return not left


@lru_cache(maxsize=64)
def pair_diagram(relation: Relation | PairTable, values: tuple[int, ...]) -> Diagram | None:
    pairs = np.array(list(product(values, repeat=2)))
    pairs = pairs[relation.holds(pairs[:, 0], pairs[:, 1])]
    return Diagram.of_table(pairs.tolist()) if len(pairs) else None

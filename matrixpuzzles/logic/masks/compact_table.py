"""Every way of meeting a short rule, as one bit each (a compact table)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce

import numpy as np

from .bits import mask_where, ranks_in
from .nodes import Nodes

_MOST_WAYS = 60_000  # six cells of a 9×9
_MOST_VALUES = 32


class WayTable:
    """It overlooks nothing, so what it rules out does not depend on the order of the questions."""

    def __init__(self, firsts: Sequence[int], columns: Sequence[list[int]]) -> None:
        """For each slot its first node, and the ways that give it each rank."""
        self._columns = list(zip(firsts, columns, strict=True))
        self._possible = sum(columns[0]) if columns else 0

    def work(self, alive: int) -> int:
        """Of one answer, in about microseconds."""
        return 4 + alive.bit_count() * (1 + self._possible.bit_length() // 6_000) // 4

    def living(self, nodes: Nodes, alive: int) -> int:
        every, possible = (1 << nodes.width) - 1, self._possible
        for first, column in self._columns:
            ways = 0
            for rank in ranks_in(alive >> first & every):
                ways |= column[rank]
            possible &= ways
        return possible

    def unsupported(self, nodes: Nodes, alive: int) -> int:
        if not (possible := self.living(nodes, alive)):
            return alive
        every, ruled_out = (1 << nodes.width) - 1, 0
        for first, column in self._columns:
            for rank in ranks_in(alive >> first & every):
                if not column[rank] & possible:
                    ruled_out |= 1 << first + rank
        return ruled_out


class SumTable(WayTable):
    """A way gives a rank to each slot but the last, whose value then follows from the target."""

    def __init__(self, weights: Mapping[int, int], target: int) -> None:
        super().__init__((), ())
        self._weights, self._target = weights, target

    @staticmethod
    def suits(values: Sequence[int], weights: Mapping[int, int]) -> bool:
        if not weights or len(values) > _MOST_VALUES:
            return False
        fits_int64 = max(map(abs, values)) * sum(map(abs, weights.values())) < 2**62
        return fits_int64 and len(values) ** (len(weights) - 1) <= _MOST_WAYS

    def living(self, nodes: Nodes, alive: int) -> int:
        if not self._columns:  # many are never asked
            self._fill(nodes)
        return super().living(nodes, alive)

    def _fill(self, nodes: Nodes) -> None:
        width, every = nodes.width, (1 << nodes.width) - 1
        last = _last_column(tuple(nodes.values), tuple(self._weights.values()), self._target)
        columns = [*_free_columns(width, len(self._weights) - 1), last]
        self._columns = [(s * width, each) for s, each in zip(self._weights, columns, strict=True)]
        clashing = 0
        for index, (first, column) in enumerate(self._columns):
            for other, others in self._columns[:index]:
                for rank, ways in enumerate(column):
                    for rival in ranks_in(nodes.conflicts[first + rank] >> other & every):
                        clashing |= ways & others[rival]
        self._possible = ~clashing & sum(last)


@lru_cache(maxsize=32)
def _free_columns(width: int, count: int) -> list[list[int]]:
    ranks = np.indices((width,) * count, dtype=np.int8).reshape(count, width**count)
    return [[mask_where(slot == rank) for rank in range(width)] for slot in ranks]


@lru_cache(maxsize=256)
def _last_column(values: tuple[int, ...], weights: tuple[int, ...], target: int) -> list[int]:
    amounts = np.multiply.outer(weights, values)
    sums = reduce(np.add.outer, amounts[:-1], np.zeros(1, np.int64)).ravel()
    return [mask_where(sums == target - amount) for amount in amounts[-1].tolist()]

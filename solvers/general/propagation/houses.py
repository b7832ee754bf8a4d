"""The houses of a network, with their sums and their overlaps."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import groupby
from operator import or_

import numpy as np

from matrixpuzzles.model.cells import Board

from .network import ConstraintNetwork
from .store import Fields, as_flags, fits
from .tables import Numbers

_MOST_CELLS = 250_000  # of a matrix of houses

House = tuple[int, int]  # its variables and its ranks


@dataclass(frozen=True)
class HouseSystem:
    """An equation is a row here: the coefficient of each variable, then the total."""

    families: tuple[tuple[House, ...], ...]  # such as all rows
    size: int
    values: Numbers

    @cached_property
    def ranks_of(self) -> dict[int, int]:
        """For each house's variables, its ranks."""
        return dict(house for family in self.families for house in family)

    @cached_property
    def sums(self) -> Board:
        """None, where they are too many."""
        houses = [house for family in self.families for house in family]
        if not 0 < len(houses) * self.size <= _MOST_CELLS:
            return np.zeros((0, self.size + 1), dtype=np.int64)
        members, ranks = zip(*houses, strict=True)
        totals = as_flags(ranks, len(self.values)) @ self.values
        return np.column_stack([as_flags(members, self.size), totals])

    @cached_property
    def runs(self) -> Board:
        """The sums of all runs of houses of one family, such as rows 2 to 4."""
        firsts, beyonds, end = list[int](), list[int](), 0
        for family in self.families if len(self.sums) else ():
            start, end = end, end + len(family)
            for first in range(start, end):
                firsts += [first] * (end - first)
                beyonds += range(first + 1, end + 1)
        if len(firsts) * self.size > 4 * _MOST_CELLS:
            return self.sums
        running = np.vstack([np.zeros((1, self.size + 1), np.int64), self.sums.cumsum(axis=0)])
        return np.asarray(running[beyonds] - running[firsts])

    @cached_property
    def _overlaps(self) -> tuple[Board, Fields]:
        """The pairs of houses that share several variables, and their parts."""
        members = self.sums[:, :-1].astype(bool)
        packed = np.packbits(members, axis=1)
        shared = np.bitwise_count(packed[:, None] & packed).sum(axis=2)
        sizes = shared.diagonal()
        pairs = np.argwhere(np.triu(shared > 1, 1) & (sizes > 2) & (sizes[:, None] > 2))
        first, second = members[pairs.T]
        parts = np.stack([first > second, first & second, second > first], axis=1)
        return pairs, {
            "overlap_start": np.append(0, np.count_nonzero(parts, axis=2).cumsum()),
            "overlap_member": np.flatnonzero(parts) % self.size,
        }

    def overlap_fields(self, constraint_of: dict[int, int]) -> Fields:
        """None, where they are too many. A house's constraint must have its ranks as `needed`."""
        if len(self.sums) ** 2 * self.size > 100 * _MOST_CELLS:
            return {}
        pairs, parts = self._overlaps
        houses = [constraint_of.get(members, 0) for each in self.families for members, _ in each]
        fields = {"overlap_houses": np.array(houses, dtype=np.int64)[pairs], **parts}
        return fields if fits(fields) else {}


def houses_of(network: ConstraintNetwork) -> HouseSystem:
    problem, candidates, families = network.problem, network.candidates, []
    groups = zip(problem.distincts, network.groups, strict=True)
    for _, family in groupby(groups, key=lambda each: each[0].source.constraint):
        spans = [
            (members, reduce(or_, map(candidates.__getitem__, distinct.variables)))
            for distinct, members in family
        ]
        if houses := [each for each in spans if each[0].bit_count() == each[1].bit_count()]:
            families.append(tuple(houses))
    found = HouseSystem(tuple(families), problem.size, network.values)
    return _shared(found) if problem.size == problem.pins.size else found


@lru_cache(maxsize=4)
def _shared(houses: HouseSystem) -> HouseSystem:
    """Boards of one shape without pins have the same houses, and need work them out only once."""
    return houses

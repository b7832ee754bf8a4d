"""The runs of Kakuro: different digits with a total. A set of digits is a mask of their ranks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ...model.groups import Role
from .bits import mask_of, ranks_in, union
from .diagrams import sets_lacking
from .nodes import Nodes
from .propagator import Propagator

MOST_DIGITS = 12


class Combinations(NamedTuple):
    """The sets of digits that complete a run, whatever the candidates of its cells may be."""

    sets: tuple[int, ...]
    in_some: int
    in_all: int


@dataclass(frozen=True, eq=False)
class DigitRun(Propagator):
    slots: tuple[int, ...]
    target: int
    direction: Role
    values: tuple[int, ...]  # by rank

    @property
    def failure(self) -> str:
        return f"{self.name} cannot reach its total"

    def options(self, alive: int) -> list[int]:
        width = len(self.values)
        alive, every = alive >> self.slots[0] * width, (1 << width) - 1
        return [alive >> (slot - self.slots[0]) * width & every for slot in self.slots]

    def combinations(self, used: int) -> Combinations:
        return combinations(self.values, len(self.slots), self.target, used)

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        options = self.options(alive)
        return self._dropped(options, self.fitting(options)[0]), 5 + alive.bit_count() // 2

    def fitting(self, options: list[int]) -> tuple[list[int], int]:
        """The options that are in some way of filling it, and those ways' sets as one mask."""
        lacking, reached = sets_lacking(len(self.values)), [1]
        for ranks in options:
            before, after = reached[-1], 0
            for rank in ranks_in(ranks):
                after |= (before & lacking[rank]) << (1 << rank)
            reached.append(after)
        sets = wanted = reached.pop() & _sets_with_sum(self.values, self.target)
        kept = []
        for ranks in reversed(options):
            before, earlier, left = reached.pop(), 0, 0
            for rank in ranks_in(ranks):
                if used := wanted >> (1 << rank) & lacking[rank] & before:
                    earlier, left = earlier | used, left | 1 << rank
            kept.append(left)
            wanted = earlier
        return kept[::-1], sets

    def easily(self, nodes: Nodes, alive: int) -> int:
        options = self.options(alive)
        return self._dropped(options, self.at_a_glance(options))

    def at_a_glance(self, options: list[int]) -> list[int]:
        """Two cells in full; else digits in no combination, and one in all that has one place."""
        undecided = [ranks for ranks in options if ranks & ranks - 1]
        if len(undecided) <= 2:
            return self.fitting(options)[0]
        _, in_some, in_all = self.combinations(union(r for r in options if not r & r - 1))
        once = twice = 0
        for ranks in undecided:
            once, twice = once | ranks, twice | once & ranks
        lone = in_all & ~twice
        return [(r & lone or r & in_some) if r & r - 1 else r for r in options]

    def _dropped(self, options: list[int], kept: list[int]) -> int:
        width, dropped = len(self.values), 0
        for slot, before, after in zip(self.slots, options, kept, strict=True):
            if before != after:
                dropped |= (before ^ after) << slot * width
        return dropped


@lru_cache(maxsize=4)
def _sets_by_sum(values: tuple[int, ...]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for digits in range(1 << len(values)):
        found.setdefault(sum(values[rank] for rank in ranks_in(digits)), []).append(digits)
    return found


@lru_cache(maxsize=256)
def _sets_with_sum(values: tuple[int, ...], target: int) -> int:
    return mask_of(_sets_by_sum(values).get(target, ()))


@lru_cache(maxsize=8192)
def combinations(values: tuple[int, ...], length: int, target: int, used: int) -> Combinations:
    whole = _sets_by_sum(values).get(target, ())
    sets = tuple(s ^ used for s in whole if s & used == used and s.bit_count() == length)
    return Combinations(sets, union(sets), union(sets) & ~union(~each for each in sets))

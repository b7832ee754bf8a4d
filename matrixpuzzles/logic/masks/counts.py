"""How often one value occurs in a group, such as the two stars of a row."""

from contextlib import suppress
from dataclasses import dataclass

from ...model.groups import Role
from .bits import bits, union
from .nodes import Nodes
from .propagator import Propagator

_TRIES = 3_000  # beyond these a candidate has the benefit of the doubt
MOST_CROWDED = 20  # places, beyond which no single cell takes a count's room away
_MOST_CHOSEN = 100  # which bounds the depth of the search


@dataclass(frozen=True, eq=False)
class ValueCount(Propagator):
    """From `low` to `high` of its slots hold the value of this rank."""

    rank: int
    low: int
    high: int
    role: Role | None = None

    @property
    def failure(self) -> str:
        return f"the count in {self.name} cannot come out right"

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        tally = OpenCount(nodes, self, alive)
        ruled_out = alive if tally.is_hopeless else tally.unsupported()
        return ruled_out, tally.work


class _OutOfTriesError(Exception):
    pass


class OpenCount:
    """A count's `free` places, of which it will still `need` some and has `room` for some."""

    def __init__(self, nodes: Nodes, count: ValueCount, alive: int) -> None:
        self._nodes, self._alive, self._mask = nodes, alive, count.mask
        self.tries_left = _TRIES
        places = alive & count.mask & nodes.value_masks[count.rank]
        self.free = 0
        for node in bits(places):
            if alive & nodes.slot_masks[node // nodes.width] != 1 << node:
                self.free |= 1 << node
        self.held = places ^ self.free
        self.need, self.room = (end - self.held.bit_count() for end in (count.low, count.high))
        self.is_hopeless = max(self.need, 0) > min(self.room, self.free.bit_count())

    @property
    def work(self) -> int:
        return 10 + self.free.bit_count() + _TRIES - self.tries_left

    def outright(self) -> int:
        """What goes because the count is reached, or because it needs every place that is left."""
        if not self.room:
            return self.free
        return self._rivals(self.free) if self.need == self.free.bit_count() else 0

    def unsupported(self) -> int:
        """The places that are in no way of fitting the rest in, and the rivals of those in all."""
        if self.need < 1 or not self._nodes.have_conflicts(self.free):
            return self.outright()
        supported, in_all, refuted = 0, self.free, 0
        with suppress(_OutOfTriesError):
            for node in bits(self.free):
                if not supported >> node & 1:
                    others = self.free & self._nodes.compatible[node] & ~(1 << node | refuted)
                    if (way := self._apart(others, self.need - 1)) is None:
                        refuted |= 1 << node
                    else:
                        supported, in_all = supported | way | 1 << node, in_all & (way | 1 << node)
            if not supported:
                return self._alive
            for node in bits(in_all):
                if self._apart(self.free & ~(1 << node), self.need) is None:
                    refuted |= self._rivals(1 << node)
        return refuted | self.outright()

    def crowding(self) -> int:
        """The candidates outside the group that would leave too little room for what it needs."""
        nodes, free, refuted = self._nodes, self.free, 0
        if self.need < 1 or free.bit_count() > MOST_CROWDED:
            return 0
        with suppress(_OutOfTriesError):
            # Only what conflicts with each way of fitting in can be refuted.
            first = self._apart(free, self.need)
            doubtful = self._alive & ~self._mask & self._beside(first) if first else 0
            while doubtful:
                node = doubtful.bit_length() - 1
                if (way := self._apart(free & nodes.compatible[node], self.need)) is None:
                    refuted |= 1 << node
                doubtful &= self._beside(way) & ~(1 << node)
        return refuted

    def _beside(self, way: int | None) -> int:
        return -1 if way is None else union(self._nodes.conflicts[node] for node in bits(way))

    def _apart(self, places: int, count: int) -> int | None:
        """So many of the places that do not conflict, if there are any."""
        if count < 1:
            return 0
        while places.bit_count() >= count:
            self.tries_left -= 1
            if self.tries_left < 0 or count > _MOST_CHOSEN:
                raise _OutOfTriesError
            node = places.bit_length() - 1
            places ^= 1 << node
            if (rest := self._apart(places & self._nodes.compatible[node], count - 1)) is not None:
                return rest | 1 << node
        return None

    def _rivals(self, places: int) -> int:
        return self._alive & self._nodes.covering(self._nodes.slots_in(places)) & ~places


def higher_values(values: list[int], weights: list[int], low: int, high: int) -> tuple[int, int]:
    """How few and how many of equally weighted slots may hold the higher of two values."""
    base, step = values[0] * sum(weights), (values[1] - values[0]) * weights[0]
    first, last = (low - base, high - base) if step > 0 else (base - high, base - low)
    return max(0, -(-first // abs(step))), min(len(weights), last // abs(step))

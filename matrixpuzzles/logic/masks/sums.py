"""Which candidates can take part in reaching a total, or in keeping within bounds."""

from collections import deque
from dataclasses import dataclass, field
from itertools import accumulate

from ...model.rules.rule import Rule
from .bits import bits, mask_of, ranks_in, union
from .compact_table import SumTable
from .general_rules import GeneralRule
from .nodes import ByNode, Nodes
from .propagator import Propagator

_TRIES_EACH, _TRIES_IN_ALL = 150, 2_000  # beyond these a candidate has the benefit of the doubt
_FEW_CHOICES = 16
_WIDE_STRIDE = 5
_MOST_KNOWN_WAYS = 500
_FEW_SLOTS, _MOST_SEARCHED_SLOTS = 4, 100
_MOST_CHECKED_SLOTS = 16  # among more, conflicts hardly ever keep a candidate from a sum
_MOST_SUM_BITS = 30_000_000  # of all the sets of partial sums together


@dataclass(frozen=True, eq=False)
class Total(Propagator):
    """The values of the slots, each times its weight, add up to `target`."""

    weights: dict[int, int]
    target: int
    rule: Rule | None = None  # that states it
    statement: str = ""  # the sentence of a clue that is more than the sum of its cells
    table: SumTable | None = None
    # Those found lately. Most outlive the loss of a candidate, and spare the next search.
    known_ways: deque[int] = field(
        default_factory=lambda: deque(maxlen=_MOST_KNOWN_WAYS), init=False, repr=False
    )

    @classmethod
    def of(
        cls,
        nodes: Nodes,
        name: str,
        weights: dict[int, int],
        target: int,
        rule: Rule | None = None,
        statement: str = "",
        *,
        is_lasting: bool = False,
    ) -> "Total":
        """A table repays its making only where the total `is_lasting`, and asked many times."""
        weights = {slot: weight for slot, weight in weights.items() if weight}
        has_table = is_lasting and SumTable.suits(nodes.values, weights)
        table = SumTable(weights, target) if has_table else None
        return cls(name, nodes.covering(weights), weights, target, rule, statement, table)

    @property
    def subject(self) -> str:
        is_clue = self.rule and self.rule.indices.size and not self.name.startswith("the group")
        return self.name if is_clue else f"the sum of {self.name}"

    @property
    def failure(self) -> str:
        return f"{self.name} cannot reach its sum"

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        if self.table:
            return self.table.unsupported(nodes, alive), self.table.work(alive)
        remainder = Remainder(nodes, self, alive)
        ruled_out = alive if remainder.is_hopeless else remainder.unsupported()
        return ruled_out, remainder.tries + 3 * alive.bit_count()

    def easily(self, nodes: Nodes, alive: int) -> int:
        """Without a table, what it finds depends on the order of the steps."""
        return self.table.unsupported(nodes, alive) if self.table else 0


@dataclass(frozen=True, eq=False)
class Bounds(GeneralRule):
    """The values of the slots, each times its weight, add up to between `low` and `high`."""

    weights: tuple[int, ...]
    low: int
    high: int

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        choices = [
            {weight * nodes.value_of(n): n for n in bits(alive & nodes.slot_masks[slot])}
            for slot, weight in zip(self.slots, self.weights, strict=True)
        ]
        ruled_out = _out_of_bounds(choices, self.low, self.high) if all(choices) else alive
        return ruled_out, 3 * alive.bit_count()


def _out_of_bounds(choices: list[dict[int, int]], low: int, high: int) -> int:
    """The nodes with which the sum misses the range, even with every other slot at its best."""
    above, below = high - sum(map(min, choices)), sum(map(max, choices)) - low
    ends = ((each, min(each) + above, max(each) - below) for each in choices)
    return mask_of(
        node
        for each, most, least in ends
        for amount, node in each.items()
        if not least <= amount <= most
    )


def _out_of_reach(choices: list[dict[int, int]], need: int) -> int:
    """The nodes that are in no way of adding up to `need`, whatever conflicts there may be."""
    leasts = list(map(min, choices))
    span, goal = sum(map(max, choices)) - sum(leasts), need - sum(leasts)
    if not 0 <= goal <= span or span * sum(map(len, choices)) > _MOST_SUM_BITS:
        return _out_of_bounds(choices, need, need)
    reached = [1]  # before each slot, the sums so far, as bits
    for each, least in zip(choices[:-1], leasts, strict=False):
        before, after = reached[-1], 0
        for amount in each:
            after |= before << amount - least
        reached.append(after)
    wanted, refuted = 1 << goal, 0
    for each, least, before in zip(choices[::-1], leasts[::-1], reached[::-1], strict=True):
        earlier = 0
        for amount, node in each.items():
            if met := wanted >> amount - least & before:
                earlier |= met
            else:
                refuted |= 1 << node
        wanted = earlier
    return refuted


def _order_of_search(choices: dict[int, int]) -> tuple[int, int]:
    """Amounts that lie far apart, as a hundreds digit's do, leave the least open once chosen."""
    stride = (max(choices) - min(choices)) // len(choices) if choices else 0
    return -(stride // _WIDE_STRIDE), len(choices)


class Remainder:
    """The slots of a total that are still undecided, and what they `need` to add up to."""

    def __init__(self, layout: Nodes, total: Total, alive: int) -> None:
        self._layout, self._compatible, self._alive = layout, layout.compatible, alive
        self.need, self._total = total.target, total
        self.tries = 0
        self._choices: list[dict[int, int]] = []  # for each slot: amount -> node, rising
        self._decided = 0
        width, values = layout.width, layout.values
        for slot, weight in total.weights.items():
            first = slot * width
            ranks = ranks_in(alive >> first & (1 << width) - 1)
            if len(ranks) == 1:
                self.need -= weight * values[ranks[0]]
                self._decided |= 1 << first + ranks[0]
            else:
                rising = ranks if weight > 0 else ranks[::-1]
                self._choices.append({weight * values[rank]: first + rank for rank in rising})
        self._choices.sort(key=_order_of_search)
        self.is_hopeless = not all(self._choices) or not (self._choices or self.need == 0)

    def unsupported(self) -> int:
        """The candidates that are in no way of meeting the need."""
        slots = len(self._choices)
        if slots > _MOST_CHECKED_SLOTS or (
            slots > _FEW_SLOTS and not self._layout.have_conflicts(self._total.mask)
        ):
            return _out_of_reach(self._choices, self.need)
        # A copy, since a cancelled hint may still be adding to them on its own thread.
        known, dead = self._total.known_ways.copy(), ~self._alive
        supported, refuted = union(way for way in known if not way & dead), 0
        for index, choices in enumerate(self._choices):
            doubted = [each for each in choices.items() if not supported >> each[1] & 1]
            if not doubted:
                continue
            others = _Rest(self._choices[:index] + self._choices[index + 1 :], self._compatible)
            for amount, node in doubted:
                tries = _TRIES_EACH if self.tries < _TRIES_IN_ALL else 0
                alive = self._alive & self._compatible[node] & ~refuted
                ways = others.ways(self.need - amount, alive, 1, tries)
                self.tries += tries - others.tries_left
                if ways == []:
                    refuted |= 1 << node
                elif ways:
                    supported |= ways[0]
                    self._remember(ways[0] | 1 << node | self._decided)
        return refuted

    def _remember(self, way: int) -> None:
        """The search has not held it against the decided slots, which may be open another time."""
        if all(not way & ~self._compatible[node] for node in bits(self._decided)):
            self._total.known_ways.append(way)

    def ways(self, most: int, without: int = 0) -> list[int] | None:
        """Up to `most` ways of meeting the need, as masks. None if they are too hard to list."""
        if len(self._choices) > _MOST_SEARCHED_SLOTS:
            return None
        rest = _Rest(self._choices, self._compatible)
        return rest.ways(self.need, self._alive & ~without, most, _TRIES_IN_ALL)


class _Rest:
    """A depth-first search for values of some slots that add up and do not conflict."""

    def __init__(self, choices: list[dict[int, int]], compatible: list[int] | ByNode) -> None:
        self._choices, self._compatible = choices, compatible
        self._least = [*accumulate(map(min, reversed(choices)), initial=0)][::-1]
        self._most = [*accumulate(map(max, reversed(choices)), initial=0)][::-1]
        self.tries_left = 0
        self._found: list[int] = []
        self._wanted = 0

    def ways(self, need: int, alive: int, wanted: int, tries: int) -> list[int] | None:
        self._found, self._wanted, self.tries_left = [], wanted, tries
        if not self._choices:
            return [] if need else [0]
        if not self._least[0] <= need <= self._most[0]:
            return []
        if not tries and len(self._choices) > 1 and len(self._choices[0]) > _FEW_CHOICES:
            return None  # even to look for a first try would be slow
        self._extend(0, need, alive, 0)
        return None if self.tries_left < 0 else self._found

    def _extend(self, depth: int, need: int, alive: int, chosen: int) -> None:
        choices = self._choices[depth]
        if depth + 1 == len(self._choices):
            if need in choices and alive >> choices[need] & 1:
                self._found.append(chosen | 1 << choices[need])
            return
        low, high = need - self._most[depth + 1], need - self._least[depth + 1]
        # To keep the rest's need in the middle of its range leaves it the most ways.
        is_much = 2 * need > self._least[depth] + self._most[depth]
        for amount, node in reversed(choices.items()) if is_much else choices.items():
            if low <= amount <= high and alive >> node & 1:
                self.tries_left -= 1
                if self.tries_left < 0:
                    return
                self._extend(
                    depth + 1, need - amount, alive & self._compatible[node], chosen | 1 << node
                )
                if len(self._found) >= self._wanted:
                    return

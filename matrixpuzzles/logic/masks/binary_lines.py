"""The lines of a binary puzzle: so many of each value, never three alike, and no two the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...model.diagram import Diagram
from ...model.groups import Role
from .bits import union
from .counts import ValueCount
from .nodes import Nodes
from .propagator import Propagator
from .sequences import DiagramRule

_Progress = tuple[int, int, tuple[int, ...]]  # the higher value, how many are due, the last two


@dataclass(frozen=True, eq=False)
class BalancedLine(DiagramRule):
    """Its slots are evenly spaced."""

    quotas: tuple[int, int]  # by rank
    role: Role

    @property
    def failure(self) -> str:
        return f"{self.name} cannot be completed"

    @property
    def subject(self) -> str:
        return self.name

    @cached_property
    def stride(self) -> int:
        """From a node to that of the same value in the next cell."""
        return 2 * (self.slots[1] - self.slots[0])

    def beside_pairs(self, held: int) -> int:
        pairs = held & held >> self.stride
        return (pairs >> self.stride | pairs << 2 * self.stride) & self.mask

    def in_gaps(self, held: int) -> int:
        return held << self.stride & held >> self.stride

    def easily(self, nodes: Nodes, alive: int) -> int:
        held = alive & ~nodes.opposites(alive)
        ruled_out = self.beside_pairs(held) | self.in_gaps(held)
        for plane, quota in zip(nodes.value_masks, self.quotas, strict=True):
            if (held & plane).bit_count() >= quota:
                ruled_out |= plane & ~held
        return ruled_out & alive


def balanced_lines(
    nodes: Nodes, counts: Sequence[ValueCount]
) -> tuple[list[BalancedLine], list[ValueCount]]:
    """The lines that some of the counts amount to, and the other counts."""
    triples = {c.mask for c in counts if (c.low, c.high, c.mask.bit_count()) == (1, 2, 6)}
    lines: dict[int, BalancedLine] = {}
    absorbed: set[tuple[int, int, int, int]] = set()
    for count in counts if triples and nodes.is_binary else ():
        if not (count.role and count.rank and count.low == count.high) or count.mask in lines:
            continue
        slots = nodes.slots_in(count.mask)
        windows = [nodes.covering(slots[i : i + 3]) for i in range(len(slots) - 2)]
        if (
            windows
            and triples.issuperset(windows)
            and len({b - a for a, b in pairwise(slots)}) == 1
        ):
            quotas, start = (len(slots) - count.low, count.low), (nodes.values[1], count.low, ())
            diagram = Diagram.of_automaton(nodes.puzzle.domain, len(slots), start, _next, _is_met)
            head = count.name, count.mask, "", tuple(slots), diagram, nodes
            lines[count.mask] = BalancedLine(*head, quotas, count.role)
            absorbed |= {(count.mask, rank, quota, quota) for rank, quota in enumerate(quotas)}
            absorbed |= {(window, 1, 1, 2) for window in windows}
    return [*lines.values()], [c for c in counts if (c.mask, c.rank, c.low, c.high) not in absorbed]


def _next(progress: _Progress, value: int) -> _Progress | None:
    higher, due, last = progress
    due -= value == higher
    return None if due < 0 or last == (value, value) else (higher, due, (*last[-1:], value))


def _is_met(progress: _Progress) -> bool:
    return not progress[1]


@dataclass(frozen=True, eq=False)
class UnlikeLines(Propagator):
    """No two of the lines are alike. Each is the same shape, shifted to its first node."""

    shape: int
    lines: dict[int, str]  # by its first node, the name of each

    @property
    def subject(self) -> str:
        return f"the rule that no two {self.name} are alike"

    @property
    def failure(self) -> str:
        return f"two {self.name} are alike"

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        return union(node for *_, node in self.copies(nodes, alive)), 3 * len(self.lines)

    def cause(self, nodes: Nodes, alive: int, removed: int) -> int:
        copies = (each for each in self.copies(nodes, alive) if each[2] & removed)
        return union(self.shape << full | self.shape << line for full, line, _ in copies)

    def full_lines(self, nodes: Nodes, alive: int) -> dict[int, int]:
        """By the first node of each, its contents."""
        length = self.shape.bit_count() // nodes.width
        contents = ((first, alive >> first & self.shape) for first in self.lines)
        return {first: held for first, held in contents if held.bit_count() == length}

    def copies(self, nodes: Nodes, alive: int) -> Iterator[tuple[int, int, int]]:
        """A full line, another that is alike but for one cell, and what this rules out."""
        full = self.full_lines(nodes, alive)
        for first in self.lines if full else ():
            held = alive >> first & self.shape
            for other, copied in full.items():
                if other == first or held & copied != copied:
                    continue
                if held == copied:
                    yield other, first, alive & self.mask
                elif len(slots := nodes.slots_in(held ^ copied)) == 1:
                    yield other, first, (copied & nodes.slot_masks[slots[0]]) << first

"""What is known at one moment of solving."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from ..step import Link, Marked, Part, Step
from .bits import bits
from .layout import Layout
from .propagator import Supports
from .wording import MaskWording

T = TypeVar("T")


@dataclass(frozen=True)
class Position:
    layout: Layout
    supports: Supports
    placed: int
    alive: int  # the placed nodes, and the candidates
    unique: bool = False  # the puzzle is known to have one solution only
    givens: int = -1  # the nodes with which it has: all placed ones, unless it is known better

    @classmethod
    def empty(cls, layout: Layout, *, unique: bool = False) -> "Position":
        return cls(layout, Supports(layout), 0, layout.allowed, unique)

    def placing(self, nodes: int) -> "Position":
        alive, placed = self.alive, self.placed | nodes
        for node in bits(nodes):
            alive &= self.layout.compatible[node]
        for mask, most in self.layout.quotas:
            if (placed & mask).bit_count() >= most:
                alive &= placed | ~mask
        return self._with(placed, alive)

    def without(self, nodes: int) -> "Position":
        return self._with(self.placed, self.alive & ~nodes)

    def _with(self, placed: int, alive: int) -> "Position":
        """On a path, a number that cannot get to a cell is no candidate there."""
        if number_path := self.layout.number_path:
            alive ^= number_path.out_of_reach(alive, spared=placed)
        return Position(self.layout, self.supports, placed, alive, self.unique, self.givens)

    def after(self, step: Step) -> "Position":
        return self.without(self.layout.nodes(step.remove)).placing(self.layout.nodes(step.place))

    @property
    def is_full(self) -> bool:
        return self.placed.bit_count() == len(self.layout.cells)

    @cached_property
    def open(self) -> int:
        """The candidates."""
        return self.alive & ~self.placed

    @cached_property
    def open_units(self) -> list[int]:
        placed = self.placed
        return [unit for unit in self.layout.units if not unit & placed]

    @cached_property
    def options(self) -> list[int]:
        """For each slot, the ranks of its candidate values, as bits."""
        width, candidates = self.layout.width, self.open
        every = (1 << width) - 1
        return [candidates >> slot * width & every for slot in range(len(self.layout.cells))]

    @cached_property
    def partners(self) -> dict[int, int]:
        """For a candidate, those that are true if it is false: the other one of a unit of two."""
        found: dict[int, int] = {}
        for unit in self.open_units:
            if (left := unit & self.open).bit_count() == 2:
                for node in bits(left):
                    found[node] = found.get(node, 0) | left ^ 1 << node
        return found

    @cached_property
    def exclusions(self) -> list[tuple[int, int, int]]:
        """The units that exclude something: their candidates, what those exclude, and the unit."""
        candidates, common = self.open, self.supports.common_conflicts
        return [
            (left, excluded, unit)
            for unit in self.layout.units
            if (left := unit & candidates) and (excluded := common(left) & candidates)
        ]

    def excluded_by(self, nodes: int) -> int:
        """The candidates that are false if any one of the nodes is true, whichever it is."""
        return self.open & self.supports.common_conflicts(nodes)

    def found_within(
        self, area: int, find: Callable[..., Iterable[Step]], *arguments: Hashable
    ) -> list[Step]:
        """A search that reads no candidate outside an area is not made in vain twice."""
        search = find, arguments, self.open & area
        if search in self.supports.barren:
            return []
        if not (steps := list(find(self, *arguments))):
            self.supports.note_barren(search)
        return steps

    # Telling it

    def lack(self) -> str | None:
        """What is left with no candidate, if anything is."""
        return next((self.say.lack(u) for u in self.layout.units if not u & self.alive), None)

    @property
    def say(self) -> MaskWording:
        return MaskWording(self.layout)

    def link(self, start: int, end: int, *, strong: bool) -> Link:
        first, second = (self.layout.candidates(1 << node)[0] for node in (start, end))
        return Link(first, second, strong)

    def chain(self, nodes: Sequence[int]) -> list[Link]:
        """Links that alternate, beginning with a strong one."""
        return [
            self.link(start, end, strong=index % 2 == 0)
            for index, (start, end) in enumerate(pairwise(nodes))
        ]

    def marking(self, part: Part, *masks: int) -> list[Marked]:
        """Sets of candidates that have the same part, numbered in this order."""
        sets = (self.layout.candidates(mask & self.open) for mask in masks)
        return [Marked(part, each, number) for number, each in enumerate(sets) if each]

    def marking_groups(self, groups: Iterable[int]) -> list[Marked]:
        """Those of a chain's nodes that are several candidates."""
        return self.marking(Part.GROUP, *dict.fromkeys(g for g in groups if g.bit_count() > 1))

    def leaves_a_single(self, remove: int) -> bool:
        alive = self.without(remove).alive if self.layout.number_path else self.alive & ~remove
        return any((family.lone(alive) or 0) & self.open for family in self.layout.families)

    def paying_first(self, found: Iterable[tuple[int, T]]) -> Iterator[tuple[int, T]]:
        """Of some removals, first those that let a cell be filled, and then the most drastic."""
        later = []
        for ruled_out, finding in found:
            if not (remove := ruled_out & self.open):
                continue
            if self.leaves_a_single(remove):
                yield remove, finding
            else:
                before = self.open & self.layout.covering(self.layout.slots_in(remove))
                later.append((remove.bit_count() / before.bit_count(), remove, finding))
        yield from (each[1:] for each in sorted(later, key=lambda each: -each[0]))

    def narrowing(self, look: str, text: str, *, area: int, pattern: int, remove: int) -> Step:
        """A removal that also fills each cell that it leaves with one candidate."""
        layout, kept, place = self.layout, self.open & ~remove, 0
        for slot in layout.slots_in(remove):
            if (left := kept & layout.slot_masks[slot]).bit_count() == 1:
                place, remove = place | left, remove & layout.compatible[left.bit_length() - 1]
        conclusion = "; ".join(
            filter(None, [self.say.placing(place), self.say.ruling_out(remove, kept)])
        )
        text, pattern = f"{text} So {conclusion}.", pattern & (kept | self.placed)
        return self.step(look, text, area=area, pattern=pattern, place=place, untold=remove)

    def step(
        self,
        look: str,
        text: str,
        *,
        area: int,
        pattern: int,
        links: Sequence[Link] = (),
        marked: Sequence[Marked] = (),
        place: int = 0,
        remove: int = 0,
        untold: int = 0,
        name: str = "",
        rating: float = 0.0,
    ) -> Step:
        """A removal is added to the text as its conclusion, unless it is given as `untold`.

        `name` and `rating` are for a step that has others than its technique.
        """
        layout, say = self.layout, self.say
        if remove and layout.is_binary and not layout.opposites(remove) & (remove | ~self.open):
            place, remove = layout.opposites(remove), 0
            text += f" So {say.placing(place)}."
        return Step(
            name,
            look,
            f"{text} So {say.ruling_out(remove)}." if remove else text,
            rating=rating,
            area=layout.cells_in(area),
            cells=layout.cells_in(pattern),
            candidates=layout.candidates(pattern & self.open & ~(remove | untold)),
            links=tuple(links),
            marked=tuple(marked),
            place=layout.candidates(place),
            remove=layout.candidates(remove | untold),
        )

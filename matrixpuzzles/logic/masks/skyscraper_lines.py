"""A line of towers, as one skyscraper clue sees it."""

from dataclasses import dataclass
from functools import cached_property

from .bits import union
from .nodes import Nodes
from .sequences import DiagramRule

_FEW_OPEN = 3


@dataclass(frozen=True, eq=False)
class SkyscraperLine(DiagramRule):
    """Its slots are a full house, from the clue inwards."""

    seen: int

    @property
    def failure(self) -> str:
        return f"{self.name} cannot see {self.seen} tower{'s' * (self.seen != 1)}"

    @cached_property
    def too_tall(self) -> int:
        """The towers that leave too few taller ones to be seen behind them."""
        width = self.nodes.width
        places = enumerate(self.slots[: max(0, self.seen - 1)])
        tall = (
            ((1 << width) - 1 & -1 << max(0, width - self.seen + 1 + place), slot)
            for place, slot in places
        )
        return union(ranks << slot * width for ranks, slot in tall)

    @cached_property
    def misplaced_second(self) -> int:
        """For a 2, the second tallest tower in the second cell."""
        width = self.nodes.width
        return 1 << self.slots[1] * width + width - 2 if self.seen == 2 < width else 0

    def front(self, alive: int) -> tuple[int, ...]:
        """The slots up to the last place of the tallest tower, which hides the others."""
        width = self.nodes.width
        places = [p for p, slot in enumerate(self.slots) if alive >> (slot + 1) * width - 1 & 1]
        return self.slots[: places[-1] + 1] if places else self.slots

    def open_in_front(self, alive: int) -> int:
        masks = self.nodes.slot_masks
        return sum((alive & masks[slot]).bit_count() > 1 for slot in self.front(alive))

    def is_easy(self, alive: int) -> bool:
        """With the tallest tower placed, a 2 only asks for the next tallest to stand first."""
        is_placed = (alive & self.mask & self.nodes.value_masks[-1]).bit_count() == 1
        is_plain = self.seen == 1 or (self.seen == 2 and is_placed)
        return is_plain or self.open_in_front(alive) <= _FEW_OPEN

    def easily(self, nodes: Nodes, alive: int) -> int:
        if self.is_easy(alive):
            return self.unsupported(nodes, alive)[0]
        return alive & (self.too_tall | self.misplaced_second)

"""Propagators for any rule at all: by its formula, or by asking it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...model.constraints.constraint import Constraint, Reading
from ...model.formula.evaluation import evaluate
from ...model.formula.program import Program
from .bits import bits, lowest, mask_of, union
from .nodes import Nodes
from .propagator import Propagator

_MOST_NUMBERS = 1_000_000  # in one evaluation of a formula
_MOST_ASKED = 100  # values of one slot


@dataclass(frozen=True, eq=False)
class GeneralRule(Propagator):
    """A demand that hints can apply and quote, but whose reasons they do not know."""

    statement: str  # a sentence
    slots: tuple[int, ...]  # in the rule's order, in which one may come twice

    @property
    def subject(self) -> str:
        is_group = self.name.startswith("the group") or not self.name.startswith("the ")
        return f"the rule for {self.name}" if is_group else self.name

    def undecided(self, nodes: Nodes, alive: int) -> set[int]:
        return {slot for slot in self.slots if (alive & nodes.slot_masks[slot]).bit_count() > 1}

    def ways(self, nodes: Nodes, alive: int) -> list[int] | None:
        """Every way of meeting it, as masks. None if they are too hard to list."""
        return None


@dataclass(frozen=True, eq=False)
class Intervals(GeneralRule):
    """A formula with no diagram. Each candidate is tried beside the ranges of the other slots."""

    program: Program

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        left = [alive & nodes.slot_masks[slot] for slot in self.slots]
        if not all(left):
            return alive, len(left)
        size = len(self.slots) + len(self.program)
        tried = bits(alive)[: max(1, _MOST_NUMBERS // size)]
        is_tried = np.equal.outer(self.slots, np.array(tried) // nodes.width)
        lows, highs = (
            np.where(is_tried, [nodes.value_of(node) for node in tried], np.array(ends)[:, None])
            for ends in (
                [nodes.value_of(lowest(each)) for each in left],
                [nodes.value_of(each.bit_length() - 1) for each in left],
            )
        )
        fails = np.broadcast_to(evaluate(self.program, lows, highs)[1] == 0, len(tried))
        ruled_out = mask_of(np.array(tried)[fails].tolist())
        return _all_if_emptied(nodes, self, alive, ruled_out), size * (20 + len(tried) // 20)


@dataclass(frozen=True, eq=False)
class Asked(GeneralRule):
    """A constraint of an unknown kind. It is asked once a group has one slot left open."""

    constraint: Constraint
    group: int

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        left = {alive & nodes.slot_masks[slot] for slot in self.slots}
        undecided = [each for each in left if each.bit_count() != 1]
        if len(undecided) > 1 or union(undecided).bit_count() > _MOST_ASKED:
            return 0, len(left)
        known = alive & ~union(undecided)
        tried = [1 << node for node in bits(union(undecided))] or [0]
        refused = list(self._refused(nodes, known, tried))
        work = len(tried) * (200 + self.constraint.groups.indices.size // 10)
        return alive if refused == tried else union(refused), work

    def _refused(self, nodes: Nodes, known: int, tried: list[int]) -> Iterator[int]:
        for each in tried:
            if self.constraint.culprits(Reading(nodes.board(known | each)))[self.group].any():
                yield each


def _all_if_emptied(nodes: Nodes, general_rule: GeneralRule, alive: int, ruled_out: int) -> int:
    left = alive & ~ruled_out
    return ruled_out if all(left & nodes.slot_masks[slot] for slot in general_rule.slots) else alive

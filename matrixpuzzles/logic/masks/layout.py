"""A puzzle's rules as bit masks, which is the form that every technique reads.

A *unit* is a mask with exactly one true node: the values of a slot, or the places of a value in a
house that must hold it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from ...model.cells import Cell, Indices
from ...model.constraints.chain import Chain
from ...model.constraints.constraint import Constraint
from ...model.groups import Role
from ...model.puzzle import MatrixPuzzle
from .binary_lines import balanced_lines
from .bits import bits, lowest, mask_of, union
from .constraint_reading import DIRECTIONS, House, ReadConstraints
from .nodes import ByNode
from .pair_rules import Tie, Tied
from .propagator import Propagator
from .runs import DigitRun
from .sequences import Pattern
from .unit_shapes import Family, families_of

MOST_NODES = 20_000  # memory may grow as the square of this
_MOST_ON_A_PATH = 160_000  # where placed numbers leave few of them alive
_MOST_LISTED_NODES = 2_000  # beyond these, a node's conflicts are worked out when they are needed
_MOST_MEMBERS = 150_000  # of all groups together


class Layout(ReadConstraints):
    """It depends on the rules alone, so it serves every board of a puzzle."""

    def __init__(
        self, puzzle: MatrixPuzzle, slots: list[Indices], constraints: Sequence[Constraint]
    ) -> None:
        super().__init__(puzzle, slots, constraints)
        self.balanced, self.counts = balanced_lines(self, self.counts)
        # A line's own steps tell of its quotas, which would else be applied in silence.
        told = {
            (line.mask & plane, quota)
            for line in self.balanced
            for plane, quota in zip(self.value_masks, line.quotas, strict=True)
        }
        self.quotas = [each for each in self.quotas if each not in told]
        self.conflicts = self._by_node(self._conflicts_of)
        self.compatible = self._by_node(lambda node: self.allowed & ~self.conflicts[node])
        self.propagators: list[Propagator] = [
            *(*self.totals, *self.counts, *self.general_rules),
            *(*self.runs, *self.cages, *self.skyscraper_lines, *self.balanced, *self.unlike_lines),
            *filter(None, [self.number_path]),
        ]

    @classmethod
    def of(
        cls, puzzle: MatrixPuzzle, constraints: Sequence[Constraint] | None = None
    ) -> "Layout | None":
        """None where the cells hold no values, or where there is too much of the puzzle.

        `constraints` stand in for the puzzle's own, and need not be wholly decomposed.
        """
        if not puzzle.has_values or puzzle.playable_count > MOST_NODES:
            return None
        values, is_path = puzzle.domain.distinct.count, False
        if puzzle.playable_count == values and values**2 <= _MOST_ON_A_PATH:
            is_path = any(isinstance(each, Chain) for each in puzzle.stated_constraints())
        slots, taken = [], set(np.flatnonzero(puzzle.hole_mask).tolist())
        for index in range(puzzle.board.size):
            if index not in taken:
                slots.append(puzzle.linked(*divmod(index, puzzle.shape[1])))
                taken.update(slots[-1].tolist())
                if len(slots) * values > MOST_NODES and not is_path:
                    return None
        constraints = puzzle.constraints() if constraints is None else constraints
        members = sum(each.groups.count * each.groups.length for each in constraints)
        return cls(puzzle, slots, constraints) if members <= _MOST_MEMBERS else None

    def _by_node(self, worked_out: Callable[[int], int]) -> list[int] | ByNode:
        is_small = self.count <= _MOST_LISTED_NODES
        return [*map(worked_out, range(self.count))] if is_small else ByNode(self.count, worked_out)

    def _conflicts_of(self, node: int) -> int:
        slot, rank = divmod(node, self.width)
        rivals = self.slot_masks[slot] | self.peers[slot] & self.value_masks[rank]
        return (rivals | self._related.get(node, 0)) ^ 1 << node

    def values_by_cell(self, nodes: int) -> dict[Cell, tuple[int, ...]]:
        every = (1 << self.width) - 1
        return {
            cell: tuple(self.values[rank] for rank in bits(ranks))
            for slot, cells in enumerate(self.cells)
            if (ranks := nodes >> slot * self.width & every)
            for cell in cells
        }

    def ties_between(self, nodes: int, others: int) -> list[Tie]:
        """Those that keep some of the nodes from being true with some of the others."""
        pairs = dict.fromkeys(map(frozenset, product(self.slots_in(nodes), self.slots_in(others))))
        ties = (tie for pair in pairs for tie in self.ties.get(pair, ()))
        return [tie for tie in ties if tie.parts(self.width, nodes, others)]

    @cached_property
    def narrowers(self) -> list[Propagator]:
        """The propagators, after one for each tie that they do not stand for."""
        caged = {frozenset(cage.slots) for cage in self.cages}
        pairs = (pair for pair in self.ties if pair not in caged and not self.is_binary)
        sides = ([self.slot_masks[slot] for slot in pair] for pair in pairs)
        return [*(Tied("", one | other, (one, other)) for one, other in sides), *self.propagators]

    @cached_property
    def eases_fully(self) -> bool:
        """Whether `backtracking.after_easy_steps` gets as far as all the easy techniques do."""
        return (
            not self.counts
            and all(total.table for total in self.totals)
            and all(isinstance(each, Pattern) and each.is_thorough for each in self.general_rules)
        )

    @cached_property
    def runs_through(self) -> dict[int, list[DigitRun]]:
        found: dict[int, list[DigitRun]] = {}
        for run in self.runs:
            for slot in run.slots:
                found.setdefault(slot, []).append(run)
        return found

    @cached_property
    def exact_houses(self) -> list[House]:
        """Those with as many slots as values allowed in them, such as a Suguru's regions."""
        confined = self.allowed != (1 << self.count) - 1
        short = (house for house in self.houses if confined and not house.is_full)
        exact = [house for house in short if len(self._places_in(house)) == len(set(house.slots))]
        return [*self.full_houses, *exact]

    def _places_in(self, house: House) -> list[int]:
        units = (house.mask & plane for plane in self.value_masks)
        return [unit for unit in units if house.is_full or unit & self.allowed]

    @cached_property
    def full_houses(self) -> list[House]:
        """Boxes and regions come before lines, since people scan them first."""
        full = (house for house in self.houses if house.is_full)
        return sorted(full, key=lambda house: house.direction is not None)

    @cached_property
    def crossings(self) -> dict[House, list[House]]:
        """For each full house, the other houses that share several slots with it."""
        through: dict[int, list[House]] = {}
        for house in self.houses:
            for slot in house.slots:
                through.setdefault(slot, []).append(house)
        met = {h: Counter(o for s in h.slots for o in through[s]) for h in self.full_houses}
        return {h: [o for o, n in met[h].items() if n > 1 and o is not h] for h in met}

    @cached_property
    def lines(self) -> dict[Role, list[House]]:
        return {
            direction: [house for house in self.full_houses if house.direction is direction]
            for direction in DIRECTIONS
        }

    @cached_property
    def is_latin(self) -> bool:
        """Whether every slot is in a row and a column that hold each value, as in any Sudoku."""
        covered = (union(line.mask for line in lines) for lines in self.lines.values())
        return all(mask.bit_count() == self.count for mask in covered)

    @cached_property
    def line_through(self) -> dict[Role, dict[int, int]]:
        """For each direction and slot, the index of one of the `lines` that it is in."""
        return {
            direction: {slot: index for index, line in enumerate(lines) for slot in line.slots}
            for direction, lines in self.lines.items()
        }

    @cached_property
    def house_of(self) -> dict[int, House]:
        """For each unit that is the places of a value: in which house."""
        return {unit: house for house in self.exact_houses for unit in self._places_in(house)}

    @cached_property
    def units(self) -> list[int]:
        return [*self.house_of, *self.slot_masks]

    @cached_property
    def families(self) -> list[Family]:
        """The same units, by their shape."""
        ranks, firsts = (1 << self.width) - 1, self.value_masks[0]
        houses = [
            (
                (house.mask & firsts) >> lowest(house.mask),
                mask_of(map(lowest, self._places_in(house))),
            )
            for house in self.exact_houses
        ]
        return families_of([*houses, (ranks, firsts)])

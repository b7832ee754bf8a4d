"""Reads a puzzle's constraints into masks.

A *house* is a group of slots that all differ. What is neither a house nor a conflict between two
nodes is a `Propagator`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from ...model.cells import Indices, cell_name
from ...model.constraints.chain import Chain
from ...model.constraints.constraint import Constraint
from ...model.constraints.formula import Formula
from ...model.constraints.linear import Linear
from ...model.constraints.primitives import Allowed, Different, Pair, Stock, Sum
from ...model.constraints.relations import LESS, UNEQUAL, PairTable
from ...model.constraints.sequences import Sequences
from ...model.groups import Columns, Role, Rows
from ...model.puzzle import MatrixPuzzle
from ...rules.board import distinct_lines
from ...rules.outside import skyscraper
from .binary_lines import UnlikeLines
from .bits import union
from .cages import OperationCage, pair_diagram, sum_diagram
from .counts import ValueCount, higher_values
from .general_rules import Asked, GeneralRule, Intervals
from .naming import Naming, quoted_rule
from .nodes import NO_SLOT, Nodes
from .number_path import NumberPath, number_path_of
from .pair_rules import Tie, broken_pairs
from .runs import MOST_DIGITS, DigitRun
from .sequences import Pattern
from .skyscraper_lines import SkyscraperLine
from .sums import Bounds, Total

DIRECTIONS = (Role.ROW, Role.COLUMN)

SlotGroups: TypeAlias = list[list[int]]


@dataclass(frozen=True, eq=False)
class House:
    name: str
    slots: tuple[int, ...]
    mask: int
    direction: Role | None  # of a row or a column
    is_full: bool  # it holds every value


class ReadConstraints(Nodes):
    """The type's own constraints come first, so a clue can tell what kind of group it lies on."""

    def __init__(
        self, puzzle: MatrixPuzzle, slots: list[Indices], constraints: Sequence[Constraint]
    ) -> None:
        super().__init__(puzzle, slots)
        self.allowed = (1 << self.count) - 1
        self.houses: list[House] = []
        self.totals: list[Total] = []
        self.counts: list[ValueCount] = []
        self.general_rules: list[GeneralRule] = []
        self.runs: list[DigitRun] = []
        self.cages: list[OperationCage] = []
        self.cage_sums: list[Total] = []  # those of the `cages` that add up, for deriving others
        self.skyscraper_lines: list[SkyscraperLine] = []
        self.unlike_lines: list[UnlikeLines] = []
        self.number_path: NumberPath | None = None
        self.quotas: list[tuple[int, int]] = []  # no more than so many nodes of the mask are true
        self.ties: dict[frozenset[int], list[Tie]] = {}
        self.rising: list[tuple[int, int]] = []  # slots, the second of which must be the greater
        self.unequal: set[int] = set()  # slots that must differ from another, outside any house
        self.unequal_by: dict[str, None] = {}  # the names of the rules that say so
        self.ruled = 0  # the nodes that something besides the board's full houses bears on
        self.is_exact = True  # every board that these masks allow is a solution
        self.names = Naming(puzzle)
        self.peers = [0] * len(slots)  # the nodes of the slots that must differ from each
        self._related: dict[int, int] = defaultdict(int)  # further conflicts of a node
        self._house_at: dict[tuple[int, ...], int] = {}  # by its slots in ascending order
        for constraint in constraints:
            self._add(constraint)

    def _add(self, constraint: Constraint) -> None:
        is_cell_by_cell = len(self.cells) == self.slot_at.size  # unlike the symbols of a Cryptosum
        if constraint.rule and constraint.rule.kind is distinct_lines and is_cell_by_cell:
            self._add_unlike_lines()
            return
        groups: SlotGroups = self.slot_at[constraint.groups.indices].tolist()
        slots = {slot for group in groups for slot in group}
        covered = self.covering(slots - {NO_SLOT})
        if not self._is_plain(constraint):
            self.ruled |= covered
        match constraint:
            case Allowed():
                refused = np.flatnonzero(~constraint.admits(np.array(self.values)))
                self.allowed &= ~(covered & union(self.value_masks[rank] for rank in refused))
            case Different():
                self._add_houses(constraint, _less_holes(groups))
            case _ if NO_SLOT in slots:  # only the constraint knows what it makes of a hole
                self._add_unknown(constraint, _less_holes(groups))
            case Sum():
                self._add_sums(constraint, groups)
            case Linear():
                factors, bounds = constraint.weights.tolist(), constraint.bounds
                for group, members in enumerate(groups):
                    weights: dict[int, int] = defaultdict(int)
                    for slot, weight in zip(members, factors, strict=True):
                        weights[slot] += weight
                    self._add_weighted(constraint, group, weights, *bounds)
            case Pair():
                self._add_pairs(constraint, groups)
            case Stock() if all(len(set(group)) == constraint.values.count for group in groups):
                self._add_stock(constraint, groups)
            case Sequences():
                self._add_sequences(constraint, groups)
            case Formula():
                for group, members in enumerate(groups):
                    head = self._head(constraint, group, members)
                    self.general_rules.append(Intervals(*head, constraint.program))
            case Chain() if number_path := self._number_path_of(constraint, groups):
                self.number_path = number_path
            case _:
                self._add_unknown(constraint, groups)

    def _is_plain(self, constraint: Constraint) -> bool:
        """Whether it is one of the board's own families of houses, or merely gives the values."""
        rule = constraint.rule
        is_own = not rule or rule.kind.reshapes or bool(rule.each)
        return is_own and isinstance(constraint, Different | Allowed)

    def _house_on(self, slots: Sequence[int]) -> House | None:
        index = self._house_at.get(tuple(sorted(slots)))
        return None if index is None else self.houses[index]

    def _add_houses(self, constraint: Constraint, groups: SlotGroups) -> None:
        role = constraint.groups.role
        direction = role if role in DIRECTIONS else None
        for group, slots in enumerate(groups):
            known = self._house_on(slots)
            if known and (not role or known.direction is direction):  # it is said again
                continue
            mask, different = self.covering(slots), len(set(slots))
            if different != self.width:
                self.ruled |= mask
            if different < len(slots):
                self.allowed &= ~self.covering(s for s, n in Counter(slots).items() if n > 1)
            name = self.names.group_name(constraint, group)
            self._house_at.setdefault(tuple(sorted(slots)), len(self.houses))
            self.houses.append(House(name, tuple(slots), mask, direction, different == self.width))
            for slot in slots:
                self.peers[slot] |= mask

    def _add_stock(self, stock: Stock, groups: SlotGroups) -> None:
        supply = Counter(stock.values.sorted().tolist())
        if stock.groups.length != stock.values.count or not supply.keys() <= self.ranks.keys():
            self.allowed = 0
        if stock.values.repeats_none:
            self._add_houses(stock, groups)
        if stock.values.repeats_none and len(supply) == self.width:
            return
        for group, slots in enumerate(groups):
            mask, (name, role) = self.covering(slots), self.names.name_and_role(stock, group)
            for rank, value in enumerate(self.values):
                if not supply[value]:
                    self.allowed &= ~(mask & self.value_masks[rank])
                    continue
                self.quotas.append((mask & self.value_masks[rank], supply[value]))
                # The whole board has too many places for counting them to be a hint.
                if len(slots) < len(self.cells) or self.is_binary:
                    self.counts.append(
                        ValueCount(name, mask, rank, supply[value], supply[value], role)
                    )

    def _add_sums(self, constraint: Sum, groups: SlotGroups) -> None:
        total = constraint.total
        targets = (
            [total] * len(groups)
            if isinstance(total, int)
            else np.broadcast_to(total, len(groups)).tolist()
        )
        plus = [] if constraint.plus is None else self.slot_at[constraint.plus].tolist()
        plus = [slot for slot in plus if slot != NO_SLOT]
        self.ruled |= self.covering(plus)
        is_relative = bool(plus and not constraint.rule and self.puzzle.lines())
        for group, (slots, target) in enumerate(zip(groups, targets, strict=True)):
            if not plus and self._add_run(constraint, slots, target):
                continue
            weights = Counter(slots)
            weights.subtract(plus)
            sign = None if plus else self.names.cage_sign(constraint.rule)
            if sign is not None and (
                diagram := sum_diagram(self.puzzle.domain, len(slots), target)
            ):
                head = self._head(constraint, group, slots)
                self.cages.append(OperationCage(*head, diagram, self, sign))
                self.cage_sums.append(Total(head[0], head[1], weights, target))
                continue
            suffix = " compared with row 1" * is_relative
            self._add_weighted(constraint, group, weights, target, target, suffix)

    def _add_run(self, constraint: Sum, slots: list[int], target: int) -> bool:
        """Whether it is the total of a stretch of a row or column, whose digits differ."""
        house, rule = self._house_on(slots), constraint.rule
        is_clue = rule and not (rule.each or rule.formula or self.puzzle.is_latin)
        if not (house and house.direction and is_clue and 2 < self.width <= MOST_DIGITS):
            return False
        way = "across" if house.direction is Role.ROW else "down"
        name = f"the {target} {way} from {cell_name(self.cells[min(slots)][0])}"
        name, ordered = self.names.noted(name, rule), tuple(sorted(slots))
        self.houses[self._house_at[ordered]] = replace(house, name=name)
        self.runs.append(
            DigitRun(name, house.mask, ordered, target, house.direction, (*self.values,))
        )
        return True

    def _add_weighted(
        self,
        constraint: Constraint,
        group: int,
        weights: dict[int, int],
        low: int,
        high: int,
        suffix: str = "",
    ) -> None:
        weights = {slot: weight for slot, weight in weights.items() if weight}
        if low > high or not (weights or low <= 0 <= high):
            self.allowed = 0
        elif not weights:
            return
        elif self.is_binary and len(set(weights.values())) == 1:
            name, role = self.names.name_and_role(constraint, group)
            fewest, most = higher_values(self.values, list(weights.values()), low, high)
            self.counts.append(ValueCount(name, self.covering(weights), 1, fewest, most, role))
        elif low == high:
            name = self.names.group_name(constraint, group) + suffix
            rule = constraint.rule
            is_told = rule and rule.kind.demand and rule.indices.size
            statement = self.names.statement(constraint, group, name) if is_told else ""
            self.totals.append(Total.of(self, name, weights, low, rule, statement, is_lasting=True))
        else:
            head = self._head(constraint, group, [*weights])
            self.general_rules.append(Bounds(*head, tuple(weights.values()), low, high))

    def _add_pairs(self, constraint: Pair, groups: SlotGroups) -> None:
        relation, rule, width = constraint.relation, constraint.rule, self.width
        after, before, beside_itself = broken_pairs(relation, tuple(self.values))
        has_words = not (rule and (rule.formula or isinstance(relation, PairTable)))
        quoted = quoted_rule(rule) if rule else "a rule"
        wants = relation.wanted * has_words
        for first, second in sorted(set(map(tuple, groups))):
            if first == second:
                self.allowed &= ~(beside_itself << first * width)
                continue
            if relation == UNEQUAL:
                self.unequal |= {first, second}
                self.unequal_by |= {quoted: None} if rule else {}
                self.peers[first] |= self.slot_masks[second]
                self.peers[second] |= self.slot_masks[first]
                continue
            cells = self.cells[first][0], self.cells[second][0]
            drawn = self.names.drawn_name(rule, cells) if rule else None
            name = self.names.noted(drawn or quoted, rule)
            tie = Tie(name, wants, bool(drawn), (first, second), after)
            self.ties.setdefault(frozenset((first, second)), []).append(tie)
            if relation == LESS:
                self.rising.append((first, second))
            for rank in range(width):
                self._related[first * width + rank] |= after[rank] << second * width
                self._related[second * width + rank] |= before[rank] << first * width
        sign = self.names.cage_sign(constraint.rule)
        if sign is not None and (diagram := pair_diagram(relation, tuple(self.values))):
            self.cages.append(
                OperationCage(*self._head(constraint, 0, groups[0]), diagram, self, sign)
            )

    def _add_sequences(self, constraint: Sequences, groups: SlotGroups) -> None:
        rule, sign = constraint.rule, self.names.cage_sign(constraint.rule)
        for group, slots in enumerate(groups):
            parts, house = (*self._head(constraint, group, slots), constraint.diagram, self), None
            if rule and rule.kind is skyscraper and not rule.each:
                house = self._house_on(slots)
            if rule and house and house.is_full:
                self.skyscraper_lines.append(SkyscraperLine(*parts, rule.number))
            elif sign is not None:
                self.cages.append(OperationCage(*parts, sign))
            else:
                self.general_rules.append(Pattern(*parts))

    def _add_unlike_lines(self) -> None:
        """In place of a diagram for every two lines."""
        self.ruled = everything = (1 << self.count) - 1
        shape = self.puzzle.shape
        families = () if self.unlike_lines else (("rows", Rows(shape)), ("columns", Columns(shape)))
        for name, lines in families:
            firsts = (lines.indices[:, 0] * self.width).tolist()
            names = {first: lines.name(line) for line, first in enumerate(firsts)}
            first_line = self.covering(lines.indices[0].tolist())
            self.unlike_lines.append(UnlikeLines(name, everything, first_line, names))

    def _number_path_of(self, chain: Chain, groups: SlotGroups) -> NumberPath | None:
        house = self._house_on(range(len(self.cells)))
        is_run = self.values == list(range(chain.span[0], chain.span[1] + 1))
        suits = house and house.is_full and is_run and not self.number_path
        return number_path_of(self, groups) if suits else None

    def _add_unknown(self, constraint: Constraint, groups: SlotGroups) -> None:
        """It may look beyond its groups, so only the model can tell that a board meets it."""
        self.is_exact = False
        for group, slots in enumerate(groups):
            self.general_rules.append(
                Asked(*self._head(constraint, group, slots), constraint, group)
            )

    def _head(
        self, constraint: Constraint, group: int, slots: list[int]
    ) -> tuple[str, int, str, tuple[int, ...]]:
        """What every `GeneralRule` begins with."""
        name = self.names.group_name(constraint, group)
        return (
            name,
            self.covering(slots),
            self.names.statement(constraint, group, name),
            tuple(slots),
        )


def _less_holes(groups: SlotGroups) -> SlotGroups:
    return [[slot for slot in group if slot != NO_SLOT] for group in groups]

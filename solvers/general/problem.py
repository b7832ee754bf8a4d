"""A puzzle with its pins taken out: variables, their domains, and what binds them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from matrixpuzzles.logic.masks.bits import mask_where
from matrixpuzzles.model.cells import Board, Indices, cell_name
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.constraint import Constraint
from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.constraints.primitives import Allowed
from matrixpuzzles.model.constraints.relations import PairTable, Relation
from matrixpuzzles.model.constraints.sequences import Sequences
from matrixpuzzles.model.values import Values

PINNED = -1  # in place of a variable, for a pin or a hole


class Provenance(NamedTuple):
    """The group of a constraint that something was made from."""

    constraint: Constraint
    group: int = 0

    @property
    def reason(self) -> str:
        rule = self.constraint.rule
        aim = f"meet {rule.short_text}" if rule else None
        aim = aim or f"complete {self.constraint.groups.name(self.group)}"
        return f"The pins and rules leave no way to {aim}."


class NoSolutionError(Exception):
    """Stating the problem was enough to refute it. The message is the reason."""


@dataclass
class Equation:
    """The variables, each times its weight, add up to `total`, or at most `slack` more."""

    weights: dict[int, int]
    total: int
    source: Provenance
    slack: int = 0


@dataclass
class AllDifferent:
    """Variables that differ from each other and from the `taken` values."""

    variables: list[int]
    taken: list[int]
    source: Provenance


@dataclass
class Cardinality:
    """Variables that hold each value exactly `counts[value]` times."""

    variables: list[int]
    counts: dict[int, int]
    source: Provenance


@dataclass
class Links:
    """Pairs (pair, 2) in a relation. Where a variable is PINNED, `numbers` has the pin."""

    variables: Indices
    numbers: Board
    relation: Relation | PairTable


@dataclass
class Tuples:
    """The groups (group, member) of a constraint that reads them in order, pins and all."""

    variables: Indices
    numbers: Board  # the pin, where a variable is PINNED
    constraint: Sequences | Formula | Chain
    groups: Indices  # which of the constraint's groups these are


@dataclass
class Problem:
    pins: Board
    variable_of: Indices  # for each cell
    size: int  # the number of variables
    values: Board | None  # ascending; None where they are too many to list
    equations: list[Equation] = field(default_factory=list)
    inequalities: list[Equation] = field(default_factory=list)
    tuples: list[Tuples] = field(default_factory=list)
    distincts: list[AllDifferent] = field(default_factory=list)
    cardinalities: list[Cardinality] = field(default_factory=list)
    links: list[Links] = field(default_factory=list)
    allowed: list[tuple[list[int], Allowed]] = field(default_factory=list)

    def boards(self, assignments: Board) -> Board:
        """The boards for a stack of values (board, variable)."""
        boards = np.repeat(self.pins[None], len(assignments), axis=0)
        free = self.variable_of != PINNED
        boards[:, free] = assignments[:, self.variable_of[free]]
        return boards

    def no_value_for(self, variable: int) -> str:
        row, column = np.argwhere(self.variable_of == variable)[0].tolist()
        return f"The pins and rules leave no value for {cell_name((row, column))}."

    def candidates(self, values: Board) -> list[int]:
        """For each variable, the ranks that no pin or list of values rules out at first sight."""
        candidates = [(1 << len(values)) - 1] * self.size
        for variables, ranks in self._restrictions(values):
            for variable in variables:
                candidates[variable] &= ranks
        if not all(candidates):
            raise NoSolutionError(self.no_value_for(candidates.index(0)))
        return candidates

    def _restrictions(self, values: Board) -> Iterator[tuple[list[int], int]]:
        listed = values.tolist()
        bit_of = {value: 1 << rank for rank, value in enumerate(listed)}
        for variables, allowed in self.allowed:
            ranks = -1 if allowed.parity is None else mask_where(values % 2 == allowed.parity)
            yield variables, ranks & _ranks_within(allowed.values, listed)
        for distinct in self.distincts:
            if distinct.taken:
                yield distinct.variables, ~sum([bit_of.get(value, 0) for value in distinct.taken])
        for cardinality in self.cardinalities:
            yield cardinality.variables, sum(bit_of.get(value, 0) for value in cardinality.counts)
        for links in self.links:
            first, second = links.variables.T
            is_unary = (first == second) != (np.minimum(first, second) == PINNED)
            if is_unary.any():
                variables, numbers = links.variables[is_unary], links.numbers[is_unary]
                ends = np.where(variables[..., None] == PINNED, numbers[..., None], values)
                holds = links.relation.holds(ends[:, 0], ends[:, 1])
                packed = np.packbits(holds, axis=1, bitorder="little")
                raw, width = packed.tobytes(), packed.shape[1]
                for row, variable in enumerate(variables.max(axis=1).tolist()):
                    yield [variable], int.from_bytes(raw[row * width : (row + 1) * width], "little")


def _ranks_within(values: Values, listed: list[int]) -> int:
    ranks = 0
    for low, high in values.ranges:
        ranks |= (1 << bisect_right(listed, high)) - (1 << bisect_left(listed, low))
    return ranks

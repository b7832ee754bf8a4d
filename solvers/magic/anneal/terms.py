"""The model's constraints as flat tables, for kernels that move values between cells."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from matrixpuzzles.model.constraints.constraint import Constraint, Reading
from matrixpuzzles.model.constraints.primitives import Allowed, Pair, Sum
from matrixpuzzles.model.constraints.relations import Relation

from ..arrays import Flags, Ints

SUM, PAIR, ALLOWED = range(3)
"""The kinds of term."""

KIND, LEVEL, MISS, FIRST_MEMBER, MOVABLE, LOW, HIGH, FACTOR, EITHER_WAY, NEGATED = range(10)
"""The columns of a term. LEVEL is a sum's excess. For ALLOWED, LOW is a row of `admitted`."""


@dataclass
class _Family:
    """The terms of one constraint: cells and signs by (term, member), and each one's cost."""

    terms: Ints
    cells: Ints
    signs: Ints
    costs: Ints


class Network:
    """The terms that movable slots take part in, linked both ways, as of one arrangement.

    `members` lists each term's (slot, sign), the movable ones first. `uses` lists each slot's
    (term, sign), from `first_use[slot]` on. `admitted` gives, for each set of allowed values and
    each rank, the nearest rank within the set.
    """

    def __init__(
        self, constraints: Iterable[Constraint], grid: Ints, spares: Ints, frozen: Flags
    ) -> None:
        self.slots = np.concatenate([grid.ravel(), spares])
        self.movable = np.concatenate([~frozen, np.ones(spares.size, bool)])
        holders = np.flatnonzero(self.movable)
        self.holders = holders[np.argsort(self.slots[holders])]
        self.values = self.slots[self.holders]
        self.ranks = np.zeros(self.slots.size, np.int64)
        self.ranks[self.holders] = np.arange(self.holders.size)
        self.unit = _usual_gap(self.values)
        self._admitted: list[Ints] = []
        self._reading = Reading(grid)
        self._link([self._translate(each) for each in constraints])
        self.admitted = np.array(self._admitted, np.int64, ndmin=2)

    def _translate(self, constraint: Constraint) -> _Family:
        cells = constraint.groups.indices
        cells = cells.reshape(-1, 1) if isinstance(constraint, Allowed) else cells
        terms, signs = np.zeros((len(cells), NEGATED + 1), np.int64), np.ones_like(cells)
        if isinstance(constraint, Sum):
            if constraint.plus is not None:
                plus = np.tile(constraint.plus, (len(cells), 1))
                cells, signs = np.hstack([cells, plus]), np.hstack([signs, -np.ones_like(plus)])
            terms[:, LEVEL] = (self.slots[cells] * signs).sum(axis=1) - constraint.total
            terms[:, MISS] = costs = np.abs(terms[:, LEVEL])
            return _Family(terms, cells, signs, costs)
        if isinstance(constraint, Pair):
            relation, signs[:, 1] = constraint.relation, -1
            assert isinstance(relation, Relation)
            terms[:, KIND], terms[:, LOW], terms[:, HIGH] = PAIR, relation.low, relation.high
            terms[:, FACTOR:] = relation.factor, relation.either_way, relation.negated
            costs = constraint.errors(self._reading)
        else:
            assert isinstance(constraint, Allowed)
            costs = constraint.culprits(self._reading).ravel().astype(np.int64)
            fitting = np.flatnonzero(constraint.admits(self.values))
            if fitting.size == 0:  # no move can help
                return _Family(terms, cells[:, :0], signs[:, :0], costs)
            terms[:, KIND], terms[:, LOW] = ALLOWED, len(self._admitted)
            above = np.searchsorted(fitting, np.arange(self.values.size))
            self._admitted.append(fitting[np.minimum(above, fitting.size - 1)])
        terms[:, MISS] = costs * 2 * self.unit  # the kernel refines it when the term is touched
        return _Family(terms, cells, signs, costs)

    def _link(self, families: list[_Family]) -> None:
        tables, members, owners = [], [], []
        self.cost = self.fixed_cost = listed = count = 0
        for family in families:
            moves = self.movable[family.cells]
            live = moves.any(axis=1)
            self.cost += int(family.costs[live].sum())
            self.fixed_cost += int(family.costs[~live].sum())
            terms, width = family.terms[live], family.cells.shape[1]
            terms[:, MOVABLE] = moves[live].sum(axis=1)
            terms[:, FIRST_MEMBER] = listed + width * np.arange(len(terms))
            ordering = np.argsort(~moves[live], axis=1, kind="stable")[:, :, None]
            pairs = np.stack([family.cells[live], family.signs[live]], axis=2)
            members.append(np.take_along_axis(pairs, ordering, axis=1).reshape(-1, 2))
            owners.append(np.repeat(count + np.arange(len(terms)), width))
            tables.append(terms)
            listed, count = listed + width * len(terms), count + len(terms)
        self.terms: Ints = np.concatenate(tables)
        self.members: Ints = np.concatenate(members)
        by_slot = np.argsort(self.members[:, 0], kind="stable")
        self.uses = np.stack([np.concatenate(owners), self.members[:, 1]], axis=1)[by_slot]
        use_counts = np.bincount(self.members[:, 0] + 1, minlength=self.slots.size + 1)
        self.first_use = np.cumsum(use_counts)


def _usual_gap(values: Ints) -> int:
    gaps = np.diff(values)
    gaps = gaps[gaps > 0]
    return int(np.partition(gaps, gaps.size // 2)[gaps.size // 2]) if gaps.size else 1

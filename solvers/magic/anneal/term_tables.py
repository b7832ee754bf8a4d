"""Turns the model's constraints and a board into the annealing kernel's tables."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from matrixpuzzles.model.constraints.constraint import Constraint, Reading
from matrixpuzzles.model.constraints.primitives import Allowed, Pair, Sum
from matrixpuzzles.model.constraints.relations import Relation

from ...randomness import Rng
from ..arrays import Flags, Ints
from .state import ALLOWED, LEAST_SLOPE, PAIR, TERM, Annealing, Term


@dataclass
class _Family:
    """The terms of one constraint. Cells and signs are by (term, member)."""

    terms: Term
    cells: Ints
    signs: Ints
    costs: Ints
    excesses: Ints
    violations: Ints

    def only(self, chosen: Flags) -> "_Family":
        return _Family(*(array[chosen] for array in vars(self).values()))


class TermTables:
    """The terms that a move can change. What the others cost is `fixed_cost`."""

    def __init__(
        self, constraints: Iterable[Constraint], grid: Ints, unused: Ints, frozen: Flags
    ) -> None:
        self._reading, self._board = Reading(grid), grid.ravel()
        self._held = np.concatenate([self._board, unused])
        self._movable = np.concatenate([~frozen, np.ones(unused.size, bool)])
        slots = np.flatnonzero(self._movable)
        self._holders = slots[np.argsort(self._held[slots])]
        self._values = self._held[self._holders]
        self._unit = _usual_gap(self._values)
        self._nearest_allowed: list[Ints] = []
        self._families: list[_Family] = []
        self.fixed_cost = 0
        for family in map(self._family, constraints):
            is_live = np.asarray(self._movable[family.cells].any(axis=1))
            self.fixed_cost += int(family.costs[~is_live].sum())
            self._families.append(self._movable_first(family.only(is_live)))

    def state(self, rng: Rng, is_mirrored: bool) -> Annealing:
        def joined(name: str) -> Ints:
            return np.concatenate([getattr(each, name).ravel() for each in self._families])

        terms: Term = joined("terms")
        slots, signs, cost = joined("cells"), joined("signs"), joined("costs").sum()
        shapes = np.array([each.cells.shape for each in self._families])
        sizes = np.repeat(shapes[:, 1], shapes[:, 0])
        terms["first_member"] = np.cumsum(sizes) - sizes
        by_slot = np.argsort(slots, kind="stable")
        ranks = np.zeros(self._held.size, np.int64)
        ranks[self._holders] = np.arange(self._holders.size)
        first_use = np.cumsum(np.bincount(slots + 1, minlength=self._held.size + 1))
        units = joined("violations") * (1 / self._unit)
        return Annealing(
            held=self._held,
            ranks=ranks,
            first_use=first_use.astype(np.uint32),
            values=self._values,
            holders=self._holders.astype(np.uint32),
            nearest_allowed=np.array(self._nearest_allowed, np.int64, ndmin=2),
            terms=terms,
            excesses=joined("excesses"),
            violations=joined("violations"),
            penalties=np.sqrt(units) + units * LEAST_SLOPE,
            member_slots=slots.astype(np.uint32),
            member_signs=signs,
            use_terms=np.repeat(np.arange(len(terms), dtype=np.uint32), sizes)[by_slot],
            use_signs=signs[by_slot],
            best=self._board.copy(),
            costs=np.array([cost, cost], np.int64),
            rng=rng,
            unit=self._unit,
            per_unit=1 / self._unit,
            is_mirrored=is_mirrored,
        )

    def _family(self, constraint: Constraint) -> _Family:
        if isinstance(constraint, Sum):
            return self._sums(constraint)
        if isinstance(constraint, Pair):
            return self._pairs(constraint)
        assert isinstance(constraint, Allowed)
        return self._allowed(constraint)

    def _sums(self, sums: Sum) -> _Family:
        cells = sums.groups.indices
        signs = np.ones_like(cells)
        if sums.plus is not None:
            plus = np.tile(sums.plus, (len(cells), 1))
            cells, signs = np.hstack([cells, plus]), np.hstack([signs, -np.ones_like(plus)])
        excesses = (self._held[cells] * signs).sum(axis=1) - sums.total
        costs = np.abs(excesses)
        return _Family(np.zeros(len(cells), TERM), cells, signs, costs, excesses, costs)

    def _pairs(self, pairs: Pair) -> _Family:
        assert isinstance(pairs.relation, Relation)
        family = self._met_or_not(PAIR, pairs.groups.indices, pairs.errors(self._reading))
        family.signs[:, 1] = -1
        for name in ("low", "high", "factor", "either_way", "negated"):
            family.terms[name] = getattr(pairs.relation, name)
        return family

    def _allowed(self, allowed: Allowed) -> _Family:
        cells = allowed.groups.indices.reshape(-1, 1)
        costs = allowed.culprits(self._reading).ravel().astype(np.int64)
        fitting = np.flatnonzero(allowed.admits(self._values))
        if fitting.size == 0:  # no move can help
            return self._met_or_not(ALLOWED, cells[:, :0], costs)
        family = self._met_or_not(ALLOWED, cells, costs)
        family.terms["allowed_set"] = len(self._nearest_allowed)
        above = np.searchsorted(fitting, np.arange(self._values.size))
        self._nearest_allowed.append(fitting[np.minimum(above, fitting.size - 1)])
        return family

    def _met_or_not(self, kind: int, cells: Ints, costs: Ints) -> _Family:
        terms = np.zeros(len(cells), TERM)
        terms["kind"] = kind
        violations = costs * 2 * self._unit  # the kernel refines one when it touches the term
        return _Family(terms, cells, np.ones_like(cells), costs, np.zeros_like(costs), violations)

    def _movable_first(self, family: _Family) -> _Family:
        is_movable = self._movable[family.cells]
        order = np.argsort(~is_movable, axis=1, kind="stable")
        family.terms["movable_members"] = is_movable.sum(axis=1)
        family.cells = np.take_along_axis(family.cells, order, axis=1)
        family.signs = np.take_along_axis(family.signs, order, axis=1)
        return family


def _usual_gap(values: Ints) -> int:
    gaps = np.diff(values)
    gaps = gaps[gaps > 0]
    return int(np.partition(gaps, gaps.size // 2)[gaps.size // 2]) if gaps.size else 1

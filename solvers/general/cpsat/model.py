"""Translates a problem into a CP-SAT model, a slice at a time."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.primitives import Allowed
from matrixpuzzles.model.constraints.relations import EQUAL, UNEQUAL, PairTable, Relation
from matrixpuzzles.model.constraints.sequences import Sequences
from matrixpuzzles.model.diagram import Diagram
from matrixpuzzles.model.values import Values

from ..problem import PINNED, AllDifferent, Cardinality, Links, Problem, Tuples
from .formulas import add_formula
from .library import cp_model

_TERMS_PER_SLICE = 2_000


class Translation:
    """A variable is a number, or a flag for each of its values, or both where both are needed.

    Flags suit boards with many groups that differ: they propagate far better than AllDifferent.
    """

    def __init__(self, problem: Problem, domain: Values) -> None:
        self.model = cp_model.CpModel()
        self.numbers: list[cp_model.IntVar] = []
        self._problem, self._domain = problem, domain
        self._choices: list[Board] = []  # for each variable, if the values can be listed
        self._flags: dict[int, dict[int, cp_model.IntVar]] = {}

    @property
    def candidates(self) -> int:
        """A measure of the model's size, once the solver has expanded it."""
        return sum(map(len, self._choices))

    def build(self) -> Iterator[None]:
        terms = 0
        for added in self._parts():
            terms += added
            if terms >= _TERMS_PER_SLICE:
                terms = 0
                yield

    def _parts(self) -> Iterator[int]:
        """Add to the model bit by bit, and tell after each bit how large it was."""
        problem = self._problem
        yield from self._add_numbers()
        by_flags = bool(self._choices) and len(problem.distincts) > problem.size**0.5
        for distinct in problem.distincts:
            yield from self._differ_by_flags(distinct) if by_flags else self._differ(distinct)
        for cardinality in problem.cardinalities:
            if not self._choices or len(cardinality.counts) < len(cardinality.variables):
                yield from self._add_cardinality(cardinality)
        for equation in (*problem.equations, *problem.inequalities):
            terms = [self.numbers[variable] for variable in equation.weights]
            weighted = cp_model.LinearExpr.weighted_sum(terms, list(equation.weights.values()))
            self.model.add_linear_constraint(
                weighted, equation.total, equation.total + equation.slack
            )
            yield len(terms)
        for links in problem.links:
            yield from self._add_links(links, by_flags)
        for tuples in problem.tuples:
            yield from self._add_tuples(tuples)

    def _add_numbers(self) -> Iterator[int]:
        problem, values = self._problem, self._problem.values
        if values is None:
            whole = _as_domain(self._domain)
            self.numbers = [
                self.model.new_int_var_from_domain(whole, "") for _ in range(problem.size)
            ]
            for variables, allowed in problem.allowed:
                yield from self._add_allowed(variables, allowed)
            return

        @cache
        def listed(ranks: int) -> tuple[Board, cp_model.Domain]:
            raw = np.frombuffer(ranks.to_bytes(len(values) // 8 + 1, "little"), dtype=np.uint8)
            choices = values[np.flatnonzero(np.unpackbits(raw, bitorder="little"))]
            return choices, cp_model.Domain.from_values(choices.tolist())

        for choices, domain in map(listed, problem.candidates(values)):
            self._choices.append(choices)
            self.numbers.append(self.model.new_int_var_from_domain(domain, ""))
            yield 1 + len(choices) // 20

    def _add_allowed(self, variables: list[int], allowed: Allowed) -> Iterator[int]:
        domain = _as_domain(allowed.values)
        for variable in variables:
            self.model.add_linear_expression_in_domain(self.numbers[variable], domain)
            if allowed.parity is not None:
                half = self.model.new_int_var(self._domain.low // 2, self._domain.high // 2, "")
                self.model.add(self.numbers[variable] == 2 * half + allowed.parity)
            yield 3

    def _flags_of(self, variable: int) -> dict[int, cp_model.IntVar]:
        if variable not in self._flags:
            choices = self._choices[variable].tolist()
            flags = [self.model.new_bool_var("") for _ in choices]
            self.model.add_exactly_one(flags)
            self.model.add(
                self.numbers[variable] == cp_model.LinearExpr.weighted_sum(flags, choices)
            )
            self._flags[variable] = dict(zip(choices, flags, strict=True))
        return self._flags[variable]

    def _differ(self, distinct: AllDifferent) -> Iterator[int]:
        taken = [] if self._choices else distinct.taken
        self.model.add_all_different([*(self.numbers[each] for each in distinct.variables), *taken])
        yield len(distinct.variables)

    def _differ_by_flags(self, distinct: AllDifferent) -> Iterator[int]:
        places: dict[int, list[cp_model.IntVar]] = defaultdict(list)
        for variable in distinct.variables:
            for value, flag in self._flags_of(variable).items():
                places[value].append(flag)
            yield len(self._choices[variable])
        needs_all = len(places) <= len(distinct.variables)
        for flags in places.values():
            (self.model.add_exactly_one if needs_all else self.model.add_at_most_one)(flags)

    def _add_cardinality(self, cardinality: Cardinality) -> Iterator[int]:
        for value, count in cardinality.counts.items():
            holders = []
            for variable in cardinality.variables:
                flag, number = self.model.new_bool_var(""), self.numbers[variable]
                self.model.add(number == value).only_enforce_if(flag)
                self.model.add(number != value).only_enforce_if(~flag)
                holders.append(flag)
                yield 4
            self.model.add(cp_model.LinearExpr.sum(holders) == count)

    def _add_links(self, links: Links, by_flags: bool) -> Iterator[int]:
        for variables, pins in zip(links.variables.tolist(), links.numbers.tolist(), strict=True):
            first, second = variables
            if first == second and (first == PINNED or links.relation == EQUAL):
                continue
            if by_flags and links.relation == UNEQUAL and PINNED not in variables:
                a, b = self._flags_of(first), self._flags_of(second)
                for value in a.keys() & b.keys():
                    self.model.add_implication(a[value], ~b[value])
                yield len(a)
                continue
            if isinstance(links.relation, PairTable):
                yield self._add_table(links.relation, variables)
                continue
            ends = zip(variables, pins, strict=True)
            self._relate(links.relation, *(p if v == PINNED else self.numbers[v] for v, p in ends))
            yield 6

    def _add_table(self, table: PairTable, variables: list[int]) -> int:
        """Its values are few enough to be listed, so the candidates heed pins and twins already."""
        if PINNED in variables or variables[0] == variables[1]:
            return 1
        first, second = (self._choices[each] for each in variables)
        holds = table.holds(first[:, None], second)
        lists_allowed = 2 * holds.sum() <= holds.size
        rows, columns = np.nonzero(holds == lists_allowed)
        model, pairs = self.model, np.stack([first[rows], second[columns]], axis=1).tolist()
        add = model.add_allowed_assignments if lists_allowed else model.add_forbidden_assignments
        add([self.numbers[each] for each in variables], pairs)
        return 6 + len(pairs) // 4

    def _add_tuples(self, tuples: Tuples) -> Iterator[int]:
        constraint, model = tuples.constraint, self.model
        edges = _transitions(constraint.diagram) if isinstance(constraint, Sequences) else []
        for variables, pins in zip(tuples.variables.tolist(), tuples.numbers.tolist(), strict=True):
            members = list(zip(variables, pins, strict=True))
            if isinstance(constraint, Chain):
                yield self._add_chain(constraint.span, members)
                continue
            cells = [model.new_constant(p) if v == PINNED else self.numbers[v] for v, p in members]
            if isinstance(constraint, Sequences):
                model.add_automaton(cells, 0, [edges[-1][2]], edges)
                yield len(edges)
            else:
                yield from add_formula(model, constraint, cells)

    def _add_chain(self, span: tuple[int, int], members: list[tuple[int, int]]) -> int:
        true = self.model.new_constant(1)
        own, *around = ({pin: true} if v == PINNED else self._flags_of(v) for v, pin in members)
        for value, flag in own.items():
            for wanted in (each for each in (value - 1, value + 1) if span[0] <= each <= span[1]):
                holders = [flags[wanted] for flags in around if wanted in flags]
                self.model.add_bool_or([~flag, *holders])
        return 4 * len(own)

    def _relate(self, relation: Relation, *ends: cp_model.IntVar | int) -> None:
        a, b = ends
        gaps = [a - relation.factor * b, b - relation.factor * a][: 1 + relation.either_way]
        within = cp_model.Domain(relation.low, relation.high)
        wanted = within.complement() if relation.negated else within
        demands = [self.model.add_linear_expression_in_domain(gap, wanted) for gap in gaps]
        if relation.either_way and not relation.negated:
            forward = self.model.new_bool_var("")
            demands[0].only_enforce_if(forward)
            demands[1].only_enforce_if(~forward)


def _transitions(diagram: Diagram) -> list[tuple[int, int, int]]:
    return [(source, value, target) for _, source, value, target in diagram.edge_table.tolist()]


def _as_domain(values: Values) -> cp_model.Domain:
    return cp_model.Domain.from_intervals([list(each) for each in values.distinct.ranges])

"""Turns a problem into the constraints that the kernels propagate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

import numpy as np

from matrixpuzzles.logic.masks.bits import mask_where
from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.constraints.relations import UNEQUAL
from matrixpuzzles.model.constraints.sequences import Sequences

from ..problem import PINNED, AllDifferent, Equation, NoSolutionError, Problem, Provenance, Tuples
from . import store as limits
from . import tables
from .diagram_edges import packed_edges
from .store import CARDINALITY, CHAIN, COMBINATIONS, DIAGRAM, DIFFERENT, LINEAR, TooLargeError
from .tables import MOST_COMBINED, BinaryConstraint, Directed, Numbers


class StoredConstraint(NamedTuple):
    """A constraint as the store holds it."""

    kind: int
    variables: Sequence[int]
    source: Provenance
    total: int = 0
    slack: int = 0
    coefficients: Sequence[int] = ()
    data: Numbers = ()
    group: int = 0  # its variables as a set, if it is DIFFERENT


class ConstraintNetwork:
    """Sets of ranks and of variables are the bits of an integer."""

    def __init__(self, problem: Problem) -> None:
        listed = problem.values
        if listed is None or len(listed) > limits.VALUES or problem.size > limits.VARIABLES:
            raise TooLargeError
        span = int(listed[-1] - listed[0]) if len(listed) else 0
        self.problem, self.has_digits = problem, len(listed) > 0 and span <= limits.DIGIT_SPAN
        # Digits leave no gap, so that their ranks add up as they do.
        values = np.arange(listed[0], listed[-1] + 1) if self.has_digits else listed
        self._numbers = values
        self.values: Numbers = tuple(values.tolist())
        self.candidates = problem.candidates(values)
        if len(values) > len(listed):
            present = mask_where(np.isin(values, listed))
            self.candidates = [ranks & present for ranks in self.candidates]
        if (
            sum(map(int.bit_count, self.candidates)) > limits.CANDIDATES
            or span > limits.WIDEST_SPAN
        ):
            raise TooLargeError
        # Its values repeat from house to house, as they do not in a magic square.
        self.is_latin = problem.size > len(listed) and len(values) <= 64
        houses = sum(len(d.variables) + len(d.taken) == len(listed) for d in problem.distincts)
        self.has_houses = self.is_latin and houses > problem.size**0.5
        self.edges: list[Board] = []
        self.layer_start: list[int] = []
        bit_of = [1 << variable for variable in range(problem.size)].__getitem__
        self.groups = [sum(map(bit_of, distinct.variables)) for distinct in problem.distincts]
        self.peers = self._peers_in_groups()
        self.binaries = self._binaries()
        self.constraints = self._constraints()

    @property
    def is_local(self) -> bool:
        """Whether far parts of the board have little to do with each other, as in a Kakuro."""
        return self.is_latin and not self.has_houses

    def _peers_in_groups(self) -> list[int]:
        peers = [0] * self.problem.size
        for distinct, group in zip(self.problem.distincts, self.groups, strict=True):
            for variable in distinct.variables:
                peers[variable] |= group
        return [others & ~(1 << variable) for variable, others in enumerate(peers)]

    def _binaries(self) -> dict[tuple[int, int], BinaryConstraint]:
        """All that two variables demand of each other, taken together, which prunes more."""
        relations: list[Directed] = []
        met: dict[tuple[int, int], int] = defaultdict(int)  # a set of `relations`
        for links in self.problem.links:
            relation = links.relation
            forward = 1 << len(relations) if relation != UNEQUAL else 0
            relations += [(relation, False), (relation, True)]
            differ = tables.forbids_equal(self.values, relation)
            for a, b in links.variables.tolist():
                if a == b or PINNED in (a, b):
                    continue
                if differ:
                    self.peers[a] |= 1 << b
                    self.peers[b] |= 1 << a
                if forward:
                    met[a, b] |= forward
                    met[b, a] |= forward << 1
        unequal = 1 << len(relations)
        relations.append((UNEQUAL, False))
        keys = {(a, b): met[a, b] | unequal * (self.peers[a] >> b & 1) for a, b in sorted(met)}
        binaries = {
            key: frozenset([relations[bit] for bit in range(key.bit_length()) if key >> bit & 1])
            for key in set(keys.values())
        }
        return {pair: binaries[key] for pair, key in keys.items()}

    def _constraints(self) -> list[StoredConstraint]:
        problem = self.problem
        found = [self._for_equation(each) for each in (*problem.equations, *problem.inequalities)]
        # A cage sees to it that its values go round, and two variables need only be peers.
        has_cages = self.has_digits and len(self.values) <= MOST_COMBINED
        caged = {tuple(each.weights) for each in problem.equations if has_cages}
        for distinct, group in zip(problem.distincts, self.groups, strict=True):
            variables = distinct.variables
            if len(variables) > 2:
                if not (caged and tuple(variables) in caged and self._has_spare_ranks(variables)):
                    found.append(
                        StoredConstraint(DIFFERENT, variables, distinct.source, group=group)
                    )
                if self.binaries:
                    found += self._for_bound_group(distinct)
        for cardinality in problem.cardinalities:
            if len(cardinality.counts) < len(cardinality.variables):
                counts = tuple(cardinality.counts.get(value, 0) for value in self.values)
                found.append(
                    StoredConstraint(
                        CARDINALITY, cardinality.variables, cardinality.source, data=counts
                    )
                )
        layers_of: dict[object, int] = {}
        for tuples in problem.tuples:
            found += self._for_tuples(tuples, layers_of)
        return sorted(found, key=lambda each: (each.kind != DIFFERENT, len(each.variables)))

    def _has_spare_ranks(self, variables: list[int]) -> bool:
        return reduce(or_, map(self.candidates.__getitem__, variables)).bit_count() > len(variables)

    def _for_bound_group(self, distinct: AllDifferent) -> Iterable[StoredConstraint]:
        """Where every two are bound, as on a line of consecutive values, few sets remain."""
        variables, binaries = distinct.variables, self.binaries
        if len(self.values) > MOST_COMBINED or (variables[0], variables[-1]) not in binaries:
            return
        pairs = list(combinations(variables, 2))
        if all(pair in binaries for pair in pairs):
            kinds = frozenset(binaries[pair] for pair in pairs)
            sets, says_all = tables.compatible_sets(self.values, len(variables), kinds)
            for a, b in pairs if says_all else ():
                del binaries[a, b], binaries[b, a]
            yield StoredConstraint(COMBINATIONS, variables, distinct.source, data=sets)

    def _for_equation(self, equation: Equation) -> StoredConstraint:
        weights, total, source = equation.weights, equation.total, equation.source
        reach = max(-self.values[0], self.values[-1]) * sum(map(abs, weights.values()))
        if not -reach - equation.slack <= total <= reach:
            raise NoSolutionError(source.reason)
        return StoredConstraint(
            LINEAR, [*weights], source, total, equation.slack, [*weights.values()]
        )

    def _for_tuples(
        self, tuples: Tuples, layers_of: dict[object, int]
    ) -> Iterable[StoredConstraint]:
        """All groups with one diagram share its edges. `layers_of` says where those are listed."""
        constraint, sources = tuples.constraint, tuples.groups.tolist()
        if isinstance(constraint, Formula):
            raise TooLargeError
        if isinstance(constraint, Sequences) and constraint.diagram not in layers_of:
            if (packed := packed_edges(constraint.diagram, self.values)) is None:
                raise NoSolutionError(Provenance(constraint, sources[0]).reason)
            layers_of[constraint.diagram] = self._list_edges(*packed)
        ranks = self._numbers.searchsorted(tuples.numbers)
        places = np.where(tuples.variables == PINNED, ~ranks, tuples.variables).tolist()
        for group, read in zip(sources, places, strict=True):
            once, source = tuple(dict.fromkeys(read)), Provenance(constraint, group)
            variables = [each for each in once if each >= 0]
            if isinstance(constraint, Chain):
                yield StoredConstraint(CHAIN, variables, source, data=once)
            else:
                data = layers_of[constraint.diagram], *read
                yield StoredConstraint(DIAGRAM, variables, source, data=data)

    def _list_edges(self, edges: Board, starts: list[int]) -> int:
        first, listed = sum(map(len, self.edges)), len(self.layer_start)
        if max(first + len(edges), edges[:, limits.EDGE_TARGET].max()) >= limits.EDGES:
            raise TooLargeError
        self.edges.append(edges)
        self.layer_start += [first + start for start in starts]
        return listed

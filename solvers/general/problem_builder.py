"""Turns a puzzle's constraints and pins into a `Problem`."""

from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Board, Indices, Mask
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.constraint import Constraint, Reading
from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.constraints.linear import Linear
from matrixpuzzles.model.constraints.primitives import Allowed, Different, Pair, Stock, Sum
from matrixpuzzles.model.constraints.relations import EQUAL, PairTable, Relation
from matrixpuzzles.model.constraints.sequences import Sequences
from matrixpuzzles.model.puzzle import MatrixPuzzle

from .problem import (
    PINNED,
    AllDifferent,
    Cardinality,
    Equation,
    Links,
    NoSolutionError,
    Problem,
    Provenance,
    Tuples,
)

FORMS = (Sum, Different, Allowed, Pair, Stock, PairTable, Linear, Sequences, Formula, Chain)
_MOST_LISTED = 2**14  # more values than these stay ranges


def state(puzzle: MatrixPuzzle) -> Problem:
    """Raises NoSolutionError where the pins alone break a constraint."""
    free = puzzle.unpinned
    variable_of, size = _variables(puzzle, free)
    problem = Problem(np.where(free, EMPTY, puzzle.board), variable_of, size, None)
    numbers = np.where(free, 0, puzzle.board)
    pairs: dict[Relation | PairTable, list[Pair]] = {}
    groups = None
    for constraint in puzzle.constraints():
        if isinstance(constraint, Pair):
            pairs.setdefault(constraint.relation, []).append(constraint)
            continue
        if constraint.groups is not groups:  # as it is for the two halves of a cage
            groups = constraint.groups
            held, pins = groups.take(variable_of), groups.take(numbers)
        match constraint:
            case Sum():
                problem.equations += _equations(constraint, held, pins, problem)
            case Different():
                problem.distincts += _distincts(constraint, held, pins)
            case Stock():
                _add_stock(constraint, held, pins, problem)
                if held.size == puzzle.playable_count and len(held) == 1:
                    problem.values = np.array(
                        list(problem.cardinalities[-1].counts), dtype=np.int64
                    )
            case Linear():
                _add_linear(constraint, held, pins, problem)
            case Sequences() | Formula() | Chain():
                _add_tuples(constraint, held, pins, problem)
            case Allowed():
                variables = held[held != PINNED].tolist()
                if len(variables) < held.size:
                    _require(constraint, constraint.admits(pins[held == PINNED]).all())
                problem.allowed.append((variables, constraint))
            case _:
                raise TypeError(f"the general engine cannot take {constraint.source}")
    problem.links = [_links(each, variable_of, numbers) for each in pairs.values()]
    if Chain in puzzle.forms():  # it steps from rank to rank, so no value may be left out
        problem.values = None
    if problem.values is not None and problem.tuples:  # their pins need ranks too
        pinned = [each.numbers[each.variables == PINNED] for each in problem.tuples]
        problem.values = np.unique(np.concatenate([problem.values, *pinned]))
    if problem.values is None and puzzle.domain.distinct.count <= _MOST_LISTED:
        problem.values = puzzle.domain.distinct.sorted()
    return problem


def twins(puzzle: MatrixPuzzle) -> Iterator[Indices]:
    """The pairs of cells (pair, 2) that must be equal, a family at a time."""
    for constraint in puzzle.constraints():
        if isinstance(constraint, Pair) and constraint.relation == EQUAL:
            yield constraint.groups.indices


def _variables(puzzle: MatrixPuzzle, free: Mask) -> tuple[Indices, int]:
    cells, variable_of = np.flatnonzero(free), np.full(puzzle.shape, PINNED, dtype=np.int64)
    if Pair not in puzzle.forms() or not (families := list(twins(puzzle))):
        variable_of.flat[cells] = np.arange(cells.size)
        return variable_of, cells.size
    leader = {cell: cell for cell in cells.tolist()}

    def leader_of(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for pairs in families:
        for first, second in pairs[free.flat[pairs].all(axis=1)].tolist():
            leader[leader_of(second)] = leader_of(first)
    numbering: dict[int, int] = {}
    variable_of.flat[cells] = [numbering.setdefault(leader_of(c), len(numbering)) for c in leader]
    return variable_of, len(numbering)


def _require(constraint: Constraint, holds: object, group: int = 0) -> None:
    if not holds:
        raise NoSolutionError(Provenance(constraint, group).reason)


def _links(pairs: list[Pair], variable_of: Indices, numbers: Board) -> Links:
    """All the pairs of one relation, which are far sooner dealt with together."""
    cells, relation = np.concatenate([each.groups.indices for each in pairs]), pairs[0].relation
    links = Links(variable_of.take(cells), numbers.take(cells), relation)
    if links.variables.min(initial=0) != PINNED:
        return links
    settled = np.flatnonzero(links.variables.max(axis=1) == PINNED)
    if settled.size and not (holds := relation.holds(*links.numbers[settled].T)).all():
        ends = np.cumsum([each.groups.count for each in pairs])
        _require(pairs[ends.searchsorted(settled[holds.argmin()], side="right")], False)
    return links


def _equations(constraint: Sum, held: Indices, pins: Board, problem: Problem) -> Iterator[Equation]:
    needs, subtracted = constraint.total - pins.sum(axis=1), []
    if constraint.plus is not None:
        plus = problem.variable_of.take(constraint.plus)
        needs += problem.pins.take(constraint.plus)[plus == PINNED].sum()
        subtracted = plus[plus != PINNED].tolist()
    for group, need in enumerate(needs.tolist()):
        members = held[group]
        weights: dict[int, int] = {}
        for variables, step in ((members[members != PINNED].tolist(), 1), (subtracted, -1)):
            for variable in variables:
                weights[variable] = weights.get(variable, 0) + step
        if subtracted:
            weights = {variable: weight for variable, weight in weights.items() if weight}
        if weights:
            yield Equation(weights, need, Provenance(constraint, group))
        else:
            _require(constraint, need == 0, group)


def _add_linear(linear: Linear, held: Indices, pins: Board, problem: Problem) -> None:
    (low, high), weights, is_open = linear.bounds, linear.weights.tolist(), held != PINNED
    ends = np.multiply.outer(linear.span, linear.weights)
    needs, least, most = low - pins @ linear.weights, is_open @ ends.min(0), is_open @ ends.max(0)
    groups = np.flatnonzero((least < needs) | (most > needs + (high - low)))  # the rest must hold
    listed = problem.inequalities if high - low else problem.equations
    for group, members, need in zip(
        groups.tolist(), held[groups].tolist(), needs[groups].tolist(), strict=True
    ):
        terms: dict[int, int] = {}
        for variable, weight in zip(members, weights, strict=True):
            if variable != PINNED:
                terms[variable] = terms.get(variable, 0) + weight
        if 0 in terms.values():
            terms = {variable: weight for variable, weight in terms.items() if weight}
        if terms:
            listed.append(Equation(terms, need, Provenance(linear, group), high - low))
        else:
            _require(linear, need <= 0 <= need + high - low, group)


def _add_tuples(
    each: Sequences | Formula | Chain, held: Indices, pins: Board, problem: Problem
) -> None:
    is_open = held.max(axis=1) != PINNED
    if is_open.all():
        problem.tuples.append(Tuples(held, pins, each, np.arange(len(held))))
        return
    for group in np.flatnonzero(each.errors(Reading(problem.pins))).tolist():
        _require(each, False, group)
    if is_open.any():
        problem.tuples.append(Tuples(held[is_open], pins[is_open], each, np.flatnonzero(is_open)))


def _distincts(constraint: Different, held: Indices, pins: Board) -> Iterator[AllDifferent]:
    for group, members in enumerate(held.tolist()):
        variables, taken = members, []
        if PINNED in members:
            variables = [each for each in members if each != PINNED]
            taken = [
                n for each, n in zip(members, pins[group].tolist(), strict=True) if each == PINNED
            ]
        _require(constraint, len(set(variables)) + len(set(taken)) == len(members), group)
        if variables:
            yield AllDifferent(variables, taken, Provenance(constraint, group))


def _add_stock(stock: Stock, held: Indices, pins: Board, problem: Problem) -> None:
    is_pinned = held == PINNED
    used, groups = pins[is_pinned], np.arange(len(held)).repeat(is_pinned.sum(axis=1))
    _require(stock, stock.values.count == held.shape[1])
    if not (is_listed := stock.values.contains(used)).all():
        _require(stock, False, groups[is_listed.argmin()])
    values, counts = stock.supply
    ranks = used - values[0] if stock.values.is_run else values.searchsorted(used)
    uses = np.bincount(groups * values.size + ranks, minlength=len(held) * values.size)
    left = counts - uses.reshape(len(held), -1)
    _require(stock, left.min() >= 0, int(left.argmin()) // values.size)
    for group, (members, counts) in enumerate(zip(held, left, strict=True)):
        variables, source = members[~is_pinned[group]].tolist(), Provenance(stock, group)
        ranks = counts.nonzero()[0]
        left_over = dict(zip(values[ranks].tolist(), counts[ranks].tolist(), strict=True))
        problem.cardinalities.append(Cardinality(variables, left_over, source))
        if variables and len(left_over) == len(variables):
            _require(stock, len(set(variables)) == len(variables), group)
            problem.distincts.append(AllDifferent(variables, [], source))

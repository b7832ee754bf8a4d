"""Rules that give the outcome of an operation, as the cages of Calcudoku do."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from .. import limits
from ..model.constraints import relations
from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Pair
from ..model.constraints.sequences import Sequences
from ..model.diagram import Diagram
from ..model.groups import Groups
from ..model.puzzle import MatrixPuzzle
from ..model.rules.looks import Cage, Dot
from ..model.rules.rule import Argument, Rule, number_within, rule_kind


def _divided(left: int, value: int) -> int | None:
    """What the other cells must multiply to."""
    return left // value if value and not left % value else None


def _is_one(left: int) -> bool:
    return left == 1


def _with_zero(has_zero: bool, value: int) -> bool:
    return has_zero or not value


@rule_kind(
    "product",
    "Product",
    "The cells multiply to the number.",
    example="product 12 r1c2 r2c2 r2c3",
    sentence="The digits in a cage marked × multiply to its number.",
    argument=Argument.NUMBER,
    fewest_cells=1,
    noun="the cage",
    measure=lambda held, puzzle: prod(held),
    look=Cage("{number}×", hue=265),
)
def product(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    automaton = (rule.number, _divided, _is_one) if rule.number else (False, _with_zero, bool)
    diagram = Diagram.of_automaton(puzzle.domain, groups.length, *automaton)
    yield Sequences(groups, diagram, fault=f"cannot multiply to {rule.number}")


@rule_kind(
    "difference",
    "Difference",
    "The two cells differ by the number.",
    example="difference 2 r1c1 r1c2",
    sentence="Digits joined by a numbered white dot differ by that number.",
    keywords="kropki white dot",
    argument=Argument.NUMBER,
    fewest_cells=2,
    most_cells=2,
    validate=number_within(0, 2 * limits.CELL_VALUE),
    measure=lambda held, puzzle: max(held) - min(held),
    look=Dot(black=False, label="{number}"),
)
def difference(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(groups, relations.exactly_apart(rule.number))


@rule_kind(
    "ratio",
    "Ratio",
    "One cell is that many times the other.",
    example="ratio 3 r1c1 r1c2",
    sentence="Of two digits joined by a numbered black dot, one is that many times the other.",
    keywords="kropki black dot",
    argument=Argument.NUMBER,
    fewest_cells=2,
    most_cells=2,
    validate=number_within(1, limits.RATIO),
    measure=lambda held, puzzle: max(1, max(map(abs, held)) // max(1, min(map(abs, held)))),
    look=Dot(black=True, label="{number}"),
)
def ratio(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(groups, relations.in_ratio(rule.number))


class _Operands(NamedTuple):
    """The largest value so far, and the sum and product of the others; None once those are lost."""

    wanted: int
    ceiling: int | None  # the greatest value, where all are positive: nothing can shrink then
    largest: int | None = None
    total: int | None = 0
    product: int | None = 1

    def joined(self, value: int) -> "_Operands | None":
        wanted, ceiling, largest, total, product = self
        if largest is None:
            return self._replace(largest=value)
        other, largest = sorted((largest, value))
        total = None if total is None else total + other
        product = None if product is None else product * other
        if ceiling and total and total > max(wanted, ceiling - wanted):
            total = None
        if ceiling and product and wanted % product and abs(wanted) * product > ceiling:
            product = None
        is_lost = total is None and product is None
        return None if is_lost else _Operands(wanted, ceiling, largest, total, product)

    def give_wanted(self) -> bool:
        wanted, _, largest, total, product = self
        assert largest is not None
        if total is not None and wanted in (largest + total, largest - total):
            return True
        return product is not None and (
            wanted == largest * product or (product != 0 and largest == wanted * product)
        )


@rule_kind(
    "result",
    "Result",
    "Adding, subtracting, multiplying or dividing, from the largest cell on, gives the number.",
    example="result 6 r1c2 r2c2 r2c3",
    demand="makes {number} by one of the four operations",
    sentence="Adding, subtracting, multiplying or dividing the digits in a cage marked ?, from "
    "the largest on, gives its number.",
    argument=Argument.NUMBER,
    fewest_cells=1,
    noun="the cage",
    measure=lambda held, puzzle: sum(held),
    look=Cage("{number}?", hue=330),
)
def result(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    domain = puzzle.domain
    start = _Operands(rule.number, domain.high if domain.low > 0 else None)
    automaton = start, _Operands.joined, _Operands.give_wanted
    diagram = Diagram.of_automaton(domain, groups.length, *automaton)
    yield Sequences(groups, diagram, fault=f"cannot give {rule.number} by any operation")

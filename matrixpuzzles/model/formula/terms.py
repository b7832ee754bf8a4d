"""What the parts of a formula mean: the steps that give each, and where it is defined.

`and`, `or` and a chain of comparisons leave unevaluated what Python would: `b = 0 or a // b = 2`
holds where b is 0.
"""

from collections.abc import Callable
from typing import NamedTuple

from ... import limits
from ...errors import PuzzleError
from .evaluation import TooLargeNumberError, bounds
from .program import Builder, Instruction, Op, Program, sliced


class Term(NamedTuple):
    value: int  # the steps that give it, and whether it could be worked out
    defined: int
    is_condition: bool = False


class TermBuilder:
    """Makes terms from terms. `error` puts the cause of a refusal at its place in the text."""

    def __init__(self, error: Callable[[str], PuzzleError]) -> None:
        self._build, self.error, self._work = Builder(), error, 0

    def program(self, condition: Term) -> Program:
        verdict = self._build.all_of([condition.defined, condition.value])
        program, members = sliced(tuple(self._build.steps), verdict)
        return tuple(
            step._replace(constant=members[step.constant]) if step.op is Op.CELL else step
            for step in program
        )

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > limits.FORMULA_CELLS * 4:
            raise self.error("it grows too large to handle: state it as several rules")

    # Conditions

    def either(self, terms: list[Term]) -> Term:
        return self._until(terms, lambda truth: truth, self._build.any_of)

    def both(self, terms: list[Term]) -> Term:
        return self._until(terms, self._build.negation, self._build.all_of)

    def _until(
        self, terms: list[Term], decides: Callable[[int], int], join: Callable[[list[int]], int]
    ) -> Term:
        """Terms of which only those count as evaluated that no earlier one `decides`."""
        if len(terms) == 1:
            return terms[0]
        build, defined = self._build, terms[-1].defined
        for term in reversed(terms[:-1]):
            if defined != build.true:
                defined = build.any_of([decides(build.truth(term.value)), defined])
            defined = build.all_of([term.defined, defined])
            self.spend(len(build.steps[defined].operands))
        return Term(join([term.value for term in terms]), defined, is_condition=True)

    def negation(self, term: Term) -> Term:
        return Term(self._build.negation(term.value), term.defined, is_condition=True)

    def comparison(self, sign: str, left: Term, right: Term) -> Term:
        defined = self._build.all_of([left.defined, right.defined])
        return Term(self._compared(sign, left.value, right.value), defined, is_condition=True)

    def _compared(self, sign: str, left: int, right: int) -> int:
        left, right = (right, left) if ">" in sign else (left, right)
        gap = self._build.linear([(left, 1), (right, -1)], int(sign in "<>"))
        return self._build.test({"=": Op.ZERO, "!=": Op.NONZERO}.get(sign, Op.NONPOSITIVE), gap)

    # Numbers

    def number(self, number: int) -> Term:
        return Term(self._build.number(number), self._build.true)

    def cell(self, member: int) -> Term:
        return Term(self._build.cell(member), self._build.true)

    def weighted(self, terms: list[Term], weights: list[int]) -> Term:
        values = (term.value for term in terms)
        return self._of(self._build.linear(zip(values, weights, strict=True)), *terms)

    def product(self, factors: list[Term]) -> Term:
        if len(factors) == 1:
            return factors[0]
        return self._of(self._build.product(each.value for each in factors), *factors)

    def division(self, op: Op, number: Term, divisor: Term) -> Term:
        return self._partial(op, number, divisor, self._build.test(Op.NONZERO, divisor.value))

    def power(self, base: Term, exponent: Term) -> Term:
        allowed = self._build.test(Op.NONPOSITIVE, self._build.linear([(exponent.value, -1)]))
        return self._partial(Op.POWER, base, exponent, allowed)

    def call(self, function: str, arguments: list[Term]) -> Term:
        build, values = self._build, [term.value for term in arguments]
        match function:
            case "abs":
                value = build.step(Op.ABS, *values)
            case "count":
                wanted, *others = values
                self.spend(len(others) * len(build.steps[wanted].operands))
                value = build.linear((self._compared("=", each, wanted), 1) for each in others)
            case "sum":
                value = build.linear((each, 1) for each in values)
            case "product":
                value = build.product(values)
            case _:
                value = build.folded(Op.MIN if function == "min" else Op.MAX, values)
        return self._of(value, *arguments)

    def _partial(self, op: Op, left: Term, right: Term, allowed: int) -> Term:
        """An operation that is defined only where a condition is met."""
        numbers = [self._build.number_in(each.value) for each in (left, right)]
        value = self._build.step(op, left.value, right.value)
        if numbers[0] is not None and numbers[1] is not None:
            operands = (Instruction(Op.LINEAR, constant=each or 0) for each in numbers)
            try:
                value = self._build.number(
                    bounds((*operands, Instruction(op, (0, 1))), (0, 0))[-1][0]
                )
            except TooLargeNumberError as error:
                raise self.error(error.cause) from None
        return self._of(value, left, right, Term(allowed, allowed))

    def _of(self, value: int, *terms: Term) -> Term:
        """A step that was worked out from the terms."""
        step = self._build.steps[value]
        self.spend(len(step.operands) // 4)
        if max(map(abs, (step.constant, *step.weights))) > limits.FORMULA_VALUE:
            raise self.error(TooLargeNumberError().cause)
        return Term(value, self._build.all_of(term.defined for term in terms))

"""States a formula to CP-SAT, with an auxiliary variable for each of its steps."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.formula.evaluation import bounds
from matrixpuzzles.model.formula.program import Instruction, Op

from .library import cp_model

Number: TypeAlias = Any  # a variable, or a linear expression of such
Span: TypeAlias = tuple[int, int]

_HIGHEST_EXPONENT = 64  # only -1, 0 and 1 can have a higher one


def add_formula(
    model: cp_model.CpModel, formula: Formula, cells: Sequence[Number]
) -> Iterator[int]:
    """It yields the size of each part that it adds."""
    steps, spans, known = _Steps(model), bounds(formula.program, formula.span), []
    for step, span in zip(formula.program, spans, strict=True):
        if step.op is Op.CELL:
            known.append(cells[step.constant])
        else:
            operands = [(known[each], spans[each]) for each in step.operands]
            known.append(steps.result(step, operands, span))
        yield 4 + len(step.operands)
    model.add(known[-1] == 1)


class _Steps:
    def __init__(self, model: cp_model.CpModel) -> None:
        self._model = model

    def result(self, step: Instruction, operands: list[tuple[Number, Span]], span: Span) -> Number:
        numbers = [number for number, _ in operands]
        match step.op:
            case Op.LINEAR:
                total = cp_model.LinearExpr.weighted_sum(numbers, list(step.weights))
                return self._equal_to(total + step.constant, span)
            case Op.MIN | Op.MAX | Op.ABS:
                return self._extreme(step.op, numbers, span)
            case Op.PRODUCT:
                return self._products(operands)[-1]
            case Op.QUOTIENT | Op.REMAINDER:
                return self._divided(*operands)[step.op is Op.REMAINDER]
            case Op.POWER:
                return self._power(operands[0], operands[1], span)
        return self._test(step.op, numbers[0])

    def _new(self, span: Span) -> Number:
        return self._model.new_int_var(*span, "")

    def _equal_to(self, number: Number, span: Span) -> Number:
        result = self._new(span)
        self._model.add(result == number)
        return result

    def _test(self, op: Op, number: Number) -> Number:
        zero = cp_model.Domain(cp_model.INT_MIN if op is Op.NONPOSITIVE else 0, 0)
        wanted = zero.complement() if op is Op.NONZERO else zero
        holds = self._model.new_bool_var("")
        for flag, domain in ((holds, wanted), (~holds, wanted.complement())):
            self._model.add_linear_expression_in_domain(number, domain).only_enforce_if(flag)
        return holds

    def _extreme(self, op: Op, numbers: list[Number], span: Span) -> Number:
        result, model = self._new(span), self._model
        add = model.add_min_equality if op is Op.MIN else model.add_max_equality
        add(result, [numbers[0], -numbers[0]] if op is Op.ABS else numbers)
        return result

    def _products(self, factors: list[tuple[Number, Span]]) -> list[Number]:
        """Of the first factor, the first two, and so on."""
        products, span = [factors[0][0]], factors[0][1]
        for factor, ends in factors[1:]:
            corners = [left * right for left in span for right in ends]
            span = min(corners), max(corners)
            products.append(self._new(span))
            self._model.add_multiplication_equality(products[-1], [products[-2], factor])
        return products

    def _divided(self, *operands: tuple[Number, Span]) -> tuple[Number, Number]:
        """The quotient and the remainder. CP-SAT's own division would round towards zero."""
        (number, span), (divisor, (low, high)) = operands
        model, size = self._model, max(-span[0], span[1])
        is_zero = self._test(Op.ZERO, divisor)
        least_divisor = max(1, low, -high)
        most = size // least_divisor + 1
        quotient, remainder = self._new((-most, most)), self._new((min(low, 0), max(high, 0)))
        whole = self._products([(quotient, (-most, most)), (divisor, (low, high))])[-1]
        model.add(whole + remainder == number).only_enforce_if(~is_zero)
        for result in (quotient, remainder):
            model.add(result == 0).only_enforce_if(is_zero)
        for sign in (1, -1):
            has_sign = ~self._test(Op.NONPOSITIVE, sign * divisor)
            model.add(sign * remainder >= 0).only_enforce_if(has_sign)
            model.add(sign * remainder < sign * divisor).only_enforce_if(has_sign)
        return quotient, remainder

    def _power(self, base: tuple[Number, Span], power: tuple[Number, Span], span: Span) -> Number:
        exponent, (lowest, highest) = power
        if highest > _HIGHEST_EXPONENT:  # then only its parity matters
            parity = self._divided(power, (self._model.new_constant(2), (2, 2)))[1]
            exponent = self._extreme(Op.MIN, [exponent, 2 + parity], (min(lowest, 2), 3))
            highest = 3
        highest = max(highest, 1)
        place = self._extreme(Op.MAX, [exponent + 1, 0], (0, highest + 1))
        result = self._new(span)
        powers = self._products([base] * highest)
        self._model.add_element(place, [0, 1, *powers], result)
        return result

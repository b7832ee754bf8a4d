"""Evaluates a program on intervals. Where each holds one number, so does the result.

That bounds a formula's numbers, judges a board that is partly filled, and prunes a diagram.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from ... import limits
from ...errors import PuzzleError
from .program import Instruction, Op, Program

Numbers: TypeAlias = Any  # an array of whole numbers, or one of them
Interval: TypeAlias = tuple[Numbers, Numbers]  # both ends included


class TooLargeNumberError(PuzzleError):
    def __init__(self) -> None:
        cause = f"it is too large: its numbers could pass ±{limits.FORMULA_VALUE:,}"
        super().__init__(cause)


def evaluate(program: Program, lows: Numbers, highs: Numbers) -> Interval:
    """The verdict, from the ends (member, ...) for each cell. `bounds` must have passed them."""
    known: list[Interval] = []
    is_full = np.array_equal(lows, highs)  # which is several times quicker to work out
    for step in program:
        if step.op is Op.CELL:
            known.append((lows[step.constant], highs[step.constant]))
        elif is_full:
            number = exact(step, [known[each][0] for each in step.operands])
            known.append((number, number))
        else:
            known.append(interval(step, [known[each] for each in step.operands]))
    return known[-1]


@lru_cache(maxsize=1024)
def bounds(program: Program, span: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    """Of each step, for cells within the span. It refuses a program that could overflow."""
    known: list[tuple[int, int]] = []
    for step in program:
        operands = [known[each] for each in step.operands]
        _require_small(step, operands)
        low, high = span if step.op is Op.CELL else interval(step, operands)
        known.append((int(low), int(high)))
    return tuple(known)


def _require_small(step: Instruction, operands: Sequence[tuple[int, int]]) -> None:
    sizes, most = [max(-low, high, 1) for low, high in operands], limits.FORMULA_VALUE
    size = 0
    if step.op is Op.LINEAR:
        size = abs(step.constant) + sum(
            abs(w) * s for w, s in zip(step.weights, sizes, strict=True)
        )
    elif step.op is Op.PRODUCT:
        size = reduce(lambda left, right: min(left * right, most + 1), sizes)
    elif step.op in (Op.QUOTIENT, Op.REMAINDER) and operands[1][0] < operands[1][1]:
        size = sizes[0] * sizes[1]  # solvers multiply the quotient back
    elif step.op is Op.POWER:
        size = sizes[0] ** min(max(operands[1][1], 0), most.bit_length())
    if size > most:
        raise TooLargeNumberError


def exact(step: Instruction, operands: Sequence[Numbers]) -> Numbers:
    first = operands[0] if operands else 0
    match step.op:
        case Op.LINEAR:
            return sum((w * x for w, x in zip(step.weights, operands, strict=True)), step.constant)
        case Op.PRODUCT | Op.MIN | Op.MAX:
            return reduce(_FOLDS[step.op], operands)
        case Op.QUOTIENT | Op.REMAINDER:
            divide = np.floor_divide if step.op is Op.QUOTIENT else np.remainder
            is_zero = operands[1] == 0
            return np.where(is_zero, 0, divide(first, operands[1] + is_zero))
        case Op.POWER:
            return np.where(operands[1] < 0, 0, np.power(first, np.maximum(operands[1], 0)))
        case Op.ABS:
            return np.abs(first)
    return _TESTS[step.op](first, 0).astype(np.int64)


_FOLDS: dict[Op, Any] = {Op.PRODUCT: np.multiply, Op.MIN: np.minimum, Op.MAX: np.maximum}
_TESTS: dict[Op, Any] = {Op.ZERO: np.equal, Op.NONZERO: np.not_equal, Op.NONPOSITIVE: np.less_equal}


def interval(step: Instruction, operands: Sequence[Interval]) -> Interval:
    """All that a step can give. Mostly that is found at a few telling values of each operand."""
    match step.op:
        case Op.LINEAR:
            ends = [x if w > 0 else x[::-1] for w, x in zip(step.weights, operands, strict=True)]
            return exact(step, [low for low, _ in ends]), exact(step, [high for _, high in ends])
        case Op.MIN | Op.MAX:
            return exact(step, [x[0] for x in operands]), exact(step, [x[1] for x in operands])
        case Op.PRODUCT:
            return reduce(lambda left, right: _hull(step, left, right), operands)
        case Op.QUOTIENT:
            return _hull(step, operands[0], _with(operands[1], -1, 0, 1))
        case Op.POWER:
            exponent = operands[1]
            return _hull(step, _with(operands[0], 0), _with(exponent, 0, exponent[1] - 1))
        case Op.REMAINDER:
            return _remainders(step, *operands)
    return _hull(step, _with(operands[0], 0))


def _with(ends: Interval, *numbers: Numbers) -> tuple[Numbers, ...]:
    """The ends, and what between them is nearest to each of the numbers."""
    return (*ends, *(np.minimum(np.maximum(each, ends[0]), ends[1]) for each in numbers))


def _hull(step: Instruction, *choices: Sequence[Numbers]) -> Interval:
    results = [exact(step, operands) for operands in product(*choices)]
    return reduce(np.minimum, results), reduce(np.maximum, results)


def _remainders(step: Instruction, number: Interval, divisor: Interval) -> Interval:
    is_known = (number[0] == number[1]) & (divisor[0] == divisor[1])
    known = exact(step, [number[0], divisor[0]])
    low, high = np.minimum(0, divisor[0] + 1), np.maximum(0, divisor[1] - 1)
    return np.where(is_known, known, low), np.where(is_known, known, high)

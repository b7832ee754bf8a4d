"""A formula as a list of steps, each of which works on earlier ones. The last is its verdict.

Every step is defined for all numbers: to divide by zero, or to raise to a negative power, gives 0.
The parser adds the steps that then break the rule.
"""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias


class Op(Enum):
    CELL = auto()  # the member of the group that `constant` counts to
    LINEAR = auto()  # `constant`, plus each operand times its weight
    PRODUCT = auto()
    MIN = auto()  # `and` is the least of its conditions
    MAX = auto()  # and `or` the greatest
    QUOTIENT = auto()
    REMAINDER = auto()
    POWER = auto()
    ABS = auto()
    ZERO = auto()  # these three are 1 if their operand is so, else 0
    NONZERO = auto()
    NONPOSITIVE = auto()


TESTS = (Op.ZERO, Op.NONZERO, Op.NONPOSITIVE)
ASSOCIATIVE = (Op.LINEAR, Op.PRODUCT, Op.MIN, Op.MAX)


class Instruction(NamedTuple):
    op: Op
    operands: tuple[int, ...] = ()  # earlier steps
    weights: tuple[int, ...] = ()
    constant: int = 0


Program: TypeAlias = tuple[Instruction, ...]


def sliced(program: Program, last: int) -> tuple[Program, tuple[int, ...]]:
    """Just the steps that one step rests on, and the members that its cells 0, 1, … stand for."""
    needed, waiting = {last}, [last]
    while waiting:
        fresh = set(program[waiting.pop()].operands) - needed
        needed |= fresh
        waiting += fresh
    renamed = {old: new for new, old in enumerate(sorted(needed))}
    steps, members = [], []
    for old in renamed:
        step = program[old]
        if step.op is Op.CELL:
            members.append(step.constant)
            step = step._replace(constant=len(members) - 1)
        steps.append(step._replace(operands=tuple(renamed[each] for each in step.operands)))
    return tuple(steps), tuple(members)


@lru_cache(maxsize=1024)
def conjuncts(program: Program) -> tuple[tuple[Program, tuple[int, ...]], ...]:
    """The conditions that must all hold, each as `sliced` gives it."""
    verdict = program[-1]
    parts = verdict.operands if verdict.op is Op.MIN else (len(program) - 1,)
    return tuple(sliced(program, part) for part in parts)


def linear_form(program: Program) -> tuple[Op, list[int], int] | None:
    """If it only tests a weighted sum of its cells less a number: the test, weights and number."""
    test, cells = program[-1], sum(step.op is Op.CELL for step in program)
    if test.op not in TESTS:
        return None
    total = program[test.operands[0]]
    if total.op is Op.CELL:
        return test.op, [1], 0
    if total.op is not Op.LINEAR or len(program) != cells + 2:
        return None
    return test.op, list(total.weights), -total.constant


class Builder:
    """Makes each step once, and keeps sums flat. A step is known by its index."""

    def __init__(self) -> None:
        self.steps: list[Instruction] = []
        self._indices: dict[Instruction, int] = {}
        self._conditions: set[int] = set()  # the steps that are 1 or 0
        self.true = self.number(1)
        self._conditions |= {self.true, self.number(0)}

    def step(self, op: Op, *operands: int) -> int:
        return self._add(Instruction(op, operands))

    def _add(self, step: Instruction) -> int:
        if step not in self._indices:
            self._indices[step] = len(self.steps)
            self.steps.append(step)
        return self._indices[step]

    def number(self, number: int) -> int:
        return self._add(Instruction(Op.LINEAR, constant=number))

    def number_in(self, index: int) -> int | None:
        """The step's value, if that is a plain number."""
        step = self.steps[index]
        return step.constant if step.op is Op.LINEAR and not step.operands else None

    def cell(self, member: int) -> int:
        return self._add(Instruction(Op.CELL, constant=member))

    def linear(self, terms: Iterable[tuple[int, int]], constant: int = 0) -> int:
        """The sum of steps, each with its weight."""
        weights: dict[int, int] = {}
        for index, weight in terms:
            for inner, factor in self._terms_of(index).items():
                weights[inner] = weights.get(inner, 0) + weight * factor
            if self.steps[index].op is Op.LINEAR:
                constant += weight * self.steps[index].constant
        operands = tuple(sorted(index for index, weight in weights.items() if weight))
        kept = tuple(weights[index] for index in operands)
        if kept == (1,) and not constant:
            return operands[0]
        return self._add(Instruction(Op.LINEAR, operands, kept, constant))

    def _terms_of(self, index: int) -> Mapping[int, int]:
        step = self.steps[index]
        is_sum = step.op is Op.LINEAR
        return dict(zip(step.operands, step.weights, strict=True)) if is_sum else {index: 1}

    def product(self, factors: Iterable[int]) -> int:
        weight, unknown = 1, []
        for index in factors:
            number = self.number_in(index)
            weight *= 1 if number is None else number
            unknown += [index] if number is None else []
        whole = self.folded(Op.PRODUCT, unknown) if unknown else self.true
        return self.linear([(whole, weight)])

    def folded(self, op: Op, operands: Iterable[int]) -> int:
        """A product, minimum or maximum of one or more steps."""
        flat: list[int] = []
        for index in operands:
            # A product would double in length with each squaring.
            is_alike = self.steps[index].op is op and op is not Op.PRODUCT
            flat += self.steps[index].operands if is_alike else [index]
        flat = sorted(flat if op is Op.PRODUCT else set(flat))
        return flat[0] if len(flat) == 1 else self.step(op, *flat)

    # Conditions

    def test(self, op: Op, operand: int) -> int:
        if (number := self.number_in(operand)) is not None:
            holds = {Op.ZERO: number == 0, Op.NONZERO: number != 0, Op.NONPOSITIVE: number <= 0}
            return self.number(int(holds[op]))
        return self._condition(self.step(op, operand))

    def truth(self, index: int) -> int:
        return index if index in self._conditions else self.test(Op.NONZERO, index)

    def negation(self, index: int) -> int:
        step = self.steps[index]
        if step.op is Op.NONPOSITIVE:
            return self.test(Op.NONPOSITIVE, self.linear([(step.operands[0], -1)], 1))
        if step.op in TESTS:
            return self.test(Op.NONZERO if step.op is Op.ZERO else Op.ZERO, step.operands[0])
        return self.test(Op.ZERO, index)

    def all_of(self, indices: Iterable[int]) -> int:
        open_ones = [each for each in map(self.truth, indices) if each != self.true]
        return self._condition(self.folded(Op.MIN, open_ones)) if open_ones else self.true

    def any_of(self, indices: Iterable[int]) -> int:
        conditions = list(map(self.truth, indices))
        if self.true in conditions:
            return self.true
        return self._condition(self.folded(Op.MAX, conditions))

    def _condition(self, index: int) -> int:
        self._conditions.add(index)
        return index

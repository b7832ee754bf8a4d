"""Compiles a program to a diagram, a cell at a time.

A node is what must be remembered of the cells so far: the steps that are known by then, and that a
later step still needs.
"""

from functools import lru_cache

import numpy as np

from ... import limits
from ..cells import Board, Indices
from ..diagram import Diagram, EdgeLayer, TooManyEdgesError, distinct_rows
from ..values import Values
from .evaluation import Interval, bounds, exact, interval
from .program import ASSOCIATIVE, Instruction, Op, Program

_FEW_NODES = 64  # pruning so few costs more than it saves
_NUMBERS_PER_CALL = 500  # what numpy gets through in the time that one call takes
_NUMBERS_PER_EDGE = 40  # what may be worked out for each edge that may be tried
_KNOWN = -1  # the layer of a step that rests on no cell


@lru_cache(maxsize=256)
def compiled(program: Program, values: Values, effort: int) -> tuple[Diagram | None, int]:
    """The diagram, unless it is too large or takes more `effort` (edges tried), and what it took.

    `values` must all differ.
    """
    if effort < values.count:
        return None, 0
    compiler = _Compiler(program, values, effort)
    try:
        diagram = Diagram.reduced(compiler.layers())
    except TooManyEdgesError:
        return None, compiler.spent
    is_small = len(diagram.layers) <= 2 or diagram.edges <= limits.DIAGRAM_EDGES
    return diagram if is_small else None, compiler.spent


class _Compiler:
    def __init__(self, program: Program, values: Values, effort: int) -> None:
        self._steps, self._layer_of = _chained(program)
        self._values, self._length = values, max(self._layer_of) + 1
        self._bounds = bounds(self._steps, values.span)
        self._last_use = [_KNOWN] * len(self._steps)
        self._due: list[list[int]] = [[] for _ in range(self._length + 1)]
        for index, step in enumerate(self._steps):
            self._due[self._layer_of[index]].append(index)
            for each in step.operands:
                self._last_use[each] = max(self._last_use[each], self._layer_of[index])
        self._effort, self._edges, self._numbers = effort, 0, 0

    @property
    def spent(self) -> int:
        return min(self._effort, max(self._edges, self._numbers // _NUMBERS_PER_EDGE))

    def layers(self) -> list[EdgeLayer]:
        layers, nodes = [], 1
        memory: dict[int, Board] = {}
        for place in range(self._length):
            self._edges += nodes * self._values.count
            self._spend(len(memory) + len(self._due[place]), nodes * self._values.count)
            sources, values = np.repeat(np.arange(nodes), self._values.count), self._values.sorted()
            values = np.tile(values, nodes)
            memory = self._advanced(place, {k: v[sources] for k, v in memory.items()}, values)
            if place == self._length - 1:
                targets = memory[len(self._steps) - 1] - 1
            else:
                firsts, targets = distinct_rows(list(memory.values()))
                memory = {index: numbers[firsts] for index, numbers in memory.items()}
                kept, renamed = self._pruned(place, memory, firsts.size)
                memory = {index: numbers[kept] for index, numbers in memory.items()}
                targets, nodes = renamed[targets], kept.size
            live = targets >= 0
            layers.append(EdgeLayer(sources[live], values[live], targets[live]))
        return layers

    def _spend(self, steps: int, edges: int) -> None:
        self._numbers += steps * (edges + _NUMBERS_PER_CALL)
        if self._edges > self._effort or self._numbers > _NUMBERS_PER_EDGE * self._effort:
            raise TooManyEdgesError

    def _advanced(self, place: int, memory: dict[int, Board], values: Board) -> dict[int, Board]:
        """What each edge leads to remembering."""
        for index in self._due[place]:
            step = self._steps[index]
            operands = [memory.get(each, self._bounds[each][0]) for each in step.operands]
            memory[index] = values if step.op is Op.CELL else exact(step, operands)
        verdict = len(self._steps) - 1
        return {k: v for k, v in memory.items() if self._last_use[k] > place or k == verdict}

    def _pruned(self, place: int, memory: dict[int, Board], nodes: int) -> tuple[Indices, Indices]:
        """The nodes to keep, and their new names: -1 if it must fail, one for all that hold."""
        everyone = np.arange(nodes)
        if nodes <= _FEW_NODES:
            return everyone, everyone
        known: dict[int, Interval] = {k: (numbers, numbers) for k, numbers in memory.items()}
        for index, step in enumerate(self._steps):
            if self._layer_of[index] > place and any(each in known for each in step.operands):
                self._spend(3, nodes)
                operands = [known.get(each, self._bounds[each]) for each in step.operands]
                known[index] = interval(step, operands)
        must_hold, may_hold = (end > 0 for end in known[len(self._steps) - 1])
        stand_in = np.where(must_hold, must_hold.argmax(), everyone)
        is_kept = may_hold & (stand_in == everyone)
        return np.flatnonzero(is_kept), np.where(may_hold, is_kept.cumsum()[stand_in] - 1, -1)


def _chained(program: Program) -> tuple[Program, list[int]]:
    """The program with long sums and the like as running totals, and the layer of each step.

    A step's layer is the last cell that it rests on.
    """
    steps: dict[Instruction, int] = {}
    layer_of: list[int] = []

    def add(step: Instruction) -> int:
        if step not in steps:
            layers = (layer_of[each] for each in step.operands)
            layer_of.append(step.constant if step.op is Op.CELL else max(layers, default=_KNOWN))
        return steps.setdefault(step, len(steps))

    renamed: list[int] = []
    for step in program:
        operands = [renamed[each] for each in step.operands]
        if step.op not in ASSOCIATIVE or not operands:
            renamed.append(add(step._replace(operands=tuple(operands))))
            continue
        terms = zip(operands, step.weights or [1] * len(operands), strict=True)
        (first, weight), *rest = sorted(terms, key=lambda term: layer_of[term[0]])
        total = add(Instruction(Op.LINEAR, (first,), (weight,), step.constant))
        for operand, weight in rest:
            total = add(Instruction(step.op, (total, operand), (1, weight)))
        renamed.append(total)
    return tuple(steps), layer_of

"""Global terms, priced anew from all their loci: diagrams, tables, formulas and chains."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import Board, Indices
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.constraint import Constraint
from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.constraints.linear import Linear
from matrixpuzzles.model.constraints.primitives import Pair
from matrixpuzzles.model.constraints.relations import UNBOUNDED, PairTable
from matrixpuzzles.model.constraints.sequences import Sequences
from matrixpuzzles.model.formula.program import TESTS, Instruction, Op, Program

DIAGRAM, TABLE, PROGRAM, CHAIN = range(4)

# A term's loci and its code are stretches of two shared lists. A program's result must lie from
# `low` to `high`. `size` is a diagram's nodes, or the side of a table.
_FIELDS = ("kind", "loci", "loci_end", "code", "code_end", "size", "low", "high")
_TERM = np.dtype([(name, np.int64) for name in _FIELDS])


class GlobalTerms(NamedTuple):
    terms: Any  # records
    loci: NDArray[np.int64]
    code: NDArray[np.int64]
    scratch: NDArray[np.int64]


class GlobalTermTables:
    def __init__(self, alphabet: Board) -> None:
        self._alphabet = alphabet
        self._terms: list[tuple[int, ...]] = []
        self._loci: list[int] = []
        self._code: list[Board] = [np.zeros(0, dtype=np.int64)]
        self._code_end = self._scratch = 0

    def add(self, constraint: Constraint, loci: Indices) -> None:
        """One term for each group of loci."""
        kind, code, size, (low, high) = self._encoded(constraint)
        stretch = self._code_end, self._code_end + code.size
        self._code.append(code)
        self._code_end, self._scratch = stretch[1], max(self._scratch, size)
        for group in loci.tolist():
            first = len(self._loci)
            self._loci += group
            self._terms.append((kind, first, len(self._loci), *stretch, size, low, high))

    def _encoded(self, constraint: Constraint) -> tuple[int, Board, int, tuple[int, int]]:
        match constraint:
            case Sequences(diagram=diagram):
                return (
                    DIAGRAM,
                    diagram.edge_table.ravel(),
                    int(diagram.edge_table[-1, -1]) + 1,
                    (0, 0),
                )
            case Pair(relation=PairTable() as table):
                return TABLE, *self._table(table), (0, 0)
            case Linear(weights=weights):
                cells = [Instruction(Op.CELL, constant=place) for place in range(weights.size)]
                total = Instruction(Op.LINEAR, tuple(range(weights.size)), tuple(weights.tolist()))
                return PROGRAM, *_steps((*cells, total)), constraint.bounds
            case Formula(program=program):
                return PROGRAM, *_measured(program)
            case Chain(span=span):
                return CHAIN, np.zeros(0, dtype=np.int64), 0, span
        raise TypeError(f"evolution has no term for {type(constraint).__name__}")

    def _table(self, table: PairTable) -> tuple[Board, int]:
        verdicts = table.holds(self._alphabet[:, None], self._alphabet)
        return verdicts.ravel().astype(np.int64), self._alphabet.size

    def finished(self) -> GlobalTerms:
        return GlobalTerms(
            np.array(self._terms, dtype=_TERM),
            np.array(self._loci, dtype=np.int64),
            np.concatenate(self._code),
            np.zeros(self._scratch, dtype=np.int64),
        )


def _measured(program: Program) -> tuple[Board, int, tuple[int, int]]:
    """Without its last comparison a formula tells how far off it is."""
    test = program[-1]
    if test.op is Op.NONZERO or test.op not in TESTS or test.operands != (len(program) - 2,):
        return *_steps(program), (1, 1)
    return *_steps(program[:-1]), (0 if test.op is Op.ZERO else -UNBOUNDED, 0)


def _steps(program: Program) -> tuple[Board, int]:
    """Each step as its operation, constant and number of operands, then each with its weight."""
    code = []
    for step in program:
        code += [step.op.value, step.constant, len(step.operands)]
        for operand, weight in zip(step.operands, step.weights or step.operands, strict=True):
            code += [operand, weight]
    return np.array(code, dtype=np.int64), len(program)

"""Lets the two engines take turns, and reports each solution once."""

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options

from .network import Network
from .problem import Problem
from .steps import Steps


def explore(
    puzzle: MatrixPuzzle, problem: Problem, options: Options, limit: int | None, keep: bool
) -> Steps:
    from .propagation import propagate

    yield from propagate(problem, Network(problem), options, limit, keep)

"""Equations that follow from a problem's own, and that propagation alone would not see."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from matrixpuzzles.model.cells import Board

from ..problem import Equation, Problem

_LONGEST = 7  # terms; longer equations hardly prune
_LONGEST_ELIMINATED = 4
_ORDERS = 3  # of elimination, each of which brings other short equations to light
_MOST_ELIMINATED = 64  # equations
_MOST_CELLS = 250_000  # of a matrix of equations


def implied_equations(
    problem: Problem, values: Sequence[int], candidates: list[int]
) -> Iterator[Equation]:
    if not problem.equations or len(problem.equations) * problem.size > _MOST_CELLS:
        return
    stated = _matrix(problem.equations, problem.size)
    rows = _leftovers(_regions(problem, values, candidates), stated)
    # Elimination pays where the sums, and not the groups that differ, are the puzzle's backbone.
    if len(problem.distincts) < len(stated) <= _MOST_ELIMINATED:
        rng = np.random.default_rng(0)
        reduced = (_eliminated(stated, rng.permutation(problem.size)) for _ in range(_ORDERS))
        rows = np.concatenate(
            [rows, *(_no_longer_than(each, _LONGEST_ELIMINATED) for each in reduced)]
        )
    rows = _no_longer_than(rows[rows.any(axis=1)], _LONGEST)
    seen = {row.tobytes() for row in np.concatenate([stated, -stated])}
    for row, opposite in zip(rows, -rows, strict=True):
        if row.tobytes() not in seen:
            seen.update((row.tobytes(), opposite.tobytes()))
            terms = row[:-1].nonzero()[0]
            yield Equation(
                dict(zip(terms.tolist(), row[terms].tolist(), strict=True)), int(row[-1])
            )


def _no_longer_than(rows: Board, terms: int) -> Board:
    return np.asarray(rows[np.count_nonzero(rows[:, :-1], axis=1) <= terms])


def _eliminated(stated: Board, order: Board) -> Board:
    """Gauss-Jordan elimination in whole numbers, for as long as they stay small."""
    rows, unused = stated.copy(), np.ones(len(stated), dtype=bool)
    for variable in order.tolist():
        pivots = np.flatnonzero(rows[:, variable] * unused)
        if not pivots.size:
            continue
        if np.abs(rows[:, :-1]).max() > 2**6 or np.abs(rows[:, -1]).max() > 2**50:
            break
        pivot, unused[pivots[0]] = rows[pivots[0]].copy(), False
        rows = rows * pivot[variable] - rows[:, variable, None] * pivot
        rows[pivots[0]] = pivot
        rows //= np.gcd.reduce(rows, axis=1, keepdims=True).clip(min=1)
    return rows


def _matrix(equations: Sequence[Equation], size: int) -> Board:
    """One equation a row: the weight of each variable, then the total."""
    matrix = np.zeros((len(equations), size + 1), dtype=np.int64)
    for row, equation in zip(matrix, equations, strict=True):
        row[[*equation.weights, size]] = [*equation.weights.values(), equation.total]
    return matrix


def _regions(problem: Problem, values: Sequence[int], candidates: list[int]) -> Board:
    """The sums of houses, which hold each of their values once, and of runs of them."""
    regions = [np.zeros((0, problem.size + 1), dtype=np.int64)]
    for _, family in groupby(problem.distincts, key=lambda each: each.source.constraint):
        houses = []
        for distinct in family:
            ranks = 0
            for variable in distinct.variables:
                ranks |= candidates[variable]
            if ranks.bit_count() == len(distinct.variables):
                total = sum(value for rank, value in enumerate(values) if ranks >> rank & 1)
                houses.append(Equation(dict.fromkeys(distinct.variables, 1), total))
        if houses:
            running = _matrix([Equation({}, 0), *houses], problem.size).cumsum(axis=0)
            first, beyond = np.triu_indices(len(running), 1)
            regions.append(running[beyond] - running[first])
    return np.concatenate(regions)


def _leftovers(regions: Board, stated: Board) -> Board:
    """What a killer's solver calls innies and outies: regions less the sums that lie in them."""
    terms = stated[:, :-1]
    lengths = np.abs(terms).sum(axis=1)
    overlap = (regions[:, :-1].astype(float) @ terms.T).astype(np.int64)
    leftovers = []
    for taken in (overlap == lengths, 2 * overlap > lengths):
        used = taken.any(axis=1)
        leftovers.append(regions[used] - taken[used] @ stated)
    return np.concatenate(leftovers)

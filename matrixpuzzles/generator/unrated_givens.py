"""Where nothing is rated: empty all cells that one solution can spare, then give some back."""

from math import ceil
from random import Random

import numpy as np

from ..logic.masks.backtracking import solutions
from ..logic.masks.bits import bits, union
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..logic.review import drive
from ..model.cells import EMPTY
from ..model.constraints.primitives import Sum
from ..model.puzzle import MatrixPuzzle
from ..search.counting import Count
from ..search.job import Work
from ..search.registry import find_engine
from .symmetry import orbits_of

GIVEN_BACK = {"easy": 0.4, "medium": 0.25, "hard": 0.1, "expert": 0.0}
_EFFORT = 30_000  # to prove one solution; a cell that takes more to spare stays given
_COUNTING_SECONDS, _SLICES_PER_COUNT = 10, 30


def spared(
    solution: MatrixPuzzle, level: str, rng: Random, symmetry: str = "none"
) -> Work[MatrixPuzzle]:
    """Without a level, nothing is given back."""
    layout = Layout.of(solution)
    if layout is None:
        spare = yield from _spare_by_counting(solution, rng)
        return _without(solution, spare[int(GIVEN_BACK.get(level, 0) * len(spare)) :])
    empty, givens = Position.empty(layout), layout.nodes_on(solution.board)
    orbits, gone = [givens & cells for cells in orbits_of(layout, symmetry)], []
    for orbit in rng.sample(orbits, len(orbits)):
        fewer = empty.placing(givens & ~orbit)
        for node in bits(orbit):
            if (yield from solutions(fewer.without(1 << node), 1, _EFFORT)) != []:
                break
        else:
            givens &= ~orbit
            gone.append(orbit)
        yield False
    givens |= union(rng.sample(gone, ceil(GIVEN_BACK.get(level, 0) * len(gone))))
    return solution.with_pins(layout.board(givens) != EMPTY)


def _spare_by_counting(solution: MatrixPuzzle, rng: Random) -> Work[list[int]]:
    """For boards too large for logic: the solvers vouch for many cells at a time."""
    cells = np.flatnonzero(~solution.hole_mask).tolist()
    untried, spare = rng.sample(cells, len(cells)), list[int]()
    at_once, seconds = max(1, solution.size // 2), 0.0
    while untried and seconds < _COUNTING_SECONDS:
        fewer = _without(solution, spare + untried[:at_once])
        is_single, spent = (
            (True, 0.0) if _follows_from_sums(fewer) else (yield from _counted(fewer))
        )
        seconds += spent
        yield False
        spare += untried[:at_once] * is_single
        if is_single or at_once == 1:
            del untried[:at_once]
        at_once = at_once if is_single else (at_once + 1) // 2
    return spare


def _without(solution: MatrixPuzzle, cells: list[int]) -> MatrixPuzzle:
    pins = np.ones(solution.shape, dtype=bool)
    for cell in cells:
        pins.flat[solution.linked(*divmod(cell, solution.shape[1]))] = False
    return solution.with_pins(pins)


def _follows_from_sums(puzzle: MatrixPuzzle) -> bool:
    """Whether it is enough to fill the last cell of a sum, again and again."""
    sums = [each for each in puzzle.stated_constraints() if isinstance(each, Sum)]
    vacant, left = puzzle.vacant.flatten(), -1
    while vacant.sum() != left:
        left = int(vacant.sum())
        for each in sums:
            if each.plus is None or not vacant[each.plus].any():
                groups = each.groups.indices
                vacant[groups[vacant[groups].sum(axis=1) == 1]] = False
    return not left


def _counted(puzzle: MatrixPuzzle) -> Work[tuple[bool, float]]:
    """Whether it was proved to have only one solution, and in how many seconds."""
    if not find_engine(puzzle, lambda method: method.counts):
        return False, _COUNTING_SECONDS / 10
    count = Count(puzzle, limit=1)
    yield from drive(count, _SLICES_PER_COUNT)
    return count.complete, count.seconds

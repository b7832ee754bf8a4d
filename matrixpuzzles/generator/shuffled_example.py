"""A technique's own example, moved at random by the board's symmetries, as a place to search from.

Some patterns hardly ever come by chance. The search keeps only the numbers that make the pattern,
and finds a new solution and new givens around them.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

import numpy as np

from ..logic.lessons import Lesson
from ..logic.masks.backtracking import solutions
from ..logic.masks.bits import bits
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..model.cells import EMPTY, Indices
from ..search.job import Work

_EFFORT_PER_CELL = 1_000
_MOVES = 60


def planted(lesson: Lesson, layout: Layout, rng: Random) -> Work[tuple[int, int] | None]:
    """The example's nodes, and a solution that has them. None where the example does not fit."""
    example = lesson.shown.puzzle
    fits = example.shape == layout.puzzle.shape and example.type_name == layout.puzzle.type_name
    if not (lesson.rungs and fits and layout.is_latin) or example.rules:
        return None
    board = _moved(example.board, layout, rng)
    position = Position.empty(layout)
    for node in bits(nodes := layout.nodes_on(board)):
        if not position.alive >> node & 1:  # a further rule forbids it
            return None
        position = position.placing(1 << node)
    found = yield from solutions(position, 1, _EFFORT_PER_CELL * board.size, rng)
    return (nodes, found[0]) if found else None


def _moved(board: Indices, layout: Layout, rng: Random) -> Indices:
    """With its lines in another order and its values renamed, as far as the houses allow."""
    places = np.arange(board.size).reshape(board.shape)
    houses = {frozenset(house.slots) for house in layout.houses}
    moves = [
        move
        for move in _moves(places)
        if all(frozenset(move[list(house)].tolist()) in houses for house in houses)
    ]
    for move in rng.choices(moves, k=_MOVES) if moves else ():
        board = board.ravel()[move].reshape(board.shape)
    names = np.array(rng.sample(layout.values, layout.width))
    return np.where(board == EMPTY, EMPTY, names[(board - 1).clip(0, layout.width - 1)])


def _moves(places: Indices) -> Iterator[Indices]:
    """The transposition, and each exchange of two equal bands of rows or of columns."""
    side = len(places)
    yield places.T.ravel()
    for height in (each for each in range(1, side) if side % each == 0):
        for first, second in combinations(range(side // height), 2):
            bands = np.arange(side).reshape(-1, height)
            bands[[first, second]] = bands[[second, first]]
            yield places[bands.ravel()].ravel()
            yield places[:, bands.ravel()].ravel()

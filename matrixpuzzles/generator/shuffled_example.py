"""A technique's own example, moved at random by the board's symmetries, as a place to search from.

Some patterns hardly ever come by chance. The search keeps only the numbers that make the pattern,
and finds a new solution and new givens around them.

For the rarer techniques of classic Sudoku even that takes minutes. So `starts.txt` has puzzles
that a long search found, and the search goes on from one of those.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations
from random import Random

import numpy as np

from ..logic.lessons import lessons
from ..logic.masks.backtracking import solutions
from ..logic.masks.bits import bits
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..logic.technique import Example
from ..model.cells import EMPTY, Indices
from ..model.puzzle import MatrixPuzzle
from ..search.job import Work
from .offer import Order

_EFFORT_PER_CELL = 1_000
_MOVES = 60


@cache
def _starts() -> dict[str, list[Example]]:
    starts: dict[str, list[Example]] = {}
    for line in (files(__package__) / "starts.txt").read_text(encoding="utf-8").splitlines():
        board, name = line.split(maxsplit=1)
        starts.setdefault(name, []).append(Example(board))
    return starts


def starts_for(order: Order) -> list[Example]:
    """Puzzles that meet an order for a technique as they are."""
    is_plain = order.sort == "9×9 classic sudoku" and order.symmetry == "none" and not order.rules
    is_met = is_plain and order.level == lessons()[order.technique].level
    return _starts().get(order.technique, []) if is_met else []


def planted(example: MatrixPuzzle, layout: Layout, rng: Random) -> Work[tuple[int, int] | None]:
    """The example's nodes, and a solution that has them. None where the example does not fit."""
    fits = example.shape == layout.puzzle.shape and example.type_name == layout.puzzle.type_name
    if not (fits and layout.is_latin) or example.rules:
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

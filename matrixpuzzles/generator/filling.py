"""A random solution, with the rules of a variant."""

from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import TypeAlias

from ..errors import PuzzleError
from ..logic.masks.backtracking import solutions
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..model.puzzle import MatrixPuzzle
from ..model.recipe import Variant
from ..search.job import Work
from .offer import Order, no_board, solved

# From a blank board and a level to a solution, with any holes and regions that it needs.
Filler: TypeAlias = Callable[[MatrixPuzzle, str, Random], Work[MatrixPuzzle]]

_EFFORT_PER_CELL = 1_000  # a search that has gone astray is better begun again
_OWN_TRIES = 12  # before the solvers are asked, which are slow to load


def filled(order: Order, variant: Variant, rng: Random) -> Work[MatrixPuzzle]:
    late = negatives_of(order, variant)
    blank = order.blank(rule for rule in (*variant.rules, *order.rules) if rule not in late)
    filler = filler_of(variant)
    return filler(blank, order.level, rng) if filler else by_trial(blank, rng)


def negatives_of(order: Order, variant: Variant) -> list[str]:
    """The ordered rules that can only be stated once the clues are there."""
    return [rule for rule in order.rules if any(rule in each.negatives for each in variant.clues)]


def filler_of(variant: Variant) -> Filler | None:
    return resolve_name(variant.filler) if variant.filler else None


def layout_for(puzzle: MatrixPuzzle) -> Layout:
    layout = Layout.of(puzzle)
    if layout is None:
        raise PuzzleError(f"a {puzzle.type_name} of size {puzzle.size} is too large to generate")
    return layout


def by_trial(blank: MatrixPuzzle, rng: Random) -> Work[MatrixPuzzle]:
    layout = layout_for(blank)
    for _ in range(_OWN_TRIES):
        effort = _EFFORT_PER_CELL * blank.playable_count
        if found := (yield from solutions(Position.empty(layout), 1, effort, rng)):
            return blank.with_board(layout.board(found[0]))
        if found == []:
            raise no_board(blank)
    return (yield from solved(blank, rng.getrandbits(32)))

"""The generator that each type names."""

from functools import cache
from pkgutil import resolve_name

from ..model.puzzle import MatrixPuzzle
from ..model.recipe import Recipe
from .by_recipe import offer_of
from .offer import Offer


@cache
def offer_for(puzzle_type: type[MatrixPuzzle]) -> Offer | None:
    named = puzzle_type.generator
    found: Offer | Recipe | None = resolve_name(named) if isinstance(named, str) else named
    if not isinstance(found, Recipe):
        return found
    # A recipe begins with filling the blank board, which then must be a whole puzzle.
    suits = puzzle_type.has_values and not puzzle_type.has_clues
    return offer_of(found, puzzle_type) if suits else None

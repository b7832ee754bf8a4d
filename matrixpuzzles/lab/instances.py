"""Random puzzles of any size that are known to have a solution."""

from collections.abc import Generator
from enum import StrEnum
from pkgutil import resolve_name
from random import Random as PlainRandom
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.random import Generator as Random

from ..errors import PuzzleError
from ..generator.clues import with_clues
from ..generator.filling import filler_of
from ..generator.offer import solved
from ..model.puzzle import MatrixPuzzle
from ..model.recipe import Recipe, Variant
from ..search.slices import outcome_of

# Work that yields after each slice whether it was loading or compiling.
Making: TypeAlias = Generator[bool, None, MatrixPuzzle]

_LEVEL = "medium"  # which decides the sizes of cages and the like


class Pins(StrEnum):
    NONE = "none"
    ONE = "one"
    BLOCK = "block"  # 1 to 9 in reading order, in a 3×3 block at a random place
    SHARE = "share"


class Family:
    """The instances of a type. This one suits any: it pins part of a solved blank board.

    The usual variant of the type's `Recipe` lays the board out, and adds every clue that it has.
    """

    pins: ClassVar[tuple[Pins, ...]] = (Pins.ONE, Pins.SHARE, Pins.NONE)  # the usual one first
    usual_share: ClassVar[float] = 0.3

    def __init__(self, puzzle_type: type[MatrixPuzzle]) -> None:
        self.type = puzzle_type

    def first_size(self, pins: Pins | None) -> int:
        return self.type.sizes.usual

    def require_size(self, size: int, pins: Pins) -> None:
        self.type.require_size(size)

    def instance(self, size: int, pins: Pins, share: float, random: Random) -> MatrixPuzzle:
        """`make`, for those who need not stop in between."""
        return outcome_of(self.make(size, pins, share, random))

    def make(self, size: int, pins: Pins, share: float, random: Random) -> Making:
        blank, variant = self.blank(size, random), self._variant
        for rule in variant.rules:
            blank.add_rule(rule)
        if pins is Pins.NONE and not (variant.clues or variant.filler):
            return blank
        solution = yield from self.solution(blank, random)
        if variant.clues:
            solution, _ = yield from with_clues(solution, variant, _LEVEL, _plain(random))
        cells = solution.playable_count
        count = {Pins.NONE: 0, Pins.ONE: 1}.get(pins, round(share * cells))
        picked = random.choice(cells, count, replace=False, shuffle=False)
        chosen = np.zeros(solution.shape, dtype=bool)
        chosen.flat[
            np.flatnonzero(~solution.hole_mask)[picked] if solution.has_holes else picked
        ] = True
        return solution.with_pins(chosen)

    def blank(self, size: int, random: Random) -> MatrixPuzzle:
        return self.type.blank(size)

    def solution(self, blank: MatrixPuzzle, random: Random) -> Making:
        if filler := filler_of(self._variant):
            return filler(blank, _LEVEL, _plain(random))
        return solved(blank, int(random.integers(2**62)))

    @property
    def _variant(self) -> Variant:
        recipe = self.type.generator
        return next(iter(recipe.variants.values())) if isinstance(recipe, Recipe) else Variant()


def _plain(random: Random) -> PlainRandom:
    return PlainRandom(int(random.integers(2**62)))


def family_of(puzzle_type: type[MatrixPuzzle]) -> Family:
    if puzzle_type.lab_instances is None:
        raise PuzzleError(
            f"there are no experiments on {puzzle_type.type_name}: it has no rules of its own"
        )
    named = puzzle_type.lab_instances
    family: type[Family] = resolve_name(named) if named else Family
    return family(puzzle_type)

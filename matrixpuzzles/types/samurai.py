"""Samurai Sudoku."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Self

import numpy as np

from ..errors import PuzzleError
from ..model.cells import Mask, cell_name, cells_in
from ..model.clue_tools import GIVENS
from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Different
from ..model.geometry import Geometry
from ..model.grid_puzzle import GridPuzzle
from ..model.groups import Groups, Listed, Role
from ..model.puzzle import Sizes
from ..model.recipe import Recipe
from ..model.rules.rule import Rule
from ..model.values import Values

SIDE, GRID, BOX = 21, 9, (3, 3)
CORNERS = {  # the first cell of each grid
    "top left": (0, 0),
    "top right": (0, 12),
    "middle": (6, 6),
    "bottom left": (12, 0),
    "bottom right": (12, 12),
}


class Samurai(GridPuzzle):
    """Five 9×9 Sudokus. The middle one shares each of its corner boxes with another.

    >>> Samurai().playable_count
    369
    """

    type_name = "samurai"
    label = "Samurai"
    summary = "Five Sudokus that share their corner boxes."
    showcase = "samurai-easy"
    clue_tools = (GIVENS,)
    has_fixed_holes = True
    instructions = (
        "Each of the five overlapping grids is a Sudoku: "
        "its rows, columns and boxes hold each digit once."
    )
    sizes = Sizes(SIDE, SIDE, SIDE)
    list_position = 58
    takes_holes = True
    lab_instances = "matrixpuzzles.lab.families:PartlyPinned"
    generator = Recipe(usual_level="medium", usual_symmetry="rotational", easy_share=0.42)

    def __init__(self, size: int = SIDE) -> None:
        super().__init__(size)
        self._hole_mask = _gaps()

    def usual_values(self) -> Values:
        return Values.between(1, GRID)

    @property
    def geometry(self) -> Geometry:
        return Geometry(self.shape, _gaps(), BOX)

    def own_constraints(self) -> Iterator[Constraint]:
        yield from map(Different, _houses())
        yield from self.value_constraints()

    def definition(self) -> dict[str, object]:
        return {}

    def with_holes(self, holes: Mask, rules: Sequence[Rule] | None = None) -> Self:
        other = super().with_holes(holes, rules)
        for cell in cells_in(other.hole_mask != _gaps()):
            where = "between the grids" if _gaps()[cell] else "in a grid"
            raise PuzzleError(f"{cell_name(cell)} is {where}: a Samurai's holes are fixed")
        return other


@cache
def _houses() -> list[Groups]:
    shape, cells = (SIDE, SIDE), np.arange(SIDE * SIDE).reshape(SIDE, SIDE)
    houses: list[Groups] = []
    for name, (top, left) in CORNERS.items():
        grid = cells[top : top + GRID, left : left + GRID]
        for noun, lines, first in (("row", grid, top), ("column", grid.T, left)):
            names = [f"{noun} {first + line + 1} of the {name} grid" for line in range(GRID)]
            houses.append(Listed(shape, lines, names, Role[noun.upper()]))
    boxes = Geometry(shape, _gaps(), BOX).each("box")[0].indices
    return [*houses, Listed(shape, boxes, "the box at {first}", Role.BOX)]


@cache
def _gaps() -> Mask:
    gaps = np.ones((SIDE, SIDE), dtype=bool)
    for top, left in CORNERS.values():
        gaps[top : top + GRID, left : left + GRID] = False
    gaps.flags.writeable = False
    return gaps

"""Sudoku."""

from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Any, Self

import msgspec

from .. import limits
from ..errors import PuzzleError, require_kind
from ..model.cells import Shape
from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Different
from ..model.geometry import Geometry
from ..model.puzzle import Sizes
from ..model.recipe import CAGES, Clues, Lines, Recipe, Variant
from ..model.turns import Turn
from .latin_square import LatinSquare

_THERMOMETERS = Lines({6: 0.15, 5: 0.3, 4: 0.3, 3: 0.2})
_ARROWS = Lines({4: 0.45, 3: 0.35})
_ALL_DOTS = ("all-dots", "all-white-dots", "all-black-dots")


class Sudoku(LatinSquare):
    """The digits (1 to n, unless a `values` rule gives others), once in every row, column and box.

    Boxes are as square as the size allows, and wider than high. A prime size has none.

    >>> Sudoku(6).box, Sudoku(7).box, Sudoku(6, box=(3, 2)).box
    ((2, 3), None, (3, 2))
    """

    type_name = "sudoku"
    label = "Sudoku"
    summary = "Each digit once in every row, column and box."
    showcase = "sudoku-easy"
    clue_tools = ()
    instructions = (
        "Fill the grid so that every row, every column and every box holds each digit once."
    )
    sizes = Sizes(4, 9, limits.SUDOKU_SIDE)
    list_position = 20
    reshaped_by = ("values", "regions")
    generator = Recipe(
        {
            "classic": Variant(),
            "diagonal": Variant(rules=("diagonals",)),
            "jigsaw": Variant(filler="matrixpuzzles.generator.boards.jigsaw:fill"),
            "killer": Variant(clues=(Clues(("cage",), CAGES, all_stay=True),)),
            "thermo": Variant(clues=(Clues(("increasing",), _THERMOMETERS, both_ends=False),)),
            "arrow": Variant(clues=(Clues(("arrow",), _ARROWS, both_ends=False),)),
            "kropki": Variant(
                clues=(Clues(("consecutive", "double"), "neighbours", negatives=_ALL_DOTS),)
            ),
            "sandwich": Variant(
                clues=tuple(Clues(("sandwich",), way, both_ends=False) for way in ("row", "column"))
            ),
        },
        usual_level="medium",
        extra_rules=(
            "anti-knight",
            "anti-king",
            "non-consecutive",
            "diagonals",
            "disjoint-groups",
            "windoku",
        ),
        easy_share=0.42,  # fewer are tedious even where singles suffice
        # Found by trying: the others never came up, or too seldom to wait for.
        fewer_levels={
            (4, "classic"): ("easy",),
            (4, "diagonal"): ("easy",),
            (4, "jigsaw"): ("easy", "hard"),
            (4, "killer"): ("easy", "medium"),
            (4, "thermo"): ("easy",),
            (4, "arrow"): ("easy", "medium"),
            (5, "classic"): ("easy", "hard", "expert"),
            (5, "diagonal"): ("easy", "medium", "hard"),
            (5, "killer"): ("easy", "medium", "hard"),
        },
    )

    def __init__(self, size: int = 9, *, box: Shape | None = None, diagonals: bool = False) -> None:
        super().__init__(size)
        require_kind(box, tuple | list | None, "a height and a width")
        shapes = [(side, self.size // side) for side in range(1, size + 1) if size % side == 0]
        wanted = _usual_box(self.size) if box is None else tuple(box)
        if wanted not in shapes:
            sides = "×".join(map(str, wanted))
            raise PuzzleError(f"boxes of {sides} do not fit a {size}×{size} Sudoku")
        self._box = shapes[shapes.index(wanted)]
        if diagonals:
            self.add_rule("diagonals")

    @classmethod
    def from_definition(cls, shape: Shape, definition: Mapping[str, Any]) -> Self:
        size = super().from_definition(shape, definition).size
        return cls(size, box=msgspec.convert(definition.get("box"), tuple[int, int] | None))

    def definition(self) -> dict[str, Any]:
        return {"box": list(self._box)}

    def turned_definition(self, turn: Turn) -> dict[str, Any]:
        return {"box": list(self._box if 1 in self._box else turn.shape(self._box))}

    @property
    def box(self) -> Shape | None:
        """A box's height and width, or None where there are no boxes or `regions` replace them."""
        return None if 1 in self._box or self.rule("regions") else self._box

    @property
    def geometry(self) -> Geometry:
        return Geometry(self.shape, box=self.box, labels=self._region_labels)

    def task(self) -> str:
        area = "region" if self.rule("regions") else "box" if self.box else ""
        houses = f", every column and every {area}" if area else " and every column"
        digits = "each digit" if self.values_rule else f"each of 1 to {self.size}"
        return f"Fill the grid so that every row{houses} holds {digits} once."

    def _box_constraints(self) -> Iterator[Constraint]:
        if (regions := self.rule("regions")) or self.box:
            for boxes in self.geometry.each("region" if regions else "box"):
                yield Different(boxes, rule=regions)


def _usual_box(size: int) -> Shape:
    height = max(side for side in range(1, isqrt(size) + 1) if size % side == 0)
    return height, size // height

"""Sudoku."""

from collections.abc import Iterable, Mapping
from math import isqrt
from typing import Any, Self

import msgspec
import numpy as np

from .. import limits
from ..errors import PuzzleError, require_kind
from .cells import Shape
from .constraints.constraint import Constraint
from .constraints.groups import Columns, Everything, Listed, Rows, boxes
from .constraints.primitives import Allowed, Different
from .puzzle import MatrixPuzzle, Sizes
from .values import Values


class Sudoku(MatrixPuzzle):
    """The digits 1 to n, once in every row, column and box.

    Boxes are as square as the size allows, and wider than high. A prime size has none.

    >>> Sudoku(6).box, Sudoku(7).box, Sudoku(6, box=(3, 2)).box
    ((2, 3), None, (3, 2))
    """

    type_name = "sudoku"
    label = "Sudoku"
    instructions = (
        "Fill the grid so that every row, every column and every box holds each digit once."
    )
    sizes = Sizes(4, 9, limits.SUDOKU_SIDE)

    def __init__(self, size: int = 9, *, box: Shape | None = None, diagonals: bool = False) -> None:
        super().__init__((size, size))
        require_kind(box, tuple | list | None, "a height and a width")
        shapes = [(side, self.size // side) for side in range(1, size + 1) if size % side == 0]
        wanted = _usual_box(self.size) if box is None else tuple(box)
        if wanted not in shapes:
            sides = "×".join(map(str, wanted))
            raise PuzzleError(f"boxes of {sides} do not fit a {size}×{size} Sudoku")
        self._box, self._digits = shapes[shapes.index(wanted)], Values.between(1, self.size)
        if diagonals:
            self.add_rule("diagonals")

    @classmethod
    def from_definition(cls, shape: Shape, definition: Mapping[str, Any]) -> Self:
        size = super().from_definition(shape, definition).size
        return cls(size, box=msgspec.convert(definition.get("box"), tuple[int, int] | None))

    def definition(self) -> dict[str, Any]:
        return {"box": list(self._box)}

    @property
    def box(self) -> Shape | None:
        """A box's height and width, or None where there are no boxes or `regions` replace them."""
        return None if 1 in self._box or self.rule("regions") else self._box

    @property
    def domain(self) -> Values:
        return self._digits

    def own_constraints(self) -> Iterable[Constraint]:
        yield Different(Rows(self.shape))
        yield Different(Columns(self.shape))
        if rule := self.rule("regions"):
            cells = np.argsort(rule.labels, kind="stable").reshape(self.shape)
            names = [f"region {rule.labels[first]}" for first in cells[:, 0]]
            yield Different(Listed(self.shape, cells, names), rule=rule)
        elif self.box:
            yield Different(boxes(self.size, self.box))
        yield Allowed(Everything(self.shape), self.domain)


def _usual_box(size: int) -> Shape:
    height = max(side for side in range(1, isqrt(size) + 1) if size % side == 0)
    return height, size // height

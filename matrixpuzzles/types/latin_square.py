"""The Latin square, on which several other types are built."""

from collections.abc import Iterator
from typing import ClassVar

from .. import limits
from ..errors import PuzzleError
from ..model.clue_tools import GIVENS, ClueTool
from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Allowed, Different
from ..model.grid_puzzle import GridPuzzle
from ..model.groups import Columns, Rows
from ..model.puzzle import Sizes
from ..model.recipe import Recipe
from ..model.values import Values


class LatinSquare(GridPuzzle):
    """The digits (1 to n, unless a `values` rule gives others), once in every row and column.

    >>> import matrixpuzzles as mp
    >>> mp.count(LatinSquare(4), limit=None).count
    576
    """

    type_name = "latin-square"
    label = "Latin square"
    summary = "Each digit once in every row and column."
    showcase = "latin-square-easy"
    clue_tools: ClassVar[tuple[ClueTool, ...]] = (GIVENS,)
    instructions = "Fill the grid so that every row and every column holds each digit once."
    sizes = Sizes(2, 6, limits.SUDOKU_SIDE)
    list_position = 50
    is_latin = True
    reshaped_by: ClassVar[tuple[str, ...]] = ("values",)
    lab_instances = "matrixpuzzles.lab.families:LatinSquares"
    generator = Recipe(
        fewer_levels={
            **{(size, "classic"): ("easy",) for size in (2, 3, 4)},
            (5, "classic"): ("easy", "hard", "expert"),
        }
    )

    def task(self) -> str:
        return self.instructions + ("" if self.values_rule else f" Use 1 to {self.size}.")

    def require_stock(self, values: Values) -> None:
        if not values.count == values.distinct.count == self.size:
            raise PuzzleError(
                f"this {self.label} needs {self.size} different digits, each listed once"
            )

    def own_constraints(self) -> Iterator[Constraint]:
        """Without `own_rules`, which would take longer to read than a 9×9 takes to solve."""
        yield from (Different(Rows(self.shape)), Different(Columns(self.shape)))
        yield from self._box_constraints()
        yield Allowed(self.geometry.everything, self.domain, rule=self.values_rule)

    def _box_constraints(self) -> Iterator[Constraint]:
        return iter(())

"""The binary puzzle."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..errors import PuzzleError
from ..model.cells import Shape, cells_at
from ..model.clue_tools import GIVENS, ClueTool
from ..model.constraints.constraint import Constraint, Violation
from ..model.constraints.linear import Linear
from ..model.constraints.primitives import Stock
from ..model.geometry import Geometry
from ..model.grid_puzzle import GridPuzzle
from ..model.groups import Columns, Rows
from ..model.puzzle import Sizes
from ..model.recipe import Recipe, Variant
from ..model.values import Values

_FILLER = "matrixpuzzles.generator.boards.binary:fill"
_BITS = Values.between(0, 1)
_LINES = (1, 2, 6, 14, 34)  # of each even length; longer ones outnumber the largest side


class Binary(GridPuzzle):
    """0 and 1, as many of each in every row and column, and never three alike in a line.

    >>> import matrixpuzzles as mp
    >>> mp.count(Binary(4), limit=None).count
    90
    """

    type_name = "binary"
    label = "Binary puzzle"
    common_noun = "binary puzzle"
    summary = "As many 0s as 1s, and never three in a row."
    showcase = "binary-easy"
    clue_tools = GIVENS, ClueTool("Distinct lines", ("distinct-lines",))
    fills_by_click = True
    instructions = (
        "Fill the grid with 0 and 1, as many of each in every row and column, "
        "and never three alike next to each other in a line."
    )
    sizes = Sizes(2, 10, 40)
    list_position = 57
    is_square = False
    lab_instances = "matrixpuzzles.lab.families:PartlyPinned"
    generator = Recipe(
        {
            "classic": Variant(filler=_FILLER),
            "distinct-lines": Variant(rules=("distinct-lines",), filler=_FILLER),
        },
        smallest=4,
        largest=20,
        usual_level="medium",
        fewer_levels={
            (4, "classic"): ("easy",),
            (4, "distinct-lines"): ("easy", "medium"),
            (6, "classic"): ("easy", "medium", "expert"),
        },
    )

    @classmethod
    def require_size(cls, size: int) -> None:
        super().require_size(size)
        if size % 2:
            raise PuzzleError(f"a line of {size} cells cannot hold as many 0s as 1s: make it even")

    def usual_values(self) -> Values:
        return _BITS

    def own_constraints(self) -> Iterator[Constraint]:
        yield from _line_constraints(self.shape)
        yield from self.value_constraints()

    def _foreseen(self) -> Iterator[Violation]:
        rule, short, long = self.rule("distinct-lines"), min(self.shape), max(self.shape)
        if rule and short < len(_LINES) * 2 and (ways := _LINES[short // 2]) < long:
            lines = Columns(self.shape) if short == self.size else Rows(self.shape)
            text = (
                f"a line of {short} cells can be filled in only {ways} ways, and there are {long}"
            )
            yield Violation(
                f"{rule.text}: {text}.", cells_at(lines.members(ways), self.shape), rule
            )


@lru_cache(maxsize=4)
def _line_constraints(shape: Shape) -> list[Constraint]:
    found: list[Constraint] = []
    for lines, window in ((Rows(shape), "1x3"), (Columns(shape), "3x1")):
        found.append(Stock(lines, Values((_BITS.span,) * (lines.length // 2))))
        for triples in Geometry(shape).each(window) if lines.length > 2 else ():
            ones = np.ones(3, dtype=np.int64)
            found.append(Linear(triples, ones, 1, 2, _BITS.span, fault="holds three alike"))
    return found

"""The puzzle with no rule but its setter's."""

from .. import limits
from ..model.grid_puzzle import GridPuzzle
from ..model.puzzle import Sizes
from ..model.values import Values


class Custom(GridPuzzle):
    """Any rows and columns, holes anywhere, and the values 1 to 9 unless a rule gives others.

    >>> import matrixpuzzles as mp
    >>> puzzle = Custom(1, 2)
    >>> for rule in ("formula product(cells) = 35 for each row", "increasing each row"):
    ...     _ = puzzle.add_rule(rule)
    >>> mp.solve(puzzle).grid.tolist()
    [[5, 7]]
    """

    type_name = "custom"
    label = "Custom"
    common_noun = "custom puzzle"
    summary = "Any shape and any rules: invent your own."
    showcase = (
        "x 2 . . x\n. . . . .\n. . x . 5\n1 . . . .\nx . . . x\n"
        "renban r2c1 r2c2 r2c3 r1c3\nwhisper r4c2 r5c2 r5c3 r5c4\n"
        "increasing r1c4 r2c4 r2c5\ncage 9 r3c4 r4c4 r4c5"
    )
    instructions = "Fill every cell so that all the rules hold."
    sizes = Sizes(1, 6, limits.CUSTOM_SIDE)
    list_position = 90
    is_square = False
    takes_holes = True
    reshaped_by = ("values", "values from", "values any", "regions")
    generator = lab_instances = None  # it has no rules of its own to make puzzles by

    def task(self) -> str:
        low, high = self.domain.span
        values = "" if self.values_rule else f" Each holds a number from {low} to {high}."
        return self.instructions + values

    def usual_values(self) -> Values:
        return Values.between(1, 9)

"""Futoshiki."""

from ..model.clue_tools import GIVENS, ClueTool
from ..model.puzzle import Sizes
from ..model.recipe import Clues, Recipe, Variant
from .latin_square import LatinSquare


class Futoshiki(LatinSquare):
    """A Latin square whose clues are `less` rules between neighbours.

    >>> import matrixpuzzles as mp
    >>> puzzle = Futoshiki(2)
    >>> _ = puzzle.add_rule("less r1c2 r1c1")
    >>> mp.solve(puzzle).grid.tolist()
    [[2, 1], [1, 2]]
    """

    type_name = "futoshiki"
    label = "Futoshiki"
    summary = "Signs tell which of two neighbours is less."
    showcase = "futoshiki-easy"
    clue_tools = GIVENS, ClueTool("Signs", ("less",))
    instructions = (
        "Every row and every column holds each digit once. "
        "A sign between two cells points at the smaller digit."
    )
    sizes = Sizes(2, 5, 30)
    list_position = 52
    explained_kinds = ("less",)
    lab_instances = "matrixpuzzles.lab.families:CluedSquares"
    generator = Recipe(
        {"classic": Variant(clues=(Clues(("less",), "neighbours"),))},
        smallest=3,
        largest=12,
        usual_level="medium",
        fewer_levels={(3, "classic"): ("easy",)},
    )

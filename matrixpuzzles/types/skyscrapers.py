"""Skyscrapers."""

from ..model.clue_tools import GIVENS, ClueTool
from ..model.puzzle import Sizes
from ..model.recipe import Clues, Recipe, Variant
from .latin_square import LatinSquare


class Skyscrapers(LatinSquare):
    """A Latin square of heights, whose clues are `skyscraper` rules.

    >>> import matrixpuzzles as mp
    >>> puzzle = Skyscrapers(3)
    >>> _ = puzzle.add_rule("skyscraper 3 r1c3:r1c1")
    >>> mp.solve(puzzle).grid.tolist()[0]
    [3, 2, 1]
    """

    type_name = "skyscrapers"
    label = "Skyscrapers"
    summary = "Clues count the towers that are in sight."
    showcase = "skyscrapers-easy"
    clue_tools = ClueTool("Margins", ("skyscraper",), is_a_count=True), GIVENS
    instructions = (
        "Every row and every column holds one tower of each height. "
        "A clue counts the towers that are seen from there: taller ones hide shorter ones."
    )
    sizes = Sizes(2, 5, 20)
    list_position = 53
    explained_kinds = ("skyscraper",)
    lab_instances = "matrixpuzzles.lab.families:CluedSquares"
    generator = Recipe(
        {"classic": Variant(clues=tuple(Clues(("skyscraper",), of) for of in ("row", "column")))},
        smallest=3,
        largest=9,
        usual_level="medium",
        fewer_levels={(3, "classic"): ("easy",)},
    )

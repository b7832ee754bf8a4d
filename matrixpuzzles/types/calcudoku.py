"""Calcudoku."""

from collections.abc import Iterator

import numpy as np

from ..model.cells import Cell
from ..model.clue_tools import GIVENS, ClueTool
from ..model.constraints.constraint import Violation
from ..model.constraints.primitives import Pair
from ..model.geometry import islands
from ..model.puzzle import Sizes
from ..model.recipe import Cages, Clues, Recipe, Variant
from ..model.rules.looks import Look, Walls
from ..model.rules.rule import Rule
from .latin_square import LatinSquare

OPERATIONS = {"sum": "+", "difference": "−", "product": "×", "ratio": "÷", "result": ""}
_SIGNS = {"result": "", "sum": "+", "difference": "−-", "product": "×*xX·", "ratio": "÷/:"}
_CAGES = Cages(
    {
        "easy": (2, 2, 2, 3),
        "medium": (2, 2, 2, 3, 3, 4),
        "hard": (2, 2, 2, 3, 3, 4),
        "expert": (2, 2, 3, 3, 4),
    },
    may_repeat=True,
)


class Calcudoku(LatinSquare):
    """A Latin square with cages, each of which is a rule of `OPERATIONS`.

    >>> import matrixpuzzles as mp
    >>> puzzle = Calcudoku(3)
    >>> for rule in ("product 3 r1c1 r1c2", "ratio 2 r1c1 r2c1"):
    ...     _ = puzzle.add_rule(rule)
    >>> mp.solve(puzzle).grid.tolist()
    [[1, 3, 2], [2, 1, 3], [3, 2, 1]]
    """

    type_name = "calcudoku"
    label = "Calcudoku"
    summary = "Each cage's arithmetic must come out right."
    showcase = "calcudoku-easy"
    clue_tools = ClueTool("Cages", tuple(_SIGNS), signs=_SIGNS, of_one_cell="sum"), GIVENS
    instructions = (
        "Every row and every column holds each digit once. "
        "The digits of a cage give its number by its operation, and may repeat in it."
    )
    sizes = Sizes(2, 6, 20)
    list_position = 51
    lab_instances = "matrixpuzzles.lab.families:CluedSquares"
    generator = Recipe(
        {
            "classic": Variant(
                clues=(Clues(("sum", "product", "difference", "ratio"), _CAGES, all_stay=True),),
                mender="matrixpuzzles.generator.mending:recut",
            )
        },
        smallest=3,
        largest=10,
        usual_level="medium",
        fewer_levels={(3, "classic"): ("easy",)},
    )

    def task(self) -> str:
        cages = (rule for rule in self.own_looks() if rule.indices.size > 1)
        bare = (
            " Where a cage hides its operation, it is any of the four, from the largest digit on."
        )
        return super().task() + bare * any(not OPERATIONS[rule.kind.name] for rule in cages)

    def own_looks(self) -> dict[Rule, Look]:
        """Walls cannot show a cage that is in parts, or that shares a cell with an earlier one."""
        looks: dict[Rule, Look] = {}
        caged: set[Cell] = set()
        for rule in (each for each in self.active_rules if each.kind.name in OPERATIONS):
            cells = rule.cells
            if caged.isdisjoint(cells) and len(islands(cells)) == 1:
                looks[rule] = Walls("{number}" + OPERATIONS[rule.kind.name] * (len(cells) > 1))
                caged.update(cells)
        return looks

    def _foreseen(self) -> Iterator[Violation]:
        digits = self.domain.sorted()
        for pair in self.stated_constraints():
            if isinstance(pair, Pair) and (rule := pair.rule) and not rule.each:
                holds = pair.relation.holds(digits[:, None], digits)
                if rule.kind.name in OPERATIONS and not np.any(holds):
                    text = f"no two of the digits {self.domain} can {pair.relation.wanted}"
                    yield Violation(f"{rule.text}: {text}.", rule.cells, rule)

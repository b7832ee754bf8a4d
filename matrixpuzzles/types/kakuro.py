"""Kakuro."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, Self

from .. import limits
from ..model.cells import Cell, cells_at
from ..model.clue_tools import GIVENS, ClueTool, Placement
from ..model.constraints.constraint import Constraint, Violation
from ..model.constraints.primitives import Different
from ..model.grid_puzzle import GridPuzzle
from ..model.groups import Groups, Role
from ..model.puzzle import Sizes
from ..model.recipe import RUNS, Clues, Recipe, Variant
from ..model.rules.looks import Look, RunTotal
from ..model.rules.rule import Rule
from ..model.values import Values

DIGITS = 9
TOTALS = ("cage", "sum")  # the kinds of rule that give a run its total


class HeadedRun(NamedTuple):
    """The cells, if only one, that follow a black cell to the right or downwards."""

    head: Cell  # the black cell; in row or column -1 where the run starts at the board's edge
    is_down: bool
    cells: tuple[Cell, ...]
    total: Rule | None


class Kakuro(GridPuzzle):
    """The digits 1 to 9, none twice in a run between holes. A total is a `cage` on a run.

    >>> import matrixpuzzles as mp
    >>> puzzle = Kakuro(2, 2)
    >>> for rule in ("cage 17 r1c1:r1c2", "cage 16 r1c1:r2c1", "cage 9 r1c2:r2c2"):
    ...     _ = puzzle.add_rule(rule)
    >>> mp.solve(puzzle).grid.tolist()
    [[9, 8], [7, 1]]
    """

    type_name = "kakuro"
    label = "Kakuro"
    summary = "A crossword whose words are sums of digits."
    showcase = "kakuro-easy"
    clue_tools = (
        ClueTool("Black cells", at=Placement.HOLE),
        ClueTool("Totals", TOTALS, at=Placement.RUN),
        GIVENS,
    )
    instructions = (
        "Fill the white cells with 1 to 9, so that each run adds up to its total "
        "and holds no digit twice."
    )
    sizes = Sizes(2, 9, limits.CUSTOM_SIDE, "Count the black top row and left column too.")
    list_position = 54
    is_square = False
    takes_holes = True
    lab_instances = "matrixpuzzles.lab.families:Kakuros"
    generator = Recipe(
        {
            "classic": Variant(
                clues=(Clues(("cage",), RUNS, all_stay=True),),
                filler="matrixpuzzles.generator.boards.kakuro:fill",
                mender="matrixpuzzles.generator.boards.kakuro:mend",
            )
        },
        smallest=5,
        largest=30,
        usual_level="medium",
        fewer_levels={(5, "classic"): ("easy", "medium", "expert")},
    )

    def usual_values(self) -> Values:
        return Values.between(1, DIGITS)

    def for_setting(self) -> Self:
        holes = self.hole_mask.copy()
        holes[0] = holes[:, 0] = True  # the totals of the first runs stand there
        return self.with_holes(holes)

    @property
    def runs(self) -> list[Groups]:
        """Across and then down, in one family for each length."""
        return [*self.geometry.runs(Role.ROW), *self.geometry.runs(Role.COLUMN)]

    def headed_runs(self) -> dict[tuple[Cell, bool], HeadedRun]:
        """Each run by the half of a black cell that holds its total: by `head` and `is_down`.

        >>> puzzle = Kakuro(2, 2)
        >>> _ = puzzle.add_rule("cage 3 r1c2:r2c2")
        >>> run = puzzle.headed_runs()[(-1, 1), True]
        >>> run.cells, run.total.number
        (((0, 1), (1, 1)), 3)
        """
        geometry, runs = self.geometry, {}
        totals = {
            frozenset(cells_at(geometry.without_holes(rule.indices), self.shape)): rule
            for rule in reversed(self.active_rules)
            if rule.kind.name in TOTALS
        }
        for is_down, lines in ((False, self.hole_mask), (True, self.hole_mask.T)):
            for line, holes in enumerate(lines.tolist()):
                for is_black, steps in groupby(range(len(holes)), holes.__getitem__):
                    if not is_black:
                        cells = tuple((at, line) if is_down else (line, at) for at in steps)
                        head = cells[0][0] - is_down, cells[0][1] - (not is_down)
                        total = totals.pop(frozenset(cells), None)
                        runs[head, is_down] = HeadedRun(head, is_down, cells, total)
        return runs

    def own_looks(self) -> dict[Rule, Look]:
        across, down = RunTotal(), RunTotal(is_down=True)
        runs = self.headed_runs().values()
        return {run.total: down if run.is_down else across for run in runs if run.total}

    def own_constraints(self) -> Iterator[Constraint]:
        yield from map(Different, self.runs)
        yield from self.value_constraints()

    def _foreseen(self) -> Iterator[Violation]:
        for runs in (each for each in self.runs if each.length > DIGITS):
            for run, cells in enumerate(runs.indices):
                text = f"{runs.name(run)} has {runs.length} cells, but there are only 9 digits."
                yield Violation(text.capitalize(), cells_at(cells, self.shape))
        for rule in self.active_rules:
            for cage in self.instances(rule) if rule.kind.name == "cage" else ():
                count = cage.indices.size
                least, most = count * (count + 1) // 2, count * (2 * DIGITS + 1 - count) // 2
                if count <= DIGITS and not least <= rule.number <= most:
                    digits = f"{count} different digits add up to" if count > 1 else "a digit is"
                    reach = f"{least} to {most}" if least < most else least
                    yield Violation(f"{rule.short_text}: {digits} {reach}.", cage.cells, rule)

"""Hidoku."""

from collections.abc import Iterator
from itertools import pairwise

from ..model.cells import EMPTY, Cell, cell_name, cells_at, cells_in
from ..model.clue_tools import GIVENS, HOLES
from ..model.constraints.chain import Chain
from ..model.constraints.constraint import Constraint, Violation
from ..model.constraints.primitives import Stock
from ..model.grid_puzzle import GridPuzzle
from ..model.puzzle import Sizes
from ..model.recipe import Recipe, Variant
from ..model.values import Values


class Hidoku(GridPuzzle):
    """1 to the number of cells, once each. Consecutive numbers touch, if only at a corner.

    >>> import matrixpuzzles as mp
    >>> puzzle = Hidoku(1, 4)
    >>> puzzle.pin(0, 1, 3)
    >>> mp.solve(puzzle).grid.tolist()
    [[4, 3, 2, 1]]
    """

    type_name = "hidoku"
    label = "Hidoku"
    summary = "Join the numbers up into one winding path."
    showcase = "1 2 . . 13\n3 . . 12 .\n4 7 8 11 .\n5 6 10 9 .\n25 . . 20 ."
    clue_tools = GIVENS, HOLES
    instructions = (
        "Fill in the missing numbers, so that each touches the next by an edge or a corner."
    )
    sizes = Sizes(1, 8, 20)
    list_position = 56
    is_square = False
    takes_holes = True
    lab_instances = "matrixpuzzles.lab.families:PartlyPinned"
    generator = Recipe(
        {"classic": Variant(pins_ends=True, filler="matrixpuzzles.generator.boards.path:fill")},
        smallest=3,
        largest=15,
        usual_level="medium",
        fewer_levels={(3, "classic"): ("easy", "medium", "hard")},
    )

    @property
    def domain(self) -> Values:
        return Values.between(1, self.playable_count)

    @property
    def _ever_held(self) -> Values:
        return Values.between(1, self._board.size)

    def task(self) -> str:
        low, high = self.domain.span
        return f"{self.instructions} They make one path, from {low} to {high}."

    def own_constraints(self) -> Iterator[Constraint]:
        yield Stock(self.geometry.everything, self.domain)
        yield Chain(self.geometry.surroundings(), self.domain.span)

    def _foreseen(self) -> Iterator[Violation]:
        if parted := self._parted_cells():
            names = " to ".join(map(cell_name, parted))
            yield Violation(f"The holes leave no way from {names}.", parted)
        placed = sorted((int(self._board[cell]), cell) for cell in cells_in(self._board != EMPTY))
        for (low, start), (high, end) in pairwise(placed):
            if 0 < high - low < max(abs(start[0] - end[0]), abs(start[1] - end[1])):
                both = f"{low} in {cell_name(start)} and {high} in {cell_name(end)}"
                yield Violation(f"{both} are too far apart.", (start, end))

    def _parted_cells(self) -> tuple[Cell, ...]:
        """The first cell and one that no path from it reaches, if there is one."""
        if not self.has_holes:
            return ()
        around = {group[0]: group for group in self.geometry.surroundings().indices.tolist()}
        reached = [first := min(around)]
        for cell in reached:
            reached += around.pop(cell, ())
        return cells_at([first, min(around)], self.shape) if around else ()

"""Suguru."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..errors import PuzzleError
from ..model.cells import HOLE, cell_name, cells_at
from ..model.clue_tools import GIVENS, HOLES, ClueTool
from ..model.constraints.constraint import Constraint, Violation
from ..model.constraints.primitives import Allowed, Different, Pair
from ..model.constraints.relations import UNEQUAL
from ..model.geometry import CORNERWISE, NO_REGION, SIDEWAYS
from ..model.grid_puzzle import GridPuzzle
from ..model.puzzle import Sizes
from ..model.recipe import Recipe, Variant
from ..model.values import Values

_UNTIL_DRAWN = 9  # the greatest value while some cell has no region


class Suguru(GridPuzzle):
    """A region of k cells holds 1 to k, and cells that touch differ.

    >>> import matrixpuzzles as mp
    >>> puzzle = Suguru(2, 3)
    >>> _ = puzzle.add_rule("regions AABAAA")
    >>> puzzle.domain.high, mp.solve(puzzle).grid[0, 2].item()
    (5, 1)
    """

    type_name = "suguru"
    label = "Suguru"
    summary = "Number each region, with no equal digits touching."
    showcase = "suguru-easy"
    clue_tools = ClueTool("Regions", ("regions",)), GIVENS, HOLES
    instructions = (
        "A region of five cells holds 1 to 5, one of four 1 to 4, and so on. "
        "Equal digits never touch, not even at a corner."
    )
    sizes = Sizes(2, 7, 50)
    list_position = 55
    explained_kinds = ("regions",)
    is_square = False
    takes_holes = True
    reshaped_by = ("regions",)
    lab_instances = "matrixpuzzles.lab.families:PartlyPinned"
    generator = Recipe(
        {"classic": Variant(filler="matrixpuzzles.generator.boards.suguru:fill")},
        smallest=4,
        usual_level="medium",
        fewer_levels={(4, "classic"): ("easy", "medium")},
    )

    @property
    def domain(self) -> Values:
        return _digits_for(self._region_labels)

    @property
    def _ever_held(self) -> Values:
        return Values.between(1, max(self._board.size, _UNTIL_DRAWN))

    def own_constraints(self) -> Iterator[Constraint]:
        geometry, rule = self.geometry, self.rule("regions")
        for regions in geometry.each("region") if rule else ():
            yield Different(regions, rule=rule)
            yield Allowed(regions, Values.between(1, regions.length), rule=rule)
        yield Pair(geometry.pairs(*SIDEWAYS, *CORNERWISE), UNEQUAL)
        yield from self.value_constraints()

    def _foreseen(self) -> Iterator[Violation]:
        """Four cells that all touch need a 4 or more, three of them a 3 or more, and so on."""
        if not (rule := self.rule("regions")):
            return
        highest = np.full(self._board.size, self.domain.high)
        for regions in self.geometry.each("region"):
            highest[regions.indices] = regions.length
        (windows,) = self.geometry.each("2x2")
        is_short = (np.sort(highest[windows.indices]) <= range(4)).any(axis=1)
        for window in np.flatnonzero(is_short).tolist():
            text = f"{windows.name(window)} needs four digits, more than its regions allow."
            yield Violation(text.capitalize(), cells_at(windows.members(window), self.shape), rule)

    def require_complete(self) -> None:
        is_outside = np.array(self._region_labels or NO_REGION) == NO_REGION
        if (outside := np.flatnonzero(is_outside & ~self.hole_mask.ravel())).size:
            name = cell_name(divmod(int(outside[0]), self.shape[1]))
            raise PuzzleError(f"{name} is in no region: a Suguru needs regions for all its cells")


@lru_cache(maxsize=8)
def _digits_for(labels: tuple[str, ...]) -> Values:
    sizes = Counter(labels or NO_REGION)
    del sizes[HOLE]
    sizes[NO_REGION] = _UNTIL_DRAWN * (NO_REGION in sizes)
    return Values.between(1, max(sizes.values()))

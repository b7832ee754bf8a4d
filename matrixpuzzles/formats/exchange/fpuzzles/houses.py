"""What an f-puzzles grid demands by itself, and which boards can be written as one."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ....model.cells import Board, Cell, cells_at, cells_in
from ....model.puzzle import MatrixPuzzle
from ....model.rules.rule import Rule
from ....model.values import Values
from ....types.custom import Custom
from ....types.sudoku import Sudoku
from ..importing import region_numbers

LARGEST = 16
OUTSIDE = -1  # of every region

_House = frozenset[Cell]


def framed(regions: Board) -> list[Cell]:
    """The cells of a smaller Sudoku, around which the grid only makes room for clues."""
    labels, sizes = np.unique(regions[regions != OUTSIDE], return_counts=True)
    for side in range(Sudoku.sizes.smallest, len(regions)):
        cells = cells_in(np.isin(regions, labels[sizes == side]))
        if len(cells) == side**2 and (np.ptp(cells, axis=0) == side - 1).all():
            return list(cells)
    return []


def suits_fpuzzles(puzzle: MatrixPuzzle) -> bool:
    if not isinstance(puzzle, Sudoku | Custom):
        return False
    height, width = puzzle.shape
    return Sudoku.sizes.smallest <= height == width <= LARGEST and GridHouses(puzzle).fit


class GridHouses:
    """There the cells of each row, column and region differ, so here they must do so too."""

    def __init__(self, puzzle: MatrixPuzzle) -> None:
        self._puzzle, self._is_custom = puzzle, isinstance(puzzle, Custom)
        self._numbers = (
            np.full(puzzle.shape, OUTSIDE) if self._is_custom else region_numbers(puzzle)
        )
        families = (
            puzzle.geometry.each("region") if self._is_custom and puzzle.rule("regions") else []
        )
        areas = [cells for each in families for cells in each.indices]
        for number, cells in enumerate(areas):
            self._numbers.flat[cells] = number
        self._areas = {
            frozenset(cells_at(c, puzzle.shape)) for c in areas if 1 < len(c) <= puzzle.size
        }

    @property
    def fit(self) -> bool:
        is_stocked = self._puzzle.rule("values") or self._puzzle.rule("values from")
        return not self._is_custom or (not is_stocked and self._lines <= self._differing)

    @property
    def regions(self) -> Board | None:
        """A number for each cell. None where the regions bind less than they would there."""
        return self._numbers if self._areas <= self._differing else None

    @property
    def has_frame(self) -> bool:
        return len(self._inner) < self._puzzle.board.size

    def say(self, rule: Rule) -> bool:
        """Whether the grid says all that the rule does."""
        if rule.kind.name == "regions":
            return self.regions is not None
        digits = Values.between(1, len(self._lines) // 2)
        has_digits = rule.values is not None and rule.values.distinct == digits
        if rule.kind.name == "allow":
            return has_digits and self.has_frame and set(rule.cells) == set(self._inner)
        if rule.kind.name == "different" and self._is_custom:
            areas = set() if self.regions is None else self._areas
            return set(self._groups(rule)) <= self._lines | areas
        return rule.kind.name == "values any" and has_digits

    @cached_property
    def _inner(self) -> list[Cell]:
        regions = self.regions
        inner = [] if regions is None else framed(regions)
        return inner or list(cells_in(np.ones(self._puzzle.shape, dtype=bool)))

    @cached_property
    def _lines(self) -> set[_House]:
        return {
            frozenset(cell for cell in self._inner if cell[axis] == place)
            for axis in (0, 1)
            for place in {cell[axis] for cell in self._inner}
        }

    @cached_property
    def _differing(self) -> set[_House]:
        rules = (rule for rule in self._puzzle.active_rules if rule.kind.name == "different")
        return {group for rule in rules for group in self._groups(rule)}

    def _groups(self, rule: Rule) -> Iterator[_House]:
        return (frozenset(each.cells) for each in self._puzzle.instances(rule))

"""A Sudoku as its engines see it: houses, allowed digits, and givens."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import EMPTY, Board, Indices, Mask, Shape
from matrixpuzzles.model.constraints.primitives import Allowed, Different
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Rule

HOUSE_FORMS = (Different, Allowed)

NONE = -1
"""No digit, house, item or option."""


@dataclass(frozen=True, eq=False)
class HouseLayers:
    """Houses sorted into layers, such as all rows, within which no two share a cell."""

    size: int
    of_cell: NDArray[np.int32]  # (cell, layer): the house, or NONE
    count: int
    full: int  # the first so many houses are long enough to need every digit

    @classmethod
    def arrange(cls, size: int, houses: Iterable[Indices]) -> Self:
        """Put each house into the first layer that has room for it."""
        longest_first = sorted(houses, key=len, reverse=True)
        layers: list[NDArray[np.int32]] = []
        for number, cells in enumerate(longest_first):
            layer = next((layer for layer in layers if (layer[cells] == NONE).all()), None)
            if layer is None:
                layer = np.full(size * size, NONE, np.int32)
                layers.append(layer)
            layer[cells] = number
        full = sum(len(cells) >= size for cells in longest_first)
        return cls(size, np.stack(layers, axis=1), len(longest_first), full)


@dataclass(frozen=True, eq=False)
class HouseProblem:
    """Digits count from 0 here. A placement is `cell * size + digit`."""

    houses: HouseLayers
    allowed: Mask  # (cell, digit)
    digits: Board  # for each cell its given, or NONE
    values: Board  # what the model calls each digit

    @classmethod
    def of(cls, puzzle: MatrixPuzzle) -> Self:
        """State a puzzle whose constraints are all of HOUSE_FORMS."""
        houses, allowed = _structure(type(puzzle), puzzle.size, *_key(puzzle))
        values = puzzle.domain.sorted()
        # A pin that is no digit is refuted before any engine is asked.
        ranks = np.searchsorted(values[:-1], puzzle.board.ravel())
        return cls(houses, allowed, np.where(puzzle.pinned.ravel(), ranks, NONE), values)

    @property
    def empty_cells(self) -> int:
        return int(np.count_nonzero(self.digits == NONE))

    def used_digits(self) -> Mask | None:
        """Which digits the givens use (house, digit); None if the givens clash.

        An extra last row, which NONE indexes, is all false.
        """
        size, rows = self.houses.size, self.houses.count + 1
        given = np.flatnonzero(self.digits != NONE)
        digits = self.digits[given]
        slots = self.houses.of_cell[given] % rows * size + digits[:, None]
        uses = np.bincount(slots.ravel(), minlength=rows * size).reshape(rows, size)
        uses[NONE] = 0
        return None if uses.max() > 1 or not self.allowed[given, digits].all() else uses > 0

    def narrowed(self, placed: NDArray[np.int32], barred: NDArray[np.int32]) -> Self:
        """The problem with more givens, and with some placements no longer allowed."""
        allowed, digits = self.allowed.copy(), self.digits.copy()
        allowed.flat[barred] = False
        digits[placed // self.houses.size] = placed % self.houses.size
        return replace(self, allowed=allowed, digits=digits)

    def board(self, placements: NDArray[np.int32]) -> Board:
        """The model's board with the givens and these placements."""
        return np.asarray(self.boards(placements[None])[0])

    def boards(self, placements: NDArray[np.int32]) -> Board:
        """A board for each row of placements."""
        size, count = self.houses.size, len(placements)
        boards = np.tile(np.where(self.digits == NONE, EMPTY, self.values[self.digits]), (count, 1))
        boards[np.arange(count)[:, None], placements // size] = self.values[placements % size]
        return boards.reshape(count, size, size)


def _key(puzzle: MatrixPuzzle) -> tuple[Shape, tuple[Rule, ...]]:
    height, width = puzzle.definition().get("box", (1, puzzle.size))
    return (height, width), puzzle.active_rules


@lru_cache(maxsize=16)
def _structure(
    kind: type[MatrixPuzzle], size: int, box: Shape, rules: tuple[Rule, ...]
) -> tuple[HouseLayers, Mask]:
    """What all puzzles with these boxes and rules share; a generator asks thousands of times."""
    blank = kind.from_definition((size, size), {"box": box})
    blank.set_rules(rules)
    houses: list[Indices] = []
    allowed = np.ones((size * size, size), dtype=bool)
    for constraint in blank.constraints():
        if isinstance(constraint, Allowed):
            allowed[constraint.groups.indices] &= constraint.admits(blank.domain.sorted())
        else:
            houses.extend(constraint.groups.indices)
    allowed.flags.writeable = False
    return HouseLayers.arrange(size, houses), allowed

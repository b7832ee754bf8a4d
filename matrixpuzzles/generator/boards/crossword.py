"""A pattern of white cells as a crossword has: connected, and the same when turned round."""

from itertools import product
from random import Random

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...model.cells import Cell, Mask, Shape, cells_at, cells_in
from ...search.job import Work
from ...types.kakuro import DIGITS
from ..shapes import are_linked, beside, piece_of

_AXES = ((0, 1), (1, 0))
# Totals tell too little of such white blocks: two runs of nine could even change places.
_OPEN_BLOCKS = (3, 4), (4, 3), (2, 7), (7, 2)
_CHOICES = 3  # of which the cell in the most open place is blacked out
_MOST_AT_ONCE = 8  # cells, since one black cell may leave others alone in their runs
_LARGEST_CLUMP = 5
_CELLS_PER_LEEWAY = 200  # a large board bends those two limits sooner than it begins again
_YIELDING = 0.2  # how soon longer runs are allowed, where a board has no pattern without
_FAILURES = 60  # in a row, after which the pattern is as black as it gets


def holes_for(shape: Shape, longest: int, black_share: float, rng: Random) -> Work[Mask]:
    """The top row and the left column are black, and runs have 2 to `longest` cells."""
    while True:
        pattern, leeway = _Whites(shape), 0
        most_white = (1 - black_share) * len(pattern.white)
        while leeway <= len(pattern.white) // _CELLS_PER_LEEWAY:
            faults = pattern.in_blocks((1, longest + 1), (longest + 1, 1))
            faults = faults or pattern.in_blocks(*_OPEN_BLOCKS)
            if not faults and (leeway or len(pattern.white) <= most_white):
                return ~pattern.mask
            cells = faults or pattern.in_blocks((1, 1))
            draws = (rng.choices(cells, k=rng.randint(1, _CHOICES)) for _ in range(_FAILURES))
            picks = (max(cells_at(each, shape), key=pattern.openness) for each in draws)
            if not any(pattern.black_out(cell, leeway) for cell in picks):
                if not faults:
                    return ~pattern.mask
                leeway += 1
            yield False
        longest = min(longest + (rng.random() < _YIELDING), DIGITS)


class _Whites:
    def __init__(self, shape: Shape) -> None:
        self.mask = np.zeros(shape, dtype=bool)
        self.mask[1:, 1:] = True
        self.white, self._black = set(cells_in(self.mask)), set[Cell]()

    def in_blocks(self, *blocks: Shape) -> list[int]:
        """The cells of all white blocks of these shapes, counted in reading order."""
        covered = np.zeros_like(self.mask)
        for block in (each for each in blocks if np.less(each, self.mask.shape).all()):
            corners = sliding_window_view(self.mask, block).all(axis=(2, 3))
            for down, right in np.ndindex(block):
                covered[down:, right:][: corners.shape[0], : corners.shape[1]] |= corners
        cells: list[int] = np.flatnonzero(covered).tolist()
        return cells

    def openness(self, cell: Cell) -> int:
        across, down = (self._run_length(cell, *axis) for axis in _AXES)
        return across * down

    def _run_length(self, cell: Cell, down: int, right: int) -> int:
        length = 1
        for way in (1, -1):
            row, column = cell[0] + way * down, cell[1] + way * right
            while (row, column) in self.white:
                row, column, length = row + way * down, column + way * right, length + 1
        return length

    def black_out(self, cell: Cell, leeway: int) -> bool:
        """With its opposite, and all that they leave alone in a run, unless that would be ugly."""
        (height, width), doomed, gone = self.mask.shape, [cell], set[Cell]()
        while doomed and len(gone) <= _MOST_AT_ONCE + 2 * leeway:
            row, column = doomed.pop()
            if (row, column) in self.white:
                gone.add((row, column))
                self._paint({(row, column)}, is_white=False)
                doomed.append((height - row, width - column))
                for (y, x), way in product(_AXES, (1, -1)):
                    if (row + 2 * way * y, column + 2 * way * x) not in self.white:
                        doomed.append((row + way * y, column + way * x))
        if not doomed and all(self._is_in_order(each, leeway) for each in gone):
            return True
        self._paint(gone, is_white=True)
        return False

    def _is_in_order(self, black: Cell, leeway: int) -> bool:
        """Its lines have white cells, and its clump is small and cuts none of them off."""
        clump = piece_of(black, self._black)
        return (
            len(clump) <= _LARGEST_CLUMP + leeway
            and bool(self.mask[black[0]].any() and self.mask[:, black[1]].any())
            and are_linked(
                {each for cell in clump for each in beside(cell, self.white)}, self.white
            )
        )

    def _paint(self, cells: set[Cell], *, is_white: bool) -> None:
        (self.white if is_white else self._black).update(cells)
        (self._black if is_white else self.white).difference_update(cells)
        for cell in cells:
            self.mask[cell] = is_white

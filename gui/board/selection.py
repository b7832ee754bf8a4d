"""The selected cells, as blocks, so that a whole 2000×2000 board costs no more than one cell."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from matrixpuzzles.model.cells import Cell, Mask, Shape, block_between, cell_name


@dataclass(frozen=True)
class Block:
    """A rectangle of cells, which keeps the direction in which it was drawn."""

    start: Cell
    end: Cell

    @property
    def window(self) -> tuple[slice, slice]:
        rows, columns = map(sorted, zip(self.start, self.end, strict=True))
        return slice(rows[0], rows[1] + 1), slice(columns[0], columns[1] + 1)

    def __iter__(self) -> Iterator[Cell]:
        return product(*block_between(self.start, self.end))

    def __contains__(self, cell: Cell) -> bool:
        return all(side.start <= at < side.stop for side, at in zip(self.window, cell, strict=True))

    def __len__(self) -> int:
        return (abs(self.end[0] - self.start[0]) + 1) * (abs(self.end[1] - self.start[1]) + 1)

    def __str__(self) -> str:
        return ":".join(map(cell_name, dict.fromkeys([self.start, self.end])))


@dataclass(frozen=True)
class Selection:
    """The blocks in the order in which they were picked. With none, `current` is in a margin.

    >>> str(Selection.of([(0, 0)]).stretched((0, 2)).including((1, 2)))
    'r1c1:r1c3 r2c3'
    """

    current: Cell
    blocks: tuple[Block, ...] = ()

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Selection":
        blocks = tuple(Block(cell, cell) for cell in cells)
        return cls(blocks[-1].end, blocks)

    def stretched(self, cell: Cell) -> "Selection":
        """With the last block reaching to a cell."""
        start = self.blocks[-1].start if self.blocks else cell
        return Selection(cell, (*self.blocks[:-1], Block(start, cell)))

    def including(self, cell: Cell) -> "Selection":
        """With the path continued to a cell, or taken back by a step if it came from there."""
        block = Block(cell, cell)
        if len(self.blocks) > 1 and self.blocks[-2] == block:
            return Selection(cell, self.blocks[:-1])
        return Selection(
            cell, self.blocks if self.blocks[-1:] == (block,) else (*self.blocks, block)
        )

    def toggled(self, cell: Cell) -> "Selection":
        others = tuple(block for block in self.blocks if block != Block(cell, cell))
        if others and others != self.blocks:
            return Selection(others[-1].end, others)
        return Selection(cell, (*others, Block(cell, cell)))

    def __contains__(self, cell: Cell) -> bool:
        return any(cell in block for block in self.blocks)

    @property
    def count(self) -> int:
        """A cell in several blocks counts once for each."""
        return sum(map(len, self.blocks))

    def cells(self) -> list[Cell]:
        return list(dict.fromkeys(cell for block in self.blocks for cell in block))

    def mask(self, shape: Shape) -> Mask:
        mask = np.zeros(shape, dtype=bool)
        for block in self.blocks:
            mask[block.window] = True
        return mask

    def bounds(self) -> Block:
        """The smallest block that holds them all, from its top left corner."""
        corners = [end for block in self.blocks for end in (block.start, block.end)]
        rows, columns = zip(*corners or [self.current], strict=True)
        return Block((min(rows), min(columns)), (max(rows), max(columns)))

    def __str__(self) -> str:
        """As the CELLS of a rule."""
        return " ".join(map(str, self.blocks))

"""Numbers a puzzle's candidates, so that a set of them is one integer.

A *slot* takes one value: it is a cell, or all cells of one Cryptosum symbol. A hole has none. A
*node* is one value in one slot, and a mask is a set of nodes.
"""

from collections.abc import Callable, Iterable

import numpy as np

from ...model.cells import EMPTY, Board, Cell, Indices, cells_at
from ...model.puzzle import MatrixPuzzle
from ..step import Candidate
from .bits import bits, mask_of, union

NO_SLOT = -1
_MOST_KEPT_BITS = 400_000_000


def touch(cell: Cell, other: Cell) -> bool:
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) == 1


class ByNode(dict[int, int]):
    """Stands in for a list of masks, one a node, and works each out when it is first asked for."""

    def __init__(self, count: int, worked_out: Callable[[int], int]) -> None:
        self._count, self._worked_out = count, worked_out

    def __missing__(self, node: int) -> int:
        if super().__len__() * self._count > _MOST_KEPT_BITS:
            self.clear()
        mask = self[node] = self._worked_out(node)
        return mask

    def __len__(self) -> int:
        return self._count


class Nodes:
    # For each node, those that cannot be true beside it, and those that still can.
    conflicts: list[int] | ByNode
    allowed: int  # the nodes that no rule on one cell refuses
    compatible: list[int] | ByNode

    def __init__(self, puzzle: MatrixPuzzle, slots: list[Indices]) -> None:
        self.puzzle = puzzle
        self.values: list[int] = puzzle.domain.distinct.sorted().tolist()
        self.width = len(self.values)
        self.count = len(slots) * self.width
        self.ranks = {value: rank for rank, value in enumerate(self.values)}
        self.cells = [cells_at(cells.tolist(), puzzle.shape) for cells in slots]
        self._first_cells = [cells[0] for cells in slots]
        self.slot_of = {cell: slot for slot, cells in enumerate(self.cells) for cell in cells}
        self.slot_at = np.full(puzzle.board.size, NO_SLOT)  # for each cell in reading order
        self.slot_at[~puzzle.hole_mask.ravel()] = [
            self.slot_of[cell] for cell in sorted(self.slot_of)
        ]
        self.slot_masks = [((1 << self.width) - 1) << s * self.width for s in range(len(slots))]
        firsts = mask_of(range(0, len(slots) * self.width, self.width))
        self.value_masks = [firsts << rank for rank in range(self.width)]

    @property
    def is_binary(self) -> bool:
        """Whether there are two values, so that to rule one out is to place the other."""
        return self.width == 2

    def opposites(self, mask: int) -> int:
        """On a binary board, the other value of each of the nodes."""
        lows, highs = self.value_masks
        return (mask & lows) << 1 | (mask & highs) >> 1

    def covering(self, slots: Iterable[int]) -> int:
        return union(self.slot_masks[slot] for slot in slots)

    def slots_in(self, mask: int) -> list[int]:
        slots = []
        while mask:
            slots.append((mask.bit_length() - 1) // self.width)
            mask &= ~self.slot_masks[slots[-1]]
        return slots[::-1]

    def have_conflicts(self, mask: int) -> bool:
        """Whether any of the nodes rules out one of them in another slot."""
        conflicts, own, width = self.conflicts, self.slot_masks, self.width
        return any(conflicts[node] & mask & ~own[node // width] for node in bits(mask))

    def value_of(self, node: int) -> int:
        return self.values[node % self.width]

    def nodes(self, candidates: Iterable[Candidate]) -> int:
        return mask_of(
            self.slot_of[cell] * self.width + self.ranks[value]
            for cell, value in candidates
            if value in self.ranks and cell in self.slot_of
        )

    def nodes_on(self, board: Board) -> int:
        ranks = map(self.ranks.get, board.flat[self._first_cells].tolist())
        return mask_of(s * self.width + rank for s, rank in enumerate(ranks) if rank is not None)

    def candidates(self, mask: int) -> tuple[Candidate, ...]:
        return tuple(
            Candidate(cell, self.value_of(node))
            for node in bits(mask)
            for cell in self.cells[node // self.width]
        )

    def cells_in(self, mask: int) -> tuple[Cell, ...]:
        return tuple(cell for slot in self.slots_in(mask) for cell in self.cells[slot])

    def board(self, mask: int) -> Board:
        board = np.full(self.puzzle.shape, EMPTY, dtype=np.int64)
        for cell, value in self.candidates(mask):
            board[cell] = value
        return board

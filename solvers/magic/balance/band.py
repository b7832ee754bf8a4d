"""Where only a few rows (or columns) are free, mends the short lines that cross them."""

from collections.abc import Iterator

import numpy as np

from ...incumbent import Incumbent
from ..arrays import Flags, Ints, cells_by_line
from ..slicing import SLICE
from ..start.dealing import Dealer
from . import band_kernel as kernel

_WORK_PER_MOVE = 80
_CELLS_PER_SLICE, _MOST_SLICES = 10, 100  # of a first attempt


def mend_band(
    dealer: Dealer, incumbent: Incumbent, frozen: Flags, short: Flags, attempt: int
) -> Iterator[int]:
    """Mend the `short` rows and columns, and the diagonals. The long lines are left for trades."""
    cells, grid = np.flatnonzero(~frozen), dealer.grid
    if cells.size == 0:
        return
    lines = _lines_through(cells, short, not dealer.square.rule("semi-magic"))
    sums = np.concatenate([grid.sum(axis=1), grid.sum(axis=0), [grid.trace(), grid[::-1].trace()]])
    table = np.ones((kernel.TABLE_ROWS, sums.size + 1), np.int64)
    members, table[kernel.FIRST] = cells_by_line(lines, sums.size)
    table[kernel.EXCESS, :-1] = np.where(np.diff(table[kernel.FIRST]), sums - dealer.line_sum, 0)
    holders = np.argsort(dealer.board[cells], kind="stable")
    stock = np.array([dealer.board[cells[holders]], holders, np.argsort(holders)])
    yield 300 * cells.size
    moves = SLICE // _WORK_PER_MOVE
    for _ in range(min(cells.size // _CELLS_PER_SLICE + 1, _MOST_SLICES) * (attempt + 1)):
        left = kernel.evict(lines, members, table, stock, moves, dealer.rng)
        dealer.board[cells] = stock[kernel.VALUES, stock[kernel.RANKS]]
        incumbent.current = grid
        incumbent.tested += moves - left
        yield (moves - left) * _WORK_PER_MOVE
        if left:
            return
        if incumbent.board is None:
            incumbent.offer(dealer.board, dealer.square.with_board(grid).cost)


def _lines_through(cells: Ints, short: Flags, has_diagonals: bool) -> Ints:
    """Number rows, columns and diagonals in turn; give each cell's, and -1 for those left out."""
    order = short.shape[1]
    rows, columns = np.divmod(cells, order)
    diagonals = np.where([rows == columns, rows + columns == order - 1], [[0], [1]], 2)
    lines = np.column_stack([rows, order + columns, *2 * order + diagonals])
    return np.where(np.append(short, [has_diagonals, has_diagonals, False])[lines], lines, -1)

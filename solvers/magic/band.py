"""Where only a few rows (or columns) are free, mends the short lines that cross them."""

from collections.abc import Iterator

import numpy as np

from . import eviction_kernel as kernel
from .arrays import Flags
from .dealing import Dealer
from .reporting import SLICE, Record

_WORK_PER_MOVE = 80
_CELLS_PER_SLICE, _MOST_SLICES = 10, 100  # of a first attempt


def mend_band(
    dealer: Dealer, record: Record, frozen: Flags, short: Flags, attempt: int
) -> Iterator[int]:
    """Mend the `short` rows and columns, and the diagonals. The long lines are left for trades."""
    cells, order = np.flatnonzero(~frozen), dealer.order
    if cells.size == 0:
        return
    rows, columns = np.divmod(cells, order)
    diagonals = np.where([rows == columns, rows + columns == order - 1], [[0], [1]], 2)
    lines = np.column_stack([rows, order + columns, *2 * order + diagonals])
    has_diagonals = not dealer.square.rule("semi-magic")
    lines[~np.append(short, [has_diagonals, has_diagonals, False])[lines]] = -1
    grid = dealer.grid
    sums = np.concatenate([grid.sum(axis=1), grid.sum(axis=0), [grid.trace(), grid[::-1].trace()]])
    sizes = np.bincount(lines[lines >= 0], minlength=sums.size)
    table = np.ones((kernel.TABLE_ROWS, sums.size + 1), np.int64)
    table[kernel.EXCESS, :-1] = np.where(sizes, sums - dealer.line_sum, 0)
    table[kernel.FIRST] = np.append(0, np.cumsum(sizes))
    members = np.nonzero(lines >= 0)[0][np.argsort(lines[lines >= 0], kind="stable")]
    holders = np.argsort(dealer.board[cells], kind="stable")
    stock = np.array([dealer.board[cells[holders]], holders, np.argsort(holders)])
    yield 300 * cells.size
    moves = SLICE // _WORK_PER_MOVE
    for _ in range(min(cells.size // _CELLS_PER_SLICE + 1, _MOST_SLICES) * (attempt + 1)):
        left = kernel.evict(lines, members, table, stock, moves, dealer.rng)
        dealer.board[cells] = stock[kernel.VALUES, stock[kernel.RANKS]]
        record.current = dealer.grid
        record.tested += moves - left
        yield (moves - left) * _WORK_PER_MOVE
        if left:
            return
        if record.board is None:
            record.offer(dealer.board, dealer.square.with_board(dealer.grid).cost)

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
    dealer: Dealer, record: Record, frozen: Flags, axis: int, attempt: int
) -> Iterator[int]:
    """`axis` runs along the short lines. The long ones are left for trades to mend."""
    cells, order = np.flatnonzero(~frozen), dealer.order
    if cells.size == 0:
        return
    rows, columns = np.divmod(cells, order)
    lines = np.full((cells.size, 3), -1)
    lines[:, 0] = rows if axis else columns
    if not dealer.square.rule("semi-magic"):
        lines[rows == columns, 1], lines[rows + columns == order - 1, 2] = order, order + 1
    sums = np.append(dealer.grid.sum(axis=axis), [dealer.grid.trace(), dealer.grid[::-1].trace()])
    sizes = np.bincount(lines[lines >= 0], minlength=order + 2)
    table = np.ones((kernel.TABLE_ROWS, order + 3), np.int64)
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

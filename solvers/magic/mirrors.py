"""Symmetries that pair each cell with one that holds the complementary value.

An associative square has one by definition. A pandiagonal square of order 4k may have one, between
cells half a board apart; then all its diagonals are right by themselves, and the search is easy.
"""

import numpy as np

from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.model.magic_square import MagicSquare

from .arrays import Flags, Ints
from .dealing import Dealer


def mirror_of(square: MagicSquare) -> Ints | None:
    """Each cell's partner under the symmetry that suits the rules, if one does."""
    order = square.size
    cells = np.arange(order * order)
    if square.rule("associative"):
        return cells[::-1]
    if square.rule("pandiagonal") and order % 4 == 0:
        return np.roll(cells.reshape(order, order), (order // 2, order // 2), (0, 1)).ravel()
    return None


def symmetrise(dealer: Dealer, mirror: Ints) -> Flags | None:
    """Rearrange the board symmetrically and give the cells that are then fixed.

    Where the pins or the values do not allow that, give None and leave the board alone.
    """
    board, pinned = dealer.board, dealer.pinned
    stock = np.sort(board)
    pair_sum = stock[0] + stock[-1]
    arranged = np.where(mirror == np.arange(board.size), pair_sum // 2, EMPTY)
    arranged[mirror[pinned]] = pair_sum - board[pinned]
    fixed = pinned | (arranged != EMPTY)
    if (pinned & (arranged != EMPTY) & (arranged != board)).any():
        return None
    arranged[pinned] = board[pinned]

    taken = np.sort(arranged[fixed])
    copies_before = np.arange(taken.size) - np.searchsorted(taken, taken)
    ranks = np.minimum(np.searchsorted(stock, taken) + copies_before, stock.size - 1)
    cells = np.flatnonzero(~fixed & (mirror > np.arange(board.size)))
    lower = dealer.choices.permutation(np.delete(stock, ranks)[: cells.size])
    arranged[cells] = np.where(dealer.choices.random(cells.size) < 0.5, lower, pair_sum - lower)
    arranged[mirror[cells]] = pair_sum - arranged[cells]
    if not np.array_equal(np.sort(arranged), stock):
        return None
    board[:] = arranged
    return fixed

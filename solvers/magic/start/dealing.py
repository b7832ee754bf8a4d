"""The board that a search starts from: the pins, the user's values, and the rest at random."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.types.magic_square import MagicSquare

from ...randomness import new_rng
from ..arrays import Ints
from . import dealing_kernel as kernel
from .forced_cells import fill_forced
from .open_values import choose_values

_CELLS_PER_SLICE = 300_000


class Dealer:
    """Owns a search's flat board."""

    def __init__(self, square: MagicSquare, seed: int, stream: int = 0) -> None:
        self.square, self.order = square, square.size
        self.rng = new_rng(seed, stream)
        self._seed = (seed, stream)
        self._start, self.pinned = square.board.ravel(), square.pinned.ravel()
        self._pin_count = np.count_nonzero(self.pinned)
        self.board: Ints = np.empty(self.pinned.size, np.int64)
        self.line_sum = 0
        self.unused: Ints = np.empty(0, np.int64)  # values that may be used, but need not be
        self.surplus = 0  # cells with a value that is not to be had

    @cached_property
    def choices(self) -> np.random.Generator:
        """Random numbers for use outside the kernels."""
        return np.random.default_rng(self._seed)

    @property
    def grid(self) -> Ints:
        return self.board.reshape(self.order, self.order)

    def deal_first(self, keep_start: bool) -> Iterator[int]:
        """Deal, with what the pins force as further pins, if the values can supply that."""
        if self.square.stock_sum is not None and self._pin_count >= self.order - 1:
            start, fixed = self.square.board.copy(), self.square.pinned
            if (yield from fill_forced(start, fixed, self.square.stock_sum)):
                self._start, self.pinned = start.ravel(), fixed.ravel()
                yield from self.deal(keep_start)
                if not self.surplus:
                    return
                self._start, self.pinned = self.square.board.ravel(), self.square.pinned.ravel()
        yield from self.deal(keep_start)

    def deal(self, keep_start: bool = False) -> Iterator[int]:
        """Fill the board afresh. With `keep_start` the puzzle's own values stay where they can."""
        stock = self._choose_stock()
        yield 4 * stock.size
        claims = np.zeros(stock.size, np.int32)
        start, board, pinned = self._start, self.board, self.pinned
        for part in self._parts():
            board[part] = start[part] if keep_start else np.where(pinned[part], start[part], EMPTY)
            self.surplus += kernel.claim(board[part], pinned[part], True, stock, claims)
            yield 5 * board[part].size
        has_start = keep_start and np.count_nonzero(self.square.origins) > self._pin_count
        for part in self._parts() if has_start else ():
            kernel.claim(board[part], pinned[part], False, stock, claims)
            yield 20 * board[part].size
        left = kernel.drop_claimed(stock, claims)
        yield 3 * stock.size
        for part in self._parts():
            left = kernel.deal(board[part], stock, left, self.rng)
            yield 20 * board[part].size
        self.unused = np.concatenate([self.unused, stock[:left]]) if left else self.unused

    def _choose_stock(self) -> Ints:
        if (line_sum := self.square.stock_sum) is None:
            stock, self.unused, self.line_sum = choose_values(self.square, self.choices)
            usable = stock if self.square.may_repeat else np.unique(stock)
            self.surplus = stock.size - int(self.square.domain.contains(usable).sum())
            return stock
        self.line_sum, self.unused, self.surplus = line_sum, self.unused[:0], 0
        return self.square.domain.sorted()

    def _parts(self) -> Iterator[slice]:
        for first in range(0, self.board.size, _CELLS_PER_SLICE):
            yield slice(first, first + _CELLS_PER_SLICE)

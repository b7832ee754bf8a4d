"""Bertsekas's auction with epsilon scaling, in whole numbers."""

import sys
from collections.abc import Generator

import numpy as np

from matrixpuzzles.model.cells import Indices
from matrixpuzzles.model.proofs.optimality import Prices
from matrixpuzzles.search.contract import Progress

from .cost_matrix import Table
from .plain_kernels import NONE, STUCK

_SHORTLIST = 64  # columns; every auction has more
_SCALING = 5  # from one round's epsilon to the next one's
_PATIENCE = 8  # bids for each column, after which the first round tries a larger epsilon


class Auction:
    """Rows outbid each other for columns, until each is within epsilon of its best one.

    Every round starts afresh from the last one's prices, with a smaller epsilon. Costs are scaled
    by more than the number of columns, so with an epsilon of 1 the total is the very least.
    """

    def __init__(self, table: Table, sign: int, tested: int) -> None:
        rows, columns = table.shape
        self.tested = tested  # the bids
        self._table, self._sign, self._shift = table, sign, columns.bit_length()
        self._span = table.span << self._shift
        self._far = self._span << 32 if table.costs.dtype == object else 2**62
        self._price, self._values = table.zeros(2, columns)
        self._owner, self._bidders = np.zeros((2, columns), dtype=np.int64)
        self._shortlists = np.zeros((rows + 1, _SHORTLIST), dtype=np.int64)
        self._listed_costs, self._rest = table.zeros(rows + 1, _SHORTLIST), table.zeros(rows + 1)
        self._rest[:] = -self._far
        self._waiting = 0

    @property
    def choice(self) -> Indices:
        return np.argsort(self._owner)[: self._table.shape[0]]

    def prices(self) -> Prices:
        choice, scale = self.choice, 1 << self._shift
        costs = self._table.costs[np.arange(len(choice)), choice]
        return Prices(costs * (self._sign * scale) + self._price[choice] - 1, -self._price, scale)

    def hold(self, step: int, start: Prices | None = None) -> Generator[Progress, None, bool]:
        """Whether it came to an end. It gives up where there seems to be no full choice.

        `step` is the first epsilon, as a cost, and also the unit of any prices to `start` from.
        """
        if 64 * self._span > self._far:
            return False
        if start:
            self._price[:] = -start.columns.astype(object) * (step << self._shift) // start.scale
        columns, epsilon = len(self._price), min((step << self._shift) + 1, self._span)
        self._open_round()
        while self._waiting > 0 and epsilon < 4 * self._span:
            yield from self._take_bids(epsilon, _PATIENCE * columns)
            epsilon *= _SCALING if self._waiting else 1
        while self._waiting == 0 and epsilon > 1:
            epsilon = max(1, epsilon // _SCALING)
            self._open_round()
            yield from self._take_bids(epsilon, sys.maxsize)
        return self._waiting == 0

    def _open_round(self) -> None:
        self._waiting = len(self._owner)
        self._owner[:], self._bidders[:] = NONE, np.arange(self._waiting)[::-1]

    def _take_bids(self, epsilon: int, bids: int) -> Generator[Progress, None, None]:
        table = self._table
        problem = table.costs, table.barred, self._sign, self._shift
        market = self._price, self._owner, self._bidders
        lists = (
            self._shortlists,
            self._listed_costs,
            self._rest,
            self._values,
            table.zeros(_SHORTLIST),
        )
        while bids and self._waiting not in (0, STUCK):
            bounds = epsilon, self._span, self._far, bids, table.work_per_slice
            self._waiting, left = table.loops.bid(*problem, *market, *lists, self._waiting, *bounds)
            bids, self.tested = left, self.tested + bids - left
            yield Progress(tested=self.tested)

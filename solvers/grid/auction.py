"""Bertsekas's auction with epsilon scaling, in whole numbers."""

import sys
from collections.abc import Generator

import numpy as np

from matrixpuzzles.model.cells import Indices
from matrixpuzzles.model.proofs.optimality import Prices
from matrixpuzzles.search.contract import Progress

from .cost_matrix import CostMatrix
from .plain_kernels import NONE, STUCK, Market

_SHORTLIST = 64  # columns; every auction has more
_HEADROOM = 64  # spans, by which prices may have to rise
_SCALING = 5  # from one round's epsilon to the next one's
_FIRST_ROUND_BIDS = 8  # for each column, after which the first round tries a larger epsilon


class Auction:
    """Rows outbid each other for columns, until each is within epsilon of its best one.

    Every round starts afresh from the last one's prices, with a smaller epsilon. Costs are scaled
    by more than the number of columns, so with an epsilon of 1 the total is the very least.
    """

    def __init__(self, matrix: CostMatrix, sign: int, tested: int) -> None:
        rows, columns = matrix.shape
        self.tested = tested  # the bids
        span = matrix.span << columns.bit_length()
        price, values = matrix.zeros(2, columns)
        owner, bidders = np.zeros((2, columns), dtype=np.int64)
        self._matrix = matrix
        self._market = Market(
            price=price,
            owner=owner,
            bidders=bidders,
            shortlists=np.zeros((rows + 1, _SHORTLIST), dtype=np.int64),
            listed_costs=matrix.zeros(rows + 1, _SHORTLIST),
            rest=matrix.zeros(rows + 1),
            values=values,
            runners_up=matrix.zeros(_SHORTLIST),
            sign=sign,
            shift=columns.bit_length(),
            span=span,
            far=span << 32 if matrix.costs.dtype == object else 2**62,
        )
        self._market.rest[:] = -self._market.far
        self._waiting = 0

    @property
    def choice(self) -> Indices:
        return np.argsort(self._market.owner)[: self._matrix.shape[0]]

    def prices(self) -> Prices:
        market = self._market
        choice, scale = self.choice, 1 << market.shift
        costs = self._matrix.costs[np.arange(len(choice)), choice]
        return Prices(
            costs * (market.sign * scale) + market.price[choice] - 1, -market.price, scale
        )

    def hold(self, step: int, start: Prices | None = None) -> Generator[Progress, None, bool]:
        """Whether it came to an end. It gives up where there seems to be no full choice.

        `step` is the first epsilon, as a cost, and also the unit of any prices to `start` from.
        """
        market = self._market
        if _HEADROOM * market.span > market.far:
            return False
        if start:
            market.price[:] = -start.columns.astype(object) * (step << market.shift) // start.scale
        columns, epsilon = len(market.price), min((step << market.shift) + 1, market.span)
        self._open_round()
        while self._waiting > 0 and epsilon < 4 * market.span:
            yield from self._take_bids(epsilon, _FIRST_ROUND_BIDS * columns)
            epsilon *= _SCALING if self._waiting else 1
        while self._waiting == 0 and epsilon > 1:
            epsilon = max(1, epsilon // _SCALING)
            self._open_round()
            yield from self._take_bids(epsilon, sys.maxsize)
        return self._waiting == 0

    def _open_round(self) -> None:
        market = self._market
        self._waiting = len(market.owner)
        market.owner[:], market.bidders[:] = NONE, np.arange(self._waiting)[::-1]

    def _take_bids(self, epsilon: int, bids: int) -> Generator[Progress, None, None]:
        matrix, market = self._matrix, self._market
        while bids and self._waiting not in (0, STUCK):
            self._waiting, left = matrix.loops.bid(
                matrix.costs,
                matrix.barred,
                market,
                self._waiting,
                epsilon,
                bids,
                matrix.work_per_slice,
            )
            bids, self.tested = left, self.tested + bids - left
            yield Progress(tested=self.tested)

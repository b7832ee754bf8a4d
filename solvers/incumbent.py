"""The best board that one search has found."""

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.search.contract import Progress

_CHEAP_TO_COPY = 250_000  # cells
_FAR_BETTER = 0.6  # as a share of the best cost


class Incumbent:
    """The best square board so far, the one being worked on, and the tries that they took."""

    def __init__(self, order: int) -> None:
        self._shape = (order, order)
        self.board: Board | None = None
        self.cost: int | None = None
        self.current: Board | None = None
        self.tested = 0
        self.clash: Clash | None = None

    def offer(self, cells: Board, cost: int, passing: bool = False) -> None:
        """Note a board. A big one overwrites the last, a `passing` one only if far better."""
        self.current, is_small = cells.reshape(self._shape), cells.size <= _CHEAP_TO_COPY
        if cost == 0:
            self.board, self.cost = self.current, 0
        elif self.board is None or self.cost is None or (cost < self.cost and is_small):
            self.board, self.cost = self.current.copy(), cost
        elif cost < self.cost * (_FAR_BETTER if passing else 1):
            self.board[:], self.cost = self.current, cost

    def adopt(self, other: Progress) -> None:
        """Take over another search's best board, if it is better."""
        if other.board is not None and other.cost is not None:
            current = self.current
            self.offer(other.board, other.cost)
            self.current = current

    def progress(self) -> Progress:
        return Progress(self.board, self.cost, max(self.tested, 1), self.clash, self.current)

"""Turns a search's many small steps into slices, and remembers its best board."""

from collections.abc import Iterator

from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.search.contract import Progress

from .arrays import Ints

SLICE = 10_000_000
"""The work in a slice. Steps count their work in nanoseconds of a typical machine."""

_CHEAP_TO_COPY = 250_000
_STEP_OVERHEAD = 20_000


class Record:
    """The best board so far, and the board being worked on."""

    def __init__(self, order: int) -> None:
        self._shape = (order, order)
        self.board: Ints | None = None
        self.cost: int | None = None
        self.current: Ints | None = None
        self.tested = 0
        self.clash: Clash | None = None

    def offer(self, cells: Ints, cost: int, passing: bool = False) -> None:
        """Note a full board. A big `passing` one is copied only if it is far better."""
        self.current = cells.reshape(self._shape)
        if cost == 0:
            self.board, self.cost = self.current, 0
        elif self.board is None or self.cost is None:
            self.board, self.cost = self.current.copy(), cost
        elif cost < self.cost * (0.6 if passing and cells.size > _CHEAP_TO_COPY else 1):
            self.board[:], self.cost = self.current, cost

    def adopt(self, other: Progress) -> None:
        """Take over another search's best board, if it is better."""
        if other.board is not None and other.cost is not None:
            current = self.current
            self.offer(other.board, other.cost)
            self.current = current

    def progress(self) -> Progress:
        return Progress(self.board, self.cost, max(self.tested, 1), self.clash, self.current)


def in_slices(steps: Iterator[int], record: Record, watched: bool) -> Iterator[Progress]:
    """Run steps, each of which yields the work it did, until the record holds a solution."""
    work = 0
    for done in steps:
        work += done + _STEP_OVERHEAD
        if record.cost == 0:
            break
        if work >= SLICE or watched:
            work = 0
            yield record.progress()
    yield record.progress()

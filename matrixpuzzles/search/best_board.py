"""The best board of a whole search, whichever method or phase found it."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from ..model.cells import Board
from ..model.puzzle import MatrixPuzzle

_MOST_CELLS_JUDGED_OFTEN = 40_000  # the model takes about a millisecond over these


@dataclass(frozen=True)
class Judged:
    """A board with the model's cost. The board that the search began with has no method."""

    puzzle: MatrixPuzzle
    cost: int
    method: str | None = None


class BestBoard:
    """It starts as the puzzle's own board, and gives way only to one that the model finds better.

    A method's cost is an estimate, so it ranks only that method's boards. The model judges the
    best of each when somebody asks, which spares a search that nobody watches.
    """

    def __init__(self, puzzle: MatrixPuzzle) -> None:
        self._puzzle = puzzle
        self._judged: Judged | None = None
        self._estimates: dict[tuple[Hashable, str], int] = {}
        self._unjudged: dict[tuple[Hashable, str], Board] = {}

    def offer(self, run: Hashable, method: str, board: Board, estimate: int) -> None:
        """The board may be a live buffer, as long as it never changes for the worse."""
        source = (run, method)
        if estimate < self._estimates.get(source, estimate + 1):
            self._estimates[source], self._unjudged[source] = estimate, board

    @property
    def cost(self) -> int | None:
        """It never rises. None until a method has offered a board."""
        if not self._estimates:
            return None
        if self._puzzle.board.size <= _MOST_CELLS_JUDGED_OFTEN:
            return self.judged().cost
        return min(self._so_far().cost, *self._estimates.values())

    def judged(self) -> Judged:
        best = self._so_far()
        for (_, method), board in self._unjudged.items():
            candidate = self._puzzle.with_board(board)
            keeps_pins = np.array_equal(candidate.pinned, self._puzzle.pinned)
            if keeps_pins and (cost := candidate.cost) < best.cost:
                best = Judged(candidate, cost, method)
        self._judged, self._unjudged = best, {}
        return best

    def _so_far(self) -> Judged:
        self._judged = self._judged or Judged(self._puzzle, self._puzzle.cost)
        return self._judged

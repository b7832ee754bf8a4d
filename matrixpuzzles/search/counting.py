"""Counts a puzzle's solutions."""

from collections.abc import Callable, Generator
from contextlib import closing

from ..model.cells import Board
from ..model.puzzle import MatrixPuzzle
from .enumeration import solutions
from .job import Job, checked_count, checked_workers


class Count(Job):
    """Counts the solutions under the pins and rules; entries are ignored.

    `complete` says that there are no more than `count`. `on_solutions` is given each new stack of
    solutions (solution, row, column), after the model has checked them.

    >>> import matrixpuzzles as mp
    >>> count = Count(mp.MagicSquare(3))
    >>> count.run()
    >>> count.count, count.complete
    (8, True)
    """

    def __init__(
        self,
        puzzle: MatrixPuzzle,
        *,
        limit: int | None = None,
        workers: int | None = 1,
        on_solutions: Callable[[Board], object] | None = None,
    ) -> None:
        super().__init__()
        puzzle.require_complete()
        limit = None if limit is None else checked_count(limit, "limit")
        self.puzzle = puzzle.pins_only()
        self.count, self.complete = 0, False
        self._limit, self._on_solutions = limit, on_solutions
        # One more than the limit tells whether the limit cut the count short.
        beyond = None if limit is None else limit + 1
        keep = on_solutions is not None
        self._tallies = solutions(self.puzzle, beyond, keep, checked_workers(workers))

    def _work(self) -> Generator[bool, None, None]:
        with closing(self._tallies):
            for tally in self._tallies:
                room = tally.found if self._limit is None else self._limit - self.count
                wanted = min(tally.found, room)
                if self._on_solutions and tally.boards is not None and wanted:
                    self._on_solutions(tally.boards[:wanted])
                self.count += wanted
                if wanted < tally.found:
                    return
                yield tally.preparing
        self.complete = True

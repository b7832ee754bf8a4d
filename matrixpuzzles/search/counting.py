"""Counts a puzzle's solutions."""

from collections.abc import Callable, Generator

from ..errors import PuzzleError
from ..model.cells import Board
from ..model.puzzle import MatrixPuzzle
from .contract import Options
from .job import Job, checked_workers
from .registry import find_engine


class Count(Job):
    """Counts the solutions under the pins and rules; entries are ignored.

    `complete` says that there are no more than `count`. `on_solutions` is given each new stack of
    solutions (solution, row, column), after the model has checked them.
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
        if limit is not None and (not isinstance(limit, int) or limit < 1):
            raise PuzzleError(f"the limit must be 1 or more, not {limit!r}")
        self.puzzle = puzzle.pins_only()
        engine = find_engine(self.puzzle, lambda method: method.counts)
        if engine is None:
            raise PuzzleError(f"the solutions of this {puzzle.type_name} cannot be counted")
        self.count, self.complete = 0, False
        self._engine, self._limit, self._on_solutions = engine, limit, on_solutions
        self._options = Options(workers=checked_workers(workers))

    def _work(self) -> Generator[bool, None, None]:
        if self.puzzle.refutation():
            self.complete = True
            return
        for _ in self._engine.prepare():
            yield True
        # One more than the limit tells whether the limit cut the count short.
        beyond = None if self._limit is None else self._limit + 1
        keep = self._on_solutions is not None
        for tally in self._engine.enumerate(self.puzzle, self._options, beyond, keep):
            wanted = (
                tally.found if self._limit is None else min(tally.found, self._limit - self.count)
            )
            if self._on_solutions and tally.boards is not None and wanted:
                if not self.puzzle.accepts(tally.boards[:wanted]).all():
                    raise RuntimeError(f"{self._engine.name} counted a board that is no solution")
                self._on_solutions(tally.boards[:wanted])
            self.count += wanted
            if wanted < tally.found:
                return
            yield tally.preparing
        self.complete = True

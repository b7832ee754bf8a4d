"""Whether a puzzle has one solution, as far as that shows while a file opens or is written."""

from collections.abc import Generator
from contextlib import closing

from ..model.cells import Board
from ..model.puzzle import MatrixPuzzle
from ..search.counting import Count
from ..search.job import Job
from ..search.registry import find_engine
from .deadline import Deadline
from .masks.layout import Layout
from .review import drive, own_solutions

SECONDS = 3.0
_OWN_SHARE = 0.15  # of the time, before the solvers are loaded


def first_solutions(
    puzzle: MatrixPuzzle, like: MatrixPuzzle | None = None
) -> list[MatrixPuzzle] | None:
    """Two solutions, or all if there are fewer. None if that takes more than a few `SECONDS`.

    `like` is a solution that is known, near which a second one mostly lies.

    >>> import matrixpuzzles as mp
    >>> len(first_solutions(mp.Sudoku(4)))
    2
    """
    with closing(_FirstSolutions(puzzle.pins_only(), like)) as job:
        job.run()
    return job.found


class _FirstSolutions(Job):
    def __init__(self, puzzle: MatrixPuzzle, like: MatrixPuzzle | None) -> None:
        super().__init__()
        self._puzzle, self._like = puzzle, like
        self.found: list[MatrixPuzzle] | None = None

    def _work(self) -> Generator[bool, None, None]:
        puzzle, like, deadline = self._puzzle, self._like, Deadline(SECONDS)
        if layout := Layout.of(puzzle):
            near = layout.nodes_on(like.board) if like else 0
            trial = own_solutions(puzzle, layout, 2, near)
            self.found = yield from deadline.part(_OWN_SHARE).bound(trial)
        if self.found is not None or not find_engine(puzzle, lambda method: method.counts):
            return
        boards: list[Board] = [like.board] if like else []

        def note(stack: Board) -> None:
            boards.extend(each for each in stack if not like or (each != like.board).any())

        counting = Count(puzzle, limit=2, on_solutions=note)
        yield from deadline.bound(drive(counting, enough=lambda: len(boards) > 1))
        if counting.complete or len(boards) > 1:
            self.found = [puzzle.with_board(board) for board in boards[:2]]

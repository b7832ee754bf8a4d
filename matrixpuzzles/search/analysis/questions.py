"""What the analyses share: putting questions to the solvers, a slice at a time."""

from collections.abc import Generator
from contextlib import closing

import numpy as np

from ...errors import PuzzleError
from ...model.cells import Board
from ...model.puzzle import MatrixPuzzle
from ..attempt import Prober, Verdict
from ..contract import Options
from ..enumeration import solutions
from ..job import Job, Work
from ..slices import Stepper

EFFORTS = (5, 30, 200, 1_000)  # slices for a question; those left open get more in the next round
MOST_CANDIDATES = 100_000


class Analysis(Job):
    def __init__(self, puzzle: MatrixPuzzle) -> None:
        super().__init__()
        if not puzzle.has_values:
            raise PuzzleError(f"a {puzzle.type_name} has no solutions to tell apart")
        puzzle.require_complete()
        self.puzzle = puzzle.copy()


def checked_solutions(
    puzzle: MatrixPuzzle, limit: int
) -> Generator[tuple[list[Board], bool], None, None]:
    """For each slice its new solutions, and whether it was preparation."""
    with closing(solutions(puzzle, limit, keep=True)) as tallies:
        for tally in tallies:
            boards = tally.boards if tally.found else None
            yield [] if boards is None else list(boards), tally.preparing


def ask(puzzle: MatrixPuzzle, effort: float, seed: int = 0) -> Work[Verdict]:
    with Stepper(Prober(Options(abs(seed)), effort, np.inf).ask(puzzle)) as run:
        yield from (progress.preparing for progress in run)
    return run.outcome

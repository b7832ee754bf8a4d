"""What a reader finds in its input."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import PuzzleError
from ..model.cells import Origin
from ..model.puzzle import MatrixPuzzle
from ..session.session import Session


@dataclass(frozen=True)
class Single:
    """One puzzle, with any work on it."""

    session: Session
    line: int | None = None
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # those that say what the file held and the puzzle does not
    other_types: tuple[str, ...] = ()  # that it may as well be, where its type is a guess


@dataclass(frozen=True)
class Batch:
    """Puzzles that differ only in their pins, as arrays. A long file comes as many batches."""

    template: MatrixPuzzle  # an empty board, with the rules that they share
    givens: NDArray[np.uint8]  # (puzzle, row, column); 0 is an empty cell
    lines: NDArray[np.int64]  # where each puzzle stands in its file
    share_read: float | None = None  # of the input, once this batch is done

    def __len__(self) -> int:
        return len(self.givens)

    def part(self, run: slice) -> "Batch":
        return replace(self, givens=self.givens[run], lines=self.lines[run])

    def puzzle(self, index: int) -> MatrixPuzzle:
        puzzle, givens = self.template.copy(), self.givens[index]
        puzzle.put(givens > 0, givens[givens > 0].astype(np.int64), Origin.PINNED)
        return puzzle


# In a file of many puzzles, a bad one is reported in its place and reading goes on.
Found: TypeAlias = Single | Batch | PuzzleError

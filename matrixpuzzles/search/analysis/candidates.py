"""The values that each cell can really take."""

from contextlib import closing
from math import inf

import numpy as np

from ...errors import PuzzleError
from ...model.cells import Board, Cell, cells_at, cells_in
from ...model.constraints.primitives import Different
from ...model.puzzle import MatrixPuzzle
from ..enumeration import covering_solutions, with_pin
from ..job import Work
from .questions import EFFORTS, MOST_CANDIDATES, Analysis, ask, checked_solutions

_COVERING_SLICES = 500
_FIRST_SOLUTIONS = 200


class TrueCandidates(Analysis):
    """The values that each unpinned cell takes in some solution.

    `possible` holds those that are proved so far, and `doubtful` gives those that are not decided.
    A cell in `settled` has none of these. Unless it is `exhaustive`, it ends by giving up on values
    that are hard to decide.
    """

    def __init__(self, puzzle: MatrixPuzzle, *, exhaustive: bool = False) -> None:
        super().__init__(puzzle.pins_only())
        self._efforts = (*EFFORTS, inf) if exhaustive else EFFORTS
        if np.count_nonzero(puzzle.unpinned) * puzzle.domain.distinct.count > MOST_CANDIDATES:
            raise PuzzleError("there are too many cells and values to try each value in each cell")
        self.possible: dict[Cell, frozenset[int]] = dict.fromkeys(
            cells_in(puzzle.unpinned), frozenset()
        )
        self.settled: frozenset[Cell] = frozenset()
        self._has_solution = False
        self._values: list[int] = puzzle.domain.distinct.sorted().tolist() if self.possible else []
        self._refuted: dict[Cell, set[int]] = {cell: set() for cell in self.possible}

    def doubtful(self, cell: Cell) -> list[int]:
        """The values that are neither seen in a solution nor ruled out."""
        if cell in self.settled:
            return []
        decided = self.possible[cell] | self._refuted[cell]
        return [value for value in self._values if value not in decided]

    @property
    def text(self) -> str:
        if len(self.settled) < len(self.possible):
            return f"{len(self.settled):,} of {len(self.possible):,} cells settled"
        is_refuted = not self._has_solution and (self.done or self.possible)
        return "no solution" if is_refuted else "all cells settled"

    def _work(self) -> Work[None]:
        self._refute_repeats()
        if (yield from self._cover()) or (yield from self._list_all()):
            self.settled = frozenset(self.possible)
        else:
            yield from self._try_the_rest()

    def _refute_repeats(self) -> None:
        """What anyone sees at a glance is not left in doubt while a long search runs."""
        board, pinned = self.puzzle.board.ravel(), self.puzzle.pinned.ravel()
        families = (each for each in self.puzzle.constraints() if isinstance(each, Different))
        for group in (group for each in families for group in each.groups.indices):
            if taken := board[group[pinned[group]]].tolist():
                for cell in self._refuted.keys() & cells_at(group, self.puzzle.shape):
                    self._refuted[cell].update(taken)

    def _cover(self) -> Work[bool]:
        """Whether one search could show all that is possible, as it mostly does at once."""
        tallies, left = covering_solutions(self.puzzle), _COVERING_SLICES
        if tallies is None:
            return False
        with closing(tallies):
            for tally in tallies:
                self._note([] if tally.boards is None else list(tally.boards))
                left -= tally.is_work
                yield tally.preparing
                if left < 0:
                    return False
        return True

    def _list_all(self) -> Work[bool]:
        """Whether there are so few solutions that all were listed."""
        found = 0
        with closing(checked_solutions(self.puzzle, _FIRST_SOLUTIONS)) as stacks:
            for boards, preparing in stacks:
                found += len(boards)
                self._note(boards)
                yield preparing
        return found < _FIRST_SOLUTIONS

    def _try_the_rest(self) -> Work[None]:
        for effort in self._efforts:
            for cell in self._refuted:
                for value in self.doubtful(cell):
                    yield from self._try(cell, value, effort)
                if not self.doubtful(cell):
                    self.settled |= {cell}

    def _try(self, cell: Cell, value: int, effort: float) -> Work[None]:
        if value not in self.possible[cell]:
            verdict = yield from ask(with_pin(self.puzzle, cell, value), effort, value)
            if isinstance(verdict, MatrixPuzzle):
                self._note([verdict.board])
            elif verdict is not None:
                self._refuted[cell].add(value)

    def _note(self, boards: list[Board]) -> None:
        if boards:
            self._has_solution = True
            stack = np.array(boards)
            self.possible = {
                (row, column): known.union(stack[:, row, column].tolist())
                for (row, column), known in self.possible.items()
            }

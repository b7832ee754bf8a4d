"""One run of one method, with its claims checked by the model."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from math import inf
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from ..model.cells import Board, cells_at
from ..model.constraints.constraint import Clash
from ..model.proofs.excerpt import Excerpt
from ..model.puzzle import MatrixPuzzle
from .contract import Method, Options, Progress
from .registry import AUTO, find_method
from .slices import Contender, Stepper

T = TypeVar("T")
Slices: TypeAlias = Generator[Progress, None, T]

# A solution, a proof that there is none, or None where the work ran out first.
Verdict: TypeAlias = MatrixPuzzle | Clash | None

_CELLS_PER_SLICE = 20_000  # what a method gets through in a slice when the board is easy
_SET_UP_SHARE = 0.1  # of an easy search, for the cheap proofs before it
_EXCERPT_EFFORT = 3


def attempt(
    method: Method, puzzle: MatrixPuzzle, options: Options, slices: float = inf
) -> Slices[Verdict]:
    with closing(cast(Slices[Any], method.run(puzzle, options))) as search:
        for progress in search:
            if progress.cost == 0 and progress.board is not None:
                if solution := _checked(puzzle, progress.board):
                    yield progress
                    return solution
                progress = replace(progress, board=None, cost=None)
            yield progress
            slices -= progress.is_work
            if progress.clash or slices <= 0:
                return progress.clash
    return None


def _checked(puzzle: MatrixPuzzle, board: Board) -> MatrixPuzzle | None:
    candidate = puzzle.with_board(board)
    keeps_pins = np.array_equal(candidate.pinned, puzzle.pinned)
    return candidate if keeps_pins and candidate.is_solved else None


def easy_slices(puzzle: MatrixPuzzle) -> float:
    """The slices that a board of this size takes even when it is easy."""
    return puzzle.shape[0] * puzzle.shape[1] / _CELLS_PER_SLICE


@dataclass
class Prober:
    """Asks `auto` about variations of a puzzle, within a fixed amount of work."""

    options: Options
    per_question: float  # slices for one question, beyond those that its size takes
    left: float  # slices for all of them

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def ask(self, puzzle: MatrixPuzzle, effort: int = 1) -> Slices[Verdict]:
        """It may take `effort` times the usual work. No boards show: they are not the user's."""
        self.left -= _SET_UP_SHARE * (1 + easy_slices(puzzle))
        yield Progress()
        if clash := puzzle.refutation():
            return clash
        slices = min(effort * self.per_question + 2 * easy_slices(puzzle), self.left)
        with Stepper(attempt(find_method(AUTO, puzzle), puzzle, self.options, slices)) as run:
            for progress in run:
                # The slice that decides is mostly far from full.
                if progress.is_work and not progress.clash and progress.cost != 0:
                    self.left -= 1
                yield Progress(preparing=progress.preparing, waiting=progress.waiting)
        return run.outcome

    def refute_rules(self, puzzle: MatrixPuzzle) -> Slices[Clash | None]:
        """On a large board, rules that oppose each other are found out on their own cells."""
        excerpt = Excerpt.of(puzzle)
        if excerpt is None:
            return None
        if not isinstance((yield from self.ask(excerpt, _EXCERPT_EFFORT)), Clash):
            return None
        pins = cells_at(excerpt.cells[excerpt.pinned[0]], puzzle.shape)
        return Clash("No values meet the rules on these cells, whatever the others hold.", pins)


def interrupted(
    search: Slices[Verdict], slices: float, aside: Slices[Clash | None]
) -> Slices[Verdict]:
    """A search that pauses once, after that many slices, for a proof that may end it."""
    with Contender(search) as searching, closing(aside):
        yield from searching.turn(slices)
        if not searching.has_ended and (clash := (yield from aside)):
            return clash
        yield from searching
    return searching.outcome

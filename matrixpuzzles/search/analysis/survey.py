"""Whether a puzzle has no solution, one or several, and whether the entries lead to one."""

from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ...model.cells import Board, Cell, cell_name, cells_in, in_words
from ...model.constraints.constraint import Clash
from ...model.puzzle import MatrixPuzzle
from ..enumeration import with_pin
from ..job import Work
from .questions import EFFORTS, Analysis, ask, checked_solutions

_MOST_KEPT_CELLS = 5_000_000  # of the solutions that a survey holds


class Uniqueness(Enum):
    UNKNOWN = auto()
    NONE = auto()
    UNIQUE = auto()
    SEVERAL = auto()


def count_in_words(count: int, is_complete: bool) -> str:
    if count > 1:
        return f"{'exactly' if is_complete else 'at least'} {count:,} solutions"
    if is_complete:
        return "unique" if count else "no solution"
    return "at least 1 solution" if count else "not known yet"


@dataclass(frozen=True, eq=False)
class SurveyFindings:
    solutions: tuple[Board, ...] = ()
    complete: bool = False  # there are no more
    is_cut_off: bool = False  # it has as many as it keeps, and looks for no more
    entries_fit: bool | None = None  # None: no entries, no solution, or not known yet
    wrong_entries: tuple[Cell, ...] = ()  # no solution agrees with any of these

    @property
    def count(self) -> int:
        return len(self.solutions)

    @property
    def standing(self) -> Uniqueness:
        if self.count > 1:
            return Uniqueness.SEVERAL
        if not self.complete:
            return Uniqueness.UNKNOWN
        return Uniqueness.UNIQUE if self.count else Uniqueness.NONE

    @property
    def text(self) -> str:
        return count_in_words(self.count, self.complete)

    @property
    def entries_text(self) -> str:
        if self.entries_fit is None:
            return ""
        if self.entries_fit:
            return "Your entries lead to a solution."
        if not self.wrong_entries:
            return "The puzzle can be solved, but not with all of your entries."
        names = in_words([cell_name(cell) for cell in self.wrong_entries], most=12)
        verb = "are" if len(self.wrong_entries) > 1 else "is"
        return f"The puzzle can be solved, but {names} {verb} wrong."


class SolutionSurvey(Analysis):
    """Finds up to `limit` solutions under the pins and rules, and judges the entries by them.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(3)
    >>> square.pin(0, 0, 8)
    >>> square.set(1, 1, 4)
    >>> survey = SolutionSurvey(square)
    >>> survey.run()
    >>> survey.findings.text, survey.findings.entries_text
    ('exactly 2 solutions', 'The puzzle can be solved, but r2c2 is wrong.')
    """

    def __init__(self, puzzle: MatrixPuzzle, limit: int = 100) -> None:
        super().__init__(puzzle)
        self.findings = SurveyFindings()
        self._limit = max(2, min(limit, _MOST_KEPT_CELLS // puzzle.origins.size))

    def _work(self) -> Work[None]:
        with closing(checked_solutions(self.puzzle.pins_only(), self._limit)) as stacks:
            for boards, preparing in stacks:
                if boards:
                    found = (*self.findings.solutions, *boards)
                    self.findings = replace(self.findings, solutions=found)
                yield preparing
        is_cut_off = self.findings.count >= self._limit
        self.findings = replace(self.findings, complete=not is_cut_off, is_cut_off=is_cut_off)
        if self.findings.count and self.puzzle.entered.any():
            yield from self._judge_entries()

    def _judge_entries(self) -> Work[None]:
        puzzle, complete = self.puzzle, self.findings.complete
        overruled = np.array([puzzle.overruled(board) for board in self.findings.solutions])
        fit = not overruled.any(axis=(1, 2)).all()
        if not fit and not complete:
            verdict = yield from ask(puzzle.binding(puzzle.pinned | puzzle.entered), np.inf)
            fit = not isinstance(verdict, Clash)
        self.findings = replace(self.findings, entries_fit=fit)
        for cell in () if fit else cells_in(np.asarray(overruled.all(axis=0))):
            alone = with_pin(puzzle.pins_only(), cell, puzzle.board[cell])
            if complete or isinstance((yield from ask(alone, EFFORTS[0])), Clash):
                wrong = (*self.findings.wrong_entries, cell)
                self.findings = replace(self.findings, wrong_entries=wrong)

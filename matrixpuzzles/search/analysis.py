"""What a setter asks of a puzzle in the making. Each answer is true after every slice."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeVar

import numpy as np

from ..errors import PuzzleError
from ..model.cells import Board, Cell, cell_name, cells_in, in_words
from ..model.constraints.constraint import Clash
from ..model.puzzle import MatrixPuzzle
from ..rules.rule import Rule
from .attempt import Prober, Verdict
from .conflict import Clue
from .contract import Options
from .enumeration import solutions, with_pin
from .job import Job

T = TypeVar("T")
Work = Generator[bool, None, T]  # yields after each slice whether it was preparation

_EFFORTS = (5, 30, 200, 1_000)  # slices for a question; those left open get more in the next round
_FIRST_SOLUTIONS = 200
_MOST_CANDIDATES = 100_000
_MOST_KEPT_CELLS = 5_000_000  # of the solutions that a survey holds


class Standing(Enum):
    UNKNOWN = auto()
    NONE = auto()
    UNIQUE = auto()
    SEVERAL = auto()


@dataclass(frozen=True, eq=False)
class Findings:
    solutions: tuple[Board, ...] = ()
    complete: bool = False  # there are no more
    entries_fit: bool | None = None  # None: no entries, no solution, or not known yet
    wrong_entries: tuple[Cell, ...] = ()  # no solution agrees with any of these

    @property
    def count(self) -> int:
        return len(self.solutions)

    @property
    def standing(self) -> Standing:
        if self.count > 1:
            return Standing.SEVERAL
        if not self.complete:
            return Standing.UNKNOWN
        return Standing.UNIQUE if self.count else Standing.NONE

    @property
    def text(self) -> str:
        if self.count > 1:
            return f"{'exactly' if self.complete else 'at least'} {self.count:,} solutions"
        if self.complete:
            return "unique" if self.count else "no solution"
        return "at least 1 solution" if self.count else "not known yet"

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


class _Analysis(Job):
    def __init__(self, puzzle: MatrixPuzzle) -> None:
        super().__init__()
        if not puzzle.has_values:
            raise PuzzleError(f"a {puzzle.type_name} has no solutions to tell apart")
        puzzle.require_complete()
        self.puzzle = puzzle.copy()


class Survey(_Analysis):
    """Finds up to `limit` solutions under the pins and rules, and judges the entries by them.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(3)
    >>> square.pin(0, 0, 8)
    >>> square.set(1, 1, 4)
    >>> survey = Survey(square)
    >>> survey.run()
    >>> survey.findings.text, survey.findings.entries_text
    ('exactly 2 solutions', 'The puzzle can be solved, but r2c2 is wrong.')
    """

    def __init__(self, puzzle: MatrixPuzzle, limit: int = 100) -> None:
        super().__init__(puzzle)
        self.findings = Findings()
        self._limit = max(2, min(limit, _MOST_KEPT_CELLS // puzzle.origins.size))

    def _work(self) -> Work[None]:
        with closing(_checked(self.puzzle.pins_only(), self._limit)) as stacks:
            for boards, preparing in stacks:
                if boards:
                    found = (*self.findings.solutions, *boards)
                    self.findings = replace(self.findings, solutions=found)
                yield preparing
        self.findings = replace(self.findings, complete=self.findings.count < self._limit)
        if self.findings.count and self.puzzle.entered.any():
            yield from self._judge_entries()

    def _judge_entries(self) -> Work[None]:
        puzzle, complete = self.puzzle, self.findings.complete
        overruled = np.array([puzzle.overruled(board) for board in self.findings.solutions])
        fit = not overruled.any(axis=(1, 2)).all()
        if not fit and not complete:
            verdict = yield from _ask(puzzle.binding(puzzle.pinned | puzzle.entered), np.inf)
            fit = not isinstance(verdict, Clash)
        self.findings = replace(self.findings, entries_fit=fit)
        for cell in () if fit else cells_in(np.asarray(overruled.all(axis=0))):
            alone = with_pin(puzzle.pins_only(), cell, puzzle.board[cell])
            if complete or isinstance((yield from _ask(alone, _EFFORTS[0])), Clash):
                wrong = (*self.findings.wrong_entries, cell)
                self.findings = replace(self.findings, wrong_entries=wrong)


class TrueCandidates(_Analysis):
    """The values that each unpinned cell takes in some solution.

    `possible` holds those that are proved so far. A cell in `settled` has no others.
    """

    def __init__(self, puzzle: MatrixPuzzle) -> None:
        super().__init__(puzzle.pins_only())
        if np.count_nonzero(~puzzle.pinned) * puzzle.domain.distinct.count > _MOST_CANDIDATES:
            raise PuzzleError("there are too many cells and values to try each value in each cell")
        self.possible: dict[Cell, frozenset[int]] = dict.fromkeys(
            cells_in(~puzzle.pinned), frozenset()
        )
        self.settled: frozenset[Cell] = frozenset()

    @property
    def text(self) -> str:
        if len(self.settled) < len(self.possible):
            return f"{len(self.settled):,} of {len(self.possible):,} cells settled"
        return "all cells settled" if all(self.possible.values()) else "no solution"

    def _work(self) -> Work[None]:
        found = 0
        with closing(_checked(self.puzzle, _FIRST_SOLUTIONS)) as stacks:
            for boards, preparing in stacks:
                found += len(boards)
                self._note(boards)
                yield preparing
        if found == _FIRST_SOLUTIONS:
            yield from self._try_the_rest()
        else:
            self.settled = frozenset(self.possible)

    def _try_the_rest(self) -> Work[None]:
        values = self.puzzle.domain.distinct.sorted().tolist()
        doubts = dict.fromkeys(self.possible, values)
        for effort in _EFFORTS:
            for cell, doubtful in list(doubts.items()):
                doubts[cell] = yield from self._try(cell, doubtful, effort)
                if not doubts[cell]:
                    del doubts[cell]
                    self.settled |= {cell}

    def _try(self, cell: Cell, values: list[int], effort: float) -> Work[list[int]]:
        """Try each value in the cell, and give back those that stay in doubt."""
        doubtful = []
        for value in values:
            if value not in self.possible[cell]:
                verdict = yield from _ask(with_pin(self.puzzle, cell, value), effort, value)
                if isinstance(verdict, MatrixPuzzle):
                    self._note([verdict.board])
                elif verdict is None:
                    doubtful.append(value)
        return doubtful

    def _note(self, boards: list[Board]) -> None:
        if boards:
            stack = np.array(boards)
            self.possible = {
                (row, column): known.union(stack[:, row, column].tolist())
                for (row, column), known in self.possible.items()
            }


class Redundancy(_Analysis):
    """Sorts the clues: dropping any one of `redundant` leaves the solutions as they are.

    Rules that make it another kind of puzzle, such as jigsaw regions, are no clues.
    """

    def __init__(self, puzzle: MatrixPuzzle) -> None:
        super().__init__(puzzle.pins_only())
        rules = [rule for rule in puzzle.active_rules if not rule.kind.reshapes]
        self.undecided: tuple[Clue, ...] = (*cells_in(puzzle.pinned), *rules)
        self.redundant: tuple[Clue, ...] = ()
        self.needed: tuple[Clue, ...] = ()

    @property
    def text(self) -> str:
        if not self.redundant and not self.undecided:
            return "every clue is needed"
        so_far = f", {len(self.undecided):,} not known yet" if self.undecided else ""
        return f"{len(self.redundant):,} redundant, {len(self.needed):,} needed{so_far}"

    def _work(self) -> Work[None]:
        for effort in _EFFORTS:
            for clue in self.undecided:
                is_needed = yield from self._is_needed(clue, effort)
                if is_needed is not None:
                    self.undecided = tuple(each for each in self.undecided if each != clue)
                    self.needed += (clue,) if is_needed else ()
                    self.redundant += () if is_needed else (clue,)

    def _is_needed(self, clue: Clue, effort: int) -> Work[bool | None]:
        """Look for a board that solves the puzzle without the clue, but not with it."""
        looser, found, left = self._without(clue), 0, effort
        with closing(_checked(looser, effort)) as stacks:
            for boards, preparing in stacks:
                if boards and not self.puzzle.accepts(np.array(boards)).all():
                    return True
                found += len(boards)
                left -= not preparing
                yield preparing
                if left < 0:
                    return None
        if not found:
            # Its absence can be a rule too, as that of a dot is under `all-dots`.
            verdict = yield from _ask(self.puzzle, effort)
            return None if verdict is None else isinstance(verdict, MatrixPuzzle)
        if found < effort:
            return False
        return None if isinstance(clue, Rule) else (yield from self._can_vary(looser, clue, effort))

    def _can_vary(self, looser: MatrixPuzzle, cell: Cell, effort: int) -> Work[bool | None]:
        """Where the solutions are too many to list, try each other value in place of a pin."""
        values, in_doubt = looser.domain.distinct, False
        if values.count > _MOST_CANDIDATES:
            return None
        for value in values.sorted().tolist():
            if value != self.puzzle.board[cell]:
                verdict = yield from _ask(with_pin(looser, cell, value), effort)
                if isinstance(verdict, MatrixPuzzle):
                    return True
                in_doubt |= verdict is None
        return None if in_doubt else False

    def _without(self, clue: Clue) -> MatrixPuzzle:
        if isinstance(clue, Rule):
            looser = self.puzzle.copy()
            looser.set_rules([rule for rule in looser.rules if rule != clue])
            return looser
        pins = self.puzzle.pinned
        pins.flat[self.puzzle.linked(*clue)] = False
        return self.puzzle.with_pins(pins)


def _checked(puzzle: MatrixPuzzle, limit: int) -> Generator[tuple[list[Board], bool], None, None]:
    """For each slice its new solutions, and whether it was preparation."""
    with closing(solutions(puzzle, limit, keep=True)) as tallies:
        for tally in tallies:
            boards = tally.boards if tally.found else None
            if boards is not None and not puzzle.accepts(boards).all():
                raise RuntimeError("a board was counted that is no solution")
            yield [] if boards is None else list(boards), tally.preparing


def _ask(puzzle: MatrixPuzzle, effort: float, seed: int = 0) -> Work[Verdict]:
    with closing(Prober(Options(abs(seed)), effort, np.inf).ask(puzzle)) as run:
        try:
            while True:
                yield next(run).preparing
        except StopIteration as end:
            verdict: Verdict = end.value
            return verdict

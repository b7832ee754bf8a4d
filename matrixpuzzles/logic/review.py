"""Finds a player's mistakes."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from sys import maxsize

import numpy as np

from ..model.authors_solution import Intended
from ..model.cells import EMPTY, Cell, Origin, cell_name, cells_in, in_words
from ..model.puzzle import MatrixPuzzle
from ..search.counting import Count
from ..search.job import Job, Work
from ..search.registry import find_engine
from ..search.result import Status
from ..search.run import Activity, Search
from ..types.number_grid import GOALS, NumberGrid
from .deadline import Deadline
from .masks.backtracking import solutions
from .masks.layout import Layout
from .masks.position import Position
from .number_grid import favouring_entries

_OWN_EFFORT = 300_000  # before the solvers are loaded, which takes about a second
_BRIEF_EFFORT = 20_000  # once they are
_MOST_OWN_CANDIDATES = 5_000  # with more, that effort would not fill the board once
_OWN_SHARE = 0.5  # of the time, where that is short
_ON_SOLVING, _ON_COUNTING = 2_000, 300  # slices


@dataclass(frozen=True)
class Judgement:
    solution: MatrixPuzzle | None = None  # it keeps as many of the entries as was found possible
    unique: bool | None = None  # None where that is not known
    wrong: tuple[Cell, ...] = ()
    proved: bool = True  # False where the entries merely led to no solution in time
    impossible: bool = False  # whatever the entries are
    intended: Intended | None = None  # the author's solution, if the entries were held against it


class Review(Job):
    """Checks the entries. Of several solutions any will do, unless the author's is known.

    >>> import matrixpuzzles as mp
    >>> puzzle = mp.Cryptosum(["AB", "BB"], row_sums=[3, 4], column_sums=[3, 4])
    >>> puzzle.set(0, 0, 5)
    >>> review = Review(puzzle)
    >>> review.run()
    >>> review.text
    'r1c1 is wrong.'
    """

    def __init__(self, puzzle: MatrixPuzzle) -> None:
        super().__init__()
        puzzle.require_complete()
        self.puzzle = puzzle.copy()
        self.judgement = Judgement()

    @property
    def wrong(self) -> tuple[Cell, ...]:
        return self.judgement.wrong

    @property
    def text(self) -> str:
        return verdict_text(self.puzzle, self.judgement)

    def _work(self) -> Generator[bool, None, None]:
        if intended := Intended.of(self.puzzle):
            self.judgement = _as_intended(self.puzzle, intended, unique=None)
        else:
            self.judgement = yield from judge(self.puzzle, Layout.of(self.puzzle), Deadline())


def verdict_text(puzzle: MatrixPuzzle, judgement: Judgement) -> str:
    names = in_words([cell_name(cell) for cell in judgement.wrong], most=12)
    if judgement.intended and not judgement.unique:
        if judgement.wrong:
            return f"The author's solution differs in {names}."
        is_done = judgement.intended.is_reached_in(puzzle)
        return "The puzzle is solved." if is_done else "There are no mistakes so far."
    if judgement.impossible:
        clash = puzzle.refutation()
        why = clash.reason if clash else "Solve will name the pins and rules that clash."
        return (
            f"This puzzle has no solution, whatever you enter. {puzzle.refuted_because(why, None)}"
        )
    if not judgement.wrong and judgement.solution is None:
        return "No solution was found in time, so it is not known whether the board is right."
    if not judgement.wrong:
        return "The puzzle is solved." if is_finished(puzzle) else "There are no mistakes so far."
    if not judgement.proved:
        return f"No solution with all your entries was found in time. There is one without {names}."
    if judgement.solution is None and len(judgement.wrong) > 1:
        return f"{names} cannot all be right."
    if judgement.unique or judgement.solution is None:
        return f"{names} {'is' if len(judgement.wrong) == 1 else 'are'} wrong."
    return f"No solution has all your entries. There is one without {names}."


def judge(
    puzzle: MatrixPuzzle,
    layout: Layout | None,
    deadline: Deadline,
    earlier: Judgement | None = None,
) -> Work[Judgement]:
    """Every value that is not pinned counts as an entry.

    An `earlier` judgement, of the same pins and rules, may spare the search.
    """
    intended, earlier = Intended.of(puzzle), earlier or Judgement()
    if intended is None:
        return (yield from _judge_by_rules(puzzle, layout, deadline, earlier))
    if not intended.follows_rules:
        return _as_intended(puzzle, intended, unique=False)
    # Some techniques need the rules alone to allow no other.
    by_rules = yield from _judge_by_rules(puzzle.pins_only(), layout, deadline, earlier)
    return _as_intended(puzzle, intended, unique=by_rules.unique)


def _as_intended(puzzle: MatrixPuzzle, intended: Intended, *, unique: bool | None) -> Judgement:
    return Judgement(intended.puzzle, unique, intended.wrong_in(puzzle), intended=intended)


def _judge_by_rules(
    puzzle: MatrixPuzzle,
    layout: Layout | None,
    deadline: Deadline,
    earlier: Judgement,
) -> Work[Judgement]:
    if (placed := puzzle.origins == Origin.PLACED.value).any():
        origins = np.where(placed, np.uint8(Origin.ENTERED), puzzle.origins)
        puzzle = puzzle.with_cells(puzzle.board, origins)
    if not earlier.solution and puzzle.refutation():
        return Judgement(impossible=True)
    if is_finished(puzzle):
        return Judgement(puzzle)
    if earlier.solution and earlier.unique is not None:
        judgement = _against(puzzle, earlier.solution, unique=earlier.unique)
        if judgement.unique or not judgement.wrong:  # else the entries may be those of another
            return judgement
    if isinstance(puzzle, NumberGrid):
        return (yield from _judge_choices(puzzle, deadline))
    if layout is None:
        return (yield from _judge_with_solvers(puzzle, deadline, count=False))
    # Where nobody waits, the solution that is found must not depend on what is loaded.
    effort = _BRIEF_EFFORT if deadline.is_set and _is_counter_ready(puzzle) else _OWN_EFFORT
    trial = own_solutions(puzzle.pins_only(), layout, 2, effort=effort)
    found = yield from deadline.part(_OWN_SHARE).bound(trial)
    if found is None:
        return (yield from _judge_with_solvers(puzzle, deadline, count=True))
    if len(found) < 2:
        return _against(puzzle, found[0], unique=True) if found else Judgement(impossible=True)
    if kept := (yield from deadline.part(_OWN_SHARE).bound(own_solutions(puzzle, layout, 1))):
        return _against(puzzle, kept[0], unique=False)
    return replace((yield from _judge_with_solvers(puzzle, deadline, count=False)), unique=False)


def _is_counter_ready(puzzle: MatrixPuzzle) -> bool:
    engine = find_engine(puzzle, lambda method: method.counts)
    return engine is not None and not any(True for _ in engine.compile())


def is_finished(puzzle: MatrixPuzzle) -> bool:
    """As `is_solved`, but quick on a huge board with gaps."""
    return (puzzle.is_full or not puzzle.has_values) and puzzle.is_solved


def _at_sight(puzzle: MatrixPuzzle) -> Judgement:
    """Without a solution, only entries that break a rule outright can be blamed."""
    entered = puzzle.entered
    if not entered.any() or not (broken := puzzle.broken(1)):
        return Judgement()
    in_line = tuple(cell for cell in broken[0].cells if entered[cell])  # `clashes` leaves lines out
    return Judgement(wrong=cells_in(puzzle.clashes() & entered) or in_line)


def _against(puzzle: MatrixPuzzle, solution: MatrixPuzzle, *, unique: bool | None) -> Judgement:
    return Judgement(solution, unique, cells_in(puzzle.overruled(solution.board)))


def own_solutions(
    puzzle: MatrixPuzzle, layout: Layout, wanted: int, like: int = 0, effort: int = _OWN_EFFORT
) -> Work[list[MatrixPuzzle] | None]:
    """Solutions that keep every value on the board."""
    if puzzle.broken(1):
        return []
    start = Position.empty(layout).placing(layout.nodes_on(puzzle.board))
    if start.open.bit_count() > _MOST_OWN_CANDIDATES and not layout.runs:
        return None
    found = yield from solutions(start, wanted, effort, like=like)
    return None if found is None else [puzzle.with_board(layout.board(each)) for each in found]


def _judge_with_solvers(
    puzzle: MatrixPuzzle, deadline: Deadline, *, count: bool
) -> Work[Judgement]:
    if deadline.has_passed():
        return _at_sight(puzzle)
    # On one core a search repeats, which is worth less than speed to someone who is waiting.
    search = Search(puzzle, seed=0, workers=2 if deadline.is_set else 1)
    moot = (Activity.EXPLAINING, Activity.ALTERNATIVES)
    yield from deadline.bound(drive(search, _ON_SOLVING, lambda: search.activity in moot))
    if search.activity is Activity.SEARCHING and not search.done:
        return _at_sight(puzzle)
    result = search.result()
    if result.status is not Status.SOLVED:
        return Judgement(impossible=True) if result.conflict else _at_sight(puzzle)
    if not search.done and 0 < len((plain := _at_sight(puzzle)).wrong) < len(result.changed):
        return plain
    unique = None
    if count and find_engine(puzzle.pins_only(), lambda method: method.counts):
        counting = Count(puzzle, limit=1)
        yield from deadline.bound(drive(counting, _ON_COUNTING))
        unique = counting.complete if counting.done else None
    judgement = _against(puzzle, result.puzzle, unique=unique)
    return replace(judgement, proved=bool(unique or result.entries_refuted or not judgement.wrong))


def _judge_choices(grid: NumberGrid, deadline: Deadline) -> Work[Judgement]:
    best = np.zeros(grid.shape, dtype=np.int64)
    for goal in GOALS:
        found = yield from _judge_with_solvers(favouring_entries(grid, goal), deadline, count=False)
        if not isinstance(found.solution, NumberGrid):
            return found
        best[found.solution.chosen(goal)] |= goal
    return _against(grid, grid.with_board(np.where(best, best, EMPTY)), unique=None)


def drive(job: Job, slices: int = maxsize, enough: Callable[[], bool] = bool) -> Work[None]:
    """Run another job for at most so much work, and close it."""
    with closing(job):
        while slices and not (job.done or enough()):
            job.step()
            slices -= not job.preparing
            yield job.preparing

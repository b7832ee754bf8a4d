"""A whole Solve: cheap proofs, the method, the user's entries, and the explanation of a clash."""

import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from enum import StrEnum
from math import inf

from .. import limits
from ..errors import PuzzleError, quoted
from ..model.authors_solution import Intended
from ..model.cells import cells_in
from ..model.constraints.constraint import Clash
from ..model.puzzle import ANSWER, MatrixPuzzle
from .alternatives import Alternatives
from .attempt import Prober, Slices, Verdict, attempt, easy_slices, interrupted
from .best_board import BestBoard, Judged
from .conflict import Explanation
from .contract import Method, Options, Progress, SettingValue
from .curve import Curve, Point
from .entry_keeper import EntryKeeper
from .job import Job, checked_seed, checked_workers
from .registry import AUTO, find_method, require_a_method, willing
from .result import Result, Status
from .slices import ONE_SLICE, Contender, Stepper, take_turns

# Fixed amounts of work, in slices of about 10 ms.
_BEFORE_DOUBTING_RULES = 50
_ON_ENTRIES = 300
_ON_FREEING_ONE, _ON_FREEING = 25, 300
_ON_FREEING_ONE_IF_SMALL = 3_000
_ON_SHRINKING_ONE, _ON_SHRINKING = 100, 500

_SMALL_BOARD = 16  # cells: the search for the fewest entries to free goes on to its end
_SLICE_SECONDS = 0.01


class Activity(StrEnum):
    SEARCHING = "Searching"
    KEEPING_ENTRIES = "Keeping as many of your entries as possible"
    EXPLAINING = "No solution: narrowing down the clash"
    NEAREST = "No solution: looking for the nearest board"
    ALTERNATIVES = "Looking for other solutions"


class Search(Job):
    """A search that can be stepped, stopped and resumed. It never changes the puzzle it is given.

    Without a seed it uses every core; with one it uses one, so that the result repeats.
    If it is `observed`, its result has a `curve`, and `latest` any `population` that it breeds.

    >>> import matrixpuzzles as mp
    >>> search = mp.Search(mp.Sudoku(4), seed=1)
    >>> while not search.done:
    ...     search.step()
    >>> print(search.result().status)
    solved
    """

    def __init__(
        self,
        puzzle: MatrixPuzzle,
        method: str = AUTO,
        *,
        seed: int | None = None,
        workers: int | None = None,
        settings: Mapping[str, SettingValue] | None = None,
        nearest: bool = False,
        watched: bool = False,
        observed: bool = False,
    ) -> None:
        super().__init__()
        if not isinstance(puzzle, MatrixPuzzle):
            raise PuzzleError(f"{quoted(str(puzzle))} is no puzzle: read a file with load first")
        puzzle.require_complete()
        self.puzzle = puzzle.copy()
        self.method = find_method(method, self.puzzle)
        require_a_method(self.puzzle)
        self.options = Options(
            checked_seed(seed),
            checked_workers(1 if workers is None and seed is not None else workers),
            checked_settings(self.method, settings or {}),
            watched,
            # Shorter slices would change the turns in `auto`, and so the board that a seed gives.
            observed=observed and method != AUTO,
        )
        self.activity = Activity.SEARCHING
        self.working = method  # who had the last slice
        self.tested = 0
        self.latest = Progress()  # the last slice of a method on this puzzle
        self._seed = self.options.seed
        self._best = BestBoard(self.puzzle)
        self._solver: str | None = None  # the method that found the solution
        self._nearest = nearest
        self._solution: MatrixPuzzle | None = None
        self._keeper: EntryKeeper | None = None
        self._explanation: Explanation | None = None
        self._entries_refuted = False
        self._alternatives = Alternatives()
        self._curve = Curve() if observed else None
        self._generations = 0  # of the search that this one carries on

    def carry_on(self, seconds: float, tested: int, curve: Sequence[Point] = ()) -> None:
        """Before the first step: count on from an earlier search, which left this board."""
        self.seconds, self.tested = seconds, tested
        if self._curve and curve:
            self._curve, self._generations = Curve(curve), curve[-1].generation or 0
        # The same random choices would only repeat the attempts that have failed.
        self.options = replace(self.options, seed=(self._seed + tested) % (limits.SEED + 1))

    def step(self) -> None:
        super().step()
        if self._curve and not self.preparing and (cost := self.cost) is not None:
            latest = self.latest
            count = None if latest.generation is None else self._generations + latest.generation
            diversity = latest.population.diversity if latest.population else None
            self._curve.add(Point(self.seconds, cost, count, latest.mean_cost, diversity))

    @property
    def cost(self) -> int | None:
        """That of the best board, once the method has one. It never rises."""
        return 0 if self._solution else self._best.cost

    def best(self) -> MatrixPuzzle:
        """The puzzle with the best board so far, which is its own until a better one is found."""
        return self._standing().puzzle.copy()

    def current(self) -> MatrixPuzzle:
        """The puzzle with the board that the method is working on, for those who watch."""
        board = None if self._solution else self.latest.current
        return self.best() if board is None else self.puzzle.with_board(board)

    def _standing(self) -> Judged:
        found = self._keeper.best if self._keeper else self._solution
        if found is None:
            return self._best.judged()
        if self.puzzle.entered.any():  # they were bound or loosened for the search
            found = self.puzzle.with_board(found.board)
        return Judged(found, 0, self._solver)

    def result(self) -> Result:
        """The outcome, if the search were to stop here."""
        standing = self._standing()
        best, cost = standing.puzzle.copy(), standing.cost
        conflict = self._explanation.conflict if self._explanation else None
        same = dict(self._alternatives.same)
        unsolved = Status.IMPOSSIBLE if conflict else Status.STOPPED
        return Result(
            unsolved if cost else Status.SOLVED,
            best,
            self.method.name,
            standing.method or self.method.name,
            self._seed,
            cost,
            self.seconds,
            self.tested,
            cells_in(self.puzzle.overruled(best.board)),
            self._entries_refuted,
            conflict,
            self._alternatives.unique,
            same.pop(ANSWER, None),
            gave_up=bool(self.done and cost and not conflict) and self.method.name != AUTO,
            nearest=self._nearest,
            curve=self._curve.points if self._curve else (),
            same_missing=same,
        )

    def _work(self) -> Generator[bool, None, None]:
        with closing(self._plan()) as plan:
            for progress in plan:
                yield progress.preparing

    def _plan(self) -> Slices[None]:
        verdict: Verdict = self.puzzle.refutation()
        if not verdict and self.puzzle.is_full and self.puzzle.is_solved:
            verdict, self.tested = self.puzzle, self.tested + 1
        if not verdict and self.puzzle.has_values and self.puzzle.entered.any():
            verdict = yield from self._solve_with_entries()
        elif not verdict:
            verdict = yield from self._solve_from_pins()
        if isinstance(verdict, Clash):
            yield from self._explain(verdict)
        elif verdict:
            self._solution = self._as_intended() or verdict
            if self.puzzle.has_answer:
                self.activity = Activity.ALTERNATIVES
                yield from self._alternatives.look(self.puzzle, self._solution, self._unwatched())

    def _as_intended(self) -> MatrixPuzzle | None:
        """Of several solutions, `auto` shows the author's, unless the entries lead elsewhere."""
        intended = Intended.of(self.puzzle) if self.method.name == AUTO else None
        if intended and intended.follows_rules and not intended.wrong_in(self.puzzle):
            return self.puzzle.with_board(intended.puzzle.board)
        return None

    def _solve_from_pins(self) -> Slices[Verdict]:
        search = self._follow(self.method, self.puzzle, self.options)
        doubt = Prober(self._unwatched(), _ON_SHRINKING_ONE, inf).refute_rules(self.puzzle)
        return interrupted(search, _BEFORE_DOUBTING_RULES + 2 * easy_slices(self.puzzle), doubt)

    def _follow(
        self, method: Method, puzzle: MatrixPuzzle, options: Options, slices: float = inf
    ) -> Slices[Verdict]:
        """Run a method, and keep track of its best board."""
        tested, key = 0, object()
        with Stepper(attempt(method, puzzle, options, slices)) as run:
            for progress in run:
                self.working = progress.method or method.name
                if not progress.preparing:
                    self.latest = progress
                    self.tested += max(0, progress.tested - tested)
                    tested = max(tested, progress.tested)
                if progress.board is not None and progress.cost == 0:
                    self._solver = self.working
                elif not progress.clash:  # a verdict needs no slice of its own
                    if progress.board is not None and progress.cost is not None:
                        self._best.offer(key, self.working, progress.board, progress.cost)
                    yield progress
        return run.outcome

    def _solve_with_entries(self) -> Slices[Verdict]:
        """`auto` judges the entries, because the chosen method may be too slow to tell."""
        puzzle, options = self.puzzle, self._unwatched()
        bound = puzzle.binding(puzzle.pinned | puzzle.entered)
        verdict: Verdict = bound.refutation()
        if self.method.name == AUTO and not self.options.watched:
            slices = _ON_ENTRIES + 2 * easy_slices(puzzle)
            verdict = verdict or (yield from self._follow(self.method, bound, options, slices))
        elif not verdict:
            verdict = yield from Prober(options, _ON_ENTRIES, inf).ask(bound)
            if isinstance(verdict, MatrixPuzzle):
                return (yield from self._follow(self.method, bound, self.options))
        if isinstance(verdict, MatrixPuzzle):
            return verdict
        self._entries_refuted = verdict is not None
        verdict = yield from self._solve_from_pins()
        if isinstance(verdict, MatrixPuzzle):
            self._solution, self.activity = verdict, Activity.KEEPING_ENTRIES
            prober = Prober(options, _ON_FREEING_ONE, _ON_FREEING + 4 * easy_slices(puzzle))
            if puzzle.board.size <= _SMALL_BOARD:
                prober = Prober(options, _ON_FREEING_ONE_IF_SMALL, inf)
            self._keeper = EntryKeeper(puzzle, verdict, prober, refuted=self._entries_refuted)
            yield from self._keeper.work()
            self._entries_refuted = self._keeper.refuted
        return verdict

    def _explain(self, clash: Clash) -> Slices[None]:
        prober = Prober(self._unwatched(), _ON_SHRINKING_ONE, _ON_SHRINKING)
        self._explanation = Explanation(self.puzzle, clash, prober)
        if self._nearest:
            self.activity = Activity.NEAREST
            shrinking = _ByTheClock(self._explanation.work(), inf)
            yield from take_turns(Contender(self._improve(), ONE_SLICE), shrinking)
        else:
            self.activity = Activity.EXPLAINING
            yield from self._explanation.work()

    def _improve(self) -> Slices[None]:
        """The methods take equal turns: the best at solving is seldom the best at coming near."""
        runs = (self._follow(each, self.puzzle, self.options) for each in self._improvers())
        yield from take_turns(*(Contender(run, ONE_SLICE) for run in runs))
        self.activity = Activity.EXPLAINING

    def _improvers(self) -> list[Method]:
        if self.method.improves:
            return [self.method]
        able = [method for method in willing(self.puzzle) if method.improves]
        return [method for method in able if method.share(self.puzzle)] or able[:1]

    def _unwatched(self) -> Options:
        return replace(self.options, settings={}, watched=False, observed=False)


class _ByTheClock(Contender[Progress, None]):
    """Its turn lasts as long as a slice should, however small its own slices are."""

    def turn(self, slices: float | None = None) -> Iterator[Progress]:
        self._end = time.perf_counter() + _SLICE_SECONDS
        return super().turn(slices)

    def gives_way(self, report: Progress) -> bool:
        return time.perf_counter() > self._end


def checked_settings(method: Method, given: Mapping[str, SettingValue]) -> dict[str, SettingValue]:
    known = {setting.name: setting for setting in method.settings}
    for name in given:
        if name not in known:
            offer = f"its settings are {', '.join(known)}" if known else "it has none"
            raise PuzzleError(f"{method.name} has no setting {quoted(name)}; {offer}")
    return {name: known[name].checked(value) for name, value in given.items()}

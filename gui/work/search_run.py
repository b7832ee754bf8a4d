"""The thread's side of a search: it steps a `Search`, and makes copies for the window."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from matrixpuzzles.model.cells import EMPTY, Origin
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Population, SettingValue
from matrixpuzzles.search.registry import AUTO
from matrixpuzzles.search.result import Result
from matrixpuzzles.search.run import Activity, Search
from matrixpuzzles.session.session import SearchRecord

from .worker import Pacer, Task


@dataclass(frozen=True)
class Request:
    method: str = AUTO
    seed: int | None = None
    settings: Mapping[str, SettingValue] = field(default_factory=dict)
    nearest: bool = False
    watched: bool = False


@dataclass(frozen=True)
class Snapshot:
    """A search at one moment. Nothing in it changes afterwards."""

    result: Result  # if the search were to stop here
    shown: MatrixPuzzle  # the best board, or the one being worked on for those who watch
    activity: Activity
    working: str
    preparing: bool
    done: bool
    findings: Mapping[str, Any]  # of the puzzle, once the search is done
    population: Population | None = None


class SearchRun:
    """One search, from Solve through any number of Stops and Resumes.

    It carries on the clock, the count and the curve of an `earlier` one.
    """

    def __init__(
        self, puzzle: MatrixPuzzle, request: Request, earlier: SearchRecord | None
    ) -> None:
        self.request = request
        self.pause = 0.0  # seconds between slices; the window sets it at any time
        self._puzzle, self._earlier = puzzle, earlier
        self._search: Search | None = None
        self._result: Result | None = None
        self._judged: object = None
        self._turn = threading.Lock()  # a stopped thread may still be in its last slice

    def advance(self, task: Task, update: Callable[[Snapshot], object], once: bool) -> Snapshot:
        """Search until the end or until the task is halted; with `once`, for one real slice."""
        with self._turn:
            search = self._search = self._search or self._begin()
            pacer = Pacer(task)
            while not (search.done or task.halt.is_set()):
                search.step()
                if search.done or task.halt.is_set() or (once and not search.preparing):
                    break
                pause = 0.0 if search.preparing else self.pause
                pacer.offer(lambda: self._look(search), update, before_resting=pause)
                if pause:
                    task.halt.wait(pause)
            return self._look(search)

    def close(self) -> None:
        with self._turn:
            if self._search:
                self._search.close()

    def _begin(self) -> Search:
        request, puzzle = self.request, self._puzzle
        if (placed := puzzle.origins == Origin.PLACED.value).any() and puzzle.is_solved:
            # To solve it again, as by another method, is to start from the user's own values.
            puzzle.put(placed, EMPTY, Origin.NONE)
        search = Search(
            puzzle,
            request.method,
            seed=request.seed,
            settings=request.settings,
            nearest=request.nearest,
            watched=request.watched,
            observed=True,
        )
        if self._earlier:
            search.carry_on(self._earlier.seconds, self._earlier.tested, self._earlier.points)
        return search

    def _look(self, search: Search) -> Snapshot:
        state = (search.tested, search.cost, search.activity)
        # While a method loads, nothing changes, and judging a big board again would be waste.
        if not (self._result and search.preparing and state == self._judged):
            self._result, self._judged = search.result(), state
        is_watched = self.request.watched and not search.done
        return Snapshot(
            replace(self._result, seconds=search.seconds),
            search.current() if is_watched else self._result.puzzle,
            search.activity,
            search.working,
            search.preparing,
            search.done,
            self._result.puzzle.findings() if search.done else {},
            search.latest.population,
        )

"""The thread's side of a search: it steps a `Search`, and makes copies for the window."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import SettingValue
from matrixpuzzles.search.registry import AUTO
from matrixpuzzles.search.result import Result
from matrixpuzzles.search.run import Activity, Search

from .worker import Pacer, Task

_MOST_POINTS = 400


@dataclass(frozen=True)
class Request:
    method: str = AUTO
    seed: int | None = None
    settings: Mapping[str, SettingValue] = field(default_factory=dict)
    nearest: bool = False
    watched: bool = False


class Point(NamedTuple):
    seconds: float
    cost: int
    generation: int | None
    mean_cost: float | None


@dataclass(frozen=True)
class Snapshot:
    """A search at one moment. Nothing in it changes afterwards."""

    result: Result  # if the search were to stop here
    shown: MatrixPuzzle  # the best board, or the one being worked on for those who watch
    curve: tuple[Point, ...]
    activity: Activity
    working: str
    preparing: bool
    done: bool
    findings: Mapping[str, Any]  # of the puzzle, once the search is done


class Curve:
    """The cost after each slice, thinned out evenly as the search goes on."""

    def __init__(self) -> None:
        self._kept: list[Point] = []
        self._last: list[Point] = []
        self._seen, self._stride = 0, 1

    def add(self, point: Point) -> None:
        if self._seen % self._stride == 0:
            self._kept.append(point)
            self._last = []
        else:
            self._last = [point]
        self._seen += 1
        if len(self._kept) > _MOST_POINTS:
            self._kept, self._stride = self._kept[::2], self._stride * 2

    @property
    def points(self) -> tuple[Point, ...]:
        return (*self._kept, *self._last)


class Run:
    """One search, from Solve through any number of Stops and Resumes."""

    def __init__(self, puzzle: MatrixPuzzle, request: Request) -> None:
        self.request = request
        self.pause = 0.0  # seconds between slices; the window sets it at any time
        self._puzzle = puzzle
        self._search: Search | None = None
        self._curve = Curve()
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
                self._record(search)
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
        request = self.request
        return Search(
            self._puzzle,
            request.method,
            seed=request.seed,
            settings=request.settings,
            nearest=request.nearest,
            watched=request.watched,
        )

    def _record(self, search: Search) -> None:
        if search.cost is not None and not search.preparing:
            latest = search.latest
            self._curve.add(Point(search.seconds, search.cost, latest.generation, latest.mean_cost))

    def _look(self, search: Search) -> Snapshot:
        state = (search.tested, search.cost, search.activity)
        # While a method loads, nothing changes, and judging a big board again would be waste.
        if not (self._result and search.preparing and state == self._judged):
            self._result, self._judged = search.result(), state
        is_watched = self.request.watched and not search.done
        return Snapshot(
            self._result,
            search.current() if is_watched else self._result.puzzle,
            self._curve.points,
            search.activity,
            search.working,
            search.preparing,
            search.done,
            self._result.puzzle.findings() if search.done else {},
        )

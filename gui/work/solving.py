"""Solve, Stop, Resume and Step: the window's side of a search."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.search.contract import SettingValue
from matrixpuzzles.session.session import Change, SearchRecord, Session

from ..document import Document
from .search_run import Request, SearchRun, Snapshot
from .worker import Task, Worker


class State(Enum):
    IDLE = auto()
    RUNNING = auto()
    STEPPING = auto()  # waiting for the next Step
    STOPPED = auto()  # the same search can go on


class Solving(QObject):
    """While a search runs, its boards are only shown. The session gets one, as one step of undo,
    when the search ends or is stopped. Any other change to the board drops the search."""

    state_changed = Signal()
    began = Signal()  # a new search
    progressed = Signal(object)  # a Snapshot
    previewed = Signal(object)  # the board to show instead of the session's, or None
    ended = Signal(object)  # the Snapshot whose board the session now holds

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.state = State.IDLE
        self.latest: Snapshot | None = None
        self.resumed: SearchRecord | None = None  # what the latest search carries on from
        self.settings: Mapping[str, SettingValue] = {}  # of the latest search
        self.member: int | None = None  # of the latest population, who is on show in its place
        self._document = document
        self._worker, self._closer = Worker(self), Worker(self)
        self._run: SearchRun | None = None
        self._pause = 0.0
        self._is_adopting = self._is_previewing = False
        self._worker.broke.connect(self._salvage)
        document.changed.connect(self._notice_change)

    @property
    def is_active(self) -> bool:
        return self.state in (State.RUNNING, State.STEPPING)

    @property
    def is_busy(self) -> bool:
        """Whether a board is still to come from the thread, as it is just after Stop."""
        return self._worker.busy

    @property
    def can_resume(self) -> bool:
        if self.state is State.IDLE:
            return self.unfinished is not None
        return self.state is not State.RUNNING

    @property
    def unfinished(self) -> SearchRecord | None:
        record = self._document.session.search
        return record if record and record.can_resume else None

    def solve(self, request: Request) -> None:
        self._begin(request)
        self._advance(once=False)

    def resume(self, request: Request) -> None:
        """Go on with the same search; where an edit or a reload ended it, from this board."""
        if self._run is None:
            self._begin(request, self.unfinished)
        self._advance(once=False)

    def step(self, request: Request) -> None:
        if self._run is None:
            self._begin(replace(request, watched=True), self.unfinished)
        self._advance(once=True)

    def stop(self) -> None:
        """Answers at once. The best board follows when the thread ends its slice.

        The board on show will not do instead: on a huge board it lags far behind the best.
        """
        if self._worker.busy:
            self._worker.stop()
            self._enter(State.STOPPED)
        else:
            self.settle()

    def settle(self) -> None:
        """Stop without waiting for the thread, and keep the best board seen so far."""
        self.show_member(None)
        if self.is_active or self._worker.busy:
            self._worker.cancel()
            if self.latest and self._document.held_back:
                self._adopt(self.latest)
            else:
                self._enter(State.STOPPED)

    def show_member(self, member: int | None) -> None:
        """Show the board of a member, by its rank, or with None the search's own again."""
        if member != self.member and self.latest:
            self.member = member
            self._preview()
            self.progressed.emit(self.latest)

    def set_pause(self, seconds: float) -> None:
        self._pause = seconds
        if self._run:
            self._run.pause = seconds

    def drop(self) -> None:
        """Give the search up for good."""
        self._worker.cancel()
        if self._run:
            self._closer.call(self._run.close)
        self._run = None
        self._end_preview()
        self._enter(State.IDLE)

    def _begin(self, request: Request, earlier: SearchRecord | None = None) -> None:
        self.settle()
        self.drop()
        puzzle = self._document.session.puzzle
        if earlier and earlier.nearest:
            request = replace(request, nearest=True)
        self.latest, self.resumed = None, earlier
        self._run = SearchRun(puzzle, request, earlier)
        self._run.pause, self.settings = self._pause, request.settings
        self.began.emit()

    def _advance(self, once: bool) -> None:
        run, session = self._run, self._document.session
        assert run
        ahead, history = session.copy(), session.history

        def work(task: Task) -> Snapshot:
            snapshot = run.advance(task, self._show, once)
            if not task.abandoned:  # on a huge board, making the step of undo takes a while
                ahead.take_result(snapshot.result, run.request.settings)
            return snapshot

        def arrive(snapshot: Snapshot) -> None:
            if self.state is State.STEPPING and not snapshot.done:
                self._show(snapshot)
            else:
                self._adopt(snapshot, ahead if session.history is history else None)

        self._worker.start(work, arrive, self._refuse)
        self._enter(State.STEPPING if once else State.RUNNING)

    def _show(self, snapshot: Snapshot) -> None:
        self.latest = snapshot
        if self._run and (snapshot.result.tested or not snapshot.preparing):
            self._document.held_back = snapshot.result, self._run.request.settings
            self._preview()
        self.progressed.emit(snapshot)

    def _adopt(self, snapshot: Snapshot, ahead: Session | None = None) -> None:
        """`ahead` is a copy of the session that has taken the result already."""
        assert self._run
        self.latest, self._is_adopting = snapshot, True
        try:
            if ahead:
                self._document.session.catch_up(ahead)
            else:
                self._document.session.take_result(snapshot.result, self._run.request.settings)
        finally:
            self._is_adopting = False
        self._end_preview()
        if snapshot.done:
            self.drop()
        else:
            self._enter(State.STOPPED)
        self.ended.emit(snapshot)

    def _refuse(self, error: PuzzleError) -> None:
        self.drop()
        self._document.complain(error)

    def _salvage(self) -> None:
        try:
            self.settle()
        finally:
            self.drop()

    def _notice_change(self, change: Change) -> None:
        if Change.BOARD in change and not self._is_adopting:
            self.latest = None
            self.drop()

    def _preview(self) -> None:
        latest = self.latest
        shown = latest.shown if latest and self._document.held_back else None
        if latest and latest.population and self.member is not None:
            self.member = min(self.member, latest.population.costs.size - 1)
            shown = latest.result.puzzle.with_board(latest.population.board(self.member))
        else:
            self.member = None
        if shown is not None or self._is_previewing:
            self._is_previewing = shown is not None
            self.previewed.emit(shown)

    def _end_preview(self) -> None:
        self._document.held_back = self.member = None
        self._preview()

    def _enter(self, state: State) -> None:
        self.state = state
        self.state_changed.emit()

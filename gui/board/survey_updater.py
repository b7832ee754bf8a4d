"""Keeps a board's survey up to date without holding up the window."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from matrixpuzzles.model.puzzle import MatrixPuzzle

from ..painting.survey import BoardSurvey
from ..work.worker import Worker

_AT_ONCE = 32 * 32  # cells
_REST = 3  # times as long as a survey took, so that a running search keeps its core


class SurveyUpdater(QObject):
    """A big board is surveyed on a thread, and keeps its last survey until the next is ready."""

    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.survey = BoardSurvey()
        self._waiting: MatrixPuzzle | None = None
        self._urgent = False
        self._worker = Worker(self)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._begin)

    def forget(self) -> None:
        self.survey, self._waiting = BoardSurvey(), None
        self._worker.cancel()

    def request(self, puzzle: MatrixPuzzle, urgent: bool) -> None:
        if puzzle.board.size <= _AT_ONCE:
            self.survey = BoardSurvey.of(puzzle)
            self.finished.emit()
            return
        self._waiting, self._urgent = puzzle, urgent
        if urgent or not self._rest.isActive():
            self._begin()
        if self.survey.solved:  # the marks may lag behind, but this claim may not
            self.survey = replace(self.survey, solved=False)
            self.finished.emit()

    def _begin(self) -> None:
        if self._waiting is not None and not self._worker.busy:
            puzzle, self._waiting, start = self._waiting, None, time.perf_counter()
            self._worker.call(
                lambda: BoardSurvey.of(puzzle), lambda made: self._arrive(made, start)
            )

    def _arrive(self, survey: BoardSurvey, start: float) -> None:
        self.survey = survey if self._waiting is None else replace(survey, solved=False)
        rest = 0.0 if self._urgent else min(1.0, _REST * (time.perf_counter() - start))
        self._rest.start(round(1000 * rest))
        self.finished.emit()

"""The course of a game: starting, pausing, restarting and winning."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from PySide6.QtCore import QEvent, QObject, Signal

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.logic.play import HINT
from matrixpuzzles.model.authors_solution import Intended
from matrixpuzzles.model.cells import EMPTY, Origin
from matrixpuzzles.model.times import time_text
from matrixpuzzles.session.moves import Draft, Move
from matrixpuzzles.session.session import HIDE_SOLUTION, SOLVE, Change

from ..board.display import SHOW_CLASHES
from ..board.view import BoardView
from .covers import Celebration, PauseCover

PAUSED = "paused"  # a session's preference
_RESTART = "Restart"
_NOT_AS_INTENDED = (
    "This meets the rules that are known here, but it is not the author's solution. "
    "The puzzle's text may state more."
)


class Game(QObject):
    won = Signal(str)  # how, in words

    def __init__(self, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self._board = board
        self._was_solved: bool | None = None  # None until a new session is first surveyed
        self._is_behind_a_dialog = False
        self.pause_cover, self.celebration = PauseCover(board), Celebration(board)
        self.pause_cover.clicked.connect(self._go_on)
        board.about_to_edit.connect(self._go_on)
        board.session_replaced.connect(self._forget)
        board.session_changed.connect(self._on_change)
        board.surveyed.connect(self._on_survey)
        board.installEventFilter(self)

    @property
    def is_paused(self) -> bool:
        session = self._board.session
        return session.playing and bool(session.preferences.get(PAUSED))

    @property
    def is_running(self) -> bool:
        return self._board.session.clock.is_running

    @property
    def is_won(self) -> bool:
        """The author's solution counts, where the puzzle has one: its text may state more rules."""
        board = self._board
        intended = Intended.of(board.puzzle)
        if intended is None or board.is_previewing:
            return board.is_solved
        return intended.is_reached_in(board.puzzle)

    def set_playing(self, playing: bool) -> None:
        board = self._board
        board.prepare_edit()
        if playing:
            try:
                board.puzzle.require_complete()
            except PuzzleError as error:
                board.message.emit(str(error))
                return
            if board.session.search and not board.survey.broken:  # a scrambled board stays
                board.editor.edit(HIDE_SOLUTION, _hide_solution)
            intended = Intended.of(board.puzzle)
            if intended and intended.fault and SHOW_CLASHES not in board.session.preferences:
                board.session.prefer(SHOW_CLASHES, False)  # right entries would be marked
        self.set_paused(False)
        board.session.set_playing(playing)

    def set_paused(self, paused: bool) -> None:
        if paused != self.is_paused:
            self._board.finish_typing()
            self._board.session.prefer(PAUSED, paused)

    def restart(self) -> None:
        def wipe(draft: Draft) -> None:
            draft.puzzle = draft.puzzle.pins_only()
            draft.notes.clear()

        self._board.editor.edit(_RESTART, wipe)
        self._board.session.clock.reset()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowBlocked, QEvent.Type.WindowUnblocked):
            self._is_behind_a_dialog = event.type() == QEvent.Type.WindowBlocked
            self._keep_time()
        return False

    def _go_on(self) -> None:
        self.set_paused(False)

    def _forget(self) -> None:
        self._was_solved = None
        self.celebration.end()

    def _on_change(self, change: Change) -> None:
        self.pause_cover.setVisible(self.is_paused)
        self._keep_time()

    def _keep_time(self) -> None:
        session = self._board.session
        if session.playing and not (self.is_paused or self._is_behind_a_dialog or self.is_won):
            session.clock.start()
        else:
            session.clock.pause()

    def _on_survey(self) -> None:
        board, session = self._board, self._board.session
        is_new, self._was_solved = self._was_solved is False, self.is_won
        self._keep_time()
        if not self._was_solved:
            self.celebration.end()
            if board.is_solved and session.playing:
                board.message.emit(_NOT_AS_INTENDED)
        elif is_new and session.playing and session.undo_label != SOLVE:
            hints = _hints_taken(session.history.past)
            helped = f"with {hints} hint{'s' * (hints > 1)}" if hints else "without a hint"
            text = f"In {time_text(int(session.clock.seconds))}, {helped}"
            self.celebration.begin(text)
            self.won.emit(text)


def _hints_taken(past: Sequence[Move]) -> int:
    """In this game: since the puzzle was last changed or restarted."""
    game = takewhile(lambda move: not move.sets_puzzle and move.label != _RESTART, reversed(past))
    return sum(move.label == HINT for move in game)


def _hide_solution(draft: Draft) -> None:
    placed = np.asarray(draft.puzzle.origins == Origin.PLACED.value)
    draft.puzzle.put(placed, EMPTY, Origin.NONE)

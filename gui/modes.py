"""The three things that a person does with a puzzle, and which of them a window is at."""

from collections.abc import Callable
from enum import StrEnum

from PySide6.QtCore import QObject, Signal

from matrixpuzzles.session.session import Change, Session

from .document import Document

_IS_SETTING = "setting"  # a session's preference, so that a saved puzzle opens as it was left


class Mode(StrEnum):
    SOLVE = "solve"
    SET = "set"
    PLAY = "play"


def mode_of(session: Session) -> Mode:
    """The mode in which it was left, or else the one that suits its board.

    To have a puzzle open in Play, call `set_playing` on its session before the document gets it.
    """
    if session.playing:
        return Mode.PLAY
    was_left = _IS_SETTING in session.preferences
    is_setting = session.preferences[_IS_SETTING] if was_left else session.puzzle.awaits_clues
    return Mode.SET if is_setting else Mode.SOLVE


class Modes(QObject):
    """Play is the session's own state, so whoever sets that changes the mode too."""

    leaving = Signal()  # the user has asked for another mode
    changed = Signal(object)  # the new Mode

    def __init__(self, document: Document, set_playing: Callable[[bool], object]) -> None:
        super().__init__(document)
        self._document, self._set_playing = document, set_playing
        self._session = document.session
        self.current = mode_of(self._session)
        document.changed.connect(self._notice_change)

    def enter(self, mode: Mode) -> None:
        """Play may be refused, with a message, for a puzzle that is not complete."""
        if mode is self.current:
            return
        self._document.flush()
        self.leaving.emit()
        if mode is not Mode.PLAY:
            self._session.prefer(_IS_SETTING, mode is Mode.SET)
        elif self._session.clock.seconds:  # a game goes on, with the entries that Solve overruled
            self._session.forget_results()
        if Mode.PLAY in (mode, self.current):
            self._set_playing(mode is Mode.PLAY)

    def _notice_change(self, change: Change) -> None:
        """The board suggests a mode only as it arrives, and not again once it has clues."""
        session = self._document.session
        is_another, self._session = session is not self._session, session
        is_told = _IS_SETTING in session.preferences or session.playing
        may_differ = is_another or is_told or self.current is Mode.PLAY
        if Change.MODE in change and may_differ and (mode := mode_of(session)) is not self.current:
            self.current = mode
            self.changed.emit(mode)

"""Gathers keystrokes into a number or a clue, until it is whole."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from matrixpuzzles.model.values import Values
from matrixpuzzles.session.session import History

from .blocks import BLANKS, is_clue
from .editor import InputMode

if TYPE_CHECKING:
    from .view import BoardView

_SAME_NUMBER = 0.8  # seconds between two digits
_LONGEST = 1_100


@dataclass(frozen=True)
class _Ended:
    """A number that has just ended by itself."""

    text: str
    history_before: History
    open_until: float


class Typist:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self.text: str | None = None  # None while nothing is being typed
        self.mode: InputMode | None = None  # None for a clue
        self._ended: _Ended | None = None
        view.session_changed.connect(self._forget_ended)

    def _forget_ended(self) -> None:
        self._ended = None

    @property
    def takes_any_text(self) -> bool:
        """Whether letters and signs mean something at the current place."""
        view = self._view
        setting = not view.session.playing and view.input_mode is InputMode.VALUE
        return setting and view.puzzle.clue(*view.current) is not None

    def feed(self, text: str, mode: InputMode | None = None) -> None:
        """Take a character, or an input method's word, unless it means nothing here."""
        view = self._view
        if self.text is None:
            as_clue = not mode and self.takes_any_text and is_clue(view.puzzle, view.current, text)
            self.mode = None if as_clue else mode or view.input_mode
        if self.mode is None:
            self._extend_clue(text)
        elif self._is_part_of_number(text):
            self._extend_number(text)
        elif text in BLANKS and self.text is None and self.mode is InputMode.VALUE:
            self.text = text
            self._end_by_itself()

    def _is_part_of_number(self, text: str) -> bool:
        puzzle = self._view.puzzle
        if not (puzzle.has_values or self.mode is InputMode.COLOUR):
            return False
        return text.isdecimal() or (text == "-" and not self.text and puzzle.domain.low < 0)

    def _extend_clue(self, text: str) -> None:
        view = self._view
        self._show((self.text or "") + text)
        is_symbol = view.puzzle.has_values and view.selection.blocks
        if is_symbol and view.typing_ahead:
            self._end_by_itself()

    def _extend_number(self, character: str) -> None:
        """A number ends by itself once no value is longer."""
        domain = self._view.puzzle.domain
        single = self.mode is InputMode.COLOUR or 0 <= domain.low <= domain.high <= 9
        text = (self.text or ("" if single else self._take_back())) + character
        self._show(text)
        if single or not _can_grow(text, domain):
            self._end_by_itself()

    def _take_back(self) -> str:
        """A digit that follows a number at once still belongs to it. So 30, where the values end
        at 25, is refused: it is not taken for a 3 that a 0 then erases."""
        ended, session = self._ended, self._view.session
        if not ended or self.mode is not InputMode.VALUE or time.monotonic() > ended.open_until:
            return ""
        if session.history is not ended.history_before:
            session.undo()
        return ended.text

    def _end_by_itself(self) -> None:
        view, text = self._view, self.text or ""
        view.about_to_edit.emit()
        before = view.session.history
        accepted = self.finish()
        is_number = self.mode is InputMode.VALUE and text.strip("-0").isdecimal()
        self._ended = _Ended(text, before, time.monotonic() + _SAME_NUMBER) if is_number else None
        copying = view.typing_ahead and not view.session.playing  # a player picks each cell
        if accepted and copying and self.mode in (None, InputMode.VALUE):
            view.advance()

    def _show(self, text: str | None) -> None:
        self.text = text and text[:_LONGEST]
        if text is not None:
            self._view.show_legibly(self._view.current)
        self._view.viewport().update()

    def reopen(self) -> None:
        """Edit what the current place holds."""
        view = self._view
        if self.takes_any_text:
            self.mode = None
            self._show(view.puzzle.clue(*view.current))
        elif view.puzzle.has_values and view.selection.blocks:
            self.mode, value = InputMode.VALUE, view.puzzle.get(*view.current)
            self._show("" if value is None else str(value))

    def backspace(self) -> None:
        self._show((self.text or "")[:-1])

    def cancel(self) -> None:
        self._forget_ended()
        self._show(None)

    def finish(self) -> bool:
        """Write what has been typed. False if it was refused."""
        text = self.text
        if text is None:
            return True
        self._show(None)
        if self.mode is not None:
            return self._view.editor.enter(text, self.mode)
        return self._view.editor.set_clue(text)


def _can_grow(text: str, domain: Values) -> bool:
    if text == "-":
        return True
    longer = 10 * int(text)
    return 0 < longer <= domain.high or domain.low <= longer < 0

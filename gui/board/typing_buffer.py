"""Gathers keystrokes into a number or a clue, until it is whole."""

import time
from dataclasses import dataclass

from matrixpuzzles.errors import quoted
from matrixpuzzles.model.cells import Cell, cell_name
from matrixpuzzles.model.grid_puzzle import GridPuzzle
from matrixpuzzles.model.values import Values
from matrixpuzzles.session.session import History

from .cell_text import BLANKS, is_clue, is_hole
from .editor import Editor
from .state import BoardState, InputMode
from .typing_order import TypingOrder

_SAME_NUMBER = 0.8  # seconds between two digits
_LONGEST = 1_100


@dataclass(frozen=True)
class _Ended:
    """A number that has ended by itself, in the place that is still the current one."""

    text: str
    was_accepted: bool
    history_before: History
    open_until: float


class TypingBuffer:
    def __init__(self, view: BoardState, editor: Editor, typing_order: TypingOrder) -> None:
        self._view, self._editor, self._typing_order = view, editor, typing_order
        self.text: str | None = None  # None while nothing is being typed
        self.mode: InputMode | None = None  # None for a clue
        self.has_word = False  # for the current place: being typed, or written by now
        self._ended: _Ended | None = None
        view.session_changed.connect(self._forget_ended)

    def _forget_ended(self) -> None:
        self._ended = None

    @property
    def takes_any_text(self) -> bool:
        """Whether letters and signs mean something at the current place."""
        view = self._view
        return view.is_setting and view.puzzle.clue(*view.current) is not None

    def means_a_hole(self, text: str) -> bool:
        return self.text is None and self._view.is_setting and is_hole(self._view.puzzle, text)

    @property
    def _is_in_number(self) -> bool:
        """Whether the next character belongs to a number, pending or only just ended."""
        if self.text is not None:
            return self.mode is not None
        return self._ended is not None and time.monotonic() <= self._ended.open_until

    @property
    def awaits_space(self) -> bool:
        """Whether a space would only end a number, out of habit if that has just ended itself."""
        low, high = self._view.puzzle.domain.span
        return self.text is not None or (self._is_in_number and not -9 <= low <= high <= 9)

    def feed(self, text: str, mode: InputMode | None = None) -> None:
        """Take a character, or an input method's word, unless it means nothing here."""
        view = self._view
        if self.means_a_hole(text):
            self._toggle_hole(text)
            return
        if mode and self.mode not in (None, mode):
            self.finish()
            self._forget_ended()
        if self._is_in_number and not text.isdecimal():
            self.feed_stray(text)
            return
        if self.text is None:
            as_clue = not mode and self.takes_any_text and is_clue(view.puzzle, view.current, text)
            self.mode = None if as_clue else mode or view.input_mode
        if self.mode is None:
            self._extend_clue(text)
        elif self._is_part_of_number(text):
            self._extend_number(text)
        elif text == "." and not (view.puzzle.unit.is_whole or view.typing_ahead):
            self._show(text)  # it may begin a decimal
        elif text in (*BLANKS, ",") and self.text is None and self.mode is InputMode.VALUE:
            self._show(".")
            self._end_by_itself()

    def _toggle_hole(self, text: str) -> None:
        self.mode, self.has_word = InputMode.VALUE, True
        if self._typing_order.has_run_out:
            self._leave_out(text)
        elif self._editor.toggle_holes() and self._view.typing_ahead:
            self._typing_order.advance(after_word=True)

    def feed_stray(self, text: str) -> bool:
        """Take a character that no value has, if it is part of a number.

        So 2.5, 1/2 and -5 are refused whole, and do not become 25, 12 and 5.
        """
        view = self._view
        if self._is_in_number:
            self._show((self.text or self._take_back()) + text)
        elif text == "-" and view.puzzle.has_values and view.input_mode is InputMode.VALUE:
            self.mode = InputMode.VALUE
            self._show(text)
        else:
            return False
        return True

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
        view, ended, place = self._view, self._ended, self._view.current
        # Where each value is one digit, a player's quick second thought is not a longer number.
        low, high = view.puzzle.domain.span
        is_correction = view.session.playing and -9 <= low <= high <= 9
        text = (self.text or ("" if is_correction else self._take_back())) + character
        self._show(text)
        if self.mode is InputMode.COLOUR or not self._can_grow(text):
            accepted = self._end_by_itself()
            is_second = self.mode is InputMode.VALUE and text == character
            if accepted and is_second and ended and ended.was_accepted:
                self._remark_on_replacing(place, ended.text, text)

    def _can_grow(self, text: str) -> bool:
        puzzle = self._view.puzzle
        is_open = (
            isinstance(puzzle, GridPuzzle) and bool(puzzle.values_rule) and self._takes_any_number
        )
        return is_open or not puzzle.unit.is_whole or _can_grow(text, puzzle.domain)

    @property
    def _takes_any_number(self) -> bool:
        view = self._view
        return not view.session.playing and self._editor.own_numbers.may_change(view.puzzle)

    def _take_back(self) -> str:
        """What follows a number at once still belongs to it. So 23, where the values end at 9, is
        refused: it is not taken for a 2 that a 3 then replaces."""
        ended, session = self._ended, self._view.session
        if not (ended and self._is_in_number and self.mode is InputMode.VALUE):
            return ""
        if session.history is not ended.history_before:
            session.undo()
        return ended.text

    def _remark_on_replacing(self, place: Cell, old: str, new: str) -> None:
        """It may have been one number, typed slowly."""
        if self._takes_any_number:
            said = f"{new} replaced {old}. For {old}{new}, type its digits without a pause."
            self._view.remark.emit(f"{cell_name(place)}: {said}")
            return
        said = f"{new} replaced {old}, since {old}{new} is not one of the values"
        self._view.remark.emit(f"{cell_name(place)}: {said} {self._view.puzzle.domain}.")

    def _end_by_itself(self) -> bool:
        view, text = self._view, self.text or ""
        view.about_to_edit.emit()
        before = view.session.history
        accepted = self.finish()
        digits = text.strip("-" if view.puzzle.takes_fractions else "-0")  # 0 may begin 0.5
        is_number = self.mode is InputMode.VALUE and digits.isdecimal()
        ended = _Ended(text, accepted, before, time.monotonic() + _SAME_NUMBER)
        self._ended = ended if is_number else None
        copying = view.typing_ahead and not view.session.playing  # a player picks each cell
        if accepted and copying and self.mode in (None, InputMode.VALUE):
            self._typing_order.advance(after_word=True)
        return accepted

    def _show(self, text: str | None) -> None:
        self.text = text and text[:_LONGEST]
        if text is not None:
            self.has_word = True
            self._view.show_legibly(self._view.current)
        self._view.viewport().update()

    def reopen(self) -> None:
        """Edit what the current place holds."""
        view = self._view
        self._typing_order.stay()
        if self.takes_any_text:
            self.mode = None
            self._show(view.puzzle.clue(*view.current))
        elif view.puzzle.has_values and view.selection.blocks:
            self.mode, value = InputMode.VALUE, view.puzzle.held(view.current)
            self._show("" if value is None else view.puzzle.unit.text(value))

    def backspace(self) -> None:
        self._show((self.text or "")[:-1])

    def cancel(self) -> None:
        self._forget_ended()
        self._show(None)
        self.has_word = False

    def finish(self) -> bool:
        """Write what has been typed. False if it was refused."""
        text = self.text
        if text is None:
            return True
        self._show(None)
        if self._typing_order.has_run_out and self.mode in (None, InputMode.VALUE):
            return self._leave_out(text)
        if self.mode is not None:
            return self._editor.enter(text, self.mode)
        return self._editor.set_clue(text)

    def _leave_out(self, word: str) -> bool:
        """A word beyond the last place must not replace the one before. A file's ? is no loss."""
        is_question = self.mode is None and word.startswith("?")
        if not is_question:
            advice = "to type over the last place, click it or press F2"
            self._view.message.emit(f"the board ends before {quoted(word)}: {advice}")
        return is_question


def _can_grow(text: str, domain: Values) -> bool:
    """A text that is no number yet waits for its end, to be refused whole."""
    if not text.removeprefix("-").isdecimal():
        return True
    longer = 10 * int(text)
    return 0 < longer <= domain.high or domain.low <= longer < 0

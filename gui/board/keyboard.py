"""What each key does on the board."""

import sys
import unicodedata
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent

from matrixpuzzles.model.cells import Cell

from .editor import Editor
from .hand import Deed, Hand, Keystroke
from .state import BoardState, InputMode
from .typing_buffer import TypingBuffer
from .typing_order import TypingOrder

Key, Modifier = Qt.Key, Qt.KeyboardModifier

ARROWS = {Key.Key_Left: (0, -1), Key.Key_Right: (0, 1), Key.Key_Up: (-1, 0), Key.Key_Down: (1, 0)}
# The keys 1 to 9 and 0 of the number row, whatever the layout prints on them.
NUMBER_ROW = {
    "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
    "win32": tuple(range(2, 12)),
}.get(sys.platform, tuple(range(10, 20)))


def _digit_by_position(event: QKeyEvent) -> str | None:
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return "1234567890"[NUMBER_ROW.index(code)] if code in NUMBER_ROW else None


def _digit_by_name(event: QKeyEvent) -> str | None:
    return chr(event.key()) if Key.Key_0 <= event.key() <= Key.Key_9 else None


def _plain(text: str) -> str:
    """The digits of any script as 0 to 9, and a minus sign as a hyphen."""
    return "".join(str(unicodedata.decimal(each, each)) for each in text).replace("−", "-")


def _is_plain_character(event: QKeyEvent) -> bool:
    is_command = event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier)
    return event.text().isprintable() and bool(event.text().strip()) and not is_command


def _keystroke(event: QKeyEvent) -> Keystroke:
    modifiers, text = event.modifiers(), event.text()
    is_command = bool(modifiers & (Modifier.ControlModifier | Modifier.AltModifier))
    text = _plain(text) if _is_plain_character(event) else ""
    return Keystroke(Key(event.key()), text, bool(modifiers & Modifier.ShiftModifier), is_command)


class Keyboard:
    def __init__(
        self,
        view: BoardState,
        editor: Editor,
        typing_order: TypingOrder,
        buffer: TypingBuffer,
        hand: Hand,
    ) -> None:
        self._hand = hand
        self._view, self._editor, self._typing_order, self._buffer = (
            view,
            editor,
            typing_order,
            buffer,
        )

    def take(self, event: QKeyEvent | QInputMethodEvent) -> bool:
        """Whether the board has a use for it."""
        if isinstance(event, QInputMethodEvent):
            if text := _plain(event.commitString()).strip():
                self.take_word(text)
            return True
        if event.type() == QEvent.Type.KeyRelease:
            return False
        deed = self._deed_for(event)
        if deed and event.type() == QEvent.Type.KeyPress:
            deed()
        elif event.type() == QEvent.Type.KeyPress and _is_plain_character(event):
            return self._take_stray(_plain(event.text()))  # no shortcut has wanted it
        if deed:  # before the press, accepting the key keeps it from a shortcut
            event.accept()
        return deed is not None

    def take_word(self, text: str) -> None:
        """Text that comes otherwise than by keys."""
        if not (self._hand.held or self._hand.deed_for(Keystroke(Key.Key_unknown, text))):
            self._buffer.feed(text)
            return
        for character in text:
            deed = self._hand.deed_for(Keystroke(Key.Key_unknown, character))
            deed() if deed else self._take_stray(character)

    def _take_stray(self, character: str) -> bool:
        if self._hand.held:
            self._hand.refuse(character)
            return True
        return self._buffer.feed_stray(character)

    def _deed_for(self, event: QKeyEvent) -> Deed | None:
        """What the key would do, or None where it is free for a shortcut."""
        deed = self._hand.deed_for(_keystroke(event)) or self._editing(event) or self._moving(event)
        return deed if deed or self._hand.held else self._typing(event)

    def _editing(self, event: QKeyEvent) -> Deed | None:
        view, buffer, key = self._view, self._buffer, event.key()
        if key == Key.Key_Space and view.session.playing:
            return self._players_space(event.modifiers())
        if event.modifiers() & ~Modifier.KeypadModifier:
            return None
        if key in (Key.Key_Return, Key.Key_Enter):
            return partial(self._confirm, self._typing_order.enter)
        if key == Key.Key_Space or (key == Key.Key_Tab and buffer.has_word):
            return partial(self._confirm, self._typing_order.space)
        if buffer.text is not None:
            deeds: dict[int, Deed] = {
                Key.Key_Escape: buffer.cancel,
                Key.Key_Delete: buffer.cancel,
                Key.Key_Backspace: buffer.backspace,
            }
            return deeds.get(key)
        if key == Key.Key_Escape and view.selection.count > 1:
            return partial(view.go_to, view.current)
        if key in (Key.Key_Delete, Key.Key_Backspace):
            return self._erase
        return buffer.reopen if key == Key.Key_F2 and not self._hand.held else None

    def _players_space(self, modifiers: Qt.KeyboardModifier) -> Deed | None:
        """It steps through the modes of writing, unless it ends a number or chooses a cell."""
        view, buffer = self._view, self._buffer
        if modifiers:
            return (
                partial(view.step_input_mode, -1) if modifiers == Modifier.ShiftModifier else None
            )
        if buffer.awaits_space:
            return self._end_number
        if view.is_choosing and view.input_mode is InputMode.VALUE:
            return self._editor.choose
        return partial(view.step_input_mode, 1)

    def _end_number(self) -> None:
        self._buffer.finish()
        self._buffer.cancel()

    def _erase(self) -> None:
        self._buffer.cancel()
        self._typing_order.stay()
        self._editor.clear()

    def _confirm(self, move_on: Callable[[bool], None]) -> None:
        """A player stays in the cell, and so does anyone who has more marks to make."""
        view, typing = self._view, self._buffer.text is not None
        if view.is_choosing and not typing:
            self._editor.choose()
            return
        stays = typing and (
            view.session.playing or self._buffer.mode not in (None, InputMode.VALUE)
        )
        after_word, accepted = self._buffer.has_word, self._buffer.finish()
        self._buffer.cancel()
        if accepted and not stays:
            move_on(after_word)

    def _moving(self, event: QKeyEvent) -> Deed | None:
        view, key, modifiers = self._view, Key(event.key()), event.modifiers()
        control = bool(modifiers & Modifier.ControlModifier)
        (row, column), (height, width) = view.current, view.puzzle.shape
        if modifiers & Modifier.AltModifier:
            return None
        if key in ARROWS:
            target = row + ARROWS[key][0], column + ARROWS[key][1]
        elif key == Key.Key_Home:
            target = 0 if control else row, 0
        elif key == Key.Key_End:
            target = height - 1 if control else row, width - 1
        elif key in (Key.Key_PageUp, Key.Key_PageDown) and not control:
            page = max(1, len(view.board_layout().rows) - 1)
            target = (
                view.nearest_cell((row + (page if key == Key.Key_PageDown else -page), 0))[0],
                column,
            )
        else:
            return None
        is_path = control and key in ARROWS
        if view.is_barred(target) or (
            is_path and view.is_hole(target) > view.is_hole(view.current)
        ):
            target = self._past_holes(target, ARROWS.get(key))
        cell = view.nearest_cell(target)
        if modifiers & Modifier.ShiftModifier:
            return partial(view.set_selection, view.selection.stretched(cell))
        if is_path:
            return partial(view.set_selection, view.selection.including(cell))
        return partial(view.go_to, view.nearest_place(target))

    def _past_holes(self, target: Cell, step: tuple[int, int] | None) -> Cell:
        """An arrow goes on over holes, and a leap along a line falls short of them."""
        view = self._view
        down, right = np.sign(np.subtract(view.current, target)).tolist()
        if step is None and down and right:
            return target
        return next(view.places_from(target, step or (down, right)), view.current)

    def _typing(self, event: QKeyEvent) -> Deed | None:
        buffer, text, modifiers = self._buffer, _plain(event.text()), event.modifiers()
        by_position = _digit_by_position(event)
        digit = by_position or _digit_by_name(event)
        control, alt = modifiers & Modifier.ControlModifier, modifiers & Modifier.AltModifier
        if control and not alt:  # both together are AltGr on Windows
            # Ctrl+0 alone fits the board to the window, unless a player needs it for a 0.
            has_zero = self._view.session.playing and 0 in self._view.puzzle.domain
            is_mark = digit != "0" or buffer.text or has_zero
            return partial(buffer.feed, digit, InputMode.CENTRE) if digit and is_mark else None
        if (alt and not control and sys.platform != "darwin") or text < " ":
            return None
        needed_shift = by_position and text.isdecimal()  # as the digits of a French layout do
        negative = text == "-" and self._view.puzzle.domain.low < 0
        if buffer.takes_any_text or negative or buffer.means_a_hole(text):
            return partial(buffer.feed, text)
        if digit and modifiers & Modifier.ShiftModifier and not needed_shift:
            return partial(buffer.feed, digit, InputMode.CORNER)
        if text.isdecimal() or digit:
            return partial(buffer.feed, text if text.isdecimal() else digit or "")
        return partial(buffer.feed, text) if text in ".," else None

"""The board as people work on it: it hands their input to the tools, and shows what those do."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from matrixpuzzles.session.session import Change, Session

from ..painting.canvas import Canvas
from ..painting.layout import BoardLayout
from ..painting.scene import Scene
from . import overlay
from .clipboard import Clipboard
from .description import describe
from .editor import Editor
from .hand import Hand
from .keyboard import Keyboard
from .pointer import Pointer
from .selection import Selection
from .state import BoardState, InputMode, first_cell
from .typing_buffer import TypingBuffer
from .typing_order import TypingOrder

_LONGEST_CLUE = 12  # characters


class BoardView(BoardState):
    current_changed = Signal()  # the current cell, or what it holds

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(session, parent)
        self.selection_changed.connect(self._announce)
        self.editor, self.typing_order = Editor(self), TypingOrder(self)
        self.buffer = TypingBuffer(self, self.editor, self.typing_order)
        self.clipboard = Clipboard(self, self.editor)
        self.hand = Hand(self)
        self.hand.changed.connect(self._show_tool)
        self._keyboard = Keyboard(self, self.editor, self.typing_order, self.buffer, self.hand)
        self._pointer = Pointer(self, self.editor, self.buffer)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.session_changed.connect(self._keep_in_place)
        self.surveyed.connect(self._announce)
        self._refresh()

    def set_session(self, session: Session) -> None:
        self.buffer.cancel()
        self.hand.empty()
        self.set_input_mode(InputMode.VALUE)
        self._pointer = Pointer(self, self.editor, self.buffer)
        self.selection = Selection.of([first_cell(session)])
        super().set_session(session)
        self.selection_changed.emit()

    def set_selection(self, selection: Selection) -> None:
        self.finish_typing()
        self.buffer.cancel()
        super().set_selection(selection)

    def finish_typing(self) -> None:
        self.buffer.finish()
        self.hand.finish()

    def whole_board(self, cell: float, width: float) -> BoardLayout:
        layout, painter = super().whole_board(cell, width), self._painter
        has_clues = any(not each.look.is_total for each in painter.outside_clues)
        if self.hand.needs_margins(has_clues) and cell >= painter.legible_cell:
            return painter.with_room_for_clues(layout)
        return layout

    @property
    def shows_clashes(self) -> bool:
        return super().shows_clashes and not (self.hand.held and self.hand.held.hides_clashes)

    def _show_tool(self) -> None:
        self.lay_out()
        self._announce()

    def _keep_in_place(self, change: Change) -> None:
        """A player cannot stay in the margin, nor on a hole."""
        is_off = self.current != self.nearest_place(self.current) or self.is_barred(self.current)
        if change & Change.MODE and is_off:
            self.go_to(self.nearest_cell(self.current))
        self._announce()

    def _announce(self) -> None:
        """Screen readers speak the name of the focused widget whenever it changes."""
        self.setAccessibleName(f"Board, {self.describe_current()}")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self.buffer.takes_any_text)
        self.viewport().update()
        self.current_changed.emit()

    def describe_current(self) -> str:
        held, toolbox = self.hand.held, self.hand.toolbox
        if clue := held.describe() if held else "":
            return clue
        advice = toolbox.describe() if toolbox and self.hand.is_in_use and not held else ""
        cell = describe(self._painter, self._scene(), self.current)
        return f"{cell}. {advice}" if advice else cell

    def _scene(self) -> Scene:
        scene, tool = super()._scene(), None if self._preview_marks else self.hand.held
        highlights = [*scene.highlights, *(tool.highlights() if tool else ())]
        cursor = self.current if self.selection.blocks else None
        return replace(scene, cursor=cursor, highlights=highlights)

    def _paint(self, canvas: Canvas) -> None:
        super()._paint(canvas)
        if self._preview_marks and not self.hasFocus():
            return  # the selection would be taken for one of those marks
        size = max(11, self._painter.text_size(canvas.cell))
        if not (self.hand.held and self.hand.held.paint(canvas, self.hasFocus(), size)):
            notes = self.session.notes
            coloured = {cell for cell in canvas.dyes if cell in notes and notes[cell].colours}
            overlay.paint_selection(canvas, self.selection, self.hasFocus(), coloured)
        overlay.paint_typing(canvas, self.current, self.buffer, size)
        overlay.paint_carrying(canvas, self._painter, self._pointer, size)

    # Input

    def press_value(self, value: int, mode: InputMode | None = None) -> None:
        """A key of the keypad. Like any digit, it is for the tool in hand."""
        word = self.puzzle.unit.text(value)
        self._keyboard.take_word(word) if self.hand.held else self.editor.write(value, mode)

    def paste(self) -> None:
        """With a tool in hand, a short word is typed."""
        words = QGuiApplication.clipboard().text().split(maxsplit=1)
        if self.hand.held and len(words) == 1 and len(words[0]) <= _LONGEST_CLUE:
            self._keyboard.take_word(words[0])
        else:
            self.clipboard.paste()

    def event(self, event: QEvent) -> bool:
        is_taken = isinstance(event, QKeyEvent | QInputMethodEvent) and self._keyboard.take(event)
        return is_taken or super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            if not self.hand.take_mouse(event):
                self._pointer.take(event)
            return True
        return super().viewportEvent(event)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        if query == Qt.InputMethodQuery.ImCursorRectangle:
            return self.board_layout().place(self.current).toRect()
        return super().inputMethodQuery(query)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_typing()
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        was_taken = event.reason() is QContextMenuEvent.Reason.Mouse and self.hand.took_right_click
        offers = [] if was_taken else self.hand.offers(self.current)
        if (offers or self.actions()) and not was_taken:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for text, deed in offers:
                menu.addAction(text, deed)
            menu.addSeparator()
            # A player is not shown the setter's commands, even greyed out.
            playing = self.session.playing
            menu.addActions([each for each in self.actions() if each.isEnabled() or not playing])
            menu.popup(event.globalPos())

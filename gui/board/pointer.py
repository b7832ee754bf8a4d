"""What the mouse does on the board: select, drag to swap, and pan."""

from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from matrixpuzzles.model.cells import EMPTY, Cell, Origin, cell_name

from .editor import Editor
from .matching_cells import cells_alike
from .selection import Selection
from .state import BoardState, InputMode
from .tracing import cells_along
from .typing_buffer import TypingBuffer

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier

_MIDDLE = 0.42  # of a cell from its centre: only this much joins a path, so a diagonal is easy
_TRACED_FROM = 14  # pixels a cell; smaller cells are selected as a block
_MOST_ALIKE = 5_000  # cells; the outline of more would stall the window


class Gesture(Enum):
    TRACE = auto()
    STRETCH = auto()
    CARRY = auto()
    PAN = auto()


class Pointer:
    def __init__(self, view: BoardState, editor: Editor, buffer: TypingBuffer) -> None:
        self._view, self._editor, self._buffer = view, editor, buffer
        self._gesture: Gesture | None = None
        self._start: Cell = (0, 0)
        self._is_plain = False  # no key was held
        self.position = QPointF()

    @property
    def carried(self) -> tuple[Cell, Cell] | None:
        """The cell whose value is being dragged, and the cell that it is over."""
        over = self._cell_under(self.position) if self._gesture is Gesture.CARRY else self._start
        return None if over == self._start else (self._start, over)

    def take(self, event: QMouseEvent) -> None:
        match event.type():
            case QEvent.Type.MouseButtonPress:
                self._press(event)
            case QEvent.Type.MouseMove:
                self._move(event)
            case QEvent.Type.MouseButtonRelease:
                self._release(event)
            case QEvent.Type.MouseButtonDblClick:
                self._double_click(event)

    def _cell_under(self, point: QPointF) -> Cell:
        return self._view.board_layout().cell_at(point)

    def _press(self, event: QMouseEvent) -> None:
        view, layout, self.position = self._view, self._view.board_layout(), event.position()
        self._gesture = Gesture.PAN if event.button() == Button.MiddleButton else None
        place = layout.place_at(self.position)
        if self._gesture or place is None or view.is_barred(place):
            view.finish_typing()
        elif place != view.nearest_cell(place):
            self._press_margin(place)
        elif event.button() == Button.LeftButton:
            self._start, self._is_plain = place, not event.modifiers()
            self._gesture = self._begin(place, event.modifiers(), layout.cell >= _TRACED_FROM)
        elif place not in view.selection:
            view.go_to(place)

    def _press_margin(self, place: Cell) -> None:
        """A rule's clue stands for its cells."""
        view = self._view
        clues = [clue for clue in view.painter.outside_clues if clue.place == place]
        if place == view.nearest_place(place):
            view.go_to(place)
        elif clues:
            view.set_selection(
                replace(Selection.of(clues[0].rule.cells), current=clues[0].rule.cells[0])
            )

    def _begin(self, cell: Cell, modifiers: Qt.KeyboardModifier, is_large: bool) -> Gesture:
        view = self._view
        if modifiers & Modifier.ShiftModifier:
            view.set_selection(view.selection.stretched(cell))
            return Gesture.STRETCH
        if modifiers & Modifier.ControlModifier:
            view.set_selection(view.selection.toggled(cell))
        else:
            view.go_to(cell)
        movable = view.puzzle.origin(*cell) in (Origin.ENTERED, Origin.PLACED)
        if not is_large:
            return Gesture.STRETCH
        carries = movable and self._is_plain and view.is_setting
        return Gesture.CARRY if carries else Gesture.TRACE

    def _move(self, event: QMouseEvent) -> None:
        view, before, self.position = self._view, self.position, event.position()
        cell = self._cell_under(self.position)
        if self._gesture is Gesture.PAN:
            view.scroll_by(before - self.position)
        elif self._gesture is Gesture.CARRY:
            view.viewport().update()
        elif self._gesture is Gesture.STRETCH and cell != view.current:
            view.set_selection(view.selection.stretched(cell))
        elif self._gesture is Gesture.TRACE:
            self._trace(before, self.position)

    def _trace(self, start: QPointF, end: QPointF) -> None:
        view, selection = self._view, self._view.selection
        for cell in cells_along(view.board_layout(), start, end, _MIDDLE):
            is_skipped = view.is_hole(cell) and not view.is_hole(self._start)
            if cell != selection.current and not is_skipped:
                is_known = view.session.playing and cell in selection  # only a path is taken back
                selection = (
                    Selection(cell, selection.blocks) if is_known else selection.including(cell)
                )
        if selection != view.selection:
            view.set_selection(selection)

    def _release(self, event: QMouseEvent) -> None:
        view, before, self.position = self._view, self.position, event.position()
        if self._gesture is Gesture.TRACE and self.position != before:
            self._trace(before, self.position)
        gesture, carried, self._gesture = self._gesture, self.carried, None
        if carried:
            is_on_board = view.board_layout().frame.contains(self.position)
            if is_on_board and self._editor.swap_cells(*carried):
                view.go_to(carried[1])
        elif gesture not in (None, Gesture.PAN) and self._is_plain:
            self._after_click()
        view.viewport().update()

    def _after_click(self) -> None:
        view, puzzle = self._view, self._view.puzzle
        writes = view.input_mode is InputMode.VALUE and view.selection.count == 1
        if writes and view.is_legible and (view.is_choosing or puzzle.fills_by_click):
            self._editor.choose() if view.is_choosing else self._editor.step_value()
            return
        if view.session.playing:
            return
        onto_value = view.current != self._start and puzzle.board[view.current] != EMPTY
        if onto_value and puzzle.origin(*self._start) is Origin.PINNED:
            name = cell_name(self._start)
            view.message.emit(f"{name} is pinned, so dragging selects. Unpin it to swap")

    def _double_click(self, event: QMouseEvent) -> None:
        view = self._view
        plain = event.button() == Button.LeftButton and not event.modifiers()
        on_current = view.board_layout().place(view.current).contains(event.position())
        if plain and not view.is_legible:
            view.show_legibly(view.current)
        elif plain and on_current and not (view.session.playing or view.puzzle.fills_by_click):
            self._buffer.reopen()
        elif not (on_current and plain and self._selects_alike()):
            self._press(event)

    def _selects_alike(self) -> bool:
        """Whether a player's double click did. Where a click writes, it is a second click."""
        view, puzzle = self._view, self._view.puzzle
        is_given = puzzle.has_values and puzzle.origin(*view.current) is Origin.PINNED
        writes = view.input_mode is InputMode.VALUE and (view.is_choosing or puzzle.fills_by_click)
        if not (view.session.playing and view.selection.blocks) or (writes and not is_given):
            return False
        cells = cells_alike(puzzle, view.session.notes, view.current)[:_MOST_ALIKE]
        view.select([*(cell for cell in cells if cell != view.current), view.current])
        return True

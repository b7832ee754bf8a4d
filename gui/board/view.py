"""The board: one widget, which shows a session and paints only the cells in sight."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from matrixpuzzles.model.cells import Cell, Shape
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.session import Change, Session

from ..painting.canvas import Canvas
from ..painting.catalog import painter_for
from ..painting.highlight import Highlight
from ..painting.scene import Scene
from ..painting.survey import Survey
from ..painting.theme import Theme
from . import overlay
from .camera import Camera
from .editor import Editor, InputMode
from .keyboard import Keyboard
from .pointer import Pointer
from .selection import Block, Selection
from .surveyor import Surveyor
from .typist import Typist
from .wording import describe

SHOW_CLASHES = "show_clashes"  # a session's preference, which counts only in play
_COMFORTABLE = 1.7  # times the smallest legible cell


class BoardView(Camera):
    current_changed = Signal()  # the current cell, or what it holds
    selection_changed = Signal()
    session_changed = Signal(object)  # a Change; all of them when the session is another
    session_replaced = Signal()
    surveyed = Signal()
    mode_changed = Signal()
    about_to_edit = Signal()
    message = Signal(str)
    puzzle_pasted = Signal(str)  # text that is no block for this board

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.selection = Selection.of([(0, 0)])
        self.input_mode = InputMode.VALUE
        self.typing_pins, self.typing_ahead = True, False
        self._painter = painter_for(self.session.puzzle)
        self._preview: MatrixPuzzle | None = None
        self._highlights: dict[str, tuple[Highlight, ...]] = {}
        self._ruled_out: Mapping[Cell, frozenset[int]] = {}
        self._surveyor = Surveyor(self)
        self._surveyor.finished.connect(self._on_survey)
        self.editor, self.typist = Editor(self), Typist(self)
        self._keyboard, self._pointer = Keyboard(self), Pointer(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 140)
        session.listen(self._on_change)
        self._on_change(~Change(0))

    def sizeHint(self) -> QSize:
        return QSize(640, 640)

    # What is shown

    def set_session(self, session: Session) -> None:
        self.typist.cancel()
        self.shutdown()
        self.session.unlisten(self._on_change)
        self.session, self._preview, self._highlights, self._ruled_out = session, None, {}, {}
        session.listen(self._on_change)
        self.selection, self._painter = Selection.of([(0, 0)]), painter_for(session.puzzle)
        self._pointer = Pointer(self)
        self.set_input_mode(InputMode.VALUE)
        self.zoom_to_fit()
        self.session_replaced.emit()
        self._on_change(~Change(0))
        self.selection_changed.emit()

    def shutdown(self) -> None:
        """End the work in the background."""
        self._surveyor.forget()

    def show_preview(self, puzzle: MatrixPuzzle | None) -> None:
        """Show another board of the same puzzle, such as a search's best, until given None."""
        if puzzle is not None or self._preview is not None:
            self._preview = puzzle
            self._refresh()

    def set_highlight(self, name: str, *highlights: Highlight) -> None:
        """Replace a layer of highlights. With none, remove it."""
        self._highlights[name] = highlights
        self.viewport().update()

    def fade_marks(self, ruled_out: Mapping[Cell, frozenset[int]]) -> None:
        self._ruled_out = ruled_out
        self.viewport().update()

    @property
    def puzzle(self) -> MatrixPuzzle:
        """What is on show: the preview, or else the session's board."""
        puzzle: MatrixPuzzle = self._painter.puzzle
        return puzzle

    @property
    def is_previewing(self) -> bool:
        return self._preview is not None

    @property
    def survey(self) -> Survey:
        return self._surveyor.survey

    @property
    def is_solved(self) -> bool:
        """Whether the session's own board is known to be solved."""
        return self.survey.solved and not self.is_previewing

    @property
    def shows_clashes(self) -> bool:
        return not self.session.playing or bool(self.session.preferences.get(SHOW_CLASHES, True))

    def _on_change(self, change: Change) -> None:
        if change & Change.BOARD:
            self._refresh()
        if change & Change.MODE and self.current != self.nearest_place(self.current):
            self.go_to(self.nearest_cell(self.current))
        self._announce()
        self.session_changed.emit(change)

    def _refresh(self) -> None:
        self._painter = painter_for(self._preview or self.session.puzzle)
        self.viewport().update() if self.is_previewing else self.lay_out()
        self._surveyor.request(self.puzzle, urgent=not self.is_previewing)

    def _on_survey(self) -> None:
        self._announce()
        self.surveyed.emit()

    def _announce(self) -> None:
        """Screen readers speak the name of the focused widget whenever it changes."""
        self.setAccessibleName(f"Board, {self.describe_current()}")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self.typist.takes_any_text)
        self.viewport().update()
        self.current_changed.emit()

    def describe_current(self) -> str:
        return describe(self._painter, self._scene(), self.current)

    # Modes

    def set_input_mode(self, mode: InputMode) -> None:
        self.finish_typing()
        self.input_mode = mode
        self.mode_changed.emit()

    def set_typing_pins(self, pins: bool) -> None:
        self.finish_typing()
        self.typing_pins = pins
        self.mode_changed.emit()

    def set_typing_ahead(self, ahead: bool) -> None:
        self.typing_ahead = ahead
        self.mode_changed.emit()

    def finish_typing(self) -> None:
        """Write a number that may still have been waiting for another digit."""
        self.typist.finish()

    def prepare_edit(self) -> None:
        """Bring the session up to what is on show: a typed number, or a search's best board."""
        self.finish_typing()
        self.about_to_edit.emit()

    # Selection

    @property
    def current(self) -> Cell:
        return self.selection.current

    def set_selection(self, selection: Selection) -> None:
        self.finish_typing()
        self.typist.cancel()
        self.selection = selection
        self.scroll_to(selection.current)
        self._announce()
        self.selection_changed.emit()

    def select(self, cells: Iterable[Cell]) -> None:
        self.set_selection(Selection.of(list(cells) or [self.nearest_cell(self.current)]))

    def select_block(self, start: Cell, end: Cell) -> None:
        self.set_selection(Selection(start, (Block(start, end),)))

    def select_all(self) -> None:
        everything = Block((0, 0), self.nearest_cell(self.puzzle.shape))
        self.set_selection(Selection(self.nearest_cell(self.current), (everything,)))

    def go_to(self, place: Cell) -> None:
        inside = place == self.nearest_cell(place)
        self.set_selection(Selection.of([place]) if inside else Selection(place))

    def nearest_cell(self, place: Cell) -> Cell:
        height, width = self.puzzle.shape
        return min(max(place[0], 0), height - 1), min(max(place[1], 0), width - 1)

    def nearest_place(self, place: Cell) -> Cell:
        """The nearest cell, or a place in the margin that has a clue to set."""
        height, width = self.puzzle.shape
        place = min(max(place[0], 0), height), min(max(place[1], 0), width)
        settable = not self.session.playing and self.puzzle.clue(*place) is not None
        return place if settable else self.nearest_cell(place)

    def advance(self) -> None:
        """Go on in reading order."""
        row, column = self.current
        for place in ((row, column + 1), (row + 1, 0)):
            if place == self.nearest_place(place):
                self.go_to(place)
                return

    # Geometry

    def board_shape(self) -> Shape:
        return self.puzzle.shape

    def board_margins(self, cell: float) -> QMarginsF:
        return self._painter.margins(cell, Scene(numbered=True))

    def point_of_interest(self) -> QPointF:
        layout = self.board_layout()
        in_sight = layout.in_sight([self.current])
        return layout.centre(self.current) if in_sight else layout.frame.center()

    @property
    def is_legible(self) -> bool:
        return self.board_layout().cell >= self._painter.legible_cell

    def show_legibly(self, place: Cell) -> None:
        """Bring a place into sight, zooming in if the board is a heat map."""
        if not self.is_legible:
            self.zoom_to(_COMFORTABLE * self._painter.legible_cell, QPointF())
            layout = self.board_layout()
            self.scroll_by(layout.centre(place) - layout.frame.center())
        self.scroll_to(place)

    # Painting

    def _scene(self) -> Scene:
        return Scene(
            self.survey,
            self.session.notes,
            () if self.is_previewing else self.session.changed,
            [highlight for layer in self._highlights.values() for highlight in layer],
            self._ruled_out,
            judged=self.shows_clashes,
            numbered=True,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            canvas = Canvas(painter, self.board_layout(), Theme.of(self.palette()))
            self._painter.paint(canvas, self._scene())
            size = max(11, self._painter.text_size(canvas.cell))
            overlay.paint_selection(canvas, self.selection, self.hasFocus())
            overlay.paint_typing(canvas, self.current, self.typist, size)
            overlay.paint_carrying(canvas, self.puzzle, self._pointer, size)

    # Input

    def event(self, event: QEvent) -> bool:
        is_taken = isinstance(event, QKeyEvent | QInputMethodEvent) and self._keyboard.take(event)
        return is_taken or super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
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
        if self.actions():
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions(self.actions())
            menu.popup(event.globalPos())

"""The board as it is shown: one widget, which follows a session and paints the cells in sight."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, QSize, Signal
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.session import Change, Session

from ..painting.canvas import Canvas
from ..painting.catalog import painter_for
from ..painting.highlight import Highlight
from ..painting.layout import BoardLayout
from ..painting.painter import PuzzlePainter
from ..painting.scene import Scene
from ..painting.survey import BoardSurvey
from ..painting.theme import Theme
from .camera import Camera
from .survey_updater import SurveyUpdater

SHOW_CLASHES = "show_clashes"  # a session's preference, which counts only in play
_COMFORTABLE = 1.7  # times the smallest legible cell


class BoardDisplay(Camera):
    session_changed = Signal(object)  # a Change; all of them when the session is another
    session_replaced = Signal()
    surveyed = Signal()

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._survey_updater = SurveyUpdater(self)
        self._survey_updater.finished.connect(self.surveyed)
        self._has_rules_beside = False
        self._follow(session)
        self.setMinimumSize(200, 140)

    def sizeHint(self) -> QSize:
        return QSize(640, 640)

    def set_session(self, session: Session) -> None:
        self.shutdown()
        self.session.unlisten(self._on_change)
        self._follow(session)
        self.zoom_to_fit()
        self.session_replaced.emit()
        self._on_change(~Change(0))

    def _follow(self, session: Session) -> None:
        self.session, self._painter = session, painter_for(session.puzzle)
        self._layouts: dict[tuple[float, float], BoardLayout] = {}
        self._preview: MatrixPuzzle | None = None
        self._preview_marks: tuple[Highlight, ...] = ()
        self._highlights: dict[str, tuple[Highlight, ...]] = {}
        self._dead_marks: Mapping[Cell, frozenset[int]] = {}
        session.listen(self._on_change)

    def shutdown(self) -> None:
        """End the work in the background."""
        self._survey_updater.forget()

    def show_preview(self, puzzle: MatrixPuzzle | None, *marks: Highlight) -> None:
        """Show another board of the same puzzle, such as a search's best, until given None.

        One that brings marks of its own is shown without the notes and the other highlights.
        """
        if puzzle is not None or self._preview is not None:
            self._preview, self._preview_marks = puzzle, marks
            self._refresh()

    def set_highlight(self, name: str, *highlights: Highlight) -> None:
        """Replace a layer of highlights. With none, remove it."""
        self._highlights[name] = highlights
        self.viewport().update()

    def set_rules_beside(self, are_beside: bool) -> None:
        """While the rules can be read beside the board, no caption repeats them."""
        self._has_rules_beside = are_beside
        self.viewport().update()

    def fade_marks(self, dead_marks: Mapping[Cell, frozenset[int]]) -> None:
        self._dead_marks = dead_marks
        self.viewport().update()

    @property
    def puzzle(self) -> MatrixPuzzle:
        """What is on show: the preview, or else the session's board."""
        puzzle: MatrixPuzzle = self._painter.puzzle
        return puzzle

    @property
    def painter(self) -> PuzzlePainter[Any]:
        return self._painter

    @property
    def is_previewing(self) -> bool:
        return self._preview is not None

    @property
    def survey(self) -> BoardSurvey:
        return self._survey_updater.survey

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
        self.session_changed.emit(change)

    def _refresh(self) -> None:
        self._painter, self._layouts = painter_for(self._preview or self.session.puzzle), {}
        self.viewport().update() if self.is_previewing else self.lay_out()
        self._survey_updater.request(self.puzzle, urgent=not self.is_previewing)

    # Geometry

    def whole_board(self, cell: float, width: float) -> BoardLayout:
        if (cell, width) not in self._layouts:  # each move of the mouse asks
            scene = Scene(numbered=True)  # with room for all captions, so the same in each mode
            self._layouts = {(cell, width): self._painter.layout(cell, scene, width)}
        return self._layouts[cell, width]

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
        scene = Scene(numbered=True, survey=self.survey, has_rules_beside=self._has_rules_beside)
        if self._preview_marks:
            return replace(scene, highlights=self._preview_marks, judged=True)
        return replace(
            scene,
            notes=self.session.notes,
            changed=() if self.is_previewing else self.session.changed,
            highlights=[highlight for layer in self._highlights.values() for highlight in layer],
            ruled_out=self._dead_marks,
            judged=self.shows_clashes,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            self._paint(Canvas(painter, self.board_layout(), Theme.of(self.palette())))

    def _paint(self, canvas: Canvas) -> None:
        self._painter.paint(canvas, self._scene())

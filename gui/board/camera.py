"""A scroll area that zooms a board, and keeps the board's margins in sight."""

from dataclasses import replace
from math import floor

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from matrixpuzzles.model.cells import Cell

from ..painting.layout import BoardLayout

_PADDING = 6
_LARGEST_FITTED, _LARGEST = 120, 320  # pixels a cell
_STEP = 1.3


class Camera(QAbstractScrollArea):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._zoom: float | None = None  # the side of a cell, or None to fit the window
        self._fitted = 1.0  # the side at which it fits

    def whole_board(self, cell: float, width: float) -> BoardLayout:
        """Its layout at a zoom, with so much width for the captions."""
        raise NotImplementedError

    def point_of_interest(self) -> QPointF:
        """What stays where it is when the keyboard zooms."""
        raise NotImplementedError

    def board_layout(self) -> BoardLayout:
        whole = self._whole(_crisp(self._zoom or self._fitted))
        cell, (height, width), room = whole.cell, whole.extent, self._room(whole.surround)
        frame = QRectF(0, 0, min(room.width(), width * cell), min(room.height(), height * cell))
        frame.moveCenter(room.center())
        frame.moveTopLeft(QPointF(frame.topLeft().toPoint()))
        scrolled = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        origin = whole.origin - whole.frame.topLeft() + frame.topLeft() - scrolled
        return replace(whole, origin=origin, frame=frame)

    def _whole(self, cell: float) -> BoardLayout:
        return self.whole_board(cell, self._room(QMarginsF()).width())

    def _room(self, margins: QMarginsF) -> QRectF:
        room = QRectF(self.viewport().rect()).marginsRemoved(margins + _PADDING)
        return QRectF(room.left(), room.top(), max(1, room.width()), max(1, room.height()))

    def _fit(self) -> float:
        """The margins depend on the cells' size, so shrink until both fit."""
        (height, width), whole = self._whole(_LARGEST_FITTED).extent, self._room(QMarginsF())
        cell = _crisp(min(_LARGEST_FITTED, whole.width() / width, whole.height() / height))
        while True:
            room = self._room(self._whole(cell).surround)
            fitting = min(room.width() / width, room.height() / height)
            if fitting >= cell:
                return cell
            cell = _crisp(max(fitting, 0.8 * cell))

    # Zooming

    def zoom_in(self) -> None:
        self.zoom_by(_STEP, self.point_of_interest())

    def zoom_out(self) -> None:
        self.zoom_by(1 / _STEP, self.point_of_interest())

    def zoom_to_fit(self) -> None:
        self._zoom = None
        self.lay_out()

    def zoom_by(self, factor: float, fixed: QPointF) -> None:
        self.zoom_to((self._zoom or self._fitted) * factor, fixed)

    def zoom_to(self, cell: float, fixed: QPointF) -> None:
        """Zoom about a point of the viewport. Zooming out ends where the whole board fits."""
        before = self.board_layout()
        self._zoom = min(cell, _LARGEST) if cell > self._fitted * 1.001 else None
        self.lay_out()
        after = self.board_layout()
        moved = after.origin + (fixed - before.origin) * (after.cell / before.cell) - fixed
        self.scroll_by(moved)

    # Scrolling

    def lay_out(self) -> None:
        """To be called whenever the board's shape or margins may have changed."""
        self._fitted = self._fit()
        layout = self.board_layout()
        sides = (
            (self.verticalScrollBar(), layout.extent[0], layout.frame.height()),
            (self.horizontalScrollBar(), layout.extent[1], layout.frame.width()),
        )
        for bar, cells, shown in sides:
            bar.setPageStep(int(shown))
            bar.setSingleStep(int(min(max(layout.cell, 20), 40)))
            bar.setMaximum(round(cells * layout.cell - shown) if self._zoom else 0)
        self.viewport().update()

    def scroll_by(self, shift: QPointF) -> None:
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setValue(across.value() + round(shift.x()))
        down.setValue(down.value() + round(shift.y()))

    def scroll_to(self, cell: Cell) -> None:
        """Scroll no further than it takes to show the cell."""
        layout = self.board_layout()
        rect, frame = layout.rect(cell), layout.frame
        across = min(rect.left() - frame.left(), max(0, rect.right() - frame.right()))
        down = min(rect.top() - frame.top(), max(0, rect.bottom() - frame.bottom()))
        self.scroll_by(QPointF(across, down))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(_STEP ** (event.angleDelta().y() / 120), event.position())
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)


def _crisp(cell: float) -> float:
    """Whole pixels, once cells are large enough to have lines between them."""
    return floor(cell) if cell >= 8 else cell

"""What covers the board in play: a blank during a pause, and the moment of success."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ..board.view import BoardView
from ..painting.canvas import BOLD, Canvas, pen
from ..painting.theme import Theme, faded

_CELEBRATION = 4000  # milliseconds


class _Cover(QWidget):
    """Lies over the whole of the board's viewport."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self._board = board
        board.viewport().installEventFilter(self)
        self.setGeometry(board.viewport().geometry())
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.geometry())
        return False

    def _canvas(self, painter: QPainter) -> Canvas:
        return Canvas(painter, self._board.board_layout(), Theme.of(self.palette()))


def _write(canvas: Canvas, middle: QPointF, title: str, text: str, colour: QColor) -> None:
    line = QRectF(middle.x() - 140, middle.y() - 36, 280, 40)
    canvas.text(line, title, 30, colour, BOLD)
    canvas.text(line.translated(0, 38), text, 15, canvas.theme.ink)


class PauseCover(_Cover):
    clicked = Signal()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = self._canvas(painter)
            theme, frame = canvas.theme, canvas.layout.frame
            painter.fillRect(self.rect(), theme.paper)
            canvas.tile(frame, 10, theme.shade(0.05))
            _write(canvas, frame.center(), "Paused", "Click to go on", theme.muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class Celebration(_Cover):
    """A wave of light crosses the board, and a card says how it went."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._text = ""
        self._animation = QVariantAnimation(
            self, startValue=0.0, endValue=1.0, duration=_CELEBRATION
        )
        self._animation.valueChanged.connect(self._advance)
        self._animation.finished.connect(self.hide)

    def begin(self, text: str) -> None:
        self._text = text
        self.show()
        self._animation.start()

    def end(self) -> None:
        self._animation.stop()
        self.hide()

    def _advance(self, progress: float) -> None:
        if not 0.4 < progress < 0.84:  # nothing moves in between
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        progress = float(self._animation.currentValue())
        with QPainter(self) as painter:
            canvas = self._canvas(painter)
            theme, frame = canvas.theme, canvas.layout.frame
            diagonal = frame.bottomRight() - frame.topLeft()
            crest = frame.topLeft() + diagonal * (5 * progress - 0.3)
            wave = QLinearGradient(crest - diagonal * 0.3, crest + diagonal * 0.3)
            for place, opacity in ((0, 0), (0.5, 0.4), (1, 0)):
                wave.setColorAt(place, faded(theme.good, opacity))
            painter.fillRect(frame, wave)
            painter.setOpacity(min(1, 8 * progress, (1 - progress) / 0.15))
            card = QRectF(0, 0, 300, 116)
            card.moveCenter(frame.center())
            canvas.tile(card.translated(0, 4), 16, QColor(0, 0, 0, 40))
            canvas.tile(card, 16, theme.tint(theme.good, 0.1), pen(theme.good, 2))
            _write(canvas, card.center(), "Solved!", self._text, theme.good)

"""Keys to press with the mouse."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from matrixpuzzles.model.units import WHOLE, Unit
from matrixpuzzles.session.notes import COLOURS

from ..board.state import InputMode
from ..board.view import BoardView
from ..icons import icon
from ..painting.theme import CELL_COLOURS, Theme

_ACROSS = {
    2: 2,
    3: 3,
    4: 4,
    6: 3,
    7: 4,
    8: 4,
    9: 3,
    12: 4,
    16: 4,
}  # so that few keys fill their rows
_MOST_ACROSS = 10
_ROOM = 264  # pixels across


class KeypadKey(QAbstractButton):
    """It takes no focus, since the keyboard types the same thing straight into the board."""

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board = board
        self.value, self.badge, self.is_spent, self.colour = 0, "", False, 0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(30, self.minimumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = Theme.of(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.entered if self.underMouse() else theme.shade(0.2))
            painter.setBrush(self._fill(theme))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            self._paint_face(painter, theme)

    def _paint_face(self, painter: QPainter, theme: Theme) -> None:
        """Its number looks as it will in a cell: large, or small in a corner or the centre."""
        rect, font, mode = QRectF(self.rect()), self.font(), self._board.input_mode
        is_mark, align = mode in (InputMode.CORNER, InputMode.CENTRE), Qt.AlignmentFlag
        size = 0.46 * rect.height()
        size = min(max(11, 0.68 * size) if is_mark else size, 1.4 * rect.width() / len(self.text()))
        font.setPixelSize(max(7, int(size)))
        font.setStrikeOut(self.is_spent)
        painter.setFont(font)
        ink = theme.entered if is_mark else theme.ink
        painter.setPen(theme.shade(0.35) if self.is_spent else ink)
        if mode is InputMode.CORNER:
            painter.drawText(rect.adjusted(5, 2, 0, 0), align.AlignLeft, self.text())
        else:
            painter.drawText(rect, align.AlignCenter, self.text())
        font.setPixelSize(9)
        painter.setFont(font)
        painter.setPen(theme.muted)
        painter.drawText(
            rect.adjusted(0, 2, -4, 0), align.AlignRight, "" if is_mark else self.badge
        )

    def _fill(self, theme: Theme) -> QColor:
        if self.isDown():
            return theme.tint(theme.entered, 0.25)
        if self.colour:
            return theme.cell_colour(self.colour)
        return QColor(Qt.GlobalColor.transparent) if self.is_spent else theme.paper


class EraseKey(KeypadKey):
    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.setFixedWidth(42)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.setAccessibleName("Erase")
        self.setToolTip("Erase the value, then the marks, then the colours (Delete)")

    def _paint_face(self, painter: QPainter, theme: Theme) -> None:
        place = QRect(0, 0, 20, 20)
        place.moveCenter(self.rect().center())
        icon("erase").paint(painter, place)


class Keys(QWidget):
    def __init__(self, board: BoardView, pressed: Callable[[int], object]) -> None:
        super().__init__()
        self.keys: list[KeypadKey] = []
        self._board, self._pressed = board, pressed
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def arrange(self, values: list[int], unit: Unit = WHOLE) -> list[KeypadKey]:
        """The keys for these values. Keys are kept for next time, and the spare ones hidden."""
        while len(self.keys) < len(values):
            key = KeypadKey(self._board)
            key.clicked.connect(lambda _=False, key=key: self._pressed(key.value))
            self.keys.append(key)
        longest = max((len(unit.text(value)) for value in values), default=1)
        across = _ACROSS.get(len(values), 5 if len(values) <= 25 else _MOST_ACROSS)
        across = max(1, min(across, _ROOM // (7 * longest + 5)))
        self._grid.setSpacing(4 if len(values) <= 25 else 2)
        for column in range(_MOST_ACROSS):
            self._grid.setColumnStretch(column, int(column < across))
        for index, key in enumerate(self.keys):
            self._grid.removeWidget(key)
            if index < len(values):
                key.value = values[index]
                key.setText(unit.text(key.value))
                key.setFixedHeight(40 if len(values) <= 10 else 32 if len(values) <= 25 else 24)
                self._grid.addWidget(key, *divmod(index, across))
            key.setVisible(index < len(values))
            key.update()
        return self.keys[: len(values)]


class ColourKeys(Keys):
    def __init__(self, board: BoardView) -> None:
        super().__init__(board, board.editor.write)
        for key, name in zip(self.arrange(list(range(1, COLOURS + 1))), CELL_COLOURS, strict=True):
            key.colour = key.value
            key.setToolTip(name.capitalize())
            key.setAccessibleName(name)

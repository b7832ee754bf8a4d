"""Small parts that the panels and dialogs share."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFont,
    QPainter,
    QPaintEvent,
    QRegularExpressionValidator,
)
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from .icons import set_icon
from .painting.theme import Theme, Tone

W = TypeVar("W", bound=QWidget)

# A spin box drops the digit that would pass its maximum. So it takes any number, and its owner
# refuses in words.
ANY_NUMBER = 2**31 - 1
LONGEST_RULE = 2**24  # characters, where Qt's usual limit would cut a list of values short


def named(widget: W, name: str) -> W:
    """Give the name that screen readers speak, and by which the style sheet knows a widget."""
    widget.setAccessibleName(name)
    widget.setObjectName(name)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """A label that never takes its text for HTML. The style sheet knows the roles."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Give a label another of the style sheet's roles."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class ElidedLabel(QLabel):
    """One line of plain text that gives way, and so never forces the window wider."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


class Card(QWidget):
    """A ground for a message about the board, in the colour of its tone."""

    def __init__(self, tone: Tone = Tone.FOCUS) -> None:
        super().__init__()
        self.tone = tone

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = Theme.of(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tint(theme.toned(self.tone), 0.22 if theme.is_dark else 0.15))
            painter.drawRoundedRect(self.rect(), 7, 7)


def emphasise(widget: QWidget, scale: float) -> None:
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold)
    widget.setFont(font)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader speak a text that appeared away from the focus."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and shows any text as it is."""
    return f"<p>{escape(text)}</p>" if text else ""


def button(text: str, tip: str, pressed: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(plain_tip(tip))
    made.clicked.connect(lambda: pressed())
    return made


def icon_button(icon: str, name: str, pressed: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    set_icon(made, icon)
    made.setAutoRaise(True)
    made.setToolTip(name)
    made.setAccessibleName(name)
    made.clicked.connect(lambda: pressed())
    return made


def form() -> QFormLayout:
    made = QFormLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setHorizontalSpacing(12)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return made


def add_field(layout: QFormLayout, name: str, field: QWidget, tip: str = "") -> None:
    field.setAccessibleName(name.replace("&", ""))
    field.setToolTip(plain_tip(tip))
    layout.addRow(name, field)


def scrolling(content: QWidget | None = None) -> QScrollArea:
    """Give a large content last: Qt styles each widget anew whenever an ancestor gets a parent."""
    area = QScrollArea()
    if content:
        area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


class ChoiceBox(QComboBox):
    closed = Signal()  # its list, where `activated` would also tell of each arrow key

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()
        super().hidePopup()
        if was_open:
            self.closed.emit()


class SeedField(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="a new one each time")
        self.setValidator(QRegularExpressionValidator("[0-9]{0,18}", self))

    @property
    def value(self) -> int | None:
        return int(self.text()) if self.text() else None

"""A ground for a message about the board, in the colour of its tone."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from .theme import Theme, Tone


class Card(QWidget):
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

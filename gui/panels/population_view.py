"""The members of a population as bars, best first. Choosing one shows its board."""

from math import log1p

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from matrixpuzzles.search.contract import Population

from ..theme import colours
from .curve_view import paint_frame

_ALIGN, _KEY = Qt.AlignmentFlag, Qt.Key
_MARGIN = 10
_SHORTEST_BAR, _WIDEST_BAR = 2, 40
_LINES_HIGH = 5.5


class PopulationView(QWidget):
    chosen = Signal(object)  # a member's rank from 0, or None for no member

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Population")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(round(_LINES_HIGH * self.fontMetrics().height()))
        self.show_population(None, None)

    def show_population(self, population: Population | None, member: int | None) -> None:
        self.costs = population.costs if population else np.zeros(1, dtype=np.int64)
        self._member = member
        self.setAccessibleDescription(self.caption)
        self.update()

    @property
    def caption(self) -> str:
        if self._member is not None:
            return self._describe(self._member)
        count, least, most = self.costs.size, self.costs[0], self.costs[-1]
        costs = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        return f"{count:,} member{'s' * (count > 1)}, cost {costs}"

    def bar_of(self, member: int) -> QRectF:
        line = self.fontMetrics().height()
        floor, step = self.height() - line - 6, self._step
        share = log1p(self.costs[member]) / log1p(max(1, self.costs[-1]))  # like the curve
        height = _SHORTEST_BAR + share * (floor - line - 8 - _SHORTEST_BAR)
        width = max(1.0, step - 2 if step > 5 else step)
        return QRectF(_MARGIN + member * step, floor - height, width, height)

    @property
    def _step(self) -> float:
        return min(_WIDEST_BAR, (self.width() - 2 * _MARGIN) / self.costs.size)

    def _member_at(self, x: float) -> int:
        return self._within(int((x - _MARGIN) / self._step))

    def _within(self, member: int) -> int:
        return min(max(member, 0), self.costs.size - 1)

    def _describe(self, member: int) -> str:
        return f"Member {member + 1:,} of {self.costs.size:,}: cost {self.costs[member]:,}"

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, font = colours(), self.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        with QPainter(self) as painter:
            paint_frame(painter, self)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            for member in range(0, self.costs.size, max(1, int(1 / self._step))):
                painter.fillRect(self.bar_of(member), QColor(theme.disabled))
            if self._member is not None:
                painter.fillRect(self.bar_of(self._member), QColor(theme.accent))
            words = self.rect().adjusted(_MARGIN, 4, -_MARGIN, -4)
            painter.setFont(font)
            painter.setPen(QColor(theme.text))
            painter.drawText(words, _ALIGN.AlignTop, self.caption)
            painter.setPen(QColor(theme.muted))
            advice = "Click a bar to see its board"
            if self._member is not None:
                advice = "Arrows step through them; Esc goes back"
            painter.drawText(words, _ALIGN.AlignBottom, advice)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        member = self._member_at(event.position().x())
        self.chosen.emit(None if member == self._member else member)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        now = self._member
        moves: dict[int, int | None] = {
            _KEY.Key_Left: self._within(0 if now is None else now - 1),
            _KEY.Key_Right: self._within(0 if now is None else now + 1),
            _KEY.Key_Home: 0,
            _KEY.Key_End: self.costs.size - 1,
            _KEY.Key_Escape: None,
        }
        if event.key() in moves:
            self.chosen.emit(moves[event.key()])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self._describe(self._member_at(event.x())), self)
            return True
        is_escape = isinstance(event, QKeyEvent) and event.key() == _KEY.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride and self._member is not None:
            event.accept()  # or it would stop the search
            return True
        return super().event(event)

"""The curve of a search, in the Solve panel.

It is drawn as SVG because loading pyqtgraph and building its first plot would hold up the window
for longer than most searches take.
"""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from matrixpuzzles.lab.curve_plot import CurveSeries, Style, curve_as_svg
from matrixpuzzles.search.curve import Point

from ..theme import colours

_EMPTY = "A search draws its cost here"
_INSTANT = "Too quick to draw.\nSlow it down above, to watch it work."
_HEIGHTS, _HEIGHTS_WITH_DIVERSITY = (130, 300), (200, 440)


class CurveView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Cost curve")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_points(())

    def show_points(self, points: Sequence[Point], previous: Sequence[Point] = ()) -> None:
        self._points, self.previous = points, previous
        has_diversity = bool(points) and points[-1].diversity is not None
        least, most = _HEIGHTS_WITH_DIVERSITY if has_diversity else _HEIGHTS
        self.setMinimumHeight(least)
        self.setMaximumHeight(most)
        self.update()

    @property
    def lines(self) -> CurveSeries:
        return CurveSeries.of(self._points)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_frame(painter, self)
            if any(each.cost for each in self._points):
                svg = curve_as_svg(self.lines, self._style(), CurveSeries.of(self.previous))
                QSvgRenderer(svg.encode()).render(painter, QRectF(self.rect()))
            else:
                painter.setPen(QColor(colours().muted))
                text = _INSTANT if self._points else _EMPTY
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _style(self) -> Style:
        theme, font = colours(), self.fontInfo()
        inks = ("none", theme.hover, theme.muted, theme.accent, theme.good)
        return Style(
            self.width(), self.height(), font.family(), round(0.88 * font.pixelSize()), *inks
        )


def paint_frame(painter: QPainter, plot: QWidget) -> None:
    theme = colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.accent if plot.hasFocus() else theme.line))
    painter.setBrush(QColor(theme.base))
    painter.drawRoundedRect(QRectF(plot.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

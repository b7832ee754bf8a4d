"""The log-log plot of an experiment. Importing this loads pyqtgraph, which is slow."""

import warnings
from html import escape
from math import log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from matrixpuzzles.lab.findings import Findings, Series
from matrixpuzzles.lab.plot import COLOURS, Frame, decade_text, error_bar

from ..theme import colours

_MARKERS = ("o", "s", "t1", "d", "t")
_DECADES = range(-6, 9)
_LEGEND_LEFT, _LEGEND_MARKER = 64, 48

# pyqtgraph expects an exception from a needless disconnect, where PySide warns on the console.
warnings.filterwarnings("ignore", ".*Failed to disconnect", RuntimeWarning, "pyqtgraph")


class GrowthChart(QWidget):
    """Points are given as logarithms, because error bars ignore pyqtgraph's own log mode."""

    def __init__(self) -> None:
        super().__init__(accessibleName="Plot of mean time by size")
        self._findings: Findings | None = None
        self._view = pg.PlotWidget(enableMenu=False)
        self._view.setAntialiasing(True)
        self._view.setMouseEnabled(False, False)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.hideButtons()
        self._view.showGrid(True, True, 0.18)
        self._view.getAxis("left").setTicks([[(each, decade_text(each)) for each in _DECADES]])
        self._view.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("0.001 ms") + 10)
        self._view.getAxis("bottom").enableAutoSIPrefix(False)  # or its label gains a "(x0.001)"
        self._legend = self._view.addLegend(offset=(_LEGEND_LEFT, 1), verSpacing=-4)
        self._legend.setParentItem(self._view.getPlotItem())  # above the data, not over them
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._view)

    def show_findings(self, findings: Findings) -> None:
        self._findings, theme = findings, colours()
        self._view.clear()
        self._view.setBackground(theme.base)
        self._legend.setLabelTextColor(theme.text)
        for side in ("left", "bottom"):
            self._view.getAxis(side).setPen(theme.muted)
            self._view.getAxis(side).setTextPen(theme.muted)
        self._view.setLabel("bottom", "size N", color=theme.muted)
        frame = Frame(findings)
        for index, series in enumerate(findings.series):
            self._draw(series, index, findings.label(series.method), frame.dodge(index))
        self._set_axes(frame)
        self._fit_legend()

    def _fit_legend(self) -> None:
        """As many columns as have room, and the plot below the last row."""
        metrics, names = self.fontMetrics(), [label.text for _, label in self._legend.items]
        widest = max(map(metrics.horizontalAdvance, names), default=0) + _LEGEND_MARKER
        columns = max(1, (self.width() - _LEGEND_LEFT) // widest)
        self._legend.setColumnCount(columns)
        self._legend.updateSize()
        height = self._legend.layout.preferredSize().height() if names else 0
        self._view.getPlotItem().setContentsMargins(6, height + 4, 14, 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_legend()

    def _set_axes(self, frame: Frame) -> None:
        self._view.getAxis("bottom").setTicks([[(log10(n), f"{n:,}") for n in frame.sizes]])
        self._view.setXRange(*frame.across, padding=0)
        self._view.setYRange(frame.decades[0], frame.decades[-1], padding=0.04)

    def _draw(self, series: Series, index: int, name: str, dodge: float) -> None:
        rows = [(row, row.mean) for row in series.rows if row.mean]
        if not rows:
            return
        colour, curve = QColor(COLOURS[index % len(COLOURS)]), series.curve()
        x, y = np.log10([(row.size * dodge, mean) for row, mean in rows]).T
        low, high = np.log10([error_bar(mean, row.ci95) for row, mean in rows]).T
        pen = pg.mkPen(colour, width=1.5)
        self._view.addItem(pg.ErrorBarItem(x=x, y=y, top=high - y, bottom=y - low, pen=pen))
        if curve:
            dashed = pg.mkPen(colour, width=1.5, style=Qt.PenStyle.DashLine)
            points = np.log10([(each.size, each.seconds) for each in curve])
            self._view.plot(points, pen=dashed, antialias=True)
        marks = {"symbol": _MARKERS[index % len(_MARKERS)], "symbolPen": pen, "antialias": True}
        faint = pg.mkPen(QColor(colour.red(), colour.green(), colour.blue(), 100), width=1.5)
        self._view.plot(x, y, pen=faint, symbolBrush=colour, name=escape(name), **marks)
        hollow = np.array([row.too_low for row, _ in rows])
        self._view.plot(x[hollow], y[hollow], pen=None, symbolBrush=colours().base, **marks)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._findings:
            self.show_findings(self._findings)
        super().changeEvent(event)

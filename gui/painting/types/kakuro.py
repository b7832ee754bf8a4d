"""The painter of Kakuro."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import Cell, Shape, cell_name
from matrixpuzzles.types.kakuro import HeadedRun, Kakuro

from ..canvas import Canvas, pen
from ..layers import grid
from ..painter import PuzzlePainter
from ..theme import Theme, mixed

_DIAGONAL = (0.02, 0.02, 0.98, 0.98)


class KakuroPainter(PuzzlePainter[Kakuro]):
    type_name = Kakuro.type_name
    holes_key = "A black cell gives the totals: above its diagonal across, and below it down."

    @cached_property
    def _runs(self) -> dict[tuple[Cell, bool], HeadedRun]:
        """Those that have a total, or are long enough to want one."""
        runs = self.puzzle.headed_runs()
        return {half: run for half, run in runs.items() if run.total or len(run.cells) > 1}

    @cached_property
    def rim(self) -> Shape:
        rows, columns = (any(head[axis] < 0 for head, _ in self._runs) for axis in (0, 1))
        return int(rows), int(columns)

    @property
    def legible_cell(self) -> float:
        return 17  # two totals of two digits just fit

    def describe(self, cell: Cell) -> str:
        """With the totals of the runs that it heads, or that it is in."""
        start = f"{cell_name(cell)}: black" if min(cell) >= 0 else "Margin: black"
        if min(cell) >= 0 and not self.puzzle.hole_mask[cell]:
            start = super().describe(cell)
        runs = (run for run in self._runs.values() if cell == run.head or cell in run.cells)
        return ", ".join([start, *map(_total_in_words, runs)])

    def hole_colour(self, theme: Theme) -> QColor:
        return theme.block

    def paint_holes(self, canvas: Canvas) -> None:
        layout = canvas.layout
        canvas.wash(layout.cells_of(self.puzzle.hole_mask[layout.window]), canvas.theme.block)
        self._paint_rim(canvas)

    def _paint_rim(self, canvas: Canvas) -> None:
        layout, (height, width), side = canvas.layout, self.puzzle.shape, canvas.cell
        left, top = layout.x(-self.rim[1]), layout.y(-self.rim[0])
        above = QRectF(left, top, (width + self.rim[1]) * side, self.rim[0] * side)
        beside = QRectF(left, top, self.rim[1] * side, (height + self.rim[0]) * side)
        for strip in (above, beside):
            canvas.painter.fillRect(strip, canvas.theme.block)

    def paint_grid(self, canvas: Canvas) -> None:
        """The lines run through the black cells too, and split those that head a run."""
        layout, theme = canvas.layout, canvas.theme
        on_black = mixed(theme.block, theme.on_block, 0.8 if theme.monochrome else 0.3)
        rows, columns = (range(each.start - 1, each.stop) for each in (layout.rows, layout.columns))
        for row in rows[1:]:
            canvas.ruled_line((row, columns.start), (row, columns.stop), on_black)
        for column in columns[1:]:
            canvas.ruled_line((rows.start, column), (rows.stop, column), on_black)
        edge = theme.ink if theme.monochrome else theme.shade(0.36)
        grid.paint_outlines(canvas, ~self.puzzle.hole_mask, edge)
        heads = np.array([h for h, _ in self._runs if h[0] in rows and h[1] in columns])
        corners = np.unique(heads.reshape(-1, 2), axis=0)[:, [1, 0, 1, 0]]
        strokes = (corners + _DIAGONAL) * canvas.cell + [layout.x(0) + 0.5, layout.y(0) + 0.5] * 2
        colour = mixed(theme.block, theme.on_block, 1 if theme.monochrome else 0.55)
        canvas.painter.setPen(pen(colour, canvas.thickness(0.02)))
        canvas.painter.drawLines([QLineF(*stroke) for stroke in strokes.tolist()])

    def paint_dividers(self, canvas: Canvas) -> None:
        if canvas.cell < self.legible_cell:
            self._paint_rim(canvas)

    def paint_border(self, canvas: Canvas) -> None:
        grid.paint_border(canvas)


def _total_in_words(run: HeadedRun) -> str:
    way = "down" if run.is_down else "across"
    return f"{run.total.number} {way}" if run.total else f"no total {way}"

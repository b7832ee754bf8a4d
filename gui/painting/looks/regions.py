"""Regions: those of a rule, and those that are still being drawn."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import numpy as np
from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import HOLE, Board, Cell, Mask, Shape, cells_in
from matrixpuzzles.model.geometry import NO_REGION, Geometry, islands
from matrixpuzzles.model.rules.looks import Borders
from matrixpuzzles.model.rules.rule import Rule

from ..canvas import Canvas
from ..layers.grid import paint_borders
from .drawing import Drawing

_IN_NONE: Final = -1
_LABELLED_FROM = 16  # pixels a cell


@dataclass(frozen=True)
class _Regions:
    numbers: Board  # of each cell's region
    parts: dict[Cell, str]  # the label of a region that is in several, in the first cell of each
    leave_cells_out: bool


@lru_cache(maxsize=8)
def _regions_of(labels: tuple[str, ...], shape: Shape, may_leave_out: bool) -> _Regions:
    names, numbers = np.unique(labels, return_inverse=True)
    numbers = numbers.reshape(shape)
    if may_leave_out:
        numbers[np.isin(names, [HOLE, NO_REGION])[numbers]] = _IN_NONE
    members: dict[str, list[Cell]] = {}
    for cell in cells_in(numbers != _IN_NONE):
        members.setdefault(labels[cell[0] * shape[1] + cell[1]], []).append(cell)
    firsts = {label: islands(cells) for label, cells in members.items()}
    parts = {cell: label for label, cells in firsts.items() if len(cells) > 1 for cell in cells}
    return _Regions(numbers, parts, may_leave_out and NO_REGION in labels)


class BordersDrawing(Drawing[Borders]):
    """Lines alone would make a region of the cells in none, and two of a region in two parts."""

    spans_board = True

    def __init__(self, look: Borders, rule: Rule, geometry: Geometry) -> None:
        super().__init__(look, rule, geometry)
        self._regions = _regions_of(rule.labels, rule.shape, geometry.labels_holes)
        keys = {
            "Cells that are not shaded are in no region.": self._regions.leave_cells_out,
            "Parts with the same small label are one region.": self._regions.parts,
        }
        self.key = " ".join(key for key, applies in keys.items() if applies)

    def paint_ground(self, canvas: Canvas) -> None:
        if self._regions.leave_cells_out:
            theme, inside = canvas.theme, self._regions.numbers[canvas.layout.window] != _IN_NONE
            shade = theme.shade(0.1) if theme.monochrome else theme.tint(theme.placed, 0.13)
            canvas.wash(canvas.layout.cells_of(inside), shade)

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        border = canvas.theme.border if colour == canvas.theme.ink else colour
        paint_borders(canvas, self._regions.numbers, border)
        if canvas.cell >= _LABELLED_FROM:
            for cell in canvas.layout.in_sight(self._regions.parts):
                canvas.footnote(cell, self._regions.parts[cell], canvas.theme.muted)


def paint_region_sketch(canvas: Canvas, regions: Board, holes: Mask) -> None:
    """Each with its colour and its number. A cell with a negative number is in none."""
    layout, theme = canvas.layout, canvas.theme
    regions = np.where(holes, _IN_NONE, np.maximum(regions, _IN_NONE))
    for cell in layout.cells_of(regions[layout.window] != _IN_NONE):
        region = int(regions[cell])
        canvas.painter.fillRect(layout.rect(cell).adjusted(1, 1, 0, 0), theme.region_colour(region))
        if canvas.cell >= _LABELLED_FROM:
            canvas.footnote(cell, str(region + 1), theme.muted)
    paint_borders(canvas, regions, theme.border)

"""Pale shapes in cells, and patches over them."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import Cell, Indices, cells_at
from matrixpuzzles.model.geometry import islands
from matrixpuzzles.model.rules.looks import Shade

from ..canvas import Canvas, pen
from ..theme import Theme, faded
from .drawing import Drawing, Layer

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_GOLDEN_ANGLE = 137  # its steps keep any number of hues apart
_INSET = 0.05


class ShadeDrawing(Drawing[Shade]):
    layer = Layer.SHADING

    @property
    def is_possible(self) -> bool:
        return any(each.size for each in self._areas)

    @cached_property
    def _areas(self) -> list[Indices]:
        if self.look.areas:
            return list(self.look.areas(self.rule.shape))
        return list(map(self.geometry.without_holes, self.rule.lists)) or [self.rule.indices]

    def own_colour(self, theme: Theme) -> QColor:
        if self.look.hue is None:
            return theme.ink
        return theme.vivid(self.look.hue + _GOLDEN_ANGLE * self.serial * self.look.is_a_set)

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        theme, layout, shape = canvas.theme, canvas.layout, self.look.shape
        # What fills a cell lets a player's colour, and another patch, show through.
        wash = faded(colour, 0.13 if colour == theme.ink else 0.2)
        edge = pen(theme.tint(colour, 0.5), canvas.thickness(0.016))
        for cells in map(layout.near, self._areas):
            if shape == "patch":
                canvas.painter.fillPath(outline := canvas.outline_of(cells, _INSET), wash)
                canvas.painter.strokePath(outline, edge)
            elif shape == "cell":
                canvas.dye(cells, wash)
            for cell in cells:
                if shape == "circle":
                    canvas.disc(layout.centre(cell), 0.38 * canvas.box, theme.tint(colour, 0.2))
                elif shape == "square":
                    canvas.tile(
                        layout.rect(cell, 0.14), 0.03 * canvas.cell, theme.tint(colour, 0.2)
                    )
                elif shape == "ring":
                    ring = pen(theme.tint(colour, 0.7), canvas.thickness(0.03, 1.2))
                    canvas.disc(layout.centre(cell), 0.39 * canvas.box, faded(colour, 0.1), ring)
                if self.look.chevrons:
                    self._paint_chevrons(canvas, cell, colour)

    def _paint_chevrons(self, canvas: Canvas, cell: Cell, colour: QColor) -> None:
        stroke = pen(canvas.theme.tint(colour, 0.75), canvas.thickness(0.025, 1.2))
        centre, tip = canvas.layout.centre(cell), 0.45 if self.look.chevrons == "outward" else 0.36
        (height, width), holes = self.rule.shape, self.geometry.holes
        for down, right in _SIDES:
            row, column = beyond = cell[0] + down, cell[1] + right
            is_cell = 0 <= row < height and 0 <= column < width
            if is_cell and beyond not in self._cells and (holes is None or not holes[beyond]):
                way = QPointF(right, down) * canvas.box
                base, aside = centre + way * (0.81 - tip), QPointF(way.y(), way.x()) * 0.11
                canvas.line([base - aside, centre + way * tip, base + aside], stroke)

    @cached_property
    def _cells(self) -> set[Cell]:
        return set(self.rule.cells)

    def paint_tags(self, canvas: Canvas, colour: QColor) -> None:
        rows, columns = canvas.layout.rows, canvas.layout.columns
        for cell, label in self._labels:
            if cell[0] in rows and cell[1] in columns:
                canvas.footnote(cell, label, canvas.theme.muted, 0.3 if self.look.label else 0.2)

    @cached_property
    def _labels(self) -> list[tuple[Cell, str]]:
        """Clones that are more than one shape moved about have their places numbered."""
        areas = [cells_at(each, self.rule.shape) for each in self._areas]
        if self.look.label:
            return [(cell, self.filled_in(self.look.label)) for cell in self._cells]
        if not self.look.is_a_set:
            return []
        firsts = [cell for area in areas for cell in islands(area)]
        if len(areas) == 1:
            if self.is_alone:
                return []
            if self.look.shape != "patch":
                return [(cell, self.letter) for cell in self._cells]
            return [(cell, self.letter) for cell in firsts if len(firsts) > 1]
        moves = {np.subtract(area, area[0]).tobytes() for area in areas}
        if (
            len(moves) == 1
            and len(firsts) == len(areas)
            and len(self._cells) == sum(map(len, areas))
        ):
            return [(cell, f"={self.letter}") for cell in firsts]
        return [(cell, f"={self.letter}{n}") for area in areas for n, cell in enumerate(area, 1)]

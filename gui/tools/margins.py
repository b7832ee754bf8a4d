"""Clues at the ends of the rows and columns."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from matrixpuzzles.model.cells import Cell, cells_at
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.geometry import Geometry

from ..board.hand import Deed, Keystroke
from ..board.keyboard import ARROWS
from ..board.view import BoardView
from ..painting.canvas import Canvas
from ..painting.layout import BoardLayout
from .rule_tool import Cells
from .sites import Site, SiteTool, line_notation


class MarginTool(SiteTool):
    """Its sites go clockwise round the board. The arrows lead from the cells to them, and back."""

    needs_margins = True
    aside = "Click a margin for its clue."

    def __init__(self, view: BoardView, declared: ClueTool) -> None:
        super().__init__(view, declared)
        is_one_digit = declared.is_a_count and max(view.puzzle.shape) < 10
        space = "Space skips one" if is_one_digit else "Space goes to the next"
        self.prompt = f"Click a margin and type its clues, clockwise round the board. {space}."

    @property
    def is_done(self) -> bool:
        return bool(self.clues)

    def list_sites(self, geometry: Geometry) -> Iterator[Site]:
        height, width = geometry.shape
        grid = np.arange(height * width).reshape(height, width)
        lines = [
            *((grid[:, x], (-1, x), f"above column {x + 1}") for x in range(width)),
            *((grid[y, ::-1], (y, width), f"right of row {y + 1}") for y in range(height)),
            *((grid[::-1, x], (height, x), f"below column {x + 1}") for x in range(width)[::-1]),
            *((grid[y], (y, -1), f"left of row {y + 1}") for y in range(height)[::-1]),
        ]
        for indices, place, name in lines:
            if cells := cells_at(geometry.without_holes(indices), geometry.shape):
                yield Site(cells, place, name)

    def identity(self, cells: Cells) -> Cells:
        return cells

    def notation(self, cells: Sequence[Cell]) -> str:
        return line_notation(cells)

    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        place = layout.place_at(point)
        return self.sites.get(place) if place else None

    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        room = layout.clue_place(site.place)
        return QPolygonF(room.adjusted(2, 2, -2, -2))

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        if stroke.key in ARROWS and not (stroke.is_command or stroke.is_shifted):
            row, column = self.site.at if is_held and self.site else self.view.current
            down, right = ARROWS[stroke.key]
            place = int(row + down), int(column + right)
            if (
                is_held
                and place == self.view.nearest_cell(place)
                and not self.view.hand.is_borrowed
            ):
                return partial(self.view.go_to, place)
            if place in self.sites:
                return partial(self.go, self.sites[place])
        return super().deed_for(stroke, is_held)

    def paint(self, canvas: Canvas, has_focus: bool, text_size: float) -> bool:
        """A dot shows where a clue can go."""
        layout = canvas.layout
        for site in self.missing(self.sites.values()) if self.view.is_legible else ():
            if site != self.site and layout.in_sight(site.cells):
                middle = self.outline(layout, site).boundingRect().center()
                canvas.disc(middle, canvas.thickness(0.03, 1.5), canvas.theme.shade(0.25))
        return super().paint(canvas, has_focus, text_size)

"""Clues in the margins that point along a diagonal."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPen, QPolygonF

from matrixpuzzles.model.cells import Cell, cell_name
from matrixpuzzles.model.geometry import Geometry

from ..board.hand import Deed, Keystroke
from ..painting.canvas import Canvas, pen
from ..painting.layout import BoardLayout
from .rule_tool import Cells
from .sites import Site, SiteTool, margin_places

_OFF_CENTRE = 0.25  # of a place, towards its diagonal


class DiagonalTool(SiteTool):
    """Each place in the margins has two halves, one for each slant. A corner has one."""

    needs_margins = True
    prompt = (
        "Click an arrow in the margin, then type its number and Enter. / takes the other slant."
    )

    def list_sites(self, geometry: Geometry) -> Iterator[Site]:
        height, width = geometry.shape
        for row, column in margin_places(geometry.shape):
            is_beside, is_level = column in (-1, width), row in (-1, height)
            ways = list(product((-1, 1), repeat=2))
            for down, right in ways[::-1] if row == height or column == -1 else ways:
                steps = range(1, min(height, width) + 1)
                line = [(row + down * step, column + right * step) for step in steps]
                inside = [cell for cell in line if cell == self.view.nearest_cell(cell)]
                cells = tuple(cell for cell in inside if not self.view.is_hole(cell))
                if cells and inside[0] == line[0]:
                    at = (
                        row + _OFF_CENTRE * down * (not is_level),
                        column + _OFF_CENTRE * right * (not is_beside),
                    )
                    way = f"{'down' if down > 0 else 'up'} and {'right' if right > 0 else 'left'}"
                    yield Site(cells, at, f"from {cell_name(cells[0])}, {way}")

    def identity(self, cells: Cells) -> Cells:
        return cells

    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        sites = self._sites_in(layout.place_at(point))
        middles = {site: self.outline(layout, site).boundingRect().center() for site in sites}
        if not is_held:  # a clue is drawn in the middle of its place
            sites = [site for site in sites if self.rivals(site.cells)]
        return min(sites, key=lambda site: QLineF(point, middles[site]).length(), default=None)

    def _sites_in(self, place: Cell | None) -> list[Site]:
        return [site for site in self.sites.values() if site.place == place]

    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        room = layout.clue_place(site.place)
        down, right = site.at[0] - site.place[0], site.at[1] - site.place[1]
        half = QRectF(0, 0, room.width() / (1 + bool(right)), room.height() / (1 + bool(down)))
        half.moveCenter(room.center() + QPointF(right * room.width(), down * room.height()))
        return QPolygonF(half.adjusted(1, 1, -1, -1))

    def input_box(self, layout: BoardLayout, site: Site) -> QRectF:
        return layout.clue_place(site.place).adjusted(2, 2, -2, -2)

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        if is_held and self.site and stroke.text in ("/", "\\"):
            others = (site for site in self._sites_in(self.site.place) if site != self.site)
            return partial(self.go, next(others, self.site))
        return super().deed_for(stroke, is_held)

    def paint(self, canvas: Canvas, has_focus: bool, text_size: float) -> bool:
        """A small arrow shows where a clue can go."""
        sites = self.sites.values() if self.view.is_legible else ()
        taken = {site.place for site in set(sites) - set(self.missing(sites))}
        free = [site for site in sites if site.place not in taken or site == self.site]
        self._paint_arrows(canvas, free, pen(canvas.theme.shade(0.35), canvas.thickness(0.02, 1)))
        return super().paint(canvas, has_focus, text_size)

    def _paint_arrows(self, canvas: Canvas, sites: Sequence[Site], stroke: QPen) -> None:
        layout, length = canvas.layout, min(0.08 * canvas.cell, 5)
        for site in sites:
            if layout.in_sight(site.cells[:1]) and not self.rivals(site.cells):
                (row, column), middle = site.cells[0], self.outline(layout, site).boundingRect()
                way = QPointF(_sign(column - site.place[1]), _sign(row - site.place[0])) * length
                shaft = QLineF(middle.center() - way, middle.center() + way)
                canvas.line([shaft.p1(), shaft.p2()], stroke)
                canvas.arrowhead(shaft, 1.2 * length, stroke)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

"""Clues where four cells meet."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from matrixpuzzles.model.cells import Cell, cell_name, cells_at
from matrixpuzzles.model.geometry import Geometry

from ..painting.layout import BoardLayout
from .sites import Site, SiteTool, line_notation

_SIDE = 0.56  # of the cursor, in cells


class CornerTool(SiteTool):
    prompt = "Click a corner between four cells (or use the arrows), then type its clue and Enter."

    def list_sites(self, geometry: Geometry) -> Iterator[Site]:
        for family in geometry.each("2x2") if min(geometry.shape) > 1 else ():
            for indices in family.indices:
                cells = cells_at(indices, geometry.shape)
                name = f"between {cell_name(cells[0])} and {cell_name(cells[-1])}"
                yield Site(cells, (cells[0][0] + 0.5, cells[0][1] + 0.5), name)

    def notation(self, cells: Sequence[Cell]) -> str:
        return line_notation(cells)

    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        site = self.nearest_site(layout, point) if layout.frame.contains(point) else None
        is_hit = site and self.outline(layout, site).boundingRect().contains(point)
        return site if is_held or is_hit else None

    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        box = QRectF(0, 0, _SIDE * layout.cell, _SIDE * layout.cell)
        box.moveCenter(QPointF(layout.x(site.at[1] + 0.5), layout.y(site.at[0] + 0.5)))
        return QPolygonF(box)

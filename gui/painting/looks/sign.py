"""A sign between two cells, which points at the smaller."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from matrixpuzzles.model.rules.looks import Sign
from matrixpuzzles.model.rules.visibility import shows

from ..canvas import Canvas, pen
from .seam import SeamDrawing


class SignDrawing(SeamDrawing[Sign]):
    """Of strokes, since a font's < and ∧ differ in size and weight."""

    @property
    def is_possible(self) -> bool:
        return shows(self.look, self.rule)

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        link, has_room = self.link(canvas), canvas.layout.gap > 0
        depth, spread = (0.07, 0.115) if has_room else (0.075, 0.125)
        onwards, aside = (link.p2() - link.p1()) * depth, QPointF(link.dy(), link.dx()) * spread
        middle, width = link.center(), canvas.thickness(0.036, 1.4)
        points = [middle + onwards - aside, middle - onwards, middle + onwards + aside]
        if not has_room:  # a line of the grid would make an A of it
            canvas.polygon(points, canvas.theme.paper)
            canvas.line(points, pen(canvas.theme.paper, 2.4 * width))
        canvas.line(points, pen(colour, width * (1 if colour == canvas.theme.ink else 1.4)))

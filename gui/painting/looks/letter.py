"""A letter on the edge between two cells."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.model.rules.looks import Letter
from matrixpuzzles.model.rules.visibility import shows

from ..canvas import BOLD, Canvas
from .seam import SeamDrawing


class LetterDrawing(SeamDrawing[Letter]):
    @property
    def is_possible(self) -> bool:
        return shows(self.look, self.rule) and self.rule.number in dict(self.look.letters)

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        size = max(9, 0.32 * canvas.cell)
        box = QRectF(0, 0, 0.9 * size, size)
        box.moveCenter(self.link(canvas).center())
        canvas.tile(box, 0.3 * size, canvas.theme.paper)
        letter = dict(self.look.letters)[self.rule.number]
        canvas.text(box.adjusted(-size, 0, size, 0), letter, size, colour, BOLD)

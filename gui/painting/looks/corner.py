"""A circle with values, on the corner where four cells meet."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.model.rules.looks import Corner
from matrixpuzzles.model.rules.visibility import shows

from ..canvas import Canvas, pen
from .drawing import Drawing, Layer

_RADIUS, _LEAST_RADIUS = 0.26, 8  # in cells, and in pixels
_LONGEST = 2  # characters of a value


class CornerDrawing(Drawing[Corner]):
    layer = Layer.DOTS

    @property
    def is_possible(self) -> bool:
        return shows(self.look, self.rule) and max(map(len, self._values)) <= _LONGEST

    @property
    def _values(self) -> list[str]:
        return list(map(str, self.rule.values.sorted())) if self.rule.values else []

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        (row, column), values = max(self.rule.cells), self._values
        centre = QPointF(canvas.layout.x(column), canvas.layout.y(row))
        radius = max(_LEAST_RADIUS, _RADIUS * canvas.cell)
        canvas.disc(centre, radius, canvas.theme.paper, pen(colour, canvas.thickness(0.02)))
        lines = [values[:2], values[2:]] if values[2:] else [values]
        size = radius * (0.82 if values[2:] else 0.95)
        for place, line in enumerate(lines):
            box = QRectF(0, 0, (1.5 if values[2:] else 1.75) * radius, size)
            box.moveCenter(centre + QPointF(0, (place - (len(lines) - 1) / 2) * 0.9 * size))
            canvas.text(box, " ".join(line), size, colour, least=4)


def name_the_covered(circles: Sequence[CornerDrawing]) -> None:
    """A corner has room for one."""
    counts = Counter(max(each.rule.cells) for each in circles)
    for each in circles:
        each.tells_all = counts[max(each.rule.cells)] == 1

"""The cells that a dragged mouse passes over."""

from collections.abc import Iterator
from math import inf

from PySide6.QtCore import QPointF

from matrixpuzzles.model.cells import Cell

from ..painting.layout import BoardLayout

_SAMPLES = 8  # in the width of a cell


def cells_along(
    layout: BoardLayout, start: QPointF, end: QPointF, reach: float = inf
) -> Iterator[Cell]:
    """All the way, since a quick mouse skips cells. Each cell may come several times.

    It must come within `reach` of a cell's centre, in cells: a clipped corner need not count.
    """
    steps = 1 + int(_SAMPLES * (end - start).manhattanLength() / layout.cell)
    for step in range(1, steps + 1):
        point = start + (end - start) * (step / steps)
        cell = layout.cell_at(point)
        off = (point - layout.centre(cell)) / layout.cell
        if QPointF.dotProduct(off, off) < reach**2:
            yield cell

"""What only the screen shows over a board: the selection, typing, and a value being dragged."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QColor, QPen, QPolygonF

from matrixpuzzles.model.cells import Cell

from ..painting.canvas import Canvas, pen
from ..painting.painter import PuzzlePainter
from ..painting.theme import faded
from .pointer import Pointer
from .selection import Selection
from .state import InputMode
from .typing_buffer import TypingBuffer

_SMALLEST_CURSOR = 9


def _cursor_pen(canvas: Canvas, has_focus: bool) -> QPen:
    colour = canvas.theme.entered if has_focus else canvas.theme.shade(0.5)
    return pen(colour, min(canvas.thickness(0.05, 2), 3.5))


def paint_blocks(canvas: Canvas, selection: Selection, coloured: Collection[Cell] = ()) -> None:
    """The `coloured` cells get no tint, so that a player sees the colours as they are given."""
    windows = (block.window for block in selection.blocks)
    blocks = (QRect(x.start, y.start, x.stop - x.start, y.stop - y.start) for y, x in windows)
    outline, colour = canvas.outline(blocks, 0.03), canvas.theme.entered
    with canvas.clipped(canvas.layout.frame):
        with canvas.around(map(canvas.layout.rect, coloured)):
            canvas.painter.fillPath(outline, faded(colour, 0.16))
        canvas.painter.strokePath(outline, pen(colour, 0.6 * _cursor_pen(canvas, True).widthF()))


def paint_cursor(canvas: Canvas, outline: QPolygonF, has_focus: bool) -> None:
    """For a place that is no cell."""
    stroke = _cursor_pen(canvas, has_focus)
    with canvas.clipped(canvas.layout.bounds):
        canvas.polygon(outline.toList(), faded(stroke.color(), 0.22))
        canvas.line([*outline.toList(), outline.first()], stroke)


def paint_path(canvas: Canvas, cells: Sequence[Cell]) -> None:
    """A line that is being drawn: it starts at a disc, and each step has an arrowhead."""
    points, colour = [canvas.layout.centre(cell) for cell in cells], canvas.theme.entered
    stroke = pen(colour, canvas.thickness(0.05, 2))
    with canvas.clipped(canvas.layout.frame):
        canvas.line(points, pen(faded(colour, 0.2), 0.36 * canvas.cell))
        canvas.line(points, stroke)
        canvas.disc(points[0], 0.13 * canvas.cell, colour)
        for start, end in pairwise(points):
            canvas.arrowhead(QLineF(start, start + (end - start) * 0.6), 0.17 * canvas.cell, stroke)


def paint_selection(
    canvas: Canvas, selection: Selection, has_focus: bool, coloured: Collection[Cell] = ()
) -> None:
    layout, stroke = canvas.layout, _cursor_pen(canvas, has_focus)
    colour, width = stroke.color(), stroke.widthF()
    if selection.count > 1:
        paint_blocks(canvas, selection, coloured)
    rect = layout.place(selection.current)
    grown = max(-width / 2 - 0.5, (_SMALLEST_CURSOR - layout.cell) / 2)
    if not selection.blocks or layout.in_sight([selection.current]):
        area = layout.frame.adjusted(-5, -5, 5, 5) if selection.blocks else layout.bounds
        with canvas.clipped(area):
            rect.adjust(-grown, -grown, grown + 1, grown + 1)
            tint = None if selection.current in coloured else faded(colour, 0.08)
            canvas.tile(rect, 0.07 * layout.cell, tint, stroke)


def paint_typing(canvas: Canvas, place: Cell, buffer: TypingBuffer, size: float) -> None:
    if buffer.text is not None:
        size *= 1 if buffer.mode in (None, InputMode.VALUE) else 0.6
        paint_input(canvas, canvas.layout.place(place), buffer.text, size)


def paint_input(canvas: Canvas, rect: QRectF, text: str, size: float) -> None:
    """An input box, which widens for a long text."""
    bounds = canvas.layout.bounds
    size = min(size, 0.6 * rect.height())
    width = min(canvas.text_width(text, size), bounds.width() - 12)
    grown = max(0.0, (width + 12 - rect.width()) / 2)
    rect.adjust(-grown, 0, grown, 0)
    rect.moveLeft(max(bounds.left(), min(rect.left(), bounds.right() - rect.width())))
    canvas.tile(rect, 0.07 * canvas.cell, canvas.theme.paper, pen(canvas.theme.entered, 2.5))
    canvas.text(rect, text, size, canvas.theme.ink)
    caret = QRectF(rect.center().x() + width / 2 + 1, rect.center().y() - size / 2, 1.5, size)
    canvas.painter.fillRect(caret, canvas.theme.ink)


def paint_carrying(
    canvas: Canvas, drawer: PuzzlePainter[Any], pointer: Pointer, size: float
) -> None:
    cells = pointer.carried
    if cells is None:
        return
    layout, theme, radius = canvas.layout, canvas.theme, 0.12 * canvas.cell
    with canvas.clipped(layout.frame):
        canvas.painter.fillRect(layout.rect(cells[0], 0.08), faded(theme.paper, 0.75))
        canvas.tile(layout.rect(cells[1], 0.04), radius, None, pen(theme.entered, 2.5, (2, 2)))
    tile = layout.rect(cells[0], 0.1)
    tile.moveCenter(pointer.position)
    canvas.tile(tile.translated(2, 3), radius, QColor(0, 0, 0, 50))
    canvas.tile(tile, radius, theme.tint(theme.entered, 0.14), pen(theme.entered, 1.5))
    canvas.text(tile, drawer.value_text(cells[0]), size, theme.entered)

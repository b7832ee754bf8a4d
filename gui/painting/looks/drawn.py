"""What `draw` rules put on the board, in colours of the setter's own."""

from collections.abc import Sequence
from itertools import count
from math import ceil

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rules.drawing import LABEL_SIZE, SIZE_BETWEEN, USUAL_SIZES
from matrixpuzzles.model.rules.looks import Drawn
from matrixpuzzles.model.rules.rule import Rule

from ..canvas import SMALLEST_TEXT, Canvas, pen
from ..theme import Theme, contrast, faded, mixed, set_off
from .drawing import Drawing, Layer

_Spot = tuple[float, float]  # a row and a column, which may lie between cells

_DOT = 0.45  # the largest size between cells that bears no digit
_HIDES_DIGITS = 0.1  # the width of a line
_GREYISH = 24  # the most by which red, green and blue differ, of 255
_LEGIBLE, _VISIBLE = 3.5, 1.25  # contrasts
_MOST_SHRUNK = 0.65  # of a label's size
_MOST_LINES = 12  # of a text


def _colour_of(digits: str) -> QColor:
    return QColor(*bytes.fromhex(digits))


def _is_grey(colour: QColor) -> bool:
    return bool(np.ptp([colour.red(), colour.green(), colour.blue()]) <= _GREYISH)


def _on_paper(colour: QColor, theme: Theme) -> QColor:
    """Without its opacity. Colours are chosen for white paper, so dark paper turns them over."""
    if _is_grey(colour):
        return theme.shade(1 - colour.lightnessF())
    if not theme.is_dark:
        return QColor(colour.rgb())
    paleness = max(0.0, 2 * colour.lightnessF() - 1)
    pure = QColor.fromHslF(colour.hslHueF(), colour.hslSaturationF(), 0.55)
    return theme.tint(pure, 1 - 0.85 * paleness)


class DrawnDrawing(Drawing[Drawn]):
    def __init__(self, look: Drawn, rule: Rule, geometry: Geometry) -> None:
        super().__init__(look, rule, geometry)
        assert rule.drawing
        self.drawing = drawing = rule.drawing
        shape, is_between = look.shape, drawing.is_between and len(set(drawing.places)) > 1
        usual = SIZE_BETWEEN if is_between and shape != "line" else USUAL_SIZES[shape]
        self.size = drawing.size or (usual, usual)
        self.spots: Sequence[_Spot] = drawing.places
        if is_between and shape != "line":
            self.spots = [tuple(np.mean(drawing.places, axis=0).tolist())]
        self.beneath: DrawnDrawing | None = None  # the shape that a text stands on
        self._colour = _colour_of(drawing.colour)
        self._is_dot = is_between and max(self.size) <= _DOT
        # Unless it has a size, a text in a cell keeps out of the way of the digit.
        self._is_label = shape == "cage" or (shape == "text" and not (drawing.size or is_between))
        self.takes_corner = self._is_label and bool(drawing.text and rule.indices.size)
        layers = {"shade": Layer.SHADING, "cage": Layer.FRAMES, "text": Layer.TEXTS}
        on_grid = Layer.DOTS if is_between and max(self.size) < 1 else Layer.SHAPES
        self.layer = Layer.FINE_LINES if shape == "line" else layers.get(shape, on_grid)

    @property
    def is_possible(self) -> bool:
        return True

    def own_colour(self, theme: Theme) -> QColor:
        """A dot keeps its colour on dark paper too, since the rules may call it so."""
        colour, shape = _on_paper(self._colour, theme), self.look.shape
        if shape == "text":
            return colour
        if self._is_dot and self._is_outlined and _is_grey(self._colour) and theme.is_dark:
            return theme.shade(self._colour.lightnessF())
        if self._is_dot and not _is_grey(self._colour):
            return QColor(self._colour.rgb())
        is_fine = shape == "line" and self.size[0] <= _HIDES_DIGITS
        if is_fine or shape == "cage" or self._is_dot or min(self.size) <= _HIDES_DIGITS:
            return colour
        if shape == "shade" and not _is_grey(self._colour):
            colour = theme.tint(colour, 0.6)
        return (
            theme.ground(colour, is_line=shape == "line") if self._colour.alphaF() > 0.5 else colour
        )

    @property
    def _is_outlined(self) -> bool:
        """Otherwise a white shape only hides what is beneath it."""
        edge = _colour_of(self.drawing.outline or self.drawing.colour)
        return edge.alpha() > 0 and edge.lightnessF() < 0.5

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        shape, is_lit = self.look.shape, colour != self.own_colour(canvas.theme)
        if is_lit and shape not in ("text", "cage"):
            colour = canvas.theme.tint(colour, 0.45)
        fill = colour if is_lit else faded(colour, self._colour.alphaF())
        with canvas.into_margins():
            if shape == "line":
                points = [self._point(canvas, spot) for spot in self.spots]
                canvas.line(points, pen(fill, canvas.thickness(self.size[0])))
            elif shape == "cage":
                self._paint_cage(canvas, fill)
            else:
                for spot in self._spots_near(canvas):
                    self._paint_at(canvas, spot, fill)

    def _spots_near(self, canvas: Canvas) -> list[_Spot]:
        rows, columns, reach = canvas.layout.rows, canvas.layout.columns, 1 + max(self.size)
        return [
            (row, column)
            for row, column in self.spots
            if rows.start - reach <= row <= rows.stop + reach
            and columns.start - reach <= column <= columns.stop + reach
        ]

    def _point(self, canvas: Canvas, spot: _Spot) -> QPointF:
        return QPointF(canvas.layout.x(spot[1] + 0.5), canvas.layout.y(spot[0] + 0.5))

    def _paint_at(self, canvas: Canvas, spot: _Spot, fill: QColor) -> None:
        shape, cell = self.look.shape, (int(spot[0]), int(spot[1]))
        if self._is_label and not self.beneath and self._is_inside(cell):
            self._paint_label(canvas, cell, fill)
            return
        if shape == "shade":
            canvas.dyes[cell] = [self.ground(canvas.theme)]
        canvas.painter.save()
        canvas.painter.translate(self._point(canvas, spot))
        canvas.painter.rotate(self.drawing.angle)
        if shape == "text":
            ground = self.beneath.ground(canvas.theme) if self.beneath else canvas.theme.paper
            if spot != cell and not self.beneath and len(self.drawing.text) == 1:
                # A line of the grid would run through a sign.
                canvas.disc(QPointF(), 0.42 * min(self.size[1], _DOT) * canvas.cell, ground)
            self._write(canvas, self.size[1], fill, ground)
        else:
            self._paint_shape(canvas, fill)
            size = min(0.65 * min(self.size), USUAL_SIZES["text"])
            self._write(canvas, size, canvas.theme.ink, self.ground(canvas.theme))
        canvas.painter.restore()

    def _is_inside(self, place: Cell) -> bool:
        return all(0 <= at < side for at, side in zip(place, self.rule.shape, strict=True))

    def ground(self, theme: Theme) -> QColor:
        """What a text on it is read against."""
        return mixed(theme.paper, self.own_colour(theme), self._colour.alphaF())

    def _paint_shape(self, canvas: Canvas, fill: QColor) -> None:
        theme, (width, height) = canvas.theme, (canvas.cell * each for each in self.size)
        edge = None
        if self.drawing.outline or (self._is_dot and self._is_outlined):
            outline = _colour_of(self.drawing.outline or self.drawing.colour)
            edge = pen(faded(_on_paper(outline, theme), outline.alphaF()), canvas.thickness(0.02))
            if outline == self._colour and not self._is_dot:
                edge.setColor(fill)
        box = QRectF(-width / 2, -height / 2, width, height)
        if self.look.shape == "circle":
            canvas.tile(box, min(width, height) / 2, fill, edge)
        elif edge or self.drawing.angle:
            canvas.tile(box, 0, fill, edge)
        else:
            canvas.painter.fillRect(box, fill)

    def _write(self, canvas: Canvas, height: float, colour: QColor, ground: QColor) -> None:
        lines, size = self.drawing.text.splitlines()[:_MOST_LINES], max(5, height * canvas.cell)
        for place, line in enumerate(lines):
            box = QRectF(0, 0, canvas.text_width(line, size) + size, size)
            box.moveCenter(QPointF(0, 1.15 * size * (place - (len(lines) - 1) / 2)))
            canvas.text(box, line, size, _legible(colour, ground))

    def _paint_label(self, canvas: Canvas, cell: Cell, colour: QColor) -> QRectF:
        """A long one goes on over its next cells, and beyond them once it can shrink no more."""
        size, text = (
            max(SMALLEST_TEXT, LABEL_SIZE * canvas.box),
            " ".join(self.drawing.text.split()),
        )
        (row, column), least = cell, _MOST_SHRUNK * size
        own = self.drawing.places if self.look.shape == "cage" else ()
        reach = next(step for step in count(1) if (row, column + step) not in own)
        reach = max(reach, ceil(canvas.text_width(text, least) / canvas.cell + 0.1))
        box = canvas.claim_corner(cell, text, size, reach=reach)
        canvas.text(box, text, size, _legible(colour, canvas.theme.paper), anchor=0, least=least)
        return box

    def _paint_cage(self, canvas: Canvas, colour: QColor) -> None:
        """Its outline colours the fence alone."""
        places, fence = self.drawing.places, colour
        boxes = [self._paint_label(canvas, min(places), colour)] if self.drawing.text else []
        if self.drawing.outline and colour.rgb() == self.own_colour(canvas.theme).rgb():
            outline = _colour_of(self.drawing.outline)
            fence = faded(_on_paper(outline, canvas.theme), outline.alphaF())
        with canvas.around(box.adjusted(-1, -1, 1, 1) for box in boxes):
            stroke = pen(fence, canvas.thickness(0.016), (3.5, 2.5))
            canvas.painter.strokePath(canvas.outline_of(places, 0.09), stroke)


def _legible(colour: QColor, ground: QColor) -> QColor:
    furthest = max(QColor("black"), QColor("white"), key=lambda each: contrast(each, ground))
    is_lost = contrast(colour, ground) < _VISIBLE
    return faded(
        furthest if is_lost else set_off(colour, ground, _LEGIBLE, furthest), colour.alphaF()
    )


def stack(drawings: Sequence[DrawnDrawing]) -> None:
    """Tell each text what shape it stands on."""
    shapes = {
        spot: each
        for each in drawings
        if each.look.shape in ("circle", "square")
        for spot in each.spots
    }
    for each in drawings:
        if each.look.shape == "text":
            each.beneath = shapes.get(each.spots[0])


def sides_of(drawings: Sequence[DrawnDrawing]) -> QMarginsF:
    """1 for each margin that is drawn in, and 0 for the others."""
    sides = [False] * 4
    for each in drawings:
        (top, left), (bottom, right) = np.min(each.spots, axis=0), np.max(each.spots, axis=0)
        height, width = each.rule.shape
        reaches = left < 0, top < 0, right > width - 1, bottom > height - 1
        sides = [a or bool(b) for a, b in zip(sides, reaches, strict=True)]
    return QMarginsF(*map(float, sides))

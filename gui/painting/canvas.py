"""A surface to draw a board on, with the few strokes that all drawings share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QMarginsF, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRegion,
    QTransform,
)

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.printable import printable

from .glyphs import legible
from .layout import BORDER_ROOM, BoardLayout
from .theme import Theme, faded, mixed, set_off

BOLD, NORMAL, LIGHT = QFont.Weight.Bold, QFont.Weight.Normal, QFont.Weight.Light
SMALLEST_TEXT = 7  # pixels
DIGIT_WIDTH = 0.66  # of the text size, in a wide font

_READABLE = 4.5  # the contrast that the web's guidelines ask of text
_STEPS = 100  # outlines are built from whole hundredths of a cell


def pen(colour: QColor, width: float, dashes: Sequence[float] = ()) -> QPen:
    stroke = QPen(colour, width)
    stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    stroke.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    if dashes:
        stroke.setDashPattern(list(dashes))
    return stroke


@lru_cache(1024)
def _set_off_from(grounds: tuple[int, ...], rgb: int, towards: str) -> QColor:
    colour = QColor(rgb)
    for ground in grounds:
        colour = set_off(colour, QColor(ground), _READABLE, QColor(towards))
    return colour


class Canvas:
    def __init__(self, painter: QPainter, layout: BoardLayout, theme: Theme) -> None:
        self.painter, self.layout, self.theme = painter, layout, theme
        self.cell, self.box = layout.cell, layout.box
        self._family = QFont(painter.font())
        self._fonts: dict[tuple[int, QFont.Weight], tuple[QFont, QFontMetricsF]] = {}
        self._widths: dict[tuple[str, int, QFont.Weight], float] = {}
        self.labels: dict[Cell, list[QRectF]] = defaultdict(list)  # the rooms that are claimed
        self._feet: dict[Cell, float] = defaultdict(float)  # the widths that are taken
        self.dyes: dict[Cell, list[QColor]] = {}  # what lies under the digits of coloured cells
        self._has_halo = False
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    @contextmanager
    def around(self, holes: Iterable[QRectF]) -> Iterator[None]:
        """Draw anywhere but in the holes."""
        self.painter.save()
        elsewhere = QRegion(self.layout.bounds.toAlignedRect())
        for hole in holes:
            elsewhere -= QRegion(hole.toAlignedRect())
        self.painter.setClipRegion(elsewhere, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    @contextmanager
    def into_margins(self) -> Iterator[None]:
        """Draw in the room for clues too, on those sides where the board's edge is in sight."""
        layout, frame, (height, width) = self.layout, self.layout.frame, self.layout.shape
        edges = layout.x(0), layout.y(0), layout.x(width), layout.y(height)
        ends = frame.left(), frame.top(), frame.right(), frame.bottom()
        clues = layout.clues + BORDER_ROOM
        depths = clues.left(), clues.top(), clues.right(), clues.bottom()
        sides = zip(edges, ends, depths, strict=True)
        self.painter.save()
        self.painter.setClipRect(frame + QMarginsF(*(d * (abs(a - b) < 1) for a, b, d in sides)))
        try:
            yield
        finally:
            self.painter.restore()

    # Shapes

    def thickness(self, share: float, least: float = 1.0) -> float:
        """The width of a stroke that grows with the cells."""
        return max(least, share * self.cell)

    def wash(self, cells: Iterable[Cell], colour: QColor) -> None:
        layout, step, side = self.layout, round(self.cell), round(self.box)
        left, top = round(layout.x(0)) + layout.gap, round(layout.y(0)) + layout.gap
        for row, column in layout.in_sight(cells):
            self.painter.fillRect(left + column * step, top + row * step, side, side, colour)
            if dyes := self.dyes.get((row, column)):
                dyes[:] = (mixed(each, colour, colour.alphaF()) for each in dyes)

    def dye(self, cells: Iterable[Cell], colour: QColor) -> None:
        """A wash that is strong enough for digits to need `readable`."""
        cells = self.layout.in_sight(cells)
        for cell in cells:
            self.dyes.setdefault(cell, [self.theme.paper])
        self.wash(cells, colour)

    def readable(self, colour: QColor, cell: Cell) -> QColor:
        """The colour, as much darker or lighter as the cell's dyes make necessary."""
        if cell not in self.dyes:
            return colour
        grounds = tuple(each.rgb() for each in self.dyes[cell])
        return _set_off_from(grounds, colour.rgb(), "white" if self.theme.is_dark else "black")

    def disc(
        self, centre: QPointF, radius: float, fill: QColor | None, edge: QPen | None = None
    ) -> None:
        self._use(fill, edge)
        self.painter.drawEllipse(centre, radius, radius)

    def tile(
        self, rect: QRectF, radius: float, fill: QColor | None, edge: QPen | None = None
    ) -> None:
        self._use(fill, edge)
        self.painter.drawRoundedRect(rect, radius, radius)

    def polygon(
        self, points: Sequence[QPointF], fill: QColor | None, edge: QPen | None = None
    ) -> None:
        self._use(fill, edge)
        self.painter.drawPolygon(QPolygonF(points))

    def line(self, points: Sequence[QPointF], stroke: QPen) -> None:
        self._use(None, stroke)
        self.painter.drawPolyline(QPolygonF(points))

    def diamond(
        self, centre: QPointF, radius: float, fill: QColor | None, edge: QPen | None = None
    ) -> None:
        ways = (1, 0), (0, 1), (-1, 0), (0, -1)
        self.polygon([centre + QPointF(*way) * radius for way in ways], fill, edge)

    def arrowhead(self, shaft: QLineF, length: float, stroke: QPen) -> None:
        barbs = [QLineF.fromPolar(length, shaft.angle() + turn).p2() for turn in (145, -145)]
        self.line([shaft.p2() + barbs[0], shaft.p2(), shaft.p2() + barbs[1]], stroke)

    @property
    def heavy_width(self) -> int:
        if self.theme.monochrome and self.cell >= 14:
            return 4
        return 1 if self.cell < 14 else 2 if self.cell < 48 else 3 if self.cell < 88 else 4

    def ruled_line(self, start: Cell, end: Cell, colour: QColor, heavy: bool = False) -> None:
        """A line of the grid, between the top left corners of two cells and on whole pixels."""
        layout, width = self.layout, self.heavy_width if heavy else 1
        left, top = round(layout.x(start[1])), round(layout.y(start[0]))
        right, bottom = round(layout.x(end[1])), round(layout.y(end[0]))
        line = QRect(
            left - width // 2, top - width // 2, right - left + width, bottom - top + width
        )
        self.painter.fillRect(line, colour)

    def _use(self, fill: QColor | None, edge: QPen | None) -> None:
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        self.painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else edge)

    def outline(self, blocks: Iterable[QRect], inset: float) -> QPainterPath:
        """The border of blocks of cells (x is the column), drawn in by a share of a cell."""
        rows, columns = self.layout.rows, self.layout.columns
        near = QRect(columns.start - 1, rows.start - 1, len(columns) + 2, len(rows) + 2)
        region, step = QRegion(), round(inset * _STEPS)
        for block in (each.intersected(near) for each in blocks):
            region = region.united(QRect(block.topLeft() * _STEPS, block.size() * _STEPS))
        for shift in (QPoint(step, 0), QPoint(-step, 0), QPoint(0, step), QPoint(0, -step)):
            region = region.intersected(region.translated(shift))
        path = QPainterPath()
        path.addRegion(region)
        origin, scale = self.layout.origin, self.cell / _STEPS
        return QTransform(scale, 0, 0, scale, origin.x(), origin.y()).map(path.simplified())

    def outline_of(self, cells: Iterable[Cell], inset: float) -> QPainterPath:
        """Drawn in from the cells' boxes, by a share of those."""
        inset = (self.layout.gap + inset * self.box) / self.cell
        return self.outline((QRect(column, row, 1, 1) for row, column in cells), inset)

    # Writing

    @contextmanager
    def haloed(self, is_wanted: bool) -> Iterator[None]:
        """Give texts a rim of paper, which sets small ones off from a line beneath."""
        self._has_halo = is_wanted
        try:
            yield
        finally:
            self._has_halo = False

    def font(self, size: float, weight: QFont.Weight = NORMAL) -> tuple[QFont, QFontMetricsF]:
        key = max(1, round(size)), weight
        if key not in self._fonts:
            font = QFont(self._family)
            font.setPixelSize(key[0])
            font.setWeight(weight)
            self._fonts[key] = font, QFontMetricsF(font, self.painter.device())
        return self._fonts[key]

    def text_width(self, text: str, size: float, weight: QFont.Weight = NORMAL) -> float:
        key = text, round(size), weight
        if key not in self._widths:
            self._widths[key] = self.font(size, weight)[1].horizontalAdvance(text)
        return self._widths[key]

    def claim_corner(
        self, cell: Cell, text: str, size: float, weight: QFont.Weight = NORMAL, reach: int = 1
    ) -> QRectF:
        """Room for a label at the top left of a cell, after those that are there already.

        It may `reach` over so many cells of the row.
        """
        room = self.layout.rect(cell, 0.06)
        box = QRectF(room.left(), room.top(), self.text_width(text, size, weight) + 1, 1.1 * size)
        box.setWidth(min(box.width(), room.width() + (reach - 1) * self.cell))
        if earlier := self.labels[cell]:
            beside = box.translated(
                earlier[-1].topRight() - room.topLeft() + QPointF(0.5 * size, 0)
            )
            at_the_foot = box.translated(0, room.bottom() - box.bottom())
            box = beside if beside.right() <= room.right() else at_the_foot
        earlier.append(box)
        return box

    def footnote(self, cell: Cell, text: str, colour: QColor, share: float = 0.2) -> None:
        """A label at the bottom right of a cell, left of those that are there already."""
        size, foot = max(SMALLEST_TEXT, share * self.box), self.layout.rect(cell, 0.1)
        foot.setTop(foot.bottom() - 0.16 * self.box)
        foot.translate(-self._feet[cell], 0)
        self._feet[cell] += self.text_width(text, size) + 0.3 * size
        self.text(foot, text, size, colour, anchor=1)

    def text(
        self,
        rect: QRectF,
        text: str,
        size: float,
        colour: QColor,
        weight: QFont.Weight = NORMAL,
        *,
        anchor: float = 0.5,
        least: float = SMALLEST_TEXT,
    ) -> None:
        """One line, shrunk and then cut short to fit. `anchor` is 0 for left and 1 for right."""
        room, text = rect.width(), text if text.isdecimal() else legible(printable(text))
        if (width := self.text_width(text, size, weight)) > room:
            size = max(min(size, least), int(size * room / width))
            width = self.text_width(text, size, weight)
        font, metrics = self.font(size, weight)
        if width > room + 2:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            width = metrics.horizontalAdvance(text)
        left = rect.left() + anchor * (room - width)
        start = QPointF(left, rect.center().y() + metrics.capHeight() / 2)
        if self._has_halo:
            letters = QPainterPath()
            letters.addText(start, font, text)
            self.painter.strokePath(letters, pen(faded(self.theme.paper, 0.85), 0.3 * size))
        self.painter.setFont(font)
        self.painter.setPen(colour)
        self.painter.drawText(start, text)

    def numbers(
        self, texts: Iterable[tuple[Cell, str]], size: float, colour: QColor, weight: QFont.Weight
    ) -> None:
        """Centre texts that are known to fit in their cells. Quick enough for thousands."""
        font, metrics = self.font(size, weight)
        self.painter.setFont(font)
        self.painter.setPen(colour)
        left, top = self.layout.x(0.5), self.layout.y(0.5) + metrics.capHeight() / 2
        side, width, draw = self.cell, cache(metrics.horizontalAdvance), self.painter.drawText
        for (row, column), text in texts:
            if self.dyes:
                self.painter.setPen(self.readable(colour, (row, column)))
            draw(QPointF(left + column * side - width(text) / 2, top + row * side), text)

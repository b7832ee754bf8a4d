"""Lines through cells: thermometers, arrows and the like."""

from collections import defaultdict
from collections.abc import Container, Hashable, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPainterPathStroker, QPen, QPolygonF

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rules.looks import Line
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.model.rules.visibility import shows

from ..canvas import BOLD, SMALLEST_TEXT, Canvas, pen
from ..theme import Theme, faded
from .drawing import Drawing, Layer

_LONGEST = 2_000  # cells in sight; a longer line would stall the window
_BROAD, _HIDES_DIGITS = 0.2, 0.1  # widths
_DARKEST_IN_PRINT = 0.3  # of a line that a pupil writes on
_RADII = {"bulb": 0.38, "circle": 0.39, "target": 0.39, "pill": 0.39, "diamond": 0.46, "knob": 0.13}
_HOLLOW = ("circle", "target", "pill", "diamond")
_ARROWHEAD = 0.2
_LANE, _ALL_LANES = 0.2, 0.66  # the room of a line beside others, and of all together


class LineDrawing(Drawing[Line]):
    def __init__(self, look: Line, rule: Rule, geometry: Geometry) -> None:
        super().__init__(look, rule, geometry)
        self.layer = Layer.BROAD_LINES if look.width > _BROAD else Layer.FINE_LINES
        self.tells_all = shows(look, rule)
        self.width = look.width
        self.shifts: dict[int, QPointF] = {}  # off the middle of the cell at a place, in cells
        self.marked_seams: Container[frozenset[int]] = ()  # which its tag keeps off
        self._head = rule.number if look.start == "pill" else 1  # cells before the shaft

    def own_colour(self, theme: Theme) -> QColor:
        return theme.ink if self.look.hue is None else theme.vivid(self.look.hue)

    def _fill(self, theme: Theme, colour: QColor) -> QColor:
        look = self.look
        if look.width <= _HIDES_DIGITS or look.outlined:
            return theme.tint(colour, look.strength)
        strength = look.strength * (1.3 if theme.is_dark and look.hue is not None else 1)
        darkest = _DARKEST_IN_PRINT if theme.monochrome else 1
        return theme.ground(theme.tint(colour, min(strength, darkest)), is_line=True)

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        look, theme, points = self.look, canvas.theme, self._path(canvas)
        fill, width = self._fill(theme, colour), canvas.thickness(self.width, 1.2)
        ends = [(look.start, points[0]), (look.end, points[-1])]
        spots = [(centre, _RADII[shape]) for shape, centre in ends if shape in ("bulb", "knob")]
        if look.marks_middle:
            spots.append((_middle_of(points), 0.26 if len(points) % 2 else 0.17))
        rim = pen(fill, min(width, canvas.thickness(0.045, 1.2)))
        for shape, centre in ends:
            self._paint_hollow(canvas, shape, centre, rim)
        if len(points) > 1:
            points[0] = _tip(canvas, look.start, QLineF(points[1], points[0]), rim)
            points[-1] = _tip(canvas, look.end, QLineF(points[-2], points[-1]), rim)
        coats = [(fill, 0.0)]
        if look.outlined:
            share = 0.12 if theme.monochrome or look.hue is None else 0.6
            coats.append((theme.tint(colour, share * look.strength), canvas.thickness(0.02)))
        for coat, inset in coats:
            canvas.line(points, pen(coat, max(0.5, width - 2 * inset)))
            for centre, radius in spots:
                canvas.disc(centre, radius * canvas.box - inset, coat)
        if look.stripe and theme.monochrome:
            canvas.line(points, pen(theme.paper, 0.3 * width, look.stripe))

    def _paint_hollow(self, canvas: Canvas, shape: str | None, centre: QPointF, rim: QPen) -> None:
        radius = _RADII.get(shape or "", 0) * canvas.box
        if shape == "diamond":
            canvas.diamond(centre, radius, faded(rim.color(), 0.25), rim)
        elif shape == "pill" and self._head > 1:
            spine = QPainterPath()
            spine.addPolygon(QPolygonF(canvas.layout.centres(self.rule.indices[: self._head])))
            outline = QPainterPathStroker(pen(rim.color(), 2 * radius)).createStroke(spine)
            canvas.painter.strokePath(outline.simplified(), rim)
        elif shape in _HOLLOW:
            canvas.disc(centre, radius, None, rim)

    def paint_tags(self, canvas: Canvas, colour: QColor) -> None:
        """Square and in the line's colour, so that it is not taken for a dot."""
        if not self.look.label:
            return
        points, label = self._path(canvas), self.filled_in(self.look.label)
        size, theme = max(SMALLEST_TEXT, 0.22 * canvas.cell), canvas.theme
        tag = QRectF(0, 0, canvas.text_width(label, size, BOLD) + 0.5 * size, 1.3 * size)
        pair = points[min(self._tag_place, len(points) - 1) :][:2]
        tag.moveCenter(_middle_of(pair) - QPointF(0, 0.32 * canvas.cell * (len(pair) == 1)))
        canvas.tile(tag, 0.2 * size, self._fill(theme, colour))
        canvas.text(tag, label, size, theme.ink, BOLD)

    @cached_property
    def _tag_place(self) -> int:
        """The free step that is nearest to the middle."""
        steps = list(map(frozenset, pairwise(self.rule.indices[:_LONGEST].tolist())))
        costs = [(s in self.marked_seams, abs(2 * n - len(steps))) for n, s in enumerate(steps)]
        return min(range(len(costs)), key=costs.__getitem__, default=0)

    def _path(self, canvas: Canvas) -> list[QPointF]:
        """An arrow leaves its pill from the nearest cell."""
        indices, head = self.rule.indices, self._head
        if indices.size > _LONGEST:
            cells = self.cells_near(canvas)[:_LONGEST] or self.rule.cells[:1]
            return [canvas.layout.centre(cell) for cell in cells]
        points = canvas.layout.centres(indices)
        for place, shift in self.shifts.items():
            points[place] += shift * canvas.cell
        if 1 < head < len(points):
            nearest = min(points[head - 1 :: -1], key=lambda at: QLineF(at, points[head]).length())
            return [nearest, *points[head:]]
        return points

    def steps(self) -> list[tuple[int, tuple[Cell, Cell]]]:
        """Each with the place of its first cell, and its two cells in reading order."""
        pairs = pairwise(self.rule.cells if self.rule.indices.size <= _LONGEST else ())
        steps = [(place, (min(pair), max(pair))) for place, pair in enumerate(pairs)]
        return [(place, (a, b)) for place, (a, b) in steps[self._head - 1 :] if a != b]


def _middle_of(points: Sequence[QPointF]) -> QPointF:
    return (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2


def _tip(canvas: Canvas, shape: str | None, last: QLineF, rim: QPen) -> QPointF:
    """Where a line stops that ends in the shape. Its arrowhead is drawn there."""
    if not (length := last.length()):
        return last.p2()
    if shape == "arrowhead":
        last.setLength(length + _ARROWHEAD * canvas.box)
    elif shape and shape in _HOLLOW:
        slant = length / (abs(last.dx()) + abs(last.dy())) if shape == "diamond" else 1
        last.setLength(length - (_RADII[shape] * slant + 0.02) * canvas.box)
    if shape in ("arrowhead", "target"):
        canvas.arrowhead(last, (_ARROWHEAD if shape == "arrowhead" else 0.14) * canvas.box, rim)
    return last.p2()


def share_lanes(lines: Sequence[LineDrawing], marked_seams: Container[frozenset[int]]) -> None:
    """Lines that take the same step run side by side, but branches from one bulb stay one."""
    users: dict[tuple[Cell, Cell], list[Hashable]] = defaultdict(list)
    trunks = [
        (each.look, int(each.rule.indices[0])) if each.look.start else number
        for number, each in enumerate(lines)
    ]
    steps = [each.steps() for each in lines]
    for trunk, own in zip(trunks, steps, strict=True):
        for _, step in own:
            users[step] += [trunk] * (trunk not in users[step])
    for line, trunk, own in zip(lines, trunks, steps, strict=True):
        line.marked_seams = marked_seams
        demands = defaultdict(list)  # for a place: a direction, and how far to move in it
        for place, (first, second) in own:
            if (count := len(users[first, second])) > 1:
                lane, length = min(_LANE, _ALL_LANES / count), dist(first, second)
                across = (first[0] - second[0]) / length, (second[1] - first[1]) / length
                line.width = min(line.width, 0.85 * lane)
                for end in (place, place + 1):
                    offset = lane * (users[first, second].index(trunk) - (count - 1) / 2)
                    demands[end].append((*across, offset))
        for place, shape in ((0, line.look.start), (line.rule.indices.size - 1, line.look.end)):
            if shape in (*_HOLLOW, "bulb"):
                demands.pop(place, None)
        for place, rows in demands.items():
            shift = np.linalg.lstsq(np.array(rows)[:, :2], np.array(rows)[:, 2])[0]
            line.shifts[place] = QPointF(*shift.clip(-0.3, 0.3).tolist())

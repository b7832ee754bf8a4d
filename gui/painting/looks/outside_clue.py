"""Clues in the four margins of a board."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import Cell, Indices, cells_at
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rules.looks import OutsideClue
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.model.rules.visibility import clue_place

from ..canvas import BOLD, DIGIT_WIDTH, NORMAL, Canvas, pen
from .drawing import Drawing, Layer

_SHORT, _LONGEST = 2, 8  # characters
_HEIGHT, _PADDING, _ARROW = 1.5, 0.7, 0.7  # of the text size
_GAP = 3  # pixels
_SIDES = ((1, -1), (0, -1), (1, 1), (0, 1))  # left, top, right and bottom, by axis and sign


@dataclass
class _Margin:
    """The clues on one side of the board, which all get the same room."""

    is_beside: bool = False  # rather than above or below
    characters: int = 1
    tiers: int = 1  # clues that share a place stand one behind the other
    has_arrows: bool = False
    is_large: bool = True  # short clues keep up with the digits; totals stay like the line sums

    def text_size(self, cell: float) -> float:
        return max(10, min(0.42 * cell, 48) if self.is_large else min(0.38 * cell, 22))

    def length(self, cell: float) -> float:
        return max(_HEIGHT, self.characters * DIGIT_WIDTH + _PADDING) * self.text_size(cell)

    def is_turned(self, cell: float) -> bool:
        """Whether its clues are too long for their columns, and so read upwards."""
        return not self.is_beside and self.length(cell) > 1.25 * cell

    def tier_depth(self, cell: float) -> int:
        size, is_end_on = self.text_size(cell), self.is_beside or self.is_turned(cell)
        depth = self.length(cell) if is_end_on else _HEIGHT * size
        return ceil(depth + _ARROW * size * self.has_arrows) + _GAP


class OutsideClueDrawing(Drawing[OutsideClue]):
    layer = Layer.MARGIN

    def __init__(self, look: OutsideClue, rule: Rule, geometry: Geometry) -> None:
        super().__init__(look, rule, geometry)
        self.text = self.filled_in(look.label)
        self.key = "A number on a tile is for its whole row or column." if look.is_total else ""
        place = self._find_place() if rule.indices.size else None
        self._has_place, self.place = place is not None, place or (-1, -1)
        (row, column), (height, width) = self.place, rule.shape
        # Among the rows and among the columns: -1 before the board, 1 after it, and 0 alongside.
        self.sides = (row >= height) - (row < 0), (column >= width) - (column < 0)
        self.tier, self.margins = 0, (_Margin(), _Margin(is_beside=True))  # until `arrange`
        is_plain = len(self.text) <= _LONGEST and not rule.formula
        is_usual = self._has_place and self.is_slanted == look.is_slanted
        self.tells_all = is_usual and is_plain and self._runs_through
        self.is_crowded = False  # another slanted clue has its place, and points the other way

    @property
    def is_possible(self) -> bool:
        return self._has_place

    def _find_place(self) -> Cell | None:
        """A whole line has its margins even where holes keep its cells away from them."""
        rule, (height, width), (row, column) = self.rule, self.rule.shape, self._first
        is_at_end = self.look.is_total or rule.indices[0] > rule.indices[-1]
        if self.look.is_slanted and not rule.each:
            return clue_place(self.look, rule.cells, rule.shape)
        if rule.each != "column" and self._covers(row * width + np.arange(width)):
            return row, width if is_at_end else -1
        if self._covers(column + width * np.arange(height)):
            return height if is_at_end else -1, column
        if self.look.is_total:
            return None
        return clue_place(self.look, cells_at(rule.indices[:2], rule.shape), rule.shape)

    def _covers(self, line: Indices) -> bool:
        cells, indices = self.geometry.without_holes(line), self.rule.indices
        if cells.size != indices.size:
            return False
        orders = [np.sort(indices)] if self.look.is_total else [indices, indices[::-1]]
        return any((cells == order).all() for order in orders)

    @property
    def _runs_through(self) -> bool:
        """Whether the rule has all the cells that one sees from its place, as a reader assumes."""
        (height, width), (row, column) = self.rule.shape, self.place
        down, right = self.way
        steps = np.arange(1, max(height, width) + 1)
        rows, columns = row + down * steps, column + right * steps
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        return self._covers((rows * width + columns)[inside])

    @property
    def _first(self) -> Cell:
        return divmod(int(self.rule.indices[0]), self.rule.shape[1])

    @property
    def way(self) -> Cell:
        """The step from its place onto the board."""
        down, right = np.sign(np.subtract(self._first, self.place)).tolist()
        return down, right

    @property
    def is_slanted(self) -> bool:
        return self._first[0] != self.place[0] and self._first[1] != self.place[1]

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        frame, (down, right) = canvas.layout.frame, self.sides
        middle, margin = self._middle(canvas), self.margins[bool(right)]
        size = margin.text_size(canvas.cell)
        is_level = down or frame.top() <= middle.y() <= frame.bottom()
        if not (is_level and (right or frame.left() <= middle.x() <= frame.right())):
            return
        if self.is_slanted:
            size *= 0.7 if self.is_crowded else 0.9
            middle = self._paint_arrow(canvas, middle, size, colour)
        is_turned = margin.is_turned(canvas.cell)
        length, height = margin.length(canvas.cell), min(_HEIGHT * size, canvas.cell - 2)
        if not (is_turned or margin.is_beside):
            length = min(length, canvas.cell - _GAP)
        box = QRectF(-length / 2, -height / 2, length, height)
        canvas.painter.save()
        canvas.painter.translate(middle)
        canvas.painter.rotate(-90 if is_turned else 0)
        if self.look.is_total:
            canvas.tile(box, 0.3 * size, canvas.theme.tint(colour, 0.11))
        elif self.look.frame:
            self._paint_frame(canvas, min(length, height) / 2, colour)
            size *= 0.7 if len(self.text) > 1 else 0.82
        canvas.text(box, self.text, size, colour, NORMAL if self.look.is_total else BOLD)
        canvas.painter.restore()

    def _paint_frame(self, canvas: Canvas, radius: float, colour: QColor) -> None:
        stroke = pen(canvas.theme.tint(colour, 0.6), canvas.thickness(0.018))
        if self.look.frame == "diamond":
            canvas.diamond(QPointF(), 1.08 * radius, None, stroke)
        elif self.look.frame == "circle":
            canvas.disc(QPointF(), radius, None, stroke)
        else:
            canvas.tile(
                QRectF(-0.9 * radius, -0.9 * radius, 1.8 * radius, 1.8 * radius), 0, None, stroke
            )

    def _middle(self, canvas: Canvas) -> QPointF:
        """Of its tier of the place, which drawings may have made deeper than the clues need."""
        room = canvas.layout.clue_place(self.place)
        down, right = (
            side * ((self.tier + 0.5) * margin.tier_depth(canvas.cell) + 1 - depth / 2)
            for side, margin, depth in zip(
                self.sides, self.margins, (room.height(), room.width()), strict=True
            )
        )
        return room.center() + QPointF(right, down)

    def _paint_arrow(self, canvas: Canvas, middle: QPointF, size: float, colour: QColor) -> QPointF:
        """It points along the diagonal, on which the text then stands at the point returned."""
        way, cell = QPointF(*self.way[::-1]), canvas.cell
        down, right = (
            margin.tier_depth(cell) if side else cell
            for side, margin in zip(self.sides, self.margins, strict=True)
        )
        tip = middle + QPointF(way.x() * right, way.y() * down) / 2
        back = min(0.56 * down, 0.56 * right)
        text, start = tip - way * back, tip - way * (back - 0.62 * size)
        if self.is_crowded:  # each keeps to its half of the place
            text += (
                QPointF(way.x() * (not self.sides[1]), way.y() * (not self.sides[0])) * 0.3 * cell
            )
            start = tip - way * 0.5 * back
        shaft, stroke = (
            QLineF(start, tip - way * 0.05 * cell),
            pen(colour, canvas.thickness(0.02, 1.2)),
        )
        canvas.line([shaft.p1(), shaft.p2()], stroke)
        canvas.arrowhead(shaft, min(0.13 * cell, 0.6 * shaft.length()), stroke)
        return text


def arrange(clues: Sequence[OutsideClueDrawing]) -> None:
    """Share out the margins among the clues of one board."""
    taken: Counter[Cell] = Counter()
    above_or_below: dict[int, _Margin] = defaultdict(_Margin)
    beside: dict[int, _Margin] = defaultdict(lambda: _Margin(is_beside=True))
    is_large = all(len(clue.text) <= _SHORT and not clue.look.is_total for clue in clues)
    slanted = Counter((clue.place, clue.way) for clue in clues if clue.is_slanted)
    ways, seen = Counter(place for place, _ in slanted), Counter[tuple[Cell, Cell]]()
    for clue in sorted(clues, key=lambda each: not each.is_slanted):  # arrows need the board's edge
        clue.is_crowded = clue.is_slanted and ways[clue.place] > 1
        clue.tier = seen[clue.place, clue.way] if clue.is_slanted else taken[clue.place]
        seen[clue.place, clue.way] += 1
        clue.margins = above_or_below[clue.sides[0]], beside[clue.sides[1]]
        taken[clue.place] = max(taken[clue.place], clue.tier + 1)
        for margin in clue.margins:
            margin.characters = max(margin.characters, min(len(clue.text), _LONGEST))
            margin.tiers = max(margin.tiers, clue.tier + 1)
            margin.has_arrows |= clue.is_slanted
            margin.is_large = is_large


def margins_for(
    clues: Sequence[OutsideClueDrawing], cell: float, all_round: bool = False
) -> QMarginsF:
    """The room that arranged clues need around a board.

    `all_round` keeps enough on each side for the usual clue, so that a new one moves nothing.
    """
    margins = {(axis, clue.sides[axis]): clue.margins[axis] for clue in clues for axis in (0, 1)}
    depths = {side: margin.tiers * margin.tier_depth(cell) for side, margin in margins.items()}
    for side in _SIDES if all_round else ():
        usual = _Margin(is_beside=bool(side[0]), characters=_SHORT)
        depths[side] = max(depths.get(side, 0), usual.tier_depth(cell))
    return QMarginsF(*(depths.get(side, 0) for side in _SIDES))

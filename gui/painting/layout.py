"""Where the cells of a board lie on a surface."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPolygonF

from matrixpuzzles.model.cells import Cell, Indices, Mask, Shape

MARGIN_DEPTH = 2.5  # of the sums below the board, as a multiple of their text size
BORDER_ROOM = 3  # a margin that holds nothing but the board's border
_NARROWEST_SEAM = 0.3  # of a cell, for the mouse


def edge_text_size(cell: float) -> float:
    """The size of the writing around the board, which stays readable at any zoom."""
    return min(max(cell * 0.23, 11), 22)


@dataclass(frozen=True)
class BoardLayout:
    """From the board outwards come, left and above, the `clues` and then the `margins`.

    Right and below, the `margins` come first, since a type's own sums belong on its edge.
    """

    shape: Shape
    cell: float  # the side of a cell
    origin: QPointF  # the board's top left corner, which may be out of sight
    frame: QRectF  # the part of the board, with its rim, that is in sight
    margins: QMarginsF  # for the type's sums and labels, and the numbers of rows and columns
    clues: QMarginsF = field(default_factory=QMarginsF)  # for the outside clues of rules
    footer: QSizeF = field(default_factory=lambda: QSizeF(0, 0))  # for captions, below all else
    rim: Shape = (0, 0)  # 1 where a row -1, or a column -1, is drawn and scrolls with the board
    gap: int = 0  # around each cell's box, where the boxes stand apart

    @classmethod
    def whole(
        cls, shape: Shape, cell: float, margins: QMarginsF, rim: Shape = (0, 0)
    ) -> "BoardLayout":
        """All of a board, with its margins starting at the top left corner."""
        corner = QPointF(margins.left(), margins.top())
        frame = QRectF(corner, QSizeF(shape[1] + rim[1], shape[0] + rim[0]) * cell)
        return cls(shape, cell, corner + QPointF(rim[1], rim[0]) * cell, frame, margins, rim=rim)

    @property
    def extent(self) -> Shape:
        """The rows and columns that are drawn."""
        return self.shape[0] + self.rim[0], self.shape[1] + self.rim[1]

    @property
    def box(self) -> float:
        """The side of what there is to write in."""
        return self.cell - 2 * self.gap

    @property
    def surround(self) -> QMarginsF:
        """All that is around the frame. The footer may be wider."""
        return self.margins + self.clues + QMarginsF(0, 0, 0, self.footer.height())

    @property
    def bounds(self) -> QRectF:
        return self.frame.marginsAdded(self.surround)

    @cached_property
    def rows(self) -> range:
        """The rows in sight."""
        return self._span(self.frame.top() - self.origin.y(), self.frame.height(), self.shape[0])

    @cached_property
    def columns(self) -> range:
        return self._span(self.frame.left() - self.origin.x(), self.frame.width(), self.shape[1])

    def _span(self, start: float, length: float, count: int) -> range:
        first, end = floor(start / self.cell), ceil((start + length) / self.cell)
        return range(max(0, first), min(count, max(1, end)))  # not empty where only the rim shows

    @property
    def window(self) -> tuple[slice, slice]:
        """The cells in sight, as an index into a board's arrays."""
        return slice(self.rows.start, self.rows.stop), slice(self.columns.start, self.columns.stop)

    def in_sight(self, cells: Iterable[Cell]) -> list[Cell]:
        rows, columns = self.rows, self.columns
        return [cell for cell in cells if cell[0] in rows and cell[1] in columns]

    def near(self, indices: Indices) -> list[Cell]:
        """Those of the cells that are in sight, or next to one that is."""
        rows, columns = np.divmod(indices, self.shape[1])
        near = (rows >= self.rows.start - 1) & (rows <= self.rows.stop)
        near &= (columns >= self.columns.start - 1) & (columns <= self.columns.stop)
        return list(zip(rows[near].tolist(), columns[near].tolist(), strict=True))

    def cells_of(self, mask: Mask) -> list[Cell]:
        """The cells that a mask of the `window` selects."""
        rows, columns = np.nonzero(mask)
        rows, columns = rows + self.rows.start, columns + self.columns.start
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    def x(self, column: float) -> float:
        return self.origin.x() + column * self.cell

    def y(self, row: float) -> float:
        return self.origin.y() + row * self.cell

    def centre(self, cell: Cell) -> QPointF:
        return QPointF(self.x(cell[1] + 0.5), self.y(cell[0] + 0.5))

    def centres(self, indices: Indices) -> list[QPointF]:
        return [self.centre(divmod(index, self.shape[1])) for index in indices.tolist()]

    def rect(self, cell: Cell, inset: float = 0.0) -> QRectF:
        """A cell's box, drawn in on each side by a share of its size."""
        side, start = self.box * (1 - 2 * inset), self.gap + inset * self.box
        return QRectF(self.x(cell[1]) + start, self.y(cell[0]) + start, side, side)

    def half(self, place: Cell, is_lower: bool) -> QPolygonF:
        """The triangle below or above the diagonal that falls from a place's top left corner."""
        rect = self.rect(place)
        corner = rect.bottomLeft() if is_lower else rect.topRight()
        return QPolygonF([rect.topLeft(), corner, rect.bottomRight()])

    def is_in_lower_half(self, place: Cell, point: QPointF) -> bool:
        return point.y() - self.y(place[0]) > point.x() - self.x(place[1])

    def seam(self, first: Cell, second: Cell) -> QRectF:
        """The room between two cells that share an edge."""
        across, along = max(2 * self.gap, _NARROWEST_SEAM * self.cell), 0.7 * self.box
        rect = QRectF(0, 0, *((across, along) if first[0] == second[0] else (along, across)))
        rect.moveCenter((self.centre(first) + self.centre(second)) / 2)
        return rect

    def seam_at(self, point: QPointF) -> tuple[Cell, Cell] | None:
        """The two cells, in reading order, whose `seam` is at a point."""
        row, column = cell = self.cell_at(point)
        pairs = [((row, column - 1), cell), (cell, (row, column + 1))]
        pairs += [((row - 1, column), cell), (cell, (row + 1, column))]
        for first, second in pairs if self.frame.contains(point) else ():
            is_inside = min(first) >= 0 and second[0] < self.shape[0] and second[1] < self.shape[1]
            if is_inside and self.seam(first, second).contains(point):
                return first, second
        return None

    def clue_place(self, place: Cell) -> QRectF:
        """Like `rect`, but one before the first or past the last row or column is for clues."""
        rect, frame, clues = self.rect(place), self.frame, self.clues
        if place[0] < 0:
            rect.moveTop(frame.top() - clues.top())
            rect.setHeight(clues.top())
        elif place[0] == self.shape[0]:
            rect.moveTop(frame.bottom() + self.margins.bottom())
            rect.setHeight(clues.bottom())
        if place[1] < 0:
            rect.moveLeft(frame.left() - clues.left())
            rect.setWidth(clues.left())
        elif place[1] == self.shape[1]:
            rect.moveLeft(frame.right() + self.margins.right())
            rect.setWidth(clues.right())
        return rect

    def place(self, cell: Cell) -> QRectF:
        """Like `clue_place`, but where the type has a rim or sums of its own, it is their room."""
        if all(-rim <= at < end for at, rim, end in zip(cell, self.rim, self.shape, strict=True)):
            return self.rect(cell)
        rect = self.clue_place(cell)
        if cell[0] == self.shape[0] and self.margins.bottom() > BORDER_ROOM:
            rect.moveTop(self.frame.bottom())
            rect.setHeight(min(self.margins.bottom(), MARGIN_DEPTH * edge_text_size(self.cell)))
        if cell[1] == self.shape[1] and self.margins.right() > BORDER_ROOM:
            rect.moveLeft(self.frame.right())
            rect.setWidth(self.margins.right())
        return rect

    def cell_at(self, point: QPointF) -> Cell:
        """The cell at a point, or beyond the frame the next one that would come into sight."""
        row, column = (point.y() - self.y(0)) // self.cell, (point.x() - self.x(0)) // self.cell
        return _near(row, self.rows, self.shape[0]), _near(column, self.columns, self.shape[1])

    def place_at(self, point: QPointF) -> Cell | None:
        """The cell, or the place in the margin, that is drawn at a point."""
        (row, column), frame, (x, y) = self.cell_at(point), self.frame, (point.x(), point.y())
        top, left = max(frame.top(), self.y(0)), max(frame.left(), self.x(0))
        place = (
            -1 if y < top else self.shape[0] if y >= frame.bottom() else row,
            -1 if x < left else self.shape[1] if x >= frame.right() else column,
        )
        areas = frame, self.place(place), self.clue_place(place)
        return place if any(area.contains(point) for area in areas) else None


def _near(line: float, in_sight: range, count: int) -> int:
    return min(max(int(line), in_sight.start - 1, 0), in_sight.stop, count - 1)

"""Puts figures in the rows and columns that make their boards largest. Words keep their size."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF

from .figures import BELOW_BOARD, Figure, Place
from .prose import TEXT, TextStyle, height_of

_GAP = 1.8 * TEXT
_MOST_ACROSS = 4
_NARROWEST_BELOW = 30.0 * TEXT  # words, where their column allows it
_NARROWEST_BESIDE = 15.0 * TEXT
_HALVINGS = 11

# From the top of a row and the height that a board may have to the row's places and its height.
_Row = Callable[[Sequence[Figure], float, float], tuple[list[Place], float]]


def arranged(figures: Sequence[Figure], room: QRectF, style: TextStyle) -> list[Place]:
    counts = range(1, min(len(figures), _MOST_ACROSS) + 1)
    choices = [_filling(figures, n, room, _words_below(n, room, style)) for n in counts]
    if len(figures) > 1 and any(figure.legend for figure in figures):
        choices.append(_filling(figures, 1, room, _words_beside(room, style)))
    return max(choices, key=breadth)


def breadth(places: Sequence[Place]) -> float:
    """How well they fill a page."""
    return sum(place.board.width() for place in places)


def _filling(figures: Sequence[Figure], across: int, room: QRectF, lay_out: _Row) -> list[Place]:
    rows = [figures[start : start + across] for start in range(0, len(figures), across)]

    def spare(tallest: float) -> float:
        return room.height() + _GAP - sum(lay_out(row, 0, tallest)[1] + _GAP for row in rows)

    tallest, too_tall = 1.0, room.height()
    for _ in range(_HALVINGS):
        middle = (tallest + too_tall) / 2
        tallest, too_tall = (middle, too_tall) if spare(middle) >= 0 else (tallest, middle)
    extra = max(0, spare(tallest)) / (len(rows) + 0.5)
    places, top = [], room.top() + min(extra / 2, 2 * _GAP)
    for row in rows:
        placed, height = lay_out(row, top, tallest)
        places += placed
        top += height + _GAP + extra
    return places


def _words_below(across: int, room: QRectF, style: TextStyle) -> _Row:
    column = (room.width() + _GAP) / across - _GAP

    def lay_out(row: Sequence[Figure], top: float, tallest: float) -> tuple[list[Place], float]:
        sizes = [each.bounds.size() * each.scale(column, tallest) for each in row]
        widths = [
            max(size.width(), min(column, _NARROWEST_BELOW) * bool(each.legend))
            for each, size in zip(row, sizes, strict=True)
        ]
        parts = list(zip(row, sizes, widths, strict=True))
        head = max(each.head_height((width + column) / 2, style) for each, _, width in parts)
        places, centre = [], room.center().x() - (len(row) - 1) * (column + _GAP) / 2
        for figure, size, width in parts:
            left, board = centre - width / 2, QRectF(QPointF(0, top + head), size)
            board.moveLeft(centre - size.width() / 2)
            words = QRectF(left, board.bottom() + BELOW_BOARD, width, 0)
            places.append(Place(figure, QRectF(left, top, (width + column) / 2, 0), board, words))
            centre += column + _GAP
        return places, head + max(size.height() + each.foot_height(w) for each, size, w in parts)

    return lay_out


def _words_beside(room: QRectF, style: TextStyle) -> _Row:
    def lay_out(row: Sequence[Figure], top: float, tallest: float) -> tuple[list[Place], float]:
        (figure,), widest = row, room.width() - _NARROWEST_BESIDE - _GAP
        size = figure.bounds.size() * figure.scale(widest, tallest)
        left = room.left() + max(size.width(), min(tallest, widest)) + _GAP
        head = QRectF(left, top, room.right() - left, 0)
        words = head.translated(0, figure.head_height(head.width(), style))
        height = words.top() - top + height_of(figure.legend, words.width())
        place = Place(figure, head, QRectF(QPointF(room.left(), top), size), words)
        return [place], max(height, size.height())

    return lay_out

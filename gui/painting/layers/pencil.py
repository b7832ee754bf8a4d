"""A player's own pencil marks: those in a cell's corners, and those in its centre."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.session.notes import Note

from ..canvas import Canvas, pen

_WRAPPED = 0.8  # of their size, for centre marks on several lines: a board full of them stays calm
_MOST_SINGLY, _MOST_WORDS, _MOST_LINES = 9, 16, 4  # centre marks
# Where corner marks go, in the order in which the places are taken.
_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1))

_Word = tuple[str, int | None]  # with its value, if it stands for just one


@dataclass(frozen=True)
class Pencil:
    """Writes the marks of one cell."""

    canvas: Canvas
    say: Callable[[int], str]
    separator: str
    sought: Container[int | None]  # these values stand out
    colour: QColor
    dead: Container[int]  # these are struck out

    def write(self, note: Note, room: QRectF) -> None:
        self._write_corners(note.corner, room)
        if note.centre:
            self._write_centre(self._words(note.centre), room)

    def _write_word(self, word: _Word, rect: QRectF, size: float) -> None:
        canvas, (text, value) = self.canvas, word
        is_dead = value is not None and value in self.dead
        colour = canvas.theme.shade(0.38) if is_dead else self.colour
        if value is not None and value in self.sought and not is_dead:
            paint_glow(canvas, rect, size)
        canvas.text(rect, text, size, colour)
        if is_dead:
            reach = QPointF(0.35 * size, -0.3 * size)
            canvas.line([rect.center() - reach, rect.center() + reach], pen(colour, 1))

    def _write_corners(self, values: Sequence[int], room: QRectF) -> None:
        if len(values) > len(_CORNERS):
            places = [grid_place(room, index, len(values)) for index in range(len(values))]
        else:
            taken = sorted(3 * row + column for column, row in _CORNERS[: len(values)])
            places = [grid_place(room, index, 9) for index in taken]
        for value, place in zip(values, places, strict=True):
            size = min(0.23 * self.canvas.box, place.height())
            self._write_word((self.say(value), value), place, size)

    def _words(self, values: Sequence[int]) -> list[_Word]:
        """Many marks, as a hint leaves on a large board, are written as ranges."""
        if len(values) <= _MOST_SINGLY:
            return [(self.say(value), value) for value in values]
        words: list[_Word] = []
        alive = [value for value in values if value not in self.dead]
        for _, pairs in groupby(enumerate(alive), key=lambda pair: pair[1] - pair[0]):
            run = [value for _, value in pairs]
            if len(run) > 2:
                words.append((f"{self.say(run[0])}\N{EN DASH}{self.say(run[-1])}", None))
            else:
                words += [(self.say(value), value) for value in run]
        is_legible = 0 < len(words) <= _MOST_WORDS
        return words if is_legible else [(f"({len(alive):,})", None)]

    def _write_centre(self, words: Sequence[_Word], room: QRectF) -> None:
        canvas, size = self.canvas, 0.28 * self.canvas.box

        def width_of(line: Sequence[_Word], size: float) -> float:
            return sum(canvas.text_width(text + self.separator, size) for text, _ in line)

        def fitting(lines: Sequence[Sequence[_Word]]) -> float:
            widest = max(width_of(line, size) for line in lines)
            share = min(1 if len(lines) == 1 else _WRAPPED, room.width() / widest)
            return min(share * size, room.height() / len(lines))

        lengths = dict.fromkeys(ceil(len(words) / count) for count in range(1, _MOST_LINES + 1))
        ways = ([words[at : at + each] for at in range(0, len(words), each)] for each in lengths)
        lines = max(ways, key=fitting)
        size = int(fitting(lines))
        top = room.center().y() - len(lines) * size / 2
        for line in lines:
            left = room.center().x() - width_of(line, size) / 2
            for word in line:
                place = QRectF(left, top, width_of([word], size), size)
                self._write_word(word, place, size)
                left = place.right()
            top += size


def paint_glow(canvas: Canvas, place: QRectF, size: float) -> None:
    theme, glow = canvas.theme, QRectF(0, 0, min(place.width(), size), 1.1 * size)
    glow.moveCenter(place.center())
    canvas.tile(glow, 0.2 * size, theme.tint(theme.entered, 0.26))


def grid_place(room: QRectF, index: int, count: int) -> QRectF:
    across = ceil(sqrt(count))
    width, height = room.width() / across, room.height() / ceil(count / across)
    row, column = divmod(index, across)
    return QRectF(room.left() + column * width, room.top() + row * height, width, height)

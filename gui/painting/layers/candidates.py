"""The ways to write one candidate, by what is known of it. The board and its key share them."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from ..canvas import BOLD, DIGIT_WIDTH, Canvas, pen
from ..theme import faded

DOUBTED_SHADE = 0.5
_SMALLEST = 5  # pixels
_SMALLEST_COUNTED = 10  # for a count or dots to be seen beside it
_DISC = 1.24  # of its candidate's size
_COUNT = 0.7  # likewise


@dataclass(frozen=True)
class Numeral:
    canvas: Canvas
    text: str
    place: QRectF
    size: float
    colour: QColor

    def plain(self) -> None:
        self.canvas.text(self.place, self.text, self.size, self.colour, least=_SMALLEST)

    def doubted(self) -> None:
        """Underlined with dots, so that colour is not the only sign."""
        canvas, size, text = self.canvas, self.size, self.text
        grey = canvas.theme.shade(DOUBTED_SHADE)
        canvas.text(self.place, text, 0.9 * size, grey, least=_SMALLEST)
        if size >= _SMALLEST_COUNTED:
            foot = self.place.center() + QPointF(0, 0.5 * size)
            reach = QPointF(canvas.text_width(text, size) / 2, 0)
            canvas.line([foot - reach, foot + reach], pen(grey, 1, (1, 2)))

    def counted(self, count: int) -> None:
        """One solution makes a disc. Other counts make it bold, with a subscript if that fits."""
        canvas, size, text = self.canvas, self.size, self.text
        width = canvas.text_width(text, size, BOLD)
        spare = self.place.width() - width - canvas.text_width(str(count), _COUNT * size, BOLD)
        if count == 1:
            self.circled()
        elif size < _SMALLEST_COUNTED or spare < -1:
            canvas.text(self.place, text, size, self.colour, BOLD, least=_SMALLEST)
        else:
            place = self.place.adjusted(spare / 2, 0, 0, 0)
            canvas.text(place, text, size, self.colour, BOLD, anchor=0)
            place.translate(width, 0.22 * size)
            canvas.text(place, str(count), _COUNT * size, canvas.theme.warning, BOLD, anchor=0)

    def circled(self, is_square: bool = False) -> None:
        canvas, badge = self.canvas, self.badge
        canvas.tile(badge, badge.height() * (0.14 if is_square else 0.5), self.colour)
        text, paper = self.text, canvas.theme.paper
        canvas.text(badge, text, 0.92 * self.size, paper, BOLD, least=_SMALLEST)

    def framed(self) -> None:
        canvas, badge = self.canvas, self.badge
        canvas.tile(badge, 0.2 * badge.height(), canvas.theme.paper, pen(self.colour, 1))
        canvas.text(badge, self.text, 0.92 * self.size, self.colour, BOLD, least=_SMALLEST)

    def crossed(self) -> None:
        canvas, badge, size = self.canvas, self.badge, self.size
        canvas.tile(badge, badge.height() / 2, canvas.theme.tint(self.colour, 0.2))
        canvas.text(badge, self.text, size, self.colour, least=_SMALLEST)
        middle, reach = badge.center(), QPointF(0.45 * size, -0.45 * size)
        canvas.line([middle - reach, middle + reach], pen(self.colour, max(1, 0.1 * size)))

    def forced(self) -> None:
        canvas, size, text = self.canvas, self.size, self.text
        width = max(1.45 * size, canvas.text_width(text, size, BOLD) + 0.4 * size)
        tile = QRectF(0, 0, min(width, self.place.width()), min(1.45 * size, self.place.height()))
        tile.moveCenter(self.place.center())
        canvas.tile(tile, 0.3 * size, faded(self.colour, 0.2))  # an arrowhead may lie beneath
        canvas.text(tile, text, size, self.colour, BOLD, least=_SMALLEST)

    @property
    def badge(self) -> QRectF:
        """A disc that widens for a long number, and stays clear of those above and below."""
        height = min(_DISC * self.size, self.place.height() + 1)
        badge = QRectF(0, 0, (badge_width(self.text) - _DISC) * self.size + height, height)
        badge.moveCenter(self.place.center())
        return badge


def badge_width(text: str) -> float:
    """As a multiple of the text size."""
    return max(_DISC, DIGIT_WIDTH * len(text) + 0.4)

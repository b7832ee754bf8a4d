"""Measures and draws the words of a sheet, in units of which its plain text is `TEXT` high."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from ..painting.theme import Theme
from ..painting.thumbnail import paint_sample
from .legend import Paragraph

TEXT = 14
_LONGEST_WORD = 24
_SAMPLE_WIDTH, _SAMPLE_HEIGHT = 66, 25


@dataclass(frozen=True)
class TextStyle:
    size: int = TEXT
    is_bold: bool = False

    @property
    def font(self) -> QFont:
        font = QFont()
        font.setPixelSize(self.size)
        font.setBold(self.is_bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return font

    def height(self, text: str, width: float) -> float:
        return _height(self, text, int(width)) if text else 0.0

    def paint(self, painter: QPainter, text: str, left: float, top: float, width: float) -> None:
        painter.setFont(self.font)
        room = QRectF(left, top, width, self.height(text, width))
        painter.drawText(room, _flow_of(text) | Qt.TextFlag.TextDontClip, text)


PLAIN = TextStyle()


@lru_cache(4096)
def _height(style: TextStyle, text: str, width: int) -> float:
    room = QRectF(0, 0, width - 4, 0)  # a printer may break its lines a little sooner
    return QFontMetricsF(style.font).boundingRect(room, _flow_of(text), text).height()


def _flow_of(text: str) -> int:
    """A formula may have no space at which to break its lines."""
    is_solid = any(len(word) > _LONGEST_WORD for word in text.split())
    return Qt.TextFlag.TextWrapAnywhere if is_solid else Qt.TextFlag.TextWordWrap


def height_of(paragraphs: Iterable[Paragraph], width: float) -> float:
    return sum(
        max(_style(each).height(each.text, width - _indent(each)), 20 * bool(each.sample))
        + (0.25 if each.is_item or each.is_title else 0.5) * TEXT
        for each in paragraphs
    )


def first_within(paragraphs: Iterable[Paragraph], width: float, height: float) -> list[Paragraph]:
    """As many as fit."""
    fitting = []
    for paragraph in paragraphs:
        height -= height_of([paragraph], width)
        if height < 0:
            break
        fitting.append(paragraph)
    return fitting


def paint_paragraphs(
    painter: QPainter, paragraphs: Iterable[Paragraph], room: QRectF, theme: Theme
) -> None:
    left, top = room.left(), room.top()
    for paragraph in paragraphs:
        if paragraph.sample:
            rule, look = paragraph.sample
            place = QRectF(left, top - 3, _SAMPLE_WIDTH, _SAMPLE_HEIGHT)
            paint_sample(painter, rule.kind, place, theme, look, rule.number)
        painter.setPen(theme.ink)
        indent = _indent(paragraph)
        if paragraph.is_item:
            PLAIN.paint(painter, "•", left, top, indent)
        _style(paragraph).paint(painter, paragraph.text, left + indent, top, room.width() - indent)
        top += height_of([paragraph], room.width())


def _style(paragraph: Paragraph) -> TextStyle:
    return TextStyle(is_bold=paragraph.is_title)


def _indent(paragraph: Paragraph) -> float:
    return _SAMPLE_WIDTH + 10 if paragraph.sample else 14 if paragraph.is_item else 0

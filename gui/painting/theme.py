"""The board's colours, worked out from the palette so that they suit light and dark alike."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from PySide6.QtGui import QColor, QPalette

# The colours that a player can give a cell, by name and hue. Note.colour counts them from 1.
CELL_COLOURS = {
    "red": 2,
    "orange": 28,
    "yellow": 52,
    "green": 115,
    "teal": 172,
    "blue": 212,
    "purple": 268,
    "pink": 322,
    "grey": None,
}
_BLUE, _GREEN, _RED, _AMBER, _TEAL, _PURPLE = 215, 140, 2, 32, 185, 290


class Tone(Enum):
    """What a mark means. The theme decides its colour."""

    FOCUS = auto()
    GOOD = auto()
    WARNING = auto()
    ERROR = auto()
    QUIET = auto()
    OTHER = auto()  # this and the next only tell a hint's sets from the one in FOCUS
    THIRD = auto()


def mixed(base: QColor, other: QColor, share: float) -> QColor:
    """An opaque colour that lies a share of the way from one colour to another."""
    return QColor(
        round(base.red() + share * (other.red() - base.red())),
        round(base.green() + share * (other.green() - base.green())),
        round(base.blue() + share * (other.blue() - base.blue())),
    )


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def contrast(first: QColor, second: QColor) -> float:
    """From 1 to 21, as in the web's accessibility guidelines but with a plain gamma."""
    darker, lighter = sorted(
        0.05
        + 0.2126 * each.redF() ** 2.2
        + 0.7152 * each.greenF() ** 2.2
        + 0.0722 * each.blueF() ** 2.2
        for each in (first, second)
    )
    return float(lighter / darker)


def set_off(colour: QColor, against: QColor, least: float, towards: QColor) -> QColor:
    """The colour, mixed with no more of another than it takes to have that contrast."""
    steps = (mixed(colour, towards, step / 16) for step in range(16))
    return next((each for each in steps if contrast(each, against) >= least), towards)


@dataclass(frozen=True)
class Theme:
    paper: QColor
    ink: QColor
    monochrome: bool = False

    @classmethod
    def of(cls, palette: QPalette) -> Self:
        roles = (QPalette.ColorRole.Base, QPalette.ColorRole.Text)
        paper, ink = (palette.color(QPalette.ColorGroup.Active, role) for role in roles)
        return cls(paper, mixed(ink, paper, 0.08))

    @classmethod
    def for_print(cls) -> Self:
        return cls(QColor("white"), QColor("black"), monochrome=True)

    @property
    def is_dark(self) -> bool:
        return self.paper.lightness() < self.ink.lightness()

    def shade(self, strength: float) -> QColor:
        """A grey between the paper (0) and the ink (1)."""
        return mixed(self.paper, self.ink, strength)

    def tint(self, colour: QColor, strength: float) -> QColor:
        return mixed(self.paper, colour, strength)

    def hue(self, degrees: int, saturation: float = 0.72) -> QColor:
        """A colour that can be read as text on the paper."""
        if self.monochrome:
            return self.ink
        glaring = 40 < degrees < 200  # yellows and greens look lighter than they are
        lightness = (0.56 if glaring else 0.7) if self.is_dark else (0.3 if glaring else 0.45)
        return QColor.fromHslF(degrees / 360, saturation, lightness)

    def vivid(self, degrees: int) -> QColor:
        """A colour to be thinned for a line or a shading, and not for text."""
        if self.monochrome:
            return self.ink
        glaring = 70 < degrees % 360 < 200
        lightness = (0.4 if glaring else 0.5) + 0.13 * self.is_dark
        return QColor.fromHslF(degrees % 360 / 360, 0.82, lightness)

    def ground(self, colour: QColor, *, is_line: bool = False) -> QColor:
        """The colour, thinned until digits can be read on it. A line crosses only part of one."""
        least = (5 if self.is_dark else 7.5) * (0.72 if is_line else 1)
        return set_off(colour, self.ink, least, self.paper)

    @property
    def muted(self) -> QColor:
        return self.shade(1 if self.monochrome else 0.66)

    @property
    def border(self) -> QColor:
        return self.shade(0.62 if self.is_dark else 1.0 if self.monochrome else 0.86)

    @property
    def block(self) -> QColor:
        """Of a black cell, which on dark paper must be the lighter to be seen."""
        return self.shade(0.24 if self.is_dark else 0.85)

    @property
    def on_block(self) -> QColor:
        return self.ink if self.is_dark else self.paper

    @property
    def entered(self) -> QColor:
        return self.hue(_BLUE, 0.85)

    @property
    def placed(self) -> QColor:
        return mixed(self.hue(_TEAL, 0.55 if self.is_dark else 0.95), self.ink, 0.35)

    @property
    def good(self) -> QColor:
        return self.hue(_GREEN, 0.5 if self.is_dark else 0.7)

    @property
    def bad(self) -> QColor:
        return self.hue(_RED, 0.85 if self.is_dark else 0.72)

    @property
    def warning(self) -> QColor:
        return self.hue(_AMBER, 0.95)

    def toned(self, tone: Tone) -> QColor:
        return {
            Tone.FOCUS: self.entered,
            Tone.GOOD: self.good,
            Tone.WARNING: self.warning,
            Tone.ERROR: self.bad,
            Tone.QUIET: self.muted,
            Tone.OTHER: self.hue(_PURPLE, 0.62),
            Tone.THIRD: self.hue(_TEAL, 0.8),
        }[tone]

    def region_colour(self, region: int) -> QColor:
        """Steps of the golden angle keep any number of hues apart."""
        return self.tint(QColor.fromHslF(region * 0.382 % 1, 0.85, 0.55), 0.27)

    def cell_colour(self, number: int) -> QColor:
        """Even in print, since greys would not tell a player's colours apart."""
        degrees = list(CELL_COLOURS.values())[number - 1]
        if degrees is None:
            return self.shade(0.22)
        return self.tint(QColor.fromHslF(degrees / 360, 0.9, 0.55), 0.3 if self.is_dark else 0.36)

"""What a `draw` rule says: its colours, its text and its places."""

import json
import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from ... import limits
from ...errors import PuzzleError, quoted
from ..cells import Cell, Shape

COLOURS = {
    **{"black": "000000", "grey": "808080", "gray": "808080", "silver": "c0c0c0"},
    **{"white": "ffffff", "red": "e53935", "orange": "fb8c00", "gold": "e6b800"},
    **{"yellow": "fdd835", "lime": "9ccc2c", "green": "43a047", "teal": "00897b"},
    **{"cyan": "26c6da", "blue": "1e88e5", "navy": "1a237e", "purple": "8e24aa"},
    **{"violet": "b388eb", "magenta": "d81b9b", "pink": "f48fb1", "brown": "8d5b3a"},
    "none": "00000000",
}

USUAL_SIZES = {"line": 0.16, "circle": 0.76, "square": 0.72, "text": 0.45, "shade": 1, "cage": 1}
SIZE_BETWEEN, LABEL_SIZE = 0.3, 0.23  # of a shape between cells; of a text in a cell's corner

_WORD = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s,]+')
_HEX = re.compile(r"#?([0-9a-f]{6}(?:[0-9a-f]{2})?)")
_LENGTH = r"[0-9]{1,2}(?:\.[0-9]{1,4})?"
_SETTINGS = {
    "size": (rf"{_LENGTH}(?:x{_LENGTH})?", "0.5 or 0.5x2"),
    "angle": (r"-?[0-9]{1,3}(?:\.[0-9]{1,4})?", "45"),
}
_PLACE = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")


@dataclass(frozen=True)
class DrawnShape:
    """Colours are six hex digits, or eight with the opacity last. Lengths are in cells.

    >>> drawing, text = DrawnShape.parse('Red "7+" size 0.5 R0C1:r0c2', (4, 4))
    >>> drawing.colour, drawing.places, text
    ('e53935', ((-1, 0), (-1, 1)), '"7+" red size 0.5 r0c1:r0c2')
    """

    colour: str = COLOURS["black"]
    text: str = ""
    outline: str | None = None
    size: tuple[float, float] | None = None  # width and height; a line's width, a text's height
    angle: float = 0  # in degrees, clockwise
    is_between: bool = False  # one shape at the middle of all its places, and not one in each
    places: tuple[Cell, ...] = ()  # cells, or places in the margins

    @classmethod
    def parse(cls, text: str, shape: Shape) -> tuple["DrawnShape", str]:
        """The drawing, and its tidy text."""
        drawing, words = cls(), iter(_WORD.findall(text))
        said: dict[str, str] = {}
        blocks, places = [], list[Cell]()
        for written in words:
            word = written.lower()
            if word.startswith('"'):
                drawing = replace(drawing, text=_unquoted(written))
                said["text"] = _quoted(drawing.text)
            elif _PLACE.match(word):
                blocks.append(word)
                places += _places(word, shape, room=limits.DRAWING_PLACES - len(places))
            elif word == "between":
                drawing, said[word] = replace(drawing, is_between=True), word
            elif word in (*_SETTINGS, "outline"):
                value = next(words, "").lower().removeprefix("#")
                drawing, said[word] = drawing._with(word, value), f"{word} {value}"
            else:
                drawing, said["colour"] = replace(drawing, colour=_hex(word)), word.lstrip("#")
        if not places:
            raise PuzzleError("it needs cells to be drawn on")
        order = ("text", "colour", "outline", *_SETTINGS, "between")
        tidy = " ".join([*(said[each] for each in order if each in said), *blocks])
        return replace(drawing, places=tuple(places)), tidy

    def _with(self, setting: str, value: str) -> "DrawnShape":
        if setting == "outline":
            return replace(self, outline=_hex(value))
        pattern, sample = _SETTINGS[setting]
        if not re.fullmatch(pattern, value):
            raise PuzzleError(f"{setting} needs a number after it, such as {sample}")
        numbers = [float(each) for each in value.split("x")]
        if setting == "angle":
            return replace(self, angle=numbers[0])
        return replace(self, size=(numbers[0], numbers[-1]))


def _quoted(text: str) -> str:
    """Unseen signs and runs of spaces are spelt out, so that text files and sheets keep them."""
    signs = json.dumps(text, ensure_ascii=False).replace("  ", r" \u0020")
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in signs)


def _unquoted(word: str) -> str:
    try:
        text: str = json.loads(word, strict=False)
        text.encode()
    except ValueError:
        raise PuzzleError(
            'a text stands in double quotes, with \\" and \\\\ for those signs'
        ) from None
    return text


def _hex(word: str) -> str:
    if digits := _HEX.fullmatch(word):
        return digits[1]
    if word not in COLOURS:
        close = get_close_matches(word[:40], COLOURS, n=1)
        advice = f"did you mean {close[0]}?" if close else "write a name or six hex digits"
        raise PuzzleError(f"there is no colour {quoted(word)}; {advice}")
    return COLOURS[word]


def _places(block: str, shape: Shape, room: int) -> list[Cell]:
    corners = [_PLACE.fullmatch(name) for name in block.split(":")]
    if len(corners) > 2 or not (corners[0] and corners[-1]):
        raise PuzzleError(f"{quoted(block)} is no cell or block")
    sides = []
    for axis, side in enumerate(shape, 1):
        first, last = int(corners[0][axis]), int(corners[-1][axis])
        if max(first, last) > side + 1:
            raise PuzzleError(f"{block} is beyond the margins of the {shape[0]}×{shape[1]} board")
        sides.append(range(first - 1, last) if first <= last else range(first - 1, last - 2, -1))
    if len(sides[0]) * len(sides[1]) > room:
        raise PuzzleError(f"a drawing may cover {limits.DRAWING_PLACES:,} cells at most")
    return [(row, column) for row in sides[0] for column in sides[1]]

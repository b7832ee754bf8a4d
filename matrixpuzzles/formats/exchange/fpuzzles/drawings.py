"""Reads cosmetics and cell colours as `draw` rules."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ....errors import quoted
from ....model.cells import Cell
from ....model.rules.drawing import COLOURS
from ..importing import Import
from .document import Element, FpuzzlesFile, place_of
from .keys import CELLS_PER_UNIT, usual_size

COSMETICS = ("line", "cage", "rectangle", "circle", "text")  # from the bottom up

_NAMES = {digits: name for name, digits in reversed(COLOURS.items())}
_BY_NUMBER = (  # the oldest files number a cell's colour
    *("a8a8a8", "000000", "ffa0a0", "ffdf61", "feffaf", "b0ffb0"),
    *("61d060", "d0d0ff", "8180f0", "ff08ff", "ffd0d0"),
)
_HEX = re.compile(r"#?((?:[0-9a-f]{2}){3,4})|#([0-9a-f]{3,4})")
_RGB = re.compile(r"rgba?\((\d{1,3}),(\d{1,3}),(\d{1,3})(?:,([01]?\.\d{1,9}|[01]))?\)", re.ASCII)
_PICTURE = re.compile(r"fromConstraint|is\w+Constraint")
_LONGEST = 99  # cells

_Shape = tuple[str, list[Cell], bool]  # a rule up to its places, those, and whether more may join


class Sketch:
    """Adds drawings to a puzzle, and knows which pictures its rules make needless."""

    def __init__(self, found: Import) -> None:
        self._found = found
        self._lines: set[tuple[Cell, ...]] = set()
        self._places: set[Cell] = set()

    def draw(self, shape: str, places: Sequence[Cell], style: str = "", text: str = "") -> None:
        """One shape, amid the places unless it is a line or a cage."""
        if places:
            self._found.add(_shape(shape, places, style, text)[0], places)

    def has_look_on_line(self, line: Sequence[Cell]) -> None:
        self._lines.add(tuple(line))
        self._places.update(line)

    def has_look_at(self, places: Iterable[Cell]) -> None:
        self._places.update(places)

    def read(self, document: FpuzzlesFile) -> None:
        shapes = list(self._cell_colours(document))
        for key in COSMETICS:
            for part, raw in zip(document.parts(key), document.content.get(key) or (), strict=True):
                is_picture = any(on and _PICTURE.fullmatch(flag) for flag, on in raw.items())
                for places in self._places_of(key, part):
                    if not (is_picture and self._has_look(key, places)):
                        shapes += self._shapes(key, part, places)
        for (rule, may_join), alike in groupby(shapes, key=lambda each: (each[0], each[2])):
            groups = [places for _, places, _ in alike]
            for places in [[p for each in groups for p in each]] if may_join else groups:
                self._found.add(rule, dict.fromkeys(places) if may_join else places)

    def _has_look(self, key: str, places: list[Cell]) -> bool:
        return tuple(places) in self._lines if key == "line" else self._places.issuperset(places)

    def _cell_colours(self, document: FpuzzlesFile) -> Iterator[_Shape]:
        """A cell's further colours lie within its first."""
        layers: dict[tuple[int, str], list[Cell]] = {}
        for cell, square in document.squares.items():
            written = (each for each in (square.c, *(square.c_array or ())) if each)
            for depth, colour in enumerate(dict.fromkeys(map(self._colour, written))):
                layers.setdefault((depth, colour), []).append(cell)
        for (depth, colour), cells in sorted(layers.items(), key=lambda each: each[0][0]):
            inset = f"draw square {colour} size {_length(0.7**depth)}"
            yield inset if depth else f"draw shade {colour}", cells, False

    def _places_of(self, key: str, part: Element) -> Iterator[list[Cell]]:
        for names in part.lines if key == "line" else [[part.cell] if part.cell else part.cells]:
            places = [each for each in map(place_of, names) if each]
            if len(places) < len(names) or any(max(each) > self._found.size for each in places):
                self._found.omitted[f"a {key} beyond the margins"] += 1
            elif places:
                yield places

    def _shapes(self, key: str, part: Element, places: list[Cell]) -> Iterator[_Shape]:
        text = "" if part.value is None or not part.text else str(part.value)
        ink, outline = self._colour(part.font_c), self._colour(part.outline_c)
        angle = f" angle {_decimal(part.angle % 360)}" if part.angle else ""

        def size(shape: str, *lengths: float) -> str:
            stated = "x".join(dict.fromkeys(map(_length, lengths)))
            is_usual = stated == _length(usual_size(shape, places, self._found.size))
            return "" if is_usual else f" size {stated}"

        if key == "line":
            shape = "line" if places[1:] else "circle"
            width = size(shape, part.width * CELLS_PER_UNIT) if part.width else ""
            yield _shape(shape, places, outline + width)
        elif key == "cage":
            is_plain = ink == outline or not text
            yield _shape(key, places, outline if is_plain else f"{ink} outline {outline}", text)
        elif key == "text" and text:
            height = (part.size or 1) * CELLS_PER_UNIT
            yield _shape(key, places, ink + size(key, height) + angle, text)
        elif key != "text":
            shape, fill = (
                "circle" if key == "circle" else "square",
                self._colour(part.base_c, "none"),
            )
            sides = [1 if each is None else each for each in (part.width, part.height)]
            style = fill + f" outline {outline}" * (outline != fill) + size(shape, *sides)
            yield _shape(shape, places, style + angle, text if ink == "black" else "")
            if text and ink != "black":
                height = 0.65 * min(*sides, 0.7)
                yield _shape("text", places, f"{ink} size {_length(height)}{angle}", text)

    def _colour(self, written: object, usual: str = "black") -> str:
        if written is None or written == "":
            return usual
        if (digits := _as_hex(str(written).lower().replace(" ", ""))) is None:
            self._found.omitted[f"the colour {quoted(str(written))}"] += 1
            return "grey"
        digits = digits[:6] if digits[6:] == "ff" else digits
        return "none" if digits[6:] == "00" else _NAMES.get(digits, digits)


def _shape(shape: str, places: Sequence[Cell], style: str, text: str = "") -> _Shape:
    words = ["draw", shape, json.dumps(text, ensure_ascii=False) * bool(text), style]
    is_one_piece = shape in ("line", "cage")
    words += ["between"] * (len(places) > 1 and not is_one_piece)
    return " ".join(filter(None, words)), list(places), len(places) == 1 and not is_one_piece


def _as_hex(word: str) -> str | None:
    if match := _HEX.fullmatch(word):
        return match[1] or "".join(digit * 2 for digit in match[2])
    if match := _RGB.fullmatch(word):
        parts = [*map(int, match.groups()[:3]), round(255 * float(match[4] or 1))]
        return bytes(min(each, 255) for each in parts).hex()
    numbered = {str(number): digits for number, digits in enumerate(_BY_NUMBER)}
    return (COLOURS | numbered).get("none" if word == "transparent" else word)


def _length(cells: float) -> str:
    return _decimal(min(abs(cells), _LONGEST))


def _decimal(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")

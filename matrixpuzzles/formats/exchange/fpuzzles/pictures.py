"""Writes cosmetics: for drawings, and for the rules that the sites cannot draw themselves."""

import colorsys
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ....model.cells import Cell, cells_at
from ....model.rules import looks
from ....model.rules.drawing import COLOURS, DrawnShape
from ....model.rules.looks import Look
from ....model.rules.rule import Rule, RuleKind
from ....model.rules.visibility import clue_place
from .keys import CELLS_PER_UNIT, DUTCH, Entries, names_of, usual_size

CELL_COLOUR = "c"  # the key of entries that belong in the grid: a cell and its colour

_DRAWN_BY_SITES = (
    *("thermometer", "betweenline", "killercage", "extraregion", "sandwichsum"),
    *("odd", "even", "minimum", "maximum", "difference", "ratio"),
)
# The userscript that adds these constraints knows their pictures by these names, and hides them.
_SCRIPT_NAMES = {
    **{"renban": "Renban", "whispers": "German Whispers", "regionsumline": "Region Sum Line"},
    **{"entropicline": "Entropic Line", "modularline": "Modular Line", "nabner": "Nabner"},
    **{"doublearrow": "Double Arrow", "zipperline": "Zipper Line", "xsum": "X Sum"},
    **{"slowthermometer": "Slow Thermometer", "skyscraper": "Skyscraper"},
    **{"rowindexer": "Row Indexer", "columnindexer": "Column Indexer"},
}
_SPECIAL_CAGE = re.compile(r"[a-z]+: |FOW$|FOGLIGHT$")  # SudokuPad would not show such a text
_BLACK, _WHITE, _NONE = (COLOURS[name] for name in ("black", "white", "none"))

_Shapes = Iterator[tuple[str, DrawnShape]]


def drawn(rule: Rule) -> Entries | None:
    look = rule.kind.look
    if not (rule.drawing and isinstance(look, looks.Drawn)):
        return None
    return list(_cosmetics(look.shape, rule.drawing, rule.shape[0]))


def picture(rule: Rule, look: Look | None) -> Entries:
    """As near to the look as cosmetics come. Nothing, where they cannot show it."""
    shapes = _shapes(rule, look) if rule.indices.size and not rule.each else ()
    return [each for shape, own in shapes for each in _cosmetics(shape, own, rule.shape[0])]


def script_picture(rule: Rule, shown: Mapping[RuleKind, Look], key: str) -> Entries:
    """For a constraint that only some readers know. Those drop a picture with this mark."""
    if key in _DRAWN_BY_SITES:
        return []
    look = shown.get(rule.kind, rule.kind.look)
    name = DUTCH if rule.kind.name == "dutch-whisper" else _SCRIPT_NAMES.get(key, rule.kind.label)
    mark = {"fromConstraint": name}
    return [(kind, part | mark) for kind, part in picture(rule, look)]


def _colour(look: Look | None, lightness: float) -> str:
    hue = look.hue if look else None
    parts = colorsys.hls_to_rgb((hue or 0) / 360, lightness, 0 if hue is None else 0.75)
    return bytes(round(255 * each) for each in parts).hex()


def _label(rule: Rule, look: Look | None) -> str:
    template: str = getattr(look, "label", "")
    return template.format(number=rule.number, values=rule.values, letter="")


def _shapes(rule: Rule, look: Look | None) -> _Shapes:
    cells, label = rule.cells, _label(rule, look)
    ink, pale = _colour(look, 0.35), _colour(look, 0.7)
    match look:
        case looks.Line():
            yield from _line(rule, look, pale, label)
        case looks.OutsideClue() if not look.is_slanted:
            if place := clue_place(look, cells, rule.shape):
                if look.frame:
                    yield _mark(look.frame, place, _NONE, _BLACK)
                yield "text", DrawnShape(text=label, size=(0.4, 0.4), places=(place,))
        case looks.Shade() if look.shape in ("circle", "ring"):
            yield "circle", DrawnShape(_NONE, outline=ink, places=cells)
        case looks.Shade() if not (rule.lists or look.chevrons):
            yield "cage", DrawnShape(_colour(look, 0.6), places=cells)
        case looks.Cage() if not rule.lists:
            yield "cage", DrawnShape(ink, label, places=cells)
        case _ if rule.formula or rule.lists:  # the sentence names the cells too
            for each in rule.lists or [rule.indices]:
                yield "cage", DrawnShape(ink, label, places=cells_at(each, rule.shape))


def _line(rule: Rule, look: looks.Line, colour: str, label: str) -> _Shapes:
    cells = rule.cells
    yield "line", DrawnShape(colour, size=(look.width, look.width), places=cells)
    for end, cell in ((look.start, cells[0]), (look.end, cells[-1])):
        if end in ("bulb", "circle", "target", "diamond"):
            yield _mark(end, cell, colour if end == "bulb" else _WHITE, colour)
        elif end == "knob":
            yield "circle", DrawnShape(colour, size=(0.4, 0.4), places=(cell,))
    if look.outlined and look.start:
        yield "line", DrawnShape(_WHITE, size=(look.width / 2,) * 2, places=cells)
    if look.marks_middle:
        middle = tuple(dict.fromkeys([cells[(len(cells) - 1) // 2], cells[len(cells) // 2]]))
        yield "circle", DrawnShape(colour, size=(0.4, 0.4), is_between=True, places=middle)
    if label:
        yield "cage", DrawnShape(_BLACK, label, _NONE, places=cells[:1])


def _mark(shape: str, place: Cell, fill: str, outline: str) -> tuple[str, DrawnShape]:
    mark = DrawnShape(fill, outline=outline, size=(0.8, 0.8), places=(place,))
    if shape == "diamond":
        return "square", replace(mark, size=(0.6, 0.6), angle=45)
    return "square" if shape == "square" else "circle", mark


def _cosmetics(shape: str, drawing: DrawnShape, size: int) -> Iterator[tuple[str, Any]]:
    colour = f"#{drawing.colour.upper()}"
    outline = f"#{drawing.outline.upper()}" if drawing.outline else colour
    extras: dict[str, object] = {"value": drawing.text, "angle": drawing.angle}
    extras = {key: each for key, each in extras.items() if each}
    is_one_piece = drawing.is_between or shape in ("line", "cage")
    for places in [drawing.places] if is_one_piece else zip(drawing.places):
        width, height = drawing.size or (usual_size(shape, places, size),) * 2
        where = {"cells": names_of(places), **extras}
        is_whole_cell = not (extras or drawing.size or drawing.outline or places[1:])
        if shape == "line":
            style = {"outlineC": colour, "width": width / CELLS_PER_UNIT}
            yield shape, {"lines": [names_of(places)], **style}
        elif shape == "cage":
            if _SPECIAL_CAGE.match(drawing.text):
                where["value"] = f" {drawing.text}"
            yield shape, where | {"outlineC": outline, "fontC": colour}
        elif shape == "text":
            yield shape, where | {"fontC": colour, "size": height / CELLS_PER_UNIT}
        elif shape == "shade" and is_whole_cell and 0 <= min(places[0]) <= max(places[0]) < size:
            yield CELL_COLOUR, (places[0], colour)
        else:
            style = {"baseC": colour, "outlineC": outline, "fontC": f"#{_BLACK}"}
            key = "circle" if shape == "circle" else "rectangle"
            yield key, where | style | {"width": width, "height": height}

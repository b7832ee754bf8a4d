"""Finds the painter of a look, and lays a puzzle's rules out as drawings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import singledispatch
from typing import Any

from PySide6.QtGui import QColor

from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rule_constraints import instances_of
from matrixpuzzles.model.rules import looks
from matrixpuzzles.model.rules.rule import Rule

from ..canvas import Canvas
from . import cage, corner, drawn, line, seam
from .cage import CageDrawing
from .corner import CornerDrawing
from .diagonals import DiagonalsDrawing
from .dot import DotDrawing
from .drawing import Drawing, Layer
from .drawn import DrawnDrawing
from .footnote import FootnoteDrawing
from .letter import LetterDrawing
from .line import LineDrawing
from .outside_clue import OutsideClueDrawing
from .regions import BordersDrawing
from .run_total import RunTotalDrawing
from .shade import ShadeDrawing
from .sign import SignDrawing
from .walls import WallsDrawing


@singledispatch
def drawing_in(look: looks.Look, rule: Rule, geometry: Geometry) -> Drawing[Any] | None:
    """None for a look that has no painter."""
    return None


drawing_in.register(looks.Borders, BordersDrawing)
drawing_in.register(looks.Cage, CageDrawing)
drawing_in.register(looks.Corner, CornerDrawing)
drawing_in.register(looks.Diagonals, DiagonalsDrawing)
drawing_in.register(looks.Dot, DotDrawing)
drawing_in.register(looks.Drawn, DrawnDrawing)
drawing_in.register(looks.Footnote, FootnoteDrawing)
drawing_in.register(looks.Letter, LetterDrawing)
drawing_in.register(looks.Line, LineDrawing)
drawing_in.register(looks.OutsideClue, OutsideClueDrawing)
drawing_in.register(looks.RunTotal, RunTotalDrawing)
drawing_in.register(looks.Shade, ShadeDrawing)
drawing_in.register(looks.Sign, SignDrawing)
drawing_in.register(looks.Walls, WallsDrawing)


def drawings_of(
    rule: Rule, choices: Iterable[looks.Look], geometry: Geometry
) -> list[Drawing[Any]]:
    """The rule in the first of the looks that can show all of it. There may be none."""
    for look in choices:
        drawings = [
            drawing_in(look, each, geometry) for each in _drawn_groups(rule, look, geometry)
        ]
        possible = [each for each in drawings if each and each.is_possible]
        if possible and len(possible) == len(drawings):
            return possible
    return []


def _drawn_groups(rule: Rule, look: looks.Look, geometry: Geometry) -> Iterator[Rule]:
    """Drawings on `each` group would cover the board. Only the margins have room for them."""
    if rule.lists and isinstance(look, looks.Cage):
        yield from (replace(rule, indices=geometry.without_holes(each)) for each in rule.lists)
    elif not rule.each:
        cells = geometry.without_holes(rule.indices)
        yield rule if cells.size == rule.indices.size else replace(rule, indices=cells)
    elif isinstance(look, looks.OutsideClue) and rule.each in ("row", "column"):
        yield from (replace(each, each=rule.each) for each in instances_of(rule, geometry))


def fit_together(drawings: Sequence[Drawing[Any]]) -> None:
    """Let the drawings of one board make room for each other, and tell themselves apart."""
    serials: dict[object, dict[Rule, int]] = defaultdict(dict)
    for each in drawings:
        # Patches of all kinds look alike, and so share one alphabet.
        is_patch = isinstance(each.look, looks.Shade) and each.look.shape == "patch"
        alike = serials[is_patch or each.rule.kind]
        each.serial = alike.setdefault(each.rule, len(alike))
    counts = Counter(rule.kind for alike in serials.values() for rule in alike)
    for each in drawings:
        each.is_alone = counts[each.rule.kind] == 1
    cage.tell_apart(drawings)
    seams = seam.share_seams(drawings)
    cage.nest(each for each in drawings if isinstance(each, CageDrawing))
    line.share_lanes([each for each in drawings if isinstance(each, LineDrawing)], seams)
    corner.name_the_covered([each for each in drawings if isinstance(each, CornerDrawing)])
    drawn.stack([each for each in drawings if isinstance(each, DrawnDrawing)])


def paint_drawings(
    canvas: Canvas,
    drawings: Sequence[Drawing[Any]],
    layers: Iterable[Layer],
    lit: Callable[[Rule], QColor | None] = lambda _: None,
) -> None:
    """Paint those that belong to the layers. `lit` may give a rule another colour."""
    for layer in layers:
        for drawing in drawings if layer is Layer.DOTS else ():
            drawing.paint_tags(canvas, lit(drawing.rule) or drawing.own_colour(canvas.theme))
        for drawing in drawings:
            if drawing.layer is layer:
                drawing.paint(canvas, lit(drawing.rule) or drawing.own_colour(canvas.theme))

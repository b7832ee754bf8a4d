"""What points cells out: a player's colours, washes, the signs of a clash, and frames."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainterPath

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Indices, indices_of
from matrixpuzzles.model.formula.parser import cells_named
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rule_constraints import groups_of
from matrixpuzzles.model.rules.rule import Rule

from ..canvas import Canvas, pen
from ..highlight import Highlight
from ..scene import Scene
from ..theme import Theme, Tone, faded

_MOST_CORNERS, _MOST_FRAMES = 700, 1_500  # more would stall the window
_FIRST_WEDGE = 65  # degrees: askew, so that an edge is not taken for a line of the grid


def colour_of(scene: Scene, theme: Theme, rule: Rule) -> QColor | None:
    """For a rule that is highlighted or broken."""
    for highlight in reversed(scene.highlights):
        if rule in highlight.rules and not _is_elsewhere(scene, highlight, rule):
            return theme.toned(highlight.tone)
    return (
        theme.bad if scene.judged and not rule.labels and scene.survey.is_at_fault(rule) else None
    )


def _is_evident(scene: Scene, highlight: Highlight, rule: Rule) -> bool:
    """Whether a clash's own cells break a group of the rule. Then its other groups stay unlit."""
    culprits = scene.survey.culprits.get(rule) if scene.judged else None
    if culprits is None or highlight.tone is not Tone.ERROR or not highlight.cells:
        return False
    return all(culprits[cell] for cell in highlight.cells)


def _is_elsewhere(scene: Scene, highlight: Highlight, group: Rule) -> bool:
    return _is_evident(scene, highlight, group) and not scene.survey.is_at_fault(group)


def cells_under(rule: Rule, geometry: Geometry) -> Indices:
    """All the cells that a rule names, itself or by its groups."""
    if not rule.each:
        return rule.indices
    covered = np.zeros(rule.shape, dtype=bool)
    covered.flat[indices_of(cells_named(rule.formula, rule.shape), rule.shape)] = True
    with suppress(PuzzleError):  # a rule that is switched off need not fit the board
        for groups in groups_of(rule, geometry):
            covered.flat[groups.indices] = True
    return np.flatnonzero(covered)


def paint_colours(canvas: Canvas, scene: Scene) -> None:
    """Several colours share a cell as equal wedges, clockwise from just right of the top."""
    for cell in canvas.layout.in_sight(scene.notes):
        colours = [canvas.theme.cell_colour(each) for each in scene.notes[cell].colours]
        if colours:
            canvas.wash([cell], colours[0])
            canvas.dyes[cell] = list(colours)
        for index, colour in enumerate(colours[1:], 1):
            rect, sweep = canvas.layout.rect(cell), 360 / len(colours)
            wedge = QPainterPath(rect.center())
            wedge.arcTo(canvas.layout.rect(cell, -0.5), _FIRST_WEDGE - index * sweep, -sweep)
            with canvas.clipped(rect):
                canvas.painter.fillPath(wedge, colour)


def paint_washes(canvas: Canvas, scene: Scene, geometry: Geometry) -> None:
    """Only a cell's top wash shows, since a mixture would be muddy. A clash is above all."""
    layout, theme, side = canvas.layout, canvas.theme, 0.2 * canvas.box
    clashing = layout.cells_of(scene.clashes_in(layout))
    canvas.wash(clashing, faded(theme.bad, 0.15))
    taken = set(clashing)
    if geometry.holes is not None:
        taken.update(layout.cells_of(geometry.holes[layout.window]))
    for highlight in reversed(scene.highlights):
        taken.update(layout.in_sight(highlight.cells))  # their frames bring their own
        rules = [rule for rule in highlight.rules if not _is_evident(scene, highlight, rule)]
        named = [cell for rule in rules if not rule.each for cell in layout.near(rule.indices)]
        grouped = [cell for r in rules if r.each for cell in layout.near(cells_under(r, geometry))]
        # Groups may cover the board, and must not drown the cells that a rule names.
        for ruled, opacity in (
            ([*highlight.washed, *named], 0.19),
            (grouped, 0.06 if named else 0.13),
        ):
            cells = set(layout.in_sight(ruled)) - taken
            tone = theme.toned(highlight.tone)
            canvas.wash(cells, faded(tone, 0.085 if highlight.tone is Tone.QUIET else opacity))
            taken |= cells
    # A folded corner, so that the colour is not the only sign.
    for cell in clashing if len(clashing) <= _MOST_CORNERS else ():
        corner = layout.rect(cell).topRight()
        canvas.polygon([corner, corner - QPointF(side, 0), corner + QPointF(0, side)], theme.bad)


def paint_frames(canvas: Canvas, scene: Scene) -> None:
    """Frames stay large enough to find, however small the cells."""
    theme, width = canvas.theme, canvas.thickness(0.035, 1.5)
    errors_on_top = sorted(scene.highlights, key=lambda each: each.tone is Tone.ERROR)
    framed = [(each.cells, theme.toned(each.tone), ()) for each in errors_on_top]
    for cells, colour, dashes in [*framed, (scene.changed, theme.warning, (2, 1.5))]:
        grown = max(0.0, 4 - canvas.cell / 2)
        fill, stroke = faded(colour, 0.11), pen(colour, width, dashes)
        for cell in canvas.layout.in_sight(cells)[:_MOST_FRAMES]:
            rect = canvas.layout.rect(cell, 0.06).adjusted(-grown, -grown, grown, grown)
            canvas.tile(rect, 0.1 * canvas.box, None if cell in canvas.dyes else fill, stroke)

"""Small pictures: of a whole puzzle, and of one kind of rule."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPalette

from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.drawing import DrawnShape
from matrixpuzzles.model.rules.looks import (
    Corner,
    Diagonals,
    Drawn,
    Letter,
    Line,
    Look,
    OutsideClue,
    Shade,
)
from matrixpuzzles.model.rules.rule import Argument, Rule, RuleKind
from matrixpuzzles.model.values import Values

from .canvas import Canvas, pen
from .catalog import painter_for
from .layout import BoardLayout
from .looks.catalog import drawings_of, paint_drawings
from .looks.drawing import Layer
from .looks.outside_clue import OutsideClueDrawing, arrange, margins_for
from .scene import Scene
from .survey import BoardSurvey, Spots
from .theme import Theme

_MOST_LEGIBLE = 16  # rows or columns; a bigger board is a heat map
_MOST_LEGIBLE_DIGITS = 25  # where every value is one digit
_SAMPLE_CELL = 28
_CLOSE_UP: dict[type, float] = {
    Corner: 0.62,
    Letter: 0.22,
}  # cells that a sample cuts off all round


def thumbnail(puzzle: MatrixPuzzle, size: int, palette: QPalette) -> QImage:
    """A square picture of `size` pixels. It may be made on any thread."""
    drawer, side = painter_for(puzzle), max(puzzle.shape)
    pins = Spots(pinned=np.flatnonzero(puzzle.pinned))
    scene = Scene(BoardSurvey(spots=pins), captioned=False)
    is_legible = side <= (_MOST_LEGIBLE_DIGITS if drawer.characters == 1 else _MOST_LEGIBLE)
    cell = max(round(1.5 * drawer.legible_cell), 24) if is_legible else size / side
    layout = drawer.layout(cell, scene, size)
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    theme = Theme.of(palette)
    with QPainter(image) as painter:
        fit_into(painter, layout.bounds, QRectF(image.rect()))
        drawer.paint(Canvas(painter, layout, theme), scene)
    if theme.is_dark:
        _lighten(image)
    return image


def _lighten(image: QImage) -> None:
    """On dark paper, thin lines and muted colours vanish as a picture shrinks."""
    original = image.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
        painter.drawImage(0, 0, original)


def paint_sample(
    painter: QPainter,
    kind: RuleKind,
    target: QRectF,
    theme: Theme,
    look: Look | None = None,
    number: int | None = None,
) -> None:
    """A kind of rule as it looks on a few cells, by default with the number of its example."""
    look = look or kind.look
    if not (kind.fewest_cells or isinstance(look, Diagonals | Shade)):
        return
    rule = _sample_of(kind, look, number)
    drawings = drawings_of(rule, filter(None, [look]), Geometry(rule.shape))
    clues = [each for each in drawings if isinstance(each, OutsideClueDrawing)]
    arrange(clues)
    layout = BoardLayout.whole(rule.shape, _SAMPLE_CELL, QMarginsF(1, 1, 1, 1))
    layout = replace(layout, clues=margins_for(clues, _SAMPLE_CELL))
    painter.save()
    shown = layout.bounds.marginsRemoved(QMarginsF() + _CLOSE_UP.get(type(look), 0) * _SAMPLE_CELL)
    fit_into(painter, shown, target)
    canvas = Canvas(painter, layout, theme)
    for cell in product(layout.rows, layout.columns):
        canvas.tile(layout.rect(cell) & shown, 0, theme.paper, pen(theme.shade(0.3), 1))
        if kind.argument is Argument.FORMULA:
            canvas.text(layout.rect(cell), "ab"[cell[1]], 0.6 * _SAMPLE_CELL, theme.muted)
    paint_drawings(canvas, drawings, Layer)
    painter.restore()


def _sample_of(kind: RuleKind, look: Look | None, number: int | None) -> Rule:
    words = kind.example.removeprefix(kind.word).split()
    if number is None:
        number = int(words[0]) if kind.argument is Argument.NUMBER else 0
    shape, cells = (1, 2), [0, 1]
    match look:
        case Line():
            length = 1 + max(2, number * (look.start == "pill"))
            shape, cells = (1, length), [*range(length)]
        case OutsideClue():
            shape, cells = (1, 1), [0]
        case Corner():
            shape, cells = (2, 2), [0, 1, 2, 3]
        case Shade(chevrons="inward" | "outward"):
            shape, cells = (1, 3), [1]
        case _ if not kind.fewest_cells:
            shape, cells = (2, 2) if isinstance(look, Diagonals) else (4, 4), []
    indices = np.array(cells, dtype=np.int64)
    lists = tuple(np.array_split(indices, 2)) if kind.takes_lists else ()
    rule = Rule(kind.name, kind, shape, indices, number, Values.between(1, 3), lists=lists)
    if kind.argument is not Argument.DRAWING:
        return rule
    style = " ".join(word for word in words if not re.match("r[0-9]", word))
    size = "size 0.5" * (look == Drawn("text"))
    return replace(rule, drawing=DrawnShape.parse(f"{style} {size} r1c1:r1c2", shape)[0])


def fit_into(painter: QPainter, source: QRectF, target: QRectF) -> None:
    """Make what is drawn in `source` appear in the middle of `target`, as large as fits."""
    scale = min(target.width() / source.width(), target.height() / source.height())
    painter.translate(target.center())
    painter.scale(scale, scale)
    painter.translate(-source.center())

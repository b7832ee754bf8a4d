"""What stands around a board: the numbers of its rows and columns, and line sums."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count

import numpy as np
from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QColor, QImage

from matrixpuzzles.model.constraints.primitives import SumBalance
from matrixpuzzles.model.units import WHOLE, Unit

from ..canvas import BOLD, DIGIT_WIDTH, NORMAL, Canvas
from ..layout import MARGIN_DEPTH, edge_text_size
from ..scene import Scene

_PILL_HEIGHT = 1.65  # of the text size
_SPARE = 9  # the room of an arrow, which a column's sum does not need
STRIP = 12  # the margin that holds a heat map's line sums


class Urgency(IntEnum):
    """Which captions stay where there is no room for all."""

    ALWAYS = auto()
    LIT = auto()
    EVERYWHERE = auto()  # a rule on the whole board, or on each of its groups
    AT_THE_CURSOR = auto()
    ELSEWHERE = auto()


@dataclass(frozen=True)
class Caption:
    text: str
    colour: QColor
    urgency: Urgency = Urgency.ALWAYS


def signed(number: int, unit: Unit = WHOLE) -> str:
    """How far a wrong or open line is off. At 0 it has its sum already, and cells to fill."""
    return f"{'+' if number > 0 else '−'}{unit.text(abs(number))}" if number else "full"


def number_size(cell: float) -> float:
    """The size of the rows' and columns' numbers."""
    return min(edge_text_size(cell) - 1, 13)


def beside_rows(canvas: Canvas) -> QRectF:
    """Where writing that scrolls with the rows may go."""
    margins = canvas.layout.margins
    return canvas.layout.frame.marginsAdded(QMarginsF(margins.left(), 0, margins.right(), 0))


def beside_columns(canvas: Canvas) -> QRectF:
    margins = canvas.layout.margins
    return canvas.layout.frame.marginsAdded(QMarginsF(0, margins.top(), 0, margins.bottom()))


def is_lettered(clues: QMarginsF) -> bool:
    """Beside outside clues a bare number could be taken for one, so lines are r1 and c1."""
    return bool(clues.left() or clues.top())


def paint_row_numbers(canvas: Canvas) -> None:
    layout, size = canvas.layout, number_size(canvas.cell)
    letter = "r" * is_lettered(layout.clues)
    for row in _numbered(layout.rows, 1.5 * size / layout.cell):
        middle = layout.y(row + 0.5)
        if layout.frame.top() <= middle <= layout.frame.bottom():
            rect = QRectF(layout.bounds.left(), middle - size, layout.margins.left() - 7, 2 * size)
            canvas.text(rect, f"{letter}{row + 1}", size, canvas.theme.shade(0.55), anchor=1)


def paint_column_numbers(canvas: Canvas) -> None:
    layout, size = canvas.layout, number_size(canvas.cell)
    letter = "c" * is_lettered(layout.clues)
    width = (len(f"{letter}{layout.shape[1]}") * DIGIT_WIDTH + 0.5) * size
    top = layout.frame.top() - layout.clues.top()
    for column in _numbered(layout.columns, width / layout.cell):
        middle = layout.x(column + 0.5)
        if layout.frame.left() <= middle <= layout.frame.right():
            rect = QRectF(middle - width / 2, top - 1.7 * size, width, 1.4 * size)
            rect.moveRight(min(rect.right(), layout.frame.right() + size / 2))
            canvas.text(rect, f"{letter}{column + 1}", size, canvas.theme.shade(0.55))


def _numbered(lines: range, apart: float) -> range:
    """Every line, or else those with round numbers that are far enough apart."""
    if apart <= 1:
        return lines
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if each >= 1.8 * apart)
    return lines[(-1 - lines.start) % step :: step]


def _sum_size(cell: float, digits: int) -> float:
    return min(edge_text_size(cell), max(11, 1.1 * cell / digits))


def sum_margins(cell: float, digits: int) -> QMarginsF:
    """The room for sums of so many digits, with a sign and a diagonal's arrow."""
    size = _sum_size(cell, digits)
    length = round((digits + 2) * DIGIT_WIDTH * size + 7)
    depth = length - _SPARE if _is_turned(cell, length) else MARGIN_DEPTH * size
    return QMarginsF(0, 1.9 * size, length, depth)


def _is_turned(cell: float, length: float) -> bool:
    """Whether columns are too narrow for their sums, which then read upwards."""
    return cell < 0.72 * length


def paint_sums(canvas: Canvas, scene: Scene, digits: int, unit: Unit) -> None:
    """Each line's sum where it is right or has no target yet, and else by how much it is off."""
    layout, frame, lines = canvas.layout, canvas.layout.frame, scene.survey.lines
    size, gap = _sum_size(canvas.cell, digits), min(7.0, 2 + canvas.cell / 12)
    pill = QRectF(0, 0, layout.margins.right() - gap, min(_PILL_HEIGHT * size, canvas.cell - 2))

    def beside(y: float) -> QRectF:
        return pill.translated(frame.right() + gap, y - pill.height() / 2)

    if rows := lines.get("rows"):
        with canvas.clipped(beside_rows(canvas)):
            for row in layout.rows:
                _paint_sum(canvas, beside(layout.y(row + 0.5)), rows, row, scene, unit)
    if columns := lines.get("columns"):
        for column in layout.columns:
            with canvas.clipped(beside_columns(canvas)):
                canvas.painter.translate(layout.x(column + 0.5), frame.bottom() + gap)
                _paint_sum(canvas, _hanging(canvas, pill), columns, column, scene, unit)
    if diagonals := lines.get("diagonals"):
        below, above = frame.bottom() + gap + pill.height() / 2, frame.top() - 1 - 0.9 * size
        _paint_sum(canvas, beside(below), diagonals, 0, scene, unit, "↘")
        _paint_sum(canvas, beside(above), diagonals, 1, scene, unit, "↗")


def _hanging(canvas: Canvas, pill: QRectF) -> QRectF:
    """A sum's place below the painter's origin. It turns the painter if it must."""
    if _is_turned(canvas.cell, canvas.layout.margins.right()):
        canvas.painter.rotate(-90)
        length = pill.width() - _SPARE
        return QRectF(-length, -pill.height() / 2, length, pill.height())
    width = min(pill.width(), canvas.cell - 3)
    return QRectF(-width / 2, 0, width, pill.height())


def _paint_sum(
    canvas: Canvas,
    pill: QRectF,
    balance: SumBalance,
    line: int,
    scene: Scene,
    unit: Unit,
    arrow: str = "",
) -> None:
    theme, size = canvas.theme, max(10, pill.height() / _PILL_HEIGHT)
    reached, target = int(balance.sums[line]), int(balance.targets[line])
    complete, broken = balance.complete[line], balance.broken[line]
    if not (reached or complete or broken):
        canvas.tile(pill, 0.4 * size, theme.shade(0.04))
        canvas.text(pill, arrow, size, theme.shade(0.4))
        return
    colour, settled = theme.muted, scene.judged and (complete or broken)
    if settled:
        colour = theme.bad if broken else theme.good
    canvas.tile(pill, 0.4 * size, theme.tint(colour, 0.17 if settled else 0.08))
    shows_sum = (complete and not broken) or not scene.survey.knows_targets
    text = arrow + (unit.text(reached) if shows_sum else signed(reached - target, unit))
    canvas.text(
        pill.adjusted(1, 0, -1, 0), text, size, colour, BOLD if settled and broken else NORMAL
    )


def paint_sum_strips(canvas: Canvas, lines: Mapping[str, SumBalance]) -> None:
    """Beside a heat map, the lines as bands of colour. A wrong line also juts out."""
    layout, frame = canvas.layout, canvas.layout.frame
    if rows := lines.get("rows"):
        strip = _strip(canvas, rows, layout.rows, frame.height()).swapaxes(0, 1)
        top, bottom = layout.y(layout.rows.start), layout.y(layout.rows.stop)
        with canvas.clipped(beside_rows(canvas)):
            _paint_pixels(canvas, QRectF(frame.right() + 3, top, STRIP - 3, bottom - top), strip)
    if columns := lines.get("columns"):
        strip = _strip(canvas, columns, layout.columns, frame.width())
        left, right = layout.x(layout.columns.start), layout.x(layout.columns.stop)
        with canvas.clipped(beside_columns(canvas)):
            _paint_pixels(canvas, QRectF(left, frame.bottom() + 3, right - left, STRIP - 3), strip)
    if diagonals := lines.get("diagonals"):
        for state, y in zip(
            _states(diagonals), (frame.bottom() + 3, frame.top() - STRIP), strict=True
        ):
            corner = QRectF(frame.right() + 3, y, STRIP - 3, STRIP - 3)
            canvas.tile(corner, 0 if state == 2 else STRIP, _state_colours(canvas)[state])


def _states(balance: SumBalance) -> np.ndarray:
    """For each line 0 if it is right, 1 if it is still open, and 2 if it is wrong."""
    return np.where(balance.broken, 2, ~balance.complete)


def _state_colours(canvas: Canvas) -> tuple[QColor, QColor, QColor]:
    return canvas.theme.good, canvas.theme.shade(0.25), canvas.theme.bad


def _strip(canvas: Canvas, balance: SumBalance, lines: range, length: float) -> np.ndarray:
    states = _states(balance)[lines.start : lines.stop]
    bands = max(1, min(len(lines), int(length / 2)))
    worst = np.maximum.reduceat(states, np.arange(bands) * len(lines) // bands)
    near = np.array([each.rgba() for each in _state_colours(canvas)], dtype=np.uint32)[worst]
    return np.stack([near, np.where(worst == 2, near, np.uint32(0))])


def _paint_pixels(canvas: Canvas, target: QRectF, pixels: np.ndarray) -> None:
    data, (height, width) = pixels.tobytes(), pixels.shape
    canvas.painter.drawImage(
        target, QImage(data, width, height, QImage.Format.Format_ARGB32).copy()
    )

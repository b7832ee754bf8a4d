"""Icons that show how each kind of rule is drawn."""

from contextlib import suppress
from itertools import product

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPalette, QPixmap, QPixmapCache

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.constraints.primitives import Sum
from matrixpuzzles.model.rules.looks import Diagonals, Shade
from matrixpuzzles.model.rules.rule import Argument, RuleKind
from matrixpuzzles.types.custom import Custom
from matrixpuzzles.types.magic_square import MagicSquare
from matrixpuzzles.types.sudoku import Sudoku

from ..painting.theme import Theme
from ..painting.thumbnail import paint_sample

SAMPLE_SIZE = QSize(42, 22)
_SIDE = 5  # of the board in the picture of a rule for the whole board


def sample_icon(kind: RuleKind, palette: QPalette, size: QSize = SAMPLE_SIZE) -> QIcon:
    key, pixmap = f"{kind.name} {size.width()} {palette.base().color().name()}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        QPixmapCache.insert(key, pixmap := sample_picture(kind, palette, size * 2))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def sample_picture(kind: RuleKind, palette: QPalette, size: QSize) -> QPixmap:
    pixmap = QPixmap(size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        if kind.fewest_cells or isinstance(kind.look, Diagonals | Shade):
            paint_sample(painter, kind, QRectF(pixmap.rect()), Theme.of(palette))
        else:
            _paint_whole_board(painter, kind, QRectF(pixmap.rect()), Theme.of(palette))
    return pixmap


def _paint_whole_board(painter: QPainter, kind: RuleKind, target: QRectF, theme: Theme) -> None:
    """A cell, and those that the rule ties to it."""
    if kind.argument is Argument.VALUES:
        font = painter.font()
        font.setPixelSize(round(0.5 * target.height()))
        painter.setFont(font)
        painter.setPen(theme.muted)
        painter.drawText(target, Qt.AlignmentFlag.AlignCenter, "{1–9}")
        return
    count, own, tied = _tied_cells(kind)
    side = target.height() // count
    left = round(target.center().x() - count / 2 * side)
    for index, (row, column) in enumerate(product(range(count), repeat=2)):
        colour = theme.tint(theme.entered, 0.7) if index in tied else theme.shade(0.16)
        cell = QRectF(left + column * side, row * side, side - 1, side - 1)
        painter.fillRect(cell, theme.ink if index == own else colour)


def _tied_cells(kind: RuleKind) -> tuple[int, int | None, set[int]]:
    """The side of a small board that takes the rule, a cell, and those that are tied to it."""
    for board in (Custom(_SIDE, _SIDE), MagicSquare(_SIDE), MagicSquare(4), Sudoku(4)):
        with suppress(PuzzleError):
            rule, side = board.add_rule(kind.example), board.shape[0]
            if labels := rule.labels:
                return side, None, {at for at, each in enumerate(labels) if each == labels[0]}
            every = list(board.stated_constraints())
            # A rule that only reshapes the type's lines has no constraints of its own.
            stated = [each for each in every if each.rule == rule] or [
                each for each in every if kind.reshapes and isinstance(each, Sum)
            ]
            groups = [group for each in stated for group in each.groups.indices.tolist()]
            for own in (side**2 // 2, 1):
                if tied := {cell for group in groups if own in group for cell in group} - {own}:
                    return side, own, tied
    return _SIDE, None, set()

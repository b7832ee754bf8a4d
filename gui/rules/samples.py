"""Icons that show how each kind of rule is drawn."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPalette, QPixmap

from matrixpuzzles.rules.rule import RuleKind

from ..painting.theme import Theme
from ..painting.thumbnail import paint_sample

SAMPLE_SIZE = QSize(42, 22)


def sample_icon(kind: RuleKind, palette: QPalette) -> QIcon:
    pixmap = QPixmap(SAMPLE_SIZE * 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_sample(painter, kind, QRectF(pixmap.rect()), Theme.of(palette))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon

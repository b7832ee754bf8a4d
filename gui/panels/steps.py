"""The steps of a solve path, as a list and as a profile of their ratings."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from matrixpuzzles.logic.deduction import LEVELS, level_of
from matrixpuzzles.logic.solve_path import SolvePath
from matrixpuzzles.logic.step import Kind, Step
from matrixpuzzles.model.cells import cell_name
from matrixpuzzles.model.units import WHOLE, exact_text

from ..painting.theme import Theme, Tone
from ..widgets import named, plain_tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_NUMBER, _TECHNIQUE, _EFFECT, _RATING = _COLUMNS = range(4)
_TONES = dict(zip(LEVELS, (Tone.QUIET, Tone.FOCUS, Tone.WARNING, Tone.ERROR), strict=True))
_LOWEST_PEAK = LEVELS["medium"]  # so that an easy path looks low
_WIDEST_BAR = 12
_PADDING = 10  # pixels of a column that are not for its text
_SMALLEST_NAME = 0.8  # of the usual text


def _colour_of(step: Step) -> QColor:
    return Theme.of(QApplication.palette()).toned(_TONES[level_of(step.rating)])


def _bold_font() -> QFont:
    font = QFont()
    font.setBold(True)
    return font


def _effect(step: Step, has_values: bool) -> str:
    if step.kind is not Kind.DEDUCTION:
        return ""
    if step.place:
        placed = str(step.place[0]) if has_values else cell_name(step.place[0].cell)
        return placed + "…" * (len(step.place) > 1)
    cell, value = step.remove[0]
    return f"{cell_name(cell)}≠{exact_text(value)}" + "…" * (len(step.remove) > 1)


class StepModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._steps: Sequence[Step] = ()
        self._bold: set[int] = set()
        self._has_values, self.unit = True, WHOLE

    def show(self, path: SolvePath | None) -> None:
        """A path that has only grown keeps its selection."""
        steps, known = path.steps if path else (), len(self._steps)
        is_same = 0 < known <= len(steps) and steps[0] is self._steps[0]
        if path and steps:
            self._has_values, hardest = path.board_before(0).has_values, path.hardest
            self.unit = path.board_before(0).unit
            stand_out = path.is_whole and 3 * len(hardest) <= len(steps)
            self._bold = {*path.gaps, *(hardest if stand_out else ())}
        if not is_same:
            self.beginResetModel()
            self._steps = steps
            self.endResetModel()
        elif len(steps) > known:
            self.beginInsertRows(_ROOT, known, len(steps) - 1)
            self._steps = steps
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._steps)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_COLUMNS)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        step = self._steps[row]
        if role == _Role.DisplayRole:
            number = "" if step.kind is Kind.REMARK else str(row + 1)
            rating = f"{step.rating:.1f}" if step.kind is Kind.DEDUCTION else ""
            effect = _effect(step.for_people(self.unit), self._has_values)
            return (number, step.technique, effect, rating)[column]
        if role == _Role.ForegroundRole:
            if column == _RATING or (column == _TECHNIQUE and step.kind is Kind.REVEAL):
                return _colour_of(step)
            return None if column == _TECHNIQUE else QApplication.palette().placeholderText()
        if role == _Role.FontRole and row in self._bold and column in (_TECHNIQUE, _RATING):
            return _bold_font()
        if role == _Role.TextAlignmentRole and column in (_NUMBER, _RATING):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return plain_tip(step.technique) if role == _Role.ToolTipRole else None


class _NameFitter(QStyledItemDelegate):
    """A long name is set smaller, since its end is what tells it from its kin."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        font, room = QFont(option.font), option.rect.width() - _PADDING
        smallest = _SMALLEST_NAME * font.pointSizeF()
        while 0 < room < QFontMetrics(font).horizontalAdvance(option.text):
            if font.pointSizeF() <= smallest:
                break
            font.setPointSizeF(font.pointSizeF() - 0.25)
        option.font = font


class StepList(QTreeView):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        named(self, "Steps")
        self._model = StepModel(self)
        self.setModel(self._model)
        self.setItemDelegateForColumn(_TECHNIQUE, _NameFitter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(_TECHNIQUE, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self.chosen)

    @property
    def row(self) -> int | None:
        return next((each.row() for each in self.selectionModel().selectedRows()), None)

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row, _TECHNIQUE))
        self.scrollTo(self.currentIndex(), QTreeView.ScrollHint.PositionAtCenter)
        self.setFocus()

    def show_path(self, path: SolvePath | None) -> None:
        self._model.show(path)
        steps = [step.for_people(self._model.unit) for step in path.steps] if path else []
        effect = max((_effect(step, has_values=True) for step in steps), key=len, default="")
        plain, bold = self.fontMetrics(), QFontMetrics(_bold_font())
        self.setColumnWidth(_NUMBER, plain.horizontalAdvance(str(len(steps))) + _PADDING)
        self.setColumnWidth(_EFFECT, plain.horizontalAdvance(effect) + _PADDING)
        self.setColumnWidth(_RATING, bold.horizontalAdvance("8.8") + _PADDING)
        self.viewport().update()


class Profile(QWidget):
    """A bar for each step, as high as its rating. Of steps that share a bar, the hardest counts."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Ratings of the steps")
        self.setToolTip("Each step's rating. Click one to see it")
        self.setFixedHeight(44)
        self._steps: Sequence[Step] = ()
        self._current: int | None = None

    def show_steps(self, steps: Sequence[Step], current: int | None) -> None:
        self._steps, self._current = steps, current
        self.update()

    def _bars(self) -> list[range]:
        count = len(self._steps)
        share = max(1, ceil(2 * count / max(self.width(), 2)))
        return [range(start, min(start + share, count)) for start in range(0, count, share)]

    def _hardest(self, bar: range) -> int:
        return max(bar, key=lambda index: self._steps[index].rating)

    def _pitch(self, bars: Sequence[range]) -> float:
        return min(_WIDEST_BAR, self.width() / max(len(bars), 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, bars, height = Theme.of(self.palette()), self._bars(), self.height()
        pitch = self._pitch(bars)
        peak = max([_LOWEST_PEAK, *(each.rating for each in self._steps)])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(bars):
                step = self._steps[self._hardest(bar)]
                whole = QRectF(index * pitch, 0, pitch - min(1, pitch / 4), height)
                is_easy = step.rating < LEVELS["easy"]
                colour = theme.shade(0.32) if is_easy else _colour_of(step)
                if self._current in bar:
                    painter.fillRect(whole, theme.shade(0.16))
                    colour = theme.ink
                painter.fillRect(whole.adjusted(0, height * (1 - step.rating / peak), 0, 0), colour)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if bars := self._bars():
            index = int(event.position().x() / self._pitch(bars))
            self.picked.emit(self._hardest(bars[min(max(index, 0), len(bars) - 1)]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

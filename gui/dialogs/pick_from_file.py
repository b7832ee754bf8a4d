"""Picking one of the many puzzles in a file."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QTableView,
    QWidget,
)

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.formats.scan_results import Batch, Found, Single
from matrixpuzzles.session.session import Session

from ..document import title_of
from ..painting.thumbnail import thumbnail
from ..widgets import label, named

Index = QModelIndex | QPersistentModelIndex
_COLUMNS = ("Line", "Given", "Puzzle")
_PICTURE_SIDE = 280
_ROOT = QModelIndex()


class FoundPuzzles(QAbstractTableModel):
    """One row a puzzle. A batch stays as arrays, so a million rows cost no more than their file."""

    def __init__(self, found: Sequence[Found]) -> None:
        super().__init__()
        self._found = found
        counts = (len(each) if isinstance(each, Batch) else 1 for each in found)
        self._starts = [0, *accumulate(counts)]

    def at(self, row: int) -> Single | PuzzleError:
        place = bisect_right(self._starts, row) - 1
        found, index = self._found[place], row - self._starts[place]
        if isinstance(found, Batch):
            return Single(Session(found.puzzle(index)), int(found.lines[index]))
        return found

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._starts[-1]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return _COLUMNS[section] if orientation is Qt.Orientation.Horizontal else section + 1

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        found = self.at(index.row())
        if isinstance(found, PuzzleError):
            return (found.line, "", f"Cannot be read: {found.cause}")[index.column()]
        puzzle = found.session.puzzle
        return (found.line, int(puzzle.pinned.sum()), title_of(puzzle))[index.column()]


class PickFromFileDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, puzzles: FoundPuzzles) -> None:
        super().__init__(parent)
        self.setWindowTitle("Pick a Puzzle")
        self._puzzles = puzzles
        self.table = self._table()
        self._picture = named(label(), "Preview")
        self._picture.setFixedSize(_PICTURE_SIDE, _PICTURE_SIDE)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Open | standard.Cancel)
        self._open = buttons.button(standard.Open)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.setSpacing(12)
        layout.addWidget(label(f"{name} holds {puzzles.rowCount():,} puzzles."), 0, 0, 1, 2)
        layout.addWidget(self.table, 1, 0)
        layout.addWidget(self._picture, 1, 1, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(buttons, 2, 0, 1, 2)
        self.resize(740, 440)
        self.table.selectionModel().currentRowChanged.connect(self._preview)
        self.table.doubleClicked.connect(self._open.click)
        self.table.selectRow(0)

    @property
    def picked(self) -> Single | PuzzleError:
        return self._puzzles.at(max(0, self.table.currentIndex().row()))

    def _table(self) -> QTableView:
        table = named(QTableView(showGrid=False), "Puzzles")
        table.setTabKeyNavigation(False)
        table.setModel(self._puzzles)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        header = table.horizontalHeader()
        header.setDefaultSectionSize(70)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        table.verticalHeader().hide()
        return table

    def _preview(self) -> None:
        picked, scale = self.picked, self.devicePixelRatioF()
        self._open.setEnabled(isinstance(picked, Single))
        if isinstance(picked, PuzzleError):
            self._picture.setText(str(picked))
            return
        image = thumbnail(picked.session.puzzle, round(_PICTURE_SIDE * scale), self.palette())
        image.setDevicePixelRatio(scale)
        self._picture.setPixmap(QPixmap.fromImage(image))

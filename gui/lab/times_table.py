"""The table of an experiment's times."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from matrixpuzzles.lab.findings import COLUMNS, Findings, row_as_text

_HEADINGS = ("method", *COLUMNS)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class TimesTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, len(_HEADINGS))
        self._lines: list[list[str]] = []
        self.setAccessibleName("Times by size")
        self.setHorizontalHeaderLabels(_HEADINGS)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(_RIGHT)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)

    def show_rows(self, findings: Findings) -> None:
        """By size, so that the methods stand side by side and new rows come last."""
        by_size, bar = sorted(findings.rows, key=lambda row: row.size), self.verticalScrollBar()
        self._lines = [[findings.label(row.method), *row_as_text(row)] for row in by_size]
        follow = len(by_size) > self.rowCount() and bar.value() == bar.maximum()
        self.setRowCount(len(by_size))
        for index, line in enumerate(self._lines):
            for column, text in enumerate(line):
                item = QTableWidgetItem(text)
                item.setTextAlignment(_RIGHT)
                self.setItem(index, column, item)
        self._fit_columns()
        if follow:
            self.scrollToBottom()

    def _fit_columns(self) -> None:
        """Each gets what its text needs, and an equal share of the rest. No figure is cut."""
        header, columns = self.horizontalHeader(), range(self.columnCount())
        needs = [
            max(self.sizeHintForColumn(each), header.sectionSizeHint(each)) for each in columns
        ]
        spare = max(0, self.viewport().width() - sum(needs)) // len(needs)
        for column, need in enumerate(needs):
            self.setColumnWidth(column, need + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def copy(self) -> None:
        """All of it under its headings, with tabs between the cells."""
        lines = ("\t".join(line) + "\n" for line in (_HEADINGS, *self._lines))
        QGuiApplication.clipboard().setText("".join(lines))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):  # Qt would copy the current cell alone
            self.copy()
        else:
            super().keyPressEvent(event)

"""What the user sees of an error that nobody expected."""

import platform
import traceback
from importlib.metadata import version
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout

from matrixpuzzles import faults
from matrixpuzzles.printable import printable_lines

from ..widgets import button, label, named

_MOST_REPORTS = 10  # a fault in painting comes again and again


class ErrorReportDialog(QDialog):
    def __init__(self) -> None:
        super().__init__(QApplication.activeModalWidget() or QApplication.activeWindow())
        self.setWindowTitle("Something Went Wrong")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = named(QPlainTextEdit(readOnly=True), "Error report")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setPlainText(
            f"Matrix Puzzles {version('matrixpuzzles')}, Python {platform.python_version()}, "
            f"Qt {qVersion()}, {platform.system()} {platform.release()}\n"
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.copy = button("Copy Report", "Put the report on the clipboard", self._copy)
        buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(label("Matrix Puzzles met an unexpected error. Your work is still here."))
        layout.addWidget(self.text)
        layout.addWidget(buttons)
        self.resize(680, 400)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())


class ErrorReporter(QObject):
    """Its `hook` stands in for `sys.excepthook`. Errors gather in one modeless dialog."""

    _raised = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.dialog: ErrorReportDialog | None = None
        self._reports: set[str] = set()
        # Queued, since the error may come from another thread or from the midst of painting.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        faults.report(error)
        self._raised.emit(printable_lines("".join(traceback.format_exception(kind, error, trace))))

    def _show(self, report: str) -> None:
        if self.dialog is None:
            self.dialog, self._reports = ErrorReportDialog(), set()
            self.dialog.destroyed.connect(self._forget)
            self.dialog.show()
        if report not in self._reports and len(self._reports) < _MOST_REPORTS:
            self._reports.add(report)
            self.dialog.text.appendPlainText(report)

    def _forget(self) -> None:
        self.dialog = None

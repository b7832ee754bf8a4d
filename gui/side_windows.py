"""The windows that stay open beside the main one. Each is made when it is first asked for."""

from __future__ import annotations

from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMessageBox

from matrixpuzzles.model.puzzle import MatrixPuzzle

if TYPE_CHECKING:
    from .help.window import HelpWindow
    from .lab.panel import LabPanel

_LAB_SIZE = QSize(1080, 660)


class SideWindows(QObject):
    lab_busy_changed = Signal(bool)  # other work would show in its times

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.help: HelpWindow | None = None
        self.lab: LabPanel | None = None

    @property
    def is_lab_busy(self) -> bool:
        return self.lab is not None and self.lab.busy

    def show_help(self, topic: str) -> None:
        self._help().show_topic(topic)

    def show_type_help(self, puzzle: MatrixPuzzle) -> None:
        self._help().show_type(puzzle)

    def show_technique(self, name: str) -> None:
        self._help().show_technique(name)

    def _help(self) -> HelpWindow:
        from .help.window import HelpWindow

        self.help = self.help or HelpWindow(self._window)
        return self.help

    def show_lab(self, type_name: str, method: str, export_folder: Path) -> None:
        if self.lab is None:
            # On this thread, though it is slow: pyqtgraph makes Qt objects as it is imported.
            QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            try:
                from .lab.panel import LabPanel
            finally:
                QGuiApplication.restoreOverrideCursor()
            self.lab = LabPanel(self._window)
            self.lab.busy_changed.connect(self.lab_busy_changed)
            self.lab.setWindowFlag(Qt.WindowType.Window)
            self.lab.setWindowTitle("Lab")
            self.lab.resize(_LAB_SIZE.boundedTo(self._window.size()))
        self.lab.export_folder = export_folder
        self.lab.choose_type(type_name, method)
        self.lab.show()
        self.lab.raise_()
        self.lab.activateWindow()

    def show_about(self) -> None:
        text = (
            f"<h3>Matrix Puzzles {version('matrixpuzzles')}</h3>"
            "<p>A workbench for magic squares, Sudoku, Kakuro and other number grids, and for "
            "puzzles of your own.</p>"
        )
        QMessageBox.about(self._window, "About Matrix Puzzles", text)

    def shutdown(self) -> None:
        if self.lab:
            self.lab.stop()

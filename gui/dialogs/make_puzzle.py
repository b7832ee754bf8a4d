"""The dialog that turns a board into a puzzle."""

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.generator.from_solution import Carve
from matrixpuzzles.generator.symmetry import symmetries_of
from matrixpuzzles.model.puzzle import MatrixPuzzle

from ..document import as_sentence
from ..widgets import add_field, form, label, named, set_role
from ..work.worker import Worker

_PROMISE = "Cells are emptied, and the rest pinned, so that this board is the only solution."
_FIRST_STEP = "The board is solved first, around its pins. "


class MakePuzzleDialog(QDialog):
    """It is accepted once `puzzle` is made. Until then, Stop returns to the choices."""

    def __init__(self, parent: QWidget, solution: MatrixPuzzle, levels: tuple[str, ...]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make a Puzzle")
        self._solution, self.worker = solution, Worker(self)
        self.puzzle: MatrixPuzzle | None = None
        self.level, self.symmetry = QComboBox(), QComboBox()
        self.level.addItems(levels)
        self.level.setCurrentText("medium")
        self.symmetry.addItems(symmetries_of(solution.shape))
        promise = _PROMISE if solution.is_solved else _FIRST_STEP + _PROMISE
        fields, self.description = form(), label(promise, "muted")
        add_field(fields, "&Level", self.level)
        add_field(fields, "S&ymmetry", self.symmetry, "Of the cells that are given")
        for box in (self.level, self.symmetry):
            fields.setRowVisible(box, bool(levels))
        self._bar = named(QProgressBar(maximum=0, textVisible=False), "Making a puzzle")
        self._bar.setFixedHeight(8)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self._buttons.addButton("Make", QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 18, 18, 14)
        layout.setSpacing(12)
        layout.addLayout(fields)
        for widget in (self.description, self._bar, self._buttons):
            layout.addWidget(widget)
        self.go.setDefault(True)
        self.setMinimumWidth(400)
        self.worker.busy_changed.connect(self._show_busy)
        self._show_busy(False)

    def accept(self) -> None:
        job = Carve(self._solution, self.level.currentText(), self.symmetry.currentText())
        self.worker.drive(job, lambda job: job.puzzle, done=self._take, refused=self._refuse)

    def reject(self) -> None:
        if self.worker.busy:
            self.worker.cancel()
        else:
            super().reject()

    def _show_busy(self, busy: bool) -> None:
        for widget in (self.level, self.symmetry, self.go):
            widget.setEnabled(not busy)
        self._bar.setVisible(busy)
        cancel = self._buttons.button(QDialogButtonBox.StandardButton.Cancel)
        cancel.setText("Stop" if busy else "Cancel")

    def _take(self, puzzle: MatrixPuzzle) -> None:
        self.puzzle = puzzle
        super().accept()

    def _refuse(self, error: PuzzleError) -> None:
        self.description.setText(as_sentence(str(error)))
        set_role(self.description, "problem")


def shortfall(puzzle: MatrixPuzzle, wanted: str) -> str:
    """What to say of a puzzle that is not of the wanted level."""
    return (
        f"No {wanted} puzzle was found on this board. This one is "
        f"{puzzle.about.level or 'not rated'}, and has exactly one solution."
    )

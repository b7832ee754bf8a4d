"""What the dialogs for printing share: the choice of a layout, its preview, and the output."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPageLayout
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.limits import PER_PAGE
from matrixpuzzles.model.puzzle import MatrixPuzzle

from ..dialogs.questions import file_to_write
from ..document import as_sentence, file_stem, title_of
from ..widgets import add_field, form, label, set_role
from ..work.waiting import Cancelled, wait_for
from ..work.worker import Worker
from .pictures import PAPERS, page_for, print_to_file, room_on, usual_paper
from .preview import Preview
from .printer import print_sheets
from .sheets import Design, Sheet, sheets_of

Puzzles = Sequence[MatrixPuzzle]

_MILLIMETRES_PER_POINT = 25.4 / 72
_SMALLEST_TO_WRITE_IN = 5.5  # millimetres


class PagesDialog(QDialog):
    """A subclass says what is on the pages, and calls `refresh` when that changes."""

    stem = "booklet"  # of the file, for several puzzles

    def __init__(self, parent: QWidget | None, title: str, folder: Path | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._folder, self.outcome, self._worker = folder or Path.home(), "", Worker(self)
        self.heading = QLineEdit(placeholderText="none", maxLength=200)
        self.per_page, self.paper = QSpinBox(minimum=1, maximum=PER_PAGE), QComboBox()
        for name in PAPERS:
            self.paper.addItem(name.capitalize(), name)
        self.paper.setCurrentIndex(self.paper.findData(usual_paper()))
        self.with_solutions = QCheckBox("&Solutions at the back")
        self.asks_name = QCheckBox("Lines for a &name and a date")
        self.preview, self.status = Preview(), label(role="muted")
        self.fields, self.side = form(), QVBoxLayout()
        self._lay_out()
        self.heading.textChanged.connect(self.refresh)
        self.per_page.valueChanged.connect(self.refresh)
        self.paper.currentIndexChanged.connect(self.refresh)
        self.with_solutions.toggled.connect(self.refresh)
        self.asks_name.toggled.connect(self.refresh)

    def puzzles(self) -> Puzzles:
        """Empty while there are none."""
        raise NotImplementedError

    def solutions(self, *, for_preview: bool) -> Puzzles:
        """A preview must not wait for them, and takes any stand-ins."""
        raise NotImplementedError

    def design(self) -> Design:
        return Design(self.per_page.value(), self.heading.text(), self.asks_name.isChecked())

    def _lay_out(self) -> None:
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.save = self.buttons.addButton("Save as P&DF…", role)
        self.print = self.buttons.addButton("&Print…", role)
        self.save.clicked.connect(lambda: self._finish(self._save))
        self.print.clicked.connect(lambda: self._finish(self._print))
        self.buttons.rejected.connect(self.reject)
        add_field(self.fields, "&Heading", self.heading)
        add_field(self.fields, "Puzzles to a pa&ge", self.per_page)
        add_field(self.fields, "Pape&r", self.paper)
        for switch in (self.with_solutions, self.asks_name):
            self.fields.addRow("", switch)
        self.side.setSpacing(12)
        self.fields.setVerticalSpacing(8)
        self.side.addLayout(self.fields)
        self.side.addStretch()
        self.side.addWidget(self.status)
        self.side.addWidget(self.buttons)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(18)
        layout.addLayout(self.side)
        layout.addWidget(self.preview, 1)
        self.print.setDefault(True)

    def open_wide(self) -> None:
        """Qt would keep to two thirds of the screen, at the cost of the preview."""
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.95))

    def say(self, text: str, *, is_problem: bool = False) -> None:
        self.status.setText(text)
        set_role(self.status, "problem" if is_problem else "muted")

    def refuse(self, error: PuzzleError) -> None:
        self._worker.cancel()
        self.say(as_sentence(str(error)), is_problem=True)

    def refresh(self) -> None:
        puzzles = self.puzzles()
        for each in (self.save, self.print):
            each.setEnabled(bool(puzzles))
        if not puzzles:
            self._worker.cancel()
            self.preview.show_sheets((), QPageLayout())
            return
        page, lay_out = self._page(), self._layout(for_preview=True)
        show = partial(self._show, len(puzzles), page)
        self._worker.call(lambda: lay_out(room_on(page)), show, self.refuse)

    def _page(self) -> QPageLayout:
        return page_for(self.puzzles(), self.per_page.value(), self.paper.currentData())

    def _layout(self, *, for_preview: bool) -> partial[list[Sheet]]:
        """It takes the room on a page, and may run on any thread."""
        wanted = self.with_solutions.isChecked()
        solutions = self.solutions(for_preview=for_preview) if wanted else None
        return partial(sheets_of, self.puzzles(), solutions, self.design())

    def _show(self, count: int, page: QPageLayout, sheets: list[Sheet]) -> None:
        self.preview.show_sheets(sheets, page)
        text = f"{_counted(count, 'puzzle')} on {_counted(len(sheets), 'page')}."
        cell = min(s.smallest_cell for s in sheets if not s.has_answers) * _MILLIMETRES_PER_POINT
        if cell < _SMALLEST_TO_WRITE_IN and min(count, self.per_page.value()) > 1:
            text += f" Some cells are only {cell:.1f} mm wide: put fewer puzzles on a page."
        self.say(text)

    def _finish(self, output: Callable[[], str]) -> None:
        try:
            with suppress(Cancelled):
                self.outcome = output()
                self.accept()
        except PuzzleError as error:
            self.refuse(error)

    def _save(self) -> str:
        puzzles, page, lay_out = self.puzzles(), self._page(), self._layout(for_preview=False)
        stem = file_stem(puzzles[0]) if len(puzzles) == 1 else self.stem
        path = file_to_write(self, "Save as PDF", self._folder / f"{stem}.pdf", {".pdf": "PDF"})
        wait_for(
            self,
            f"Writing {path.name}…",
            lambda task: print_to_file(lay_out(room_on(page)), page, path, task.halt.is_set),
            stoppable=True,
        )
        return f"Saved as {path.name}."

    def _print(self) -> str:
        name = self.heading.text() or title_of(self.puzzles()[0])
        return print_sheets(self, name, self._page(), self._layout(for_preview=False))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

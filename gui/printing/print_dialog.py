"""The Print dialog, for one puzzle or a booklet."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.result import Status
from matrixpuzzles.search.run import Search
from matrixpuzzles.session.notes import Note

from ..work.waiting import Cancelled, wait_for
from ..work.worker import Task
from .pages_dialog import PagesDialog, Puzzles
from .sheets import Design

_SECONDS_TO_SOLVE = 30


class PrintDialog(PagesDialog):
    def __init__(
        self,
        parent: QWidget | None,
        puzzles: Puzzles,
        folder: Path | None = None,
        notes: Mapping[Cell, Note] | None = None,
    ) -> None:
        super().__init__(parent, "Print" if len(puzzles) == 1 else "Print a Booklet", folder)
        self._puzzles, self._notes = puzzles, notes or {}
        self.with_work = QCheckBox(
            "&Entries, marks and colours too" if notes else "&Entries too, not only the givens"
        )
        self.fields.addRow("", self.with_work)
        self.setTabOrder(self.asks_name, self.with_work)
        self.fields.setRowVisible(self.per_page, len(puzzles) > 1)
        self.per_page.setValue(min(4, len(puzzles)))
        self.with_solutions.setChecked(len(puzzles) > 1)
        self.with_work.toggled.connect(self.refresh)
        self.open_wide()
        self.refresh()

    def puzzles(self) -> Puzzles:
        if self.with_work.isChecked():
            return self._puzzles
        return [each.pins_only() for each in self._puzzles]

    def design(self) -> Design:
        return replace(super().design(), notes=self._notes if self.with_work.isChecked() else {})

    def solutions(self, *, for_preview: bool) -> Puzzles:
        if for_preview:
            return self._puzzles
        return wait_for(self, "Solving…", lambda task: _solved(self._puzzles, task), stoppable=True)


def _solved(puzzles: Puzzles, task: Task) -> list[MatrixPuzzle]:
    solutions = []
    for number, puzzle in enumerate(puzzles, 1):
        with closing(Search(puzzle.pins_only())) as search:
            search.run(_SECONDS_TO_SOLVE, task.halt.is_set)
            result = search.result()
        if task.halt.is_set():
            raise Cancelled
        if result.status is not Status.SOLVED:
            fault = "has no solution" if result.conflict else "was not solved in time"
            raise PuzzleError(f"puzzle {number} {fault}: print without solutions, or leave it out")
        solutions.append(result.puzzle)
    return solutions

"""Taking a puzzle away: as another format, as a link, as a result in words, or on paper."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.formats.scan_results import Batch, Found, Single
from matrixpuzzles.formats.writing import FORMATS, Format, as_line, link_to, losses, write
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Session

from ..dialogs.questions import answered, ask, files_to_open
from ..document import Document, MessageTone
from ..preferences import Preferences
from ..search_report import RESULT_SUFFIX, write_result
from ..work.solving import Solving
from ..work.waiting import wait_for
from .reading import read_all
from .saving import destination

if TYPE_CHECKING:
    from ..printing.worksheet import WorksheetDialog

LINK, LINE = ".fpuzzles", ".sdm"  # the formats that the clipboard gets
_MOST_IN_A_BOOKLET = 500


class Exporter:
    def __init__(
        self, window: QWidget, document: Document, preferences: Preferences, solving: Solving
    ) -> None:
        self._window, self._document = window, document
        self._preferences, self._solving = preferences, solving

    def menu(self, run: Callable[[Callable[[], object]], object]) -> QMenu:
        made = QMenu("&Export", self._window)
        for form in FORMATS:
            text = f"{form.label} ({form.suffix})…"
            made.addAction(text, partial(run, partial(self.export, form))).setData(form.suffix)

        def enable() -> None:
            for action in (each for each in made.actions() if each.data()):
                action.setEnabled(self.suits(action.data()))

        made.aboutToShow.connect(enable)
        return made

    def suits(self, suffix: str) -> bool:
        puzzle = self._document.session.puzzle
        return any(form.suffix == suffix and form.suits(puzzle) for form in FORMATS)

    def export(self, form: Format) -> None:
        session = self._accepted_for(form.suffix, "Export Anyway")
        path = self._destination("Export", form.suffix, form.label)
        wait_for(self._window, f"Writing {path.name}…", lambda _: write([session], path))
        self._document.say(f"Exported as {path.name}.", MessageTone.GOOD)

    def copy_line(self) -> None:
        QApplication.clipboard().setText(as_line(self._accepted_for(LINE, "Copy Anyway").puzzle))
        self._document.say("The line is on the clipboard.", MessageTone.GOOD)

    def copy_link(self, *, for_sudokupad: bool) -> None:
        puzzle = self._accepted_for(LINK, "Copy Anyway").puzzle
        make = partial(link_to, puzzle, for_sudokupad=for_sudokupad)
        link = wait_for(self._window, "Solving, for the link…", lambda _: make())
        QApplication.clipboard().setText(link.text)
        if link.has_solution:
            self._document.say(
                "The link is on the clipboard. It carries the solution.", MessageTone.GOOD
            )
        else:
            self._document.say(
                "The link is on the clipboard. It carries no solution, since the puzzle was not "
                "found to have exactly one."
            )

    def save_result(self) -> None:
        if self._solving.latest is None:
            raise PuzzleError("there is no result yet: press Solve first")
        result = self._solving.latest.result
        path = self._destination("Save the Result", RESULT_SUFFIX, "Text")
        wait_for(self._window, f"Writing {path.name}…", lambda _: write_result(result, path))
        self._document.say(f"The result is stored in {path.name}.", MessageTone.GOOD)

    def print_puzzle(self) -> None:
        session = self._document.snapshot()()
        self._print([session.puzzle], session.notes)

    def print_booklet(self) -> None:
        paths = files_to_open(self._window, self._preferences.folder, several=True)
        found = [each for path in paths for each in read_all(self._window, path, path.name)]
        puzzles = list(islice(_puzzles(found), _MOST_IN_A_BOOKLET + 1))
        if len(puzzles) > _MOST_IN_A_BOOKLET:
            question = f"Print the first {_MOST_IN_A_BOOKLET} puzzles?"
            ask(self._window, question, "That is as many as a booklet holds.", "Go On")
        self._print(puzzles[:_MOST_IN_A_BOOKLET])

    def make_worksheet(self) -> None:
        if (dialog := self._worksheet).exec():
            news = f"{dialog.outcome} Its seed is {dialog.seed.text()}."
            self._document.say(news, MessageTone.GOOD)

    @cached_property
    def _worksheet(self) -> "WorksheetDialog":
        """It is kept with its rows, to print what was saved or to make a second sheet like it."""
        from ..printing.worksheet import WorksheetDialog  # slow to load, and seldom needed

        kind = type(self._document.session.puzzle)
        return WorksheetDialog(self._window, kind, self._preferences.folder)

    def _destination(self, title: str, suffix: str, label: str) -> Path:
        return destination(self._window, self._document, self._preferences, title, suffix, label)

    def _print(
        self, puzzles: Sequence[MatrixPuzzle], notes: Mapping[Cell, Note] | None = None
    ) -> None:
        from ..printing.print_dialog import PrintDialog  # it loads the system's printing libraries

        with answered(
            PrintDialog(self._window, puzzles, self._preferences.folder, notes)
        ) as dialog:
            self._document.say(dialog.outcome, MessageTone.GOOD)

    def _accepted_for(self, suffix: str, consent: str) -> Session:
        """The session to write, once the user has agreed to what the format would drop."""
        snapshot = self._document.snapshot()
        session, dropped = wait_for(
            self._window, "Preparing…", lambda _: (taken := snapshot(), losses(taken, suffix))
        )
        if dropped:
            ask(self._window, "Not everything fits.", "\n".join(dropped), consent)
        return session


def _puzzles(found: list[Found]) -> Iterator[MatrixPuzzle]:
    for each in found:
        if isinstance(each, Batch):
            yield from map(each.puzzle, range(len(each)))
        elif isinstance(each, Single):
            yield each.session.puzzle
        else:
            raise each

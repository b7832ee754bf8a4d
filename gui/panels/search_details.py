"""What a student of search asks to see: the figures, the curve and the population."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.lab.curve_export import KINDS, caption_of, export_curve
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.curve import Point
from matrixpuzzles.search.result import Result, duration_text
from matrixpuzzles.session.session import Change, SearchRecord

from ..dialogs.questions import file_to_write
from ..document import Document, MessageTone, file_stem
from ..preferences import Preferences
from ..widgets import ElidedLabel, button, emphasise, label
from ..work.search_run import Snapshot
from ..work.solving import Solving
from ..work.worker import Worker
from .curve_view import CurveView
from .population_view import PopulationView

_UNKNOWN = "–"
_FIGURES = {
    "Cost": "How far the board is from a solution, whose cost is 0",
    "Time": "Spent searching",
    "Tried": "Candidates tried",
}
_JUDGED_AT_ONCE = 32 * 32  # cells
_QUIET_MILLISECONDS = 200  # typing on starts no work


class _EndedRun(NamedTuple):
    curve: Sequence[Point] = ()
    caption: str = ""


class SearchDetails(QWidget):
    wants_export = Signal(object)  # the command, for the window to run

    def __init__(self, document: Document, solving: Solving, preferences: Preferences) -> None:
        super().__init__()
        self._document, self._solving, self._preferences = document, solving, preferences
        self.figures = {name: ElidedLabel() for name in _FIGURES}
        self.curve, self.population = CurveView(), PopulationView()
        tip = "Save the curve as a table or a picture."
        self.export_button = button(  # it stands beside the heading
            "Export Curve…", tip, lambda: self.wants_export.emit(self.export)
        )
        self._ended = _EndedRun()  # the last search on this puzzle
        self._previous = _EndedRun()  # and the one before that on show
        self._judge = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._timer.timeout.connect(self._judge_board)
        self._lay_out()
        self.population.chosen.connect(solving.show_member)
        solving.began.connect(self._keep_previous_curve)
        solving.ended.connect(self._note_curve)
        solving.state_changed.connect(self._show_search)
        solving.progressed.connect(self._show_search)
        document.changed.connect(self._notice_change)
        self._show_search()

    def export(self) -> None:
        search, points = self._search, self._points
        if search is None:
            return
        settings = search.settings if isinstance(search, SearchRecord) else self._solving.settings
        name = self._preferences.folder / f"{file_stem(self._document.session.puzzle)}-curve"
        path = file_to_write(self, "Export Curve", name, KINDS)
        caption = caption_of(search.method, settings, search.seed)
        export_curve(points, path, caption, *self._previous)
        self._document.say(f"The curve is saved in {path}.", MessageTone.GOOD)

    @property
    def _search(self) -> Result | SearchRecord | None:
        """The one that led to this board, or that Resume would carry on."""
        solving = self._solving
        if solving.latest:
            return solving.latest.result
        return solving.resumed if solving.is_active else solving.unfinished

    @property
    def _points(self) -> Sequence[Point]:
        search = self._search
        return search.points if isinstance(search, SearchRecord) else search.curve if search else ()

    def _lay_out(self) -> None:
        grid, column = QGridLayout(), QVBoxLayout(self)
        grid.setVerticalSpacing(0)
        for place, (name, figure) in enumerate(self.figures.items()):
            emphasise(figure, 1.15)
            figure.setToolTip(_FIGURES[name])
            caption = label(name, "muted", wrap=False)
            caption.setBuddy(figure)
            grid.addWidget(caption, 0, place)
            grid.addWidget(figure, 1, place)
            grid.setColumnStretch(place, 1)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(grid)
        column.addWidget(self.curve, 1)
        column.addWidget(self.population)
        column.addStretch()

    def _show_search(self) -> None:
        search, latest = self._search, self._solving.latest
        self.figures["Time"].setText(duration_text(search.seconds) if search else _UNKNOWN)
        self.figures["Tried"].setText(_count(search.tested) if search else _UNKNOWN)
        self.curve.show_points(self._points, self._previous.curve)
        self.export_button.setEnabled(bool(self._points))
        population = latest.population if latest else None
        self.population.show_population(population, self._solving.member)
        self.population.setVisible(population is not None)
        self._show_cost()

    def _show_cost(self) -> None:
        """That of a chosen member, or the search's best, or after an edit the board as it is."""
        self._judge.cancel()
        self._timer.stop()
        latest, puzzle = self._solving.latest, self._document.session.puzzle
        if (member := self._solving.member) is not None:
            self._write_cost(int(self.population.costs[member]))
        else:
            self._write_cost(latest.result.cost if latest else None)
        if latest is None and self.isVisible():
            if puzzle.board.size <= _JUDGED_AT_ONCE:
                self._write_cost(_cost_of(puzzle))
            else:
                self._timer.start()

    def _judge_board(self) -> None:
        puzzle = self._document.session.puzzle
        self._judge.call(lambda: _cost_of(puzzle), self._write_cost)

    def _write_cost(self, cost: int | None) -> None:
        self.figures["Cost"].setText(_UNKNOWN if cost is None else _count(cost))

    def _note_curve(self, snapshot: Snapshot) -> None:
        result = snapshot.result
        caption = caption_of(result.method, self._solving.settings, result.seed)
        self._ended = _EndedRun(result.curve, caption)

    def _keep_previous_curve(self) -> None:
        if not self._solving.resumed:
            self._previous = self._ended

    def _notice_change(self, change: Change) -> None:
        if Change.PUZZLE in change:
            self._ended = self._previous = _EndedRun()
            self._show_search()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_cost()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._judge.cancel()
        self._solving.show_member(None)


def _cost_of(puzzle: MatrixPuzzle) -> int | None:
    try:
        puzzle.require_complete()
    except PuzzleError:  # such as a Cryptosum that is half typed
        return None
    return puzzle.cost


def _count(number: int) -> str:
    """Short enough for its column: 1,234,567, then 12.3 M, 1.23 G and so on."""
    if number < 10**7:
        return f"{number:,}"
    thousands = min((len(str(number)) - 1) // 3, 6)
    return f"{Decimal(number) / 1000**thousands:.3g} {'MGTPE'[thousands - 2]}"

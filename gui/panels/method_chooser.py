"""The toolbar's choice of a method."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Method
from matrixpuzzles.search.registry import AUTO, find_method, methods_for
from matrixpuzzles.session.session import Change, Session

from ..document import Document
from ..widgets import plain_tip
from ..work.worker import Worker

_QUIET_MILLISECONDS = 200  # typing on starts no work
_FAINT = QColor("#868d9a")  # on light and dark alike


class MethodChooser(QComboBox):
    """The methods for the puzzle's type. A reloaded session brings back the one that it used.

    To say whether it takes the puzzle a method may have to compile a formula, so a worker asks.
    """

    judged = Signal()  # `method` and `refusal` may have changed

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAccessibleName("Method")
        self._document = document
        self._methods: dict[str, Method] = {}
        self._refusals: dict[str, str] = {}
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._timer.timeout.connect(self._ask)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setToolTip("The method that Solve uses")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        document.replaced.connect(self._list_methods)
        document.changed.connect(self._notice_change)
        self._list_methods(document.session)

    @property
    def method(self) -> Method | None:
        """Of the methods that share the chosen name, the one that would take this puzzle."""
        return self._methods.get(self.currentText())

    @property
    def refusal(self) -> str:
        """Why the chosen method cannot take the puzzle, if that is so."""
        return self._refusals.get(self.currentText(), "")

    @property
    def is_asking(self) -> bool:
        return self._timer.isActive() or self._worker.busy

    def shutdown(self) -> None:
        self._timer.stop()
        self._worker.cancel()

    def _list_methods(self, session: Session) -> None:
        self._methods = {each.name: each for each in methods_for(type(session.puzzle))}
        self._refusals = {}
        self.clear()
        self.addItems(list(self._methods))
        self.setCurrentText(session.search.method if session.search else AUTO)
        self._mark_refusals()
        self._timer.start()

    def _notice_change(self, change: Change) -> None:
        if Change.PUZZLE in change:
            self._worker.cancel()
            self._timer.start()

    def _ask(self) -> None:
        self._timer.stop()
        puzzle = self._document.session.puzzle
        self._worker.call(lambda: _verdicts(puzzle), self._take)

    def _take(self, verdicts: tuple[dict[str, Method], dict[str, str]]) -> None:
        willing, self._refusals = verdicts
        self._methods |= willing
        self._mark_refusals()
        self.judged.emit()

    def _mark_refusals(self) -> None:
        """A method that refuses can still be chosen, since the panel then says why."""
        for row, (name, method) in enumerate(self._methods.items()):
            refusal = self._refusals.get(name, "")
            tip = plain_tip(method.summary) + plain_tip(refusal)
            self.setItemData(row, tip, Qt.ItemDataRole.ToolTipRole)
            self.setItemData(row, _FAINT if refusal else None, Qt.ItemDataRole.ForegroundRole)


def _verdicts(puzzle: MatrixPuzzle) -> tuple[dict[str, Method], dict[str, str]]:
    willing, refusals = {}, {}
    for name in (each.name for each in methods_for(type(puzzle))):
        try:
            willing[name] = find_method(name, puzzle)
        except PuzzleError as error:
            refusals[name] = f"The method {error}."
    return willing, refusals

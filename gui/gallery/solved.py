"""Remembers which stored puzzles have been solved by hand."""

from PySide6.QtCore import QObject

from matrixpuzzles.model.cells import Origin
from matrixpuzzles.session.session import Change

from ..document import Document
from ..files.opening import STORED_NAME
from ..preferences import Preferences

_KEY = "solved"
_BETWEEN = "/"  # no file has it in its name


class SolvedPuzzles(QObject):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document)
        self._document, self._preferences = document, preferences
        document.changed.connect(self._notice_change)

    @property
    def names(self) -> set[str]:
        return set(filter(None, self._preferences.text(_KEY).split(_BETWEEN)))

    def forget(self, name: str) -> None:
        self._keep(self.names - {name})

    def _keep(self, names: set[str]) -> None:
        self._preferences.store(_KEY, _BETWEEN.join(sorted(names)))

    def _notice_change(self, change: Change) -> None:
        session = self._document.session
        name = session.preferences.get(STORED_NAME)
        if name and session.playing and Change.BOARD in change and session.history.past:
            puzzle = session.puzzle
            is_own_work = puzzle.entered.any() and Origin.PLACED.value not in puzzle.origins
            if is_own_work and puzzle.is_solved:
                self._keep(self.names | {str(name)})

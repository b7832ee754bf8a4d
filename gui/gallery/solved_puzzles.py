"""Remembers which stored puzzles have been solved by hand."""

from PySide6.QtCore import QObject

from ..document import Document
from ..files.opening import STORED_NAME
from ..preferences import Preferences

_KEY = "solved"
_BETWEEN = "/"  # no file has it in its name


class SolvedPuzzles(QObject):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document)
        self._document, self._preferences = document, preferences

    @property
    def names(self) -> set[str]:
        return set(filter(None, self._preferences.text(_KEY).split(_BETWEEN)))

    def note_win(self) -> None:
        if name := self._document.session.preferences.get(STORED_NAME):
            self._keep(self.names | {str(name)})

    def forget(self, name: str) -> None:
        self._keep(self.names - {name})

    def _keep(self, names: set[str]) -> None:
        self._preferences.store(_KEY, _BETWEEN.join(sorted(names)))

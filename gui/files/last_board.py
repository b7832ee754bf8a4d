"""Remembers the board of a window that closes, for the next launch to return to."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.printable import printable
from matrixpuzzles.storage import make_folder, user_folder, write_atomically

from ..document import Document, Source, Standing, local_path
from ..preferences import Preferences
from .autosave import Autosave
from .autosave_slots import packed, unpacked
from .saving import Saver

_MOST_CELLS = 40_000  # a larger board would slow down every closing and every launch
_FILE_KEY = "last_file"


class LastBoard:
    """It holds nothing that could be lost: unsaved work that is kept stays in its autosave.

    The memory is a copy of the session, or else only the name of its file.
    """

    def __init__(
        self, document: Document, preferences: Preferences, saver: Saver, autosave: Autosave
    ) -> None:
        self._document, self._preferences = document, preferences
        self._saver, self._autosave = saver, autosave
        self._placeholder = document.session
        self._path = user_folder("settings") / "last-board.json"

    def leave(self, window: QWidget) -> None:
        """Return only once the window may close."""
        if self._saver.secure_or_keep():
            self._autosave.keep_for_next_time(window)
            self._forget()
        else:
            self.remember()

    def remember(self) -> None:
        """Changes that are not saved do not come back this way: their file does, as it is."""
        document = self._document
        session, source = document.session, document.source
        if session is self._placeholder and not (source or document.is_modified):
            return
        self._forget()
        if not document.is_modified and session.puzzle.board.size <= _MOST_CELLS:
            with suppress(PuzzleError):  # not worth keeping the window open for
                make_folder(self._path.parent)
                write_atomically(self._path, packed(session.copy(), source))
        elif source and source.is_native:
            self._preferences.store(_FILE_KEY, source.path.as_uri())

    def restore(self) -> Path | None:
        """Show the remembered board, or else give the file to be opened in its place, if any."""
        if where := self._preferences.text(_FILE_KEY):
            self._preferences.store(_FILE_KEY, "")  # it is tried once: it may be gone, or huge
            return local_path(QUrl(where))
        # Set aside meanwhile, so that a board that brings the program down does so only once.
        aside = self._path.with_suffix(".opening")
        try:
            self._path.replace(aside)
        except OSError:
            return None
        try:
            work = unpacked(aside)
        except PuzzleError as error:
            raise PuzzleError(f"the last board could not be brought back: {error}") from None
        source = work.source
        if source and source.was_changed:
            return source.path
        if source and not source.path.exists():
            self._document.replace(work.session, None, Standing.ONLY_HERE)
            self._document.say(_news_of_a_loss(source))
        else:
            self._document.replace(work.session, source)
        with suppress(OSError):
            aside.replace(self._path)
        return None

    @property
    def is_placeholder(self) -> bool:
        """Whether the window still has the board that it was made with."""
        return self._document.session is self._placeholder

    def _forget(self) -> None:
        self._preferences.store(_FILE_KEY, "")
        with suppress(OSError):
            self._path.unlink()


def _news_of_a_loss(source: Source) -> str:
    return f"{printable(source.path.name)} is no longer there. This is the board as you left it."

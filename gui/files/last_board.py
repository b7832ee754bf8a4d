"""Remembers the board that was last worked on, for the next launch to return to."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, QUrl
from PySide6.QtWidgets import QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.printable import printable
from matrixpuzzles.session.session import Change, Session
from matrixpuzzles.storage import make_folder, user_folder, write_atomically

from ..document import Document, MessageTone, Source, Standing, as_sentence, local_path
from ..preferences import Preferences
from .autosave import Autosave
from .autosave_slots import AutosaveSlot, LeftWork, packed, unpacked
from .opening import Opener
from .saving import Saver

_MOST_CELLS = 40_000  # a larger board would slow down every closing and every launch
_AFTER_CHANGE_MILLISECONDS = 1_000
_FILE_KEY, _SLOT_KEY = "last_file", "last_slot"
_AS_LEFT = "This is the board as you left it. It is not saved yet."
# One for all windows, so that the latest board is written last.
_WRITER = ThreadPoolExecutor(1, "last board")


class LastBoard(QObject):
    """It remembers one of three things: a copy of the board as it was last opened or saved, the
    file of a board too large for that, or the autosave of work that the user chose to keep.
    """

    def __init__(
        self,
        document: Document,
        preferences: Preferences,
        opener: Opener,
        saver: Saver,
        autosave: Autosave,
    ) -> None:
        super().__init__(document)
        self._document, self._preferences = document, preferences
        self._opener, self._saver, self._autosave = opener, saver, autosave
        self._copy: Session | None = None
        self._path = user_folder("settings") / "last-board.json"
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_CHANGE_MILLISECONDS)
        self._soon.timeout.connect(self._write)  # a crash leaves no time for it
        document.filed.connect(self._start_anew)
        document.changed.connect(self._notice_mode)

    def leave(self, window: QWidget) -> None:
        """Return only once the window may close."""
        if self._saver.secure_or_keep():
            self._autosave.keep_for_next_time(window)
            self._soon.stop()
            self._note(slot=self._autosave.slot.path.stem).result()
        else:
            self.remember()

    def remember(self) -> None:
        """Changes that are not saved do not come back this way."""
        self._take_copy()
        self._soon.stop()
        if self._document.has_board:
            self._write().result()

    def restore(self) -> Callable[[], None] | None:
        """Show the remembered board. Where a file must be read, this gives the command for it."""
        where, slot = map(self._preferences.text, (_FILE_KEY, _SLOT_KEY))
        if where or slot:
            self._note()  # it is tried once: it may be gone, or huge
            if where:
                return partial(self._opener.open_file, local_path(QUrl(where)))
            self._adopt(AutosaveSlot(slot))
            return None
        if (work := self._read_copy()) is None:
            return None
        source = work.source
        if source and source.was_changed:
            return partial(self._open_changed, source.path, work.session)
        if source and not source.path.exists():
            self._rescue(work.session, f"{printable(source.path.name)} is no longer there.")
        else:
            self._document.replace(work.session, source)
        return None

    def _read_copy(self) -> LeftWork | None:
        # Taken away, so that a board that brings the program down does so only once.
        aside = self._path.with_suffix(".unread")
        try:
            self._path.replace(aside)
        except OSError:
            return None
        try:
            work = unpacked(aside)
        except PuzzleError as error:
            raise PuzzleError(f"the last board could not be brought back: {error}") from None
        aside.unlink(missing_ok=True)
        return work

    def _adopt(self, slot: AutosaveSlot) -> None:
        """Work that is large or damaged is left to recovery, which follows the first paint."""
        with suppress(OSError, PuzzleError):
            if slot.path.stat().st_size <= 10 * _MOST_CELLS and slot.claim():
                self._autosave.adopt(slot, slot.read())
                return
        slot.release()

    def _open_changed(self, path: Path, as_left: Session) -> None:
        try:
            self._opener.open_file(path)
        except PuzzleError as error:
            self._rescue(as_left, as_sentence(str(error)))

    def _rescue(self, as_left: Session, cause: str) -> None:
        """Its file is lost, so this copy may be the only one."""
        self._document.replace(as_left, None, Standing.UNSAVED)
        self._document.say(f"{cause} {_AS_LEFT}", MessageTone.PROBLEM)

    def _start_anew(self) -> None:
        self._copy = None
        self._take_copy()
        self._soon.start()

    def _notice_mode(self, change: Change) -> None:
        if Change.MODE in change and self._document.has_board:
            self._take_copy()
            self._soon.start()

    def _take_copy(self) -> None:
        session = self._document.session
        if not self._document.is_modified and session.puzzle.board.size <= _MOST_CELLS:
            self._copy = session.copy()

    def _write(self) -> Future[None]:
        source = self._document.source
        if self._copy:
            return self._note(copy=self._copy.copy())
        return self._note(file=source.path.as_uri() if source and source.is_native else "")

    def _note(self, *, copy: Session | None = None, file: str = "", slot: str = "") -> Future[None]:
        self._preferences.store(_FILE_KEY, file)
        self._preferences.store(_SLOT_KEY, slot)
        return _WRITER.submit(_store, self._path, copy, self._document.source)


def _store(path: Path, copy: Session | None, source: Source | None) -> None:
    with suppress(OSError, PuzzleError):  # not worth keeping the window open for
        if copy:
            make_folder(path.parent)
            write_atomically(path, packed(copy, source))
        else:
            path.unlink()

"""Saving the session, and making sure that no change is lost unasked."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from matrixpuzzles import library
from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.formats.overwriting import holds_several
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.session import Session
from matrixpuzzles.storage import is_same_file, numbered, write_atomically

from ..dialogs.questions import answered, ask, ask_text, file_to_write
from ..dialogs.type_questions import SaveTypeDialog
from ..document import Document, MessageTone, Source, file_stem, title_of
from ..preferences import Preferences
from ..work.waiting import wait_for
from ..work.worker import Task

_SAVE, _SAVE_AS, _KEEP, _DISCARD = "Save", "Save As…", "Keep for Next Time", "Don't Save"


class Saver(QObject):
    """Like all commands, these raise Cancelled or PuzzleError where they come to nothing."""

    library_changed = Signal()

    def __init__(self, window: QWidget, document: Document, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._document, self._preferences = window, document, preferences

    def save(self) -> None:
        source = self._document.source
        if source and source.is_native and self._may_overwrite(source):
            self.save_to(source.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        kind = (".json", "Matrix Puzzles session")
        self.save_to(destination(self._window, self._document, self._preferences, "Save As", *kind))

    def save_to(self, path: Path) -> None:
        snapshot = self._document.snapshot()

        def write(_: Task) -> tuple[Session, Source]:
            session = snapshot()
            write_atomically(path, encode(session))
            return session, Source.of(path, is_native=True)

        try:
            written, source = wait_for(self._window, f"Saving {path.name}…", write)
        except PuzzleError as error:
            raise PuzzleError(
                f"Not saved. {error}. Your board is still here: try Save As"
            ) from None
        self._document.mark_saved(written, source)
        self._preferences.note_recent_file(source.path)
        self._document.say(f"Saved as {path.name}.", MessageTone.GOOD)

    def save_to_library(self) -> None:
        puzzle = self._document.session.puzzle
        title = ask_text(self._window, "Save to Library", "Title", title_of(puzzle))
        puzzle.about = replace(puzzle.about, title=title or title_of(puzzle))
        stored = wait_for(self._window, "Saving…", lambda _: library.store(_as_set(puzzle)))
        self.library_changed.emit()
        self._document.say(
            f"It is in your library, under the name {stored.name}.", MessageTone.GOOD
        )

    def save_as_type(self) -> None:
        with answered(SaveTypeDialog(self._window, self._document.session.puzzle)) as dialog:
            assert dialog.saved
            name = dialog.saved.name
        self._document.say(
            f"{name} is now among the types in New, to use or share.", MessageTone.GOOD
        )

    def remove_from_library(self, stored: library.StoredPuzzle) -> None:
        question = f"Remove {stored.title[:80]} from your library?"
        ask(self._window, question, "Its file is deleted.", "Remove")
        try:
            stored.path.unlink(missing_ok=True)
        except OSError as error:
            cause = f"cannot delete the file: {error.strerror}"
            raise PuzzleError(cause, source=str(stored.path)) from None
        self.library_changed.emit()

    def secure(self) -> None:
        """Return only once the open work may go: it is saved, or the user gave it up."""
        self._settle("If you do not, they are lost.", _SAVE, _DISCARD)

    def secure_or_keep(self) -> bool:
        """For a window that closes. It tells whether the user would rather keep the work."""
        detail = "Or keep them without a file: the board is back when the program next starts."
        return self._settle(detail, _KEEP, _SAVE, _DISCARD) == _KEEP

    def _settle(self, detail: str, *choices: str) -> str | None:
        self._document.flush()
        if not self._document.is_modified:
            return None
        question = f"Save the changes to {self._document.name[:80]}?"
        answer = ask(self._window, question, detail, *choices)
        if answer == _SAVE:
            self.save()
        return answer

    def _may_overwrite(self, source: Source) -> bool:
        if not source.was_changed:
            return True
        question = f"Another program has changed {source.path.name} since you opened it."
        detail = "Save under another name to keep both."
        return ask(self._window, question, detail, _SAVE_AS, "Overwrite") != _SAVE_AS


def _as_set(puzzle: MatrixPuzzle) -> MatrixPuzzle:
    """The puzzle without anyone's work on it. A board with no pins is kept as a starting point."""
    return puzzle.pins_only() if puzzle.pinned.any() else puzzle


def destination(
    window: QWidget,
    document: Document,
    preferences: Preferences,
    title: str,
    suffix: str,
    label: str,
) -> Path:
    """Ask where to write the open puzzle. It may not replace the collection that it came from."""
    suggestion, source = _suggested_path(document, preferences, suffix), document.source
    path = file_to_write(window, title, suggestion, {suggestion.suffix: label})
    if source and not source.is_native and is_same_file(path, source.path):
        kind = document.session.puzzle.type_name
        if wait_for(window, f"Reading {path.name}…", lambda _: holds_several(path, kind)):
            cause = "it holds other puzzles too, which would be lost: choose another name"
            raise PuzzleError(cause, source=path.name)
    return path


def _suggested_path(document: Document, preferences: Preferences, suffix: str) -> Path:
    source = document.source
    if source is None:
        return preferences.folder / (file_stem(document.session.puzzle) + suffix)
    path = source.path.with_suffix(suffix)
    if path != source.path or source.is_native:
        return path
    return next(each for each in map(path.with_stem, numbered(path.stem)) if not each.exists())

"""The session that a window shows, and the file that it belongs to."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Self
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QObject, QUrl, Signal

from matrixpuzzles.model.cells import capitalised
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.printable import as_prose, printable, printable_lines
from matrixpuzzles.search.contract import SettingValue
from matrixpuzzles.search.result import Result
from matrixpuzzles.session.moves import Move
from matrixpuzzles.session.session import Change, Session
from matrixpuzzles.storage import fingerprint

Finding = tuple[Result, Mapping[str, SettingValue]]


class MessageTone(StrEnum):
    INFO = "info"
    GOOD = "good"
    PROBLEM = "problem"


class Standing(Enum):
    """What would be lost with a session, before any change is made to it."""

    SAFE = auto()  # nothing
    ONLY_HERE = auto()  # a pasted or generated puzzle: worth an autosave, but not a question
    UNSAVED = auto()  # recovered work


@dataclass(frozen=True)
class Source:
    """The file that a session came from, or was last saved to."""

    path: Path
    is_native: bool = False  # one session of ours and no more, so that Save may write over it
    stamp: str = ""  # its fingerprint at the time

    @classmethod
    def of(cls, path: Path, *, is_native: bool) -> Self:
        return cls(path.absolute(), is_native, str(fingerprint(path)))

    @property
    def was_changed(self) -> bool:
        """By another program. A file that is gone has nothing left to lose."""
        now = fingerprint(self.path)
        return now is not None and str(now) != self.stamp


class Document(QObject):
    """Controllers and panels meet here, so that they need not know each other."""

    replaced = Signal(object)  # the new Session, or the same one with a board of another shape
    changed = Signal(object)  # a Change; a new session is every change at once
    filed = Signal()  # the source, or what counts as saved, is different
    flushing = Signal()  # the session is about to be read: put in what is half typed
    said = Signal(str, object)  # a message for the user, and its MessageTone

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.source: Source | None = None
        self.held_back: Finding | None = None  # by a search that is still running
        self._saved_at = _last_move(session)
        self._standing = Standing.SAFE
        self._shape = session.puzzle.shape
        self._is_placeholder = True
        session.listen(self._relay)

    @property
    def name(self) -> str:
        puzzle = self.session.puzzle
        return printable(self.source.path.name) if self.source else title_of(puzzle)

    @property
    def is_modified(self) -> bool:
        moved_on = _last_move(self.session) is not self._saved_at
        return moved_on or self.held_back is not None or self._standing is Standing.UNSAVED

    @property
    def has_board(self) -> bool:
        """Whether it holds more than the untouched board that a window is made with."""
        return not self._is_placeholder or self.source is not None or self.is_modified

    @property
    def needs_autosave(self) -> bool:
        return self.is_modified or self._standing is Standing.ONLY_HERE

    def replace(
        self, session: Session, source: Source | None = None, standing: Standing = Standing.SAFE
    ) -> None:
        self.session.unlisten(self._relay)
        self.session, self.source, self._shape = session, source, session.puzzle.shape
        self._saved_at, self._standing = _last_move(session), standing
        self._is_placeholder = False
        session.listen(self._relay)
        self.replaced.emit(session)
        self.changed.emit(~Change(0))
        self.filed.emit()

    def mark_saved(self, written: Session, source: Source) -> None:
        """`written` is the snapshot that went to the file: the session may have moved on."""
        self.source, self._saved_at, self._standing = source, _last_move(written), Standing.SAFE
        self.filed.emit()

    def flush(self) -> None:
        self.flushing.emit()

    def snapshot(self) -> Callable[[], Session]:
        """A call for any thread. It gives the session as of now, with a running search's best."""
        session, finding = self.session.copy(), self.held_back

        def finish() -> Session:
            if finding:
                session.take_result(*finding)
            return session

        return finish

    def say(self, text: str, tone: MessageTone = MessageTone.INFO) -> None:
        self.said.emit(printable_lines(text), tone)

    def complain(self, problem: Exception | str) -> None:
        self.say(as_sentence(str(problem)), MessageTone.PROBLEM)

    def _relay(self, change: Change) -> None:
        if Change.PUZZLE in change and self.session.puzzle.shape != self._shape:
            # A quarter turn: whatever is kept of the old board's cells would point astray.
            self._shape, change = self.session.puzzle.shape, ~Change(0)
            self.replaced.emit(self.session)
        self.changed.emit(change)


def _last_move(session: Session) -> Move | None:
    return session.history.past[-1] if session.history.past else None


def type_and_size_of(puzzle: MatrixPuzzle) -> str:
    return "{} {}×{}".format(puzzle.label, *puzzle.shape)


def title_of(puzzle: MatrixPuzzle) -> str:
    return " ".join(as_prose(puzzle.about.title).split()) or type_and_size_of(puzzle)


def file_stem(puzzle: MatrixPuzzle) -> str:
    words = re.findall(r"\w+", title_of(puzzle).replace("×", "x").lower())
    return "-".join(words)[:50] or puzzle.type_name


def local_path(url: QUrl) -> Path:
    """The file that a URL names. Qt alone would lose the bytes of a name that is not UTF-8."""
    if sys.platform == "win32":
        return Path(url.toLocalFile())
    escaped = url.path(QUrl.ComponentFormattingOption.FullyEncoded)
    return Path(os.fsdecode(unquote_to_bytes(escaped)))


def as_sentence(text: str) -> str:
    """An error's text, which is written to follow a colon, made to stand alone."""
    text = capitalised(text)
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."

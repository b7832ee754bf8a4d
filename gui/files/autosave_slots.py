"""Where autosaves are kept: one slot a window, locked for as long as its process lives."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QUrl

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.formats.overwriting import is_one_session
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.session import Session
from matrixpuzzles.storage import fingerprint, make_folder, user_folder, write_atomically

from ..document import Source, local_path

# The source travels inside the session's file, so that one rename replaces both.
_PATH, _STAMP = "autosave.path", "autosave.stamp"
_FOREIGN_STAMP = "autosave.foreign-stamp"  # of a file that Save may not write over
_KEPT = "autosave.kept"


@dataclass(frozen=True)
class LeftWork:
    """The work of a window that is gone."""

    session: Session
    source: Source | None
    saved_at: float
    is_kept: bool  # at the user's wish, rather than by a crash


class AutosaveSlot:
    """An autosave is an ordinary saved file. Any thread may use a slot."""

    def __init__(self, name: str | None = None) -> None:
        self._turn = threading.Lock()
        self._is_closed = False
        self._take_name(name)

    def _take_name(self, name: str | None) -> None:
        name = name or f"{time.time_ns()}-{secrets.token_hex(4)}"
        self.path = user_folder("autosave") / f"{name}.json"
        self._lock_path = self.path.with_suffix(".lock")
        self._lock_stamp: tuple[int, int] | None = None
        self._owner = QLockFile(str(self._lock_path))
        self._owner.setStaleLockTime(0)  # stale only once its process is gone

    def claim(self) -> bool:
        owner = self._owner
        if owner.isLocked():
            return True
        # Qt judges an owner by its process number, which may have been used again. The system's
        # own lock cannot be fooled: it lets the file be removed only if nobody holds it.
        is_won = owner.tryLock(0) or (owner.removeStaleLockFile() and owner.tryLock(0))
        self._lock_stamp = fingerprint(self._lock_path) if is_won else None
        return is_won

    @property
    def is_damaged(self) -> bool:
        """Whether someone has deleted its work or its lock, which the next `write` mends."""
        return self._has_lost_its_lock or not self.path.exists()

    @property
    def _has_lost_its_lock(self) -> bool:
        return self._lock_stamp is not None and self._lock_stamp != fingerprint(self._lock_path)

    def _give_up_a_lost_lock(self) -> None:
        """Qt goes on believing in a lock whose file is gone."""
        if self._has_lost_its_lock:
            is_taken = self._lock_path.exists()  # by a launch that thought the work abandoned
            self._owner.unlock()
            self._take_name(None if is_taken else self.path.stem)

    def release(self) -> None:
        """Leave the file for a later launch to offer."""
        with self._turn:
            self._is_closed = True
            self._owner.unlock()

    def write(self, session: Session, source: Source | None, *, is_kept: bool = False) -> None:
        """`session` must be a snapshot. What `is_kept` is the last that the slot takes."""
        data = packed(session, source, is_kept=is_kept)
        with self._turn:
            if not self._is_closed:
                self._give_up_a_lost_lock()
                make_folder(self.path.parent)
                self.claim()
                write_atomically(self.path, data)
                self._is_closed = is_kept

    def read(self) -> LeftWork:
        return unpacked(self.path)

    def empty(self) -> None:
        with self._turn:
            if not self._is_closed:  # a late call must not undo what `release` has left
                self._remove_files()

    def discard(self) -> None:
        """Empty it for good. A write that is under way cannot bring the file back."""
        with self._turn:
            if not self._is_closed:
                self._remove_files()
            self._is_closed = True
            self._owner.unlock()

    def _remove_files(self) -> None:
        self._give_up_a_lost_lock()
        half_written = self.path.parent.glob(f".{self.path.name}.*.tmp")
        with suppress(OSError):
            for path in (*half_written, self.path):
                path.unlink(missing_ok=True)


def packed(session: Session, source: Source | None, *, is_kept: bool = False) -> bytes:
    """A saved file that also tells where it belongs. `session` must be a snapshot."""
    marks = {_KEPT: "yes"} if is_kept else {}
    if source:
        marks[_PATH] = source.path.as_uri()  # any file name fits in it, and stays valid UTF-8
        marks[_STAMP if source.is_native else _FOREIGN_STAMP] = source.stamp
    session.preferences = {**session.preferences, **marks}
    return encode(session)


def unpacked(path: Path) -> LeftWork:
    try:
        session, saved_at = decode(path.read_bytes()), path.stat().st_mtime
    except OSError as error:
        raise PuzzleError(f"cannot read the file: {error.strerror}", source=str(path)) from None
    except PuzzleError as error:
        raise error.at(source=str(path)) from None
    preferences = dict(session.preferences)
    where, stamp, foreign_stamp, kept = (
        str(preferences.pop(key, "")) for key in (_PATH, _STAMP, _FOREIGN_STAMP, _KEPT)
    )
    session.preferences = preferences
    return LeftWork(session, _source(where, stamp, foreign_stamp), saved_at, bool(kept))


def _source(url: str, stamp: str, foreign_stamp: str) -> Source | None:
    if not url:
        return None
    path = local_path(QUrl(url))
    is_native = bool(stamp) and (is_one_session(path) or not path.exists())
    return Source(path, is_native, stamp or foreign_stamp)


def abandoned_slots() -> Iterator[AutosaveSlot]:
    """Claim the slots that hold work and have no living owner, and tidy the empty ones away."""
    paths = (
        path for path in user_folder("autosave").glob("*") if path.suffix in (".json", ".lock")
    )
    for name in sorted({path.stem for path in paths}):
        slot = AutosaveSlot(name)
        if slot.claim():
            if slot.path.exists():
                yield slot
            else:
                slot.discard()

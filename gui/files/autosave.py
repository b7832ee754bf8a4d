"""Keeps a window's unsaved work on the disk."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from matrixpuzzles.errors import PuzzleError

from ..document import Document, Standing
from ..work.waiting import wait_for
from ..work.worker import Worker
from .autosave_slots import AutosaveSlot, LeftWork

_AFTER_CHANGE_MILLISECONDS = 700
_TICK_MILLISECONDS = 3_000  # for a search's best board, the player's clock and a deleted file


class Autosave(QObject):
    """The slot holds the document while that is not safe, and is empty otherwise."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.slot = AutosaveSlot()
        self._document = document
        self._worker = Worker(self)
        self._is_due = self._has_complained = False
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_CHANGE_MILLISECONDS)
        self._soon.timeout.connect(self._write)
        self._ticker = QTimer(self, interval=_TICK_MILLISECONDS)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        document.changed.connect(self._schedule)
        document.filed.connect(self._write)

    @property
    def is_up_to_date(self) -> bool:
        return not (self._soon.isActive() or self._worker.busy)

    def adopt(self, slot: AutosaveSlot, work: LeftWork) -> None:
        """Show recovered work, and go on in its slot, so that it is never off the disk."""
        self.slot.discard()
        self.slot = slot
        self._document.replace(work.session, work.source, Standing.UNSAVED)
        self._document.say("Your work is back. It is not saved yet.")

    def keep_for_next_time(self, window: QWidget) -> None:
        """Leave the work for the next launch to bring back, with no question."""
        slot, snapshot, source = self.slot, self._document.snapshot(), self._document.source
        wait_for(window, "Saving…", lambda _: slot.write(snapshot(), source, is_kept=True))

    def close(self, *, keep: bool = False) -> None:
        """With `keep`, unsaved work is written now and left for the next launch to offer."""
        self._soon.stop()
        self._ticker.stop()
        self._worker.cancel()
        if keep and self._document.needs_autosave:
            self.slot.write(self._document.snapshot()(), self._document.source)
            self.slot.release()
        else:
            self.slot.discard()

    def _schedule(self) -> None:
        if not self._soon.isActive():  # not restarted, or steady typing would put it off for ever
            self._soon.start()

    def _tick(self) -> None:
        document = self._document
        is_moving = document.held_back or document.session.clock.is_running
        if (
            document.needs_autosave
            and not self._worker.busy
            and (is_moving or self._has_complained or self.slot.is_damaged)
        ):
            self._write()

    def _write(self) -> None:
        self._is_due = self._worker.busy  # one at a time, so that the newest is written last
        if self._is_due:
            return
        slot, snapshot, source = self.slot, self._document.snapshot(), self._document.source
        if self._document.needs_autosave:
            self._worker.call(lambda: slot.write(snapshot(), source), self._written, self._failed)
        else:
            self._worker.call(slot.empty, self._written)

    def _written(self, _: None) -> None:
        self._has_complained = False
        if self._is_due:
            self._write()

    def _failed(self, error: PuzzleError) -> None:
        if not self._has_complained:
            self._document.complain(f"Autosave failed, so save your work elsewhere. {error}")
        self._has_complained = True
        if self._is_due:
            self._write()

"""Brings back unsaved work: what was kept, and if it is wanted, what a crash has left."""

from datetime import datetime

from PySide6.QtWidgets import QWidget

from matrixpuzzles.errors import PuzzleError

from ..dialogs.questions import ask
from ..document import Document, title_of
from ..work.waiting import Cancelled, wait_for
from .slots import Remains, Slot, abandoned_slots

_RECOVER, _DISCARD = "Recover", "Discard"
_MOST_LISTED = 12


def offer_recovery(window: QWidget, document: Document, *, kept_too: bool) -> dict[Slot, Remains]:
    """What the user wants back. Work that is neither taken nor discarded stays for next time."""
    slots = list(abandoned_slots())
    if not slots:
        return {}
    read = wait_for(window, "Looking for unsaved work…", lambda _: [_read(slot) for slot in slots])
    found: dict[Slot, Remains] = {}
    for slot, remains in zip(slots, read, strict=True):
        if isinstance(remains, PuzzleError):
            document.complain(f"Some unsaved work could not be recovered: {remains}")
            slot.release()
        elif remains.is_kept and not kept_too:
            slot.release()
        else:
            found[slot] = remains
    lost = {slot: remains for slot, remains in found.items() if not remains.is_kept}
    answer = _ask(window, list(lost.values())) if lost else None
    if answer != _RECOVER:
        for slot in lost:
            slot.discard() if answer == _DISCARD else slot.release()
            del found[slot]
    return found


def _read(slot: Slot) -> Remains | PuzzleError:
    try:
        return slot.read()
    except PuzzleError as error:
        return error


def _ask(window: QWidget, found: list[Remains]) -> str | None:
    lines = [f"•  {_described(remains)}" for remains in found[:_MOST_LISTED]]
    question = "Matrix Puzzles did not close properly. Recover your unsaved work?"
    try:
        return ask(window, question, "\n".join(lines), _RECOVER, _DISCARD, cancel="Later")
    except Cancelled:
        return None


def _described(remains: Remains) -> str:
    name = remains.source.path.name if remains.source else title_of(remains.session.puzzle)
    return f"{name[:60]}, from {datetime.fromtimestamp(remains.saved_at):%d %b, %H:%M}"

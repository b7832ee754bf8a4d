"""Brings back unsaved work: what was kept, and if it is wanted, what a crash has left."""

from datetime import datetime

from PySide6.QtWidgets import QWidget

from matrixpuzzles.errors import PuzzleError

from ..dialogs.questions import ask
from ..document import Document, title_of
from ..work.waiting import Cancelled, wait_for
from .autosave_slots import AutosaveSlot, LeftWork, abandoned_slots

_RECOVER, _DISCARD = "Recover", "Discard"
_MOST_LISTED = 12


def offer_recovery(
    window: QWidget, document: Document, *, kept_too: bool
) -> dict[AutosaveSlot, LeftWork]:
    """What the user wants back. Work that is neither taken nor discarded stays for next time."""
    slots = list(abandoned_slots())
    if not slots:
        return {}
    read = wait_for(window, "Looking for unsaved work…", lambda _: [_read(slot) for slot in slots])
    found: dict[AutosaveSlot, LeftWork] = {}
    for slot, work in zip(slots, read, strict=True):
        if isinstance(work, PuzzleError):
            document.complain(f"Some unsaved work could not be recovered: {work}")
            slot.release()
        elif work.is_kept and not kept_too:
            slot.release()
        else:
            found[slot] = work
    lost = {slot: work for slot, work in found.items() if not work.is_kept}
    answer = _ask(window, list(lost.values())) if lost else None
    if answer != _RECOVER:
        for slot in lost:
            slot.discard() if answer == _DISCARD else slot.release()
            del found[slot]
    return found


def _read(slot: AutosaveSlot) -> LeftWork | PuzzleError:
    try:
        return slot.read()
    except PuzzleError as error:
        return error


def _ask(window: QWidget, found: list[LeftWork]) -> str | None:
    lines = [f"•  {_described(work)}" for work in found[:_MOST_LISTED]]
    question = "Matrix Puzzles did not close properly. Recover your unsaved work?"
    try:
        return ask(window, question, "\n".join(lines), _RECOVER, _DISCARD, cancel="Later")
    except Cancelled:
        return None


def _described(work: LeftWork) -> str:
    name = work.source.path.name if work.source else title_of(work.session.puzzle)
    return f"{name[:60]}, from {datetime.fromtimestamp(work.saved_at):%d %b, %H:%M}"

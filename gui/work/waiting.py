"""Waits for background work that the user asked for, while the window stays alive."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from ..widgets import label
from .worker import Task, Worker

T = TypeVar("T")

_DIALOG_DELAY_MILLISECONDS = 300
_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


class Cancelled(Exception):
    """The user called the command off."""


def wait_for(
    parent: QWidget, text: str, work: Callable[[Task], T], *, stoppable: bool = False
) -> T:
    """Return what `work` returns on another thread, or raise what it raises.

    Input is held back meanwhile. Work that takes a while shows `text` in a progress dialog.
    """
    results: list[T] = []
    errors: list[Exception] = []

    def guarded(task: Task) -> None:
        try:
            results.append(work(task))
        except Exception as error:
            errors.append(error)

    worker, loop, delay = Worker(), QEventLoop(), QTimer(singleShot=True)
    worker.start(guarded, lambda _: loop.quit())
    delay.timeout.connect(loop.quit)
    delay.start(_DIALOG_DELAY_MILLISECONDS)
    loop.exec(_NO_INPUT)
    while worker.busy:
        _show_progress(parent, text, worker, stoppable)
        if worker.busy and stoppable:
            worker.cancel()
            raise Cancelled
        loop.processEvents(_NO_INPUT)  # once the application is ending, no dialog will wait
    if errors:
        raise errors.pop()
    return results.pop()


def _show_progress(parent: QWidget, text: str, worker: Worker, stoppable: bool) -> None:
    dialog = QProgressDialog("", "Stop", 0, 0, parent)
    dialog.setLabel(label(text, wrap=False))
    dialog.setWindowTitle("Please wait")
    dialog.setMinimumWidth(340)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if stoppable:
        dialog.canceled.connect(dialog.reject)
    else:
        dialog.setCancelButton(None)
    worker.busy_changed.connect(dialog.accept)
    dialog.exec()

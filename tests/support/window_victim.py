"""An application that writes to the disk without pause, until a test kills it."""

import os
from itertools import count

from PySide6.QtCore import QEventLoop

import matrixpuzzles as mp
from matrixpuzzles.gui.app import create_application
from matrixpuzzles.gui.workbench import Workbench
from matrixpuzzles.session.session import Session

ORDERS = (60, 61)


def work_until_killed(home, path, report):
    """Two windows are edited and autosaved in rounds, and the second is saved to `path` too.

    Each round pins its number, and reports it once it is on the disk.
    """
    os.environ["MATRIXPUZZLES_HOME"] = str(home)
    application = create_application()
    workbench = Workbench(application)
    windows = [workbench.open_window() for _ in ORDERS]
    for window, order in zip(windows, ORDERS, strict=True):
        window.hide()
        window.document.replace(Session(mp.MagicSquare(order)))
    for number in count(1):
        for window in windows:
            with window.document.session.edit("Pin") as draft:
                draft.puzzle.pin(0, 0, number)
            window.document.filed.emit()  # autosave now, without the usual delay
        while any(window.autosave._worker.busy for window in windows):
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        windows[1].saver.save_to(path)
        report.send(number)

"""Starts the application."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from matrixpuzzles.errors import PuzzleError

from .dialogs.error_report import ErrorReporter
from .icons import application_icon
from .window import MainWindow
from .work.garbage import GarbageCollector
from .work.worker import end_all_tasks
from .workbench import Workbench

_CANNOT_START = 2
_INTERRUPTED = 3
# The window needs the interpreter hundreds of times to paint once. By default it would wait 5 ms
# for it each time that a search runs Python.
_SWITCH_SECONDS = 0.0002
_FIRST_PAINT_MILLISECONDS = 100


def main(file: str | None = None) -> int:
    """Open the window, with a file or a stored puzzle if one is named, and run until it closes."""
    application = create_application()
    workbench = launch(application, file)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit(_INTERRUPTED))
    status = application.exec()
    workbench.keep_work()
    end_all_tasks()
    return status


def launch(application: QApplication, file: str | None = None) -> Workbench:
    """Show the first window. All that is slow waits until it is painted."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    sys.excepthook = ErrorReporter(application).hook
    GarbageCollector(application)
    workbench = Workbench(application)
    window = workbench.open_window()
    go_on = begin_with(workbench, window, file)

    def begin() -> None:
        workbench.warm_up()
        go_on()

    QTimer.singleShot(_FIRST_PAINT_MILLISECONDS, window, begin)
    return workbench


def begin_with(workbench: Workbench, window: MainWindow, file: str | None) -> Callable[[], None]:
    """Give the first window its file, the last board or the gallery.

    What may be slow, or ask a question, is left to the call that this returns.
    """
    opening = _last_board(window) if file is None else partial(window.opener.open_named, file)

    def go_on() -> None:
        if opening:
            window.run(partial(_or_the_gallery, window, opening))
        workbench.recover(window, is_free=file is None)

    return go_on


def _last_board(window: MainWindow) -> Callable[[], None] | None:
    """Show it, or else the gallery. Where it is a file, this gives the command that opens it."""
    try:
        opening = window.last_board.restore()
    except PuzzleError as error:
        window.gallery.show_types()
        window.document.complain(error)
        return None
    if not (opening or window.document.has_board):
        window.gallery.show_types()
    return opening


def _or_the_gallery(window: MainWindow, opening: Callable[[], None]) -> None:
    try:
        opening()
    finally:
        if not window.document.has_board:
            window.gallery.show_types()


def create_application() -> QApplication:
    said: list[str] = []

    def listen(kind: QtMsgType, _context: object, text: str) -> None:
        said.append(text)
        if kind is QtMsgType.QtFatalMsg:  # Qt would abort as soon as this returns
            print(f"matrixpuzzles: the window cannot open: {_cause(said)}", file=sys.stderr)
            sys.stderr.flush()
            os._exit(_CANNOT_START)

    qInstallMessageHandler(listen)
    application = QApplication(["matrixpuzzles"])
    qInstallMessageHandler(None)
    application.setStyle("Fusion")
    application.setApplicationDisplayName("Matrix Puzzles")
    application.setWindowIcon(application_icon())
    return application


def _cause(said: list[str]) -> str:
    """Why no platform plug-in started. Qt itself blames a library even for a missing display."""
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    x11 = plugins / "platforms" / "libqxcb.so"
    if not x11.exists() or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return said[0].strip()
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return "there is no display (DISPLAY is not set). The commands in --help need none"
    try:
        ctypes.CDLL(str(x11))
    except OSError as error:
        return f"a system library is missing ({error}). Install the package that holds it"
    return f"the display {display} does not answer"

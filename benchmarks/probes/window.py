"""The process that the window's benchmark measures. It prints a line of JSON for each figure."""

import json
import time
from collections.abc import Callable
from math import inf

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

import matrixpuzzles as mp
from matrixpuzzles.gui.app import create_application, launch  # type: ignore[import-not-found]
from matrixpuzzles.gui.window import MainWindow  # type: ignore[import-not-found]
from matrixpuzzles.session.session import Session

_SEARCH_SECONDS = 4.0


class Heartbeat:
    def __init__(self) -> None:
        self._longest, self._last = 0.0, time.perf_counter()
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    def longest_gap(self) -> float:
        """Since it was last asked."""
        self._beat()
        longest, self._longest = self._longest, 0.0
        return longest

    def _beat(self) -> None:
        now = time.perf_counter()
        self._longest, self._last = max(self._longest, now - self._last), now


def wait(condition: Callable[[], object], seconds: float = inf) -> float:
    """Run the event loop until the condition holds. It returns the time that took."""
    start, loop, timer = time.perf_counter(), QEventLoop(), QTimer(interval=1)

    def look() -> None:
        if condition() or time.perf_counter() - start > seconds:
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    return time.perf_counter() - start


def with_block(order: int) -> mp.MagicSquare:
    square = mp.MagicSquare(order)
    for index in range(9):
        square.pin(1 + index // 3, 2 + index % 3, index + 1)
    return square


def search(window: MainWindow, method: str, seconds: float) -> float | None:
    """Solve, and press Stop if that takes too long. It returns the time that Stop took."""
    window.progress.chooser.setCurrentText(method)
    window.commands.solve.trigger()
    wait(lambda: not window.solving.is_busy, seconds)
    stop = None
    if window.solving.is_busy:
        window.commands.stop.trigger()
        stop = wait(lambda: not window.solving.is_busy)
    wait(lambda: window.autosave.is_up_to_date)
    return stop


def main() -> None:
    application = create_application()
    workbench = launch(application)
    window = workbench.windows[0]
    wait(lambda: window.windowHandle().isExposed())
    print(time.time())
    heartbeat = Heartbeat()
    wait(lambda: workbench.is_warm)
    print(json.dumps(["loading every method", heartbeat.longest_gap(), None]))
    numbers = np.random.default_rng(0).integers(1_000, size=(1_000, 1_000))
    cases = {
        "solving order 200": (with_block(200), "auto", inf),
        "solving order 2000": (with_block(2000), "auto", inf),
        "searching order 2000, stopped early": (with_block(2000), "auto", 0.5),
        "evolving order 200": (with_block(200), "evolution", _SEARCH_SECONDS),
        "exact on order 20": (with_block(20), "exact", _SEARCH_SECONDS),
        "solving a 1000×1000 number grid": (mp.NumberGrid(numbers), "auto", inf),
        "backtracking an empty 36×36 Sudoku": (mp.Sudoku(36), "backtracking", _SEARCH_SECONDS),
    }
    for name, (puzzle, method, seconds) in cases.items():
        window.document.replace(Session(puzzle))
        wait(lambda: False, 0.5)
        heartbeat.longest_gap()
        stop = search(window, method, seconds)
        print(json.dumps([name, heartbeat.longest_gap(), stop]))


if __name__ == "__main__":
    main()

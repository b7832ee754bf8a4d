"""Garbage collection that suits a window with threads."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_TICK_MILLISECONDS = 100
_TICKS_PER_FULL_COLLECTION = 300
_YOUNG_OBJECTS = 1_000


class GarbageCollector(QObject):
    """Takes over from Python's automatic collection, which has two faults here.

    It runs on any thread, where destroying a Qt object crashes. And a full pass over the objects
    that numba and OR-Tools import holds up every thread for over 100 ms.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._modules = self._ticks = 0
        self._timer = QTimer(self, interval=_TICK_MILLISECONDS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()
        gc.disable()

    def stop(self) -> None:
        self._timer.stop()
        gc.enable()

    def _collect(self) -> None:
        self._ticks += 1
        if len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            gc.freeze()  # what an import makes lives for good, so no pass need look at it
        elif self._ticks % _TICKS_PER_FULL_COLLECTION == 0:
            gc.collect()
        elif gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(1)

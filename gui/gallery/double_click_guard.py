"""Keeps the second half of a double click from the page that its first half has brought up."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget


class DoubleClickGuard(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget, self._timer = widget, QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._stand_down)

    def watch(self) -> None:
        self._widget.window().windowHandle().installEventFilter(self)
        self._timer.start(QApplication.doubleClickInterval())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick

    def _stand_down(self) -> None:
        if window := self._widget.window().windowHandle():
            window.removeEventFilter(self)

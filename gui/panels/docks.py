"""The window's layout: the library on the left, the tabs on the right, and remembering both."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QScrollArea, QTabWidget, QWidget

from ..preferences import Preferences
from ..widgets import named, scrolling

_ROOMY = QSize(1360, 860)
_FRAME = QSize(16, 48)  # what a window manager adds, at most
_LIBRARY_WIDTH, _SIDE_WIDTH = 236, 330
_NARROWEST_WITH_LIBRARY = 1050


class Docks:
    def __init__(
        self, window: QMainWindow, board: QWidget, library: QWidget, panels: Mapping[str, QWidget]
    ) -> None:
        self._window, self._board = window, board
        self.tabs = named(QTabWidget(usesScrollButtons=False), "Tabs")
        self._panels = list(panels.values())
        for name, panel in panels.items():
            page = panel if isinstance(panel, QScrollArea) else scrolling(panel)
            self.tabs.addTab(page, name)
        self.library = self._dock("&Library", "F8", library, Qt.DockWidgetArea.LeftDockWidgetArea)
        self.side = self._dock("&Panels", "F9", self.tabs, Qt.DockWidgetArea.RightDockWidgetArea)

    @property
    def switches(self) -> list[QAction]:
        return [self.library.toggleViewAction(), self.side.toggleViewAction()]

    def reveal(self, panel: QWidget) -> None:
        self.side.show()
        self.tabs.setCurrentIndex(self._panels.index(panel))

    def focus_next_area(self) -> None:
        docks = [dock.widget() for dock in (self.side, self.library) if dock.isVisible()]
        areas, focused = [self._board, *filter(None, docks)], self._window.focusWidget()
        inside = (at for at, area in enumerate(areas) if focused and area.isAncestorOf(focused))
        areas[(next(inside, -1) + 1) % len(areas)].setFocus(Qt.FocusReason.TabFocusReason)

    def restore(self, preferences: Preferences) -> None:
        window = self._window
        if not window.restoreGeometry(preferences.data("geometry")):
            window.resize(_ROOMY.boundedTo(window.screen().availableSize() - _FRAME))
        if not window.restoreState(preferences.data("layout")):
            docks, widths = [self.library, self.side], [_LIBRARY_WIDTH, _SIDE_WIDTH]
            window.resizeDocks(docks, widths, Qt.Orientation.Horizontal)
            self.library.setVisible(window.width() >= _NARROWEST_WITH_LIBRARY)
        for index in range(self.tabs.count()):
            if self.tabs.tabText(index) == preferences.text("panel"):
                self.tabs.setCurrentIndex(index)

    def remember(self, preferences: Preferences) -> None:
        preferences.store("geometry", self._window.saveGeometry())
        preferences.store("layout", self._window.saveState())
        preferences.store("panel", self.tabs.tabText(self.tabs.currentIndex()))

    def _dock(self, name: str, key: str, content: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        plain = name.replace("&", "")
        dock = named(QDockWidget(name, self._window), plain)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(content)
        dock.toggleViewAction().setShortcut(key)
        dock.toggleViewAction().setStatusTip(f"Show or hide the {plain.lower()}")
        self._window.addDockWidget(area, dock)
        return dock

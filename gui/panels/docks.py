"""The window's layout: the stage, the mode's side panel, and remembering them."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabWidget, QWidget

from ..modes import Mode, Modes
from ..preferences import Preferences
from ..widgets import named, scrolling

_ROOMY = QSize(1360, 860)
_FRAME = QSize(16, 48)  # what a window manager adds, at most
_SIDE_WIDTH = 350
_LAYOUT_VERSION = 2  # Qt ignores a stored layout of any other


class Docks(QObject):
    covered = Signal(bool)  # whether a page stands in place of the board and its panel

    def __init__(
        self,
        window: QMainWindow,
        modes: Modes,
        stage: QWidget,
        panels: Mapping[Mode, QWidget],
    ) -> None:
        super().__init__(window)
        self._window, self._modes, self._stage = window, modes, stage
        self._middle, self.panels = QStackedWidget(), QStackedWidget()
        window.setCentralWidget(self._middle)
        self._middle.addWidget(stage)
        areas = Qt.DockWidgetArea
        self.side = self._dock("Side &Panel", "F9", self.panels, areas.RightDockWidgetArea)
        self._pages = {mode: scrolling() for mode in panels}
        for mode, page in self._pages.items():
            self.panels.addWidget(page)
            page.setWidget(panels[mode])
        self._had_side = True  # before the board was covered
        modes.changed.connect(self._show_mode)
        self._show_mode(modes.current)

    @property
    def switches(self) -> list[QAction]:
        return [self.side.toggleViewAction()]

    @property
    def is_covered(self) -> bool:
        return self._middle.currentWidget() is not self._stage

    def cover(self, page: QWidget) -> None:
        """Show a page, such as the gallery, in place of the board and the mode's tools."""
        self._had_side = self._had_side if self.is_covered else not self.side.isHidden()
        if self._middle.indexOf(page) < 0:
            self._middle.addWidget(page)
        self._middle.setCurrentWidget(page)
        self.side.hide()
        self.side.toggleViewAction().setEnabled(False)
        self.covered.emit(True)
        page.setFocus()

    def uncover(self) -> None:
        """Back to the board. This happens by itself when the window gets another puzzle."""
        if self.is_covered:
            self._middle.setCurrentWidget(self._stage)
            self.side.toggleViewAction().setEnabled(True)
            self.side.setVisible(self._had_side)
            self.covered.emit(False)
            self._stage.setFocus()

    def reveal(self, panel: QWidget) -> None:
        """Go to the mode that a panel belongs to, and to its tab."""
        mode = next(mode for mode, page in self._pages.items() if page.isAncestorOf(panel))
        self.uncover()
        self._modes.enter(mode)
        self.side.show()
        for tabs in self._pages[mode].findChildren(QTabWidget):
            for index in range(tabs.count()):
                if (page := tabs.widget(index)) and page.isAncestorOf(panel):
                    tabs.setCurrentIndex(index)

    def focus_next_area(self) -> None:
        areas = [
            self._middle.currentWidget() or self._stage,
            *[self.panels] * self.side.isVisible(),
        ]
        focused = self._window.focusWidget()
        inside = (at for at, area in enumerate(areas) if focused and area.isAncestorOf(focused))
        _first_control(areas[(next(inside, -1) + 1) % len(areas)]).setFocus(
            Qt.FocusReason.TabFocusReason
        )

    def restore(self, preferences: Preferences) -> None:
        window = self._window
        if not window.restoreGeometry(preferences.data("geometry")):
            window.resize(_ROOMY.boundedTo(window.screen().availableSize() - _FRAME))
        if not window.restoreState(preferences.data("layout"), _LAYOUT_VERSION):
            window.resizeDocks([self.side], [_SIDE_WIDTH], Qt.Orientation.Horizontal)

    def remember(self, preferences: Preferences) -> None:
        self.uncover()
        preferences.store("geometry", self._window.saveGeometry())
        preferences.store("layout", self._window.saveState(_LAYOUT_VERSION))

    def _show_mode(self, mode: Mode) -> None:
        self.panels.setCurrentWidget(self._pages[mode])

    def _dock(self, name: str, key: str, content: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        plain = name.replace("&", "")
        dock = named(QDockWidget(name, self._window), plain)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(content)
        switch, tip = dock.toggleViewAction(), f"Show or hide the {plain.lower()}"
        switch.setShortcut(key)
        switch.setStatusTip(tip)
        switch.setToolTip(f"{tip} ({key})")
        self._window.addDockWidget(area, dock)
        return dock


def _first_control(area: QWidget) -> QWidget:
    if area.focusProxy():
        return area
    controls = (
        each for each in area.findChildren(QWidget) if each.isVisible() and each.isEnabled()
    )
    return next((each for each in controls if each.focusPolicy() & Qt.FocusPolicy.TabFocus), area)

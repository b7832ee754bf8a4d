"""The side panel of Set: the verdict, and below it the rules, the check or the solve path."""

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from matrixpuzzles.session.session import Session

from ..modes import Mode, Modes
from ..rules.panel import RulesPanel
from ..widgets import named, scrolling
from .check import CheckPanel
from .path import PathPanel

_CHECK_TAB = 1


class SetPanel(QWidget):
    def __init__(self, modes: Modes, check: CheckPanel) -> None:
        super().__init__()
        self.tabs = named(QTabWidget(usesScrollButtons=False, documentMode=True), "Tabs")
        self.tabs.tabBar().setExpanding(True)
        self.tabs.tabBar().setDrawBase(False)
        top, layout = QHBoxLayout(), QVBoxLayout(self)
        top.setContentsMargins(12, 12, 12, 2)
        top.addWidget(check.verdict, 1)
        top.addWidget(check.shows_values)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.tabs)
        self._check = check
        modes.changed.connect(self._notice_mode)

    def fill_tabs(self, rules: RulesPanel, path: PathPanel) -> None:
        """Once this panel is in the window, so that they are styled only once."""
        for name, page in {"Rules": rules, "Check": self._check, "Path": path}.items():
            self.tabs.addTab(area := scrolling(), name)
            area.setWidget(page)

    def show_tools_for(self, session: Session) -> None:
        """A number grid has no solutions to count."""
        can_check = session.puzzle.has_values
        self.tabs.setTabVisible(_CHECK_TAB, can_check)
        self._check.verdict.setVisible(can_check)
        self._check.shows_values.setVisible(can_check)

    def _notice_mode(self, mode: Mode) -> None:
        """A player who looks in here must not run into the path, nor into marked mistakes."""
        if mode is Mode.PLAY:
            self.tabs.setCurrentIndex(0)

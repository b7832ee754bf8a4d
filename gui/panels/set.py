"""The side panel of Set: the verdict, and below it the rules, the check or the solve path."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QTabWidget, QVBoxLayout, QWidget

from matrixpuzzles.session.session import Session

from ..modes import Mode, Modes
from ..rules.panel import RulesPanel
from ..widgets import label, named, scrolling
from .check import CheckPanel
from .path import PathPanel

_ONLY_NUMBERS = (
    "Type or paste the numbers. An x bars a cell, and a pin forces it into both choices.\n\n"
    "This kind of puzzle takes no rules, and has no solutions to count."
)


class SetPanel(QWidget):
    def __init__(self, modes: Modes, rules: RulesPanel, check: CheckPanel, path: PathPanel) -> None:
        super().__init__()
        self.tabs = named(QTabWidget(usesScrollButtons=False, documentMode=True), "Tabs")
        self.tabs.tabBar().setExpanding(True)
        self.tabs.tabBar().setDrawBase(False)
        for name, page in {"Rules": rules, "Check": check, "Path": path}.items():
            self.tabs.addTab(scrolling(page), name)
        self._tools, self._instead = QWidget(), label(_ONLY_NUMBERS, "muted")
        self._instead.setContentsMargins(12, 12, 12, 12)
        self._instead.setAlignment(Qt.AlignmentFlag.AlignTop)
        top, layout = QHBoxLayout(), QVBoxLayout(self._tools)
        top.setContentsMargins(12, 12, 12, 2)
        top.addWidget(check.verdict, 1)
        top.addWidget(check.shows_values)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.tabs)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._tools)
        self._pages.addWidget(self._instead)
        modes.changed.connect(self._notice_mode)

    def show_tools_for(self, session: Session) -> None:
        self._pages.setCurrentWidget(self._tools if session.puzzle.has_values else self._instead)

    def _notice_mode(self, mode: Mode) -> None:
        """A player who looks in here must not run into the path, nor into marked mistakes."""
        if mode is Mode.PLAY:
            self.tabs.setCurrentIndex(0)

"""The side panel of Set: the rules, the check and the solve path, one at a time."""

from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from ..rules.panel import RulesPanel
from ..widgets import named, scrolling
from .path import PathPanel
from .setter import SetterPanel


class SetPanel(QWidget):
    def __init__(self, rules: RulesPanel, setter: SetterPanel, path: PathPanel) -> None:
        super().__init__()
        self.tabs = named(QTabWidget(usesScrollButtons=False, documentMode=True), "Tabs")
        self.tabs.tabBar().setExpanding(True)
        self.tabs.tabBar().setDrawBase(False)
        for name, page in {"Rules": rules, "Check": setter, "Path": path}.items():
            self.tabs.addTab(scrolling(page), name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.tabs)

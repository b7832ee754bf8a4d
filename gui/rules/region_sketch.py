"""The Rules panel's page for painting regions, on a board whose type has no tool for them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.rules.rule import RuleKind

from ..board.view import BoardView
from ..commands import CONTROL
from ..tools.regions import RegionTool
from ..widgets import announce, button, label


class RegionSketch(QWidget):
    """Its tool is in hand while it is on show."""

    ended = Signal()

    def __init__(self, board: BoardView, kind: RuleKind) -> None:
        super().__init__()
        self._board = board
        self.tool = tool = RegionTool(board, ClueTool(kind.label, (kind.name,)), self._report)
        self.new = button("New Region", "Make a region of the selected cells", tool.make_new)
        self.join = button("Join", "Give them all to the region of the first one", tool.join)
        self.erase = button("No Region", "Take them out of their regions", tool.erase)
        self.done = button("Done", "", self.ended.emit)
        self.status = label()
        self._lay_out()
        self._show()

    def _lay_out(self) -> None:
        how = "Drag from a cell to spread its region."
        if self.tool.is_free:
            how = "Drag from a bare cell to paint a new region, or from a region to spread it. "
            how += "The right button erases."
        tools, layout = QHBoxLayout(), QVBoxLayout(self)
        for each in (self.new, self.join, self.erase):
            tools.addWidget(each)
        self.erase.setVisible(self.tool.is_free)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label("Regions", "heading"))
        layout.addWidget(label(how))
        layout.addWidget(label(f"Or select cells with Shift or {CONTROL}, and press:", "muted"))
        layout.addLayout(tools)
        layout.addSpacing(6)
        layout.addWidget(self.status)
        layout.addWidget(self.done, alignment=Qt.AlignmentFlag.AlignRight)

    def showEvent(self, event: QShowEvent) -> None:
        self._board.hand.take(self.tool)

    def hideEvent(self, event: QHideEvent) -> None:
        self._board.hand.let_go_of(self.tool)

    def _report(self) -> None:
        self._show()
        announce(self, self.status.text())

    def _show(self) -> None:
        is_taken = self.tool.is_in_force
        self.status.setText(self.tool.status)
        self.done.setText("Done" if is_taken else "Discard")
        self.done.setToolTip("Stop painting" if is_taken else "Drop what is not in force yet")

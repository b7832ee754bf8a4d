"""The toolbar's part in Set: the tools of the puzzle's type, and how to work the one in hand."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QHBoxLayout,
    QToolButton,
    QWidget,
)

from matrixpuzzles.model.clue_tools import ClueTool, Placement
from matrixpuzzles.model.rules.rule import RuleKind
from matrixpuzzles.session.moves import Draft

from ..board.hand import NEXT_TOOL_KEY, Tool
from ..board.view import BoardView
from ..widgets import announce, icon_button, named, plain_tip
from .catalog import tool_for
from .writing import put_rule

_SHORT = 24  # characters


class ToolStrip(QWidget):
    """It gives the board the tools of each puzzle that it shows."""

    wants_help = Signal()
    prompted = Signal(str)  # the new `prompt`

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        named(self, "Tools")
        self._board = board
        self.buttons: dict[str, QAbstractButton] = {}  # by their labels
        self._tools: dict[QAbstractButton, Tool | None] = {}
        self._switches: dict[QAbstractButton, RuleKind] = {}
        self.prompt = ""  # how to work the tool in hand
        self.help = icon_button("question", "Help for this type of puzzle", self.wants_help.emit)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(4)
        self.borrowed = named(QToolButton(), "Stop drawing")
        self.borrowed.setCheckable(True)
        self.borrowed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.borrowed.setToolTip("Stop drawing, and type in the cells (Esc)")
        self.borrowed.clicked.connect(partial(self._choose, None))
        self._row.addWidget(self.borrowed)
        self._row.addWidget(self.help)
        board.session_replaced.connect(self._equip)
        board.session_changed.connect(self._refresh)
        board.mode_changed.connect(self._refresh)
        board.hand.changed.connect(self._announce)
        self._equip()

    def _equip(self) -> None:
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self._tools, self._switches = {}, {}
        self.buttons = {each.label: self._add(each) for each in self._board.puzzle.clue_tools}
        for button in self._tools:
            button.setVisible(len(self._tools) > 1)
        self._board.hand.offer(list(self._tools.values()))
        self._refresh()

    def _add(self, declared: ClueTool) -> QAbstractButton:
        button: QAbstractButton
        if declared.placement is Placement.BOARD:
            button = QCheckBox()
            kind = self._switches[button] = declared.kinds[0]
            button.setToolTip(plain_tip(kind.help))
            button.clicked.connect(partial(self._switch, kind))
        else:
            button = QToolButton()
            button.setCheckable(True)
            tool = self._tools[button] = tool_for(self._board, declared)
            button.setToolTip(f"{NEXT_TOOL_KEY} takes the next tool")
            button.clicked.connect(partial(self._choose, tool))
        button.setText(declared.label)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._row.insertWidget(self._row.count() - 2, button)
        return button

    def _choose(self, tool: Tool | None, _checked: bool = False) -> None:
        self._board.hand.take(tool)
        self._board.setFocus()
        self._refresh()

    def _switch(self, kind: RuleKind, _checked: bool = False) -> None:
        def change(draft: Draft) -> None:
            if draft.puzzle.rule(kind.name):
                draft.puzzle.remove_rule(kind.name)
            else:
                put_rule(draft.puzzle, kind.name)

        self._board.editor.edit(kind.label, change)
        self._refresh()

    def _announce(self) -> None:
        self._refresh()
        if self._tools or self._board.hand.held:
            announce(self, self.prompt)

    def _refresh(self) -> None:
        board, held = self._board, self._board.hand.held
        for button, tool in self._tools.items():
            button.setChecked(tool is held)
        for button, kind in self._switches.items():
            button.setChecked(board.puzzle.rule(kind.name) is not None)
        self.borrowed.setVisible(board.hand.is_borrowed)
        self.borrowed.setChecked(True)
        self.borrowed.setText(f"{held.label.replace('&', '&&')}  ×" if held else "")
        text = held.prompt if held else self._how_to_type_givens() * bool(self.buttons)
        self.prompt = text if board.hand.is_in_use else ""
        self.prompted.emit(self.prompt)

    def _how_to_type_givens(self) -> str:
        """With the way to another tool. Space matters least, and goes where room is short."""
        puzzle = self._board.puzzle
        asides = max((tool.aside for tool in self._tools.values() if tool), key=len, default="")
        clicks = ", or click a cell until it is right" * puzzle.fills_by_click
        gaps = ", over the gaps" * puzzle.has_fixed_holes
        moves = f"Space moves on{gaps}{', and Enter ends a row' * (not asides)}. "
        moves *= len(asides) < _SHORT
        return f"Type the givens{clicks}. {moves}{asides}".strip()

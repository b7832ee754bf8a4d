"""The buttons that make a custom puzzle's board. The other types come with theirs."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QWidget

from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument, RuleKind
from matrixpuzzles.rules.values import values_any
from matrixpuzzles.types.custom import Custom

from ..board.view import BoardView
from ..widgets import button
from .offer import kind_with


class CustomBoardButtons(QWidget):
    def __init__(self, board: BoardView, choose: Callable[[RuleKind], object]) -> None:
        super().__init__()
        self._board, self._choose = board, choose
        tip = "Cut the selected cells out of the board, or put holes back"
        self.holes = button("Cut Holes", tip, self._cut_holes)
        tip = "Part the board into areas, by dragging over it"
        self.regions = button("Paint Regions", tip, self._choose_regions)
        self.values = button("Values", "Say which numbers the cells hold", self._choose_values)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for each in (self.holes, self.regions, self.values):
            row.addWidget(each)
        board.selection_changed.connect(self._name_hole_button)

    def refresh(self) -> None:
        self.setVisible(isinstance(self._board.puzzle, Custom))
        self._name_hole_button()

    def _cut_holes(self) -> None:
        self._board.editor.toggle_holes()
        self._board.setFocus()

    def _name_hole_button(self) -> None:
        puzzle, blocks = self._board.puzzle, self._board.selection.blocks
        fills = puzzle.has_holes and all(puzzle.hole_mask[each.window].all() for each in blocks)
        self.holes.setText("Fill Holes" if fills else "Cut Holes")

    def _choose_regions(self) -> None:
        if kind := kind_with(Argument.LABELS, self._board.puzzle):
            self._choose(kind)

    def _choose_values(self) -> None:
        """The kind that is in force, or else the one that the usual values amount to."""
        rules = self._board.puzzle.active_rules
        names = (rule.kind.name for rule in rules if rule.values and rule.kind.reshapes)
        self._choose(rule_kinds()[next(names, values_any.name)])

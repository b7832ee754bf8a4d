"""Chooses what a rule is about: some cells, or each group of a sort."""

import numpy as np
from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.geometry import GROUPS, Geometry
from matrixpuzzles.model.rule_constraints import groups_of
from matrixpuzzles.model.rules.rule import Argument, Rule, RuleKind

from ..board.view import BoardView
from ..widgets import ANY_NUMBER, ChoiceBox, label, named
from .explanations import GROUP_MEANINGS, WINDOW

NAMED, SELECTED = "named", "selected"
_DRAWN = "Where you draw it"
_TEXTS = {
    NAMED: "The cells it names",
    SELECTED: "The selected cells",
    "neighbours": "Each two neighbours",
    "touching": "Each two that touch",
}


class Scope(QObject):
    """Its widgets are the form's to place: the `box` of choices, and a window's `sides`."""

    chosen = Signal()

    def __init__(self, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self._board = board
        self._kind: RuleKind | None = None
        self._listed_for: object = None
        self.box = named(ChoiceBox(maxVisibleItems=len(GROUPS) + 3), "Applies to")
        self.box.setToolTip("The cells that the rule applies to")
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.rows, self.columns = (
            named(QSpinBox(minimum=1, maximum=ANY_NUMBER), f"{side} of a window")
            for side in ("Rows", "Columns")
        )
        self.sides = QWidget()
        row = QHBoxLayout(self.sides)
        row.setContentsMargins(0, 0, 0, 0)
        for field, unit in ((self.rows, "rows by"), (self.columns, "columns")):
            field.setFixedWidth(64)
            field.valueChanged.connect(self.chosen)
            row.addWidget(field)
            row.addWidget(label(unit, wrap=False))
        row.addStretch()
        self.box.currentIndexChanged.connect(self._show_sides)
        self.box.currentIndexChanged.connect(self.chosen)

    @property
    def choice(self) -> str | None:
        choice: str | None = self.box.currentData()
        return choice

    @property
    def text(self) -> str:
        """As the CELLS of a rule."""
        if self.choice in (None, NAMED):
            return ""
        if self.choice == SELECTED:
            return self._selected_cells()
        window = f"{self.rows.value()}x{self.columns.value()}"
        return f"each {window if self.choice == WINDOW else self.choice}"

    def choose(self, choice: str) -> None:
        self.box.setCurrentIndex(self.box.findData(choice))

    def mirror(self, choice: str) -> None:
        """Show what a text has said, which may be a window such as 2x3. Nobody is told."""
        sides = [] if choice.isalpha() else choice.split("x")
        with QSignalBlocker(self):
            for field, side in zip((self.rows, self.columns), sides, strict=False):
                field.setValue(int(side))
            self.box.setCurrentIndex(max(0, self.box.findData(WINDOW if sides else choice)))

    def offer(self, kind: RuleKind, is_drawn: bool) -> None:
        """List the groups that the board has, and that such a rule fits."""
        geometry = self._board.puzzle.geometry
        holes = None if geometry.holes is None else geometry.holes.tobytes()
        state = kind, geometry.shape, geometry.box, geometry.labels, holes
        if state == self._listed_for:
            return
        kept, is_new_kind = self.choice, kind is not self._kind
        self._kind, self._listed_for = kind, state
        window = _usual_window(kind, geometry)
        choices = [NAMED, SELECTED] if kind.argument is Argument.FORMULA else [SELECTED]
        choices += [group for group in GROUPS if _fits(kind, group, geometry)]
        texts = _TEXTS | {SELECTED: _DRAWN} if is_drawn else _TEXTS
        with QSignalBlocker(self):
            self.box.clear()
            for choice in [*choices, *[WINDOW] * bool(window)] if kind.fewest_cells else ():
                self.box.addItem(texts.get(choice, f"Each {choice}"), choice)
                tip = GROUP_MEANINGS.get(choice)
                self.box.setItemData(self.box.count() - 1, tip, Qt.ItemDataRole.ToolTipRole)
            if window and (is_new_kind or kept != WINDOW):
                self.mirror(window)
            self.box.setCurrentIndex(0 if is_new_kind else max(0, self.box.findData(kept)))
        self.box.setVisible(self.box.count() > 1)
        self._show_sides()

    def forget(self) -> None:
        self._kind = self._listed_for = None

    def _show_sides(self) -> None:
        self.sides.setVisible(self.choice == WINDOW)

    def _selected_cells(self) -> str:
        """A path may cross a hole or itself, which most rules would refuse."""
        blocks, holes = self._board.selection.blocks, self._board.puzzle.hole_mask
        kept = [block for block in blocks if len(block) > 1 or not holes[block.start]] or blocks
        return " ".join(
            map(str, kept if self._kind and self._kind.ordered else dict.fromkeys(kept))
        )


def _usual_window(kind: RuleKind, geometry: Geometry) -> str | None:
    return next((each for each in ("2x2", "1x2", "2x1") if _fits(kind, each, geometry)), None)


def _fits(kind: RuleKind, group: str, geometry: Geometry) -> bool:
    if kind.argument is Argument.DRAWING:
        return False
    rule = Rule(kind.name, kind, geometry.shape, np.empty(0, dtype=np.int64), each=group)
    try:
        return bool(kind.fewest_cells) and any(each.count for each in groups_of(rule, geometry))
    except PuzzleError:
        return False

"""What the chosen rule means, and whatever it needs that cannot be drawn."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QIcon, QKeySequence, QMouseEvent, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.rules.drawing import COLOURS
from matrixpuzzles.model.rules.rule import Argument, Rule, RuleKind

from ..board.hand import Deed, Keystroke, Tool
from ..board.view import BoardView
from ..commands import keys_of
from ..tools.rule_tool import RuleTool
from ..tools.toolbox import Toolbox
from ..values_form import ValuesForm
from ..widgets import LONGEST_RULE, ChoiceBox, button, label, named
from .changes import RuleChanges
from .explanations import GROUP_MEANINGS
from .formula import FormulaEditor
from .scope import SELECTED, Scope

_PROMPTS = {Argument.NUMBER: "Number", Argument.VALUES: Argument.VALUES.value}


class _WrittenRule(Tool):
    """In hand for a rule that is written in the form, so that typing goes there."""

    def __init__(self, form: "RuleForm", kind: RuleKind) -> None:
        self._form, self.kind, self.label = form, kind, kind.label
        self.prompt = "Type it in the Rules tab, and press Enter."
        if kind.argument is Argument.FORMULA:
            self.prompt += " A click on the board names a cell."
        elif kind.fewest_cells:
            self.prompt = "On a board this large, select its cells and press Add in the Rules tab."

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        return partial(self._form.ask_for_argument, stroke.text) if stroke.text else None

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        return self._form.formula.point_at(event)

    def drag(self, cell: Cell) -> None:
        self._form.formula.point_to(cell)


class RuleForm(QWidget):
    """It follows the board's hand: the chosen kind is that of the tool which the hand holds."""

    def __init__(self, board: BoardView, changes: RuleChanges) -> None:
        super().__init__()
        self._board, self._changes = board, changes
        self.toolbox = Toolbox(board)
        self.kind: RuleKind | None = None
        self._origin: QWidget = board  # which gets the focus back
        self._draft = ""  # a new formula, to be finished later
        self.argument = QLineEdit(maxLength=LONGEST_RULE)
        self.values = ValuesForm()
        self._edited: Rule | None = None  # the rule whose values are on show
        self.scope = Scope(board, self)
        self.formula = FormulaEditor(board, self.scope)
        self.colours = _colour_box(self.toolbox.colour)
        self._shortcut = QAction("Add Rule", self)
        self._shortcut.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self.add = button("Add", f"Add the rule ({keys_of(self._shortcut)})", self._add)
        self.cancel = button("Cancel", "Leave the rule as it is (Esc)", self._end)
        self._help = label()
        self._lay_out()
        self.addAction(self._shortcut)
        self._shortcut.triggered.connect(self._add)
        self.argument.returnPressed.connect(self._add)
        self.values.submitted.connect(self._add)
        self.formula.approved.connect(self._add_formula)
        self.formula.field.escaped.connect(self._end)
        self.colours.currentTextChanged.connect(self.toolbox.set_colour)
        for box in (self.colours, self.scope.box):
            box.closed.connect(self.ask_for_argument, Qt.ConnectionType.QueuedConnection)
        self.scope.chosen.connect(self._show_fields)
        self.hide()

    def _lay_out(self) -> None:
        row, layout = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(self.scope.box, 5)
        row.addWidget(self.colours, 5)
        row.addWidget(self.argument, 2)
        row.addWidget(self.cancel)
        row.addWidget(self.add)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._help)
        layout.addWidget(self.formula)
        layout.addWidget(self.values)
        layout.addLayout(row)
        layout.addWidget(self.scope.sides)

    def choose(self, kind: RuleKind) -> None:
        self._board.hand.take(self.toolbox.tool(kind) or _WrittenRule(self, kind))
        self.ask_for_argument()

    def refresh(self) -> None:
        """The hand has changed, or the puzzle and with it perhaps its groups."""
        hand = self._board.hand
        held = hand.held if hand.is_borrowed else None
        kind = held.kind if isinstance(held, RuleTool | _WrittenRule) else None
        is_new, self.kind = kind is not self.kind, kind
        self.setVisible(kind is not None)
        if kind:
            self.scope.offer(kind, isinstance(held, RuleTool))
        if is_new:
            self.argument.clear()
            self.values.start()
            self._edited = None
            if self.formula.is_in_use and not self.formula.edited:
                self._draft = self.formula.text
            self._begin_formula(self._draft)
        elif self.formula.edited and self.formula.edited not in self._board.puzzle.rules:
            self._begin_formula(self.formula.text)
        self._show_fields()
        self.formula.recheck()

    def start_over(self) -> None:
        self.scope.forget()
        self.refresh()
        self._draft = ""

    def write_formula(
        self, kind: RuleKind, text: str, origin: QWidget, edited: Rule | None = None
    ) -> None:
        """Go on with a text in the formula editor. Afterwards `origin` has the focus again."""
        self.choose(kind)
        self._begin_formula(text, edited)
        self._origin = origin

    def edit_values(self, rule: Rule, origin: QWidget) -> None:
        self.choose(rule.kind)
        self.values.start(str(rule.values))
        self._edited, self._origin = rule, origin
        self.cancel.show()
        self.add.setText("Change")
        self.ask_for_argument()

    def ask_for_argument(self, typed: str = "") -> None:
        """The focus goes to where the rule is made."""
        if self.formula.is_in_use:
            self.formula.field.setFocus()
            self.formula.field.insertPlainText(typed)
        elif not (self.argument.isHidden() and self.values.isHidden()):
            field = self.argument if self.values.isHidden() else self.values.first_field
            field.setFocus()
            field.insert(typed)
        else:
            (self._board if self._is_drawn else self.add).setFocus()

    @property
    def _is_drawn(self) -> bool:
        is_drawable = self.kind is not None and self.toolbox.tool(self.kind) is not None
        return is_drawable and self.scope.choice in (None, SELECTED)

    def _begin_formula(self, text: str = "", edited: Rule | None = None) -> None:
        kind, self._origin = self.kind, self._board
        is_formula = kind is not None and kind.argument is Argument.FORMULA
        self.formula.begin(kind if is_formula else None, text * is_formula, edited)
        self.cancel.setVisible(edited is not None)
        self.add.setText("Change" if edited else "Add")

    def _show_fields(self) -> None:
        if (kind := self.kind) is None:
            return
        meaning = GROUP_MEANINGS.get(self.scope.choice or "")
        self._help.setText(f"{kind.help} {meaning}." if meaning else kind.help)
        prompt = _PROMPTS.get(kind.argument, "")
        self.values.setVisible(kind.gives_values)
        if kind.gives_values:
            prompt, puzzle = "", self._board.puzzle
            self.values.suggest(str(puzzle.domain), fractions=puzzle.takes_fractions)
        self.argument.setPlaceholderText(prompt)
        self.argument.setAccessibleName(kind.argument.name.capitalize())
        self.argument.setVisible(bool(prompt) and not self._is_drawn)
        self.colours.setVisible(kind.argument is Argument.DRAWING)
        self.add.setVisible(not self._is_drawn)

    def _add(self) -> None:
        kind, argument = self.kind, self.argument.text().strip()
        if kind is None or self._is_drawn:
            return
        if kind.argument is Argument.FORMULA:
            self.formula.submit()
        elif kind.gives_values:
            if self._changes.add(f"{kind.name} {self.values.text}", self._edited):
                self._end()
        elif kind.argument in _PROMPTS and not argument and not self.argument.hasFocus():
            self.argument.setFocus()
        elif self._changes.add(f"{kind.name} {argument} {self.scope.text}".strip()):
            self._end()

    def _add_formula(self) -> None:
        kind = self.kind
        if kind and self._changes.add(f"{kind.name} {self.formula.text}", self.formula.edited):
            self.formula.field.clear()
            self._end()

    def _end(self) -> None:
        self._origin.setFocus()
        self._board.hand.take(None)
        self.scope.forget()


def _colour_box(chosen: str) -> ChoiceBox:
    box = named(ChoiceBox(), "Colour")
    names = {digits: name for name, digits in reversed(COLOURS.items()) if len(digits) == 6}
    for name in filter(set(names.values()).__contains__, COLOURS):
        swatch = QPixmap(14, 14)
        swatch.fill(QColor(f"#{COLOURS[name]}"))
        box.addItem(QIcon(swatch), name)
    box.setCurrentText(chosen)
    return box

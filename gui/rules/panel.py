"""The Rules panel: choose, list, edit, switch and remove a puzzle's rules."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListView, QVBoxLayout, QWidget

from matrixpuzzles.model.rules.catalog import kind_of
from matrixpuzzles.model.rules.rule import Argument, Rule, RuleKind
from matrixpuzzles.session.session import Change
from matrixpuzzles.types.custom import Custom

from ..board.view import BoardView
from ..document import as_sentence
from ..painting.highlight import Highlight, Tone
from ..tools.regions import RegionTool
from ..widgets import LONGEST_RULE, Card, announce, button, label
from .changes import RuleChanges
from .custom_board import CustomBoardButtons
from .form import RuleForm
from .listing import RuleListing
from .offer import is_a_switch, kind_with
from .palette import RulePalette
from .region_sketch import RegionSketch
from .samples import SAMPLE_SIZE


class _RuleList(QListView):
    def sizeHint(self) -> QSize:
        """As small as it may be, so that the panel scrolls only when it must."""
        return self.minimumSize()


class RulesPanel(QWidget):
    wants_saving_as_type = Signal()

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board = board
        self._edited: Rule | None = None
        self.sketch: RegionSketch | None = None
        self.changes = RuleChanges(board, self)
        self.choices, self.form = RulePalette(board), RuleForm(board, self.changes)
        self.listing = RuleListing(board, self.changes, self)
        self.custom_board = CustomBoardButtons(board, self.choose)
        tip = "Keep the shape, the values and the general rules, to start from in New"
        self.save_type = button("Save as a Type…", tip, self.wants_saving_as_type.emit)
        self._make_list()
        self._make_text_field()
        self._lay_out()
        self.changes.refused.connect(self._refuse)
        self.choices.chosen.connect(self._toggle)
        self.form.toolbox.on_pick = self._select
        board.hand.changed.connect(self._follow_hand)
        board.session_replaced.connect(self._start_over)
        board.session_changed.connect(self._on_change)
        board.surveyed.connect(self.view.viewport().update)
        self._start_over()
        self._on_change(~Change(0))

    def begin_rule(self, argument: Argument) -> None:
        """Go to where such a rule is made: the painting of regions, or a field to type in."""
        if kind := kind_with(argument, self._board.puzzle):
            self.choose(kind)

    def find_rule(self) -> None:
        if self._leave_sketch():
            self.choices.begin_search()

    def choose(self, kind: RuleKind) -> None:
        """Begin to draw such a rule, or to write it. A switch is thrown."""
        if kind.argument is Argument.LABELS:
            self._begin_sketch(kind)
        elif is_a_switch(kind):
            self.changes.switch_kind(kind, self._board.puzzle.rule(kind.name) is None)
        elif self._leave_sketch():
            self.form.choose(kind)

    def _toggle(self, kind: RuleKind) -> None:
        """A second click on its picture puts a rule's tool down."""
        if kind is self.form.kind and self.choices.tiles.hasFocus():
            self._board.hand.take(None)
            self._board.setFocus()
        else:
            self.choose(kind)

    def _leave_sketch(self) -> bool:
        if self.sketch and not self.sketch.tool.is_in_force:
            self._board.message.emit("finish the regions first, or discard them")
            return False
        self._end_sketch()
        return True

    def _make_list(self) -> None:
        self.view = _RuleList(uniformItemSizes=True)
        self.view.setIconSize(SAMPLE_SIZE)
        self.view.setModel(self.listing)
        self.view.setAccessibleName("The puzzle's rules")
        self.view.setMinimumHeight(76)
        self.view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.selectionModel().selectionChanged.connect(self._show_selected)
        self.view.doubleClicked.connect(self._begin_edit)
        self.edit = button("Edit", "Change the selected rule (F2)", self._begin_edit)
        self.remove = button("Remove", "Remove the selected rules (Delete)", self._remove)
        for key, slot in (
            ("F2", self._begin_edit),
            ("Del", self._remove),
            ("Backspace", self._remove),
        ):
            QShortcut(QKeySequence(key), self.view, slot, context=Qt.ShortcutContext.WidgetShortcut)

    def _make_text_field(self) -> None:
        self.text = QLineEdit(maxLength=LONGEST_RULE)
        self.text.setAccessibleName("A rule as text")
        self.text.setClearButtonEnabled(True)
        self.text.returnPressed.connect(self._take_text)
        self.text.textChanged.connect(self._on_text)
        self.text.textChanged.connect(self._hand_over_formula)  # last, since it clears the field
        self._text_heading = label("Change the rule, and press Enter:", "muted")
        self.refusal, self.reason = Card(Tone.ERROR), label()
        QVBoxLayout(self.refusal).addWidget(self.reason)

    def _lay_out(self) -> None:
        self._notice = label(role="muted")
        self._notice.setContentsMargins(0, 8, 0, 0)
        self._tools, self._body = QWidget(), QWidget()
        tools, buttons, body = QVBoxLayout(self._tools), QHBoxLayout(), QVBoxLayout(self._body)
        tools.addWidget(self.custom_board)
        tools.addWidget(self.choices, 1)
        for widget in (self.form, self.refusal):
            tools.addWidget(widget)
        buttons.addWidget(self.save_type)
        buttons.addStretch()
        buttons.addWidget(self.edit)
        buttons.addWidget(self.remove)
        body.addWidget(self._tools, 5)
        self._list_heading = label("This puzzle's rules", "heading")
        body.addWidget(self._list_heading)
        body.addWidget(self.view, 2)
        body.addWidget(self._text_heading)
        body.addWidget(self.text)
        body.addLayout(buttons)
        for each in (tools, body):
            each.setContentsMargins(0, 0, 0, 0)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 10, 12, 12)
        self._layout.addWidget(self._notice)
        self._layout.addWidget(self._body, 1000)
        self._layout.addStretch(1)

    def _start_over(self) -> None:
        self._end_sketch()
        self.text.clear()
        self._on_text("")
        self.choices.search.clear()
        self.form.start_over()

    def _follow_hand(self) -> None:
        sketch, held = self.sketch, self._board.hand.held
        if sketch and sketch.isVisible() and held is not sketch.tool and sketch.tool.is_in_force:
            self._end_sketch()
        self.form.refresh()
        self.choices.refresh(self.form.kind)
        self.refusal.hide()
        self._suggest_text()

    def _on_change(self, change: Change) -> None:
        if not change & (Change.PUZZLE | Change.MODE):
            return
        puzzle = self._board.puzzle
        if self.sketch:
            self._end_sketch() if self._board.session.playing else self.sketch.tool.follow()
        self._follow_hand()
        takes_rules = bool(self.choices.kinds)
        self._notice.setText(f"A {puzzle.noun()} takes no rules.")
        self._notice.setVisible(not takes_rules)
        self._body.setVisible(takes_rules and not self.sketch)
        self.save_type.setVisible(isinstance(puzzle, Custom))
        self.custom_board.refresh()
        self.listing.refresh()
        for each in (self._list_heading, self.view, self.edit, self.remove):
            each.setVisible(bool(puzzle.rules))
        self._show_selected()

    def _refuse(self, reason: str) -> None:
        self.reason.setText(as_sentence(reason))
        self.refusal.show()
        announce(self, reason)

    # The list

    def _selected(self) -> list[Rule]:
        return [self.listing.rules[index.row()] for index in self.view.selectedIndexes()]

    def _select(self, rule: Rule | None) -> None:
        if rule in self.listing.rules:
            self.view.setCurrentIndex(self.listing.index(self.listing.rules.index(rule)))
        else:
            self.view.clearSelection()

    def _show_selected(self) -> None:
        rules = self._selected()
        self.edit.setEnabled(len(rules) == 1)
        self.remove.setEnabled(bool(rules))
        self._board.set_highlight("selected rules", Highlight(rules=rules))

    def hideEvent(self, event: QHideEvent) -> None:
        self.view.clearSelection()

    def _remove(self) -> None:
        row = self.view.currentIndex().row()
        if self.remove.isEnabled() and self.changes.remove(self._selected()):
            self.view.setCurrentIndex(self.listing.index(min(row, len(self.listing.rules) - 1)))

    def _begin_edit(self) -> None:
        if not self.edit.isEnabled():
            return
        (rule,) = self._selected()
        if rule.labels and rule.enabled:
            self._begin_sketch(rule.kind)
            return
        if rule.formula:
            text = rule.text.removeprefix(rule.kind.name).lstrip()
            self.form.write_formula(rule.kind, text, self.view, rule)
            return
        if rule.kind.gives_values:
            self.form.edit_values(rule, self.view)
            return
        self._edited = rule
        self.text.setText(rule.text)
        self.text.setFocus()
        self._on_text(rule.text)

    # Rules as text

    def _suggest_text(self) -> None:
        kind = self.form.kind
        example = f"it: {kind.example}" if kind else "a rule: sum 15 r1c1:r1c3"
        self.text.setPlaceholderText(f"Or type {example}")

    def _hand_over_formula(self, text: str) -> None:
        """Its own editor can show a mistake at its place."""
        kind, (_, space, rest) = kind_of(text), text.lstrip().partition(" ")
        if self.text.isModified() and space and kind and kind.argument is Argument.FORMULA:
            edited = self._edited
            self.text.clear()
            self.form.write_formula(kind, rest, self.text, edited)

    def _on_text(self, text: str) -> None:
        self._edited = self._edited if text else None
        self._text_heading.setVisible(self._edited is not None)
        self.refusal.hide()

    def _take_text(self) -> None:
        if self.text.text().strip() and self.changes.add(self.text.text(), self._edited):
            self.text.clear()

    # Regions

    def _begin_sketch(self, kind: RuleKind) -> None:
        hand = self._board.hand
        if own := next((tool for tool in hand.tools if isinstance(tool, RegionTool)), None):
            hand.take(own)
        elif self.sketch is None:
            self.sketch = RegionSketch(self._board, kind)
            self.sketch.ended.connect(self._end_sketch)
            self._body.hide()
            self.view.clearSelection()
            self._layout.insertWidget(0, self.sketch)
            self.sketch.show()
        self._board.setFocus()

    def _end_sketch(self) -> None:
        sketch, self.sketch = self.sketch, None
        if sketch:
            sketch.hide()
            sketch.deleteLater()
            self._body.show()
            self._board.setFocus()

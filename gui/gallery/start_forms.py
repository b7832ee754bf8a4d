"""The two forms that start a puzzle of the chosen type: a fresh one, and an empty board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.logic.deduction import LEVELS
from matrixpuzzles.model.grid_puzzle import GridPuzzle
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.saved_types import SavedType
from matrixpuzzles.types.custom import Custom

from ..document import as_sentence
from ..files.opening import FreshChoices
from ..size_fields import Kind, SizeFields
from ..widgets import add_field, emphasise, form, label, set_role
from ..work.waiting import wait_for
from ..work.worker import Task, Worker
from .board_options import BoardOptions

if TYPE_CHECKING:
    from matrixpuzzles.generator.from_solution import Carve
    from matrixpuzzles.generator.generate import Generate
    from matrixpuzzles.generator.offer import Offer

_FRESH = "Fresh &Puzzle"


class StartForm(QFrame):
    """A size, further fields, and a button that Enter presses."""

    made = Signal(object)  # a MatrixPuzzle

    def __init__(self, heading: str, verb: str, tip: str) -> None:
        super().__init__()
        self.setObjectName("StartForm")
        self.fields, self.buttons = form(), QHBoxLayout()
        self.size_fields = SizeFields(self.fields)
        self.go, self.remark = QPushButton(verb), label(role="muted")
        self.go.setToolTip(tip)
        self.remark.hide()
        title = label(heading)
        emphasise(title, 1.1)
        self.buttons.addWidget(self.go, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 12, 14, 14)
        column.setSpacing(7)
        column.addWidget(title)
        column.addLayout(self.fields)
        column.addLayout(self.buttons)
        column.addWidget(self.remark)

    def say(self, text: str, *, is_problem: bool = False) -> None:
        self.remark.setText(text)
        self.remark.setVisible(bool(text))
        set_role(self.remark, "problem" if is_problem else "muted")

    def refuse(self, error: PuzzleError) -> None:
        self.say(as_sentence(str(error)), is_problem=True)

    def allow_unless(self, problem: str) -> None:
        self.go.setEnabled(not problem)
        self.say(problem, is_problem=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.go).click()
        else:
            super().keyPressEvent(event)


class FreshPuzzleForm(StartForm):
    def __init__(self) -> None:
        super().__init__("Have one made", _FRESH, "Make a puzzle that has exactly one solution")
        self.variant, self.level, self.more = QComboBox(), QComboBox(), QPushButton("&More…")
        add_field(self.fields, "V&ariant", self.variant)
        add_field(self.fields, "&Level", self.level)
        self.more.setToolTip("Choose a technique to practise, extra rules, a symmetry or a seed")
        self.buttons.addWidget(self.more)
        self._source: Offer | SavedType
        self.worker = Worker(self)
        self.worker.busy_changed.connect(self._show_busy)
        self.size_fields.changed.connect(self._show_choices)
        self.variant.currentIndexChanged.connect(self._show_choices)
        self.go.clicked.connect(self._start_or_stop)

    def offer(self, kind: Kind, offer: Offer) -> None:
        self._kind, self._source = kind, offer
        self.more.show()
        self._list(self.variant, offer.variants, "")
        self.level.clear()
        self.size_fields.offer(kind, offer.sizes)

    def offer_saved(self, saved: SavedType) -> None:
        self._kind, self._source = Custom, saved
        self.more.hide()
        self._list(self.variant, (), "")
        self._list(self.level, tuple(LEVELS), "medium")
        self.size_fields.offer(Custom, Custom.sizes, saved.template().shape)
        self.size_fields.allow_resizing(saved.is_resizable)

    @property
    def choices(self) -> FreshChoices:
        variant, level = self.variant.currentData(), self.level.currentData()
        return FreshChoices(self._kind, self.size_fields.shape, variant, level)

    def _list(self, box: QComboBox, names: Sequence[str], chosen: str) -> None:
        box.blockSignals(True)
        box.clear()
        for name in names:
            box.addItem(name.replace("-", " ").capitalize(), name)
        box.setCurrentIndex(max(0, box.findData(chosen)))
        box.blockSignals(False)
        self.fields.setRowVisible(box, len(names) > 1)

    def _show_choices(self) -> None:
        """Only the levels that this size and variant can reach are listed."""
        self.worker.cancel()
        if not isinstance(offer := self._source, SavedType):
            levels = offer.levels_at(max(self.size_fields.shape), self.variant.currentData())
            self._list(self.level, levels, self.level.currentData() or offer.usual_level)
        self.allow_unless(self.size_fields.problem)

    def _job(self) -> Generate | Carve:
        from matrixpuzzles.generator.from_solution import Carve  # slow to load
        from matrixpuzzles.generator.generate import Generate

        kind, shape, variant, level = self.choices
        if isinstance(self._source, SavedType):
            return Carve(self._source.new(shape), level)
        return Generate(kind, size=shape, level=level, variant=variant)

    def _start_or_stop(self) -> None:
        if self.worker.busy:
            self.worker.cancel()
            return
        try:
            job = self._job()
        except PuzzleError as error:
            self.refuse(error)
        else:
            self.worker.drive(
                job, lambda job: job, update=self._show_work, done=self._take, refused=self.refuse
            )

    def _show_busy(self, is_busy: bool) -> None:
        self.go.setText("Sto&p" if is_busy else _FRESH)
        self.level.setEnabled(not is_busy)
        self.say("Making the puzzle…" if is_busy else "")

    def _show_work(self, job: Generate | Carve) -> None:
        making = f"Making the puzzle: attempt {max(job.attempts, 1):,}…"
        self.say("Getting the solver ready, for the first time…" if job.preparing else making)

    def _take(self, job: Generate | Carve) -> None:
        self.made.emit(job.puzzle)


class EmptyBoardForm(StartForm):
    def __init__(self) -> None:
        tip = "Type in a puzzle from elsewhere, or set your own"
        super().__init__("Type one in", "Empty B&oard", tip)
        self._kind: Kind = Custom
        self._saved: SavedType | None = None
        self._damage = ""
        self.options = BoardOptions(self.fields)
        self.size_fields.changed.connect(self._show_choices)
        self.go.clicked.connect(self._make)

    def offer(self, chosen: Kind | SavedType) -> None:
        self._kind, self._saved = (
            (Custom, chosen) if isinstance(chosen, SavedType) else (chosen, None)
        )
        shape, is_resizable, self._damage = None, True, ""
        try:
            if self._saved:
                shape, is_resizable = self._saved.template().shape, self._saved.is_resizable
        except PuzzleError as error:
            self._damage, is_resizable = as_sentence(str(error)), False
        self.options.offer(None)  # which clears what was typed for an earlier board
        self.size_fields.offer(self._kind, self._kind.sizes, shape)
        self.size_fields.allow_resizing(is_resizable)

    def _show_choices(self) -> None:
        kind, problem = self._kind, self.size_fields.problem
        self.allow_unless(self._damage or problem)
        if not problem:  # or the rows would come and go while a size is typed
            is_asked = kind.has_values and not self._saved
            self.options.offer(
                kind.from_definition(self.size_fields.shape, {}) if is_asked else None
            )

    def _make(self) -> None:
        saved, kind, shape = self._saved, self._kind, self.size_fields.shape
        definition, rules = self.options.definition(), self.options.rules()

        def make(_: Task) -> MatrixPuzzle:
            if saved:
                return saved.new(shape)
            if issubclass(kind, GridPuzzle):
                puzzle: MatrixPuzzle = kind.from_definition(shape, definition).for_setting()
            else:
                puzzle = kind.blank(shape[0])
            for rule in rules:
                puzzle.add_rule(rule)
            return puzzle

        try:
            puzzle = wait_for(self, "Making the board…", make)
        except PuzzleError as error:
            self.refuse(error)
        else:
            self.say("")
            self.made.emit(puzzle)

"""The generator's dialog."""

from collections.abc import Sequence
from math import inf

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QWidget,
)

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.generator.catalog import offer_for
from matrixpuzzles.generator.generate import Generate, required_offer
from matrixpuzzles.generator.offer import Offer, split_rules
from matrixpuzzles.generator.technique_need import lessons_for
from matrixpuzzles.logic.deduction import LEVELS
from matrixpuzzles.logic.lessons import Lesson, lessons
from matrixpuzzles.model.cells import Shape
from matrixpuzzles.model.puzzle import MatrixPuzzle, Sizes
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.types.catalog import puzzle_types

from ..document import as_sentence
from ..size_fields import Kind
from ..widgets import SeedField, add_field, named, plain_tip
from ..work.worker import Worker
from .type_and_size import TypeAndSizeDialog

_ANY = "no technique in particular"


class GeneratorDialog(TypeAndSizeDialog):
    """It is accepted once `puzzle` is made. Until then, Stop returns to the choices."""

    def __init__(self, parent: QWidget, kind: Kind) -> None:
        kinds = filter(offer_for, puzzle_types().values())
        super().__init__(parent, "Generate a Puzzle", "Generate", kinds)
        self.puzzle: MatrixPuzzle | None = None
        self.variant, self.level, self.symmetry = QComboBox(), QComboBox(), QComboBox()
        self.technique = QComboBox(maxVisibleItems=20)
        self._own_variant = ""
        self._lent_variant: str | None = None
        self.seed = SeedField()
        self.other_rules = QLineEdit(placeholderText="such as values 0-8")
        self.extras: dict[str, QCheckBox] = {}
        self._extras = QWidget()
        self._grid = QGridLayout(self._extras)
        self._grid.setContentsMargins(0, 0, 0, 0)
        add_field(self.fields, "&Variant", self.variant)
        add_field(self.fields, "Rules", self._extras)
        tip = "Rules that name no cells, with ; between them"
        add_field(self.fields, "&Other rules", self.other_rules, tip)
        add_field(self.fields, "&Needs", self.technique, "A technique that the puzzle must need")
        add_field(self.fields, "&Level", self.level)
        add_field(self.fields, "S&ymmetry", self.symmetry, "Of the cells that are given")
        add_field(self.fields, "See&d", self.seed, "The same seed gives the same puzzle.")
        self._bar = named(QProgressBar(maximum=0, textVisible=False), "Generating")
        self._bar.setFixedHeight(8)
        self.fields.addRow(self._bar)
        self.worker = Worker(self)
        self.worker.busy_changed.connect(self._show_busy)
        self.size_box.valueChanged.connect(self._show_reachable_levels)
        self.columns_box.valueChanged.connect(self._show_reachable_levels)
        self.variant.currentIndexChanged.connect(self._show_reachable_levels)
        self.other_rules.textChanged.connect(self._show_reachable_levels)
        self.technique.currentIndexChanged.connect(self._suit_technique)
        self.start_with(kind)
        self._show_busy(False)

    @property
    def _lesson(self) -> Lesson | None:
        return lessons().get(self.technique.currentText())

    @property
    def sizes(self) -> Sizes:
        return required_offer(self.kind).sizes

    @property
    def rules(self) -> list[str]:
        ticked = [name for name, box in self.extras.items() if box.isChecked()]
        return [*ticked, *split_rules(self.other_rules.text())]

    def choose(self, shape: Shape, variant: str | None, level: str | None) -> None:
        self.size_box.setValue(shape[0])
        self.columns_box.setValue(shape[1])
        self.variant.setCurrentText(variant or "")
        self.level.setCurrentText(level or "")

    def show_kind(self) -> None:
        offer = required_offer(self.kind)
        super().show_kind()
        self._fill(self.variant, offer.variants)
        self._show_extras(offer)
        self._fill(self.symmetry, offer.symmetries)
        self._fill(self.technique, [_ANY, *(each.name for each in lessons_for(self.kind))])
        self._fill(self.level, offer.levels)
        self.level.setCurrentText(offer.usual_level or "")
        self._show_reachable_levels()

    def accept(self) -> None:
        level, variant, symmetry = (
            box.currentText() or None for box in (self.level, self.variant, self.symmetry)
        )
        try:
            job = Generate(
                self.kind,
                size=self.sides,
                level=level,
                variant=variant,
                symmetry=symmetry,
                seed=self.seed.value,
                rules=self.rules,
                technique=self._lesson.name if self._lesson else None,
            )
        except PuzzleError as error:
            self._refuse(error)
        else:
            self.worker.drive(
                job, lambda job: job, update=self._show_work, done=self._take, refused=self._refuse
            )
            self.description.setText("Making a puzzle with exactly one solution…")

    def reject(self) -> None:
        if self.worker.busy:
            self.worker.cancel()
            self.description.setText("Stopped.")
        else:
            super().reject()

    def _fill(self, box: QComboBox, names: Sequence[str]) -> None:
        box.blockSignals(True)
        box.clear()
        box.addItems(names)
        box.blockSignals(False)
        self.fields.setRowVisible(box, len(names) > 1)

    def _show_extras(self, offer: Offer) -> None:
        while self.extras:
            box = self.extras.popitem()[1]
            box.hide()
            box.deleteLater()
        last: QWidget = self.variant
        for place, name in enumerate(offer.extra_rules):
            kind = rule_kinds()[name]
            box = self.extras[name] = QCheckBox(kind.label)
            box.setToolTip(plain_tip(kind.help))
            box.toggled.connect(self._show_reachable_levels)
            self._grid.addWidget(box, *divmod(place, 2))
            self.setTabOrder(last, box)
            last = box
        self.other_rules.clear()
        self.fields.setRowVisible(self._extras, bool(self.extras))
        self.fields.setRowVisible(self.other_rules, offer.takes_rules)

    def _suit_technique(self) -> None:
        """A variant that one technique brought with it does not stay for the next."""
        lesson = self._lesson
        if self.variant.currentText() != self._lent_variant:
            self._own_variant = self.variant.currentText()
        self._lent_variant = lesson.home_variant if lesson else None
        self.variant.setCurrentText(self._lent_variant or self._own_variant)
        self._show_reachable_levels()
        if not lesson:
            self._show_size()
            return
        size = required_offer(self.kind).usual_size(self.kind, lesson)
        if size > max(*self.sides, self.sizes.usual):
            self.size_box.setValue(size)
        self.symmetry.setCurrentText("none")  # any other makes a rare pattern rarer
        self.level.setCurrentText(lesson.level)
        self.say(lesson.about)

    def _show_reachable_levels(self) -> None:
        offer = required_offer(self.kind)
        reachable = offer.levels_at(max(self.sides), self.variant.currentText())
        reachable = offer.levels if self.rules else reachable
        if lesson := self._lesson:
            reachable = tuple(each for each in reachable if lesson.rating < LEVELS.get(each, inf))
        model = self.level.model()
        assert isinstance(model, QStandardItemModel)
        for row in range(model.rowCount()):
            model.item(row).setEnabled(model.item(row).text() in reachable)
        if reachable and self.level.currentText() not in reachable:
            self.level.setCurrentText(reachable[-1])

    def _show_busy(self, busy: bool) -> None:
        for widget in (self.type_box, self.variant, self.level, self.symmetry, self.seed, self.go):
            widget.setEnabled(not busy)
        for part in (self._extras, self.other_rules, self.technique):
            part.setEnabled(not busy)
        self.allow_resizing(not busy)
        self._bar.setVisible(busy)
        cancel = self.buttons.button(QDialogButtonBox.StandardButton.Cancel)
        cancel.setText("Stop" if busy else "Cancel")

    def _show_work(self, job: Generate) -> None:
        preparing = "Getting the solver ready. The first time, this can take some seconds…"
        making = f"Making a puzzle with exactly one solution: attempt {max(job.attempts, 1):,}…"
        self.description.setText(preparing if job.preparing else making)

    def _take(self, job: Generate) -> None:
        self.puzzle = job.puzzle
        super().accept()

    def _refuse(self, error: PuzzleError) -> None:
        self.description.setText(as_sentence(str(error)))

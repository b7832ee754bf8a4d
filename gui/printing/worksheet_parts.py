"""The table in which the puzzles of a worksheet are ordered, one sort a row."""

import re
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QSpinBox, QToolButton, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.generator.catalog import offer_for
from matrixpuzzles.generator.generate import Generate, required_offer
from matrixpuzzles.generator.offer import Offer, split_rules
from matrixpuzzles.generator.worksheet import Section
from matrixpuzzles.model.cells import Shape
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.saved_types import SavedType, saved_types, shape_of
from matrixpuzzles.types.catalog import puzzle_types

from ..widgets import label, named, plain_tip

Kind = type[MatrixPuzzle] | SavedType

_COLUMNS = ("How many", "Type", "Variant", "Size", "Level", "Own values or rules")
_MOST_OF_A_SORT, _LARGEST_LISTED = 200, 30
_MOST_TYPES_IN_SIGHT = 24  # saved types come last, and would be out of sight
_A_LIST = re.compile(r"[-+.0-9]|primes\b", re.IGNORECASE)
_RULES_TIP = (
    "Numbers such as 11-19, 5..45 step 5 or primes 2..200. Or rules that name no cells, "
    "such as total 60 or anti-knight, with ; between them."
)


class PartRow(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, kind: Kind) -> None:
        super().__init__(parent)
        self._kinds: list[Kind] = []
        self.count = QSpinBox(minimum=1, maximum=_MOST_OF_A_SORT, value=6)
        self.type_box, self.variant, self.level = QComboBox(), QComboBox(), QComboBox()
        self.size = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.rules, self.remove = QLineEdit(), named(QToolButton(autoRaise=True), "Remove")
        self.rules.setToolTip(plain_tip(_RULES_TIP))
        self.rules.setMinimumWidth(130)
        self.remove.setText("×")
        self.remove.setToolTip("Remove this row")
        self.fields = (self.count, self.type_box, self.variant, self.size, self.level, self.rules)
        for field, name in zip(self.fields, _COLUMNS, strict=True):
            field.setAccessibleName(name)
        for box, letters in {
            self.type_box: 9,
            self.variant: 7,
            self.size: 5,
            self.level: 6,
        }.items():
            box.setMinimumContentsLength(letters)
        self.type_box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon  # a name may be long
        )
        self.type_box.setMaxVisibleItems(_MOST_TYPES_IN_SIGHT)
        self.list_types(kind)
        self.type_box.currentIndexChanged.connect(self._show_kind)
        for box in (self.variant, self.size):
            box.currentTextChanged.connect(self._show_levels)
        self.rules.textChanged.connect(self._show_levels)
        self.level.currentIndexChanged.connect(self.changed)
        self.count.valueChanged.connect(self.changed)

    @property
    def kind(self) -> Kind:
        return self._kinds[self.type_box.currentIndex()]

    @property
    def _shape(self) -> Shape:
        return shape_of(self.size.currentText().replace("×", "x").replace(" ", ""))

    @property
    def _offer(self) -> Offer:
        with suppress(PuzzleError):  # which `part` reports
            return required_offer(self.kind, self._shape)
        return required_offer(self.kind)

    def list_types(self, chosen: Kind) -> None:
        """The row starts afresh if its type has been replaced or removed."""
        before = self.kind if self._kinds else None
        own = [each for each in saved_types() if each.is_complete]
        self._kinds = [*filter(offer_for, puzzle_types().values()), *own]
        _fill(self.type_box, list(map(_name_of, self._kinds)), _name_of(chosen))
        if self.kind != before:
            self._show_kind()

    def part(self) -> Section:
        """Raises PuzzleError for what cannot be made."""
        texts = split_rules(self.rules.text())
        rules = [self._values_rule(text) if _A_LIST.match(text) else text for text in texts]
        level, variant = self.level.currentText(), self.variant.currentText()
        job = Generate(self.kind, self._shape, level, variant, rules=rules)
        return Section(job.order, self.count.value())

    def _values_rule(self, numbers: str) -> str:
        """Just these numbers where they fill the board, and else some of them."""
        blank, refusals = Generate(self.kind, self._shape).order.blank(()), []
        for name in ("values", "values from"):
            try:
                return blank.add_rule(f"{name} {numbers}").text
            except PuzzleError as error:
                refusals.append(error)
        raise refusals[0]

    def _show_kind(self) -> None:
        kind, offer = self.kind, required_offer(self.kind)
        if isinstance(kind, SavedType):  # its rules tell which others there are, when one is typed
            _fill(self.size, ["{}×{}".format(*kind.template().shape)], "")
            self.size.setEnabled(kind.is_resizable)
        else:
            _fill(self.size, _sizes_of(kind, offer), f"{offer.sizes.usual}×{offer.sizes.usual}")
        _fill(self.variant, offer.variants, "")
        self.rules.setEnabled(offer.takes_rules)
        self.rules.setPlaceholderText("the usual" * offer.takes_rules)
        self.rules.clear()
        self._show_levels()

    def _show_levels(self) -> None:
        offer = self._offer
        levels = offer.levels
        if not self.rules.text():
            with suppress(PuzzleError):
                levels = offer.levels_at(max(self._shape), self.variant.currentText())
        _fill(self.level, levels, self.level.currentText())
        self.changed.emit()


def _name_of(kind: Kind) -> str:
    return kind.name if isinstance(kind, SavedType) else kind.label


def _sizes_of(kind: type[MatrixPuzzle], offer: Offer) -> list[str]:
    sizes = []
    for side in range(offer.sizes.smallest, min(offer.sizes.largest, _LARGEST_LISTED) + 1):
        with suppress(PuzzleError):
            kind.require_size(side)
            sizes.append(f"{side}×{side}")
    return sizes


def _fill(box: QComboBox, names: Sequence[str], chosen: str) -> None:
    box.blockSignals(True)
    box.clear()
    box.addItems(names)
    box.setCurrentIndex(max(0, box.findText(chosen)))
    box.blockSignals(False)
    box.setEnabled(len(names) > 1)


class PartsTable(QWidget):
    changed = Signal()

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self.rows: list[PartRow] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(len(_COLUMNS) - 1, 1)
        for column, name in enumerate(_COLUMNS):
            self._grid.addWidget(label(name, "muted", wrap=False), 0, column)
        self._add(kind)

    def parts(self) -> list[Section]:
        """Raises PuzzleError, which names the row if there are several."""
        parts = []
        for number, row in enumerate(self.rows, 1):
            try:
                parts.append(row.part())
            except PuzzleError as error:
                raise error.at(source=f"row {number}" if len(self.rows) > 1 else None) from None
        return parts

    def add_row(self) -> None:
        above = self.rows[-1]
        self._add(above.kind)
        self.rows[-1].count.setValue(above.count.value())
        self.rows[-1].type_box.setFocus()

    def _add(self, kind: Kind) -> None:
        row, line = PartRow(self, kind), self._grid.rowCount()
        last: QWidget | None = self.rows[-1].remove if self.rows else None
        for column, widget in enumerate((*row.fields, row.remove)):
            self._grid.addWidget(widget, line, column)
            if last:
                self.setTabOrder(last, widget)
            last = widget
        row.changed.connect(self.changed)
        row.remove.clicked.connect(lambda: self._remove(row))
        self.rows.append(row)
        self._notice_rows()

    def _remove(self, row: PartRow) -> None:
        self.rows.remove(row)
        for widget in (*row.fields, row.remove):
            widget.hide()
            widget.deleteLater()
        row.deleteLater()
        self._notice_rows()

    def _notice_rows(self) -> None:
        for row in self.rows:
            row.remove.setEnabled(len(self.rows) > 1)
        self.changed.emit()

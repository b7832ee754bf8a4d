"""A list of values, as fields to fill in."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import capitalised
from matrixpuzzles.model.rules.syntax import parse_values
from matrixpuzzles.model.units import NUMBER, exact
from matrixpuzzles.model.values import Values, stretch_around

from .widgets import LONGEST_RULE, label, named, set_role

RANGE, PRIMES, LIST = "Numbers", "Primes", "List"

_ONE_RANGE = re.compile(rf"(primes )?({NUMBER})(?:-|\.\.)({NUMBER})(?: step ({NUMBER}))?")
_FIRST_SHOWN = 4
_LONGEST_PREVIEWED = 20_000  # characters


class ValuesForm(QWidget):
    """An empty field stands for what it shows in grey. Below, the values that result are listed."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._suggested, self._takes_fractions = "", False
        self.shape = named(QComboBox(), "Kind of values")
        self.shape.addItems([RANGE, PRIMES, LIST])
        self.low, self.high, self.step, self.listed = self._fields = [
            named(QLineEdit(maxLength=LONGEST_RULE), name)
            for name in ("From", "To", "In steps of", "Values")
        ]
        self.listed.setToolTip("Numbers and ranges, such as 1, 3, 5-9")
        words = {self.low: "from", self.high: "to", self.step: "step"}
        self._words = {field: label(word, wrap=False) for field, word in words.items()}
        self.preview = label(role="muted")
        self._lay_out()
        for field in self._fields:
            field.textChanged.connect(self._show)
            field.returnPressed.connect(self.submitted)
        self.shape.currentIndexChanged.connect(self._show)

    def _lay_out(self) -> None:
        row, column = QHBoxLayout(), QVBoxLayout(self)
        row.setSpacing(4)
        row.addWidget(self.shape)
        for field in self._fields:
            if word := self._words.get(field):
                row.addWidget(word)
                word.setBuddy(field)
            field.setMinimumWidth(34)
            row.addWidget(field, 1)
        self.preview.setMinimumWidth(1)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(row)
        column.addWidget(self.preview)

    def suggest(self, values: str, *, fractions: bool) -> None:
        """What empty fields stand for. What has been typed stays."""
        self._takes_fractions = fractions
        _, low, high, step = _parts(values)
        for field, text in zip(self._fields, (low, high, step or "1", values[:200]), strict=True):
            field.setPlaceholderText(text)
        self._suggested = values
        self._show()

    def start(self, values: str = "") -> None:
        """Fill the fields in with a list, or empty them."""
        primes, low, high, step = _parts(values)
        for field, text in zip(self._fields, (low, high, step, values), strict=True):
            field.setText(text)
            field.setCursorPosition(0)
        self.shape.setCurrentText(PRIMES if primes else RANGE if low or not values else LIST)

    @property
    def is_untouched(self) -> bool:
        is_typed = any(field.text().strip() for field in self._in_use)
        return not is_typed and self.shape.currentText() != PRIMES

    @property
    def first_field(self) -> QLineEdit:
        return self._in_use[0]

    @property
    def text(self) -> str:
        """As a rule has it. A whole list that is typed into the first field is taken as it is."""
        shape, first = self.shape.currentText(), self.first_field.text().strip()
        if self.is_untouched:
            return self._suggested
        low, high, step = (
            (field.text().strip() or field.placeholderText()).replace(",", ".")
            for field in self._fields[:3]
        )
        if shape == LIST or (first and not self.high.text() and exact(low) is None):
            return first
        return f"primes {low}..{high}" if shape == PRIMES else f"{low}..{high} step {step}"

    @property
    def _in_use(self) -> list[QLineEdit]:
        fields = {RANGE: self._fields[:3], PRIMES: self._fields[:2], LIST: [self.listed]}
        return fields[self.shape.currentText()]

    def _show(self) -> None:
        for field in self._fields:
            for widget in filter(None, (field, self._words.get(field))):
                widget.setVisible(field in self._in_use)
        text, role = self.text, "muted"
        try:
            is_short = 0 < len(text) <= _LONGEST_PREVIEWED
            said = _in_words(parse_values(text, self._takes_fractions)) if is_short else ""
        except PuzzleError as error:
            said, role = capitalised(error.cause), "problem"
        self.preview.setText(said)
        set_role(self.preview, role)


def _parts(values: str) -> tuple[str, ...]:
    match = _ONE_RANGE.fullmatch(values)
    return match.groups("") if match else ("", "", "", "")


def _in_words(values: Values) -> str:
    """
    >>> _in_words(Values.parse("5..29 step 3"))
    '9 values: 5, 8, 11, 14, … 29'
    """
    is_few = values.count <= 2 * _FIRST_SHOWN
    first = values.sorted() if is_few else stretch_around(values.distinct, values.low, _FIRST_SHOWN)
    words = [*map(values.unit.text, first), *[f"… {values.unit.text(values.high)}"] * (not is_few)]
    return f"{values.count:,} value{'s' * (values.count > 1)}: {', '.join(words)}"

"""What an empty board needs beyond a size: a Sudoku's boxes, and other values than the usual."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QVBoxLayout

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.assumed_values import as_counts, fitting_rule
from matrixpuzzles.model.cells import Shape
from matrixpuzzles.model.line_sum_square import LineSumSquare
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.symbol_sums import SymbolSums
from matrixpuzzles.model.units import Exact, exact
from matrixpuzzles.rules.values import total, values, values_any, values_from
from matrixpuzzles.types.sudoku import Sudoku

from ..values_form import ValuesForm
from ..widgets import add_field, label, named, plain_tip


class BoardOptions(QObject):
    """Rows of a form, each on show only for the types that it suits."""

    def __init__(self, fields: QFormLayout) -> None:
        super().__init__(fields)
        self._fields = fields
        self._blank: MatrixPuzzle | None = None
        self.boxes, self.sort = QComboBox(), named(QComboBox(), "Use of the values")
        self.values, self.total = ValuesForm(), QLineEdit(maxLength=40)
        self.sort.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._row, self._name = QVBoxLayout(), label(wrap=False)
        self._row.addWidget(self.sort)
        self._row.addWidget(self.values)
        self._name.setBuddy(self.values.low)
        add_field(fields, "&Boxes", self.boxes, "The rows and columns of one box")
        fields.addRow(self._name, self._row)
        add_field(fields, "&Line sum", self.total, "What every line adds up to, if that is given")
        self.total.setPlaceholderText("Whatever the values make")
        self.sort.currentIndexChanged.connect(self._suggest_values)
        self._list_sorts()

    def offer(self, blank: MatrixPuzzle | None) -> None:
        """For an empty board of the chosen type and size; None where there is nothing to ask."""
        before, self._blank = self._blank, blank
        if type(before) is not type(self._blank):
            self._list_sorts()
        self._list_boxes()
        self._suggest_values()

    def definition(self) -> dict[str, Shape]:
        return {"box": self.boxes.currentData()} if self.boxes.count() else {}

    def rules(self) -> list[str]:
        name, line_sum = self.sort.currentData(), self.total.text().strip().replace(",", ".")
        is_usual = self.values.is_untouched and self.sort.currentIndex() <= 0
        rules = [] if is_usual or not name else [f"{name} {self.values.text}"]
        if not rules and (number := exact(line_sum)) is not None:
            rules = self._values_for(number)
        return [*rules, *[f"{total.name} {line_sum}"] * bool(line_sum)]

    def _values_for(self, line_sum: Exact) -> list[str]:
        if not isinstance(square := self._blank, LineSumSquare):
            return []
        with suppress(PuzzleError):  # the rule itself is refused in the same words
            if rule := fitting_rule(square, *as_counts({}, square.size), total=line_sum):
                return [rule]
        return []

    def _list_sorts(self) -> None:
        """The one that the type's usual values amount to comes first."""
        blank = self._blank
        self.sort.clear()
        self.values.start()
        self.total.clear()
        self._fields.setRowVisible(self.total, bool(blank and total.suits(blank)))
        usual = values if isinstance(blank, LineSumSquare) else values_any
        usual = values_from if isinstance(blank, SymbolSums) else usual
        for kind in sorted(rule_kinds().values(), key=lambda each: each is not usual):
            if blank and kind.gives_values and kind.suits(blank):
                self.sort.addItem(kind.label, kind.name)
                self.sort.setItemData(
                    self.sort.count() - 1, plain_tip(kind.help), Qt.ItemDataRole.ToolTipRole
                )
        self._name.setText("&Digits" if blank and blank.is_latin else "Val&ues")
        self._fields.setRowVisible(self._row, self.sort.count() > 0)
        self.sort.setVisible(self.sort.count() > 1)

    def _suggest_values(self) -> None:
        if blank := self._blank:
            differ = self.sort.currentIndex() > 0
            usual = f"1-{blank.playable_count}" if differ else str(blank.domain)
            self.values.suggest(usual, fractions=blank.takes_fractions)

    def _list_boxes(self) -> None:
        self.boxes.clear()
        if isinstance(sudoku := self._blank, Sudoku):
            size = sudoku.size
            for height in (side for side in range(2, size) if size % side == 0):
                width = size // height
                self.boxes.addItem(f"{height} rows by {width} columns", (height, width))
                if (height, width) == sudoku.box:
                    self.boxes.setCurrentIndex(self.boxes.count() - 1)
            self.boxes.addItem("None", (1, size))
        self._fields.setRowVisible(self.boxes, self.boxes.count() > 0)

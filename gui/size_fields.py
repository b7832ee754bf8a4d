"""The rows of a form that ask for a board's size."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QSpinBox

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Shape
from matrixpuzzles.model.grid_puzzle import GridPuzzle
from matrixpuzzles.model.puzzle import MatrixPuzzle, Sizes

from .document import as_sentence
from .widgets import ANY_NUMBER, add_field, label

Kind = type[MatrixPuzzle]


class SizeFields(QObject):
    """One side, or rows and columns where the type may be oblong. `offer` comes first."""

    changed = Signal()

    def __init__(self, fields: QFormLayout) -> None:
        super().__init__(fields)
        self._fields = fields
        self.rows, self.columns = QSpinBox(maximum=ANY_NUMBER), QSpinBox(maximum=ANY_NUMBER)
        add_field(fields, "&Size", self.rows)
        add_field(fields, "&Columns", self.columns)
        self.advice = label(role="muted")
        fields.addRow("", self.advice)
        self.rows.valueChanged.connect(self.changed)
        self.columns.valueChanged.connect(self.changed)

    def offer(self, kind: Kind, sizes: Sizes, shape: Shape | None = None) -> None:
        """The arrows pass over the sides that the type never has, such as odd ones."""
        self._kind, self._sizes = kind, sizes
        skips = self._refusal(sizes.smallest + 1) and not self._refusal(sizes.smallest + 2)
        self.blockSignals(True)
        for box, side in zip((self.rows, self.columns), shape or (sizes.usual,) * 2, strict=True):
            box.setSingleStep(2 if skips else 1)
            box.setValue(side)
            box.setToolTip(self.span)
        self.blockSignals(False)
        self.allow_resizing(True)
        caption = self._fields.labelForField(self.rows)
        assert isinstance(caption, QLabel)
        caption.setText("&Rows" if self._is_oblong else "&Size")
        self.rows.setAccessibleName(caption.text().lstrip("&"))
        self._fields.setRowVisible(self.columns, self._is_oblong)
        self.advice.setText(sizes.advice)
        self._fields.setRowVisible(self.advice, bool(sizes.advice))
        self.changed.emit()

    def allow_resizing(self, is_allowed: bool) -> None:
        for box in (self.rows, self.columns):
            box.setEnabled(is_allowed and self._sizes.smallest < self._sizes.largest)

    @property
    def shape(self) -> Shape:
        rows = self.rows.value()
        return rows, self.columns.value() if self._is_oblong else rows

    @property
    def span(self) -> str:
        smallest, largest = self._sizes.smallest, self._sizes.largest
        return f"Sizes {smallest} to {largest:,}" if smallest < largest else f"Size {smallest}"

    @property
    def problem(self) -> str:
        """Why the type cannot have this shape, or nothing."""
        allowed = range(self._sizes.smallest, self._sizes.largest + 1)
        wrong = [f"{self.span}, not {side:,}." for side in self.shape if side not in allowed]
        return next(filter(None, wrong or map(self._refusal, self.shape)), "")

    @property
    def _is_oblong(self) -> bool:
        return issubclass(self._kind, GridPuzzle) and not self._kind.is_square

    def _refusal(self, side: int) -> str:
        try:
            self._kind.require_size(side)
        except PuzzleError as error:
            return as_sentence(str(error))
        return ""

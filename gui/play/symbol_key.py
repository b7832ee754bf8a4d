"""The Play panel's aid for a Cryptosum."""

from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QVBoxLayout

from matrixpuzzles.model.cells import Cell, Origin
from matrixpuzzles.model.symbol_sums import UNKNOWN
from matrixpuzzles.model.values import Values, stretch_around
from matrixpuzzles.printable import printable
from matrixpuzzles.types.cryptosum import Cryptosum

from ..board.cell_text import value_of
from ..board.view import BoardView
from ..painting.glyphs import monograms, spelt_out
from ..widgets import ElidedLabel, emphasise, label
from .tray import Aid

_MOST_SYMBOLS = 36
_MOST_LISTED = 30  # values: any others are typed


class SymbolKey(Aid):
    """The symbols. Giving one a value fills all its cells."""

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board, self._grid = board, QGridLayout()
        self._shown: tuple[tuple[str, ...], Values] | None = None
        self.rows: list[tuple[ElidedLabel, QComboBox]] = []
        self._more = label("Type the other symbols' values on the board.", role="muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(self._grid)
        layout.addWidget(self._more)

    @property
    def _puzzle(self) -> Cryptosum:
        return cast(Cryptosum, self._board.puzzle)

    def _cell_of(self, symbol: str) -> Cell:
        return divmod(int(self._puzzle.cells_of(symbol)[0]), self._puzzle.shape[1])

    def refresh(self) -> None:
        puzzle = self._puzzle
        if self._shown != (puzzle.symbols, puzzle.domain):
            self._shown = puzzle.symbols, puzzle.domain
            self._arrange(*self._shown)
        for symbol, (_, box) in zip(puzzle.symbols, self.rows, strict=False):
            cell = self._cell_of(symbol)
            value = puzzle.get(*cell)
            if box.isEditable():
                box.setEditText("" if value is None else str(value))
            else:
                box.setCurrentIndex(max(0, box.findText(str(value))))
            box.setEnabled(puzzle.origin(*cell) is not Origin.PINNED)

    def _arrange(self, symbols: tuple[str, ...], values: Values) -> None:
        for widget in (each for row in self.rows for each in row):
            widget.blockSignals(True)
            widget.hide()
            widget.deleteLater()
        self.rows = []
        self._more.setVisible(len(symbols) > _MOST_SYMBOLS)
        stand_ins = monograms(symbols)
        are_short = all(len(stand_ins.get(each, each)) < 3 for each in symbols)
        across = 3 if values.count <= _MOST_LISTED and are_short else 2
        for column in range(3):
            self._grid.setColumnStretch(2 * column, column < across)
        for index, symbol in enumerate(symbols[:_MOST_SYMBOLS]):
            name, box = ElidedLabel(), self._box_for(symbol, values)
            name.setText(stand_ins.get(symbol) or printable(symbol))
            emphasise(name, 1.4 if are_short and not stand_ins else 1.1)
            name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            row, column = divmod(index, across)
            self._grid.addWidget(name, row, 2 * column)
            self._grid.addWidget(box, row, 2 * column + 1)
            self.rows.append((name, box))

    def _box_for(self, symbol: str, values: Values) -> QComboBox:
        box = QComboBox(editable=values.count > _MOST_LISTED)
        box.setAccessibleName(f"Value of {spelt_out(symbol)}")
        if line := box.lineEdit():
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setMinimumContentsLength(max(len(str(end)) for end in values.span))
            line.setPlaceholderText(UNKNOWN)
            line.setCompleter(None)  # type: ignore[arg-type]  # it would turn 1 into 10
            line.editingFinished.connect(partial(self._give, symbol, box))
        least = stretch_around(values.distinct, values.low, _MOST_LISTED)
        box.addItems([UNKNOWN, *map(str, least.tolist())])
        box.activated.connect(partial(self._give, symbol, box))
        return box

    def _give(self, symbol: str, box: QComboBox, _: int = 0) -> None:
        if symbol not in self._puzzle.symbols:
            return  # the field lost the focus as another puzzle came
        cell, word = self._cell_of(symbol), box.currentText().strip()
        if word != str(self._puzzle.get(*cell)):
            self._board.editor.edit(
                "Type", lambda draft: draft.puzzle.set(*cell, value_of(draft.puzzle, cell, word))
            )
            self.refresh()  # which takes back a refused value

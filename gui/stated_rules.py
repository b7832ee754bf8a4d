"""A puzzle's rules in the window, as its player reads them."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.wording import rules_in_words

from .widgets import label, named

_MOST = 40  # labels; the last takes all further sentences


class StatedRules(QWidget):
    """A paragraph for each. They are only put into words while they can be seen."""

    def __init__(self) -> None:
        super().__init__()
        self._puzzle: MatrixPuzzle | None = None
        self._labels: list[QLabel] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)
        named(self, "Rules in words")

    def text(self) -> str:
        return "\n".join(each.text() for each in self._labels).strip()

    def state(self, puzzle: MatrixPuzzle) -> None:
        self._puzzle = puzzle
        if self.isVisible():
            self._write(puzzle)

    def showEvent(self, event: QShowEvent) -> None:
        if self._puzzle is not None:
            self._write(self._puzzle)
        super().showEvent(event)

    def _write(self, puzzle: MatrixPuzzle) -> None:
        texts = rules_in_words(puzzle)
        if len(texts) > _MOST:
            texts[_MOST:] = ["\n".join(texts[_MOST:])]
        while len(self._labels) < len(texts):
            self._labels.append(added := label())
            added.setMinimumWidth(1)  # a long word must not widen the panel
            self._column.addWidget(added)
        texts += [""] * (len(self._labels) - len(texts))
        for each, text in zip(self._labels, texts, strict=True):
            each.setText(text)
            each.setVisible(bool(text))

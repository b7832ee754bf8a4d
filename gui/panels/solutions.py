"""Stepping through a puzzle's solutions."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.puzzle import MatrixPuzzle

from ..board.view import BoardView
from ..widgets import button, icon_button, label


class SolutionBrowser(QWidget):
    """Shows one solution at a time on the board, and leaves the session as it is."""

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board = board
        self._puzzle = board.puzzle
        self._solutions: Sequence[Board] = ()
        self.index: int | None = None
        self.switch = button("Show Solutions", "Look at the solutions on the board", self._toggle)
        self.back = icon_button("previous", "Previous solution", lambda: self._turn(-1))
        self.forward = icon_button("next", "Next solution", lambda: self._turn(1))
        self.place = label(wrap=False)
        self.place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.switch)
        layout.addWidget(self.back)
        layout.addWidget(self.place, 1)
        layout.addWidget(self.forward)
        board.about_to_edit.connect(self.put_away)

    def offer(self, puzzle: MatrixPuzzle, solutions: Sequence[Board]) -> None:
        self._puzzle, self._solutions = puzzle, solutions
        if not solutions:
            self.put_away()
        self._show_controls()

    def put_away(self) -> None:
        if self.index is not None:
            self.index = None
            self._board.show_preview(None)
            self._show_controls()

    def _toggle(self) -> None:
        if self.index is None:
            self._turn(0)
        else:
            self.put_away()

    def _turn(self, by: int) -> None:
        self.index = 0 if self.index is None else (self.index + by) % len(self._solutions)
        self._board.show_preview(self._puzzle.with_board(self._solutions[self.index]))
        self._show_controls()

    def _show_controls(self) -> None:
        count = len(self._solutions)
        self.switch.setText("Show Solutions" if self.index is None else "Hide Solutions")
        self.switch.setEnabled(count > 0)
        for each in (self.back, self.forward):
            each.setVisible(count > 1 and self.index is not None)
        self.place.setText("" if self.index is None else f"{self.index + 1} of {count}")

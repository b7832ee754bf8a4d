"""The usual aid of the Play panel: a tray of the values that are left to place."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QVBoxLayout, QWidget

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.primitives import Different, Stock, Sum
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.values import Values

from ..board.state import InputMode
from ..board.view import BoardView
from ..widgets import label
from ..work.worker import Worker
from .keys import Keys

_MOST_KEYS = 100
_MOST_UNUSED = 400  # a stock this small is shown to its end, as a Hidoku's must be
_AT_ONCE = 2_500  # cells
_HELD = {
    Qt.KeyboardModifier.ShiftModifier: InputMode.CORNER,
    Qt.KeyboardModifier.ControlModifier: InputMode.CENTRE,
}


@dataclass(frozen=True)
class Tray:
    """Values with how many of each are left, where the rules tell.

    A long list has only the first unused ones.
    """

    left: dict[int, int | None]
    more: bool = False


def tray_of(puzzle: MatrixPuzzle) -> Tray:
    domain, cells = puzzle.domain.distinct, puzzle.playable_count
    reach = cells + _MOST_UNUSED + 1  # an open choice of values may be a huge range
    values = Values(tuple((low, min(high, low + reach)) for low, high in domain.ranges)).sorted()
    supply = _supply(puzzle, values)
    if supply is None:
        return Tray(dict.fromkeys(values[:_MOST_KEYS].tolist()), more=values.size > _MOST_KEYS)
    left = (supply - _occurrences(values, np.sort(puzzle.board, axis=None))).clip(min=0)
    most = _MOST_UNUSED if values.size <= _MOST_UNUSED else _MOST_KEYS
    if values.size > _MOST_KEYS:
        values, left = values[left > 0], left[left > 0]
    pairs = zip(values[:most].tolist(), left[:most].tolist(), strict=True)
    return Tray(dict(pairs), more=values.size > most)


def _supply(puzzle: MatrixPuzzle, values: Board) -> Board | None:
    """How often each value can be placed, by a family of groups that share out the board."""
    for each in puzzle.stated_constraints():
        groups = each.groups
        if groups.count * groups.length != puzzle.playable_count or not (
            groups.count == 1 or groups.role
        ):
            continue
        if isinstance(each, Stock):
            return groups.count * _occurrences(values, each.values.sorted())
        if isinstance(each, Different) and (groups.count == 1 or groups.length == values.size):
            return np.full(values.size, groups.count)
        if isinstance(each, Sum) and each.plus is None and values.size == 2:
            total = sum(np.broadcast_to(each.total, groups.count).tolist())
            highs = (total - int(values[0]) * puzzle.playable_count) // int(values[1] - values[0])
            highs = min(max(highs, 0), puzzle.playable_count)
            return np.array([puzzle.playable_count - highs, highs])
    return None


def _occurrences(values: Board, ascending: Board) -> Board:
    return np.searchsorted(ascending, values, "right") - np.searchsorted(ascending, values)


class Aid(QWidget):
    """What a type's `play_aid` names. It is made from the `BoardView`."""

    def refresh(self) -> None:
        """Show the board as it now stands."""


class ValueTray(Aid):
    """The values to place. Those that are used up are struck out, or dropped from a long list."""

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board, self._worker = board, Worker(self)
        self.pad, self._more = Keys(board, self._press), label(role="muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.pad)
        layout.addWidget(self._more)

    def _press(self, value: int) -> None:
        """Shift and Ctrl make marks, as they do on the keyboard."""
        self._board.press_value(value, _HELD.get(QGuiApplication.keyboardModifiers()))

    def refresh(self) -> None:
        puzzle = self._board.puzzle
        if puzzle.board.size <= _AT_ONCE:
            self._show(tray_of(puzzle))
        else:
            self._worker.call(lambda: tray_of(puzzle), self._show)

    def _show(self, tray: Tray) -> None:
        puzzle = self._board.puzzle
        repeats = puzzle.domain.distinct.count < puzzle.playable_count
        for key in self.pad.arrange(list(tray.left), puzzle.unit):
            left = tray.left[key.value]
            key.is_spent, key.badge = left == 0, str(left) if repeats and left else ""
            key.setAccessibleName(key.text() if left is None else f"{key.text()}, {left} left")
        unused = "" if None in tray.left.values() else " unused"
        words = f"These are the smallest{unused} numbers." if tray.left else "All are placed."
        self._more.setText(words)
        self._more.setVisible(tray.more or not tray.left)

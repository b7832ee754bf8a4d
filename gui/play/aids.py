"""The aids that puzzle types name for the Play panel. The default is a tray of their values."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import cast

import numpy as np
from PySide6.QtWidgets import QRadioButton, QVBoxLayout

from matrixpuzzles.search.result import Result, Status
from matrixpuzzles.search.run import Search
from matrixpuzzles.session.session import Change
from matrixpuzzles.types.number_grid import GOALS, Goal, NumberGrid

from ..board.view import BoardView
from ..painting.types.number_grid import SIGNS
from ..widgets import label
from ..work.worker import Worker
from .tray import Aid, ValueTray


class Choices(Aid):
    """Which of a number grid's two choices is being made, and whether each is the best.

    How far it falls short is not told, since that would give the best total away.
    """

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board, self._solver, self._counter = board, Worker(self), Worker(self)
        self._best: NumberGrid | None = None
        self._asked = False  # for the best choices of this grid
        board.session_changed.connect(self._on_change)
        self.goals = {
            goal: QRadioButton(f"{SIGNS[goal]} {goal.name.capitalize()}") for goal in GOALS
        }
        self.standings = {goal: label(role="muted") for goal in GOALS}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label("A click or Space chooses a cell."))
        for goal, radio in self.goals.items():
            radio.toggled.connect(partial(self._aim, goal))
            self.standings[goal].setIndent(22)
            layout.addWidget(radio)
            layout.addWidget(self.standings[goal])
        self.goals[Goal.MINIMUM].setChecked(True)

    def _aim(self, goal: Goal, on: bool) -> None:
        if on:
            self._board.editor.choice = goal.value

    def refresh(self) -> None:
        grid, playing = cast(NumberGrid, self._board.puzzle), self._board.session.playing
        if playing and not self._asked:
            self._asked = True
            self._solver.drive(Search(grid.pins_only(), seed=0), Search.result, done=self._take)
        best = self._best
        self._counter.call(lambda: [_standing(grid, best, goal) for goal in GOALS], self._show)

    def _on_change(self, change: Change) -> None:
        if change & Change.PUZZLE:
            self._best, self._asked = None, False
            self._solver.cancel()

    def _take(self, result: Result) -> None:
        if result.status is Status.SOLVED:
            self._best = cast(NumberGrid, result.puzzle)
            self.refresh()

    def _show(self, texts: list[str]) -> None:
        for standing, text in zip(self.standings.values(), texts, strict=True):
            standing.setText(text)


def _standing(grid: NumberGrid, best: NumberGrid | None, goal: Goal) -> str:
    chosen = grid.chosen(goal)
    count, needed, total = np.count_nonzero(chosen), min(grid.shape), grid.total(goal)
    words = f"{count:,} of {needed:,} cells, total {grid.text_of(total)[:40]}"
    lines_used = min(np.count_nonzero(chosen.any(axis=axis)) for axis in (0, 1))
    if lines_used < count or (chosen & grid.numbers.barred).any():
        return f"{words}: this breaks a rule."
    if count < needed or best is None:
        return f"{words}."
    units = grid.numbers.units
    gap = abs(sum(units[chosen].tolist()) - sum(units[best.chosen(goal)].tolist()))
    return f"{words}: {'there is a better choice' if gap else 'the best there is'}."


def aid_for(board: BoardView) -> Aid:
    named = board.puzzle.play_aid
    build: Callable[[BoardView], Aid] = resolve_name(named) if named else ValueTray
    return build(board)

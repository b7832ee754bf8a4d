"""Commands that change the whole board."""

import numpy as np
from PySide6.QtWidgets import QWidget

from matrixpuzzles.model.cells import EMPTY, Board, Origin, parse_cell
from matrixpuzzles.model.constraints.primitives import Different, Stock
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.turns import Turn

from .board.selection import Selection
from .board.view import BoardView
from .dialogs.questions import answered, ask_text
from .document import Document, MessageTone
from .work.solving import Solving
from .work.waiting import wait_for


class Editing:
    """Each first takes the board of a running search, so that it acts on what the user sees."""

    def __init__(self, document: Document, solving: Solving) -> None:
        self._document, self._solving = document, solving

    def undo(self) -> None:
        self._solving.settle()
        self._document.session.undo()

    def redo(self) -> None:
        self._solving.drop()  # its board would wipe out the steps to redo
        self._document.session.redo()

    def loosen(self) -> None:
        self._solving.settle()
        with self._document.session.edit("Loosen") as draft:
            draft.puzzle = draft.puzzle.loosened()

    def turn(self, turn: Turn) -> None:
        self._solving.settle()
        with self._document.session.edit("Reflect" if turn.reflects else "Rotate") as draft:
            draft.take_turn(turn)

    def fill(self) -> None:
        self._solving.settle()
        with self._document.session.edit("Fill") as draft:
            empty = draft.puzzle.vacant
            draft.puzzle.put(empty, _unused(draft.puzzle)[: empty.sum()], Origin.PLACED)

    def scramble(self) -> None:
        self._solving.settle()
        with self._document.session.edit("Scramble") as draft:
            puzzle = draft.puzzle
            loose = (puzzle.board != EMPTY) & ~puzzle.pinned
            puzzle.put(
                loose, np.random.default_rng().permutation(puzzle.board[loose]), Origin.PLACED
            )

    def make_puzzle(self, window: QWidget) -> None:
        from matrixpuzzles.generator import from_solution  # slow to load, and seldom needed

        from .dialogs.make_puzzle import MakePuzzleDialog, shortfall

        self._solving.settle()
        solution = self._document.session.puzzle
        levels = wait_for(window, "Preparing…", lambda _: from_solution.levels_for(solution))
        with answered(MakePuzzleDialog(window, solution, levels)) as dialog:
            puzzle, wanted = dialog.puzzle, dialog.level.currentText()
        assert puzzle
        with self._document.session.edit("Make a Puzzle") as draft:
            draft.puzzle, draft.notes = puzzle, {}
        if puzzle.about.level == wanted:
            self._document.say("The puzzle has exactly one solution.", MessageTone.GOOD)
        else:
            self._document.say(shortfall(puzzle, wanted))


def has_a_value_per_cell(puzzle: MatrixPuzzle) -> bool:
    """Whether solving it is arranging a fixed stock of values."""
    if puzzle.domain.count != puzzle.playable_count or puzzle.has_clues:
        return False
    limits = (each for each in puzzle.stated_constraints() if isinstance(each, Stock | Different))
    return any(each.groups.length == puzzle.playable_count for each in limits)


def _unused(puzzle: MatrixPuzzle) -> Board:
    stock, used = puzzle.domain.sorted(), np.sort(puzzle.board[puzzle.board != EMPTY])
    times_used = np.searchsorted(used, stock, "right") - np.searchsorted(used, stock)
    earlier_copies = np.arange(stock.size) - np.searchsorted(stock, stock)
    return stock[earlier_copies >= times_used]


def go_to_cell(window: QWidget, board: BoardView) -> None:
    text = ask_text(window, "Go to Cell", "A cell such as r3c4, or a block such as r1c1:r3c3")
    corners = [parse_cell(name.strip(), board.puzzle.shape) for name in text.split(":", 1)]
    board.set_selection(Selection.of(corners[:1]).stretched(corners[-1]))
    board.show_legibly(corners[0])
    board.setFocus()

"""What the board shows to help a player, none of which rests on the solution."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QObject

from matrixpuzzles.logic import play
from matrixpuzzles.model.cells import EMPTY, Cell, cells_in
from matrixpuzzles.model.groups import Columns, Rows
from matrixpuzzles.model.primitives import Different, Pair
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.relations import UNEQUAL
from matrixpuzzles.session.session import Change, Session

from ..board.view import BoardView
from ..painting.highlight import Highlight, Tone
from ..work.worker import Worker

# Names of a session's preferences.
SAME_VALUE, PEERS, AUTOMATIC_MARKS = "same_value", "peers", "automatic_marks"
_MOST_CELLS = 100 * 100

Candidates = Mapping[Cell, tuple[int, ...]]


def is_on(session: Session, option: str) -> bool:
    return bool(session.preferences.get(option, option != AUTOMATIC_MARKS))


def peers_of(puzzle: MatrixPuzzle, cell: Cell) -> tuple[Cell, ...]:
    """The cells on its lines where those have sums, and else the cells that must differ from it."""
    families = [line.groups for line in puzzle.lines().values()] or [
        each.groups
        for each in puzzle.constraints()
        if isinstance(each, Different) or (isinstance(each, Pair) and each.relation == UNEQUAL)
    ]
    mask, index = np.zeros(puzzle.shape, dtype=bool), cell[0] * puzzle.shape[1] + cell[1]
    for groups in families or (Rows(puzzle.shape), Columns(puzzle.shape)):
        mask.flat[groups.indices[(groups.indices == index).any(axis=1)]] = True
    mask[cell] = False
    return cells_in(mask)


def twins_of(puzzle: MatrixPuzzle, cell: Cell) -> tuple[Cell, ...]:
    """The cells that hold its value, or that are bound to."""
    mask = np.zeros(puzzle.shape, dtype=bool)
    mask.flat[puzzle.linked(*cell)] = True
    if puzzle.has_values and puzzle.board[cell] != EMPTY:
        mask |= puzzle.board == puzzle.board[cell]
    return cells_in(mask)


class Assists(QObject):
    def __init__(self, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self._board, self._worker = board, Worker(self)
        board.selection_changed.connect(self._light_up)
        board.session_changed.connect(self._on_change)

    def _on_change(self, change: Change) -> None:
        self._light_up()
        session = self._board.session
        puzzle, notes = self._board.puzzle, session.notes
        wanted = is_on(session, AUTOMATIC_MARKS) or (notes and self._board.shows_clashes)
        if wanted and puzzle.board.size <= _MOST_CELLS:
            self._worker.call(lambda: play.candidates(puzzle, notes), self._show_candidates)
        else:
            self._worker.cancel()
            self._show_candidates({})

    def _light_up(self) -> None:
        board, layers = self._board, []
        session, puzzle, cell = board.session, board.puzzle, board.current
        if session.playing and board.selection.count == 1 and puzzle.board.size <= _MOST_CELLS:
            if is_on(session, PEERS):
                layers.append(Highlight(Tone.QUIET, washed=peers_of(puzzle, cell)))
            if is_on(session, SAME_VALUE) and len(twins := twins_of(puzzle, cell)) > 1:
                layers.append(Highlight(Tone.FOCUS, washed=twins))
        board.set_highlight("assists", *layers)

    def _show_candidates(self, candidates: Candidates) -> None:
        """A mark that an entry rules out only fades, so it is back if the entry was a mistake."""
        board, session = self._board, self._board.session
        shown = candidates if is_on(session, AUTOMATIC_MARKS) else {}
        board.set_highlight("automatic marks", Highlight(candidates=shown, yields_to_notes=True))
        board.fade_marks(
            {
                cell: frozenset({*note.corner, *note.centre}.difference(candidates[cell]))
                for cell, note in session.notes.items()
                if cell in candidates and board.shows_clashes
            }
        )

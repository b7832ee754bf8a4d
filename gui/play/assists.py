"""What the board shows to help a player, none of which rests on the solution."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QObject

from matrixpuzzles.logic import play
from matrixpuzzles.logic.play import Candidates
from matrixpuzzles.model.cells import Cell, cells_in
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.constraint import Constraint
from matrixpuzzles.model.constraints.primitives import Allowed, Different, Pair, Stock
from matrixpuzzles.model.constraints.relations import UNEQUAL
from matrixpuzzles.model.groups import Columns, Rows
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.moves import Draft
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Change

from ..board.matching_cells import twins_of
from ..board.view import BoardView
from ..painting.highlight import Highlight, Tone
from ..work.worker import Worker
from .coach import Coach
from .options import AUTOMATIC_MARKS, PEERS, SAME_VALUE, is_on

_MOST_CELLS = 100 * 100


def peers_of(puzzle: MatrixPuzzle, cell: Cell) -> tuple[Cell, ...]:
    """The cells on its lines where those have sums, or else those that must differ from it.

    Where no cells must differ, they are those that share a stock of values, or else any rule.
    """
    local = [each for each in puzzle.stated_constraints() if _is_local(each, puzzle)]
    families = (
        [line.groups for line in puzzle.lines().values()]
        or [each.groups for each in local if _makes_differ(each)]
        or [each.groups for each in local if isinstance(each, Stock)]
        or [each.groups for each in local]
    )
    surroundings = [each.groups for each in local if isinstance(each, Chain)]  # of their first cell
    mask, index = np.zeros(puzzle.shape, dtype=bool), cell[0] * puzzle.shape[1] + cell[1]
    for groups in families or (Rows(puzzle.shape), Columns(puzzle.shape)):
        members = groups.indices[:, :1] if groups in surroundings else groups.indices
        mask.flat[groups.indices[(members == index).any(axis=1)]] = True
    mask[cell] = False
    return cells_in(mask & ~puzzle.hole_mask)


def _is_local(constraint: Constraint, puzzle: MatrixPuzzle) -> bool:
    return not isinstance(constraint, Allowed) and constraint.groups.length != puzzle.playable_count


def _makes_differ(constraint: Constraint) -> bool:
    is_unequal = isinstance(constraint, Pair) and constraint.relation == UNEQUAL
    return is_unequal or isinstance(constraint, Different)


class Assists(QObject):
    def __init__(self, board: BoardView, coach: Coach, parent: QObject) -> None:
        super().__init__(parent)
        self._board, self._coach, self._worker = board, coach, Worker(self)
        self._tidier = Worker(self)
        coach.advised.connect(self._light_up)
        board.selection_changed.connect(self._light_up)
        board.session_changed.connect(self._on_change)

    def tidy_marks(self) -> None:
        """Erase the marks that a value on the board rules out. Only the player may ask for that."""
        self._board.prepare_edit()
        puzzle, notes = self._board.session.puzzle, self._board.session.notes
        self._tidier.call(lambda: _dead_marks(puzzle, notes), self._erase_marks)

    def _erase_marks(self, dead_marks: Mapping[Cell, frozenset[int]]) -> None:
        def erase(draft: Draft) -> None:
            for cell, dead in dead_marks.items():
                note = draft.notes[cell]
                corner, centre = (
                    tuple(value for value in marks if value not in dead)
                    for marks in (note.corner, note.centre)
                )
                draft.notes[cell] = replace(note, corner=corner, centre=centre)

        self._board.editor.edit("Tidy pencil marks", erase)

    def _on_change(self, change: Change) -> None:
        self._tidier.cancel()
        self._light_up()
        session = self._board.session
        puzzle, notes = self._board.puzzle, session.notes
        is_automatic, fades = is_on(session, AUTOMATIC_MARKS), notes and self._board.shows_clashes

        def work_out() -> tuple[Candidates, Mapping[Cell, frozenset[int]]]:
            automatic = play.automatic_marks(puzzle, notes) if is_automatic else {}
            return automatic, _dead_marks(puzzle, notes) if fades else {}

        if (is_automatic or fades) and puzzle.board.size <= _MOST_CELLS:
            self._worker.call(work_out, lambda made: self._show(*made))
        else:
            self._worker.cancel()
            self._show({}, {})

    def _light_up(self) -> None:
        board, layers = self._board, []
        session, puzzle, cell = board.session, board.puzzle, board.current
        undisturbed = session.playing and self._coach.advice is None
        if undisturbed and board.selection.count == 1 and puzzle.board.size <= _MOST_CELLS:
            if is_on(session, PEERS):
                layers.append(Highlight(Tone.QUIET, washed=peers_of(puzzle, cell)))
            if is_on(session, SAME_VALUE):
                twins = twins_of(puzzle, cell)
                washed = twins if len(twins) > 1 else ()
                layers.append(Highlight(washed=washed, value=puzzle.held(cell)))
        board.set_highlight("assists", *layers)

    def _show(self, candidates: Candidates, dead_marks: Mapping[Cell, frozenset[int]]) -> None:
        automatic = Highlight(Tone.QUIET, candidates=candidates, yields_to_notes=True)
        self._board.set_highlight("automatic marks", automatic)
        self._board.fade_marks(dead_marks)


def _dead_marks(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note]) -> dict[Cell, frozenset[int]]:
    """Those of the player's marks that a value on the board rules out.

    These only fade, so they are back as soon as a mistaken entry is gone.
    """
    if not any(note.corner or note.centre for note in notes.values()):
        return {}
    now = play.candidates(puzzle, {})
    bare = play.candidates(puzzle.with_pins(np.zeros(puzzle.shape, dtype=bool)), {})
    return {cell: frozenset(bare[cell]).difference(now[cell]) for cell in notes.keys() & now}

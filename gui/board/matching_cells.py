"""The cells that look like a given one."""

from collections.abc import Mapping

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Cell, cells_in
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.notes import NO_NOTE, Note

from .notes import written
from .state import InputMode


def twins_of(puzzle: MatrixPuzzle, cell: Cell) -> tuple[Cell, ...]:
    """The cells that hold its value, or that are bound to."""
    mask = np.zeros(puzzle.shape, dtype=bool)
    mask.flat[puzzle.linked(*cell)] = True
    if puzzle.has_values and puzzle.board[cell] != EMPTY:
        mask |= puzzle.board == puzzle.board[cell]
    return cells_in(mask)


def cells_alike(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note], cell: Cell) -> tuple[Cell, ...]:
    """Its twins. For a cell without a value, those that have its colours, or else its marks."""
    if not puzzle.has_values or puzzle.board[cell] == EMPTY:
        for mode in (InputMode.COLOUR, InputMode.CENTRE, InputMode.CORNER):
            if wanted := set(written(notes.get(cell, NO_NOTE), mode)):
                return tuple(
                    other
                    for other, note in sorted(notes.items())
                    if wanted.issubset(written(note, mode))
                    and (mode is InputMode.COLOUR or puzzle.board[other] == EMPTY)
                )
    return twins_of(puzzle, cell)

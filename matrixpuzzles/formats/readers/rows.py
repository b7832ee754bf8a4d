"""Reads a puzzle from a script's lists or array."""

import math
import reprlib
from typing import Any

import numpy as np

from ...errors import PuzzleError
from ...model.cells import EMPTY, HOLE, Cell, Origin, cell_name, cells_in
from ...model.puzzle import MatrixPuzzle
from ...model.units import exact
from ...model.values import require_cell_value
from ...types.cryptosum import Cryptosum
from ...types.number_grid import NumberGrid
from .request import ReadRequest
from .text.pins import takes_zero_as_empty


def read_rows(given: Any, request: ReadRequest) -> MatrixPuzzle:
    rows = _as_lists(given)
    if request.type == Cryptosum.type_name:  # laid out as in text, where the corner holds ?
        *body, foot = rows
        sums = foot[:-1] if body and len(foot) == len(body[0]) and foot[-1] in ("?", None) else foot
        return Cryptosum([r[:-1] for r in body], [r[-1] for r in body], sums, request.rules)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise PuzzleError(f"row {number} of the grid has {len(row)} cells, not {len(rows[0])}")
    if request.type == NumberGrid.type_name:
        return request.ruled(NumberGrid(given if isinstance(given, np.ndarray) else rows))
    holes = np.array([[isinstance(each, str) and each == HOLE for each in row] for row in rows])
    return _pinned(request.blank((len(rows), len(rows[0])), holes), rows)


def _as_lists(rows: Any) -> list[list[Any]]:
    def listed(part: Any) -> list[Any]:
        whole = part.tolist() if isinstance(part, np.ndarray) else part
        if not isinstance(whole, list | tuple | range) or not whole:
            raise PuzzleError(f"a list of rows of cells is needed here, not {reprlib.repr(rows)}")
        return list(whole)

    return [listed(row) for row in listed(rows)]


def _pinned(puzzle: MatrixPuzzle, rows: list[list[Any]]) -> MatrixPuzzle:
    board = np.empty(puzzle.shape, dtype=np.int64)
    for number, row in enumerate(rows):
        board[number] = [_value(each, (number, at), puzzle) for at, each in enumerate(row)]
    if takes_zero_as_empty(puzzle):
        board[board == 0] = EMPTY
    given = board != EMPTY
    for cell in cells_in(given & (puzzle.hole_mask | ~puzzle.domain.contains(board))):
        # This says what is wrong, unless it is a mere clash.
        puzzle.pin(*cell, puzzle.unit.number(board[cell]))
    return puzzle.with_cells(board, given * np.uint8(Origin.PINNED))


def _value(given: Any, cell: Cell, puzzle: MatrixPuzzle) -> int:
    if given is None or (isinstance(given, str) and given == HOLE and puzzle.takes_holes):
        return EMPTY
    if isinstance(given, float | np.floating):
        if math.isnan(given):
            return EMPTY
        given = int(given) if given.is_integer() else given
    if puzzle.takes_fractions and type(given) is not bool and (number := exact(given)) is not None:
        count = puzzle.unit.count(number)
        return puzzle.require_value(cell, number) if count is None else require_cell_value(count)
    if isinstance(given, int | np.integer) and not isinstance(given, bool):
        return require_cell_value(int(given))
    raise PuzzleError(f"{cell_name(cell)}: {reprlib.repr(given)} is not a whole number, or None")

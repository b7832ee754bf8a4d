"""The vocabulary of boards: cells, their names, and where their values came from."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import PuzzleError, quoted

Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
Board: TypeAlias = NDArray[np.int64]  # the value of each cell, or EMPTY
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.int64]  # cells, counted in reading order

EMPTY: Final = -(2**63)
HOLE: Final = "x"  # in text. On a board a hole is EMPTY, and the puzzle knows its holes

_WHOLE = (int, np.integer)
_CELL_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})", re.IGNORECASE)


class Origin(IntEnum):
    """Where a cell's value came from, which decides whether a solver may move it.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(3)
    >>> square.pin(0, 0, 8)
    >>> square.origin(0, 0).name, square.origin(1, 1).name
    ('PINNED', 'NONE')
    """

    NONE = 0
    PINNED = 1  # binding
    ENTERED = 2  # the user's guess: kept if possible
    PLACED = 3  # by a solver: free to move


def cell_name(cell: Cell) -> str:
    """
    >>> cell_name((0, 2))
    'r1c3'
    """
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def parse_cell(name: str, shape: Shape) -> Cell:
    """
    >>> parse_cell("r1c3", (9, 9))
    (0, 2)
    """
    match = _CELL_NAME.fullmatch(name)
    if not match:
        raise PuzzleError(f"{quoted(name)} is not a cell: write its row and column, as in r1c2")
    return require_inside((int(match[1]) - 1, int(match[2]) - 1), shape)


def parse_block(name: str, shape: Shape) -> tuple[range, range]:
    """The rows and columns of a cell or a block, from its first corner to its last.

    >>> [list(side) for side in parse_block("r2c3:r2c1", (9, 9))]
    [[1], [2, 1, 0]]
    """
    first, colon, last = name.partition(":")
    start, end = parse_cell(first, shape), parse_cell(last if colon else first, shape)
    return block_between(start, end)


def block_between(start: Cell, end: Cell) -> tuple[range, range]:
    return _run(start[0], end[0]), _run(start[1], end[1])


def _run(start: int, end: int) -> range:
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)


def require_inside(cell: Cell, shape: Shape) -> Cell:
    is_pair = isinstance(cell, tuple | list | np.ndarray) and len(cell) == 2
    if not (is_pair and isinstance(cell[0], _WHOLE) and isinstance(cell[1], _WHOLE)):
        raise PuzzleError(f"a row and a column are whole numbers, not {cell!r}")
    if not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]):
        raise PuzzleError(f"{cell_name(cell)} is outside the {shape[0]}×{shape[1]} board")
    return cell


def cells_at(indices: Indices | Iterable[int], shape: Shape) -> tuple[Cell, ...]:
    return tuple(divmod(int(index), shape[1]) for index in indices)


def cells_in(mask: Mask) -> tuple[Cell, ...]:
    return cells_at(np.flatnonzero(mask), (mask.shape[0], mask.shape[1]))


def indices_of(cells: Iterable[Cell], shape: Shape) -> Indices:
    return np.array([row * shape[1] + column for row, column in cells], dtype=np.int64)


def in_words(items: Sequence[str], most: int = 6) -> str:
    """
    >>> in_words(["a", "b", "c"]), in_words(["a", "b", "c", "d"], most=2)
    ('a, b and c', 'a, b and 2 more')
    """
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def capitalised(text: str) -> str:
    """For the start of a sentence. A cell's name stays as it is.

    >>> capitalised("row 1"), capitalised("r1c1 and r1c2")
    ('Row 1', 'r1c1 and r1c2')
    """
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text

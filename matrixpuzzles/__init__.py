"""Magic squares, Sudoku, Cryptosum and number grids.

The public API is the names listed here and in `matrixpuzzles.extend`. The rest may change.
"""

from .api import load, solve
from .errors import PuzzleError
from .model.cells import EMPTY, Origin
from .model.cryptosum import Cryptosum
from .model.magic_square import MagicSquare
from .model.number_grid import NumberGrid
from .model.puzzle import MatrixPuzzle
from .model.sudoku import Sudoku
from .search.batch import solve_many
from .search.result import Result, Status
from .search.run import Search

__all__ = [
    "EMPTY",
    "Cryptosum",
    "MagicSquare",
    "MatrixPuzzle",
    "NumberGrid",
    "Origin",
    "PuzzleError",
    "Result",
    "Search",
    "Status",
    "Sudoku",
    "load",
    "solve",
    "solve_many",
]

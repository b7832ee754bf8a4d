"""Matrix Puzzles."""

from .api import solve
from .errors import PuzzleError
from .model.cryptosum import Cryptosum
from .model.magic_square import MagicSquare
from .model.number_grid import NumberGrid
from .model.puzzle import MatrixPuzzle
from .model.sudoku import Sudoku
from .search.run import Search

__all__ = [
    "Cryptosum",
    "MagicSquare",
    "MatrixPuzzle",
    "NumberGrid",
    "PuzzleError",
    "Search",
    "Sudoku",
    "solve",
]

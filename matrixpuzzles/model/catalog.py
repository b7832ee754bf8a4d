"""The puzzle types: the four built in, and any that installed packages add."""

from functools import cache

from .. import plugins
from ..errors import PuzzleError, quoted
from .cryptosum import Cryptosum
from .magic_square import MagicSquare
from .number_grid import NumberGrid
from .puzzle import MatrixPuzzle
from .sudoku import Sudoku


@cache
def puzzle_types() -> dict[str, type[MatrixPuzzle]]:
    found: list[type[MatrixPuzzle]] = [MagicSquare, Sudoku, Cryptosum, NumberGrid]
    found += plugins.load_group("types")
    return {each.type_name: each for each in found}


def puzzle_type(name: str) -> type[MatrixPuzzle]:
    if not isinstance(name, str) or name not in puzzle_types():
        known = ", ".join(puzzle_types())
        raise PuzzleError(f"there is no puzzle type {quoted(str(name))}; the types are {known}")
    return puzzle_types()[name]

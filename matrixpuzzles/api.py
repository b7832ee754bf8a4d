"""The calls that scripts use."""

import os
import warnings
from collections.abc import Mapping
from contextlib import closing

from .errors import PuzzleError, require_kind
from .model.puzzle import MatrixPuzzle
from .search.contract import SettingValue
from .search.result import Result
from .search.run import Search


def load(source: str | os.PathLike[str], type: str | None = None) -> MatrixPuzzle:  # noqa: A002
    """Read the one puzzle in a file of any known format, or the stored puzzle of that name.

    `type` is needed only where the file leaves doubt.

    >>> import matrixpuzzles as mp
    >>> mp.load("sudoku-easy").size
    9
    """
    from .formats.found import Batch
    from .formats.reading import scan
    from .library import locate

    require_kind(source, str | os.PathLike, "the name of a file or stored puzzle")
    puzzles: list[MatrixPuzzle] = []
    for found in scan(locate(source), type=type):
        if isinstance(found, PuzzleError):
            raise found
        if isinstance(found, Batch):
            puzzles += map(found.puzzle, range(min(len(found), 2)))
        else:
            puzzles.append(found.session.puzzle)
            for warning in found.warnings:
                warnings.warn(f"{source}: {warning}", stacklevel=2)
        if len(puzzles) > 1:
            raise PuzzleError("the file holds many puzzles, and load reads one", source=str(source))
    return puzzles[0]


def solve(
    puzzle: MatrixPuzzle,
    method: str = "auto",
    seed: int | None = None,
    time_limit: float | None = None,
    *,
    workers: int | None = None,
    nearest: bool = False,
    settings: Mapping[str, SettingValue | str] | None = None,
) -> Result:
    """Search until the puzzle is solved, is proved impossible, or `time_limit` seconds have passed.

    The puzzle is left unchanged. With `nearest`, an impossible board is improved until the limit.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(20)
    >>> square.pin(0, 0, 1)
    >>> result = mp.solve(square, seed=1, time_limit=10)
    >>> result.status == "solved", int(result.grid[0].sum())
    (True, 4010)
    """
    search = Search(puzzle, method, seed=seed, workers=workers, settings=settings, nearest=nearest)
    with closing(search):
        search.run(time_limit)
        return search.result()

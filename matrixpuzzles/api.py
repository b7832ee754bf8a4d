"""The calls that scripts use."""

from collections.abc import Mapping
from contextlib import closing

from .model.puzzle import MatrixPuzzle
from .search.contract import SettingValue
from .search.result import Result
from .search.run import Search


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

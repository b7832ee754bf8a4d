"""`evolution`, as the registry sees it."""

from collections.abc import Iterator

from matrixpuzzles.model.constraints.primitives import Allowed, Different, Stock
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress
from matrixpuzzles.search.registry import is_plain

from ..jit.loading import KernelMethod
from . import settings
from .genome import MOST_SPARE_VALUES, count_pools
from .terms import FORMS

_MOST_CELLS = 250 * 250  # beyond this, a single child takes much longer than a slice
_MOST_TABLE_ENTRIES = 5_000_000
_MOST_CELLS_FOR_EXACT = 32 * 32
_FEW_VALUES = 25
_SHARE = 4  # to each slice of `exact`


class Evolution(KernelMethod):
    name = "evolution"
    summary = "Breeds a population of boards by selection, crossover, mutation and local search."
    settings = settings.ALL
    supports = FORMS
    takes_holes = improves = True
    kernels = (f"{__package__}.search",)

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        cells = puzzle.shape[0] * puzzle.shape[1]
        if cells > _MOST_CELLS:
            return f"it takes boards of up to {_MOST_CELLS:,} cells"
        values = min(puzzle.domain.distinct.count, cells + MOST_SPARE_VALUES)
        tables = sum(
            each.groups.count if isinstance(each, Different | Stock) else 1
            for each in puzzle.constraints()
            if isinstance(each, Allowed | Different | Stock)
        )
        if (tables + cells) * values > _MOST_TABLE_ENTRIES:  # which spares most puzzles the count
            tables += count_pools(puzzle)
        if tables * values > _MOST_TABLE_ENTRIES:
            return "it has too many rules or cells for so many values"
        return None

    def share(self, puzzle: MatrixPuzzle) -> int:
        """It is the best finder on big all-different boards that have rules of other kinds.

        With rules of the less plain forms, it is the only one.
        """
        if not is_plain(puzzle):
            return _SHARE if puzzle.domain.distinct.count > _FEW_VALUES else int(_is_big(puzzle))
        if not _is_big(puzzle):
            return 0
        constraints = puzzle.constraints()
        latin = all(isinstance(each, Different | Allowed) for each in constraints if not each.rule)
        ruled = any(each.rule and not isinstance(each, Different) for each in constraints)
        return _SHARE if latin and ruled else 0

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .search import evolve

        return evolve(puzzle, options)


def _is_big(puzzle: MatrixPuzzle) -> bool:
    return puzzle.playable_count > _MOST_CELLS_FOR_EXACT

"""Making a puzzle with one solution out of any board."""

from collections.abc import Generator
from dataclasses import replace
from random import Random

from ..errors import PuzzleError, quoted
from ..logic.deduction import LEVELS
from ..logic.masks.layout import Layout
from ..logic.review import drive
from ..model.cells import in_words
from ..model.puzzle import MatrixPuzzle
from ..model.recipe import Recipe, Variant
from ..search.job import Job, Work, checked_seed
from ..search.run import Search
from .by_recipe import with_fewest_clues
from .catalog import offer_for
from .clues import with_clues
from .filling import by_trial
from .offer import Order
from .symmetry import symmetries_of
from .unrated_givens import spared

_TRIES, _SECONDS = 25, 15.0  # at one level


def levels_for(solution: MatrixPuzzle) -> tuple[str, ...]:
    """Those that can be asked for: none where logic cannot take the board on."""
    offer = offer_for(type(solution))
    has_levels = solution.is_rated or bool(offer and offer.levels)
    return tuple(LEVELS) if has_levels and Layout.of(solution) else ()


class Carve(Job):
    """Empties cells, and pins the others, so that this board is the only solution.

    An unsolved board is solved first. Its rules all stay. A board that lacks its type's usual
    clues, such as a Kakuro without totals, gets them. Where the level is not found, the `puzzle`
    has the nearest one below.

    >>> import matrixpuzzles as mp
    >>> job = Carve(mp.Sudoku(6), "easy", seed=1)
    >>> job.run()
    >>> mp.count(job.puzzle).count, job.puzzle.about.level
    (1, 'easy')
    """

    puzzle: MatrixPuzzle  # once the job is done

    def __init__(
        self,
        solution: MatrixPuzzle,
        level: str | None = None,
        symmetry: str = "none",
        seed: int | None = None,
    ) -> None:
        super().__init__()
        if symmetry not in (known := symmetries_of(solution.shape)):
            raise PuzzleError(f"this board takes the symmetries {in_words(known)}")
        if level and level not in LEVELS:
            raise PuzzleError(f"there is no level {quoted(level)}: use {in_words(tuple(LEVELS))}")
        self._solution, self._symmetry = solution.copy(), symmetry
        self._rng = Random(checked_seed(seed))
        self.wanted, self.attempts = level or "", 0

    def _work(self) -> Generator[bool, None, None]:
        if not self._solution.is_solved:
            self._solution = yield from _solved(self._solution, self._rng)
        solution, offer = self._solution, offer_for(type(self._solution))
        level = (self.wanted or "medium") if levels_for(solution) else ""
        if not solution.has_values:
            if not (offer and offer.is_single and offer.is_single(solution)):
                raise PuzzleError(
                    "another choice of cells is just as good: change a number, and solve again"
                )
            puzzle = solution.pins_only()
        elif level and solution.is_rated:
            puzzle, level = yield from self._at_most(level)
        else:
            puzzle = yield from spared(solution, level, self._rng, self._symmetry)
        if puzzle.is_full:
            raise PuzzleError("no cell was found that the rules would fix if it were empty")
        puzzle.about = replace(solution.about, level=level, note=solution.about.note_for_players)
        self.puzzle = puzzle

    def _at_most(self, wanted: str) -> Work[tuple[MatrixPuzzle, str]]:
        names, solution = tuple(LEVELS), self._solution
        recipe = solution.generator if isinstance(solution.generator, Recipe) else Recipe()
        variant = _variant_for(solution, recipe)
        rules = tuple(rule.text for rule in solution.active_rules)
        for level in names[names.index(wanted) :: -1]:
            order = Order(type(solution), solution.shape, level, "", self._symmetry, rules)
            began = self.seconds_counted
            for _ in range(_TRIES):
                self.attempts += 1
                clued, removable = yield from with_clues(solution, variant, level, self._rng)
                if not clued.is_solved:  # a clue's absence may be a rule too
                    clued, removable = solution, []
                work = with_fewest_clues(clued, removable, recipe, variant, order, self._rng)
                if puzzle := (yield from work):
                    return puzzle, level
                if self.seconds_counted - began > _SECONDS:
                    break
        return (yield from spared(solution, "", self._rng, self._symmetry)), ""


def _solved(board: MatrixPuzzle, rng: Random) -> Work[MatrixPuzzle]:
    board.require_complete()
    if not (offer_for(type(board)) or board.origins.any()) and Layout.of(board):
        puzzle = yield from by_trial(board, rng)  # a search finds much the same one for any seed
    else:
        search = Search(board, seed=rng.getrandbits(32))
        yield from drive(search)
        puzzle = search.result().puzzle
    if not puzzle.is_solved:
        raise PuzzleError("no solution was found to make a puzzle from: take away a pin or a rule")
    return puzzle


def _variant_for(solution: MatrixPuzzle, recipe: Recipe) -> Variant:
    """The usual one, without the clues that the board has already."""
    usual = next(iter(recipe.variants.values()))
    is_clued = any(solution.rule(kind) for clues in usual.clues for kind in clues.kinds)
    return replace(usual, clues=()) if is_clued else usual

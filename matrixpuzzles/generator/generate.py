"""Making one puzzle, as work that can be stopped."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from random import Random

from ..errors import PuzzleError, quoted
from ..logic.deduction import LEVELS
from ..logic.lessons import Lesson, lessons
from ..model.cells import Shape, capitalised, in_words
from ..model.puzzle import SEED_NOTE, About, MatrixPuzzle
from ..saved_types import SavedType, shape_of
from ..search.job import Job, Work, checked_seed
from ..types.custom import Custom
from .catalog import offer_for
from .offer import Offer, Order
from .saved_type import offer_of_saved
from .shuffled_example import starts_for
from .technique_need import Need, need_of, require_offered, where_needed

_TRIES_AT_A_TECHNIQUE, _TRIES_AT_THE_HARDEST = 400, 5
_TRIES_BY_CHANCE = 24  # which finds a common technique sooner than a search for it does


def required_offer(kind: type[MatrixPuzzle] | SavedType, size: int | Shape | None = None) -> Offer:
    if isinstance(kind, SavedType):
        return offer_of_saved(kind, None if size is None else shape_of(size))
    if offer := offer_for(kind):
        return offer
    raise PuzzleError(f"there is no generator for {kind.type_name}")


class Generate(Job):
    """Tries until it has a `puzzle` with one solution. The same seed gives the same puzzle.

    >>> import matrixpuzzles as mp
    >>> job = Generate(mp.Sudoku, size=6, level="medium", seed=1)
    >>> job.run()
    >>> job.puzzle.about.title
    'Medium Sudoku 6×6'
    """

    puzzle: MatrixPuzzle  # once the job is done

    def __init__(
        self,
        puzzle_type: type[MatrixPuzzle] | SavedType,
        size: int | Shape | None = None,
        level: str | None = None,
        variant: str | None = None,
        symmetry: str | None = None,
        seed: int | None = None,
        rules: Sequence[str] = (),
        technique: str | None = None,
    ) -> None:
        super().__init__()
        self._offer = offer = required_offer(puzzle_type, size)
        kind = Custom if isinstance(puzzle_type, SavedType) else puzzle_type
        self.order = offer.order(kind, size, level, variant, symmetry, rules, technique)
        require_offered(self.order.technique)
        self.seed = checked_seed(seed)
        self.attempts = 0

    def _work(self) -> Generator[bool, None, None]:
        rng = Random(self.seed)
        if self.order.technique:
            puzzle = yield from self._needing(lessons()[self.order.technique], rng)
        else:
            puzzle = yield from self._any(rng)
        note = f"{puzzle.about.note}\n{SEED_NOTE.format(self.seed)}".lstrip()
        puzzle.about = About(self._title(puzzle), note=note, level=self.order.level)
        self.puzzle = puzzle

    def _attempt(self, order: Order, rng: Random) -> Work[MatrixPuzzle | None]:
        self.attempts += 1
        yield False
        return (yield from self._offer.attempt(order, rng))

    def _any(self, rng: Random) -> Work[MatrixPuzzle]:
        while self.attempts < self._offer.attempt_limit(self.order):
            if puzzle := (yield from self._attempt(self.order, rng)):
                return puzzle
        raise self._out_of_reach()

    def _needing(self, lesson: Lesson, rng: Random) -> Work[MatrixPuzzle]:
        """One in which the technique is the hardest step, if that comes soon."""
        order, second_best, attempt_limit = self.order, None, _TRIES_AT_A_TECHNIQUE
        level = order.level if order.level in LEVELS else ""
        has_start = bool(starts_for(order))
        while self.attempts < attempt_limit:
            by_chance = not has_start and (second_best or self.attempts < _TRIES_BY_CHANCE)
            tried = replace(order, technique="") if by_chance else order
            if puzzle := (yield from self._attempt(tried, rng)):
                need = yield from need_of(puzzle, lesson, order)
                # Among easy steps, none stands out as the hardest.
                is_enough = level not in ("", lesson.level) or lesson.level == "easy"
                if need is Need.HARDEST or (need and (is_enough or has_start)):
                    return puzzle
                if need and not second_best:
                    second_best, attempt_limit = puzzle, self.attempts + _TRIES_AT_THE_HARDEST
        if second_best:
            return second_best
        raise PuzzleError(
            f"no {order.sort} that needs {quoted(lesson.name)} was found in {self.attempts} tries"
            f"{where_needed(lesson, order) or '; try another seed, size or level'}"
        )

    def _out_of_reach(self) -> PuzzleError:
        order = self.order
        if order.rules:
            return PuzzleError(
                f"no {order.level} {order.sides} puzzle with these rules was found in "
                f"{self.attempts} tries; try another level, or fewer rules"
            )
        if order.symmetry in ("", "none") or not self._offer.fewer_levels:
            return PuzzleError(
                f"no {order.level} {order.sides} puzzle was found in {self.attempts} "
                "tries; try another level or size"
            )
        levels = in_words(self._offer.levels_at(order.size, order.variant))
        return PuzzleError(
            f"no {order.level} {order.sides} puzzle with {order.symmetry} symmetry was "
            f"found; with it, it can be easy, and without it {levels}"
        )

    def _title(self, puzzle: MatrixPuzzle) -> str:
        order = self.order
        variant = "" if order.variant in self._offer.variants[:1] else order.variant
        kinds = (rule.kind for rule in puzzle.rules if rule.text in order.rules)
        extras = [kind.label for kind in kinds if kind.name in self._offer.extra_rules]
        words = [*extras, variant.capitalize()]
        if order.noun[0].islower():  # while "Killer Sudoku" is a name as a whole
            words = [word.lower() for word in words]
        title = " ".join(filter(None, [order.level, *words, order.noun, order.sides]))
        title = title if order.saved and not order.level else capitalised(title)
        return f"{title}: {order.technique}" if order.technique else title

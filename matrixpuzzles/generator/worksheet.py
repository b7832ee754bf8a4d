"""Many puzzles, of which no two are the same."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from .. import limits
from ..errors import PuzzleError
from ..logic.review import drive
from ..model.puzzle import MatrixPuzzle
from ..search.job import Job, Work, checked_count, checked_seed
from .generate import Generate
from .offer import Order, solved

_MOST_REPEATS = 300  # in a row, after which no new puzzle is expected


@dataclass(frozen=True)
class Section:
    """So many puzzles of one sort."""

    order: Order
    count: int


@dataclass(frozen=True)
class Made:
    puzzle: MatrixPuzzle
    seed: int  # from which the same order makes it again
    solution: MatrixPuzzle | None = None


class Worksheet(Job):
    """Makes the puzzles of each part in turn, and adds them to `made` as they come.

    Where a sort has too few puzzles, that is an error, unless they `may_repeat`. A `store` saves
    work between sheets that have parts in common.

    >>> import matrixpuzzles as mp
    >>> sheet = Worksheet([Section(Generate(mp.Sudoku, 4).order, 3)], seed=1, with_solutions=True)
    >>> sheet.run()
    >>> [each.solution.is_solved for each in sheet.made]
    [True, True, True]
    """

    def __init__(
        self,
        parts: Sequence[Section],
        seed: int | None = None,
        *,
        with_solutions: bool = False,
        may_repeat: bool = False,
        store: dict[tuple[Order, int], Made] | None = None,
    ) -> None:
        super().__init__()
        self.seed = checked_seed(seed)
        self.total = sum(checked_count(part.count, "number of puzzles") for part in parts)
        self.made: list[Made] = []  # whoever drives the job may take them away
        self.count = 0
        self.has_repeats = False
        self._parts, self._store = parts, store
        self._with_solutions, self._may_repeat = with_solutions, may_repeat
        self._seen: set[bytes] = set()

    def _work(self) -> Generator[bool, None, None]:
        for place, part in enumerate(self._parts):
            seeds, is_exhausted = _seeds((self.seed + place) % (limits.SEED + 1)), False
            for found in range(part.count):
                made = None if is_exhausted else (yield from self._new(part.order, seeds))
                if made is None:
                    if not self._may_repeat:
                        raise _too_few(part, found)
                    is_exhausted = self.has_repeats = True
                    made = yield from self._one(part.order, next(seeds))
                if self._with_solutions and made.solution is None:
                    made = Made(made.puzzle, made.seed, (yield from solved(made.puzzle, 0)))
                if self._store is not None:
                    self._store[part.order, made.seed] = made
                self.made.append(made)
                self.count += 1
                yield False

    def _new(self, order: Order, seeds: Iterator[int]) -> Work[Made | None]:
        for _ in range(_MOST_REPEATS):
            made = yield from self._one(order, next(seeds))
            if (mark := _fingerprint(made.puzzle)) not in self._seen:
                self._seen.add(mark)
                return made
        return None

    def _one(self, order: Order, seed: int) -> Work[Made]:
        if self._store and (order, seed) in self._store:
            return self._store[order, seed]
        options = order.level, order.variant, order.symmetry, seed, order.rules
        job = Generate(order.saved or order.type, order.shape, *options, order.technique or None)
        yield from drive(job)
        return Made(job.puzzle, seed)


def _seeds(first: int) -> Iterator[int]:
    yield first
    later = Random(first)
    while True:
        yield later.getrandbits(48)


def _fingerprint(puzzle: MatrixPuzzle) -> bytes:
    rules = sorted(rule.text for rule in puzzle.rules)
    told = repr((puzzle.type_name, puzzle.shape, puzzle.definition(), rules))
    return sha256(told.encode() + puzzle.board.tobytes()).digest()


def _too_few(part: Section, found: int) -> PuzzleError:
    sort = " ".join(filter(None, [part.order.level, part.order.sides, part.order.noun]))
    return PuzzleError(
        f"only {found:,} different puzzles were found for {part.count:,} of {sort}; "
        "ask for fewer, or for a larger size"
    )

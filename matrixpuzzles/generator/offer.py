"""What can be asked of a puzzle type's generator, and what the generators share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from math import inf
from random import Random
from time import monotonic
from typing import Any, TypeVar

from ..errors import PuzzleError, quoted
from ..logic.deduction import LEVELS
from ..logic.lessons import Lesson, lesson_named
from ..model.cells import Shape, in_words
from ..model.puzzle import MatrixPuzzle, Sizes
from ..saved_types import SavedType
from ..search.job import Work
from ..search.result import Status
from ..search.run import Search

P = TypeVar("P", bound=MatrixPuzzle)

_FILLING_SECONDS = 20  # for a board with rules, which may have no solution that anyone can rule out


@dataclass(frozen=True)
class Order:
    """An option that the type does not have is ""."""

    type: type[MatrixPuzzle]
    shape: Shape
    level: str = ""
    variant: str = ""
    symmetry: str = ""
    rules: tuple[str, ...] = ()  # without cells, as the puzzle writes them
    technique: str = ""  # that the puzzle must need
    saved: SavedType | None = None  # whose holes and rules the board has

    def blank(self, rules: Iterable[str]) -> MatrixPuzzle:
        saved, shape = self.saved, self.shape
        blank = saved.new(shape) if saved else self.type.from_definition(shape, {})
        for rule in rules:
            blank.add_rule(rule)
        return blank

    @property
    def size(self) -> int:
        """The longer side."""
        return max(self.shape)

    @property
    def sides(self) -> str:
        return f"{self.shape[0]}×{self.shape[1]}"

    @property
    def noun(self) -> str:
        return self.saved.name if self.saved else self.type.noun()

    @property
    def sort(self) -> str:
        """Such as "9×9 killer sudoku"."""
        name = self.saved.name if self.saved else self.type.type_name
        return " ".join(filter(None, [self.sides, self.variant, name]))


@dataclass(frozen=True)
class Offer:
    """A type's options, of which the first variant and symmetry are the usual ones."""

    # One try at a puzzle, which gives None where the result misses the order.
    attempt: Callable[[Order, Random], Work[MatrixPuzzle | None]]
    sizes: Sizes
    levels: tuple[str, ...] = ()
    usual_level: str = ""
    variants: tuple[str, ...] = ()
    symmetries: tuple[str, ...] = ()
    fewer_levels: Mapping[tuple[int, str], tuple[str, ...]] = field(default_factory=dict)
    # The tries after which a level or a symmetry is taken to be out of reach.
    attempt_limit: Callable[[Order], float] = lambda order: inf
    is_square: bool = True
    takes_rules: bool = False  # whether an order may have any
    extra_rules: tuple[str, ...] = ()  # those to suggest
    # Where cells are chosen rather than filled: whether a solution has no equal.
    is_single: Callable[[Any], bool] | None = None
    saved: SavedType | None = None  # the user's own type that it is for

    def levels_at(self, size: int, variant: str | None = None) -> tuple[str, ...]:
        """The levels that can be reached, where `size` is the longer side."""
        return self.fewer_levels.get((size, variant or _first(self.variants)), self.levels)

    def usual_size(self, puzzle_type: type[MatrixPuzzle], lesson: Lesson | None) -> int:
        """Or that of a technique's example, which may need more room."""
        if not (lesson and lesson.rungs and lesson.home_type == puzzle_type.type_name):
            return self.sizes.usual
        return min(max(self.sizes.usual, lesson.shown.puzzle.size), self.sizes.largest)

    def order(
        self,
        puzzle_type: type[MatrixPuzzle],
        size: int | Shape | None,
        level: str | None,
        variant: str | None,
        symmetry: str | None,
        rules: Sequence[str] = (),
        technique: str | None = None,
    ) -> Order:
        """None asks for the usual. What cannot be made is refused."""
        lesson = None if technique is None else lesson_named(technique)
        if size is None:
            saved = self.saved
            size = saved.template().shape if saved else self.usual_size(puzzle_type, lesson)
        rows, columns = size if isinstance(size, tuple) else (size, size)
        if self.is_square and rows != columns:
            raise PuzzleError(f"the board must be square, not {rows}×{columns}")
        smallest, largest = self.sizes.smallest, self.sizes.largest
        for side in (rows, columns):
            if not isinstance(side, int) or not smallest <= side <= largest:
                raise PuzzleError(f"new puzzles of this type have sizes {smallest} to {largest}")
            puzzle_type.require_size(side)
        if lesson and lesson.home_type == puzzle_type.type_name:
            variant, rules = variant or lesson.home_variant, rules or lesson.rules
        if lesson and self.symmetries:
            symmetry = symmetry or "none"
        variant = _chosen("variant", variant, self.variants, _first(self.variants))
        symmetry = _chosen("symmetry", symmetry, self.symmetries, _first(self.symmetries))
        if symmetry == "diagonal" and rows != columns:
            raise PuzzleError("only a square board has long diagonals")
        reachable = self.levels if rules else self.levels_at(max(rows, columns), variant)
        usual = self.usual_level if self.usual_level in reachable else _first(reachable)
        if lesson and self.levels == tuple(LEVELS):
            level = _level_with(lesson, _chosen("level", level, self.levels, lesson.level))
        level = _chosen("level", level, self.levels, usual)
        if level and level not in reachable:
            raise PuzzleError(
                f"a {rows}×{columns} {variant} puzzle cannot be made {level}; "
                f"it can be {in_words(reachable)}"
            )
        order = Order(puzzle_type, (rows, columns), level, variant, symmetry, saved=self.saved)
        order = replace(order, technique=lesson.name if lesson else "")
        return replace(order, rules=self._checked(order, rules)) if rules else order

    def _checked(self, order: Order, texts: Sequence[str]) -> tuple[str, ...]:
        if not self.takes_rules:
            raise PuzzleError(f"the generator for {order.type.type_name} takes no rules")
        own, rules = order.blank(()).rules, order.blank(texts).rules
        for rule in rules:
            if rule.indices.size:
                raise PuzzleError(
                    f"the generator takes only rules that name no cells, unlike {quoted(rule.text)}"
                )
        return tuple(rule.text for rule in rules if rule not in own)


def solved(puzzle: P, seed: int) -> Work[P]:
    """A solution of an empty board, from the solvers."""
    with closing(Search(puzzle, seed=seed)) as search:
        seconds = 0.0
        while not search.done:
            began = monotonic()
            search.step()
            seconds += 0 if search.preparing else monotonic() - began
            if puzzle.rules and seconds > _FILLING_SECONDS and not search.done:
                raise PuzzleError(
                    f"no {_board_with_rules(puzzle)} was found in {_FILLING_SECONDS} seconds; "
                    "there may be none"
                )
            yield search.preparing
        result = search.result()
    if result.status is not Status.SOLVED:
        raise no_board(puzzle)
    return puzzle.with_board(result.puzzle.board)


def no_board(blank: MatrixPuzzle) -> PuzzleError:
    if blank.rules:
        return PuzzleError(
            f"there is no {_board_with_rules(blank)}; leave out a rule, or change the size"
        )
    return PuzzleError(f"an empty {blank.type_name} of size {blank.size} has no solution")


def _board_with_rules(blank: MatrixPuzzle) -> str:
    rules = in_words([quoted(rule.short_text) for rule in blank.rules])
    return f"{blank.shape[0]}×{blank.shape[1]} {blank.noun()} that meets {rules}"


def split_rules(text: str) -> list[str]:
    """
    >>> split_rules("anti-knight; values 0-8;")
    ['anti-knight', 'values 0-8']
    """
    return [rule for part in text.split(";") if (rule := part.strip())]


def _level_with(lesson: Lesson, level: str) -> str:
    if lesson.rating >= LEVELS[level]:
        raise PuzzleError(
            f"a puzzle that needs {quoted(lesson.name)} is at least {lesson.level}, not {level}"
        )
    return level


def _first(names: tuple[str, ...]) -> str:
    return names[0] if names else ""


def _chosen(option: str, name: str | None, names: tuple[str, ...], usual: str) -> str:
    if name and name not in names:
        known = f"it has {in_words(names)}" if names else "it has none"
        raise PuzzleError(f"this type of puzzle has no {option} {quoted(name)}; {known}")
    return name or usual

"""What the caller says about the input, and how that shapes each puzzle in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import TypeVar

from ... import limits
from ...errors import PuzzleError, TextError
from ...model.cells import Mask, Shape
from ...model.formula.parser import cells_named
from ...model.grid_puzzle import GridPuzzle
from ...model.puzzle import MatrixPuzzle
from ...model.rules.catalog import kind_of
from ...model.rules.rule import Rule
from ...model.rules.syntax import parse_rule
from ...saved_types import SavedType, find_type, new_puzzle
from .. import bounds
from .source import TextLine

Puzzle = TypeVar("Puzzle", bound=MatrixPuzzle)

_TIMES = {"neighbours": 4, "touching": 8}  # how many such groups a cell is in


class UnknownTypeError(PuzzleError):
    """The content leaves the type in doubt. `candidates` names those that it fits."""

    def __init__(self, candidates: Sequence[str]) -> None:
        self.candidates = tuple(candidates)
        options = " or ".join(f"--type {name}" for name in candidates)
        doubt = "fits more than one type of puzzle" if candidates[1:] else "is only one row"
        super().__init__(f"the grid {doubt}: give {options}")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.candidates,), self.__dict__


@dataclass(frozen=True)
class ReadRequest:
    name: str | None = None
    type: str | None = None
    rules: tuple[str, ...] = ()
    to_fill: bool = False

    @cached_property
    def suffix(self) -> str:
        return PurePath(self.name or "").suffix.lower()

    @property
    def wants_values(self) -> bool:
        """Whether the type is known to be one whose cells are filled, rather than chosen."""
        if self.type is None:
            return False
        kind = find_type(self.type)
        return isinstance(kind, SavedType) or kind.has_values

    def allows(self, type_name: str) -> bool:
        return self.type in (None, type_name)

    def blank(
        self, shape: Shape, holes: Mask | None, own_rules: Sequence[TextLine] = ()
    ) -> MatrixPuzzle:
        """A board of the type, with the holes if it takes any, and `ruled`."""
        assert self.type
        kind = find_type(self.type)
        puzzle: MatrixPuzzle
        if isinstance(kind, SavedType):
            puzzle, rules = kind.parts(shape)
        else:
            puzzle, rules = new_puzzle(self.type, shape), ()
        if holes is not None and puzzle.takes_holes and isinstance(puzzle, GridPuzzle):
            puzzle = puzzle.with_holes(holes | puzzle.hole_mask)
        # The puzzle's own values or regions take the place of its saved type's.
        texts = [*(line.text for line in own_rules), *self.rules] if rules else []
        replaced = {name for own in map(kind_of, texts) if own for name in own.excludes}
        kept = (rule for rule in rules if rule.kind.name not in replaced)
        general = [TextLine(0, SavedType.fitted(rule, puzzle)) for rule in kept]
        return replace(self, type=None).ruled(puzzle, [*general, *own_rules])

    def ruled(self, puzzle: Puzzle, own_rules: Iterable[TextLine] = ()) -> Puzzle:
        """The puzzle, with the rules from its file and then the caller's added to it."""
        if not self.allows(puzzle.type_name):
            raise PuzzleError(f"this is a {puzzle.type_name}, not a {self.type}: leave out --type")
        rules = dict.fromkeys(puzzle.rules, TextLine(0, ""))
        cells = named = 0
        for line in (*own_rules, *(TextLine(0, text, has_columns=False) for text in self.rules)):
            rule = _parsed(line, puzzle)
            rules.setdefault(rule, line)
            cells += _cells_covered(rule, puzzle)
            named += len(cells_named(rule.text, rule.shape)) if rule.formula else 0
            if named > bounds.FORMULA_CELLS:
                raise line.error(f"formulas may name {bounds.FORMULA_CELLS:,} cells in all")
            if len(rules) > bounds.RULES or cells > bounds.RULE_CELLS:
                raise line.error(
                    f"a puzzle may have {bounds.RULES:,} rules at most, "
                    f"on {bounds.RULE_CELLS:,} cells in all"
                )
        try:
            puzzle.set_rules(list(rules))
        except PuzzleError:
            _blame_a_line(puzzle, rules)
            raise
        return puzzle


def _parsed(line: TextLine, puzzle: MatrixPuzzle) -> Rule:
    try:
        return parse_rule(line.text, puzzle)
    except PuzzleError as error:
        column = error.span[0] + 1 if isinstance(error, TextError) else None
        raise line.error(error.cause, column) from None


def _cells_covered(rule: Rule, puzzle: MatrixPuzzle) -> int:
    """At most. A short line with `each` may stand for a great many."""
    if not rule.each:
        return int(rule.indices.size)
    height, _, width = rule.each.partition("x")
    times = int(height) * int(width) if height.isdecimal() else _TIMES.get(rule.each, 1)
    return min(puzzle.board.size * times, limits.RULE_CELLS)


def _blame_a_line(puzzle: MatrixPuzzle, rules: Mapping[Rule, TextLine]) -> None:
    """Raise the error of the first rule that does not fit the board which the others make."""
    trial = puzzle.copy()
    reshaping: list[Rule] = []
    for rule in sorted(rules, key=lambda each: not each.kind.reshapes):
        try:
            trial.set_rules([*reshaping, rule])
        except PuzzleError as error:
            raise rules[rule].error(error.cause) from None
        reshaping += [rule] * rule.kind.reshapes

"""A hand-made rule, and the declaration of a kind of rule."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from typing import Any, TypeAlias

from ... import limits
from ...errors import PuzzleError
from ..cells import Cell, Indices, Shape, cells_at
from ..groups import Groups
from ..turns import Turn
from ..units import WHOLE, Unit
from ..values import Values
from .drawing import DrawnShape
from .looks import Look
from .placement import Placement

# From a rule, its groups of cells and its puzzle to constraints. Those last two are built on
# rules, so they cannot be named here.
Meaning: TypeAlias = Callable[["Rule", Groups, Any], Iterable[Any]]

_SHORT_TEXT = 60


class Argument(Enum):
    """What stands between a rule's name and its cells, with a sample of it."""

    NONE = ""
    NUMBER = "15"
    VALUES = "1,3,5-9"
    LABELS = "1122…"
    DRAWING = "red"
    FORMULA = "r1c1 + r1c2 = 2 * r2c1"


@dataclass(frozen=True, eq=False)
class RuleKind:
    """One declaration drives a rule's parser, editor, drawing, help, tests and meaning."""

    name: str
    label: str
    help: str
    example: str  # the text of such a rule, which the tests count on a 2×3, 3×3 or 4×4 board
    # What the rule demands. Rules that only reshape the type's own constraints need none.
    meaning: Meaning | None = None
    argument: Argument = Argument.NONE
    fewest_cells: int = 0  # 0 for a rule about the whole board
    most_cells: int | None = None
    holds_alone: bool = False  # a lone cell meets it, so `each` may pass over a group of one
    ordered: bool = False  # whether the order of the cells matters
    may_revisit: bool = False  # whether a cell may be listed twice
    noun: str = "the group"  # its cells, in messages and hints
    needs: Callable[[Any], bool] | None = None  # whether it makes sense on a puzzle
    implies: str | None = None  # the type that a file with this rule is, unless it says otherwise
    reshapes: bool = False  # it replaces constraints of those types that are `reshaped_by` it
    excludes: tuple[str, ...] = ()  # kinds that make no sense beside it
    validate: Callable[["Rule", Any], None] | None = None  # raises PuzzleError
    # From the values of its cells and the puzzle, the number with which it holds: for generating.
    measure: Callable[[list[int], Any], int] | None = None
    look: Look | None = None  # without one, the rule is named under the board
    # For players, by what they see, where `help` speaks to the setter. `RuleWording` fills it in.
    sentence: str | Callable[["Rule", Any], str] = ""
    # What a hint says of one such clue, after its name. It may use {number}, {values}, {low} and
    # {high}, and the {row} and {column} of the first cell. Without it, a hint quotes `help`.
    demand: str = ""
    fpuzzles: str | None = None  # its key in that format
    aliases: tuple[str, ...] = ()  # what people also call it
    # The kind whose name it is written with: one of the two takes a number, and the other none.
    written_as: str = ""
    takes_lists: bool = False  # of cells, two or more, with / between them
    placement: Placement | None = None  # how it is drawn by hand, where the rest does not tell
    usual_number: int | None = None  # what a newly drawn line has, until another is typed
    letters: Mapping[str, int] = field(default_factory=dict)  # that are typed for its numbers
    keywords: str = ""  # further words by which the palette finds it
    # Whether it holds as well of decimals and fractions. Its meaning then gets its number or its
    # values in the board's unit. A board of such numbers refuses every other kind.
    scales: bool = False
    # For a kind that knows left from right: its `word` on a rotated or reflected board, if any.
    turns_into: Callable[[Turn], str | None] | None = None

    @property
    def word(self) -> str:
        """What its text begins with."""
        return self.written_as or self.name

    @property
    def gives_values(self) -> bool:
        """Whether it says which values the board's cells take."""
        return self.reshapes and self.argument is Argument.VALUES

    def suits(self, puzzle: Any) -> bool:
        """Whether the puzzle can take such a rule."""
        takes_numbers = self.scales or self.argument is Argument.DRAWING or puzzle.unit.is_whole
        return takes_numbers and self.suits_type(puzzle)

    def suits_type(self, puzzle: Any) -> bool:
        """Whether it could, with whole numbers for values."""
        if not puzzle.has_values or (self.reshapes and self.name not in puzzle.reshaped_by):
            return False
        return self.needs is None or self.needs(puzzle)

    @property
    def usage(self) -> str:
        """How it is written, such as `cage 15 CELLS`."""
        cells = "A B" if self.most_cells == 2 else "CELLS" if self.fewest_cells else ""
        cells = "" if self.argument is Argument.FORMULA else cells
        cells = "CELLS / CELLS" if self.takes_lists else cells
        return " ".join(filter(None, [self.word, self.argument.value, cells]))


def rule_kind(name: str, label: str, help: str, **traits: Any) -> Callable[[Meaning], RuleKind]:  # noqa: A002
    """Declare a kind of rule by the function that gives its meaning. See `RuleKind` for `traits`.

    The function gets the rule, a family of equally long groups of cells (one group, unless the
    rule says `each`) and the puzzle, and yields constraints.

    >>> from matrixpuzzles.extend import Allowed, Values
    >>> @rule_kind("low", "Low", "The cells hold 1 to 3.", example="low r1c1", fewest_cells=1)
    ... def low(rule, groups, puzzle):
    ...     yield Allowed(groups, Values.between(1, 3))
    >>> low.usage
    'low CELLS'
    """
    return partial(RuleKind, name, label, help, traits.pop("example"), **traits)


def number_within(low: int, high: int) -> Callable[["Rule", Any], None]:
    """A `validate` for a kind whose number has bounds."""

    def validate(rule: Rule, puzzle: Any) -> None:
        if not low <= rule.number <= high:
            raise PuzzleError(f"its number must be {low:,} to {high:,}")

    return validate


@dataclass(frozen=True)
class Rule:
    """A rule as `MatrixPuzzle.add_rule` reads it. Rules are equal when text and `enabled` are.

    It depends on its text and the board's shape alone: holes and `each` are resolved by the puzzle.
    """

    text: str
    kind: RuleKind = field(compare=False, repr=False)
    shape: Shape = field(compare=False, repr=False)
    indices: Indices = field(compare=False, repr=False)  # the cells named; none with `each`
    number: int = field(default=0, compare=False, repr=False)
    values: Values | None = field(default=None, compare=False, repr=False)
    labels: tuple[str, ...] = field(default=(), compare=False, repr=False)
    enabled: bool = True
    each: str | None = field(default=None, compare=False, repr=False)  # such as "row" or "2x2"
    formula: str = field(default="", compare=False, repr=False)
    # The blocks of CELLS as written. A formula may name further cells itself.
    blocks: tuple[Indices, ...] = field(default=(), compare=False, repr=False)
    lists: tuple[Indices, ...] = field(default=(), compare=False, repr=False)  # between the /
    drawing: DrawnShape | None = field(default=None, compare=False, repr=False)
    unit: Unit = field(default=WHOLE, compare=False, repr=False)  # which `number` counts

    @property
    def number_text(self) -> str:
        return self.unit.text(self.number)

    def in_unit(self, unit: Unit) -> "Rule":
        """With its number and values as counts of a board's unit, or else PuzzleError."""
        if unit.is_whole and self.unit.is_whole:
            return self
        if not (self.kind.scales or self.drawing):
            raise PuzzleError("it needs whole numbers, and this board has decimals or fractions")
        number = unit.require_count(self.unit.number(self.number))
        if abs(number) > limits.RULE_TOTAL:
            raise PuzzleError(f"a total must lie within ±{limits.RULE_TOTAL // unit.parts:,}")
        values = self.values and self.values.in_unit(unit)
        return replace(self, number=number, values=values, unit=unit)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return cells_at(self.indices, self.shape)

    @property
    def short_text(self) -> str:
        if self.labels:
            return self.kind.name
        return self.text if len(self.text) <= _SHORT_TEXT else self.text[: _SHORT_TEXT - 1] + "…"

    def __str__(self) -> str:
        return self.text

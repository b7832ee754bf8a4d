"""A hand-made rule, and the declaration of a kind of rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from ..model.cells import Cell, Indices, Shape, cells_at
from ..model.constraints.constraint import Constraint
from ..model.constraints.groups import Listed
from ..model.values import Values

if TYPE_CHECKING:
    from ..model.puzzle import MatrixPuzzle

_SHORT_TEXT = 60


class Argument(Enum):
    """What stands between a rule's name and its cells."""

    NONE = auto()
    NUMBER = auto()
    VALUES = auto()
    LABELS = auto()


@dataclass(frozen=True, eq=False)
class RuleKind:
    """One declaration drives a rule's parser, editor, help and meaning."""

    name: str
    label: str
    help: str
    # What the rule demands. Rules that only reshape the type's own constraints need none.
    reduce: Callable[[Rule, Any], Iterable[Constraint]] | None = None
    argument: Argument = Argument.NONE
    fewest_cells: int = 0  # 0 for a rule about the whole board
    most_cells: int | None = None
    ordered: bool = False  # whether the order of the cells matters
    may_revisit: bool = False  # whether a cell may be listed twice
    only_for: str | None = None  # a puzzle type
    reshapes: bool = False  # it replaces constraints of the type, rather than adding its own
    excludes: tuple[str, ...] = ()  # kinds that make no sense beside it
    validate: Callable[[Rule, Any], None] | None = None

    def suits(self, puzzle: MatrixPuzzle) -> bool:
        return puzzle.has_values and self.only_for in (None, puzzle.type_name)

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to other processes by name, since the functions in a declaration cannot."""
        return _declared, (self.name,)

    @property
    def usage(self) -> str:
        argument = {Argument.NUMBER: "15", Argument.VALUES: "1,3,5-9", Argument.LABELS: "1122…"}
        cells = "A B" if self.most_cells == 2 else "CELLS" if self.fewest_cells else ""
        return " ".join(filter(None, [self.name, argument.get(self.argument), cells]))


def _declared(name: str) -> RuleKind:
    from .kinds import KINDS

    return KINDS[name]


@dataclass(frozen=True)
class Rule:
    """A rule as `MatrixPuzzle.add_rule` reads it. Rules are equal when text and `enabled` are."""

    text: str
    kind: RuleKind = field(compare=False, repr=False)
    shape: Shape = field(compare=False, repr=False)
    indices: Indices = field(compare=False, repr=False)
    number: int = field(default=0, compare=False, repr=False)
    values: Values | None = field(default=None, compare=False, repr=False)
    labels: tuple[str, ...] = field(default=(), compare=False, repr=False)
    enabled: bool = True

    @property
    def cells(self) -> tuple[Cell, ...]:
        return cells_at(self.indices, self.shape)

    @property
    def short_text(self) -> str:
        if self.labels:
            return self.kind.name
        return self.text if len(self.text) <= _SHORT_TEXT else self.text[: _SHORT_TEXT - 1] + "…"

    def group(self, name: str = "the group") -> Listed:
        """The rule's cells as one group."""
        return Listed(self.shape, self.indices, name)

    def constraints(self, puzzle: MatrixPuzzle) -> list[Constraint]:
        reduced = self.kind.reduce(self, puzzle) if self.kind.reduce else ()
        return [replace(each, rule=self) for each in reduced if each.groups.indices.size]

    def __str__(self) -> str:
        return self.text

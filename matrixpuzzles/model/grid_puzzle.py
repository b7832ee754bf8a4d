"""The puzzle that is stated in rules alone. A type is a small subclass that presets some."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

import msgspec
import numpy as np

from ..errors import PuzzleError
from .cells import EMPTY, HOLE, Mask, Origin, Shape, cell_name, cells_in, parse_cell
from .constraints.constraint import Constraint
from .constraints.primitives import Allowed, Different, Stock
from .geometry import NO_REGION
from .puzzle import MatrixPuzzle
from .rule_constraints import constraints_of
from .rules.rule import Rule
from .rules.syntax import parse_rule, with_labels
from .values import Values


class GridPuzzle(MatrixPuzzle):
    """A board whose `own_rules` hold on every puzzle of its type, and whose clues are rules too.

    >>> from matrixpuzzles.extend import Sizes
    >>> class Latin(GridPuzzle):
    ...     type_name, label, sizes = "latin", "Latin square", Sizes(2, 5, 30)
    ...     instructions = "Each row and column holds 1 to n."
    ...     own_rules = ("different each row", "different each column")
    >>> import matrixpuzzles as mp
    >>> print(mp.solve(Latin(4)).status)
    solved
    """

    own_rules: ClassVar[tuple[str, ...]] = ()

    def __init__(self, rows: int, columns: int | None = None) -> None:
        super().__init__((rows, rows if columns is None else columns))
        if self.is_square and self.shape[0] != self.shape[1]:
            raise PuzzleError(f"the board must be square, not {rows}×{columns}")
        self._usual_values = self.usual_values()

    @classmethod
    def from_definition(cls, shape: Shape, definition: Mapping[str, Any]) -> Self:
        build: Any = cls  # a square type may take its side alone
        puzzle: Self = super().from_definition(shape, {}) if cls.is_square else build(*shape)
        holes = np.zeros(shape, dtype=bool) if definition.get("holes") else None
        if holes is None:
            return puzzle
        for name in msgspec.convert(definition["holes"], list[str]):
            holes[parse_cell(name, shape)] = True
        return puzzle.with_holes(holes)

    def definition(self) -> dict[str, Any]:
        return {"holes": list(map(cell_name, cells_in(self.hole_mask)))} if self.has_holes else {}

    def for_setting(self) -> Self:
        """This empty board, with what every printed puzzle of the type begins with."""
        return self

    # Values

    def usual_values(self) -> Values:
        """The values where no rule gives others."""
        return Values.between(1, max(self.shape))

    @property
    def values_rule(self) -> Rule | None:
        """The rule that gives other values than the usual ones."""
        if not self._active_rules:
            return None
        return self.rule("values") or self.rule("values from") or self.rule("values any")

    @property
    def domain(self) -> Values:
        rule = self.values_rule
        return rule.values if rule and rule.values else self._usual_values

    def require_stock(self, values: Values) -> None:
        """Raise PuzzleError unless a `values` rule may list these."""
        if values.count != self.playable_count:
            raise PuzzleError(f"it lists {values.count:,} values for {self.playable_count:,} cells")

    def value_constraints(self) -> Iterator[Constraint]:
        """What confines the cells to the `domain`."""
        rule, cells = self.values_rule, self.geometry.everything
        if rule and rule.kind.name == "values":
            yield Stock(cells, self.domain, rule=rule)
            return
        yield Allowed(cells, self.domain, rule=rule)
        if rule and rule.kind.name == "values from":
            yield Different(cells, rule=rule)

    def own_constraints(self) -> Iterable[Constraint]:
        for text in self.own_rules:
            for constraint in constraints_of(parse_rule(text, self), self.geometry, self):
                yield replace(constraint, rule=None)
        yield from self.value_constraints()

    # Holes

    def with_holes(self, holes: Mask, rules: Sequence[Rule] | None = None) -> Self:
        """The puzzle with just these cells cut out, and with `rules` in place of its own.

        It raises PuzzleError if a rule does not fit the new board.
        """
        holes = np.array(holes, dtype=bool)
        if holes.shape != self.shape:
            raise PuzzleError("the holes must be given for each cell of the board")
        if holes.any() and not self.takes_holes:
            raise PuzzleError(f"a {self.type_name} has no holes")
        if holes.all():
            raise PuzzleError("every cell is a hole: the board needs at least one cell")
        holes.flags.writeable = False
        origins = np.where(holes, np.uint8(Origin.NONE), self._origins)
        other = self.with_cells(np.where(holes, EMPTY, self._board), origins)
        other._hole_mask = holes if holes.any() else None
        other._adopt_rules(())
        other.set_rules([other._relabelled(r) for r in self._rules] if rules is None else rules)
        return other

    def _relabelled(self, rule: Rule) -> Rule:
        """Regions mark the holes, and a cell that was one belongs to none yet."""
        if not (rule.labels and self.takes_holes):
            return rule
        cells = zip(rule.labels, self.hole_mask.flat, strict=True)
        labels = [HOLE if hole else NO_REGION if label == HOLE else label for label, hole in cells]
        return with_labels(rule, labels)

"""Squares whose lines all have one sum: what rules and proofs may ask of a magic square."""

from collections.abc import Iterable, Iterator

from .constraints.constraint import Constraint
from .constraints.primitives import Stock, Sum
from .grid_puzzle import GridPuzzle
from .groups import Columns, Everything, Groups, Rows, long_diagonals
from .units import Exact
from .values import Values


class LineSumSquare(GridPuzzle):
    reshaped_by = ("semi-magic", "values", "values from", "values any", "total")
    takes_fractions = True

    def __init__(self, order: int) -> None:
        super().__init__(order)
        self._line_groups: dict[str, Groups] = {
            "rows": Rows(self.shape),
            "columns": Columns(self.shape),
            "diagonals": long_diagonals(order),
        }

    def usual_values(self) -> Values:
        return Values.between(1, self.size**2)

    @property
    def line_sum(self) -> Exact | None:
        """What each line must add up to, as people write it; None where the rules leave it open."""
        return None if self.total is None else self.unit.number(self.total)

    @property
    def stock_sum(self) -> int | None:
        """What the values give each line, or None where the solver is to choose among them.

        It is rounded down when the order does not divide the values' total: no board meets it.
        """
        is_open = self.rule("values from") or self.rule("values any")
        return None if is_open else self.domain.total // self.size

    @property
    def total(self) -> int | None:
        """The `line_sum` as a count of the `unit`: by a `total` rule, or else by the values."""
        rule = self.rule("total")
        return rule.in_unit(self.unit).number if rule else self.stock_sum

    @property
    def may_repeat(self) -> bool:
        """Whether two cells can hold one value."""
        if self.stock_sum is None:
            return self.rule("values any") is not None
        return not self.domain.repeats_none

    def line_constraint(self, groups: Groups) -> Sum:
        """The demand that each of the groups adds up like a line."""
        span, line_sum = self.domain.span, self.total
        if line_sum is None:
            return Sum(groups, 0, span, plus=Rows(self.shape).members(0))
        return Sum(groups, line_sum, span)

    def lines(self) -> dict[str, Sum]:
        return {
            name: self.line_constraint(groups)
            for name, groups in self._line_groups.items()
            if name != "diagonals" or not self.rule("semi-magic")
        }

    def value_constraints(self) -> Iterator[Constraint]:
        if self.values_rule:
            yield from super().value_constraints()
        else:
            yield Stock(Everything(self.shape), self.domain)

    def own_constraints(self) -> Iterable[Constraint]:
        yield from self.lines().values()
        yield from super().own_constraints()

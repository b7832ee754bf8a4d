"""Magic squares."""

from collections.abc import Iterable

from .. import limits
from .constraints.constraint import Clash, Constraint
from .constraints.groups import Columns, Everything, Groups, Rows, long_diagonals
from .constraints.primitives import Allowed, Different, Stock, Sum
from .proofs.magic_proofs import refute
from .puzzle import MatrixPuzzle, Sizes
from .values import Values


class MagicSquare(MatrixPuzzle):
    """The numbers 1 to n², placed so that rows, columns and both diagonals add up alike.

    >>> MagicSquare(4).line_sum
    34
    """

    type_name = "magic-square"
    label = "Magic square"
    instructions = (
        "Place the numbers (1 to n², unless a rule gives others) so that every row, every column "
        "and both long diagonals add up to the same sum."
    )
    sizes = Sizes(1, 5, limits.MAGIC_ORDER)

    def __init__(self, order: int) -> None:
        super().__init__((order, order))
        self._usual_values = Values.between(1, self.size**2)
        self._line_groups: dict[str, Groups] = {
            "rows": Rows(self.shape),
            "columns": Columns(self.shape),
            "diagonals": long_diagonals(order),
        }

    @property
    def domain(self) -> Values:
        rule = self.rule("values") or self.rule("values from")
        return rule.values if rule and rule.values else self._usual_values

    @property
    def line_sum(self) -> int | None:
        """What each line must add up to, or None where `values from` leaves that open.

        It is rounded down when the order does not divide the values' total: no board meets it.
        """
        return None if self.rule("values from") else self.domain.total // self.size

    def line_constraint(self, groups: Groups) -> Sum:
        """The demand that each of the groups adds up like a line."""
        span, line_sum = (self.domain.low, self.domain.high), self.line_sum
        if line_sum is None:
            return Sum(groups, 0, span, plus=Rows(self.shape).members(0))
        return Sum(groups, line_sum, span)

    def lines(self) -> dict[str, Sum]:
        return {
            name: self.line_constraint(groups)
            for name, groups in self._line_groups.items()
            if name != "diagonals" or not self.rule("semi-magic")
        }

    def own_constraints(self) -> Iterable[Constraint]:
        yield from self.lines().values()
        cells = Everything(self.shape)
        if rule := self.rule("values from"):
            yield Allowed(cells, self.domain, rule=rule)
            yield Different(cells, rule=rule)
        else:
            yield Stock(cells, self.domain, rule=self.rule("values"))

    def refutation(self) -> Clash | None:
        return refute(self) or (super().refutation() if self._pins_may_break_a_rule() else None)

    def _pins_may_break_a_rule(self) -> bool:
        """A shortcut for huge boards: a line that is less than half pinned can reach its sum."""
        pins = self._board[self.pinned]
        if self.active_rules or 2 * pins.size >= self.size:
            return True
        return len(set(pins.tolist())) < pins.size or not self.domain.contains(pins).all()

"""A square whose every demand is a sum, boiled down to its free cells."""

from dataclasses import dataclass
from functools import cached_property
from math import lgamma, pi
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.constraints.primitives import Sum

from ..arrays import Ints
from .dealing import Dealer
from .demands import demands
from .mirrors import Symmetry

_Number = TypeVar("_Number", np.int64, np.float64)


@dataclass(frozen=True)
class SumSystem:
    """Only lines with a free cell are listed."""

    cells: Ints  # where each free cell is on the board
    lines: Ints  # (free cell, any): the lines through it, then -1
    needs: Ints  # what each line's free cells must add up to
    values: Ints  # ascending
    fixed_cost: int  # of the lines without a free cell

    @classmethod
    def of(cls, dealer: Dealer, symmetry: Symmetry | None) -> "SumSystem":
        if symmetry:
            fixed, sums = symmetry.fixed, [*symmetry.others, symmetry.pairs]
        else:
            fixed, sums = dealer.pinned, list(demands(dealer.square, dealer.line_sum))
        cells, free = np.flatnonzero(~fixed), ~fixed.reshape(dealer.grid.shape)
        numbers = (np.cumsum(free) - 1).reshape(free.shape)
        pins = np.where(free, 0, dealer.grid)
        members, owners, needs, fixed_cost = [], [], list[int](), dealer.surplus
        for each in sums:
            assert isinstance(each, Sum)
            is_free, need = each.groups.take(free), each.total - each.groups.take(pins).sum(axis=1)
            sizes = is_free.sum(axis=1)
            fixed_cost += sum(np.abs(need[sizes == 0]).tolist())
            members.append(each.groups.take(numbers)[is_free])
            owners.append(np.repeat(len(needs) + np.cumsum(sizes > 0) - 1, sizes))
            needs += need[sizes > 0].tolist()
        lines = _by_cell(np.concatenate(members), np.concatenate(owners))
        values = np.sort(dealer.board[cells])
        return cls(cells, lines, np.array(needs, np.int64), values, fixed_cost)

    def after(self, values: Ints, settled: int) -> "SumSystem":
        """What is left once the first `settled` cells keep their values."""
        needs = self.needs - self.line_totals(values * (np.arange(values.size) < settled))
        is_open = np.isin(np.arange(needs.size), self.lines[settled:])
        lines = np.append(np.cumsum(is_open) - 1, -1)[self.lines[settled:]]
        fixed_cost = self.fixed_cost + sum(np.abs(needs[~is_open]).tolist())
        left = np.sort(values[settled:])
        return SumSystem(self.cells[settled:], lines, needs[is_open], left, fixed_cost)

    def cost(self, values: Ints) -> int:
        """The cost of the board with these values in the free cells."""
        return self.fixed_cost + int(sum(np.abs(self.line_totals(values) - self.needs).tolist()))

    def line_totals(self, amounts: NDArray[_Number]) -> NDArray[_Number]:
        """Add up an amount for each cell along every line."""
        totals = np.zeros(self.needs.size + 1, amounts.dtype)
        np.add.at(totals, self.lines, amounts[:, None])
        return totals[:-1]

    @cached_property
    def sizes(self) -> Ints:
        """How many free cells each line has."""
        return np.bincount(self.lines[self.lines >= 0], minlength=self.needs.size)

    @property
    def log_solutions(self) -> float:
        """The logarithm of how many solutions to expect, were the lines' sums independent."""
        spreads = np.sqrt(2 * pi * self.sizes * (self.values.var() + 1))
        return lgamma(self.values.size + 1) - float(np.log(spreads[1:]).sum())


def _by_cell(members: Ints, owners: Ints) -> Ints:
    ordering, counts = np.argsort(members, kind="stable"), np.bincount(members)
    table = np.full((counts.size, counts.max(initial=0)), -1)
    table[np.arange(counts.max(initial=0)) < counts[:, None]] = owners[ordering]
    return table

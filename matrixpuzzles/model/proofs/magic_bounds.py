"""Proofs that the values which the pins leave cannot complete the sums of a magic square."""

import numpy as np

from ..cells import Board, Indices, Mask, cell_name, cells_at, cells_in, in_words
from ..constraints.constraint import Clash
from ..constraints.primitives import Sum
from ..line_sum_square import LineSumSquare

_MOST_LINES_TOGETHER = 64


def refute_pins(square: LineSumSquare) -> Clash | None:
    """A pin that the values cannot supply, or a wrong full line, is left to the model's check."""
    pinned = square.pinned
    is_plain = all(rule.kind.name == "semi-magic" for rule in square.active_rules)
    if is_plain and 2 * np.count_nonzero(pinned) < square.size:  # too few to strain any line
        return None
    unused = _unused_values(square, pinned)
    return None if unused is None else _Leftovers(square, pinned, unused).refute()


def _unused_values(square: LineSumSquare, pinned: Mask) -> Board | None:
    stock, pins = square.domain.sorted(), np.sort(square.board[pinned])
    copies_before = np.arange(pins.size) - np.searchsorted(pins, pins)
    ranks = np.searchsorted(stock, pins) + copies_before
    if (ranks >= stock.size).any() or (stock[ranks] != pins).any():
        return None
    return np.delete(stock, ranks) if pins.size else stock


class _Leftovers:
    def __init__(self, square: LineSumSquare, pinned: Mask, unused: Board) -> None:
        self._square, self._pinned, self._unused = square, pinned, unused
        self._pins = np.where(pinned, square.board, 0)

    def refute(self) -> Clash | None:
        if self._unused.size == 0:
            return None
        for each in self._square.constraints():
            if isinstance(each, Sum) and each.plus is None:
                clash = self._out_of_reach(each) or self._last_value_gone(each)
                if clash:
                    return clash
        return self._out_of_reach_together()

    def _gaps_and_needs(self, sums: Sum) -> tuple[Board, Board]:
        gaps = (~sums.groups.take(self._pinned)).sum(axis=1)
        return gaps, sums.total - sums.groups.take(self._pins).sum(axis=1)

    def _extremes(self, sign: int, count: int) -> Board:
        """The sums of the 0 to `count` largest unused values, or with sign -1 the smallest."""
        return np.append(0, np.cumsum(self._unused[::-sign][:count]))

    def _out_of_reach(self, sums: Sum) -> Clash | None:
        if sums.rule and (sums.rule.kind.may_revisit or sums.rule.kind.name == "associative"):
            return None  # a cell that counts twice does not take two values
        gaps, needs = self._gaps_and_needs(sums)
        for sign in (1, -1):
            bounds = self._extremes(sign, int(gaps.max()))[gaps]
            for group in np.flatnonzero((gaps > 0) & (sign * (needs - bounds) > 0)).tolist():
                name = sums.groups.name(group)
                reason = self._shortfall(name, int(needs[group]), int(bounds[group]))
                beyond = self._pins_beyond(sign, int(gaps[group]))
                return self._clash(reason, sums.groups.members(group), beyond, sums)
        return None

    def _last_value_gone(self, sums: Sum) -> Clash | None:
        gaps, needs = self._gaps_and_needs(sums)
        groups = np.flatnonzero(gaps == 1)
        places = np.searchsorted(self._unused, needs[groups]).clip(max=self._unused.size - 1)
        for group in groups[self._unused[places] != needs[groups]].tolist():
            members, holders = sums.groups.members(group), self._pins == needs[group]
            (cell,) = cells_at(members[~self._pinned.flat[members]], self._square.shape)
            why = (
                "is used up" if needs[group] in self._square.domain else "is not one of the values"
            )
            reason = (
                f"To complete {sums.groups.name(group)}, {cell_name(cell)} must be "
                f"{self._square.unit.text(needs[group])}, which {why}."
            )
            return self._clash(reason, members, holders, sums)
        return None

    def _out_of_reach_together(self) -> Clash | None:
        """The neediest lines compete for the same extreme values."""
        families = list(self._square.lines().values())
        tables = [self._gaps_and_needs(each) for each in families]
        lines = [
            (each.groups, line)
            for each, (gaps, _) in zip(families, tables, strict=True)
            for line in range(gaps.size)
        ]
        gaps, needs = np.hstack(tables)
        open_lines = np.flatnonzero(gaps)
        by_need = open_lines[np.argsort(needs[open_lines] / gaps[open_lines], kind="stable")]
        for sign in (1, -1):
            chosen = by_need[::-sign][:_MOST_LINES_TOGETHER].tolist()
            members = np.array([lines[each][0].members(lines[each][1]) for each in chosen])
            layers = _layers(members, ~self._pinned.flat[members])
            bounds = self._extremes(sign, int(layers[0, -1]))[layers].sum(axis=0)
            total_needs = np.cumsum(needs[chosen])
            for last in np.flatnonzero(sign * (total_needs - bounds) > 0).tolist():
                names = [lines[each][0].name(lines[each][1]) for each in sorted(chosen[: last + 1])]
                need, bound = int(total_needs[last]), int(bounds[last])
                reason = self._shortfall(f"{in_words(names, most=8)} together", need, bound)
                beyond = self._pins_beyond(sign, int(layers[0, last]))
                return self._clash(reason, members[: last + 1], beyond, families[0])
        return None

    def _pins_beyond(self, sign: int, count: int) -> Mask:
        """The cells whose values would be among the `count` most extreme, were they unused."""
        return np.asarray(sign * (self._pins - self._unused[::-sign][count - 1]) > 0)

    def _shortfall(self, name: str, need: int, bound: int) -> str:
        limit, say = "at most" if bound < need else "at least", self._square.unit.text
        return (
            f"The free cells of {name} must add up to {say(need)}, "
            f"but the values that are left give {limit} {say(bound)}."
        )

    def _clash(self, reason: str, members: Indices, others: Mask, sums: Sum) -> Clash:
        others.flat[members] = True
        cells = cells_in(others & self._pinned)
        reshaping = (rule for rule in self._square.active_rules if rule.kind.reshapes)
        return Clash(reason, cells, (*filter(None, [sums.rule]), *reshaping))


def _layers(members: Indices, free: Mask) -> Indices:
    """At [k, last], the free cells that lie in more than k of the lines up to `last`.

    A cell where lines cross counts in each of them, and at best has one of the most extreme values.
    """
    cells, lines = members[free], np.nonzero(free)[0]
    order = np.argsort(cells, kind="stable")
    earlier = np.arange(cells.size) - np.searchsorted(cells[order], cells[order])
    counts = np.zeros((earlier.max() + 1, len(members)), dtype=np.int64)
    np.add.at(counts, (earlier, lines[order]), 1)
    return counts.cumsum(axis=1)

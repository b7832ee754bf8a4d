"""A sum system laid out in the order in which it will be filled."""

from dataclasses import replace

import numpy as np

from ...randomness import Rng
from ..arrays import Ints, cells_by_line
from ..start.sum_system import SumSystem
from . import plan_kernel as kernel

_CENTRAL_VALUES = 13
_HANDICAP = 0.3


class Plan:
    """Cells are numbered in the order of filling, and lines in the order of closing.

    Step i fills the cells from `starts[i]` to `starts[i + 1]`: one by choice, and then those that
    this forces, each by the line in `sources`. Before it, `closed[i]` lines are closed.
    The values to keep for the end lie around `centre`.
    """

    def __init__(self, system: SumSystem, core: int, rng: Rng) -> None:
        order, sources = _order(system, core, rng)
        ends = np.zeros(system.needs.size + 1, np.int64)
        np.maximum.at(ends, system.lines[order], np.arange(order.size)[:, None])
        by_end = np.argsort(ends[:-1], kind="stable")
        renumbered = np.append(np.argsort(by_end), -1)
        sources[0] = -1  # a search has to begin with a choice, if only of one value
        self.system = replace(
            system,
            cells=system.cells[order],
            lines=renumbered[system.lines[order]],
            needs=system.needs[by_end],
        )
        self.size, self.sources = order.size, renumbered[sources]
        self.starts = np.append(np.flatnonzero(sources < 0), order.size)
        self.closed = np.searchsorted(ends[by_end], self.starts)
        self.centre = _thickest(system.values)


def _order(system: SumSystem, core: int, rng: Rng) -> tuple[Ints, Ints]:
    lines, count, used = system.lines, system.needs.size, system.lines >= 0
    members, first = cells_by_line(lines, count)
    table = np.zeros((kernel.TABLE_ROWS, count), np.int64)
    if core < count:
        # A line that needs extreme values cannot wait until only middling ones are left.
        table[kernel.GAIN] = -kernel.PER_CELL * _HANDICAP * np.minimum(system.strains, 100)
        turns = min(40 * count, 4_000)
        kernel.rank_lines(lines, first, members, table, used.sum(axis=1), core, turns, rng)
    filled, order, sources = np.zeros((3, len(lines)), np.int64)
    kernel.order_cells(lines, first, members, table, filled, order, sources, rng)
    return order, sources


def _thickest(values: Ints) -> int:
    """The middle of a tight bunch of values that is near their mean."""
    steps = min(_CENTRAL_VALUES, values.size - 1)
    lows, highs = values[: values.size - steps], values[steps:]
    off_centre = ((lows + highs) / 2 - values.mean()) / (values.std() + 1)
    best = int(np.argmin(np.log(highs - lows + 1) + 4 * off_centre**2))
    return int(values[best : best + steps + 1].mean())

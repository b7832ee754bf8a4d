"""A sum system laid out in the order in which it will be filled."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...randomness import Rng
from ..arrays import Ints, cells_by_line
from ..slicing import SLICE
from ..start.sum_system import SumSystem
from . import fill_order_kernel as kernel

MOST_EFFORT = 10

_CENTRAL_VALUES, _OFF_CENTRE = (14, 28), (0.3, 0.6, 2)
_EARLINESS, _LATE_LINES = 4.3, 25  # what a cell costs at most, and with how many lines left half
_NARROWING, _CORE_LINES = 1.5, 5  # the power by which the values' variance falls, and down to where
_STRAIN = 0.35
_HOT, _STAGES, _MOVES_PER_LINE = 0.3, 20, 3
_WORK_PER_CELL = 50


class FillOrder:
    """Cells are numbered in the order of filling, and lines in the order of closing.

    Step i fills the cells from `starts[i]` to `starts[i + 1]`: one by choice, and then those that
    this forces, each by the line in `sources`. Before it, `closed[i]` lines are closed.
    The values to keep for the end lie around `centre`.
    """

    def __init__(self, system: SumSystem, order: Ints, sources: Ints, centre: int) -> None:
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
        self.centre = centre


def make_fill_order(
    system: SumSystem, centre: int, effort: int, rng: Rng
) -> Generator[int, None, FillOrder]:
    """Anneal the order of the lines, to leave many cells and no extreme needs to the end.

    It takes time in proportion to `effort`. At the most, each of its stages is a slice.
    """
    lines, count = system.lines, system.needs.size
    members, first = cells_by_line(lines, count)
    strains = (system.needs - system.sizes * float(centre)) ** 2 / (system.values.var() + 1)
    table = np.zeros((kernel.TABLE_ROWS, count), np.int64)
    table[kernel.QUEUE] = np.argsort(system.sizes - strains / system.sizes, kind="stable")
    table[kernel.POSITION] = np.argsort(table[kernel.QUEUE])
    filled_in = np.append(table[kernel.POSITION], count)[lines].min(axis=1)
    left = np.arange(count, 0, -1)
    rooms = (1 + _NARROWING) * (np.hypot(left, _CORE_LINES) / count) ** _NARROWING
    earliness = left / (left + _LATE_LINES)
    costs = np.array(
        [_EARLINESS * earliness, rooms, _STRAIN * strains, system.line_totals(rooms[filled_in])]
    )
    work_per_move = _WORK_PER_CELL * members.size // count
    moves = effort * min(_MOVES_PER_LINE * count, SLICE // MOST_EFFORT // work_per_move)
    for temperature in np.linspace(_HOT, 0, _STAGES):
        kernel.anneal_line_order(
            lines, first, members, table, filled_in, costs, moves, temperature, rng
        )
        yield moves * work_per_move
    filled, order, sources = np.zeros((3, len(lines)), np.int64)
    kernel.order_cells(lines, first, members, table, filled, order, sources, rng)
    yield 500_000 + 500 * order.size
    return FillOrder(system, order, sources, centre)


def thickest(values: Ints, choices: np.random.Generator) -> int:
    """The middle of a tight bunch of values near their mean. How near differs between calls."""
    bunches = sliding_window_view(values, min(int(choices.integers(*_CENTRAL_VALUES)), values.size))
    middles = bunches.mean(axis=1)
    off_centre = (middles - values.mean()) / (values.std() + 1)
    costs = np.log(bunches.std(axis=1) + 1) + choices.choice(_OFF_CENTRE) * off_centre**2
    return int(middles[np.argmin(costs)])

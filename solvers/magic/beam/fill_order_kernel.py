"""Chooses the order in which `beam` fills the free cells.

The last lines are the hard ones, since few values are left for them. So the order ends on a dense
core. Every function takes the lines through each cell, and the cells of line i as
`members[first[i] : first[i + 1]]`.
"""

import numpy as np

from ...jit.decorators import helper, kernel, routine
from ...randomness import Rng, below, uniform
from ..arrays import Floats, Ints

POSITION, QUEUE, _LEFT, _FORCED, _LOT = range(5)
"""The rows of the table about lines. QUEUE lists the lines by their positions."""

TABLE_ROWS = 5

CELL_COST, CELL_ROOM, STRAIN, LINE_ROOM = range(4)
"""The rows of the costs: two for a cell, by its first line's position, and two for a line.

A cell's room is the variance of the values left by then, and a line's is that of its cells
together. A line costs its strain over its room.
"""

_TABLES = "int64[:, ::1], int64[::1], int64[::1], int64[:, ::1], int64[::1]"


@routine
def _refill(lines: Ints, cells: Ints, table: Ints, filled_in: Ints, costs: Floats) -> float:
    """Give each of the cells the first position of its lines, and give the change in cost."""
    change = 0.0
    for cell in cells:
        old, new = filled_in[cell], table.shape[1]
        for line in lines[cell]:
            if line >= 0:
                new = min(new, table[POSITION, line])
        if old != new:
            filled_in[cell] = new
            change += costs[CELL_COST, new] - costs[CELL_COST, old]
            for line in lines[cell]:
                if line >= 0:
                    change -= costs[STRAIN, line] / costs[LINE_ROOM, line]
                    costs[LINE_ROOM, line] += costs[CELL_ROOM, new] - costs[CELL_ROOM, old]
                    change += costs[STRAIN, line] / costs[LINE_ROOM, line]
    return change


@kernel(f"void({_TABLES}, float64[:, ::1], int64, float64, uint64[::1])")
def anneal_line_order(
    lines: Ints,
    first: Ints,
    members: Ints,
    table: Ints,
    filled_in: Ints,
    costs: Floats,
    moves: int,
    temperature: float,
    rng: Rng,
) -> None:
    """Let lines swap positions, mostly late ones. `filled_in` has each cell's first line's."""
    count = table.shape[1]
    for _ in range(moves):
        late = count - 1 - int(count * uniform(rng) ** 2)
        other = below(rng, count) if below(rng, 2) else max(late - 1 - below(rng, 4), 0)
        tolerance = -temperature * np.log(1 - uniform(rng))
        for _ in range(2):  # the second time undoes the first
            one, two = table[QUEUE, late], table[QUEUE, other]
            table[QUEUE, late], table[QUEUE, other] = two, one
            table[POSITION, one], table[POSITION, two] = other, late
            change = 0.0
            for line in (one, two):
                cells = members[first[line] : first[line + 1]]
                change += _refill(lines, cells, table, filled_in, costs)
            if change < tolerance:
                break


@helper
def _next_cell(lines: Ints, cells: Ints, table: Ints, filled: Ints, line: int) -> int:
    """The empty cell of the line that does most to bring another line to its end."""
    best, best_left = -1, 1 << 62
    for cell in cells:
        if not filled[cell]:
            left = 1 << 61
            for other in lines[cell]:
                if other >= 0 and other != line:
                    left = min(left, (table[_LEFT, other] << 20) + table[_LOT, other])
            if left < best_left:
                best, best_left = cell, left
    return best


@kernel(f"void({_TABLES}, int64[::1], int64[::1], uint64[::1])")
def order_cells(
    lines: Ints,
    first: Ints,
    members: Ints,
    table: Ints,
    filled: Ints,
    order: Ints,
    sources: Ints,
    rng: Rng,
) -> None:
    """Fill line after line, and a line's last cell as soon as it is forced.

    `sources` gets the line that forces each cell of the order, or -1. `filled` starts as zeros.
    """
    forced = 0
    for line in range(table.shape[1]):
        table[_LEFT, line], table[_LOT, line] = first[line + 1] - first[line], below(rng, 1 << 20)
        if table[_LEFT, line] == 1:
            table[_FORCED, forced] = line
            forced += 1
    position = 0
    for place in range(len(order)):
        while forced and table[_LEFT, table[_FORCED, forced - 1]] == 0:
            forced -= 1
        while table[_LEFT, table[QUEUE, position]] == 0:
            position += 1
        line = table[_FORCED, forced - 1] if forced else table[QUEUE, position]
        cell = _next_cell(lines, members[first[line] : first[line + 1]], table, filled, line)
        order[place], sources[place], filled[cell] = cell, line if forced else -1, 1
        for crossing in lines[cell]:
            if crossing >= 0:
                table[_LEFT, crossing] -= 1
                if table[_LEFT, crossing] == 1:
                    table[_FORCED, forced] = crossing
                    forced += 1

"""Chooses the order in which `beam` fills the free cells.

The last lines are the hard ones, since few values are left for them. So the order ends on a *core*:
a few lines that cross each other in as many free cells as possible. Every function takes the lines
through each cell, and the cells of line i as `members[first[i] : first[i + 1]]`.
"""

from ...compiling import helper, kernel, routine
from ...randomness import Rng, below, uniform
from ..arrays import Ints

_INSIDE, GAIN, _BARRED_UNTIL, _BEST, TIER = range(5)
"""The rows of the table about lines."""

PER_CELL = 16
"""A line's gain counts this for each cell that depends on it to be inside the set of lines."""

_CHANCE = 6
TABLE_ROWS = 5
_LEFT, _FORCED, _LOT = range(3)
"""The rows that `order_cells` reuses."""

_TABLES = "int64[:, ::1], int64[::1], int64[::1], int64[:, ::1], int64[::1]"


@helper
def _credit(lines: Ints, table: Ints, outside: Ints, cell: int, amount: int) -> None:
    if outside[cell] <= 1:
        for line in lines[cell]:
            if line >= 0 and (outside[cell] == 0 or not table[_INSIDE, line]):
                table[GAIN, line] += amount


@routine
def _toggle(lines: Ints, first: Ints, members: Ints, table: Ints, outside: Ints, line: int) -> None:
    """Take a line into the set, or out of it."""
    was = table[_INSIDE, line]
    for cell in members[first[line] : first[line + 1]]:
        table[_INSIDE, line] = was
        _credit(lines, table, outside, cell, -PER_CELL)
        table[_INSIDE, line] = 1 - was
        outside[cell] += 2 * was - 1
        _credit(lines, table, outside, cell, PER_CELL)


@routine
def _best_line(table: Ints, adding: int, turn: int, rng: Rng) -> int:
    """The line that adds the most cells, or whose loss costs the fewest; -1 if all are barred."""
    best, best_gain = -1, -1e18
    for line in range(table.shape[1]):
        gain = table[GAIN, line] if adding else -table[GAIN, line]
        is_open = table[_INSIDE, line] != adding and table[_BARRED_UNTIL, line] < turn
        if is_open and gain + _CHANCE > best_gain:
            drawn = gain + _CHANCE * uniform(rng)
            if drawn > best_gain:
                best, best_gain = line, drawn
    return best


@kernel(f"void({_TABLES}, int64, int64, uint64[::1])")
def rank_lines(
    lines: Ints,
    first: Ints,
    members: Ints,
    table: Ints,
    outside: Ints,
    core: int,
    turns: int,
    rng: Rng,
) -> None:
    """Find a dense core by tabu search, and grow it line by line. Higher tiers are filled later.

    `outside` starts as the number of lines through each cell, and `table` as zeros but for a
    handicap in each line's gain.
    """
    count = table.shape[1]
    size, worth, most = 0, 0, -(1 << 62)
    for turn in range(1, turns):
        line = _best_line(table, int(size <= core), turn, rng)
        if line < 0:
            continue
        sign = 1 - 2 * table[_INSIDE, line]
        size, worth = size + sign, worth + sign * table[GAIN, line]
        _toggle(lines, first, members, table, outside, line)
        table[_BARRED_UNTIL, line] = turn + 1 + below(rng, 6)
        if size == core and worth > most:
            most = worth
            for each in range(count):
                table[_BEST, each] = table[_INSIDE, each]
    for line in range(count):
        table[TIER, line], table[_BARRED_UNTIL, line] = count * table[_BEST, line], 0
        if table[_INSIDE, line] != table[_BEST, line]:
            _toggle(lines, first, members, table, outside, line)
    for tier in range(count - 1, 0, -1):
        line = _best_line(table, 1, tier, rng)
        if line >= 0:
            _toggle(lines, first, members, table, outside, line)
            table[TIER, line] = tier


@helper
def _urgency(table: Ints, line: int) -> int:
    """Lower tiers come first, then lines with fewer cells left, then the lot decides."""
    return int((table[TIER, line] << 44) + (table[_LEFT, line] << 20) + table[_LOT, line])


@helper
def _next_line(table: Ints) -> int:
    best = -1
    for line in range(table.shape[1]):
        if table[_LEFT, line] and (best < 0 or _urgency(table, line) < _urgency(table, best)):
            best = line
    return best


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
    """Fill line after line by tier, and a line's last cell as soon as it is forced.

    `sources` gets the line that forces each cell of the order, or -1. `filled` starts as zeros.
    """
    forced = 0
    for line in range(table.shape[1]):
        table[_LEFT, line], table[_LOT, line] = first[line + 1] - first[line], below(rng, 1 << 20)
        if table[_LEFT, line] == 1:
            table[_FORCED, forced] = line
            forced += 1
    current = _next_line(table)
    for place in range(len(order)):
        while forced and table[_LEFT, table[_FORCED, forced - 1]] == 0:
            forced -= 1
        if table[_LEFT, current] == 0:
            current = _next_line(table)
        line = table[_FORCED, forced - 1] if forced else current
        cell = _next_cell(lines, members[first[line] : first[line + 1]], table, filled, line)
        order[place], sources[place], filled[cell] = cell, line if forced else -1, 1
        for crossing in lines[cell]:
            if crossing >= 0:
                table[_LEFT, crossing] -= 1
                if table[_LEFT, crossing] == 1:
                    table[_FORCED, forced] = crossing
                    forced += 1

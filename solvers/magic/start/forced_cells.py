"""Fills the last cell of rows and columns, which a search by swaps would take long to hit."""

from collections.abc import Generator

import numpy as np

from ..arrays import Flags, Ints


def fill_forced(grid: Ints, fixed: Flags, line_sum: int) -> Generator[int, None, bool]:
    """Write and fix every value that is forced, yielding the work; say whether there was any."""
    views = ((grid, fixed), (grid.T, fixed.T))
    gaps, needs = [], []
    for values, is_fixed in views:
        gaps.append(len(grid) - np.count_nonzero(is_fixed, axis=1))
        needs.append(line_sum - values.sum(axis=1, where=is_fixed))
        yield 3 * grid.size
    pending = [(axis, line) for axis in (0, 1) for line in np.flatnonzero(gaps[axis] == 1).tolist()]
    found = bool(pending)
    while pending:
        axis, line = pending.pop()
        if gaps[axis][line] == 1:
            values, is_fixed = views[axis]
            crossing, value = int(np.argmin(is_fixed[line])), needs[axis][line]
            values[line, crossing], is_fixed[line, crossing] = value, True
            gaps[axis][line] = 0
            gaps[1 - axis][crossing] -= 1
            needs[1 - axis][crossing] -= value
            pending.append((1 - axis, crossing))
            yield 0
    return found

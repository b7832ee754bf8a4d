"""The loop of textbook backtracking."""

import numpy as np
from numpy.typing import NDArray

from ..jit.decorators import helper, kernel
from .houses.problem import NONE

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]


@helper
def _fits(houses: Ints, used: Flags, digit: int) -> bool:
    for house in houses:  # noqa: SIM110  # numba has no `all` over a generator
        if house != NONE and used[house, digit]:
            return False
    return True


@helper
def _note(houses: Ints, used: Flags, digit: int, is_used: bool) -> None:
    for house in houses:
        if house != NONE:
            used[house, digit] = is_used


@kernel(
    "UniTuple(int64, 3)(int32[:, ::1], bool_[:, ::1], bool_[:, ::1], int32[::1], int32[::1],"
    " int64, int64, int64)",
    interpretable=True,
)
def advance(
    houses: Ints,
    allowed: Flags,
    used: Flags,
    digits: Ints,
    best: Ints,
    depth: int,
    best_depth: int,
    budget: int,
) -> tuple[int, int, int]:
    """Go on filling the empty cells, which index all arrays but `used`, from number `depth`.

    Returns the new depth (-1 if nothing is left to try), the greatest depth so far, whose digits
    are in `best`, and how many digits were tried.
    """
    size, tried = allowed.shape[1], 0
    while 0 <= depth < len(digits) and tried < budget:
        last = digits[depth]
        if last != NONE:
            _note(houses[depth], used, last, False)
        digits[depth] = NONE
        for digit in range(last + 1, size):
            tried += 1
            if allowed[depth, digit] and _fits(houses[depth], used, digit):
                digits[depth] = digit
                _note(houses[depth], used, digit, True)
                break
        depth += 1 if digits[depth] != NONE else -1
        if depth > best_depth:
            best_depth = depth
            for index in range(depth):
                best[index] = digits[index]
    return depth, best_depth, tried

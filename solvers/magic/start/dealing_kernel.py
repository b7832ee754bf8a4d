"""Loops that put a stock of values on the board, a stretch of cells at a time."""

from matrixpuzzles.model.cells import EMPTY

from ...jit.decorators import helper, kernel
from ...randomness import Rng, below
from ..arrays import Counts, Flags, Ints


@helper
def first_at_least(values: Ints, value: int) -> int:
    """Search ascending values for the first that is not below `value`, or else the last."""
    guess = value - values[0]  # right at once for a run of numbers
    if 0 < guess < len(values) and values[guess] == value > values[guess - 1]:
        return int(guess)
    low, size = 0, len(values)
    while size > 1:
        half = size >> 1
        low += half if values[low + half - 1] < value else 0
        size -= half
    return low


@kernel("int64(int64[::1], boolean[::1], boolean, int64[::1], int32[::1])", interpretable=True)
def claim(cells: Ints, pinned: Flags, pins: bool, stock: Ints, claims: Counts) -> int:
    """Claim from the stock the values of the pinned cells, or of the others; count the failures.

    `claims` counts at the first of equal values. An unpinned cell that fails is emptied.
    """
    failures = 0
    for cell in range(len(cells)):
        if pinned[cell] != pins or cells[cell] == EMPTY:
            continue
        first = first_at_least(stock, cells[cell])
        copy = first + claims[first]
        if copy < len(stock) and stock[first] == stock[copy] == cells[cell]:
            claims[first] += 1
        else:
            failures += 1
            cells[cell] = cells[cell] if pins else EMPTY
    return failures


@kernel("int64(int64[::1], int32[::1])", interpretable=True)
def drop_claimed(stock: Ints, claims: Counts) -> int:
    """Move the values that nobody claimed to the front, in order, and count them."""
    kept = skipping = 0
    for rank in range(len(stock)):
        skipping += claims[rank]
        if skipping:
            skipping -= 1
        else:
            stock[kept] = stock[rank]
            kept += 1
    return kept


@kernel("int64(int64[::1], int64[::1], int64, uint64[::1])", interpretable=True)
def deal(cells: Ints, values: Ints, left: int, rng: Rng) -> int:
    """Fill the empty cells from the first `left` values at random; give how many are left."""
    for cell in range(len(cells)):
        if cells[cell] == EMPTY and left:
            drawn = below(rng, left)
            left -= 1
            cells[cell] = values[drawn]
            values[drawn], values[left] = values[left], cells[cell]
    return left

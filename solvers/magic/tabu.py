"""`tabu`: always make the swap that leaves the least squared error, then rest one of its cells.

A small board with few pins takes some hundred swaps. That is so little work that it is done at
once even before the kernel is compiled.
"""

from collections.abc import Iterator

import numpy as np

from ..incumbent import Incumbent
from ..jit.decorators import kernel
from ..randomness import Rng, below
from .arrays import Ints
from .start.dealing import Dealer
from .start.sum_system import SumSystem

_SHORTEST_REST, _LONGEST_REST = 2, 8  # in swaps
_MOST_PAIRS = 2_000_000  # weighed in all; what takes longer is for other methods
_NO_SWAP = 1 << 62


def steps(dealer: Dealer, incumbent: Incumbent, watched: bool) -> Iterator[int]:
    yield from dealer.deal_first(keep_start=True)
    system = SumSystem.of(dealer, None)
    values = dealer.board[system.cells]
    crossed = (system.lines[:, :, None] == np.arange(system.needs.size)).sum(axis=1)  # (cell, line)
    shared, excess = crossed @ crossed.T, values @ crossed - system.needs
    apart = shared.diagonal()[:, None] + shared.diagonal() - 2 * shared
    pressure, rests_until = crossed @ excess, np.zeros(values.size, np.int64)
    pairs, error, swaps = values.size**2 // 2 + 1, int(excess @ excess), 0
    most = _MOST_PAIRS // max(pairs, 100)
    while True:
        before, last = swaps, min(swaps + 1, most) if watched else most
        tables = values, pressure, rests_until, shared, apart
        error, swaps = _swap_until(last, swaps, error, *tables, dealer.rng)
        dealer.board[system.cells] = values
        incumbent.offer(dealer.board, system.cost(values))
        incumbent.tested += swaps - before
        yield (swaps - before) * pairs
        if not error or swaps == most:
            return


@kernel(
    "UniTuple(int64, 2)(int64, int64, int64, int64[::1], int64[::1], int64[::1], int64[:, ::1],"
    " int64[:, ::1], uint64[::1])",
    interpretable=True,
)
def _swap_until(
    last: int,
    swaps: int,
    error: int,
    values: Ints,
    pressure: Ints,
    rests_until: Ints,
    shared: Ints,
    apart: Ints,
    rng: Rng,
) -> tuple[int, int]:
    """Give the lines' squared error, and the swaps made so far.

    A cell's `pressure` is the excess of the lines through it. For two cells, `shared` counts the
    lines through both, and `apart` those through just one.
    """
    while error and swaps < last:
        swaps += 1
        least, first, second = _NO_SWAP, 0, 0
        for cell in range(len(values)):
            value, own, lines = values[cell], pressure[cell], apart[cell]
            for other in range(cell if rests_until[cell] < swaps else 0):
                gain = values[other] - value
                change = gain * (2 * (own - pressure[other]) + gain * lines[other])
                if change < least and gain and rests_until[other] < swaps:
                    least, first, second = change, cell, other
        if least != _NO_SWAP:
            gain = values[second] - values[first]
            values[first], values[second] = values[second], values[first]
            for cell in range(len(values)):
                pressure[cell] += gain * (shared[first, cell] - shared[second, cell])
            rest = _SHORTEST_REST + below(rng, _LONGEST_REST - _SHORTEST_REST + 1)
            rests_until[first if below(rng, 2) else second] = swaps + rest - 1
            error += least
    return error, swaps

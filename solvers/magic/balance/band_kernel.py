"""Mends lines of a few free cells, where trades between two lines offer too few sums.

A move brings any value into a wrong line, and then fetches the one that makes it right, wherever
that is. It is kept unless the wrong lines weigh more than before. So the fault wanders from line
to line until two cancel, and a line that stays wrong grows heavier until it gets its way.
"""

from ...jit.decorators import helper, kernel
from ...randomness import Rng, below
from ..arrays import Ints
from ..start.dealing_kernel import first_at_least

EXCESS, WEIGHT, FIRST, _WRONG = range(4)
"""The rows of the table about lines. The cells of a line begin at FIRST in `members`."""

VALUES, HOLDERS, RANKS = range(3)
"""The rows of the stock: the values ascending, the cell that holds each, and each cell's."""

TABLE_ROWS = 4

_TRIES_PER_GAP, _WIDEST_GAP, _MOST_WRONG = 6, 10_000, 20  # for the period in which weights grow
_ANY_DONOR_EVERY = 4  # moves; the others take a value from a wrong line


@helper
def _swap(lines: Ints, table: Ints, stock: Ints, cell: int, other: int) -> int:
    """Swap two cells' values, and give the weight of wrong lines that this adds."""
    ours, theirs = stock[RANKS, cell], stock[RANKS, other]
    stock[RANKS, cell], stock[RANKS, other] = theirs, ours
    stock[HOLDERS, theirs], stock[HOLDERS, ours] = cell, other
    gain, change = stock[VALUES, theirs] - stock[VALUES, ours], 0
    for each, amount in ((cell, gain), (other, -gain)):
        for line in lines[each]:
            if line >= 0:
                change -= table[WEIGHT, line] * (table[EXCESS, line] != 0)
                table[EXCESS, line] += amount
                change += table[WEIGHT, line] * (table[EXCESS, line] != 0)
    return int(change)


@helper
def _any_cell(table: Ints, members: Ints, line: int, rng: Rng) -> int:
    first = table[FIRST, line]
    return int(members[first + below(rng, table[FIRST, line + 1] - first)])


@helper
def _list_wrong(table: Ints) -> int:
    wrong = 0
    for line in range(table.shape[1] - 1):
        table[_WRONG, wrong] = line
        wrong += table[EXCESS, line] != 0
    return wrong


@kernel("int64(int64[:, ::1], int64[::1], int64[:, ::1], int64[:, ::1], int64, uint64[::1])")
def evict(lines: Ints, members: Ints, table: Ints, stock: Ints, moves: int, rng: Rng) -> int:
    """Try so many moves, or fewer if no line is wrong; give how many were left.

    `lines` has the lines through each cell, and -1 in the places left over.
    """
    wrong = _list_wrong(table)
    # A line gains weight about when all that the wrong lines can do has been tried.
    gap = (stock[VALUES, -1] - stock[VALUES, 0]) // len(lines) + 1
    weight_period = _TRIES_PER_GAP * min(gap, _WIDEST_GAP)
    while wrong and moves:
        moves -= 1
        line = table[_WRONG, below(rng, wrong)]
        cell, mender = _any_cell(table, members, line, rng), _any_cell(table, members, line, rng)
        donor = _any_cell(table, members, table[_WRONG, below(rng, wrong)], rng)
        donor = below(rng, len(lines)) if below(rng, _ANY_DONOR_EVERY) == 0 else donor
        change = _swap(lines, table, stock, cell, donor)
        wanted = stock[VALUES, stock[RANKS, mender]] - table[EXCESS, line]
        rank = first_at_least(stock[VALUES], wanted)
        holder = stock[HOLDERS, rank] if stock[VALUES, rank] == wanted else mender
        change += _swap(lines, table, stock, mender, holder)
        if change > 0:
            _swap(lines, table, stock, mender, holder)
            _swap(lines, table, stock, cell, donor)
            table[WEIGHT, line] += below(rng, weight_period * min(wrong, _MOST_WRONG) ** 3) == 0
        elif change or holder != mender:
            is_mended = table[EXCESS, line] == 0 and holder != donor and holder != cell
            table[WEIGHT, line] -= is_mended and table[WEIGHT, line] > 1
            wrong = _list_wrong(table)
    return moves

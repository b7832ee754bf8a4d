"""Make lines add up by trading cells between two of them.

A swap within one column moves value from one row to another and leaves every column's sum alone,
so making a row right at another's expense is a subset-sum problem over their differences.

"""

import numpy as np

from ...bits import leading_zeros
from ...jit.decorators import helper, kernel, routine
from ...randomness import Rng, below
from ..arrays import Flags, Ints

Line = tuple[int, int]  # its first cell on the flat board, and its stride

_MOST_FINE = 24
"""How many small differences are searched exhaustively, at most; each half has 2**12 subsets."""

_ENOUGH = 20
"""A trade looks at so many cells that their number squared is this many times the order."""

_DIAGONAL_WORK = 200_000

_SCRATCH_ROWS = 5
_PLACES, _GAPS, _LEFT, _RIGHT, _TABLE = range(_SCRATCH_ROWS)

CURSOR, FEWEST_WRONG, STALLED, TRADES = range(4)
"""The slots of the array in which `balance_lines` keeps its place."""


def new_state() -> Ints:
    """The place of `balance_lines` before it has begun."""
    return np.array([0, 1 << 62, 0, 0])


def new_scratch(order: int) -> Ints:
    """Allocate the working memory of the kernels."""
    return np.empty((_SCRATCH_ROWS, max(order, 4 << _MOST_FINE // 2)), np.int64)


@helper
def _swap(board: Ints, line: Line, partner: Line, place: int) -> None:
    here, there = line[0] + place * line[1], partner[0] + place * partner[1]
    board[here], board[there] = board[there], board[here]


@helper
def _bring_smallest_first(places: Ints, gaps: Ints, count: int, wanted: int) -> None:
    """Move the `wanted` smallest gaps to the front, in order of size."""
    for index in range(1, count):
        slot = min(index, wanted - 1)
        if index > slot and abs(gaps[index]) >= abs(gaps[slot]):
            continue
        place, gap = places[index], gaps[index]
        places[index], gaps[index] = places[slot], gaps[slot]
        while slot and abs(gaps[slot - 1]) > abs(gap):
            places[slot], gaps[slot] = places[slot - 1], gaps[slot - 1]
            slot -= 1
        places[slot], gaps[slot] = place, gap


@helper
def _bring_small_first(places: Ints, gaps: Ints, count: int, limit: int) -> int:
    """Move the gaps below a limit to the front, with no branch to mispredict, and count them."""
    small = 0
    for index in range(count):
        place, gap = places[index], gaps[index]
        places[index], gaps[index] = places[small], gaps[small]
        places[small], gaps[small] = place, gap
        small += abs(gap) < limit
    return small


@helper
def _list_subset_sums(gaps: Ints, first: int, count: int, sums: Ints) -> None:
    sums[0] = 0
    for bit in range(count):
        gap, with_gap = gaps[first + bit], sums[1 << bit :]
        for subset in range(1 << bit):
            with_gap[subset] = sums[subset] + gap


@helper
def _subset_with_sum(scratch: Ints, count: int, goal: int) -> int:
    """Meet in the middle: give the bit mask of leading gaps that add up to `goal`, or -1."""
    left, right, table = scratch[_LEFT], scratch[_RIGHT], scratch[_TABLE]
    half = count // 2
    _list_subset_sums(scratch[_GAPS], 0, half, left)
    _list_subset_sums(scratch[_GAPS], half, count - half, right)
    mask = (4 << half) - 1
    # A collision forgets a subset, which costs less than probing would. What is left in the
    # table from before does no harm, since a match is checked.
    for subset in range(1 << half):
        table[(left[subset] ^ left[subset] >> half) & mask] = subset
    for subset in range(1 << (count - half)):
        rest = goal - right[subset]
        match = table[(rest ^ rest >> half) & mask] & mask >> 2
        if left[match] == rest:
            return int(match | subset << half)
    return -1


@routine
def _trade(
    board: Ints,
    frozen: Flags,
    order: int,
    lines: tuple[Line, Line],
    first: int,
    excess: int,
    exactly: bool,
    scratch: Ints,
) -> int:
    """Swap facing cells of two lines to rid the first of its excess; give the excess left.

    If it cannot do that `exactly`, it leaves short lines alone, rather than spoil the partner.
    Of long lines it takes only as many cells as it needs, from the place `first` on.
    """
    line, partner = lines
    places, gaps = scratch[_PLACES], scratch[_GAPS]
    count = widest = total = balance = 0
    for step in range(order):
        place = first + step - order * (first + step >= order)
        here, there = line[0] + place * line[1], partner[0] + place * partner[1]
        gap = board[here] - board[there]
        if gap and not frozen[here] and not frozen[there]:
            places[count], gaps[count] = place, gap
            widest |= abs(gap)
            count, total = count + 1, total + abs(gap)
            balance += gap if excess > 0 else -gap
            if count * count > _ENOUGH * order and total + balance > 3 * abs(excess):
                break
    if count == 0:
        return excess
    spread_bits = leading_zeros(count) - leading_zeros(widest)  # of the smaller gaps
    fine = min(count, spread_bits + 8, _MOST_FINE)
    limit = 2 * (total // count) * fine // count  # about a third more than `fine` are below it
    if count < 3 * fine or _bring_small_first(places, gaps, count, limit) < fine - 2:
        _bring_smallest_first(places, gaps, count, fine)

    # The big gaps steer towards the middle of the small ones' sums, where those lie densest.
    middle = 0
    for index in range(fine):
        middle += gaps[index]
    middle //= 2
    for index in range(count - 1, fine - 1, -1):
        if abs(excess - middle - gaps[index]) < abs(excess - middle):
            _swap(board, line, partner, places[index])
            excess -= gaps[index]

    subset = _subset_with_sum(scratch, fine, excess)
    if subset < 0 and exactly and fine == count:
        return excess
    for index in range(fine - 1, -1, -1):
        helps = abs(excess - gaps[index]) < abs(excess)
        if subset >> index & 1 if subset >= 0 else helps:
            _swap(board, line, partner, places[index])
            excess -= gaps[index]
    return excess


@helper
def _stir(board: Ints, frozen: Flags, order: int, line: Line, rng: Rng, seen: Ints) -> None:
    """Shuffle a line's free cells, so that it faces the next partner in a new way."""
    count = 0
    for place in range(order):
        cell = line[0] + place * line[1]
        if not frozen[cell]:
            seen[count] = cell
            count += 1
            other = seen[below(rng, count)]
            board[cell], board[other] = board[other], board[cell]


@kernel(
    "int64(int64[::1], boolean[::1], int64, boolean, int64, int64[:, ::1], uint64[::1])",
    interpretable=True,
)
def balance_diagonal(
    board: Ints, frozen: Flags, order: int, rising: bool, excess: int, scratch: Ints, rng: Rng
) -> int:
    """Trade a long diagonal against random rows; give the excess left."""
    line = (order - 1, order - 1) if rising else (0, order + 1)
    for failures in range(min(_DIAGONAL_WORK // order, order * order)):
        if excess == 0:
            break
        row = below(rng, order)
        for _ in range(order * (failures % 2)):  # every other time, a row that is not all pins
            if frozen[line[0] + row * line[1]]:
                row = below(rng, order)
        partner = ((row + 1) * order - 1, -1) if rising else (row * order, 1)
        if failures > 2:
            shared = line[0] + row * line[1]  # stirring must leave the diagonal alone
            was_frozen, frozen[shared] = frozen[shared], True
            _stir(board, frozen, order, partner, rng, scratch[_PLACES])
            frozen[shared] = was_frozen
        lines, first = (line, partner), below(rng, order)
        excess = _trade(board, frozen, order, lines, first, excess, failures > order, scratch)
    return excess


@helper
def _pick_partner(excess: Ints, line: int, borrow: bool, rng: Rng) -> int:
    """Prefer a line that is wrong the other way; to `borrow` is to disturb any line at all."""
    order = len(excess)
    partner = below(rng, order)
    for _ in range(0 if borrow else order):
        if excess[partner] and (excess[partner] > 0) != (excess[line] > 0):
            break
        partner = partner + 1 if partner + 1 < order else 0
    return int(partner)


@kernel(
    "boolean(int64[::1], boolean[::1], boolean, int64[::1], int64[::1], int64, int64,"
    " int64[:, ::1], uint64[::1])",
    interpretable=True,
)
def balance_lines(
    board: Ints,
    frozen: Flags,
    columns: bool,
    excess: Ints,
    state: Ints,
    trades: int,
    stall_limit: int,
    scratch: Ints,
    rng: Rng,
) -> bool:
    """Make up to `trades` trades between rows, or columns; say whether there is more to try.

    It gives up once `stall_limit` trades in a row have not lowered the number of wrong lines.
    """
    order = len(excess)
    spacing, stride = (1, order) if columns else (order, 1)
    wrong = 0
    for amount in excess:
        wrong += amount != 0
    for _ in range(trades):
        if wrong < state[FEWEST_WRONG]:
            state[FEWEST_WRONG], state[STALLED] = wrong, 0
        if wrong == 0 or state[STALLED] > stall_limit:
            return False
        line = (state[CURSOR] + 1) % order
        while excess[line] == 0:
            line = (line + 1) % order
        borrow = state[STALLED] > wrong and below(rng, 2) == 0
        partner = _pick_partner(excess, line, borrow, rng)
        state[CURSOR] = line
        state[STALLED] += 1
        state[TRADES] += 1
        if partner == line:
            continue
        lines = (line * spacing, stride), (partner * spacing, stride)
        first, is_right = below(rng, order), excess[partner] == 0
        left = _trade(board, frozen, order, lines, first, excess[line], is_right, scratch)
        wrong -= 1 + (excess[partner] != 0)
        excess[partner] += excess[line] - left
        excess[line] = left
        wrong += (left != 0) + (excess[partner] != 0)
    return True

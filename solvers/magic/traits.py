"""Cheap facts about a magic square that decide which method suits it."""

from math import log2

import numpy as np

from matrixpuzzles.model.magic_groups import SMALLEST_BORDERED
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.types.magic_square import MagicSquare

from .arrays import Flags, Ints

LARGEST_LIFTED = 8
"""The order whose cells fill a machine word."""

_FEWEST_LIFTED_CELLS = 35  # with fewer, the beam is done at once
_TABU_ORDERS, _MOST_PINNED_FOR_TABU = range(5, 9), 0.19
_LARGEST_CRAMPED = 12
_GAIN_OF_EVICTION = 5  # a short line is as easy to mend as one so many times as long by trades
_MOST_BAND_CELLS = 200_000  # a larger band is wide enough for trades
_ALWAYS_FOR_THE_BEAM = 100  # below this order it deals with tight lines sooner


def hand_made_rules(square: MagicSquare) -> list[Rule]:
    """All but those that only a magic square can have."""
    rules = square.active_rules
    return [r for r in rules if r.kind.implies != square.type_name and not r.kind.reshapes]


def symmetry_rule(square: MagicSquare) -> Rule | None:
    """A rule that ties every cell of the board to others than its row and column."""
    named = map(square.rule, ("most-perfect", "pandiagonal", "associative"))
    return border_rule(square) or next(filter(None, named), None)


def border_rule(square: MagicSquare) -> Rule | None:
    return square.rule("bordered") if square.size >= SMALLEST_BORDERED else None


def beyond_sums(square: MagicSquare) -> Rule | None:
    """A rule that asks for more than a plain sum, given that different values differ anyway."""
    rules = hand_made_rules(square)
    sums = ("sum",) if rules and square.may_repeat else ("sum", "cage", "different")
    return next((rule for rule in rules if rule.kind.name not in sums), border_rule(square))


def free_cells(square: MagicSquare) -> int:
    return square.size**2 - int(np.count_nonzero(square.pinned))


def least_room(square: MagicSquare) -> int:
    """The free cells that a line needs for trades to mend it; on a cramped board none has them."""
    return square.size + 1 if is_cramped(square) else min(square.size // 2, 16)


def is_cramped(square: MagicSquare) -> bool:
    """Whether the board is too small for trades, and so small enough to anneal as a whole."""
    return square.size <= _LARGEST_CRAMPED and not has_room_to_trade(square)


def needs_annealing(square: MagicSquare) -> bool:
    """Whether `balance` has rules to meet first, or lines with too little room to trade."""
    if hand_made_rules(square) or is_cramped(square):
        return True
    order, least = square.size, least_room(square)
    if order < _ALWAYS_FOR_THE_BEAM or order * order - free_cells(square) < order - least:
        return False
    rooms = _rooms(square)
    return 0 < int(np.count_nonzero((rooms > 1) & (rooms < least))) <= order // 4


def has_room_to_trade(square: MagicSquare) -> bool:
    """Whether two lines mostly face each other in enough free cells to hit an exact sum."""
    order, free = square.size, free_cells(square)
    facing = float(order)
    if (short := short_lines(square)) is not None:
        facing = _GAIN_OF_EVICTION * float(_rooms(square)[short].mean())
    elif free < order * order - order:
        rows, columns = np.count_nonzero(_rooms(square), axis=1).tolist()
        facing = free**2 / max(rows * columns * max(rows, columns), 1)
    span = order * order if square.stock_sum is None else square.domain.high - square.domain.low
    return order >= 8 and facing >= 0.85 * log2(span + 1)


def short_lines(square: MagicSquare) -> Flags | None:
    """If the free cells lie in bands of a few long lines, the rows and columns that cross them."""
    free = free_cells(square)
    if free > min(square.size**2 // 2, _MOST_BAND_CELLS):
        return None
    rooms = _rooms(square)
    is_long = 2 * rooms >= rooms.max()
    short: Flags = (rooms > 0) & ~is_long
    if 2 * is_long.sum() >= short.sum():
        return None
    strays = np.count_nonzero(~square.pinned[np.ix_(*short)])
    return short if 20 * strays <= free else None


def _rooms(square: MagicSquare) -> Ints:
    """The free cells of each row, and of each column."""
    pinned = square.pinned
    return np.array([square.size - np.count_nonzero(pinned, axis=axis) for axis in (1, 0)])


def suits_lifting(square: MagicSquare) -> bool:
    """Whether the board has many sums for its cells, and values that use every bit."""
    if square.size > LARGEST_LIFTED or square.stock_sum is None or square.rule("associative"):
        return False
    is_open = free_cells(square) >= _FEWEST_LIFTED_CELLS
    return bool(square.rule("pandiagonal") and is_open and progression(square))


def suits_tabu(square: MagicSquare) -> bool:
    """Whether the board is small, and so open that solutions lie all around."""
    if square.size not in _TABU_ORDERS or symmetry_rule(square) or not progression(square):
        return False
    return free_cells(square) > (1 - _MOST_PINNED_FOR_TABU) * square.size**2


def progression(square: MagicSquare) -> tuple[int, int] | None:
    """The first value and the step of evenly spaced values that can fill the board, if any."""
    domain, count = square.domain, square.size**2
    if square.stock_sum is None:
        return _open_progression(square)
    if domain.is_run:
        return domain.low, 1
    step = (domain.high - domain.low) // (count - 1)
    return (domain.low, step) if step and (np.diff(domain.sorted()) == step).all() else None


def _open_progression(square: MagicSquare) -> tuple[int, int] | None:
    """Out of values that may be chosen from, and with the stated line sum if there is one."""
    domain, count, total = square.domain.distinct, square.size**2, square.total
    step = domain.step or 1
    if total is None:
        firsts = [domain.low, *(low for low, high in domain.ranges if high - low + 1 >= count)]
        tried = [(first, step) for first in firsts[:2]]
    else:  # twice the first value, for the steps that may make it whole
        twice, rest = divmod(2 * total, square.size)
        doubled = ((twice - each * (count - 1), each) for each in (step, 2 * step))
        tried = [(first // 2, each) for first, each in doubled if not (rest or first % 2)]
    return next((t for t in tried if domain.contains(t[0] + t[1] * np.arange(count)).all()), None)

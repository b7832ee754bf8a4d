"""`balance`: meet rules and diagonals, freeze their cells, then balance rows and columns."""

from collections.abc import Generator, Iterator
from functools import partial
from itertools import count

import numpy as np

from matrixpuzzles.model.constraints.constraint import Constraint, Reading
from matrixpuzzles.model.constraints.primitives import Sum
from matrixpuzzles.model.groups import Listed

from ...incumbent import Incumbent
from ..arrays import Flags, Ints
from ..parallel import await_call
from ..slicing import SLICE
from ..start.dealing import Dealer
from ..traits import hand_made_rules, is_cramped, least_room, needs_annealing, short_lines
from . import kernel

_WORK_PER_CELL, _WORK_PER_TRADE = 30, 3_000
_MOVES_PER_CELL = 2_000
_SLOW_TO_SET_UP = 1_000  # above this order no other method takes turns, so waiting changes nothing
_FIRST_STALL_LIMIT, _STALL_LIMITS = 20, 20  # in trades; so many growing ones are tried in a cycle
_COLUMNS, _ROWS = range(2)  # the axis that numpy sums along


def steps(dealer: Dealer, incumbent: Incumbent, watched: bool) -> Iterator[int]:
    scratch = kernel.new_scratch(dealer.order)
    yield from dealer.deal_first(keep_start=True)
    for attempt in count():
        yield from _Attempt(dealer, incumbent, scratch, watched).run(attempt)
        yield from dealer.deal()


class _Attempt:
    def __init__(self, dealer: Dealer, incumbent: Incumbent, scratch: Ints, watched: bool) -> None:
        self._dealer, self._incumbent, self._scratch = dealer, incumbent, scratch
        self._frozen = dealer.pinned.copy()
        self._trade_work = _WORK_PER_TRADE + _WORK_PER_CELL * dealer.order
        self._annealing_at_once = SLICE // 1_000 if watched else SLICE
        self._trades_at_once = 1 if watched else SLICE // self._trade_work + 1

    def run(self, attempt: int) -> Iterator[int]:
        dealer, incumbent = self._dealer, self._incumbent
        cost = dealer.surplus
        if needs_annealing(dealer.square):
            cost += yield from self._settle_rules(attempt)
        if (short := short_lines(dealer.square)) is not None:
            from .band import mend_band

            yield from mend_band(dealer, incumbent, self._frozen, short, attempt)
        if not dealer.square.rule("semi-magic"):
            cost += self._settle_diagonal(rising=False) + self._settle_diagonal(rising=True)
        excesses = []
        for axis in (_COLUMNS, _ROWS):
            excesses.append(dealer.grid.sum(axis=axis) - dealer.line_sum)
            yield dealer.board.size
        stall_limit = dealer.order + _FIRST_STALL_LIMIT * (attempt % _STALL_LIMITS + 1) ** 2
        for axis in (_ROWS, _COLUMNS):
            for work in self._balance(axis, excesses[axis], stall_limit):
                incumbent.offer(dealer.board, cost + _total(excesses), passing=True)
                yield work
        incumbent.offer(dealer.board, cost + _total(excesses))
        yield dealer.board.size

    def _settle_rules(self, attempt: int) -> Generator[int, None, int]:
        """Anneal the cells of rules, and of lines with too little room; give the rules' cost."""
        from ..anneal.annealer import Annealer
        from ..start.demands import demands

        dealer = self._dealer
        rules = [each for each in demands(dealer.square, dealer.line_sum) if each.rule]
        named = self._frozen.copy()
        for rule in hand_made_rules(dealer.square):
            named[rule.indices if rule.indices.size else slice(None)] = True
        crowded = self._crowded_lines(named)
        if not rules + crowded:
            return 0
        # Taking in an unused value spoils the board's total, unless every line is annealed with it.
        unused = dealer.unused if is_cramped(dealer.square) else dealer.unused[:0]
        set_up = partial(Annealer, dealer, rules + crowded, dealer.pinned, unused)
        annealer = (yield from await_call(set_up)) if dealer.order > _SLOW_TO_SET_UP else set_up()
        yield 100 * dealer.board.size
        moves = _MOVES_PER_CELL * (attempt + 1) * int((named != dealer.pinned).sum())
        for work in annealer.cool(moves, self._incumbent, self._annealing_at_once):
            self._incumbent.current = annealer.current.reshape(dealer.grid.shape)
            yield work
        dealer.board[:], self._frozen = annealer.best, named
        reading = Reading(dealer.grid)
        return sum(sum(each.errors(reading).tolist()) for each in rules)

    def _crowded_lines(self, named: Flags) -> list[Constraint]:
        """The lines with too few cells left to trade. It adds their cells to those `named`."""
        dealer, crowded = self._dealer, list[Constraint]()
        taken = named.reshape(dealer.grid.shape).copy()
        for lines in dealer.square.lines().values():
            room = dealer.order - lines.groups.take(taken).sum(axis=1)
            tight = np.flatnonzero(room < least_room(dealer.square))
            if tight.size:
                cells = np.array([lines.groups.members(line) for line in tight.tolist()])
                crowded.append(Sum(Listed(dealer.square.shape, cells), dealer.line_sum, lines.span))
                named[cells] = True
        return crowded

    def _settle_diagonal(self, rising: bool) -> int:
        dealer, order = self._dealer, self._dealer.order
        cells = np.arange(1, order + 1) * (order - 1) if rising else np.arange(order) * (order + 1)
        excess = int(dealer.board[cells].sum()) - dealer.line_sum
        left: int = kernel.balance_diagonal(
            dealer.board, self._frozen, order, rising, excess, self._scratch, dealer.rng
        )
        self._frozen[cells] = True
        return abs(left)

    def _balance(self, axis: int, excess: Ints, stall_limit: int) -> Iterator[int]:
        dealer, state, more = self._dealer, kernel.new_state(), True
        while more:
            state[kernel.TRADES] = 0
            more = kernel.balance_lines(
                *(dealer.board, self._frozen, axis == _COLUMNS, excess, state),
                *(self._trades_at_once, stall_limit, self._scratch, dealer.rng),
            )
            self._incumbent.tested += int(state[kernel.TRADES])
            yield int(state[kernel.TRADES]) * self._trade_work


def _total(excesses: list[Ints]) -> int:
    return int(sum(np.abs(excess).sum(dtype=float) for excess in excesses))

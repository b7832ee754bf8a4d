"""`beam`, for boards with many pins: peel off the outer lines, then search the rest broadly."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from .arrays import Ints
from .dealing import Dealer
from .descent import Descent
from .peeling import Peeler
from .plan import Plan
from .reporting import Record
from .sum_system import SumSystem

_CORE_LINES = (8, 13)
_CELLS_FOR_THE_BEAM, _MOST_CELLS_FOR_THE_BEAM = 60, 250
_FIRST_WIDTH, _WIDENING = 100, 1.6
_WIDEST_AFTER_PEELING, _WIDEST = 20_000, 150_000
_FEW, _MANY = 0, 30
"""Logarithms of the solutions to expect. Peeling needs many; in between it gets every other turn."""


def steps(dealer: Dealer, record: Record, watched: bool) -> Iterator[int]:
    for attempt in count():
        if attempt == 0 or dealer.square.line_sum is None:
            yield from dealer.deal()
            system = SumSystem.of(dealer)
            yield 30 * dealer.board.size
        if system.cells.size == 0:
            record.offer(dealer.board, system.fixed_cost)
            return
        width = int(_FIRST_WIDTH * _WIDENING ** min(attempt, 30))
        if system.log_solutions > (_FEW if attempt % 2 else _MANY):
            core = int(dealer.choices.integers(*_CORE_LINES))
            yield from _attempt(dealer, record, system, core, min(width, _WIDEST_AFTER_PEELING))
        else:
            yield from _attempt(dealer, record, system, 0, min(width, _WIDEST))


def _attempt(
    dealer: Dealer, record: Record, system: SumSystem, core: int, width: int
) -> Iterator[int]:
    """Search once, towards a core of so many lines; with none, always the tightest line first."""

    def offer(arrangement: Ints) -> None:
        dealer.board[plan.cells] = arrangement + plan.centre
        misses = np.abs(plan.line_totals(arrangement) - plan.needs)
        record.offer(dealer.board, system.fixed_cost + sum(misses.tolist()))

    plan = Plan(system, core, dealer.rng)
    peeler = Peeler(plan, dealer.rng, _CELLS_FOR_THE_BEAM if core else plan.size)
    offer(peeler.arrangement)
    yield 300_000 + 1_000 * plan.size
    for index, work in enumerate(peeler.peel()):
        record.tested += 1
        if index % 20 == 0:
            offer(peeler.arrangement)
        yield work
    offer(peeler.arrangement)
    if core and plan.size - plan.starts[peeler.step] > _MOST_CELLS_FOR_THE_BEAM:
        return
    descent = Descent(plan, peeler.step, peeler.arrangement)
    yield from descent.run(width, core > 0, record)
    offer(descent.arrangement())
    yield 0

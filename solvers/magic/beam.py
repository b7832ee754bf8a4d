"""`beam`, for boards with many pins: peel off the outer lines, then search the rest broadly."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from .arrays import Ints
from .dealing import Dealer
from .descent import Descent
from .elimination import Equations
from .mirrors import impose_symmetry
from .network import demands
from .peeling import Peeler
from .plan import Plan
from .reporting import Record
from .sum_system import SumSystem
from .traits import symmetry_rule

_CORE_LINES = (8, 13)
_CELLS_FOR_THE_BEAM, _MOST_CELLS_FOR_THE_BEAM = 60, 250
_FIRST_WIDTH, _WIDENING = 100, 1.6
_WIDEST_AFTER_PEELING, _WIDEST = 20_000, 150_000
_FEW, _MANY = -10, 30
"""Logarithms of the solutions to expect. A core needs many; in between it gets every other turn."""


def steps(dealer: Dealer, record: Record, watched: bool) -> Iterator[int]:
    square = dealer.square
    yield from dealer.deal_first(keep_start=False)
    for attempt in count():
        if attempt == 0 or square.line_sum is None or square.rule("pandiagonal"):
            yield from dealer.deal()
            system = _system(dealer, attempt)
        yield 30 * dealer.board.size
        if system.cells.size == 0:
            record.offer(dealer.board, system.fixed_cost)
            continue
        core = int(dealer.choices.integers(*_CORE_LINES))
        if system.cells.size <= _MOST_CELLS_FOR_THE_BEAM and (
            symmetry_rule(square) or system.log_solutions < (_FEW if attempt % 2 else _MANY)
        ):
            core = 0
        width = int(_FIRST_WIDTH * _WIDENING ** min(attempt, 30))
        widest = (
            _WIDEST_AFTER_PEELING if core and system.cells.size > _CELLS_FOR_THE_BEAM else _WIDEST
        )
        yield from _attempt(dealer, record, system, core, min(width, widest))


def _system(dealer: Dealer, attempt: int) -> SumSystem:
    sums = list(demands(dealer.square, dealer.line_sum))
    if symmetry := impose_symmetry(dealer, attempt):
        implied = dealer.square.rule("associative")
        sums = [each for each in sums if implied is None or each.rule != implied]
        return SumSystem.of(dealer, symmetry.fixed, [*sums, symmetry.pairs])
    return SumSystem.of(dealer, dealer.pinned, sums)


def _attempt(
    dealer: Dealer, record: Record, system: SumSystem, core: int, width: int
) -> Iterator[int]:
    """Search once, towards a core of so many lines; with none, always the tightest cell first."""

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
    front, arrangement = plan.starts[peeler.step], peeler.arrangement
    if not 0 < plan.size - front <= _MOST_CELLS_FOR_THE_BEAM:
        return
    equations = Equations(*plan.open_part(peeler.step, arrangement))
    schedule = equations.schedule(None if core else dealer.choices)
    descent = Descent(schedule, equations.forecast, arrangement[front:])
    yield from descent.run(width, core > 0, record)
    offer(np.append(arrangement[:front], descent.arrangement()))
    yield 0

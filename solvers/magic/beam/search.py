"""`beam`, for boards with many pins: peel off the outer lines, then search the rest broadly."""

from collections.abc import Generator, Iterator
from itertools import count

from ..arrays import Ints
from ..reporting import Record
from ..start.dealing import Dealer
from ..start.mirrors import impose_symmetry
from ..start.sum_system import SumSystem
from ..traits import symmetry_rule
from .descent import Beam
from .elimination import Equations
from .peeling import Peeler
from .plan import Plan

_CORE_LINES = (8, 13)
_CELLS_FOR_THE_BEAM, _MOST_CELLS_FOR_THE_BEAM = 60, 250
_FIRST_WIDTH, _WIDENING = 100, 1.6
_WIDEST_AFTER_PEELING, _WIDEST = 20_000, 300_000
_USUAL_THRIFT, _OTHER_THRIFTS, _NARROW = 1.5, (0.4, 1.3), 2_000
_FEW, _MANY = -10, 30
"""Logarithms of the solutions to expect. A core needs many; in between it gets every other turn."""


def steps(dealer: Dealer, record: Record, watched: bool) -> Iterator[int]:
    square, beam = dealer.square, Beam(record)
    yield from dealer.deal_first(keep_start=False)
    system = SumSystem.of(dealer, impose_symmetry(dealer, 0))
    for attempt in count():
        if attempt and (square.line_sum is None or square.rule("pandiagonal")):
            yield from dealer.deal()  # other values, or another symmetry
            system = SumSystem.of(dealer, impose_symmetry(dealer, attempt))
        _offer(dealer, record, system, dealer.board[system.cells])
        yield 500_000 + 30 * dealer.board.size
        if system.cells.size == 0:
            continue
        rest, has_core = system, _suits_a_core(dealer, system, attempt)
        if has_core:
            rest = yield from _peel(dealer, record, system)
        if 0 < rest.cells.size <= _MOST_CELLS_FOR_THE_BEAM:
            widest = _WIDEST if rest.cells.size == system.cells.size else _WIDEST_AFTER_PEELING
            width = int(min(_FIRST_WIDTH * _WIDENING ** min(attempt, 30), widest))
            schedule = Equations(rest).schedule(None if has_core else dealer.choices)
            # A lone solution that one ranking drops is dropped again, so wide attempts vary it.
            is_usual = has_core or width <= _NARROW or attempt % 3 == 0
            thrift = _USUAL_THRIFT if is_usual else dealer.choices.uniform(*_OTHER_THRIFTS)
            values = yield from beam.descend(schedule, rest.values, width, has_core, thrift)
            _offer(dealer, record, rest, values)
            yield 100_000 * len(schedule.gains)


def _suits_a_core(dealer: Dealer, system: SumSystem, attempt: int) -> bool:
    """Whether to work towards a dense core, rather than always on the tightest cell."""
    if system.cells.size > _MOST_CELLS_FOR_THE_BEAM:
        return True
    enough = _FEW if attempt % 2 else _MANY
    return not symmetry_rule(dealer.square) and system.log_solutions > enough


def _peel(dealer: Dealer, record: Record, system: SumSystem) -> Generator[int, None, SumSystem]:
    """Settle the outer cells on the dealer's board, and give the rest in the order to fill them."""
    plan = Plan(system, int(dealer.choices.integers(*_CORE_LINES)), dealer.rng)
    yield 1_000 * plan.size
    peeler = Peeler(plan, dealer.rng, _CELLS_FOR_THE_BEAM)
    for index, work in enumerate(peeler.peel()):
        record.tested += 1
        if index % 20 == 19:
            _offer(dealer, record, plan.system, peeler.arrangement)
        yield work
    _offer(dealer, record, plan.system, peeler.arrangement)
    return plan.system.after(peeler.arrangement, int(plan.starts[peeler.step]))


def _offer(dealer: Dealer, record: Record, system: SumSystem, values: Ints) -> None:
    dealer.board[system.cells] = values
    record.offer(dealer.board, system.cost(values))

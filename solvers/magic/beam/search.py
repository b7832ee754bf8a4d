"""`beam`, for boards with many pins: peel off the outer lines, then search the rest broadly."""

from collections.abc import Generator, Iterator
from itertools import count

from ...incumbent import Incumbent
from ..arrays import Ints
from ..start.dealing import Dealer
from ..start.mirrors import impose_symmetry
from ..start.sum_system import SumSystem
from ..traits import symmetry_rule
from .descent import USUAL_THRIFT, BeamSearch, by_strain
from .elimination import Equations
from .fill_order import MOST_EFFORT, FillOrder, make_fill_order, thickest
from .mean_field import MeanField
from .peeling import Peeler

_CELLS_FOR_THE_BEAM, _MORE_CELLS, _CELLS_FOR_A_WIDE_BEAM = 50, 15, 120
_SMALL, _MOST_CELLS_FOR_THE_BEAM = 60, 250
_FIRST_WIDTH, _WIDEST = 100, 300_000
_WIDENING, _FIELD_WIDENING = 1.6, 2.5
_OTHER_THRIFTS, _NARROW = (0.4, 1.3), 2_000
_STEPS_PER_OFFER = 20
_FEW, _MANY = -10, 30
"""Logarithms of expected solutions. A core needs many, or else gets every other attempt."""


def steps(dealer: Dealer, incumbent: Incumbent, watched: bool) -> Iterator[int]:
    square, beam = dealer.square, BeamSearch(incumbent)
    yield from dealer.deal_first(keep_start=False)
    system = SumSystem.of(dealer, impose_symmetry(dealer, 0))
    for attempt in count():
        if attempt and (square.stock_sum is None or square.rule("pandiagonal")):
            yield from dealer.deal()  # other values, or another symmetry
            system = SumSystem.of(dealer, impose_symmetry(dealer, attempt))
        _offer(dealer, incumbent, system, dealer.board[system.cells])
        yield 500_000 + 30 * dealer.board.size
        if system.cells.size == 0:
            continue
        if _suits_a_core(dealer, system, attempt):
            yield from _towards_a_core(dealer, incumbent, beam, system, attempt)
        else:
            yield from _tightest_first(dealer, incumbent, beam, system, attempt)


def _suits_a_core(dealer: Dealer, system: SumSystem, attempt: int) -> bool:
    """Whether to work towards a dense core, rather than always on the tightest cell."""
    if system.cells.size > _MOST_CELLS_FOR_THE_BEAM:
        return True
    enough = _FEW if attempt % 2 else _MANY
    return not symmetry_rule(dealer.square) and system.log_solutions > enough


def _tightest_first(
    dealer: Dealer, incumbent: Incumbent, beam: BeamSearch, system: SumSystem, attempt: int
) -> Iterator[int]:
    width, schedule = _width(attempt, _WIDENING), Equations(system).schedule(dealer.choices)
    # A lone solution that one ranking drops is dropped again, so wide attempts vary it.
    is_usual = width <= _NARROW or attempt % 3 == 0
    thrift = USUAL_THRIFT if is_usual else dealer.choices.uniform(*_OTHER_THRIFTS)
    ranking = by_strain(schedule, thrift)
    values = yield from beam.descend(schedule, system.values, width, False, ranking)
    _offer(dealer, incumbent, system, values)


def _towards_a_core(
    dealer: Dealer, incumbent: Incumbent, beam: BeamSearch, system: SumSystem, attempt: int
) -> Iterator[int]:
    """Each attempt plans with more care, and takes a wider beam through more cells."""
    cells = min(_CELLS_FOR_THE_BEAM + _MORE_CELLS * attempt, _CELLS_FOR_A_WIDE_BEAM)
    is_small = system.cells.size <= _SMALL  # then a mean field costs more than it saves
    centre = int(system.values.mean()) if is_small else thickest(system.values, dealer.choices)
    effort = min(attempt + 1, MOST_EFFORT)
    if system.cells.size > cells and not is_small:
        plan = yield from make_fill_order(system, centre, effort, dealer.rng)
        system = yield from _peel(dealer, incumbent, plan, cells)
    if 0 < system.cells.size <= _MOST_CELLS_FOR_THE_BEAM:
        system = (yield from make_fill_order(system, centre, effort, dealer.rng)).system
        schedule = Equations(system).schedule(None)
        ranking = by_strain(schedule) if is_small else MeanField(system, schedule, centre)
        width = _width(attempt, _WIDENING) if is_small else _width(attempt + 1, _FIELD_WIDENING)
        values = yield from beam.descend(schedule, system.values, width, not is_small, ranking)
        _offer(dealer, incumbent, system, values)


def _width(attempt: int, widening: float) -> int:
    return int(min(_FIRST_WIDTH * widening ** min(attempt, 30), _WIDEST))


def _peel(
    dealer: Dealer, incumbent: Incumbent, plan: FillOrder, cells_to_leave: int
) -> Generator[int, None, SumSystem]:
    """Settle the outer cells on the dealer's board, and give the rest."""
    peeler = Peeler(plan, dealer.rng, cells_to_leave)
    for index, work in enumerate(peeler.peel()):
        incumbent.tested += 1
        if (index + 1) % _STEPS_PER_OFFER == 0:
            _offer(dealer, incumbent, plan.system, peeler.arrangement)
        yield work
    _offer(dealer, incumbent, plan.system, peeler.arrangement)
    return plan.system.after(peeler.arrangement, int(plan.starts[peeler.step]))


def _offer(dealer: Dealer, incumbent: Incumbent, system: SumSystem, values: Ints) -> None:
    dealer.board[system.cells] = values
    incumbent.offer(dealer.board, system.cost(values))

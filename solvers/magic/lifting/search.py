"""`lifting`, for small squares with many sums: meet them modulo 2, then 4, 8 and so on."""

from collections.abc import Iterator
from itertools import islice

from ..reporting import SLICE, Record
from ..start.dealing import Dealer
from ..start.mirrors import impose_symmetry
from ..start.sum_system import SumSystem
from . import kernel
from .bit_planes import Layout

_SYMMETRIES, _STEPS_FOR_EACH = 45, 3


def steps(dealer: Dealer, record: Record, watched: bool) -> Iterator[int]:
    """Look among symmetric squares first, which is far quicker. End if every way has been tried."""
    yield from dealer.deal_first(keep_start=False)
    for attempt in range(_SYMMETRIES):
        if symmetry := impose_symmetry(dealer, attempt):
            yield from islice(
                _climb(dealer, record, SumSystem.of(dealer, symmetry)), _STEPS_FOR_EACH
            )
        yield SLICE // 10
    yield from _climb(dealer, record, SumSystem.of(dealer, None))


def _climb(dealer: Dealer, record: Record, system: SumSystem) -> Iterator[int]:
    record.offer(dealer.board, system.cost(dealer.board[system.cells]))
    yield SLICE // 4
    if system.fixed_cost or system.cells.size == 0:
        return
    layout, afresh = Layout(system), True
    while True:
        outcome, tried, work = kernel.climb(layout.tower, afresh, SLICE, dealer.rng)
        record.tested += tried
        if outcome == kernel.SOLVED:
            dealer.board[system.cells] = values = layout.values()
            record.offer(dealer.board, system.cost(values))
        yield work
        afresh = outcome == kernel.EXHAUSTED
        if afresh and layout.freedom <= kernel.MOST_LISTED:
            return

"""`lifting`, for small squares with many sums: meet them modulo 2, then 4, 8 and so on."""

from collections.abc import Iterator
from itertools import islice

from ...incumbent import Incumbent
from ..slicing import SLICE
from ..start.dealing import Dealer
from ..start.mirrors import impose_symmetry
from ..start.sum_system import SumSystem
from . import kernel
from .bit_planes import BitPlanes

_SYMMETRIES, _STEPS_FOR_EACH = 45, 3


def steps(dealer: Dealer, incumbent: Incumbent, watched: bool) -> Iterator[int]:
    """Look among symmetric squares first, which is far quicker. End if every way has been tried."""
    yield from dealer.deal_first(keep_start=False)
    for attempt in range(_SYMMETRIES):
        if symmetry := impose_symmetry(dealer, attempt):
            yield from islice(
                _lift(dealer, incumbent, SumSystem.of(dealer, symmetry)), _STEPS_FOR_EACH
            )
        yield SLICE // 10
    yield from _lift(dealer, incumbent, SumSystem.of(dealer, None))


def _lift(dealer: Dealer, incumbent: Incumbent, system: SumSystem) -> Iterator[int]:
    incumbent.offer(dealer.board, system.cost(dealer.board[system.cells]))
    yield SLICE // 4
    if system.fixed_cost or system.cells.size == 0:
        return
    planes, afresh = BitPlanes(system), True
    while True:
        outcome, tried, work = kernel.lift(planes.levels, afresh, SLICE, dealer.rng)
        incumbent.tested += tried
        if outcome == kernel.SOLVED:
            dealer.board[system.cells] = values = planes.values()
            incumbent.offer(dealer.board, system.cost(values))
        yield work
        afresh = outcome == kernel.EXHAUSTED
        if afresh and planes.freedom <= kernel.MOST_LISTED:
            return

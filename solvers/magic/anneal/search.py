"""`anneal`: ever longer coolings, each from a fresh board."""

from collections.abc import Iterator
from itertools import count

from ...incumbent import Incumbent
from ...restarts import luby
from ..slicing import SLICE
from ..start.dealing import Dealer
from ..start.demands import demands
from ..start.mirrors import Symmetry, impose_symmetry
from .annealer import Annealer

_FIRST_MOVES_PER_CELL = 500
_WATCHED_WORK = 3_000


def steps(dealer: Dealer, incumbent: Incumbent, watched: bool) -> Iterator[int]:
    at_once = _WATCHED_WORK * dealer.order if watched else SLICE
    yield from dealer.deal_first(keep_start=True)
    for attempt in count():
        annealer = _annealer(dealer, impose_symmetry(dealer, attempt))
        yield 1_000 * dealer.board.size + 300_000
        moves = _FIRST_MOVES_PER_CELL * dealer.board.size * luby(attempt // 2 + 1)
        incumbent.offer(annealer.best, annealer.best_cost + dealer.surplus)
        for work in annealer.cool(moves, incumbent, at_once):
            incumbent.offer(annealer.best, annealer.best_cost + dealer.surplus)
            incumbent.current = annealer.current.reshape(dealer.grid.shape)
            yield work
        yield from dealer.deal()


def _annealer(dealer: Dealer, symmetry: Symmetry | None) -> Annealer:
    if symmetry:
        return Annealer(dealer, symmetry.others, symmetry.fixed, dealer.unused[:0], mirrored=True)
    return Annealer(dealer, demands(dealer.square, dealer.line_sum), dealer.pinned, dealer.unused)

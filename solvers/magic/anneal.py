"""`anneal`: ever longer coolings, each from a fresh board."""

from collections.abc import Iterator
from itertools import count

from .annealer import Annealer
from .arrays import Flags
from .dealing import Dealer
from .mirrors import mirror_of, symmetrise
from .network import demands
from .reporting import SLICE, Record

_FIRST_MOVES_PER_CELL = 500
_WATCHED_WORK = 3_000


def steps(dealer: Dealer, record: Record, watched: bool) -> Iterator[int]:
    mirror = mirror_of(dealer.square)
    for attempt in count():
        yield from dealer.deal(keep_start=attempt == 0)
        # A symmetry that no rule asks for may rule out every solution, so it gets every other turn.
        wanted = dealer.square.rule("associative") or attempt % 2 == 0
        fixed = symmetrise(dealer, mirror) if mirror is not None and wanted else None
        annealer = _annealer(dealer, fixed)
        yield 1_000 * dealer.board.size + 300_000
        moves = _FIRST_MOVES_PER_CELL * dealer.board.size * _luby(attempt // 2 + 1)
        record.offer(annealer.best, annealer.best_cost + dealer.surplus)
        for work in annealer.cool(
            moves, record, _WATCHED_WORK * dealer.order if watched else SLICE
        ):
            record.offer(annealer.best, annealer.best_cost + dealer.surplus)
            record.current = annealer.current.reshape(dealer.grid.shape)
            yield work


def _annealer(dealer: Dealer, fixed: Flags | None) -> Annealer:
    wanted = demands(dealer.square, dealer.line_sum)
    if fixed is None:
        return Annealer(dealer, wanted, dealer.pinned, dealer.spares)
    implied = dealer.square.rule("associative")
    unmet = (each for each in wanted if implied is None or each.rule != implied)
    return Annealer(dealer, unmet, fixed, dealer.spares[:0], mirrored=True)


def _luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: run lengths that are never much worse than the best fixed one."""
    while index & (index + 1):
        index -= (1 << index.bit_length() - 1) - 1
    return (index + 1) // 2

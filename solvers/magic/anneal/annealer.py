"""Drives the annealing kernel over one arrangement."""

from collections.abc import Iterable, Iterator

import numpy as np

from matrixpuzzles.model.constraints.constraint import Constraint

from ..arrays import Flags, Ints
from ..reporting import SLICE, Record
from ..start.dealing import Dealer
from ..traits import hand_made_rules
from .kernel import BEST_COST, COST, MOVES, anneal
from .terms import Network

_WORK_PER_MOVE = 180

_HOT, _COLD = 0.75, 0.5
_STAGES = 8


class Annealer:
    """Rearranges the values of the dealer's unfrozen cells, in a copy, to meet the constraints.

    With `mirrored`, values of opposite rank are in mirror cells, and every move keeps them so.
    """

    def __init__(
        self,
        dealer: Dealer,
        constraints: Iterable[Constraint],
        frozen: Flags,
        spares: Ints,
        mirrored: bool = False,
    ) -> None:
        self._rng, self._mirrored = dealer.rng, mirrored
        if not mirrored:
            _sort_chains(dealer, frozen)
        self._network = Network(constraints, dealer.grid, spares, frozen)
        self._warmth = 2 if mirrored else 1  # a mirrored move changes everything twice
        # Far-flung values make deep pits, which take more heat than a run of numbers would.
        even_spread = self._network.unit * dealer.board.size / 12**0.5
        self._unevenness = max(1.0, float(dealer.board.std()) / even_spread) ** 0.75
        self.best = dealer.board.copy()
        self._score = np.array([self._network.cost, self._network.cost, 0])

    @property
    def best_cost(self) -> int:
        return int(self._score[BEST_COST]) + self._network.fixed_cost

    @property
    def is_done(self) -> bool:
        """Whether every term is met that a move could change."""
        return bool(self._score[COST] == 0)

    @property
    def current(self) -> Ints:
        return self._network.slots[: self.best.size]

    def cool(self, moves: int, record: Record, at_once: int = SLICE) -> Iterator[int]:
        """Go from hot to cold in about `moves` moves; yield the work done, `at_once` at most."""
        net = self._network
        # A move scans the terms for one that is missed, which adds up where there are many.
        effort = _WORK_PER_MOVE * (1 + self._mirrored) + len(net.terms) // 2
        bouts = max(_STAGES, -(-moves * effort // at_once))
        hot = _HOT * self._unevenness
        for bout in range(bouts):
            if self.is_done:
                return
            temperature = self._warmth * hot * (_COLD / hot) ** (bout / (bouts - 1))
            self._score[MOVES] = 0
            anneal(
                *(moves // bouts + 1, temperature, net.unit, self._mirrored),
                *(net.slots, net.ranks, net.holders, net.values),
                *(net.terms, net.members, net.first_use, net.uses, net.admitted),
                *(self.best, self._score, self._rng),
            )
            record.tested += int(self._score[MOVES])
            yield int(self._score[MOVES]) * effort


def _sort_chains(dealer: Dealer, frozen: Flags) -> None:
    """Swaps are slow to sort a long `increasing` rule, so its cells start out in order."""
    for rule in hand_made_rules(dealer.square):
        if rule.kind.name == "increasing":
            cells = rule.indices[~frozen[rule.indices]]
            dealer.board[cells] = np.sort(dealer.board[cells])

"""Drives the annealing kernel over one arrangement."""

from collections.abc import Iterable, Iterator

import numpy as np

from matrixpuzzles.model.constraints.constraint import Constraint

from ...incumbent import Incumbent
from ..arrays import Flags, Ints
from ..slicing import SLICE
from ..start.dealing import Dealer
from ..traits import hand_made_rules
from .kernel import anneal
from .state import BEST_COST, COST
from .term_tables import TermTables

_WORK_PER_SWAP = 180

_HOT, _COLD = 0.75, 0.5
_FEWEST_STAGES = 8
_UNEVENNESS_POWER = 0.75


class Annealer:
    """Rearranges the values of the dealer's unfrozen cells, in a copy, to meet the constraints.

    With `mirrored`, values of opposite rank are in mirror cells, and every move keeps them so.
    """

    def __init__(
        self,
        dealer: Dealer,
        constraints: Iterable[Constraint],
        frozen: Flags,
        unused: Ints,
        mirrored: bool = False,
    ) -> None:
        if not mirrored:
            _sort_chains(dealer, frozen)
        tables = TermTables(constraints, dealer.grid, unused, frozen)
        self._state, self._fixed_cost = tables.state(dealer.rng, mirrored), tables.fixed_cost
        self.best = self._state.best
        self._swaps_per_move = 2 if mirrored else 1
        # Far-flung values make deep pits, which take more heat than a run of numbers would.
        even_spread = self._state.unit * dealer.board.size / 12**0.5
        self._hot = _HOT * max(1.0, float(dealer.board.std()) / even_spread) ** _UNEVENNESS_POWER

    @property
    def best_cost(self) -> int:
        return int(self._state.costs[BEST_COST]) + self._fixed_cost

    @property
    def current(self) -> Ints:
        return self._state.held[: self.best.size]

    def cool(self, moves: int, incumbent: Incumbent, at_once: int = SLICE) -> Iterator[int]:
        """Go from hot to cold in about `moves` moves; yield the work done, `at_once` at most."""
        # A move scans the terms for a violated one, which adds up where there are many.
        work_per_move = _WORK_PER_SWAP * self._swaps_per_move + len(self._state.terms) // 2
        stages = max(_FEWEST_STAGES, -(-moves * work_per_move // at_once))
        for stage in range(stages):
            if self._state.costs[COST] == 0:
                return
            cooled = (_COLD / self._hot) ** (stage / (stages - 1))
            temperature = self._swaps_per_move * self._hot * cooled
            tried = anneal(self._state, moves // stages + 1, temperature)
            incumbent.tested += tried
            yield tried * work_per_move


def _sort_chains(dealer: Dealer, frozen: Flags) -> None:
    """Swaps are slow to sort a long `increasing` rule, so its cells start out in order."""
    for rule in hand_made_rules(dealer.square):
        if rule.kind.name == "increasing":
            cells = rule.indices[~frozen[rule.indices]]
            dealer.board[cells] = np.sort(dealer.board[cells])

"""A generation as an observer sees it: its members' costs and boards, and its diversity."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.constraint import Reading
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import PLAIN_FORMS, Population, Progress
from matrixpuzzles.search.registry import is_plain

from .terms import Numbers, Places, Terms

_MOST_MEMBERS, _MOST_LOCI = 32, 500  # of more, the diversity of an even sample is measured
_HIGHEST_COST = 2**62


class Census:
    """The kernels price the less plain rules in their own way. People see the model's costs."""

    def __init__(
        self, puzzle: MatrixPuzzle, terms: Terms, board_of: Callable[[Places], Board]
    ) -> None:
        self._puzzle, self._terms, self._board_of = puzzle, terms, board_of
        is_stated_plainly = all(isinstance(c, PLAIN_FORMS) for c in puzzle.stated_constraints())
        self._asks_model = not (is_stated_plainly and is_plain(puzzle))
        self._best: tuple[int, Board] | None = None  # by the model's costs

    def added_to(self, progress: Progress, genes: Places, costs: Numbers) -> Progress:
        """The report, with the generation of these genes. It keeps the array."""
        if self._asks_model:
            assert progress.board is not None
            boards = np.stack([progress.board, *map(self._board_of, genes)])
            prices = _model_costs(self._puzzle, boards)
            if self._best is None or prices.min() < self._best[0]:
                self._best = int(prices.min()), boards[prices.argmin()]
            (cost, board), costs = self._best, prices[1:]
            progress = replace(progress, board=board, cost=cost, mean_cost=float(costs.mean()))
        ranked, board_of = np.argsort(costs, kind="stable"), self._board_of
        members = Population(
            costs[ranked], lambda rank: board_of(genes[ranked[rank]]), self._diversity(genes)
        )
        return replace(progress, population=members)

    def _diversity(self, genes: Places) -> float:
        """The mean Hamming distance between two members, as a share of the free loci."""
        members, loci = _sample(genes, _MOST_MEMBERS), _sample(self._terms.free_loci, _MOST_LOCI)
        values, count = self._terms.rank[members[:, loci]], len(members)
        if count < 2:
            return 0.0
        differences = int(np.count_nonzero(values[:, None] != values))
        return differences / (count * (count - 1) * loci.size)


def _model_costs(puzzle: MatrixPuzzle, boards: Board) -> Numbers:
    reading, totals = Reading(boards), np.zeros(len(boards))
    for constraint in puzzle.stated_constraints():
        totals += constraint.errors(reading).sum(axis=-1, dtype=float)
    return np.minimum(totals, _HIGHEST_COST).astype(np.int64)


def _sample(items: Places, most: int) -> Places:
    return items[:: -(-len(items) // most)]

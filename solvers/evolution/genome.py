"""How a board is written as a permutation.

A *locus* is a place for a value: a cell, several cells that always agree, or a spare place off the
board. A *gene* is one copy of a value. Loci and genes are dealt into *pools*, such as the boxes of
a Sudoku or the whole of a magic square, and a gene never leaves its pool. An individual says which
gene is at each locus, so it cannot break a pin or use a value of a pool too often.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import EMPTY, Board, Indices, Mask, Shape
from matrixpuzzles.model.constraints.primitives import Different, Pair, Stock
from matrixpuzzles.model.constraints.relations import EQUAL
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.values import stretch_around

MOST_SPARE_VALUES = 10_000  # of a wider choice, only those nearest to the pins are used


@dataclass(frozen=True)
class Genome:
    """A pool's loci and its genes share one run of numbers; its genes ascend in value."""

    shape: Shape
    locus_of_cell: Indices
    pool: Indices  # of each locus or gene
    value: Board  # of each gene
    family: Different | Stock | None  # its groups are the pools, so it holds by itself

    @classmethod
    def of(cls, puzzle: MatrixPuzzle) -> "Genome":
        leader, pins = _leaders(puzzle), puzzle.pins_only().board.flatten()
        pins[puzzle.hole_mask.ravel()] = puzzle.domain.low  # no constraint reads a hole
        pins[leader[pins != EMPTY]] = pins[pins != EMPTY]
        leads, family = leader == np.arange(leader.size), _pool_family(puzzle, leader)
        locus = np.zeros(leader.size, dtype=np.int64)
        values: list[Board] = []
        count = 0
        for cells, supply in _pools(puzzle, family, leads):
            free = cells[pins[cells] == EMPTY]
            left = np.delete(supply, _places_in(supply, pins[cells[pins[cells] != EMPTY]])[1])
            if left.size < free.size:  # too few values to go round, so some must repeat
                left = np.sort(np.resize(left if left.size else supply, free.size))
            locus[free] = count + np.arange(free.size)
            values.append(left)
            count += left.size
        fixed = np.flatnonzero(leads & (pins != EMPTY))
        locus[fixed] = count + np.arange(fixed.size)
        sizes = [each.size for each in values] + [1] * fixed.size  # a pin has a pool to itself
        pool = np.repeat(np.arange(len(sizes)), sizes)
        value = np.concatenate([*values, pins[fixed]])
        return cls(puzzle.shape, locus[leader], pool, value, family)

    @property
    def size(self) -> int:
        return self.pool.size

    @cached_property
    def alphabet(self) -> Board:
        """The different values, ascending."""
        return np.unique(self.value)

    @cached_property
    def rank(self) -> Indices:
        """Where each gene's value stands in the alphabet."""
        return np.searchsorted(self.alphabet, self.value)

    def board(self, genes: NDArray[np.integer]) -> Board:
        return np.asarray(self.value[genes[self.locus_of_cell]].reshape(self.shape))

    def resembling(self, board: Board, random: np.random.Generator) -> Indices:
        """An individual that keeps as many of a board's values as the pools allow."""
        wanted = np.full(self.size, EMPTY)
        wanted[self.locus_of_cell] = board.ravel()
        loci = np.flatnonzero(np.isin(wanted, self.alphabet))
        offsets = self.pool * self.alphabet.size
        keys = offsets[loci] + np.searchsorted(self.alphabet, wanted[loci])
        served, taken = _places_in(offsets + self.rank, keys)
        genes = np.full(self.size, -1)
        genes[loci[served]] = taken
        rest = np.delete(np.arange(self.size), taken)
        genes[genes < 0] = rest[np.argsort(self.pool[rest] + random.random(rest.size) / 2)]
        return genes


def _places_in(supply: Board, wanted: Board) -> tuple[Indices, Indices]:
    """Which of the wanted items an ascending supply can serve, and from which of its places."""
    order = np.argsort(wanted, kind="stable")
    items = wanted[order]
    earlier_copies = np.arange(items.size) - np.searchsorted(items, items)
    places = np.searchsorted(supply, items) + earlier_copies
    served = places < np.searchsorted(supply, items, side="right")
    return order[served], places[served]


def _leaders(puzzle: MatrixPuzzle) -> Indices:
    """For each cell, the one that stands for all which the type itself makes equal to it."""
    leader = np.arange(puzzle.board.size)
    for each in puzzle.constraints():
        if isinstance(each, Pair) and each.relation == EQUAL and not each.rule:
            first, second = np.sort(each.groups.indices).T
            np.minimum.at(leader, second, first)
    while (leader != leader[leader]).any():
        leader = leader[leader]
    return leader


def _pool_family(puzzle: MatrixPuzzle, leader: Indices) -> Different | Stock | None:
    """A stock, or else an all-different, whose groups do not overlap.

    Of several it is the one that covers most cells, and of those the type's last: a Sudoku's boxes.
    """
    ranked = []
    for place, each in enumerate(puzzle.constraints()):
        if isinstance(each, Different | Stock):
            is_stock, groups = isinstance(each, Stock), each.groups
            is_own = each.rule is None or each.rule.kind.reshapes
            if is_stock or groups.length <= puzzle.domain.distinct.count:
                ranked.append(((is_stock, is_own, groups.count * groups.length, place), each))
    for _, each in sorted(ranked, key=lambda entry: entry[0], reverse=True):
        if np.bincount(leader[each.groups.indices].ravel()).max() == 1:
            return each
    return None


def count_pools(puzzle: MatrixPuzzle) -> int:
    """About how many pools draw on the whole domain."""
    holders = (each for each in puzzle.constraints() if isinstance(each, Different | Stock))
    if any(each.groups.length == puzzle.playable_count for each in holders):
        return 1  # known at once, which counts on a large magic square
    family = _pool_family(puzzle, _leaders(puzzle))
    if family is None:
        return puzzle.playable_count
    groups = family.groups
    alone = puzzle.playable_count - groups.count * groups.length
    return alone + (0 if isinstance(family, Stock) else groups.count)


def _pools(
    puzzle: MatrixPuzzle, family: Different | Stock | None, leads: Mask
) -> Iterator[tuple[Indices, Board]]:
    """Each pool's cells, and the ascending values that they draw from."""
    left = leads & ~puzzle.hole_mask.ravel()
    choice = cache(partial(_choice, puzzle, int(left.sum())))
    for group in family.groups.indices if family else ():
        cells = group[left[group]]
        left[cells] = False
        yield cells, family.values.sorted() if isinstance(family, Stock) else choice()
    for cell in np.flatnonzero(left)[:, None]:
        yield cell, choice()


def _choice(puzzle: MatrixPuzzle, cells: int) -> Board:
    """The domain, or of a huge one the stretch around the mean of the pins."""
    domain, pins = puzzle.domain.distinct, puzzle.board[puzzle.pinned]
    centre = int(pins.mean()) if pins.size else domain.low
    return stretch_around(domain, centre, cells + MOST_SPARE_VALUES)

"""Lays a sum system out in bit planes, for the lifting kernel."""

from math import gcd

import numpy as np

from ..arrays import Ints
from ..start.sum_system import SumSystem
from .kernel import MOST_LISTED, Levels

_BYTES = np.arange(256)[:, None] >> np.arange(8) & 1


class BitPlanes:
    """Values are counted in steps from the lowest. `freedom` is the number of pivots."""

    def __init__(self, system: SumSystem) -> None:
        self._lowest = system.values[0]
        self._step = max(np.gcd.reduce(np.diff(system.values)), 1)
        numbers = (system.values - self._lowest) // self._step
        needs = (system.needs - system.sizes * self._lowest) // self._step
        members = (system.lines == np.arange(needs.size)[:, None, None]).sum(axis=2)
        height = max(int(numbers[-1]).bit_length(), 1)
        pivots, basis, start = _solve(members, needs, 1 << height)
        order = np.append(pivots, np.delete(np.arange(numbers.size), pivots))
        self.freedom, self._places = pivots.size, np.argsort(order)
        lines = np.column_stack([_word(members[:, order]), needs])
        self.levels = _levels(basis[:, order], _planes(start[order], height), lines, numbers)

    def values(self) -> Ints:
        """What the last level puts in the system's cells."""
        numbers = _word(self.levels.planes[-1] >> self._places[:, None] & 1)
        values: Ints = self._lowest + self._step * numbers
        return values


def _solve(members: Ints, needs: Ints, modulus: int) -> tuple[Ints, Ints, Ints]:
    """Give the cells that decide the others, how all follow each of them, and one solution.

    The elimination is exact, and divides only by odd numbers, which works for any power of two.
    """
    rows, size = np.column_stack([members, needs]).astype(object), members.shape[1]
    decided = {}
    for index, row in enumerate(rows):
        if divisor := gcd(*row[:-1]):
            row //= divisor
            cell = decided[index] = int(np.argmax(row[:-1] % 2))
            others = np.setdiff1d(np.flatnonzero(rows[:, cell]), index)
            rows[others] = rows[others] * row[cell] - np.outer(rows[others, cell], row)
    basis, start = np.eye(size, dtype=np.int64), np.zeros(size, np.int64)
    for index, cell in decided.items():
        row = rows[index] * pow(rows[index, cell], -1, modulus)
        basis[:, cell], start[cell] = -row[:-1] % modulus, row[-1] % modulus
    pivots = np.delete(np.arange(size), list(decided.values()))
    return pivots, basis[pivots], start


def _levels(basis: Ints, start: Ints, lines: Ints, numbers: Ints) -> Levels:
    height, size = start.size, numbers.size
    planes = np.zeros((height + 1, height), np.int64)
    vectors, parts = np.zeros((2, height + 1, size + 1), np.int64)
    planes[0], parts[0, 0] = start, _word(np.ones_like(numbers))
    vectors[0, : len(basis) + 1] = len(basis), *_word(basis & 1)
    by_byte = np.pad(basis, ((0, -len(basis) % 8), (0, 0))).reshape(-1, 8, size)
    words = np.zeros((height, 1 + (1 << MOST_LISTED)), np.int64)
    return Levels(
        *(_planes(_BYTES @ by_byte, height), lines, planes, vectors, words, parts),
        *_split(numbers, height),
        *np.zeros((2, size), np.int64),
    )


def _split(numbers: Ints, height: int) -> tuple[Ints, Ints, Ints, Ints]:
    """Split the numbers bit by bit, as the cells will be: the levels' `ones` to `sources`."""
    ones, parities = np.zeros((2, height, numbers.size), np.int64)
    began_with, sources, firsts = [np.ones(numbers.size, bool)], [0], [0]
    labels = np.zeros(numbers.size, np.int64)
    for level in range(height):
        is_set, count = numbers >> level & 1 == 1, len(sources)
        firsts.append(count)
        ones[level] = np.bincount(labels[is_set], minlength=numbers.size)
        parities[level, :count] = (np.array(began_with) & is_set).sum(axis=1)
        for part in np.intersect1d(labels[is_set], labels[~is_set]).tolist():
            began_with.append((labels == part) & is_set)
            labels[began_with[-1]] = len(sources)
            sources.append(part)
    return ones, parities, np.array(firsts), np.array(sources)


def _word(bits: Ints) -> Ints:
    words: Ints = (bits << np.arange(bits.shape[-1])).sum(axis=-1)
    return words


def _planes(numbers: Ints, height: int) -> Ints:
    return _word(numbers[..., None, :] >> np.arange(height)[:, None] & 1)

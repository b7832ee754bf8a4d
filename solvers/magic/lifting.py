"""`lifting`, for small squares with many sums: meet them modulo 2, then 4, 8 and so on."""

from collections.abc import Iterator
from math import gcd

import numpy as np

from . import lifting_kernel as kernel
from .arrays import Ints
from .dealing import Dealer
from .network import demands
from .reporting import SLICE, Record
from .sum_system import SumSystem


def steps(dealer: Dealer, record: Record, watched: bool) -> Iterator[int]:
    """End without a solution if every way has been tried."""
    yield from dealer.deal_first(keep_start=False)
    system = SumSystem.of(dealer, dealer.pinned, demands(dealer.square, dealer.line_sum))
    record.offer(dealer.board, system.cost(dealer.board[system.cells]))
    yield SLICE // 2
    if system.fixed_cost or system.cells.size == 0:
        return
    tower, outcome = _tower(system), kernel.EXHAUSTED
    while True:
        outcome, tried = kernel.climb(tower, outcome == kernel.EXHAUSTED, SLICE, dealer.rng)
        record.tested += tried
        if outcome == kernel.SOLVED:
            dealer.board[system.cells] = system.values[0] + _numbers(tower.planes[-1], system.cells.size)
            record.offer(dealer.board, 0)
        yield SLICE if outcome == kernel.PAUSED else SLICE // 10
        if outcome == kernel.EXHAUSTED and int(tower.pivots % 2**64).bit_count() <= kernel.MOST_LISTED:
            return


def _tower(system: SumSystem) -> kernel.Tower:
    size, numbers = system.cells.size, system.values - system.values[0]
    height = max(int(numbers[-1]).bit_length(), 1)
    members = (system.lines == np.arange(system.needs.size)[:, None, None]).sum(axis=2)
    needs = system.needs - system.sizes * system.values[0]
    is_pivot, basis, start = _solve(members, needs, 1 << height)
    planes = np.zeros((height + 1, height), np.int64)
    planes[0] = _planes(start, height)
    return kernel.Tower(
        int(_word(is_pivot)),
        _planes(basis, height),
        planes,
        *_classes(numbers, height),
        np.column_stack([_word(members), needs]),
        np.empty((height, 1 << kernel.MOST_LISTED), np.int64),
        np.zeros(height, np.int64),
        np.empty(size, np.int64),
    )


def _solve(members: Ints, needs: Ints, modulus: int) -> tuple[Ints, Ints, Ints]:
    """Eliminate, dividing only by odd numbers. Give the pivots, their basis, and one solution."""
    rows, size = np.column_stack([members, needs]).astype(object), members.shape[1]
    decided = {}
    for index, row in enumerate(rows):
        if divisor := gcd(*row[:-1]):
            row //= divisor
            cell = decided[index] = int(np.argmax(row[:-1] % 2))
            others = np.flatnonzero(rows[:, cell])
            others = others[others != index]
            rows[others] = rows[others] * row[cell] - np.outer(rows[others, cell], row)
    basis, start = np.eye(size, dtype=np.int64), np.zeros(size, np.int64)
    for index, cell in decided.items():
        row = rows[index] * pow(rows[index, cell], -1, modulus)
        basis[:, cell], start[cell] = -row[:-1] % modulus, row[-1] % modulus
    return ~np.isin(np.arange(size), list(decided.values())), basis, start


def _classes(numbers: Ints, height: int) -> tuple[Ints, Ints]:
    """The table of classes, level after level, and where each level begins in it."""
    places, table, firsts = {(-1, 0): 0}, list[list[int]](), [0]
    for level in range(height):
        low_bits = numbers % (1 << level)
        for residue in np.unique(low_bits).tolist():
            bits = numbers[low_bits == residue] >> level & 1
            last_bit, parent = divmod(residue, max(1 << level >> 1, 1))
            places[level, residue] = len(table)
            table.append([places[level - 1, parent], last_bit - 1, bits.size, bits.sum(), 0])
        firsts.append(len(table))
    table[0][kernel.CELLS] = int(_word(np.ones_like(numbers)))
    return np.array(table, np.int64), np.array(firsts, np.int64)


def _word(bits: Ints) -> Ints:
    words: Ints = (bits.astype(np.int64) << np.arange(bits.shape[-1])).sum(axis=-1)
    return words


def _planes(numbers: Ints, height: int) -> Ints:
    return _word(numbers[..., None, :] >> np.arange(height)[:, None] & 1)


def _numbers(planes: Ints, size: int) -> Ints:
    return _word(planes >> np.arange(size)[:, None] & 1)

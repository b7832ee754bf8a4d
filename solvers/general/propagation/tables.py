"""The tables that kernels look up. Most puzzles of a kind share them, so they are cached."""

from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from matrixpuzzles.model.cells import Board, Mask
from matrixpuzzles.model.constraints.relations import PairTable, Relation

from .store import CHUNK, TOTALS

Numbers: TypeAlias = tuple[int, ...]
Directed: TypeAlias = tuple[Relation | PairTable, bool]  # and whether it is turned round
BinaryConstraint: TypeAlias = frozenset[Directed]  # all that two variables demand of each other

MOST_COMBINED = 16  # values, for listing all their subsets
_SUBSETS = np.arange(1 << CHUNK)[:, None] >> np.arange(CHUNK) & 1  # of a chunk, as flags


@lru_cache(maxsize=64)
def _pairs(values: Numbers, binary: BinaryConstraint) -> Mask:
    """Which ranks (first, second) go together."""
    numbers = np.array(values, dtype=np.int64)
    table = np.ones((len(values), len(values)), dtype=bool)
    for relation, turned in binary:
        holds = relation.holds(numbers[:, None], numbers)
        table &= holds.T if turned else holds
    return table


@lru_cache(maxsize=512)
def forbids_equal(values: Numbers, relation: Relation | PairTable) -> bool:
    numbers = np.array(values, dtype=np.int64)
    return not relation.holds(numbers, numbers).any()


@lru_cache(maxsize=512)
def arc_table(values: Numbers, binary: BinaryConstraint) -> tuple[Board, float]:
    """What goes with each chunk of ranks (beyond one word, each rank), and the share barred."""
    pairs = _pairs(values, binary)
    rows = _packed(pairs).ravel()
    return _by_chunks(rows) if len(values) <= 64 else rows, 1 - np.count_nonzero(pairs) / pairs.size


def _packed(flags: Mask) -> Board:
    """Rows of flags as rows of words."""
    padded = np.zeros((len(flags), 64 * -(-flags.shape[1] // 64)), dtype=bool)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, axis=1, bitorder="little").view("<i8")


def _by_chunks(rows: Board) -> Board:
    """For each chunk of rows, the union of each of its subsets."""
    chunks = np.append(rows, _SUBSETS[0, : -len(rows) % CHUNK]).reshape(-1, 1, CHUNK)
    return np.asarray(np.bitwise_or.reduce(chunks * _SUBSETS, axis=2).ravel())


@cache
def subsets_by_total(width: int) -> tuple[Board, Board]:
    """All sets of ranks by size and total, and the place of the first for size * TOTALS + total."""
    keys = np.zeros(1, dtype=np.int64)
    for rank in range(width):
        keys = np.concatenate([keys, keys + TOTALS + rank])
    sets = keys.argsort(kind="stable")
    return sets, keys[sets].searchsorted(np.arange((width + 1) * TOTALS + 1))


@lru_cache(maxsize=64)
def compatible_sets(
    values: Numbers, size: int, binaries: frozenset[BinaryConstraint]
) -> tuple[Numbers, bool]:
    """The sets of ranks in which every two meet one of the constraints, one way round or the other.

    Also whether any such set meets all of them, however it is dealt out.
    """
    tables = [_pairs(values, binary) for binary in binaries]
    either = np.logical_or.reduce([*tables, *(table.T for table in tables)])
    sets = np.flatnonzero(np.bitwise_count(np.arange(1 << len(values))) == size)
    for first, second in np.argwhere(np.triu(~either, 1)).tolist():
        sets = sets[sets >> first & sets >> second & 1 == 0]
    return tuple(sets.tolist()), all(np.array_equal(table, either) for table in tables)

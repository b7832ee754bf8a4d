"""A puzzle's constraints as flat tables of *terms*, the smallest things that can be wrong.

Each term has an *excess*. For a sum it is the amount by which the total is missed; for one value in
an all-different group, its copies beyond the first; for a broken pair, more the further off it is;
for an allowed list, 1 when broken. A stock is like an all-different group that has more copies of
some values. What the genome cannot break needs no term. For the other forms, see `global_terms`.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import Board, Indices
from matrixpuzzles.model.constraints.chain import Chain
from matrixpuzzles.model.constraints.constraint import Constraint
from matrixpuzzles.model.constraints.formula import Formula
from matrixpuzzles.model.constraints.linear import Linear
from matrixpuzzles.model.constraints.primitives import Allowed, Different, Pair, Stock, Sum
from matrixpuzzles.model.constraints.relations import PairTable, Relation
from matrixpuzzles.model.constraints.sequences import Sequences
from matrixpuzzles.model.puzzle import MatrixPuzzle

from .genome import Genome
from .global_terms import GlobalTerms, GlobalTermTables

FORMS = (Sum, Different, Allowed, Pair, Stock, PairTable, Linear, Sequences, Formula, Chain)

# Unsigned, which spares every look-up in a kernel the test for a negative index.
Places: TypeAlias = NDArray[np.uint32]
Numbers: TypeAlias = NDArray[np.int64]
Records: TypeAlias = Any  # a structured array or one row; kernels read fields as attributes
Word: TypeAlias = Any  # a machine integer in a kernel, of whichever width numba infers

_HEAVIEST = 2**20  # weight of a cell in a sum that is kept up to date
_PENALTY = 0.4  # of the span of the values: about how far two of them lie apart


# A locus's pool, and where in the table of links those of each kind begin.
_KINDS = ("sums", "groups", "pairs", "bans", "globals_", "end")
_SUMS, _GROUPS, _PAIRS, _BANS, _GLOBALS = range(5)
_LOCUS = np.dtype([(name, np.uint32) for name in ("pool_start", "pool_end", *_KINDS)], align=True)

# Ties a locus to a term. For a group, add a value's rank to `term`. `detail` is the locus's factor
# in a sum or group, or a row of `relations` or `banned`. `other` is a pair's far end.
_LINK = np.dtype([("term", np.uint32), ("detail", np.int32), ("other", np.uint32)], align=True)

_RELATION = np.dtype(
    [(name, np.int64) for name in ("low", "high", "factor", "either_way", "negated", "is_second")]
)


class Terms(NamedTuple):
    value: Numbers  # of each gene
    rank: Places  # of each gene
    loci: Records
    free_loci: Places  # the loci on the board whose gene can change
    links: Records
    relations: Records
    banned: NDArray[np.uint8]  # (row, rank)
    globals_: GlobalTerms
    empty_excess: Numbers  # of each term, before any gene is counted
    sums_end: int  # the sums are the first terms
    pairs_end: int  # then come the pairs and, from `globals_start`, the global terms
    globals_start: int
    penalty: int  # what the least fault of another kind is worth, in units of a missed sum


def terms_of(puzzle: MatrixPuzzle, genome: Genome) -> Terms:
    tables = _Tables(genome)
    sums, pairs, globals_, others = (list[Any]() for _ in range(4))
    for each in puzzle.constraints():
        if _is_kept_as_a_sum(each):
            sums.append(each)
        elif isinstance(each, Pair) and isinstance(each.relation, Relation):
            pairs.append(each)
        elif each is not genome.family:
            (others if isinstance(each, Different | Stock | Allowed) else globals_).append(each)
    ends = []
    for family, add in (
        (sums, tables.add_sum),
        (pairs, tables.add_pair),
        (globals_, tables.add_global),
    ):
        for each in family:
            add(each)
        ends.append(tables.count)
    for each in others:
        (tables.add_allowed if isinstance(each, Allowed) else tables.add_group)(each)
    return tables.finished(*ends)


def _is_kept_as_a_sum(constraint: Constraint) -> bool:
    if isinstance(constraint, Linear):
        return constraint.low == constraint.high and np.abs(constraint.weights).sum() < _HEAVIEST
    return isinstance(constraint, Sum)


class _Tables:
    def __init__(self, genome: Genome) -> None:
        self._genome = genome
        self.count = 0
        self._excesses = [np.zeros(0, dtype=np.int64)]
        self._links = [np.zeros((4, 0), dtype=np.int64)]
        self._relations: list[tuple[int, ...]] = []
        self._banned: dict[bytes, int] = {}
        self._globals = GlobalTermTables(genome.alphabet)

    def add_sum(self, constraint: Sum | Linear) -> None:
        loci = self._genome.locus_of_cell[constraint.groups.indices]
        if isinstance(constraint, Linear):
            signs, total = constraint.weights, np.asarray(constraint.low)
        else:
            signs, total = np.ones(loci.shape[1], dtype=np.int64), np.asarray(constraint.total)
        if isinstance(constraint, Sum) and constraint.plus is not None:
            plus = self._genome.locus_of_cell[constraint.plus]
            loci = np.hstack([loci, np.broadcast_to(plus, (len(loci), plus.size))])
            signs = np.concatenate([signs, np.full(plus.size, -1)])
        # A total beyond all reach is drawn in, so that costs cannot overflow.
        reach = sum(map(abs, signs.tolist())) * int(np.abs(self._genome.alphabet).max()) + 1
        totals = np.broadcast_to(np.clip(total, -reach, reach), len(loci))
        keys = self._new_terms(-totals)[:, None] * self._genome.size + loci
        keys, where = np.unique(keys.ravel(), return_inverse=True)
        factors = np.bincount(where, np.tile(signs, len(loci))).astype(np.int64)
        terms, loci = np.divmod(keys[factors != 0], self._genome.size)
        self._link(_SUMS, loci, terms, factors[factors != 0])

    def add_group(self, constraint: Different | Stock) -> None:
        loci, ranks = self._genome.locus_of_cell[constraint.groups.indices], self._genome.alphabet
        copies = np.ones(ranks.size, dtype=np.int64)
        if isinstance(constraint, Stock):
            stock = constraint.values.sorted()
            copies = np.searchsorted(stock, ranks, "right") - np.searchsorted(stock, ranks)
        elif ranks.size == self._genome.size and np.unique(loci).size == loci.size:
            return  # no two genes are alike
        terms = self._new_terms(np.tile(-copies, len(loci)))
        self._link(_GROUPS, loci, terms[:: ranks.size, None], 1)

    def add_pair(self, constraint: Pair) -> None:
        loci = self._genome.locus_of_cell[constraint.groups.indices].reshape(-1, 2)
        alone = loci[:, 0] == loci[:, 1]
        if alone.any():
            values = self._genome.alphabet
            self._ban(loci[alone, 0], ~constraint.relation.holds(values, values))
        first, second = loci[~alone].T
        terms = self._new_terms(np.zeros(first.size, dtype=np.int64))
        relation = constraint.relation
        assert isinstance(relation, Relation)
        form = (relation.low, relation.high, relation.factor, relation.either_way, relation.negated)
        for locus, other, is_second in ((first, second, False), (second, first, True)):
            self._link(_PAIRS, locus, terms, len(self._relations), other)
            self._relations.append((*form, is_second))

    def add_global(self, constraint: Constraint) -> None:
        loci = self._genome.locus_of_cell[constraint.groups.indices]
        self._globals.add(constraint, loci)
        terms = self._new_terms(np.zeros_like(loci[:, 0]))
        links = np.unique(np.arange(len(loci))[:, None] * self._genome.size + loci)
        groups, loci = np.divmod(links, self._genome.size)
        self._link(_GLOBALS, loci, terms[groups], 0)

    def add_allowed(self, constraint: Allowed) -> None:
        loci = self._genome.locus_of_cell[constraint.groups.indices]
        self._ban(loci.ravel(), ~constraint.admits(self._genome.alphabet))

    def _ban(self, loci: Indices, banned: NDArray[np.bool_]) -> None:
        if banned.any():
            row = self._banned.setdefault(banned.tobytes(), len(self._banned))
            self._link(_BANS, loci, self._new_terms(np.zeros(loci.size, dtype=np.int64)), row)

    def _new_terms(self, excesses: Board) -> Indices:
        self._excesses.append(excesses)
        self.count += excesses.size
        return np.arange(self.count - excesses.size, self.count)

    def _link(self, kind: int, loci: Indices, term: Any, detail: Any, other: Any = 0) -> None:
        columns = np.broadcast_arrays(loci * len(_KINDS) + kind, term, detail, other)
        self._links.append(np.stack([each.ravel() for each in columns]))

    def finished(self, sums_end: int, globals_start: int, pairs_end: int) -> Terms:
        genome, columns = self._genome, np.concatenate(self._links, axis=1)
        keys, *fields = columns.take(np.argsort(columns[0], kind="stable"), axis=1)
        counts = np.bincount(keys, minlength=genome.size * len(_KINDS))
        starts = (np.cumsum(counts) - counts).reshape(genome.size, -1).T
        sizes = np.bincount(genome.pool)
        pool_size, pool_end = sizes[genome.pool], np.cumsum(sizes)[genome.pool]
        on_board = np.bincount(genome.locus_of_cell, minlength=genome.size) > 0
        banned = np.frombuffer(bytearray().join(self._banned), dtype=np.uint8)
        return Terms(
            genome.value,
            genome.rank.astype(np.uint32),
            _records(_LOCUS, [pool_end - pool_size, pool_end, *starts]),
            np.flatnonzero(on_board & (pool_size > 1)).astype(np.uint32),
            _records(_LINK, fields),
            np.array(self._relations, dtype=_RELATION),
            banned.reshape(-1, genome.alphabet.size),
            self._globals.finished(),
            np.concatenate(self._excesses),
            sums_end,
            pairs_end,
            globals_start,
            max(1, int(np.ptp(genome.alphabet) * _PENALTY)),
        )


def _records(dtype: np.dtype[np.void], columns: list[Indices]) -> Records:
    return np.asarray(np.rec.fromarrays(columns, dtype=dtype)).view(dtype)

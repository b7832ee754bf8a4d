"""A puzzle's constraints as flat tables of *terms*, the smallest things that can be wrong.

Each term has a *level*. For a sum it is the amount by which the total is missed; for one value in
an all-different group, its copies beyond the first; for a broken pair, more the further off it is;
for an allowed list, 1 when broken. A stock needs no term, since the genome cannot break it.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import Board, Indices
from matrixpuzzles.model.primitives import Allowed, Different, Pair, Sum
from matrixpuzzles.model.puzzle import MatrixPuzzle

from .genome import Genome

# Unsigned, which spares every look-up in a kernel the test for a negative index.
Places: TypeAlias = NDArray[np.uint32]
Numbers: TypeAlias = NDArray[np.int64]
Word: TypeAlias = Any  # a machine integer in a kernel, of whichever width numba infers

_UPSET = 0.4  # of the span of the values: about how far two of them lie apart


class Terms(NamedTuple):
    """A slot's links of one kind are those from `starts[slot]` up to `starts[slot + 1]`."""

    value: Numbers  # of each token
    rank: Places  # of each token
    pool_start: Places  # of each slot
    pool_end: Places
    movers: Places  # the slots on the board whose token can change
    sums: int  # the terms below this number are the sums
    pairs_end: int  # and the pairs follow, up to this one
    upset: int  # what the least fault of another kind is worth, in units of a missed sum
    empty_level: Numbers  # of each term, before any token is counted
    unit: Numbers  # of each term: its weight at first, and the step by which that changes
    sum_starts: Places
    sum_term: Places
    sum_factor: Numbers
    group_starts: Places
    group_term: Places  # plus a rank
    pair_starts: Places
    pair_term: Places
    pair_other: Places  # the slot at the other end
    pair_relation: Places  # where its row of `relations` begins
    relations: Numbers  # rows of low, high, factor, either way, negated, and 1 for the second cell
    ban_starts: Places
    ban_term: Places
    ban_row: Places  # plus a rank, in `banned`
    banned: NDArray[np.uint8]


def terms_of(puzzle: MatrixPuzzle, genome: Genome) -> Terms:
    tables = _Tables(genome)
    constraints = puzzle.constraints()
    for each in constraints:
        if isinstance(each, Sum):
            tables.add_sum(each)
    sums = tables.count
    for each in constraints:
        if isinstance(each, Pair):
            tables.add_pair(each)
    pairs_end = tables.count
    for each in constraints:
        if isinstance(each, Different) and each is not genome.family:
            tables.add_different(each)
        elif isinstance(each, Allowed):
            tables.add_allowed(each)
    return tables.finished(sums, pairs_end)


class _Links:
    """Rows of a slot and some numbers, gathered in any order."""

    def __init__(self, numbers: int) -> None:
        self._parts = [np.zeros((1 + numbers, 0), dtype=np.int64)]

    def add(self, slots: Indices, *numbers: Any) -> None:
        self._parts.append(
            np.stack([each.ravel() for each in np.broadcast_arrays(slots, *numbers)])
        )

    def by_slot(self, slots: int) -> tuple[Places, Numbers]:
        rows = np.concatenate(self._parts, axis=1)
        starts = np.concatenate([[0], np.cumsum(np.bincount(rows[0], minlength=slots))])
        return _places(starts), rows[1:].take(np.argsort(rows[0], kind="stable"), axis=1)


class _Tables:
    def __init__(self, genome: Genome) -> None:
        self._genome = genome
        self.count = 0
        self._levels = [np.zeros(0, dtype=np.int64)]
        self._sums, self._groups = _Links(2), _Links(1)
        self._pairs, self._bans = _Links(3), _Links(2)
        self._relations: list[int] = []
        self._banned: dict[bytes, int] = {}

    def add_sum(self, constraint: Sum) -> None:
        slots = self._genome.slot_of_cell[constraint.groups.indices]
        signs = np.ones(slots.shape[1], dtype=np.int64)
        if constraint.plus is not None:
            plus = self._genome.slot_of_cell[constraint.plus]
            slots = np.hstack([slots, np.broadcast_to(plus, (len(slots), plus.size))])
            signs = np.concatenate([signs, np.full(plus.size, -1)])
        # A total beyond all reach is drawn in, so that costs cannot overflow.
        reach = signs.size * int(np.abs(self._genome.alphabet).max()) + 1
        totals = np.broadcast_to(np.clip(constraint.total, -reach, reach), len(slots))
        keys = self._new_terms(-totals)[:, None] * self._genome.size + slots
        keys, where = np.unique(keys.ravel(), return_inverse=True)
        factors = np.bincount(where, np.tile(signs, len(slots))).astype(np.int64)
        terms, slots = np.divmod(keys[factors != 0], self._genome.size)
        self._sums.add(slots, terms, factors[factors != 0])

    def add_different(self, constraint: Different) -> None:
        slots, ranks = self._genome.slot_of_cell[constraint.groups.indices], self._genome.alphabet
        if ranks.size == self._genome.size and np.unique(slots).size == slots.size:
            return  # no two tokens are alike
        terms = self._new_terms(np.full(len(slots) * ranks.size, -1))
        self._groups.add(slots, terms[:: ranks.size, None])

    def add_pair(self, constraint: Pair) -> None:
        slots = self._genome.slot_of_cell[constraint.groups.indices].reshape(-1, 2)
        alone = slots[:, 0] == slots[:, 1]
        if alone.any():
            values = self._genome.alphabet
            self._ban(slots[alone, 0], ~constraint.relation.holds(values, values))
        first, second = slots[~alone].T
        terms = self._new_terms(np.zeros(first.size, dtype=np.int64))
        relation = constraint.relation
        form = (relation.low, relation.high, relation.factor, relation.either_way, relation.negated)
        for slot, other, is_second in ((first, second, False), (second, first, True)):
            self._pairs.add(slot, terms, other, len(self._relations))
            self._relations += [*form, is_second]

    def add_allowed(self, constraint: Allowed) -> None:
        slots = self._genome.slot_of_cell[constraint.groups.indices]
        self._ban(slots.ravel(), ~constraint.admits(self._genome.alphabet))

    def _ban(self, slots: Indices, banned: NDArray[np.bool_]) -> None:
        if banned.any():
            row = self._banned.setdefault(banned.tobytes(), len(self._banned) * banned.size)
            self._bans.add(slots, self._new_terms(np.zeros(slots.size, dtype=np.int64)), row)

    def _new_terms(self, levels: Board) -> Indices:
        self._levels.append(levels)
        self.count += levels.size
        return np.arange(self.count - levels.size, self.count)

    def finished(self, sums: int, pairs_end: int) -> Terms:
        genome = self._genome
        pool_start = np.searchsorted(genome.pool, genome.pool)
        pool_end = np.searchsorted(genome.pool, genome.pool, side="right")
        on_board = np.unique(genome.slot_of_cell)
        sum_starts, (sum_term, sum_factor) = self._sums.by_slot(genome.size)
        group_starts, (group_term,) = self._groups.by_slot(genome.size)
        pair_starts, (pair_term, pair_other, pair_relation) = self._pairs.by_slot(genome.size)
        ban_starts, (ban_term, ban_row) = self._bans.by_slot(genome.size)
        upset = max(1, int(np.ptp(genome.alphabet) * _UPSET))
        unit = np.where(np.arange(self.count) < pairs_end, 1, upset)
        return Terms(
            genome.value,
            _places(genome.rank),
            _places(pool_start),
            _places(pool_end),
            _places(on_board[(pool_end - pool_start)[on_board] > 1]),
            sums,
            pairs_end,
            upset,
            np.concatenate(self._levels),
            unit,
            sum_starts,
            _places(sum_term),
            sum_factor,
            group_starts,
            _places(group_term),
            pair_starts,
            _places(pair_term),
            _places(pair_other),
            _places(pair_relation),
            np.array(self._relations, dtype=np.int64),
            ban_starts,
            _places(ban_term),
            _places(ban_row),
            np.frombuffer(bytearray().join(self._banned), dtype=np.uint8),
        )


def _places(indices: Indices) -> Places:
    return indices.astype(np.uint32)

"""Equations that follow from a problem's own, and that propagation alone would not see.

They are rows as in `houses`. More are offered than will help, since a search mutes the idle ones.
"""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.model.cells import EMPTY, Board, Mask

from ..problem import Problem
from .houses import HouseSystem
from .network import ConstraintNetwork
from .store import as_flags

_LARGEST = 2**6  # coefficient
_SHORTER = 5
_SHORT = 7  # terms; a longer equation prunes only if its total is extreme
_LONGEST = 16
_EXTREME = 1.5  # standard deviations from the mean
_EXTREME_MERGED = 2.0
_SHORT_ELIMINATED = 4
_ORDERS = 3  # of elimination, each of which brings other short equations to light
_MOST_COMBINED = 64  # equations, for elimination and merging
_MOST_CELLS = 250_000  # of a matrix of equations
_MOST_SPREAD = 400  # variables, for a matrix of covariances


class Implications:
    """Each call gives equations that are new, the shortest first.

    Its `board` has the variables that are placed for good.
    """

    def __init__(self, network: ConstraintNetwork, houses: HouseSystem) -> None:
        self._network, self._houses = network, houses
        self._stated = _matrix(network.problem)
        self._known = np.concatenate([self._stated, houses.sums])

    def near(self, board: Board) -> Board:
        """The short ones that are soon found."""
        if not len(stated := _substituted(self._stated, board)):
            return stated
        rows = _leftovers(_substituted(self._houses.runs, board), stated)
        rows = rows[_lengths(rows) <= _SHORTER]
        # Elimination pays where the sums, and not the groups that differ, are the backbone.
        if len(self._network.problem.distincts) < len(stated) <= _MOST_COMBINED:
            rng = np.random.default_rng(0)
            orders = (rng.permutation(len(board)) for _ in range(_ORDERS))
            reduced = np.concatenate([_eliminated(stated, order) for order in orders])
            rows = np.concatenate([rows, reduced[_lengths(reduced) <= _SHORT_ELIMINATED]])
        return self._new(rows, board)

    def far(self, board: Board) -> Board:
        """Longer ones, and those that several sums make up together."""
        if not len(stated := _substituted(self._stated, board)):
            return stated
        sums = _substituted(self._houses.sums, board)
        rows = _leftovers(_substituted(self._houses.runs, board), stated)
        if not (self._network.is_latin and len(sums) and len(board) <= _MOST_SPREAD):
            return self._new(rows[_lengths(rows) <= _SHORT], board)
        spread, touching = _Spread(self._network), _combined(_overlaps(sums, stated) > 0, stated)
        rows = np.concatenate([rows, _shortened(touching, sums)])
        rows = rows[_lengths(rows) <= _LONGEST]
        rows = rows[(_lengths(rows) <= _SHORT) | _is_plain(rows) & spread.is_extreme(rows)]
        if len(stated) <= _MOST_COMBINED:
            rows = np.concatenate([rows, _shortened(spread.merged(stated), sums)])
        return self._new(rows, board)

    def _new(self, rows: Board, board: Board) -> Board:
        known = _substituted(self._known, board)
        # A mark may overflow, and two may be equal by chance: that only loses an equation.
        marks = np.abs(np.concatenate([known, rows]) @ np.arange(1, len(board) + 2) ** 7)
        firsts = np.unique(marks, return_index=True)[1] - len(known)
        rows = rows[np.sort(firsts[firsts >= 0])]
        lengths = _lengths(rows)
        rows = rows[lengths.argsort(kind="stable")[np.count_nonzero(lengths == 0) :]]
        self._known = np.concatenate([known, rows])
        return rows


def _matrix(problem: Problem) -> Board:
    """None where they are too many, and none whose numbers could overflow when combined."""
    equations = problem.equations if len(problem.equations) * problem.size <= _MOST_CELLS else []
    matrix = np.zeros((len(equations), problem.size + 1), dtype=np.int64)
    rows = np.arange(len(equations)).repeat([len(each.weights) for each in equations])
    weights = [*chain.from_iterable(each.weights.values() for each in equations)]
    matrix[rows, [*chain.from_iterable(each.weights for each in equations)]] = weights
    matrix[:, -1] = [each.total for each in equations]
    sizes = np.abs(matrix)
    return np.asarray(matrix[(sizes[:, :-1] <= _LARGEST).all(axis=1) & (sizes[:, -1] <= 2**50)])


def _substituted(rows: Board, board: Board) -> Board:
    placed = np.flatnonzero(board != EMPTY)
    if not placed.size:
        return rows
    rows = rows.copy()
    rows[:, -1] -= rows[:, placed] @ board[placed]
    rows[:, placed] = 0
    return rows


def _lengths(rows: Board) -> Board:
    return np.asarray((rows != 0)[:, :-1].sum(axis=1, dtype=np.int16))


def _is_plain(rows: Board) -> Mask:
    return np.asarray(np.abs(rows[..., :-1]).max(axis=-1) <= 1)


def _dots(rows: NDArray[Any], others: NDArray[Any]) -> NDArray[np.float64]:
    """Of each row with each other row, a row at a time: for more, BLAS would start slow threads."""
    return np.asarray((rows.astype(float)[:, None] @ others.T.astype(float))[:, 0])


def _overlaps(rows: Board, others: Board) -> NDArray[np.float64]:
    return _dots(rows[:, :-1], others[:, :-1])


def _combined(times: NDArray[Any], rows: Board) -> Board:
    """Each row of `times` says how often to take each of the rows. Floats are faster, if exact."""
    is_small = np.abs(rows).max(initial=0) < 2**32
    return np.asarray(_dots(times, rows.T).astype(np.int64) if is_small else times @ rows)


def _eliminated(stated: Board, order: Board) -> Board:
    """Gauss-Jordan elimination in whole numbers, for as long as they stay small."""
    rows, unused = stated.copy(), np.ones(len(stated), dtype=bool)
    for variable in order.tolist():
        pivots = np.flatnonzero(rows[:, variable] * unused)
        if not pivots.size:
            continue
        if np.abs(rows[:, :-1]).max() > _LARGEST or np.abs(rows[:, -1]).max() > 2**50:
            break
        pivot, unused[pivots[0]] = rows[pivots[0]].copy(), False
        rows = rows * pivot[variable] - rows[:, variable, None] * pivot
        rows[pivots[0]] = pivot
        rows //= np.gcd.reduce(rows, axis=1, keepdims=True).clip(min=1)
    return rows


def _leftovers(regions: Board, stated: Board) -> Board:
    """What a killer's solver calls innies and outies: regions less the sums that lie in them."""
    lengths, overlaps = np.abs(stated[:, :-1]).sum(axis=1), _overlaps(regions, stated)
    inside, mostly = overlaps == lengths, 2 * overlaps > lengths
    some, more = inside.any(axis=1), (mostly > inside).any(axis=1)
    taken = np.concatenate([inside[some], mostly[more]])
    whole: Board = np.concatenate([regions[some], regions[more]])
    return whole - _combined(taken, stated)


def _shortened(rows: Board, houses: Board) -> Board:
    """Add or take away houses for as long as that leaves fewer terms."""
    lengths, each = _lengths(houses), np.arange(len(rows))
    for _ in houses:
        overlaps = _overlaps(rows, houses)
        gains = 2 * np.abs(overlaps) - lengths
        best = gains.argmax(axis=1)
        times = np.sign(overlaps[each, best]).astype(np.int64) * (gains[each, best] > 0)
        if not times.any():
            break
        rows = rows - times[:, None] * houses[best]
    return rows


class _Spread:
    """How sums vary over random boards. Peers vary together less than others, since they differ."""

    def __init__(self, network: ConstraintNetwork) -> None:
        values, size = np.array(network.values), network.problem.size
        ranks = as_flags(network.candidates, len(values))
        self._means = ranks @ values / ranks.sum(axis=1)
        peers = as_flags(network.peers, size) / max(1, len(values) - 1)
        self._covariances = (np.eye(size) - peers) * values.var()

    def _deviations(self, rows: Board) -> NDArray[np.float64]:
        return np.asarray(rows[:, -1] - rows[:, :-1] @ self._means)

    def is_extreme(self, rows: Board) -> Mask:
        terms = rows[:, :-1].astype(float)
        variances = (_dots(terms, self._covariances) * terms).sum(axis=1).clip(min=1)
        return np.asarray(self._deviations(rows) ** 2 > _EXTREME**2 * variances)

    def merged(self, stated: Board) -> Board:
        """From each equation on, add the one with which the total is most extreme, beyond what the
        two would be if they were independent. So parallel diagonals with high totals come together.
        """
        terms, deviations = stated[:, :-1].astype(float), self._deviations(stated)
        covariances = _dots(_dots(terms, self._covariances), terms)
        # Those that share a term stay apart, and so none comes twice.
        touch, signs = _dots(np.abs(terms), np.abs(terms)), np.where(deviations < 0, -1, 1)
        covariances *= signs * signs[:, None]
        deviations, own = np.abs(deviations), covariances.diagonal()
        mixes, found = np.eye(len(stated), dtype=np.int64), [stated[:0]]
        while len(mixes):
            deviation, shared = (mixes @ deviations)[:, None], _dots(mixes, covariances)
            variance = (shared * mixes).sum(axis=1, keepdims=True).clip(min=1)
            scores = (deviation + deviations) ** 2 / (variance + own + 2 * shared).clip(min=1)
            gains = scores - deviation**2 / variance - deviations**2 / own.clip(min=1)
            gains[_dots(mixes, touch) > 0] = 0
            best, grows = gains.argmax(axis=1), gains.max(axis=1) > 1
            is_extreme = scores[np.arange(len(best)), best][grows] > _EXTREME_MERGED**2
            mixes[np.arange(len(best)), best] = 1
            mixes = mixes[grows]
            found.append(mixes[is_extreme] * signs @ stated)
        return np.concatenate(found)

"""`permutations`: try every way of giving values to the symbols, in dictionary order."""

from collections.abc import Iterator
from functools import lru_cache
from math import perm
from typing import cast

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Method, Options, Progress
from matrixpuzzles.types.cryptosum import Cryptosum

_CANDIDATES_PER_SLICE = 40_320
_CELLS_PER_SLICE = 200_000  # of the boards that the model checks in full
_WHOLE_SEARCH = 1_000  # slices
_SIEVING_LINES = 12
_MOST_CANDIDATES = 4_000_000


class Permutations(Method):
    name = "permutations"
    summary = "Tries the values for the symbols in dictionary order, and counts the failures."
    types = (Cryptosum.type_name,)
    supports = (object,)  # the model judges each candidate
    proves = True

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        if _count(cast(Cryptosum, puzzle)) > _MOST_CANDIDATES:
            return f"there are more than {_MOST_CANDIDATES:,} ways to give the symbols values"
        return None

    def share(self, puzzle: MatrixPuzzle) -> int:
        """People ask of a plain Cryptosum how many failed, so there it runs before all others."""
        return 0 if puzzle.active_rules else _WHOLE_SEARCH

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        trials = _Trials(cast(Cryptosum, puzzle))
        stride = 1 if options.watched else _CANDIDATES_PER_SLICE
        at_once = max(1, _CELLS_PER_SLICE // puzzle.origins.size)
        best, best_cost = None, None
        for first in range(0, trials.count, stride):
            keys = trials.keys(first, first + stride)
            errors = trials.errors(keys)
            hopeful = np.flatnonzero(errors == 0)
            for start in range(0, len(hopeful), at_once):
                if start:
                    yield Progress(best, best_cost, first + int(hopeful[start]))
                batch = hopeful[start : start + at_once]
                for winner in batch[puzzle.accepts(trials.boards(keys[batch]))].tolist():
                    yield Progress(trials.boards(keys[winner]), 0, first + winner + 1)
                    return
            nearest = trials.boards(keys[errors.argmin()])
            cost = puzzle.with_board(nearest).cost
            if cost and (best_cost is None or cost < best_cost):
                best, best_cost = nearest, cost
            yield Progress(best, best_cost, first + len(keys), current=trials.boards(keys[-1]))
        what = "values" if trials.values_rule else "digits"
        reason = f"None of the {trials.count:,} ways to give the symbols {what} meets every sum"
        reason += " and rule." if set(puzzle.active_rules) - {trials.values_rule} else "."
        yield Progress(best, best_cost, trials.count, Clash(reason))


def _count(puzzle: Cryptosum) -> int:
    """Exact up to `_MOST_CANDIDATES`."""
    free = len(puzzle.symbols) - np.unique(puzzle.symbol_indices[puzzle.pinned]).size
    length = min(free, _MOST_CANDIDATES.bit_length())
    if puzzle.allows_repeats:
        return int(puzzle.domain.count**length)
    taken = np.count_nonzero(puzzle.domain.contains(np.unique(puzzle.board[puzzle.pinned])))
    return perm(puzzle.domain.count - int(taken), length)


class _Trials:
    """The candidates in order."""

    def __init__(self, puzzle: Cryptosum) -> None:
        self.count, self.values_rule = _count(puzzle), puzzle.values_rule
        self._symbol_at, self._repeats = puzzle.symbol_indices, puzzle.allows_repeats
        symbols, pinned = puzzle.symbols, puzzle.pinned
        self._pins = np.zeros(len(symbols), dtype=np.int64)
        self._pins[self._symbol_at[pinned]] = puzzle.board[pinned]
        free = set(range(len(symbols))) - set(self._symbol_at[pinned].tolist())
        self._open = sorted(free, key=symbols.__getitem__)
        values = puzzle.domain.sorted() if free else self._pins
        self._values = values if self._repeats else np.setdiff1d(values, puzzle.board[pinned])
        self._equations = puzzle.pins_only().loosened().equations()[:_SIEVING_LINES]
        # Short numbers are several times as fast.
        largest = max(map(abs, [*puzzle.domain.span, *self._pins.tolist()])) * max(puzzle.shape)
        self._type = np.int16 if largest < 2**15 else np.int64

    def keys(self, first: int, beyond: int) -> Board:
        picks = _arrangements(len(self._values), len(self._open), self._repeats)[first:beyond]
        keys = np.tile(self._pins.astype(self._type)[:, None], len(picks))
        keys[self._open] = self._values.astype(self._type).take(picks.T)
        return cast(Board, keys.T)

    def errors(self, keys: Board) -> Board:
        """How far the first few lines are off, which weeds out nearly every key."""
        errors = np.zeros(len(keys), dtype=np.int64)
        for uses, wanted in self._equations:
            reached = sum(use * value for use, value in zip(uses, keys.T, strict=True) if use)
            errors += np.abs(np.subtract(reached, wanted, dtype=np.int64))
        return errors

    def boards(self, keys: Board) -> Board:
        return keys[..., self._symbol_at].astype(np.int64)


@lru_cache(maxsize=2)
def _arrangements(choices: int, length: int, repeats: bool) -> Board:
    """Every row of `length` numbers below `choices`, in dictionary order."""
    rows = np.zeros((1, 0), dtype=np.min_scalar_type(choices))
    for place in range(length):
        count = choices if repeats else choices - length + place + 1
        heads = np.arange(count, dtype=rows.dtype)[:, None, None]
        longer = np.empty((count, len(rows), place + 1), dtype=rows.dtype)
        longer[..., :1], longer[..., 1:] = heads, rows if repeats else rows + (rows >= heads)
        rows = longer.reshape(-1, place + 1)
    return cast(Board, rows)

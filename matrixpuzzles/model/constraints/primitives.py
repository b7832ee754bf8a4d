"""The five plainest constraints, which most rules reduce to and every general method takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cells import EMPTY, Board, Indices, Mask
from ..values import Values
from .constraint import Constraint, Reading, Violation
from .relations import PairTable, Relation


@dataclass(frozen=True)
class SumBalance:
    """For each group of a `Sum`: what it adds up to, and what it should."""

    sums: Board
    targets: Board
    complete: Mask  # no cell that the comparison rests on is empty
    broken: Mask  # the target is missed, or out of reach


@dataclass(eq=False)
class Sum(Constraint):
    """Each group adds up to `total` (one for all, or one each) plus the cells in `plus`.

    A cell that is listed twice counts twice. `span` bounds the values that a cell can take.

    >>> from matrixpuzzles.extend import Rows
    >>> rows = Sum(Rows((2, 2)), 5, span=(1, 4))
    >>> rows.errors(Reading(np.array([[1, 4], [1, 2]]))).tolist()
    [0, 2]
    """

    total: int | Board
    span: tuple[int, int]
    plus: Indices | None = None

    def errors(self, reading: Reading) -> Board:
        return np.asarray(np.abs(self._sums(reading) - self._targets(reading)))

    def balance(self, reading: Reading) -> SumBalance:
        """Each sum beside its target, as the edges of a board show them."""
        sums = self._sums(reading)
        targets = np.broadcast_to(self._targets(reading), sums.shape)
        if reading.is_full:
            return SumBalance(sums, targets, np.ones(sums.shape, dtype=bool), sums != targets)
        gaps = (~self.groups.take(reading.filled)).sum(axis=-1)
        plus_gaps = 0 if self.plus is None else int((~reading.filled.flat[self.plus]).sum())
        low, high = self.span
        need = targets - sums
        broken = (need < gaps * low - plus_gaps * high) | (need > gaps * high - plus_gaps * low)
        return SumBalance(sums, targets, gaps + plus_gaps == 0, broken)

    def culprits(self, reading: Reading) -> Mask:
        return self._whole_groups(self.balance(reading).broken)

    def mark(self, reading: Reading, mask: Mask) -> None:
        super().mark(reading, mask)
        if self.plus is not None and self.balance(reading).broken.any():
            mask.flat[self.plus] = True

    def violations(self, reading: Reading) -> Iterator[Violation]:
        balance = self.balance(reading)
        for group in np.flatnonzero(balance.broken).tolist():
            name, cells = self.groups.name(group), self.groups.members(group)
            reached, target = map(reading.say, (balance.sums[group], balance.targets[group]))
            if self.plus is not None:
                cells = np.concatenate([cells, self.plus])
                source = self._named(self.plus)
                target = f"{target} as in {source}" if balance.complete[group] else source
            if balance.complete[group]:
                yield self._violation(f"{name} adds up to {reached}, not {target}", cells)
            elif self.plus is None and 0 != balance.sums[group] == balance.targets[group]:
                yield self._violation(f"{name} has its {target} before it is full", cells)
            else:
                so_far = f"has {reached} and " if balance.sums[group] else ""
                yield self._violation(f"{name} {so_far}cannot come to {target}", cells)

    def _sums(self, reading: Reading) -> Board:
        return np.asarray(self.groups.take(reading.numbers).sum(axis=-1))

    def _targets(self, reading: Reading) -> Board:
        if self.plus is None:
            return np.asarray(self.total)
        flat = reading.numbers.reshape(*reading.board.shape[:-2], -1)
        return np.asarray(self.total + flat[..., self.plus].sum(axis=-1, keepdims=True))


@dataclass(eq=False)
class Different(Constraint):
    """The cells of each group all differ.

    >>> from matrixpuzzles.extend import Rows
    >>> rows = Different(Rows((2, 2)))
    >>> rows.errors(Reading(np.array([[1, 2], [3, 3]]))).tolist()
    [0, 1]
    """

    def errors(self, reading: Reading) -> Board:
        ordered = np.sort(self.groups.take(reading.board), axis=-1)
        return np.asarray(_repeats(ordered).sum(axis=-1))

    def culprits(self, reading: Reading) -> Mask:
        values = self.groups.take(reading.board)
        hits = np.zeros(values.shape, dtype=bool)
        ordered = np.sort(values, axis=-1)
        repeats = _repeats(ordered)
        for group in np.flatnonzero(repeats.any(axis=-1)):
            hits[group] = np.isin(values[group], ordered[group, 1:][repeats[group]])
        return hits

    def violations(self, reading: Reading) -> Iterator[Violation]:
        if not _repeats(np.sort(self.groups.take(reading.board), axis=-1)).any():
            return  # as is usual, and much sooner known
        hits = self.culprits(reading)
        for group in np.flatnonzero(hits.any(axis=-1)).tolist():
            for value, cells in _by_value(reading.board, self.groups.members(group)[hits[group]]):
                text = (
                    f"{self.groups.name(group)} holds {reading.say(value)} in {self._named(cells)}"
                )
                yield self._violation(text, cells)


@dataclass(eq=False)
class Allowed(Constraint):
    """Every cell holds one of `values`, and with `parity` set an even (0) or odd (1) one.

    >>> from matrixpuzzles.extend import Rows
    >>> rows = Allowed(Rows((2, 2)), Values.between(1, 3))
    >>> rows.errors(Reading(np.array([[1, 2], [3, 4]]))).tolist()
    [0, 1]
    """

    values: Values
    parity: int | None = None

    def admits(self, numbers: Board) -> Mask:
        """Which of the numbers a cell may hold."""
        listed = self.values.contains(numbers)
        return listed if self.parity is None else listed & (numbers % 2 == self.parity)

    def errors(self, reading: Reading) -> Board:
        return np.asarray(self.culprits(reading).sum(axis=-1))

    def culprits(self, reading: Reading) -> Mask:
        values = self.groups.take(reading.board)
        return np.asarray((values != EMPTY) & ~self.admits(values))

    def violations(self, reading: Reading) -> Iterator[Violation]:
        hits = self.culprits(reading)
        for group in np.flatnonzero(hits.any(axis=-1)).tolist():
            for cell in self.groups.members(group)[hits[group]][:, None]:
                text = (
                    f"{self._named(cell)} may not hold {reading.say(reading.board.flat[cell[0]])}"
                )
                yield self._violation(text, cell)


@dataclass(eq=False)
class Pair(Constraint):
    """Each group is two cells, whose values stand in a relation.

    >>> from matrixpuzzles.extend import Rows
    >>> rows = Pair(Rows((2, 2)), Relation("be equal", 0, 0))
    >>> rows.errors(Reading(np.array([[1, 1], [3, 4]]))).tolist()
    [0, 1]
    """

    relation: Relation | PairTable

    @property
    def form(self) -> type:
        return PairTable if isinstance(self.relation, PairTable) else type(self)

    def errors(self, reading: Reading) -> Board:
        values = self.groups.take(reading.numbers)
        broken = ~self.relation.holds(values[..., 0], values[..., 1])
        if not reading.is_full:
            broken &= self.groups.take(reading.filled).all(axis=-1)
        return broken.astype(np.int64)

    def culprits(self, reading: Reading) -> Mask:
        return np.repeat(self.errors(reading)[:, None] > 0, 2, axis=1)

    def violations(self, reading: Reading) -> Iterator[Violation]:
        for group in np.flatnonzero(self.errors(reading)).tolist():
            cells = self.groups.members(group)
            first, second = map(reading.say, reading.board.flat[cells])
            text = (
                f"{self._named(cells)} must {self.relation.wanted}, but hold {first} and {second}"
            )
            yield self._violation(text, cells)


@dataclass(eq=False)
class Stock(Constraint):
    """Each group holds exactly `values`, each as often as it is listed.

    >>> from matrixpuzzles.extend import Everything
    >>> stock = Stock(Everything((2, 2)), Values.between(1, 4))
    >>> stock.errors(Reading(np.array([[1, 2], [3, 3]]))).tolist()
    [1]
    """

    values: Values

    @cached_property
    def supply(self) -> tuple[Board, Board]:
        """The different values in ascending order, and how many there are of each."""
        if self.values.is_run:
            return self.values.sorted(), np.broadcast_to(np.int64(1), self.values.count)
        return np.unique(self.values.sorted(), return_counts=True)

    def errors(self, reading: Reading) -> Board:
        held, missing = self.groups.take(reading.board), abs(self.values.count - self.groups.length)
        if held.ndim > 2 and not missing:
            return np.asarray((np.sort(held, axis=-1) != self.values.sorted()).sum(axis=-1))
        groups = held.reshape(-1, held.shape[-1])
        surplus = [self._surplus(_filled(group, reading)) + missing for group in groups]
        return np.reshape(surplus, held.shape[:-1]).astype(np.int64)

    def culprits(self, reading: Reading) -> Mask:
        held = self.groups.take(reading.board)
        hits = np.zeros(held.shape, dtype=bool)
        for group, marks in zip(held, hits, strict=True):
            values = _filled(group, reading)
            if self._surplus(values):
                wrong = ~self.values.contains(values)
                ranks, excess = self._excess(values[~wrong])
                wrong[~wrong] = (excess > 0)[ranks]
                marks[group != EMPTY] = wrong
        return hits

    def violations(self, reading: Reading) -> Iterator[Violation]:
        hits = self.culprits(reading)
        for group in np.flatnonzero(hits.any(axis=-1)).tolist():
            for value, cells in _by_value(reading.board, self.groups.members(group)[hits[group]]):
                said, where = reading.say(value), self._named(cells)
                if value in self.values:
                    yield self._violation(f"{said} is used too often, in {where}", cells)
                else:
                    yield self._violation(f"{said} in {where} is not one of the values", cells)

    def _surplus(self, values: Board) -> int:
        """How many of the values the stock cannot supply."""
        if not values.size:
            return 0
        low, high = self.values.low, self.values.high
        if self.values.is_run and low <= values.min() <= values.max() <= high:
            offset = 0 if 0 <= low <= values.size else low  # which mostly saves a copy
            seen = np.zeros(high + 1 - offset, dtype=bool)
            seen[values - offset if offset else values] = True
            return values.size - int(np.count_nonzero(seen))
        listed = values[self.values.contains(values)]
        return values.size - listed.size + int(self._excess(listed)[1].clip(min=0).sum())

    def _excess(self, listed: Board) -> tuple[Indices, Board]:
        """Each value's rank in the stock, and for each rank its uses less its supply."""
        if self.values.is_run:
            ranks = listed - self.values.low
            return ranks, np.bincount(ranks) - 1
        distinct, supply = self.supply
        ranks = np.searchsorted(distinct, listed)
        return ranks, np.bincount(ranks, minlength=supply.size) - supply


def _filled(group: Board, reading: Reading) -> Board:
    return group if reading.is_full else group[group != EMPTY]


def _repeats(ordered: Board) -> Mask:
    return np.asarray((ordered[..., 1:] == ordered[..., :-1]) & (ordered[..., 1:] != EMPTY))


def _by_value(board: Board, cells: Indices) -> Iterator[tuple[int, Indices]]:
    cells = cells[np.argsort(board.flat[cells], kind="stable")]
    values, starts, counts = np.unique(board.flat[cells], return_index=True, return_counts=True)
    for value, start, count in zip(values, starts, counts, strict=True):
        yield int(value), cells[start : start + count]

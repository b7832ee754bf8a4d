"""`construction`: squares by formula, fitted to a few pins.

Most-perfect and bordered ones have modules of their own. For the others, a square of 0 to n² - 1
is n times a square of high digits plus one of low digits. Each of the two is made to have right
lines on its own, and together they hold every pair of digits once.
"""

from collections.abc import Iterator
from math import gcd

import numpy as np

from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.types.magic_square import MagicSquare

from ..incumbent import Incumbent
from . import bordered, most_perfect
from .arrays import Ints
from .traits import border_rule, progression

_TRIES = 30
_MOST_RUNS = 150
_CELLS_PER_STEP = 300_000


def steps(square: MagicSquare, incumbent: Incumbent, seed: int) -> Iterator[int]:
    """End without a board if the pins fit none of the patterns that are tried."""
    order, choices = square.size, np.random.default_rng((seed, 0))
    first, step = progression(square) or (0, 1)
    if border_rule(square) or square.rule("most-perfect"):
        yield from _built(square, incumbent, _firsts(square, first, step), step, choices)
        return
    rows, columns = np.divmod(np.flatnonzero(square.pinned), order)
    ranks, remainders = np.divmod(square.board[rows, columns] - first, step)
    if remainders.any() or ((ranks < 0) | (ranks >= order * order)).any():
        return
    kind = _OddPattern if order % 2 else _DoublyEvenPattern
    pattern = kind(order, bool(square.rule("pandiagonal")), bool(square.rule("associative")))
    for _ in range(_TRIES):
        incumbent.tested += 1
        if pattern.fit(rows, columns, ranks, choices):
            break
        yield 300_000
    else:
        return
    every, board = np.arange(order), np.empty(square.shape, dtype=np.int64)
    for band in np.array_split(every, order * order // _CELLS_PER_STEP + 1):
        board[band] = first + step * pattern.ranks(band[:, None], every)
        yield 30 * band.size * order
    incumbent.offer(board, 0)


def _firsts(square: MagicSquare, first: int, step: int) -> Iterator[int]:
    """Where the run of values may begin. If the rules leave that open, the pins narrow it down."""
    pins, run = square.board[square.pinned], step * np.arange(square.size**2)
    tried = [first]
    if square.total is None and pins.size:
        tried = list(range(int(pins.max() - run[-1]), int(pins.min()) + 1, step)[:_MOST_RUNS])
    for each in tried:
        if np.isin(pins, each + run).all() and square.domain.contains(each + run).all():
            yield each


def _built(
    square: MagicSquare,
    incumbent: Incumbent,
    firsts: Iterator[int],
    step: int,
    choices: np.random.Generator,
) -> Iterator[int]:
    build = bordered.build if border_rule(square) else most_perfect.build
    cells = np.flatnonzero(square.pinned)
    for first in firsts:
        ranks = (square.board.take(cells) - first) // step
        pins = dict(zip(cells.tolist(), ranks.tolist(), strict=True))
        built = yield from build(square.size, pins, choices)
        if isinstance(built, np.ndarray):
            incumbent.offer(first + step * built, 0)
            return
        if built and square.stock_sum is not None and not square.rule("semi-magic"):
            incumbent.clash = Clash(built)
        yield 30 * square.board.size


class _DigitPattern:
    def __init__(self, order: int, pandiagonal: bool, associative: bool) -> None:
        self.order, self.pandiagonal, self.associative = order, pandiagonal, associative


class _OddPattern(_DigitPattern):
    """A digit is the label of `row + slope * column`, from the centre and modulo the order."""

    def fit(self, rows: Ints, columns: Ints, ranks: Ints, choices: np.random.Generator) -> bool:
        order = self.order
        slopes = [each for each in choices.permutation(order).tolist() if self._suits(each)]
        self._digits: list[tuple[int, Ints]] = []
        for digits in np.divmod(ranks, order):
            for slope in slopes[:20]:
                labels = self._labels(0 if self.associative else int(choices.integers(order)))
                if self._relabel(labels, self._places(slope, rows, columns), digits):
                    self._digits.append((slope, labels))
                    slopes = [each for each in slopes if gcd(each - slope, order) == 1]
                    break
        return len(self._digits) == 2

    def ranks(self, rows: Ints, columns: Ints) -> Ints:
        high, low = (labels[self._places(slope, rows, columns)] for slope, labels in self._digits)
        return self.order * high + low

    def _suits(self, slope: int) -> bool:
        """Whether each line meets every label, or else every third one."""
        on_diagonals = gcd(slope * slope - 1, self.order)
        return gcd(slope, self.order) == 1 and (on_diagonals in (1, 3) or not self.pandiagonal)

    def _places(self, slope: int, rows: Ints, columns: Ints) -> Ints:
        centre = self.order // 2
        return (rows - centre + slope * (columns - centre)) % self.order

    @property
    def _classes(self) -> int:
        return 3 if self.pandiagonal and self.order % 3 == 0 else 1

    def _labels(self, shift: int) -> Ints:
        """Digits by place: opposite places are complementary, and each class has its fair sum."""
        order, half = self.order, self.order // 2
        offsets = (np.arange(order) + half) % order - half
        if self._classes == 3:
            offsets[1::3] = balanced = _signed_with_zero_sum(order // 3)
            offsets[2::3] = -balanced[::-1]
            rest = np.setdiff1d(np.arange(1, half + 1), np.abs(balanced))
            offsets[3::3] = np.concatenate([rest, -rest[::-1]])
        return np.roll(offsets + half, shift)

    def _relabel(self, labels: Ints, places: Ints, digits: Ints) -> bool:
        """Bring the digits to their places by swaps that keep the labels' properties."""
        settled = {0} if self.associative else set()
        for place, digit in zip(map(int, places), digits, strict=True):
            source = int(np.argmax(labels == digit))
            if source != place:
                if settled & {place, source} or (place - source) % self._classes:
                    return False
                labels[[place, source]] = labels[[source, place]]
                if self.associative and (place + source) % self.order:
                    labels[[-place, -source]] = labels[[-source, -place]]
            settled |= {place, -place % self.order} if self.associative else {place}
        return True


def _signed_with_zero_sum(count: int) -> Ints:
    """An odd count of small numbers of different sizes that add up to 0."""
    start = [1, 2, -3] if count % 4 == 3 else [-1, 2, -3, -4, 6]
    fours = np.arange(7, 7 + count - len(start))
    fours -= 3 * (count % 4 == 3)
    return np.concatenate([start, fours * np.resize([1, -1, -1, 1], fours.size)])


class _DoublyEvenPattern(_DigitPattern):
    """One row of high digits alternates with its complement; the low digits are the transpose."""

    def fit(self, rows: Ints, columns: Ints, ranks: Ints, choices: np.random.Generator) -> bool:
        highs, lows = np.divmod(ranks, self.order)
        self._highs = self._digits(columns, self._complement(highs, rows % 2), choices)
        self._lows = self._digits(rows, self._complement(lows, columns % 2), choices)
        self._down = self._right = 0
        if not self.associative and not np.array_equal(self.ranks(rows, columns), ranks):
            # A pandiagonal square may be rolled, which fits any one pin.
            row, column = self._find(int(ranks[0]))
            self._down, self._right = row - int(rows[0]), column - int(columns[0])
        return np.array_equal(self.ranks(rows, columns), ranks)

    def ranks(self, rows: Ints, columns: Ints) -> Ints:
        order = self.order
        rows, columns = (rows + self._down) % order, (columns + self._right) % order
        high = self._complement(self._highs[columns], rows % 2)
        return order * high + self._complement(self._lows[rows], columns % 2)

    def _complement(self, digits: Ints, where: Ints) -> Ints:
        return np.where(where, self.order - 1 - digits, digits)

    def _digits(self, places: Ints, digits: Ints, choices: np.random.Generator) -> Ints:
        """A row with the fair sum in its even places and its odd ones, near the digits given."""
        middle = self.order // 2
        sizes, flipped = np.arange(middle), np.resize([False, True, True, False], middle)
        if middle % 4:
            flipped = np.concatenate([[True, True, True, False, True, False], flipped[:-6]])
        flipped ^= choices.random() < 0.5
        half = choices.permutation(np.where(flipped, middle - 1 - sizes, middle + sizes))
        if self.associative:
            places = np.minimum(places, self.order - 1 - places)
        else:
            places, digits = places % middle, self._complement(digits, places // middle)
        for place, digit in dict(zip(places.tolist(), digits.tolist(), strict=True)).items():
            source = int(np.argmax(half == digit))
            half[[place, source]] = half[[source, place]]
        return np.append(half, half[::-1] if self.associative else self.order - 1 - half)

    def _find(self, rank: int) -> tuple[int, int]:
        high, low = divmod(rank, self.order)
        columns = np.flatnonzero(np.isin(self._highs, [high, self.order - 1 - high]))
        rows = np.flatnonzero(np.isin(self._lows, [low, self.order - 1 - low]))
        row, column = np.argwhere(self.ranks(rows[:, None], columns) == rank)[0]
        return int(rows[row]), int(columns[column])

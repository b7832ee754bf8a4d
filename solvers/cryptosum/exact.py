"""`exact` for wide ranges: solve the sums in whole numbers, and search only what they leave."""

from collections.abc import Iterator
from itertools import chain
from math import prod
from random import Random
from typing import TypeAlias, cast

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.constraints.constraint import Clash
from matrixpuzzles.model.lattice import Lattice
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Method, Options, Progress, Tally
from matrixpuzzles.search.registry import EXACT
from matrixpuzzles.types.cryptosum import DIGITS, MOST_ELIMINATED, Cryptosum

Box: TypeAlias = list[tuple[int, int]]  # for each step, the least and the most times it is taken

_MOST_FREEDOMS = 8
_POINTS_AT_ONCE = 2_000
_CELLS_PER_SLICE = 500_000  # of the boards that are handed on
_TERMS_PER_SLICE = 20_000
_NARROW = 8  # a side of a box that is cut first, since it may fail whatever the wide ones hold
_ROUNDS = 4
_LARGEST = 2**62 // _POINTS_AT_ONCE  # of a number that may be added so often in 64 bits


class Elimination(Method):
    name = EXACT
    summary = "Solves the sums as equations in whole numbers, and searches what they leave open."
    types = (Cryptosum.type_name,)
    priority = 1
    proves = counts = counts_unaided = True

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        """The general engine takes what is refused here."""
        puzzle = cast(Cryptosum, puzzle)
        size, values = len(puzzle.symbols), puzzle.domain.count
        if puzzle.active_rules != (puzzle.values_rule,) or values <= DIGITS.count:
            return "it is for more than nine values, and no other rule"
        if not 0 < size <= MOST_ELIMINATED:
            return "it has too many symbols"
        weights = np.array([[0] * size, *(each for each, _ in puzzle.equations())])
        if size - np.linalg.matrix_rank(weights) > _MOST_FREEDOMS:
            return "the sums leave too many symbols open"
        return None

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 50

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        space = _Space(cast(Cryptosum, puzzle))
        for keys in space.keys(Random(options.seed)):
            if len(keys):
                yield Progress(space.boards(keys[0]), 0, space.tested)
                return
            yield Progress(tested=space.tested)
        reason = "No values give every line its sum."
        if space.lattice is None and space.stride == 1:
            reason = "No whole numbers at all give every line its sum."
        yield Progress(tested=space.tested, clash=Clash(reason))

    def enumerate(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        space, found = _Space(cast(Cryptosum, puzzle)), 0
        at_once = max(1, _CELLS_PER_SLICE // puzzle.board.size)
        for keys in space.keys(Random(options.seed)):
            wanted = keys[: None if limit is None else limit - found]
            for start in range(0, max(1, len(wanted)), at_once):
                part = wanted[start : start + at_once]
                yield Tally(len(part), space.boards(part) if keep else None)
            if (found := found + len(wanted)) == limit:
                return


class _Space:
    """The keys that meet the sums.

    They are points of a lattice, counted in strides from the least value. Boxes of it are narrowed
    and halved until they are small enough to list, so the work grows with the log of the range.
    """

    def __init__(self, puzzle: Cryptosum) -> None:
        self._values, self._differ = puzzle.domain, not puzzle.allows_repeats
        self._symbol_at, size = puzzle.symbol_indices, len(puzzle.symbols)
        low, high = self._values.span
        self.stride = self._values.step
        equations = [
            ([self.stride * each for each in weights], total - low * sum(weights))
            for weights, total in puzzle.equations()
        ]
        # No weight is negative, so each total limits its symbols.
        self._tops = [
            min([(high - low) // self.stride, *(t // w[at] for w, t in equations if w[at])])
            for at in range(size)
        ]
        lattice = Lattice.solving(size, equations)
        self.lattice = lattice and lattice.reduced([top // 2 for top in self._tops])
        self.tested = 0

    def boards(self, keys: Board) -> Board:
        return keys[..., self._symbol_at]

    def keys(self, rng: Random) -> Iterator[Board]:
        """Each once, in slices that may be empty."""
        if self.lattice is None or min(self._tops) < 0:
            return
        origin, steps = self.lattice.origin, self.lattice.steps
        forms = list(zip(origin, *steps, strict=True))
        if self._differ and len(set(forms)) < len(forms):
            return
        bounds = _Bounds(self.lattice, self._tops, self._differ)
        stack, work = [bounds.whole()], 0
        while stack:
            box = bounds.narrowed(stack.pop())
            work += bounds.terms
            self.tested += 1
            if box is not None and prod(b - a + 1 for a, b in box) <= _POINTS_AT_ONCE:
                work += _TERMS_PER_SLICE // 50
                if len(keys := self._listed(self.lattice, box)):
                    yield keys
            elif box is not None:
                halves = rng.sample(_halves(box), 2)
                stack += sorted(halves, key=bounds.miss, reverse=True)
            if work >= _TERMS_PER_SLICE:
                work = 0
                yield np.empty((0, len(origin)), dtype=np.int64)

    def _listed(self, lattice: Lattice, box: Box) -> Board:
        corner = _point(lattice, [low for low, _ in box])
        moves = [
            (step, b - a + 1) for step, (a, b) in zip(lattice.steps, box, strict=True) if a < b
        ]
        is_huge = max(map(abs, chain(corner, *(step for step, _ in moves)))) > _LARGEST
        kind = object if is_huge else np.int64
        points = np.array([corner], dtype=kind)
        for step, count in moves:
            shifts = np.outer(np.arange(count), np.array(step, dtype=kind))
            points = (points[:, None] + shifts).reshape(-1, len(corner))
        self.tested += len(points) - 1
        points = points[((points >= 0) & (points <= self._tops)).all(axis=1)]
        keys = self._values.low + self.stride * points.astype(np.int64)
        keys = keys[self._values.contains(keys).all(axis=1)]
        return keys[np.diff(np.sort(keys)).all(axis=1)] if self._differ else keys


class _Bounds:
    """Keeps each symbol between 0 and its top, by interval arithmetic on a box."""

    def __init__(self, lattice: Lattice, tops: list[int], differ: bool) -> None:
        self._lattice, self._tops, self._differ = lattice, tops, differ
        self._rows = [
            (start, top, [(at, weight) for at, weight in enumerate(weights) if weight])
            for top, start, *weights in zip(tops, lattice.origin, *lattice.steps, strict=True)
        ]
        self.terms = _ROUNDS * sum(1 + len(terms) for _, _, terms in self._rows)

    def whole(self) -> Box:
        """It is twice as wide as floats say that it must be."""
        if not self._lattice.steps:
            return []
        steps = np.array(self._lattice.steps, dtype=float)
        lengths = np.linalg.norm(steps, axis=1)  # they may differ by more than floats can tell
        inverse = np.linalg.pinv(steps / lengths[:, None]) / lengths
        farthest = [float(max(abs(start), abs(top - start))) for start, top, _ in self._rows]
        return [(-2 * int(each) - 2, 2 * int(each) + 2) for each in farthest @ np.abs(inverse)]

    def narrowed(self, box: Box) -> Box | None:
        """None if it holds no key."""
        for _ in range(_ROUNDS):
            before, fixed = list(box), []
            for start, top, terms in self._rows:
                least = start + sum(weight * box[at][weight < 0] for at, weight in terms)
                most = start + sum(weight * box[at][weight > 0] for at, weight in terms)
                if most < 0 or least > top:
                    return None
                fixed += [least] * (least == most)
                for at, weight in terms if least < 0 or most > top else ():
                    rise, fall = (top - least) // abs(weight), most // abs(weight)
                    up, down = (rise, fall) if weight > 0 else (fall, rise)
                    low, high = box[at]
                    box[at] = low, high = max(low, high - down), min(high, low + up)
                    if low > high:
                        return None
            if self._differ and len(set(fixed)) < len(fixed):
                return None
            if box == before:
                break
        return box

    def miss(self, box: Box) -> int:
        """How far its middle is out of bounds."""
        point = _point(self._lattice, [(low + high) // 2 for low, high in box])
        return sum(max(0, -each, each - top) for each, top in zip(point, self._tops, strict=True))


def _point(lattice: Lattice, times: list[int]) -> list[int]:
    return [
        start + sum(map(int.__mul__, weights, times))
        for start, *weights in zip(lattice.origin, *lattice.steps, strict=True)
    ]


def _halves(box: Box) -> list[Box]:
    widths = {at: high - low for at, (low, high) in enumerate(box) if low < high}
    pick = min if min(widths.values()) < _NARROW else max
    at = pick(widths, key=widths.__getitem__)
    low, high = box[at]
    sides = (low, (low + high) // 2), ((low + high) // 2 + 1, high)
    return [[*box[:at], side, *box[at + 1 :]] for side in sides]

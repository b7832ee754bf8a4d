"""Hints on a Cryptosum as on simultaneous equations, which need no candidates."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd

import numpy as np

from ..model.cells import EMPTY, Indices, cells_at, in_words
from ..model.puzzle import MatrixPuzzle
from ..types.cryptosum import MOST_ELIMINATED, Cryptosum
from .step import Candidate, Step

_MOST_LINES = 6  # that a person would combine


@dataclass(frozen=True)
class _Equation:
    weights: dict[int, int]  # of the empty symbols
    total: int
    lines: dict[str, int]  # how often each was taken

    def without(self, symbol: int, other: "_Equation") -> "_Equation":
        common = gcd(self.weights[symbol], other.weights[symbol])
        mine, theirs = other.weights[symbol] // common, -self.weights[symbol] // common
        weights = {
            each: mine * self.weights.get(each, 0) + theirs * other.weights.get(each, 0)
            for each in self.weights | other.weights
        }
        lines = {
            each: mine * self.lines.get(each, 0) + theirs * other.lines.get(each, 0)
            for each in self.lines | other.lines
        }
        common = gcd(*lines.values())
        return _Equation(
            {each: weight // common for each, weight in weights.items() if weight},
            (mine * self.total + theirs * other.total) // common,
            {each: times // common for each, times in lines.items() if times},
        )


def eliminated(puzzle: MatrixPuzzle) -> Step | None:
    """The value of a symbol that a few lines isolate. The board must have a solution."""
    if not isinstance(puzzle, Cryptosum) or len(puzzle.symbols) > MOST_ELIMINATED:
        return None
    members, equations, indices = dict[str, Indices](), [], puzzle.symbol_indices
    for name, cells, total in puzzle.each_line():
        held = puzzle.board.take(cells)
        if isinstance(total, int) and (held == EMPTY).any():
            symbols, counts = np.unique(indices.take(cells[held == EMPTY]), return_counts=True)
            weights = dict(zip(symbols.tolist(), counts.tolist(), strict=True))
            equations.append(_Equation(weights, total - int(held[held != EMPTY].sum()), {name: 1}))
            members[name] = cells
    single = (each for each in _combinations(equations) if len(each.weights) == 1)
    found = min(
        single, key=lambda each: (len(each.lines), max(map(abs, each.lines.values()))), default=None
    )
    if found is None:
        return None
    return _step(puzzle, found, np.concatenate([members[name] for name in found.lines]))


def _combinations(equations: list[_Equation]) -> Iterator[_Equation]:
    """Each line, each pair where they are few, and what Gauss-Jordan elimination passes."""
    yield from equations
    for index, first in enumerate(equations[: 4 * _MOST_LINES]):
        for second in equations[:index]:
            yield from (
                first.without(each, second) for each in first.weights if each in second.weights
            )
    waiting, done = list(equations), list[_Equation]()
    while waiting := [each for each in waiting if each.weights and len(each.lines) <= _MOST_LINES]:
        pivot = min(waiting, key=lambda each: (len(each.weights), len(each.lines)))
        waiting.remove(pivot)
        symbol = min(pivot.weights, key=lambda each: abs(pivot.weights[each]))
        for some in (waiting, done):
            some[:] = [e.without(symbol, pivot) if symbol in e.weights else e for e in some]
            yield from (each for each in some if len(each.lines) <= _MOST_LINES)
        done.append(pivot)


def _step(puzzle: Cryptosum, found: _Equation, cells: Indices) -> Step:
    ((index, weight),) = found.weights.items()
    symbol, sign, value = puzzle.symbols[index], 1 if weight > 0 else -1, found.total // weight
    times = sorted(
        ((sign * each, name) for name, each in found.lines.items()), key=lambda t: t[0] < 0
    )
    terms = " ".join(
        f"{'+' if each > 0 else '−'} {_times(abs(each), name)}" for each, name in times
    )
    placed = ", less what is placed," * bool((puzzle.board.take(cells) != EMPTY).any())
    area = cells_at(np.unique(cells), puzzle.shape)
    return Step(
        "Elimination" if times[1:] else "Last in a sum",
        f"Look at {in_words([name for _, name in times])}.",
        f"Taking {terms.removeprefix('+ ')}{placed} leaves {_times(abs(weight), symbol)} = "
        f"{sign * found.total}. So {symbol} is {value}.",
        rating=1.1 + 0.6 * (len(times) - 1),
        area=area,
        cells=area,
        place=tuple(Candidate(at, value) for at in cells_at(puzzle.cells_of(symbol), puzzle.shape)),
    )


def _times(count: int, name: str) -> str:
    return name if count == 1 else f"{count}×{name}"

"""Cryptosums: scatter the values, and keep the grid if its sums pin them down."""

from collections.abc import Sequence
from random import Random
from string import ascii_uppercase
from typing import cast

import numpy as np

from ..errors import PuzzleError, quoted
from ..logic.masks.backtracking import solutions
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..model.puzzle import MatrixPuzzle, Sizes
from ..model.values import stretch_around
from ..search.job import Work
from ..types.cryptosum import DIGITS, Cryptosum
from .offer import Offer, Order

_EFFORT = 300_000
_MOST_LISTED = 100_000


def _attempt(order: Order, rng: Random) -> Work[MatrixPuzzle | None]:
    kind, count = cast(type[Cryptosum], order.type), order.size**2
    used = _values(cast(Cryptosum, order.blank(order.rules)), rng)
    indices = list(range(len(used)))
    scattered = rng.sample(indices + rng.choices(indices, k=count - len(used)), count)
    letters = dict(zip(dict.fromkeys(scattered), ascii_uppercase, strict=False))
    places = np.reshape(scattered, (order.size, order.size))
    symbols = [[letters[index] for index in row] for row in places.tolist()]
    rows, columns = (np.take(used, places).sum(axis).tolist() for axis in (1, 0))
    puzzle = kind(symbols, rows, columns, order.rules)
    if np.linalg.matrix_rank([weights for weights, _ in puzzle.equations()]) == len(used):
        return puzzle  # the sums alone fix every symbol
    if order.rules or not (layout := Layout.of(puzzle)):
        return None
    found = yield from solutions(Position.empty(layout), 2, _EFFORT)
    return puzzle if found and len(found) == 1 else None


def _values(blank: Cryptosum, rng: Random) -> list[int]:
    """One for each symbol. Own values get no more symbols than the sums alone can fix."""
    for rule in (each for each in blank.active_rules if each is not blank.values_rule):
        raise PuzzleError(
            f"a new Cryptosum takes a rule on its values, but not {quoted(rule.text)}"
        )
    if not blank.values_rule:
        return rng.sample(DIGITS.sorted().tolist(), min(blank.size**2, DIGITS.count))
    values, count = blank.domain, min(2 * blank.size - 1, DIGITS.count)
    if values.is_run:
        pool: Sequence[int] = range(values.low, values.high + 1)
    else:
        pool = stretch_around(values, values.low, _MOST_LISTED).tolist()
    if blank.allows_repeats:
        return rng.choices(pool, k=count)
    return rng.sample(pool, min(count, len(pool)))


OFFER = Offer(_attempt, Sizes(2, 4, 30), takes_rules=True)

"""Magic squares: a random one, less the cells that it can spare."""

from random import Random
from typing import cast

import numpy as np

from ..errors import PuzzleError
from ..model.puzzle import MatrixPuzzle, Sizes
from ..search.job import Work
from ..types.magic_square import MagicSquare
from .offer import Offer, Order, solved
from .unrated_givens import GIVEN_BACK, spared


def _attempt(order: Order, rng: Random) -> Work[MatrixPuzzle | None]:
    square = yield from solved(_blank(order), rng.getrandbits(32))
    if order.size == 3 or order.rules:  # where a formula may give the same square every time
        turned = square.with_board(np.rot90(square.board[:: rng.choice((1, -1))], rng.randrange(4)))
        square = turned if turned.is_solved else square
    puzzle = yield from spared(square, order.level, rng)
    if puzzle.is_full:
        raise PuzzleError("no cell was found that the rules would fix if it were empty")
    return puzzle


def _blank(order: Order) -> MatrixPuzzle:
    """A total that is too high for 1 to n² brings the numbers that it needs."""
    blank = cast(MagicSquare, order.blank(order.rules))
    if not blank.values_rule and (total := blank.total or 0) > (blank.stock_sum or 0):
        highest = 2 * total // (order.size * blank.unit.parts) + 1
        blank.add_rule(f"values from 1-{highest}")
    return blank


OFFER = Offer(
    _attempt, Sizes(3, 4, 8), levels=tuple(GIVEN_BACK), usual_level="medium", takes_rules=True
)

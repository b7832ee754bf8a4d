"""New puzzles of a saved type: its empty board is filled, and then carved."""

from random import Random

from ..errors import PuzzleError, quoted
from ..logic.review import drive
from ..model.cells import Shape
from ..model.puzzle import MatrixPuzzle
from ..saved_types import SavedType
from ..search.job import Work
from .from_solution import Carve, levels_for
from .offer import Offer, Order
from .symmetry import SYMMETRIES

_ATTEMPTS = 8  # each of which tries many times on one solution


def offer_of_saved(saved: SavedType, shape: Shape | None) -> Offer:
    """For one shape, since that decides whether the hints can rate the board."""
    blank = saved.new(shape)
    if blank.geometry.awaits_regions:
        raise PuzzleError(
            f"there is no generator for {quoted(saved.name)}, whose regions are still to be painted"
        )
    return Offer(
        _attempt,
        blank.sizes,
        levels=levels_for(blank),
        symmetries=tuple(SYMMETRIES),
        attempt_limit=lambda order: _ATTEMPTS,
        is_square=False,
        takes_rules=True,
        saved=saved,
    )


def _attempt(order: Order, rng: Random) -> Work[MatrixPuzzle | None]:
    carve = Carve(order.blank(order.rules), order.level, order.symmetry, rng.getrandbits(32))
    yield from drive(carve)
    return carve.puzzle if carve.puzzle.about.level == order.level else None

"""Sudoku: give cells until it is easy, then take givens away until it has the level."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from random import Random

from ..logic.deduction import LEVELS, easiest_step, level_of
from ..logic.masks.bits import bits, lowest, union
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..logic.masks.trial import singles, solutions
from ..model.cells import EMPTY, Cell
from ..model.puzzle import MatrixPuzzle, Sizes
from ..search.job import Work
from .recipe import Offer, Order
from .variants import VARIANTS

_NAMES = tuple(LEVELS)
_EASY_SHARE = 0.42  # of the cells, given: fewer are tedious even where singles suffice
_SMALL = 6
_ROUNDS = 12  # on one full grid; a killer needs other cages instead
_EFFORT_PER_CELL = 600  # to prove one solution; a given that takes more to spare is kept

# Each gives the cells that are given together with (row, column), where `last` is size - 1.
_SYMMETRIES: dict[str, Callable[[int, int, int], set[Cell]]] = {
    "none": lambda r, c, last: {(r, c)},
    "rotational": lambda r, c, last: {(r, c), (last - r, last - c)},
    "mirror": lambda r, c, last: {(r, c), (r, last - c)},
    "diagonal": lambda r, c, last: {(r, c), (c, r)},
}


def _attempt(order: Order, rng: Random) -> Work[MatrixPuzzle | None]:
    filled = yield from VARIANTS[order.variant](order, rng)
    layout = Layout.of(filled) if filled else None
    if filled is None or layout is None:
        return None
    solution, empty = layout.nodes_on(filled.board), Position.empty(layout)
    orbits = [solution & cells for cells in _orbits(layout, order)]
    rng.shuffle(orbits)
    givens = yield from _givens(empty, orbits, order, rng)
    return None if givens is None else filled.with_pins(layout.board(givens) != EMPTY)


def _givens(empty: Position, orbits: list[int], order: Order, rng: Random) -> Work[int | None]:
    """`orbits` are the solution's nodes, in the sets that the symmetry keeps together."""
    givens, is_killer = (yield from _enough_givens(empty, orbits)), bool(empty.layout.totals)
    if order.level == "easy" and not is_killer:
        for orbit in orbits:
            givens |= orbit if givens.bit_count() < _EASY_SHARE * order.size**2 else 0
        return givens
    best, best_level = givens, "easy"
    for _ in range(1 if is_killer else _ROUNDS):
        givens, level = yield from _thinned(empty, givens, orbits, order)
        if level == order.level:
            return givens
        if level and _NAMES.index(level) >= _NAMES.index(best_level):
            best, best_level = givens, level
        rng.shuffle(orbits)
        if order.size <= _SMALL:  # hard ones are rare here, and lie near each other
            givens = best | union([orbit for orbit in orbits if not orbit & best][-2:])
        else:
            givens = yield from _enough_givens(empty, orbits)
    return None


def _thinned(
    empty: Position, givens: int, orbits: list[int], order: Order
) -> Work[tuple[int, str | None]]:
    """Take givens away until the level is reached. A killer loses all that it can spare."""
    is_killer = bool(empty.layout.totals)
    # Small boards are so seldom hard that even too hard a one is a find.
    highest = "expert" if order.size <= _SMALL and not is_killer else order.level
    level = yield from _level(empty.placing(givens), 0, highest)
    for orbit in [each for each in orbits if each & givens]:
        if level == order.level and not is_killer:
            break
        if harder := (yield from _level(empty.placing(givens & ~orbit), orbit, highest)):
            givens, level = givens & ~orbit, harder
    return givens, level


def _orbits(layout: Layout, order: Order) -> list[int]:
    together = (_SYMMETRIES[order.symmetry](*cell, order.size - 1) for cell in layout.slot_of)
    masks = {layout.covering(layout.slot_of[cell] for cell in cells) for cells in together}
    return sorted(masks, key=lowest)


def _enough_givens(position: Position, orbits: list[int]) -> Work[int]:
    """Give a cell whenever the easy techniques are stuck."""
    givens = 0
    for orbit in orbits:
        if orbit & position.open:
            givens |= orbit
            position, _ = yield from _pushed(position.placing(orbit), LEVELS["easy"])
    return givens


def _level(position: Position, taken: int, highest: str) -> Work[str | None]:
    """The level that the hints will find. None for a higher one, or for several solutions.

    With the `taken` givens there was one solution, so any other differs in one of them.
    """
    layout = position.layout
    # Trial is the cheapest way to rule a puzzle out, except among cages, where logic is.
    first = min(LEVELS["medium" if layout.totals else "easy"], LEVELS[highest])
    position, rating = yield from _pushed(position, first)
    if position.is_full or first == LEVELS[highest]:
        return level_of(rating) if position.is_full else None
    effort = _EFFORT_PER_CELL * len(layout.cells) * (5 if layout.totals else 1)
    for node in bits(taken & position.open):
        if (yield from solutions(position.without(1 << node), 1, effort)) != []:
            return None
    # Whatever the hard techniques leave is expert: there is no need to follow the chains.
    below = min(LEVELS[highest], LEVELS["hard"])
    position, rating = yield from _pushed(replace(position, unique=True), below)
    if position.is_full:
        return level_of(rating)
    return highest if highest == "expert" else None


def _pushed(position: Position, below: float) -> Work[tuple[Position, float]]:
    """As far as the techniques below a rating get, and the hardest step. Singles go in bulk."""
    hardest = 0.0
    while True:
        alive, undecided = singles(position.layout.spares, position.alive, position.open_units)
        position = replace(position, alive=alive, placed=alive & ~union(undecided))
        only_singles = below <= LEVELS["easy"] and not position.layout.totals
        yield False
        step = None if only_singles or not undecided else (yield from easiest_step(position, below))
        if step is None:
            return position, hardest
        position, hardest = position.after(step), max(hardest, step.rating)


def _patience(order: Order) -> float:
    """The smallest boards have so few symmetric puzzles that a level may have none."""
    is_cramped = order.size < _SMALL and order.symmetry != "none" and order.variant != "killer"
    return 120 if is_cramped and order.level != "easy" else inf


OFFER = Offer(
    _attempt,
    Sizes(4, 9, 16),
    levels=_NAMES,
    usual_level="medium",
    variants=tuple(VARIANTS),
    symmetries=tuple(_SYMMETRIES),
    patience=_patience,
    # Found by trying: the others never came up, or too seldom to wait for.
    fewer_levels={
        (4, "classic"): ("easy",),
        (4, "diagonal"): ("easy",),
        (4, "jigsaw"): ("easy", "hard"),
        (4, "killer"): ("easy", "medium"),
        (5, "classic"): ("easy", "hard", "expert"),
        (5, "diagonal"): ("easy", "medium", "hard"),
        (5, "killer"): ("easy", "medium", "hard"),
    },
)

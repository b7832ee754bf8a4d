"""The ladder of techniques, and the ratings and levels that come of it."""

from collections.abc import Callable
from functools import partial
from math import inf

from ..search.job import Work
from .masks.position import Findings, Position
from .step import Step
from .techniques import chains, forcing, intersections, singles, subsets, totals, uniqueness, wings

# Each level ends below its rating. The scale follows that of Sudoku Explainer.
LEVELS = {"easy": 2.5, "medium": 3.7, "hard": 6.0, "expert": inf}
BEYOND_LOGIC = 10.0


def _sized(
    technique: Callable[[Position, int, float], Findings], size: int, rating: float
) -> tuple[float, Callable[[Position], Findings]]:
    return rating, lambda position: technique(position, size, rating)


# Easiest first, each with the lowest rating that it gives. None gives steps of two levels.
_LADDER: tuple[tuple[float, Callable[[Position], Findings]], ...] = (
    (1.0, singles.last_cell),
    (1.1, totals.last_in_sum),
    (1.2, singles.hidden_single),
    (2.3, singles.naked_single),
    (2.4, intersections.related_pair),
    (2.4, totals.sum_combinations),
    (2.6, intersections.locked_candidates),
    (2.9, intersections.common_conflict),
    _sized(subsets.naked_subset, 2, 3.0),
    _sized(totals.leftovers, 2, 3.1),
    (3.1, totals.compared_lines),
    (3.1, totals.needed_value),
    _sized(subsets.hidden_subset, 2, 3.2),
    _sized(subsets.naked_subset, 3, 3.4),
    _sized(subsets.hidden_subset, 3, 3.6),
    _sized(subsets.fish, 2, 3.7),
    _sized(totals.leftovers, 4, 3.8),
    _sized(subsets.fish, 3, 3.9),
    (4.0, wings.two_strong_links),
    (4.2, wings.xy_wing),
    (4.4, wings.xyz_wing),
    (4.4, wings.w_wing),
    (4.5, uniqueness.unique_rectangle),
    (4.8, totals.many_lines),
    _sized(subsets.naked_subset, 4, 5.0),
    _sized(subsets.fish, 4, 5.2),
    _sized(subsets.hidden_subset, 4, 5.4),
    (5.6, uniqueness.bivalue_grave),
    (6.4, chains.alternating_chain),
    (8.0, partial(forcing.forcing_chain, deep=False)),
    (8.0, partial(forcing.forcing_chain, deep=True)),
)


def level_of(rating: float) -> str:
    """
    >>> level_of(1.5), level_of(4.2)
    ('easy', 'hard')
    """
    return next(level for level, end in LEVELS.items() if rating < end)


def easiest_step(position: Position, below: float = inf) -> Work[Step | None]:
    """The position must have a solution."""
    for rating, technique in _LADDER:
        if rating >= below:
            break
        for step in technique(position):
            if step:
                return step
            yield False
        yield False
    return None

"""Climbs the ladder of techniques, and names the levels that come of their ratings."""

from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from math import inf
from pkgutil import iter_modules

from ..plugins import load_group
from ..search.job import Work
from . import techniques
from .masks.layout import Layout
from .masks.position import Position
from .step import Step
from .technique import LADDER, Technique

# Each level ends below its rating. The scale follows that of Sudoku Explainer.
LEVELS = {"easy": 2.5, "medium": 3.7, "hard": 6.0, "expert": inf}
BEYOND_LOGIC = 10.0

for _module in iter_modules(techniques.__path__):
    import_module(f"{techniques.__name__}.{_module.name}")
load_group("techniques")  # to load a module is to declare its techniques


def level_of(rating: float) -> str:
    """
    >>> level_of(1.5), level_of(4.2)
    ('easy', 'hard')
    """
    return next(level for level, end in LEVELS.items() if rating < end)


@lru_cache(maxsize=1)
def ladder_for(layout: Layout) -> list[Technique]:
    return [each for each in LADDER if each.needs is None or each.needs(layout)]


def easiest_step(position: Position) -> Work[Step | None]:
    """The position must have a solution."""
    return next(iter((yield from easiest_steps(position, 0.0, inf, 1))), None)


def easiest_steps(
    position: Position, lowest: float, below: float, most: int | None
) -> Work[list[Step]]:
    """Up to `most` steps of the first technique between two ratings that finds any."""
    rungs = (each for each in ladder_for(position.layout) if lowest <= each.rating < below)
    return first_steps(position, rungs, most)


def first_steps(
    position: Position, rungs: Iterable[Technique], most: int | None
) -> Work[list[Step]]:
    """Up to `most` steps of the first of these techniques that finds any."""
    steps: list[Step] = []
    for technique in rungs:
        for step in technique.find(position):
            if not step:
                yield False
                continue
            steps.append(technique.signed(step))
            if len(steps) == most:
                break
        if steps:
            break
        if technique.rating >= LEVELS["easy"]:  # the others take less time than a pause does
            yield False
    return steps

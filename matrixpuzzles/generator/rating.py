"""The level that the hints will find, worked out with fewer steps than they take."""

from dataclasses import replace

from ..logic.deduction import LEVELS, easiest_steps, level_of
from ..logic.masks.backtracking import after_easy_steps, solutions
from ..logic.masks.bits import bits, union
from ..logic.masks.position import Position
from ..logic.techniques.rules import LONG_RULE
from ..search.job import Work

# Effort of trial. An expert puzzle rests on its proof, so a clue that takes more to spare stays.
# Below that level trial only saves logic some work.
_PROOF_PER_CELL, _GLANCE_PER_CELL = 600, 30
_AMONG_SUMS = 5  # times as much
_EVERY_NODE = -1


def exact_level(position: Position, highest: str) -> Work[str | None]:
    """Of a puzzle with one solution, by the hints' very steps. None for a higher level."""
    position = replace(position, unique=True, givens=position.placed)
    position, rating = yield from deduced(position, highest, in_bulk=False)
    return _level(position.is_full, rating, highest)


def level_to_regain(position: Position, taken: int, true: int, highest: str) -> Work[str | None]:
    """The level that it takes to place the `taken` nodes, with which there was one solution.

    None for a higher level, or if there are several now. `true` is that solution, and may all be
    taken.
    """
    layout = position.layout
    # Trial is the cheapest way to rule a puzzle out, except among sums, where logic is.
    among_sums = "medium" if highest == "expert" else highest
    first = among_sums if layout.totals else "easy"
    position, rating = yield from deduced(position, first, goal=taken)
    if not taken & position.open:
        return level_of(rating)
    # Only the techniques of uniqueness could add anything, and they need cells without rules.
    if first == highest and (highest != "hard" or not position.open & ~layout.ruled):
        return None
    effort = (_PROOF_PER_CELL if highest == "expert" else _GLANCE_PER_CELL) * len(layout.cells)
    effort *= _AMONG_SUMS if layout.propagators else 1
    unique = yield from _is_unique(position, taken, true, effort)
    if unique is False or (unique is None and highest == "expert"):
        return None
    # Where trial could not tell, logic that assumes nothing may still give the proof.
    position = replace(position, unique=bool(unique))
    position, harder = yield from deduced(position, highest, goal=taken)
    return _level(not taken & position.open, max(rating, harder), highest)


def other_solution(position: Position, true: int) -> Work[int | None]:
    """One besides `true`, or 0 if there is none. None if that is too hard to tell."""
    effort = _PROOF_PER_CELL * _AMONG_SUMS * len(position.layout.cells)
    found = yield from solutions(position, 2, effort, like=true)
    return None if found is None else next((each for each in found if each != true), 0)


def _level(is_done: bool, rating: float, highest: str) -> str | None:
    if is_done:
        return level_of(rating)
    return highest if highest == "expert" else None


def _is_unique(position: Position, taken: int, true: int, effort: int) -> Work[bool | None]:
    """Any other solution lacks one of the taken nodes, and mostly lies near the known one."""
    if taken == true:
        found = yield from solutions(position, 2, effort, like=true)
        return None if found is None else len(found) == 1
    for node in bits(taken & position.open):
        found = yield from solutions(position.without(1 << node), 1, effort, like=true)
        if found != []:
            return None if found is None else False
    return True


def deduced(
    position: Position, level: str, *, goal: int = _EVERY_NODE, in_bulk: bool = True
) -> Work[tuple[Position, float]]:
    """As far as a level's techniques get, or until the goal is placed; and the hardest step.

    Whatever the hard ones leave is expert, so chains are never followed. `in_bulk` takes all that
    a technique finds at once, which now and then ends otherwise than the hints do.
    """
    layout, hardest = position.layout, 0.0
    # Most easy techniques come to the same end in any order, so they never need steps.
    lowest = LEVELS["easy"] if layout.eases_fully else 0.0
    below = min(LEVELS[level], LEVELS["hard"])
    while True:
        position = yield from after_easy_steps(position)
        yield False
        if not goal & position.open:
            return position, hardest
        if in_bulk and layout.eases_fully and below > LONG_RULE:  # its steps are slow to word
            ruled_out = (
                position.supports.unsupported(c, position.alive) for c in layout.general_rules
            )
            if remove := union(ruled_out) & position.open:
                position, hardest = position.without(remove), max(hardest, LONG_RULE)
                continue
        steps = yield from easiest_steps(position, lowest, below, None if in_bulk else 1)
        if not steps:
            return position, hardest
        position = position.without(union(layout.nodes(step.remove) for step in steps))
        position = position.placing(union(layout.nodes(step.place) for step in steps))
        hardest = max(hardest, *(step.rating for step in steps))

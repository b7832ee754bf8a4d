"""Puzzles without pins: where logic is stuck the puzzle is changed, until it has the level."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from random import Random
from typing import NamedTuple, TypeAlias

from ..logic.masks.position import Position
from ..model.cells import Cell, cells_in
from ..model.puzzle import MatrixPuzzle
from ..model.recipe import Cages, Variant
from ..search.job import Work
from .clues import partition, rules_on
from .filling import layout_for
from .rating import deduced, exact_level, other_solution
from .shapes import beside

# From a solution with its clues to another that differs near one of the cells where logic is stuck.
# Where none is, the puzzle is too easy for the level. The first time, all are. None gives up.
Mender: TypeAlias = Callable[
    [MatrixPuzzle, Sequence[Cell], Variant, str, Random], Work[MatrixPuzzle | None]
]

_ROUNDS, _CELLS_PER_ROUND = 20, 2
_RECUT = 3  # cages


class _Verdict(NamedTuple):
    level: str | None = None  # None where it is above the wanted one, or has several solutions
    stuck: Sequence[Cell] = ()
    open_count: int = 0


def mended(
    solution: MatrixPuzzle, variant: Variant, level: str, rng: Random
) -> Work[MatrixPuzzle | None]:
    """A change is kept unless it leaves more candidates open."""
    mend: Mender = resolve_name(variant.mender)
    best: _Verdict | None = None
    for _ in range(_ROUNDS + solution.playable_count // _CELLS_PER_ROUND):
        stuck = best.stuck if best else cells_in(~solution.hole_mask)
        changed = yield from mend(solution, stuck, variant, level, rng)
        if changed is None:
            return None
        verdict = yield from _judged(changed, level)
        if verdict.level == level:
            return changed.pins_only()
        if not best or verdict.open_count <= best.open_count:
            solution, best = changed, verdict
    return None


def _judged(solution: MatrixPuzzle, level: str) -> Work[_Verdict]:
    layout = layout_for(solution)
    empty, true = Position.empty(layout), layout.nodes_on(solution.board)
    position, _ = yield from deduced(empty, "easy" if level == "easy" else "medium")
    if position.open and level in ("hard", "expert"):
        other = yield from other_solution(position, true)
        if other != 0:
            doubted = position.open if other is None else other & ~true
            return _Verdict(None, layout.cells_in(doubted), position.open.bit_count())
        if level == "hard":
            position, _ = yield from deduced(replace(position, unique=True), level)
            if position.open:  # hard ones lie near those that are too hard, so this is no setback
                return _Verdict(None, layout.cells_in(position.open))
    if position.open and level != "expert":
        return _Verdict(None, layout.cells_in(position.open), position.open.bit_count())
    return _Verdict((yield from exact_level(empty, level)))


def recut(
    solution: MatrixPuzzle, stuck: Sequence[Cell], variant: Variant, level: str, rng: Random
) -> Work[MatrixPuzzle]:
    """A `Mender` for cages: a few that lie together are cut anew, and get new clues."""
    (clues,) = variant.clues
    assert isinstance(clues.groups, Cages)
    rules = (rule for rule in solution.rules if rule.kind.name in clues.kinds)
    cage_of = {cell: rule for rule in rules for cell in rule.cells}
    cells = list(cage_of[rng.choice(stuck or list(cage_of))].cells)
    for _ in range(rng.randrange(_RECUT)):
        around = [each for cell in cells for each in beside(cell, cage_of) if each not in cells]
        if around:
            cells += cage_of[rng.choice(around)].cells
    changed = solution.copy()
    changed.set_rules([rule for rule in solution.rules if set(cells).isdisjoint(rule.cells)])
    new = yield from rules_on(
        changed, clues, partition(changed, cells, clues.groups, level, rng), rng
    )
    changed.set_rules(sorted([*changed.rules, *new], key=lambda rule: rule.cells))
    return changed

"""Lays a rule on a board: finds its groups of cells, and from them its constraints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..errors import PuzzleError, quoted
from .cell_grid import CellGrid
from .cells import Indices, cell_name, cells_at
from .constraints.constraint import Constraint
from .geometry import Geometry
from .groups import Groups, Listed
from .rules.rule import Rule
from .rules.syntax import errors_in_rule, require_length


def groups_of(rule: Rule, geometry: Geometry) -> list[Groups]:
    """What the rule is about, less the holes, as families of equally long groups."""
    kind = rule.kind
    if not kind.fewest_cells:
        return [geometry.everything]
    if rule.drawing:
        return []
    if kind.takes_lists and rule.each:
        return [geometry.everything]
    families = geometry.each(rule.each) if rule.each else [_listed(rule, geometry)]
    if rule.formula or not (rule.each or geometry.holes is not None):
        return families
    families = [each for each in families if each.length > 1 or not kind.holds_alone]
    for family in (each for each in families if each.count):
        try:
            require_length(kind, family.length)
        except PuzzleError as error:
            cells = f"{family.length:,} {'cell' if family.length == 1 else 'cells'}"
            raise PuzzleError(f"{family.name(0)} has {cells}, but {error.cause}") from None
    return families


def lists_of(rule: Rule, geometry: Geometry) -> list[Indices]:
    """The lists of cells of a kind that `takes_lists`, less the holes."""
    if rule.each:
        return [cells for groups in geometry.each(rule.each) for cells in groups.indices]
    lists = [geometry.without_holes(cells) for cells in rule.lists]
    if not all(map(len, lists)):
        raise PuzzleError("one of its lists has nothing but holes")
    return lists


def _listed(rule: Rule, geometry: Geometry) -> Groups:
    """A block passes over holes, but a hole that is named by itself is a mistake."""
    if geometry.holes is None and not rule.formula:
        return Listed(rule.shape, rule.indices, rule.kind.noun)
    cells = [np.empty(0, dtype=np.int64)]
    for block in rule.blocks:
        cells.append(geometry.without_holes(block))
        if block.size == 1 and not cells[-1].size:
            raise PuzzleError(f"{cell_name(cells_at(block, rule.shape)[0])} is a hole")
    return Listed(rule.shape, np.concatenate(cells), rule.kind.noun)


def constraints_of(rule: Rule, geometry: Geometry, puzzle: CellGrid) -> list[Constraint]:
    """Raises PuzzleError where the rule does not fit the board."""
    if rule.kind.meaning is None:
        return []
    with errors_in_rule(rule.text):
        return [
            replace(constraint, rule=rule)
            for groups in groups_of(rule, geometry)
            for constraint in rule.kind.meaning(rule.in_unit(puzzle.unit), groups, puzzle)
            if constraint.groups.count and constraint.groups.length
        ]


def instances_of(rule: Rule, geometry: Geometry) -> Iterator[Rule]:
    """The rule once for each of its groups, with just that group's cells. Its text stays."""
    if rule.kind.takes_lists:
        lists = tuple(lists_of(rule, geometry))
        yield replace(
            rule, indices=np.concatenate([rule.indices[:0], *lists]), lists=lists, each=None
        )
        return
    if not rule.kind.fewest_cells or rule.drawing or (rule.formula and not rule.each):
        yield replace(rule, indices=geometry.without_holes(rule.indices))
        return
    for groups in groups_of(rule, geometry):
        for cells in groups.indices:
            yield replace(rule, indices=cells, blocks=(cells,), each=None)


def require_compatible(rules: Sequence[Rule]) -> None:
    active = [rule for rule in rules if rule.enabled]
    for rule in (each for each in active if each.kind.excludes):
        for other in active:
            if other is not rule and other.kind.name in rule.kind.excludes:
                first, second = quoted(rule.text), quoted(other.text)
                raise PuzzleError(f"the rules {first} and {second} clash: keep one of them")

"""Rules on a group of cells in any order."""

from collections.abc import Iterator
from itertools import pairwise
from operator import not_

import numpy as np

from ..errors import PuzzleError
from ..model.constraints import relations
from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Different, Pair, Sum
from ..model.constraints.sequences import Sequences
from ..model.diagram import Diagram
from ..model.geometry import islands
from ..model.groups import Groups, Listed
from ..model.puzzle import MatrixPuzzle
from ..model.rule_constraints import lists_of
from ..model.rules.looks import Cage, Corner, Shade
from ..model.rules.placement import Placement
from ..model.rules.rule import Argument, Rule, rule_kind


def _total_in_words(rule: Rule, puzzle: MatrixPuzzle) -> str:
    """The total of a whole line may stand in the margin."""
    for noun, lines in zip(("row", "column"), np.divmod(rule.indices, rule.shape[1]), strict=True):
        open_cells = ~puzzle.hole_mask.take(lines[0], axis=int(noun == "column"))
        if (
            not np.ptp(lines)
            and puzzle.geometry.without_holes(rule.indices).size == open_cells.sum()
        ):
            return "The total of a whole row or column is the sum of its digits."
    return "The digits in a cage marked Σ add up to its number."


@rule_kind(
    "sum",
    "Sum",
    "The cells add up to the number.",
    example="sum 7 r1c2 r2c2 r2c3",
    scales=True,
    sentence=_total_in_words,
    argument=Argument.NUMBER,
    fewest_cells=1,
    measure=lambda held, puzzle: sum(held),
    look=Cage("Σ{number}", in_margin="{number}", hue=28),
)
def total(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Sum(groups, rule.number, puzzle.domain.span)


@rule_kind(
    "cage",
    "Killer cage",
    "The cells add up to the number, and all differ.",
    example="cage 7 r1c2 r2c2 r2c3",
    scales=True,
    sentence="The digits in a dashed cage all differ, and add up to the number in its corner.",
    argument=Argument.NUMBER,
    fewest_cells=1,
    noun="the cage",
    measure=lambda held, puzzle: sum(held),
    look=Cage("{number}", dashes=(3.5, 2.5)),
    fpuzzles="killercage",
    aliases=("killer", "killer-cage"),
)
def cage(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Sum(groups, rule.number, puzzle.domain.span)
    yield Different(groups)


@rule_kind(
    "different",
    "All different",
    "The cells all differ.",
    example="different r1c2 r2c2 r2c3",
    scales=True,
    sentence="The digits in a dotted cage marked ≠ all differ.",
    fewest_cells=2,
    holds_alone=True,
    look=Cage("≠", dashes=(1, 2)),
)
def different(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Different(groups)


@rule_kind(
    "open-cage",
    "Cage without a total",
    "The cells of the cage all differ.",
    example="cage r1c2 r2c2 r2c3",
    scales=True,
    sentence="The digits in a dashed cage without a total all differ.",
    written_as="cage",
    fewest_cells=1,
    noun="the cage",
    look=Cage(dashes=(3.5, 2.5)),
)
def open_cage(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Different(groups)


def _extra_region_in_words(rule: Rule, puzzle: MatrixPuzzle) -> str:
    if len(islands(rule.cells)) == 1:
        return "No digit repeats in a shaded region."
    return "Shaded parts{lettered} make one region, in which no digit repeats."


@rule_kind(
    "extra-region",
    "Extra region",
    "The shaded cells all differ.",
    example="extra-region r1c2 r2c2 r2c3",
    scales=True,
    sentence=_extra_region_in_words,
    fewest_cells=2,
    holds_alone=True,
    noun="the extra region",
    look=Shade("patch", is_a_set=True, hue=205),
    fpuzzles="extraregion",
)
def extra_region(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Different(groups)


def _less_one(missing: tuple[int, ...], value: int) -> tuple[int, ...]:
    at = missing.index(value) if value in missing else len(missing)
    return missing[:at] + missing[at + 1 :]


@rule_kind(
    "quadruple",
    "Quadruple",
    "These values are among the cells, at least as often as they are listed.",
    example="quadruple 1,2 r1c2:r2c3",
    demand="needs {values} around it",
    sentence="The digits in a circle on a corner are among the four cells around it, at least as "
    "often as they are listed.",
    placement=Placement.CORNER,
    keywords="corner circle",
    argument=Argument.VALUES,
    fewest_cells=1,
    noun="the quadruple",
    aliases=("quad",),
    look=Corner(),
)
def quadruple(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    assert rule.values
    if rule.values.count > groups.length:
        raise PuzzleError(f"it lists {rule.values.count:,} values for {groups.length:,} cells")
    wanted = tuple(rule.values.sorted().tolist())
    diagram = Diagram.of_automaton(puzzle.domain, groups.length, wanted, _less_one, not_)
    yield Sequences(groups, diagram, fault=f"cannot hold {rule.values}")


@rule_kind(
    "clone",
    "Clone",
    "The lists of cells hold the same values, place by place.",
    example="clone r1c1 r1c2 / r2c3 r2c2",
    scales=True,
    sentence="Shaded shapes with = and the same letter hold the same digits, place by place.",
    fewest_cells=2,
    takes_lists=True,
    may_revisit=True,
    ordered=True,
    look=Shade("patch", is_a_set=True, hue=140),
)
def clone(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    lists = lists_of(rule, puzzle.geometry)
    if len(set(map(len, lists))) > 1:
        raise PuzzleError("its lists of cells must be equally long")
    pairs = [pair for a, b in pairwise(lists) for pair in zip(a, b, strict=True)]
    yield Pair(Listed(rule.shape, np.reshape(pairs, (-1, 2))), relations.EQUAL)

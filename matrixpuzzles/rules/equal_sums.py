"""Rules by which some cells add up to what others do."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .. import limits
from ..errors import PuzzleError
from ..model.cells import Indices
from ..model.constraints.constraint import Constraint
from ..model.constraints.linear import Linear
from ..model.constraints.primitives import Sum
from ..model.constraints.sequences import Sequences
from ..model.diagram import Diagram
from ..model.groups import Groups, Listed
from ..model.puzzle import MatrixPuzzle
from ..model.rule_constraints import lists_of
from ..model.rules.looks import Cage, Line
from ..model.rules.rule import Argument, Rule, number_within, rule_kind

_LONGEST_PILL = 5  # so that its number fits in 64 bits, whatever the values
_EACH_WITH_EACH = 4  # lists, up to which every two are compared: that prunes more


def _all_equal(lists: list[Indices], noun: str, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    ordered = sorted(lists, key=len)
    are_few = len(lists) <= _EACH_WITH_EACH
    pairs = combinations(ordered, 2) if are_few else ((ordered[0], each) for each in ordered[1:])
    for short, long in pairs:
        name = f"the {noun} from {{first}}"
        yield Sum(Listed(puzzle.shape, long, name), 0, puzzle.domain.span, plus=short)


@rule_kind(
    "equal-sums",
    "Equal sums",
    "All the lists of cells add up to the same.",
    example="equal-sums r1c1 r1c2 / r2c2 r2c3",
    demand="must be the same in each of their cages",
    scales=True,
    sentence="Cages with Σ and the same letter have the same sum.",
    fewest_cells=2,
    takes_lists=True,
    may_revisit=True,
    look=Cage("Σ{letter}", dashes=(6, 2, 1, 2), hue=200),
)
def equal_sums(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield from _all_equal(lists_of(rule, puzzle.geometry), "group", puzzle)


@rule_kind(
    "region-sum",
    "Region sum line",
    "Each stretch of the line within one box or region has the same sum.",
    example="region-sum r1c1 r1c2 r2c3",
    demand="has the same sum in each of its stretches",
    sentence="The borders of the {areas} cut [a blue] line into stretches that all have the same "
    "sum.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    may_revisit=True,
    noun="the line",
    look=Line(0.2, 0.5, stripe=(5, 2, 1, 2), hue=212),
    fpuzzles="regionsumline",
)
def region_sum(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    area_of = np.full(puzzle.shape, -1).ravel()
    for number, cells in enumerate(c for each in puzzle.geometry.areas() for c in each.indices):
        area_of[cells] = number
    for line in groups.indices:
        stretches = np.split(line, np.flatnonzero(np.diff(area_of[line])) + 1)
        yield from _all_equal(stretches, "stretch", puzzle)


@rule_kind(
    "zipper",
    "Zipper line",
    "Cells equally far from the middle have one sum, which a middle cell holds.",
    example="zipper r1c1 r1c2 r2c3",
    demand="has the same sum at each distance from its middle",
    scales=True,
    sentence="Digits equally far from the spot in the middle of [a violet] line add up to the "
    "same sum; a digit on the spot is that sum.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    may_revisit=True,
    noun="the line",
    look=Line(0.16, 0.42, marks_middle=True, hue=258),
    fpuzzles="zipperline",
)
def zipper(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    half = groups.length // 2
    for line in groups.indices:
        pairs = [line[[place, -1 - place]] for place in range(half)]
        yield from _all_equal(
            [*pairs, line[[half]]] if groups.length % 2 else pairs, "pair", puzzle
        )


@rule_kind(
    "double-arrow",
    "Double arrow",
    "The two ends add up to what the inner cells do.",
    example="double-arrow r1c1 r1c2 r2c3",
    demand="adds up to its two circles together",
    scales=True,
    sentence="The digits along a double arrow add up to the sum of the two circles that it points"
    " at.",
    fewest_cells=3,
    ordered=True,
    may_revisit=True,
    noun="the line",
    look=Line(0.04, 0.55, start="target", end="target"),
    fpuzzles="doublearrow",
)
def double_arrow(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    for line in groups.indices:
        inner = Listed(rule.shape, line[1:-1], "the line")
        yield Sum(inner, 0, puzzle.domain.span, plus=line[[0, -1]])


@rule_kind(
    "pill",
    "Pill arrow",
    "That many cells, read as one number, are the sum of the rest.",
    example="pill 2 r1c1 r1c2 r1c3 r2c3 r2c2",
    demand="adds up to the number in its pill",
    sentence="The digits along an arrow add up to the number in its pill, read from the left or "
    "from the top.",
    usual_number=2,
    argument=Argument.NUMBER,
    fewest_cells=2,
    ordered=True,
    may_revisit=True,
    noun="the arrow",
    validate=number_within(1, _LONGEST_PILL),
    look=Line(0.04, 0.45, start="pill", end="arrowhead"),
)
def pill(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    if groups.length <= rule.number:
        raise PuzzleError(f"it needs more than the {rule.number} cells of its pill")
    weights = np.full(groups.length, -1)
    weights[: rule.number] = 10 ** np.arange(rule.number)[::-1]
    yield Linear(groups, weights, 0, 0, puzzle.domain.span, fault="cannot add up to its pill")


class _Pieces(NamedTuple):
    """A piece is closed as soon as it can be. Negative values may undo some of those again."""

    size: int
    only_grows: bool
    closed: int = 0
    rest: int = 0

    def joined(self, value: int) -> "_Pieces | None":
        rest = self.rest + value
        if rest == self.size:
            return self._replace(closed=1 if self.only_grows else self.closed + 1, rest=0)
        return None if self.only_grows and rest > self.size else self._replace(rest=rest)

    def are_whole(self) -> bool:
        return self.rest % self.size == 0 and -self.closed * self.size < self.rest <= 0


@rule_kind(
    "segments",
    "Segment line",
    "The line can be cut into pieces that each add up to the number.",
    example="segments 4 r1c1 r1c2 r2c3",
    demand="falls into pieces that each add up to {number}",
    sentence="A grey line marked {number} can be cut into pieces that each add up to {number}.",
    usual_number=10,
    keywords="ten line, sum line",
    argument=Argument.NUMBER,
    fewest_cells=1,
    ordered=True,
    may_revisit=True,
    noun="the line",
    validate=number_within(1, limits.RULE_TOTAL),
    look=Line(0.2, 0.26, label="{number}"),
)
def segments(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    automaton = _Pieces(rule.number, puzzle.domain.low >= 0), _Pieces.joined, _Pieces.are_whole
    diagram = Diagram.of_automaton(puzzle.domain, groups.length, *automaton)
    yield Sequences(groups, diagram, fault=f"cannot be cut into pieces of {rule.number}")

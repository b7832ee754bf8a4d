"""Clues that stand outside the board. Their cells are listed from the clue inwards."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Sum
from ..model.constraints.sequences import Sequences
from ..model.diagram import Diagram
from ..model.groups import Groups
from ..model.puzzle import MatrixPuzzle
from ..model.rules.looks import OutsideClue
from ..model.rules.placement import Placement
from ..model.rules.rule import Argument, Rule, rule_kind

_MOST_REMEMBERED = 10  # digits, for a diagram with a node for each set of them
_Skyline = tuple[int, int | None]  # the towers that are yet to be seen, and the tallest so far


def _past_tower(skyline: _Skyline, height: int) -> _Skyline | None:
    unseen, tallest = skyline
    if tallest is not None and height <= tallest:
        return skyline
    return (unseen - 1, height) if unseen > 0 else None


def _all_are_seen(skyline: _Skyline) -> bool:
    return skyline[0] == 0


@rule_kind(
    "skyscraper",
    "Skyscraper",
    "That many cells are higher than all before them.",
    example="skyscraper 2 r1c1:r1c3",
    demand="counts the towers that are seen from there",
    sentence="{clue} counts the digits that are seen from there, as towers: taller ones hide "
    "shorter ones.",
    keywords="towers",
    argument=Argument.NUMBER,
    fewest_cells=1,
    ordered=True,
    noun="the line",
    measure=lambda held, puzzle: len(set(accumulate(held, max))),
    look=OutsideClue(frame="square"),
    fpuzzles="skyscraper",
)
def skyscraper(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    automaton = (rule.number, None), _past_tower, _all_are_seen
    diagram = Diagram.of_automaton(puzzle.domain, groups.length, *automaton)
    towers = f"{rule.number} {'tower' if rule.number == 1 else 'towers'}"
    yield Sequences(groups, diagram, fault=f"cannot show {towers}")


@rule_kind(
    "little-killer",
    "Little killer",
    "The diagonal adds up to the number.",
    example="little-killer 5 r1c2 r2c3",
    scales=True,
    sentence="A number with a slanted arrow is the sum of the diagonal that it points along.",
    placement=Placement.DIAGONAL,
    argument=Argument.NUMBER,
    fewest_cells=1,
    ordered=True,
    noun="the diagonal",
    measure=lambda held, puzzle: sum(held),
    look=OutsideClue(is_slanted=True),
)
def little_killer(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Sum(groups, rule.number, puzzle.domain.span)


def all_differ(lines: Groups, puzzle: MatrixPuzzle) -> bool:
    """Whether the board itself keeps the cells of each line apart."""
    sides = np.divmod(lines.indices, puzzle.shape[1])
    return puzzle.is_latin and bool(np.minimum(*np.ptp(sides, axis=2)).max() == 0)


class _Run(NamedTuple):
    """Cells that must add up to `left` more. With `used` they differ, which prunes far more."""

    left: int
    only_grows: bool
    used: frozenset[int] | None

    @classmethod
    def to(cls, total: int, lines: Groups, puzzle: MatrixPuzzle) -> "_Run":
        are_few = puzzle.domain.count <= _MOST_REMEMBERED and all_differ(lines, puzzle)
        return cls(total, puzzle.domain.low >= 0, frozenset() if are_few else None)

    def joined(self, value: int) -> "_Run | None":
        left, only_grows, used = self
        if (only_grows and value > left) or value in (used or ()):
            return None
        return _Run(left - value, only_grows, None if used is None else used | {value})


class _Sandwich(NamedTuple):
    crusts: tuple[int, ...]  # those that are yet to come
    filling: _Run | None  # None once it is whole
    span: tuple[int, int]

    def joined(self, value: int) -> "_Sandwich | None":
        crusts, filling, span = self
        if value in crusts:
            rest = tuple(each for each in crusts if each != value)
            if rest:
                return _Sandwich(rest, filling, span)
            return None if filling and filling.left else _Sandwich((), None, span)
        if value in span:
            return None
        if len(crusts) != 1 or filling is None:
            return self
        return _Sandwich(crusts, more, span) if (more := filling.joined(value)) else None

    def is_whole(self) -> bool:
        return not self.crusts


def _filling(held: list[int], puzzle: MatrixPuzzle) -> int:
    first, last = sorted(held.index(each) for each in (min(held), max(held)))
    return sum(held[first + 1 : last])


@rule_kind(
    "sandwich",
    "Sandwich",
    "The cells between the least and the greatest digit add up to the number.",
    example="sandwich 2 r1c1:r1c3",
    demand="has a sum of {number} between the {low} and the {high}",
    sentence="{clue} is the sum of the digits between the {low} and the {high} in its row or "
    "column.",
    argument=Argument.NUMBER,
    fewest_cells=2,
    ordered=True,
    noun="the line",
    measure=_filling,
    look=OutsideClue(),
    fpuzzles="sandwichsum",
)
def sandwich(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    span = puzzle.domain.span
    start = _Sandwich(span, _Run.to(rule.number, groups, puzzle), span)
    automaton = start, _Sandwich.joined, _Sandwich.is_whole
    diagram = Diagram.of_automaton(puzzle.domain, groups.length, *automaton)
    fault = f"cannot have {rule.number} between its {span[0]} and its {span[1]}"
    yield Sequences(groups, diagram, fault=fault)


_XSum = tuple[int | None, _Run | None]  # how many cells are yet to count, and their sum


def _past_summand(state: _XSum, value: int) -> _XSum | None:
    count, run = state
    if run is None:
        return state
    count, more = (value if count is None else count) - 1, run.joined(value)
    if count < 0 or more is None or (more.left and not count):
        return None
    return count, more if count else None


def _is_summed(state: _XSum) -> bool:
    return state[1] is None


@rule_kind(
    "x-sum",
    "X-sum",
    "With x in the first cell, the first x cells add up to the number.",
    example="x-sum 6 r1c1:r1c3",
    demand="adds up as many digits as the first one says",
    sentence="{clue} is the sum of the first x digits from there, where x is the first of them.",
    argument=Argument.NUMBER,
    fewest_cells=1,
    ordered=True,
    noun="the line",
    measure=lambda held, puzzle: sum(held[: held[0]]),
    look=OutsideClue(frame="circle"),
    fpuzzles="xsum",
)
def x_sum(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    automaton = (None, _Run.to(rule.number, groups, puzzle)), _past_summand, _is_summed
    diagram = Diagram.of_automaton(puzzle.domain, groups.length, *automaton)
    yield Sequences(groups, diagram, fault=f"cannot have an X-sum of {rule.number}")

"""Rules on a line, whose cells are in order."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from .. import limits
from ..model.constraints import relations
from ..model.constraints.constraint import Constraint
from ..model.constraints.linear import Linear
from ..model.constraints.primitives import Different, Pair, Sum
from ..model.geometry import require_few
from ..model.groups import Groups
from ..model.puzzle import MatrixPuzzle
from ..model.rules.looks import Line
from ..model.rules.rule import Argument, Rule, number_within, rule_kind

WHISPER_GAP, DUTCH_GAP = 5, 4


def _steps(lines: Groups) -> Groups:
    """Each cell of a line with the next."""
    return lines.pairs(pairwise(range(lines.length)))


@rule_kind(
    "increasing",
    "Thermometer",
    "Each cell is greater than the one before.",
    example="increasing r1c1 r1c2 r2c3",
    scales=True,
    sentence="Digits along a grey thermometer increase from the bulb.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    look=Line(0.28, 0.22, start="bulb"),
    fpuzzles="thermometer",
    aliases=("thermo", "thermometer"),
)
def increasing(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(_steps(groups), relations.LESS)


@rule_kind(
    "arrow",
    "Arrow",
    "The first cell is the sum of the others.",
    example="arrow r1c1 r1c2 r2c3",
    demand="adds up to its circle",
    scales=True,
    sentence="The digits along an arrow add up to the digit in its circle.",
    fewest_cells=2,
    ordered=True,
    noun="the arrow",
    look=Line(0.04, 0.45, start="circle", end="arrowhead"),
    fpuzzles="arrow",
)
def arrow(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    span = puzzle.domain.span
    if groups.count == 1:
        yield Sum(groups.part(range(1, groups.length)), 0, span, plus=groups.members(0)[:1])
    else:
        yield Linear(groups, np.array([-1] + [1] * (groups.length - 1)), 0, 0, span)


def _whisper_in_words(rule: Rule, puzzle: MatrixPuzzle) -> str:
    bare = " without a number" if puzzle.rule("whisper-gap") else ""
    return f"Neighbours on [a green] line{bare} differ by {WHISPER_GAP} or more."


@rule_kind(
    "whisper",
    "Whisper line",
    f"Neighbours along the line differ by {WHISPER_GAP} or more.",
    example="whisper r1c1 r1c2 r2c3",
    sentence=_whisper_in_words,
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    may_revisit=True,
    look=Line(0.16, 0.55, hue=125),
    fpuzzles="whispers",
    aliases=("german-whisper",),
)
def whisper(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(_steps(groups), relations.at_least_apart(WHISPER_GAP))


@rule_kind(
    "renban",
    "Renban line",
    "The line holds a run of values, in any order.",
    example="renban r1c1 r1c2 r2c3",
    sentence="The digits on [a purple] line are consecutive, in any order, and none repeats.",
    fewest_cells=2,
    most_cells=200,  # it is a constraint on every pair
    holds_alone=True,
    ordered=True,
    noun="the line",
    look=Line(0.3, 0.5, outlined=True, hue=295),
    fpuzzles="renban",
)
def renban(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    length = groups.length
    require_few(groups.count * length * (length - 1))
    yield Different(groups)
    yield Pair(groups.pairs(combinations(range(length), 2)), relations.at_most_apart(length - 1))


@rule_kind(
    "palindrome",
    "Palindrome",
    "The line reads the same both ways.",
    example="palindrome r1c1 r1c2 r2c3",
    scales=True,
    sentence="A grey line with a knob at each end reads the same both ways.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    look=Line(0.09, 0.27, start="knob", end="knob"),
    fpuzzles="palindrome",
)
def palindrome(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    mirrored = ((place, -1 - place) for place in range(groups.length // 2))
    yield Pair(groups.pairs(mirrored), relations.EQUAL)


@rule_kind(
    "whisper-gap",
    "Whisper with a gap",
    "Neighbours along the line differ by the number or more.",
    example="whisper 2 r1c1 r1c2 r2c3",
    sentence="Neighbours on [a green] line marked {number} differ by {number} or more.",
    usual_number=4,
    argument=Argument.NUMBER,
    written_as="whisper",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    may_revisit=True,
    noun="the line",
    validate=number_within(1, 2 * limits.CELL_VALUE),
    look=Line(0.16, 0.55, label="{number}", hue=125),
)
def whisper_gap(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(_steps(groups), relations.at_least_apart(rule.number))


@rule_kind(
    "dutch-whisper",
    "Dutch whisper",
    "Neighbours along the line differ by 4 or more.",
    example="dutch-whisper r1c1 r1c2 r2c3",
    sentence="Neighbours on [an orange] line differ by 4 or more.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    may_revisit=True,
    noun="the line",
    look=Line(0.16, 0.68, stripe=(8, 4), hue=30),
)
def dutch_whisper(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(_steps(groups), relations.at_least_apart(DUTCH_GAP))


@rule_kind(
    "slow-thermo",
    "Slow thermometer",
    "No cell is less than the one before.",
    example="slow-thermo r1c1 r1c2 r2c3",
    scales=True,
    sentence="Digits along a hollow thermometer increase or stay the same, from the bulb on.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    may_revisit=True,
    noun="the line",
    look=Line(0.28, 0.4, start="bulb", outlined=True),
    fpuzzles="slowthermometer",
)
def slow_thermo(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(_steps(groups), relations.AT_MOST)


@rule_kind(
    "nabner",
    "Nabner line",
    "No two cells of the line are equal or consecutive.",
    example="nabner r1c1 r2c2",
    sentence="No two digits anywhere on [a yellow] line are equal or consecutive.",
    fewest_cells=2,
    holds_alone=True,
    ordered=True,
    noun="the line",
    look=Line(0.22, 0.62, stripe=(1, 2), hue=52),
    fpuzzles="nabner",
)
def nabner(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    require_few(groups.count * groups.length**2)
    yield Pair(groups.pairs(combinations(range(groups.length), 2)), relations.at_least_apart(2))

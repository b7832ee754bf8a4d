"""Every kind of rule, declared once. A new kind is an entry here and its drawing."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

from ..errors import PuzzleError, quoted
from ..model.constraints import relations
from . import meanings
from .rule import Argument, Rule, RuleKind
from .syntax import read_rule

if TYPE_CHECKING:
    from ..model.puzzle import MatrixPuzzle

_SUDOKU, _MAGIC = "sudoku", "magic-square"

_DECLARED = (
    RuleKind(
        "sum",
        "Sum",
        "The cells add up to the number.",
        meanings.total,
        Argument.NUMBER,
        fewest_cells=1,
    ),
    RuleKind(
        "cage",
        "Killer cage",
        "The cells add up to the number, and all differ.",
        meanings.cage,
        Argument.NUMBER,
        fewest_cells=1,
    ),
    RuleKind(
        "different", "All different", "The cells all differ.", meanings.different, fewest_cells=2
    ),
    RuleKind(
        "increasing",
        "Thermometer",
        "Each cell is greater than the one before.",
        meanings.each_step(relations.LESS),
        fewest_cells=2,
        ordered=True,
    ),
    RuleKind(
        "arrow",
        "Arrow",
        "The first cell is the sum of the others.",
        meanings.arrow,
        fewest_cells=2,
        ordered=True,
    ),
    RuleKind(
        "allow",
        "Allowed values",
        "The cells hold only the listed values.",
        meanings.allow,
        Argument.VALUES,
        fewest_cells=1,
    ),
    RuleKind("odd", "Odd", "The cells hold odd values.", meanings.with_parity(1), fewest_cells=1),
    RuleKind(
        "even", "Even", "The cells hold even values.", meanings.with_parity(0), fewest_cells=1
    ),
    RuleKind(
        "consecutive",
        "White dot",
        "The two cells differ by 1.",
        meanings.each_step(relations.CONSECUTIVE),
        fewest_cells=2,
        most_cells=2,
    ),
    RuleKind(
        "double",
        "Black dot",
        "One cell is twice the other.",
        meanings.each_step(relations.DOUBLE),
        fewest_cells=2,
        most_cells=2,
    ),
    RuleKind(
        "whisper",
        "Whisper line",
        "Neighbours along the line differ by 5 or more.",
        meanings.each_step(relations.at_least_apart(5)),
        fewest_cells=2,
        ordered=True,
        may_revisit=True,
    ),
    RuleKind(
        "renban",
        "Renban line",
        "The line holds a run of values, in any order.",
        meanings.renban,
        fewest_cells=2,
        most_cells=200,  # it reduces to a constraint on every pair
        ordered=True,
    ),
    RuleKind(
        "palindrome",
        "Palindrome",
        "The line reads the same both ways.",
        meanings.palindrome,
        fewest_cells=2,
        ordered=True,
    ),
    RuleKind(
        "diagonals",
        "Diagonals",
        "Both long diagonals hold every digit.",
        meanings.diagonals,
        only_for=_SUDOKU,
    ),
    RuleKind(
        "all-dots",
        "All dots given",
        "Neighbours with no dot between them are neither consecutive nor double.",
        meanings.all_dots,
        only_for=_SUDOKU,
    ),
    RuleKind(
        "anti-knight",
        "Anti-knight",
        "Equal digits are never a knight's move apart.",
        meanings.each_move(meanings.KNIGHT_MOVES, relations.UNEQUAL),
        only_for=_SUDOKU,
    ),
    RuleKind(
        "anti-king",
        "Anti-king",
        "Equal digits are never a king's move apart.",
        meanings.each_move(meanings.KING_MOVES, relations.UNEQUAL),
        only_for=_SUDOKU,
    ),
    RuleKind(
        "non-consecutive",
        "Non-consecutive",
        "Cells that share an edge never differ by 1.",
        meanings.each_move(meanings.SIDEWAYS, relations.NOT_CONSECUTIVE),
        only_for=_SUDOKU,
    ),
    RuleKind(
        "regions",
        "Jigsaw regions",
        "Regions replace the boxes: one label a cell, row by row.",
        argument=Argument.LABELS,
        only_for=_SUDOKU,
        reshapes=True,
        excludes=("regions",),
        validate=meanings.check_regions,
    ),
    RuleKind(
        "pandiagonal",
        "Pandiagonal",
        "The broken diagonals add up to the line sum too.",
        meanings.pandiagonal,
        only_for=_MAGIC,
    ),
    RuleKind(
        "associative",
        "Associative",
        "Cells opposite each other through the centre add up alike.",
        meanings.associative,
        only_for=_MAGIC,
    ),
    RuleKind(
        "semi-magic",
        "Semi-magic",
        "The diagonals may add up to anything.",
        only_for=_MAGIC,
        reshapes=True,
        excludes=("pandiagonal",),
    ),
    RuleKind(
        "values",
        "Own values",
        "The n² numbers to place instead of 1 to n². They may repeat.",
        argument=Argument.VALUES,
        only_for=_MAGIC,
        reshapes=True,
        excludes=("values", "values from"),
        validate=meanings.check_values,
    ),
    RuleKind(
        "values from",
        "Values from",
        "Any different numbers of these, with any line sum.",
        argument=Argument.VALUES,
        only_for=_MAGIC,
        reshapes=True,
        excludes=("values from",),
    ),
)

KINDS = {kind.name: kind for kind in _DECLARED}


def kind_of(text: str) -> RuleKind | None:
    """The kind of rule that a line of text begins with, if any."""
    words = text.lower().split(maxsplit=2)[:2]
    return KINDS.get(" ".join(words)) or KINDS.get("".join(words[:1]))


def parse_rule(text: str, puzzle: MatrixPuzzle) -> Rule:
    try:
        return _parsed(text, puzzle)
    except PuzzleError as error:
        raise PuzzleError(f"rule {quoted(text)}: {error.cause}") from None


def _parsed(text: str, puzzle: MatrixPuzzle) -> Rule:
    kind, words = kind_of(text), text.split()
    if kind is None:
        close = get_close_matches("".join(words[:1]).lower()[:40], KINDS, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the rules are {', '.join(KINDS)}"
        raise PuzzleError(f"there is no such rule; {advice}")
    if not kind.suits(puzzle):
        owner = f": it is for {kind.only_for}" if kind.only_for else ""
        raise PuzzleError(f"a {puzzle.type_name} cannot take this rule{owner}")
    rule = read_rule(kind, " ".join(words[len(kind.name.split()) :]), puzzle.shape)
    if kind.validate:
        kind.validate(rule, puzzle)
    return rule


def require_compatible(rules: Sequence[Rule]) -> None:
    active = [rule for rule in rules if rule.enabled]
    for rule in (each for each in active if each.kind.excludes):
        for other in active:
            if other is not rule and other.kind.name in rule.kind.excludes:
                first, second = quoted(rule.text), quoted(other.text)
                raise PuzzleError(f"the rules {first} and {second} clash: keep one of them")

"""Which kinds of rule a puzzle is offered, in which groups, and which of them some words find."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from matrixpuzzles.model.clue_tools import Placement, placement_of
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument, RuleKind
from matrixpuzzles.types.catalog import puzzle_types
from matrixpuzzles.types.custom import Custom
from matrixpuzzles.types.magic_square import MagicSquare

_WHOLE_BOARD = "Whole board"
_GROUPS = {
    "Lines": (Placement.LINE,),
    "Cages and groups": (Placement.CAGE, Placement.LISTS, Placement.RUN),
    "Between cells": (Placement.BORDER, Placement.CORNER),
    "Outside the board": (Placement.MARGIN, Placement.DIAGONAL),
    "In cells": (Placement.MARK, Placement.TEXT, Placement.CELL, Placement.HOLE),
    _WHOLE_BOARD: (Placement.BOARD, Placement.REGION),
    "Formulas and drawings": (),
}


@cache
def group_of(kind: RuleKind) -> str:
    *_, own = _GROUPS
    if kind.argument in (Argument.FORMULA, Argument.DRAWING):
        return own
    return next(name for name, places in _GROUPS.items() if placement_of(kind) in places)


def by_group() -> dict[str, list[RuleKind]]:
    kinds = rule_kinds().values()
    return {name: [kind for kind in kinds if group_of(kind) == name] for name in _GROUPS}


def is_a_switch(kind: RuleKind) -> bool:
    return not kind.fewest_cells and kind.argument is Argument.NONE


def kind_with(argument: Argument, puzzle: MatrixPuzzle) -> RuleKind | None:
    """The kind of rule that is a formula, say, if the puzzle takes one."""
    kinds = (kind for kind in rule_kinds().values() if kind.argument is argument)
    return next((kind for kind in kinds if kind.suits(puzzle)), None)


def offered(puzzle: MatrixPuzzle) -> list[RuleKind]:
    """Group by group. A magic square is mostly told what kind it is, and seldom drawn on."""
    kinds = [kind for kind in rule_kinds().values() if _is_offered(kind, puzzle)]
    order = list(_GROUPS)
    if isinstance(puzzle, MagicSquare):
        order.insert(0, _WHOLE_BOARD)
        kinds.sort(key=lambda kind: kind.implies != puzzle.type_name)
    return sorted(kinds, key=lambda kind: order.index(group_of(kind)))


def _is_offered(kind: RuleKind, puzzle: MatrixPuzzle) -> bool:
    """The switches of another type would crowd the palette. They can be typed, and then show."""
    if not (kind.suits(puzzle) and is_a_switch(kind)):
        return kind.suits(puzzle)
    homes = {kind.implies} if kind.implies else _types_with_tool_for(kind)
    is_at_home = not homes or puzzle.type_name in homes or isinstance(puzzle, Custom)
    return is_at_home or puzzle.rule(kind.name) is not None


def _types_with_tool_for(kind: RuleKind) -> set[str]:
    types = puzzle_types().items()
    return {name for name, each in types if any(kind.name in t.rules for t in each.clue_tools)}


def found(text: str, kinds: Sequence[RuleKind]) -> list[RuleKind]:
    """The best first. Only where no name fits are the helps searched, and then misspellings.

    >>> [kind.name for kind in found("Thermo", list(rule_kinds().values()))]
    ['increasing', 'slow-thermo']
    """
    words = _words(text)
    whole = "".join(words)
    names = {kind: [kind.label, *kind.aliases, kind.name] for kind in kinds}
    joined = {kind: ["".join(_words(name)) for name in names[kind]] for kind in kinds}

    def fits(*texts: str) -> bool:
        known = [*_words(" ".join(texts)), *("".join(_words(each)) for each in texts)]
        return all(any(each.startswith(w.rstrip("s") or w) for each in known) for w in words)

    def rank(kind: RuleKind) -> tuple[bool, bool, bool, bool]:
        begins = any(name.startswith(whole) for name in joined[kind])
        return (
            joined[kind][0] != whole,
            whole not in joined[kind],
            not begins,
            kind.keywords != whole,
        )

    by_name = [kind for kind in kinds if fits(*names[kind], kind.keywords)]
    return (
        sorted(by_name, key=rank)
        or [kind for kind in kinds if fits(*names[kind], group_of(kind), kind.help)]
        or [kind for kind in kinds if get_close_matches(whole, joined[kind], 1, 0.8)]
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold()) or [text]

"""What f-puzzles' reader and writer share: how a declared rule stands under its key."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any

from ....model.cells import Cell, cell_name
from ....model.rules.catalog import rule_kinds
from ....model.rules.drawing import LABEL_SIZE, SIZE_BETWEEN, USUAL_SIZES
from ....model.rules.looks import Line, OutsideClue
from ....model.rules.rule import Argument, RuleKind

STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}  # of a little killer
DUTCH = "Dutch Whispers"  # only their pictures tell them from other whispers with a gap of 4
CELLS_PER_UNIT = 0.5  # of a line's width and a text's size, as SudokuPad draws them

Entries = list[tuple[str, Any]]  # keys of the document, each with True or one item for its list


class KeyForm(Enum):
    """Each but a switch is a list of objects, whose "value" is the rule's number."""

    SWITCH = auto()  # true
    LINES = auto()  # {"lines": [cells]}
    OUTSIDE = auto()  # {"cell": a place in the margins}, for the row or column from there
    EACH_CELL = auto()  # {"cell": cell}
    CELLS = auto()  # {"cells": cells}


def form_of(kind: RuleKind) -> KeyForm:
    if not kind.fewest_cells:
        return KeyForm.SWITCH
    if isinstance(kind.look, OutsideClue):
        return KeyForm.OUTSIDE
    if isinstance(kind.look, Line):
        return KeyForm.LINES
    is_about_one = kind.fewest_cells == 1 and kind.argument is Argument.NONE
    return KeyForm.EACH_CELL if is_about_one else KeyForm.CELLS


def kinds_by_key() -> dict[str, RuleKind]:
    """Of two kinds with one key, the first is the one that is read."""
    kinds: dict[str, RuleKind] = {}
    for kind in rule_kinds().values():
        if kind.fpuzzles:
            kinds.setdefault(kind.fpuzzles, kind)
    return kinds


def usual_number(key: str, size: int) -> int | None:
    """What a constraint means where it has no value."""
    fixed = {"difference": 1, "ratio": 2, "modularline": 3}
    return (fixed | {"whispers": (size + 1) // 2, "lockout": size // 2}).get(key)


def usual_size(shape: str, places: Sequence[Cell], size: int) -> float:
    """Of one shape of a `draw` rule that states none."""
    if shape != "line" and len(set(places)) > 1:
        return SIZE_BETWEEN
    is_label = shape == "text" and 0 <= min(places[0]) <= max(places[0]) < size
    return LABEL_SIZE if is_label else USUAL_SIZES[shape]


def names_of(places: Iterable[Cell]) -> list[str]:
    return [cell_name(place).upper() for place in places]


def line_from(place: Cell, size: int) -> list[Cell]:
    """The row or column that a place in the margins stands before; none for any other place.

    >>> line_from((1, 3), 3), line_from((-1, -1), 3)
    ([(1, 2), (1, 1), (1, 0)], [])
    """
    inwards = {-1: range(size), size: range(size - 1, -1, -1)}
    row, column = place
    if row in range(size):
        return [(row, each) for each in inwards.get(column, ())]
    return [(each, column) for each in inwards.get(row, ()) if column in range(size)]

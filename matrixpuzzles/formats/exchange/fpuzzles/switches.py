"""Reads the rules about the whole board, among them those that say that all marks are given."""

from ....errors import quoted
from ....model.cells import cell_name, cells_at
from ....model.geometry import SIDEWAYS
from ..importing import Import
from .constraints import Constraints
from .document import FpuzzlesFile
from .keys import KeyForm, form_of, kinds_by_key

_DOTS = ("difference", "ratio")


def switch_keys() -> list[str]:
    return [key for key, kind in kinds_by_key().items() if form_of(kind) is KeyForm.SWITCH]


def read_switches(document: FpuzzlesFile, found: Import, constraints: Constraints) -> None:
    """After the constraints, since dots make exceptions."""
    on = [
        key
        for key in switch_keys()
        if document.content.get(key) or str(document.metadata.get(key)).lower().count("true")
    ]
    names = {key: kinds_by_key()[key].name for key in on if key != "nonconsecutive"}
    if "diagonal+" in names and "diagonal-" in names:
        del names["diagonal+"]
        names["diagonal-"] = "diagonals"
    for key, name in names.items():
        constraints.add(key, name)
    stated = document.content.get("negative") or []
    negatives = set(map(str, stated if isinstance(stated, list) else [stated])) - {"foglight"}
    if "nonconsecutive" in on:
        negatives.add("difference")
    # A mark that is only drawn would not exempt its cells, and the puzzle would be stricter.
    unread = constraints.unread_marks
    known = {"xv", *_DOTS} - unread - (set(_DOTS) if unread.intersection(_DOTS) else set())
    for name in sorted(negatives - known):
        found.lacking[f"negative {quoted(name)}"] += 1
    _read_negative_dots(document, constraints, negatives & known)
    if "xv" in negatives & known:
        constraints.add("negative xv", "all-xv")


def _read_negative_dots(
    document: FpuzzlesFile, constraints: Constraints, negatives: set[str]
) -> None:
    """Only a difference of 1 is ever ruled out, but every ratio that some dot shows."""
    dots = {key: document.parts(key) for key in _DOTS}
    ratios = {part.number or 2 for part in dots["ratio"]} or {2} if "ratio" in negatives else set()
    if "difference" in negatives and 2 in ratios:
        constraints.add("nonconsecutive", "all-dots")
    elif "difference" in negatives:
        rule = "all-white-dots" if any(dots.values()) else "non-consecutive"
        constraints.add("nonconsecutive", rule)
    elif 2 in ratios:
        constraints.add("negative ratio", "all-black-dots")
    board = constraints.board
    dotted = {frozenset(document.cells(part.cells)) for each in dots.values() for part in each}
    for ratio in sorted(ratios - {2}):
        pairs = (cells_at(each, board.shape) for each in board.geometry.pairs(*SIDEWAYS).indices)
        bare = (map(cell_name, pair) for pair in pairs if frozenset(pair) not in dotted)
        if parts := [f"({a} - {ratio} * {b}) * ({b} - {ratio} * {a}) != 0" for a, b in bare]:
            constraints.add("negative ratio", f"formula {' and '.join(parts)}")

"""Writes ipuz, which has Sudokus, Latin squares, cages with operators and signs between cells."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import numpy as np

from ...model.authors_solution import Intended
from ...model.cells import Cell, cells_in
from ...model.puzzle import MatrixPuzzle
from ...model.rules.rule import Rule
from ...session.session import Session
from ...types.calcudoku import Calcudoku
from ...types.futoshiki import Futoshiki
from ...types.latin_square import LatinSquare
from ...types.sudoku import Sudoku
from ..readers.text.sudoku import DIGITS
from .digits import with_usual_digits
from .importing import diagonal_cells, region_numbers, same_regions, usual_boxes
from .ipuz_reading import OPERATORS, ORIGIN

_ZONE_RULES = ("regions", "diagonals", "different")
_SIGN_SIDES = {(0, 1): "R", (1, 0): "B"}  # there a sign reads as it is written, cell first


def suits_ipuz(puzzle: MatrixPuzzle) -> bool:
    return type(puzzle) in (Sudoku, LatinSquare, Calcudoku, Futoshiki)


def rules_not_in_ipuz(puzzle: MatrixPuzzle) -> list[Rule]:
    held = {*_ZONE_RULES, *_cage_kinds(puzzle)}
    return [
        rule
        for rule in puzzle.active_rules
        if rule.kind.name not in held and not all(map(_sign, puzzle.instances(rule)))
    ]


def _cage_kinds(puzzle: MatrixPuzzle) -> Sequence[str]:
    """A file's cages are all killer cages, all show their operators, or all hide them."""
    if puzzle.rule("cage"):
        return ("cage",)
    shown = (rule for rule in puzzle.active_rules if rule.kind.name in OPERATORS)
    are_bare = all(rule.kind.name == "sum" and rule.indices.size == 1 for rule in shown)
    return ("result", "sum") if are_bare and puzzle.rule("result") else tuple(OPERATORS)


def _sign(rule: Rule) -> tuple[Cell, str, str] | None:
    """The cell, the style's key and the side, for a `less` between neighbours."""
    if rule.kind.name != "less":
        return None
    first, second = sorted(rule.cells)
    side = _SIGN_SIDES.get((second[0] - first[0], second[1] - first[1]))
    key = "lessthan" if first == rule.cells[0] else "greaterthan"
    return (first, key, side) if side else None


def as_ipuz(session: Session) -> bytes:
    puzzle = with_usual_digits(session).puzzle
    regions, size = region_numbers(puzzle), puzzle.size
    lost = set(rules_not_in_ipuz(puzzle))
    held = (rule for rule in puzzle.active_rules if rule not in lost)
    rules = [each for rule in held for each in puzzle.instances(rule)]
    is_boxless = bool((regions == regions[:, :1]).all())
    has_boxes = not is_boxless and same_regions(regions, usual_boxes(size))
    is_jigsaw = not has_boxes and not is_boxless
    zones: list[Iterable[Cell]] = [cells_in(regions == n) for n in range(size) if is_jigsaw]
    zones += diagonal_cells(size) if puzzle.rule("diagonals") else ()
    zones += [rule.cells for rule in rules if rule.kind.name == "different"]
    cage_kinds, is_killer = _cage_kinds(puzzle), puzzle.rule("cage") is not None
    cages = [rule for rule in rules if rule.kind.name in cage_kinds]
    kinds = {
        "": True,
        "/jigsawsudoku": is_jigsaw,
        "/latinsquare": is_boxless,
        "/diagonalsudoku": puzzle.rule("diagonals"),
        "/killersudoku" if is_killer else "/calcudoku": cages,
    }
    about, board = puzzle.about, puzzle.grid.filled(0)
    texts = zip(("title", "author", "notes", "difficulty"), about.texts.values(), strict=True)
    document = {
        "version": "http://ipuz.org/v2",
        "kind": [f"http://ipuz.org/sudoku{kind}#1" for kind, applies in kinds.items() if applies],
        "origin": ORIGIN + puzzle.type_name,
        **{key: html.escape(text, quote=False) for key, text in texts},  # ipuz texts are HTML
        "charset": DIGITS[:size] if size <= len(DIGITS) else "",
        "boxes": has_boxes,
        "showoperators": "result" not in cage_kinds if cages and not is_killer else "",
        "cageborder": ("thick" if isinstance(puzzle, Calcudoku) else "dashed") if cages else "",
        "puzzle": _with_signs((board * puzzle.pinned).tolist(), rules),
        "saved": board.tolist() if np.any(board * ~puzzle.pinned) else [],
        "solution": _solution(puzzle),
        "zones": [{"cells": _places(zone)} for zone in zones],
        "cages": list(map(_cage, cages)),
    }
    fields = [
        b"  %b: %b" % (msgspec.json.encode(key), _laid_out(part))
        for key, part in document.items()
        if part not in ("", [])
    ]
    return b"{\n%b\n}\n" % b",\n".join(fields)


def _solution(puzzle: MatrixPuzzle) -> list[list[int]]:
    intended = Intended.of(puzzle)
    solved = intended.puzzle if intended else puzzle
    return solved.grid.filled(0).tolist() if intended or puzzle.is_solved else []


def _with_signs(givens: list[list[Any]], rules: Iterable[Rule]) -> list[list[Any]]:
    for (row, column), key, side in dict.fromkeys(filter(None, map(_sign, rules))):
        if not isinstance(givens[row][column], dict):
            givens[row][column] = {"given": givens[row][column], "style": {}}
        style = givens[row][column]["style"]
        style[key] = style.get(key, "") + side
    return givens


def _cage(rule: Rule) -> dict[str, object]:
    """One cell alone is printed without an operator."""
    cage = {"cells": _places(rule.cells), "value": rule.number}
    is_bare = rule.kind.name not in OPERATORS or (rule.kind.name, len(rule.cells)) == ("sum", 1)
    return cage if is_bare else cage | {"operator": OPERATORS[rule.kind.name]}


def _places(cells: Iterable[Cell]) -> list[list[int]]:
    return [[column + 1, row + 1] for row, column in cells]


def _laid_out(part: object) -> bytes:
    if isinstance(part, list):
        return b"[\n    %b\n  ]" % b",\n    ".join(map(msgspec.json.encode, part))
    return msgspec.json.encode(part)

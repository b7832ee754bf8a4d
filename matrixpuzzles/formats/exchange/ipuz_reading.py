"""Reads ipuz's family of Sudokus. Its places are [column, row], counted from 1."""

import html
import re
from contextlib import suppress
from itertools import product
from typing import Any

import msgspec
import numpy as np

from ...errors import PuzzleError, quoted
from ...model.cells import HOLE, Cell, Origin, cell_name, cells_in, in_words, require_inside
from ...model.puzzle import About, MatrixPuzzle
from ...model.values import Values
from ...types.calcudoku import Calcudoku
from ...types.custom import Custom
from ...types.futoshiki import Futoshiki
from ...types.latin_square import LatinSquare
from ...types.samurai import Samurai
from ...types.sudoku import Sudoku
from .. import bounds
from ..readers.request import ReadRequest
from ..scan_results import Single
from .importing import (
    LATIN_TYPES,
    SIDES,
    Import,
    decoded,
    diagonal_cells,
    require_square,
    usual_boxes,
)

OPERATORS = {"sum": "+", "difference": "-", "product": "*", "ratio": "/"}
ORIGIN = "Matrix Puzzles: "  # and the type, since a Latin square and a boxless Sudoku look alike

_KIND = re.compile(r"https?://ipuz\.org/sudoku(?:/(\w{1,40}))?(?:#\d+)?")
_KNOWN_KINDS = (None, "wordoku", "latinsquare", "diagonalsudoku", "hypersudoku", "jigsawsudoku")
_RULES = {sign: name for name, sign in OPERATORS.items()}
_AS_TYPED = str.maketrans("−–×xX÷", "--***/")
# On more than two cells, the others are taken from the largest, or divide it.
_FORMULAS = {"-": "2 * max(cells) - sum(cells) = {}", "/": "max(cells) ** 2 = {} * product(cells)"}
_SIDES = dict(zip("TRBL", SIDES, strict=True))

_Value = int | str | dict[str, Any] | list[Any] | None


class _Group(msgspec.Struct):
    cells: list[tuple[int, int]] = []
    rect: tuple[int, int, int, int] | None = None
    value: int | None = None
    operator: str = ""


class _Kinds(msgspec.Struct):
    kind: list[str]


class _Document(_Kinds):
    puzzle: list[list[_Value]]
    saved: list[list[_Value]] = []
    charset: str = ""
    empty: int | str = 0
    boxes: bool | None = None
    zones: list[_Group] = []
    cages: list[_Group] = []
    title: str = ""
    author: str = ""
    notes: str = ""
    difficulty: str | int | float = ""
    # A file that gets these wrong is still read.
    showoperators: Any = None
    styles: Any = None
    origin: Any = None
    solution: Any = None


def read_ipuz(data: bytes, request: ReadRequest) -> Single:
    named = decoded(data, _Kinds, "ipuz").kind
    kinds = {match[1] for match in map(_KIND.fullmatch, named) if match}
    if not kinds:
        kind = quoted(" ".join(named))
        raise PuzzleError(
            f"only Sudoku and other Latin squares are read from ipuz, and this is {kind}"
        )
    document = decoded(data, _Document, "ipuz")
    texts = (document.title, document.author, document.notes, str(document.difficulty))
    title, author, note, level = map(html.unescape, texts)
    found = Import(require_square(document.puzzle, LatinSquare), About(title, author, note, level))
    if len(document.zones + document.cages) * found.size**2 > bounds.RULE_CELLS:
        raise PuzzleError("the puzzle has too many zones and cages for its size")
    is_boxless = _read_zones(found, document, kinds)
    has_signs = _read_signs(found, document)
    if is_boxless:
        found.kind = _boxless_type(document, kinds, has_signs, request)
    _read_omissions(found, document, is_boxless=is_boxless)
    digits = _digits(found, document, is_numeric=has_signs or bool(document.cages))
    if found.kind is Custom:
        found.add(f"values any {Values.of(list(digits.values()))}")
    _read_values(found, document, digits)
    is_killer = "calcudoku" not in kinds and (
        "killersudoku" in kinds or not (is_boxless and _has_operators(document))
    )
    for cage in document.cages:
        _read_cage(found, cage, is_killer=is_killer, is_hidden=document.showoperators is False)
    found.lacking.update(sorted(kinds - {*_KNOWN_KINDS, "killersudoku", "calcudoku"}))
    _read_solution(found, document, digits)
    return found.finish(request)


def _has_operators(document: _Document) -> bool:
    return any(cage.operator not in ("", "+") for cage in document.cages)


def _boxless_type(
    document: _Document, kinds: set[str | None], has_signs: bool, request: ReadRequest
) -> type[MatrixPuzzle]:
    """A bare Latin square stays a Sudoku: one of a prime size has always been written so."""
    stated = request.type or str(document.origin).removeprefix(ORIGIN)
    if stated in LATIN_TYPES or stated == Sudoku.type_name:
        return LATIN_TYPES.get(stated, Sudoku)
    is_calculated = "latinsquare" not in kinds or document.showoperators is not None
    if "killersudoku" not in kinds and (
        _has_operators(document) or ("calcudoku" in kinds and is_calculated)
    ):
        return Calcudoku
    if has_signs:
        return Futoshiki
    return Sudoku if len(document.puzzle) >= Sudoku.sizes.smallest else LatinSquare


def _read_omissions(found: Import, document: _Document, *, is_boxless: bool) -> None:
    omitted = np.array([[_held(each) is None for each in row] for row in document.puzzle])
    if np.array_equal(omitted, Samurai().hole_mask):
        found.kind = Samurai
        return
    groups = (*document.cages, *document.zones)
    if bound := [c for group in groups for c in _cells(group, found.size) if omitted[c]]:
        names = in_words(list(map(cell_name, dict.fromkeys(bound))))
        found.warnings.append(f"The file omits {names}, where the board here has empty cells.")
        omitted[*np.transpose(bound)] = False  # a cage or zone holds them, so they are no holes
    if omitted.any() and len(document.charset) not in (0, found.size):
        names = in_words(list(map(cell_name, cells_in(omitted))))
        raise PuzzleError(
            f"the file omits {names}, and does not say which cells form its smaller grids: "
            "write it as a custom puzzle, with x for each hole"
        )
    if omitted.any():
        found.kind, found.holes = Custom, set(cells_in(omitted))
        found.rules += ["different each row", "different each column"]
        if not is_boxless:
            regions = usual_boxes(found.size) if found.regions is None else found.regions
            labels = np.where(omitted, HOLE, (regions + 1).astype(str))
            found.rules += [f"regions {','.join(labels.flat)}", "different each region"]


def _held(value: _Value) -> Any:
    return value.get("given", value.get("value", "")) if isinstance(value, dict) else value


def _digits(found: Import, document: _Document, *, is_numeric: bool) -> dict[str, int]:
    """Where clues compare or compute, figures in the charset stand for themselves."""
    charset = document.charset
    digits = {str(number): number for number in range(1, found.size + 1)}
    if len(charset) != (9 if found.kind is Samurai else found.size):
        return digits
    if is_numeric and re.fullmatch("[0-9]+", charset):
        if set(charset) != set(digits) and found.kind is not Custom:
            found.add(f"values {','.join(charset)}")
        return {each: int(each) for each in charset}
    return digits | {each: number for number, each in enumerate(charset, 1)}


def _read_values(found: Import, document: _Document, digits: dict[str, int]) -> None:
    if document.saved and require_square(document.saved, LatinSquare) != found.size:
        raise PuzzleError("the saved grid and the puzzle differ in size")
    for rows, origin in ((document.saved, Origin.ENTERED), (document.puzzle, Origin.PINNED)):
        for row, column in np.ndindex(len(rows), len(rows)):
            value = _held(rows[row][column])
            if value in (None, "", document.empty) or isinstance(value, list):
                continue
            if str(value) in digits:
                found.values[row, column] = digits[str(value)], origin
            elif str(value) != str(document.empty):
                name = cell_name((row, column))
                raise PuzzleError(f"{name}: {quoted(str(value))} is not one of the puzzle's digits")


def _read_zones(found: Import, document: _Document, kinds: set[str | None]) -> bool:
    """Whether the puzzle is without boxes, and without regions in their place."""
    size = found.size
    zones = [_cells(zone, size) for zone in document.zones]
    diagonals = [sorted(cells) for cells in diagonal_cells(size)]
    if "diagonalsudoku" in kinds or all(each in map(sorted, zones) for each in diagonals):
        found.add("diagonals")
        zones = [zone for zone in zones if sorted(zone) not in diagonals]
    usually_boxless = not kinds.isdisjoint({"latinsquare", "jigsawsudoku", "calcudoku"})
    if is_boxless := usually_boxless if document.boxes is None else not document.boxes:
        found.regions = np.indices((size, size))[0]
        tiles = zones[:size]
        if (
            len({cell for tile in tiles for cell in tile}) == size * size
            and len(set(map(len, tiles))) == 1
            and str(document.origin).removeprefix(ORIGIN) not in LATIN_TYPES
        ):
            for number, tile in enumerate(tiles):
                found.regions[tuple(np.transpose(tile))] = number
            zones, is_boxless = zones[size:], False
    if "hypersudoku" in kinds and not zones:
        found.lacking["hypersudoku without its zones"] += 1
    for zone in zones:
        if len(zone) > 1:
            found.add("different", zone)
    return is_boxless


def _read_signs(found: Import, document: _Document) -> bool:
    """A style lists the sides on which its cell is the less, or the greater. Whether any does."""
    before = len(found.rules)
    for row, column in np.ndindex(found.size, found.size):
        cell, style = (row, column), _style(document.puzzle[row][column], document.styles)
        for key, order in (("lessthan", 1), ("greaterthan", -1)):
            for side in dict.fromkeys(str(style.get(key) or "").upper()):
                if side not in _SIDES:
                    raise PuzzleError(f"{cell_name(cell)}: {key} takes the sides T, R, B and L")
                found.add("less", (cell, found.beside(cell, _SIDES[side]))[::order])
        if style.get("equal"):
            found.lacking["equals sign"] += 1
    return len(found.rules) > before


def _style(value: _Value, named: Any) -> dict[str, Any]:
    style = value.get("style") if isinstance(value, dict) else None
    if isinstance(style, str) and isinstance(named, dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def _read_cage(found: Import, cage: _Group, *, is_killer: bool, is_hidden: bool) -> None:
    cells, sign = _cells(cage, found.size), cage.operator.translate(_AS_TYPED) or "+"
    if cage.value is not None and is_killer and sign == "+":
        found.add(f"cage {cage.value}", cells)
        return
    if is_killer and len(cells) > 1:
        found.add("different", cells)
    if cage.value is None:
        return
    if is_hidden and len(cells) > 1:  # the player is not told the operator, even if the file is
        found.add(f"result {cage.value}", cells)
    elif len(cells) == 1:
        found.add(f"{'product' if sign == '*' else 'sum'} {cage.value}", cells)
    elif sign not in _RULES:
        found.lacking[f"cage with the operator {quoted(cage.operator)}"] += 1
    elif sign in _FORMULAS and len(cells) > 2:
        found.add(f"formula {_FORMULAS[sign].format(cage.value)} for", cells)
    else:
        found.add(f"{_RULES[sign]} {cage.value}", cells)


def _cells(group: _Group, size: int) -> list[Cell]:
    places = list(group.cells)
    if group.rect:
        left, top, right, bottom = group.rect
        for corner in ((top - 1, left - 1), (bottom - 1, right - 1)):
            require_inside(corner, (size, size))
        places += [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
    return list(dict.fromkeys(require_inside((y - 1, x - 1), (size, size)) for x, y in places))


def _read_solution(found: Import, document: _Document, digits: dict[str, int]) -> None:
    with suppress(KeyError, TypeError, ValueError):  # it holds no whole solution
        held = np.array([[str(_held(each)) for each in row] for row in document.solution])
        if held.shape == (found.size, found.size):
            holes = cells_in(Samurai().hole_mask) if found.kind is Samurai else found.holes
            cells = sorted(set(product(range(found.size), range(found.size))) - set(holes))
            found.solution = {cell: digits[held[cell]] for cell in cells}

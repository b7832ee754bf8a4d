"""Reads the grid: its regions, its digits, and the solution that tells what those are."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain, product

import numpy as np

from ....errors import PuzzleError, quoted
from ....model.cells import HOLE, Board, Cell, Origin, cell_name
from ....model.geometry import NO_REGION
from ....model.values import Values
from ....session.notes import COLOURS, Note
from ....types.custom import Custom
from ..importing import Import, usual_boxes
from .document import FpuzzlesFile
from .drawings import Sketch
from .houses import OUTSIDE, framed

_NUMBER = re.compile(r"[0-9]{1,3}")
_BLANKS = ("", ".", "?", "-", "_", "None")


def read_board(document: FpuzzlesFile, found: Import, bound: Collection[Cell]) -> None:
    """`bound` has the cells that some constraint names."""
    regions = _regions(document)
    inner = framed(regions) or list(document.squares)
    side = len({row for row, _ in inner})
    frame = document.squares.keys() - set(inner)
    _read_values(document, found, side, frame)
    used = {*bound, *found.values, *found.solution}
    found.holes = frame - used
    own_digits = _own_digits(found, inner, side)
    is_regionless = bool((regions == OUTSIDE).all())
    sizes = set(Counter(regions.flat).values())
    is_regular = is_regionless or (sizes == {document.size} and OUTSIDE not in regions)
    digits = own_digits or set(range(1, side + 1))
    if is_regular and len(digits) == side:
        found.regions = np.indices(regions.shape)[0] if is_regionless else regions
        if own_digits:
            found.add(f"values {Values.of(list(digits))}")
    else:
        found.kind = Custom
        _add_values(found, digits, inner, frame & used)
        _add_houses(found, regions, inner, frame)
    if own_digits:
        found.warnings.append(
            f"The digits were taken to be {Values.of(list(digits))}, from those in the file."
        )
    _read_notes(document, found, digits)


def _regions(document: FpuzzlesFile) -> Board:
    regions = usual_boxes(document.size)
    for cell, square in document.squares.items():
        if square.region is None:
            regions[cell] = OUTSIDE
        elif isinstance(square.region, int):
            regions[cell] = square.region % 2**31
    return regions


def _read_values(document: FpuzzlesFile, found: Import, side: int, frame: Collection[Cell]) -> None:
    squares = document.squares
    texts = {cell: str(square.value).strip() for cell, square in squares.items()}
    givens = {cell: texts[cell] for cell, square in squares.items() if square.given}
    solution = _stated_solution(document, found)
    if not solution and len(givens) < len(squares):
        solution = _as_solution(texts, side)
    if not _is_zero_a_digit(solution.values(), givens.values(), side):
        texts, solution = (
            {c: t for c, t in each.items() if t != "0"} for each in (texts, solution)
        )

    def is_digit(cell: Cell, text: str) -> bool:
        return bool(_NUMBER.fullmatch(text)) and (int(text) <= max(side, 9) or cell in frame)

    is_renumbered = _has_each_digit(solution.values(), side)
    for cell, text in solution.items():
        if is_digit(cell, text) or (is_renumbered and _NUMBER.fullmatch(text)):
            found.solution[cell] = int(text)
        elif text not in _BLANKS:
            found.omitted["the solution's signs that are no digits"] += 1
    for cell, text in texts.items():
        if text in _BLANKS or (text == "0" and cell not in givens and solution.get(cell) != "0"):
            continue
        if is_digit(cell, text) or text == str(found.solution.get(cell)):
            found.values[cell] = int(text), Origin.PINNED if cell in givens else Origin.ENTERED
        elif _NUMBER.fullmatch(text):
            raise PuzzleError(f"{cell_name(cell)}: {text} is not one of the puzzle's digits")
        elif cell in givens:
            Sketch(found).draw("text", [cell], text=text)
            found.lacking[f"the given {quoted(text)}"] += 1
        else:
            found.omitted[f"the entry {quoted(text)}"] += 1
    if found.solution.keys() <= givens.keys() and len(found.solution) < side**2:
        found.solution.clear()  # it was exported before the puzzle was solved


def _stated_solution(document: FpuzzlesFile, found: Import) -> dict[Cell, str]:
    for stated in document.metadata.get("solution", ()):
        items = stated if isinstance(stated, list) else _split(str(stated))
        rows = (each if isinstance(each, list) else [each] for each in items)
        texts = [str(each).strip() for each in chain.from_iterable(rows)]
        if set(texts) <= {*_BLANKS, "0"}:
            continue
        if len(texts) == len(document.squares):
            return dict(zip(document.squares, texts, strict=True))
        found.omitted["a solution of another size than the grid"] += 1
    return {}


def _split(text: str) -> list[str]:
    return text.split(",") if "," in text else list("".join(text.split()))


def _as_solution(texts: dict[Cell, str], side: int) -> dict[Cell, str]:
    """Many setters leave their solution in the grid, and SudokuPad takes it from there."""
    is_full = all(map(_NUMBER.fullmatch, texts.values()))
    has_gaps = "0" in texts.values() and not _has_each_digit(texts.values(), side)
    return texts if is_full and not has_gaps else {}


def _has_each_digit(texts: Iterable[str], side: int) -> bool:
    return list(Counter(texts).values()) == [side] * side


def _is_zero_a_digit(solution: Collection[str], givens: Collection[str], side: int) -> bool:
    """Mostly it stands for an empty cell. No digit is given more often than there are rows."""
    has_other_blanks = not set(_BLANKS).isdisjoint(solution)
    is_given = 0 < Counter(givens)["0"] <= side
    return is_given or has_other_blanks or _has_each_digit(solution, side)


def _own_digits(found: Import, inner: list[Cell], side: int) -> set[int]:
    """Empty, if 1 to n will do. The format has no place for them, so they show only in use."""
    solved = [found.solution[cell] for cell in inner if cell in found.solution]
    seen = {*solved, *(found.values[cell][0] for cell in inner if cell in found.values)}
    usual = set(range(1, side + 1))
    if seen <= usual:
        return set()
    if len(seen) == side and len(solved) in (0, len(inner)):
        return seen
    return set(range(side)) if max(seen) < side else set(range(min(*seen, 1), max(*seen, side) + 1))


def _add_values(found: Import, digits: set[int], inner: list[Cell], outer: set[Cell]) -> None:
    """A cell of the frame whose value is not known may hold any total of a row."""
    held = {cell: value for cell, (value, _) in found.values.items()} | found.solution
    values = digits | {held[cell] for cell in outer if cell in held}
    if outer - held.keys():
        values |= set(range(sum(digits) + 1))
    found.add(f"values any {Values.of(list(values))}")
    if values != digits:
        found.add(f"allow {Values.of(list(digits))} {_block(inner[0], inner[-1])}")


def _add_houses(found: Import, regions: Board, inner: list[Cell], frame: set[Cell]) -> None:
    """A region with more cells than a row is only drawn."""
    areas: dict[int, list[Cell]] = {}
    for cell in (each for each in inner if regions[each] != OUTSIDE):
        areas.setdefault(int(regions[cell]), []).append(cell)
    labels = dict.fromkeys(product(range(found.size), repeat=2), NO_REGION)
    labels |= dict.fromkeys(found.holes, HOLE)
    labels |= {cell: str(n) for n, area in enumerate(areas.values(), 1) for cell in area}
    if areas:
        found.add("regions " + ",".join(labels.values()))
    if frame == found.holes:
        found.add("different each row")
        found.add("different each column")
    else:
        (top, left), (bottom, right) = inner[0], inner[-1]
        for row in range(top, bottom + 1):
            found.add(f"different {_block((row, left), (row, right))}")
        for column in range(left, right + 1):
            found.add(f"different {_block((top, column), (bottom, column))}")
    binding = [area for area in areas.values() if len(area) <= found.size]
    if areas and len(binding) == len(areas):
        found.add("different each region")
    else:
        for area in (each for each in binding if each[1:]):
            found.add("different", area)


def _block(first: Cell, last: Cell) -> str:
    return f"{cell_name(first)}:{cell_name(last)}"


def _read_notes(document: FpuzzlesFile, found: Import, digits: set[int]) -> None:
    def marks(written: Iterable[int | str] | None) -> tuple[int, ...]:
        texts = set(map(str, written or ()))
        return tuple(digit for digit in sorted(digits) if str(digit) in texts) if texts else ()

    alike: dict[str, list[Cell]] = {}  # by their given pencil marks
    colours: dict[str, int] = {}  # the player's keep apart, but take our own hues
    for cell, square in document.squares.items():
        if cell in found.holes:
            continue
        if allowed := square.given_pencil_marks:
            alike.setdefault(",".join(map(str, allowed)), []).append(cell)
        centre = () if square.center_pencil_marks == allowed else marks(square.center_pencil_marks)
        colour = 0
        if square.highlight:
            colour = colours.setdefault(str(square.highlight), len(colours) % COLOURS + 1)
        if (note := Note(marks(square.corner_pencil_marks), centre, colour)) != Note():
            found.notes[cell] = note
    for values, cells in alike.items():
        found.add(f"allow {values}", cells)

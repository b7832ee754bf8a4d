"""Lists of numbers that start with their size: OR-Library's, and the large Sudoku benchmarks."""

import re
from collections.abc import Sequence

import numpy as np

from ....errors import quoted
from ....model.cells import Board
from ....types.number_grid import NumberGrid
from ... import bounds
from ..source import TextLine
from . import words
from .numbers import Numbers
from .words import CellKind

_NOT_WHOLE = re.compile(r"(?<!\S)(?!-?[0-9]{1,18}(?!\S))\S+")
_SIZE = re.compile(r"([1-9][0-9]{0,6})(?: +([1-9][0-9]{0,6}))?")
_PIN = re.compile(r"\s*([1-9][0-9]{0,3})[\s,;]+([1-9][0-9]{0,3})[\s,;]+(-?[0-9]{1,18})[\s,;]*")
_LARGEST_LISTED = 1_000
_BENCHMARK_BLANK = -1
_BATCH = 10_000  # lines


def stated_size(lines: Sequence[TextLine]) -> tuple[int, ...]:
    """The numbers on the first line, if that is a size rather than a row."""
    head = lines[0].text.strip(" ")
    if head[-1:] in ",;\t" and all(
        line.text.rstrip(" ").endswith(head[-1:]) for line in lines[1:4]
    ):
        head = head[:-1].rstrip(" ")  # a separator that ends every line, and no empty cell
    match = _SIZE.fullmatch(head)
    size = tuple(map(int, filter(None, match.groups()))) if match else ()
    is_wider = any(len(words.words_of(line.text, 3)) > len(size) for line in lines[1:4])
    return size if is_wider else ()


def has_shape(lines: Sequence[TextLine], size: tuple[int, ...]) -> bool:
    """Whether the lines are the rows of a grid of that size, and need no unwrapping."""
    if len(lines) != size[0]:
        return False
    last = lines[-1].text
    return len(words.words_of(last)) == size[-1] or any(mark in last for mark in ",;\t")


def read_benchmark(lines: Sequence[TextLine], box: int) -> Board | None:
    """The side of a box, a number of no meaning, then the cells with -1 for the empty ones."""
    side = box * box
    if not 2 <= box <= 10 or len(lines) > side * side + 1 or len(lines[0].text) > 10 * side * side:
        return None
    cells = _whole_numbers(lines)
    if len(cells) not in (side * side, side * side + 1):
        return None
    givens = cells[-side * side :].reshape(side, side)
    if givens.min() < _BENCHMARK_BLANK or givens.max() > side:
        raise lines[0].error(f"with boxes of {box}×{box}, each cell must be 1 to {side}, or -1")
    return np.maximum(givens, 0)


def listed_pins(lines: Sequence[TextLine], size: tuple[int, ...]) -> list[list[str]] | None:
    """The board, where the order and perhaps a count are followed by lines `row column value`."""
    side = size[0]
    if size[1:] not in ((), (len(lines),)) or side > _LARGEST_LISTED or len(lines) > side * side:
        return None
    rows = [["."] * side for _ in range(side)]
    for line in lines:
        pin = _PIN.fullmatch(line.text)
        if not pin or max(int(pin[1]), int(pin[2])) > side:
            return None
        row, column = rows[int(pin[1]) - 1], int(pin[2]) - 1
        if row[column] != ".":
            return None
        row[column] = pin[3]
    return rows


def unwrapped(head: TextLine, lines: Sequence[TextLine], size: tuple[int, ...]) -> list[list[str]]:
    """A board's cells, wrapped anyhow."""
    cells = _whole_numbers(lines)
    _require_all(head, len(cells), size[0] * size[-1])
    return [list(map(str, row)) for row in cells.reshape(size[0], size[-1]).tolist()]


def _require_all(head: TextLine, count: int, needed: int) -> None:
    if count != needed:
        raise head.error(
            f"if this line is the size, {needed:,} numbers must follow, "
            f"not {count:,}; if it is a row, it is too short"
        )


def read_costs(head: TextLine, lines: Sequence[TextLine], size: tuple[int, ...]) -> Numbers:
    """All the costs, wrapped anyhow; or a line `row column cost` for each cell not barred."""
    height, width = size[0], size[-1]
    if max(size) > NumberGrid.sizes.largest:
        raise head.error(f"a number grid may have {NumberGrid.sizes.largest:,} rows at most")
    cells = _whole_numbers(lines)
    if len(cells) == 3 * len(lines) and len(lines) >= height:
        rows, columns, costs = cells.reshape(-1, 3).T
        places = (rows - 1) * width + columns - 1
        are_inside = (
            min(rows.min(), columns.min()) > 0 and rows.max() <= height and columns.max() <= width
        )
        if are_inside and len(np.unique(places)) == len(places):
            numbers = Numbers(
                np.zeros((height, width), np.int64),
                np.full((height, width), CellKind.BARRED, np.uint8),
            )
            numbers.units.flat[places], numbers.kinds.flat[places] = costs, CellKind.NUMBER
            return numbers
    _require_all(head, len(cells), height * width)
    return Numbers(cells.reshape(height, width), np.zeros((height, width), np.uint8))


def _whole_numbers(lines: Sequence[TextLine]) -> Board:
    parts, count = [], 0
    for start in range(0, len(lines), _BATCH):
        batch = lines[start : start + _BATCH]
        texts = [line.text.replace(",", " ").replace(";", " ") for line in batch]
        for line, text in zip(batch, texts, strict=True):
            if bad := _NOT_WHOLE.search(text):
                raise line.error(f"{quoted(bad[0])} is not a whole number", bad.start() + 1)
        parts.append(np.fromiter((int(word) for text in texts for word in text.split()), np.int64))
        if (count := count + len(parts[-1])) > bounds.SIDE**2:
            raise batch[-1].error(f"a grid may have {bounds.SIDE**2:,} cells at most")
    return np.concatenate(parts)

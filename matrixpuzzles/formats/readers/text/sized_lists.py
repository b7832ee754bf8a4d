"""Lists of numbers that start with their size: OR-Library's, and the large Sudoku benchmarks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ....errors import quoted
from ....model.cells import Board
from ....types.number_grid import NumberGrid
from ....types.sudoku import Sudoku
from ... import bounds
from ..source import TextLine
from . import words
from .notices import MOST_TITLES
from .numbers import Numbers

_NOT_WHOLE = re.compile(r"(?<!\S)(?!-?[0-9]{1,18}(?!\S))\S+")
_SIZE = re.compile(r"([1-9][0-9]{0,6})(?: +([1-9][0-9]{0,6}))?")
_PIN = re.compile(r"\s*([1-9][0-9]{0,3})[\s,;]+([1-9][0-9]{0,3})[\s,;]+(-?[0-9]{1,18})[\s,;]*")
_LARGEST_LISTED = 1_000
_BENCHMARK_BLANK = -1
_CELL_WIDTH = 10  # characters, at most
_BATCH = 10_000  # lines


@dataclass(frozen=True)
class SizedList:
    titles: Sequence[TextLine]
    head: TextLine
    size: tuple[int, ...]  # the one or two numbers on that line
    lines: Sequence[TextLine]  # below it

    @property
    def is_in_rows(self) -> bool:
        """Whether the lines are the rows of a grid of that size, and need no unwrapping."""
        if len(self.lines) != self.size[0]:
            return False
        last = self.lines[-1].text
        return len(words.words_of(last)) == self.size[-1] or any(mark in last for mark in ",;\t")

    def benchmark_sudoku(self) -> Board | None:
        """The side of a box, a number of no meaning, then the cells with -1 for the empty ones."""
        lines, box = self.lines, self.size[0]
        side, count = box**2, box**4
        is_sudoku_size = Sudoku.sizes.smallest <= side <= Sudoku.sizes.largest
        if not is_sudoku_size or len(lines) > count + 1 or len(lines[0].text) > _CELL_WIDTH * count:
            return None
        cells = _whole_numbers(lines)
        if len(cells) not in (count, count + 1):
            return None
        givens = cells[-count:].reshape(side, side)
        if givens.min() < _BENCHMARK_BLANK or givens.max() > side:
            raise lines[0].error(f"with boxes of {box}×{box}, each cell must be 1 to {side}, or -1")
        return np.maximum(givens, 0)

    def listed_pins(self) -> list[TextLine] | None:
        """A board's rows, where its order and perhaps a count precede lines `row column value`."""
        side, count = self.size[0], len(self.lines)
        if self.size[1:] not in ((), (count,)) or side > _LARGEST_LISTED or count > side * side:
            return None
        rows = [["."] * side for _ in range(side)]
        for line in self.lines:
            pin = _PIN.fullmatch(line.text)
            if not pin or max(int(pin[1]), int(pin[2])) > side:
                return None
            row, column = rows[int(pin[1]) - 1], int(pin[2]) - 1
            if row[column] != ".":
                return None
            row[column] = pin[3]
        return self._as_lines(rows)

    def unwrapped(self) -> list[TextLine]:
        """A board's rows, from cells that are wrapped anyhow."""
        return self._as_lines(self._as_grid(_whole_numbers(self.lines)).tolist())

    def costs(self) -> Numbers:
        """All of them, wrapped anyhow; or a line `row column cost` for each cell not barred."""
        shape, largest = (self.size[0], self.size[-1]), NumberGrid.sizes.largest
        if max(shape) > largest:
            raise self.head.error(f"a number grid may have {largest:,} rows at most")
        numbers = _whole_numbers(self.lines)
        if len(numbers) == 3 * len(self.lines) and len(self.lines) >= shape[0]:
            triples = numbers.reshape(-1, 3)
            cells = triples[:, :2] - 1
            are_inside = cells.min() >= 0 and (cells < shape).all()
            if are_inside and len(np.unique(cells @ (shape[1], 1))) == len(cells):
                return _all_numbers(triples[:, 2:]).placed_at(cells, shape)
        return _all_numbers(self._as_grid(numbers))

    def _as_grid(self, cells: Board) -> Board:
        if len(cells) != (needed := self.size[0] * self.size[-1]):
            raise self.head.error(
                f"if this line is the size, {needed:,} numbers must follow, "
                f"not {len(cells):,}; if it is a row, it is too short"
            )
        return cells.reshape(self.size[0], self.size[-1])

    def _as_lines(self, rows: Iterable[Iterable[object]]) -> list[TextLine]:
        return [TextLine(self.head.number, " ".join(map(str, r)), has_columns=False) for r in rows]


def sized_list(lines: Sequence[TextLine]) -> SizedList | None:
    """If the first line below any titles is a size rather than a row."""
    start = next((at for at, line in enumerate(lines[:MOST_TITLES]) if _starts_with_cell(line)), 0)
    head, below = lines[start].text.strip(" "), lines[start + 1 : start + 4]
    if head[-1:] in ",;\t" and all(line.text.rstrip(" ").endswith(head[-1:]) for line in below):
        head = head[:-1].rstrip(" ")  # a separator that ends every line, and no empty cell
    match = _SIZE.fullmatch(head)
    size = tuple(map(int, filter(None, match.groups()))) if match else ()
    if not (size and any(len(words.words_of(line.text, 3)) > len(size) for line in below)):
        return None
    return SizedList(lines[:start], lines[start], size, lines[start + 1 :])


def _starts_with_cell(line: TextLine) -> bool:
    return any(map(words.is_cell, words.first_words(line.text)[:1]))


def _all_numbers(units: Board) -> Numbers:
    return Numbers(units, np.zeros(units.shape, np.uint8))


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

"""Finds the rows and columns in lines of text: the separator, the titles and the edges."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from ....errors import PuzzleError
from ... import bounds
from ..source import Line
from . import words
from .words import BARS

Split = Callable[[str], list[str]]

_SAMPLE = 20
_QUOTED = re.compile(r'"[^"]*"')
_BAR = re.compile(f"[{BARS}]")
_SPACED_FIELD = re.compile(r'"[^\s"][^"]*"(?!\S)|\S+')
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3}(?!\d))")
_COMMA_NUMBER = re.compile(
    r"[-+−(]?(?:[\d.\xa0\u202f]+,\d+(?:[eE][-+]?\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)\)?"
)
_NO_COMMA_SEPARATORS = re.compile(f"[ \t;{BARS}]+")
_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True)
class Table:
    """Rows stay text and are split when asked for, so a large grid costs little memory."""

    rows: Sequence[Line]
    columns: Sequence[int]  # the fields that are cells
    split: Split
    headings: Sequence[Line] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def is_square(self) -> bool:
        return len(self.rows) == len(self.columns)

    def cells(self, row: int) -> list[str]:
        fields, columns = self.split(self.rows[row].text), self.columns
        if isinstance(columns, range):
            return fields[columns.start : columns.stop]
        return [fields[column] for column in columns]

    def without(self, *, rows: int = 0, columns: int = 0) -> "Table":
        return replace(self, rows=self.rows[rows:], columns=self.columns[columns:])

    def error(self, row: int, column: int, cause: str) -> PuzzleError:
        line = self.rows[row]
        return line.error(cause, _place(line.text, self.split(line.text), self.columns[column]))


def find_table(
    lines: Sequence[Line], *, whole_numbers: bool, keep_edges: bool, has_titles: bool
) -> Table:
    """`keep_edges`: empty fields at the edges are cells where that makes the grid square."""
    filled = [line for line in lines if words.first_words(line.text)] or lines
    sample = [line.text[:2000] for line in filled[len(filled) // 2 :][-_SAMPLE:]]
    separator = _separator([_QUOTED.sub("q", text) for text in sample], whole_numbers)
    commas_split = separator == "," or whole_numbers or not _has_decimal_commas(sample)
    split = _splitter(separator, commas_split)
    try:
        return _laid_out(lines, split, separator, keep_edges, has_titles)
    except PuzzleError as error:
        if separator not in ("\t", "|"):
            raise
        try:  # they may merely line the cells up
            table = _laid_out(lines, _splitter(" ", commas_split), " ", keep_edges, has_titles)
        except PuzzleError:
            raise error from None
        if not table.is_square:
            raise
        return table


def _separator(sample: list[str], whole_numbers: bool) -> str:
    inner = [_BAR.sub("|", text) for text in sample]
    for separator in ";\t,|":
        if separator == "," and not whole_numbers and _has_decimal_commas(sample):
            continue
        if any(_divides(separator, text) for text in inner):
            return separator
    return " "


def _divides(separator: str, text: str) -> bool:
    """A separator that only stands at the ends of a line is not the one between its cells."""
    core = text.strip(separator + " ")
    return separator in text and (separator in core or len(words.words_of(core, 2)) < 2)


def _has_decimal_commas(sample: list[str]) -> bool:
    """Whether other separators divide the rows, and the commas all stand inside numbers."""
    for text in sample:
        parts = _NO_COMMA_SEPARATORS.split(_QUOTED.sub("0", text).strip(" \t;"))[:50]
        cells = [part for part in parts if part and not _LETTERS.search(part)]
        if any("," in part and not _COMMA_NUMBER.fullmatch(part) for part in cells):
            return False
        if len(cells) < 2 and not re.search(r"[;\t].*\d", text):
            return False
    return True


def _splitter(separator: str, commas_split: bool) -> Split:
    others = f" \t;{BARS}\xa0\u3000{',' if commas_split else ''}".replace(separator, "")
    other = re.compile(f"[{others}]+")

    def spaced(text: str) -> list[str]:
        if '"' in text:
            return [words.unquoted(field) for field in _SPACED_FIELD.findall(text)]
        if not text.isascii():
            text = _THOUSANDS_SPACE.sub("'", text) if " " in text else text
        for mark in others:
            text = text.replace(mark, " ")
        return text.split(maxsplit=bounds.LINES)

    def divided(text: str) -> list[str]:
        text = _BAR.sub("|", text) if separator == "|" and not text.isascii() else text
        if '"' in text:
            reader = csv.reader([text], delimiter=separator, skipinitialspace=True)
            return [field.strip() for field in next(reader)]
        fields = text.split(separator, bounds.LINES)
        if not other.search(text):
            return fields
        if not other.search("".join(fields := [field.strip(others) for field in fields])):
            return fields
        return [cell for field in fields for cell in _cells_within(field, other)]

    return spaced if separator == " " else divided


def _cells_within(field: str, other: re.Pattern[str]) -> list[str]:
    """A field may hold several cells, as a box between bars does. A label stays whole."""
    parts = other.split(_THOUSANDS_SPACE.sub("'", field), bounds.LINES)
    if words.is_number(field) and "," not in field:
        return [field]
    return parts if all(map(words.is_cell, parts)) else [field]


def _laid_out(
    lines: Sequence[Line], split: Split, separator: str, keep_edges: bool, has_titles: bool
) -> Table:
    outlines = [_Outline.of(line, split) for line in lines]
    first = _first_row(outlines, split) if has_titles else 0
    headings = [each.line for each in outlines[:first] if each.end]
    rows, columns = _extent(outlines[first:], separator, keep_edges, split)
    if max(len(rows), len(columns)) > bounds.SIDE + 1:  # one more may hold labels
        raise rows[0].line.error(f"a grid may have {bounds.SIDE:,} rows and columns at most")
    return Table([each.line for each in rows], columns, split, headings)


@dataclass(frozen=True)
class _Outline:
    line: Line
    count: int  # of fields
    start: int  # the first that is not empty
    end: int  # past the last that is not; 0 in an empty row

    @classmethod
    def of(cls, line: Line, split: Split) -> "_Outline":
        try:
            fields = split(line.text)
        except csv.Error as error:
            raise line.error(f"its quotes do not pair up: {error}") from None
        count = len(fields)
        if count > bounds.LINES:
            raise line.error(f"a row may have {bounds.SIDE:,} cells at most")
        start = next(compress(range(count), fields), count)
        return cls(line, count, start, next(compress(range(count, 0, -1), reversed(fields)), 0))


def _first_row(outlines: list[_Outline], split: Split) -> int:
    """The number of lines that are titles or labels. A row with a slip in it is not among them."""
    solid = [index for index, each in enumerate(outlines) if each.end]
    if not solid:
        return 0

    def fields(index: int) -> list[str]:
        return split(outlines[index].line.text)[outlines[index].start : outlines[index].end]

    model, first = fields(solid[-1]), 0
    for index, below in zip(solid, [*solid[1:], solid[-1]], strict=True):
        own = fields(index)
        is_above_labels = not first and _heads_labels(own, fields(below))
        if not is_above_labels and not _is_title(own, model):
            return first
        first = index + 1
    raise outlines[0].line.error("there is no grid here: write one row of cells a line")


def _heads_labels(fields: list[str], below: list[str]) -> bool:
    """A title such as "Costs 2024" would pass for a row, but for the labels below it."""
    is_worded = _LETTERS.search(fields[0]) is not None and sum(map(words.is_cell, fields)) == 1
    return is_worded and len(below) > 1 and not any(map(words.is_cell, below))


def _is_title(fields: list[str], row: list[str]) -> bool:
    """`row` is a row of the grid, to compare with."""
    is_labelled = not words.is_cell(row[0])
    if is_labelled and len(fields) == len(row) - 1 > 1 and words.count_up(fields):
        return True
    others = [field for field in fields if not words.is_cell(field)]
    if not others or _holds_row(fields, len(row) - is_labelled, is_labelled):
        return False
    numbers = sum(map(words.is_number, fields))
    if not numbers:
        return len(fields) > 1 or len(row) > 1 or len(others[0]) > 1
    if is_labelled and len(fields) - len(row) in (0, 1) and numbers >= len(row) - 2:
        return False
    if len(fields) == len(row):
        return len(others) > max(numbers, 1) and all(map(_LETTERS.search, others))
    is_worded = any(map(_LETTERS.search, others))
    if is_labelled:
        return is_worded and (len(others) > 1 or numbers < len(row) - 2)
    return is_worded and numbers < len(row) + (len(others) > 1)


def _holds_row(fields: list[str], width: int, is_labelled: bool) -> bool:
    """Whether a whole row's cells are there, with a stray word or a longer label."""
    cells = fields[-width:] if is_labelled else fields[:width]
    is_size = cells[1:2] == ["x"] and cells[0] == cells[-1] != "x"  # as in "3 x 3 square"
    return len(cells) == width > 1 and all(map(words.is_cell, cells)) and not is_size


def _extent(
    outlines: list[_Outline], separator: str, keep_edges: bool, split: Split
) -> tuple[list[_Outline], Sequence[int]]:
    solid = [each for each in outlines if each.end]
    start = min((each.start for each in solid), default=0)
    end = max((each.end for each in solid), default=0)
    if keep_edges:
        for rows in _row_choices(outlines, solid):
            count, side = min(each.count for each in rows), len(rows)
            is_framed = separator == "|" and start > 0 and end < count
            left = max(int(is_framed), end - side)
            if left <= start and left + side <= count - is_framed:
                return rows, range(left, left + side)
    if not solid:
        raise outlines[0].line.error("there is no grid here: its fields are all empty")
    _require_even(solid, end, split)
    if separator in "\t|" and end - start > len(solid):  # doubled between boxes
        used = {i for each in solid for i in compress(range(end), split(each.line.text))}
        edges = {*range(start), *range(end, min(each.count for each in solid))}
        for columns in (used, used | edges):
            if len(columns) == len(solid):
                return solid, sorted(columns)
    return solid, range(start, end)


def _row_choices(outlines: list[_Outline], solid: list[_Outline]) -> list[list[_Outline]]:
    """All rows; those with cells; or all but the spare empty ones at the top and bottom."""
    if not solid:
        return [outlines]
    first, last = outlines.index(solid[0]), outlines.index(solid[-1]) + 1
    side = min(each.count for each in solid)
    top = max(0, last - side)
    trimmed = outlines[top : top + side] if top <= first else []
    return [rows for rows in (outlines, solid, trimmed) if rows]


def _require_even(rows: list[_Outline], end: int, split: Split) -> None:
    if all(each.count >= end for each in rows):
        return
    ends = [each.end for each in rows]
    usual = Counter(ends).most_common(1)[0][0]
    odd = next(each for each in rows if each.end > usual or each.count < usual)
    like = rows[ends.index(usual)].line.number
    found, text = min(odd.count, max(odd.end, usual)), odd.line.text
    raise odd.line.error(
        f"this row has {found} {'cell' if found == 1 else 'cells'}, but line {like} has {usual}",
        _place(text, split(text), min(found, usual)),
    )


def _place(text: str, fields: list[str], index: int) -> int:
    """The column, in characters, at which a field starts."""
    if index >= len(fields):
        return len(text.rstrip()) + 1
    offset = 0
    for field in fields[:index]:
        offset = max(offset, text.find(field, offset)) + len(field) + 1
    return min(len(text), max(offset, text.find(fields[index], offset))) + 1

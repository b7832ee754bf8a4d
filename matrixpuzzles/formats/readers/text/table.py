"""Finds the rows and columns in lines of text: the titles above them, and their edges."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from ....errors import PuzzleError, quoted
from ....model.times import TIME
from ... import bounds
from ..source import TextLine
from . import words
from .fields import Spelling, Split


@dataclass(frozen=True)
class TextTable:
    """Rows stay text and are split when asked for, so a large grid costs little memory."""

    rows: Sequence[TextLine]
    columns: Sequence[int]  # the fields that are cells
    split: Split
    headings: Sequence[TextLine] = ()
    is_trimmed: bool = False  # of empty fields at its edges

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

    def without(self, *, rows: int = 0, columns: int = 0) -> "TextTable":
        return replace(self, rows=self.rows[rows:], columns=self.columns[columns:])

    def error(self, row: int, column: int, cause: str) -> PuzzleError:
        line = self.rows[row]
        return line.error(cause, _place(line.text, self.split(line.text), self.columns[column]))


def find_table(
    lines: Sequence[TextLine], *, whole_numbers: bool, keep_edges: bool, has_titles: bool
) -> TextTable:
    """`keep_edges`: empty fields at the edges are cells where that makes the grid square."""
    spelling = Spelling.of(lines, whole_numbers=whole_numbers)
    try:
        return _laid_out(lines, spelling, keep_edges, has_titles)
    except PuzzleError as error:
        if spelling.separator not in ("\t", "|"):
            raise
        try:  # they may merely line the cells up
            table = _laid_out(lines, replace(spelling, separator=" "), keep_edges, has_titles)
        except PuzzleError:
            raise error from None
        if not table.is_square:
            raise
        return table


def plain_table(lines: Sequence[TextLine]) -> TextTable:
    """Every line is a row and every field a cell, but for the empty ones around the grid."""
    spelling = Spelling.of(lines, whole_numbers=True)
    split = spelling.splitter()
    outlines = [_Outline.of(line, split) for line in lines]
    solid = [each for each in outlines if each.end]
    if not solid:
        raise lines[0].error("there is no grid here: its fields are all empty")
    start, end = min(each.start for each in solid), max(each.end for each in solid)
    rows = outlines[outlines.index(solid[0]) : outlines.index(solid[-1]) + 1]
    rows = [each for each in rows if each.end or each.count >= end]
    _require_even(solid, end, split)
    columns = range(start, end)
    has_spare = spelling.separator != "|" and max(each.count for each in solid) > len(columns)
    is_trimmed = has_spare or len(rows) < len(outlines)
    return TextTable([each.line for each in rows], columns, split, is_trimmed=is_trimmed)


def _laid_out(
    lines: Sequence[TextLine], spelling: Spelling, keep_edges: bool, has_titles: bool
) -> TextTable:
    split = spelling.splitter()
    outlines = [_Outline.of(line, split) for line in lines]
    first = _first_row(outlines, split) if has_titles else 0
    headings = [each.line for each in outlines[:first] if each.end]
    rows, columns = _extent(outlines[first:], spelling.separator, keep_edges, split)
    if max(len(rows), len(columns)) > bounds.SIDE + 1:  # one more may hold labels
        raise rows[0].line.error(f"a grid may have {bounds.SIDE:,} rows and columns at most")
    return TextTable([each.line for each in rows], columns, split, headings)


@dataclass(frozen=True)
class _Outline:
    line: TextLine
    count: int  # of fields
    start: int  # the first that is not empty
    end: int  # past the last that is not; 0 in an empty row

    @classmethod
    def of(cls, line: TextLine, split: Split) -> "_Outline":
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
    if len(model) == 1 and not words.is_cell(model[0]):  # a label, whose row is not filled in
        model = fields(max(reversed(solid), key=lambda index: outlines[index].end))
    firsts = [fields(index)[0] for index in solid[-3:]]
    for index, below in zip(solid, [*solid[1:], solid[-1]], strict=True):
        own = fields(index)
        if first and _is_unfilled_row(outlines[index], outlines[first - 1], outlines[solid[-1]]):
            return first
        if _numbers_columns(own, firsts, model) and outlines[index].count < len(model):
            first = index + 1
            continue
        is_above_labels = not first and _heads_labels(own, fields(below))
        if not is_above_labels and not _is_title(own, model):
            return first
        first = index + 1
    if all(map(words.is_amount, model[-2:])):
        line = outlines[solid[-1]].line
        cause = f"{quoted(model[-1])} is not a plain number: leave out units and other signs"
        raise line.error(cause, line.text.rfind(model[-1]) + 1)
    raise outlines[0].line.error("there is no grid here: write one row of cells a line")


def _is_unfilled_row(own: _Outline, above: _Outline, last: _Outline) -> bool:
    """A label with empty cells beside it, below the labels of the columns."""
    is_lone = (own.start, own.end) == (last.start, last.start + 1) and own.count >= last.end
    return is_lone and above.end == last.end > own.end + 1


def _numbers_columns(fields: list[str], firsts: list[str], row: list[str]) -> bool:
    """Numbers above the columns, and none above the numbers of the rows."""
    is_short = len(fields) == len(row) - 1 > 2 and fields[0] in ("0", "1")
    return is_short and words.count_up(fields) and words.count_up(firsts)


def _heads_labels(fields: list[str], below: list[str]) -> bool:
    """A title such as "Costs 2024" would pass for a row, but for the labels below it."""
    is_worded = words.LETTERS.search(fields[0]) is not None and sum(map(words.is_cell, fields)) == 1
    return is_worded and len(below) > 1 and not any(map(words.is_cell, below))


def _is_title(fields: list[str], row: list[str]) -> bool:
    """`row` is a row of the grid, to compare with."""
    is_labelled = not words.is_cell(row[0])
    if is_labelled and len(fields) == len(row) - 1 > 1 and words.count_up(fields):
        return True
    others = [field for field in fields if not words.is_cell(field)]
    if not others or _holds_row(fields, len(row) - is_labelled, is_labelled):
        return False
    numbers = sum(words.is_number(each) or bool(TIME.fullmatch(each)) for each in fields)
    if not numbers:
        return len(fields) > 1 or len(row) > 1 or len(others[0]) > 1
    cells = len(fields) - len(others)
    if is_labelled and len(fields) - len(row) in (0, 1) and cells >= len(row) - 2:
        return False
    if len(fields) == len(row):
        return len(others) > max(numbers, 1) and all(map(words.LETTERS.search, others))
    is_worded = any(map(words.LETTERS.search, others))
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

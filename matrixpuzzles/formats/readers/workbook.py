"""Reads .xlsx: each sheet becomes lines of tab-separated text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeGuard

from openpyxl.utils import get_column_letter

from ...errors import PuzzleError, quoted
from ...model.cells import in_words
from .. import bounds
from ..scan_results import Single
from .request import ReadRequest
from .sheets import SheetCells, read_sheets
from .source import TextLine
from .text import words
from .text.puzzle import read_text


def read_workbook(data: bytes, request: ReadRequest) -> Iterator[Single | PuzzleError]:
    sheets = read_sheets(data)
    shown = [sheet for sheet in sheets if sheet.is_visible]
    hidden = [quoted(each.name) for each in sheets if not each.is_visible and _holds_grid(each)]
    warning = f"Hidden sheets were left out: {in_words(hidden)}."
    for sheet in list(filter(_holds_grid, shown)) or shown[:1]:
        left_out = (*sheet.left_out(), *[warning] * bool(hidden))
        for found in _puzzles(sheet, request):
            if isinstance(found, Single):
                warnings, lost = (*found.warnings, *left_out), (*found.left_out, *left_out)
                yield replace(found, warnings=warnings, left_out=lost)
                continue
            if len(shown) > 1:
                found.cause = f"on the sheet {quoted(sheet.name)}: {found.cause}"
            yield found


def _holds_grid(sheet: SheetCells) -> bool:
    """Rather than notes."""
    rows = sheet.rows
    cells = (cell for row in rows for cell in row if cell)
    marks = (cell for cell in cells if words.is_cell(cell) or len(cell) == 81)
    return len(list(islice(marks, 4))) == 4 or any(
        row[:1] and row[0].startswith("# type:") for row in rows
    )


def _puzzles(sheet: SheetCells, request: ReadRequest) -> Sequence[Single | PuzzleError]:
    """A sheet does not show where empty cells end, so where that matters the range is named."""
    used = [(r, c) for r, row in enumerate(sheet.rows) for c in _ends(row)]
    (top, bottom), (left, right) = ((min(side), max(side) + 1) for side in zip(*used, strict=True))
    found = _read(sheet, range(top, bottom), range(left, right), request)
    if isinstance(found[0], PuzzleError) and (top or left or bottom != right):
        side = max(bottom, right)
        if side <= bounds.SIDE and side * side <= bounds.WORKBOOK_CELLS:
            square = _read(sheet, range(side), range(side), request)[0]
            if _is_board(square):
                return [_placed(square, 0, 0, side, side)]
    if _is_board(first := found[0]) and (top or left):
        return [_placed(first, top, left, bottom, right), *found[1:]]
    return found


def _is_board(found: Single | PuzzleError) -> TypeGuard[Single]:
    return isinstance(found, Single) and found.session.puzzle.has_values


def _ends(row: list[str]) -> list[int]:
    filled = [column for column, cell in enumerate(row) if cell]
    return filled[:1] + filled[-1:]


def _placed(single: Single, top: int, left: int, bottom: int, right: int) -> Single:
    cells = f"{get_column_letter(left + 1)}{top + 1}:{get_column_letter(right)}{bottom}"
    warning = f"The board was read from {cells}. If it is larger, put . in its empty corners."
    return replace(single, warnings=(*single.warnings, warning))


def _read(
    sheet: SheetCells, down: range, across: range, request: ReadRequest
) -> list[Single | PuzzleError]:
    columns = [column for column in across if column not in sheet.hidden_columns]
    lines = []
    for index in (row for row in down if row not in sheet.hidden_rows):
        row = sheet.rows[index] if index < len(sheet.rows) else []
        cells = [row[column] if column < len(row) else "" for column in columns]
        filled = [at for at, cell in enumerate(cells) if cell]
        if filled[1:] and not words.is_cell(first := cells[filled[0]]):  # a label, and no comment
            cells[filled[0]] = words.guarded(words.unguarded(first))
        lines.append(
            TextLine(index + 1, "\t".join(map(words.quoted_field, cells)), has_columns=False)
        )
    return list(read_text(lines, request))

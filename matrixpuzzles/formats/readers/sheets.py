"""The cells of a workbook's sheets, as text that means just what they hold."""

import datetime
import io
import re
import warnings
import zipfile
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import openpyxl
from defusedxml import EntitiesForbidden  # openpyxl parses with it, once it is installed
from defusedxml.ElementTree import iterparse
from openpyxl.utils import get_column_letter

from ...errors import PuzzleError, quoted
from ...model.cells import in_words
from ...model.exact_numbers import parse_number
from ...model.times import time_text
from .. import bounds
from .text import words

_MOST_SHRUNK = 200  # real sheets pack to about a tenth
_MOST_PARTS = 10_000
_MOST_COLUMNS = 16_384  # of any sheet
_GLIMPSE = 20  # rows of a hidden sheet, to see whether it holds a grid
_FORMULA = "\0"  # no text of a cell can be this
_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


@dataclass
class SheetCells:
    name: str
    is_visible: bool
    rows: list[list[str]] = field(default_factory=list)  # hidden cells are empty here
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    lost_rows: set[int] = field(default_factory=set)  # the hidden ones that hold something
    lost_columns: set[int] = field(default_factory=set)

    def left_out(self) -> list[str]:
        names = [f"row {row + 1}" for row in sorted(self.lost_rows)]
        names += [f"column {get_column_letter(at + 1)}" for at in sorted(self.lost_columns)]
        warning = f"What is hidden was left out: {in_words(names)}. Unhide it to have it read."
        return [warning] if names else []


def read_sheets(data: bytes) -> list[SheetCells]:
    """Those that hold anything."""
    try:
        _require_modest(data)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are of no matter here
            sheets = _values(data, results=False)
            if any(_FORMULA in row for sheet in sheets for row in sheet.rows):
                for sheet, results in zip(sheets, _values(data, results=True), strict=True):
                    _fill_in(sheet, results)
    except PuzzleError:
        raise
    except Exception as error:  # openpyxl lets errors of every kind out of a damaged file
        if isinstance(error.__cause__ or error, EntitiesForbidden):
            cause = "XML that declares entities is refused: they can expand without end"
            raise PuzzleError(cause) from None
        cause = quoted(str(error), 80)
        raise PuzzleError(
            f"this zip file is damaged, or is not an .xlsx workbook: {cause}"
        ) from None
    return [sheet for sheet in sheets if any(map(any, sheet.rows))]


def _require_modest(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = [part.file_size for part in archive.infolist()]
    if sum(sizes) > bounds.WORKBOOK_BYTES:
        raise bounds.too_large("a workbook, unpacked,", bounds.WORKBOOK_BYTES)
    if len(sizes) > _MOST_PARTS or sum(sizes) > max(bounds.MEGABYTE, _MOST_SHRUNK * len(data)):
        raise PuzzleError("this workbook unpacks to far more than any real one, and is refused")


def _values(data: bytes, *, results: bool) -> list[SheetCells]:
    sheets, cells = [], 0
    workbook = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=results, keep_links=False
    )
    with closing(workbook):
        for own in workbook.worksheets:
            own.reset_dimensions()  # the stated size may be wrong
            sheets.append(sheet := SheetCells(own.title, own.sheet_state == "visible"))
            _note_hidden(sheet, own)
            last = bounds.SHEET_ROWS if sheet.is_visible else _GLIMPSE
            for number, row in enumerate(own.iter_rows(), 1):
                cells += len(row) * sheet.is_visible
                texts = [_text(cell) for cell in row]
                if cells > bounds.WORKBOOK_CELLS or (number > bounds.LINES and any(texts)):
                    raise PuzzleError(
                        f"a workbook may have {bounds.WORKBOOK_CELLS:,} cells at most, "
                        f"in the first {bounds.LINES:,} rows of its sheets"
                    )
                if number > last:
                    break
                if number <= bounds.LINES:
                    sheet.rows.append(_shown(texts, sheet))
            _keep_decimals(sheet)
    return sheets


def _note_hidden(sheet: SheetCells, own: Any) -> None:
    """In its read-only mode, openpyxl does not tell what is hidden."""
    with own._get_source() as source:
        xml = source.read()
    if not re.search(rb"""hidden=["'][1t]""", xml):
        return
    row = 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "row":
            row = int(element.get("r", row + 1))
            sheet.hidden_rows.update([row - 1] * is_hidden)
        elif tag == "col" and is_hidden and len(sheet.hidden_columns) < _MOST_COLUMNS:
            first, last = max(1, int(element.get("min"))), int(element.get("max"))
            sheet.hidden_columns.update(range(first - 1, min(last, _MOST_COLUMNS)))
        element.clear()


def _shown(texts: list[str], sheet: SheetCells) -> list[str]:
    """The sheet's next row, without what is hidden."""
    if (row := len(sheet.rows)) in sheet.hidden_rows:
        sheet.lost_rows.update([row] * any(texts))
        return []
    if not sheet.hidden_columns:
        return texts
    lost = {at for at, text in enumerate(texts) if text and at in sheet.hidden_columns}
    sheet.lost_columns |= lost
    return ["" if at in lost else text for at, text in enumerate(texts)]


class _Number(str):
    """The text of a cell that holds a number, whose point is a decimal point in any country."""

    __slots__ = ()


class _EmptyText(str):
    """A formula's result, unlike a result that was never stored."""

    __slots__ = ()


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "f":
        return _FORMULA
    if isinstance(value, float):
        return _Number(f"{value:.15g}")  # what a spreadsheet shows: 0.1 + 0.2 is 0.3
    if isinstance(value, datetime.time | datetime.timedelta):
        return _time(value, cell.number_format)
    if cell.data_type == "e":
        return f"error {value}"
    if value is None:
        return _EmptyText() if cell.data_type == "str" else ""
    text = " ".join(str(value).split()) or _EmptyText()
    return words.guarded(text) if text.startswith("'") else text


def _time(value: datetime.time | datetime.timedelta, number_format: str) -> str:
    """As it is shown: who types 0:33 gets hours and minutes, and sees what they typed."""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    seconds = value.total_seconds() / (1 if "s" in number_format.lower() else 60)
    return time_text(parse_number(f"{seconds:.3f}".rstrip("0").rstrip("."), (0, 0)))


def _keep_decimals(sheet: SheetCells) -> None:
    """Beside a text such as 2,5 the number 1.234 would pass for a thousand and more."""
    if any("," in text and words.is_number(text) for row in sheet.rows for text in row):
        for row in sheet.rows:
            for at, text in enumerate(row):
                if isinstance(text, _Number) and _LIKE_THOUSANDS.fullmatch(text):
                    row[at] = text.replace(".", "") + "e-3"


def _fill_in(sheet: SheetCells, results: SheetCells) -> None:
    for number, (row, own_results) in enumerate(zip(sheet.rows, results.rows, strict=True), 1):
        for column, (cell, result) in enumerate(zip(row, own_results, strict=True), 1):
            is_stored = bool(result) or isinstance(result, _EmptyText)
            if cell == _FORMULA and sheet.is_visible and not is_stored:
                cause = "this formula has no stored result: save the file from a spreadsheet"
                raise PuzzleError(cause, line=number, column=column)
    sheet.rows = results.rows

"""Reads a table's cells as exact numbers, however people spell them."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .... import limits
from ....errors import PuzzleError, quoted
from ....model.cells import Cell, Indices, Mask, Shape
from ....model.times import TIME, in_seconds
from ... import bounds
from .table import TextTable
from .words import MARKS, CellKind

_PLAIN = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*+)\.?([0-9]*+)(?:[eE]([-+]?[0-9]{1,9}))?")
_WHOLE_ROW = re.compile(r"[-+0-9]*")
_DECIMAL_ROW = re.compile(r"(?:[-+]?[0-9]{1,40}+(?:\.[0-9]{0,40}+)? )*+")
_THOUSANDS = {
    mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{3}})+(?![0-9])")
    for mark in (".", ",", "' ")
}
# A mark that cannot be dividing thousands: 1,5 or 1,2345 or 0,123 or 1234,567 or 1.234,567.
_DECIMAL_MARK = {
    mark: re.compile(
        rf"[{mark}](?:\d\d?(?!\d)|\d{{4}})|(?:(?<![\d.,])0|\d{{4}}|[{other}]\d+)[{mark}]\d"
    )
    for mark, other in (".,", ",.")
}
_ZEROS = dict.fromkeys(MARKS, "0")

Row = tuple[NDArray[Any], int]  # whole numbers of a unit, and the unit's decimals


@dataclass(frozen=True)
class Numbers:
    """A cell of kind NUMBER is `units / 10**decimals`. Other cells have 0 units."""

    units: NDArray[Any]
    kinds: NDArray[np.uint8]
    decimals: int = 0
    are_times: bool = False  # some were written as 2:26, and all count seconds

    def of_kind(self, *kinds: CellKind) -> Mask:
        return np.asarray(np.logical_or.reduce([self.kinds == kind.value for kind in kinds]))

    def placed_at(self, cells: Indices, shape: Shape) -> "Numbers":
        """One column of numbers, spread over these (row, column) of a grid. The rest is barred."""
        units, kinds = np.zeros(shape, self.units.dtype), np.full(shape, CellKind.BARRED, np.uint8)
        units[*cells.T], kinds[*cells.T] = self.units[:, 0], self.kinds[:, 0]
        return replace(self, units=units, kinds=kinds)


def first_cell(mask: Mask) -> Cell | None:
    return divmod(int(mask.argmax()), mask.shape[1]) if mask.any() else None


def read_numbers(table: TextTable) -> Numbers:
    kinds = np.zeros(table.shape, dtype=np.uint8)
    are_times = any(_has_time(table, row) for row in range(len(table.rows)))
    respell = _in_seconds if are_times else _speller(table)
    rows = []
    for index in range(len(table.rows)):
        try:
            rows.append(_row(table.cells(index), kinds[index], respell))
        except PuzzleError as error:
            raise table.error(index, error.column or 0, error.cause) from None
    decimals = max(own for _, own in rows)
    largest = [
        max(int(units.max()), -int(units.min())) * 10 ** (decimals - own) for units, own in rows
    ]
    is_narrow = max(largest) < 2**62 and decimals < 18
    if not is_narrow and (max(largest).bit_length() // 3) * kinds.size > bounds.GRID_DIGITS:
        raise PuzzleError(f"a grid may have {bounds.GRID_DIGITS:,} digits in all")
    units = np.empty(table.shape, dtype=np.int64 if is_narrow else object)
    while rows:  # each row is let go as soon as it is copied
        own_units, own = rows.pop()
        units[len(rows)] = own_units.astype(units.dtype) * 10 ** (decimals - own)
    return Numbers(units, kinds, decimals, are_times)


def _row(cells: list[str], kinds: NDArray[np.uint8], respell: Callable[[str], str]) -> Row:
    if not MARKS.keys().isdisjoint(cells):
        kinds[:] = np.frombuffer(bytes(map(MARKS.get, cells, repeat(0))), np.uint8)
        cells = list(map(_ZEROS.get, cells, cells))
    if quick := _simple_row(cells, respell):
        return quick
    numbers = []
    for column, cell in enumerate(cells):
        try:
            number = _number(respell(cell))
        except PuzzleError as error:
            raise PuzzleError(error.cause, column=column) from None
        if number is None:
            kinds[column] = CellKind.WORD
        numbers.append(number or (0, 0))
    decimals = max(own for _, own in numbers)
    return np.array([n * 10 ** (decimals - own) for n, own in numbers], dtype=object), decimals


def _simple_row(cells: list[str], respell: Callable[[str], str]) -> Row | None:
    """The usual row of short, plain numbers, many times faster than a cell at a time."""
    with suppress(ValueError, OverflowError):
        if _WHOLE_ROW.fullmatch("".join(cells)):
            return np.fromiter(map(int, cells), np.int64, len(cells)), 0
    with suppress(ValueError):
        cells = cells if respell is _tidy else [respell(cell) for cell in cells]
        if _DECIMAL_ROW.fullmatch(" ".join([*cells, ""])):
            parts = [cell.partition(".") for cell in cells]
            decimals = max(len(fraction.rstrip("0")) for _, _, fraction in parts)
            padding = "0" * decimals
            units = [int(whole + (fraction + padding)[:decimals]) for whole, _, fraction in parts]
            return np.array(units, np.int64 if max(map(abs, units)) < 2**62 else object), decimals
    return None


def _number(text: str) -> tuple[int, int] | None:
    match = _PLAIN.fullmatch(text)
    if not match:
        return None
    sign, whole, fraction, exponent = match.groups("")
    digits = (whole + fraction).rstrip("0")
    power = int(exponent or 0) + len(whole) - len(digits)
    if not (digits := digits.lstrip("0")):
        return 0, 0
    if max(-power, len(digits) + power) > limits.GRID_DIGITS:
        raise PuzzleError(f"a number may have {limits.GRID_DIGITS:,} digits at most")
    return int(sign + digits) * 10 ** max(0, power), max(0, -power)


def _tidy(cell: str) -> str:
    """Undo typography: wide digits, minus signs, accountants' brackets, spaces in thousands."""
    if not cell.isascii() and not any(unicodedata.category(each) == "No" for each in cell):
        cell = unicodedata.normalize("NFKC", cell).translate(str.maketrans("−–’", "--'"))
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]
    return _ungrouped(cell, "' ")


def _ungrouped(cell: str, marks: str) -> str:
    match = _THOUSANDS[marks].match(cell)
    return re.sub(f"[{marks}]", "", match[0]) + cell[match.end() :] if match else cell


def _has_time(table: TextTable, row: int) -> bool:
    return ":" in table.rows[row].text and any(map(TIME.fullmatch, table.cells(row)))


def _in_seconds(cell: str) -> str:
    return in_seconds(_tidy(cell)).replace(",", ".")


def _speller(table: TextTable) -> Callable[[str], str]:
    """What respells a cell with a decimal point. Whether 1,234 is small depends on the others."""
    rows = range(len(table.rows))
    if not any("," in table.rows[row].text and "," in "".join(table.cells(row)) for row in rows):
        return _tidy
    used = {
        mark
        for mark, evidence in _DECIMAL_MARK.items()
        if any(evidence.search(" ".join(table.cells(row))) for row in rows)
    }

    def respell(cell: str) -> str:
        cell = _tidy(cell)
        if used == {","} or ("." in cell and cell.rfind(",") > cell.rfind(".")):
            return _ungrouped(cell, ".").replace(",", ".")
        if used == {"."} or "." in cell or cell.count(",") > 1:
            return _ungrouped(cell, ",")
        if _THOUSANDS[","].fullmatch(cell):
            small, large = cell.replace(",", "."), cell.replace(",", "")
            raise PuzzleError(f"{quoted(cell)} can be read two ways: write {small} or {large}")
        return cell.replace(",", ".")

    return respell

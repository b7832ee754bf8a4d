"""Writes .xlsx, a sheet for each puzzle."""

import io
import re
from collections.abc import Sequence
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from ...errors import PuzzleError
from ...model.puzzle import MatrixPuzzle
from .. import bounds
from ..readers.text import words
from .text import cell_rows, closing_lines, comments

_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
_EXACT_DIGITS = 15  # a spreadsheet rounds longer numbers, so they go in as text
_LONGEST_TEXT = 32_767
_MOST_SHEETS = 1_000


def as_workbook(puzzles: Sequence[MatrixPuzzle]) -> bytes:
    cells = sum((puzzle.shape[0] + 1) * (puzzle.shape[1] + 1) for puzzle in puzzles)
    if cells > bounds.WORKBOOK_CELLS or len(puzzles) > _MOST_SHEETS:
        raise PuzzleError(
            f"a workbook may have {_MOST_SHEETS:,} puzzles and {bounds.WORKBOOK_CELLS:,} cells "
            "at most: write .csv instead"
        )
    texts = [(comments(each, state_type=len(puzzles) > 1), closing_lines(each)) for each in puzzles]
    if any(len(line) > _LONGEST_TEXT for above, below in texts for line in above + below):
        raise PuzzleError("a rule or note is too long for a workbook's cell: write .csv instead")
    workbook = openpyxl.Workbook(write_only=True)
    for number, (puzzle, (above, below)) in enumerate(zip(puzzles, texts, strict=True), 1):
        sheet = workbook.create_sheet(f"Puzzle {number}")
        sheet.sheet_format.defaultColWidth = 6
        for row in (*zip(above), *cell_rows(puzzle, "."), *zip(below)):
            sheet.append([_cell(sheet, text) for text in row])
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def _cell(sheet: Any, text: str) -> object:
    if _NUMBER.fullmatch(text) and len(text) <= _EXACT_DIGITS:
        return float(text) if "." in text else int(text)
    if text in ("", "."):
        return text or None
    cell = WriteOnlyCell(sheet, words.unguarded(text))
    cell.data_type, cell.quotePrefix = "s", True  # text, even if it starts with =
    return cell

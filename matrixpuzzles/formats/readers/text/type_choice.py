"""Settles a table's labels and its type, from the request, the block's comments and the cells."""

import re
from collections.abc import Sequence

from ....model.cells import cell_name
from ....model.rules.catalog import kind_of
from ....rules.values import total
from ..request import ReadRequest, UnknownTypeError
from . import words
from .block import TextBlock
from .guess import GRID, MAGIC, SUDOKU, likely_types, narrowed, stray_cells
from .labels import Labelled, take_labels, without_numbering
from .numbers import Numbers, first_cell
from .table import TextTable
from .words import CellKind


def with_labels(table: TextTable, block: TextBlock, request: ReadRequest) -> Labelled:
    labelled = take_labels(table, block.header("labels"))
    if not (is_laid_out(block) or labelled.rows or labelled.columns):
        labelled = without_numbering(table) or labelled
    if request.wants_values and not labelled.table.is_square:
        return Labelled(table, titles=labelled.titles)  # those were slips, not labels
    return labelled


def is_laid_out(block: TextBlock) -> bool:
    """Whether its comments tell its layout, as they do in what this program writes."""
    return bool(block.header("labels")) or block.header("type") == GRID


def guessed_type(
    labelled: Labelled,
    numbers: Numbers,
    block: TextBlock,
    request: ReadRequest,
    rules: Sequence[str],
) -> str:
    if _is_surely_magic(labelled, numbers, rules):
        return MAGIC
    height, has_words = len(numbers.units), numbers.of_kind(CellKind.WORD).any()
    has_labels = labelled.has_names
    if height == 1 and not has_labels and not has_words:
        raise UnknownTypeError((MAGIC, GRID) if numbers.units.size == 1 else (GRID,))
    names = likely_types(numbers, has_rulers=block.has_rulers, has_labels=has_labels)
    names = narrowed(names, height, rules)
    if names[1:] and request.to_fill:
        names = tuple(name for name in names if name != GRID)
    if names[1:] and not has_words:  # no type would take a word
        raise UnknownTypeError(names)
    if names[0] == SUDOKU:
        _refuse_strays(labelled.table, numbers)
    return names[0]


def _is_surely_magic(labelled: Labelled, numbers: Numbers, rules: Sequence[str]) -> bool:
    """No other type has fractions, and a table of costs has no line sum."""
    table = labelled.table
    if not table.is_square or labelled.rows:
        return False
    if any(kind_of(text) is total for text in rules):
        return likely_types(numbers) == (GRID,)
    cell = first_cell(numbers.of_kind(CellKind.WORD))
    is_fraction = cell and re.fullmatch(words.FRACTION, table.cells(cell[0])[cell[1]])
    is_telling = 2 * numbers.of_kind(CellKind.WORD).sum() >= numbers.of_kind(CellKind.NUMBER).sum()
    return bool(is_fraction and is_telling)


def _refuse_strays(table: TextTable, numbers: Numbers) -> None:
    """What is nearly a Sudoku is one, with a fault."""
    if cell := first_cell(stray_cells(numbers) & (numbers.units != -1)):
        raise table.error(
            *cell,
            f"{cell_name(cell)} holds {table.cells(cell[0])[cell[1]][:40]}, but a Sudoku of this "
            f"size has 1 to {len(table.rows)}; if it is a number grid, give --type number-grid",
        )

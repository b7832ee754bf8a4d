"""Tells where one grid ends and the next begins.

A blank line alone ends no grid, since people leave them between rows too.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, Self

from ..source import TextLine
from . import stated_types, words
from .block import TextBlock
from .context import Context
from .guess import SUDOKU
from .sudoku import is_one_line

IsBoard = Callable[[TextBlock], bool]  # whether a block reads as a whole board, as it stands

_STARTS_WITH_WORD = re.compile(r"\W{0,9}[^\W\d_]{3}")
_BAR = re.compile(f"[{words.BARS}]")
_MOST_TRIAL_READINGS = 4  # of one block


class RowOrTitle(NamedTuple):
    text: str
    words: list[str]  # the first ones
    is_row: bool
    is_plain: bool
    is_whole_sudoku: bool

    @classmethod
    def of(cls, text: str, context: Context) -> Self:
        found, request = words.first_words(text), context.request
        may_be_sudoku = request.allows(SUDOKU) and context.block.header("type") in ("", SUDOKU)
        is_whole = may_be_sudoku and (request.suffix == ".sdm" or is_one_line(text))
        if context.has_stated_type:  # it has neither labels nor symbols
            is_row = is_plain = stated_types.is_row(text)
        else:
            is_plain = all(map(words.is_cells, found))
            is_row = is_whole or is_plain or _is_row_with_words(found)
        return cls(text, found, is_row, is_plain, is_whole)


def _is_row_with_words(found: list[str]) -> bool:
    """A labelled row, or one of symbols."""
    if found and found[-1].startswith("?="):  # the last line of a solved Cryptosum
        return True
    cells = sum(map(words.is_cell, found))
    if cells > 1 and not all(map(words.is_cell, found[-cells:])):  # words among its cells
        return sum(len(word) > 1 and word.isalpha() for word in found) <= max(2, cells)
    return cells > 1 or (len(found) > 2 and max(map(len, found[:-1])) <= 2)


def ends_before(line: RowOrTitle, context: Context, is_board: IsBoard) -> bool:
    """Whether the block, which has rows, cannot take this line."""
    block, since_row = context.block, context.since_row
    if line.is_whole_sudoku or since_row.end or context.pending.lines:
        return True
    if context.has_stated_type:
        return not line.is_plain or (since_row.gap and _is_whole_square(context))
    if since_row.gap and context.gaps_divide and block.plain_rows > 1:
        return True
    if not line.is_plain:
        return since_row.was_plain and _is_title(line, context.last_line)
    is_set_off = (since_row.gap or since_row.ruler) and block.plain_rows > 1
    if not (is_set_off or _is_tenth_run_of_nine(line, block)):
        return False
    may_be_square = block.plain_rows in possible_widths(context.last_line)
    if not may_be_square or block.trial_readings >= _MOST_TRIAL_READINGS:
        return False
    block.trial_readings += 1
    return is_board(block)


def ends_with(line: RowOrTitle, block: TextBlock) -> bool:
    """Whether the line that the block has just taken is a Cryptosum's last: its sums and a ?."""
    found, has_symbols = line.words, len(block.lines) >= 2 * block.plain_rows
    if not (has_symbols and len(found) > 1 and found[-1][:1] == "?"):
        return False
    above = words.first_words(block.lines[-2].text) if len(block.lines) > 1 else []
    is_below_symbols = len(above) == len(found) and not all(map(words.is_cell, above[:-1]))
    are_sums = all(word[0] == "?" or words.is_number(word) for word in [*found, *above[-1:]])
    return found[0].isdecimal() or (is_below_symbols and are_sums)


def _is_whole_square(context: Context) -> bool:
    """Where the type's shape is free, only words end a grid."""
    kind, height = context.built_in(context.type_name), context.block.plain_rows
    if not (kind and kind.is_square) or height < kind.sizes.smallest:
        return False
    return height in (kind.sizes.largest, likely_width(context.last_line))


def _is_title(line: RowOrTitle, row_above: str) -> bool:
    """Rather than a row with a slip in it."""
    if not _STARTS_WITH_WORD.match(line.text):
        return False
    found, above = line.words, words.words_of(row_above)
    if len(above) == 1:  # a run, or one cell among empty fields
        if row_above[-1] in ",;\t" and len(found) > 2:
            return False
        return len(above[0]) > 3 and (len(found) > 1 or len(found[0]) != len(above[0]))
    cells = sum(map(words.is_cell, found))
    return cells <= 1 and len(words.words_of(line.text)) != len(above) and cells < len(above) - 1


def _is_tenth_run_of_nine(line: RowOrTitle, block: TextBlock) -> bool:
    """Collections put one Sudoku right below another."""
    if not (block.plain_rows == len(line.text) == 9 and len(line.words) == 1) or block.has_gaps:
        return False
    rows = block.lines[-9:]
    return all(len(row.text) == 9 for row in rows) and not _starts_with_column_numbers(rows)


def _starts_with_column_numbers(rows: list[TextLine]) -> bool:
    """A true row is hardly ever 123456789 above one with empty cells."""
    return rows[0].text == "123456789" and not set(rows[1].text).isdisjoint(".0")


# How many cells a row has, before its separator is known


def possible_widths(row: str) -> set[int]:
    """By words, by characters, and by fields with and without a separator at the end."""
    if width := _framed_width(row):
        return {width}
    found, separators = words.words_of(row), len(words.FIELD_END.findall(row))
    return {len(found), sum(map(len, found)), separators, separators + 1}


def likely_width(row: str) -> int:
    """On a small board, whose cells may be run together."""
    if width := _framed_width(row):
        return width
    found, separators = words.words_of(row), len(words.FIELD_END.findall(row))
    if len(found) > 1 and all(map(stated_types.is_one_cell, found)) and ",," not in f",{row}":
        return len(found)
    return separators + 1 if separators else len("".join(found))


def _framed_width(row: str) -> int | None:
    """Of a row like | 1 |   | 3 |, where each cell has its own box and some are left blank."""
    before, *boxes = _BAR.split(row)
    if not boxes or before.strip() or boxes.pop().strip():
        return None
    boxes = [box for box in boxes if box]  # a double bar is one line
    has_gaps = any(map(str.isspace, boxes))
    return len(boxes) if has_gaps and all(len(box.split()) < 2 for box in boxes) else None

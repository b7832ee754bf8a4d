"""The ways of writing a grid that only Sudoku has: one character a cell, and pencil marks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from math import isqrt
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from ....errors import PuzzleError, quoted
from ....model.cells import Board, Cell
from ....model.values import Values
from ..source import TextLine
from . import words
from .guess import could_be_sudoku
from .table import TextTable

DIGITS = "123456789" + ascii_uppercase[:16]  # so one character a cell goes up to 25×25
BLANKS = ".0*-_?X"

_CELLS = re.compile(r"(?<![\w.*?-])[0-9A-PXa-px.*_?-]{36,625}+(?![\w.*?-])")
_CHARACTER = re.compile(f'[^{words.SPACES},;"{words.BARS}!]')
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|[xX]")
_PENCILLED = re.compile(r"[uU][1-9]|(?=.)1?2?3?4?5?6?7?8?9?")
_SEPARATED = re.compile(r"(?:[0-9.][,; \t] ?){80}[0-9.][,;\s]*")
_LONGEST_LINE = 2_000


@dataclass(frozen=True)
class Digits:
    givens: Board  # 0 is an empty cell
    headings: Sequence[TextLine] = ()
    entries: dict[Cell, int] = field(default_factory=dict)
    candidates: dict[Cell, tuple[int, ...]] = field(default_factory=dict)


class _PackedRow(NamedTuple):
    line: TextLine
    places: Sequence[int]  # of its cells, in the line's text


def line_cells(text: str) -> re.Match[str] | None:
    """A whole puzzle on a line, among ids, ratings, its solution or a comment.

    Shorter ones than 6×6 could be rows of a grid, and are left to `read_characters`.
    """
    if not 36 <= len(text) <= _LONGEST_LINE:
        return None
    runs = [run for run in _CELLS.finditer(text.partition("#")[0]) if _is_puzzle(run[0])]
    open_runs = [run for run in runs if not set(run[0].upper()).isdisjoint(BLANKS)]
    return None if len(open_runs) > 1 else next(iter(open_runs or runs), None)


def _is_puzzle(run: str) -> bool:
    if len(run) == 81:
        return words.is_run(run)
    is_square = isqrt(len(run)) ** 2 == len(run) and not _PLAIN_NUMBER.fullmatch(run)
    return is_square and (len(run) > 81 or not run.strip(".0" + DIGITS[: isqrt(len(run))]))


def is_one_line(text: str) -> bool:
    """Whether the line is a whole Sudoku, be it with a separator after every cell."""
    if line_cells(text):
        return True
    if not _SEPARATED.fullmatch(text):
        return False
    givens = np.array([int(each) for each in re.findall("[0-9]", text.replace(".", "0"))])
    return int(np.count_nonzero(givens)) > 9 and could_be_sudoku(givens.reshape(9, 9))


def characters_for(digits: Values) -> str:
    """Own digits as one character each, or nothing where some have none."""
    fits = digits.low >= 0 and digits.high <= len(DIGITS)
    return "".join(("0" + DIGITS)[digit] for digit in digits.distinct.sorted()) if fits else ""


def read_characters(lines: Sequence[TextLine], *, is_sure: bool, own: str = "") -> Digits | None:
    """A grid with one character a cell, if that is what the lines hold.

    With `own` digits, the givens are places among those, counted from 1.
    """
    lines = [line for line in lines if words.first_words(line.text)]
    if not 0 < len(lines) <= 2 * len(DIGITS) or any(len(x.text) > _LONGEST_LINE for x in lines):
        return None
    if run := line_cells(lines[-1].text):
        return Digits(_values([_PackedRow(lines[-1], range(*run.span()))], own), lines[:-1])
    rows = [
        _PackedRow(line, [each.start() for each in _CHARACTER.finditer(line.text)])
        for line in lines
    ]
    side = Counter(len(row.places) for row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    body = _below_titles(rows, side)
    found = [words.words_of(row.line.text) for row in body]
    if not body or not _is_packed(body, found, side):
        return None
    are_numbers = [_PLAIN_NUMBER.fullmatch(word) is not None for row in found for word in row]
    is_sure = is_sure or bool(np.mean(are_numbers) < 3 / 4)
    try:
        _require_square(body, side)
        givens = _values(body, own)
    except PuzzleError:
        if is_sure:
            raise
        return None  # it may well be a narrow grid of long numbers
    return Digits(givens, lines[: -len(body)]) if is_sure or could_be_sudoku(givens) else None


def _below_titles(rows: list[_PackedRow], side: int) -> list[_PackedRow]:
    if len(rows) == side + 1 and len(rows[0].places) != side:
        return rows[1:]
    return list(dropwhile(lambda row: _is_title(row, side), rows))


def _is_title(row: _PackedRow, side: int) -> bool:
    text, length = row.line.text, len(row.places)
    if all(map(words.is_run, words.words_of(text))):
        return False
    if length == side > 9:  # letters may be digits here
        return re.search(r"[Q-WYZq-wyz]", text) is not None and ".." not in text
    return sum(each.isalpha() and each not in "xX" for each in text) > 2 or length < side - 1


def _is_packed(body: list[_PackedRow], rows: list[list[str]], side: int) -> bool:
    """Whether cells are run together or lettered, so that no table of numbers can hold them."""
    found = [word for row in rows for word in row]
    lengths = set(map(len, found))
    if len(rows) == 1:
        is_run = sum(map(words.is_run, "".join(found))) > 0.8 * side
        return is_run and side >= 16 and len(lengths) == 1 and (lengths != {1} or side == 81)
    if lengths == {1}:
        letters = sum(word.isalpha() and word not in "xX" for row in rows for word in row[1:])
        return min(side, len(rows)) > 9 and letters > 2
    if any(mark in row.line.text.strip(",;\t ") for row in body for mark in ",;"):
        return False
    even_rows = sum(len(set(map(len, row))) == 1 and len(row[0]) > 1 for row in rows)
    is_in_boxes = len(rows[-1]) * 2 <= side and len(rows[-1]) != len(rows)
    are_runs = side > 9 or sum(map(words.is_run, found)) > len(found) / 2
    has_size = 4 <= side <= len(DIGITS) and len(rows) > side / 2
    return has_size and even_rows > len(rows) / 2 and is_in_boxes and are_runs


def _require_square(body: list[_PackedRow], side: int) -> None:
    if len(body) == 1:
        if isqrt(side) ** 2 != side or side > len(DIGITS) ** 2:
            raise body[0].line.error(f"this line has {side} cells, and a 9×9 Sudoku has 81")
        return
    for line, places in body:
        if len(places) != side:
            column = places[side] + 1 if len(places) > side else len(line.text.rstrip()) + 1
            raise line.error(
                f"this row has {len(places)} cells, but the others have {side}", column
            )
    if len(body) != side:
        last = body[min(side, len(body) - 1)].line
        raise last.error(f"a Sudoku with {side} cells a row needs {side} rows, not {len(body)}")


def _values(rows: list[_PackedRow], own: str) -> Board:
    places = [(row.line, at) for row in rows for at in row.places]
    side = isqrt(len(places))
    characters = [line.text[at].upper() for line, at in places]
    alphabet = own or _alphabet(set(characters), side, places[0][0])
    values = dict.fromkeys(BLANKS + "·", 0) | {each: n for n, each in enumerate(alphabet, 1)}
    for character, (line, at) in zip(characters, places, strict=True):
        if character not in values:
            digits = f"one of {own}" if own else f"a digit from {alphabet[0]} to {alphabet[-1]}"
            raise line.error(f"{quoted(line.text[at])} is not {digits}, or . for none", at + 1)
    return np.array([values[each] for each in characters], dtype=np.int64).reshape(side, side)


def _alphabet(used: set[str], side: int, line: TextLine) -> str:
    """1–G, 0–F or A–P, for a side of 16."""
    from_one, from_zero = DIGITS[:side], ("0" + DIGITS)[:side]
    if side <= 9:
        return from_one
    if used.isdisjoint("123456789"):
        return ascii_uppercase[:side] if any(map(str.isalpha, used - {"X"})) else from_one
    if "0" not in used:
        return from_one
    if from_one[-1] not in used:
        return from_zero
    if used.isdisjoint(BLANKS.replace("0", "")):
        return from_one
    raise line.error(
        f"both 0 and {from_one[-1]} are used: write 0 to {from_zero[-1]}, or 1 to {from_one[-1]}"
    )


def read_pencil_marks(table: TextTable, *, is_sure: bool) -> Digits | None:
    """A grid that lists each open cell's candidates. In .sdx files, u5 is a player's 5."""
    side = len(table.rows)
    if table.shape != (side, side) or side not in ((4, 6, 8, 9) if is_sure else (9,)):
        return None
    cells = {(r, c): text for r in range(side) for c, text in enumerate(table.cells(r))}
    if not all(_PENCILLED.fullmatch(text) and int(text[-1]) <= side for text in cells.values()):
        return None
    digits = Digits(np.zeros((side, side), dtype=np.int64), table.headings)
    for cell, text in cells.items():
        if len(text) == 1:
            digits.givens[cell] = int(text)
        elif text[0] in "uU":
            digits.entries[cell] = int(text[1])
        else:
            digits.candidates[cell] = tuple(map(int, text))
    is_pencilled = len(digits.candidates) + len(digits.entries) > 1
    return digits if is_pencilled and (is_sure or could_be_sudoku(digits.givens)) else None

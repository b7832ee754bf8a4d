"""Blocks of cells as the text that spreadsheets copy and paste."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from matrixpuzzles.errors import PuzzleError, quoted
from matrixpuzzles.model.cells import EMPTY, HOLE, Cell, Origin, cell_name
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.units import Exact, exact
from matrixpuzzles.session.moves import Draft

from .holes import set_holes
from .selection import Block

BLANKS = ("", ".", "_", "?")
_MOST_CHARACTERS = 250_000
_MOST_CLUES, _MOST_CLUE_WORK = 2_600, 20_000_000  # setting a clue may copy all the others
_LONGEST_WORD = 40
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_NUMBER = re.compile(r"[+-]?[0-9]{1,13}")


def block_text(puzzle: MatrixPuzzle, block: Block) -> str:
    """The values, with tabs between them. A cell that has none gives its clue, and a hole x."""
    rows, columns = block.window
    lines = (_words(puzzle, row, columns) for row in range(rows.start, rows.stop))
    return "".join("\t".join(words) + "\n" for words in lines)


def _words(puzzle: MatrixPuzzle, row: int, columns: slice) -> Iterator[str]:
    values = puzzle.board[row : row + 1, columns].ravel().tolist() if puzzle.has_values else []
    for column, value in zip_longest(range(columns.start, columns.stop), values, fillvalue=EMPTY):
        if value != EMPTY:
            yield puzzle.unit.text(value)
        elif puzzle.has_holes and puzzle.hole_mask[row : row + 1, column : column + 1].any():
            yield HOLE
        else:
            yield puzzle.clue(row, column) or ""


def is_hole(puzzle: MatrixPuzzle, word: str) -> bool:
    return puzzle.takes_holes and word.lower() == HOLE


def read_block(text: str, puzzle: MatrixPuzzle) -> list[list[str]] | None:
    """The rows of words, or None for a text that is no block for this board.

    Only a spreadsheet's tabs make a block of several rows and columns. Other grids are puzzles.
    """
    if not 0 < len(text) <= _MOST_CHARACTERS or text.lstrip().startswith(("[", "{", "<")):
        return None
    separator = "\t" if "\t" in text else None
    lines = text.replace("−", "-").splitlines()
    rows = [[word.strip() for word in line.split(separator)] or [""] for line in lines]
    height, width = len(rows), max(map(len, rows))
    if height > puzzle.shape[0] + puzzle.has_clues or width > puzzle.shape[1] + puzzle.has_clues:
        return None
    if separator is None and min(height, width) > 1:
        return None
    return rows if _suits(puzzle, [word for row in rows for word in row]) else None


def _suits(puzzle: MatrixPuzzle, words: Sequence[str]) -> bool:
    longest = max(map(len, words))
    if puzzle.has_clues:
        return len(words) <= _most_clues(puzzle) and longest <= _LONGEST_WORD
    domain = puzzle.domain
    short = longest <= 1 + max(len(str(domain.low)), len(str(domain.high)))
    values = {word for word in set(words) if word not in BLANKS and not is_hole(puzzle, word)}
    if puzzle.takes_fractions:
        return longest <= _LONGEST_WORD and all(number_of(puzzle, w) is not None for w in values)
    return short and all(map(_NUMBER.fullmatch, values))


def _most_clues(puzzle: MatrixPuzzle) -> int:
    return min(_MOST_CLUES, max(1, _MOST_CLUE_WORK // puzzle.board.size))


def require_few_clues(puzzle: MatrixPuzzle, count: int) -> None:
    if count > _most_clues(puzzle):
        raise PuzzleError(f"on a board this large, change {_most_clues(puzzle):,} clues at a time")


def is_clue(puzzle: MatrixPuzzle, place: Cell, word: str) -> bool:
    """Whether a setter's word states the puzzle. A number goes to a symbol as its value."""
    clue = puzzle.clue(*place)
    if clue is None:
        return False
    inside = place[0] < puzzle.shape[0] and place[1] < puzzle.shape[1]
    if not (inside and puzzle.has_values and clue):
        return True
    is_negative = puzzle.domain.low < 0 and re.fullmatch(r"-[0-9]*", word) is not None
    return not (word.isdecimal() or is_negative)


def clue_of(puzzle: MatrixPuzzle, place: Cell, word: str) -> str:
    """A number may have a decimal comma, unless that could as well separate its thousands.

    In a margin, ? is a sum that is asked for.
    """
    inside = place[0] < puzzle.shape[0] and place[1] < puzzle.shape[1]
    if word in BLANKS and (inside or word != "?"):
        return ""
    return word if puzzle.has_values or _THOUSANDS.fullmatch(word) else word.replace(",", ".")


def value_of(puzzle: MatrixPuzzle, cell: Cell, word: str) -> int | None:
    """The value that a word stands for. 0 is a blank, unless it is one of the values."""
    if is_blank(puzzle, word):
        return None
    if (number := number_of(puzzle, word)) is None:
        raise PuzzleError(f"{cell_name(cell)}: {quoted(word)} is not a value that a cell can hold")
    return puzzle.require_value(cell, number)


def is_blank(puzzle: MatrixPuzzle, word: str) -> bool:
    return word in BLANKS or (word == "0" and 0 not in puzzle.domain)


def number_of(puzzle: MatrixPuzzle, word: str) -> Exact | None:
    """A decimal may have a comma, unless that could as well separate its thousands."""
    if not puzzle.takes_fractions:
        return int(word) if _NUMBER.fullmatch(word) else None
    return None if _THOUSANDS.fullmatch(word) else exact(word.replace(",", "."))


def by_cell(corner: Cell, rows: Sequence[Sequence[str]]) -> dict[Cell, str]:
    return {
        (row, column): word
        for row, words in enumerate(rows, corner[0])
        for column, word in enumerate(words, corner[1])
    }


def write_block(
    draft: Draft, corner: Cell, rows: Sequence[Sequence[str]], origin: Origin, playing: bool
) -> list[str]:
    """A player's block goes around the givens and the holes. It tells of totals that moved."""
    news = _write_holes(draft, corner, rows) if draft.puzzle.takes_holes and not playing else []
    puzzle, (height, width) = draft.puzzle, draft.puzzle.shape
    may_set_clues = not (playing and puzzle.has_values)
    values: dict[int, int] = {}
    for row, words in enumerate(rows, corner[0]):
        for column, word in enumerate(words, corner[1]):
            place = row, column
            if row >= height or column >= width:
                _write_margin(draft, place, word)
            elif is_hole(puzzle, word):
                continue
            elif may_set_clues and is_clue(puzzle, place, word):
                draft.set_clue(*place, clue_of(puzzle, place, word))
            else:
                value = value_of(puzzle, place, word)
                cells = puzzle.linked(*place).tolist()
                values.update(dict.fromkeys(cells, EMPTY if value is None else value))
    indices, numbers = np.array([list(values), list(values.values())], dtype=np.int64)
    free = ~(playing & (puzzle.origins.take(indices) == Origin.PINNED.value))
    puzzle.put(indices[free], numbers[free], origin)
    return news


def _write_holes(draft: Draft, corner: Cell, rows: Sequence[Sequence[str]]) -> list[str]:
    """A value fills a hole in. A blank does not, since a spreadsheet has blanks for holes."""
    holes = draft.puzzle.hole_mask.copy()
    for line, words in zip(holes[corner[0] :, corner[1] :], rows, strict=False):
        for column, word in enumerate(words[: line.size]):
            if word not in BLANKS:
                line[column] = is_hole(draft.puzzle, word)
    return set_holes(draft, holes) if (holes != draft.puzzle.hole_mask).any() else []


def _write_margin(draft: Draft, place: Cell, word: str) -> None:
    height, width = draft.puzzle.shape
    if place[0] <= height and place[1] <= width and draft.puzzle.clue(*place) is not None:
        draft.set_clue(*place, clue_of(draft.puzzle, place, word))
    elif word not in BLANKS:
        raise PuzzleError(f"the block does not fit here: {cell_name(place)} is outside the board")

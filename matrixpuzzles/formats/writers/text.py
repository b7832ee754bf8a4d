"""Writes puzzles as plain text, CSV or TSV. What a grid cannot show goes into comments."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np

from ...model.cells import EMPTY, HOLE, Board, cell_name, cells_in
from ...model.puzzle import MatrixPuzzle
from ...model.rules.rule import Rule
from ...model.text import aligned, aligned_words, answer_lines
from ...printable import as_prose, printable
from ...types.cryptosum import Cryptosum
from ...types.number_grid import NumberGrid
from ...types.sudoku import Sudoku
from ..readers.text import words
from ..readers.text.guess import likely_types
from ..readers.text.labels import TOTALS, is_corner
from ..readers.text.numbers import Numbers
from ..readers.text.other_types import other_types
from ..readers.text.stated_types import is_never_guessed
from ..readers.text.words import CellKind


def comments(puzzle: MatrixPuzzle, *, state_type: bool = False) -> list[str]:
    """The lines above the grid. The type is among them only where the grid leaves a doubt."""
    headers = [("type", puzzle.type_name)] if state_type or not _shows_type(puzzle) else []
    for name, text in puzzle.about.texts.items():
        lines = text.splitlines() if name == "note" else [" ".join(text.split())] * bool(text)
        headers += [(name, as_prose(line)) for line in lines]
    if box := unusual_box(puzzle):
        headers.append(("box", "{}x{}".format(*box)))
    if isinstance(puzzle, NumberGrid):
        sides = {"rows": puzzle.row_labels, "columns": puzzle.column_labels}
        if not _shows_labels(puzzle):
            headers.append(("labels", " ".join(side for side in sides if sides[side])))
        if puzzle.pinned.any():
            headers.append(("pins", " ".join(map(cell_name, cells_in(puzzle.pinned)))))
    return [f"# {name}: {text}".rstrip() for name, text in headers]


def unusual_box(puzzle: MatrixPuzzle) -> list[int] | None:
    """The height and width of a Sudoku's boxes, where its size alone does not tell them."""
    is_usual = (
        not isinstance(puzzle, Sudoku) or puzzle.definition() == Sudoku(puzzle.size).definition()
    )
    return None if is_usual else puzzle.definition()["box"]


def _shows_type(puzzle: MatrixPuzzle) -> bool:
    height, width = puzzle.shape
    implied = next(filter(None, (rule.kind.implies for rule in puzzle.active_rules)), None)
    if min(height, width) < 2 or is_never_guessed(type(puzzle)):
        return False
    if implied not in (None, puzzle.type_name) or not puzzle.unit.is_whole:
        return False
    if isinstance(puzzle, Cryptosum):
        *body, foot = _cryptosum_rows(puzzle)
        sums = [*foot[:-1], *(row[-1] for row in body)]
        symbols = [symbol for row in body for symbol in row[:-1]]
        return all(map(str.isdecimal, sums)) and not any(map(words.is_cell, symbols))
    if isinstance(puzzle, NumberGrid):
        own = puzzle.numbers
        if height != width or height == 9:  # it might pass for a Sudoku in boxes, or pencil marks
            return height < 4 and abs(height - width) != 1  # or for a square with numbered lines
        numbers = Numbers(own.units, own.barred * np.uint8(CellKind.BARRED), own.decimals)
    else:
        empty = puzzle.board == EMPTY
        numbers = Numbers(np.where(empty, 0, puzzle.board), empty * np.uint8(CellKind.BLANK))
    name = puzzle.type_name
    return likely_types(numbers) == (name,) and not other_types(numbers, name)


def _shows_labels(grid: NumberGrid) -> bool:
    """Whether a reader can tell its labels, if it has any, from cells and from titles."""
    labels = (*grid.row_labels, *grid.column_labels)
    are_names = all(
        label[:1].isalpha() and not words.is_cell(label) and label.lower().rstrip(":") not in TOTALS
        for label in labels
    )
    has_numbers = not grid.numbers.barred[0].all()
    is_one_sided = not (grid.row_labels and grid.column_labels)
    may_head = is_one_sided and (grid.shape[0] != grid.shape[1] or is_corner(labels or ["", ""]))
    return not labels or (are_names and has_numbers and min(grid.shape) > 1 and not may_head)


def cell_rows(puzzle: MatrixPuzzle, blank: str) -> Iterator[Sequence[str]]:
    """The grid with its sums or labels. No cell would be a formula in a spreadsheet."""
    if isinstance(puzzle, Cryptosum):
        *body, foot = _cryptosum_rows(puzzle)
        yield from ([*map(words.guarded, row[:-1]), row[-1]] for row in body)
        yield foot
    elif isinstance(puzzle, NumberGrid):
        yield from _number_rows(puzzle)
    else:
        blank = "." if puzzle.size == 1 or is_never_guessed(type(puzzle)) else blank
        say = str if puzzle.unit.is_whole else puzzle.unit.text
        for row, holes in zip(puzzle.board, puzzle.hole_mask, strict=True):
            texts = [blank if value == EMPTY else say(value) for value in row.tolist()]
            yield np.where(holes, HOLE, texts).tolist() if puzzle.has_holes else texts


def _cryptosum_rows(puzzle: Cryptosum) -> list[list[str]]:
    height, width = puzzle.shape
    rows = [
        [printable(puzzle.clue(r, c) or ".") for c in range(width + 1)] for r in range(height + 1)
    ]
    for row, column in cells_in(puzzle.board != EMPTY):
        rows[row][column] += f"={puzzle.get(row, column)}"
    rows[-1][-1] = "?"
    return rows


def _number_rows(grid: NumberGrid) -> Iterator[list[str]]:
    def label(text: str) -> str:
        return words.guarded(as_prose(text))

    own = grid.numbers
    if grid.column_labels:
        yield [""] * bool(grid.row_labels) + [label(text) for text in grid.column_labels]
    for index, (units, barred) in enumerate(zip(own.units, own.barred, strict=True)):
        numbers = map(own.number, units.tolist()) if own.decimals else units.tolist()
        cells = [
            grid.text_of(None if bar else n)
            for n, bar in zip(numbers, barred.tolist(), strict=True)
        ]
        yield [label(grid.row_labels[index]), *cells] if grid.row_labels else cells


def _rule_line(rule: Rule) -> str:
    """Labels that have to be spelt out are no longer one character each, and so need commas."""
    labels = tuple(map(printable, rule.labels))
    return rule.text if labels == rule.labels else f"{rule.kind.name} {','.join(labels)}"


def closing_lines(puzzle: MatrixPuzzle) -> list[str]:
    """The rules, and as comments what a solved board answers."""
    answers = (as_prose(f"# {line}") for line in answer_lines(puzzle.findings()))
    return [*map(_rule_line, puzzle.active_rules), *answers]


def as_text(puzzle: MatrixPuzzle, *, state_type: bool = False) -> str:
    """The puzzle as a .txt file holds it. Join several with `state_type` on."""
    if isinstance(puzzle, NumberGrid) and (puzzle.row_labels or puzzle.column_labels):
        return as_table(puzzle, ",", state_type=state_type)  # labels may hold spaces
    if puzzle.has_clues:
        grid = aligned_words(list(cell_rows(puzzle, ".")))
    else:
        grid = aligned(puzzle.board, puzzle.hole_mask if puzzle.has_holes else None, puzzle.unit)
    return "\n".join([*comments(puzzle, state_type=state_type), grid, *closing_lines(puzzle), ""])


def as_table(puzzle: MatrixPuzzle, separator: str, *, state_type: bool = False) -> str:
    text = io.StringIO()
    for line in comments(puzzle, state_type=state_type):
        text.write(words.quoted_field(line) + "\n")
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    for row in cell_rows(puzzle, ""):
        if puzzle.has_clues:
            text.write(separator.join(map(words.quoted_field, row)) + "\n")
        else:
            writer.writerow(row)
    for line in closing_lines(puzzle):
        text.write(words.quoted_field(line) + "\n")
    return text.getvalue()


def boards_as_text(puzzle: MatrixPuzzle, boards: Board) -> str:
    """A stack of full boards. They share one format string, as there may be millions."""
    values, unit = boards[:, ~puzzle.hole_mask], puzzle.unit
    digits = unit.width(int(values.min()), int(values.max()))
    values = values if unit.is_whole else np.asarray(np.frompyfunc(unit.text, 1, 1)(values))
    type_line, *above = comments(puzzle, state_type=True)
    if is_never_guessed(type(puzzle)):  # a blank line does not end such a grid
        type_line, above = "", [type_line, *above]
    below = list(map(_rule_line, puzzle.active_rules))
    above, below = ([line.replace("%", "%%") for line in lines] for lines in (above, below))
    rows = map(" ".join, np.where(puzzle.hole_mask, HOLE.rjust(digits), f"%{digits}s").tolist())
    form = "\n".join([*above, *rows, *below, ""])
    grids = "\n".join(form % tuple(cells) for cells in values.tolist())
    return f"{type_line}\n{grids}" if type_line else grids

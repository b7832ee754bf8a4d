"""Reads each block of a text as a puzzle. `_read` lists the forms that a block may have."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ....errors import PuzzleError
from ....model.assumed_values import assumption
from ....model.cells import Origin
from ....model.puzzle import MatrixPuzzle
from ....model.rules.catalog import kind_of
from ....model.rules.syntax import parse_rule
from ....model.values import Values
from ....session.notes import Note
from ....session.session import Session
from ....types.catalog import puzzle_type
from ....types.cryptosum import Cryptosum
from ....types.number_grid import NumberGrid
from ....types.sudoku import Sudoku
from ...scan_results import Single
from ..nested import unnested
from ..records import records
from ..request import ReadRequest, UnknownTypeError
from ..source import TextLine
from . import notices, number_grid, pins, respelling, shorthand, sized_lists, stated_types
from .block import TextBlock
from .block_reading import BlockReading
from .block_splitter import BlockSplitter
from .cryptosum import looks_like_cryptosum, read_cryptosum
from .grid_ends import likely_width
from .guess import GRID, MAGIC, SUDOKU
from .labels import Labelled
from .numbers import Numbers, read_numbers
from .other_types import other_readings
from .sudoku import Digits, characters_for, read_characters, read_pencil_marks
from .table import TextTable, find_table
from .type_choice import guessed_type, is_laid_out, with_labels
from .words import CellKind

TextLines = Sequence[TextLine]


def read_text(lines: Iterable[TextLine], request: ReadRequest) -> Iterator[Single | PuzzleError]:
    splitter = BlockSplitter(request, partial(_is_board, request))
    for block in splitter.blocks(unnested(records(lines))):
        reading = BlockReading(block, request)
        try:
            yield _read(reading)
        except PuzzleError as error:
            yield reading.with_advice(error)


def _is_board(request: ReadRequest, block: TextBlock) -> bool:
    reading = BlockReading(block, request)
    try:
        puzzle = _read(reading).session.puzzle
    except UnknownTypeError as error:
        return GRID not in error.candidates
    except PuzzleError:  # a Sudoku with a slip must not swallow the next one
        has_runs = any(".." in line.text for line in block.lines)
        return has_runs and block.plain_rows >= Sudoku.sizes.smallest
    # With values assumed, the first rows of any sparse board would pass for a smaller one.
    is_part = reading.has_assumed_values and puzzle.size != likely_width(block.lines[-1].text)
    return puzzle.has_values and not is_part


def _read(reading: BlockReading) -> Single:
    block, request = reading.block, reading.request
    if is_stated := stated_types.is_stated(request.type):
        stated_types.refuse_hashes_as_cells(block.lines, block.with_hashes)
    else:
        block.lines = respelling.with_hashed_rows(block)
    if not block.lines:
        raise PuzzleError("there is no puzzle here: the text is empty", line=1, column=1)
    if is_stated and request.type:
        return _read_stated_type(reading, request.type)
    if request.type == Cryptosum.type_name:
        return _read_cryptosum(reading, block.lines)
    lines = _respelt(reading, block.lines)
    if not request.type and looks_like_cryptosum(lines) and not number_grid.heads_pairs(lines):
        return _read_cryptosum(reading, lines)
    if request.type == SUDOKU and (own := _own_digits(reading.rule_texts)):
        return _read_sudoku_of_own_digits(reading, lines, own)
    if request.allows(SUDOKU) and (digits := read_characters(lines, is_sure=bool(request.type))):
        return _as_sudoku(reading, digits)
    if "labels" not in block.headers and (sized := sized_lists.sized_list(lines)):
        return _read_sized_list(reading, sized)
    return _read_table(reading, lines)


def _respelt(reading: BlockReading, lines: TextLines) -> TextLines:
    lines = respelling.without_dotted_lines(lines)
    if rows := respelling.without_coordinates(lines):
        warning = f"Line {lines[-10].number} was read as labels, and those were left out."
        reading.left_out.append(warning)
        return rows
    digits, letters = respelling.letters_as_digits(lines)
    if letters and reading.request.type == SUDOKU:
        reading.warnings.append(f"The letters {letters} were read as 1 to {len(letters)}.")
        return digits
    if letters and not reading.request.type:
        reading.other_types = (SUDOKU,)
    return respelling.with_bars_as_x(lines)


def _read_stated_type(reading: BlockReading, name: str) -> Single:
    block = reading.block
    titles, rows = stated_types.titles_and_rows(block.lines)
    grid = shorthand.read_grid(rows, block.dashes, stated_types.built_in(name))
    table, numbers = grid.table, read_numbers(grid.table)
    stated_types.refuse_cells_run_together(table)
    holes = numbers.of_kind(CellKind.BARRED)
    puzzle = reading.request.blank(table.shape, holes, [*grid.rules, *block.rules])
    grid.require_readable(puzzle)
    puzzle = pins.pinned(puzzle, table, numbers)
    reading.warnings += stated_types.shape_warnings(table, numbers, block.has_gaps, puzzle, name)
    if not puzzle.geometry.has_regions and any(r.each == "region" for r in puzzle.active_rules):
        reading.warnings.append(
            "No cell is in a region, so the rules on each region bind nothing. "
            "Give the regions below the grid, as in: regions AAB ABB"
        )
    return reading.finish(puzzle, titles)


def _read_cryptosum(reading: BlockReading, lines: TextLines) -> Single:
    puzzle, titles, warnings = read_cryptosum(lines, reading.block.rules, reading.request)
    reading.warnings += warnings
    return reading.finish(puzzle, titles)


# Sudoku


def _own_digits(rules: Sequence[str]) -> Values | None:
    """They decide how a Sudoku's cells read, before its size is known."""
    for text in rules:
        if (kind := kind_of(text)) and kind.name == "values":
            with suppress(PuzzleError):  # it is reported at its line later
                return parse_rule(text, Sudoku()).values
    return None


def _read_sudoku_of_own_digits(reading: BlockReading, lines: TextLines, own: Values) -> Single:
    characters = characters_for(own)
    if characters and (digits := read_characters(lines, is_sure=True, own=characters)):
        puzzle, given = reading.empty_board(SUDOKU, digits.givens.shape), digits.givens > 0
        puzzle.put(given, own.sorted()[digits.givens[given] - 1], Origin.PINNED)
        return reading.finish(puzzle, digits.headings)
    table = find_table(lines, whole_numbers=True, keep_edges=True, has_titles=True)
    return reading.finish(_board(reading, SUDOKU, table, read_numbers(table)), table.headings)


def _as_sudoku(reading: BlockReading, digits: Digits) -> Single:
    givens = digits.givens
    puzzle = reading.empty_board(SUDOKU, (len(givens), len(givens)))
    puzzle.put(givens > 0, givens[givens > 0], Origin.PINNED)
    for cell, value in digits.entries.items():
        puzzle.set(*cell, value)
    if digits.candidates:
        reading.warnings.append(
            "Cells with one digit were read as givens, and the others as pencil marks."
        )
    notes = {cell: Note(centre=marks) for cell, marks in digits.candidates.items()}
    return replace(reading.finish(puzzle, digits.headings), session=Session(puzzle, notes))


# Tables of numbers


def _read_sized_list(reading: BlockReading, sized: sized_lists.SizedList) -> Single:
    request, pinned_rows = reading.request, sized.listed_pins()
    if pinned_rows and request.wants_values:
        return _read_table(reading, pinned_rows)
    if sized.is_in_rows:
        return _read_table(reading, sized.lines)
    if request.allows(SUDOKU) and (givens := sized.benchmark_sudoku()) is not None:
        return _as_sudoku(reading, Digits(givens, sized.titles))
    if request.wants_values:
        return _read_table(reading, sized.unwrapped())
    if pinned_rows and sized.size[1:] and not request.type:
        reading.other_types = (MAGIC,)
    return _finish_number_grid(reading, number_grid.of_numbers(sized.costs()), sized.titles)


def _read_table(reading: BlockReading, lines: TextLines) -> Single:
    block, request, declared = reading.block, reading.request, reading.block.header("labels")
    table = find_table(
        lines,
        whole_numbers=request.wants_values,
        keep_edges=request.type != GRID,
        has_titles=not declared,
    )
    is_sure = bool(request.type) or block.has_rulers
    if request.allows(SUDOKU) and (digits := read_pencil_marks(table, is_sure=is_sure)):
        return _as_sudoku(reading, digits)
    if request.allows(GRID) and ("pairs" in declared if declared else number_grid.are_pairs(table)):
        return _finish_number_grid(reading, number_grid.read_pairs(table), table.headings[:-1])
    labelled = with_labels(table, block, request)
    if not request.type and "" in labelled.rows:
        return _read_without_empty_lines(reading, lines)
    numbers = read_numbers(labelled.table)
    name = request.type or _guess(reading, labelled, numbers)
    if name != GRID:
        reading.left_out += notices.label_warnings(labelled)
        return reading.finish(_board(reading, name, labelled.table, numbers), labelled.titles)
    if not request.type and number_grid.has_empty_line(numbers):
        reading.other_types = ()
        return _read_without_empty_lines(reading, lines)
    if not reading.is_type_named:
        number_grid.refuse_misshapen_board(labelled, numbers)
    grid = number_grid.read_table(labelled, numbers)
    reading.warnings += number_grid.table_warnings(labelled, numbers)
    reading.warnings += [] if is_laid_out(block) else number_grid.pair_warnings(table)
    return _finish_number_grid(reading, grid, labelled.titles)


def _read_without_empty_lines(reading: BlockReading, lines: TextLines) -> Single:
    """Empty rows and columns were kept since they made a square. It is no board after all."""
    reading.request = replace(reading.request, type=GRID)
    return _read_table(reading, lines)


def _guess(reading: BlockReading, labelled: Labelled, numbers: Numbers) -> str:
    name = guessed_type(labelled, numbers, reading.block, reading.request, reading.rule_texts)
    if name == GRID or not reading.rule_texts:  # a board with rules can be no number grid
        reading.other_types = other_readings(labelled, numbers, name) or reading.other_types
    return name


def _board(reading: BlockReading, name: str, table: TextTable, numbers: Numbers) -> MatrixPuzzle:
    if name == SUDOKU and (boxes := pins.without_spacers(table, numbers)):
        table, numbers = boxes, read_numbers(boxes)
    numbers = pins.with_unknowns_empty(table, numbers)
    if rule := pins.assumed_values(puzzle_type(name), table, numbers, reading.rule_texts):
        reading.request = replace(reading.request, rules=(*reading.request.rules, rule))
        reading.warnings.append(assumption(rule))
        reading.has_assumed_values = True
        numbers = pins.with_zeros_as_blanks(numbers)
    puzzle = pins.pinned(reading.empty_board(name, table.shape), table, numbers)
    reading.warnings += pins.zero_warnings(puzzle, numbers)
    return puzzle


def _finish_number_grid(reading: BlockReading, grid: NumberGrid, titles: TextLines) -> Single:
    reading.ruled(grid)  # it takes no rule, which this says at the rule's line
    if header := reading.block.headers.get("pins"):
        number_grid.pin_cells(grid, header)
    return reading.finish(grid, titles)

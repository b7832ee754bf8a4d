"""Reads one block of text as a puzzle, of the type that was asked for or that it shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ....errors import PuzzleError, quoted
from ....model.assumed_values import assumption
from ....model.cells import Origin, Shape, parse_cell
from ....model.exact_numbers import ExactNumbers
from ....model.puzzle import About, MatrixPuzzle
from ....model.rules.catalog import kind_of
from ....model.rules.syntax import parse_rule
from ....model.values import Values
from ....session.notes import Note
from ....session.session import Session
from ....types.catalog import puzzle_type, puzzle_types
from ....types.cryptosum import Cryptosum
from ....types.custom import Custom
from ....types.number_grid import NumberGrid
from ....types.sudoku import Sudoku
from ...scan_results import Single
from ..nested import unnested
from ..records import records
from ..request import ReadRequest, UnknownTypeError
from ..source import TextLine
from . import notices, respelling, shorthand, sized_lists, stated_types, words
from .block import TextBlock
from .cryptosum import keeps_to_symbols, looks_like_cryptosum, read_cryptosum
from .cutter import Cutter
from .guess import GRID, MAGIC, SUDOKU
from .line_roles import cell_count
from .number_grid import (
    are_pairs,
    gap_warnings,
    has_head_of_pairs,
    number_grid,
    pair_warnings,
    read_pairs,
    refuse_misshapen_board,
    stacking_warnings,
)
from .numbers import Numbers, read_numbers
from .other_types import NAMES, doubts, other_readings
from .pins import (
    assumed_values,
    pinned,
    with_unknowns_empty,
    with_zeros_as_blanks,
    without_spacers,
    zero_warnings,
)
from .sudoku import Digits, characters_for, read_characters, read_pencil_marks
from .table import TextTable, find_table
from .type_choice import guessed_type, is_laid_out, with_labels
from .words import CellKind

_SUDOKU_SUFFIXES = (".sdk", ".sdm", ".sdx", ".ss")
_BOX = re.compile(r"([0-9]{1,3}) ?[x×] ?([0-9]{1,3})")


def read_text(lines: Iterable[TextLine], request: ReadRequest) -> Iterator[Single | PuzzleError]:
    def is_board(block: TextBlock) -> bool:
        reader = _Reader(block, request)
        try:
            puzzle = reader.read().session.puzzle
        except UnknownTypeError as error:
            return GRID not in error.candidates
        except PuzzleError:
            return block.plain_rows > 3 and any(".." in line.text for line in block.lines)
        # With values assumed, the first rows of any sparse board would pass for a smaller one.
        is_whole = not reader.has_assumed or puzzle.size == cell_count(block.lines[-1].text)
        return puzzle.has_values and is_whole

    for block in Cutter(is_board, request).blocks(unnested(records(lines))):
        reader = _Reader(block, request)
        try:
            yield reader.read()
        except PuzzleError as error:
            if reader.may_be_custom(error):
                error.cause += "; if this is a custom puzzle, begin it with: # type: custom"
            elif reader.may_be_own_digits(error):
                error.cause += "; if these are a Sudoku's digits, begin it with: # type: sudoku"
            elif reader.other_types:
                other = reader.other_types[0]
                error.cause += f"; if this is {NAMES[other]}, give --type {other}"
            yield error.at(line=block.lines[0].number if block.lines else 1)


class _Reader:
    def __init__(self, block: TextBlock, request: ReadRequest) -> None:
        self._block = block
        self._rules = rules = [*(line.text for line in block.rules), *request.rules]
        owners = (kind.implies for text in rules if (kind := kind_of(text)))
        by_suffix = SUDOKU if request.suffix in _SUDOKU_SUFFIXES else None
        asked, written = request.type, block.header("type")
        if asked == Custom.type_name and written and written not in puzzle_types():
            asked = None  # a saved type is custom too
        known = next(filter(None, (asked, written, *owners, by_suffix)), None)
        if known == MAGIC and not (asked or written) and keeps_to_symbols(block.lines, rules):
            known = Cryptosum.type_name
        self._is_type_open = not (asked or written)
        self._request = replace(request, type=known, to_fill=request.to_fill or bool(rules))
        self._warnings: list[str] = []
        self.has_assumed = False
        self._left_out: list[str] = []
        self.other_types: tuple[str, ...] = ()  # that it may be, where the type is a guess
        if legacy := next((line for line in block.lines if line.is_legacy), None):
            self._warnings.append(
                f"Line {legacy.number} is not UTF-8: it was read as Windows-1252."
            )
        if self._is_type_open and (unknown := block.headers.get("unknown type")):
            self._warnings.append(
                f"Line {unknown.number} was ignored: there is no type {quoted(unknown.text)} here."
            )

    def may_be_custom(self, error: PuzzleError) -> bool:
        """Whether the error may come from guessing, as a slip within a plain rule cannot."""
        blamed = (kind_of(line.text) for line in self._block.rules if line.number == error.line)
        if isinstance(error, UnknownTypeError) or any(not (k and k.reshapes) for k in blamed):
            return False
        if error.cause.endswith("decimals or fractions") or any(
            map(_is_only_for_magic, self._rules)
        ):
            return False
        return self._is_type_open and any(map(words.is_later_rule, self._rules))

    def may_be_own_digits(self, error: PuzzleError) -> bool:
        """With no type stated, `values` means a magic square, which needs far more of them."""
        side = self._block.plain_rows
        return self._is_type_open and error.cause.endswith(f" {side} values for {side**2:,} cells")

    def read(self) -> Single:
        lines: Sequence[TextLine] = self._block.lines
        request = self._request
        if is_stated := stated_types.is_stated(request.type):
            stated_types.refuse_hashes_as_cells(lines, self._block.hashed)
        else:
            lines = self._block.lines = respelling.with_hashed_rows(self._block)
        if not lines:
            raise PuzzleError("there is no puzzle here: the text is empty", line=1, column=1)
        if request.type and is_stated:
            return self._stated(request.type)
        if request.type != Cryptosum.type_name:
            lines = self._respelt(lines)
        is_cryptosum = request.type is None and looks_like_cryptosum(lines)
        ends = [words.first_words(line.text) for line in (lines[0], lines[-1])]
        is_cryptosum = is_cryptosum and not has_head_of_pairs(ends)
        if request.type == Cryptosum.type_name or is_cryptosum:
            puzzle, titles, warnings = read_cryptosum(lines, self._block.rules, request)
            self._warnings += warnings
            return self._single(puzzle, titles)
        if own := self._own_digits():
            return self._own_sudoku(lines, own)
        is_sure = bool(request.type)
        if request.allows(SUDOKU) and (digits := read_characters(lines, is_sure=is_sure)):
            return self._sudoku(digits)
        first_lines = enumerate(lines[: notices.MOST_TITLES])
        start = next((index for index, line in first_lines if not _is_worded(line)), 0)
        if "labels" not in self._block.headers and (size := sized_lists.stated_size(lines[start:])):
            return self._sized(lines[:start], lines[start], lines[start + 1 :], size)
        return self._table(lines)

    def _respelt(self, lines: Sequence[TextLine]) -> Sequence[TextLine]:
        lines = respelling.without_dotted_lines(lines)
        if rows := respelling.without_coordinates(lines):
            warning = f"Line {lines[-10].number} was read as labels, and those were left out."
            self._left_out.append(warning)
            return rows
        digits, letters = respelling.letters_as_digits(lines)
        if letters and self._request.type == SUDOKU:
            self._warnings.append(f"The letters {letters} were read as 1 to {len(letters)}.")
            return digits
        self.other_types = (SUDOKU,) if letters and self._request.type is None else ()
        return respelling.with_bars_as_x(lines)

    def _stated(self, name: str) -> Single:
        block = self._block
        titles, rows = stated_types.titles_and_rows(block.lines)
        grid = shorthand.read_grid(rows, block.dashes, stated_types.built_in(name))
        table, numbers = grid.table, read_numbers(grid.table)
        stated_types.refuse_cells_run_together(table)
        holes = numbers.of_kind(CellKind.BARRED)
        puzzle = self._request.blank(table.shape, holes, [*grid.rules, *block.rules])
        grid.require_readable(puzzle)
        puzzle = pinned(puzzle, table, numbers)
        self._warnings += stated_types.shape_warnings(table, numbers, block.has_gaps, puzzle, name)
        if not puzzle.geometry.has_regions and any(r.each == "region" for r in puzzle.active_rules):
            self._warnings.append(
                "No cell is in a region, so the rules on each region bind nothing. "
                "Give the regions below the grid, as in: regions AAB ABB"
            )
        return self._single(puzzle, titles)

    def _own_digits(self) -> Values | None:
        """They decide how a Sudoku's cells read, before its size is known."""
        for text in self._rules if self._request.type == SUDOKU else ():
            if (kind := kind_of(text)) and kind.name == "values":
                with suppress(PuzzleError):  # it is reported at its line later
                    return parse_rule(text, Sudoku()).values
        return None

    def _own_sudoku(self, lines: Sequence[TextLine], own: Values) -> Single:
        characters = characters_for(own)
        if characters and (digits := read_characters(lines, is_sure=True, own=characters)):
            puzzle, given = self._empty(SUDOKU, digits.givens.shape), digits.givens > 0
            puzzle.put(given, own.sorted()[digits.givens[given] - 1], Origin.PINNED)
            return self._single(puzzle, digits.headings)
        table = find_table(lines, whole_numbers=True, keep_edges=True, has_titles=True)
        return self._single(self._board(SUDOKU, table, read_numbers(table)), table.headings)

    def _sized(
        self,
        titles: Sequence[TextLine],
        head: TextLine,
        lines: Sequence[TextLine],
        size: tuple[int, ...],
    ) -> Single:
        request, pins = self._request, sized_lists.listed_pins(lines, size)
        if sized_lists.has_shape(lines, size) and not (pins and request.wants_values):
            return self._table(lines)
        if request.allows(SUDOKU) and not (pins and request.wants_values):
            givens = sized_lists.read_benchmark(lines, size[0])
            if givens is not None:
                return self._sudoku(Digits(givens, titles))
        if request.wants_values:
            rows = pins or sized_lists.unwrapped(head, lines, size)
            return self._table(
                [TextLine(head.number, " ".join(r), has_columns=False) for r in rows]
            )
        if pins and size[1:] and not request.type:
            self.other_types = (MAGIC,)
        numbers = sized_lists.read_costs(head, lines, size)
        grid = NumberGrid(ExactNumbers.of_units(numbers.units, 0, numbers.of_kind(CellKind.BARRED)))
        return self._single(self._ruled(grid), titles)

    def _table(self, lines: Sequence[TextLine]) -> Single:
        request, declared = self._request, self._block.header("labels")
        table = find_table(
            lines,
            whole_numbers=request.wants_values,
            keep_edges=request.type != GRID,
            has_titles=not declared,
        )
        is_sure = bool(request.type) or self._block.is_ruled
        if request.allows(SUDOKU) and (digits := read_pencil_marks(table, is_sure=is_sure)):
            return self._sudoku(digits)
        if request.allows(GRID) and ("pairs" in declared or (not declared and are_pairs(table))):
            return self._pairs(table)
        labelled = with_labels(table, self._block, request)
        if not request.type and "" in labelled.rows:  # spacers, which made the table look square
            self._request = replace(request, type=GRID)
            return self._table(lines)
        numbers = read_numbers(labelled.table)
        name = request.type or guessed_type(labelled, numbers, self._block, request, self._rules)
        if not request.type and (name == GRID or not self._rules):  # a number grid has no rules
            self.other_types = other_readings(labelled, numbers, name) or self.other_types
        if name != GRID:
            self._left_out += notices.label_warnings(labelled)
            return self._single(self._board(name, labelled.table, numbers), labelled.titles)
        if not request.type and _has_empty_edge(numbers):
            self._request, self.other_types = replace(request, type=GRID), ()
            return self._table(lines)
        if self._is_type_open:
            refuse_misshapen_board(labelled, numbers)
        grid = self._ruled(number_grid(labelled, numbers))
        self._warnings += [*labelled.warnings, *stacking_warnings(labelled.table)]
        self._warnings += gap_warnings(labelled.table, numbers)
        self._warnings += [] if is_laid_out(self._block) else pair_warnings(table)
        return self._single(grid, labelled.titles)

    def _pairs(self, table: TextTable) -> Single:
        if table.rows[1:] and not table.headings and not words.is_cell(table.cells(0)[-1]):
            table = table.without(rows=1)
        return self._single(self._ruled(read_pairs(table)), table.headings[:-1])

    def _board(self, name: str, table: TextTable, numbers: Numbers) -> MatrixPuzzle:
        if name == SUDOKU and (boxes := without_spacers(table, numbers)):
            table, numbers = boxes, read_numbers(boxes)
        numbers = with_unknowns_empty(table, numbers)
        if rule := assumed_values(puzzle_type(name), table, numbers, self._rules):
            self._request = replace(self._request, rules=(*self._request.rules, rule))
            self._warnings.append(assumption(rule))
            self.has_assumed = True
            numbers = with_zeros_as_blanks(numbers)
        puzzle = pinned(self._empty(name, table.shape), table, numbers)
        self._warnings += zero_warnings(puzzle, numbers)
        return puzzle

    def _empty(self, name: str, shape: Shape) -> MatrixPuzzle:
        box = _BOX.match(self._block.header("box"))
        definition = {"box": [int(box[1]), int(box[2])]} if box and name == SUDOKU else {}
        return self._ruled(puzzle_type(name).from_definition(shape, definition))

    def _ruled(self, puzzle: MatrixPuzzle) -> MatrixPuzzle:
        return self._request.ruled(puzzle, self._block.rules)

    def _sudoku(self, digits: Digits) -> Single:
        givens = digits.givens
        puzzle = self._empty(SUDOKU, (len(givens), len(givens)))
        puzzle.put(givens > 0, givens[givens > 0], Origin.PINNED)
        for cell, value in digits.entries.items():
            puzzle.set(*cell, value)
        if digits.candidates:
            self._warnings.append(
                "Cells with one digit were read as givens, and the others as pencil marks."
            )
        notes = {cell: Note(centre=marks) for cell, marks in digits.candidates.items()}
        single = self._single(puzzle, digits.headings)
        return replace(single, session=Session(puzzle, notes))

    def _single(self, puzzle: MatrixPuzzle, titles: Sequence[TextLine]) -> Single:
        block = self._block
        left_out = (*self._left_out, *notices.left_out(block, puzzle.shape))
        others = self.other_types if puzzle.type_name in NAMES else ()
        self._warnings += [*doubts(puzzle.type_name, others), *notices.title_warnings(titles)]
        title = block.header("title") or (words.as_one_field(titles[0].text) if titles else "")
        author, note, level = map(block.header, ("author", "note", "level"))
        puzzle.about = About(title or puzzle.about.title, author, note or puzzle.about.note, level)
        if not puzzle.has_values and "pins" in block.headers:
            for name in words.words_of(block.header("pins")):
                try:
                    puzzle.pin(*parse_cell(name, puzzle.shape))
                except PuzzleError as error:
                    raise block.headers["pins"].error(error.cause) from None
        warnings = (*self._warnings, *left_out)
        return Single(Session(puzzle), block.lines[0].number, warnings, left_out, others)


def _is_only_for_magic(rule: str) -> bool:
    kind, magic, custom = kind_of(rule), puzzle_type(MAGIC).blank(3), Custom.blank(3)
    return kind is not None and kind.suits_type(magic) and not kind.suits_type(custom)


def _is_worded(line: TextLine) -> bool:
    return not any(map(words.is_cell, words.first_words(line.text)[:1]))


def _has_empty_edge(numbers: Numbers) -> bool:
    blanks = numbers.of_kind(CellKind.BLANK)
    return bool(blanks.all(axis=0).any() or blanks.all(axis=1).any())

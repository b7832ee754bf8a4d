"""A block while it is read: what is known of its type, and what the user is to be told."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ....errors import PuzzleError, quoted
from ....model.cells import Shape
from ....model.puzzle import About, MatrixPuzzle
from ....model.rules.catalog import kind_of
from ....session.session import Session
from ....types.catalog import puzzle_type, puzzle_types
from ....types.cryptosum import Cryptosum
from ....types.custom import Custom
from ...scan_results import Single
from ..request import ReadRequest, UnknownTypeError
from ..source import TextLine
from . import notices, words
from .block import UNKNOWN_TYPE, TextBlock
from .cryptosum import keeps_to_symbols
from .guess import MAGIC, SUDOKU
from .other_types import NAMES, other_type_warnings

Puzzle = TypeVar("Puzzle", bound=MatrixPuzzle)

_SUDOKU_SUFFIXES = (".sdk", ".sdm", ".sdx", ".ss")
_BOX = re.compile(r"([0-9]{1,3}) ?[x×] ?([0-9]{1,3})")


class BlockReading:
    def __init__(self, block: TextBlock, request: ReadRequest) -> None:
        self.block = block
        self.rule_texts = [*(line.text for line in block.rules), *request.rules]
        named = _named_type(request.type, block.header("type"))
        self.is_type_named = bool(named)
        self.request = replace(  # its type is None only where the cells must tell
            request,
            type=named or self._implied_type(request.suffix),
            to_fill=request.to_fill or bool(self.rule_texts),
        )
        self.warnings: list[str] = []
        self.left_out: list[str] = []
        self.other_types: tuple[str, ...] = ()  # that it may be, where the type is a guess
        self.has_assumed_values = False
        if legacy := next((line for line in block.lines if line.is_legacy), None):
            self.warnings.append(f"Line {legacy.number} is not UTF-8: it was read as Windows-1252.")
        if not named and (unknown := block.headers.get(UNKNOWN_TYPE)):
            self.warnings.append(
                f"Line {unknown.number} was ignored: there is no type {quoted(unknown.text)} here."
            )

    def _implied_type(self, suffix: str) -> str | None:
        """By a rule that belongs to one type, or else by the file's suffix."""
        kinds = filter(None, map(kind_of, self.rule_texts))
        implied = next((kind.implies for kind in kinds if kind.implies), None)
        if implied == MAGIC and keeps_to_symbols(self.block.lines, self.rule_texts):
            return Cryptosum.type_name
        return implied or (SUDOKU if suffix in _SUDOKU_SUFFIXES else None)

    def ruled(self, puzzle: Puzzle) -> Puzzle:
        return self.request.ruled(puzzle, self.block.rules)

    def empty_board(self, type_name: str, shape: Shape) -> MatrixPuzzle:
        box = _BOX.match(self.block.header("box"))
        definition = {"box": [int(box[1]), int(box[2])]} if box and type_name == SUDOKU else {}
        return self.ruled(puzzle_type(type_name).from_definition(shape, definition))

    def finish(self, puzzle: MatrixPuzzle, titles: Sequence[TextLine]) -> Single:
        block = self.block
        title = block.header("title") or (words.as_one_field(titles[0].text) if titles else "")
        author, note, level = map(block.header, ("author", "note", "level"))
        puzzle.about = About(title or puzzle.about.title, author, note or puzzle.about.note, level)
        others = self.other_types if puzzle.type_name in NAMES else ()
        left_out = (*self.left_out, *notices.left_out(block, puzzle.shape))
        doubts = (*other_type_warnings(puzzle.type_name, others), *notices.title_warnings(titles))
        warnings = (*self.warnings, *doubts, *left_out)
        return Single(Session(puzzle), block.lines[0].number, warnings, left_out, others)

    def with_advice(self, error: PuzzleError) -> PuzzleError:
        """Where the error may come from a wrong guess of the type, it tells how to name another."""
        side = self.block.plain_rows
        lists_only_digits = error.cause.endswith(f" {side} values for {side**2:,} cells")
        if not self.is_type_named and self._may_be_custom(error):
            error.cause += "; if this is a custom puzzle, begin it with: # type: custom"
        elif not self.is_type_named and lists_only_digits:
            error.cause += "; if these are a Sudoku's digits, begin it with: # type: sudoku"
        elif self.other_types:
            other = self.other_types[0]
            error.cause += f"; if this is {NAMES[other]}, give --type {other}"
        return error.at(line=self.block.lines[0].number if self.block.lines else 1)

    def _may_be_custom(self, error: PuzzleError) -> bool:
        """A slip within a plain rule would be one on a custom board too."""
        kinds = (kind_of(line.text) for line in self.block.rules if line.number == error.line)
        if isinstance(error, UnknownTypeError) or not all(k and k.reshapes for k in kinds):
            return False
        has_fractions = error.cause.endswith("decimals or fractions")
        is_magic = has_fractions or any(map(_is_only_for_magic, self.rule_texts))
        return not is_magic and any(map(words.is_newer_rule, self.rule_texts))


def _named_type(asked: str | None, written: str) -> str:
    """The caller's word counts before the file's. But a saved type is a custom one too."""
    is_saved = bool(written) and written not in puzzle_types()
    return written if not asked or (asked == Custom.type_name and is_saved) else asked


def _is_only_for_magic(rule: str) -> bool:
    kind, magic, custom = kind_of(rule), puzzle_type(MAGIC).blank(3), Custom.blank(3)
    return kind is not None and kind.suits_type(magic) and not kind.suits_type(custom)

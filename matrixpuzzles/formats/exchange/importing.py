"""What the readers and writers of other programs' formats have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import TypeVar

import msgspec
import numpy as np

from ...errors import PuzzleError
from ...model.authors_solution import Intended
from ...model.cells import Board, Cell, Origin, cell_name, in_words
from ...model.puzzle import About, MatrixPuzzle
from ...model.rules.catalog import kind_of
from ...session.notes import Note
from ...session.session import Session
from ...types.calcudoku import Calcudoku
from ...types.futoshiki import Futoshiki
from ...types.latin_square import LatinSquare
from ...types.skyscrapers import Skyscrapers
from ...types.sudoku import Sudoku
from .. import bounds
from ..readers.request import ReadRequest
from ..readers.source import TextLine
from ..scan_results import Single

Document = TypeVar("Document")

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # a cell's top, right, bottom and left
# They differ only in their usual clues, so that one may be asked for in place of another.
LATIN_TYPES = {each.type_name: each for each in (LatinSquare, Calcudoku, Futoshiki, Skyscrapers)}


def decoded(data: bytes, shape: type[Document], name: str) -> Document:
    if len(data) > bounds.DOCUMENT_BYTES:
        raise bounds.too_large(f"{name} data", bounds.DOCUMENT_BYTES)
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PuzzleError(f"the {name} data is damaged: {error}") from None


def require_square(rows: Sequence[Sequence[object]], kind: type[MatrixPuzzle] = Sudoku) -> int:
    kind.require_size(len(rows))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise PuzzleError(f"row {number} of the grid has {len(row)} cells, not {len(rows)}")
    return len(rows)


def box_numbers(size: int, box: Sequence[int]) -> Board:
    rows, columns = np.indices((size, size))
    return np.asarray(rows // box[0] * box[0] + columns // box[1])


def usual_boxes(size: int) -> Board:
    return box_numbers(size, Sudoku(size).definition()["box"])


def region_numbers(puzzle: MatrixPuzzle) -> Board:
    """The box or jigsaw region of each cell, from 0. Rows stand in where there are none."""
    if rule := puzzle.rule("regions"):
        return np.unique(rule.labels, return_inverse=True)[1].reshape(puzzle.shape)
    return box_numbers(puzzle.size, puzzle.definition().get("box", (1, puzzle.size)))


def same_regions(first: Board, second: Board) -> bool:
    return len(set(zip(first.flat, second.flat, strict=True))) == len(first)


def diagonal_cells(size: int) -> tuple[list[Cell], list[Cell]]:
    """The falling one, then the rising one."""
    return [(n, n) for n in range(size)], [(size - 1 - n, n) for n in range(size)]


@dataclass
class Import:
    """A puzzle as it is gathered from a foreign file."""

    size: int
    about: About
    kind: type[MatrixPuzzle] = Sudoku
    width: int | None = None  # if it is not square
    regions: Board | None = None  # a Sudoku's
    values: dict[Cell, tuple[int, Origin]] = field(default_factory=dict)
    notes: dict[Cell, Note] = field(default_factory=dict)
    rules: list[str] = field(default_factory=list)
    lacking: Counter[str] = field(default_factory=Counter)  # rules that have no match here
    omitted: Counter[str] = field(default_factory=Counter)  # whatever else is left out
    unbound: Counter[str] = field(default_factory=Counter)  # clues that the format only shows too
    holes: set[Cell] = field(default_factory=set)
    solution: dict[Cell, int] = field(default_factory=dict)  # the author's, where it is told
    warnings: list[str] = field(default_factory=list)
    _characters: int = 0

    def add(self, rule: str, cells: Iterable[Cell] = ()) -> None:
        self.rules.append(" ".join([rule, *map(cell_name, cells)]))
        self._characters += len(self.rules[-1])
        if self._characters > bounds.DOCUMENT_BYTES:
            raise bounds.too_large("the text of a puzzle's rules", bounds.DOCUMENT_BYTES)

    def beside(self, cell: Cell, side: Cell) -> Cell:
        """The neighbour on one of the `SIDES`, for a sign that stands there."""
        row, column = cell[0] + side[0], cell[1] + side[1]
        if not (0 <= row < self.size and 0 <= column < (self.width or self.size)):
            raise PuzzleError(f"{cell_name(cell)} has a sign on the edge of the board")
        return row, column

    def finish(self, request: ReadRequest) -> Single:
        if self.kind.type_name in LATIN_TYPES:
            self.kind = LATIN_TYPES.get(request.type or "", self.kind)
        puzzle = request.ruled(self._empty(), (TextLine(0, text) for text in self.rules))
        for cell, (value, origin) in self.values.items():
            puzzle.set(*cell, value, origin)
        if self.solution:
            cells = product(range(puzzle.shape[0]), range(puzzle.shape[1]))
            puzzle.about = About(solution=tuple(map(self.solution.get, cells)))
        if self.solution and not Intended.of(puzzle):
            self.omitted["its solution, which disagrees with its givens"] += 1
            puzzle.about = About()
        note, left_out = self.about.note, tuple(self._left_out())
        if self.lacking:  # in the note too, so that a saved copy does not pass for the whole puzzle
            note = f"{note}\n\n{left_out[0]}".strip()
        puzzle.about = replace(self.about, note=note, solution=puzzle.about.solution)
        if self.unbound:
            names = in_words(list(self.unbound))
            self.warnings.append(f"These clues are only drawn, and bind nothing: {names}.")
        warnings = (*left_out, *self.warnings, *_compared_with_solution(puzzle))
        return Single(Session(puzzle, self.notes), warnings=warnings, left_out=left_out)

    def _left_out(self) -> Iterator[str]:
        if names := self.lacking and in_words(list(self.lacking), most=50):
            warning = (
                f"Matrix Puzzles lacks these rules of the puzzle, and left them out: {names}. "
                "Its solutions here may break them."
            )
            yield warning
        for name in islice(self.omitted, 50):
            warning = f"Left out of the file: {name}."
            yield warning

    def bare_board(self) -> MatrixPuzzle:
        """With just the rules so far that give it regions or other values."""
        reshaping = (text for text in self.rules if (kind := kind_of(text)) and kind.reshapes)
        return ReadRequest().ruled(self._empty(), (TextLine(0, text) for text in reshaping))

    def _empty(self) -> MatrixPuzzle:
        if self.kind is not Sudoku:
            holes = {"holes": list(map(cell_name, self.holes))}
            return self.kind.from_definition((self.size, self.width or self.size), holes)
        size, usual = self.size, Sudoku(self.size)
        if self.regions is None:
            return usual
        labels = np.unique(self.regions, return_inverse=True)[1].reshape(size, size)
        boxes = [(height, size // height) for height in range(1, size) if size % height == 0]
        for box in boxes:
            if labels.max() == size - 1 and same_regions(labels, box_numbers(size, box)):
                return Sudoku(size, box=box)
        usual.add_rule("regions " + ",".join(str(label + 1) for label in labels.flat))
        return usual


def _compared_with_solution(puzzle: MatrixPuzzle) -> Iterator[str]:
    """Many puzzles have rules in their text alone, and programs differ in what a clue means."""
    if (intended := Intended.of(puzzle)) is None:
        return
    from ...logic.first_solutions import first_solutions  # only files with a solution need it

    if intended.fault:
        warning = (
            f"The file's own solution breaks the rules as they were read. {intended.fault} "
            "Play checks against that solution."
        )
    elif not intended.follows_rules:
        warning = (
            "The file's own solution leaves cells empty, so the rules as they were read may not "
            "be the puzzle's. Play checks against that solution."
        )
    elif (found := first_solutions(puzzle, intended.puzzle)) is None:
        warning = (
            "The file's own solution fits the rules as they were read. Whether it is the only one "
            "is not known: that takes longer to count."
        )
    elif found[1:]:
        warning = (
            "The rules as they were read leave the puzzle open: it has more solutions than the "
            "file's own, so its text may state further rules. Play checks against that solution."
        )
    else:
        return
    yield warning

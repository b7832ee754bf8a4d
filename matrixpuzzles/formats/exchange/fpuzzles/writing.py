"""Writes a Sudoku as f-puzzles JSON, which SudokuPad reads too."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from ....errors import PuzzleError
from ....model.authors_solution import Intended
from ....model.cells import EMPTY, Origin
from ....model.puzzle import MatrixPuzzle
from ....model.rules.rule import Rule
from ....session.session import Session
from ..digits import with_usual_digits
from ..importing import same_regions, usual_boxes
from .houses import LARGEST, OUTSIDE, suits_fpuzzles
from .pictures import CELL_COLOUR
from .ruleset import ruleset
from .translation import RuleExport


def as_fpuzzles(session: Session) -> bytes:
    return msgspec.json.encode(document_of(session)) + b"\n"


def rules_not_in_fpuzzles(puzzle: MatrixPuzzle) -> list[Rule]:
    """Those that it holds only in part too."""
    return RuleExport(puzzle).lost


def document_of(session: Session) -> dict[str, Any]:
    if not suits_fpuzzles(session.puzzle):
        raise PuzzleError(f"f-puzzles holds only Sudoku, up to {LARGEST}×{LARGEST}")
    session = with_usual_digits(Session(_with_solution(session.puzzle), session.notes))
    puzzle = session.puzzle
    translation, about = RuleExport(puzzle), puzzle.about
    words = {"title": about.title, "author": about.author, "ruleset": ruleset(translation)}
    document: dict[str, Any] = {"size": puzzle.size} | {k: v for k, v in words.items() if v}
    document["grid"] = _grid(session, translation)
    for key, entry in translation.entries:
        if entry is True:
            document[key] = True
        elif key == CELL_COLOUR:
            (row, column), colour = entry
            square = document["grid"][row][column]
            square.setdefault(key, colour)
            square.setdefault("cArray", []).append(colour)
        elif entry not in document.setdefault(key, []):
            document[key].append(entry)
    if about.solution:
        document["solution"] = ["." if each is None else each for each in about.solution]
    return document


def _with_solution(puzzle: MatrixPuzzle) -> MatrixPuzzle:
    """The author's, or the one on the board, or the only one: a player's own must not be wrong."""
    from ....logic.first_solutions import first_solutions  # only this format needs the solvers

    if intended := Intended.of(puzzle):
        found = [intended.puzzle]
    else:
        found = [puzzle] if puzzle.is_solved else first_solutions(puzzle) or []
    values = found[0].board.ravel().tolist() if len(found) == 1 else []
    solution = tuple(None if each == EMPTY else each for each in values)
    puzzle.about = replace(puzzle.about, solution=solution)
    return puzzle


def _grid(session: Session, translation: RuleExport) -> list[list[dict[str, Any]]]:
    puzzle, regions = session.puzzle, translation.houses.regions
    regions = np.full(puzzle.shape, OUTSIDE) if regions is None else regions
    boxes = usual_boxes(puzzle.size)
    are_boxes = same_regions(regions, boxes) and len(np.unique(regions[regions != OUTSIDE])) == len(
        boxes
    )
    grid: list[list[dict[str, Any]]] = [[{} for _ in row] for row in regions]
    for row, column in np.ndindex(*puzzle.shape):
        own = grid[row][column]
        if (value := puzzle.get(row, column)) is not None:
            own["value"] = value
        if puzzle.origin(row, column) is Origin.PINNED:
            own["given"] = True
        if not are_boxes:
            own["region"] = None if regions[row, column] == OUTSIDE else int(regions[row, column])
    for (row, column), note in session.notes.items():
        marks = {"centerPencilMarks": note.centre, "cornerPencilMarks": note.corner}
        grid[row][column] |= {key: digits for key, digits in marks.items() if digits}
    for (row, column), allowed in translation.allowed.items():
        if allowed:
            grid[row][column] |= {"givenPencilMarks": allowed}
            grid[row][column].setdefault("centerPencilMarks", allowed)  # the player's own stay
    return grid

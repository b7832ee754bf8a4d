"""Renumbers a Sudoku's own digits, for the formats that know only 1 to n."""

from dataclasses import replace

import numpy as np

from ...errors import PuzzleError
from ...model.cells import EMPTY, cell_name, cells_in
from ...model.constraints import relations
from ...model.constraints.constraint import Constraint
from ...model.constraints.primitives import Different, Pair
from ...model.puzzle import MatrixPuzzle
from ...model.rule_constraints import constraints_of
from ...model.rules.rule import Rule
from ...session.notes import Note
from ...session.session import Session

_BY_ORDER = (relations.EQUAL, relations.UNEQUAL, relations.LESS)


def has_own_digits(puzzle: MatrixPuzzle) -> bool:
    return bool(puzzle.rule("values")) and not (puzzle.domain.is_run and puzzle.domain.low == 1)


def rules_on_own_digits(puzzle: MatrixPuzzle) -> list[Rule]:
    """Those that would mean something else on other digits, such as sums."""
    rules, geometry = puzzle.active_rules if has_own_digits(puzzle) else (), puzzle.geometry
    return [r for r in rules if not all(map(_is_by_order, constraints_of(r, geometry, puzzle)))]


def _is_by_order(constraint: Constraint) -> bool:
    if isinstance(constraint, Pair):
        return any(constraint.relation is each for each in _BY_ORDER)
    return isinstance(constraint, Different)


def with_usual_digits(session: Session) -> Session:
    """The digits become 1 to n, in their order, and the `rules_on_own_digits` go."""
    puzzle = session.puzzle
    if (own_rule := puzzle.rule("values")) is None:
        return session
    digits, filled = puzzle.domain.sorted(), puzzle.board != EMPTY
    for cell in cells_in(filled & ~puzzle.domain.contains(puzzle.board)):
        value = puzzle.get(*cell)
        raise PuzzleError(f"{cell_name(cell)}: {value} is not one of the values {puzzle.domain}")
    gone = {own_rule, *rules_on_own_digits(puzzle)}
    board = np.where(filled, np.searchsorted(digits, puzzle.board) + 1, EMPTY)
    usual = puzzle.with_cells(board, puzzle.origins)
    usual.set_rules([rule for rule in puzzle.rules if rule not in gone])
    places = {digit: place for place, digit in enumerate(digits.tolist(), 1)}
    usual.about = replace(usual.about, solution=tuple(map(places.get, usual.about.solution)))

    def renumbered(marks: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(places[mark] for mark in marks if mark in places)

    notes = session.notes.items()
    return Session(usual, {c: Note(renumbered(n.corner), renumbered(n.centre)) for c, n in notes})

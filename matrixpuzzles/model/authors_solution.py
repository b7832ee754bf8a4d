"""The solution that came with a puzzle. It may rest on rules that only the author's text states."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .cells import EMPTY, Cell, cells_in
from .constraints.constraint import Reading, Violation
from .puzzle import MatrixPuzzle
from .rules.rule import Rule


@dataclass(frozen=True)
class Intended:
    """
    >>> import matrixpuzzles as mp
    >>> from matrixpuzzles.model.puzzle import About
    >>> puzzle = mp.new("latin-square", 2)
    >>> puzzle.about = About(solution=(1, 2, 2, 1))
    >>> puzzle.set(0, 0, 2)
    >>> Intended.of(puzzle).wrong_in(puzzle)
    ((0, 0),)
    """

    puzzle: MatrixPuzzle  # with the solution on its board, as far as the author tells it

    @classmethod
    def of(cls, puzzle: MatrixPuzzle) -> "Intended | None":
        """None too where the pins contradict it: then it solves another puzzle."""
        values = puzzle.about.solution
        if not puzzle.has_values or len(values) != puzzle.board.size:
            return None
        board = np.array([EMPTY if each is None else each for each in values]).reshape(puzzle.shape)
        pinned = puzzle.pinned
        if (pinned & (board != EMPTY) & (board != puzzle.board)).any():
            return None
        return cls(puzzle.pins_only().with_board(np.where(pinned, puzzle.board, board)))

    @cached_property
    def fault(self) -> Violation | None:
        """The first way in which it breaks the rules."""
        return next(self.puzzle.violations(), None)

    @cached_property
    def follows_rules(self) -> bool:
        """Only then is it sure to keep whatever is deduced from them."""
        return self.puzzle.is_solved

    def broken_rules(self) -> set[Rule | None]:
        """None stands for the type's own."""
        reading, constraints = Reading(self.puzzle.board), self.puzzle.stated_constraints()
        return {each.rule for each in constraints if next(iter(each.violations(reading)), None)}

    def wrong_in(self, played: MatrixPuzzle) -> tuple[Cell, ...]:
        board = self.puzzle.board
        return cells_in((played.board != EMPTY) & (board != EMPTY) & (played.board != board))

    def is_reached_in(self, played: MatrixPuzzle) -> bool:
        board = self.puzzle.board
        return bool(((board == EMPTY) | (played.board == board)).all())


def still_fits(before: MatrixPuzzle, after: MatrixPuzzle) -> bool:
    """Whether an edit leaves the solution breaking nothing that it did not break already."""
    old, new = Intended.of(before), Intended.of(after)
    if new is None or old is None:
        return new is not None
    return new.follows_rules or (
        new.broken_rules() <= old.broken_rules() and new.puzzle.is_full == old.puzzle.is_full
    )

"""Gives a magic square the values for the numbers that its setter types or pastes."""

from collections.abc import Mapping

import numpy as np

from matrixpuzzles.model.assumed_values import as_counts, assumption, fitting_rule
from matrixpuzzles.model.cells import EMPTY, Cell, Origin, cells_in
from matrixpuzzles.model.line_sum_square import LineSumSquare
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.syntax import parse_rule
from matrixpuzzles.model.units import Exact

_MOST_NUMBERS = 50_000  # they are worked through one by one


class OwnNumbers:
    """A rule that was assumed follows the numbers. One that the setter wrote stays as it is."""

    def __init__(self) -> None:
        self._assumed: set[str] = set()

    def may_change(self, puzzle: MatrixPuzzle) -> bool:
        """Whether the puzzle takes any number at all."""
        if not isinstance(puzzle, LineSumSquare):
            return False
        if (rule := puzzle.values_rule) is None or rule.text in self._assumed:
            return True
        if rule.text == _fitted(puzzle, {}):  # as when its file was opened
            self._assumed.add(rule.text)
        return rule.text in self._assumed

    def admit(
        self, puzzle: MatrixPuzzle, numbers: Mapping[Cell, Exact | None], origin: Origin
    ) -> list[str]:
        """Before the numbers are written. It tells of a new rule, and may empty their cells."""
        if not (isinstance(puzzle, LineSumSquare) and self.may_change(puzzle)):
            return []
        counts = (puzzle.unit.count(each) for each in numbers.values() if each is not None)
        are_values = all(each is not None and each in puzzle.domain for each in counts)
        old = puzzle.values_rule
        if are_values and not (old and origin is Origin.PINNED):  # a guess is no reason
            return []
        return self._refit(puzzle, numbers)

    def admit_total(self, puzzle: MatrixPuzzle, total: Exact) -> list[str]:
        """Before the line sum is stated."""
        if not (isinstance(puzzle, LineSumSquare) and self.may_change(puzzle)):
            return []
        return self._refit(puzzle, {}, total)

    def _refit(
        self,
        square: LineSumSquare,
        numbers: Mapping[Cell, Exact | None],
        total: Exact | None = None,
    ) -> list[str]:
        old, text = square.values_rule, _fitted(square, numbers, total)
        if text is None or (old and old.text == text):
            return []
        if numbers:
            cells = np.ravel_multi_index(tuple(np.transpose(list(numbers))), square.shape)
            square.put(np.asarray(cells), EMPTY, Origin.NONE)
        new = parse_rule(text, square)
        square.set_rules([new if r == old else r for r in square.rules] + [new] * (old is None))
        self._assumed.add(text)
        return [assumption(text)]


def _fitted(
    square: LineSumSquare,
    numbers: Mapping[Cell, Exact | None],
    total: Exact | None = None,
) -> str | None:
    pins = square.pinned
    if np.count_nonzero(pins) + len(numbers) > _MOST_NUMBERS:
        return None
    held = {cell: square.get(*cell) for cell in cells_in(pins)} | dict(numbers)
    given = {cell: number for cell, number in held.items() if number is not None}
    return fitting_rule(square, *as_counts(given, square.size), total=total)

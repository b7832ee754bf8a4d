"""Hints for number grids, where cells are chosen rather than filled."""

from itertools import product

import numpy as np

from ..model.cells import EMPTY, Cell, cells_in, in_words
from ..model.exact_numbers import ExactNumbers, number_text
from ..types.number_grid import GOALS, Goal, NumberGrid
from .step import Candidate, Step

_MOST_LINES = 20  # beyond this the reason is too long to follow


def favouring_entries(grid: NumberGrid, goal: Goal) -> NumberGrid:
    """A grid whose best choice is, of the best ones here, the nearest to the entries."""
    numbers, nudge = grid.numbers, grid.chosen(goal) * -goal.sign
    units = numbers.units * (min(grid.shape) + 1) + nudge
    pins = grid.pins_only()
    nudged = NumberGrid(ExactNumbers.of_units(units, 0, numbers.barred))
    return nudged.with_cells(pins.board, pins.origins)


def next_choice(grid: NumberGrid, solution: NumberGrid) -> Step | None:
    """The entries must agree with the solution."""
    for goal in GOALS:
        missing = cells_in(solution.chosen(goal) & ~grid.chosen(goal))
        if missing:
            return _explained(grid, goal, missing) if len(missing) <= _MOST_LINES else None
    return None


def _explained(grid: NumberGrid, goal: Goal, missing: tuple[Cell, ...]) -> Step:
    is_tall = grid.shape[0] > grid.shape[1]
    line, across = ("column", "row") if is_tall else ("row", "column")
    best, change = ("smallest", "add") if goal is Goal.MINIMUM else ("largest", "subtract")
    chosen, cell = grid.chosen(goal), missing[0]
    rows, columns = (np.flatnonzero(~chosen.any(axis=axis)).tolist() for axis in (1, 0))
    amounts = [
        f"{number_text(grid.numbers.number(amount))} throughout {across} {index + 1}"
        for index, amount in _handicaps(grid, goal, missing).items()
        if amount
    ]
    if len(missing) == 1:
        technique, reason = "Last choice", f"Only one {line} is left: take its {best} free number."
    elif amounts:
        technique = "Handicaps"
        reason = (
            f"Several {line}s want the same {across}. So {change} "
            f"{in_words(amounts, _MOST_LINES)}: this shifts all choices that use these {across}s "
            f"alike. Now each open {line} can "
            f"have its {best} free number in a {across} of its own, which cannot be beaten."
        )
    else:
        technique = "Best of each line"
        reason = (
            f"Each open {line} can have its {best} free number in a {across} of its own, "
            "which cannot be beaten."
        )
    value = goal if grid.board[cell] == EMPTY else Goal.BOTH
    return Step(
        technique,
        f"For the {goal.name.lower()}, find the {best} free number of each open {line}.",
        f"{reason} Choose {grid.describe(cell)} for the {goal.name.lower()}.",
        rating=3.0 if amounts else 1.0,
        area=tuple(product(rows, columns)),
        cells=missing,
        place=(Candidate(cell, value.value),),
    )


def _handicaps(grid: NumberGrid, goal: Goal, missing: tuple[Cell, ...]) -> dict[int, int]:
    """The least amount for each free column that makes every row content with its own cell.

    They exist because the choice is a best one. Rows and columns trade places in a tall grid.
    """
    costs = grid.numbers.units * goal.sign
    barred = grid.numbers.barred
    if grid.shape[0] > grid.shape[1]:
        costs, barred = costs.T, barred.T
        missing = tuple((column, row) for row, column in missing)
    amounts = {column: 0 for _, column in sorted(missing, key=lambda cell: cell[1])}
    for _, (row, own), other in product(missing, missing, amounts):
        if not barred[row, other]:
            envy = amounts[own] + int(costs[row, own]) - int(costs[row, other])
            amounts[other] = max(amounts[other], envy)
    return amounts

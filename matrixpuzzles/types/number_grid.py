"""Number grids: the assignment problem."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from enum import IntEnum
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import PuzzleError, require_kind
from ..model.cell_grid import Given
from ..model.cells import (
    EMPTY,
    Board,
    Cell,
    Indices,
    Mask,
    Origin,
    Shape,
    cell_name,
    cells_in,
    in_words,
    require_inside,
)
from ..model.constraints.constraint import Clash, Constraint, Violation
from ..model.exact_numbers import Entry, ExactNumbers, Number, number_text
from ..model.proofs.optimality import Prices, is_cheapest
from ..model.puzzle import MatrixPuzzle, Sizes
from ..model.text import aligned_words
from ..model.times import in_seconds, time_text
from ..model.turns import Turn
from ..model.values import Values


class Goal(IntEnum):
    """A cell's value in a number grid: the choices that it is part of, one bit each."""

    MINIMUM = 1
    MAXIMUM = 2
    BOTH = 3

    @property
    def sign(self) -> int:
        """The factor that turns the numbers into costs, of which the least total is best."""
        return 1 if self is Goal.MINIMUM else -1


GOALS = (Goal.MINIMUM, Goal.MAXIMUM)


class NumberGrid(MatrixPuzzle):
    """Choose one cell in each row and column: once for the least total, once for the greatest.

    None or "x" bars a cell, and a pin forces a cell into both choices.

    >>> grid = NumberGrid([[1, 5], ["2.5", 1]])
    >>> grid.set(0, 1, Goal.MAXIMUM)
    >>> grid.set(1, 0, Goal.MAXIMUM)
    >>> grid.findings()["maximum"]
    {'total': Decimal('7.5'), 'cells': ['r1c2', 'r2c1']}
    """

    type_name = "number-grid"
    label = "Number grid"
    common_noun = "number grid"
    summary = "Pick a cell a line, for the least and greatest total."
    showcase = "grid-5"
    instructions = (
        "Choose one cell in each row and each column, so that their total is as small as "
        "possible; then again, so that it is as large as possible. Barred cells cannot be chosen."
    )
    sizes = Sizes(1, 5, limits.GRID_SIDE)
    list_position = 80
    is_square = False
    has_values = False
    has_clues = True
    generator = "matrixpuzzles.generator.number_grid:OFFER"
    lab_instances = "matrixpuzzles.lab.families:NumberGrids"
    play_aid = "matrixpuzzles.gui.play.aids:Choices"

    def __init__(
        self,
        numbers: Sequence[Sequence[Entry]] | NDArray[Any] | ExactNumbers,
        *,
        row_labels: Sequence[str] = (),
        column_labels: Sequence[str] = (),
        are_times: bool = False,
    ) -> None:
        rows = numbers.units if isinstance(numbers, ExactNumbers) else numbers
        if not _is_table(rows):
            raise PuzzleError("a number grid is a list of rows, each a list of numbers")
        super().__init__((len(rows), len(rows[0]) if len(rows) else 0))
        if any(len(row) != self.shape[1] for row in rows):
            raise PuzzleError("the rows of a number grid must be equally long")
        for labels in (row_labels, column_labels):
            require_kind(labels, Sized, "a list of labels")
        if len(row_labels) not in (0, len(rows)) or len(column_labels) not in (0, self.shape[1]):
            raise PuzzleError("labels must be given for all rows or columns, or for none")
        self._numbers = numbers if isinstance(numbers, ExactNumbers) else ExactNumbers.of(numbers)
        self.are_times = are_times  # its numbers are seconds, and are shown as 2:26
        self._prices: dict[Goal, Prices] = {}  # its copies share them
        self.row_labels, self.column_labels = (
            tuple(map(str, row_labels)),
            tuple(map(str, column_labels)),
        )

    @classmethod
    def from_definition(cls, shape: Shape, definition: Mapping[str, Any]) -> Self:
        if not definition:
            cls.require_size(max(shape))
            cls.require_size(min(shape))
            return cls(np.zeros(shape, dtype=np.int64))
        return cls(
            msgspec.convert(definition.get("numbers"), list[list[int | str | None]]),
            row_labels=msgspec.convert(definition.get("row_labels", []), list[str]),
            column_labels=msgspec.convert(definition.get("column_labels", []), list[str]),
            are_times=msgspec.convert(definition.get("times", False), bool),
        )

    def definition(self) -> dict[str, Any]:
        rows = [row.tolist() for row in self.grid]  # row by row, so that other threads get to run
        if self._numbers.decimals or self._numbers.units.dtype == object:
            # As text, which no JSON reader rounds.
            rows = [[None if each is None else number_text(each) for each in row] for row in rows]
        labels = {"row_labels": self.row_labels, "column_labels": self.column_labels}
        named = {key: list(names) for key, names in labels.items() if names}
        return {"numbers": rows} | named | ({"times": True} if self.are_times else {})

    def turned_definition(self, turn: Turn) -> dict[str, Any]:
        rows, columns = turn.margins(self.row_labels, self.column_labels)
        definition = self.definition()
        numbers = turn.table(definition["numbers"], self.shape).tolist()
        return definition | {"numbers": numbers, "row_labels": rows, "column_labels": columns}

    @property
    def numbers(self) -> ExactNumbers:
        """The grid's own numbers, held exactly."""
        return self._numbers

    @property
    def grid(self) -> np.ma.MaskedArray[Any, Any]:
        """The grid's own numbers, masked where a cell is barred."""
        return self._numbers.as_array()

    @property
    def domain(self) -> Values:
        return Values.between(Goal.MINIMUM.value, Goal.BOTH.value)

    def own_constraints(self) -> Iterable[Constraint]:
        return ()

    def pin(self, row: int, column: int, value: Given | None = None) -> None:
        """Force a cell into both choices."""
        if value is not None:
            name = cell_name((row, column))
            raise PuzzleError(f"a pin in a number grid takes no value: write just {name}")
        super().pin(row, column, Goal.BOTH)

    def pin_text(self, cell: Cell) -> str:
        return cell_name(cell)

    def clue(self, row: int, column: int) -> str | None:
        inside = row < self.shape[0] and column < self.shape[1]
        return self.text_of(self._numbers.at((row, column))) if inside else None

    def _cell_text(self, cell: Cell) -> str:
        return self.clue(*cell) or ""

    def text_of(self, number: Number | None) -> str:
        """One of its numbers or totals, as people read it."""
        return time_text(number) if self.are_times else number_text(number)

    def set_clue(self, row: int, column: int, text: str) -> None:
        require_kind(text, str, "a text")
        cell = require_inside((row, column), self.shape)
        self._numbers = self._numbers.with_entry(cell, in_seconds(text.strip()) or 0)

    def task(self) -> str:
        has_barred = self._numbers.barred.any()
        text = self.instructions if has_barred else self.instructions.partition(" Barred")[0]
        if self.shape[0] == self.shape[1]:
            return text
        full, spare = ("row", "column") if self.shape[0] < self.shape[1] else ("column", "row")
        return text.replace("each row and each column", f"each {full}, no two in the same {spare}")

    def chosen(self, goal: Goal) -> Mask:
        """Which cells are chosen for a goal."""
        return np.asarray((self._board == goal.value) | (self._board == Goal.BOTH.value))

    def total(self, goal: Goal) -> Number:
        """What the cells chosen for a goal add up to."""
        return self._numbers.number(sum(self._numbers.units[self.chosen(goal)].tolist()))

    def describe(self, cell: Cell) -> str:
        """A cell by its labels, where the grid has any."""
        sides = zip((self.row_labels, self.column_labels), cell, strict=True)
        labels = " → ".join(names[index] for names, index in sides if names)
        return f"{labels} ({cell_name(cell)})" if labels else cell_name(cell)

    @property
    def cost(self) -> int:
        filled = np.flatnonzero(self._board != EMPTY)
        return sum(0 if self._is_proved(goal, filled) else self._cost_of(goal) for goal in GOALS)

    def note_prices(self, goal: Goal, prices: Prices) -> None:
        """Offer a short proof of the best total, for the lines without a pin.

        It only saves time: prices that prove nothing, or no longer do, change no verdict.
        """
        self._prices[goal] = prices

    def _is_proved(self, goal: Goal, filled: Indices) -> bool:
        """Whether the goal has a full choice that the noted prices show to be best."""
        if (prices := self._prices.get(goal)) is None:
            return False
        chosen = filled[np.isin(self._board.flat[filled], (goal.value, Goal.BOTH.value))]
        rows, columns = np.divmod(chosen, self.shape[1])
        units, barred = self._numbers.units, self._numbers.barred
        counts = {len(chosen), len(set(rows.tolist())), len(set(columns.tolist()))}
        if counts != {min(self.shape)} or barred[rows, columns].any():
            return False
        is_pin = self._origins[rows, columns] == Origin.PINNED.value
        total = goal.sign * sum(units[rows, columns][~is_pin].tolist())
        if is_pin.any():
            units, barred = (
                np.delete(np.delete(table, rows[is_pin], axis=0), columns[is_pin], axis=1)
                for table in (units, barred)
            )
        return prices.prove(total, units, barred, goal.sign)

    def _cost_of(self, goal: Goal) -> int:
        """0 for the best choice; else above a bound on its total, and highest for no choice."""
        tables = [self._numbers.units, self._numbers.barred, self.pinned, self.chosen(goal)]
        if self.shape[0] > self.shape[1]:
            tables = [np.ascontiguousarray(table.T) for table in tables]
        units, barred, pinned, chosen = tables
        costs = goal.sign * units
        bound = sum(costs.min(axis=1).tolist())
        faults = np.abs(chosen.sum(axis=1) - 1).sum() + (chosen.sum(axis=0) > 1).sum()
        if faults := int(faults + (chosen & barred).sum()):
            return int(sum(costs.max(axis=1).tolist()) - bound + 1 + faults)
        usable = ~barred & ~pinned.any(axis=1, keepdims=True) & ~pinned.any(axis=0)
        if is_cheapest(costs, usable, chosen.argmax(axis=1)):
            return 0
        return int(sum(costs[chosen].tolist()) - bound + 1)

    def with_board(self, board: Board) -> Self:
        # Nearly all cells are empty, and a pass over them all takes as long as an easy search.
        is_snapshot = isinstance(board, np.ndarray) and board.base is None
        copy = None if is_snapshot and not board.flags.writeable else True
        board = np.array(board, dtype=np.int64, order="C", copy=copy)
        filled, origins = np.flatnonzero(board != EMPTY), np.zeros(self.shape, dtype=np.uint8)
        is_kept = board.flat[filled] == self._board.flat[filled]
        origins.flat[filled] = np.where(is_kept, self._origins.flat[filled], Origin.PLACED)
        return self.with_cells(board, origins)

    def accepts(self, boards: Board) -> Mask:
        pinned = self.pinned
        keep_pins = (boards[:, pinned] == self._board[pinned]).all(axis=1)
        return np.asarray(keep_pins & [self.with_board(board).is_solved for board in boards])

    def overruled(self, board: Board) -> Mask:
        entered = self.entered
        entered[entered] = board[entered] & self._board[entered] != self._board[entered]
        return entered

    def refutation(self) -> Clash | None:
        return super().refutation() if self.pinned.any() else None

    def violations(self) -> Iterator[Violation]:
        filled = self._board != EMPTY
        for cell in cells_in(filled & self._numbers.barred):
            yield Violation(f"{cell_name(cell)} is barred, so it cannot be chosen.", (cell,))
        crowded: dict[tuple[Cell, ...], str] = {}
        for goal in GOALS:
            chosen = self.chosen(goal)
            for row in np.flatnonzero(chosen.sum(axis=1) > 1).tolist():
                columns = np.flatnonzero(chosen[row]).tolist()
                crowded[tuple((row, column) for column in columns)] = f"Row {row + 1}"
            for column in np.flatnonzero(chosen.sum(axis=0) > 1).tolist():
                rows = np.flatnonzero(chosen[:, column]).tolist()
                crowded[tuple((row, column) for row in rows)] = f"Column {column + 1}"
        for cells, line in crowded.items():
            names = in_words([cell_name(cell) for cell in cells])
            yield Violation(f"{line} has more than one chosen cell: {names}.", cells)

    def clashes(self) -> Mask:
        mask = np.zeros(self.shape, dtype=bool)
        for violation in self.violations():
            mask[tuple(np.transpose(violation.cells))] = True
        return mask

    def findings(self) -> dict[str, Any]:
        return {goal.name.lower(): self._finding(goal) for goal in GOALS}

    def _finding(self, goal: Goal) -> dict[str, Any] | None:
        cells = cells_in(self.chosen(goal))
        if len(cells) != min(self.shape):
            return None
        finding = {"total": self.total(goal), "cells": [cell_name(cell) for cell in cells]}
        if self.row_labels or self.column_labels:
            finding["labels"] = [self.describe(cell) for cell in cells]
        return finding

    def report(self) -> str:
        lines = [self._grid_text(), ""]
        for goal, finding in self.findings().items():
            if finding:
                cells = ", ".join(finding.get("labels", finding["cells"]))
                lines.append(f"{goal.capitalize()} {self.text_of(finding['total'])}: {cells}")
        return "\n".join(lines).rstrip()

    def _grid_text(self) -> str:
        return aligned_words([list(map(self.text_of, row)) for row in self.grid.tolist()])

    def _identity(self) -> object:
        return self.type_name, self._numbers, self.row_labels, self.column_labels


def _is_table(rows: object) -> bool:
    if isinstance(rows, np.ndarray):
        return rows.ndim == 2
    return isinstance(rows, Sequence) and all(isinstance(row, Sized) for row in rows)

"""Steps of undo, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ..model.cells import Board, Cell, Indices, Origin, cells_in, indices_of
from ..model.grid_puzzle import GridPuzzle
from ..model.puzzle import About, MatrixPuzzle
from ..model.turned_puzzle import turned, without_rules
from ..model.turns import Turn
from .notes import NO_NOTE, Note
from .rule_patch import RulePatch, patch_between, patched


@dataclass
class Draft:
    """All that undo restores. `Session.edit` hands out a copy to change."""

    puzzle: MatrixPuzzle
    notes: dict[Cell, Note] = field(default_factory=dict)
    changed: tuple[Cell, ...] = ()  # the entries that the last solve overruled
    replaced_clues: list[tuple[Cell, str]] = field(default_factory=list)
    turn: Turn | None = None  # that it has taken

    def copy(self) -> "Draft":
        return Draft(self.puzzle.copy(), dict(self.notes), self.changed)

    def take_turn(self, turn: Turn, *, with_rules: bool = True) -> None:
        """Rotate or reflect everything, as the first change of a step."""
        shape = self.puzzle.shape
        self.puzzle = (turned if with_rules else without_rules)(self.puzzle, turn)
        self.notes = {turn.cell(cell, shape): note for cell, note in self.notes.items()}
        self.changed = tuple(turn.cell(cell, shape) for cell in self.changed)
        self.turn = turn

    def set_clue(self, row: int, column: int, text: str) -> None:
        """Edit a clue through this, not through the puzzle, or undo will not know of it."""
        old = self.puzzle.clue(row, column)
        self.puzzle.set_clue(row, column, text)
        if old is not None and old != self.puzzle.clue(row, column):
            self.replaced_clues.append(((row, column), old))


@dataclass(frozen=True, eq=False)
class Move:
    """What to write back to take a step back. None means that the part did not change."""

    label: str
    cells: Indices
    values: Board
    origins: NDArray[np.uint8]
    clues: tuple[tuple[Cell, str], ...] = ()
    notes: Mapping[Cell, Note] = field(default_factory=dict)
    rules: RulePatch | None = None
    about: About | None = None
    changed: tuple[Cell, ...] | None = None
    sets_puzzle: bool = False  # it touches pins, rules, clues or holes, which play mode locks
    holes: tuple[Cell, ...] = ()  # to cut out if they are there, and else to put back
    turn: Turn | None = None  # it comes first and drops the rules; all else is of the turned board

    @classmethod
    def back(cls, label: str, before: Draft, after: Draft) -> "Move":
        """The move that leads from `after` back to `before`."""
        if after.turn:
            turn, upright = after.turn.inverse, after.copy()
            upright.take_turn(turn, with_rules=False)
            return replace(cls.back(label, before, upright.copy()), turn=turn, sets_puzzle=True)
        old, new = before.puzzle, after.puzzle
        cells = np.empty(0, dtype=np.int64)
        if old.board is not new.board or old.origins is not new.origins:
            cells = np.flatnonzero((old.board != new.board) | (old.origins != new.origins))
        origins, pinned = old.origins.take(cells), Origin.PINNED.value
        moves_pins = bool((origins == pinned).any() or (new.origins.take(cells) == pinned).any())
        notes = {
            cell: before.notes.get(cell, NO_NOTE)
            for cell in before.notes.keys() | after.notes.keys()
            if before.notes.get(cell, NO_NOTE) != after.notes.get(cell, NO_NOTE)
        }
        holes = cells_in(old.hole_mask != new.hole_mask) if old.has_holes or new.has_holes else ()
        return cls(
            label,
            cells,
            old.board.take(cells),
            origins,
            tuple(reversed(after.replaced_clues)),
            notes,
            None if old.rules == new.rules else patch_between(new.rules, old.rules),
            None if vars(old.about) == vars(new.about) else old.about,
            None if before.changed == after.changed else before.changed,
            moves_pins or bool(after.replaced_clues or holes) or old.rules != new.rules,
            holes,
        )

    @property
    def touches_board(self) -> bool:
        return bool(self.cells.size) or self.sets_puzzle

    @property
    def is_empty(self) -> bool:
        return not (self.touches_board or self.notes or self.about or self.changed is not None)

    def applied_to(self, state: Draft) -> Draft:
        draft = state.copy()
        if self.turn:
            draft.take_turn(self.turn, with_rules=False)
            state = draft.copy()
        for cell, text in self.clues:
            draft.set_clue(*cell, text)
        if self.clues:  # a clue may move values too, but only the move's own record counts
            draft.puzzle = draft.puzzle.with_cells(state.puzzle.board, state.puzzle.origins)
        rules = state.puzzle.rules
        rules = rules if self.rules is None else patched(rules, self.rules)
        if self.holes and isinstance(draft.puzzle, GridPuzzle):
            holes = draft.puzzle.hole_mask.copy()
            holes.flat[indices_of(self.holes, draft.puzzle.shape)] ^= True
            draft.puzzle = draft.puzzle.with_holes(holes, rules)
        elif self.rules is not None:
            draft.puzzle.set_rules(rules, keep_counts=True)
        if self.cells.size:
            draft.puzzle.put(self.cells, self.values, self.origins)
        draft.notes.update(self.notes)
        draft.puzzle.about = self.about or draft.puzzle.about
        draft.changed = draft.changed if self.changed is None else self.changed
        return draft

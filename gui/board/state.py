"""What the board's tools share: the selection, the modes of typing, and a way to speak up."""

from collections.abc import Iterable, Iterator
from enum import Enum

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QWidget

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.session.session import Session

from .display import BoardDisplay
from .selection import Block, Selection


class InputMode(Enum):
    """What a typed number becomes."""

    VALUE = "value"
    CORNER = "corner"
    CENTRE = "centre"
    COLOUR = "colour"


class BoardState(BoardDisplay):
    """A setter may select the holes that can be filled. A player's cursor never rests on one."""

    selection_changed = Signal()
    mode_changed = Signal()
    about_to_edit = Signal()
    message = Signal(str)  # why something was refused
    remark = Signal(str)  # what was done, where that may not have been meant
    puzzle_pasted = Signal(str)  # text that is no block for this board

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(session, parent)
        self.selection = Selection.of([first_cell(session)])
        self.input_mode = InputMode.VALUE
        self.typing_pins, self.typing_ahead = True, False

    # Modes

    def set_input_mode(self, mode: InputMode) -> None:
        self.finish_typing()
        self.input_mode = mode
        self.mode_changed.emit()

    @property
    def input_modes(self) -> list[InputMode]:
        """Cells that are chosen rather than filled take no pencil marks."""
        return list(InputMode) if self.puzzle.has_values else [InputMode.VALUE, InputMode.COLOUR]

    def step_input_mode(self, steps: int) -> None:
        modes = self.input_modes
        place = modes.index(self.input_mode) if self.input_mode in modes else 0
        self.set_input_mode(modes[(place + steps) % len(modes)])

    def set_typing_pins(self, pins: bool) -> None:
        self.finish_typing()
        self.typing_pins = pins
        self.mode_changed.emit()

    def set_typing_ahead(self, ahead: bool) -> None:
        self.typing_ahead = ahead
        self.mode_changed.emit()

    @property
    def is_setting(self) -> bool:
        """Whether what is typed may state the puzzle itself."""
        return not self.session.playing and self.input_mode is InputMode.VALUE

    @property
    def is_choosing(self) -> bool:
        """Whether a player picks cells rather than fills them."""
        return self.session.playing and not self.puzzle.has_values

    def finish_typing(self) -> None:
        """Write a number that may still have been waiting for another digit."""
        raise NotImplementedError

    def prepare_edit(self) -> None:
        """Bring the session up to what is on show: a typed number, or a search's best board."""
        self.finish_typing()
        self.about_to_edit.emit()

    # Selection

    @property
    def current(self) -> Cell:
        return self.selection.current

    def set_selection(self, selection: Selection) -> None:
        if self.is_barred(selection.current):
            selection = self._off_holes(selection)
        self.selection = selection
        self.scroll_to(selection.current)
        self.selection_changed.emit()

    def _off_holes(self, selection: Selection) -> Selection:
        """With the cursor on the nearest cell, and if possible on a selected one."""
        cells = ~self.puzzle.hole_mask
        selected = cells & selection.mask(self.puzzle.shape)
        choices = np.argwhere(selected if selected.any() else cells)
        row, column = choices[np.abs(choices - selection.current).sum(axis=1).argmin()].tolist()
        return (
            Selection((row, column), selection.blocks)
            if selected.any()
            else Selection.of([(row, column)])
        )

    def select(self, cells: Iterable[Cell]) -> None:
        self.set_selection(Selection.of(list(cells) or [self.nearest_cell(self.current)]))

    def select_block(self, start: Cell, end: Cell) -> None:
        self.set_selection(Selection(start, (Block(start, end),)))

    def select_all(self) -> None:
        everything = Block((0, 0), self.nearest_cell(self.puzzle.shape))
        self.set_selection(Selection(self.nearest_cell(self.current), (everything,)))

    def go_to(self, place: Cell) -> None:
        inside = place == self.nearest_cell(place)
        self.set_selection(Selection.of([place]) if inside else Selection(place))

    # Places

    def nearest_cell(self, place: Cell) -> Cell:
        height, width = self.puzzle.shape
        return min(max(place[0], 0), height - 1), min(max(place[1], 0), width - 1)

    def nearest_place(self, place: Cell) -> Cell:
        """The nearest cell, or a place in the margin that has a clue to set."""
        height, width = self.puzzle.shape
        place = min(max(place[0], 0), height), min(max(place[1], 0), width)
        settable = not self.session.playing and self.puzzle.clue(*place) is not None
        return place if settable else self.nearest_cell(place)

    def is_hole(self, place: Cell) -> bool:
        is_possible = self.puzzle.has_holes and place == self.nearest_cell(place)
        return is_possible and bool(self.puzzle.hole_mask[place])

    def is_barred(self, place: Cell) -> bool:
        """Whether the cursor may not rest there."""
        return (self.session.playing or self.puzzle.has_fixed_holes) and self.is_hole(place)

    def places_from(self, place: Cell, step: tuple[int, int]) -> Iterator[Cell]:
        """This place and those that follow in a direction, less the holes."""
        while place == self.nearest_place(place):
            if not self.is_hole(place):
                yield place
            place = place[0] + step[0], place[1] + step[1]

    def point_of_interest(self) -> QPointF:
        layout = self.board_layout()
        in_sight = layout.in_sight([self.current])
        return layout.centre(self.current) if in_sight else layout.frame.center()


def first_cell(session: Session) -> Cell:
    puzzle = session.puzzle
    return divmod(int(puzzle.hole_mask.argmin()), puzzle.shape[1]) if puzzle.has_holes else (0, 0)

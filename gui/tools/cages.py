"""Clues on the cells that are dragged over."""

from functools import partial
from itertools import product

from PySide6.QtCore import QEvent
from PySide6.QtGui import QMouseEvent

from matrixpuzzles.model.cells import Cell, cell_name
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.rules.rule import Argument, Rule

from ..board import overlay
from ..board.hand import Deed, Keystroke
from ..board.selection import Selection
from ..board.view import BoardView
from ..painting.canvas import Canvas
from .keys import ENTER, LEFT, Key, trace_to, traced_cell
from .rule_tool import Cells, RuleTool


class CageTool(RuleTool):
    """It works on the selection, in which a single cell stands for the cage that it is in.

    A type's own cages do not overlap. Others may, but one that is drawn over another replaces it.
    """

    draws_by_click = False

    def __init__(self, view: BoardView, declared: ClueTool) -> None:
        super().__init__(view, declared)
        self._is_drawing = False
        self._picked: Cells = ()  # the cells of a cage to be, in which the last click fell
        self.prompt = "Drag over the cells, or trace them with Shift+arrows and press Enter."
        if self.takes_number:
            ends = f"{self.typed_signs} or Enter" if declared.signs else "Enter"
            self.prompt = f"Drag over a cage (or Shift+arrows), then type its number and {ends}."
        if self.takes_number and any(each.argument is Argument.NONE for each in declared.kinds):
            self.prompt += " Enter alone leaves it without one."

    @property
    def target(self) -> Cells:
        cells = self.selected
        if len(cells) == 1 and not self._is_drawing:
            cells = next((own for own in reversed(self.clues.values()) if cells[0] in own), cells)
        return tuple(sorted(cells))

    @property
    def place_name(self) -> str:
        return _place_name(self.target)

    @property
    def is_idle(self) -> bool:
        return super().is_idle and self.view.selection.count <= 1

    @property
    def takes_double_click(self) -> bool:
        return bool(self._picked)

    def rivals(self, cells: Cells) -> list[Rule]:
        if self.view.hand.is_borrowed:
            drawn, clues = set(cells), self.clues.items()
            same = [rule for rule, own in clues if drawn == set(own)]
            return same or [rule for rule, own in clues if drawn > set(own) or drawn < set(own)]
        return [rule for rule, own in self.clues.items() if not set(cells).isdisjoint(own)]

    def clue_names(self) -> dict[Rule, str]:
        clues = sorted(self.clues.items(), key=lambda clue: sorted(clue[1]))
        return {rule: f"{self.clue_text(rule)} in {_place_name(own)}" for rule, own in clues if own}

    def describe(self) -> str:
        names = self.clue_names()
        return next((names[rule] for rule in self.clues_on(self.view.current)), "")

    def open(self, rule: Rule) -> None:
        self.view.select(self.clues[rule])
        if self.takes_number:
            self.view.remark.emit("Type its new number, or drag a new shape over it.")

    def put_down(self) -> None:
        super().put_down()
        self._is_drawing, self._picked = False, ()

    def go_on(self) -> None:
        """To the first cell, in reading order from this cage's, that is in none."""
        if self.view.hand.is_borrowed:
            self.view.go_to(self.view.current)
            return
        view, start = self.view, min(self.target, default=self.view.current)
        taken = {cell for cells in self.clues.values() for cell in cells}
        cells = product(range(view.puzzle.shape[0]), range(view.puzzle.shape[1]))
        free = [cell for cell in cells if cell not in taken and not view.is_hole(cell)]
        has_spoken = self.has_spoken
        view.go_to(min(free, key=lambda cell: (cell <= start, cell), default=view.current))
        if not (free or has_spoken):
            view.remark.emit(f"{self.label}: every cell is in one now.")

    # Input

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        layout = self.view.board_layout()
        if not (is_held and self.view.is_legible and layout.frame.contains(event.position())):
            return False
        cell, picked, target = layout.cell_at(event.position()), self._picked, self.target
        is_double = event.type() == QEvent.Type.MouseButtonDblClick and event.button() is LEFT
        is_new = set(target) not in map(set, self.clues.values())
        self._picked = target if is_new and cell in target and len(target) > 1 else ()
        if is_double and cell in picked:  # as Enter would have, before its first click
            self.view.select(picked)
            self._confirm()
            return True
        self.view.go_to(cell)
        self._is_drawing = event.button() is LEFT
        return self._is_drawing or (bool(self.rivals(self.target)) and self.remove())

    def drag(self, cell: Cell) -> None:
        if self._is_drawing:
            trace_to(self.view, cell)

    def release(self) -> None:
        was_drawn, self._is_drawing = self._is_drawing, False
        goes_on = self.view.hand.is_borrowed or not self.takes_number
        if was_drawn and goes_on and self.view.selection.count > 1:
            self._confirm()
        self.view.viewport().update()

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        if not is_held or stroke.is_command:
            return None
        if cell := traced_cell(self.view, stroke):
            return partial(trace_to, self.view, cell)
        if stroke.key in ENTER or (stroke.key == Key.Key_Space and not self.is_listing):
            return self._confirm
        is_tab = stroke.key == Key.Key_Tab and not stroke.is_shifted
        if is_tab and not (self.view.hand.is_borrowed and self.text is None):
            return self.go_on if self.text is None else self._confirm
        return self.typing_deed(stroke)

    def _confirm(self) -> None:
        """After a sign has ended a clue, an Enter out of habit does nothing."""
        if self.text is not None:
            if self.finish():
                self.go_on()
        elif not self.target:
            return
        elif not self.takes_number:
            if self.write(self.kind, self.target):
                self.view.go_to(self.view.current)
        elif self.view.hand.is_borrowed:
            self.reopen() if self._is_a_clue else self.await_argument()

    @property
    def _is_a_clue(self) -> bool:
        return self.view.selection.count == 1 and bool(self.clues_on(self.view.current))

    def paint(self, canvas: Canvas, has_focus: bool, text_size: float) -> bool:
        if not (cells := self.target):
            return False
        shown = Selection(self.view.current, Selection.of(cells).blocks)
        overlay.paint_selection(canvas, shown, has_focus)
        if self.text is not None:
            overlay.paint_input(canvas, canvas.layout.place(cells[0]), self.text, text_size)
        return True


def _place_name(cells: Cells) -> str:
    first = cell_name(min(cells))
    return f"{len(cells):,} cells from {first}" if cells[1:] else first

"""Clues along a path of cells."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QLineF, QPointF
from PySide6.QtGui import QMouseEvent

from matrixpuzzles.model.cells import Cell, cell_name
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.rules.looks import Line
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.session.session import History

from ..board import overlay
from ..board.hand import Deed, Keystroke
from ..board.view import BoardView
from ..painting.canvas import Canvas
from ..painting.layout import BoardLayout
from .keys import ENTER, LEFT, Key, traced_cell
from .rule_tool import Cells, RuleTool

_NEAR = 0.3  # of a cell, from a line that a click means
_CHANGING = "Drag from its end to lengthen or shorten it. R turns it round, and Delete removes it."
_CLICKING = "Click the line's next cells. A double click or Enter ends it, and Esc drops it."


class LineTool(RuleTool):
    """A drag draws a new line, so that lines may meet and cross. A click opens one to be changed.

    A drag from the end of the open line carries it on, and one from its middle is a branch.
    Clicks on two cells that touch begin a line too, which a double click ends.
    """

    draws_by_click = False
    reach = 0.42  # so that a slanting drag misses the cells on either side

    def __init__(self, view: BoardView, declared: ClueTool) -> None:
        super().__init__(view, declared)
        self.path: list[Cell] = []  # of the line that is being drawn
        self._tip: Cell = (0, 0)  # where it goes on from, which a pill or a hole may keep off it
        self._line: Cells = ()  # the latest, or the open one
        self._is_open = self._is_dragged = self._has_moved = False
        self._stem: Rule | None = None  # the line that the path carries on, or branches from
        self._is_branch = False
        self._pressed: Rule | None = None  # the line under the latest press
        self._clicked: Cell | None = None  # by the last click, if that did nothing else
        self._start: Cell | None = None  # that cell, if the present click touches it
        self._carries_on = False  # whether the present click found a path under way
        self._number = self.kind.usual_number
        self._drawn: tuple[Cells, History] | None = None  # the new line, and its step of undo
        head = look.start if isinstance(look := self.kind.look, Line) else None
        self._has_bulb, self._has_pill = head is not None, head == "pill"
        start = " from its first cell" if self._has_bulb else ""
        number = ", then type its number" if self.takes_number else ""
        self.prompt = (
            f"Drag a line{start}{number}; click one to change it. "
            "Keys: Shift+arrows, or Space in each cell, then Enter."
        )

    @property
    def target(self) -> Cells:
        return self._line or next((self.clues[rule] for rule in self._under_cursor()), ())

    @property
    def place_name(self) -> str:
        return f"the line from {cell_name(self.target[0])}"

    @property
    def is_idle(self) -> bool:
        return super().is_idle and not (self.path or self._is_open)

    @property
    def takes_double_click(self) -> bool:
        return len(self.path) > 1

    def rivals(self, cells: Cells) -> list[Rule]:
        carried_on = None if self._is_branch else self._stem
        same = cells, cells[::-1]
        return [rule for rule, own in self.clues.items() if own in same or rule == carried_on]

    def describe(self) -> str:
        if self.path:
            return f"A line through {' '.join(map(cell_name, self.path[-9:]))}"
        rules = self._under_cursor()
        return f"{cell_name(self.view.current)}, on {rules[0].short_text}" if rules else ""

    def _under_cursor(self) -> list[Rule]:
        return self.clues_on(self.view.current)

    def clue_at(self, layout: BoardLayout, point: QPointF) -> Rule | None:
        """Of lines that share a cell, the one that passes nearest."""
        if not layout.frame.contains(point):
            return None
        cell, distances = layout.cell_at(point), {}
        for rule in self.clues_on(cell):
            own = self.clues[rule]
            steps = [step for step in pairwise(own) if cell in step] or [(cell, cell)]
            ways = (QLineF(*map(layout.centre, step)) for step in steps)
            distances[rule] = min(_distance(point, way) for way in ways)
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest and distances[nearest] < _NEAR * layout.cell else None

    def open(self, rule: Rule) -> None:
        cells = self.clues[rule]
        self.view.go_to(self.view.current if self.view.current in cells else cells[-1])
        self._line, self._is_open = cells, True
        branch = " A drag from its middle is a branch." * self._has_bulb
        self.view.remark.emit(_CHANGING + branch)
        self.view.viewport().update()

    def put_down(self) -> None:
        super().put_down()
        self._drop()

    def follow(self) -> None:
        if self._line not in self.clues.values():
            self._line, self._is_open = (), False
        if (self._stem and self._stem not in self.clues) or any(map(self.view.is_hole, self.path)):
            self._drop()

    def notice_selection(self) -> None:
        self._clicked = None
        if not (self._is_open and self.view.current in self._line):
            self._line, self._is_open = (), False

    def go_on(self) -> None:
        """There is no next line."""

    # The path

    def _drop(self) -> None:
        self.path, self._line, self._stem, self._is_open = [], (), None, False
        self._clicked = None
        self.view.viewport().update()

    def _begin(self, cell: Cell) -> None:
        line = self._line if self._is_open else ()
        self._is_branch = cell not in line[-1:]
        is_joined = cell in line[-1:] or (self._has_bulb and cell in line)
        self._stem, self._tip = None, cell
        if is_joined:
            self._stem = next(rule for rule, own in self.clues.items() if own == line)
            shared = max(line.index(cell) + 1, self._stem.number * self._has_pill)
            self.path = list(line[:shared] if self._is_branch else line)
        else:
            self.path = [] if self.view.is_hole(cell) else [cell]

    def _lead_to(self, end: Cell) -> None:
        """A step back to the cell before takes the last one away."""
        for cell in _steps(self._tip, end) if self.path else [end]:
            passed = self.path[-1:] if self.kind.may_revisit else self.path
            if self.path[-2:-1] == [cell]:
                self.path.pop()
            elif not (self.view.is_hole(cell) or cell in passed):
                self.path.append(cell)
        self._tip = end
        self.view.go_to(end)

    def _trace(self, cell: Cell) -> None:
        if not self.path:
            self._begin(self.view.current)
        self._lead_to(cell)

    def _step_back(self) -> None:
        self.path.pop()
        if self.path:
            self._tip = self.path[-1]
            self.view.go_to(self._tip)
        else:
            self._drop()

    def _write_path(self) -> None:
        cells, stem = tuple(self.path), self._stem
        self.path = []
        if stem and self._is_branch and cells == self.clues[stem][: len(cells)]:
            self._drop()
            return
        if self._has_pill and not stem:  # players read it from the left, however it was dragged
            cells = (*sorted(cells[: self._number]), *cells[self._number :])
        self._line, self._is_open = cells, False
        if stem:
            self._write_like(stem, cells)
        elif self.takes_number and self._number is None:
            self.await_argument()
        else:
            before = self.view.session.history
            self.write(self.kind, cells, str(self._number) if self.takes_number else "")
            after = self.view.session.history
            self._drawn = None if after is before else (cells, after)
        self._stem = None

    def _write_like(self, rule: Rule, cells: Cells) -> None:
        if self.write(rule.kind, cells, self.argument_of(rule)):
            self._line = cells

    def _turn_round(self) -> None:
        cells, was_open = self.target, self._is_open
        for rule in self.rivals(cells)[:1]:
            self._write_like(rule, cells[::-1])
        self._is_open = was_open

    def write_typed(self, text: str) -> bool:
        """A new line and its number are one step of undo. The next line gets the same number."""
        cells, session = self.target, self.view.session
        history, (line, drawn) = session.history, self._drawn or ((), None)
        is_written = super().write_typed(text)
        if line == cells and drawn is history and session.history is not history:
            session.join_steps()
        if is_written and self._number is not None:
            self._number = next((rule.number for rule in self.rivals(cells)), self._number)
        return is_written

    # Input

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        layout = self.view.board_layout()
        is_on_board = self.view.is_legible and layout.frame.contains(event.position())
        if not (is_held and is_on_board and event.button() is LEFT):
            return False
        cell = layout.cell_at(event.position())
        self._is_dragged, self._has_moved = True, False
        self._pressed = self.clue_at(layout, event.position())
        self._carries_on = len(self.path) > 1
        if self._carries_on:
            self._lead_to(cell)
            self._has_moved = event.type() == QEvent.Type.MouseButtonDblClick  # which ends it
            return True
        start = None if self._pressed else self._clicked
        self._begin(cell)
        self.view.go_to(cell)
        self._start = start if start and len(list(_steps(start, cell))) == 1 else None
        return True

    def drag(self, cell: Cell) -> None:
        if cell != self.view.current:
            self._has_moved = True
            self._lead_to(cell)

    def release(self) -> None:
        self._is_dragged = False
        if self._has_moved and len(self.path) > 1:
            self._write_path()
        elif self._has_moved:
            self._drop()
        else:
            self._take_click()

    def _take_click(self) -> None:
        cell = self.view.current
        if self._carries_on:
            self.view.viewport().update()
            return
        self._drop()
        if self._pressed and self._pressed in self.clues:
            self.open(self._pressed)
        elif self._start:
            self._begin(self._start)
            self._lead_to(cell)
            self.view.remark.emit(_CLICKING)
        elif not self.view.is_hole(cell):
            self._clicked = cell

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        if not is_held or stroke.is_command:
            return None
        if self.text is not None:
            return self.finish if stroke.key in ENTER else self.typing_deed(stroke)
        if cell := traced_cell(self.view, stroke):
            return partial(self._trace, cell)
        if stroke.key == Key.Key_Space:
            return partial(self._trace, self.view.current)
        if stroke.key in ENTER:
            return self._confirm
        if stroke.key == Key.Key_Escape and not self.is_idle:
            return self._drop
        if self.path:
            return self._step_back if stroke.key in (Key.Key_Backspace, Key.Key_Delete) else None
        if stroke.text in ("r", "R") and self.target:
            return self._turn_round
        return self.typing_deed(stroke)

    def _confirm(self) -> None:
        """Cells that were picked with Ctrl are a line too, which may leap."""
        view = self.view
        if not self.path and view.selection.count > 1:
            self.path = list(self.selected)
            view.go_to(view.current)
        if self.path:
            self._write_path()
        elif rules := self._under_cursor():
            lines = [self.clues[rule] for rule in rules]
            place = lines.index(self._line) + 1 if self._is_open and self._line in lines else 0
            self.open(rules[place % len(rules)])

    def paint(self, canvas: Canvas, has_focus: bool, text_size: float) -> bool:
        is_shown = self._is_open or self.text is not None
        if cells := self.path or (self.target if is_shown else ()):
            overlay.paint_path(canvas, cells)
        if self.text is not None and self.target:
            overlay.paint_input(canvas, canvas.layout.place(self.target[-1]), self.text, text_size)
        return self._is_dragged or self.text is not None


def _steps(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells of the straightest way, less its start."""
    down, right = end[0] - start[0], end[1] - start[1]
    count = max(abs(down), abs(right))
    for step in range(1, count + 1):
        yield start[0] + round(down * step / count), start[1] + round(right * step / count)


def _distance(point: QPointF, way: QLineF) -> float:
    along = QPointF.dotProduct(point - way.p1(), way.p2() - way.p1()) / (way.length() ** 2 or 1)
    return QLineF(point, way.pointAt(min(max(along, 0), 1))).length()

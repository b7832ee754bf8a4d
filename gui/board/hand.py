"""The tool in hand, which has the mouse and the keys before the board's own cells do."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from matrixpuzzles.errors import quoted
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.clue_tools import GIVENS
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.session.session import Change

from ..painting.canvas import Canvas
from ..painting.highlight import Highlight
from .state import BoardState, InputMode
from .tracing import cells_along

Deed = Callable[[], object]

NEXT_TOOL_KEY = "F4"
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Keystroke(NamedTuple):
    key: Qt.Key
    text: str = ""  # a character that would be typed, with digits of any script as 0 to 9
    is_shifted: bool = False
    is_command: bool = False  # with Ctrl or Alt


class Tool:
    """One way of putting clues on the board. What it has no use for goes on to the board.

    A tool that is not in hand may still answer a click or a key that can mean nothing else.
    """

    needs_margins: ClassVar[bool] = False  # room to click in, on all four sides
    reach: ClassVar[float] = 0.5  # how near a drag must come to the middle of a cell, in cells
    label = ""
    prompt = ""  # how it is worked
    aside = ""  # how it is reached while givens are typed

    @property
    def is_done(self) -> bool:
        """Whether the puzzle is past needing it, so that it opens with another tool."""
        return False

    @property
    def hides_clashes(self) -> bool:
        """Whether the board is bound to be wrong all over until its work is done."""
        return False

    @property
    def is_idle(self) -> bool:
        """Whether nothing is half done, so that Esc may put it down."""
        return True

    def pick_up(self) -> None:
        """It has just been taken in hand."""

    def put_down(self) -> None:
        """It has just left the hand."""

    def follow(self) -> None:
        """The puzzle has changed while it is in hand."""

    def notice_selection(self) -> None:
        """The selection has changed while it is in hand."""

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        """Whether it takes a click, and with it the `drag` and the `release`."""
        return False

    def drag(self, cell: Cell) -> None:
        """The mouse is over a cell, perhaps still."""

    def release(self) -> None:
        """The button is let go."""

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        """What a key would do."""
        return None

    def finish(self) -> bool:
        """Write what has been typed. False if it was refused."""
        return True

    def paint(self, canvas: Canvas, has_focus: bool, text_size: float) -> bool:
        """Whether it has shown a cursor of its own, in place of the selection."""
        return False

    def highlights(self) -> Sequence[Highlight]:
        return ()

    def describe(self) -> str:
        """Where its own cursor is, and what stands there."""
        return ""

    def offers(self, cell: Cell) -> list[tuple[str, Deed]]:
        """Entries for the menu of a cell."""
        return []

    def clue_names(self) -> Mapping[Rule, str]:
        """The puzzle's rules that it could have made, in the order and the words of a list."""
        return {}


class Hand(QObject):
    """With None in hand, digits go into the cells. They never do while it holds a tool."""

    changed = Signal()

    def __init__(self, view: BoardState) -> None:
        super().__init__(view)
        self._view = view
        self.tools: list[Tool | None] = []  # those of the puzzle's type
        self.toolbox: Tool | None = None  # it is asked first, for the rules that are drawn
        self.held: Tool | None = None
        self._chosen: Tool | None = None  # it is not held in play, nor while marks are typed
        self._dragging: Tool | None = None
        self._is_enabled = True
        self._has_used_margins = False
        self._position, self._button = QPointF(), Qt.MouseButton.NoButton
        view.mode_changed.connect(self._settle)
        view.session_changed.connect(self._on_change)
        view.selection_changed.connect(self._notice_selection)

    @property
    def is_borrowed(self) -> bool:
        """Whether it holds a tool that is not of the puzzle's type, and keeps it until told."""
        return self.held is not None and self.held not in self.tools

    @property
    def is_in_use(self) -> bool:
        return self._is_enabled and self._view.is_setting

    def needs_margins(self, has_outside_clues: bool) -> bool:
        """Room to click in, all round. It stays, or another tool or mode would move the board."""
        is_own = any(tool.needs_margins for tool in self.tools if tool)
        return is_own or self._has_used_margins or has_outside_clues

    def set_enabled(self, is_enabled: bool) -> None:
        """While it is not, clicks and digits are for the cells alone."""
        self._is_enabled = is_enabled
        self._settle()

    def empty(self) -> None:
        """Forget the tools, and what was being typed with them: their puzzle is going."""
        self.tools, self.held, self._chosen, self._dragging = [], None, None, None
        self._has_used_margins = False

    def offer(self, tools: Sequence[Tool | None]) -> None:
        self.tools = list(tools)
        self._chosen = next((tool for tool in tools if not (tool and tool.is_done)), None)
        self._settle()

    def take(self, tool: Tool | None) -> None:
        self._view.finish_typing()
        self._chosen = tool
        if self._view.input_mode is not InputMode.VALUE:
            self._view.set_input_mode(InputMode.VALUE)
        self._settle()

    def let_go_of(self, tool: Tool) -> None:
        if self._chosen is tool:
            self._chosen = None
            self._settle()

    def take_next(self) -> None:
        if self.is_borrowed and self.held and self.held.is_idle:
            self.take(None)
        elif self.tools:
            place = self.tools.index(self.held) + 1 if self.held in self.tools else 0
            self.take(self.tools[place % len(self.tools)])

    def finish(self) -> None:
        if self.held:
            self.held.finish()

    def clue_names(self) -> dict[Rule, str]:
        tools = filter(None, self.tools)
        return {rule: name for tool in tools for rule, name in tool.clue_names().items()}

    def _settle(self) -> None:
        before, wanted = self.held, self._chosen if self.is_in_use else None
        if wanted is before:
            return
        self.held = self._dragging = None  # the next must not hear of what the last one tidies
        if before:
            before.put_down()
        self.held = wanted
        if wanted:
            self._has_used_margins |= wanted.needs_margins
            wanted.pick_up()
        self.changed.emit()

    def _on_change(self, change: Change) -> None:
        if change & Change.MODE:
            self._settle()
        if change & Change.PUZZLE and self.held:
            self.held.follow()

    def _notice_selection(self) -> None:
        if self.held:
            self.held.notice_selection()

    # Input

    @property
    def _listening(self) -> list[Tool]:
        """The one in hand comes before the type's others."""
        others = [] if self.is_borrowed else self.tools
        tools = [self.toolbox, self.held, *others] if self.is_in_use else []
        return list(dict.fromkeys(filter(None, tools)))

    def deed_for(self, stroke: Keystroke) -> Deed | None:
        deeds = (tool.deed_for(stroke, tool is self.held) for tool in self._listening)
        return next(filter(None, deeds), None)

    def offers(self, cell: Cell) -> list[tuple[str, Deed]]:
        return [offer for tool in self._listening for offer in tool.offers(cell)]

    def refuse(self, text: str) -> None:
        """A character that the tool in hand has no use for."""
        assert self.held
        way = "press Esc" if self.is_borrowed else f"choose {GIVENS.label} ({NEXT_TOOL_KEY})"
        self._view.message.emit(
            f"{quoted(text)} means nothing for {self.held.label}. To type in the cells, {way}"
        )

    @property
    def took_right_click(self) -> bool:
        return self._button is Qt.MouseButton.RightButton

    def take_mouse(self, event: QMouseEvent) -> bool:
        """Whether a tool has a use for it."""
        tool, start, self._position = self._dragging, self._position, event.position()
        if tool is None:
            return event.type() in _PRESSES and self._press(event)
        for cell in cells_along(self._view.board_layout(), start, self._position, tool.reach):
            tool.drag(cell)
        if not event.buttons() & self._button:
            self._dragging = None
            tool.release()
        return True

    def _press(self, event: QMouseEvent) -> bool:
        self._button = Qt.MouseButton.NoButton
        if event.modifiers() or event.button() is Qt.MouseButton.MiddleButton:
            return False
        self.finish()
        for tool in self._listening:
            if tool.press(event, tool is self.held):
                self._dragging, self._button = tool, event.button()
                return True
        return False

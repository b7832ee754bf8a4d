"""A tool for every kind of rule, and the way from a drawn rule back to its tool."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QMouseEvent

from matrixpuzzles.model.cells import EMPTY, Cell
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument, Rule, RuleKind

from ..board.hand import Deed, Keystroke, Tool
from ..board.view import BoardView
from .catalog import tool_for
from .keys import ENTER, ERASE, RIGHT, Key
from .rule_tool import RuleTool
from .sites import SiteTool

_MOST_CELLS_WITH_SITES = 10_000  # beyond which listing them all takes too long
_MOST_OFFERED = 4  # rules, in the menu of a cell


class _Pick(NamedTuple):
    tool: RuleTool
    rule: Rule
    cell: Cell  # which was clicked


class Toolbox(Tool):
    """It hears each click before the tool in hand does, and takes those that mean a drawn rule.

    While digits go into the cells, a click on a cell selects it. It also picks the rule that is
    drawn there, for Enter to change and Delete to remove.
    """

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._tools: dict[str, RuleTool | None] = {}
        self._colour = "blue"  # of drawings
        self._pick: _Pick | None = None
        self.on_pick: Callable[[Rule | None], object] = lambda _: None
        view.hand.toolbox = self
        view.selection_changed.connect(self._follow_selection)
        for signal in (view.session_changed, view.mode_changed, view.hand.changed):
            signal.connect(lambda *_: self._set_pick(None))
        view.session_replaced.connect(self._tools.clear)

    def tool(self, kind: RuleKind) -> RuleTool | None:
        """None for a kind that is not drawn on cells: a switch, values, regions or a formula.

        On a huge board some others have none either, and are added on the selected cells.
        """
        if kind.name not in self._tools:
            kinds = rule_kinds().values()
            twins = (each.name for each in kinds if each.word == kind.word and each is not kind)
            is_drawn = kind.fewest_cells and kind.argument is not Argument.FORMULA
            declared = ClueTool(kind.label, (kind.name, *twins))
            tool = tool_for(self._view, declared) if is_drawn else None
            is_huge = self._view.puzzle.board.size > _MOST_CELLS_WITH_SITES
            is_slow = is_huge and isinstance(tool, SiteTool)
            self._tools[kind.name] = tool if isinstance(tool, RuleTool) and not is_slow else None
            self.set_colour(self._colour)
        return self._tools[kind.name]

    @property
    def colour(self) -> str:
        return self._colour

    def set_colour(self, colour: str) -> None:
        self._colour = colour
        for tool in filter(None, self._tools.values()):
            tool.ink = colour if tool.kind.argument is Argument.DRAWING else ""

    def _in_use(self) -> list[RuleTool]:
        """The small clues come first, since they lie on top. The type's own have their tools."""
        puzzle, held = self._view.puzzle, self._view.hand.held
        own = {name for each in puzzle.clue_tools for name in each.rules}
        kinds = dict.fromkeys(rule.kind for rule in reversed(puzzle.active_rules))
        tools = filter(None, (self.tool(k) for k in kinds if k.name not in own or held))
        return sorted(tools, key=lambda tool: (tool is not held, not isinstance(tool, SiteTool)))

    def _found_at(self, point: QPointF) -> Iterator[tuple[RuleTool, Rule]]:
        layout = self._view.board_layout()
        for tool in self._in_use() if self._view.is_legible else ():
            if rule := tool.clue_at(layout, point):
                yield tool, rule

    def change(self, tool: RuleTool, rule: Rule) -> None:
        self._view.hand.take(tool)
        tool.open(rule)

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        view, held, point = self._view, self._view.hand.held, event.position()
        if held and held not in self._tools.values():
            return False
        self._set_pick(None)
        is_double = event.type() == QEvent.Type.MouseButtonDblClick
        for tool, rule in self._found_at(point):
            is_in_cell = tool.covers_cells and view.board_layout().frame.contains(point)
            if event.button() is RIGHT:
                if held or not is_in_cell:
                    tool.remove_clue(rule, view.board_layout().cell_at(point))
                    return True
            elif tool is held:
                return False
            elif self._opens(tool, held, is_in_cell, is_double, point):
                self.change(tool, rule)
                return True
            elif held is None and self._pick is None:
                self._set_pick(_Pick(tool, rule, view.board_layout().cell_at(point)))
        return held is not None and event.button() is RIGHT

    def _set_pick(self, pick: _Pick | None) -> None:
        if pick or self._pick:
            self._pick = pick
            self.on_pick(pick.rule if pick else None)

    def _follow_selection(self) -> None:
        if self._pick and (self._view.selection.count, self._view.current) != (1, self._pick.cell):
            self._set_pick(None)

    def _opens(
        self, tool: RuleTool, held: Tool | None, is_in_cell: bool, is_double: bool, point: QPointF
    ) -> bool:
        """With another tool in hand a click draws, wherever that tool has a use for it."""
        if held is None:
            return is_double or not is_in_cell
        is_outside = not self._view.board_layout().frame.contains(point)
        is_spare = is_double and isinstance(held, RuleTool) and not held.takes_double_click
        return is_spare or (is_outside and not held.needs_margins)

    def describe(self) -> str:
        """The rule that is picked, or that a click on the current cell could pick."""
        view = self._view
        if pick := self._pick:
            removal = ", and Delete removes it" * self._is_empty(pick.cell)
            return f"{pick.rule.kind.label}: Enter changes it{removal}"
        tools = self._in_use() if view.puzzle.board.size <= _MOST_CELLS_WITH_SITES else []
        covering = (t for t in tools if t.covers_cells and not isinstance(t, SiteTool))
        rule = next((rule for tool in covering for rule in tool.clues_on(view.current)), None)
        return f"{rule.kind.label}: click to pick it" if rule else ""

    def _is_empty(self, cell: Cell) -> bool:
        return bool(self._view.puzzle.board[cell] == EMPTY) and cell not in self._view.session.notes

    def offers(self, cell: Cell) -> list[tuple[str, Deed]]:
        found = [(tool, rule) for tool in self._in_use() for rule in tool.clues_on(cell)]
        firsts = {rule: tool for tool, rule in reversed(found)}
        offers: list[tuple[str, Deed]] = []
        for rule, tool in list(firsts.items())[:_MOST_OFFERED]:
            label, clue = rule.kind.label, tool.clue_names().get(rule, "")
            name = f"{label} {clue.removeprefix(label).strip()}".strip().replace("&", "&&")
            offers.append((f"Change {name}", partial(self.change, tool, rule)))
            offers.append((f"Remove {name}", partial(tool.remove_clue, rule, cell)))
        return offers

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        hand, pick = self._view.hand, self._pick
        if pick and self._view.buffer.text is None and not stroke.is_command:
            if stroke.key in (*ENTER, Key.Key_F2):
                return partial(self.change, pick.tool, pick.rule)
            if stroke.key in ERASE and self._is_empty(pick.cell):
                return partial(pick.tool.remove_clue, pick.rule, pick.cell)
        is_over = hand.is_borrowed and hand.held and hand.held.is_idle
        return partial(hand.take, None) if stroke.key == Key.Key_Escape and is_over else None

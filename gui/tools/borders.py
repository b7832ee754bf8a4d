"""Clues between two neighbouring cells."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from matrixpuzzles.model.cells import Cell, cell_name, cells_at
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.geometry import SIDEWAYS, Geometry
from matrixpuzzles.model.rules.rule import Rule

from ..board.hand import Deed, Keystroke
from ..board.keyboard import ARROWS
from ..board.view import BoardView
from ..painting.layout import BoardLayout
from .keys import ENTER
from .rule_tool import Cells
from .sites import Site, SiteTool

# Each sign points at a rule's first cell: the step to the neighbour, and whether that is the first.
_POINTERS = {
    "<": ((0, 1), False),
    ">": ((0, 1), True),
    **dict.fromkeys("^aA∧", ((1, 0), False)),  # on many keyboards ^ is a dead key
    **dict.fromkeys("vV∨", ((1, 0), True)),
}


class BorderTool(SiteTool):
    """A clue without a number steps through its kinds and directions, and then goes."""

    def __init__(self, view: BoardView, declared: ClueTool) -> None:
        super().__init__(view, declared)
        self._has_pointers = self.kind.ordered and not self.takes_number
        self._cycles = bool(self.kind.letters) or not self.takes_number
        deed = "click again to change it" if self._cycles else "type its number"
        self.aside = self.prompt = f"Click between two cells for a clue, and {deed}."
        self.prompt += " Keys: arrows, Shift+arrows to turn, and Enter."
        if letters := " or ".join(self.kind.letters):
            self.prompt = (
                f"Click between two cells until it is right, or type {letters}. Shift+arrows turn."
            )
        if self._has_pointers:
            self.aside = "Click between two cells, or type < > for the right and ^ v for below."
            self.prompt = "Click between two cells until the sign is right, or type < > ^ v."

    def list_sites(self, geometry: Geometry) -> Iterator[Site]:
        pairs = (cells_at(pair, geometry.shape) for pair in geometry.pairs(*SIDEWAYS).indices)
        for first, second in sorted(pairs, key=lambda pair: _between(*pair)):
            name = f"between {cell_name(first)} and {cell_name(second)}"
            yield Site((first, second), _between(first, second), name)

    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        if is_held and layout.frame.contains(point):
            return self.nearest_site(layout, point)
        pair = layout.seam_at(point)
        return self.sites.get(_between(*pair)) if pair else None

    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        return QPolygonF(layout.seam(*site.cells))

    def clue_name(self, rule: Rule, site: Site) -> str:
        if not self._has_pointers:
            return super().clue_name(rule, site)
        first, second = map(cell_name, site.cells)
        return f"{first} {'<' if self.clues[rule] == site.cells else '>'} {second}"

    def hidden_by(self, cells: Cells) -> list[Rule]:
        look, rules = type(self.kind.look), self.view.puzzle.active_rules
        alike = (rule for rule in rules if self.kind.look and isinstance(rule.kind.look, look))
        return [rule for rule in alike if rule.indices.size == 2 and set(rule.cells) == set(cells)]

    def click(self, site: Site) -> None:
        if not self._cycles or self.view.hand.held is self:
            self.go(site)
        if self._cycles:
            self._cycle(site)

    def _cycle(self, site: Site) -> None:
        both_ways = site.cells, site.cells[::-1]
        states = [
            (kind, way, str(number))
            for kind in self.declared.kinds
            for way in both_ways[: 1 + kind.ordered]
            for number in kind.letters.values() or [""]
        ]
        present = [
            (
                rule.kind,
                self.clues[rule] if rule.kind.ordered else site.cells,
                self.argument_of(rule),
            )
            for rule in self.rivals(site.cells)
        ]
        is_known = present and present[0] in states
        following = states[states.index(present[0]) + 1 :] if is_known else states
        self.write(*following[0]) if following else self.remove_from(site.cells)

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        site = self.site if is_held else None
        if self._has_pointers and stroke.text in _POINTERS:
            step, is_reversed = _POINTERS[stroke.text]
            if site:
                return partial(self._point_and_go_on, site, is_reversed)
            return partial(self._point_from_cell, step, is_reversed)
        if site and stroke.key in ARROWS and stroke.is_shifted:
            (row, column), (down, right) = site.cells[0], ARROWS[stroke.key]
            return partial(self.go, self.sites.get((row + down / 2, column + right / 2), site))
        if site and stroke.key in ENTER and self._cycles and self.is_idle and not stroke.is_command:
            return partial(self._cycle, site)
        return super().deed_for(stroke, is_held)

    def _point_and_go_on(self, site: Site, is_reversed: bool) -> None:
        if self.write(self.kind, site.cells[::-1] if is_reversed else site.cells):
            self.go_on()

    def _point_from_cell(self, step: Cell, is_reversed: bool) -> None:
        """The sign that is there already goes."""
        cell = self.view.current
        site = self.sites.get(_between(cell, (cell[0] + step[0], cell[1] + step[1])))
        if site is None:
            side = "below" if step[0] else "right of"
            self.view.message.emit(f"a sign needs a cell {side} {cell_name(cell)}: there is none")
            return
        cells = site.cells[::-1] if is_reversed else site.cells
        is_there = any(self.clues[rule] == cells for rule in self.rivals(cells))
        self.remove_from(cells) if is_there else self.write(self.kind, cells)


def _between(first: Cell, second: Cell) -> tuple[float, float]:
    return (first[0] + second[0]) / 2, (first[1] + second[1]) / 2

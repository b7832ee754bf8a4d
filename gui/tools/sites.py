"""The tools whose clues have fixed sites, over which a cursor of their own moves."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import dist
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QMouseEvent, QPolygonF

from matrixpuzzles.model.cells import Cell, Shape, cell_name
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rules.rule import Rule

from ..board import overlay
from ..board.hand import Deed, Keystroke
from ..board.keyboard import ARROWS
from ..board.selection import Selection
from ..board.view import BoardView
from ..painting.canvas import Canvas
from ..painting.layout import BoardLayout
from .keys import ENTER, LEFT, Key
from .rule_tool import Cells, RuleTool

_ASIDE = 3  # an arrow would rather go this far ahead than one cell aside


class Site(NamedTuple):
    cells: Cells
    at: tuple[float, float]  # its row and column, between the cells' if need be
    name: str

    @property
    def place(self) -> Cell:
        """The cell, or the place in the margins, that it is nearest to."""
        return round(self.at[0]), round(self.at[1])


class SiteTool(RuleTool):
    """The board's selection is the cells of its site.

    Any other selection puts a type's own tool down. One from the palette goes to the nearest site.
    """

    covers_cells = False

    def __init__(self, view: BoardView, declared: ClueTool) -> None:
        super().__init__(view, declared)
        self.site: Site | None = None  # None only on a board that has no sites
        self._selection: Selection | None = None
        self._sites: dict[tuple[float, float], Site] = {}
        self._holes: bytes | None = None

    @abstractmethod
    def list_sites(self, geometry: Geometry) -> Iterable[Site]:
        """In the order in which they are typed."""

    @abstractmethod
    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        """The one that a click means."""

    @abstractmethod
    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        """Of the cursor."""

    def input_box(self, layout: BoardLayout, site: Site) -> QRectF:
        return self.outline(layout, site).boundingRect()

    @property
    def sites(self) -> dict[tuple[float, float], Site]:
        puzzle = self.view.puzzle
        if self._holes != (holes := puzzle.hole_mask.tobytes()):
            self._holes = holes
            self._sites = {site.at: site for site in self.list_sites(puzzle.geometry)}
        return self._sites

    @property
    def target(self) -> Cells:
        return self.site.cells if self.site else ()

    @property
    def place_name(self) -> str:
        return self.site.name if self.site else ""

    def identity(self, cells: Cells) -> Cells:
        """What a clue's cells have in common with those of its site."""
        return tuple(sorted(cells))

    def rivals(self, cells: Cells) -> list[Rule]:
        wanted = self.identity(cells)
        return [rule for rule, own in self.clues.items() if self.identity(own) == wanted]

    def nearest_site(self, layout: BoardLayout, point: QPointF) -> Site | None:
        offset = (point - layout.centre((0, 0))) / layout.cell
        return self._nearest_to((offset.y(), offset.x()))

    def _nearest_to(self, at: tuple[float, float]) -> Site | None:
        nearest = min(self.sites.values(), key=lambda site: dist(site.at, at), default=None)
        return self.sites.get(at, nearest)

    def clue_at(self, layout: BoardLayout, point: QPointF) -> Rule | None:
        site = self.site_at(layout, point, False)
        return (
            next((rule for rule in self.rivals(site.cells) if rule.enabled), None) if site else None
        )

    def open(self, rule: Rule) -> None:
        for site in self.sites.values():
            if self.identity(site.cells) == self.identity(self.clues[rule]):
                self.go(site)
                return

    def clue_name(self, rule: Rule, site: Site) -> str:
        return f"{self.clue_text(rule)} {site.name}"

    def clue_names(self) -> dict[Rule, str]:
        standing = defaultdict(list)
        for rule, cells in self.clues.items():
            standing[self.identity(cells)].append(rule)
        return {
            rule: self.clue_name(rule, site)
            for site in self.sites.values()
            for rule in standing.get(self.identity(site.cells), ())
        }

    def describe(self) -> str:
        if not (site := self.site):
            return ""
        names = (self.clue_name(rule, site) for rule in self.rivals(site.cells))
        return next(names, f"No clue {site.name}")

    # Moving

    def pick_up(self) -> None:
        sites = list(self.sites.values())
        first = next(iter([*self.missing(sites), *sites]), None)
        self._rest_at(self._nearest_to(self.view.current) if self.view.hand.is_borrowed else first)

    def put_down(self) -> None:
        super().put_down()
        if self.site and self.view.selection == self._selection:
            self.view.go_to(self.view.current)

    def follow(self) -> None:
        """An undo may have changed the holes."""
        nearest = self._nearest_to(self.site.at if self.site else (0, 0))
        if nearest != self.site:
            self.text = None
            self._rest_at(nearest)

    def notice_selection(self) -> None:
        if self.view.selection == self._selection:
            return
        if self.view.hand.is_borrowed:
            self._rest_at(self._nearest_to(self.view.current))
        else:
            self.view.hand.let_go_of(self)

    def go(self, site: Site) -> None:
        """Take the tool in hand, if it is not, and move to a site."""
        self.view.finish_typing()
        self.view.hand.take(self)
        self._rest_at(site)
        self.view.show_legibly(self.view.current)
        self.view.scroll_to(site.place)

    def _rest_at(self, site: Site | None) -> None:
        self.site = site
        if site:
            cells = list(map(self.view.nearest_cell, site.cells))
            self._selection = replace(Selection.of(cells), current=cells[0])
            if not self.view.is_barred(cells[0]):
                self.view.set_selection(self._selection)

    def _following(self) -> list[Site]:
        """All sites, from the next one round to the present one."""
        sites = list(self.sites.values())
        place = sites.index(self.site) + 1 if self.site else 0
        return [*sites[place:], *sites[:place]]

    def missing(self, sites: Iterable[Site]) -> list[Site]:
        filled = set(map(self.identity, self.clues.values()))
        return [site for site in sites if self.identity(site.cells) not in filled]

    def go_on(self) -> None:
        if self.finish():
            self.go(self._following()[0])

    def go_to_missing(self) -> None:
        was_typing = self.text is not None
        if not self.finish():
            return
        following = self._following()
        if missing := self.missing(following):
            self.go(missing[0])
        elif not was_typing:
            self.go(following[0])
        elif not self.has_spoken:
            self.view.remark.emit(f"{self.label}: none is missing now.")

    def _go_back(self) -> None:
        if self.finish():
            self.go(self._following()[-2:][0])

    def _skip(self) -> None:
        if self.remove():
            self.go_on()

    def step(self, down: int, right: int) -> None:
        """To the nearest site in a direction."""
        assert self.site
        (row, column), ahead = self.site.at, {}
        for (other_row, other_column), site in self.sites.items():
            rows, columns = other_row - row, other_column - column
            if (along := rows * down + columns * right) > 0:
                ahead[site] = along + _ASIDE * abs(rows * right + columns * down)
        if self.finish() and ahead:
            self.go(min(ahead, key=ahead.__getitem__))

    # Input

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        view = self.view
        site = self.site_at(view.board_layout(), event.position(), is_held)
        if site is None or not (is_held or view.is_legible):
            return False
        self.click(site) if event.button() is LEFT else self.remove_from(site.cells)
        return True

    def click(self, site: Site) -> None:
        self.go(site)

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        if not (is_held and self.site) or stroke.is_command:
            return None
        if stroke.key in ARROWS:
            return partial(self.step, *ARROWS[stroke.key])
        if stroke.text == "." and self.text is None:
            return self._skip
        if stroke.key == Key.Key_Space and self.is_listing:
            return self.typing_deed(stroke)
        if self.view.hand.is_borrowed and stroke.key in ENTER:
            return self.reopen if self.text is None else self.finish
        if (
            self.view.hand.is_borrowed
            and stroke.key in (Key.Key_Tab, Key.Key_Backtab)
            and self.text is None
        ):
            return None  # the way out of the board
        moves: dict[int, Deed] = {
            **dict.fromkeys((*ENTER, Key.Key_Tab), self.go_to_missing),
            Key.Key_Space: self.go_on,
            Key.Key_Backtab: self._go_back,
        }
        is_back = stroke.key == Key.Key_Tab and stroke.is_shifted
        return self._go_back if is_back else moves.get(stroke.key) or self.typing_deed(stroke)

    def paint(self, canvas: Canvas, has_focus: bool, text_size: float) -> bool:
        if site := self.site:
            if site.cells[0] == self.view.current:
                overlay.paint_blocks(canvas, self.view.selection)
            overlay.paint_cursor(canvas, self.outline(canvas.layout, site), has_focus)
            if self.text is not None:
                box = self.input_box(canvas.layout, site)
                overlay.paint_input(canvas, box, self.text, text_size)
        return self.site is not None


def margin_places(shape: Shape) -> list[Cell]:
    """Clockwise from the top left corner."""
    height, width = shape
    return [
        *((-1, column) for column in range(-1, width)),
        *((row, width) for row in range(-1, height)),
        *((height, column) for column in range(width, -1, -1)),
        *((row, -1) for row in range(height, -1, -1)),
    ]


def line_notation(cells: Sequence[Cell]) -> str:
    """The cells of a straight line, as a block."""
    return ":".join(map(cell_name, dict.fromkeys([cells[0], cells[-1]])))

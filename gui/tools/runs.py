"""Totals that stand in the hole before a run of cells."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.geometry import Geometry

from ..board.hand import Deed, Keystroke
from ..board.holes import runs_of
from ..board.impossible_clues import faults_of
from ..painting.layout import BoardLayout
from .keys import Key
from .sites import Site, SiteTool, line_notation

_SMALLEST_BOX = 22  # pixels
_OFF_CENTRE = 0.125  # of a half of a hole; so little that the arrows keep to rows and columns


class RunTool(SiteTool):
    """The upper right half of a hole is for the run across, and the lower left for the run down."""

    prompt = "Type the marked run's total, and Tab for the next."
    aside = "Click a black cell for its total."

    @property
    def is_done(self) -> bool:
        return not self.missing(self.sites.values())

    def list_sites(self, geometry: Geometry) -> Iterator[Site]:
        for run in runs_of(geometry):
            yield Site(run.cells, _half(run.head, run.is_down), f"{run.direction}, {run.span}")

    def notation(self, cells: Sequence[Cell]) -> str:
        return line_notation(cells)

    def pick_up(self) -> None:
        """This is when a run that was left too long begins to matter."""
        super().pick_up()
        for fault in faults_of(self.view.puzzle)[:1]:
            self.view.message.emit(fault.text)

    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        """A cell of a run stands for it. Where two cross, a second click picks the other."""
        place = layout.place_at(point)
        if place is None or (self.view.hand.held and not is_held):
            return None
        if headed := self._headed_by(place, layout.is_in_lower_half(place, point)):
            return headed
        crossing = [site for site in self.sites.values() if is_held and place in site.cells]
        crossing.sort(key=lambda site: (site == self.site, _is_down(site)))
        return next(iter(crossing), self.site if is_held else None)

    def _headed_by(self, place: Cell, is_down: bool) -> Site | None:
        return self.sites.get(_half(place, is_down)) or self.sites.get(_half(place, not is_down))

    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        return layout.half((round(site.at[0]), round(site.at[1])), _is_down(site))

    def input_box(self, layout: BoardLayout, site: Site) -> QRectF:
        """In its corner, so that the hole does not pass for a cell."""
        hole, side = super().input_box(layout, site), max(0.6 * layout.cell, _SMALLEST_BOX)
        box = QRectF(0, 0, side, side)
        box.moveBottomLeft(hole.bottomLeft()) if _is_down(site) else box.moveTopRight(
            hole.topRight()
        )
        return box

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        """A digit in a hole begins its total, and Tab leads here from any other tool."""
        if is_held:
            return super().deed_for(stroke, is_held)
        if stroke.text.isdecimal() and (site := self._headed_by(self.view.current, False)):
            return partial(self._begin_at, site, stroke.text)
        is_tab = stroke.key == Key.Key_Tab and not (stroke.is_shifted or stroke.is_command)
        return partial(self.view.hand.take, self) if is_tab and self.view.hand.held else None

    def _begin_at(self, site: Site, digit: str) -> None:
        self.go(site)
        self.feed(digit)


def _half(head: Cell, is_down: bool) -> tuple[float, float]:
    shift = _OFF_CENTRE if is_down else -_OFF_CENTRE
    return head[0] + shift, head[1] - shift


def _is_down(site: Site) -> bool:
    return site.cells[0][1] == site.cells[1][1]

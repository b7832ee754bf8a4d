"""A text in a cell or in the margin."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from matrixpuzzles.model.cells import cell_name
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.rules.rule import Rule

from ..board.hand import Deed, Keystroke
from ..painting.layout import BoardLayout
from .keys import ENTER, Key
from .sites import Site, SiteTool


class TextTool(SiteTool):
    needs_margins = True
    covers_cells = True
    longest = 200
    prompt = "Click a cell or a place in the margin, then type the text and Enter."

    def list_sites(self, geometry: Geometry) -> Iterator[Site]:
        height, width = geometry.shape
        for place in product(range(-1, height + 1), range(-1, width + 1)):
            yield Site((place,), place, f"in {cell_name(place)}")

    def site_at(self, layout: BoardLayout, point: QPointF, is_held: bool) -> Site | None:
        place = layout.place_at(point)
        return self.sites.get(place) if place else None

    def outline(self, layout: BoardLayout, site: Site) -> QPolygonF:
        return QPolygonF(layout.clue_place(site.place).adjusted(2, 2, -2, -2))

    def can_change(self, rule: Rule) -> bool:
        return rule.drawing is not None and len(rule.drawing.places) == 1

    def clue_text(self, rule: Rule) -> str:
        return rule.drawing.text if rule.drawing else ""

    def write_typed(self, text: str) -> bool:
        quoted = json.dumps(text, ensure_ascii=False)
        return self.write(self.kind, self.target, f"{quoted} {self.ink}")

    def feed(self, character: str) -> None:
        self._show(((self.text or "") + character)[: self.longest])

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        if is_held and self.site and not stroke.is_command:
            if stroke.text or (stroke.key == Key.Key_Space and self.text is not None):
                return partial(self.feed, stroke.text or " ")
            if stroke.key in ENTER:
                return self.reopen if self.text is None else self.finish
            if stroke.key == Key.Key_F2:
                return self.reopen
        return super().deed_for(stroke, is_held)

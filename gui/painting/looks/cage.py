"""A fence inside the cells, with a label in its corner."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.geometry import Geometry, islands
from matrixpuzzles.model.rules.looks import Cage
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.model.rules.visibility import shows

from ..canvas import SMALLEST_TEXT, Canvas, pen
from .drawing import Drawing

_INSET, _STEP, _DEEPEST = 0.09, 0.05, 3
_MOST_SCATTERED = 36  # cells of a rule whose parts are each labelled


class CageDrawing(Drawing[Cage]):
    def __init__(self, look: Cage, rule: Rule, geometry: Geometry) -> None:
        super().__init__(look, rule, geometry)
        self.takes_corner = "{" in look.label
        self.depth = 0  # how many fences it keeps inside of

    @property
    def is_possible(self) -> bool:
        return super().is_possible and shows(self.look, self.rule)

    @cached_property
    def _labels(self) -> list[tuple[Cell, str]]:
        """Parts that lie apart from the first repeat the label in brackets."""
        rule, text = self.rule, self.filled_in(self.look.label)
        if not text:
            return []
        if rule.indices.size > _MOST_SCATTERED:
            return [(divmod(int(rule.indices.min()), rule.shape[1]), text)]
        first, *others = islands(rule.cells)
        return [(first, text), *((cell, f"({text})") for cell in others)]

    def paint(self, canvas: Canvas, colour: QColor) -> None:
        cells = self.cells_near(canvas)
        if not cells:
            return
        size = max(SMALLEST_TEXT, min(0.21 * canvas.box, 8 + 0.085 * canvas.box))
        if canvas.theme.monochrome:  # a booklet shrinks the board, and nobody can zoom on paper
            size = (0.19 if any(canvas.labels[at] for at, _ in self._labels) else 0.27) * canvas.box
        boxes = [canvas.claim_corner(at, words, size) for at, words in self._labels]
        stroke = pen(canvas.theme.tint(colour, 0.8), canvas.thickness(0.016), self.look.dashes)
        labels = (box for cell in cells for box in canvas.labels.get(cell, ()))
        with canvas.around(box.adjusted(-1, -1, 1, 1) for box in labels):
            canvas.painter.strokePath(canvas.outline_of(cells, _INSET + _STEP * self.depth), stroke)
        for box, (_, words) in zip(boxes, self._labels, strict=True):
            if canvas.theme.monochrome:  # an SVG knows no clipping
                canvas.painter.fillRect(box, canvas.theme.paper)
            canvas.text(box, words, size, colour)


def nest(cages: Iterable[CageDrawing]) -> None:
    """Fences around the same cell keep clear of each other."""
    taken: list[set[int]] = [set() for _ in range(_DEEPEST)]
    for each in cages:
        if each.rule.indices.size <= _MOST_SCATTERED:
            cells = each.rule.indices.tolist()
            each.depth = next((at for at, used in enumerate(taken) if used.isdisjoint(cells)), 0)
            taken[each.depth].update(cells)


def tell_apart(drawings: Iterable[Drawing[Any]]) -> None:
    """A cage in parts needs words where another bears its label: whose is which part?"""
    alike: dict[tuple[Cage, str], list[CageDrawing]] = defaultdict(list)
    for each in drawings:
        if isinstance(each, CageDrawing) and not (each.rule.each or each.rule.lists):
            alike[each.look, each.filled_in(each.look.label)].append(each)
    for cages in alike.values():
        for each in cages if len(cages) > 1 else ():
            is_small = each.rule.indices.size <= _MOST_SCATTERED
            each.tells_all = not is_small or len(islands(each.rule.cells)) == 1

"""Draws a puzzle, for the window and for paper alike. A puzzle type's painter overrides parts."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

import numpy as np
from PySide6.QtGui import QColor

from matrixpuzzles.model.cells import EMPTY, Indices, Origin

from .canvas import Canvas
from .layers import edges, grid, heat, highlights, values
from .layers.captions import paint_captions
from .layers.marks import Marks
from .looks.catalog import paint_drawings
from .looks.drawing import Drawing, Layer
from .looks.regions import paint_region_sketch
from .plan import BoardPlan, P
from .scene import Scene
from .theme import Theme, faded

_SMALL_TEXT = 17


class PuzzlePainter(BoardPlan[P]):
    """Paints one snapshot of a puzzle. As it stands it suits any type that has values.

    A package offers a subclass, with its `type_name`, as an entry point in the group
    `matrixpuzzles.painters`.
    """

    type_name: ClassVar[str] = ""

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        layout, legible = canvas.layout, canvas.cell >= self.legible_cell
        if not (layout.rows and layout.columns):
            return
        with canvas.clipped(layout.frame):
            canvas.painter.fillRect(layout.frame, canvas.theme.paper)
            if legible:
                self._paint_cells(canvas, scene)
            else:
                self._paint_overview(canvas, scene)
            highlights.paint_frames(canvas, scene)
        self.paint_border(canvas)
        self.paint_headers(canvas, scene)
        self.paint_edges(canvas, scene)
        if legible:
            lit = partial(highlights.colour_of, scene, canvas.theme)
            paint_drawings(canvas, self.outside_clues, [Layer.MARGIN], lit)
        if layout.footer.height():
            paint_captions(canvas, self._footer(canvas.cell, scene, canvas.theme))

    def _paint_cells(self, canvas: Canvas, scene: Scene) -> None:
        theme, drawings = canvas.theme, self._beside_sketch(scene)
        lit = partial(highlights.colour_of, scene, theme)
        for drawing in drawings:
            drawing.paint_ground(canvas)
        self.paint_ground(canvas)
        if self.has_holes:
            self.paint_holes(canvas)
        highlights.paint_colours(canvas, scene)
        self.paint_pattern(canvas, scene)
        paint_drawings(canvas, drawings, (each for each in Layer if each < Layer.WALLS), lit)
        highlights.paint_washes(canvas, scene, self._geometry)
        self.paint_grid(canvas)
        self._paint_dividers_or_sketch(canvas, scene)
        paint_drawings(canvas, drawings, (Layer.WALLS, Layer.FRAMES, Layer.DOTS, Layer.TEXTS), lit)
        self.paint_values(canvas, scene)
        self.paint_marks(canvas, scene)

    def _beside_sketch(self, scene: Scene) -> list[Drawing[Any]]:
        """The drawings, less that of the regions while they are drawn anew."""
        if scene.sketch is None:
            return self.drawings
        return [each for each in self.drawings if not each.rule.labels]

    def _paint_dividers_or_sketch(self, canvas: Canvas, scene: Scene) -> None:
        if scene.sketch is None:
            self.paint_dividers(canvas)
        else:
            paint_region_sketch(canvas, scene.sketch, self.puzzle.hole_mask)

    def _paint_overview(self, canvas: Canvas, scene: Scene) -> None:
        survey, theme, holes = scene.survey, canvas.theme, self._geometry.holes
        spots = list(self.spots(scene, theme))
        if scene.judged:
            spots.append((survey.spots.clashing, theme.bad))
        clashes = survey.clashes if scene.judged else None
        heat.paint_heat(canvas, self.levels, clashes, spots, holes, self.hole_colour(theme))
        if canvas.cell >= 5:
            grid.paint_lines(canvas, faded(theme.ink, 0.08), holes)
        self._paint_dividers_or_sketch(canvas, scene)
        coarse = [d for d in self._beside_sketch(scene) if d.spans_board or d.layer is Layer.WALLS]
        paint_drawings(canvas, coarse, Layer)
        if scene.judged and {"rows", "columns"} <= survey.lines.keys():
            rows, columns = (np.flatnonzero(survey.lines[n].broken) for n in ("rows", "columns"))
            heat.paint_wrong_lines(canvas, rows, columns)

    def levels(self, window: heat.Window) -> heat.Levels:
        """The heat map's shades for a sample of the cells."""
        sample, domain = self.puzzle.board[window], self.puzzle.domain
        return heat.levels_of(sample, domain.low, domain.high, sample == EMPTY)

    def hole_colour(self, theme: Theme) -> QColor:
        """On a heat map."""
        return theme.shade(0.42)

    def spots(self, scene: Scene, theme: Theme) -> Iterator[tuple[Indices, QColor]]:
        """The cells that a heat map must not lose."""
        spots = scene.survey.spots
        for cells, colour in ((spots.filled, theme.entered), (spots.pinned, theme.ink)):
            if cells.size < self.puzzle.playable_count / 20:
                yield cells, colour

    def paint_ground(self, canvas: Canvas) -> None:
        """Where cells are small, bold type alone is not enough to find the pins."""
        if self.text_size(canvas.cell) < _SMALL_TEXT and not canvas.theme.monochrome:
            pinned = self.puzzle.origins[canvas.layout.window] == Origin.PINNED.value
            canvas.wash(canvas.layout.cells_of(pinned), canvas.theme.shade(0.09))

    def paint_holes(self, canvas: Canvas) -> None:
        grid.paint_holes(canvas, self.puzzle.hole_mask)

    def paint_pattern(self, canvas: Canvas, scene: Scene) -> None:
        """What the values make, such as a path. It lies beneath the rules' drawings."""

    def paint_grid(self, canvas: Canvas) -> None:
        """Walls must stand out on a small print too, so the lines among them are grey."""
        theme = canvas.theme
        has_walls = any(each.layer is Layer.WALLS or each.rule.labels for each in self.drawings)
        strength = (0.5 if has_walls else 1) if theme.monochrome else 0.2
        grid.paint_lines(canvas, theme.shade(strength), self._geometry.holes)

    def paint_border(self, canvas: Canvas) -> None:
        grid.paint_border(canvas, self._geometry.holes)

    def paint_dividers(self, canvas: Canvas) -> None:
        """The heavy lines inside the board."""

    def paint_values(self, canvas: Canvas, scene: Scene) -> None:
        values.paint_values(canvas, scene, self.puzzle, self.text_size(canvas.cell))

    def paint_marks(self, canvas: Canvas, scene: Scene) -> None:
        Marks(canvas, scene, self.puzzle, self.marks_top).paint(self.lined_cells)

    def paint_headers(self, canvas: Canvas, scene: Scene) -> None:
        if scene.numbered:
            edges.paint_row_numbers(canvas)
            edges.paint_column_numbers(canvas)

    def paint_edges(self, canvas: Canvas, scene: Scene) -> None:
        """What stands right of the board and below it."""
        if scene.on_paper or not scene.numbered:
            return
        if canvas.cell >= self.legible_cell:
            edges.paint_sums(canvas, scene, self._sum_digits, self.puzzle.unit)
        elif scene.judged:
            edges.paint_sum_strips(canvas, scene.survey.lines)

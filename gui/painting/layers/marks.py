"""The small writing in empty cells: pencil marks, candidates, and the reasoning of a hint."""

from collections.abc import Container, Sequence
from functools import partial
from math import inf

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor

from matrixpuzzles.logic.step import Link
from matrixpuzzles.model.cells import EMPTY, Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.notes import NO_NOTE

from ..canvas import BOLD, DIGIT_WIDTH, SMALLEST_TEXT, Canvas, pen
from ..highlight import Candidate, Highlight
from ..scene import Scene
from ..theme import Tone, faded
from .candidates import DOUBTED_SHADE, Numeral, badge_width
from .pencil import Pencil, grid_place, paint_glow

_FIXED_PLACES = 25  # up to this many values, each has a place of its own in a cell
_MOST_LISTED = 16
_QUIET = 0.8  # darker than quiet text elsewhere, since candidates are small and lie on colours
_MOST_SINGLED_OUT = 4
_SMALLEST_CANDIDATE = 5  # pixels
_SMALLEST_IN_A_HINT = 9  # where its place does not tell which value it is


class Marks:
    """`top` is the share of each cell, from its top, to leave free for a cage's total."""

    def __init__(self, canvas: Canvas, scene: Scene, puzzle: MatrixPuzzle, top: float) -> None:
        self._canvas, self._scene, self._top = canvas, scene, top
        self._board, self._holes, domain = puzzle.board, puzzle.hole_mask, puzzle.domain.distinct
        self._places = domain.sorted().tolist() if domain.count <= _FIXED_PLACES else None
        self._say, self._digits = puzzle.unit.text, puzzle.unit.width(*domain.span)
        self._separator = " " if self._digits > 1 else ""
        self._sought = {highlight.value for highlight in scene.highlights}
        self._listed: dict[Cell, tuple[Sequence[int], Highlight]] = {}
        for highlight in scene.highlights:
            for cell in canvas.layout.in_sight(highlight.candidates):
                note = scene.notes.get(cell, NO_NOTE)
                taken = note.corner or note.centre or cell in self._listed
                if self._is_vacant(cell) and not (taken and highlight.yields_to_notes):
                    self._listed[cell] = highlight.candidates[cell], highlight
        groups = (group for highlight in scene.highlights for group in highlight.groups)
        self._group_of = {each: group for group in groups for each in group}
        self._crossed = {each for highlight in scene.highlights for each in highlight.crossed}
        circled = {each for highlight in scene.highlights for each in highlight.circled}
        # Where a cell has too many candidates to read, those that a hint speaks of stand alone.
        self._singled_out: dict[Cell, list[int]] = {}
        least = _SMALLEST_CANDIDATE if self._places else _SMALLEST_IN_A_HINT
        for cell, value in [*sorted(circled), *sorted(self._crossed - circled)]:
            is_crowded = cell in self._listed and not self._can_list(cell, least)
            if is_crowded or cell in self._singled_out:
                self._singled_out.setdefault(cell, []).append(value)

    def paint(self, lined: Container[Cell]) -> None:
        """`lined` are the cells that a line runs through."""
        canvas, scene = self._canvas, self._scene
        taken = {cell for each in scene.highlights for cell, _ in each.circled}
        pencil = partial(Pencil, canvas, self._say, self._separator, self._sought)
        for cell in canvas.layout.in_sight(scene.notes):
            if self._is_vacant(cell) and cell not in self._listed and cell not in taken:
                colour = canvas.readable(canvas.theme.entered, cell)
                dead = scene.ruled_out.get(cell, ())
                with canvas.haloed(cell in lined):
                    pencil(colour, dead).write(scene.notes[cell], self._room(cell))
        for highlight in scene.highlights:
            self._paint_groups(highlight)
            self._paint_links(highlight)
        has_links = any(highlight.links for highlight in scene.highlights)
        for cell in self._listed:
            with canvas.haloed((has_links or cell in lined) and not self._listed[cell][1].counts):
                self._paint_candidates(cell)
        for highlight in scene.highlights:
            self._paint_verdicts(highlight)
            self._paint_letter(highlight)

    def _is_vacant(self, cell: Cell) -> bool:
        return self._board[cell] == EMPTY and not self._holes[cell]

    def _room(self, cell: Cell) -> QRectF:
        room = self._canvas.layout.rect(cell, 0.1 if self._top else 0.06)
        room.setTop(room.top() + self._top * self._canvas.box)
        return room

    def _place(self, candidate: Candidate) -> QRectF:
        cell, value = candidate
        order = self._order(cell)
        if value not in order:
            return self._canvas.layout.rect(cell, 0.24)
        return grid_place(self._room(cell), order.index(value), max(len(order), 4))

    def _order(self, cell: Cell) -> Sequence[int]:
        """The values that have a place in a cell."""
        if few := self._singled_out.get(cell):
            return few if len(few) <= _MOST_SINGLED_OUT else few[: _MOST_SINGLED_OUT - 1]
        if cell not in self._listed:
            return ()
        return self._places or self._listed[cell][0][:_MOST_LISTED]

    def _size(self, cell: Cell) -> float:
        """Numbers of several digits stay narrower than their places, or they would run together."""
        order = self._order(cell)
        place = grid_place(self._room(cell), 0, max(len(order), 4))
        digits = self._digits if self._places else max(map(len, map(self._say, order)), default=1)
        fitting = place.width() / (DIGIT_WIDTH * digits + 0.5) if digits > 1 else inf
        return min(0.25 * self._canvas.box, 0.95 * place.height(), fitting)

    def _can_list(self, cell: Cell, least: float = _SMALLEST_CANDIDATE) -> bool:
        are_few = bool(self._places) or len(self._listed[cell][0]) <= _MOST_LISTED
        return are_few and self._size(cell) >= least

    def _paint_candidates(self, cell: Cell) -> None:
        canvas, (values, highlight) = self._canvas, self._listed[cell]
        is_quiet = highlight.tone is Tone.QUIET
        colour = canvas.theme.shade(_QUIET) if is_quiet else canvas.theme.toned(highlight.tone)
        colour = canvas.readable(colour, cell)
        if cell in self._singled_out:
            self._paint_rest(cell)
            return
        if cell in highlight.forced:
            text = self._say(values[0])
            Numeral(canvas, text, self._room(cell), 0.4 * canvas.box, colour).forced()
            return
        doubted, counts = highlight.doubted.get(cell, ()), highlight.counts.get(cell, {})
        if not self._can_list(cell):
            self._paint_summary(cell, values, colour, is_sure=not doubted)
            return
        size = self._size(cell)
        for value in values:
            numeral = Numeral(canvas, self._say(value), self._place((cell, value)), size, colour)
            if value in self._sought:
                paint_glow(canvas, numeral.place, size)
            if value in doubted:
                numeral.doubted()
            elif value in counts:
                numeral.counted(counts[value])
            else:
                numeral.plain()

    def _paint_rest(self, cell: Cell) -> None:
        """An ellipsis for the values that have no place. A count would be taken for one of them."""
        canvas, rest = self._canvas, self._singled_out[cell][len(self._order(cell)) :]
        if rest:
            are_crossed = all((cell, value) in self._crossed for value in rest)
            colour = canvas.theme.bad if are_crossed else canvas.theme.muted
            place = grid_place(self._room(cell), _MOST_SINGLED_OUT - 1, _MOST_SINGLED_OUT)
            canvas.text(place, "…", self._size(cell), colour, BOLD, least=5)

    def _paint_summary(
        self, cell: Cell, values: Sequence[int], colour: QColor, *, is_sure: bool
    ) -> None:
        """For candidates that are too many to read: their number, in words where there is room."""
        canvas, room = self._canvas, self._room(cell)
        text, size = f"{len(values):,} values", max(SMALLEST_TEXT, 0.17 * canvas.box)
        if not is_sure:
            text, colour = f"(≤{len(values):,})", canvas.theme.shade(DOUBTED_SHADE)
        elif len(values) < 3:
            text = " ".join(map(self._say, values))
        elif canvas.text_width(text, SMALLEST_TEXT + 1) > room.width():
            text = f"({len(values):,})"
        canvas.text(room, text, max(size, min(10, 0.25 * canvas.box)), colour)

    def _paint_verdicts(self, highlight: Highlight) -> None:
        colour = self._canvas.theme.toned(highlight.tone)
        for candidate in filter(self._is_shown, highlight.circled):
            self._numeral(candidate, colour, alone=0.42).circled(highlight.is_square)
        for candidate in filter(self._is_shown, highlight.crossed):
            self._numeral(candidate, colour, alone=0.25).crossed()

    def _paint_letter(self, highlight: Highlight) -> None:
        """In the place of a value that is no candidate, so that it hides nothing."""
        cells = sorted(self._listed.keys() & highlight.washed) if highlight.letter else []
        free = ((cell, v) for cell in cells for v in self._order(cell))
        if spot := next(((c, v) for c, v in free if v not in self._listed[c][0]), None):
            colour, place = self._canvas.theme.toned(highlight.tone), self._place(spot)
            Numeral(self._canvas, highlight.letter, place, self._size(spot[0]), colour).framed()

    def _is_shown(self, candidate: Candidate) -> bool:
        cell, value = candidate
        return cell not in self._singled_out or value in self._order(cell)

    def _numeral(self, candidate: Candidate, colour: QColor, alone: float) -> Numeral:
        """`alone` is its size, as a share of the cell, if it has the cell to itself."""
        cell, value = candidate
        own_size = self._canvas.box * min(alone, 0.84 / badge_width(self._say(value)))
        size = self._size(cell) if cell in self._listed else own_size
        return Numeral(self._canvas, self._say(value), self._place(candidate), size, colour)

    def _paint_groups(self, highlight: Highlight) -> None:
        canvas, colour = self._canvas, self._canvas.theme.toned(highlight.tone)
        for group in highlight.groups:
            ring, margin = QRectF(), 0.035 * canvas.cell
            for candidate in group:
                ring |= self._numeral(candidate, colour, alone=0.42).badge
            ring.adjust(-margin, -margin, margin, margin)
            stroke = pen(colour, canvas.thickness(0.018))
            canvas.tile(ring, min(ring.width(), ring.height()) / 2, faded(colour, 0.16), stroke)

    def _shaft(self, link: Link) -> QLineF:
        """Between groups it takes the shortest way."""
        starts, ends = (
            [self._place(each).center() for each in self._group_of.get(end, [end])]
            for end in (link.start, link.end)
        )
        return min((QLineF(start, end) for start in starts for end in ends), key=QLineF.length)

    def _paint_links(self, highlight: Highlight) -> None:
        canvas = self._canvas
        colour, gap = canvas.theme.toned(highlight.tone), 0.17 * canvas.cell
        for link in highlight.links:
            line = self._shaft(link)
            if line.length() > 2 * gap:
                share = gap / line.length()
                line = QLineF(line.pointAt(share), line.pointAt(1 - share))
                width = canvas.thickness(0.025)
                canvas.line(
                    [line.p1(), line.p2()], pen(colour, width, () if link.strong else (3, 3))
                )
                canvas.arrowhead(line, 0.12 * canvas.cell, pen(colour, width))

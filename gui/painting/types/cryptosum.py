"""The painter of Cryptosums."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product

from PySide6.QtCore import QMarginsF, QRectF

from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.symbol_sums import UNKNOWN
from matrixpuzzles.types.cryptosum import Cryptosum

from ..canvas import BOLD, DIGIT_WIDTH, NORMAL, SMALLEST_TEXT, Canvas, pen
from ..glyphs import monograms, spelt_out
from ..layers import edges
from ..layers.values import underline_entries, value_style
from ..layout import MARGIN_DEPTH, edge_text_size
from ..painter import PuzzlePainter
from ..scene import Scene

_SAMPLE = 40  # symbols
_ROOM_FOR_NAMES = 44  # pixels of a cell


class CryptosumPainter(PuzzlePainter[Cryptosum]):
    type_name = Cryptosum.type_name

    @property
    def legible_cell(self) -> float:
        return 22

    @cached_property
    def marks_top(self) -> float:
        return 0.28

    @cached_property
    def _monograms(self) -> dict[str, str]:
        return monograms(self.puzzle.symbols)

    @cached_property
    def _tile_width(self) -> float:
        """In text sizes."""
        height, width = self.puzzle.shape
        longest = max(len(self.puzzle.clue(row, width) or "") for row in range(height))
        return max(3.6, 1.4 * DIGIT_WIDTH * longest)

    def _common_size(self, canvas: Canvas, texts: Iterable[str], share: float) -> float:
        """Texts of one size look calmer than each as large as fits, unless one is very long."""
        size, room = share * canvas.cell, 0.78 * canvas.cell
        widest = max((canvas.text_width(text, size, BOLD) for text in texts), default=0)
        return size * max(0.5, room / widest) if widest > room else size

    def edge_margins(self, cell: float, scene: Scene) -> QMarginsF:
        if cell < self.legible_cell:
            return QMarginsF(0, 0, edges.STRIP, edges.STRIP)
        size = edge_text_size(cell)
        return QMarginsF(0, 0, (self._tile_width + 0.7) * size, MARGIN_DEPTH * size)

    def describe(self, cell: Cell) -> str:
        (row, column), (height, width) = cell, self.puzzle.shape
        clue = self.puzzle.clue(row, column)
        if row == height or column == width:
            line = f"row {row + 1}" if column == width else f"column {column + 1}"
            return f"Sum of {line}: {'unknown' if clue == UNKNOWN else clue or 'not stated yet'}"
        name, _, rest = super().describe(cell).partition(": ")
        return f"{name}: symbol {spelt_out(clue)}, {rest}" if clue else f"{name}: no symbol yet"

    def paint_ground(self, canvas: Canvas) -> None:
        """Shade the diagonal, whose sum is the answer."""
        theme = canvas.theme
        shade = theme.shade(0.1) if theme.monochrome else theme.tint(theme.warning, 0.1)
        canvas.wash(((step, step) for step in range(min(self.puzzle.shape))), shade)

    def paint_values(self, canvas: Canvas, scene: Scene) -> None:
        layout, theme, side = canvas.layout, canvas.theme, canvas.cell
        clashes = scene.clashes_in(layout).ravel().tolist()
        marked = {cell for cell, note in scene.notes.items() if note.corner or note.centre}
        for highlight in scene.highlights:
            marked.update(highlight.candidates, (cell for cell, _ in highlight.circled))
        shown = [self._monograms.get(each, each) for each in self.puzzle.symbols[:_SAMPLE]]
        symbol_size = self._common_size(canvas, shown, 0.46)
        value_size = self._common_size(canvas, map(str, self.puzzle.domain.span), 0.5)
        for cell, clashing in zip(product(layout.rows, layout.columns), clashes, strict=True):
            symbol, value = self.puzzle.clue(*cell) or "", self.puzzle.get(*cell)
            rect = layout.rect(cell, 0.07)
            if value is None and cell not in marked:
                self._paint_symbol(canvas, rect, symbol, symbol_size)
                continue
            symbol = self._monograms.get(symbol, symbol)
            corner = QRectF(rect.left(), rect.top(), rect.width(), 0.28 * side)
            canvas.text(corner, symbol, max(SMALLEST_TEXT, 0.24 * side), theme.ink, anchor=0)
            if value is not None:
                colour, weight = value_style(theme, self.puzzle.origin(*cell), 0.5 * side)
                rect.translate(0.04 * side, 0.07 * side)
                colour = canvas.readable(theme.bad if clashing else colour, cell)
                canvas.text(rect, str(value), value_size, colour, weight)
        underline_entries(canvas, self.puzzle, value_size, 0.07 * side)

    def _paint_symbol(self, canvas: Canvas, rect: QRectF, symbol: str, size: float) -> None:
        """One that no font has is a monogram, above its name where there is room."""
        side, theme, monogram = canvas.cell, canvas.theme, self._monograms.get(symbol)
        if monogram is None or side < _ROOM_FOR_NAMES:
            canvas.text(rect, monogram or symbol, size, theme.ink)
            return
        canvas.text(rect.translated(0, -0.09 * side), monogram, 0.4 * side, theme.ink)
        canvas.text(rect.translated(0, 0.29 * side), spelt_out(symbol), 0.14 * side, theme.muted)

    def paint_edges(self, canvas: Canvas, scene: Scene) -> None:
        if canvas.cell < self.legible_cell:
            super().paint_edges(canvas, scene)
            return
        layout, (height, width) = canvas.layout, self.puzzle.shape
        with canvas.clipped(edges.beside_rows(canvas)):
            for row in layout.rows:
                self._paint_sum(canvas, scene, (row, width), "rows", row)
        with canvas.clipped(edges.beside_columns(canvas)):
            for column in layout.columns:
                self._paint_sum(canvas, scene, (height, column), "columns", column)
        self._paint_asked(canvas, (height, width), scene.survey.findings.get("answer"))

    def _paint_asked(self, canvas: Canvas, place: Cell, found: int | None) -> None:
        theme, size, tile = canvas.theme, edge_text_size(canvas.cell), self._tile_in(canvas, place)
        canvas.tile(tile, 0.4 * size, theme.tint(theme.warning, 0.13))
        text = UNKNOWN if found is None else str(found)
        canvas.text(tile.adjusted(4, 0, -4, 0), text, 1.3 * size, theme.warning, BOLD)

    def _paint_sum(self, canvas: Canvas, scene: Scene, place: Cell, side: str, line: int) -> None:
        theme, size, tile = canvas.theme, edge_text_size(canvas.cell), self._tile_in(canvas, place)
        clue, balance = self.puzzle.clue(*place), scene.survey.lines.get(side)
        if clue == UNKNOWN:
            # The survey may be that of the board before an edit.
            found = zip(
                self.puzzle.unknown_sums, scene.survey.findings.get("missing", ()), strict=False
            )
            self._paint_asked(canvas, place, dict(found).get(place))
        elif not clue:
            canvas.tile(tile, 0.4 * size, None, pen(theme.shade(0.35), 1, (3, 3)))
            canvas.text(tile, "sum", 0.8 * size, theme.shade(0.45))
        elif not (balance and scene.judged and (balance.complete[line] or balance.broken[line])):
            canvas.text(tile, clue, 1.3 * size, theme.ink, BOLD)
        else:
            off = int(balance.sums[line] - balance.targets[line])
            colour = theme.bad if balance.broken[line] else theme.good
            canvas.tile(tile, 0.4 * size, theme.tint(colour, 0.17))
            tile.setWidth(0.6 * tile.width())
            canvas.text(tile.adjusted(2, 0, 0, 0), clue, 1.2 * size, colour, BOLD)
            verdict = QRectF(tile.right(), tile.top(), 0.62 * tile.width(), tile.height())
            text = edges.signed(off) if balance.broken[line] else "✓"
            canvas.text(verdict, text, 0.8 * size, colour, NORMAL)

    def _tile_in(self, canvas: Canvas, place: Cell) -> QRectF:
        rect, size = canvas.layout.place(place), edge_text_size(canvas.cell)
        width = min(rect.width() - 2 * min(4.0, canvas.cell / 20), self._tile_width * size)
        tile = QRectF(0, 0, width, min(rect.height() - 2, 1.95 * size))
        tile.moveCenter(rect.center())
        return tile

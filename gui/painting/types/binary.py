"""The painter of binary puzzles."""

from matrixpuzzles.types.binary import Binary

from ..canvas import Canvas
from ..painter import PuzzlePainter
from ..scene import Scene

_TEAL = 180


class BinaryPainter(PuzzlePainter[Binary]):
    type_name = Binary.type_name

    def paint_ground(self, canvas: Canvas) -> None:
        """Pins get no shade, which would be taken for a tint."""

    def paint_pattern(self, canvas: Canvas, scene: Scene) -> None:
        """A tint for each digit shows runs at a glance. It yields to clashes and to colours."""
        layout, theme = canvas.layout, canvas.theme
        if theme.monochrome:
            return
        values, calm = self.puzzle.board[layout.window], ~scene.clashes_in(layout)
        coloured = {cell for cell, note in scene.notes.items() if note.colours}
        for value, tint in enumerate((theme.shade(0.06), theme.tint(theme.hue(_TEAL, 0.6), 0.24))):
            canvas.dye(set(layout.cells_of(calm & (values == value))) - coloured, tint)

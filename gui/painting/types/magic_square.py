"""The painter of magic squares."""

from matrixpuzzles.types.magic_square import MagicSquare

from ..layers.edges import Caption
from ..painter import PuzzlePainter
from ..scene import Scene
from ..theme import Theme


class MagicSquarePainter(PuzzlePainter[MagicSquare]):
    type_name = MagicSquare.type_name

    def text_size(self, cell: float) -> float:
        return min(0.46 * cell, super().text_size(cell))

    def captions(self, scene: Scene, theme: Theme) -> list[Caption]:
        if scene.states_rules:  # the instructions name the sum
            return super().captions(scene, theme)
        line_sum, unit = self.puzzle.stock_sum, self.puzzle.unit
        goal = []
        if line_sum is not None and not self.puzzle.rule("total"):  # which has a caption anyway
            said = f"{line_sum:,}" if unit.is_whole else unit.text(line_sum)
            goal = [Caption(f"Line sum {said}", theme.muted)]
        return [*goal, *super().captions(scene, theme)]

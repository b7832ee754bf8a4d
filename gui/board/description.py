"""A place on the board in words: all that a sighted person sees there."""

from collections.abc import Iterator
from typing import Any

from matrixpuzzles.model.cells import EMPTY, Cell
from matrixpuzzles.model.geometry import NO_REGION
from matrixpuzzles.session.notes import NO_NOTE

from ..painting.painter import PuzzlePainter
from ..painting.scene import Scene
from ..painting.theme import CELL_COLOURS

_SIDES = {(-1, 0): "above", (1, 0): "below", (0, -1): "on the left", (0, 1): "on the right"}


def describe(painter: PuzzlePainter[Any], scene: Scene, place: Cell) -> str:
    words, (height, width) = [painter.describe(place)], painter.puzzle.shape
    if place[0] >= height or place[1] >= width or painter.puzzle.hole_mask[place]:
        return words[0]
    note, clashes = scene.notes.get(place, NO_NOTE), scene.survey.clashes
    if scene.judged and clashes is not None and clashes[place]:
        words.append("clashes")
    if place in scene.changed:
        words.append("changed from your entry")
    if painter.puzzle.board[place] == EMPTY:
        for name, marks in (("corner", note.corner), ("centre", note.centre)):
            if marks:
                words.append(f"{name} marks {' '.join(map(painter.puzzle.unit.text, marks))}")
    words += [list(CELL_COLOURS)[colour - 1] for colour in note.colours]
    return ", ".join([*words, *_surroundings(painter, place[0] * width + place[1])])


def _surroundings(painter: PuzzlePainter[Any], index: int) -> Iterator[str]:
    """The cell's region, and the clues in the margins that bear on it."""
    if regions := painter.puzzle.rule("regions"):
        is_in_none = painter.puzzle.takes_holes and regions.labels[index] == NO_REGION
        yield "in no region" if is_in_none else f"region {regions.labels[index]}"
    for clue in painter.outside_clues:
        if index in clue.rule.indices:
            side = _SIDES.get(clue.sides, "in the corner")
            yield f"{clue.rule.kind.label.lower()} {clue.text} {side}"

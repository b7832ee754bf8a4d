"""A place on the board in words: all that a sighted person sees there."""

from typing import Any

from matrixpuzzles.model.cells import EMPTY, Cell
from matrixpuzzles.session.notes import NO_NOTE

from ..painting.painter import PuzzlePainter
from ..painting.scene import Scene
from ..painting.theme import CELL_COLOURS


def describe(painter: PuzzlePainter[Any], scene: Scene, place: Cell) -> str:
    words, (height, width) = [painter.describe(place)], painter.puzzle.shape
    if place[0] >= height or place[1] >= width:
        return words[0]
    note, clashes = scene.notes.get(place, NO_NOTE), scene.survey.clashes
    if scene.judged and clashes is not None and clashes[place]:
        words.append("clashes")
    if place in scene.changed:
        words.append("changed from your entry")
    if painter.puzzle.board[place] == EMPTY:
        for name, marks in (("corner", note.corner), ("centre", note.centre)):
            if marks:
                words.append(f"{name} marks {' '.join(map(str, marks))}")
    if note.colour:
        words.append(list(CELL_COLOURS)[note.colour - 1])
    return ", ".join(words)

"""One puzzle on paper: its title, its board, and the words below it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.printable import as_prose
from matrixpuzzles.session.notes import Note

from ..painting.canvas import Canvas
from ..painting.catalog import painter_for
from ..painting.layout import BoardLayout
from ..painting.painter import PuzzlePainter
from ..painting.scene import Scene
from ..painting.survey import BoardSurvey
from ..painting.theme import Theme
from ..painting.thumbnail import fit_into
from .legend import Paragraph, legend_of, needs_numbers
from .prose import PLAIN, TEXT, TextStyle, height_of, paint_paragraphs

BELOW_BOARD = 0.6 * TEXT
_MOST_WRITTEN = 250_000  # cells; a larger board is drawn as a heat map
_CELL = 64
_LARGEST_CELL = 160
_NARROWEST_CAPTIONS = 330
_LONGEST_TITLE = 200


@dataclass(frozen=True)
class Figure:
    """It keeps only measures, since a booklet may have thousands."""

    puzzle: MatrixPuzzle
    number: int
    title: str
    byline: str
    legend: Sequence[Paragraph]
    cell: int  # as it is drawn, before it is scaled
    bounds: QRectF  # of the board, likewise
    notes: Mapping[Cell, Note] = field(default_factory=dict)

    @classmethod
    def of(cls, puzzle: MatrixPuzzle, number: int, title: str, *, is_answer: bool) -> "Figure":
        drawer, about = painter_for(puzzle), puzzle.about
        byline = "" if is_answer else one_line(about.author)
        if not is_answer and about.level.lower() not in title.lower():
            title = f"{title} ({one_line(about.level)})" if title else one_line(about.level)
        legend = () if is_answer else legend_of(drawer)
        is_written = puzzle.board.size <= _MOST_WRITTEN
        cell = max(_CELL, 2 * ceil(drawer.legible_cell)) if is_written else 1
        bounds = _layout(drawer, cell, _scene(drawer)).bounds
        return cls(puzzle, number, title, byline, legend, cell, bounds)

    def scale(self, width: float, height: float) -> float:
        """Of the board, where it has so much room."""
        largest = _LARGEST_CELL / self.cell
        return min(width / self.bounds.width(), height / self.bounds.height(), largest)

    def head_height(self, width: float, style: TextStyle) -> float:
        words = style.height(self.title, width) + PLAIN.height(self.byline, width)
        return words + 0.3 * TEXT if words else 0

    def foot_height(self, width: float) -> float:
        return height_of(self.legend, width) + BELOW_BOARD if self.legend else 0


@dataclass(frozen=True)
class Place:
    """Where the parts of a figure go. Of `head` and `words` the height does not matter."""

    figure: Figure
    head: QRectF
    board: QRectF
    words: QRectF

    @property
    def cell(self) -> float:
        return self.figure.cell * self.board.width() / self.figure.bounds.width()

    def paint(self, painter: QPainter, style: TextStyle, theme: Theme) -> None:
        figure, (left, top, width) = self.figure, (self.head.x(), self.head.y(), self.head.width())
        painter.setPen(theme.ink)
        style.paint(painter, figure.title, left, top, width)
        PLAIN.paint(painter, figure.byline, left, top + style.height(figure.title, width), width)
        drawer = painter_for(figure.puzzle)
        scene = replace(_scene(drawer), notes=figure.notes)
        layout = _layout(drawer, figure.cell, scene)
        painter.save()
        fit_into(painter, layout.bounds, self.board)
        drawer.paint(Canvas(painter, layout, theme), scene)
        painter.restore()
        paint_paragraphs(painter, figure.legend, self.words, theme)


def figures_of(
    puzzles: Sequence[MatrixPuzzle], solutions: Sequence[MatrixPuzzle] | None
) -> tuple[list[Figure], list[Figure]]:
    """Those of the puzzles and those of the solutions, numbered alike if there are several."""
    if not puzzles:
        raise PuzzleError("there is no puzzle to draw")
    titles = [one_line(puzzle.about.title) for puzzle in puzzles]
    if len(puzzles) > 1:
        titles = [f"{n + 1}. {title or puzzles[n].label}" for n, title in enumerate(titles)]
    return (
        [Figure.of(each, n + 1, titles[n], is_answer=False) for n, each in enumerate(puzzles)],
        [Figure.of(s, n + 1, titles[n], is_answer=True) for n, s in enumerate(solutions or ())],
    )


def one_line(text: str) -> str:
    line = " ".join(as_prose(text).split())
    return line if len(line) <= _LONGEST_TITLE else f"{line[:_LONGEST_TITLE]}…"


def _scene(drawer: PuzzlePainter[MatrixPuzzle]) -> Scene:
    survey = BoardSurvey(solved=drawer.puzzle.is_solved, findings=drawer.puzzle.findings())
    return Scene(survey, numbered=needs_numbers(drawer), on_paper=True)


def _layout(drawer: PuzzlePainter[MatrixPuzzle], cell: int, scene: Scene) -> BoardLayout:
    return drawer.layout(cell, scene, max(cell * max(drawer.puzzle.shape), _NARROWEST_CAPTIONS))

"""Help's pages on the techniques, each made from its declaration."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QPalette

from matrixpuzzles.logic.lessons import Demonstration, Lesson, lessons
from matrixpuzzles.types.catalog import puzzle_type, puzzle_types

from ..painting.canvas import Canvas
from ..painting.catalog import painter_for
from ..painting.glyphs import legible
from ..painting.scene import Scene
from ..painting.theme import Theme
from ..painting.thumbnail import fit_into
from ..play.hint_drawing import drawing_of
from .page import Page, escaped

SCHEME = "technique"  # of a link to one's page. Without a name it leads to the list
_PICTURE = "example"
_WIDEST_CELL, _SIDE = 72, 378  # pixels


def list_page() -> Page:
    return Page("\n".join(_list()))


def lesson_page(lesson: Lesson) -> Page:
    return Page("\n".join(_lesson(lesson)), {_PICTURE: partial(_picture_of, lesson.shown)})


def _list() -> Iterator[str]:
    yield "# Techniques\n\nA hint takes the easiest technique that helps. Each has a page with"
    yield "an example, under the puzzles in which it is most at home. Many serve others too.\n"
    types = ["sudoku", *puzzle_types()]
    by_home = sorted(lessons().values(), key=lambda each: (types.index(each.home_type), each.home))
    for home, own in groupby(by_home, _home_of):
        yield f"## {escaped(home)}\n"
        for level, alike in groupby(own, lambda each: each.level):
            yield f"**{level.capitalize()}:** {' · '.join(map(_link_to, alike))}\n"


def _lesson(lesson: Lesson) -> Iterator[str]:
    yield f"# {escaped(lesson.name)}\n"
    yield f"{lesson.level.capitalize()}, rated about {lesson.rating:.1f} · "
    yield f"[All techniques]({SCHEME}:)\n"
    yield f"{escaped(lesson.about)}\n"
    yield f"![An example]({_PICTURE})\n"
    yield escaped(legible(lesson.shown.step.text))


def _picture_of(shown: Demonstration, palette: QPalette, scale: float) -> QImage:
    """The position as a hint draws it."""
    puzzle, candidates, step = shown
    drawer = painter_for(puzzle)
    scene = Scene(highlights=drawing_of(step, candidates), numbered=True, has_rules_beside=True)
    layout = drawer.layout(min(_WIDEST_CELL, _SIDE // max(puzzle.shape)), scene, _SIDE)
    size = layout.bounds.size()
    image = QImage((size * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        fit_into(painter, layout.bounds, QRectF(0, 0, size.width(), size.height()))
        drawer.paint(Canvas(painter, layout, Theme.of(palette)), scene)
    return image


def _home_of(lesson: Lesson) -> str:
    kind, variant = puzzle_type(lesson.home_type), lesson.home_variant
    return f"{variant.capitalize()} {kind.noun()}" if variant else kind.label


def _link_to(lesson: Lesson) -> str:
    address = bytes(QUrl.toPercentEncoding(lesson.name).data()).decode()
    unbroken = escaped(lesson.name).replace(" ", "\N{NO-BREAK SPACE}")
    return f"[{unbroken}]({SCHEME}:{address})"

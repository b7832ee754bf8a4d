"""Writes puzzles as PNG, SVG or PDF. It needs no display."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, sqrt
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from matrixpuzzles.errors import PuzzleError, quoted
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.storage import write_atomically

from ..painting.theme import Theme
from .figures import BELOW_BOARD, Figure, Place, figures_of, one_line
from .prose import TextStyle
from .sheets import HEADING, Design, Sheet, sheets_of

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_WIDTH, _BORDER = 600, 24  # of a figure in a picture, and around it
_TITLE = TextStyle(22, is_bold=True)
_SVG_FONTS = b'font-family="DejaVu Sans, Arial, sans-serif"'
_MOST_PIXELS = 50_000_000
_MOST_IN_A_PICTURE = 100
_MOST_UPRIGHT = 25  # columns
_PIXELS_PER_SVG_UNIT = 2


def write_pictures(
    puzzles: Sequence[MatrixPuzzle],
    path: Path,
    *,
    per_page: int = 1,
    solutions: Sequence[MatrixPuzzle] | None = None,
    heading: str = "",
    paper: str = "",
    asks_name: bool = False,
) -> None:
    """The suffix picks the format. A PDF has pages; in a PNG or an SVG all stand side by side."""
    suffix = path.suffix.lower()
    if suffix not in (*_POSTERS, ".pdf"):
        raise PuzzleError(f"{quoted(path.suffix)} is no picture: use .png, .svg, .pdf")
    _start_qt()
    if suffix == ".pdf":
        page = page_for(puzzles, per_page, paper)
        sheets = sheets_of(puzzles, solutions, Design(per_page, heading, asks_name), room_on(page))
        print_to_file(sheets, page, path)
    else:
        buffer = _open_buffer()
        _POSTERS[suffix](_Poster(puzzles, solutions, heading), buffer)
        write_atomically(path, bytes(buffer.data().data()))


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def svg_as_png(svg: str) -> bytes:
    """A drawing that is made without Qt, such as an experiment's plot, as a picture."""
    _start_qt()
    renderer, buffer = QSvgRenderer(svg.encode()), QBuffer()
    image = QImage(renderer.defaultSize() * _PIXELS_PER_SVG_UNIT, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        renderer.render(painter)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _start_qt() -> None:
    """Fonts need an application. Only where windows need a display must it do without one."""
    if QGuiApplication.instance() is None:
        has_own_fonts = sys.platform in ("win32", "darwin")
        QGuiApplication(["matrixpuzzles", *([] if has_own_fonts else ["-platform", "offscreen"])])


def paint_pages(
    sheets: Sequence[Sheet], device: QPagedPaintDevice, stop: Callable[[], bool] = lambda: False
) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise PuzzleError("the printer or the file cannot be opened")
    try:
        for number, sheet in enumerate(sheets):
            if stop():
                return
            if number:
                device.newPage()
            sheet.paint(painter, QRectF(0, 0, device.width(), device.height()), Theme.for_print())
    finally:
        painter.end()


def usual_paper() -> str:
    in_inches = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    return "letter" if in_inches else "a4"


def page_for(puzzles: Sequence[MatrixPuzzle], per_page: int, paper: str = "") -> QPageLayout:
    """On its side for wide boards, whose cells would otherwise be too small to write in."""
    shapes = (puzzle.shape for puzzle in puzzles)
    is_wide = all(columns > max(_MOST_UPRIGHT, 1.2 * rows) for rows, columns in shapes)
    turns = QPageLayout.Orientation
    turn = turns.Landscape if is_wide and min(per_page, len(puzzles)) == 1 else turns.Portrait
    size, margins = QPageSize(PAPERS[paper or usual_paper()]), QMarginsF(16, 16, 16, 14)
    return QPageLayout(size, turn, margins, QPageLayout.Unit.Millimeter)


def room_on(page: QPageLayout) -> QSizeF:
    return page.paintRect(QPageLayout.Unit.Point).size()


def print_to_file(
    sheets: Sequence[Sheet], page: QPageLayout, path: Path, stop: Callable[[], bool] = lambda: False
) -> None:
    """A PDF, whole or not at all. A printer would write straight over the old file."""
    buffer = _open_buffer()
    writer = QPdfWriter(buffer)
    writer.setCreator("Matrix Puzzles")
    titles = (one_line(each.figure.puzzle.about.title) for each in sheets[0].places)
    writer.setTitle(sheets[0].heading or next(titles, ""))
    writer.setPageLayout(page)
    paint_pages(sheets, writer, stop)
    if not stop():
        write_atomically(path, bytes(buffer.data().data()))


class _Poster:
    """All the figures on one sheet that is as large as they need."""

    def __init__(
        self,
        puzzles: Sequence[MatrixPuzzle],
        solutions: Sequence[MatrixPuzzle] | None,
        heading: str,
    ) -> None:
        if len(puzzles) + len(solutions or ()) > _MOST_IN_A_PICTURE:
            raise PuzzleError(f"a picture holds {_MOST_IN_A_PICTURE} puzzles at most: write a PDF")
        self.figures, answers = figures_of(puzzles, solutions)
        self.figures += [replace(a, title=f"Solution: {a.title}".strip(": ")) for a in answers]
        self._across, self._heading = ceil(sqrt(len(self.figures))), one_line(heading)
        tallest = max(_board_of(each).bottom() + each.foot_height(_WIDTH) for each in self.figures)
        self._step = _WIDTH + 2 * _BORDER, tallest + 2 * _BORDER
        width, down = self._across * self._step[0], ceil(len(self.figures) / self._across)
        self._top = HEADING.height(self._heading, width - 2 * _BORDER) + _BORDER * bool(heading)
        self.bounds = QRectF(0, 0, width, self._top + down * self._step[1])

    def paint(self, painter: QPainter) -> None:
        theme = Theme.for_print()
        painter.fillRect(self.bounds.adjusted(0, 0, 1, 1), theme.paper)
        painter.setPen(theme.ink)
        HEADING.paint(painter, self._heading, _BORDER, _BORDER, self.bounds.width() - 2 * _BORDER)
        for index, figure in enumerate(self.figures):
            row, column = divmod(index, self._across)
            left, top = column * self._step[0] + _BORDER, self._top + row * self._step[1] + _BORDER
            board = _board_of(figure).translated(left, top)
            words = QRectF(left, board.bottom() + BELOW_BOARD, _WIDTH, 0)
            Place(figure, QRectF(left, top, _WIDTH, 0), board, words).paint(painter, _TITLE, theme)


def _board_of(figure: Figure) -> QRectF:
    height = figure.bounds.height() * figure.scale(_WIDTH, _WIDTH)
    return QRectF(0, figure.head_height(_WIDTH, _TITLE), _WIDTH, height)


def _write_png(poster: _Poster, buffer: QBuffer) -> None:
    needs = (min(0.7, 32 / each.cell + 0.3) / each.scale(_WIDTH, _WIDTH) for each in poster.figures)
    wanted = max(2, *needs)
    scale = min(wanted, sqrt(_MOST_PIXELS / poster.bounds.width() / poster.bounds.height()))
    image = QImage((poster.bounds.size() * scale).toSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        poster.paint(painter)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes; Qt wants text


def _write_svg(poster: _Poster, buffer: QBuffer) -> None:
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(poster.bounds.size().toSize())
    generator.setViewBox(poster.bounds)
    generator.setResolution(96)
    generator.setTitle(poster.figures[0].puzzle.label)
    generator.setDescription("Made with Matrix Puzzles")
    with QPainter(generator) as painter:
        poster.paint(painter)
    # Qt names only this system's font, and a browser that lacks it would fall back on a serif.
    svg = re.sub(rb'font-family="[^"]*"', _SVG_FONTS, bytes(buffer.data().data()))
    buffer.close()
    buffer.setData(svg)


_POSTERS = {".png": _write_png, ".svg": _write_svg}

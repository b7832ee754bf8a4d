"""Lays puzzles out on numbered pages, with each instruction once a page and the answers last."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from math import ceil, inf

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.limits import PER_PAGE
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.notes import Note

from ..painting.theme import Theme
from ..painting.thumbnail import fit_into
from .arranging import arranged, breadth
from .figures import Figure, Place, figures_of, one_line
from .legend import Paragraph
from .prose import PLAIN, TEXT, TextStyle, first_within, height_of, paint_paragraphs

HEADING = TextStyle(24, is_bold=True)
_FOOTER = 2.2 * TEXT
_NAME_LINE = 3.0 * TEXT
_MOST_SHARED, _MOST_BELOW = 0.35, 0.45  # shares of the page, for words
_MOST_SHRUNK = 0.6  # words may leave the boards this share of their side,
_ROOMY_CELL = 24  # or less while a cell has so many points
_ANSWERS_PER_PAGE = {10: 12, 16: 6, 25: 4}  # up to each side
_GOES_ON = Paragraph("The instructions continue on the next page.")
_OVERLEAF = Paragraph("More instructions are on the next page.")


@dataclass(frozen=True)
class Design:
    per_page: int = 1
    heading: str = ""
    asks_name: bool = False  # whether the first page has lines for a name and a date
    notes: Mapping[Cell, Note] = field(default_factory=dict)  # a player's, on the first puzzle


@dataclass(frozen=True)
class Sheet:
    """One page, in units of which its plain text is `TEXT` high."""

    points: float  # of that text
    size: QSizeF
    heading: str
    asks_name: bool = False
    words: Sequence[Paragraph] = ()  # above the puzzles
    places: Sequence[Place] = ()
    footer: str = ""
    has_answers: bool = False

    @classmethod
    def blank(cls, paper: QSizeF, count: int, heading: str, asks_name: bool = False) -> "Sheet":
        """For so many puzzles. `paper` is in points, less the margins."""
        points = 11 if count <= 2 else 10 if count <= 6 else 9
        return cls(points, paper * (TEXT / points), heading, asks_name)

    def holding(self, figures: Sequence[Figure]) -> "Sheet":
        return replace(self, places=arranged(figures, self.room, self.title_style))

    @property
    def title_style(self) -> TextStyle:
        return TextStyle(TEXT + 2 * (self.points > 9) + 2 * (self.points > 10), is_bold=True)

    @property
    def smallest_cell(self) -> float:
        """In points."""
        return min((place.cell * self.points / TEXT for place in self.places), default=inf)

    @property
    def _words_top(self) -> float:
        heading = HEADING.height(self.heading, self.size.width())
        return _NAME_LINE * self.asks_name + (heading + TEXT if heading else 0)

    @property
    def room(self) -> QRectF:
        """What the heading, the words and the footer leave."""
        width = self.size.width()
        top = self._words_top + height_of(self.words, width) + 0.5 * TEXT * bool(self.words)
        return QRectF(0, top, width, self.size.height() - top - _FOOTER)

    def paint(self, painter: QPainter, page: QRectF, theme: Theme) -> None:
        width, height = self.size.width(), self.size.height()
        painter.save()
        painter.setFont(PLAIN.font)
        fit_into(painter, QRectF(0, 0, width, height), page)
        painter.setPen(QPen(theme.ink, 0.8))
        if self.asks_name:
            for word, left, right in (("Name", 0, 0.62), ("Date", 0.66, 1)):
                PLAIN.paint(painter, word, left * width, 0.5 * TEXT, width / 4)
                start, level = left * width + 3.4 * TEXT, 1.5 * TEXT
                painter.drawLine(QLineF(start, level, right * width, level))
        if self.heading:
            HEADING.paint(painter, self.heading, 0, _NAME_LINE * self.asks_name, width)
            level = self._words_top - 0.7 * TEXT
            painter.drawLine(QLineF(0, level, width, level))
        paint_paragraphs(painter, self.words, QRectF(0, self._words_top, width, 0), theme)
        for place in self.places:
            place.paint(painter, self.title_style, theme)
        painter.setPen(theme.ink)
        painter.setFont(PLAIN.font)
        foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(QRectF(0, 0, width, height), foot, self.footer)
        painter.restore()


def sheets_of(
    puzzles: Sequence[MatrixPuzzle],
    solutions: Sequence[MatrixPuzzle] | None,
    design: Design,
    paper: QSizeF,
) -> list[Sheet]:
    """`paper` is in points, less the margins."""
    per_page, heading = design.per_page, one_line(design.heading)
    if not 1 <= per_page <= PER_PAGE:
        raise PuzzleError(f"a page holds 1 to {PER_PAGE} puzzles, not {per_page}")
    figures, answers = figures_of(puzzles, solutions)
    figures[0] = replace(figures[0], notes=design.notes)
    sheets: list[Sheet] = []
    for group in _split(figures, per_page):
        blank = Sheet.blank(paper, len(group), heading, design.asks_name and not sheets)
        sheets += _explained(blank, group)
    word = "Solutions" if len(answers) > 1 else "Solution"
    for group in _split(answers, _answers_per_page(answers, per_page)):
        blank = Sheet.blank(paper, len(group), f"{heading}: {word}" if heading else word)
        sheets.append(replace(blank.holding(group), has_answers=True))
    if len(sheets) == len(puzzles) == 1 and not heading:
        return sheets
    return [replace(each, footer=f"Page {n} of {len(sheets)}") for n, each in enumerate(sheets, 1)]


def _split(figures: list[Figure], count: int) -> Iterator[list[Figure]]:
    return (figures[start : start + count] for start in range(0, len(figures), count))


def _answers_per_page(answers: list[Figure], per_page: int) -> int:
    """Nobody writes in them, so they may be small. Their pages get equal shares."""
    if not answers:
        return per_page
    side = max(max(each.puzzle.shape) for each in answers)
    most = max(per_page, 1, *(count for up_to, count in _ANSWERS_PER_PAGE.items() if side <= up_to))
    return ceil(len(answers) / ceil(len(answers) / most))


def _explained(sheet: Sheet, figures: list[Figure]) -> Iterator[Sheet]:
    """The page, and after it the words that would have made its boards too small."""
    sheet, figures = _with_shared_words(sheet, figures)
    page, rest = _one_alone(sheet, figures[0]) if len(figures) == 1 else _several(sheet, figures)
    yield page
    blank = replace(sheet, asks_name=False, words=())
    while rest:
        words = first_within(rest, blank.room.width(), blank.room.height()) or rest[:1]
        if words[-1].is_title and len(words) > 1:
            words = words[:-1]
        yield replace(blank, words=words)
        rest = rest[len(words) :]


def _one_alone(sheet: Sheet, figure: Figure) -> tuple[Sheet, Sequence[Paragraph]]:
    kept = first_within(figure.legend, sheet.room.width(), _MOST_BELOW * sheet.room.height())
    rest = figure.legend[len(kept) :]
    return sheet.holding([replace(figure, legend=[*kept, _GOES_ON]) if rest else figure]), rest


def _several(sheet: Sheet, figures: list[Figure]) -> tuple[Sheet, Sequence[Paragraph]]:
    page, explained = sheet.holding(figures), [each for each in figures if each.legend]
    if not explained or page.smallest_cell >= _ROOMY_CELL:
        return page, ()
    pointing = replace(sheet, words=[*sheet.words, _OVERLEAF])
    bare = pointing.holding([replace(each, legend=()) for each in figures])
    if breadth(page.places) >= _MOST_SHRUNK * breadth(bare.places):
        return page, ()
    titled = ([Paragraph(each.title, is_title=True), *each.legend] for each in explained)
    return bare, list(chain.from_iterable(titled))


def _with_shared_words(sheet: Sheet, figures: list[Figure]) -> tuple[Sheet, list[Figure]]:
    """What several puzzles need goes to the top, with their numbers unless it is for all."""
    users: dict[Paragraph, list[int]] = defaultdict(list)
    for figure in figures:
        for paragraph in dict.fromkeys(each for each in figure.legend if each.is_general):
            users[paragraph].append(figure.number)
    shared = {
        each: each if len(numbers) == len(figures) else _addressed(each, numbers)
        for each, numbers in users.items()
        if len(numbers) > 1
    }
    words = first_within(shared.values(), sheet.size.width(), _MOST_SHARED * sheet.size.height())
    said = list(shared)[: len(words)]
    return replace(sheet, words=words), [
        replace(figure, legend=[each for each in figure.legend if each not in said])
        for figure in figures
    ]


def _addressed(paragraph: Paragraph, numbers: list[int]) -> Paragraph:
    names = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        names += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return replace(paragraph, text=f"Puzzles {', '.join(names)}: {paragraph.text}")

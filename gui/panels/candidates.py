"""What each cell can take: on the board, with a key to its marks, and in words for one cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from matrixpuzzles.model.cells import Cell, cell_name
from matrixpuzzles.model.units import Unit
from matrixpuzzles.search.analysis import Prospect, Prospects
from matrixpuzzles.search.analysis.prospects import FEW

from ..board.view import BoardView
from ..document import as_sentence
from ..painting.canvas import Canvas
from ..painting.highlight import Highlight, Tone
from ..painting.layers.candidates import Numeral
from ..painting.layout import BoardLayout
from ..painting.theme import Theme
from ..widgets import label
from ..work.checking import BackgroundCheck, Start

_MOST_NAMED = 12  # values
_MARKS: dict[str, Callable[[Numeral], None]] = {
    "in a solution": Numeral.plain,
    "forced": Numeral.forced,
    "not known yet": Numeral.doubted,
    "leaves just one": Numeral.circled,
    "ruled out": lambda _: None,
    "leaves 3": lambda numeral: numeral.counted(3),
}


@dataclass(frozen=True)
class Outlook:
    text: str = ""
    cells: Mapping[Cell, Prospect] = field(default_factory=dict)
    marks: Sequence[Highlight] = ()


class CandidateLegend(QWidget):
    """Each kind of mark, drawn as on the board, with its meaning."""

    def __init__(self) -> None:
        super().__init__()
        self._line = 1.35 * self.fontMetrics().lineSpacing()
        widths = [self.fontMetrics().horizontalAdvance(meaning) for meaning in _MARKS]
        self._column = max(widths[::2]) + 1.9 * self._line
        width = self._column + max(widths[1::2]) + 1.2 * self._line
        self.setMinimumSize(round(width), round(len(_MARKS) / 2 * self._line))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = Theme.of(self.palette()), self._line
        with QPainter(self) as painter:
            canvas = Canvas(painter, BoardLayout.whole((1, 1), line, QMarginsF()), theme)
            for index, (meaning, paint) in enumerate(_MARKS.items()):
                place = QRectF(index % 2 * self._column, index // 2 * line, line, line)
                canvas.tile(place.adjusted(0, 1, 0, -1), 3, theme.paper)
                paint(Numeral(canvas, "5", place, 0.66 * line, theme.good))
                painter.setFont(self.font())
                painter.setPen(theme.muted)
                words = place.adjusted(1.2 * line, 0, self.width(), 0)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, meaning)


class PossibleValues(QWidget):
    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board, self._outlook = board, Outlook()
        self.check = BackgroundCheck(Prospects, _look_at, self, Start.AT_ONCE)
        self.note, self.current, self._key = label(role="muted"), label(), CandidateLegend()
        self.current.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.current.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(6)
        for widget in (label("Candidates", "heading"), self._key, self.note, self.current):
            layout.addWidget(widget)
        self.check.changed.connect(self._show)
        board.selection_changed.connect(self._show_current)

    def _show(self) -> None:
        check = self.check
        self._outlook = check.seen or Outlook()
        waiting = "not looked at yet" if check.gave_up else "looking…"
        self._board.set_highlight("possible values", *self._outlook.marks)
        self.note.setText(as_sentence(check.refusal or self._outlook.text or waiting))
        self._key.setVisible(not check.refusal)
        self._show_current()
        self.setVisible(check.is_following)

    def _show_current(self) -> None:
        cell = self._board.current
        prospect = self._outlook.cells.get(cell)
        words = _in_words(cell, prospect, self._board.puzzle.unit) if prospect else ()
        self.current.setText(" ".join(words))


def _look_at(job: Prospects) -> Outlook:
    cells = job.by_cell
    forced = {cell for cell, each in cells.items() if each.is_forced}
    marks = Highlight(
        Tone.GOOD,
        candidates={cell: sorted(each.seen + each.doubtful) for cell, each in cells.items()},
        doubted={cell: frozenset(each.doubtful) for cell, each in cells.items()},
        counts={
            cell: {value: count for value, count in each.counts.items() if count <= FEW}
            for cell, each in cells.items()
        },
        forced=forced,
    )
    text = job.text
    if len(job.settled) == len(cells) and any(job.possible.values()):
        text += f", {len(forced) or 'none'} forced"
        text += "" if job.done else "; some counts are not known yet"
    return Outlook(text, cells, [marks])


def _in_words(cell: Cell, prospect: Prospect, unit: Unit) -> Iterator[str]:
    name, counts = cell_name(cell), prospect.counts
    if prospect.is_forced:
        yield f"{name} must be {unit.text(prospect.seen[0])}."
    elif counts:
        fewest_first = sorted(counts, key=counts.__getitem__)
        left = [
            f"{unit.text(value)}\N{NO-BREAK SPACE}leaves\N{NO-BREAK SPACE}{counts[value]:,}"
            for value in fewest_first
        ]
        left[0] += " solution" + "s" * (counts[fewest_first[0]] > 1)
        yield f"In {name}, {_listed(left)}."
        if rest := [value for value in prospect.seen if value not in counts]:
            yield f"It can also be {_listed([*map(unit.text, rest)])}."
    elif prospect.seen:
        yield f"{name} can be {_listed([*map(unit.text, prospect.seen)])}."
    elif not prospect.doubtful:
        yield f"No value fits {name}."
    if prospect.doubtful:
        where = "" if prospect.seen else f" for {name}"
        yield f"Not known yet{where}: {_listed([*map(unit.text, prospect.doubtful)])}."


def _listed(things: Sequence[object]) -> str:
    more = len(things) - _MOST_NAMED
    return ", ".join(map(str, things[:_MOST_NAMED])) + f" and {more:,} more" * (more > 0)

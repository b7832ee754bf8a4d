"""All that a painter works out before it paints: the drawings, the measures and the words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QMarginsF

from matrixpuzzles.model.cells import Cell, Origin, Shape, cell_name
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.looks import Look
from matrixpuzzles.model.rules.rule import Rule, RuleKind
from matrixpuzzles.model.rules.visibility import looks_among
from matrixpuzzles.model.wording import caption_of

from .canvas import DIGIT_WIDTH, SMALLEST_TEXT
from .layers import edges, highlights
from .layers.captions import footer_for
from .layers.edges import Caption, Urgency
from .layout import BORDER_ROOM, BoardLayout
from .looks import drawn, outside_clue
from .looks.catalog import drawings_of, fit_together
from .looks.drawing import Drawing, Layer
from .looks.outside_clue import OutsideClueDrawing
from .scene import Scene
from .theme import Theme

P = TypeVar("P", bound=MatrixPuzzle)

_SMALLEST_CELL = 16
_LONGEST_CAPTION = 160
_HEAT_MAP = "Heat map: double-click to read it"
_ORIGIN_WORDS = {
    Origin.PINNED: "pinned",
    Origin.ENTERED: "entered",
    Origin.PLACED: "placed by the solver",
}


class BoardPlan(Generic[P]):
    """The part of `PuzzlePainter` that needs no canvas."""

    gap: ClassVar[float] = 0  # the share of a cell that is left around its box, on each side
    holes_key: ClassVar[str] = "Hatched squares stay empty."  # for a printed sheet

    def __init__(self, puzzle: P) -> None:
        self.puzzle = puzzle

    # Rules

    def looks_of(self, rule: Rule) -> Iterator[Look]:
        """How to draw a rule. The first look that can show it is taken; with none it is named."""
        yield from filter(None, [self.own_looks.get(rule), self.usual_looks.get(rule.kind)])

    @cached_property
    def usual_looks(self) -> dict[RuleKind, Look]:
        return looks_among(self.puzzle.active_rules)

    @cached_property
    def own_looks(self) -> dict[Rule, Look]:
        return self.puzzle.own_looks()

    @cached_property
    def _geometry(self) -> Geometry:
        return self.puzzle.geometry

    @cached_property
    def drawings(self) -> list[Drawing[Any]]:
        rules, geometry = self.puzzle.active_rules, self._geometry
        made = [each for rule in rules for each in drawings_of(rule, self.looks_of(rule), geometry)]
        fit_together(made)
        return made

    @cached_property
    def outside_clues(self) -> list[OutsideClueDrawing]:
        clues = [each for each in self.drawings if isinstance(each, OutsideClueDrawing)]
        outside_clue.arrange(clues)
        return clues

    @cached_property
    def named_rules(self) -> list[Rule]:
        """Those that need words, since no drawing tells all about them."""
        drawn = {each.rule for each in self.drawings if each.tells_all and not each.rule.each}
        return [rule for rule in self.puzzle.active_rules if not (rule in drawn or rule.drawing)]

    @cached_property
    def lined_cells(self) -> set[Cell]:
        """Those that a line runs through."""
        lines = (d for d in self.drawings if d.layer in (Layer.BROAD_LINES, Layer.FINE_LINES))
        return {cell for line in lines for cell in line.rule.cells}

    # Measures

    @cached_property
    def characters(self) -> int:
        """The length of the longest text in a cell."""
        return self.puzzle.unit.width(*self.puzzle.domain.span)

    def text_size(self, cell: float) -> float:
        return (
            (1 - 2 * self.gap)
            * cell
            * min(
                0.5 if self.marks_top or self.characters > 1 else 0.58,
                0.86 / (DIGIT_WIDTH * (self.characters + 0.25)),
            )
        )

    @cached_property
    def marks_top(self) -> float:
        """The share of a cell, from its top, that pencil marks leave free."""
        return 0.18 if any(each.takes_corner for each in self.drawings) else 0.0

    @property
    def legible_cell(self) -> float:
        """Smaller cells than this make a heat map. Text sizes are rounded to whole pixels."""
        return max(_SMALLEST_CELL, (SMALLEST_TEXT - 0.45) / self.text_size(1))

    @cached_property
    def _has_sums(self) -> bool:
        return bool(self.puzzle.lines())

    @cached_property
    def _sum_digits(self) -> int:
        domain = self.puzzle.domain
        return self.puzzle.unit.width(
            0, (abs(domain.low) + abs(domain.high)) * self.puzzle.size // 2
        )

    def layout(self, cell: float, scene: Scene, width: float) -> BoardLayout:
        """The whole board and all around it, on a surface that gives captions so much width."""
        texts = [each.text for each in self._footer(cell, scene, Theme.for_print())]
        is_legible = cell >= self.legible_cell
        return replace(
            BoardLayout.whole(self.puzzle.shape, cell, self.margins(cell, scene), self.rim),
            gap=round(self.gap * cell) if is_legible else 0,
            clues=_wider(self.clue_margins(cell), self._drawn_on * round(cell))
            if is_legible
            else QMarginsF(),
            footer=footer_for(texts, cell, width),
        )

    def with_room_for_clues(self, layout: BoardLayout) -> BoardLayout:
        """With what outside clues bring: margins, and lettered numbers."""
        cell, numbers = layout.cell, self._number_margins(layout.cell, is_lettered=True)
        return replace(
            layout,
            margins=QMarginsF(_wider(layout.margins, numbers).toMargins()),
            clues=outside_clue.margins_for(self.outside_clues, cell, all_round=True),
        )

    @cached_property
    def rim(self) -> Shape:
        """Whether the type draws a row of its own above the board, and a column left of it."""
        return 0, 0

    @property
    def has_holes(self) -> bool:
        """Whether any are drawn, if only in the rim."""
        return self.puzzle.has_holes or any(self.rim)

    def margins(self, cell: float, scene: Scene) -> QMarginsF:
        """The room that `paint_headers` and `paint_edges` need."""
        margins = QMarginsF() + BORDER_ROOM
        if scene.numbered:
            is_lettered = edges.is_lettered(self.clue_margins(cell))
            margins = _wider(margins, self._number_margins(cell, is_lettered))
        return QMarginsF(_wider(margins, self.edge_margins(cell, scene)).toMargins())

    def _number_margins(self, cell: float, is_lettered: bool) -> QMarginsF:
        size, characters = edges.number_size(cell), len(str(self.puzzle.shape[0])) + is_lettered
        return QMarginsF(characters * DIGIT_WIDTH * size + 9, 1.8 * size, 0, 0)

    def clue_margins(self, cell: float) -> QMarginsF:
        """The room for outside clues."""
        return outside_clue.margins_for(self.outside_clues, cell)

    @cached_property
    def _drawn_on(self) -> QMarginsF:
        return drawn.sides_of([d for d in self.drawings if isinstance(d, drawn.DrawnDrawing)])

    def edge_margins(self, cell: float, scene: Scene) -> QMarginsF:
        """The room that `paint_edges` needs."""
        if scene.on_paper or not (scene.numbered and self._has_sums):
            return QMarginsF()
        if cell < self.legible_cell:
            return QMarginsF(0, edges.STRIP, edges.STRIP, edges.STRIP)
        return edges.sum_margins(cell, self._sum_digits)

    # Words

    def describe(self, cell: Cell) -> str:
        """A place in words, for the status bar and for screen readers."""
        value = self.puzzle.held(cell)
        if value is None:
            return f"{cell_name(cell)}: {'hole' if self.puzzle.hole_mask[cell] else 'empty'}"
        said = self.puzzle.unit.text(value)
        return f"{cell_name(cell)}: {said}, {_ORIGIN_WORDS[self.puzzle.origin(*cell)]}"

    def value_text(self, cell: Cell) -> str:
        """What a cell's value looks like while it is dragged."""
        value = self.puzzle.held(cell)
        return "" if value is None else self.puzzle.unit.text(value)

    def instructions(self) -> str:
        """The first thing that a printed sheet says."""
        return self.puzzle.task()

    @cached_property
    def _names(self) -> list[str]:
        names, half = map(caption_of, self.named_rules), _LONGEST_CAPTION // 2
        return [n if len(n) <= _LONGEST_CAPTION else f"{n[:half]}…{n[-half:]}" for n in names]

    def captions(self, scene: Scene, theme: Theme) -> list[Caption]:
        captions, muted = [], theme.muted
        if not scene.states_rules:
            for rule, name in zip(self.named_rules, self._names, strict=True):
                lit = highlights.colour_of(scene, theme, rule)
                urgency = Urgency.LIT if lit else _urgency_of(rule, scene.cursor)
                captions.append(Caption(name, lit or muted, urgency))
        return captions

    def _footer(self, cell: float, scene: Scene, theme: Theme) -> list[Caption]:
        if not scene.captioned:
            return []
        is_heat_map = scene.numbered and not scene.on_paper and cell < self.legible_cell
        return [*self.captions(scene, theme), *[Caption(_HEAT_MAP, theme.muted)] * is_heat_map]


def _wider(first: QMarginsF, second: QMarginsF) -> QMarginsF:
    return QMarginsF(
        max(first.left(), second.left()),
        max(first.top(), second.top()),
        max(first.right(), second.right()),
        max(first.bottom(), second.bottom()),
    )


def _urgency_of(rule: Rule, cursor: Cell | None) -> Urgency:
    if not rule.indices.size:
        return Urgency.EVERYWHERE
    is_near = cursor is not None and cursor[0] * rule.shape[1] + cursor[1] in rule.indices
    return Urgency.AT_THE_CURSOR if is_near else Urgency.ELSEWHERE

"""Paints regions by hand. They become the puzzle's as soon as it can take them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtGui import QMouseEvent

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import HOLE, Board, Cell, cells_in, in_words
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.geometry import NO_REGION
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.session.moves import Draft

from ..board.cell_text import is_hole
from ..board.hand import Deed, Keystroke, Tool
from ..board.state import first_cell
from ..board.view import BoardView
from ..document import as_sentence
from ..painting.highlight import Highlight
from .keys import ENTER, ERASE, LEFT, trace_to, traced_cell
from .writing import put_rule

_NONE = -1  # the region of a cell that is in none


class RegionTool(Tool):
    """Each stroke is a step of undo, unless the puzzle refuses it: then it waits for the next.

    `report` is called when its `status` may have changed. Without one it speaks for itself.
    """

    prompt = "Drag over each region (or Shift+arrows, then Enter)."

    def __init__(
        self, view: BoardView, declared: ClueTool, report: Callable[[], None] | None = None
    ) -> None:
        self._view, self._kind, self.label = view, declared.kinds[0], declared.label
        self._report = report
        self.is_free = not view.puzzle.is_latin  # whether regions may have any sizes, and gaps
        self._taken = self._regions = _present_regions(view.puzzle)
        self._holes, self._brush, self._refusal = view.puzzle.hole_mask, _NONE, ""
        self._end: Cell = (0, 0)  # of the stroke so far

    @property
    def is_in_force(self) -> bool:
        """Whether the puzzle has all that was painted."""
        return _are_alike(self._regions, self._taken)

    @property
    def is_idle(self) -> bool:
        return self.is_in_force and self._view.selection.count <= 1

    @property
    def is_done(self) -> bool:
        return not self._bare(self._taken)

    @property
    def status(self) -> str:
        if self.is_in_force:
            return self._census(self._regions)
        return f"Not in force yet. {self._unevenness() or self._refusal}"

    def highlights(self) -> list[Highlight]:
        return [Highlight(regions=self._regions)]

    def clue_names(self) -> dict[Rule, str]:
        puzzle = self._view.puzzle
        rule = puzzle.rule(self._kind.name)
        return {rule: self._census(_present_regions(puzzle)).rstrip(".")} if rule else {}

    def pick_up(self) -> None:
        self.follow()

    def follow(self) -> None:
        """Follow a change from elsewhere, such as Undo or a new hole."""
        puzzle = self._view.puzzle
        present, waiting = _present_regions(puzzle), self._regions
        if np.array_equal(puzzle.hole_mask, self._holes) and _are_alike(present, self._taken):
            return
        is_new = not _are_alike(present, np.where(puzzle.hole_mask, _NONE, self._taken))
        self._taken, self._holes = present, puzzle.hole_mask
        self._regions = present if is_new else np.where(self._holes, _NONE, waiting)
        if self._report:
            self._report()

    # Input

    def press(self, event: QMouseEvent, is_held: bool) -> bool:
        layout, paints = self._view.board_layout(), event.button() is LEFT
        if not (is_held and layout.frame.contains(event.position()) and (paints or self.is_free)):
            return False
        cell = layout.cell_at(event.position())
        self._brush = self._region_of([cell]) if paints else _NONE
        self.drag(cell)
        return True

    def drag(self, cell: Cell) -> None:
        self._end = cell
        self._give([cell], self._brush)

    def release(self) -> None:
        self._view.go_to(self._end)
        self._offer()

    def deed_for(self, stroke: Keystroke, is_held: bool) -> Deed | None:
        view = self._view
        if not is_held or stroke.is_command:
            return None
        if cell := traced_cell(view, stroke):
            return partial(trace_to, view, cell)
        if is_hole(view.puzzle, stroke.text):
            return view.editor.toggle_holes
        if stroke.key in ENTER:
            return self._paint_trace
        return self.erase if stroke.key in ERASE and self.is_free else None

    # Painting

    def make_new(self) -> None:
        self._give_selection(self._region_of([]))

    def join(self) -> None:
        self._give_selection(self._region_of(self._view.selection.cells()))

    def erase(self) -> None:
        self._give_selection(_NONE)

    def _paint_trace(self) -> None:
        """As a drag along the selection would. The cursor goes on to the first bare cell."""
        view, cells = self._view, self._view.selection.cells()
        self._give(cells, self._region_of(cells[:1]))
        view.go_to(next(iter(self._bare(self._regions)), view.current))
        self._offer()

    def _give_selection(self, region: int) -> None:
        self._give(self._view.selection.cells(), region)
        self._offer()
        self._view.setFocus()

    def _region_of(self, cells: list[Cell]) -> int:
        """The first region that the cells are in, or else the lowest number that is free."""
        held = (int(self._regions[cell]) for cell in cells if self._regions[cell] != _NONE)
        free = np.setdiff1d(np.arange(self._regions.max() + 2), self._regions)
        return next(held, int(free[0]))

    def _give(self, cells: list[Cell], region: int) -> None:
        self._regions = self._regions.copy()
        for cell in cells:
            self._regions[cell] = _NONE if self._holes[cell] else region
        self._view.viewport().update()

    def _offer(self) -> None:
        self._refusal, before, was_done = "", self._taken, self.is_done
        if not (self.is_in_force or self._unevenness()):
            self._taken = self._regions
            try:
                self._view.editor.attempt(f"Paint {self.label.lower()}", self._write)
            except PuzzleError as error:
                self._taken, self._refusal = before, as_sentence(str(error))
        if self._report:
            self._report()
        elif not self.is_in_force:
            self._view.message.emit(self.status)
        elif self.is_done and not was_done:
            self._view.hand.let_go_of(self)
            self._view.go_to(first_cell(self._view.session))
            self._view.remark.emit(f"{self.status} Every cell is in one: now type the givens.")

    def _write(self, draft: Draft) -> None:
        """Blank labels stay only if another rule needs them."""
        labels = self._labels()
        put_rule(draft.puzzle, text := f"{self._kind.name} {','.join(labels)}")
        if set(labels) <= {HOLE, NO_REGION}:
            with suppress(PuzzleError):
                draft.puzzle.remove_rule(text)

    def _labels(self) -> list[str]:
        names = np.where(self._regions == _NONE, NO_REGION, (self._regions + 1).astype(str))
        return list(map(str, np.where(self._holes, HOLE, names).flat))

    # Words

    def _bare(self, regions: Board) -> tuple[Cell, ...]:
        return cells_in((regions == _NONE) & ~self._view.puzzle.hole_mask)

    def _census(self, numbers: Board) -> str:
        count, bare = np.unique(numbers[numbers != _NONE]).size, len(self._bare(numbers))
        regions = {0: "No regions yet", 1: "1 region"}.get(count, f"{count:,} regions")
        rest = f", and {bare:,} {'cell' if bare == 1 else 'cells'} in none"
        return f"{regions}{rest if count and bare else ''}."

    def _unevenness(self) -> str:
        if self.is_free:
            return ""
        wanted = self._regions.shape[1]
        sizes = enumerate(np.bincount(self._regions.ravel()), 1)
        wrong = [f"region {name} has {size}" for name, size in sizes if size not in (0, wanted)]
        return f"Each region needs {wanted} cells, but {in_words(wrong)}." if wrong else ""


def _are_alike(first: Board, second: Board) -> bool:
    """Whether they part the cells in one way, whatever the regions' numbers."""
    pairs = np.unique(first * (second.max() + 2) + second).size
    is_renaming = pairs == np.unique(first).size == np.unique(second).size
    return is_renaming and np.array_equal(first == _NONE, second == _NONE)


def _present_regions(puzzle: MatrixPuzzle) -> Board:
    """Its regions, else its boxes. Where every cell must be in one, the rows are a start."""
    geometry, regions = puzzle.geometry, np.full(puzzle.shape, _NONE, dtype=np.int64)
    group = "region" if geometry.labels else "box" if geometry.box else "row"
    families = geometry.each(group) if group != "row" or puzzle.is_latin else []
    members = [cells for family in families for cells in family.indices]
    names = [geometry.labels[cells[0]] if geometry.labels else "" for cells in members]
    keeps_names = set(names) <= set(map(str, range(1, regions.size + 2)))
    for place, (name, cells) in enumerate(zip(names, members, strict=True)):
        regions.flat[cells] = int(name) - 1 if keeps_names else place
    return regions

"""The commands that change the selected cells. Each is one step of undo."""

from collections.abc import Callable, Mapping

import numpy as np

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import EMPTY, Cell, Mask, Origin, cell_name
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.session.moves import Draft

from . import cell_text, holes, notes
from .impossible_clues import new_fault
from .own_numbers import OwnNumbers
from .state import BoardState, InputMode

_ONE_BY_ONE = 10_000  # the most cells to work through singly
_LAYERS = ((InputMode.CORNER, InputMode.CENTRE), (InputMode.COLOUR,))  # of notes, from the top


class Editor:
    def __init__(self, view: BoardState) -> None:
        self._view = view
        self.own_numbers = OwnNumbers()
        self.choice = 1  # where cells are chosen rather than filled: the bit that `choose` flips

    def edit(self, label: str, change: Callable[[Draft], object]) -> bool:
        """Make any change. A refusal becomes the board's message."""
        try:
            self.attempt(label, change)
        except PuzzleError as error:
            self._view.message.emit(str(error))
            return False
        return True

    def attempt(self, label: str, change: Callable[[Draft], object]) -> None:
        """Like `edit`, for a caller that shows the PuzzleError itself."""
        self._view.prepare_edit()
        with self._view.session.edit(label) as draft:
            change(draft)

    @property
    def origin(self) -> Origin:
        pins = self._view.typing_pins and not self._view.session.playing
        return Origin.PINNED if pins else Origin.ENTERED

    def _selected(self, puzzle: MatrixPuzzle) -> Mask:
        """The selected cells, with all that share their values."""
        selection = self._view.selection
        if selection.count > _ONE_BY_ONE:
            return selection.mask(puzzle.shape)
        found = np.zeros(puzzle.shape, dtype=bool)
        for cell in selection.cells():
            if not found[cell]:
                found.flat[puzzle.linked(*cell)] = True
        return found

    def _unlocked(self, puzzle: MatrixPuzzle) -> Mask:
        cells, name = self._selected(puzzle), cell_name(self._view.current)
        if self._view.session.playing:
            cells &= puzzle.unpinned
            if not cells.any():
                raise PuzzleError(f"{name} is a given, and is locked")
        return cells

    def _require_a_cell(self, puzzle: MatrixPuzzle) -> None:
        if puzzle.has_holes and puzzle.hole_mask[self._view.selection.mask(puzzle.shape)].all():
            raise PuzzleError(f"{cell_name(self._view.current)} is a hole: type x to fill it in")

    def _few_cells(self) -> list[Cell]:
        if self._view.selection.count > _ONE_BY_ONE:
            raise PuzzleError(f"select {_ONE_BY_ONE:,} cells at most for that")
        return [cell for cell in self._view.selection.cells() if not self._view.is_hole(cell)]

    # Typing

    def enter(self, word: str, mode: InputMode | None = None) -> bool:
        """Write what was typed as a number into the selected cells: a value, a mark or a colour."""
        mode = mode or self._view.input_mode
        if mode is InputMode.VALUE:
            return self._type(word)
        if mode is InputMode.COLOUR:
            return self.edit("Colour", lambda draft: self._colour(draft, word))
        return self.edit("Pencil mark", lambda draft: self._mark(draft, word, mode))

    def write(self, value: int, mode: InputMode | None = None) -> None:
        """A value as the board holds it, or a colour."""
        is_colour = (mode or self._view.input_mode) is InputMode.COLOUR
        self.enter(str(value) if is_colour else self._view.puzzle.unit.text(value), mode)

    def step_value(self) -> None:
        """Give the current cell the next value, and after the last one none."""
        view, puzzle = self._view, self._view.puzzle
        held, values = puzzle.held(view.current), puzzle.domain.distinct.sorted().tolist()
        if not (view.session.playing and puzzle.origin(*view.current) is Origin.PINNED):
            later = (each for each in values if held is None or each > held)
            self.enter(next(map(puzzle.unit.text, later), ""))

    def set_clue(self, text: str) -> bool:
        view = self._view
        clue, doubted = cell_text.clue_of(view.puzzle, view.current, text), view.puzzle.doubts()
        is_accepted = self.edit("Type", lambda draft: draft.set_clue(*view.current, clue))
        for doubt in (each for each in view.puzzle.doubts() if each not in doubted):
            view.remark.emit(doubt)
        return is_accepted

    def _type(self, word: str) -> bool:
        view, news = self._view, []

        def write(draft: Draft) -> None:
            if view.selection.count <= _ONE_BY_ONE:
                news.extend(self.admit(draft.puzzle, dict.fromkeys(view.selection.cells(), word)))
            self._write(draft.puzzle, word)

        is_accepted = self.edit("Type", write)
        if is_accepted and news:
            view.remark.emit(" ".join(news))
        return is_accepted

    def admit(self, puzzle: MatrixPuzzle, words: Mapping[Cell, str]) -> list[str]:
        """Widen a setter's values to these numbers. It gives what there is to tell of that."""
        if self._view.session.playing or not puzzle.takes_fractions:
            return []
        numbers = {
            cell: None if cell_text.is_blank(puzzle, word) else cell_text.number_of(puzzle, word)
            for cell, word in words.items()
            if cell[0] < puzzle.shape[0] and cell[1] < puzzle.shape[1]
        }
        return self.own_numbers.admit(puzzle, numbers, self.origin)

    def _write(self, puzzle: MatrixPuzzle, word: str) -> None:
        view = self._view
        value = self._value_of(puzzle, word)
        if value is not None:
            self._require_a_cell(puzzle)
        is_held = view.selection.count == 1 and puzzle.held(view.current) == value
        if view.session.playing and is_held and puzzle.origin(*view.current) is Origin.PINNED:
            return  # typing along a row, givens and all, is no mistake
        puzzle.put(self._unlocked(puzzle), EMPTY if value is None else value, self.origin)

    def _value_of(self, puzzle: MatrixPuzzle, word: str) -> int | None:
        """A setter whose number is refused is told of the rules that allow other values."""
        try:
            return cell_text.value_of(puzzle, self._view.current, word)
        except PuzzleError as error:
            ways = [
                f"“{kind.label}”"
                for kind in rule_kinds().values()
                if kind.gives_values and kind.suits(puzzle)
            ]
            if self._view.session.playing or not ways:
                raise
            raise PuzzleError(f"{error}. For others, add the rule {' or '.join(ways)}") from None

    def _mark(self, draft: Draft, word: str, mode: InputMode) -> None:
        self._require_a_cell(draft.puzzle)
        value = cell_text.value_of(draft.puzzle, self._view.current, word)
        notes.toggle_mark(draft, self._few_cells(), mode, value)

    def _colour(self, draft: Draft, word: str) -> None:
        self._require_a_cell(draft.puzzle)
        notes.toggle_colour(draft, self._few_cells(), int(word) if word.isdecimal() else 0)

    def choose(self) -> None:
        """Take the current cell into the choice that is being made, or out of it."""

        def flip(draft: Draft) -> None:
            value = (draft.puzzle.get(*self._view.current) or 0) ^ self.choice
            draft.puzzle.put(self._unlocked(draft.puzzle), value or EMPTY, Origin.ENTERED)

        self._view.select([self._view.current])
        self.edit("Choose", flip)

    # Pins

    def unpin(self) -> None:
        self.edit("Unpin", self._unpin)

    def toggle_pin(self) -> None:
        self._view.finish_typing()
        puzzle = self._view.puzzle
        filled = self._selected(puzzle) & _filled(puzzle)
        all_pinned = filled.any() and not (filled & ~puzzle.pinned).any()
        if all_pinned:
            self.unpin()
        else:
            self.edit("Pin", self._pin)

    def _pin(self, draft: Draft) -> None:
        puzzle = draft.puzzle
        if not puzzle.has_values:
            for cell in self._few_cells():
                puzzle.pin(*cell)
            return
        filled = self._selected(puzzle) & _filled(puzzle)
        if not filled.any():
            raise PuzzleError("there is no value here to pin: type one first")
        draft.puzzle = _with_origin(puzzle, filled, Origin.PINNED)

    def _unpin(self, draft: Draft) -> None:
        pins = self._selected(draft.puzzle) & draft.puzzle.pinned
        if draft.puzzle.has_values:
            draft.puzzle = _with_origin(draft.puzzle, pins, Origin.ENTERED)
        else:
            draft.puzzle.put(pins, EMPTY, Origin.NONE)

    def swap(self) -> None:
        cells = self._few_cells() if self._view.selection.count <= _ONE_BY_ONE else []
        if len(cells) == 2:
            self.swap_cells(*cells)
        else:
            self._view.message.emit("select two cells to swap, or drag one onto the other")

    def swap_cells(self, first: Cell, second: Cell) -> bool:
        return self.edit("Swap", lambda draft: draft.puzzle.swap(first, second))

    # Holes

    def toggle_holes(self) -> bool:
        """Cut the selected cells out of the board, or put them back if they all are holes."""
        self._view.finish_typing()
        puzzle = self._view.puzzle
        cells = self._view.selection.mask(puzzle.shape)
        return self.set_holes(cells, cut=not puzzle.hole_mask[cells].all())

    def set_holes(self, cells: Mask, cut: bool) -> bool:
        self._view.finish_typing()
        before, news = self._view.puzzle, []
        wanted = before.hole_mask | cells if cut else before.hole_mask & ~cells
        if np.array_equal(wanted, before.hole_mask):
            return True
        label = "Cut Holes" if cut else "Fill Holes"
        if not self.edit(label, lambda draft: news.extend(holes.set_holes(draft, wanted))):
            return False
        if fault := new_fault(before, self._view.puzzle) if before.clue_tools else None:
            self._view.message.emit(" ".join([fault.text, *news]))
        elif news:
            self._view.remark.emit(" ".join(news))
        return True

    # Clearing

    def clear(self) -> None:
        """Take away the top layer that the cells have: values, marks, colours, and then clues."""
        self.edit("Clear", self._clear)

    def _clear(self, draft: Draft) -> None:
        puzzle, view = draft.puzzle, self._view
        filled = self._selected(puzzle) & _filled(puzzle)
        if view.session.playing:
            filled &= ~puzzle.pinned
        noted = [cell for cell in draft.notes if cell in view.selection]
        if view.input_mode is not InputMode.VALUE and notes.erase(draft, noted, view.input_mode):
            return
        if filled.any():
            puzzle.put(filled, EMPTY, Origin.NONE)
        elif not any(notes.erase(draft, noted, *modes) for modes in _LAYERS):
            self._clear_clues(draft)

    def _clear_clues(self, draft: Draft) -> None:
        if self._view.session.playing:
            self._unlocked(draft.puzzle)
        elif draft.puzzle.has_clues:
            places = self._few_cells() or [self._view.current]
            cell_text.require_few_clues(draft.puzzle, len(places))
            for place in places:
                draft.set_clue(*place, "")

    def clear_unpinned(self) -> None:
        self.edit(
            "Clear", lambda draft: draft.puzzle.put(draft.puzzle.unpinned, EMPTY, Origin.NONE)
        )


def _filled(puzzle: MatrixPuzzle) -> Mask:
    return np.asarray(puzzle.origins != Origin.NONE.value)


def _with_origin(puzzle: MatrixPuzzle, cells: Mask, origin: Origin) -> MatrixPuzzle:
    """It shares the values, which on a huge board take long to copy."""
    return puzzle.with_cells(puzzle.board, np.where(cells, np.uint8(origin), puzzle.origins))

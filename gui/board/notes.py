"""Writing and erasing a player's pencil marks and colours."""

from collections.abc import Sequence

from msgspec.structs import replace

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import EMPTY, Cell
from matrixpuzzles.session.moves import Draft
from matrixpuzzles.session.notes import COLOURS, NO_NOTE, Note

from .state import InputMode


def toggle_mark(draft: Draft, cells: Sequence[Cell], mode: InputMode, value: int | None) -> None:
    empty = [cell for cell in cells if draft.puzzle.board[cell] == EMPTY]
    if not empty:
        raise PuzzleError("pencil marks go into empty cells")
    _toggle(draft, empty, mode, value)


def toggle_colour(draft: Draft, cells: Sequence[Cell], colour: int) -> None:
    if colour > COLOURS:
        raise PuzzleError(f"the colours are 1 to {COLOURS}")
    _toggle(draft, cells, InputMode.COLOUR, colour or None)


def erase(draft: Draft, cells: Sequence[Cell], *modes: InputMode) -> bool:
    """Whether there was anything to erase."""
    held = [(cell, mode) for cell in cells for mode in modes if written(draft.notes[cell], mode)]
    for cell, mode in held:
        draft.notes[cell] = _rewritten(draft.notes[cell], mode, set())
    return bool(held)


def written(note: Note, mode: InputMode) -> tuple[int, ...]:
    return {InputMode.CORNER: note.corner, InputMode.CENTRE: note.centre}.get(mode, note.colours)


def _toggle(draft: Draft, cells: Sequence[Cell], mode: InputMode, value: int | None) -> None:
    """Add it to the cells, or take it out if they all have it. None takes everything out."""
    held = {cell: set(written(draft.notes.get(cell, NO_NOTE), mode)) for cell in cells}
    adding = any(value not in values for values in held.values())
    for cell, values in held.items():
        kept = set() if value is None else values | {value} if adding else values - {value}
        draft.notes[cell] = _rewritten(draft.notes.get(cell, NO_NOTE), mode, kept)


def _rewritten(note: Note, mode: InputMode, values: set[int]) -> Note:
    if mode is InputMode.COLOUR:
        return note.with_colours(values)
    if mode is InputMode.CORNER:
        return replace(note, corner=tuple(sorted(values)))
    # What hints ruled out goes with the marks that showed it.
    return replace(note, centre=tuple(sorted(values)), ruled_out=note.ruled_out if values else ())

"""What a player's commands do to a session."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..model.cells import EMPTY, Cell, cells_in
from ..model.puzzle import MatrixPuzzle
from ..session.notes import NO_NOTE, Note
from ..session.session import Session
from .masks.layout import Layout
from .masks.position import Position
from .review import Review
from .step import Candidate, Step

HINT = "Hint"  # the label of its step of undo

Candidates = dict[Cell, tuple[int, ...]]


def candidates(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note]) -> Candidates:
    """What no value on the board forbids, and no hint has ruled out. Hints start from these.

    There are none where the board is too large, or its cells hold no values.
    """
    position = _position(puzzle, notes)
    return _by_cell(puzzle, position.layout, position.open) if position else {}


def automatic_marks(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note]) -> Candidates:
    """The candidates that also fit each cage, run and sum, taken by itself.

    What one of these leaves is not passed on to the next: that would be solving the puzzle.
    """
    position = _position(puzzle, notes)
    if position is None:
        return {}
    layout, left = position.layout, position.open
    for total in (*layout.totals, *layout.runs, *layout.cages):
        unfit = position.supports.unsupported(total, position.alive)
        if position.open & total.mask & ~unfit:  # or else an entry has broken it
            left &= ~unfit
    return _by_cell(puzzle, layout, left)


def _position(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note]) -> Position | None:
    layout = Layout.of(puzzle)
    if layout is None:
        return None
    position = Position.empty(layout).placing(layout.nodes_on(puzzle.board))
    return position.without(layout.nodes(ruled_out(notes)) & position.open)


def _by_cell(puzzle: MatrixPuzzle, layout: Layout, nodes: int) -> Candidates:
    marks: dict[Cell, list[int]] = {cell: [] for cell in cells_in(puzzle.vacant)}
    for cell, value in layout.candidates(nodes):
        if cell in marks:
            marks[cell].append(value)
    return {cell: tuple(values) for cell, values in marks.items()}


def with_automatic_marks(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note]) -> dict[Cell, Note]:
    """The notes as a player sees them who has automatic marks in the cells without any."""
    shown, seen = automatic_marks(puzzle, notes), dict(notes)
    for cell, values in candidates(puzzle, notes).items():
        note = notes.get(cell, NO_NOTE)
        if not note.centre:
            marks = values if note.corner else shown[cell]  # corner marks hide the automatic ones
            seen[cell] = replace(note, centre=marks, ruled_out=_without(values, marks))
    return seen


def ruled_out(notes: Mapping[Cell, Note]) -> list[Candidate]:
    """What hints have removed, for as long as the cell's centre marks show it to be gone."""
    return [
        Candidate(cell, value)
        for cell, note in notes.items()
        if note.centre
        for value in _without(note.ruled_out, note.centre)
    ]


def full_marks(puzzle: MatrixPuzzle, notes: Mapping[Cell, Note]) -> list[Candidate]:
    """The centre marks, if every empty cell has some. Fewer are jottings, and not candidates."""
    marks = {cell: notes.get(cell, NO_NOTE).centre for cell in cells_in(puzzle.vacant)}
    if not all(marks.values()):
        return []
    return [Candidate(cell, value) for cell, values in marks.items() for value in values]


def carry_out(step: Step, puzzle: MatrixPuzzle) -> None:
    for cell, _ in step.erase:
        puzzle.set(*cell, None)
    for cell, value in step.place:
        puzzle.set(*cell, puzzle.unit.number(value))


def apply(session: Session, step: Step, notes: Mapping[Cell, Note] | None = None) -> None:
    """Take a hint, as one step of undo. `notes` are its `notes_left`, if those are at hand."""
    with session.edit(HINT) as draft:
        draft.notes.update(notes_left(step, draft.puzzle, draft.notes) if notes is None else notes)
        carry_out(step, draft.puzzle)


def notes_left(
    step: Step,
    puzzle: MatrixPuzzle,
    notes: Mapping[Cell, Note],
    solution: MatrixPuzzle | None = None,
) -> dict[Cell, Note]:
    """The notes that a step changes. A cell that loses candidates shows the rest as centre marks.

    A player's own centre marks only lose what the step removes, if they are known to be sound.
    """
    changed = {}
    for cell, values in _grouped(step.restore).items():
        note = notes.get(cell, NO_NOTE)
        kept = _without(note.ruled_out, values)
        changed[cell] = replace(note, centre=_with(note.centre, values), ruled_out=kept)
    if not step.remove:
        return changed
    after, removed = puzzle.copy(), _grouped(step.remove)
    carry_out(step, after)
    possible, are_full = candidates(after, notes), bool(full_marks(puzzle, notes))
    for cell in removed.keys() & possible:
        note, gone = notes.get(cell, NO_NOTE), removed[cell]
        left = _without(possible[cell], gone)
        own = tuple(value for value in note.centre if value in left)
        is_sound = solution.board[cell] in own if solution else are_full and bool(own)
        changed[cell] = replace(
            note,
            corner=_without(note.corner, gone),
            centre=own if is_sound else left,
            ruled_out=_with(note.ruled_out, gone),
        )
    return changed


def _grouped(listed: Iterable[Candidate]) -> dict[Cell, list[int]]:
    grouped: dict[Cell, list[int]] = {}
    for cell, value in listed:
        grouped.setdefault(cell, []).append(value)
    return grouped


def _with(values: Iterable[int], others: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({*values, *others}))


def _without(values: Iterable[int], others: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(values).difference(others)))


def back_to_first_mistake(session: Session, review: Review) -> None:
    """Undo until the board is free of mistakes. Those older than the history are erased."""
    while _mistakes_left(session.puzzle, review) and session.undo_label is not None:
        earlier = session.history.past[-1]
        if earlier.sets_puzzle:  # before it lies another puzzle, of which the review says nothing
            break
        session.undo()
    with session.edit("Erase mistakes") as draft:
        for cell in _mistakes_left(draft.puzzle, review):
            draft.puzzle.set(*cell, None)


def _mistakes_left(puzzle: MatrixPuzzle, review: Review) -> tuple[Cell, ...]:
    """With one solution, an earlier wrong value that was typed over counts too."""
    solution = review.judgement.solution
    if review.judgement.intended and review.wrong:
        return review.judgement.intended.wrong_in(puzzle)
    if solution and review.judgement.unique and review.wrong:
        return cells_in((puzzle.board != EMPTY) & (puzzle.board != solution.board))
    return tuple(cell for cell in review.wrong if puzzle.board[cell] == review.puzzle.board[cell])

"""The session: one puzzle, and all the work on it. Widgets only show it and send it commands."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from .. import limits
from ..errors import PuzzleError
from ..model.authors_solution import still_fits
from ..model.cells import Cell, Origin
from ..model.puzzle import MatrixPuzzle
from ..search.contract import SettingValue
from ..search.curve import Amount, Point, Seconds
from ..search.result import Result, Status
from .clock import Clock
from .moves import Draft, Move
from .notes import NO_NOTE, Note

Preference = bool | int | str

HIDE_SOLUTION = "Hide the solution"  # a step that no player may undo by mistake
SOLVE = "Solve"  # nor redo this one


class Change(Flag):
    """What a listener is told has changed."""

    BOARD = auto()  # values or their origins, or anything under PUZZLE
    PUZZLE = auto()  # pins, rules, clues or holes: what decides the solutions
    NOTES = auto()
    ABOUT = auto()
    SEARCH = auto()  # the record of the last search
    MODE = auto()  # play mode, or a preference


class SearchRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """The last search. Its best board is the session's board. From version 2 on, one that can be
    resumed has its `curve`, and `nearest` if it was looking for the nearest board."""

    method: str
    seed: int
    status: Literal["solved", "impossible", "stopped"]
    seconds: Seconds
    tested: Amount
    cost: Amount
    settings: dict[str, SettingValue] = {}
    curve: tuple[Point, ...] | UnsetType = UNSET
    nearest: bool | UnsetType = UNSET

    @classmethod
    def of(cls, result: Result, settings: Mapping[str, SettingValue]) -> "SearchRecord":
        figures = (result.seconds, result.tested, result.cost)
        record = cls(result.method, result.seed, result.status.value, *figures, dict(settings))
        if result.status is Status.STOPPED or (result.nearest and result.cost):
            return replace(record, curve=result.curve or UNSET, nearest=result.nearest or UNSET)
        return record

    @property
    def points(self) -> tuple[Point, ...]:
        """The curve; where none was saved, the one point of it that is known."""
        return self.curve or (Point(self.seconds, self.cost),)

    @property
    def can_resume(self) -> bool:
        return self.status == "stopped" or bool(self.nearest)


@dataclass(frozen=True)
class History:
    past: tuple[Move, ...] = ()  # the next to undo comes last
    future: tuple[Move, ...] = ()  # the next to redo comes last

    @cached_property
    def _cells(self) -> int:
        return sum(move.cells.size for move in self.past)

    def after(self, move: Move) -> "History":
        """With a new step, and without the oldest ones if there is no room for them."""
        past, cells, first = (*self.past, move), self._cells + move.cells.size, 0
        while cells > limits.HISTORY_CELLS:
            cells -= past[first].cells.size
            first += 1
        history = History(past[first:])
        vars(history)["_cells"] = cells  # or each edit would go through all those before it
        return history


class Session:
    """
    >>> import matrixpuzzles as mp
    >>> session = Session(mp.Sudoku(4))
    >>> with session.edit("Pin") as draft:
    ...     draft.puzzle.pin(0, 0, 3)
    >>> session.undo()
    >>> session.puzzle.get(0, 0), session.redo_label
    (None, 'Pin')
    """

    def __init__(
        self,
        puzzle: MatrixPuzzle,
        notes: Mapping[Cell, Note] | None = None,
        changed: tuple[Cell, ...] = (),
    ) -> None:
        self._state = Draft(puzzle.copy(), dict(notes or {}), changed)
        self.history = History()
        self.search: SearchRecord | None = None
        self.clock = Clock()
        self._last_game: tuple[MatrixPuzzle, Clock] | None = None  # before the puzzle was edited
        self.playing = False
        self.preferences: Mapping[str, Preference] = {}  # a front end's switches, saved with it
        self._listeners: list[Callable[[Change], None]] = []

    @property
    def puzzle(self) -> MatrixPuzzle:
        """A snapshot. Changing it changes nothing here: use `edit`."""
        self._state.puzzle.stated_constraints()  # built once, for all snapshots to share
        return self._state.puzzle.copy()

    @property
    def notes(self) -> Mapping[Cell, Note]:
        return self._state.notes

    @property
    def changed(self) -> tuple[Cell, ...]:
        """The entries that the last solve overruled."""
        return self._state.changed

    def copy(self) -> "Session":
        """A snapshot without listeners, which another thread may use. It is cheap at any size."""
        other = Session(self._state.puzzle, self.notes, self.changed)
        other.history, other.search, other.clock = (
            self.history,
            self.search,
            Clock(self.clock.seconds),
        )
        other.playing, other.preferences = self.playing, self.preferences
        return other

    def listen(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def unlisten(self, listener: Callable[[Change], None]) -> None:
        self._listeners.remove(listener)

    @contextmanager
    def edit(self, label: str) -> Iterator[Draft]:
        """Make any changes as one step of undo. If they raise an error, none of them happens."""
        draft = self._state.copy()
        yield draft
        has_new_board = draft.puzzle.board is not self._state.puzzle.board
        if has_new_board and draft.changed is self._state.changed:
            draft.changed = ()  # those marks speak of the board that the solve left
        if draft.puzzle.has_holes:
            holes = draft.puzzle.hole_mask
            draft.notes = {cell: note for cell, note in draft.notes.items() if not holes[cell]}
        if (old := self._state.puzzle.unit) != (new := draft.puzzle.unit):
            draft.notes = {cell: note.recounted(old, new) for cell, note in draft.notes.items()}
        move = Move.back(label, self._state, draft)
        if self.playing and move.sets_puzzle:
            raise PuzzleError("the givens and rules are locked while you play")
        if move.sets_puzzle and any(note.ruled_out for note in draft.notes.values()):
            # What hints ruled out was true of the puzzle as it was.
            draft.notes = {cell: replace(note, ruled_out=()) for cell, note in draft.notes.items()}
            move = Move.back(label, self._state, draft)
        about = draft.puzzle.about
        may_spoil = move.sets_puzzle and not move.turn
        if may_spoil and about.solution and not still_fits(self._state.puzzle, draft.puzzle):
            draft.puzzle.about = dataclasses.replace(about, solution=())
            move = Move.back(label, self._state, draft)
        if not move.is_empty:
            self._arrive(draft, move, self.history.after(move))

    def join_steps(self) -> None:
        """Make the last two steps of undo one, under the label of the first."""
        *earlier, first, second = self.history.past
        before = first.applied_to(second.applied_to(self._state))
        self.history = History(tuple(earlier)).after(Move.back(first.label, before, self._state))

    def take_result(
        self, result: Result, settings: Mapping[str, SettingValue] | None = None
    ) -> None:
        """Adopt the board of a search that began from this session's board, as one step."""
        self.search = SearchRecord.of(result, settings or {})
        with self.edit(SOLVE) as draft:
            draft.puzzle = draft.puzzle.with_cells(result.puzzle.board, result.puzzle.origins)
            draft.changed = result.changed
        self._announce(Change.SEARCH)

    def catch_up(self, ahead: "Session") -> None:
        """Take the result that a copy of this session took. On a huge board that saves time."""
        self.search = ahead.search
        if ahead.history is not self.history:
            self._arrive(ahead._state, ahead.history.past[-1], ahead.history)
        self._announce(Change.SEARCH)

    def set_playing(self, playing: bool) -> None:
        """The clock is started by whoever shows the board, so that no time passes before that."""
        if playing == self.playing:
            return
        if playing and self._last_game:
            (puzzle, clock), self._last_game = self._last_game, None
            if puzzle.pins_only() == self._state.puzzle.pins_only():  # the edits were taken back
                self.clock = clock
        self.playing = playing
        self.clock.pause()
        self._announce(Change.MODE)

    def prefer(self, name: str, value: Preference) -> None:
        if self.preferences.get(name) != value:
            self.preferences = {**self.preferences, name: value}
            self._announce(Change.MODE)

    @property
    def undo_label(self) -> str | None:
        """What Undo would take back, or None where it can do nothing."""
        if self.playing and self._would_bring_back_a_solve:
            return None
        return self._label_of_last(self.history.past)

    @property
    def _would_bring_back_a_solve(self) -> bool:
        """Whether the last step wiped all of a solver's values off the board."""
        past, placed = self.history.past, Origin.PLACED.value
        if len(past) < 2 or past[-2].label != SOLVE:
            return False
        return placed in past[-1].origins and placed not in self._state.puzzle.origins

    @property
    def redo_label(self) -> str | None:
        label = self._label_of_last(self.history.future)
        return None if self.playing and label == SOLVE else label

    def undo(self) -> None:
        if self.undo_label is not None:
            past, future = self.history.past, self.history.future
            draft, inverse = self._replay(past[-1])
            self._arrive(draft, inverse, History(past[:-1], (*future, inverse)))

    def redo(self) -> None:
        if self.redo_label is not None:
            past, future = self.history.past, self.history.future
            draft, inverse = self._replay(future[-1])
            self._arrive(draft, inverse, History((*past, inverse), future[:-1]))

    def forget_results(self) -> None:
        """Take back the searches that were the last steps, so that not even Redo shows them."""
        while self.undo_label == SOLVE:
            self.undo()
            self.history = History(self.history.past)

    def _label_of_last(self, moves: tuple[Move, ...]) -> str | None:
        if not moves:
            return None
        is_locked = moves[-1].sets_puzzle or moves[-1].label == HIDE_SOLUTION
        return None if self.playing and is_locked else moves[-1].label

    def _replay(self, move: Move) -> tuple[Draft, Move]:
        draft = move.applied_to(self._state)
        return draft, Move.back(move.label, self._state, draft)

    def _arrive(self, draft: Draft, move: Move, history: History) -> None:
        notes = {cell: note for cell, note in draft.notes.items() if note != NO_NOTE}
        if move.sets_puzzle and not move.turn and self.clock.seconds:  # it is another puzzle now
            self._last_game, self.clock = (self._state.puzzle, self.clock), Clock()
        self._state, self.history = Draft(draft.puzzle.copy(), notes, draft.changed), history
        parts = {
            Change.BOARD: move.touches_board,
            Change.PUZZLE: move.sets_puzzle,
            Change.NOTES: move.notes or move.changed is not None,
            Change.ABOUT: move.about,
        }
        self._announce(Change(sum(part.value for part, happened in parts.items() if happened)))

    def _announce(self, change: Change) -> None:
        for listener in list(self._listeners):
            listener(change)

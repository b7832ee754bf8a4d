"""Where typing goes on after Space and after Enter."""

from matrixpuzzles.model.cells import Cell

from .state import BoardState

_ACROSS, _BACK, _DOWN = (0, 1), (0, -1), (1, 0)


class TypingOrder:
    """Moves as a typewriter's does, so that a board can be typed like its file.

    Enter ends a line that was typed across, and otherwise goes down the column. Holes are skipped.
    """

    def __init__(self, view: BoardState) -> None:
        self._view = view
        self.has_run_out = False  # a word went into the last place, and the next has none
        self._line_start: int | None = None  # the column where typing across began
        self._has_wrapped = False  # the line has ended by itself, which leaves Enter nothing to do
        view.selection_changed.connect(self._forget_line)
        view.session_changed.connect(self.stay)

    def stay(self) -> None:
        """Let the next word go into the current place."""
        self.has_run_out = False

    def space(self, after_word: bool) -> None:
        """Spaces that align a file's columns pass over no clue that is still to be typed."""
        if after_word or self._line_start is None or self._clue(self._view.current) != "":
            self.advance(after_word)

    def advance(self, after_word: bool) -> None:
        """Go on in reading order."""
        row, column = self._view.current
        if place := self._first((row, column + 1), _ACROSS):
            self._go(
                place, self._start_at(row, column) if self._line_start is None else self._line_start
            )
        else:
            self._has_wrapped = self._begin_line(0, after_word)

    def enter(self, after_word: bool) -> None:
        (row, column), start = self._view.current, self._line_start
        is_at_end = not self._first((row, column + 1), _ACROSS)
        is_next_line_due = self._clue((row, 0)) and self._clue((row + 1, 0)) == ""
        is_whole_line = self._view.puzzle.has_holes and self._start_at(row, column) == 0
        if self._has_wrapped and not after_word:
            self._has_wrapped = False
        elif is_at_end and (start is not None or is_next_line_due or is_whole_line):
            self._begin_line(0, after_word)
        elif start is not None:
            self._begin_line(start, after_word)
        else:
            self._view.go_to(self._first((row + 1, column), _DOWN) or (row, column))

    def _start_at(self, row: int, column: int) -> int:
        """A line that has only holes before it begins at the edge, as the next one may."""
        return column if self._first((row, column - 1), _BACK) else 0

    def _begin_line(self, column: int, after_word: bool) -> bool:
        """Whether there is a next line."""
        rows = range(self._view.current[0] + 1, self._view.puzzle.shape[0] + 1)
        place = next(filter(None, (self._first((row, column), _ACROSS) for row in rows)), None)
        if place:
            self._go(place, column)
        elif after_word and not self._view.session.playing:
            self.has_run_out = True
        return place is not None

    def _first(self, place: Cell, step: tuple[int, int]) -> Cell | None:
        return next(self._view.places_from(place, step), None)

    def _go(self, place: Cell, line_start: int) -> None:
        self._view.go_to(place)
        self._line_start = line_start

    def _forget_line(self) -> None:
        self._line_start, self._has_wrapped, self.has_run_out = None, False, False

    def _exists(self, place: Cell) -> bool:
        return place == self._view.nearest_place(place)

    def _clue(self, place: Cell) -> str | None:
        is_settable = self._exists(place) and not self._view.session.playing
        return self._view.puzzle.clue(*place) if is_settable else None

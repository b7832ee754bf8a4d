"""The next hint, or all of them and a rating."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace

import numpy as np

from ..model.cells import EMPTY, Cell, cell_name, cells_at, cells_in, in_words
from ..model.number_grid import NumberGrid
from ..model.puzzle import MatrixPuzzle
from ..search.job import Job, Work
from ..session.notes import Note
from .choices import next_choice
from .deduction import BEYOND_LOGIC, easiest_step, level_of
from .large import plain_step
from .masks.layout import Layout
from .masks.position import Position
from .play import carry_out, full_marks, ruled_out
from .review import Judgement, judge, verdict_text
from .step import Candidate, Kind, Step, remark


class Walkthrough(Job):
    """Every step from the board as it stands: mistakes first, then always the easiest deduction.

    Where logic runs out it ends with an offer to reveal a cell, or with `reveal` takes it.

    >>> import matrixpuzzles as mp
    >>> walk = Walkthrough(mp.Cryptosum(["AB", "BB"], row_sums=[3, 4], column_sums=[3, 4]))
    >>> walk.run()
    >>> walk.steps[0].text
    'Row 2 adds up to 4. That means 2×B = 4. So B is 2.'
    """

    def __init__(
        self,
        puzzle: MatrixPuzzle,
        notes: Mapping[Cell, Note] | None = None,
        *,
        reveal: bool = False,
    ) -> None:
        super().__init__()
        puzzle.require_complete()
        self.puzzle = puzzle.copy()  # it follows the steps
        self.steps: list[Step] = []
        self.judgement = Judgement()
        self._notes, self._reveal = dict(notes or {}), reveal
        self._is_sudoku = False

    @property
    def rating(self) -> float | None:
        """That of the hardest step, once a Sudoku with one solution is walked to the end."""
        ratings = [step.rating for step in self.steps]
        is_rated = self.done and self._is_sudoku and self.judgement.unique
        return max(ratings) if is_rated and any(ratings) else None

    @property
    def level(self) -> str | None:
        return None if self.rating is None else level_of(self.rating)

    def _work(self) -> Generator[bool, None, None]:
        layout = Layout.of(self.puzzle)
        self._is_sudoku = bool(layout and layout.is_latin)
        judgement = self.judgement = yield from judge(self.puzzle, layout)
        if judgement.wrong:
            yield from self._take(_wrong_entries(self.puzzle, judgement))
        if judgement.solution is None or self.puzzle.is_solved:
            title = "No solution" if judgement.impossible else "Nothing to deduce"
            text = verdict_text(self.puzzle, replace(judgement, wrong=()))
            self.steps.append(remark("Solved" if judgement.solution else title, text))
        elif layout:
            yield from self._deduce(layout, judgement.solution)
        else:
            yield from self._deduce_plainly(judgement.solution)

    def _deduce(self, layout: Layout, solution: MatrixPuzzle) -> Work[None]:
        position = Position.empty(layout, unique=bool(self.judgement.unique))
        position = position.placing(layout.nodes_on(self.puzzle.board))
        if position.unique:
            position = yield from self._with_notes(position, layout.nodes_on(solution.board))
        # Without that trust all is proved anew, and what earlier hints said is not said again.
        told = layout.nodes(ruled_out(self._notes))
        while not position.is_full:
            step = (yield from easiest_step(position)) or self._offer(solution, position)
            if step.place or layout.nodes(step.remove) & ~told:
                yield from self._take(step)
            if step.kind is Kind.REVEAL and not self._reveal:
                return
            position = position.after(step)

    def _with_notes(self, position: Position, solution: int) -> Work[Position]:
        """Notes are trusted only where the one solution vouches for them."""
        layout = position.layout
        dropped = layout.nodes(ruled_out(self._notes)) & ~solution
        if marks := full_marks(self.puzzle, self._notes):
            unmarked = position.open & ~layout.nodes(marks)
            if lost := layout.covering(layout.slots_in(unmarked & solution)):
                yield from self._take(_lost_marks(layout, unmarked & lost & ~dropped))
            dropped |= unmarked & ~lost
        return position.without(dropped)

    def _deduce_plainly(self, solution: MatrixPuzzle) -> Work[None]:
        while not np.array_equal(self.puzzle.board, solution.board):
            if isinstance(self.puzzle, NumberGrid) and isinstance(solution, NumberGrid):
                found = next_choice(self.puzzle, solution)
            else:
                found = plain_step(self.puzzle)
            yield from self._take(found or self._offer(solution))
            if not (found or self._reveal):
                return

    def _offer(self, solution: MatrixPuzzle, position: Position | None = None) -> Step:
        """To reveal the cell with the fewest candidates, where they are known."""
        cell = divmod(int((self.puzzle.board != solution.board).argmax()), solution.shape[1])
        if position:
            counts = {slot: each.bit_count() for slot, each in enumerate(position.options) if each}
            cell = position.layout.cells[min(counts, key=counts.__getitem__)][0]
        text = {
            True: "No technique known here gets any further. A cell can be revealed.",
            False: "This puzzle has several solutions, and logic gets no further. "
            "A cell of one of them can be revealed.",
            None: "No technique known here gets any further, and the puzzle may have several "
            "solutions. A cell of one solution can be revealed.",
        }[self.judgement.unique]
        cells = cells_at(solution.linked(*cell), solution.shape)
        place = tuple(Candidate(each, int(solution.board[each])) for each in cells)
        return Step("Out of logic", text, text, Kind.REVEAL, BEYOND_LOGIC, place=place)

    def _take(self, step: Step) -> Work[None]:
        self.steps.append(step)
        if step.kind is not Kind.REVEAL or self._reveal:
            carry_out(step, self.puzzle)
        yield False


class Hint(Walkthrough):
    """Just the next step, which is `found` when the job is done."""

    @property
    def found(self) -> Step:
        return self.steps[0]

    @property
    def rating(self) -> None:
        return None

    def _work(self) -> Generator[bool, None, None]:
        with closing(super()._work()) as walk:
            for preparing in walk:
                if self.steps:
                    return
                yield preparing


def _wrong_entries(puzzle: MatrixPuzzle, judgement: Judgement) -> Step:
    wrong, text = judgement.wrong, verdict_text(puzzle, judgement)
    clash = next((each for each in puzzle.broken(50) if set(each.cells) & set(wrong)), None)
    if clash:
        text += f" It breaks {clash}" if clash.rule else f" {clash}"
    rows = sorted({row for row, _ in wrong})
    named = f"row{'s' * (len(rows) > 1)} {in_words([str(row + 1) for row in rows])}"
    return Step(
        "Mistake" if judgement.proved else "Possible mistake",
        f"Look again at your entries in {named}.",
        text,
        Kind.MISTAKE,
        area=cells_in(np.isin(np.indices(puzzle.shape)[0], rows) & (puzzle.board != EMPTY)),
        cells=clash.cells if clash else wrong,
        erase=tuple(Candidate(cell, int(puzzle.board[cell])) for cell in wrong),
    )


def _lost_marks(layout: Layout, missing: int) -> Step:
    """All the missing marks come back, so as not to give the right one away."""
    cells = layout.cells_in(missing)
    names = in_words([cell_name(cell) for cell in cells], most=12)
    return Step(
        "Mistake",
        "A pencil mark has gone that was needed.",
        f"The right value is missing from the pencil marks in {names}.",
        Kind.MISTAKE,
        area=cells,
        cells=cells,
        restore=layout.candidates(missing),
    )

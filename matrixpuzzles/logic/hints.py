"""The next hint, or all of them and a rating."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace
from math import inf

import numpy as np

from ..model.authors_solution import Intended
from ..model.cells import EMPTY, Cell, cell_name, cells_at, cells_in, in_words
from ..model.constraints.constraint import Constraint
from ..model.constraints.formula import Formula
from ..model.constraints.sequences import Sequences
from ..model.puzzle import MatrixPuzzle
from ..search.job import Job, Work
from ..session.notes import Note
from ..types.number_grid import NumberGrid
from .deadline import Deadline
from .deduction import BEYOND_LOGIC, easiest_step, level_of
from .large_boards import plain_step
from .masks.layout import Layout
from .masks.naming import Naming
from .masks.position import Position
from .number_grid import next_choice
from .play import carry_out, full_marks, ruled_out
from .review import Judgement, is_finished, judge, verdict_text
from .simultaneous_equations import eliminated
from .step import Candidate, Kind, Step, remark

HINT_SECONDS = 1.1
_FEW_VALUES = 9  # with more, people solve for a symbol before they strike out candidates
_SHARE_FOR_JUDGING = 0.75
_NOTHING = "Nothing to deduce"
_UNCHECKED = "This rests on your entries, which could not be checked in time."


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
        self.blank: Position | None = None  # with all the rules read, and what they answered
        self._notes, self._reveal = dict(notes or {}), reveal
        self._is_rated = False
        self._has_entries = bool(np.count_nonzero(puzzle.origins) > np.count_nonzero(puzzle.pinned))
        self._seconds = inf
        self._judging, self._thinking = Deadline(), Deadline()
        self._earlier: Judgement | None = None
        self._position: Position | None = None  # that in which the next step is sought

    @property
    def rating(self) -> float | None:
        """That of the hardest step, once a puzzle with one solution is walked to the end."""
        ratings = [step.rating for step in self.steps]
        is_rated = self.done and self._is_rated and self.judgement.unique
        return max(ratings) if is_rated and any(ratings) else None

    @property
    def level(self) -> str | None:
        return None if self.rating is None else level_of(self.rating)

    @property
    def wants_more_time(self) -> bool:
        """Whether it was the clock that left it with no step to give."""
        kinds = [step.kind for step in self.steps]
        if kinds == [Kind.REMARK] and self.steps[0].technique == _NOTHING:
            return self._judging.was_hit or self._thinking.was_hit
        return kinds == [Kind.REVEAL] and self._thinking.was_hit

    def _work(self) -> Generator[bool, None, None]:
        self._thinking = Deadline(self._seconds)
        self._judging = self._thinking.part(_SHARE_FOR_JUDGING)
        constraints = [] if self.blank else (yield from _decomposed(self.puzzle, self._judging))
        layout = self.blank.layout if self.blank else Layout.of(self.puzzle, constraints)
        if layout and not (self.blank or self._judging.was_hit):
            self.blank = Position.empty(layout)
        self._is_rated = bool(layout) and self.puzzle.is_rated
        judgement = yield from judge(self.puzzle, layout, self._judging, self._earlier)
        self.judgement = judgement
        self._thinking.allow(self._seconds * (1 - _SHARE_FOR_JUDGING))
        if judgement.wrong:
            yield from self._take(_wrong_entries(self.puzzle, judgement))
        if judgement.intended and not judgement.intended.follows_rules:
            yield from self._reveal_intended(judgement.intended)
        elif judgement.impossible or is_finished(self.puzzle):
            text = verdict_text(self.puzzle, replace(judgement, wrong=()))
            self.steps.append(remark("No solution" if judgement.impossible else "Solved", text))
        elif layout:
            yield from self._deduce(layout, judgement.solution)
        else:
            yield from self._deduce_plainly(constraints, judgement.solution)

    def _reveal_intended(self, intended: Intended) -> Work[None]:
        """What follows from the rules as they were read might be wrong."""
        text = (
            "The author's solution does not follow the rules that are known here, so nothing is "
            "deduced from them. A cell of it can be revealed."
        )
        board = intended.puzzle.board
        for cell in cells_in((board != EMPTY) & (board != self.puzzle.board)):
            place = (Candidate(cell, int(board[cell])),)
            step = Step("Out of logic", text, text, Kind.REVEAL, BEYOND_LOGIC, place=place)
            yield from self._take(step)
            if not self._reveal:
                return
        self.steps.append(remark("Solved", "The puzzle is solved."))

    def _deduce(self, layout: Layout, solution: MatrixPuzzle | None) -> Work[None]:
        position = replace(self.blank or Position.empty(layout), unique=bool(self.judgement.unique))
        position = replace(position, givens=layout.nodes_on(self.puzzle.pins_only().board))
        position = position.placing(layout.nodes_on(self.puzzle.board))
        if solution and position.unique:
            position = yield from self._with_notes(position, layout.nodes_on(solution.board))
        # Without that trust all is proved anew, and what earlier hints said is not said again.
        told = layout.nodes(ruled_out(self._notes))
        is_wide = self.puzzle.domain.count > _FEW_VALUES
        while not position.is_full:
            self._position = position
            if not solution and (lack := position.lack()):
                yield from self._take(self._dead_end(lack))
                return
            step = eliminated(self.puzzle) if solution and is_wide else None
            step = step or (yield from self._thinking.bound(easiest_step(position)))
            if step and not solution and (lack := position.after(step).lack()):
                yield from self._take(self._dead_end(lack))
                return
            step = self._qualified(step) if step else self._out_of_logic(solution, position)
            step = layout.names.with_rules(step)
            if step.kind is not Kind.DEDUCTION or step.place or layout.nodes(step.remove) & ~told:
                yield from self._take(step)
            if not self._goes_on_after(step):
                return
            position = position.after(step)
        if not (solution or self.puzzle.is_solved):
            yield from self._take(self._dead_end("the only way to fill the board breaks a rule"))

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

    def _deduce_plainly(
        self, constraints: list[Constraint], solution: MatrixPuzzle | None
    ) -> Work[None]:
        while not (solution and np.array_equal(self.puzzle.board, solution.board)):
            if isinstance(self.puzzle, NumberGrid) and isinstance(solution, NumberGrid):
                step = next_choice(self.puzzle, solution)
            else:
                step = eliminated(self.puzzle) if solution else None
                step = step or plain_step(self.puzzle, constraints)
            if step and not solution and _breaks_a_rule(step, self.puzzle):
                forced = step.for_people(self.puzzle.unit).place[0]
                step = self._dead_end(f"{forced} is forced, and breaks a rule")
            else:
                step = self._qualified(step) if step else self._out_of_logic(solution)
            yield from self._take(step)
            if not self._goes_on_after(step) or is_finished(self.puzzle):
                return

    def _goes_on_after(self, step: Step) -> bool:
        return step.kind is Kind.DEDUCTION or (step.kind is Kind.REVEAL and self._reveal)

    def _qualified(self, step: Step) -> Step:
        """A deduction holds in every solution that keeps the board, but none may be known."""
        if self.judgement.solution or self.steps or not self._has_entries:
            return step
        return replace(step, text=f"{step.text} {_UNCHECKED}")

    def _dead_end(self, lack: str) -> Step:
        if self._has_entries:
            return remark("Dead end", f"No solution has all your entries: with them, {lack}.")
        self.judgement = Judgement(impossible=True)
        return remark("No solution", f"This puzzle has no solution: {lack}.")

    def _out_of_logic(
        self, solution: MatrixPuzzle | None, position: Position | None = None
    ) -> Step:
        """To reveal the cell with the fewest candidates, where they are known."""
        is_hurried = self._thinking.was_hit
        if solution is None:
            lead = "No step was found in time" if is_hurried else "No simple step follows"
            text = f"{lead}. No cell can be revealed, since no solution was found in time."
            return remark(_NOTHING, text + " Your entries are not checked." * self._has_entries)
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
        if self.judgement.intended and not self.judgement.unique:
            text = (
                "The rules that are known here get no further, but the puzzle's text may state "
                "more. A cell of the author's solution can be revealed."
            )
        if is_hurried:
            which = "" if self.judgement.unique else " of one solution"
            text = f"No step was found in time. A cell{which} can be revealed."
        cells = cells_at(solution.linked(*cell), solution.shape)
        place = tuple(Candidate(each, int(solution.board[each])) for each in cells)
        return Step(
            "Out of time" if is_hurried else "Out of logic",
            text,
            text,
            Kind.REVEAL,
            BEYOND_LOGIC,
            place=place,
        )

    def _take(self, step: Step) -> Work[None]:
        self.steps.append(step)
        if step.kind is not Kind.REVEAL or self._reveal:
            carry_out(step, self.puzzle)
        yield False


class Hint(Walkthrough):
    """Just the next step, which is `found` when the job is done.

    It takes about `seconds` at most, and says what it could not find out in that time.
    `earlier` and `blank` are the judgement and the blank of an earlier hint on the same puzzle.
    """

    def __init__(
        self,
        puzzle: MatrixPuzzle,
        notes: Mapping[Cell, Note] | None = None,
        *,
        reveal: bool = False,
        seconds: float = HINT_SECONDS,
        earlier: Judgement | None = None,
        blank: Position | None = None,
    ) -> None:
        super().__init__(puzzle, notes, reveal=reveal)
        self._seconds, self._earlier, self.blank = seconds, earlier, blank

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


def _decomposed(puzzle: MatrixPuzzle, deadline: Deadline) -> Work[list[Constraint]]:
    """The puzzle's primitives. What there is no time to compile stays as it was stated."""
    parts: list[Constraint] = []
    for constraint in puzzle.stated_constraints():
        primitives = constraint.primitives(puzzle.domain)
        while not deadline.has_passed() and (part := next(primitives, None)):
            parts.append(part)
            if isinstance(part, Sequences | Formula):
                yield False
        parts += [constraint] if deadline.was_hit else []
    return parts


def _wrong_entries(puzzle: MatrixPuzzle, judgement: Judgement) -> Step:
    wrong, text = judgement.wrong, verdict_text(puzzle, judgement)
    clash = next((each for each in puzzle.broken(50) if set(each.cells) & set(wrong)), None)
    if clash and not (judgement.intended and judgement.intended.fault):
        text += f" {Naming(puzzle).fault(clash)}"
    rows = sorted({row for row, _ in wrong})
    named = f"row{'s' * (len(rows) > 1)} {in_words([str(row + 1) for row in rows])}"
    return Step(
        "Mistake" if judgement.proved else "Possible mistake",
        f"Look again at your entries in {named}.",
        text,
        Kind.MISTAKE,
        area=cells_in(np.isin(np.arange(puzzle.size), rows)[:, None] & (puzzle.board != EMPTY)),
        cells=clash.cells if clash else wrong,
        rules=(clash.rule,) if clash and clash.rule else (),
        erase=tuple(Candidate(cell, int(puzzle.board[cell])) for cell in wrong),
    )


def _breaks_a_rule(step: Step, puzzle: MatrixPuzzle) -> bool:
    if any(value not in puzzle.domain for _, value in step.place):
        return True
    after = puzzle.copy()
    carry_out(step, after)
    return bool(after.broken(1))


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

"""Making a puzzle that needs a chosen technique.

The hints always take the easiest step. So where they use a technique, all easier ones are stuck.
"""

from contextlib import closing
from dataclasses import replace
from enum import IntEnum
from random import Random

from ..errors import PuzzleError, quoted
from ..logic.deduction import LEVELS, first_steps, ladder_for, level_of
from ..logic.hints import Walkthrough
from ..logic.lessons import Lesson, lessons
from ..logic.masks.bits import union
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..logic.masks.trial import eased, solutions
from ..logic.step import Kind, Step
from ..model.puzzle import MatrixPuzzle
from ..search.job import Work
from .offer import Order

_MOST_LEADS = 12  # positions that are tried on one solution
_STEPS_AT_ONCE = 4
_PROOF_PER_CELL = 3_000  # effort of trial


class Need(IntEnum):
    NONE = 0
    USED = 1  # but a harder step is needed too
    HARDEST = 2


def need_of(puzzle: MatrixPuzzle, lesson: Lesson, level: str) -> Work[Need]:
    """By the hints themselves, which must solve the puzzle at that level."""
    with closing(Walkthrough(puzzle)) as walk:
        while not walk.done:
            walk.step()
            yield walk.preparing
    ratings = [step.rating for step in walk.steps if step.technique in lesson.step_names]
    is_solved = all(step.kind is Kind.DEDUCTION for step in walk.steps)
    if not (ratings and is_solved and (not level or walk.level == level)):
        return Need.NONE
    return Need.HARDEST if max(ratings) == max(step.rating for step in walk.steps) else Need.USED


def require_applying(lesson: Lesson, layout: Layout | None, order: Order) -> None:
    if lesson.rungs and not (layout and set(lesson.rungs) & set(ladder_for(layout))):
        raise PuzzleError(
            f"no {order.sort} can need {quoted(lesson.name)}{where_needed(lesson, order)}"
        )


def where_needed(lesson: Lesson, order: Order) -> str:
    """A further clause, unless the order is for those very puzzles."""
    if lesson.home in (order.type.type_name, f"{order.type.type_name} {order.variant}"):
        return ""
    return f"; it belongs to {' '.join(reversed(lesson.home.split()))} puzzles"


def is_steerable(order: Order) -> bool:
    """Easy steps are taken in bulk, and a higher level than the technique's needs others too."""
    levels = {level_of(rung.rating) for rung in lessons()[order.technique].rungs}
    return order.level in levels - {"easy"}


class Steering:
    """Chooses givens of one solution, so that easier logic is stuck just where a technique helps.

    It starts from a *lead*: givens at which that is so, though they may allow many solutions.
    Then it gives further cells that keep it so, until nothing harder is needed.
    """

    def __init__(
        self, empty: Position, true: int, orbits: list[int], lesson: Lesson, level: str
    ) -> None:
        self._empty, self._true, self._orbits = replace(empty, unique=True), true, orbits
        self._names, layout = lesson.step_names, empty.layout
        ladder = ladder_for(layout)
        own = (rung for rung in lesson.rungs if rung in ladder and level_of(rung.rating) == level)
        rungs = ladder[: 1 + max(map(ladder.index, own), default=-1)]
        lowest = LEVELS["easy"] if layout.eases_fully else 0.0
        self._rungs = [rung for rung in rungs if rung.rating >= lowest]

    def from_afar(self, enough: int, rng: Random) -> Work[int | None]:
        """Leads are sought one cell short of givens that are `enough` for easy logic."""
        leads: list[int] = []
        for orbit in self._among(enough):
            if (yield from eased(self._start(enough ^ orbit))).open:
                leads.append(orbit)
            else:
                enough ^= orbit
        for orbit in leads[:_MOST_LEADS]:
            if givens := (yield from self.from_lead(enough ^ orbit, rng)):
                return givens
        return None

    def from_lead(self, lead: int, rng: Random) -> Work[int | None]:
        givens = union(self._among(lead))
        stuck = yield from self._at_technique(self._start(givens))
        untried = rng.sample(self._orbits, len(self._orbits))
        while stuck:
            end, _ = yield from self._followed(stuck, frozenset())
            if not end.open:
                return (yield from self._spared(givens))
            before, stuck = stuck, None
            while not stuck and (orbit := next((o for o in untried if o & end.open), 0)):
                untried.remove(orbit)
                more = replace(before, givens=before.givens | orbit).placing(orbit)
                if stuck := (yield from self._at_technique(more)):
                    givens |= orbit
        return None

    def _spared(self, givens: int) -> Work[int | None]:
        """Without those that easy logic regains. None if there is another solution after all."""
        for orbit in self._among(givens):
            if not (yield from eased(self._start(givens ^ orbit))).open & orbit:
                givens ^= orbit
        effort = _PROOF_PER_CELL * len(self._empty.layout.cells)
        found = yield from solutions(self._start(givens), 2, effort, like=self._true)
        return givens if found == [self._true] else None

    def _among(self, nodes: int) -> list[int]:
        return [orbit for orbit in self._orbits if orbit & nodes]

    def _start(self, givens: int) -> Position:
        return replace(self._empty, givens=givens | self._empty.placed).placing(givens)

    def _at_technique(self, position: Position) -> Work[Position | None]:
        position, is_there = yield from self._followed(position, self._names)
        return position if is_there else None

    def _followed(self, position: Position, until: frozenset[str]) -> Work[tuple[Position, bool]]:
        """As far as logic gets, and whether a step of one of these names is next."""
        layout = position.layout
        while (position := (yield from eased(position))).open:
            steps = yield from first_steps(position, self._rungs, _STEPS_AT_ONCE)
            # Until the solution is the only one, a step that takes it to be may be false.
            if not steps or any(self._is_false(step) for step in steps):
                break
            if steps[0].technique in until:
                return position, True
            for step in (each for each in steps if each.technique not in until):
                position = position.without(layout.nodes(step.remove))
                position = position.placing(layout.nodes(step.place))
        return position, False

    def _is_false(self, step: Step) -> bool:
        nodes = self._empty.layout.nodes
        return bool(nodes(step.remove) & self._true or nodes(step.place) & ~self._true)

"""A local search for givens with which easier logic is stuck just where a technique helps.

A *lead* is a set of givens at which that is so, though it may allow many solutions, or need harder
steps later. The search climbs to a lead, and then gives further cells that keep it one.
"""

from dataclasses import replace
from math import inf
from random import Random

from ..logic.deduction import LEVELS, first_steps, ladder_for, level_of
from ..logic.lessons import Lesson
from ..logic.masks.backtracking import after_easy_steps, solutions
from ..logic.masks.bits import union
from ..logic.masks.position import Position
from ..logic.step import Step
from ..search.job import Work

_MOST_LEADS = 12  # positions that are tried on one solution
_CLIMBS, _CLIMBS_ON_ONE_SOLUTION = 400, 25
_REPAIRS, _MOST_TAKEN_BACK = 25, 4
_MOST_ADDED, _SHARE_SOLVED_ANEW = 4, 0.5
_VARIATIONS = {"medium": 160, "hard": 160, "expert": 40}
_STEPS_AT_ONCE, _GIVENS_AT_ONCE = 4, 4
_EFFORT_PER_CELL = 2_000  # of trial
_ABSENT, _NEEDED = -1.0, inf  # the ends of the scale of `_survival`


class Steering:
    """`orbits` are the cells that are given together. The solution, `true`, changes as it goes."""

    def __init__(
        self, start: Position, true: int, orbits: list[int], lesson: Lesson, level: str, rng: Random
    ) -> None:
        self._empty, self._orbits, self._rng = replace(start, unique=True), orbits, rng
        self.true, self._names, ladder = true, lesson.step_names, ladder_for(start.layout)
        self._own = [r for r in lesson.rungs if r in ladder and level_of(r.rating) == level]
        self._level = level
        self._eases = level != "easy"  # whether the easy steps can be taken in bulk
        lowest = LEVELS["easy"] if self._eases and start.layout.eases_fully else 0.0
        rungs = ladder[: 1 + max(map(ladder.index, self._own), default=-1)]
        self._rungs = [rung for rung in rungs if rung.rating >= lowest]

    def from_afar(self, enough: int) -> Work[int | None]:
        """It begins one cell short of givens that are `enough` for easy logic."""
        needed = []
        for orbit in self._among(enough):
            if (yield from after_easy_steps(self._start(enough & ~orbit))).open:
                needed.append(orbit)
            else:
                enough &= ~orbit
        best, highest = 0, _ABSENT
        for orbit in needed[:_MOST_LEADS] if self._eases else [0]:
            if (survival := (yield from self._survival(enough & ~orbit))) > highest:
                best, highest = enough & ~orbit, survival
            if highest == _NEEDED:
                break
        lead = None if highest == _ABSENT else (yield from self._climbed(best, highest))
        return None if lead is None else (yield from self._completed(lead))

    def from_example(self, shown: int) -> Work[int | None]:
        """Of the numbers `shown`, only those stay that make the pattern."""
        givens = self.true & union(self._among(shown))
        survival = yield from self._survival(givens)
        untried, at_once = self._among(givens), _GIVENS_AT_ONCE
        self._rng.shuffle(untried)
        while untried and survival != _ABSENT:
            fewer = givens & ~union(untried[:at_once])
            if is_spare := (found := (yield from self._survival(fewer))) >= survival:
                givens, survival = fewer, found
            untried = untried[at_once if is_spare or at_once == 1 else 0 :]
            at_once = at_once if is_spare else (at_once + 1) // 2
        lead = None if survival == _ABSENT else (yield from self._climbed(givens, survival))
        return None if lead is None else (yield from self._completed(lead))

    def varied(self, givens: int) -> Work[int]:
        """Strolls away from a puzzle that needs the technique, by way of others that do."""
        most = givens.bit_count() + _MOST_ADDED
        for _ in range(_VARIATIONS[self._level]):
            true, taken = self.true, self._rng.choice(self._among(givens))
            others = (givens | true & self._rng.choice(self._orbits)) & ~taken
            if self._rng.random() < _SHARE_SOLVED_ANEW:
                yield from self._solve_anew(self._start(others))
            others = yield from self._made_unique(others, taken)
            is_new = 0 < others.bit_count() <= most
            if is_new and (yield from self._is_hardest(others)):
                givens = others
            else:
                self.true = true
        return givens

    def _made_unique(self, givens: int, taken: int) -> Work[int]:
        """With further cells but the `taken`, where another solution differs. 0 if that fails."""
        while found := (yield from solutions(self._start(givens), 2, self._effort, like=self.true)):
            if not (differing := self._among(union(found) & ~self.true & ~taken)):
                return givens if found == [self.true] else 0
            givens |= self.true & self._rng.choice(differing)
        return 0

    def _is_hardest(self, givens: int) -> Work[bool]:
        stuck = yield from self._at_technique(self._start(givens))
        return stuck is not None and not (yield from self._followed(stuck, frozenset()))[0].open

    # Finding a lead

    def _climbed(self, givens: int, survival: float) -> Work[int | None]:
        """Gives and takes cells at random, as long as the pattern outlasts as many easier steps."""
        for climb in range(_CLIMBS):
            if survival == _NEEDED:
                return givens
            if climb % _CLIMBS_ON_ONE_SOLUTION == 0:
                yield from self._solve_anew(self._start(givens))
            # Taking is the likelier, since few givens leave easier techniques little to work on.
            orbits = self._among(givens) if self._rng.random() < 0.6 else self._orbits
            changed = givens ^ self.true & self._rng.choice(orbits or self._orbits)
            if (found := (yield from self._survival(changed))) >= survival:
                givens, survival = changed, found
        return None

    def _survival(self, givens: int) -> Work[float]:
        """The rating of the easier step that spoils the technique's pattern."""
        position, rating = self._start(givens), 0.0
        yield False
        if not self._eases:
            return _NEEDED if (yield from self._at_technique(position)) else _ABSENT
        was_there = self._shows(position)
        while self._shows(position := (yield from after_easy_steps(position))):
            was_there, steps = True, (yield from self._true_steps(position))
            if not steps:
                break
            if steps[0].technique in self._names:
                return _NEEDED
            position, rating = self._after(position, steps), max(rating, steps[0].rating)
        return rating if was_there else _ABSENT

    def _shows(self, position: Position) -> bool:
        steps = (rung.signed(s) for rung in self._own for s in rung.find(position) if s)
        return any(step.technique in self._names for step in steps)

    # Completing it

    def _completed(self, lead: int) -> Work[int | None]:
        """Where no cell can be given, some are taken back and the rest is solved another way."""
        best, fewest, true, givens = lead, inf, self.true, lead
        for _ in range(_REPAIRS):
            if stuck := (yield from self._at_technique(self._start(givens))):
                yield from self._solve_anew(stuck)
                givens, left = yield from self._grown(givens, stuck)
                if not left:
                    return (yield from self._spared(givens))
                if left <= fewest:
                    best, fewest, true = givens, left, self.true
            given, self.true = self._among(best), true
            count = min(len(given), self._rng.randint(1, _MOST_TAKEN_BACK))
            givens = best & ~union(self._rng.sample(given, count))
        return None

    def _grown(self, givens: int, stuck: Position) -> Work[tuple[int, int]]:
        """As many givens as keep it a lead, and the count of candidates that logic then leaves."""
        untried, at_once = self._rng.sample(self._orbits, len(self._orbits)), _GIVENS_AT_ONCE
        left = (yield from self._followed(stuck, frozenset()))[0].open
        while untried := [orbit for orbit in untried if orbit & left]:
            nodes = self.true & union(untried[:at_once])
            more = replace(stuck, givens=stuck.givens | nodes).placing(nodes)
            more = (yield from after_easy_steps(more)) if self._eases else more
            yield False
            is_kept = not self._eases or self._shows(more)
            if found := (yield from self._at_technique(more)) if is_kept else None:
                givens, stuck = givens | nodes, found
                left = (yield from self._followed(stuck, frozenset()))[0].open
            untried = untried[at_once if found or at_once == 1 else 0 :]
            at_once = at_once if found else (at_once + 1) // 2
        return givens, left.bit_count()

    def _spared(self, givens: int) -> Work[int | None]:
        """Without those that easy logic regains. None if there is another solution after all."""
        for orbit in self._among(givens) if self._eases else ():
            if not (yield from after_easy_steps(self._start(givens & ~orbit))).open & orbit:
                givens &= ~orbit
        found = yield from solutions(self._start(givens), 2, self._effort, like=self.true)
        return givens if found == [self.true] else None

    def _solve_anew(self, position: Position) -> Work[None]:
        self.true, *_ = (yield from solutions(position, 1, self._effort, self._rng)) or [self.true]

    @property
    def _effort(self) -> int:
        return _EFFORT_PER_CELL * len(self._empty.layout.cells)

    # Following logic

    def _among(self, nodes: int) -> list[int]:
        return [orbit for orbit in self._orbits if orbit & nodes]

    def _start(self, givens: int) -> Position:
        return replace(self._empty, givens=givens | self._empty.placed).placing(givens)

    def _at_technique(self, position: Position) -> Work[Position | None]:
        position, is_there = yield from self._followed(position, self._names)
        return position if is_there else None

    def _followed(self, position: Position, until: frozenset[str]) -> Work[tuple[Position, bool]]:
        """As far as logic gets, and whether a step of one of these names is next."""
        while (
            position := (yield from after_easy_steps(position)) if self._eases else position
        ).open:
            if not (steps := (yield from self._true_steps(position))):
                break
            if steps[0].technique in until:
                return position, True
            position = self._after(position, steps)
        return position, False

    def _true_steps(self, position: Position) -> Work[list[Step]]:
        """Until the solution is the only one, a step that takes it to be may be false."""
        steps = yield from first_steps(position, self._rungs, _STEPS_AT_ONCE)
        nodes = position.layout.nodes
        is_false = (nodes(s.remove) & self.true or nodes(s.place) & ~self.true for s in steps)
        return [] if any(is_false) else steps

    @staticmethod
    def _after(position: Position, steps: list[Step]) -> Position:
        for step in (each for each in steps if each.technique == steps[0].technique):
            position = position.after(step)
        return position

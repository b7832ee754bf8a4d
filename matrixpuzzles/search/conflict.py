"""Shrinks a proof of impossibility to a minimal set of pins and rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import numpy as np

from ..errors import PuzzleError
from ..model.cells import Cell, cells_at, cells_in, indices_of
from ..model.constraints.constraint import Clash
from ..model.proofs.dead_ends import dead_end
from ..model.puzzle import MatrixPuzzle
from ..model.rules.rule import Rule
from .attempt import Prober, Slices, Verdict

Item = TypeVar("Item")
Clue: TypeAlias = Cell | Rule


@dataclass(frozen=True)
class Conflict:
    """Pins and rules that cannot all hold. If `minimal`, removing any one ends the clash."""

    reason: str
    pins: tuple[Cell, ...]
    rules: tuple[Rule, ...]
    minimal: bool = False


def pinning(puzzle: MatrixPuzzle, cells: Sequence[Cell]) -> MatrixPuzzle:
    mask = np.zeros(puzzle.shape, dtype=bool)
    mask.flat[indices_of(cells, puzzle.shape)] = True
    return puzzle.with_pins(mask)


def shrink(
    items: list[Item], refute: Callable[[list[Item]], Slices[list[Item] | bool]], prober: Prober
) -> Slices[tuple[list[Item], bool]]:
    """Drop items, many at a time while that works, as long as the rest is still refuted.

    `refute` gives the items that its proof used; else True where they can hold, False for unknown.
    The result says whether each item that is left was shown to be needed.
    """
    needed: list[Item] = []
    proved, stride = True, max(1, len(items) // 2)
    while items and not prober.is_spent:
        stride = min(stride, len(items))
        answer = yield from refute(needed + items[stride:])
        if isinstance(answer, list):
            used = set(answer)
            needed = [item for item in needed if item in used]
            items = [item for item in items[stride:] if item in used]
            stride *= 2
        elif stride > 1:
            stride //= 2
        else:
            needed.append(items.pop(0))
            proved &= answer
    return needed + items, proved and not items


class Explanation:
    """`conflict` is true at every moment, and shrinks while `work` is driven."""

    _conflict: Conflict

    def __init__(self, puzzle: MatrixPuzzle, clash: Clash, prober: Prober) -> None:
        self._puzzle, self._prober = puzzle, prober
        self._way_out: MatrixPuzzle | None = None
        # Without one of these it is another puzzle, not an easier one: they stay while shrinking.
        self._shaping = [rule for rule in puzzle.active_rules if rule.kind.reshapes]
        added = [rule for rule in puzzle.active_rules if not rule.kind.reshapes]
        pins = cells_in(puzzle.pinned) if clash.pins is None else clash.pins
        self._clues = self._adopt(clash, [*added, *dict.fromkeys(pins)])

    @property
    def conflict(self) -> Conflict:
        reason = self._puzzle.refuted_because(self._conflict.reason, self._way_out)
        return replace(self._conflict, reason=reason)

    def work(self) -> Slices[None]:
        yield from self._shrink()
        prober = replace(self._prober, left=3 * self._prober.per_question)
        for other in self._puzzle.ways_out():
            try:
                verdict = yield from prober.ask(other)
            except PuzzleError:  # one of its rules cannot take those values
                continue
            if isinstance(verdict, MatrixPuzzle):
                self._way_out = verdict
                return

    def _shrink(self) -> Slices[None]:
        clues, minimal = yield from shrink(self._clues, self._refute, self._prober)
        pins, rules = _split(clues)
        shaping, core = self._shaping, pinning(self._puzzle, pins)
        alone = core.relaxed({*shaping, *rules})
        plainest = None if alone.broken(1) else dead_end(alone)
        for rule in self._shaping:
            others = [other for other in shaping if other is not rule]
            try:
                without = core.relaxed({*rules, *others})
                without.require_complete()
            except PuzzleError:  # another rule of the clash rests on it, or the type does
                continue
            # A rule stays named where it forbids a pin, or where it makes a pin's value legal.
            fits = _pins_fit(core) and _pins_fit(without)
            if fits and isinstance((yield from self._prober.ask(without)), Clash):
                shaping = others
        # Any of a set of linked cells stands for all: name the first, as people would.
        pins = cells_at(sorted(core.linked(*pin)[0] for pin in pins), core.shape)
        reason = plainest or self._conflict.reason
        self._conflict = Conflict(reason, pins, (*shaping, *rules), minimal)

    def _refute(self, clues: list[Clue]) -> Slices[list[Clue] | bool]:
        pins, rules = _split(clues)
        trial = pinning(self._puzzle, pins).relaxed({*self._shaping, *rules})
        verdict: Verdict = yield from self._prober.refute_rules(trial)
        verdict = verdict or (yield from self._prober.ask(trial))
        return self._adopt(verdict, clues) if isinstance(verdict, Clash) else verdict is not None

    def _adopt(self, clash: Clash, clues: list[Clue]) -> list[Clue]:
        pins, rules = _split(clues)
        used = {
            *(pins if clash.pins is None else clash.pins),
            *(rules if clash.rules is None else clash.rules),
        }
        clues = [clue for clue in clues if clue in used]
        pins, rules = _split(clues)
        self._conflict = Conflict(clash.reason, pins, (*self._shaping, *rules))
        return clues


def _pins_fit(puzzle: MatrixPuzzle) -> bool:
    return bool(puzzle.domain.contains(puzzle.board[puzzle.pinned]).all())


def _split(clues: Sequence[Clue]) -> tuple[tuple[Cell, ...], tuple[Rule, ...]]:
    pins = sorted(clue for clue in clues if isinstance(clue, tuple))
    return tuple(pins), tuple(clue for clue in clues if isinstance(clue, Rule))

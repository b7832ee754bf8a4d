"""The digits of a Kakuro, and what its totals tell of them.

Making totals tell everything takes thousands of small changes, each of which would cost the hints
a new layout. So their runs are asked directly here, and a cell's candidates are nine bits.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import inf
from random import Random

from ...logic.masks.bits import ranks_in
from ...logic.masks.runs import DigitRun
from ...model.groups import Role
from ...types.kakuro import DIGITS

ANY = (1 << DIGITS) - 1  # bit 0 is the digit 1
_MOST_FITTED = {"easy": 0, "medium": 4}  # open cells, in a run whose every way the hints try


@cache
def _run(length: int, total: int) -> DigitRun:
    return DigitRun("", 0, tuple(range(length)), total, Role.ROW, tuple(range(1, DIGITS + 1)))


@lru_cache(maxsize=50_000)
def _left(total: int, candidates: tuple[int, ...], level: str) -> tuple[int, ...]:
    """Of a run's candidates, those that the hints of a level keep."""
    run, options = _run(len(candidates), total), list(candidates)
    if sum(each.bit_count() > 1 for each in options) > _MOST_FITTED.get(level, inf):
        return tuple(run.at_a_glance(options))
    return tuple(run.fitting(options)[0])


class Runs:
    """Cells are numbered, and each lies in two runs."""

    def __init__(self, runs: list[list[int]], digits: list[int]) -> None:
        self.runs, self.digits = runs, digits
        self.through: list[list[int]] = [[] for _ in digits]
        for run, cells in enumerate(runs):
            for cell in cells:
                self.through[cell].append(run)

    def peers(self, cell: int) -> list[int]:
        return [each for run in self.through[cell] for each in self.runs[run] if each != cell]

    def runs_through(self, cells: Iterable[int]) -> set[int]:
        return {run for cell in cells for run in self.through[cell]}

    def change(self, cell: int, rng: Random) -> dict[int, int]:
        """Give it another digit, in exchange if a peer has that. The old digits come back."""
        digits, old = self.digits, self.digits[cell]
        new = rng.choice([digit for digit in range(1, DIGITS + 1) if digit != old])
        holders = [each for each in self.peers(cell) if digits[each] == new]
        if any(digits[o] == old and o != cell for each in holders for o in self.peers(each)):
            return {}
        self.write({cell: new} | dict.fromkeys(holders, old))
        return {cell: old} | dict.fromkeys(holders, new)

    def write(self, digits: dict[int, int]) -> None:
        for cell, digit in digits.items():
            self.digits[cell] = digit

    def deduced(self, level: str, unheeded: Iterable[int] = ()) -> list[int]:
        """The candidates that are left, starting from nothing."""
        unheeded = set(unheeded)
        heeded = set(range(len(self.runs))) - unheeded
        return self.narrowed([ANY] * len(self.digits), heeded, level, unheeded)

    def narrowed(
        self,
        start: list[int],
        due: Iterable[int],
        level: str,
        unheeded: Iterable[int] = (),
    ) -> list[int]:
        """The candidates after the runs that are due, and all that follows. Empty if they clash."""
        candidates, queue, through = start.copy(), sorted(due), self.through
        barred = {*queue, *unheeded}
        digit_of, candidates_of = self.digits.__getitem__, candidates.__getitem__
        for run in queue:
            cells = self.runs[run]
            before = tuple(map(candidates_of, cells))
            after = _left(sum(map(digit_of, cells)), before, level)
            barred.remove(run)
            if after == before:
                continue
            for cell, left in zip(cells, after, strict=True):
                if left != candidates[cell]:
                    if not left:
                        return []
                    candidates[cell] = left
                    for other in through[cell]:
                        if other not in barred:
                            barred.add(other)
                            queue.append(other)
        return candidates

    def is_unique(self, candidates: list[int], guesses: int) -> bool:
        """Whether so many guesses prove that the candidates allow no other digits."""
        stack = [candidates]
        while stack and (guesses := guesses - 1) >= 0:
            candidates = stack.pop()
            counts = {
                cell: n for cell, each in enumerate(candidates) if (n := each.bit_count()) > 1
            }
            if not counts:
                if [each.bit_length() for each in candidates] != self.digits:
                    return False
                continue
            cell = min(counts, key=counts.__getitem__)
            for rank in ranks_in(candidates[cell]):
                candidates[cell] = 1 << rank
                stack += filter(None, [self.narrowed(candidates, self.through[cell], "expert")])
        return not stack

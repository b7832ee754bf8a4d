"""When the user's entries cannot all stay, finds a solution that frees as few as it can."""

from collections.abc import Iterable

import numpy as np

from ..model.cells import indices_of
from ..model.constraint import Clash
from ..model.puzzle import MatrixPuzzle
from .attempt import Prober, Slices, Verdict
from .conflict import shrink

_MOST_FREED_EXACTLY = 5  # the exact search branches this deep


class EntryKeeper:
    """`best` is a solution at every moment, and keeps more entries while `work` is driven."""

    def __init__(self, puzzle: MatrixPuzzle, solution: MatrixPuzzle, prober: Prober) -> None:
        self._puzzle, self._prober = puzzle, prober
        self.best = solution
        entries = np.flatnonzero(puzzle.entered)
        suspect = puzzle.with_pins(puzzle.pinned | puzzle.entered).clashes().flat[entries]
        self._entries: list[int] = entries[np.argsort(suspect, kind="stable")].tolist()

    @property
    def _freed(self) -> int:
        return int(self._puzzle.overruled(self.best.board).sum())

    def work(self) -> Slices[None]:
        if self._freed > 1:
            yield from self._keep_greedily()
        if self._freed > 1:
            yield from self._free_fewest()

    def _keep_greedily(self) -> Slices[None]:
        """Take in whole runs of entries, and halve a run that does not fit."""
        kept: list[int] = []
        middle = len(self._entries) // 2
        runs = [self._entries[middle:], self._entries[:middle]]
        while runs and not self._prober.is_spent:
            run = runs.pop()
            if isinstance((yield from self._try(kept + run)), MatrixPuzzle):
                kept += run
            elif len(run) > 1:
                runs += [run[len(run) // 2 :], run[: len(run) // 2]]

    def _free_fewest(self) -> Slices[None]:
        """Each clash costs one entry. Collect clashes until paying for all of them suffices."""
        clashes: list[list[int]] = []
        while not self._prober.is_spent:
            freed = _smallest_hitting_set(clashes, min(self._freed - 1, _MOST_FREED_EXACTLY))
            if freed is None:
                return
            used = yield from self._refute([each for each in self._entries if each not in freed])
            if not isinstance(used, list):
                return
            clash, _ = yield from shrink(used, self._refute, self._prober)
            clashes.append(clash)

    def _refute(self, entries: list[int]) -> Slices[list[int] | bool]:
        verdict = yield from self._try(entries)
        if not isinstance(verdict, Clash):
            return verdict is not None
        if verdict.pins is None:
            return entries
        used = set(indices_of(verdict.pins, self._puzzle.shape).tolist())
        return [entry for entry in entries if entry in used]

    def _try(self, entries: list[int]) -> Slices[Verdict]:
        puzzle = self._puzzle
        if np.array_equal(self.best.board.flat[entries], puzzle.board.flat[entries]):
            return self.best
        binding = puzzle.pinned
        binding.flat[entries] = True
        verdict = yield from self._prober.ask(puzzle.binding(binding))
        if (
            isinstance(verdict, MatrixPuzzle)
            and puzzle.overruled(verdict.board).sum() < self._freed
        ):
            self.best = verdict
        return verdict


def _smallest_hitting_set(sets: list[list[int]], most: int) -> frozenset[int] | None:
    steps = iter(range(3_000))  # it must fit in a slice

    def hitting(chosen: frozenset[int], room: int) -> Iterable[frozenset[int]]:
        missed = min((each for each in sets if chosen.isdisjoint(each)), key=len, default=None)
        if missed is None:
            yield chosen
        elif room:
            for member, _ in zip(missed, steps, strict=False):
                yield from hitting(chosen | {member}, room - 1)

    return next((found for room in range(most + 1) for found in hitting(frozenset(), room)), None)

"""When the user's entries cannot all stay, finds a solution that frees as few as it can."""

from collections.abc import Iterable

import numpy as np

from ..model.cells import Board, indices_of
from ..model.constraints.constraint import Clash, Reading
from ..model.puzzle import MatrixPuzzle
from .attempt import Prober, Slices, Verdict
from .conflict import shrink

_MOST_FREED_EXACTLY = 5  # the exact search branches this deep
_MOST_ENTRIES_EXACTLY = 1_000  # with more, it runs out of work before it has one clash
_PATIENCE = 10  # for the few questions that most often settle everything


class EntryKeeper:
    """`best` is a solution at every moment, and keeps more entries while `work` is driven."""

    def __init__(self, puzzle: MatrixPuzzle, solution: MatrixPuzzle, prober: Prober) -> None:
        self._puzzle, self._prober = puzzle, prober
        self.best = solution
        entries = np.flatnonzero(puzzle.entered)
        suspicion = _suspicion(puzzle.with_pins(puzzle.pinned | puzzle.entered)).flat[entries]
        self._entries: list[int] = entries[np.argsort(suspicion, kind="stable")].tolist()
        # How many entries come before each rise in suspicion.
        self._levels: list[int] = (np.flatnonzero(np.diff(np.sort(suspicion))) + 1).tolist()

    @property
    def _freed(self) -> int:
        return int(self._puzzle.overruled(self.best.board).sum())

    def work(self) -> Slices[None]:
        if self._freed > 1:
            kept = yield from self._keep_all_but_suspects()
            yield from self._keep_greedily(kept)
        if self._freed > 1 and len(self._entries) <= _MOST_ENTRIES_EXACTLY:
            yield from self._free_fewest()

    def _keep_all_but_suspects(self) -> Slices[list[int]]:
        """A slip on a nearly full board is put right at once, where half the board would resist."""
        prober = self._prober
        for count in reversed(self._levels):
            left = prober.left
            if isinstance((yield from self._try(self._entries[:count], _PATIENCE)), MatrixPuzzle):
                # The questions that follow are as hard as this one was.
                prober.each += 2 * (left - prober.left)
                prober.left += 4 * (left - prober.left)
                return self._entries[:count]
        return []

    def _keep_greedily(self, kept: list[int]) -> Slices[None]:
        """Take in whole runs of further entries, and halve a run that does not fit."""
        middle = (len(kept) + len(self._entries)) // 2
        runs = [self._entries[middle:], self._entries[len(kept) : middle]]
        while runs and self._freed > 1 and not self._prober.is_spent:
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

    def _try(self, entries: list[int], patience: int = 1) -> Slices[Verdict]:
        puzzle = self._puzzle
        if np.array_equal(self.best.board.flat[entries], puzzle.board.flat[entries]):
            return self.best
        binding = puzzle.pinned
        binding.flat[entries] = True
        verdict = yield from self._prober.ask(puzzle.binding(binding), patience)
        if (
            isinstance(verdict, MatrixPuzzle)
            and puzzle.overruled(verdict.board).sum() < self._freed
        ):
            self.best = verdict
        return verdict


def _suspicion(puzzle: MatrixPuzzle) -> Board:
    """For each cell, how many of the constraints it helps to break."""
    reading, counts = Reading(puzzle.board), np.zeros(puzzle.shape, dtype=np.int64)
    for constraint in puzzle.constraints():
        culprits = np.zeros(puzzle.shape, dtype=bool)
        constraint.mark(reading, culprits)
        counts += culprits
    return counts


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

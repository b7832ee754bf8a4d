"""When the user's entries cannot all stay, finds a solution that frees as few as it can."""

from typing import TypeAlias

import numpy as np

from ..model.cells import Board, indices_of
from ..model.constraints.constraint import Clash, Reading
from ..model.puzzle import MatrixPuzzle
from .attempt import Prober, Slices, Verdict
from .conflict import shrink
from .contract import Progress

# A slot is an entry, or all the entries that must change together, as those of one symbol do.
Slots: TypeAlias = frozenset[int]

_MOST_SLOTS_EXACTLY = 1_000  # with more, the exact search runs out of work before it has one clash
_MOST_ENTRIES_EXACTLY = 10_000
_MOST_FREED_EXACTLY = 200  # it recurses once for each
_SLICE_WORK, _NODE_WORK = 50_000, 50  # in clashes looked at
_KEY_EFFORT = 10  # for the few questions that most often settle everything


class EntryKeeper:
    """`best` is a solution at every moment, and keeps more entries while `work` is driven."""

    def __init__(
        self, puzzle: MatrixPuzzle, solution: MatrixPuzzle, prober: Prober, *, refuted: bool
    ) -> None:
        self._puzzle, self._prober = puzzle, prober
        self.best, self._freed = solution, int(puzzle.overruled(solution.board).sum())
        self.refuted = refuted  # the entries are proved not to fit together
        self._least = int(refuted)  # no way was found to free fewer
        self._slots: list[list[int]] = []
        self._clashes: list[Slots] = []
        self._work_done = 0
        entries = np.flatnonzero(puzzle.entered)
        suspicion = _suspicion(puzzle.with_pins(puzzle.pinned | puzzle.entered)).flat[entries]
        self._entries: list[int] = entries[np.argsort(suspicion, kind="stable")].tolist()
        # How many entries come before each rise in suspicion.
        self._levels: list[int] = (np.flatnonzero(np.diff(np.sort(suspicion))) + 1).tolist()

    def work(self) -> Slices[None]:
        if self._freed > 1:
            kept = yield from self._keep_all_but_suspects()
            yield from self._keep_greedily(kept)
        if self._freed > self._least and len(self._entries) <= _MOST_ENTRIES_EXACTLY:
            yield from self._free_fewest()

    def _keep_all_but_suspects(self) -> Slices[list[int]]:
        """A slip on a nearly full board is put right at once, where half the board would resist."""
        prober = self._prober
        for count in reversed(self._levels):
            left = prober.left
            if isinstance((yield from self._try(self._entries[:count], _KEY_EFFORT)), MatrixPuzzle):
                # The questions that follow are as hard as this one was.
                prober.per_question += 2 * (left - prober.left)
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
        """Each clash costs one of its entries. Try every way to pay for those known, the cheapest
        first: a way that does not suffice shows a new clash."""
        slots: dict[tuple[int, int], list[int]] = {}
        for entry in self._entries:
            first = self._puzzle.linked(*divmod(entry, self._puzzle.shape[1]))[0]
            slots.setdefault((first, int(self._puzzle.board.flat[entry])), []).append(entry)
        self._slots = list(slots.values())
        while (
            self._least < min(self._freed, _MOST_FREED_EXACTLY)
            and len(slots) <= _MOST_SLOTS_EXACTLY
        ):
            yield from self._free(frozenset(), frozenset(), self._least)
            if self._prober.is_spent:
                return
            self._least += 1

    def _free(self, freed: Slots, kept: Slots, room: int) -> Slices[None]:
        """Look for a solution without `freed`, and up to `room` more cells that are not `kept`."""
        self._work_done += _NODE_WORK + len(self._clashes)
        if self._work_done > _SLICE_WORK:
            self._work_done, self._prober.left = 0, self._prober.left - 1
            yield Progress()
        unpaid = [clash - kept for clash in self._clashes if freed.isdisjoint(clash)]
        if not unpaid:
            used = yield from self._refute([*set(range(len(self._slots))) - freed])
            if not isinstance(used, list):
                return
            clash, _ = yield from shrink(used, self._refute, self._prober)
            self._clashes.append(frozenset(clash))
            unpaid, self.refuted = [self._clashes[-1] - kept], True
        unpaid.sort(key=len)
        if _count_disjoint(unpaid) > room:
            return
        for slot in sorted(unpaid[0], reverse=True):  # the most suspect first
            if self._freed <= self._least or self._prober.is_spent:
                return
            if (cells := len(self._slots[slot])) <= room:
                yield from self._free(freed | {slot}, kept, room - cells)
            kept |= {slot}

    def _refute(self, slots: list[int]) -> Slices[list[int] | bool]:
        verdict = yield from self._try([entry for slot in slots for entry in self._slots[slot]])
        if not isinstance(verdict, Clash):
            return verdict is not None
        if verdict.pins is None:
            return slots
        used = set(indices_of(verdict.pins, self._puzzle.shape).tolist())
        return [slot for slot in slots if not used.isdisjoint(self._slots[slot])]

    def _try(self, entries: list[int], effort: int = 1) -> Slices[Verdict]:
        puzzle = self._puzzle
        if np.array_equal(self.best.board.flat[entries], puzzle.board.flat[entries]):
            return self.best
        binding = puzzle.pinned
        binding.flat[entries] = True
        verdict = yield from self._prober.ask(puzzle.binding(binding), effort)
        if isinstance(verdict, MatrixPuzzle):
            freed = int(puzzle.overruled(verdict.board).sum())
            if freed < self._freed:
                self.best, self._freed = verdict, freed
        return verdict


def _suspicion(puzzle: MatrixPuzzle) -> Board:
    """For each cell, how many of the constraints it helps to break."""
    reading, counts = Reading(puzzle.board), np.zeros(puzzle.shape, dtype=np.int64)
    for constraint in puzzle.stated_constraints():
        culprits = np.zeros(puzzle.shape, dtype=bool)
        constraint.mark(reading, culprits)
        counts += culprits
    return counts


def _count_disjoint(clashes: list[Slots]) -> int:
    """Clashes that share no entry cost one each."""
    count, taken = 0, set[int]()
    for clash in clashes:
        if taken.isdisjoint(clash):
            count += 1
            taken |= clash
    return count

"""One pass of the beam through the open steps of a plan."""

from collections.abc import Iterator

import numpy as np

from . import beam_kernel as kernel
from .arrays import Ints
from .plan import Plan
from .reporting import SLICE, Record

_FULL_WIDTH_CELLS = 40
_NARROWEST = 30
_MOST_STATE_ENTRIES = 6_000_000
_SPREAD_WEIGHT = 1.8
"""1 would be plain likelihood. More spends far-flung values sooner, which eases the last lines."""


class Descent:
    """`arrangement` has a value for each cell; those before the plan's step `first` are final."""

    def __init__(self, plan: Plan, first: int, arrangement: Ints) -> None:
        self._plan, self._first = plan, first
        self._arrangement = arrangement
        front = plan.starts[first]
        needs = plan.needs - plan.line_totals(arrangement) + plan.line_totals(arrangement, front)
        self._states = np.append(needs[plan.closed[first] :], np.sort(arrangement[front:]))[None]
        self._history: list[Ints] = []
        self._scratch = np.empty((kernel.SCRATCH_ROWS, self._states.size + 1), np.int64)
        self._sizes = np.append(plan.line_totals(np.ones(plan.size), front), 0.0)

    def run(self, width: int, tapered: bool, record: Record) -> Iterator[int]:
        """Yield the work done, until the board is full or the beam has died out.

        A `tapered` beam is narrow while many cells are left, which suits boards with many solutions.
        """
        for step in range(self._first, self._plan.starts.size - 1):
            level, left = self._level(step), self._plan.size - self._plan.starts[step + 1]
            room = width * (_FULL_WIDTH_CELLS / max(left, _FULL_WIDTH_CELLS)) ** (2 * tapered)
            parents, entries = self._states.shape
            room = min(
                max(int(room), _NARROWEST), parents * entries, _MOST_STATE_ENTRIES // entries
            )
            scores, children = np.full(room, 1e300), np.full(room, -1)
            at_once = SLICE // (50 * entries) + 1
            for first in range(0, parents, at_once):
                end = min(first + at_once, parents)
                taken = kernel.score_children(
                    level, self._states, first, end, scores, children, self._scratch
                )
                record.tested += (end - first) * int(left + 1)
                yield (end - first) * (100 + 6 * entries) + 80 * taken
            children = np.sort(children[children >= 0])
            if children.size == 0:
                return
            yield from self._build(level, children)

    def arrangement(self) -> Ints:
        """The values of a state that got furthest, with its unused ones in the empty cells."""
        parts, state = [], 0
        for history in reversed(self._history):
            parts.append(history[state, 1:])
            state = history[state, 0]
        plan = self._plan
        pool = self._states[0, plan.needs.size - plan.closed[self._first + len(parts)] :]
        return np.concatenate([self._arrangement[: plan.starts[self._first]], *parts[::-1], pool])

    def _level(self, step: int) -> kernel.Level:
        plan = self._plan
        first, end = plan.starts[step : step + 2].tolist()
        closed, closed_after = plan.closed[step : step + 2].tolist()
        np.subtract.at(self._sizes, plan.lines[first:end], 1.0)
        sizes = self._sizes[closed_after:-1]
        return kernel.Level(
            plan.sources[first:end] - closed,
            plan.lines[first:end] - closed,
            closed_after - closed,
            sizes,
            _SPREAD_WEIGHT * max(sizes.size - 1, 0) / 2,
        )

    def _build(self, level: kernel.Level, children: Ints) -> Iterator[int]:
        entries = self._states.shape[1] - level.closing - level.sources.size
        offspring = np.empty((children.size, entries), np.int64)
        history = np.empty((children.size, level.sources.size + 1), np.int64)
        at_once = SLICE // (100 + 4 * entries) + 1
        for first in range(0, children.size, at_once):
            part = slice(first, first + at_once)
            kernel.build_children(
                level, self._states, children[part], offspring[part], history[part], self._scratch
            )
            yield children[part].size * (40 + 2 * entries)
        self._states = offspring
        self._history.append(history)

"""One pass of the beam through a schedule."""

from collections.abc import Iterator

import numpy as np

from . import beam_kernel as kernel
from .arrays import Floats, Ints
from .elimination import Schedule
from .reporting import SLICE, Record

_FULL_WIDTH_CELLS = 40
_NARROWEST = 30
_MOST_STATE_CELLS = 3_000_000
_SPREAD_WEIGHT = 1.5
"""1 would be plain likelihood. More spends far-flung values sooner, which eases the last lines."""


class Descent:
    def __init__(self, schedule: Schedule, forecast: Floats, values: Ints) -> None:
        self._schedule = schedule
        self._states: Floats = np.array([[forecast[schedule.order], np.sort(values)]])
        self._history: list[Floats] = []

    def run(self, width: int, tapered: bool, record: Record) -> Iterator[int]:
        """Yield the work done, until every cell is filled or the beam has died out.

        A `tapered` beam is narrow while many cells are left, which suits having many solutions.
        """
        starts = self._schedule.starts
        for step, gains in enumerate(self._schedule.gains):
            placed = np.empty(starts[step + 1] - starts[step])
            left, choices_left = gains.size - placed.size, len(starts) - step - 2
            freedom = max(choices_left - 2, 0.5) / 2
            demands = _SPREAD_WEIGHT * max(left - choices_left - 1, 0) / 2
            room = width * (_FULL_WIDTH_CELLS / max(left, _FULL_WIDTH_CELLS)) ** (2 * tapered)
            parents = len(self._states)
            room = min(
                max(int(room), _NARROWEST), parents * gains.size, _MOST_STATE_CELLS // gains.size
            )
            scores, children = np.full(room, 1e300), np.full(room, -1)
            at_once = SLICE // (60 * gains.size) + 1
            for first in range(0, parents, at_once):
                end = min(first + at_once, parents)
                taken = kernel.score_children(
                    self._states, first, end, gains, placed, freedom, demands, scores, children
                )
                record.tested += (end - first) * gains.size
                yield (end - first) * (100 + 8 * gains.size) + 80 * taken
            children = np.sort(children[children >= 0])
            if children.size == 0:
                return
            yield from self._build(children, gains, placed)

    def arrangement(self) -> Ints:
        """The cells of a state that got furthest; its unused values fill the empty ones."""
        parts, state = [self._states[0, kernel.POOL]], 0
        for history in reversed(self._history):
            parts.append(history[state, 1:])
            state = int(history[state, 0])
        values = np.empty(self._schedule.order.size, np.int64)
        values[self._schedule.order] = np.concatenate(parts[::-1])
        return values

    def _build(self, children: Ints, gains: Floats, placed: Floats) -> Iterator[int]:
        offspring = np.empty((children.size, 2, gains.size - placed.size))
        history = np.empty((children.size, placed.size + 1))
        at_once = SLICE // (100 + 10 * gains.size) + 1
        for first in range(0, children.size, at_once):
            part = slice(first, first + at_once)
            kernel.build_children(
                self._states, children[part], gains, placed, offspring[part], history[part]
            )
            yield children[part].size * (40 + 4 * gains.size)
        self._states = offspring
        self._history.append(history)

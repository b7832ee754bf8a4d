"""Takes a beam of part-filled boards through a schedule."""

from collections.abc import Callable, Generator
from functools import partial

import numpy as np

from ...incumbent import Incumbent
from ..arrays import Floats, Ints
from ..slicing import SLICE
from . import descent_kernel as kernel
from .elimination import Schedule

USUAL_THRIFT = 1.5

_FULL_WIDTH_CELLS = 24
_NARROWEST = 60
_MOST_STATE_CELLS = 8_000_000

Scorer = Callable[..., int]
"""A scoring kernel, with the arguments before the expansion filled in."""

Ranking = Callable[[Floats, int], tuple[Scorer, int]]
"""From the states before a step, and its number: the scorer, and the work of setting up."""


def by_strain(schedule: Schedule, thrift: float = USUAL_THRIFT) -> Ranking:
    """A `thrift` of 1 ranks by plain likelihood. More spends far-flung values sooner."""

    def scorer(_: Floats, step: int) -> tuple[Scorer, int]:
        choices_left = len(schedule.gains) - step - 1
        forced_left = schedule.order.size - schedule.starts[step + 1] - choices_left
        weights = max(choices_left - 2, 0.5) / 2, thrift * max(forced_left - 1, 0) / 2
        return partial(kernel.score_by_strain, *weights), 100_000

    return scorer


class BeamSearch:
    def __init__(self, incumbent: Incumbent) -> None:
        self._incumbent = incumbent
        # Levels alternate between these, since fresh memory costs more than the search itself.
        self._buffers = [np.empty(0), np.empty(0)]
        self._stamps = np.zeros(kernel.STAMPS, np.int64)

    def descend(
        self, schedule: Schedule, values: Ints, width: int, tapered: bool, ranking: Ranking
    ) -> Generator[int, None, Ints]:
        """Yield the work done; give the cells of a state that got furthest, with its pool.

        A `tapered` beam is narrow while many cells are left, which suits having many solutions.
        """
        states = np.array([[schedule.forecast, values - schedule.centre]])
        histories = []
        for step, gains in enumerate(schedule.gains):
            placed = np.empty(schedule.starts[step + 1] - schedule.starts[step])
            taper = min(1, _FULL_WIDTH_CELLS / gains.size) ** 3 if tapered else 1
            room = max(int(width * taper), _NARROWEST)
            room = min(room, len(states) * gains.size, _MOST_STATE_CELLS // gains.size)
            score, work = ranking(states, step)
            yield work
            children = yield from self._select(states, gains, placed, score, room)
            if children.size == 0:
                break
            states, history = yield from self._build(states, gains, placed, children)
            histories.append(history)
        cells = np.empty_like(values)
        cells[schedule.order] = _trace(states, histories)
        return cells + schedule.centre

    def _select(
        self,
        states: Floats,
        gains: Floats,
        placed: Floats,
        score: Scorer,
        room: int,
    ) -> Generator[int, None, Ints]:
        at_once = min(max(room // 8, 50), SLICE // (50 * gains.size))
        scores = np.empty(2 * room + at_once * gains.size)
        children, count, worst = np.empty(scores.size, np.int64), 0, 1e300
        for first in range(0, len(states), at_once):
            end = min(first + at_once, len(states))
            expansion = kernel.Expansion(
                states, gains, placed, self._stamps, scores[count:], children[count:]
            )
            taken = score(expansion, first, end, worst)
            count += taken
            if count > (room if end == len(states) else 2 * room):
                best = np.argpartition(scores[:count], room - 1)[:room]
                scores[:room], children[:room] = scores[best], children[best]
                count, worst = room, scores[room - 1]
            self._incumbent.tested += (end - first) * gains.size
            yield (end - first) * (100 + 6 * gains.size) + 30 * taken
        return np.sort(children[:count])

    def _build(
        self, states: Floats, gains: Floats, placed: Floats, children: Ints
    ) -> Generator[int, None, tuple[Floats, Floats]]:
        left = gains.size - placed.size
        size = children.size * 2 * left
        self._buffers.reverse()
        if self._buffers[0].size < size:
            self._buffers[0] = np.empty(min(4 * size, 2 * _MOST_STATE_CELLS))
        offspring = self._buffers[0][:size].reshape(children.size, 2, left)
        history = np.empty((children.size, placed.size + 1))
        at_once = SLICE // (100 + 30 * gains.size) + 1
        for first in range(0, children.size, at_once):
            part = slice(first, first + at_once)
            kernel.build_children(
                states, children[part], gains, placed, offspring[part], history[part]
            )
            yield children[part].size * (40 + 4 * gains.size)
        return offspring, history


def _trace(states: Floats, histories: list[Floats]) -> Floats:
    """The values that the first state placed, in order, and then those in its pool."""
    parts, state = [states[0, kernel.POOL]], 0
    for history in reversed(histories):
        parts.append(history[state, 1:])
        state = int(history[state, 0])
    return np.concatenate(parts[::-1])

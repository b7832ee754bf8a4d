"""Decision diagrams (MDDs): layered graphs whose paths are the allowed sequences of values."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import inf
from typing import Any, NamedTuple

import numpy as np

from .. import limits
from ..errors import PuzzleError
from .cells import EMPTY, Board, Indices
from .values import Values


class EdgeLayer(NamedTuple):
    """The edges for one place in the sequence. The nodes of each layer count from 0."""

    sources: Indices
    values: Board
    targets: Indices  # ascending


class TooManyEdgesError(PuzzleError):
    def __init__(self) -> None:
        cause = "it is too large to handle: state it as several smaller rules"
        super().__init__(cause)


def require_little_work(edges: int) -> None:
    """Refuse, before any is built, the diagrams of a rule that would try so many edges together."""
    if edges > limits.DIAGRAM_WORK:
        raise TooManyEdgesError


@dataclass(frozen=True, eq=False)
class Diagram:
    """Every edge lies on a path from node 0 before the first layer to node 0 after the last.

    A node has at most one edge for each value. If nothing is allowed, no layer has an edge.

    >>> steps = Diagram.of_table([(1, 2, 3), (1, 2, 4), (2, 3, 4)])
    >>> steps.edges, steps.changes(np.array([[1, 2, 4], [2, 2, 2]])).tolist()
    (7, [0, 2])
    """

    layers: tuple[EdgeLayer, ...]

    @classmethod
    def reduced(cls, layers: Sequence[EdgeLayer]) -> "Diagram":
        """The smallest diagram with the same paths. Every edge of the last layer ends one."""
        kept: list[EdgeLayer] = []
        renamed = np.zeros(layers[-1].targets.max(initial=0) + 1, dtype=np.int64)
        for index in reversed(range(len(layers))):
            nodes = layers[index - 1].targets.max(initial=0) + 1 if index else 1
            layer, renamed = _merged(layers[index], renamed, nodes)
            kept.append(layer)
        return cls(tuple(reversed(kept)))

    @classmethod
    def of_automaton(
        cls,
        values: Values,
        length: int,
        start: Hashable,
        step: Callable[[Any, int], Hashable | None],
        accepts: Callable[[Any], bool],
    ) -> "Diagram":
        """The sequences that lead from `start` to a state that it `accepts`.

        `step` gives the state after a value, or None where that value cannot follow. The result is
        cached, so put the clue into the state and use the same two functions each time.
        """
        require_little_work(values.distinct.count)
        if diagram := _unrolled(values.distinct, length, start, step, accepts):
            return diagram
        raise TooManyEdgesError

    @classmethod
    def of_table(cls, rows: Iterable[Sequence[int]]) -> "Diagram":
        """Just these sequences: one or more, equally long."""
        table = np.array(list(rows), dtype=np.int64)
        layers, nodes = [], np.zeros(len(table), dtype=np.int64)
        for column in table.T:
            firsts, reached = distinct_rows([nodes, column])
            layers.append(EdgeLayer(nodes[firsts], column[firsts], reached[firsts]))
            nodes = reached
        return cls.reduced(layers)

    @property
    def edges(self) -> int:
        return sum(layer.values.size for layer in self.layers)

    @cached_property
    def edge_table(self) -> Board:
        """Rows of place, source, value and target, with the nodes numbered across the layers."""
        rows, first_source, first_target = [], 0, 1
        for place, (sources, values, targets) in enumerate(self.layers):
            places = np.full(values.size, place)
            rows.append(np.stack([places, sources + first_source, values, targets + first_target]))
            first_source, first_target = first_target, first_target + targets.max(initial=0) + 1
        return np.hstack(rows).T

    @cached_property
    def _first_edges(self) -> list[Indices]:
        """For each layer, where the edges into each node begin."""
        return [np.unique(layer.targets, return_index=True)[1] for layer in self.layers]

    def changes(self, sequences: Board) -> Board:
        """How few values of each sequence (..., place) must change. EMPTY may be anything."""
        if not self.edges:
            return np.ones(sequences.shape[:-1], dtype=np.int64)
        rows = sequences.reshape(-1, len(self.layers))
        at_once = max(1, _EDGES_AT_ONCE // max(layer.values.size for layer in self.layers))
        fewest = np.empty(len(rows), dtype=np.int64)
        for first in range(0, len(rows), at_once):
            fewest[first : first + at_once] = self._changes(rows[first : first + at_once])
        return fewest.reshape(sequences.shape[:-1])

    def _changes(self, rows: Board) -> Board:
        fewest = np.zeros((len(rows), 1), dtype=np.int32)
        for layer, firsts, held in zip(self.layers, self._first_edges, rows.T, strict=True):
            differs = (held[:, None] != layer.values) & (held != EMPTY)[:, None]
            fewest = np.minimum.reduceat(fewest[:, layer.sources] + differs, firsts, axis=1)
        return fewest[:, 0].astype(np.int64)


_EDGES_AT_ONCE = 2**20


def distinct_rows(columns: Sequence[Board]) -> tuple[Indices, Indices]:
    """One row of each kind, in ascending order, and for every row which of those it equals."""
    keys = np.zeros(len(columns[0]), dtype=np.int64)
    if not keys.size:
        return keys, keys
    for column in columns:
        low, width = column.min(), int(np.ptp(column)) + 1
        if (int(keys.max()) + 1) * width >= 2**62:
            keys, column = (np.unique(each, return_inverse=True)[1] for each in (keys, column))
            low, width = np.int64(0), len(column)
        keys = keys * width + (column - low)
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, kinds


def _merged(layer: EdgeLayer, renamed: Indices, nodes: int) -> tuple[EdgeLayer, Indices]:
    """The layer with its targets renamed, and one source for all that have the same edges.

    Beside it the new name of each old source, which is -1 for a dead end.
    """
    targets = renamed[layer.targets]
    order = np.lexsort((layer.values, layer.sources))
    order = order[targets[order] >= 0]
    sources, values, targets = layer.sources[order], layer.values[order], targets[order]
    edges = np.stack([values, targets], axis=1).tobytes()
    live, starts, counts = np.unique(sources, return_index=True, return_counts=True)
    names: dict[bytes, int] = {}
    spans = zip((16 * starts).tolist(), (16 * (starts + counts)).tolist(), strict=True)
    new = np.full(nodes, -1)
    new[live] = [names.setdefault(edges[start:end], len(names)) for start, end in spans]
    stands_for_all = np.zeros(nodes, dtype=bool)
    stands_for_all[live[np.unique(new[live], return_index=True)[1]]] = True
    kept = np.flatnonzero(stands_for_all[sources])
    kept = kept[np.argsort(targets[kept], kind="stable")]
    return EdgeLayer(new[sources[kept]], values[kept], targets[kept]), new


@lru_cache(maxsize=512)
def _unrolled(
    values: Values,
    length: int,
    start: Hashable,
    step: Callable[[Any, int], Hashable | None],
    accepts: Callable[[Any], bool],
) -> Diagram | None:
    """None if it is too much work. Unlike an error, that is cached."""
    layers, states, work, numbers = [], [start], 0, values.sorted().tolist()
    for place in range(length):
        work += len(states) * values.count
        is_last, edges = place == length - 1, []
        # The next layer tries every value on each state, so it is known early to be too much.
        room = inf if is_last else (limits.DIAGRAM_WORK - work) // values.count
        reached: dict[Hashable, int] = {}
        for (source, state), value in product(enumerate(states), numbers):
            if (after := step(state, value)) is not None and (not is_last or accepts(after)):
                edges.append((source, value, reached.setdefault(after, len(reached))))
                if len(reached) > room:
                    return None
        # If every state recurs, so does all that follows from it: no later layer is smaller.
        if all(state in reached for state in states) and len(reached) * (length - place - 1) > room:
            return None
        layers.append(EdgeLayer(*np.array(edges, dtype=np.int64).reshape(-1, 3).T))
        states = list(reached)
    return Diagram.reduced(layers)

"""The propagator for a decision diagram. It heeds the conflicts among its own cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from ...model.cells import Mask
from ...model.diagram import Diagram
from .bits import bits, flags_of, lowest, mask_of, mask_where, union
from .compact_table import WayTable
from .diagrams import Graph, graph_of, on_paths, walked
from .general_rules import GeneralRule
from .nodes import Nodes

_MOST_EDGES = 4_000  # of a graph in plain Python
_MOST_STEPS = 3_000  # in following paths one by one
MANY_OPEN = 12  # cells, beyond which paths are too many, and one cell tells too little
_MOST_DIFFERING_VALUES = 13  # the work doubles with each
_MOST_TABLED_NODES = 400
FEW_OPEN = 4  # cells, with which it is easy to apply a whole rule


@dataclass(frozen=True, eq=False)
class DiagramRule(GeneralRule):
    """Few ways are a table. Of more, it keeps those whose cells differ where they must."""

    diagram: Diagram
    nodes: Nodes = field(repr=False)

    def unsupported(self, nodes: Nodes, alive: int) -> tuple[int, int]:
        if table := self._table:
            return table.unsupported(nodes, alive), table.work(alive)
        graph, options = self.graph(alive), self.options(alive)
        if graph is None:
            work = 40 * len(self.slots) + self.diagram.edges // 30
            return alive & self.beyond(self._on_live_edges(alive)), work
        differing, heeds_all = self.differing
        options, work = self._on_paths(graph, options, differing), 40 + self.diagram.edges // 3
        if not heeds_all and sum(each.bit_count() > 1 for each in options) <= MANY_OPEN:
            ways, steps = walked(graph, options, self._rivals, _MOST_STEPS)
            if ways is not None:
                return alive & ~self._nodes_of(union(ways)), work + steps
            work += steps
        return alive & self.beyond(options), work

    def ways(self, nodes: Nodes, alive: int) -> list[int] | None:
        graph = self.graph(alive)
        return None if graph is None else self.ways_through(graph, alive)

    def ways_through(self, graph: Graph, alive: int) -> list[int] | None:
        options = on_paths(graph, self.options(alive), self.differing[0])
        ways, _ = walked(graph, options, self._rivals, _MOST_STEPS)
        return None if ways is None else [self._nodes_of(way) for way in ways]

    def count_ways(self, alive: int) -> int | None:
        """None unless that is quick to tell."""
        return self._table.living(self.nodes, alive).bit_count() if self._table else None

    def options(self, alive: int) -> list[int]:
        width = self.nodes.width
        return [alive >> slot * width & (1 << width) - 1 for slot in self.slots]

    def beyond(self, options: Sequence[int]) -> int:
        """Its nodes that are not among the options."""
        width, places = self.nodes.width, zip(self.slots, options, strict=True)
        return union((ranks ^ (1 << width) - 1) << slot * width for slot, ranks in places)

    def graph(self, alive: int) -> Graph | None:
        """One that has every path of living nodes. None if that is too large."""
        if self.diagram.edges <= _MOST_EDGES:
            return _whole_graph(self.diagram, tuple(self.nodes.values))
        live = self._live_edges(alive)
        is_small = sum(map(np.count_nonzero, live)) <= _MOST_EDGES
        return graph_of(self.diagram, self.nodes.values, live) if is_small else None

    @cached_property
    def differing(self) -> tuple[int, bool]:
        """Some places that all differ, and whether that is all that its cells have between them."""
        return _differing(self.nodes.width, self._rivals)

    @cached_property
    def _rivals(self) -> tuple[int, ...]:
        """For each edge of a way, those at other places that conflict with it."""
        width, conflicts = self.nodes.width, self.nodes.conflicts
        own = (node for slot in self.slots for node in range(slot * width, (slot + 1) * width))
        return _rivals_of(self.slots, width, tuple(conflicts[node] & self.mask for node in own))

    @cached_property
    def _table(self) -> WayTable | None:
        width = self.nodes.width
        if self.diagram.edges > _MOST_EDGES or len(self.slots) * width > _MOST_TABLED_NODES:
            return None
        columns = _columns(self.diagram, tuple(self.nodes.values), self._rivals)
        return WayTable([slot * width for slot in self.slots], columns) if columns else None

    def _on_paths(self, graph: Graph, options: list[int], differing: int) -> list[int]:
        if self.diagram.edges > _MOST_EDGES:
            return on_paths(graph, options, differing)
        return _on_whole_paths(self.diagram, (*self.nodes.values,), (*options,), differing)

    def _nodes_of(self, way: int) -> int:
        width = self.nodes.width
        return mask_of(self.slots[edge // width] * width + edge % width for edge in bits(way))

    def _on_live_edges(self, alive: int) -> list[int]:
        values, layers = np.array(self.nodes.values), self.diagram.layers
        live = zip(layers, self._live_edges(alive), strict=True)
        return [mask_where(np.isin(values, layer.values[edges])) for layer, edges in live]

    def _live_edges(self, alive: int) -> list[Mask]:
        """For each layer, the edges that lie on a path of living nodes."""
        values, width = np.array(self.nodes.values), self.nodes.width
        reached, layers, live = np.ones(1, dtype=bool), self.diagram.layers, []
        for slot, layer in zip(self.slots, layers, strict=True):
            ranks = np.searchsorted(values, layer.values).clip(max=width - 1)
            options = flags_of(alive >> slot * width, width)
            live.append(reached[layer.sources] & options[ranks] & (values[ranks] == layer.values))
            reached = np.bincount(layer.targets, live[-1], minlength=1) > 0
        for layer, edges in zip(layers[::-1], live[::-1], strict=True):
            edges &= reached[layer.targets]
            reached = np.bincount(layer.sources, edges, minlength=1) > 0
        return live


@dataclass(frozen=True, eq=False)
class Pattern(DiagramRule):
    """A diagram that has no techniques of its own."""

    _sights: dict[int, int] = field(default_factory=dict, repr=False)

    @cached_property
    def is_thorough(self) -> bool:
        """Whether it overlooks nothing, so that the order of the steps does not matter."""
        return self.differing[1] or bool(self._table)

    def is_wide_open(self, alive: int) -> bool:
        return len(self.slots) > MANY_OPEN and len(self.undecided(self.nodes, alive)) > MANY_OPEN

    def at_sight(self, known: int) -> int:
        """What it rules out where nothing is known but one node, or none."""
        if known not in self._sights:
            alive = self.mask & self.nodes.allowed
            alive &= self.nodes.compatible[lowest(known)] if known else -1
            self._sights[known] = self.unsupported(self.nodes, alive)[0]
        return self._sights[known]

    def easily(self, nodes: Nodes, alive: int) -> int:
        if not self.is_thorough:
            return 0
        left = [alive & nodes.slot_masks[slot] for slot in set(self.slots)]
        known = [each for each in left if each.bit_count() == 1]
        if len(left) - len(known) <= FEW_OPEN:
            return self.unsupported(nodes, alive)[0]
        return alive & union(map(self.at_sight, (0, *known)))


_whole_graph = lru_cache(maxsize=256)(graph_of)


@lru_cache(maxsize=256)
def _rivals_of(slots: tuple[int, ...], width: int, conflicts: tuple[int, ...]) -> tuple[int, ...]:
    every = (1 << width) - 1
    return tuple(
        union(
            (rivals >> slot * width & every) << place * width
            for place, slot in enumerate(slots if rivals else ())
            if place != edge // width
        )
        for edge, rivals in enumerate(conflicts)
    )


@lru_cache(maxsize=256)
def _differing(width: int, rivals: tuple[int, ...]) -> tuple[int, bool]:
    chosen, expected = 0, [0] * len(rivals)
    for place in range(len(rivals) // width) if width <= _MOST_DIFFERING_VALUES else ():
        firsts = mask_of(other * width for other in bits(chosen))
        own = range(place * width, (place + 1) * width)
        if all(not firsts << rank & ~rivals[edge] for rank, edge in enumerate(own)):
            chosen |= 1 << place
    firsts = mask_of(place * width for place in bits(chosen))
    for edge in bits(firsts * ((1 << width) - 1)):
        expected[edge] = firsts << edge % width ^ 1 << edge
    return chosen if chosen.bit_count() > 1 else 0, tuple(expected) == rivals


@lru_cache(maxsize=4_096)
def _on_whole_paths(
    diagram: Diagram, values: tuple[int, ...], options: tuple[int, ...], differing: int
) -> list[int]:
    """The generator asks the same of a clue in one puzzle after another."""
    return on_paths(_whole_graph(diagram, values), options, differing)


@lru_cache(maxsize=512)
def _columns(
    diagram: Diagram, values: tuple[int, ...], rivals: tuple[int, ...]
) -> list[list[int]] | None:
    width, places = len(values), len(diagram.layers)
    ways, _ = walked(
        _whole_graph(diagram, values), [(1 << width) - 1] * places, rivals, _MOST_STEPS
    )
    if ways is None:
        return None
    columns = [[0] * width for _ in range(places)]
    for index, way in enumerate(ways):
        for edge in bits(way):
            columns[edge // width][edge % width] |= 1 << index
    return columns

"""Small decision diagrams as plain lists, in which Python is quicker than numpy.

A *place* is a position in the sequence. A *way* is a path, with the bit `place * width + rank` set
for each of its edges. `options` holds the ranks that are left at each place, as bits.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from ...model.cells import Mask
from ...model.diagram import Diagram
from .bits import mask_of, ranks_in

Graph: TypeAlias = list[list[list[tuple[int, int]]]]  # by place and rank: source and target


def graph_of(diagram: Diagram, values: Sequence[int], live: Sequence[Mask] = ()) -> Graph:
    """With `live`, of just these edges of each layer."""
    ranks = {value: rank for rank, value in enumerate(values)}
    graph: Graph = [[[] for _ in values] for _ in diagram.layers]
    for place, layer in enumerate(diagram.layers):
        columns = ((each[live[place]] if live else each).tolist() for each in layer)
        for source, value, target in zip(*columns, strict=True):
            if value in ranks:
                graph[place][ranks[value]].append((source, target))
    return graph


def backwards(graph: Graph) -> Graph:
    return [[[(end, start) for start, end in edges] for edges in layer] for layer in graph[::-1]]


def common_paths(first: Graph, second: Graph, options: Sequence[int]) -> Graph:
    """The product of two graphs over the same places."""
    product: Graph = []
    states = {(0, 0): 0}
    for own, other, ranks in zip(first, second, options, strict=True):
        reached: dict[tuple[int, int], int] = {}
        product.append([[] for _ in own])
        for rank in ranks_in(ranks):
            product[-1][rank] = [
                (states[start, begin], reached.setdefault((end, finish), len(reached)))
                for start, end in own[rank]
                for begin, finish in other[rank]
                if (start, begin) in states
            ]
        states = reached
    return product


@lru_cache(maxsize=16)
def sets_lacking(width: int) -> list[int]:
    """A set of sets of ranks is a mask with one bit for each set. These lack one rank each.

    To add that rank to all the sets is then to shift the mask by `1 << rank`.
    """
    return [mask_of(s for s in range(1 << width) if not s >> rank & 1) for rank in range(width)]


def on_paths(graph: Graph, options: Sequence[int], differing: int) -> list[int]:
    """The options that lie on a path with no rank twice at the `differing` places.

    >>> either = [[(0, 0)], [(0, 0)]]
    >>> on_paths([either, either], [0b11, 0b01], differing=0b11)
    [2, 1]
    """
    width = len(graph[0])
    # For each rank: the sets of used ranks that may take it, and the shift that adds it.
    ignoring = [(-1, 0)] * width
    noting = [(sets, 1 << r) for r, sets in enumerate(sets_lacking(width) if differing else ())]
    moves = [noting if differing >> place & 1 else ignoring for place in range(len(graph))]
    reached = [{0: 1}]
    for layer, ranks, move in zip(graph, options, moves, strict=True):
        before, after = reached[-1], dict[int, int]()
        for rank in ranks_in(ranks):
            lacking, shift = move[rank]
            for source, target in layer[rank]:
                if source in before and (used := before[source] & lacking):
                    after[target] = after.get(target, 0) | used << shift
        reached.append(after)
    wanted, kept = reached.pop(), [0] * len(graph)
    for place in reversed(range(len(graph))):
        before, earlier = reached[place], dict[int, int]()
        for rank in ranks_in(options[place]):
            lacking, shift = moves[place][rank]
            for source, target in graph[place][rank]:
                is_open = target in wanted and source in before
                if is_open and (used := wanted[target] >> shift & lacking & before[source]):
                    earlier[source] = earlier.get(source, 0) | used
                    kept[place] |= 1 << rank
        wanted = earlier
    return kept


def walked(
    graph: Graph, options: Sequence[int], rivals: Sequence[int], most_steps: int
) -> tuple[list[int] | None, int]:
    """The ways in which no edge has one of its `rivals`, if they are few; and the steps it took."""
    width, paths, steps = len(graph[0]), [(0, 0, 0)], 0  # where each is, its way, and what it bars
    for place, (layer, ranks) in enumerate(zip(graph, options, strict=True)):
        onward: dict[int, list[tuple[int, int]]] = {}
        for rank in ranks_in(ranks):
            for source, target in layer[rank]:
                onward.setdefault(source, []).append((place * width + rank, target))
        longer = (
            (target, way | 1 << edge, barred | rivals[edge])
            for source, way, barred in paths
            for edge, target in onward.get(source, ())
            if not barred >> edge & 1
        )
        paths = list(islice(longer, most_steps - steps))
        if (steps := steps + len(paths)) >= most_steps:
            return None, steps
    return [way for _, way, _ in paths], steps

"""Kernels that propagate a decision diagram: a rank stays only if it lies on a whole path.

A constraint's data are where its diagram's layers are listed, and then for each layer the variable
that it reads, or for a pin the complement of its rank.
"""

from ....jit.decorators import routine
from ..domains import ZERO, drop, ranks_of
from ..store import EDGE_RANKS, EDGE_SOURCE, EDGE_TARGET, EDGE_WORD, Store


@routine
def revise_diagram(s: Store, constraint: int) -> bool:
    first, beyond = s.data_start[constraint] + 1, s.data_end[constraint] + ZERO
    layers = s.data[first - 1] - first  # so that `layers + place` lists a layer's first edge
    s.visit += 2
    reached, on_path = s.visit, s.visit + 1
    s.node_visit[0] = reached
    for place in range(first, beyond):
        for edge in range(s.layer_start[layers + place], s.layer_start[layers + place + 1]):
            if s.node_visit[s.edges[edge, EDGE_SOURCE]] == reached and _open_ranks(s, place, edge):
                s.node_visit[s.edges[edge, EDGE_TARGET]] = reached
    last_edge = s.layer_start[layers + beyond] - 1
    s.work += 2 * (last_edge - s.layer_start[layers + first]) + 8 * (beyond - first)
    if s.node_visit[s.edges[last_edge, EDGE_TARGET]] != reached:
        return False
    s.node_visit[s.edges[last_edge, EDGE_TARGET]] = on_path
    for place in range(beyond - 1, first - 1, -1):
        for word in range(s.words):
            s.union[word] = 0
        for edge in range(s.layer_start[layers + place], s.layer_start[layers + place + 1]):
            source, target = s.edges[edge, EDGE_SOURCE], s.edges[edge, EDGE_TARGET]
            if s.node_visit[target] == on_path and s.node_visit[source] >= reached:
                ranks = _open_ranks(s, place, edge)
                if ranks:
                    s.node_visit[source] = on_path
                    s.union[s.edges[edge, EDGE_WORD]] |= ranks
        for word in range(s.words if s.data[place] >= 0 else 0):
            if not drop(s, s.data[place], word, ~s.union[word]):
                return False
    return True


@routine
def _open_ranks(s: Store, place: int, edge: int) -> int:
    """The ranks of an edge that its layer can still take."""
    return int(s.edges[edge, EDGE_RANKS] & ranks_of(s, s.data[place], s.edges[edge, EDGE_WORD]))

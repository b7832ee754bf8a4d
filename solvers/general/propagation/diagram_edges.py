"""A diagram in the form that the kernel reads: one edge for all ranks between two nodes."""

from functools import lru_cache

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.diagram import Diagram, distinct_rows


@lru_cache(maxsize=256)
def packed_edges(diagram: Diagram, values: tuple[int, ...]) -> tuple[Board, list[int]] | None:
    """Rows of source, target, word and ranks, and where each layer begins and the last ends.

    None if the values leave some layer without an edge.
    """
    numbers, table = np.array(values), diagram.edge_table
    places, sources, labels, targets = table[np.isin(table[:, 2], numbers)].T
    if np.unique(places).size < len(diagram.layers):
        return None
    words, bits = np.divmod(np.searchsorted(numbers, labels), 64)
    firsts, merged = distinct_rows([sources, targets, words])  # which keeps the layers in order
    ranks = np.zeros(firsts.size, dtype=np.int64)
    np.bitwise_or.at(ranks, merged, np.int64(1) << bits)
    starts = np.searchsorted(places[firsts], np.arange(len(diagram.layers) + 1))
    return np.stack([sources[firsts], targets[firsts], words[firsts], ranks], 1), starts.tolist()

"""The model's own check that no choice in a number grid has a smaller total."""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells import Indices, Mask


def is_cheapest(costs: NDArray[Any], usable: Mask, choice: Indices) -> bool:
    """Whether giving row r the column `choice[r]` costs least. No more rows than columns.

    Any other choice differs by chains of rows that each move into the column that the next one
    leaves, closed in a ring or ending in an unused column. So the choice is best exactly when no
    such chain saves anything, which Bellman and Ford's shortest paths decide.
    """
    rows, columns = costs.shape
    owner = np.full(columns, -1)
    owner[choice] = np.arange(rows)
    saving = np.zeros(columns, dtype=costs.dtype)  # of the best chain that ends in each column
    came_from = np.full(columns, -1)
    queue, queued = deque(range(rows)), np.ones(rows, dtype=bool)
    steps = 0
    while queue:
        row = queue.popleft()
        queued[row] = False
        left = choice[row]
        offered = saving[left] + costs[row, left] - costs[row]
        better = np.flatnonzero((offered > saving) & usable[row])
        saving[better], came_from[better] = offered[better], left
        displaced = owner[better]
        steps += 1
        if (displaced < 0).any() or (steps % rows == 0 and _has_ring(came_from)):
            return False
        queue.extend(displaced[~queued[displaced]].tolist())
        queued[displaced] = True
    return True


def _has_ring(came_from: Indices) -> bool:
    ancestor = np.append(came_from, -1)  # so that -1, "no column", leads to itself
    for _ in range(len(came_from).bit_length()):
        ancestor = ancestor[ancestor]
    return bool((ancestor >= 0).any())

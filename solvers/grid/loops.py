"""The inner loops, in plain Python, so that they are exact for integers of any size.

`kernels` compiles the same functions for 64-bit integers.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

from matrixpuzzles.model.cells import Indices, Mask

Numbers: TypeAlias = NDArray[Any]  # int64, or Python integers

NONE = -1
PAUSED, STUCK, FINISHED = -2, -3, -4


def extend_path(
    costs: Numbers,
    barred: Mask,
    sign: int,
    row: int,
    row_price: Numbers,
    column_price: Numbers,
    owner: Indices,
    distance: Numbers,
    via: Indices,
    order: Indices,
    still_open: int,
    work: int,
) -> tuple[int, int]:
    """Dijkstra's search from `row` for the nearest column without an owner.

    `order` holds the open columns, then the settled ones, latest first. The result is that column
    (or PAUSED or STUCK), and how many columns are still open.
    """
    while work > 0:
        base = -row_price[row]
        if still_open < len(order):
            row = owner[order[still_open]]
            base = distance[order[still_open]] - row_price[row]
        nearest, least = NONE, base
        for place in range(still_open):
            column = order[place]
            if not barred[row, column]:
                offered = base + sign * costs[row, column] - column_price[column]
                if offered < distance[column] or via[column] == NONE:
                    distance[column], via[column] = offered, row
            is_near = nearest == NONE or distance[column] < least + (1 if owner[column] < 0 else 0)
            if is_near and via[column] != NONE:
                nearest, least = place, distance[column]
        if nearest == NONE:
            return STUCK, still_open
        work -= still_open
        still_open -= 1
        order[nearest], order[still_open] = order[still_open], order[nearest]
        if owner[order[still_open]] == NONE:
            return order[still_open], still_open
    return PAUSED, still_open


def rotate(
    costs: Numbers,
    barred: Mask,
    order: Indices,
    turns: Indices,
    totals: Numbers,
    faults: Indices,
    extremes: Numbers,
    choices: Indices,
    row: int,
    work: int,
) -> tuple[int, int]:
    """Sum the diagonal for each order of the columns, which comes about by rotating them.

    For each rotation of the columns from `row` on, the same is done from the next row on. `turns`
    is the stack of that recursion, and `totals` and `faults` (barred cells) those of the diagonal
    so far. The result is the row to go on from (or FINISHED), and the number of diagonals summed.
    """
    (rows, columns), tested = costs.shape, 0
    while work > 0:
        for step in range(row, rows):
            totals[step + 1] = totals[step] + costs[step, order[step]]
            faults[step + 1] = faults[step] + barred[step, order[step]]
        tested += 1
        work -= rows - row
        total = totals[rows]
        for goal in range(0 if faults[rows] else 2):
            is_better = total > extremes[1] if goal else total < extremes[0]
            if is_better or choices[goal, 0] == NONE:
                extremes[goal] = total
                for step in range(rows):
                    choices[goal, step] = order[step]
                work -= rows
        for row in range(rows - 1, -1, -1):
            first = order[row]
            for place in range(row, columns - 1):
                order[place] = order[place + 1]
            order[columns - 1] = first
            work -= columns - row
            turns[row] += 1
            if turns[row] < columns - row:
                break
            turns[row] = 0
        else:
            return FINISHED, tested
    return row, tested

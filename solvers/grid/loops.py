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
    handicap: Numbers,
    via: Indices,
    settled: Indices,
    count: int,
    far: int,
    work: int,
) -> tuple[int, int]:
    """Dijkstra's search from `row` for the nearest column without an owner.

    `far` is the distance of a column not yet reached. `handicap` breaks ties in favour of columns
    without an owner, and rules out the `count` columns that are `settled`, so that a step is one
    pass without branches, which compiles to vector instructions. The result is the column found
    (or PAUSED or STUCK), and the new count.
    """
    while work > 0:
        base = -row_price[row]
        if count:
            row = owner[settled[count - 1]]
            base = distance[settled[count - 1]] - row_price[row]
        row_costs, row_barred, least = costs[row], barred[row], 2 * far
        for column in range(len(owner)):
            cost = row_costs[column] if sign > 0 else -row_costs[column]
            offered = far if row_barred[column] else base + cost - column_price[column]
            if offered < distance[column]:
                via[column] = row
            distance[column] = min(distance[column], offered)
            least = min(least, 2 * distance[column] + handicap[column])
        if least == 2 * far:
            return STUCK, count
        for nearest in range(len(owner)):
            if 2 * distance[nearest] + handicap[nearest] == least:
                break
        settled[count], handicap[nearest] = nearest, 4 * far
        work, count = work - len(owner), count + 1
        if owner[nearest] == NONE:
            return nearest, count
    return PAUSED, count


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

"""The inner loops, in plain Python, so that they are exact for integers of any size.

`compiled_kernels` compiles the same functions for 64-bit integers.
"""

from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from matrixpuzzles.model.cells import Indices, Mask

Numbers: TypeAlias = NDArray[Any]  # int64, or Python integers

NONE = -1
STUCK, FINISHED = -2, -3


class PathSearch(NamedTuple):
    """A partial assignment with its dual prices, and Dijkstra's search for the next column."""

    row_price: Numbers
    column_price: Numbers
    choice: Indices  # each row's column
    owner: Indices  # each column's row
    distance: Numbers
    handicap: Numbers  # breaks ties in favour of columns without an owner, and bars settled ones
    via: Indices
    settled: Indices
    sign: int  # by which each cost is multiplied
    floor: int  # no cost is below it
    far: int  # the distance of a column not yet reached


class Market(NamedTuple):
    """An auction. A column's value is its cost, times `sign << shift`, plus its price."""

    price: Numbers
    owner: Indices
    bidders: Indices  # those that wait come first
    shortlists: Indices
    listed_costs: Numbers
    rest: Numbers  # for each row, no column off its shortlist has a lower value
    values: Numbers  # scratch
    runners_up: Numbers  # scratch
    sign: int
    shift: int
    span: int  # of the values
    far: int


class Rotations(NamedTuple):
    """The stack of a recursion over the rows, and the best diagonals so far."""

    order: Indices
    turns: Indices
    totals: Numbers  # of the diagonal down to each row
    faults: Indices  # its barred cells
    extremes: Numbers
    choices: Indices


def augment(
    costs: Numbers, barred: Mask, search: PathSearch, new_row: int, count: int, steps: int
) -> tuple[int, int, int]:
    """Give the rows from `new_row` on the nearest free column each, with `count` settled so far.

    Thanks to the handicaps a step is one pass without branches, which compiles to vector
    instructions. The result is the row and the count to go on from, and the steps left. It stops
    early at a row that reaches no free column.
    """
    row_price, column_price, choice, owner, distance, handicap, via, settled = search[:8]
    sign, floor, far = search.sign, search.floor, search.far
    while steps > 0 and new_row < len(choice):
        row, base = new_row, 0
        if count:
            row = owner[settled[count - 1]]
            base = distance[settled[count - 1]] - row_price[row]
        else:
            # Among many ties, some free column is at the `floor`, below which there is no cost.
            for column in range(row, len(owner)):
                is_cheapest = sign * costs[row, column] == floor
                if is_cheapest and owner[column] == NONE and not barred[row, column]:
                    choice[row], owner[column], handicap[column] = column, row, 1
                    break
            if choice[row] != NONE:
                row_price[row], new_row, steps = floor, new_row + 1, steps - 1
                continue
            for column in range(len(owner)):
                distance[column] = far
        row_costs, row_barred, least = costs[row], barred[row], 2 * far
        for column in range(len(owner)):
            cost = row_costs[column] if sign > 0 else -row_costs[column]
            offered = far if row_barred[column] else base + cost - column_price[column]
            known = distance[column]
            via[column] = row if offered < known else via[column]
            distance[column] = known = min(known, offered)
            least = min(least, 2 * known + handicap[column])
        if least == 2 * far:
            break
        for nearest in range(len(owner)):
            if 2 * distance[nearest] + handicap[nearest] == least:
                break
        settled[count], handicap[nearest] = nearest, 4 * far
        steps, count = steps - 1, count + 1
        if owner[nearest] != NONE:
            continue
        # Keep every cell's cost at or above its row's and column's prices, and equal if chosen.
        row_price[new_row], handicap[nearest] = distance[nearest], 1
        for index in range(count - 1):
            passed = settled[index]
            row_price[owner[passed]] += distance[nearest] - distance[passed]
            column_price[passed] -= distance[nearest] - distance[passed]
            handicap[passed] = 1
        while nearest != NONE:  # each row on the path moves into the column reached from it
            row = owner[nearest] = via[nearest]
            choice[row], nearest = nearest, choice[row]
        new_row, count = new_row + 1, 0
    return new_row, count, steps


def bid(
    costs: Numbers, barred: Mask, market: Market, waiting: int, epsilon: int, bids: int, work: int
) -> tuple[int, int]:
    """Each of the `waiting` bidders takes its best column, and raises that column's price.

    Prices only rise, so a row is read again only once all on its shortlist are above `rest`.
    Bidders beyond the last row take up the spare columns, at no cost. The result is how many still
    wait (or STUCK), and the bids that are left.
    """
    price, owner, bidders, shortlists, listed_costs, rest, values, runners_up = market[:8]
    sign, shift, span, far = market.sign, market.shift, market.span, market.far
    rows, length = len(costs), shortlists.shape[1]
    while waiting and bids > 0 and work > 0:
        row = min(bidders[waiting - 1], rows)
        shortlist, listed = shortlists[row], listed_costs[row]
        best, second, wanted = far, far, 0
        for place in range(length):
            value = listed[place] + price[shortlist[place]]
            second = min(second, max(best, value))
            wanted = place if value < best else wanted
            best = min(best, value)
        if best > rest[row]:
            if row == rows:
                for column in range(len(price)):
                    values[column] = price[column]
            else:
                row_costs, row_barred = costs[row], barred[row]
                for column in range(len(price)):
                    value = (row_costs[column] if sign > 0 else -row_costs[column]) << shift
                    values[column] = far if row_barred[column] else value + price[column]
            # Each place on the list takes the best of every `length`-th column.
            for place in range(length):
                listed[place], runners_up[place] = far, far
            for first in range(0, len(price), length):
                run = values[first : first + length]
                for place in range(len(run)):
                    value, least = run[place], listed[place]
                    runners_up[place] = min(runners_up[place], max(least, value))
                    shortlist[place] = first + place if value < least else shortlist[place]
                    listed[place] = min(least, value)
            rest[row] = far
            for place in range(length):
                listed[place] -= price[shortlist[place]]
                rest[row] = min(rest[row], runners_up[place])
            work -= 2 * len(price)
            continue
        if best > far // 2:
            return STUCK, bids
        column = shortlist[wanted]
        price[column] += min(min(second, rest[row]) - best, span) + epsilon
        owner[column], bidders[waiting - 1] = bidders[waiting - 1], owner[column]
        if bidders[waiting - 1] == NONE:
            waiting -= 1
        bids, work = bids - 1, work - 4 * length
    return waiting, bids


def rotate(costs: Numbers, barred: Mask, stack: Rotations, row: int, work: int) -> tuple[int, int]:
    """Sum the diagonal for each order of the columns, which comes about by rotating them.

    For each rotation of the columns from `row` on, the same is done from the next row on. The
    result is the row to go on from (or FINISHED), and the number of diagonals summed.
    """
    order, turns, totals, faults, extremes, choices = stack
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

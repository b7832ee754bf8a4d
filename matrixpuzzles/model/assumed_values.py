"""Values for a magic square that came with numbers of its own, and no rule about them."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd

import numpy as np

from .. import limits
from .cells import Board, Cell, Mask
from .line_sum_square import LineSumSquare
from .units import Exact, Unit
from .value_lists import require_cell_value

_LARGEST_WORKED_OUT = 6  # order
_MOST_IN_STEPS = 50_000


def fitting_rule(
    square: LineSumSquare, counts: Board, given: Mask, unit: Unit, *, total: Exact | None = None
) -> str | None:
    """The `values from` or `values any` for these numbers, or None if the usual values do.

    The numbers are the `counts` of a `unit` in the `given` cells. Of the square only the order and
    the rules about its lines matter; `total` takes the place of its own.
    The values are wide enough for what the lines force.

    >>> import matrixpuzzles as mp
    >>> counts = np.array([[23, 0, 0], [0, 20, 0], [0, 32, 17]])
    >>> fitting_rule(mp.MagicSquare(3), counts, counts > 0, Unit())
    'values from 2..89 step 3'
    """
    order, held, usual = square.size, counts[given], square.usual_values()
    own = square.rule("total")
    stated = own.unit.number(own.number) if own and total is None else total
    is_usual = unit.is_whole and usual.contains(held).all()
    if (is_usual and stated in (None, usual.total // order)) or (stated is None and not held.size):
        return None
    numbers = np.unique(held)
    repeats = numbers.size < held.size
    wanted = None if stated is None else Fraction(stated) * unit.parts
    forced, wanted = _forced(square, counts, given, wanted)
    finer = Unit.of([unit.number(1), stated or 0])
    if not finer.is_whole:  # whole numbers stay whole
        finer = Unit(Unit.of(n / unit.parts for n in [Fraction(1), *forced]).parts, unit.is_decimal)
        finer = _with(finer, stated or 0)
    scale = finer.parts // unit.parts
    known = [
        int(n * scale)
        for n in forced
        if (n * scale).denominator == 1 and abs(n * scale) < limits.CELL_VALUE
    ]
    everything = np.append(numbers * scale, np.array(known, dtype=np.int64))
    for end in (
        *numbers[:1].tolist(),
        *numbers[-1:].tolist(),
        int(stated or 0) * unit.parts // order,
    ):
        require_cell_value(end * scale, finer)
    line_sum = None if wanted is None else round(wanted * scale)
    step = _step(everything, order, line_sum) if numbers.size > 2 else 1
    low, high, step = _range(everything, order, line_sum, step, repeats)
    ends = finer.text(low), finer.text(high)
    listed = "{}..{}".format(*ends) if low < 0 else "-".join(ends)
    if step > 1 or not finer.is_whole:
        listed = f"{'..'.join(ends)} step {finer.text(step)}"
    return f"values {'any' if repeats else 'from'} {listed}"


def as_counts(numbers: Mapping[Cell, Exact], order: int) -> tuple[Board, Mask, Unit]:
    """Numbers in some cells, as `fitting_rule` takes them."""
    unit = Unit.of(numbers.values())
    counts, given = np.zeros((order, order), np.int64), np.zeros((order, order), bool)
    for cell, number in numbers.items():
        counts[cell], given[cell] = require_cell_value(unit.require_count(number), unit), True
    return counts, given, unit


def assumption(rule: str) -> str:
    """The warning that goes with such a rule."""
    warning = f"The square has numbers of its own, so this rule was assumed: {rule}"
    return warning  # noqa: RET504  # by this name the list of messages finds it


def _with(unit: Unit, number: Exact) -> Unit:
    """Thirds, which a total may force, cannot be written as decimals."""
    both = Unit.of([Fraction(1, unit.parts), number])
    is_decimal = unit.is_decimal and not isinstance(number, Fraction) and 10**40 % both.parts == 0
    return Unit(both.parts, is_decimal)


def _step(numbers: Board, order: int, line_sum: int | None) -> int:
    step = int(np.gcd.reduce(numbers - numbers[0])) or 1
    return step if line_sum is None else gcd(step, line_sum - order * int(numbers[0]))


def _range(
    numbers: Board, order: int, line_sum: int | None, step: int, repeats: bool
) -> tuple[int, int, int]:
    """It stays above 0 with the numbers, unless the line sum leaves too little room there."""
    ends = [int(numbers.min()), int(numbers.max())] if numbers.size else []
    ends += [] if line_sum is None else [line_sum // order]
    first, least, most = ends[0], min(ends), max(ends)
    reach = 2 * max(most - least, order * order * step)
    low = least - reach
    if least >= 0:
        floor = first % step or step * (least > 0)
        needed = order * floor + (0 if repeats else step * order * (order * order - 1) // 2)
        if line_sum is None or line_sum >= needed:
            low = max(low, floor)
        elif step > 1:
            return _range(numbers, order, line_sum, 1, repeats)
    if step > 1 and (most + reach - low) // step > _MOST_IN_STEPS:
        return _range(numbers, order, line_sum, 1, repeats)
    grain = 10 ** (len(str(reach)) - 1)
    high = min(-((-most - reach) // grain) * grain, limits.CELL_VALUE)
    low = max(low, -limits.CELL_VALUE)
    return low + (first - low) % step, high - (high - first) % step, step


def _forced(
    square: LineSumSquare, counts: Board, given: Mask, total: Fraction | None
) -> tuple[list[Fraction], Fraction | None]:
    """The numbers that the lines force on empty cells, and the line sum if they force that."""
    lines = [each.groups for each in square.lines().values()]
    for groups in lines if total is None else ():
        for line in np.flatnonzero(groups.take(given).all(axis=1))[:1]:
            total = Fraction(int(counts.flat[groups.members(line)].sum()))
    if square.size > _LARGEST_WORKED_OUT:
        return [], total
    empty, known = np.flatnonzero(~given), np.where(given, counts, 0)
    # One equation a line: its empty cells, less the line sum, and on the right what that comes to.
    rows = [
        [*np.isin(empty, cells).tolist(), -1, -int(known.flat[cells].sum())]
        for groups in lines
        for cells in groups.indices
    ]
    system = [list(map(Fraction, row)) for row in rows]
    if total is not None:
        system.insert(0, [*[Fraction(0)] * empty.size, Fraction(1), total])
    solved = _settled_unknowns(system)
    total = solved.pop(empty.size, total)
    return list(solved.values()), total


def _settled_unknowns(system: list[list[Fraction]]) -> dict[int, Fraction]:
    """By Gauss-Jordan elimination. An equation that contradicts earlier ones is passed over."""
    pivots: dict[int, list[Fraction]] = {}

    def less(row: list[Fraction], column: int, pivot: list[Fraction]) -> list[Fraction]:
        factor = row[column]
        return [a - factor * b for a, b in zip(row, pivot, strict=True)] if factor else row

    for equation in system:
        row = equation
        for column, pivot in pivots.items():
            row = less(row, column, pivot)
        if (lead := next((at for at, each in enumerate(row[:-1]) if each), None)) is not None:
            row = [each / row[lead] for each in row]
            pivots = {column: less(pivot, lead, row) for column, pivot in pivots.items()}
            pivots[lead] = row
    return {column: row[-1] for column, row in pivots.items() if sum(map(bool, row[:-1])) == 1}

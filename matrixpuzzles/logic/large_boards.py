"""The plainest deductions, for boards that are too large for a `Layout`."""

from collections.abc import Sequence

import numpy as np

from ..model.cells import Indices, capitalised, cell_name, cells_at
from ..model.constraints.constraint import Constraint, Reading
from ..model.constraints.primitives import Different, Sum
from ..model.puzzle import MatrixPuzzle
from .step import Candidate, Step

_MOST_CANDIDATES = 1_000_000


def plain_step(puzzle: MatrixPuzzle, constraints: Sequence[Constraint]) -> Step | None:
    """The board must have a solution."""
    return _last_in_sum(puzzle, constraints) or _single(puzzle, constraints)


def _last_in_sum(puzzle: MatrixPuzzle, constraints: Sequence[Constraint]) -> Step | None:
    reading, vacant, say = Reading(puzzle.board), puzzle.vacant, puzzle.unit.text
    for total in constraints:
        if not isinstance(total, Sum) or total.plus is not None:
            continue
        for group in np.flatnonzero(total.groups.take(vacant).sum(axis=-1) == 1).tolist():
            balance, members = total.balance(reading), total.groups.members(group)
            name, reached = total.groups.name(group), int(balance.sums[group])
            target = int(balance.targets[group])
            (cell,) = cells_at(members[vacant.flat[members]], puzzle.shape)
            reason = f"{capitalised(name)} adds up to {say(target)}, and has {say(reached)} so far."
            place = Candidate(cell, target - reached)
            return _placing(puzzle, "Last in a sum", 1.1, name, members, reason, place)
    return None


def _single(puzzle: MatrixPuzzle, constraints: Sequence[Constraint]) -> Step | None:
    board, domain = puzzle.board.ravel(), puzzle.domain.distinct
    if not puzzle.has_values or board.size * domain.count > _MOST_CANDIDATES:
        return None
    values = domain.sorted()
    houses = (each.groups for each in constraints if isinstance(each, Different))
    families = [each for each in houses if each.indices.size * values.size <= 4 * _MOST_CANDIDATES]
    possible = np.repeat(puzzle.vacant.reshape(-1, 1), values.size, axis=1)
    for groups in families:  # whose groups may overlap
        holders, ranks = (board[groups.indices, None] == values).any(axis=1).nonzero()
        possible[groups.indices[holders], ranks[:, None]] = False
    for groups in (each for each in families if each.length == values.size):
        is_single = possible[groups.indices].sum(axis=1) == 1
        is_whole = ~groups.take(puzzle.hole_mask).any(axis=1, keepdims=True)
        for group, rank in np.argwhere(is_single & is_whole).tolist():
            name, members = groups.name(group), groups.members(group)
            (cell,) = cells_at(members[possible[members, rank]], puzzle.shape)
            reason = f"There is no other place for {puzzle.unit.text(values[rank])} in {name}."
            place = Candidate(cell, int(values[rank]))
            return _placing(puzzle, "Hidden single", 1.5, name, members, reason, place)
    for index in np.flatnonzero(possible.sum(axis=1) == 1)[:, None]:
        (cell,) = cells_at(index, puzzle.shape)
        place = Candidate(cell, int(values[possible[index[0]]][0]))
        reason = "Every other value is ruled out."
        return _placing(puzzle, "Naked single", 2.3, cell_name(cell), index, reason, place)
    return None


def _placing(
    puzzle: MatrixPuzzle,
    technique: str,
    rating: float,
    where: str,
    area: Indices,
    reason: str,
    place: Candidate,
) -> Step:
    cell = place.cell
    return Step(
        technique,
        f"Look at {where}.",
        f"{reason} So {cell_name(cell)} is {puzzle.unit.text(place.value)}.",
        rating=rating,
        area=cells_at(area, puzzle.shape),
        cells=(cell,),
        place=(place,),
    )

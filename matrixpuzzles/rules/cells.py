"""Rules that are marked in each of their cells."""

from collections.abc import Iterator

import numpy as np

from ..model.cells import Indices
from ..model.constraints import relations
from ..model.constraints.constraint import Constraint
from ..model.constraints.primitives import Allowed, Pair
from ..model.geometry import SIDEWAYS
from ..model.groups import Groups, Listed
from ..model.puzzle import MatrixPuzzle
from ..model.rules.looks import Footnote, Shade
from ..model.rules.rule import Argument, Rule, rule_kind


@rule_kind(
    "allow",
    "Allowed values",
    "The cells hold only the listed values.",
    example="allow 1,3-4 r1c1 r1c2",
    scales=True,
    sentence="A cell with a list in braces holds one of those digits.",
    keywords="candidates, pencil marks",
    argument=Argument.VALUES,
    fewest_cells=1,
    look=Footnote("{{{values}}}", hue=268),
)
def allow(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Allowed(groups, rule.values or puzzle.domain)


@rule_kind(
    "odd",
    "Odd",
    "The cells hold odd values.",
    example="odd r1c2 r2c1",
    sentence="A digit on a grey circle is odd.",
    keywords="parity",
    fewest_cells=1,
    look=Shade("circle"),
    fpuzzles="odd",
)
def odd(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Allowed(groups, puzzle.domain, parity=1)


@rule_kind(
    "even",
    "Even",
    "The cells hold even values.",
    example="even r1c1 r1c3",
    sentence="A digit on a grey square is even.",
    keywords="parity",
    fewest_cells=1,
    look=Shade("square"),
    fpuzzles="even",
)
def even(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Allowed(groups, puzzle.domain, parity=0)


def _outward(groups: Groups, puzzle: MatrixPuzzle) -> Indices:
    """The pairs of a cell of a group and a neighbour that is not of it."""
    cells = np.sort(groups.indices)[:, None]  # by group, side and cell
    neighbours = _neighbours(puzzle)[np.arange(4)[:, None], cells]
    apart = np.arange(groups.count)[:, None, None] * puzzle.board.size  # one search serves all
    is_outside = ~np.isin(neighbours + apart, cells + apart)
    return np.stack(np.broadcast_arrays(cells, neighbours), axis=-1)[is_outside]


def _neighbours(puzzle: MatrixPuzzle) -> Indices:
    """By side and cell. A cell stands in itself for a neighbour that it lacks."""
    across, down = (puzzle.geometry.pairs(move).indices.T for move in SIDEWAYS)
    found = np.tile(np.arange(puzzle.board.size), (4, 1))
    for side, (cells, neighbours) in enumerate([across, down, across[::-1], down[::-1]]):
        found[side, cells] = neighbours
    return found


@rule_kind(
    "minimum",
    "Minimum",
    "Each of the cells is less than its neighbours that are not among them.",
    example="minimum r1c1 r1c2",
    scales=True,
    sentence="A grey cell whose arrows point inwards is less than its neighbour beyond each arrow.",
    keywords="fortress",
    fewest_cells=1,
    look=Shade("cell", chevrons="inward"),
    fpuzzles="minimum",
)
def minimum(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(Listed(rule.shape, _outward(groups, puzzle)), relations.LESS)


@rule_kind(
    "maximum",
    "Maximum",
    "Each of the cells is greater than its neighbours that are not among them.",
    example="maximum r1c1 r1c2",
    scales=True,
    sentence="A grey cell whose arrows point outwards is greater than its neighbour beyond each "
    "arrow.",
    keywords="fortress",
    fewest_cells=1,
    look=Shade("cell", chevrons="outward"),
    fpuzzles="maximum",
)
def maximum(rule: Rule, groups: Groups, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Pair(Listed(rule.shape, _outward(groups, puzzle)[:, ::-1]), relations.LESS)

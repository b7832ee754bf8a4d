"""What each kind of rule means, in terms of the primitive constraints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..errors import PuzzleError, quoted
from ..model.constraints import relations
from ..model.constraints.constraint import Constraint
from ..model.constraints.groups import Listed, broken_diagonals, long_diagonals, pairs_apart
from ..model.constraints.primitives import Allowed, Different, Pair, Sum
from ..model.constraints.relations import Relation
from .rule import Rule

if TYPE_CHECKING:
    from ..model.magic_square import MagicSquare
    from ..model.puzzle import MatrixPuzzle

Meaning = Callable[[Rule, "MatrixPuzzle"], Iterator[Constraint]]

SIDEWAYS = ((0, 1), (1, 0))
KING_MOVES = ((1, 1), (1, -1))  # the others stay in a row or a column, where digits differ anyway
KNIGHT_MOVES = ((1, 2), (1, -2), (2, 1), (2, -1))


def _span(puzzle: MatrixPuzzle) -> tuple[int, int]:
    return puzzle.domain.low, puzzle.domain.high


def total(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Sum(rule.group(), rule.number, _span(puzzle))


def different(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Different(rule.group())


def cage(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Sum(rule.group("the cage"), rule.number, _span(puzzle))
    yield Different(rule.group("the cage"))


def arrow(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    shaft = Listed(rule.shape, rule.indices[1:], "the arrow")
    yield Sum(shaft, 0, _span(puzzle), plus=rule.indices[:1])


def allow(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Allowed(rule.group(), rule.values or puzzle.domain)


def with_parity(parity: int) -> Meaning:
    def meaning(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
        yield Allowed(rule.group(), puzzle.domain, parity)

    return meaning


def each_step(relation: Relation) -> Meaning:
    """Each cell stands in the relation to the next one."""

    def meaning(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
        steps = np.stack([rule.indices[:-1], rule.indices[1:]], axis=1)
        yield Pair(Listed(rule.shape, steps), relation)

    return meaning


def each_move(moves: tuple[tuple[int, int], ...], relation: Relation) -> Meaning:
    """Any two cells of the board that are such a move apart stand in the relation."""

    def meaning(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
        yield Pair(Listed(rule.shape, pairs_apart(rule.shape, *moves)), relation)

    return meaning


def renban(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    length = rule.indices.size
    yield Different(rule.group("the line"))
    pairs = rule.indices[np.transpose(np.triu_indices(length, 1))]
    yield Pair(Listed(rule.shape, pairs), relations.at_most_apart(length - 1))


def palindrome(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    mirrored = np.stack([rule.indices, rule.indices[::-1]], axis=1)[: rule.indices.size // 2]
    yield Pair(Listed(rule.shape, mirrored), relations.EQUAL)


def all_dots(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    dots = (each for each in puzzle.active_rules if each.kind.name in ("consecutive", "double"))
    dotted = {frozenset(dot.indices.tolist()) for dot in dots}
    neighbours = pairs_apart(rule.shape, *SIDEWAYS)
    bare = Listed(rule.shape, neighbours[[frozenset(p) not in dotted for p in neighbours.tolist()]])
    yield Pair(bare, relations.NOT_CONSECUTIVE)
    yield Pair(bare, relations.NOT_DOUBLE)


def diagonals(rule: Rule, puzzle: MatrixPuzzle) -> Iterator[Constraint]:
    yield Different(long_diagonals(puzzle.size))


def pandiagonal(rule: Rule, square: MagicSquare) -> Iterator[Constraint]:
    yield square.line_constraint(broken_diagonals(square.size))


def associative(rule: Rule, square: MagicSquare) -> Iterator[Constraint]:
    count = square.size**2
    cells = np.arange((count + 1) // 2)  # the centre of an odd order pairs with itself
    pairs = Listed(rule.shape, np.stack([cells, count - 1 - cells], axis=1), "opposite pair {}")
    if square.line_sum is None:
        yield Sum(pairs, 0, _span(square), plus=pairs.members(0))
    else:
        yield Sum(pairs, 2 * square.domain.total // count, _span(square))


def check_regions(rule: Rule, puzzle: MatrixPuzzle) -> None:
    size = puzzle.size
    if len(rule.labels) != size * size:
        raise PuzzleError(
            f"it needs a label for each of {size * size} cells, not {len(rule.labels)}"
        )
    for label, count in Counter(rule.labels).items():
        if count != size:
            raise PuzzleError(f"region {quoted(label)} has {count} cells, and needs {size}")


def check_values(rule: Rule, puzzle: MatrixPuzzle) -> None:
    if rule.values and rule.values.count != puzzle.size**2:
        raise PuzzleError(f"it lists {rule.values.count:,} values for {puzzle.size**2:,} cells")

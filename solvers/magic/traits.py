"""Cheap facts about a magic square that decide which method suits it."""

import numpy as np

from matrixpuzzles.model.magic_square import MagicSquare
from matrixpuzzles.rules.rule import Rule


def hand_made_rules(square: MagicSquare) -> list[Rule]:
    """The rules that name cells."""
    return [rule for rule in square.active_rules if rule.indices.size]


def symmetry_rule(square: MagicSquare) -> Rule | None:
    """A rule that ties every cell of the board to others than its row and column."""
    return square.rule("pandiagonal") or square.rule("associative")


def free_cells(square: MagicSquare) -> int:
    return square.size**2 - int(np.count_nonzero(square.pinned))


def progression(square: MagicSquare) -> tuple[int, int] | None:
    """The first value and the step of evenly spaced values that can fill the board, if any."""
    domain, count = square.domain, square.size**2
    if square.line_sum is None:
        runs = (low for low, high in domain.distinct.ranges if high - low + 1 >= count)
        return next(((low, 1) for low in runs), None)
    if domain.is_run:
        return domain.low, 1
    step = (domain.high - domain.low) // (count - 1)
    return (domain.low, step) if step and (np.diff(domain.sorted()) == step).all() else None

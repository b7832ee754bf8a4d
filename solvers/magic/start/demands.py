"""What is left to meet once a board holds the right values."""

from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.constraints import relations
from matrixpuzzles.model.constraints.constraint import Constraint
from matrixpuzzles.model.constraints.primitives import Different, Pair, Sum
from matrixpuzzles.model.groups import Everything, Listed
from matrixpuzzles.types.magic_square import MagicSquare

from ..traits import hand_made_rules


def demands(square: MagicSquare, line_sum: int) -> Iterator[Constraint]:
    """What an arrangement of the right values must meet, with an open line sum filled in."""
    is_open, has_repeats = square.stock_sum is None, square.may_repeat
    hand_made = set(hand_made_rules(square))
    for each in square.constraints():
        if isinstance(each, Sum) and is_open and each.rule not in hand_made:
            length = each.groups.members(0).size
            yield Sum(each.groups, line_sum * length // square.size, each.span, rule=each.rule)
        elif isinstance(each, Different) and has_repeats:
            pairs = np.transpose(np.triu_indices(each.groups.indices.shape[1], 1))
            cells = each.groups.indices[:, pairs].reshape(-1, 2)
            yield Pair(Listed(square.shape, cells), relations.UNEQUAL, rule=each.rule)
        elif not isinstance(each, Different) and not isinstance(each.groups, Everything):
            yield each

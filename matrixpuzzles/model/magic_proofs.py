"""Cheap proofs that a magic square has no solution."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .constraint import Clash

if TYPE_CHECKING:
    from .magic_square import MagicSquare


def refute(square: MagicSquare) -> Clash | None:
    own_values, order, total = square.rule("values"), square.size, square.domain.total
    if own_values and total % order:
        reason = f"The values add up to {total}, which {order} rows cannot share equally."
        return Clash(reason, (), (own_values,))
    return None

"""All that the annealing kernel knows: the terms, where the values are, and what that costs."""

from typing import Any, NamedTuple, TypeAlias

import numba
import numpy as np

from ...randomness import Rng
from ..arrays import Ints

SUM, PAIR, ALLOWED = range(3)  # the kinds of term
COST, BEST_COST = range(2)  # the places in `costs`

Term: TypeAlias = Any  # one record of TERM, or an array of them
TERM = np.dtype(
    [
        ("kind", np.int64),
        ("first_member", np.int64),
        ("movable_members", np.int64),  # they are listed first
        ("allowed_set", np.int64),  # of ALLOWED: its row in `nearest_allowed`
        # Of a PAIR: its `Relation`.
        *((name, np.int64) for name in ("low", "high", "factor", "either_way", "negated")),
    ]
)


class Annealing(NamedTuple):
    # By slot
    held: Ints  # its value
    ranks: Ints  # that value's, if the slot is movable
    first_use: Ints
    # By rank
    values: Ints
    holders: Ints  # the slot
    nearest_allowed: Ints  # (set of allowed values, rank): the nearest rank within the set
    # By term
    terms: Term
    excesses: Ints  # of a SUM
    violations: Ints
    # The members of all terms, end to end. The second of a PAIR has the sign -1.
    member_slots: Ints
    member_signs: Ints
    # The same memberships, sorted by slot
    use_terms: Ints
    use_signs: Ints
    best: Ints  # the board that had the best cost
    costs: Ints
    rng: Rng
    unit: int  # the usual gap between neighbouring values
    per_unit: float  # 1 / unit
    is_mirrored: bool  # values of opposite rank are in mirror cells, and must stay so


_INTS = numba.int64[::1]
ANNEALING = numba.types.NamedTuple(
    [
        *(*[_INTS] * 5, numba.int64[:, ::1], numba.from_dtype(TERM)[::1], *[_INTS] * 8),
        *(numba.uint64[::1], numba.int64, numba.float64, numba.boolean),
    ],
    Annealing,
)

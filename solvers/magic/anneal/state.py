"""All that the annealing kernel knows: the terms, where the values are, and what that costs."""

from typing import Any, NamedTuple, TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from ...randomness import Rng
from ..arrays import Floats, Ints

SUM, PAIR, ALLOWED = range(3)  # the kinds of term
COST, BEST_COST = range(2)  # the places in `costs`
LEAST_SLOPE = 1 / 32  # a violation of x units has the penalty √x + x * LEAST_SLOPE

Places: TypeAlias = NDArray[np.uint32]  # unsigned, so that numba does not test for a negative index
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
    first_use: Places
    # By rank
    values: Ints
    holders: Places  # the slot
    nearest_allowed: Ints  # (set of allowed values, rank): the nearest rank within the set
    # By term
    terms: Term
    excesses: Ints  # of a SUM
    violations: Ints
    penalties: Floats
    # The members of all terms, end to end. The second of a PAIR has the sign -1.
    member_slots: Places
    member_signs: Ints
    # The same memberships, sorted by slot
    use_terms: Places
    use_signs: Ints
    best: Ints  # the board that had the best cost
    costs: Ints
    rng: Rng
    unit: int  # the usual gap between neighbouring values
    per_unit: float  # 1 / unit
    is_mirrored: bool  # values of opposite rank are in mirror cells, and must stay so


_INTS, _PLACES = numba.int64[::1], numba.uint32[::1]
ANNEALING = numba.types.NamedTuple(
    [
        *(_INTS, _INTS, _PLACES),
        *(_INTS, _PLACES, numba.int64[:, ::1]),
        *(numba.from_dtype(TERM)[::1], _INTS, _INTS, numba.float64[::1]),
        *(_PLACES, _INTS, _PLACES, _INTS),
        *(_INTS, _INTS, numba.uint64[::1], numba.int64, numba.float64, numba.boolean),
    ],
    Annealing,
)

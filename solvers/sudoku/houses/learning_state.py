"""Everything that a clause-learning search knows, in arrays, so that a slice can end anywhere.

An option is chosen by the literal `2 * option`, and ruled out by `2 * option + 1`.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, int8, int32, types
from numpy.typing import NDArray

from ...randomness import Rng
from .cover import COVER, Cover, Ints

TRUE, UNKNOWN, FALSE = 1, 0, -1

# The kinds of reason. A reason's index is nothing, the chosen option, the item, or the clause.
DECISION, RIVAL, LAST_OPTION, CLAUSE = range(4)

# A clause is stored as its length, its glue (how many levels it spanned), then its literals.
GLUE, HEADER = 1, 2

_OPTION = np.dtype(
    [
        ("level", "i4"),
        ("reason_index", "i4"),
        ("reason_kind", "i1"),
        ("seen", "i1"),
        ("phase", "i1"),
    ],
    align=True,
)
_ITEM = np.dtype([("left", "i4"), ("activity", "f4")])
_WATCH_LIST = np.dtype([("start", "i4"), ("length", "i4"), ("room", "i4")])
_WATCH = np.dtype([("clause", "i4"), ("blocker", "i4")])
_LEVEL = np.dtype([("start", "i4"), ("stamp", "i8")], align=True)
_COUNTERS = np.dtype(
    [
        ("assigned", "i8"),  # Length of the trail.
        ("propagated", "i8"),  # How much of the trail has had its consequences drawn.
        ("level", "i8"),  # Decisions in force.
        ("floor", "i8"),  # Levels up to here record what was counted; no jump passes it.
        ("clauses_end", "i8"),
        ("clause_count", "i8"),
        ("clause_limit", "i8"),
        ("watches_end", "i8"),
        ("conflicts", "i8"),
        ("decisions", "i8"),
        ("restarts", "i8"),
        ("next_restart", "i8"),
        ("longest_trail", "i8"),  # Without a conflict, since the last restart.
        ("work", "i8"),
        ("bump", "f8"),
        ("started", "?"),
        ("exhausted", "?"),
    ],
    align=True,
)
_RECORDS = (_COUNTERS, _OPTION, _ITEM, _LEVEL, _WATCH_LIST, _WATCH)

_CLAUSE_WORDS_PER_OPTION = 1000
_MOST_CLAUSE_WORDS = 1 << 22
_WATCHES_PER_CLAUSE_WORD = 4
"""Lists double as they grow, so they take at most four times their literal's uses in clauses."""


class Learner(NamedTuple):
    """The state of one search."""

    cover: Cover
    counters: NDArray[Any]
    options: NDArray[Any]
    items: NDArray[Any]
    levels: NDArray[Any]
    watch_lists: NDArray[Any]
    watches: NDArray[Any]
    values: NDArray[np.int8]
    """TRUE, FALSE or UNKNOWN for each literal."""
    trail: Ints
    """The true literals, oldest first."""
    clauses: Ints
    scratch: Ints
    """Three rows for conflict analysis."""
    rng: Rng


LEARNER = types.NamedTuple(
    [
        COVER,
        *(from_dtype(record)[::1] for record in _RECORDS),
        *(int8[::1], int32[::1], int32[::1], int32[:, ::1], types.uint64[::1]),
    ],
    Learner,
)


def new_learner(cover: Cover, rng: Rng) -> Learner:
    """Allocate a search. The large arrays cost memory only as far as they get used."""
    options, items = len(cover.items), len(cover.first) - 1
    words = min(_CLAUSE_WORDS_PER_OPTION * options, _MOST_CLAUSE_WORDS) + 4 * (options + HEADER)
    return Learner(
        cover=cover,
        counters=np.zeros(1, _COUNTERS),
        options=np.zeros(options, _OPTION),
        items=np.zeros(items, _ITEM),
        levels=np.zeros(items + 2, _LEVEL),
        watch_lists=np.zeros(2 * options, _WATCH_LIST),
        watches=np.empty(_WATCHES_PER_CLAUSE_WORD * words, _WATCH),
        values=np.zeros(2 * options, np.int8),
        trail=np.empty(options, np.int32),
        clauses=np.empty(words, np.int32),
        scratch=np.empty((3, options + 1), np.int32),
        rng=rng,
    )

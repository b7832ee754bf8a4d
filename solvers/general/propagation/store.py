"""The whole state of a propagation search, as one record.

Kernels hand on a single pointer to it, so a call costs nothing and a slice can end anywhere.
A problem that needs more room than the record has is left to CP-SAT.
"""

import mmap
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Store: TypeAlias = Any  # a STORE record; kernels read its fields as attributes
Fields: TypeAlias = Mapping[str, Sequence[Any] | NDArray[Any]]  # the first items of some arrays

VARIABLES = 10_240
VALUES = 1024
BUCKETS = 2**16  # into which the span from the lowest value to the highest is cut
WIDEST_SPAN = 2**40  # so that no weighted sum overflows
DIGIT_SPAN = 60  # the most that digits lie apart, so that a set of them can be shifted
CANDIDATES = 2**18  # of all variables together
CONSTRAINTS = 2**15
ENTRIES = 2**17  # of each list that constraints share
OVERLAPS = 2**12
NOGOODS, NOGOOD_ENTRIES = 2**12, 2**15
EDGES = 2**18  # of all diagrams together
TOTALS = 121  # that the ranks of a cage can add up to
CHUNK = 5  # ranks, for each subset of which a table has an entry

# The kinds of constraint. A CAGE is COMBINATIONS that come from a sum.
DIFFERENT, COMBINATIONS, CAGE, DIGIT_SUM, LINEAR, CARDINALITY, DIAGRAM, CHAIN = range(8)

# The columns of `edges`. An edge stands for some ranks of one word.
EDGE_SOURCE, EDGE_TARGET, EDGE_WORD, EDGE_RANKS = range(4)

# The columns of `trail`. A place is a word << WORD_SHIFT, plus a variable.
PLACE, LOST, REASON = range(3)
WORD_SHIFT = 16

# Why a variable lost ranks: a kind + REASON_KINDS * an index + (a rank + 1 << RANK_SHIFT).
BY_DECISION, BY_PEER, BY_ARC, BY_CONSTRAINT, REASON_KINDS = range(5)
RANK_SHIFT = 32

# The columns of `path`. A decision is a variable * VALUES + a rank, and ~decision its negation.
DECISION, TRAIL_SIZE = range(2)

# Why a kernel returned.
PAUSED, RESTARTED, EXHAUSTED = range(3)

NONE = -1


class TooLargeError(Exception):
    """The problem does not fit in a store."""


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


STORE = _record(
    variables=np.int64,
    words=np.int64,  # of 64 bits, in a set of ranks
    chunks=np.int64,  # in a set of ranks of one word
    peer_words=np.int64,  # in a set of variables
    work=np.int64,  # done so far, in units of a few nanoseconds
    work_limit=np.int64,  # at which the slice ends
    decisions=np.int64,
    found=np.int64,  # solutions in this slice
    solutions=np.int64,  # in all
    rng=(np.uint64, 1),
    # Values
    value_count=np.int64,
    has_digits=np.int64,
    has_subsets=np.int64,
    bucket_bits=np.int64,  # a bucket spans 2**bucket_bits numbers
    # The search
    depth=np.int64,
    trail_size=np.int64,
    reason=np.int64,  # of what is lost next
    wiped_out=np.int64,  # the variable of the last conflict
    failed=np.int64,  # its constraint
    leaves=np.int64,  # conflicts and solutions since the last restart
    restart_limit=np.float64,
    nogood_count=np.int64,
    barred_solutions=np.int64,  # those found before the last restart
    # Branching
    analyses_conflicts=np.int64,  # whether conflicts are traced back
    conflicts=np.int64,  # since the last solution
    has_chain=np.int64,
    saves_phases=np.int64,  # whether a decision takes the rank that its variable had last
    covers=np.int64,  # whether a solution must hold an `unseen` rank
    total_conflicts=np.int64,
    bump=np.float64,  # what the last conflict counts for
    candidates=np.int64,  # of the open variables, at the last decision
    first_candidates=np.int64,
    best_open=np.int64,  # the open variables of `best`, the fullest board so far
    # What must be looked at again: `peer_words` of variables with arcs, then the constraints.
    agenda_words=np.int64,
    agenda=(np.int64, (VARIABLES + CONSTRAINTS) // 64),
    # Variables whose peers have yet to lose their value. They are still in the set `open`.
    placed_count=np.int64,
    open=(np.int64, VARIABLES // 64),
    constraints=np.int64,
    stated=np.int64,  # of them; the others are implied
    overlaps=np.int64,
    visit=np.int64,  # rises with each pass over a diagram, so that no marks need clearing
    union=(np.int64, VALUES // 64),  # scratch
    supported=(np.int64, (3, VALUES // 64)),  # scratch
    values=(np.int64, VALUES),
    placed=(np.int64, VARIABLES + 1),
    # What each variable can still be. The last three are kept up only for several words.
    ranks=(np.int64, (VALUES // 64, VARIABLES)),
    size=(np.int64, VARIABLES),
    low=(np.int64, VARIABLES),
    high=(np.int64, VARIABLES),
    unseen=(np.int64, (VALUES // 64, VARIABLES)),  # the ranks that no solution has held
    saved_phase=(np.int16, VARIABLES),  # plus 1
    best=(np.int64, VARIABLES),
    conflict_weight=(np.float64, VARIABLES),  # the share that each variable has had in conflicts
    activity=(np.float64, VARIABLES * 64),  # likewise, at variable * value_count + rank
    # Scratch
    open_terms=(np.int64, VARIABLES + 1),
    floor=(np.int64, VARIABLES),  # of each open term of a sum
    ceiling=(np.int64, VARIABLES),
    support=(np.int64, VARIABLES),  # the ranks that each term can take in any combination
    dealt=(np.int64, VARIABLES),  # and in one
    marked=(np.int64, VARIABLES),  # the lost ranks that a conflict rests on
    last_watch=(np.int64, VARIABLES),
    last_watch_word=(np.int64, VARIABLES),
    sets=(np.int64, (VARIABLES, 3)),
    sure=(np.int64, VALUES),
    possible=(np.int64, VALUES),
    rank_weight=(np.float64, VALUES),
    # Constraint c has the terms from start[c] to start[c + 1], and likewise for the other lists.
    kind=(np.int8, CONSTRAINTS),
    total=(np.int64, CONSTRAINTS),
    slack=(np.int64, CONSTRAINTS),  # by how much a sum may exceed its total
    needed=(np.int64, CONSTRAINTS),  # ranks that it is known to hold
    payoff=(np.int64, (CONSTRAINTS, 2)),  # the work that it has cost, and its prunings
    start=(np.uint32, CONSTRAINTS + 1),
    member=(np.uint16, ENTRIES),
    coefficient=(np.int64, ENTRIES),
    clique=(np.uint16, ENTRIES),  # terms in a row that share it have one coefficient, and differ
    data_start=(np.uint32, CONSTRAINTS),
    data_end=(np.uint32, CONSTRAINTS),
    subsets=(np.uint32, 17 * TOTALS + 1),  # in `data`, the first of size * TOTALS + total
    data=(np.int64, ENTRIES),  # the sets of ranks of COMBINATIONS, the counts of CARDINALITY
    # For each variable, the bits that a change sets in some words of the agenda.
    watch_start=(np.uint32, VARIABLES + 1),
    watch_word=(np.uint16, ENTRIES + VARIABLES),
    watch_bits=(np.int64, ENTRIES + VARIABLES),
    arc_start=(np.uint32, VARIABLES + 1),
    arc_source=(np.uint16, ENTRIES),
    arc_target=(np.uint16, ENTRIES),
    arc_table=(np.uint32, ENTRIES),
    tables=(np.int64, ENTRIES),
    peers=(np.int64, (VARIABLES // 64, VARIABLES)),  # the variables that must differ from each
    rank_from=(np.int16, BUCKETS),  # of the first value that is in a bucket, or beyond it
    # Two houses that overlap have three parts: the first one's own, the shared, the other's own.
    overlap_houses=(np.uint16, (OVERLAPS, 2)),
    overlap_start=(np.uint32, 3 * OVERLAPS + 1),
    overlap_member=(np.uint16, ENTRIES),
    layer_start=(np.int64, ENTRIES),  # the first edge of each layer of each diagram
    node_visit=(np.int64, EDGES),
    edges=(np.int64, (EDGES, 4)),
    # The branches that restarts have closed, as the decisions of `path`.
    nogood_start=(np.int64, NOGOODS + 1),
    nogoods=(np.int64, NOGOOD_ENTRIES),
    trail=(np.int64, (CANDIDATES, 3)),  # changes to undo
    path=(np.int64, (CANDIDATES, 2)),  # the decisions that lead to this node
)


_SCALARS = [name for name in STORE.names or () if not STORE[name].shape and name != "visit"]
_FEW_CANDIDATES = 4_096
_recycled: deque[Store] = deque(maxlen=1)


def new_store() -> Store:
    """A map clears only the small pages that get used, where numpy would clear huge ones."""
    with suppress(IndexError):
        return _recycled.pop()
    memory = mmap.mmap(-1, STORE.itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype=STORE)[0]


def lengths_in_use(store: Store) -> dict[str, int]:
    """For the arrays that kernels expect to start as zeros: how far a search has written them."""
    variables, constraints = int(store["variables"]), int(store["constraints"])
    by_constraint = ("total", "slack", "needed", "payoff", "start", "data_start", "data_end")
    return {
        **dict.fromkeys(("saved_phase", "arc_start", "watch_start"), variables + 1),
        **dict.fromkeys(by_constraint, constraints + 1),
        **dict.fromkeys(("coefficient", "clique"), store["start"][constraints]),
        "nogood_start": store["nogood_count"] + 1,
        "activity": variables * store["value_count"] * store["analyses_conflicts"],
        "agenda": store["agenda_words"],
    }


def recycle(store: Store) -> None:
    """Keep a small search's store for the next: fresh pages cost more than an easy search does."""
    if store["variables"] * store["value_count"] <= _FEW_CANDIDATES:
        for name, length in lengths_in_use(store).items():
            store[name][:length] = 0
        for name in _SCALARS:
            store[name] = 0
        _recycled.append(store)


def fits(fields: Fields) -> bool:
    return all(len(items) <= STORE[name].shape[0] for name, items in fields.items())


def write(store: Store, fields: Fields) -> None:
    for name, items in fields.items():
        if len(items):
            store[name][: len(items)] = items


def in_words(sets: Sequence[int], words: int) -> NDArray[np.int64]:
    """Sets of bits as an array (word, set)."""
    if words == 1:
        return np.array([sets], dtype=np.uint64).view(np.int64)
    raw = b"".join([bits.to_bytes(8 * words, "little") for bits in sets])
    return np.frombuffer(raw, dtype="<i8").reshape(-1, words).T


def as_flags(sets: Sequence[int], width: int) -> NDArray[np.uint8]:
    """Sets of bits as an array (set, bit)."""
    words = np.ascontiguousarray(in_words(sets, -(-width // 64)).T)
    return np.unpackbits(words.view(np.uint8), axis=1, count=width, bitorder="little")

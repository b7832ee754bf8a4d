"""The kernel that propagates: it goes round the agenda until nothing changes any more."""

from ...bits import bit_mask, trailing_zeros
from ...jit.decorators import routine
from .propagators.chain import revise_chain
from .propagators.diagram import revise_diagram
from .propagators.digit_sum import revise_digit_sum
from .propagators.linear import revise_linear
from .propagators.locked_candidates import revise_overlaps
from .propagators.pairs import revise_arcs, tell_peers
from .propagators.value_sets import revise_combinations, revise_counted, revise_different
from .store import (
    BY_CONSTRAINT,
    CAGE,
    CAUSE_KINDS,
    CHAIN,
    DIAGRAM,
    DIFFERENT,
    DIGIT_SUM,
    LINEAR,
    NOBODY,
    Store,
)

COST, GOOD = range(2)  # the columns of `ledger`
_DEAD_END_GOOD = 10  # in losses
_CALL_WORK = 10


@routine
def propagate(s: Store) -> bool:
    """False means a dead end. It also stops where the slice ends. Placed values always go first."""
    s.emptied = s.failed = NOBODY
    word, later = 0, -1
    while s.work < s.work_limit:
        if s.placed_count:
            s.placed_count -= 1
            if not tell_peers(s, s.placed[s.placed_count]):
                return False
            continue
        waiting, words_left = s.agenda[word] & later, s.agenda_words
        while words_left and not waiting:
            word, words_left = word + 1 if word + 1 < s.agenda_words else 0, words_left - 1
            waiting = s.agenda[word]
        if not waiting:
            changes = s.trail_size
            s.work += s.agenda_words
            if not revise_overlaps(s):
                return False
            if s.trail_size == changes:
                break
            continue
        place = trailing_zeros(waiting)
        bit = bit_mask(place)
        s.agenda[word] ^= bit
        later = ~(bit | bit - 1)
        if word < s.peer_words:
            if not revise_arcs(s, 64 * word + place):
                return False
        elif not _revise(s, 64 * (word - s.peer_words) + place):
            return False
    return True


@routine
def _revise(s: Store, constraint: int) -> bool:
    s.cause, kind = BY_CONSTRAINT + CAUSE_KINDS * constraint, s.kind[constraint]
    work, changes = s.work, s.trail_size
    if kind == DIFFERENT:
        is_alive = revise_different(s, constraint)
    elif kind <= CAGE:
        is_alive = revise_combinations(s, constraint)
    elif kind == DIGIT_SUM:
        is_alive = revise_digit_sum(s, constraint)
    elif kind == LINEAR:
        is_alive = revise_linear(s, constraint)
    elif kind == DIAGRAM:
        is_alive = revise_diagram(s, constraint)
    elif kind == CHAIN:
        is_alive = revise_chain(s, constraint)
    else:
        is_alive = revise_counted(s, constraint)
    s.work += _CALL_WORK
    s.ledger[constraint, COST] += s.work - work
    s.ledger[constraint, GOOD] += s.trail_size > changes if is_alive else _DEAD_END_GOOD
    if not is_alive:
        s.failed = constraint
    elif kind <= DIGIT_SUM and not s.placed_count:
        # A second look at its own changes seldom finds more. Only a placed value needs one.
        s.agenda[s.peer_words + (constraint >> 6)] &= ~bit_mask(constraint & 63)
    return bool(is_alive)

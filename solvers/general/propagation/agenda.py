"""The kernel that propagates: it goes round the agenda until nothing changes any more."""

from ...bits import bit_mask, trailing_zeros
from ...jit.decorators import routine
from .propagators.chain import revise_chain
from .propagators.diagram import revise_diagram
from .propagators.digit_sum import revise_digit_sum
from .propagators.linear import revise_linear
from .propagators.locked_candidates import revise_overlaps
from .propagators.pairs import forward_check, revise_arcs
from .propagators.value_sets import revise_cardinality, revise_combinations, revise_different
from .store import (
    BY_CONSTRAINT,
    CAGE,
    CHAIN,
    DIAGRAM,
    DIFFERENT,
    DIGIT_SUM,
    LINEAR,
    NONE,
    REASON_KINDS,
    Store,
)

WORK, PRUNINGS = range(2)  # the columns of `payoff`
_CONFLICT_WORTH = 10  # in prunings
_CALL_WORK = 10


@routine
def propagate(s: Store) -> bool:
    """False means a conflict. It also stops where the slice ends. Placed values always go first."""
    s.wiped_out = s.failed = NONE
    word, later = 0, -1
    while s.work < s.work_limit:
        if s.placed_count:
            s.placed_count -= 1
            if not forward_check(s, s.placed[s.placed_count]):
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
    s.reason, kind = BY_CONSTRAINT + REASON_KINDS * constraint, s.kind[constraint]
    work, changes = s.work, s.trail_size
    if kind == DIFFERENT:
        is_consistent = revise_different(s, constraint)
    elif kind <= CAGE:
        is_consistent = revise_combinations(s, constraint)
    elif kind == DIGIT_SUM:
        is_consistent = revise_digit_sum(s, constraint)
    elif kind == LINEAR:
        is_consistent = revise_linear(s, constraint)
    elif kind == DIAGRAM:
        is_consistent = revise_diagram(s, constraint)
    elif kind == CHAIN:
        is_consistent = revise_chain(s, constraint)
    else:
        is_consistent = revise_cardinality(s, constraint)
    s.work += _CALL_WORK
    s.payoff[constraint, WORK] += s.work - work
    s.payoff[constraint, PRUNINGS] += s.trail_size > changes if is_consistent else _CONFLICT_WORTH
    if not is_consistent:
        s.failed = constraint
    elif kind <= DIGIT_SUM and not s.placed_count:
        # A second look at its own changes seldom finds more. Only a placed value needs one.
        s.agenda[s.peer_words + (constraint >> 6)] &= ~bit_mask(constraint & 63)
    return bool(is_consistent)

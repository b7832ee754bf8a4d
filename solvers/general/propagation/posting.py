"""The kernel that makes constraints ready: it shapes new sums, and lists who wakes whom."""

import numba

from ...bits import bit_mask, popcount, trailing_zeros
from ...jit.decorators import helper, kernel, routine
from .agenda import PRUNINGS, WORK
from .conflict_analysis import recency
from .domains import ZERO, are_peers, terms_of
from .store import CAGE, DIFFERENT, DIGIT_SUM, LINEAR, STORE, TOTALS, Store

_MOST_WORK_PER_PRUNING = 500  # that an implied equation may cost
_GRACE = 5  # prunings that it is credited with at first
_STATED_WEIGHT, _IMPLIED_WEIGHT = 2.0, 24  # that a new constraint shares among its variables
_BLOCK = 62  # terms, among which cliques are sought
_MEMBER, _COEFFICIENT, _PEERS = range(3)  # the columns of `sets`, which has a row for each term


@kernel(numba.void(numba.from_dtype(STORE), numba.int64), interpretable=True)
def post(s: Store, count: int) -> None:
    """Take up the constraints up to that count, and mute implied ones that have not paid.

    The new ones go on the agenda, so no decision may stand.
    """
    for constraint in range(s.constraints, count):
        first, beyond = terms_of(s, constraint)
        if s.kind[constraint] == LINEAR:
            _shape_sum(s, constraint)
        if s.kind[constraint] != DIFFERENT:
            # The puzzle is most likely to give way where short equations follow from it.
            implied_weight = _IMPLIED_WEIGHT * recency(s) / (beyond - first)
            weight = _STATED_WEIGHT if constraint < s.stated else implied_weight
            for term in range(first, beyond):
                s.conflict_weight[s.member[term]] += weight / (beyond - first)
        s.agenda[s.peer_words + (constraint >> 6)] |= bit_mask(constraint & 63)
    s.constraints, s.agenda_words = count, s.peer_words + (count + 63 >> 6)
    for is_counted in range(2):
        _list_watches(s, is_counted)


@routine
def _shape_sum(s: Store, constraint: int) -> None:
    """Sort its terms into cliques, and give it the best kind that suits it."""
    first, beyond = terms_of(s, constraint)
    for block in range(first, beyond, _BLOCK):
        _sort_into_cliques(s, first, block, min(beyond - block, _BLOCK))
    total = s.total[constraint]
    for term in range(first, beyond):
        if abs(s.coefficient[term]) != 1 or not s.has_digits:
            return
        total -= s.coefficient[term] * s.values[0]
    s.kind[constraint], s.total[constraint] = DIGIT_SUM, total
    total *= s.coefficient[first]
    is_cage = beyond - first > 2 and not s.clique[beyond - 1] and not s.slack[constraint]
    if is_cage and s.has_subsets and beyond - first <= s.value_count and 0 <= total < TOTALS:
        s.kind[constraint], key = CAGE, (beyond - first) * TOTALS + total
        s.data_start[constraint], s.data_end[constraint] = s.subsets[key], s.subsets[key + 1]


@routine
def _sort_into_cliques(s: Store, first: int, block: int, count: int) -> None:
    """A clique grows by the term that leaves it the most others to grow by."""
    for index in range(count):
        variable, coefficient, peers = (
            s.member[block + index] + ZERO,
            s.coefficient[block + index],
            0,
        )
        for other in range(count):
            is_alike = s.coefficient[block + other] == coefficient
            if is_alike and are_peers(s, variable, s.member[block + other] + ZERO):
                peers |= bit_mask(other)
        s.sets[index, _MEMBER], s.sets[index, _COEFFICIENT] = variable, coefficient
        s.sets[index, _PEERS] = peers
    left, welcome, clique = bit_mask(count) - 1, 0, 0
    for term in range(block, block + count):
        if not welcome:
            welcome, clique = left, term - first
        chosen, most, untried = 0, -1, welcome
        while untried:
            index = trailing_zeros(untried)
            untried ^= bit_mask(index)
            if popcount(s.sets[index, _PEERS] & welcome) > most:
                chosen, most = index, popcount(s.sets[index, _PEERS] & welcome)
        s.member[term], s.coefficient[term] = s.sets[chosen, _MEMBER], s.sets[chosen, _COEFFICIENT]
        s.clique[term] = clique
        left ^= bit_mask(chosen)
        welcome &= s.sets[chosen, _PEERS]


@routine
def _list_watches(s: Store, is_counted: int) -> None:
    """The first pass only counts them."""
    for variable in range(s.variables):
        s.last_watch[variable] = s.watch_start[variable] * is_counted - 1
        s.last_watch_word[variable] = -1
        if s.arc_start[variable] != s.arc_start[variable + 1]:
            _watch(s, variable, variable)
    for constraint in range(s.constraints):
        allowance = _MOST_WORK_PER_PRUNING * (s.payoff[constraint, PRUNINGS] + _GRACE)
        if constraint < s.stated or s.payoff[constraint, WORK] <= allowance:
            first, beyond = terms_of(s, constraint)
            for term in range(first, beyond):
                _watch(s, s.member[term] + ZERO, 64 * s.peer_words + constraint)
    for variable in range(0 if is_counted else s.variables):
        s.watch_start[variable + 1] = s.watch_start[variable] + s.last_watch[variable] + 1


@helper
def _watch(s: Store, variable: int, place: int) -> None:
    if s.last_watch_word[variable] != place >> 6:
        s.last_watch[variable] += 1
        s.last_watch_word[variable] = s.watch_word[s.last_watch[variable]] = place >> 6
        s.watch_bits[s.last_watch[variable]] = 0
    s.watch_bits[s.last_watch[variable]] |= bit_mask(place & 63)

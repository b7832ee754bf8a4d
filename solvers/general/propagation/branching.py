"""Kernels that pick the next decision: where the recent conflicts were, and few values are left."""

from matrixpuzzles.model.cells import EMPTY

from ...bits import bit_mask, popcount, trailing_zeros
from ...jit.decorators import routine
from ...randomness import below
from .conflict_analysis import FEW_CONFLICTS
from .domains import holds, low_of, size_of, terms_of
from .propagators.chain import next_step
from .store import NONE, VALUES, Store

FULL, NOTHING_NEW = -1, -2  # in place of a decision

_TWO_PLACES, _THREE_PLACES = range(2)  # the columns of `sets`, which has a row for each variable
_TWO_BONUS, _THREE_BONUS = 0.25, 0.1


@routine
def next_decision(s: Store) -> int:
    if s.covers and s.solutions:
        newest = _newest(s)
        if newest == NONE:
            return NOTHING_NEW
        if size_of(s, newest) > 1:
            return _with_random_rank(s, newest)
    variable = _weightiest(s)
    if variable == NONE:
        return FULL
    if s.has_chain:
        step = next_step(s, variable)
        if step != NONE:
            return int(step)
    if s.analyses_conflicts and s.conflicts > FEW_CONFLICTS:
        return _most_active(s)
    last = s.saved_phase[variable] - 1
    if s.saves_phases and last >= 0 and holds(s, variable, last) and not s.covers:
        return int(variable * VALUES + last)
    return _with_random_rank(s, variable)


@routine
def _unseen_count(s: Store, variable: int) -> int:
    count = 0
    for word in range(s.words * s.covers):
        count += popcount(s.ranks[word, variable] & s.unseen[word, variable])
    return count


@routine
def _newest(s: Store) -> int:
    """A variable that holds an unseen rank, or else the tightest that could."""
    chosen, highest = NONE, -1.0
    s.work += s.variables * s.words
    for variable in range(s.variables):
        if _unseen_count(s, variable):
            size = size_of(s, variable)
            if size == 1:
                return variable
            if s.conflict_weight[variable] > highest * size:
                chosen, highest = variable, s.conflict_weight[variable] / size
    return chosen


@routine
def _weightiest(s: Store) -> int:
    """The open variable with the most conflict weight for each value left, as in dom/wdeg."""
    chosen, highest, still_open, candidates = NONE, -1.0, 0, 0
    for word in range(s.peer_words):
        variables = s.open[word]
        still_open += popcount(variables)
        while variables:
            variable = 64 * word + trailing_zeros(variables)
            variables ^= bit_mask(variable & 63)
            size = size_of(s, variable)
            candidates += size - 1
            score = s.conflict_weight[variable] / size
            chosen = variable if score > highest else chosen
            highest = max(score, highest)
    s.work += s.peer_words + still_open
    s.candidates, s.first_candidates = candidates, max(s.first_candidates, candidates, 1)
    if still_open < s.best_open:
        s.best_open = still_open
        s.work += s.variables
        for variable in range(s.variables):
            s.best[variable] = low_of(s, variable) if size_of(s, variable) == 1 else EMPTY
    return chosen


@routine
def _with_random_rank(s: Store, variable: int) -> int:
    """It is an unseen one, if there is any."""
    unseen = _unseen_count(s, variable)
    skip = below(s.rng, unseen or size_of(s, variable))
    for word in range(s.words):
        ranks = s.ranks[word, variable] & (s.unseen[word, variable] if unseen else -1)
        while ranks and skip:
            ranks ^= bit_mask(trailing_zeros(ranks))
            skip -= 1
        if ranks:
            return int(variable * VALUES + 64 * word + trailing_zeros(ranks))
    return NONE


@routine
def _most_active(s: Store) -> int:
    """A decision counts for more where its negation leaves few values, or few places for one."""
    _find_scarce_ranks(s)
    decision, highest = NONE, -1.0
    s.work += 2 * s.candidates
    for word in range(s.peer_words):
        variables = s.open[word]
        while variables:
            variable = 64 * word + trailing_zeros(variables)
            variables ^= bit_mask(variable & 63)
            ranks = s.ranks[0, variable]
            tightness, weight = 1 / popcount(ranks), s.conflict_weight[variable]
            two, three = s.sets[variable, _TWO_PLACES], s.sets[variable, _THREE_PLACES]
            while ranks:
                rank = trailing_zeros(ranks)
                ranks ^= bit_mask(rank)
                bonus = max(_TWO_BONUS * (two >> rank & 1), _THREE_BONUS * (three >> rank & 1))
                score = (weight + s.activity[variable * s.value_count + rank]) * (tightness + bonus)
                decision = variable * VALUES + rank if score > highest else decision
                highest = max(score, highest)
    return decision


@routine
def _find_scarce_ranks(s: Store) -> None:
    """Note for each variable the ranks that one of its groups needs, and has few places for."""
    for variable in range(s.variables):
        s.sets[variable, _TWO_PLACES] = s.sets[variable, _THREE_PLACES] = 0
    for constraint in range(s.stated):
        needed = s.needed[constraint]
        if not needed:
            continue
        first, beyond = terms_of(s, constraint)
        once = twice = thrice = often = 0
        for term in range(first, beyond):
            ranks = s.ranks[0, s.member[term]]
            often |= thrice & ranks
            thrice |= twice & ranks
            twice |= once & ranks
            once |= ranks
        for term in range(first, beyond):
            s.sets[s.member[term], _TWO_PLACES] |= needed & twice & ~thrice
            s.sets[s.member[term], _THREE_PLACES] |= needed & thrice & ~often
        s.work += beyond - first

"""Simulated annealing by swaps, for any mix of sums, pair relations and allowed values.

A move picks a term, one of its slots, and another value for that slot, and swaps the two values.
Moves are judged by a smooth penalty, and boards by their cost.
"""

import math

import numba
import numpy as np

from ...jit.decorators import helper, kernel
from ...randomness import Rng, below, random_bits, uniform
from ..start.dealing_kernel import first_at_least
from .state import ALLOWED, ANNEALING, BEST_COST, COST, LEAST_SLOPE, PAIR, SUM, Annealing, Term

# One roll of a die decides the kind of move.
_FACES = 64
_REPAIRING_FACES = 44  # these seek the value that would mend the term
_FOCUSED_FACES = 56  # these, the repairing ones among them, take a violated term rather than any
_FAR_SWAP_EVERY = 4  # of the faces that do not repair; the others swap with a value nearby

_LEAST_REACH = 3  # in ranks, of a swap nearby
_WIDEST_REACH_SHIFT, _REACH_SCALES = 4, 8  # it reaches 1/16 of all ranks further, or 1/32, ...
_MARGIN_SCALES = 12  # a mended pair lies up to 1, 2, 4, ... within its bound
_HOPELESS_RISE = 12  # in temperatures; such a move would be taken a few times in a million
_CELLS_COPIED_PER_MOVE = 64  # at most, to keep the best board


@kernel(numba.int64(ANNEALING, numba.int64, numba.float64), interpretable=True)
def anneal(s: Annealing, moves: int, temperature: float) -> int:
    """Try that many moves, or fewer if every term is met. It gives how many it tried."""
    tried = last_copy = 0
    for _ in range(moves):
        if s.costs[COST] == 0:
            break
        tried += 1
        rank, other = _propose(s)
        if s.values[other] == s.values[rank]:
            continue
        if not _accepts(_swap(s, rank, other), temperature, s.rng):
            _swap(s, rank, other)
        elif s.costs[COST] < s.costs[BEST_COST]:
            may_copy = (tried - last_copy) * _CELLS_COPIED_PER_MOVE >= len(s.best)
            if may_copy or s.costs[COST] == 0:
                _keep_as_best(s)
                last_copy = tried
    return tried


@helper
def _accepts(rise: float, temperature: float, rng: Rng) -> bool:
    """The Metropolis rule."""
    if rise <= 0:
        return True
    return rise <= _HOPELESS_RISE * temperature and uniform(rng) <= math.exp(-rise / temperature)


@helper
def _keep_as_best(s: Annealing) -> None:
    s.costs[BEST_COST] = s.costs[COST]
    for cell in range(len(s.best)):
        s.best[cell] = s.held[cell]


@helper
def _propose(s: Annealing) -> tuple[int, int]:
    """The ranks of two values to swap."""
    index = below(s.rng, len(s.violations))
    face = int(np.int64(random_bits(s.rng) & np.uint64(_FACES - 1)))
    if face < _FOCUSED_FACES:
        index = _next_violated(s, index)
    term = s.terms[index]
    member = term.first_member + below(s.rng, term.movable_members)
    rank = s.ranks[s.member_slots[member]]
    if face < _REPAIRING_FACES:
        return rank, _any_copy(s, _repairing_rank(s, index, member))
    if face % _FAR_SWAP_EVERY:
        return rank, _rank_nearby(s, rank)
    return rank, below(s.rng, len(s.values))


@helper
def _next_violated(s: Annealing, index: int) -> int:
    violations, count = s.violations, len(s.violations)
    for _ in range(count):
        if violations[index]:
            break
        index = index + 1 if index + 1 < count else 0
    return index


@helper
def _rank_nearby(s: Annealing, rank: int) -> int:
    reach = _LEAST_REACH + (len(s.values) >> _WIDEST_REACH_SHIFT + below(s.rng, _REACH_SCALES))
    return min(max(rank + below(s.rng, 2 * reach + 1) - reach, 0), len(s.values) - 1)


@helper
def _any_copy(s: Annealing, rank: int) -> int:
    """Where the value repeats, one of its later copies will do as well, or the next value."""
    value = s.values[rank]
    if value != s.values[min(rank + 1, len(s.values) - 1)]:
        return rank
    return rank + below(s.rng, first_at_least(s.values, value + 1) - rank + 1)


@helper
def _repairing_rank(s: Annealing, index: int, member: int) -> int:
    """The rank of a value that would mend a term if this member held it."""
    term, slot, sign = s.terms[index], s.member_slots[member], s.member_signs[member]
    if term.kind == SUM:
        return first_at_least(s.values, s.held[slot] - s.excesses[index] // sign)
    if term.kind == ALLOWED:
        near = s.ranks[slot] if below(s.rng, 2) else below(s.rng, len(s.values))
        return int(s.nearest_allowed[term.allowed_set, near])
    partner = s.member_slots[member + 1 if member == term.first_member else member - 1]
    return first_at_least(s.values, _related_value(term, s.held[partner], sign > 0, s.rng))


@helper
def _related_value(pair: Term, other: int, is_first: bool, rng: Rng) -> int:
    """Pick a value that stands in the relation to `other`, mostly near the edge of what does."""
    margin = below(rng, 1 << below(rng, _MARGIN_SCALES))
    if pair.negated:
        gap = pair.high + 1 + margin if below(rng, 2) else pair.low - 1 - margin
    else:
        gap = pair.high - margin % (pair.high - pair.low + 1)
    if pair.either_way:
        is_first = below(rng, 2) == 0
    return int(gap + pair.factor * other if is_first else (other - gap) // pair.factor)


@helper
def _swap(s: Annealing, rank: int, other: int) -> float:
    """Swap the holders of two values, and their mirror images too. It gives the penalty's rise."""
    rise, top = 0.0, len(s.values) - 1
    for _ in range(2 if s.is_mirrored and rank + other != top else 1):
        first, second = s.holders[rank], s.holders[other]
        rise += _put(s, first, other)
        rise += _put(s, second, rank)
        rank, other = top - rank, top - other
    return rise


@helper
def _put(s: Annealing, slot: int, rank: int) -> float:
    """Give a slot another value, and bring its terms up to date. It gives the penalty's rise."""
    step = s.values[rank] - s.held[slot]
    s.held[slot], s.ranks[slot], s.holders[rank] = s.values[rank], rank, slot
    rise, added_cost = 0.0, 0
    for use in range(s.first_use[slot], s.first_use[slot + 1]):
        index = s.use_terms[use]
        term, before = s.terms[index], s.violations[index]
        if term.kind == SUM:
            s.excesses[index] += s.use_signs[use] * step
            violation = abs(s.excesses[index])
            added_cost += violation - before
        else:
            violation = _pair_distance(s, term) if term.kind == PAIR else _distance(s, term, rank)
            violation += s.unit * (violation > 0)  # so that a near miss is no small matter
            added_cost += int(violation > 0) - int(before > 0)
        new_penalty = _penalty(violation * s.per_unit)
        rise += new_penalty - s.penalties[index]
        s.violations[index], s.penalties[index] = violation, new_penalty
    s.costs[COST] += added_cost
    return rise


@helper
def _penalty(units: float) -> float:
    """Steep near 0, which favours meeting a term exactly, but never flat."""
    return math.sqrt(units) + units * LEAST_SLOPE


@helper
def _distance(s: Annealing, allowed: Term, rank: int) -> int:
    """How far a value is from being allowed."""
    return int(abs(s.values[s.nearest_allowed[allowed.allowed_set, rank]] - s.values[rank]))


@helper
def _pair_distance(s: Annealing, pair: Term) -> int:
    """How far two values are from their relation."""
    at = pair.first_member
    is_turned = s.member_signs[at] < 0  # since only the second is movable
    first = s.held[s.member_slots[at + is_turned]]
    second = s.held[s.member_slots[at + 1 - is_turned]]
    distance = _outside(pair, first - pair.factor * second)
    if pair.either_way:
        distance = min(distance, _outside(pair, second - pair.factor * first))
    return int(distance == 0 if pair.negated else distance)


@helper
def _outside(pair: Term, gap: int) -> int:
    return int(max(pair.low - gap, gap - pair.high, 0))

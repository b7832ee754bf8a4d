"""Simulated annealing by swaps, for any mix of sums, pair relations and allowed values.

A *term* is one demand, and its *miss* is how far it is from being met. A *slot* holds a value: it
is a cell, or a place off the board for a spare value. A movable value's *rank* is its place in
ascending order, which is how a move finds the slot that holds the value it wants.
"""

import math

import numpy as np

from ...jit.decorators import helper, kernel
from ...randomness import Rng, below, random_bits, uniform
from ..arrays import Ints
from ..start.dealing_kernel import first_at_least
from .terms import (
    ALLOWED,
    EITHER_WAY,
    FACTOR,
    FIRST_MEMBER,
    HIGH,
    KIND,
    LEVEL,
    LOW,
    MISS,
    MOVABLE,
    NEGATED,
    PAIR,
    SUM,
)

COST, BEST_COST, MOVES = range(3)
"""The slots of the `score` array."""


@helper
def _pair_miss(terms: Ints, term: int, first: int, second: int) -> int:
    low, high = terms[term, LOW], terms[term, HIGH]
    gap = first - terms[term, FACTOR] * second
    miss = max(low - gap, gap - high, 0)
    if terms[term, EITHER_WAY]:
        gap = second - terms[term, FACTOR] * first
        miss = min(miss, max(low - gap, gap - high, 0))
    return int(miss == 0 if terms[term, NEGATED] else miss)


@helper
def _pair_repair(terms: Ints, term: int, other: int, is_first: bool, rng: Rng) -> int:
    """Pick a value that stands in the relation to `other`, mostly near the edge of what does."""
    low, high, factor = terms[term, LOW], terms[term, HIGH], terms[term, FACTOR]
    margin = below(rng, 1 << below(rng, 12))
    if terms[term, NEGATED]:
        gap = high + 1 + margin if below(rng, 2) else low - 1 - margin
    else:
        gap = high - margin % (high - low + 1)
    if terms[term, EITHER_WAY]:
        is_first = below(rng, 2) == 0
    return int(gap + factor * other if is_first else (other - gap) // factor)


@kernel(
    "void(int64, float64, int64, boolean, int64[::1], int64[::1], int64[::1], int64[::1],"
    " int64[:, ::1], int64[:, ::1], int64[::1], int64[:, ::1], int64[:, ::1], int64[::1],"
    " int64[::1], uint64[::1])",
    interpretable=True,
)
def anneal(
    moves: int,
    temperature: float,
    unit: int,
    mirrored: bool,
    slots: Ints,
    ranks: Ints,
    holders: Ints,
    values: Ints,
    terms: Ints,
    members: Ints,
    first_use: Ints,
    uses: Ints,
    admitted: Ints,
    best: Ints,
    score: Ints,
    rng: Rng,
) -> None:
    """Try `moves` swaps, or fewer if every term is met; see `network.Network` for the arrays.

    `unit` is the usual gap between neighbouring values.
    """
    count, per_unit = len(terms), 1.0 / unit

    def penalty(miss: int) -> float:
        """Steep near 0, which favours meeting a term exactly, but never flat."""
        return math.sqrt(miss * per_unit) + miss * per_unit / 32

    def put(slot: int, rank: int) -> tuple[float, int]:
        """Give a slot another value; say how penalty and cost change."""
        step = values[rank] - slots[slot]
        slots[slot], ranks[slot], holders[rank] = values[rank], rank, slot
        change, cost = 0.0, 0
        for use in range(first_use[slot], first_use[slot + 1]):
            term = uses[use, 0]
            before = terms[term, MISS]
            if terms[term, KIND] == SUM:
                terms[term, LEVEL] += uses[use, 1] * step
                miss = abs(terms[term, LEVEL])
                cost += miss - before
            else:
                if terms[term, KIND] == PAIR:
                    at = terms[term, FIRST_MEMBER]
                    flip = members[at, 1] < 0  # the movable member is listed first
                    first, second = members[at + flip, 0], members[at + 1 - flip, 0]
                    miss = _pair_miss(terms, term, slots[first], slots[second])
                else:
                    miss = abs(values[admitted[terms[term, LOW], rank]] - values[rank])
                miss += unit * (miss > 0)
                cost += int(miss > 0) - int(before > 0)
            terms[term, MISS] = miss
            change += penalty(miss) - penalty(before)
        return change, cost

    def swap(rank: int, other: int) -> float:
        """Swap the holders of two values, and their mirror images too."""
        change = 0.0
        for _ in range(2 if mirrored and rank + other != len(values) - 1 else 1):
            first, second = holders[rank], holders[other]
            for slot, given in ((first, other), (second, rank)):
                penalty_change, cost_change = put(slot, given)
                change += penalty_change
                score[COST] += cost_change
            rank, other = len(values) - 1 - rank, len(values) - 1 - other
        return change

    def wanted_rank(term: int, member: int) -> int:
        """The rank of a value that would mend the term if this member held it."""
        slot = members[member, 0]
        if terms[term, KIND] == ALLOWED:
            near = ranks[slot] if below(rng, 2) else below(rng, len(values))
            return int(admitted[terms[term, LOW], near])
        if terms[term, KIND] == SUM:
            return first_at_least(values, slots[slot] - terms[term, LEVEL] // members[member, 1])
        at = terms[term, FIRST_MEMBER]
        other = slots[members[2 * at + 1 - member, 0]]
        return first_at_least(values, _pair_repair(terms, term, other, members[member, 1] > 0, rng))

    since_copy = 0
    for _ in range(moves):
        if score[COST] == 0:
            break
        score[MOVES] += 1
        since_copy += 1
        term, dice = below(rng, count), int(np.int64(random_bits(rng) & np.uint64(63)))
        for _ in range(count if dice < 56 else 0):
            if terms[term, MISS]:
                break
            term = term + 1 if term + 1 < count else 0
        member = terms[term, FIRST_MEMBER] + below(rng, terms[term, MOVABLE])
        rank = ranks[members[member, 0]]
        if dice < 44:
            other = wanted_rank(term, member)
            if values[other] == values[min(other + 1, len(values) - 1)]:
                other += below(rng, first_at_least(values, values[other] + 1) - other + 1)
        elif dice & 3:
            reach = 3 + (len(values) >> 4 + below(rng, 8))
            other = min(max(rank + below(rng, 2 * reach + 1) - reach, 0), len(values) - 1)
        else:
            other = below(rng, len(values))
        if values[other] == values[rank]:
            continue
        change = swap(rank, other)
        if change > 0 and (
            change > 12 * temperature or uniform(rng) > math.exp(-change / temperature)
        ):
            swap(rank, other)
        elif score[COST] < score[BEST_COST] and (score[COST] == 0 or since_copy * 64 >= len(best)):
            score[BEST_COST], since_copy = score[COST], 0
            for slot in range(len(best)):
                best[slot] = slots[slot]

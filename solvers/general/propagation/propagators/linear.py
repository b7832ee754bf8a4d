"""Kernels that propagate an equation: by bounds, and value by value once few terms are open."""

from ....bits import bit_mask, leading_zeros, trailing_zeros
from ....jit.decorators import routine
from ..domains import (
    ZERO,
    are_peers,
    drop,
    high_of,
    holds,
    keep_between,
    low_of,
    rank_from,
    size_of,
    terms_of,
)
from ..store import Store

_MOST_TRIED = 400  # pairs of values, for three open terms


@routine
def revise_linear(s: Store, constraint: int) -> bool:
    need, slack, count = s.total[constraint], s.slack[constraint], ZERO
    first, beyond = terms_of(s, constraint)
    for term in range(first, beyond):
        variable = s.member[term] + ZERO
        if size_of(s, variable) == 1:
            need -= s.coefficient[term] * low_of(s, variable)
        else:
            s.open_terms[count] = term
            count += 1
    s.work += 4 + beyond - first
    if count == 0:
        return bool(need <= 0 <= need + slack)
    if count == 2 and not slack:
        return bool(_revise_two(s, need))
    if count == 3 and not slack:
        a, b, c = _by_size(s, s.open_terms[0], s.open_terms[1], s.open_terms[2])
        if size_of(s, s.member[a] + ZERO) * size_of(s, s.member[b] + ZERO) <= _MOST_TRIED:
            return bool(_revise_three(s, a, b, c, need))
    return bool(_revise_bounds(s, count, need, slack))


@routine
def _by_size(s: Store, a: int, b: int, c: int) -> tuple[int, int, int]:
    """The terms, with the one that has most values left at the end."""
    if size_of(s, s.member[a] + ZERO) > size_of(s, s.member[c] + ZERO):
        a, c = c, a
    if size_of(s, s.member[b] + ZERO) > size_of(s, s.member[c] + ZERO):
        b, c = c, b
    return a, b, c


@routine
def _revise_two(s: Store, need: int) -> bool:
    a, b = s.open_terms[0], s.open_terms[1]
    for word in range(s.words):
        s.supported[0, word] = s.supported[1, word] = 0
    _match(s, a, b, need, s.value_count, s.value_count)
    for word in range(s.words):
        for place, term in enumerate((a, b)):
            if not drop(s, s.member[term] + ZERO, word, ~s.supported[place, word]):
                return False
    return True


@routine
def _revise_three(s: Store, a: int, b: int, c: int, need: int) -> bool:
    for word in range(s.words):
        s.supported[0, word] = s.supported[1, word] = s.supported[2, word] = 0
    variable = s.member[a] + ZERO
    bars_b, bars_c = (
        are_peers(s, variable, s.member[b] + ZERO),
        are_peers(s, variable, s.member[c] + ZERO),
    )
    for word in range(s.words):
        ranks = s.ranks[word, variable]
        while ranks:
            bit = trailing_zeros(ranks)
            ranks ^= bit_mask(bit)
            rank, none = 64 * word + bit, s.value_count
            rest = need - s.coefficient[a] * s.values[rank]
            if _match(s, b, c, rest, rank if bars_b else none, rank if bars_c else none):
                s.supported[2, word] |= bit_mask(bit)
    for word in range(s.words):
        for place, term in enumerate((b, c, a)):
            if not drop(s, s.member[term] + ZERO, word, ~s.supported[place, word]):
                return False
    return True


@routine
def _match(s: Store, a: int, b: int, need: int, not_a: int, not_b: int) -> bool:
    """Mark as supported the ranks with which two terms make up the need, but for one rank each."""
    first, second, weight = s.member[a] + ZERO, s.member[b] + ZERO, s.coefficient[b]
    differ, matched = are_peers(s, first, second), False
    s.work += 2 + 2 * size_of(s, first)
    for word in range(s.words):
        ranks = s.ranks[word, first]
        while ranks:
            bit = trailing_zeros(ranks)
            ranks ^= bit_mask(bit)
            rank = 64 * word + bit
            rest = need - s.coefficient[a] * s.values[rank]
            value = rest * weight if abs(weight) == 1 else rest // weight
            if rank == not_a or not low_of(s, second) <= value <= high_of(s, second):
                continue
            other = rank_from(s, value)
            barred = other == not_b or (differ and other == rank)
            if not barred and s.values[other] * weight == rest and holds(s, second, other):
                s.supported[0, word] |= bit_mask(bit)
                s.supported[1, other >> 6] |= bit_mask(other & 63)
                matched = True
    return matched


@routine
def _revise_bounds(s: Store, count: int, need: int, slack: int) -> bool:
    """No term can rise or fall further than the extremes of the others make up for."""
    rise, fall, first = need + slack, -need, ZERO
    while first < count:
        term, beyond = s.open_terms[first], first + 1
        while beyond < count and s.clique[s.open_terms[beyond]] == s.clique[term]:
            beyond += 1
        least, most = _clique_range(s, first, beyond)
        if least > most:
            return False
        weight = s.coefficient[term]
        rise -= weight * (least if weight > 0 else most)
        fall += weight * (most if weight > 0 else least)
        first = beyond
    if rise < 0 or fall < 0:
        return False
    for index in range(count):
        term = s.open_terms[index]
        weight = s.coefficient[term]
        up, down = (rise, fall) if weight > 0 else (fall, rise)
        if abs(weight) > 1:
            up, down = up // abs(weight), down // abs(weight)
        if not keep_between(s, s.member[term] + ZERO, s.ceiling[index] - down, s.floor[index] + up):
            return False
    return True


@routine
def _clique_range(s: Store, first: int, beyond: int) -> tuple[int, int]:
    """The least and the most that open terms which all differ can add up to.

    It leaves in `floor` the most that each can be while their sum is least, and likewise `ceiling`.
    """
    lows = highs = 0
    for word in range(s.words):
        s.union[word] = 0
    for index in range(first, beyond):
        variable = s.member[s.open_terms[index]] + ZERO
        lows += low_of(s, variable)
        highs += high_of(s, variable)
        for word in range(s.words):
            s.union[word] |= s.ranks[word, variable]
    s.work += (beyond - first) * (6 + s.words)
    enough, smallest, last_small = _smallest(s, beyond - first)
    if not enough:
        return 1, 0
    largest, last_large = _largest(s, beyond - first)
    least, most = max(lows, smallest), min(highs, largest)
    for index in range(first, beyond):
        variable = s.member[s.open_terms[index]] + ZERO
        s.floor[index] = least - max(lows - low_of(s, variable), smallest - last_small)
        s.ceiling[index] = most - min(highs - high_of(s, variable), largest - last_large)
    return least, most


@routine
def _smallest(s: Store, count: int) -> tuple[bool, int, int]:
    """Whether `union` has that many values; the sum of its smallest ones; the last of these."""
    total = value = 0
    for word in range(s.words):
        ranks = s.union[word]
        while ranks and count:
            bit = trailing_zeros(ranks)
            ranks ^= bit_mask(bit)
            value = s.values[64 * word + bit]
            total += value
            count -= 1
    return count == 0, total, value


@routine
def _largest(s: Store, count: int) -> tuple[int, int]:
    total = value = 0
    for word in range(s.words - 1, -1, -1):
        ranks = s.union[word]
        while ranks and count:
            bit = 63 - leading_zeros(ranks)
            ranks ^= bit_mask(bit)
            value = s.values[64 * word + bit]
            total += value
            count -= 1
    return total, value

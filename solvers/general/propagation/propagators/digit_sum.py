"""Kernels that propagate a sum or difference of digits: values in a run that fits in one word.

Totals are given in ranks here, so that adding to a set of values is a shift.
"""

from ....bits import bit_mask, mirrored, trailing_zeros
from ....jit.decorators import helper, routine
from ..domains import ZERO, are_peers, highest, keep, terms_of
from ..store import DIGIT_SPAN, Store

_UNION, _LEAST, _MOST = range(3)  # the columns of `sets`, which has a row for each clique


@routine
def revise_digit_sum(s: Store, constraint: int) -> bool:
    first, beyond = terms_of(s, constraint)
    need, slack, count, union, clique = s.total[constraint], s.slack[constraint], ZERO, 0, ZERO
    for term in range(first, beyond):
        ranks = s.ranks[0, s.member[term]]
        is_open = -(ranks & ranks - 1 != 0)
        union = (union if s.clique[term] == clique else 0) | ranks & is_open
        clique = s.clique[term] + ZERO
        s.sets[clique, _UNION] = union
        s.open_terms[count] = term
        count -= is_open
        need -= s.coefficient[term] * trailing_zeros(ranks) & ~is_open
    s.work += 6 + 2 * (beyond - first)
    if count == 0:
        return bool(need <= 0 <= need + slack)
    if slack or count > 3:
        return bool(_revise_bounds(s, count, need + slack, -need))
    if count == 1:
        term = s.open_terms[0]
        rank = need * s.coefficient[term]
        return bool(0 <= rank < s.value_count and keep(s, s.member[term] + ZERO, bit_mask(rank)))
    return bool(_revise_two(s, need) if count == 2 else _revise_three(s, need))


@helper
def _shifted(ranks: int, by: int, width: int) -> int:
    """The ranks, each that much higher, as far as they stay below `width`."""
    if by < 0:
        return ranks >> min(-by, width)
    return (ranks & (1 << width) - 1 >> min(by, width)) << min(by, width)


@routine
def _pair_up(s: Store, a: int, b: int, of_a: int, of_b: int, need: int) -> tuple[int, int]:
    """Those of the ranks of two terms with which they make up the need."""
    width, sign = s.value_count, s.coefficient[a]
    need *= sign
    differ = are_peers(s, s.member[a] + ZERO, s.member[b] + ZERO)
    if sign != s.coefficient[b]:
        of_a &= _shifted(of_b, need, width) if need or not differ else 0
        return of_a, _shifted(of_a, -need, width)
    of_a &= _shifted(mirrored(of_b, width), need + 1 - width, width)
    if differ and of_a and not need & 1:
        of_a &= ~bit_mask(need >> 1)
    return of_a, _shifted(mirrored(of_a, width), need + 1 - width, width)


@routine
def _revise_two(s: Store, need: int) -> bool:
    a, b = s.open_terms[0], s.open_terms[1]
    first, second = s.member[a] + ZERO, s.member[b] + ZERO
    of_a, of_b = _pair_up(s, a, b, s.ranks[0, first], s.ranks[0, second], need)
    s.work += 10
    return bool(of_a and keep(s, first, of_a) and keep(s, second, of_b))


@routine
def _revise_three(s: Store, need: int) -> bool:
    a, b, c = s.open_terms[0], s.open_terms[1], s.open_terms[2]
    first, second, third = s.member[a] + ZERO, s.member[b] + ZERO, s.member[c] + ZERO
    bars_a, bars_b = -are_peers(s, first, third), -are_peers(s, second, third)
    ranks, for_a, for_b, for_c = s.ranks[0, third], 0, 0, 0
    while ranks:
        rank = trailing_zeros(ranks)
        bit = bit_mask(rank)
        ranks ^= bit
        of_a, of_b = s.ranks[0, first] & ~(bit & bars_a), s.ranks[0, second] & ~(bit & bars_b)
        of_a, of_b = _pair_up(s, a, b, of_a, of_b, need - s.coefficient[c] * rank)
        for_a |= of_a
        for_b |= of_b
        for_c |= bit if of_a else 0
        s.work += 6
    return bool(
        for_a and keep(s, first, for_a) and keep(s, second, for_b) and keep(s, third, for_c)
    )


@helper
def _up_from_lowest(ranks: int) -> int:
    return ranks | -ranks


@helper
def _down_from_highest(ranks: int) -> int:
    return (2 << highest(ranks)) - 1


@routine
def _revise_bounds(s: Store, count: int, rise: int, fall: int) -> bool:
    """A clique adds up to the least when each term takes the first free rank from its lowest up."""
    clique, least, most = -1, 0, 0
    for index in range(count):
        term = s.open_terms[index]
        ranks, goes_on = s.ranks[0, s.member[term]], -(s.clique[term] == clique)
        clique = s.clique[term] + ZERO
        union = s.sets[clique, _UNION]
        least &= goes_on
        most &= goes_on
        up, down = (
            union & ~least & _up_from_lowest(ranks),
            union & ~most & _down_from_highest(ranks),
        )
        if not up or not down:
            return False
        low, high = trailing_zeros(up), highest(down)
        least |= bit_mask(low)
        most |= bit_mask(high)
        s.sets[clique, _LEAST], s.sets[clique, _MOST] = least, most
        rise -= low if s.coefficient[term] > 0 else -high
        fall += high if s.coefficient[term] > 0 else -low
    s.work += 5 * count
    if rise < 0 or fall < 0:
        return False
    return bool(min(rise, fall) >= s.value_count - 1 or _prune(s, count, rise, fall))


@routine
def _prune(s: Store, count: int, rise: int, fall: int) -> bool:
    """No term can rise or fall further than the extremes of the others make up for."""
    s.work += 6 * count
    for index in range(count):
        term = s.open_terms[index]
        variable, clique = s.member[term] + ZERO, s.clique[term]
        ranks, union = s.ranks[0, variable], s.sets[clique, _UNION]
        least, most = s.sets[clique, _LEAST], s.sets[clique, _MOST]
        up, down = (rise, fall) if s.coefficient[term] > 0 else (fall, rise)
        # Without this term, the others could spare at best the far end of its stretch of ranks.
        top = highest(least & ~_up_from_lowest(union & ~least & _up_from_lowest(ranks)))
        below = union & ~most & _down_from_highest(ranks)
        bottom = trailing_zeros(most & ~(_down_from_highest(below << 1 | 1) >> 1))
        if not keep(
            s, variable, (2 << min(top + up, DIGIT_SPAN)) - 1 & -1 << max(bottom - down, 0)
        ):
            return False
    return True

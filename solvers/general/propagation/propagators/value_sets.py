"""Kernels that propagate which values a group holds."""

from ....bits import bit_mask, popcount, trailing_zeros
from ....jit.decorators import helper, routine
from ..domains import ZERO, drop_from_all, exclude, holds, keep, keep_ranks, size_of, terms_of
from ..store import RANK_SHIFT, Store


@helper
def _if_single(ranks: int) -> int:
    return ranks if popcount(ranks) == 1 else 0


@routine
def revise_different(s: Store, constraint: int) -> bool:
    """There must be enough values to go round, and if there are just enough, each needs a place."""
    first, beyond = terms_of(s, constraint)
    spare = first - beyond
    s.work += (4 + beyond - first) * s.words
    for word in range(s.words):
        once = twice = placed = 0
        for term in range(first, beyond):
            ranks = s.ranks[word, s.member[term]]
            twice |= once & ranks
            once |= ranks
            placed |= _if_single(ranks)
        spare += popcount(once)
        s.union[word] = once & ~twice & (~placed if s.words == 1 else -1)
    if spare:
        return bool(spare > 0)
    for word in range(s.words):
        if s.union[word] and not _place_hidden_singles(s, first, beyond, word, s.union[word]):
            return False
    return True


@routine
def _place_hidden_singles(s: Store, first: int, beyond: int, word: int, hidden: int) -> bool:
    s.work += beyond - first
    for term in range(first, beyond):
        alone = s.ranks[word, s.member[term]] & hidden
        if alone:
            rank = 64 * word + trailing_zeros(alone)
            add_scarce_rank_to_reason(s, rank)
            if not keep_ranks(s, s.member[term] + ZERO, rank, rank + 1):
                return False
    return True


@routine
def require(s: Store, first: int, beyond: int, needed: int) -> bool:
    """Some terms must hold these ranks. Look at those that have one, two or three places left."""
    twice = thrice = often = once = 0
    for term in range(first, beyond):
        ranks = s.ranks[0, s.member[term]]
        needed &= ~_if_single(ranks)
        often |= thrice & ranks
        thrice |= twice & ranks
        twice |= once & ranks
        once |= ranks
    s.work += 4 + beyond - first
    if needed & ~twice:
        return bool(_place_hidden_singles(s, first, beyond, ZERO, needed & ~twice))
    scarce = needed & ~often
    while scarce:
        rank = trailing_zeros(scarce)
        scarce ^= bit_mask(rank)
        if not _drop_from_common_peers(s, first, beyond, rank):
            return False
    return True


@routine
def _drop_from_common_peers(s: Store, first: int, beyond: int, rank: int) -> bool:
    """A rank that a group needs is lost to each variable that is a peer of all its places."""
    add_scarce_rank_to_reason(s, rank)
    s.work += (beyond - first) * s.peer_words
    for peer_word in range(s.peer_words):
        common = s.open[peer_word]
        for term in range(first, beyond):
            variable = s.member[term]
            common &= s.peers[peer_word, variable] | (s.ranks[0, variable] >> rank & 1) - 1
        if common and not drop_from_all(s, peer_word, common, rank):
            return False
    return True


@helper
def add_scarce_rank_to_reason(s: Store, rank: int) -> None:
    """Add to the reason that its constraint has few places left for a rank."""
    s.reason = s.reason & (1 << RANK_SHIFT) - 1 | rank + 1 << RANK_SHIFT


@routine
def revise_combinations(s: Store, constraint: int) -> bool:
    """Variables that all differ hold one of the listed sets of ranks.

    `support` gathers what each term can take of those that fit.
    """
    first, beyond = terms_of(s, constraint)
    union, placed, in_any, in_all, end = 0, 0, 0, -1, s.data_end[constraint] + ZERO
    for term in range(first, beyond):
        union |= s.ranks[0, s.member[term]]
        placed |= _if_single(s.ranks[0, s.member[term]])
    s.work += 2 * (beyond - first) + end - s.data_start[constraint]
    for listed in range(s.data_start[constraint] + ZERO, end, 64):
        fitting = 0
        for place in range(min(end - listed, 64)):
            combination = s.data[listed + place]
            fitting |= bit_mask(place) if not (combination & ~union | placed & ~combination) else 0
        while fitting:
            place = trailing_zeros(fitting)
            fitting ^= bit_mask(place)
            combination = s.data[listed + place]
            if _deal(s, first, beyond, combination):
                for index in range(beyond - first):
                    s.support[index] = s.dealt[index] | (s.support[index] if in_any else 0)
                in_any |= combination
                in_all &= combination
    for term in range(first, beyond):
        if not (in_any and keep(s, s.member[term] + ZERO, s.support[term - first])):
            return False
    return bool(not in_all or require(s, first, beyond, in_all))


@helper
def _deal(s: Store, first: int, beyond: int, combination: int) -> bool:
    """Leave in `dealt` what each term can take of a set, by its naked and hidden singles."""
    once = twice = placed = clash = 0
    for term in range(first, beyond):
        ranks = s.ranks[0, s.member[term]] & combination
        twice |= once & ranks
        once |= ranks
        clash |= placed & _if_single(ranks)
        placed |= _if_single(ranks)
    for term in range(first, beyond):
        ranks = s.ranks[0, s.member[term]] & combination
        alone = ranks & ~twice
        ranks = ranks if popcount(ranks) == 1 else alone if alone else ranks & ~placed
        clash |= alone & alone - 1 | (ranks == 0)
        s.dealt[term - first] = ranks
    s.work += 2 * (beyond - first)
    return not clash


@routine
def revise_cardinality(s: Store, constraint: int) -> bool:
    """Each rank is held exactly as often as it is in stock."""
    first, beyond = terms_of(s, constraint)
    _count_places(s, first, beyond)
    for rank in range(s.value_count):
        wanted = s.data[s.data_start[constraint] + rank]
        sure, possible = s.sure[rank], s.possible[rank]
        if not sure <= wanted <= possible:
            return False
        if sure == possible or sure < wanted < possible:
            continue
        for term in range(first, beyond):
            variable = s.member[term] + ZERO
            if size_of(s, variable) > 1 and holds(s, variable, rank):
                if wanted == sure:
                    exclude(s, variable, rank)
                else:
                    keep_ranks(s, variable, rank, rank + 1)
        return True  # the counts are stale now, and the change brings this constraint back
    return True


@routine
def _count_places(s: Store, first: int, beyond: int) -> None:
    for rank in range(s.value_count):
        s.sure[rank] = s.possible[rank] = 0
    for term in range(first, beyond):
        variable = s.member[term] + ZERO
        s.work += 2 + size_of(s, variable)
        for word in range(s.words):
            ranks = s.ranks[word, variable]
            while ranks:
                bit = trailing_zeros(ranks)
                ranks ^= bit_mask(bit)
                s.possible[64 * word + bit] += 1
                s.sure[64 * word + bit] += size_of(s, variable) == 1

"""Kernels that propagate from one variable to another: to its peers, and along its arcs."""

from ....bits import bit_mask, trailing_zeros
from ....jit.decorators import helper, routine
from ..domains import ZERO, drop, drop_from_all, rank_from
from ..store import BY_ARC, BY_PEER, CHUNK, REASON_KINDS, Store


@routine
def forward_check(s: Store, variable: int) -> bool:
    """Take a placed variable's value from those that must differ from it."""
    rank = trailing_zeros(s.ranks[0, variable]) if s.words == 1 else rank_from(s, s.low[variable])
    s.saved_phase[variable] = rank + 1
    s.reason = BY_PEER + REASON_KINDS * variable
    s.open[variable >> 6] &= ~bit_mask(variable & 63)
    s.work += 4 + s.peer_words
    for peer_word in range(s.peer_words):
        peers = s.peers[peer_word, variable] & s.open[peer_word]
        if peers and not drop_from_all(s, peer_word, peers, rank):
            return False
    return True


@helper
def image(s: Store, table: int, ranks: int) -> int:
    """The union of a table's rows for some ranks of one word."""
    union, beyond = 0, table + (s.chunks << CHUNK)
    while table < beyond:
        union |= s.tables[table + (ranks & (1 << CHUNK) - 1)]
        ranks >>= CHUNK
        table += 1 << CHUNK
    return union


@routine
def revise_arcs(s: Store, variable: int) -> bool:
    """Those in a relation to a variable keep only the ranks that go with one of its own."""
    for arc in range(s.arc_start[variable] + ZERO, s.arc_start[variable + 1] + ZERO):
        s.reason = BY_ARC + REASON_KINDS * arc
        s.work += 3
        for word in range(s.words):
            table = s.arc_table[arc] + ZERO
            if s.words == 1:
                partners = image(s, table, s.ranks[0, variable])
            else:
                partners = _partners(s, variable, table + word)
            if not drop(s, s.arc_target[arc] + ZERO, word, ~partners):
                return False
    return True


@routine
def _partners(s: Store, variable: int, table: int) -> int:
    partners = 0
    s.work += s.size[variable]
    for word in range(s.words):
        ranks = s.ranks[word, variable]
        while ranks:
            bit = trailing_zeros(ranks)
            ranks ^= bit_mask(bit)
            partners |= s.tables[table + (64 * word + bit) * s.words]
    return partners

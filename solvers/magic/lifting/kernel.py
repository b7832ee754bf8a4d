"""Fixes the lowest bit of every free cell, then the next bit, and so on, depth first.

A word has a bit for each free cell. Given the lower bit planes, the sums leave for the next any one
word plus a subset of some vectors, modulo 2.

The cells that agree in the lower planes are a part, and the values say how many of them must have
the next bit set. The parity of that count is one more linear equation, which uses up a vector. So
few words are left to try. Each level splits parts, and inherits the equations of the one below.
"""

from typing import NamedTuple

import numba

from ...bits import popcount
from ...jit.decorators import helper, kernel
from ...randomness import Rng, below
from ..arrays import Ints

MOST_LISTED, _SAMPLED = 15, 8
"""Up to so many vectors all subsets are tried; of more, only the subsets of a few."""

SOLVED, EXHAUSTED, PAUSED = range(3)
_WORK_PER_PLANE, _WORK_PER_WORD = 100, 3


class Levels(NamedTuple):
    """Level k seeks plane k. The first cells are the pivots, which decide all others."""

    shifts: Ints  # (byte, bits, plane): how all cells change when these pivots grow by 1
    lines: Ints  # (line, its word and its need)
    planes: Ints  # numbers that meet the sums, and the values below the level
    vectors: Ints  # how many there are, and then they; a level leaves them in the next row
    words: Ints  # how many planes are still to try, and then they
    parts: Ints
    ones: Ints  # how many cells of each part have the level's bit set
    parities: Ints  # the same, modulo 2, in the cells that each part began with
    first_part: Ints  # that is new at each level
    sources: Ints  # the part that each split from
    began_with: Ints
    menders: Ints  # for each part, a vector that changes its parity and no earlier one's


_INT, _ROW, _TABLE = numba.int64, numba.int64[::1], numba.int64[:, ::1]
_LEVELS = numba.types.NamedTuple([_INT[:, :, ::1], *[_TABLE] * 7, *[_ROW] * 4], Levels)
_Index = numba.uint64  # which numba need not check for counting from the end


@helper
def _use_up_vector(vectors: Ints, cells: int) -> int:
    """Take out a vector that is odd in these cells, and make the others even; 0 if all are."""
    count, mender, kept = vectors[0], 0, _Index(1)
    for index in range(1, count + 1):
        odd = -(popcount(vectors[index] & cells) & 1)
        mender |= vectors[index] & odd & -_INT(mender == 0)
        rest = vectors[kept] = vectors[index] ^ mender & odd
        kept += _Index(rest != 0)
    vectors[0] = _INT(kept) - 1
    return int(mender)


@helper
def _split(levels: Levels, level: int) -> None:
    """Split the parts by the last plane, and eliminate with the new parts' equations."""
    parts, vectors, old = levels.parts[level], levels.vectors[level + 1], levels.first_part[level]
    for index in range(levels.vectors[level, 0] + 1):
        vectors[index] = levels.vectors[level, index]
    for part in range(old):
        parts[part] = levels.parts[level - 1, part]
    for part in range(_Index(old), _Index(levels.first_part[level + 1])):
        if level:
            source = _Index(levels.sources[part])
            parts[part] = parts[source] & levels.planes[level, level - 1]
            parts[source] ^= parts[part]
        levels.began_with[part] = parts[part]
        levels.menders[part] = _use_up_vector(vectors, parts[part])


@helper
def _list_words(levels: Levels, level: int, rng: Rng) -> int:
    """List words with the right parities, and count them."""
    word, vectors, words = (
        levels.planes[level, level],
        levels.vectors[level + 1],
        levels.words[level],
    )
    wrong = 0
    for part in range(levels.first_part[level + 1]):
        miss = -((popcount(word & levels.began_with[part]) ^ levels.parities[level, part]) & 1)
        word ^= levels.menders[part] & miss
        wrong |= miss & (levels.menders[part] == 0)
    if wrong:
        return 0
    count, size = vectors[0], 1
    for index in range(count if level == 0 or count > MOST_LISTED else 0):
        word ^= vectors[index + 1] * below(rng, 2)
    words[1] = word
    for index in range(count if count <= MOST_LISTED else _SAMPLED):
        vector, copies = vectors[index + 1], words[size:]
        for subset in range(1, size + 1):
            copies[subset] = words[subset] ^ vector
        size *= 2
    return size


@helper
def _sift(levels: Levels, level: int, size: int) -> None:
    """Keep the words with the right count in every part."""
    words = levels.words[level, 1:]
    for part in range(levels.first_part[level + 1]):
        if size == 0:
            break
        cells, ones, kept = levels.parts[level, part], levels.ones[level, part], _Index(0)
        for index in range(size):
            word = words[kept] = words[index]
            kept += _Index(popcount(word & cells) == ones)
        size = _INT(kept)
    levels.words[level, 0] = size


@helper
def _raise(levels: Levels, level: int, word: int) -> None:
    """Make `word` the level's plane by raising pivots, which carries into higher planes."""
    planes, height = levels.planes[level + 1], _Index(levels.planes.shape[1])
    for plane in range(height):
        planes[plane] = levels.planes[level, plane]
    changed = word ^ planes[level]
    for byte in range(len(levels.shifts)):
        shift, carry = levels.shifts[byte, changed >> 8 * byte & 255], 0
        for plane in range(_Index(level), height):
            ours, added = planes[plane], shift[plane - _Index(level)]
            planes[plane], carry = ours ^ added ^ carry, ours & added | carry & (ours ^ added)


@helper
def _sums_are_right(levels: Levels) -> bool:
    """So far they are right only modulo a power of two."""
    for line in range(len(levels.lines)):
        total = 0
        for plane in range(levels.planes.shape[1]):
            total += popcount(levels.planes[-1, plane] & levels.lines[line, 0]) << plane
        if total != levels.lines[line, 1]:
            return False
    return True


@kernel(numba.types.UniTuple(_INT, 3)(_LEVELS, numba.boolean, _INT, numba.uint64[::1]))
def lift(levels: Levels, afresh: bool, budget: int, rng: Rng) -> tuple[int, int, int]:
    """Search on within a budget of work; give how it ended, the planes tried and the work done."""
    words, top, tried, work = levels.words, len(levels.words) - 1, 0, 0
    level = 0 if afresh else top
    while True:
        if afresh:
            _split(levels, level)
            size = _list_words(levels, level, rng)
            _sift(levels, level, size)
            work += _WORK_PER_PLANE + _WORK_PER_WORD * size
        while words[level, 0] == 0:
            if level == 0:
                return EXHAUSTED, tried, work
            level -= 1
        if work >= budget:
            return PAUSED, tried, work
        _raise(levels, level, words[level, words[level, 0]])
        words[level, 0] -= 1
        tried, afresh = tried + 1, level < top
        if not afresh and _sums_are_right(levels):
            return SOLVED, tried, work
        level += afresh

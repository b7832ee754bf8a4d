"""Fixes the lowest bit of every free cell, then the next bit, and so on, depth first.

A *word* has a bit for each free cell, and *plane* k is the word of the cells' k-th bits. Given the
lower planes, the sums leave for the next any one word plus a subset of the *basis*, modulo 2.

A *class* is the cells that agree in the lower planes. The values say how many of them must have
the next bit set. The parity of that count is one more linear equation, so few words are left to try.
"""

from typing import NamedTuple

import numba

from ..bits import popcount, trailing_zeros
from ..compiling import helper, kernel
from ..randomness import Rng, below
from .arrays import Ints

PARENT, FLIP, SIZE, ONES, CELLS = range(5)
"""The columns of a class. FLIP is -1 if its last bit is clear, and 0 if that is set."""

CLASS_COLUMNS = 5
MOST_LISTED, _SAMPLED = 15, 8
"""Up to so many vectors all subsets are tried; of more, only the subsets of a few."""

_WORK_PER_PLANE, _WORK_PER_WORD = 200, 2

SOLVED, EXHAUSTED, PAUSED = range(3)


class Tower(NamedTuple):
    """Its numbers count from the lowest value, and a row of planes is a number for each cell."""

    pivots: int  # the word of the cells that decide the others
    basis: Ints  # (cell, plane): how all cells change when a pivot grows by 1
    planes: Ints  # (level, plane): numbers that meet the sums, right below that level
    classes: Ints
    first_class: Ints  # of each level
    lines: Ints  # (line, word and need)
    words: Ints  # (level, any): the planes still to try
    counts: Ints  # of those
    vectors: Ints  # working memory


_ROW, _TABLE = numba.int64[::1], numba.int64[:, ::1]
_TOWER = numba.types.NamedTuple(
    [numba.int64, _TABLE, _TABLE, _TABLE, _ROW, _TABLE, _TABLE, _ROW, _ROW], Tower
)


@helper
def _impose(vectors: Ints, count: int, word: int, cells: int, ones: int) -> tuple[int, int]:
    """Keep the subsets with the parity of `ones` in these cells. A count of -1 means none."""
    wrong, odd = -((popcount(word & cells) ^ ones) & 1), 0
    for index in range(count):
        odd |= (popcount(vectors[index] & cells) & 1) << index
    if odd == 0:
        return count | wrong, word
    first = trailing_zeros(odd)
    pivot = vectors[first]
    for index in range(count):
        vectors[index] ^= pivot & -(odd >> index & 1)
    vectors[first] = vectors[count - 1]
    return count - 1, word ^ pivot & wrong


@helper
def _solve_parities(tower: Tower, level: int) -> tuple[int, int]:
    """Split the classes by the last plane; give how many vectors stay free, and one word."""
    classes, vectors, planes = tower.classes, tower.vectors, tower.planes[level]
    count, word, pivots = 0, planes[level], tower.pivots
    while pivots:
        vectors[count] = tower.basis[trailing_zeros(pivots), 0]
        count, pivots = count + 1, pivots & pivots - 1
    for each in range(tower.first_class[level], tower.first_class[level + 1]):
        if level:
            side = planes[level - 1] ^ classes[each, FLIP]
            classes[each, CELLS] = classes[classes[each, PARENT], CELLS] & side
        cells, ones = classes[each, CELLS], classes[each, ONES]
        is_pure = ones == 0 or ones == classes[each, SIZE]
        while cells:
            part = cells & -cells if is_pure else cells
            count, word = _impose(vectors, count, word, part, int(ones > 0) if is_pure else ones)
            if count < 0:
                return count, word
            cells ^= part
    return count, word


@helper
def _list_planes(tower: Tower, level: int, rng: Rng) -> int:
    """List the words that suit this level, and give the number of those looked at."""
    count, word = _solve_parities(tower, level)
    vectors, words, classes = tower.vectors, tower.words[level], tower.classes
    if count < 0:
        return 0
    for index in range(count if level == 0 or count > MOST_LISTED else 0):
        word ^= vectors[index] * below(rng, 2)
    words[0], size = word, 1
    for index in range(count if count <= MOST_LISTED else _SAMPLED):
        vector, copies = vectors[index], words[size:]
        for subset in range(size):
            copies[subset] = words[subset] ^ vector
        size *= 2
    listed = size
    for each in range(tower.first_class[level], tower.first_class[level + 1]):
        cells, ones, kept = classes[each, CELLS], classes[each, ONES], numba.uint64(0)
        for index in range(size):
            word = words[index]
            words[kept] = word
            kept += numba.uint64(popcount(word & cells) == ones)
        size = numba.int64(kept)
    tower.counts[level] = size
    return listed


@helper
def _raise(tower: Tower, level: int, word: int) -> None:
    """Make `word` the level's plane by adding basis vectors, which carries into higher planes."""
    planes, height = tower.planes[level + 1], tower.planes.shape[1]
    for plane in range(height):
        planes[plane] = tower.planes[level, plane]
    changed = (word ^ planes[level]) & tower.pivots
    while changed:
        cell, carry = trailing_zeros(changed), 0
        for plane in range(level, height):
            ours, added = planes[plane], tower.basis[cell, plane - level]
            planes[plane], carry = ours ^ added ^ carry, ours & added | carry & (ours ^ added)
        changed &= changed - 1


@helper
def _sums_are_right(tower: Tower) -> bool:
    """So far they are right only modulo a power of two."""
    for line in range(len(tower.lines)):
        total = 0
        for plane in range(tower.planes.shape[1]):
            total += popcount(tower.planes[-1, plane] & tower.lines[line, 0]) << plane
        if total != tower.lines[line, 1]:
            return False
    return True


@kernel(numba.types.UniTuple(numba.int64, 2)(_TOWER, numba.boolean, numba.int64, numba.uint64[::1]))
def climb(tower: Tower, afresh: bool, work: int, rng: Rng) -> tuple[int, int]:
    """Search on for about so much work; give how it ended, and the planes tried."""
    top, tried = len(tower.counts) - 1, 0
    level = 0 if afresh else top
    while True:
        if afresh:
            work -= _WORK_PER_PLANE + _WORK_PER_WORD * _list_planes(tower, level, rng)
        while tower.counts[level] == 0:
            if level == 0:
                return EXHAUSTED, tried
            level -= 1
        if work <= 0:
            return PAUSED, tried
        tower.counts[level] -= 1
        _raise(tower, level, tower.words[level, tower.counts[level]])
        tried, afresh = tried + 1, level < top
        if not afresh and _sums_are_right(tower):
            return SOLVED, tried
        level += afresh

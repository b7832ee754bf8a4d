"""Local search for large boards with many solutions, where a complete search drowns.

The board never holds a conflict, only gaps. A step picks an uncovered item and covers it with an
option that evicts at most one other, so that gaps wander until they meet and close. Now and then,
as often as the temperature says, a step may evict two.
"""

from collections.abc import Generator, Iterator
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numba import float32, float64, from_dtype, int32, int64, types, uint32, uint64
from numpy.typing import NDArray

from ...jit.decorators import helper, kernel
from ...randomness import Rng, below, uniform
from .cover import COVER, Cover, Ints
from .problem import NONE

_HOTTEST, _COLDEST = 1.3, 0.3  # divided by the options that an item has on average
_UNROLLED = 4
_LOW_WORD = 0xFFFFFFFF
_TABU_STEPS = 3
_SCALING_ROUNDS = 6
_SET_UP_PER_SLICE = 300_000
_COUNTERS = np.dtype([("gaps", "i8"), ("steps", "i8")])


class Walker(NamedTuple):
    """The state of one walk."""

    cover: Cover
    touched: NDArray[np.uint32]  # for each place in `cover.options` its items, in rows of four
    appeal: NDArray[np.float32]  # for each option, its weight when several would do
    counters: NDArray[Any]
    owners: Ints  # for each item the chosen option, or NONE; the last stands for no item
    gaps: Ints  # the uncovered required items, in any order
    gap_places: Ints  # where each of them is in `gaps`
    shortlist: Ints  # places in `cover.options`
    tabu: NDArray[np.int64]  # for each option, the step until which it may not return
    rng: Rng


_WALKER = types.NamedTuple(
    [
        *(COVER, uint32[:, :, ::1], float32[::1], from_dtype(_COUNTERS)[::1]),
        *(int32[::1], int32[::1], int32[::1], int32[::1], int64[::1], uint64[::1]),
    ],
    Walker,
)


def new_walker(cover: Cover, rng: Rng) -> Generator[None, None, Walker]:
    """Set up a walk from the empty board, pausing between the steps that can take long."""
    items = len(cover.first) - 1
    appeal = yield from _likelihoods(cover)
    touched = yield from _items_by_slot(cover)
    return Walker(
        cover=cover,
        touched=touched,
        appeal=np.maximum(appeal, 1e-12).astype(np.float32),
        counters=np.array([(cover.required, 0)], _COUNTERS),
        owners=np.full(items + 1, NONE, np.int32),
        gaps=np.arange(cover.required, dtype=np.int32),
        gap_places=np.arange(cover.required, dtype=np.int32),
        shortlist=np.empty(np.diff(cover.first).max(initial=0), np.int32),
        tabu=np.zeros(len(cover.items), np.int64),
        rng=rng,
    )


def anneal(walker: Walker, slices: int, work: int) -> Iterator[None]:
    """Cool down over so many slices of work, or until no gap is left."""
    breadth = max(1, walker.cover.first[-1] / len(walker.cover.first))
    for index in range(slices):
        temperature = _HOTTEST * (_COLDEST / _HOTTEST) ** ((index + 0.5) / slices)
        _walk(walker, work, temperature / breadth)
        yield
        if not walker.counters["gaps"][0]:
            return


def chosen_options(walker: Walker) -> Ints:
    """List what is on the board, taking each option once, at its cell."""
    covered = np.flatnonzero(walker.owners != NONE)
    owners = walker.owners[covered]
    return np.asarray(owners[walker.cover.items[owners, 0] == covered])


def _items_by_slot(cover: Cover) -> Generator[None, None, NDArray[np.uint32]]:
    """Copy each option's items to each of its places in `cover.options`, to be read in a run."""
    no_item, width = len(cover.first) - 1, cover.items.shape[1]
    slots, rows = cover.options[: cover.first[-1]], ceil(width / _UNROLLED)
    touched = np.empty((len(slots), rows * _UNROLLED), np.uint32)
    for start in range(0, len(slots), _SET_UP_PER_SLICE):
        part = slice(start, start + _SET_UP_PER_SLICE)
        touched[part, :width] = np.minimum(
            cover.items.take(slots[part], 0).view(np.uint32), no_item
        )
        touched[part, width:] = no_item
        yield
    return touched.reshape(len(slots), rows, _UNROLLED)


def _likelihoods(cover: Cover) -> Generator[None, None, NDArray[np.float64]]:
    """Estimate each option's chance of being right, by scaling every item's options to sum to 1."""
    chances = np.ones(len(cover.items))
    layers = [each for each in cover.items.T if ((each != NONE) & (each < cover.required)).all()]
    work = 0
    for layer in layers * _SCALING_ROUNDS:
        chances /= np.bincount(layer, chances)[layer] + 1e-30
        slices, work = divmod(work + len(layer), _SET_UP_PER_SLICE)
        if slices:
            yield
    return chances


@helper
def _owner_range(walker: Walker, slot: int) -> tuple[np.uint32, np.int32]:
    """Find the least and the greatest option in an option's way.

    NONE is the least number with a sign and the greatest without, so both ends pass it over.
    """
    lowest, highest = np.uint32(_LOW_WORD), np.int32(NONE)
    for row in range(walker.touched.shape[1]):
        for column in range(_UNROLLED):
            owner = walker.owners[walker.touched[np.uint64(slot), row, column]]
            lowest, highest = min(lowest, np.uint32(owner & _LOW_WORD)), max(highest, owner)
    return lowest, highest


@helper
def _list_level_moves(walker: Walker, item: int) -> int:
    """Shortlist the item's options that evict at most one. This is the hot loop: no branches."""
    listed = 0
    for slot in range(walker.cover.first[item], walker.cover.first[item + 1]):
        lowest, highest = _owner_range(walker, slot)
        walker.shortlist[np.uint64(listed)] = slot
        listed += lowest == np.uint32(int(highest) & _LOW_WORD)
    return listed


@helper
def _list_uphill_moves(walker: Walker, item: int) -> int:
    """Shortlist the item's options that evict at most two."""
    listed = 0
    for slot in range(walker.cover.first[item], walker.cover.first[item + 1]):
        lowest, highest = _owner_range(walker, slot)
        has_third = False
        for other in walker.touched[slot].flat:
            has_third |= (lowest < walker.owners[other]) & (walker.owners[other] < highest)
        walker.shortlist[listed] = slot
        listed += not has_third
    return listed


@helper
def _draw(walker: Walker, listed: int) -> int:
    """Take an option that evicts nothing, or else draw one that is not tabu, or else NONE."""
    best, total_appeal = NONE, 0.0
    for slot in walker.shortlist[:listed]:
        option: int = walker.cover.options[slot]
        if _owner_range(walker, slot)[1] == NONE:
            return option
        if walker.tabu[option] <= walker.counters[0].steps:
            total_appeal += walker.appeal[option]
            if uniform(walker.rng) * total_appeal < walker.appeal[option]:
                best = option
    return best


@helper
def _evict(walker: Walker, option: int) -> None:
    counters = walker.counters[0]
    walker.tabu[option] = counters.steps + 1 + _TABU_STEPS + below(walker.rng, _TABU_STEPS + 1)
    for item in walker.cover.items[option]:
        walker.owners[item] = NONE
        if NONE < item < walker.cover.required:
            walker.gaps[counters.gaps], walker.gap_places[item] = item, counters.gaps
            counters.gaps += 1


@helper
def _place(walker: Walker, option: int) -> None:
    counters = walker.counters[0]
    for item in walker.cover.items[option]:
        if item == NONE:
            continue
        if walker.owners[item] != NONE:
            _evict(walker, walker.owners[item])
        walker.owners[item] = option
        if item < walker.cover.required:
            counters.gaps -= 1
            moved, place = walker.gaps[counters.gaps], walker.gap_places[item]
            walker.gaps[place], walker.gap_places[moved] = moved, place


@kernel((_WALKER, int64, float64), interpretable=True)
def _walk(walker: Walker, work: int, temperature: float) -> None:
    counters, first = walker.counters[0], walker.cover.first
    while counters.gaps and work > 0:
        counters.steps += 1
        item = walker.gaps[below(walker.rng, counters.gaps)]
        work -= 16 + first[item + 1] - first[item]
        option = _draw(walker, _list_level_moves(walker, item))
        if option == NONE and uniform(walker.rng) < temperature:
            option = _draw(walker, _list_uphill_moves(walker, item))
        if option != NONE:
            _place(walker, option)

"""Local search for large boards with many solutions, where a complete search drowns.

The board never holds a conflict, only gaps. A step picks an uncovered item and covers it with an
option that evicts at most one other, so that gaps wander until they meet and close. Now and then,
as often as the *heat* says, a step may evict two.
"""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numba import float32, float64, from_dtype, int32, int64, types, uint32, uint64
from numpy.typing import NDArray

from ..randomness import Rng, below, uniform
from .compiling import helper, kernel
from .cover import COVER, Cover, Ints
from .problem import NONE

_HOTTEST, _COLDEST = 0.1, 0.01
_TABU_STEPS = 3
_SCALING_ROUNDS = 8
_COUNTERS = np.dtype([("gaps", "i8"), ("steps", "i8")])


class Walker(NamedTuple):
    """The state of one walk."""

    cover: Cover
    touched: NDArray[np.uint32]  # `cover.items` in the order of `cover.options`, to read in a run
    appeal: NDArray[np.float32]  # for each option, its weight when several would do
    counters: NDArray[Any]
    owners: Ints  # for each item the chosen option, or NONE; the last stands for no item
    gaps: Ints  # the uncovered required items, in any order
    gap_places: Ints  # where each of them is in `gaps`
    tabu: NDArray[np.int64]  # for each option, the step until which it may not return
    rng: Rng


_WALKER = types.NamedTuple(
    [
        *(COVER, uint32[:, ::1], float32[::1], from_dtype(_COUNTERS)[::1]),
        *(int32[::1], int32[::1], int32[::1], int64[::1], uint64[::1]),
    ],
    Walker,
)


def new_walker(cover: Cover, rng: Rng) -> Generator[None, None, Walker]:
    """Set up a walk from the empty board, pausing between the steps that can take long."""
    items = len(cover.first) - 1
    appeal = yield from _likelihoods(cover)
    padded = np.where(cover.items == NONE, items, cover.items).astype(np.uint32)
    yield
    return Walker(
        cover=cover,
        touched=padded.take(cover.options[: cover.first[-1]], axis=0),
        appeal=np.maximum(appeal**2, 1e-12).astype(np.float32),
        counters=np.array([(cover.required, 0)], _COUNTERS),
        owners=np.full(items + 1, NONE, np.int32),
        gaps=np.arange(cover.required, dtype=np.int32),
        gap_places=np.arange(cover.required, dtype=np.int32),
        tabu=np.zeros(len(cover.items), np.int64),
        rng=rng,
    )


def anneal(walker: Walker, slices: int, work: int) -> Iterator[None]:
    """Cool down over so many slices of work, or until no gap is left."""
    for index in range(slices):
        _walk(walker, work, _HOTTEST * (_COLDEST / _HOTTEST) ** ((index + 0.5) / slices))
        yield
        if not walker.counters["gaps"][0]:
            return


def chosen_options(walker: Walker) -> Ints:
    """List what is on the board, taking each option once, at its cell."""
    covered = np.flatnonzero(walker.owners != NONE)
    owners = walker.owners[covered]
    return np.asarray(owners[walker.cover.items[owners, 0] == covered])


def _likelihoods(cover: Cover) -> Generator[None, None, NDArray[np.float64]]:
    """Estimate each option's chance of being right, by scaling every item's options to sum to 1."""
    chances = np.ones(len(cover.items))
    layers = [
        layer.astype(np.intp)
        for layer in cover.items.T
        if ((layer != NONE) & (layer < cover.required)).all()
    ]
    for _ in range(_SCALING_ROUNDS):
        for layer in layers:
            chances /= np.bincount(layer, chances)[layer] + 1e-30
        yield
    return chances


@helper
def _evicts_two(walker: Walker, slot: int, first: int, second: int) -> bool:
    """Tell whether nothing but these two options is in the way."""
    for layer in range(walker.touched.shape[1]):
        owner = walker.owners[walker.touched[slot, layer]]
        if owner != NONE and owner != first and owner != second:
            return False
    return True


@helper
def _pick(walker: Walker, item: int, most_evicted: int) -> int:
    """Draw one of the item's options from those that evict fewest, or NONE."""
    best, total_appeal = NONE, 0.0
    for slot in range(walker.cover.first[item], walker.cover.first[item + 1]):
        # NONE is the least owner with a sign and the greatest without, so both ends skip it.
        highest, lowest = np.int32(NONE), np.uint32(0xFFFFFFFF)
        for layer in range(walker.touched.shape[1]):
            owner = walker.owners[walker.touched[np.uint32(slot), layer]]
            highest, lowest = max(highest, owner), min(lowest, np.uint32(owner))
        if highest == NONE:
            evicted = 0
        elif highest == lowest:
            evicted = 1
        elif most_evicted == 2 and _evicts_two(walker, slot, highest, lowest):
            evicted = 2
        else:
            continue
        option = walker.cover.options[slot]
        if evicted > most_evicted or (evicted and walker.tabu[option] > walker.counters[0].steps):
            continue
        if evicted < most_evicted:
            most_evicted, total_appeal = evicted, 0.0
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


@kernel((_WALKER, int64, float64))
def _walk(walker: Walker, work: int, heat: float) -> None:
    counters, first = walker.counters[0], walker.cover.first
    while counters.gaps and work > 0:
        counters.steps += 1
        item = walker.gaps[below(walker.rng, counters.gaps)]
        work -= 16 + first[item + 1] - first[item]
        option = _pick(walker, item, 2 if uniform(walker.rng) < heat else 1)
        if option != NONE:
            _place(walker, option)

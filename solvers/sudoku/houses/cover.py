"""What is left of a puzzle after its givens, as an exact cover of items by options."""

from typing import NamedTuple

import numpy as np
from numba import int32, int64, types
from numpy.typing import NDArray

from ...jit.decorators import kernel, view
from .problem import NONE, HouseProblem

Ints = NDArray[np.int32]


class Cover(NamedTuple):
    """Options and items, each with a list of the other."""

    items: Ints
    """For each option its cell's item, then an item or NONE for each layer of houses."""
    options: Ints
    """The options of all items, end to end."""
    first: Ints
    """Where each item's options start, and where the last one's end."""
    required: int
    """The first so many items must be covered. The rest belong to houses that are not full."""
    placements: Ints
    """For each option, `cell * size + digit`."""


COVER = types.NamedTuple([int32[:, ::1], int32[::1], int32[::1], int64, int32[::1]], Cover)


def build_cover(problem: HouseProblem) -> Cover | None:
    """Restate a problem; None if its givens clash."""
    used = problem.used_digits()
    if used is None:
        return None
    houses, size, empty = problem.houses, problem.houses.size, problem.digits == NONE
    possible = problem.allowed & empty[:, None]
    for layer in houses.of_cell.T:
        possible &= ~used[layer]
    placements = np.flatnonzero(possible).astype(np.int32)

    is_open = np.concatenate([empty, ~used[:NONE].ravel()])
    numbers = np.cumsum(is_open, dtype=np.int32) - 1
    items = np.empty((len(placements), houses.of_cell.shape[1] + 1), np.int32)
    cover = Cover(
        items=items,
        options=np.empty(items.size, np.int32),
        first=np.zeros(numbers[-1] + 2, np.int32),
        required=int(numbers[size * (size + houses.full) - 1]) + 1,
        placements=placements,
    )
    _link(cover, houses.of_cell, numbers, size)
    return cover


@view
def options_of(cover: Cover, item: int) -> Ints:
    """List the options that cover an item."""
    return cover.options[cover.first[item] : cover.first[item + 1]]


@kernel((COVER, int32[:, ::1], int32[::1], int64), interpretable=True)
def _link(cover: Cover, houses_of_cell: Ints, numbers: Ints, size: int) -> None:
    """Name each option's items, and sort the options by item."""
    items, first = cover.items, cover.first
    for option in range(len(items)):
        cell, digit = divmod(cover.placements[option], size)
        items[option, 0] = numbers[cell]
        for layer in range(houses_of_cell.shape[1]):
            house = houses_of_cell[cell, layer]
            item = NONE if house == NONE else numbers[(size + house) * size + digit]
            items[option, layer + 1] = item
        for item in items[option]:
            if item != NONE:
                first[item] += 1
    for item in range(1, len(first)):
        first[item] += first[item - 1]
    for option in range(len(items) - 1, -1, -1):
        for item in items[option]:
            if item != NONE:
                first[item] -= 1
                cover.options[first[item]] = option

"""The symmetries that a puzzle's givens may have."""

from collections.abc import Callable

from ..logic.masks.bits import lowest
from ..logic.masks.layout import Layout
from ..model.cells import Cell, Shape

# Each gives the cells that are given together with (row, column), from the last row and column.
SYMMETRIES: dict[str, Callable[[int, int, int, int], set[Cell]]] = {
    "none": lambda r, c, bottom, right: {(r, c)},
    "rotational": lambda r, c, bottom, right: {(r, c), (bottom - r, right - c)},
    "mirror": lambda r, c, bottom, right: {(r, c), (r, right - c)},
    "diagonal": lambda r, c, bottom, right: {(r, c), (c, r)},
}


def symmetries_of(shape: Shape) -> tuple[str, ...]:
    return tuple(name for name in SYMMETRIES if name != "diagonal" or shape[0] == shape[1])


def orbits_of(layout: Layout, symmetry: str) -> list[int]:
    """The nodes of the cells that are given together."""
    slot_of, (rows, columns) = layout.slot_of, layout.puzzle.shape
    images = (SYMMETRIES[symmetry](*cell, rows - 1, columns - 1) for cell in slot_of)
    together = (cells & slot_of.keys() for cells in images)
    masks = {layout.covering(slot_of[cell] for cell in cells) for cells in together}
    return sorted(masks, key=lowest)

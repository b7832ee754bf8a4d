"""Families of equally long groups of cells. All rows of a board are one object, not one a row."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cells import Indices, Mask, Shape


class Groups(ABC):
    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    @abstractmethod
    def take(self, boards: NDArray[Any]) -> NDArray[Any]:
        """From boards (..., row, column), the groups' contents (..., group, member)."""

    @abstractmethod
    def name(self, group: int) -> str:
        """What a person calls the group, such as "row 3"."""

    @abstractmethod
    def members(self, group: int) -> Indices:
        """The cells of one group, counted in reading order."""

    @abstractmethod
    def mark(self, mask: Mask, hits: Mask) -> None:
        """Set the cells of a board's mask that `hits` (group, member) selects."""

    @cached_property
    def indices(self) -> Indices:
        """The cells (group, member). It can be as large as the board: `take` is cheaper."""
        return self.take(np.arange(self.shape[0] * self.shape[1]).reshape(self.shape))


class Rows(Groups):
    """Each row of a board as a group.

    >>> Rows((2, 3)).indices.tolist()
    [[0, 1, 2], [3, 4, 5]]
    """

    def take(self, boards: NDArray[Any]) -> NDArray[Any]:
        return boards

    def name(self, group: int) -> str:
        return f"row {group + 1}"

    def members(self, group: int) -> Indices:
        return group * self.shape[1] + np.arange(self.shape[1])

    def mark(self, mask: Mask, hits: Mask) -> None:
        mask |= hits


class Columns(Groups):
    """Each column of a board as a group.

    >>> Columns((2, 3)).indices.tolist()
    [[0, 3], [1, 4], [2, 5]]
    """

    def take(self, boards: NDArray[Any]) -> NDArray[Any]:
        return boards.swapaxes(-1, -2)

    def name(self, group: int) -> str:
        return f"column {group + 1}"

    def members(self, group: int) -> Indices:
        return group + self.shape[1] * np.arange(self.shape[0])

    def mark(self, mask: Mask, hits: Mask) -> None:
        mask |= hits.T


class Everything(Groups):
    """The whole board as one group.

    >>> Everything((2, 2)).indices.tolist()
    [[0, 1, 2, 3]]
    """

    def take(self, boards: NDArray[Any]) -> NDArray[Any]:
        return boards.reshape(*boards.shape[:-2], 1, self.shape[0] * self.shape[1])

    def name(self, group: int) -> str:
        return "the board"

    def members(self, group: int) -> Indices:
        return np.arange(self.shape[0] * self.shape[1])

    def mark(self, mask: Mask, hits: Mask) -> None:
        mask |= hits.reshape(self.shape)


class Listed(Groups):
    """Any groups. `names` is one for each, or one for all in which `{}` is the group's number.

    >>> Listed((2, 2), [[0, 3], [1, 2]], "diagonal {}").name(1)
    'diagonal 2'
    """

    def __init__(
        self, shape: Shape, indices: ArrayLike, names: str | Sequence[str] = "the group"
    ) -> None:
        super().__init__(shape)
        self.indices = np.atleast_2d(np.asarray(indices, dtype=np.int64))
        self._names = names

    def take(self, boards: NDArray[Any]) -> NDArray[Any]:
        flat = boards.reshape(*boards.shape[:-2], self.shape[0] * self.shape[1])
        return flat.take(self.indices, axis=-1)

    def name(self, group: int) -> str:
        return self._names.format(group + 1) if isinstance(self._names, str) else self._names[group]

    def members(self, group: int) -> Indices:
        return np.asarray(self.indices[group])

    def mark(self, mask: Mask, hits: Mask) -> None:
        mask.flat[self.indices[hits]] = True


def long_diagonals(size: int) -> Listed:
    steps = np.arange(size)
    indices = [steps * (size + 1), (steps + 1) * (size - 1)]
    return Listed((size, size), indices, ("the main diagonal", "the other diagonal"))


def broken_diagonals(size: int) -> Listed:
    """The diagonals that wrap around the edge, in both directions."""
    rows, shifts = np.arange(size), np.arange(1, size)[:, None]
    columns = np.concatenate([(shifts + rows) % size, (shifts - 1 - rows) % size])
    names = [f"the diagonal down right from r1c{shift + 1}" for shift in range(1, size)]
    names += [f"the diagonal down left from r1c{shift}" for shift in range(1, size)]
    return Listed((size, size), rows * size + columns, names)


def boxes(size: int, box: Shape) -> Listed:
    height, width = box
    cells = np.arange(size * size).reshape(size // height, height, size // width, width)
    return Listed((size, size), cells.swapaxes(1, 2).reshape(size, size), "box {}")


def pairs_apart(shape: Shape, *moves: tuple[int, int]) -> Indices:
    """Every pair of cells that one of the moves (down, right) leads between."""
    rows, columns = np.indices(shape).reshape(2, -1)
    pairs = []
    for down, right in moves:
        inside = (rows + down < shape[0]) & (columns + right >= 0) & (columns + right < shape[1])
        starts = np.flatnonzero(inside)
        pairs.append(np.stack([starts, starts + down * shape[1] + right], axis=1))
    return np.concatenate(pairs)

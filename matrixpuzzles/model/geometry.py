"""The groups of cells that a board has: its rows, regions, windows and so on, less its holes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .. import limits
from ..errors import PuzzleError, quoted
from .cells import HOLE, Cell, Indices, Mask, Shape
from .groups import Columns, Everything, Groups, Listed, Role, Rows, long_diagonals

GROUPS = ("row", "column", "diagonal", "box", "region", "neighbours", "touching")
NO_REGION = "."

SIDEWAYS = ((0, 1), (1, 0))
CORNERWISE = ((1, 1), (1, -1))

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_WINDOW = re.compile(r"0*([1-9][0-9]{0,8}) ?[x×] ?0*([1-9][0-9]{0,8})")


def group_name(text: str) -> str:
    """What follows `each`, in its tidy spelling.

    >>> group_name("2 × 3"), group_name("neighbors")
    ('2x3', 'neighbours')
    """
    if window := _WINDOW.fullmatch(text):
        return f"{window[1]}x{window[2]}"
    if (name := text.replace("neighbors", "neighbours")) in GROUPS:
        return name
    close = get_close_matches(text[:40], GROUPS, n=1)
    known = f"the groups are {', '.join(GROUPS)} and windows such as 2x2"
    advice = f"did you mean {close[0]}?" if close else known
    if sum(group in name for group in GROUPS) > 1:
        advice = "write one rule for each of them"
    raise PuzzleError(f"there is no group {quoted(text)}; {advice}")


@dataclass(frozen=True, eq=False)
class Geometry:
    """
    >>> holes = np.array([[False, True, False], [False, False, False]])
    >>> [rows.indices.tolist() for rows in Geometry((2, 3), holes).each("row")]
    [[[0, 2]], [[3, 4, 5]]]
    """

    shape: Shape
    holes: Mask | None = None  # None rather than all False, which spares huge boards an array
    box: Shape | None = None
    labels: tuple[str, ...] = ()  # of each cell's region
    labels_holes: bool = False  # whether the labels HOLE and NO_REGION name no region

    @property
    def everything(self) -> Groups:
        """All cells as one group."""
        if self.holes is None:
            return Everything(self.shape)
        return Listed(self.shape, np.flatnonzero(~self.holes), "the board")

    @property
    def has_regions(self) -> bool:
        return bool(set(self.labels) - ({HOLE, NO_REGION} if self.labels_holes else set()))

    @property
    def awaits_regions(self) -> bool:
        """As a new puzzle does, if each of its type has its own."""
        return bool(self.labels) and not self.has_regions

    def without_holes(self, cells: Indices) -> Indices:
        return cells if self.holes is None else cells[~self.holes.flat[cells]]

    def each(self, group: str) -> list[Groups]:
        """All groups of a name from `group_name`, in one family for each length."""
        match group:
            case "row":
                return self._cut(Rows(self.shape))
            case "column":
                return self._cut(Columns(self.shape))
            case "diagonal":
                return self._diagonals()
            case "box":
                return self._boxes()
            case "region":
                return self._regions()
            case "neighbours":
                return [self.pairs(*SIDEWAYS)]
            case "touching":
                return [self.pairs(*SIDEWAYS, *CORNERWISE)]
        height, width = map(int, group.split("x"))
        return [self._windows(height, width)]

    def pairs(self, *moves: tuple[int, int]) -> Listed:
        """Every pair of cells that one of the moves (down, right) leads between."""
        height, width = self.shape
        require_few(2 * len(moves) * height * width)
        rows, columns = np.indices(self.shape).reshape(2, -1)
        pairs = []
        for down, right in moves:
            inside = (rows + down < height) & (columns + right >= 0) & (columns + right < width)
            starts = np.flatnonzero(inside)
            pairs.append(np.stack([starts, starts + down * width + right], axis=1))
        return Listed(self.shape, self._whole(np.concatenate(pairs)), "the pair {first}, {last}")

    def areas(self) -> list[Groups]:
        """The regions, or else the boxes."""
        if not (self.labels or self.box):
            raise PuzzleError("this board has neither boxes nor regions")
        return self._regions() if self.labels else self._boxes()

    def runs(self, role: Role) -> list[Groups]:
        """The stretches of two or more cells between holes, along the rows or the columns."""
        lines = Rows(self.shape) if role is Role.ROW else Columns(self.shape)
        holes = np.zeros(self.shape, dtype=bool) if self.holes is None else self.holes
        edges = np.diff(np.pad(lines.take(holes), ((0, 0), (1, 1)), constant_values=True))
        families = defaultdict(list)
        for (line, start), (_, end) in np.argwhere(edges).reshape(-1, 2, 2).tolist():
            if end - start > 1:
                families[end - start].append(lines.indices[line, start:end])
        name = "the run {first}:{last}"
        return [Listed(self.shape, runs, name, role) for runs in families.values()]

    def surroundings(self) -> Listed:
        """Each cell and then the eight that touch it. It stands in itself for any that it lacks."""
        cells = np.arange(self.shape[0] * self.shape[1]).reshape(self.shape)
        present = cells if self.holes is None else np.where(self.holes, -1, cells)
        squares = sliding_window_view(np.pad(present, 1, constant_values=-1), (3, 3))
        around = squares.reshape(-1, 9)[present.ravel() >= 0][:, [4, 0, 1, 2, 3, 5, 6, 7, 8]]
        return Listed(self.shape, np.where(around < 0, around[:, :1], around), "{first}")

    def _windows(self, height: int, width: int) -> Listed:
        down, across = self.shape[0] - height + 1, self.shape[1] - width + 1
        if min(down, across) < 1:
            board = "×".join(map(str, self.shape))
            raise PuzzleError(f"no window of {height}×{width} fits on the {board} board")
        require_few(down * across * height * width)
        corners = np.add.outer(np.arange(down) * self.shape[1], np.arange(across))
        offsets = np.add.outer(np.arange(height) * self.shape[1], np.arange(width))
        cells = self._whole(np.add.outer(corners.ravel(), offsets.ravel()))
        return Listed(self.shape, cells, f"the {height}×{width} at {{first}}")

    def _diagonals(self) -> list[Groups]:
        if self.shape[0] != self.shape[1]:
            raise PuzzleError("only a square board has long diagonals")
        return self._cut(long_diagonals(self.shape[0]))

    def _boxes(self) -> list[Groups]:
        if self.box is None:
            raise PuzzleError("this board has no boxes")
        (height, width), (rows, columns) = self.box, self.shape
        cells = np.arange(rows * columns).reshape(rows // height, height, columns // width, width)
        boxes = cells.swapaxes(1, 2).reshape(-1, height * width)
        return self._cut(Listed(self.shape, boxes, "box {}", Role.BOX))

    def _regions(self) -> list[Groups]:
        if not self.labels:
            raise PuzzleError("this board has no regions: it needs a regions rule")
        members = defaultdict(list)
        for cell, label in enumerate(self.labels):
            members[label].append(cell)
        for label in (HOLE, NO_REGION) if self.labels_holes else ():
            members.pop(label, None)
        named = ((f"region {label}", np.array(members[label])) for label in sorted(members))
        return self._by_length(named, Role.BOX)

    def _whole(self, groups: Indices) -> Indices:
        return groups if self.holes is None else groups[~self.holes.ravel()[groups].any(axis=1)]

    def _cut(self, groups: Groups) -> list[Groups]:
        require_few(groups.count * groups.length)
        if self.holes is None:
            return [groups]
        named = ((groups.name(group), cells) for group, cells in enumerate(groups.indices))
        return self._by_length(named, groups.role)

    def _by_length(self, groups: Iterable[tuple[str, Indices]], role: Role | None) -> list[Groups]:
        families: dict[int, dict[str, Indices]] = defaultdict(dict)
        for name, cells in groups:
            if (kept := self.without_holes(cells)).size:
                families[kept.size][name] = kept
        return [
            Listed(self.shape, list(family.values()), list(family), role)
            for family in families.values()
        ]


def require_few(cells: int) -> None:
    """Refuse, before they are listed, groups that hold so many cells together."""
    if cells > limits.RULE_CELLS:
        raise PuzzleError(f"a rule may cover {limits.RULE_CELLS:,} cells at most")


def outside_place(cells: Sequence[Cell], shape: Shape) -> Cell | None:
    """Where in the margins a line of cells enters the board, if it starts straight from an edge.

    The margins are the rows and columns -1, and those one past the last.

    >>> outside_place([(2, 8), (2, 7)], (9, 9)), outside_place([(2, 7), (2, 6)], (9, 9))
    ((2, 9), None)
    """
    if len(cells) < 2:
        return None
    (row, column), (next_row, next_column) = cells[:2]
    if max(abs(row - next_row), abs(column - next_column)) != 1:
        return None
    row, column = 2 * row - next_row, 2 * column - next_column
    return None if 0 <= row < shape[0] and 0 <= column < shape[1] else (row, column)


def islands(cells: Iterable[Cell]) -> list[Cell]:
    """The first cell of each part that shares no edge with another.

    >>> islands([(0, 0), (0, 1), (1, 2)])
    [(0, 0), (1, 2)]
    """
    left = set(cells)
    firsts: list[Cell] = []
    for first in sorted(left):
        shore = left & {first}
        firsts += shore
        while shore:
            left -= shore
            shore = left & {(r + dr, c + dc) for r, c in shore for dr, dc in _SIDES}
    return firsts

"""Boards as aligned plain text."""

from collections.abc import Sequence

from .cells import EMPTY, Board


def aligned(board: Board) -> str:
    """
    >>> import numpy as np
    >>> print(aligned(np.array([[10, EMPTY], [-3, 7]])))
    10  .
    -3  7
    """
    filled = board != EMPTY
    ends = board.min(where=filled, initial=0), board.max(initial=0)
    row_format = " ".join([f"%{max(len(str(end)) for end in ends)}s"] * board.shape[1])
    return "\n".join(
        row_format % tuple(row.tolist() if row_filled.all() else _with_dots(row))
        for row, row_filled in zip(board, filled, strict=True)
    )


def _with_dots(row: Board) -> list[int | str]:
    return ["." if value == EMPTY else value for value in row.tolist()]


def aligned_words(rows: Sequence[Sequence[str]]) -> str:
    width = max(len(word) for row in rows for word in row)
    return "\n".join(" ".join(word.rjust(width) for word in row) for row in rows)

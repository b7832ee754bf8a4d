"""Small puzzles, and short ways to read them, for the tests of file formats."""

import json
from pathlib import Path

import numpy as np

from matrixpuzzles.formats.reading import scan
from matrixpuzzles.formats.scan_results import Batch, Single

FAULTS = Path(__file__).parents[1] / "formats" / "samples"
CRYPTOSUM = "A B C D 10\nE F G H 28\nD I H F 22\nB C I A 15\n18 16 22 19 ?\n"


def full_sudoku(box_height, box_width):
    size = box_height * box_width
    rows, columns = np.indices((size, size))
    return (rows % box_height * box_width + rows // box_height + columns) % size + 1


def sparse_sudoku(box_height=3, box_width=3, seed=1):
    """Rows of digits, with 0 in about three cells of five."""
    full = full_sudoku(box_height, box_width)
    return (full * (np.random.default_rng(seed).random(full.shape) < 0.4)).tolist()


def drawn(rows, between=" ", blank="."):
    return "".join(between.join(str(cell or blank) for cell in row) + "\n" for row in rows)


def as_one_line(rows, blank="."):
    return drawn(rows, "", blank).replace("\n", "")


def single(source, **options):
    (found,) = scan(source, **options)
    assert isinstance(found, Single)
    return found


def puzzle_in(source, **options):
    return single(source, **options).session.puzzle


def everything_in(source, **options):
    """Puzzles and errors, in order."""
    results = []
    for found in scan(source, **options):
        if isinstance(found, Batch):
            results += map(found.puzzle, range(len(found)))
        else:
            results.append(found.session.puzzle if isinstance(found, Single) else found)
    return results


def fpuzzles(size=9, cells=(), **constraints):
    """`cells` has the objects of the first cells, in reading order."""
    squares = [*cells, *[{}] * (size * size - len(cells))]
    grid = [squares[start : start + size] for start in range(0, size * size, size)]
    return json.dumps({"size": size, "grid": grid, **constraints})


def digits(puzzle):
    return puzzle.grid.filled(0).tolist()

"""Sudoku instances, and a plain counter to hold the fast ones to."""

import re

import numpy as np

import matrixpuzzles as mp
import shared_data


def pinned(grid, *rules, box=None):
    """A puzzle from rows of digits, or from 81 characters; 0 is empty."""
    grid = digits(grid) if isinstance(grid, str) else np.asarray(grid)
    puzzle = mp.Sudoku(len(grid), box=box)
    for rule in rules:
        puzzle.add_rule(rule)
    for row, column in np.argwhere(grid).tolist():
        puzzle.pin(row, column, int(grid[row, column]))
    return puzzle


def digits(line):
    return np.array(list(line.replace(".", "0")), dtype=np.uint8).reshape(9, 9)


def public_lines(name):
    return re.findall(r"^[.0-9]{81}", shared_data.path(f"sudoku/{name}").read_text(), re.MULTILINE)


def orientations(grid):
    return [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]


def part_of_a_solution(size, share, seed):
    """Givens taken at random from a shuffled pattern."""
    rng = np.random.default_rng(seed)
    height, width = mp.Sudoku(size).definition()["box"]

    def shuffled(groups, length):
        return np.concatenate(
            [g * length + rng.permutation(length) for g in rng.permutation(groups)]
        )

    rows, columns = shuffled(width, height), shuffled(height, width)
    pattern = ((rows % height * width + rows // height)[:, None] + columns) % size
    return (rng.permutation(size) + 1)[pattern] * (rng.random((size, size)) < share)


def all_solutions(grid, box, extra_houses=()):
    """Every solution, as a set of flat tuples, by trying the cell with fewest digits first."""
    size, flat = len(grid), np.ravel(grid).tolist()
    houses = {}
    for cell in range(size * size):
        row, column = divmod(cell, size)
        for key in (("r", row), ("c", column), ("b", row // box[0], column // box[1])):
            houses.setdefault(key, []).append(cell)
    groups = [*houses.values(), *extra_houses]
    peers = [{p for g in groups if cell in g for p in g} - {cell} for cell in range(size * size)]

    def free(cell):
        return set(range(1, size + 1)) - {flat[peer] for peer in peers[cell]}

    def fill():
        empty = [cell for cell, digit in enumerate(flat) if not digit]
        if not empty:
            yield tuple(flat)
            return
        cell = min(empty, key=lambda cell: len(free(cell)))
        for digit in free(cell):
            flat[cell] = digit
            yield from fill()
        flat[cell] = 0

    givens_fit = all(digit in free(cell) for cell, digit in enumerate(flat) if digit)
    return set(fill()) if givens_fit else set()

"""For every declared rule, puzzles so small that all their boards can be tried."""

import itertools
from contextlib import suppress
from functools import cache

import numpy as np

import checker
import matrixpuzzles as mp
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.types.custom import Custom
from random_puzzles import latin_squares, semi_magic_squares

CUSTOM_VALUES = "1-4,7"  # enough for every example to be met, and to be broken
MAGIC_VALUES = "1-3,1-3,1-3"


def custom(*rows, rules=()):
    """From rows such as "1.x"."""
    puzzle = Custom(len(rows), len(rows[0]))
    puzzle = puzzle.with_holes([[mark == "x" for mark in row] for row in rows])
    for rule in rules:
        puzzle.add_rule(rule)
    for row, column in np.ndindex(puzzle.shape):
        if rows[row][column].isdigit():
            puzzle.pin(row, column, int(rows[row][column]))
    return puzzle


def all_boards(puzzle):
    """Lists of rows, None for a hole, that include every solution."""
    if puzzle.type_name == "sudoku":
        return latin_squares()
    if puzzle.type_name == "magic-square":
        return semi_magic_squares(MAGIC_VALUES)
    listed = [str(rule).split()[-1] for rule in puzzle.rules if str(rule).startswith("values")]
    values = sorted(set(checker.numbers_in(listed[0] if listed else "1-9")))
    rows = [
        itertools.product(*([None] if hole else values for hole in row)) for row in puzzle.hole_mask
    ]
    return [list(board) for board in itertools.product(*rows)]


def as_stack(boards):
    values = [mp.EMPTY if v is None else v for board in boards for row in board for v in row]
    return np.array(values, dtype=np.int64).reshape(len(boards), *np.shape(boards[:1])[1:])


def with_rule(puzzle, text):
    if puzzle.type_name == "custom" and not text.startswith("values"):
        puzzle.add_rule(f"values any {CUSTOM_VALUES}")
    if puzzle.type_name == "magic-square":
        puzzle.add_rule(f"values {MAGIC_VALUES}")
    puzzle.add_rule(text)
    return puzzle


def _roomy_board(text):
    """One with a hole, if the rule fits on that."""
    for puzzle in (custom("...", ".x."), mp.Sudoku(4)):
        with suppress(mp.PuzzleError):
            with_rule(puzzle.copy(), text)
            return puzzle
    return mp.MagicSquare(3)


@cache
def examples():
    """By name: each kind's example on every small board that takes it, and with `each` too."""
    found = {}
    for kind in rule_kinds().values():
        # A hole where the example needs no cell spares four boards in five.
        is_spare = kind.fewest_cells and "r2c1" not in kind.example
        plain = [custom("...", "x.." if is_spare else "..."), mp.Sudoku(4), mp.MagicSquare(3)]
        cases = {each.type_name: (each, kind.example) for each in plain}
        if kind.implies == "magic-square" and not kind.reshapes:
            cases["semi-magic"] = mp.MagicSquare(3), kind.example
            cases["semi-magic"][0].add_rule("semi-magic")
        if kind.fewest_cells and kind.meaning:
            stem = kind.example.split(" r1c")[0]
            stem = "formula a * cells[-1] != b + 2 for" if stem == "formula" else stem
            each = "neighbours" if kind.most_cells == 2 else "row"
            cases["each"] = _roomy_board(f"{stem} each {each}"), f"{stem} each {each}"
        for board, (puzzle, text) in cases.items():
            with suppress(mp.PuzzleError):
                found[f"{kind.name} on {board}"] = with_rule(puzzle, text)
    return found


@cache
def verdicts(name):
    """All boards of an example, and which of them the checker accepts."""
    puzzle = examples()[name]
    # The rule that most boards break comes first, which spares the checker the others.
    boards, rules = all_boards(puzzle), [str(rule) for rule in reversed(puzzle.rules)]
    check = getattr(checker, f"is_{puzzle.type_name.removesuffix('-square')}")
    definition = puzzle.definition()
    return as_stack(boards), np.array([check(board, rules, **definition) for board in boards])

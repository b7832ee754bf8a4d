"""The newspaper types' own rules, against brute force, and the clues that cannot be."""

import itertools
from random import Random

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.solvers.general.propagation import layout
from matrixpuzzles.solvers.general.propagation.store import TooLargeError
from small_boards import as_stack


def puzzle_of(type_name, *lines):
    return mp.loads("\n".join(lines), type=type_name)


SMALL = {
    "latin-square": puzzle_of("latin-square", *[". . ."] * 3, "values 0,2,5"),
    "calcudoku": puzzle_of("calcudoku", *[". . ."] * 3, "result 2 r1c1 r1c2", "ratio 3 r3c2 r3c3"),
    "futoshiki": puzzle_of("futoshiki", *[". . ."] * 3, "less r2c1 r1c1"),
    "skyscrapers": puzzle_of("skyscrapers", *[". . ."] * 3, "skyscraper 2 r3c2:r1c2"),
    "kakuro": puzzle_of("kakuro", ". . x .", "x . x x", "cage 11 r1c2:r2c2"),
    "suguru": puzzle_of("suguru", ". . . .", "4 . x .", "regions AAABAAxB"),
    "hidoku": puzzle_of("hidoku", ". . x", ". x .", "x . 4"),
    "binary": puzzle_of("binary", *[". . . . . ."] * 2),
    "binary, distinct": puzzle_of("binary", "1 0 0 1", *[". . . ."] * 3, "distinct-lines"),
}


def every_board(puzzle):
    values = puzzle.domain.sorted().tolist()
    cells = [
        [None] if puzzle.hole_mask[cell] else [puzzle.get(*cell)] if puzzle.pinned[cell] else values
        for cell in np.ndindex(puzzle.shape)
    ]
    width = puzzle.shape[1]
    for flat in itertools.product(*cells):
        yield [list(flat[start : start + width]) for start in range(0, len(flat), width)]


def refuse_propagation(problem):
    raise TooLargeError


@pytest.mark.parametrize("name", SMALL)
def test_a_type_is_judged_counted_and_solved_as_by_brute_force(name, monkeypatch):
    puzzle = SMALL[name]
    boards = list(every_board(puzzle))
    wanted = np.array([checker.solves(puzzle, board) for board in boards])
    assert wanted.any() and (puzzle.accepts(as_stack(boards)) == wanted).all()
    random = np.random.default_rng(1)
    for board in as_stack(boards)[wanted][:30]:
        assert not puzzle.with_board(
            np.where(random.random(board.shape) < 0.5, board, mp.EMPTY)
        ).broken()
    assert checker.solves(puzzle, mp.solve(puzzle, "evolution", seed=1).grid)
    assert mp.count(puzzle, limit=None).count == wanted.sum()
    monkeypatch.setattr(layout, "StoreLayout", refuse_propagation)
    assert mp.count(puzzle, limit=None).count == wanted.sum()


def paths_through(cells, path):
    if len(path) == len(cells):
        yield path
    for cell in cells - set(path):
        if not path or max(abs(a - b) for a, b in zip(cell, path[-1], strict=True)) == 1:
            yield from paths_through(cells, [*path, cell])


def test_a_hidoku_counts_the_paths_through_its_pins():
    paths, random = list(paths_through(set(np.ndindex(3, 3)), [])), Random(1)
    for pins in range(1, 40):
        puzzle, places = mp.new("hidoku", 3), random.sample(range(9), pins % 4)
        cells = random.sample(paths[0], len(places))
        for place, cell in zip(places, cells, strict=True):
            puzzle.pin(*cell, place + 1)
        fitting = sum([path[place] for place in places] == cells for path in paths)
        assert mp.count(puzzle, limit=None).count == fitting


@pytest.mark.parametrize("values", ["1-6", "-3..3", "0-4"])
@pytest.mark.parametrize("kind", ["result", "product"])
def test_an_operation_takes_any_number_and_values(kind, values):
    for length, number in itertools.product((1, 2, 4), (-6, -1, 0, 1, 2, 6, 24)):
        rule = f"{kind} {number} r1c1:r1c{length}"
        puzzle = puzzle_of("custom", ". " * length, f"values any {values}", rule)
        boards = list(every_board(puzzle))
        wanted = [checker.obeys(board, rule) for board in boards]
        assert puzzle.accepts(np.array(boards)).tolist() == wanted


@pytest.mark.parametrize(
    ("type_name", "lines", "reason"),
    [
        ("kakuro", ["x" + " ." * 10] * 2, "The run r1c2:r1c11 has 10 cells, but there are only 9"),
        (
            "kakuro",
            [". ."] * 2 + ["cage 18 r2c1:r2c2"],
            "r2c2: 2 different digits add up to 3 to 17",
        ),
        (
            "calcudoku",
            [". . ."] * 3 + ["product 5 r1c1 r1c2"],
            "r1c2: the cage cannot multiply to 5",
        ),
        (
            "calcudoku",
            [". . ."] * 3 + ["ratio 4 r1c1 r1c2"],
            "r1c2: no two of the digits 1-3 can be",
        ),
        ("skyscrapers", [". . ."] * 3 + ["skyscraper 4 r2c3:r2c1"], "r2c1: the line cannot show 4"),
        ("hidoku", ["1 . . 3", ". . . ."], "1 in r1c1 and 3 in r1c4 are too far apart"),
        ("hidoku", [". . x .", ". . x ."], "The holes leave no way from r1c1 to r1c4"),
        ("suguru", [". ."] * 2 + ["regions AABB"], "The 2×2 at r1c1 needs four digits"),
        ("binary", [". " * 16] * 6 + ["distinct-lines"], "only 14 ways, and there are 16"),
        ("binary", ["1 1 1 . . .", ". . . . . ."], "The 1×3 at r1c1 holds three alike"),
    ],
)
def test_a_clue_that_cannot_be_is_named_with_its_place(type_name, lines, reason):
    puzzle = puzzle_of(type_name, *lines)
    result = mp.solve(puzzle)
    assert result.status == "impossible" and reason in result.reason
    assert puzzle.clashes().any()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: mp.new("binary", (6, 7)), "a line of 7 cells cannot hold as many 0s as 1s"),
        (
            lambda: mp.solve(puzzle_of("suguru", ". .", ". .", "regions AA.B")),
            "r2c1 is in no region",
        ),
        (lambda: puzzle_of("samurai", *["x" + " ." * 20] * 21), "r1c1 cannot be a hole"),
    ],
)
def test_a_board_that_cannot_be_is_refused(ask, cause):
    with pytest.raises(mp.PuzzleError, match=cause):
        ask()


@pytest.mark.parametrize(
    ("type_name", "side"), [("hidoku", 15), ("binary", 20), ("latin-square", 40), ("samurai", 21)]
)
def test_a_large_empty_board_is_filled(type_name, side):
    puzzle = mp.new(type_name, side)
    assert checker.solves(puzzle, mp.solve(puzzle, seed=1).grid)


def test_a_clash_keeps_the_regions_that_give_the_digits():
    rules = ["regions " + "A" * 12, "sum 23 r1c1 r1c2", "sum 22 r3c3 r3c4"]
    assert mp.solve(puzzle_of("suguru", *[". . . ."] * 3, *rules)).clashing == rules


@pytest.mark.parametrize("length", [2, 4, 6, 8])
def test_distinct_lines_may_be_as_many_as_there_are(length):
    lines = ["".join(bits) for bits in itertools.product("01", repeat=length)]
    ways = sum(2 * t.count("1") == length and "000" not in t and "111" not in t for t in lines)
    for count in (ways, ways + 2):
        puzzle = puzzle_of("binary", *[". " * length] * count, "distinct-lines")
        assert bool(puzzle.broken()) == (count > ways)

"""The types that are always stated: round trips, and the ways in which people type them."""

import json
import random

import numpy as np
import pytest

import matrixpuzzles as mp
from file_cases import everything_in, puzzle_in, single
from matrixpuzzles.formats.readers.text.stated_types import built_in
from matrixpuzzles.formats.writing import write
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.catalog import puzzle_types

TYPES = list(filter(built_in, puzzle_types()))


def at_random(type_name, seed):
    """Any shape, holes, pins and rules, whether or not they allow a solution."""
    chance, kind = random.Random(seed), puzzle_types()[type_name]
    height, width = (max(kind.sizes.smallest, chance.choice([2, 4, 6, 12])) for _ in range(2))
    puzzle = mp.new(type_name, (height, height if kind.is_square else width))
    if kind.takes_holes and not puzzle.has_holes:
        holes = np.random.default_rng(seed).random(puzzle.shape) < chance.choice([0, 0.3])
        puzzle = puzzle.with_holes(holes & (np.arange(width) > 0))
    if "regions" in kind.reshaped_by:
        names = chance.choice(["ABC", ["1", "12", "7"]])
        labels = ["x" if hole else chance.choice(names) for hole in puzzle.hole_mask.flat]
        puzzle.add_rule("regions " + ",".join(labels))
    share, values = chance.choice([0, 0.3, 1]), puzzle.domain.sorted().tolist()
    for row, column in np.argwhere(~puzzle.hole_mask).tolist():
        if chance.random() < share:
            puzzle.pin(row, column, chance.choice(values))
    for rule in chance.sample([each for each in rule_kinds().values() if not each.reshapes], 4):
        try:
            puzzle.add_rule(rule.example)
        except mp.PuzzleError:
            continue  # it does not suit the type, or meets a hole
    puzzle.about = About(chance.choice(["", "Product 6, less 2", "x"]), level="easy")
    return puzzle


@pytest.fixture(scope="module")
def puzzles():
    return [at_random(name, seed * 20 + n) for n, name in enumerate(TYPES) for seed in range(5)]


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".tsv", ".xlsx", ".json"])
def test_each_reads_back_alone_and_among_others(suffix, puzzles, tmp_path):
    path = tmp_path / f"a{suffix}"
    for puzzle in puzzles[:: 5 if suffix == ".xlsx" else 1]:
        assert write([Session(puzzle)], path) == []
        back = puzzle_in(path)
        assert (back, back.about) == (puzzle, puzzle.about)
        assert suffix != ".json" or json.loads(path.read_text())["version"] == 2
    write(map(Session, puzzles), path)
    assert everything_in(path) == puzzles


def test_rows_and_printed_text_read_back(puzzles):
    for puzzle in puzzles:
        rows, rules = puzzle.to_rows(), list(map(str, puzzle.rules))
        assert np.array_equal(np.array(rows, dtype=object) == "x", puzzle.hole_mask)
        assert mp.from_rows(rows, puzzle.type_name, rules=rules) == puzzle
        assert puzzle_in(str(puzzle), type=puzzle.type_name) == puzzle


@pytest.mark.parametrize("suffix", [".sdm", ".sdk", ".fpuzzles", ".ipuz"])
def test_a_format_refuses_a_type_that_it_cannot_hold(suffix, tmp_path):
    held = {"latin-square", "calcudoku", "futoshiki"} if suffix == ".ipuz" else set()
    for name in set(TYPES) - held:
        with pytest.raises(mp.PuzzleError, match=f"cannot hold a .* {name} puzzle"):
            write([Session(mp.new(name))], tmp_path / f"a{suffix}")


SAMURAI = str(at_random("samurai", 4)).split("\n")[:21]
SAMURAI = "\n".join(SAMURAI) + "\n"
SUGURU = "1 . .\n. . .\n"


@pytest.mark.parametrize(
    ("type_name", "typed", "plain"),
    [
        ("binary", "0.1.\n..0.", "0 . 1 .\n. . 0 ."),
        ("binary", "0011\n1100", "0 0 1 1\n1 1 0 0"),
        ("binary", "0-1-----\n--------", "0 . 1 . . . . .\n. . . . . . . ."),
        ("latin-square", "0 2\n0 0", ". 2\n. ."),
        ("futoshiki", ",,\n,2,\n,,", ". . .\n. 2 .\n. . ."),
        ("hidoku", "01 .. ..\n.. .. 06", "1 . .\n. . 6"),
        ("kakuro", "x..\n..x", "x . .\n. . x"),
        ("kakuro", "x 4\\ 0\\0\n\\3 . .", "x x x\nx . .\ncage 4 r2c2\ncage 3 r2c2:r2c3"),
        ("suguru", SUGURU + "regions\nA A B\nA B B", SUGURU + "regions AABABB"),
        ("suguru", SUGURU + "regions AAB\nABB\nodd r1c1", SUGURU + "regions AABABB\nodd r1c1"),
        ("suguru", SUGURU + "\nRegions:\n\n1 1 10\n1 10 10", SUGURU + "regions 1,1,10,1,10,10"),
        ("samurai", SAMURAI.replace("x", "."), SAMURAI),
        ("samurai", SAMURAI.replace("x", " "), SAMURAI),
        ("samurai", SAMURAI.replace(" ", "").replace("x", " ").replace(".", "0"), SAMURAI),
        ("samurai", SAMURAI.replace(" ", ",").replace("x", "").replace(".", ""), SAMURAI),
    ],
    ids=lambda value: value[:14],
)
def test_typed_forms(type_name, typed, plain):
    found = single(typed, type=type_name)
    assert (found.session.puzzle, found.warnings) == (puzzle_in(plain, type=type_name), ())


@pytest.mark.parametrize(
    ("type_name", "typed", "line", "cause"),
    [
        ("binary", "0.1.\n..2.", 2, "r2c3: 2 is not one of the values"),
        ("binary", "0.1.\n...", 2, "this row has 3 cells"),
        ("binary", "Title\n0.1\n...", 2, "the grid is 2×3: a line of 3 cells"),
        ("binary", "XO..\n....\n0...\n....", 1, "'X' is not a whole number"),
        ("hidoku", "1...\n....\n...9", 1, "with the values 1-12, put spaces"),
        ("kakuro", "....\n##..\n....", 2, "write x for a hole"),
        ("kakuro", ". .\n0 .", 2, "r2c1: 0 is not one of the values"),
        ("kakuro", "x x\n3\\ .", 2, "the total 3 has no cells"),
        ("futoshiki", ". .\n^\n. .", 2, "write clues as rules"),
        ("calcudoku", ". .\n3+ .", 2, "write clues as rules"),
        ("suguru", SUGURU + "regions\nA A B\nA B", 3, "a label for each of 6 cells, not 5"),
        ("samurai", SAMURAI[:-2] + "x", 21, "r21c21 cannot be a hole"),
        ("samurai", SAMURAI.replace("x", "")[:-3], 21, "17 cells, and needs 18 or 21"),
        ("samurai", SAMURAI[42:], 20, "20 rows, and needs 21"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_refusal_has_its_line(type_name, typed, line, cause):
    with pytest.raises(mp.PuzzleError) as error:
        single(typed, type=type_name)
    assert cause in error.value.cause and error.value.line == line


def test_a_blank_line_ends_a_whole_square_only():
    assert len(everything_in("1 2\n2 1\n\n21\n12", type="latin-square")) == 2
    assert len(everything_in(f"{SAMURAI}\n{SAMURAI}", type="samurai")) == 2
    assert puzzle_in("1 2 .\n\n2 . .\n\n. . .", type="latin-square").shape == (3, 3)
    assert puzzle_in("0 1\n1 0\n\n0 1\n1 0", type="binary").shape == (4, 2)


def test_an_empty_row_of_a_sheet_is_no_row_where_dots_mark_the_empty_cells():
    found = single("x,.,.\n,,\nx,.,1\n", type="kakuro")
    assert found.session.puzzle.shape == (2, 3) and "read as 2×3" in found.warnings[0]
    assert puzzle_in("x,,\n,,\nx,,1\n", type="kakuro").shape == (3, 3)


def test_margins_typed_around_the_towers_are_not_taken_in_silence():
    (warning,) = single(". 2 1 .\n2 . . 1\n1 . . 2\n. 1 2 .", type="skyscrapers").warnings
    assert "If they are clues" in warning


@pytest.mark.parametrize("name", ["product", "result", "less", "difference", "ratio", "skyscraper"])
def test_the_names_of_later_rules_are_still_titles_and_labels(name):
    square = "8 . 6\n. 5 .\n4 . 2\n"
    titles = [name, f"{name} 2", "distinct-lines", f"{name} 3 each row"]
    found = everything_in("\n".join(f"{title}\n{square}" for title in titles))
    assert [(each.about.title, each.rules) for each in found] == [(title, ()) for title in titles]
    assert puzzle_in(f"cost 5 60 7\n{name} 1 2 30\n").row_labels == ("cost", name)

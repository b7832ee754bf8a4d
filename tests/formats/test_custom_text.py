"""Custom puzzles, saved types, own digits and the newer rules, in text and tables."""

import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matrixpuzzles as mp
from file_cases import everything_in, puzzle_in, single
from matrixpuzzles.formats.writing import write
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.saved_types import save_type
from matrixpuzzles.session.session import Session

CUSTOM = "# type: custom\n"
ROWS = [[0, None, "x"], [-1, 2, None]]
VALUES = "values any -1..2\n"
MAGIC = "25 . . . . .\n" + ". . . . . .\n" * 5


def texts(puzzle):
    return [rule.text for rule in puzzle.rules]


@pytest.mark.parametrize(
    "grid",
    [
        "0 . x\n-1 2 .\n",
        "0,.,X\n-1,2,.\n",
        "0;.;x;\n-1;2;.;\n;;;\n",
        "0\t.\tx\n\n-1\t2\t_\n\n",
        "| 0 | . | x |\n|---|---|---|\n| -1 | 2 | . |\n",
        "[[0, None, 'x'], [-1, 2, None]]\n",
        "Formula One\n0 . x\n-1 2 ?  # a comment\n",
        "2 x 3 board\n0 . x\n-1 2 .\n",
    ],
)
def test_each_spelling_of_a_custom_grid(grid):
    found = single(CUSTOM + grid + VALUES)
    assert (found.session.puzzle.to_rows(), texts(found.session.puzzle)) == (ROWS, [VALUES.strip()])
    assert puzzle_in(grid + VALUES, type="custom") == found.session.puzzle


@pytest.mark.parametrize(
    ("grid", "rows"),
    [
        (".", [[None]]),
        ("1 2 3", [[1, 2, 3]]),
        ("2\n3\nx", [[2], [3], ["x"]]),
        ("2 2\n1 2\n3 4", [[2, 2], [1, 2], [3, 4]]),
        ("x x 1\n1 x ?\n1 2 3", [["x", "x", 1], [1, "x", None], [1, 2, 3]]),
    ],
)
def test_any_shape_is_read_as_it_stands(grid, rows):
    assert puzzle_in(CUSTOM + grid).to_rows() == rows


def test_custom_is_never_guessed_but_is_suggested():
    with pytest.raises(mp.PuzzleError, match=r"must be square.*# type: custom"):
        puzzle_in("1 . .\n. . 2\ndifferent each row\n")
    assert puzzle_in("1 2 x\n3 4 5\n").type_name == "number-grid"


def test_a_doubt_about_the_shape_is_told():
    found = single(CUSTOM + "1,,2,\n,,,\n,3,,\n")
    assert found.session.puzzle.shape == (3, 3)
    assert "read as 3×3" in found.warnings[0]
    assert "Line 5 was read as more" in single(CUSTOM + "1 .\n. 2\n\n2 .\n. 1\n").warnings[0]
    assert "read as 2×3" in single(CUSTOM + "1,.,2,\n.,3,.,\n").warnings[0]
    assert single(CUSTOM + ".,,2\n,3,.\n").warnings == ()


def test_rules_may_come_in_any_order_and_place():
    rules = ["sum 3 each region", "formula max(a, b) = 2 for each row", "regions ab ab"]
    for text in ("{}\n{}\n. .\n. .\n{}\n", ". .\n. .\n\n{}\n\n{}  # why\n{}\n"):
        puzzle = puzzle_in(CUSTOM + text.format(*rules))
        assert texts(puzzle) == [*rules[:2], "regions abab"]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("1 0\n", (2, 3), "0 is not one of the values 1-9"),
        ("1 2\n3 y\n", (3, 3), "'y' is not a whole number"),
        ("1 2\n3 4.5\n", (3, 3), "'4.5' is not a whole number"),
        ("1 2 3\n3 4\n1 2 3\n", (3, 4), "this row has 2 cells"),
        (". .\nodd r1c1\nsum 3 each region\neven r1c2\n", (4, None), "no regions"),
        (". x\nodd r1c1\nodd r1c2\n", (4, None), "r1c2 is a hole"),
        (". x\nodd r1c1\nvalues 1-2\n", (4, None), "2 values for 1 cells"),
        (". .\nvalues 1-2\nvalues any 1-2\n", (4, None), "clash"),
        (". .\ndifferent each rwo\n", (3, None), "did you mean row"),
        (". .\ndiferent each row\n", (3, None), "did you mean different"),
        (". .\n  formula r1c1 + * 2 = 3\n", (3, 18), "missing"),
        ('.,.\n"formula max(a, z) for each row",\n', (3, 17), "'z'"),
        ("# . .\n. . .\n. . .\n", (2, 1), "write x for a hole"),
        (". . #\n. . #\n", (2, 5), "write x for a hole"),
        (".,.\n#,.\n.,.\n", (3, 1), "write x for a hole"),
        ("# # #\n# 1 #\n", (2, 1), "write x for a hole"),
        ("101\n010\nvalues any 0-1\n", (3, 1), "put spaces between cells"),
        ("..x\n.1.\n", (2, 1), "put spaces between cells"),
        ("x x\n", (2, None), "every cell is a hole"),
        (". " * 101, (2, None), "sizes are 1 to 100"),
        (
            ". " * 100 + "\n" + (". " * 100 + "\n") * 99 + "odd each 9x9\n" * 20,
            (114, None),
            "in all",
        ),
    ],
    ids=range(21),
)
def test_a_fault_is_named_at_its_place(text, place, cause):
    with pytest.raises(mp.PuzzleError, match=cause) as caught:
        puzzle_in(CUSTOM + text)
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    "grid",
    ["# 1 2\n. .\n. 3\n", "# . 5\n. .\n. 3\n", "## .\n. . # 1\n. 3 # 2\n", ". .\n. 3\n# - -"],
)
def test_a_comment_that_resembles_cells_stays_one(grid):
    assert puzzle_in(CUSTOM + grid).to_rows() == [[None, None], [None, 3]]


def test_one_column_may_hold_long_numbers():
    assert puzzle_in(CUSTOM + "10\n-1\n__\nvalues any -1..10").to_rows() == [[10], [-1], [None]]


@pytest.mark.parametrize(
    "title",
    [
        "Formula One",
        "Formula 1",
        "formula for success",
        "Values any child can use",
        "Values any 1-9",
        "Sum 15 each row",
        "Different each time",
    ],
)
def test_a_title_that_looks_like_a_newer_rule_stays_a_title(title):
    for gap in ("", "\n"):
        found = everything_in(f"{title}\n{MAGIC}{gap}{title}\n{MAGIC}")
        assert [(each.about.title, each.rules) for each in found] == [(title, ())] * 2


def test_a_rule_above_a_guessed_grid_is_a_title_and_says_so():
    assert "not read as a rule" in single("odd each diagonal\n" + MAGIC).warnings[0]


@pytest.mark.parametrize("separator", [",", "\t"])
def test_labels_that_look_like_newer_rules_stay_labels(separator):
    labels = ("Formula", "Values any", "Formula 1", "Sum each row")
    grid = puzzle_in("".join(separator.join([label, "30", "45"]) + "\n" for label in labels))
    assert grid.row_labels == labels


def test_newer_rules_belong_to_the_grid_above_them():
    rules = ["sum 15 each 1x3", "formula a - 1 != b - 1 for each neighbours"]
    text = MAGIC + "\n".join(rules) + "\n\n" + MAGIC + rules[0] + "\n\n" + MAGIC + "\n" + rules[1]
    assert list(map(texts, everything_in(text))) == [rules, rules[:1], rules[1:]]


@pytest.mark.parametrize(
    ("grid", "digits", "row"),
    [
        ("0 . 3 x\n" + ". . . .\n" * 3, "0-3", [0, None, 3, None]),
        ("0.3.\n" + "....\n" * 3, "0-3", [0, None, 3, None]),
        ("0.3." + "." * 12 + "\n", "0-3", [0, None, 3, None]),
        ("2084\n" + "0000\n" * 3, "2,4,6,8", [2, None, 8, 4]),
        ("-1 0 2 .\n" + ". . . .\n" * 3, "-1..2", [-1, 0, 2, None]),
        ("12 13 14 23\n" * 4, "12-14,23", [12, 13, 14, 23]),
        ("100 0 400 .\n" + ". . . .\n" * 3, "100,200,300,400", [100, None, 400, None]),
    ],
)
def test_a_sudoku_with_its_own_digits(grid, digits, row):
    assert puzzle_in(f"# type: sudoku\n{grid}values {digits}\n").to_rows()[0] == row
    assert puzzle_in(grid, type="sudoku", rules=[f"values {digits}"]).to_rows()[0] == row


def test_own_digits_in_a_list_of_sudokus_and_no_type_still_a_magic_square():
    found = everything_in(("08" + "." * 79 + "\n") * 2, rules=["values 0-8"])
    assert [each.to_rows()[0][:3] for each in found] == [[0, 8, None]] * 2
    assert puzzle_in(". . . .\n" * 4 + "values 0-15\n").type_name == "magic-square"


def test_a_saved_type_gives_its_rules_and_the_text_the_pins():
    save_type(
        mp.loads(CUSTOM + ". .\n. .\nvalues any 0-1\nregions aabb\nsum 1 each region"), "Stars"
    )
    puzzle = puzzle_in("# type: stars\n0 .\n. .\nodd r2c2\n")
    assert (puzzle.type_name, puzzle.about.title, puzzle.get(0, 0)) == ("custom", "Stars", 0)
    assert texts(puzzle) == ["values any 0-1", "regions aabb", "sum 1 each region", "odd r2c2"]
    wider = puzzle_in(". . x\nregions abx\n", type="Stars")
    assert texts(wider) == ["values any 0-1", "sum 1 each region", "regions abx"]
    with pytest.raises(mp.PuzzleError, match="regions are drawn for 2×2"):
        puzzle_in(". . .\n", type="Stars")


def test_a_saved_type_keeps_its_holes_and_an_unknown_one_is_told():
    save_type(mp.from_rows([[None, "x"]], "custom"), "Cut")
    assert puzzle_in("# type: Cut\n1 .\n").to_rows() == [[1, "x"]]
    with pytest.raises(mp.PuzzleError, match="line 2, column 3: r1c2 is a hole"):
        puzzle_in("# type: Cut\n1 2\n")
    assert "no type 'Uncut'" in single("# type: Uncut\n" + MAGIC).warnings[0]


RULES = [
    "different each row",
    "sum -3 each 1x2",
    "allow 0,2 each column",
    "anti-knight",
    "diagonals",
    "pandiagonal",
    "odd r1c1",
    "even each region",
    "formula max(a,b) % 2 = 0 for each neighbours",
    "formula count(1, cells) <= 2 for r1c1",
    "formula -r1c1 * 2 // 3 != 1",
    "formula a for each row",
    "formula a - 1 - 2 for each row",
]


@st.composite
def puzzles(draw):
    sides = st.integers(1, 5)
    blanks = [mp.Custom(draw(sides), draw(sides)), mp.Custom(draw(sides), 9)]
    puzzle = draw(st.sampled_from([*blanks, mp.Sudoku(6, box=(3, 2)), mp.MagicSquare(4)]))
    chance = np.random.default_rng(draw(st.integers(0, 999)))
    low = draw(st.sampled_from([-2, 0, 1, 7, 120]))
    if puzzle.takes_holes:
        holes = chance.random(puzzle.shape) < 0.3
        holes[0, 0] = False
        puzzle = puzzle.with_holes(holes)
        puzzle.add_rule(f"values any {low}..{low + 3}")
        puzzle.add_rule("regions " + ",".join(chance.choice(list("ab.1"), holes.size)))
    else:
        puzzle.add_rule(f"values {low}..{low + puzzle.domain.count - 1}")
    for rule in draw(st.lists(st.sampled_from(RULES), max_size=4)):
        with suppress(mp.PuzzleError):
            puzzle.add_rule(rule)
    puzzle.set_rules(draw(st.permutations(puzzle.rules)))
    pins = chance.random(puzzle.shape) < draw(st.sampled_from([0, 0.4, 1]))
    puzzle.put(pins, chance.choice(puzzle.domain.sorted(), pins.sum()), mp.Origin.PINNED)
    puzzle.about = About(draw(st.sampled_from(["", "Formula One", "=1+1", "sum 3 each row"])))
    return puzzle


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".tsv", ".xlsx", ".json"])
@settings(max_examples=20)
@given(st.lists(puzzles(), min_size=1, max_size=3))
def test_what_is_written_reads_back_the_same(suffix, originals):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles" + suffix)
        assert write(map(Session, originals), path) == []
        found = everything_in(path)
        assert found == originals
        assert [each.about for each in found] == [each.about for each in originals]
        assert len(originals) > 1 or single(path).warnings == ()


def test_a_sheet_may_start_in_its_second_column():
    text = (
        CUSTOM + ',x,1,.\n,.,.,2\n,different each row,,\n,"formula max(a,b) > 2 for each 1x2",,\n'
    )
    puzzle = puzzle_in(text)
    assert puzzle.to_rows() == [["x", 1, None], [None, None, 2]]
    assert texts(puzzle) == ["different each row", "formula max(a,b) > 2 for each 1x2"]


@pytest.mark.parametrize(("regions", "warnings"), [("", 1), ("regions AB\n", 0)])
def test_a_type_that_awaits_its_regions_says_so(regions, warnings):
    puzzle = puzzle_in(CUSTOM + ". .\nregions AA\nodd each region\n")
    save_type(puzzle, "Patches", keep_regions=False)
    found = single(f"# type: Patches\n. .\n{regions}")
    assert sum("No cell is in a region" in each for each in found.warnings) == warnings


def test_own_digits_without_a_type_point_to_sudoku():
    with pytest.raises(mp.PuzzleError, match=r"# type: sudoku$"):
        puzzle_in(". . . .\n" * 4 + "values 0-3\n")

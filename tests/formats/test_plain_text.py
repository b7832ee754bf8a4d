import pickle
from decimal import Decimal

import numpy as np
import pytest

import matrixpuzzles as mp
from file_cases import (
    CRYPTOSUM,
    digits,
    drawn,
    everything_in,
    full_sudoku,
    puzzle_in,
    single,
    sparse_sudoku,
)
from matrixpuzzles.formats.reading import UnknownTypeError
from matrixpuzzles.types import catalog

MAGIC = [[8, None, 6], [None, 5, None], [4, None, 2]]
COSTS = [[40, 11, 3], [2, 70, 5], [9, 8, 60]]


@pytest.mark.parametrize(
    "text",
    [
        "8 . 6\n. 5 .\n4 . 2",
        "8 _ 6\n? 5 ?\n4 0 2\n",
        "8 0 6\n0 5 0\n4 0 2",
        "8,,6\n,5,\n4,,2",
        "8;;6\n;5;\n4;;2",
        "8\t\t6\n\t5\t\n4\t\t2",
        "8||6\n|5|\n4||2",
        "| 8 |   | 6 |\n|   | 5 |   |\n| 4 |   | 2 |",
        "+---+---+---+\n| 8 | . | 6 |\n+---+---+---+\n| . | 5 | . |\n+---+---+---+\n| 4 | . | 2 |",
        "┌─┬─┬─┐\n│8│ │6│\n│ │5│ │\n│4│ │2│\n└─┴─┴─┘",
        "8, , 6\n , 5, \n4, , 2",
        "8,,6,\n,5,,\n4,,2,",
        "8,,6,,\n,5,\n4,,2,",
        "8,,6\n,5,\n4,,2\n,,\n,,\n",
        "8,,6\n,,\n,5,\n4,,2",
        '"8","","6"\n"","5",""\n"4","","2"',
        "8 . 6\n.,5,.\n4;.;2",
        "8 . 6;\n. 5 .;\n4 . 2;",
        "\t8 . 6\n\t. 5 .\n\t4 . 2",
        "8\t\t.\t6\n.\t5\t.\n4\t.\t\t\t2",
        "8 . 6\n\n. 5 .\n \t \n4 . 2\n\n\n",
        "# a comment\n8 . 6\n  # another\n. 5 .\n4 . 2",
        "My magic square\n\n8 . 6\n. 5 .\n4 . 2",
        "Puzzle 12\n8 . 6\n. 5 .\n4 . 2",
        "Magic square 3 x 3\n8 . 6\n. 5 .\n4 . 2",
        "My magic square 1\n8 ? 6\n? 5 ?\n4 ? 2",
        "8 . 6 # top\n. 5 .\n4 . 2",
        "Values in the 2024 edition\n8 . 6\n. 5 .\n4 . 2",
        "8 . 6\n. 5 .\n4 . 2\n\nSource: a newspaper",
        "3x3\n8 . 6\n. 5 .\n4 . 2",
        "Title,,\n,,\n8,,6\n,5,\n4,,2",
        "a,b,c\n8,,6\n,5,\n4,,2",
        ",a,b,c\nA,8,,6\nB,,5,\nC,4,,2",
        "sep=;\n8;;6\n;5;\n4;;2",
        "3\n8 . 6\n. 5 .\n4 . 2",
        "```\n8 . 6\n. 5 .\n4 . 2\n```",
        "8.0,,6.0\n,5.0,\n4.0,,2.0",
        "８ . ６\n. ５ .\n４ . ２",
        "8\xa0.\xa06\n.\xa05\xa0.\n4\xa0.\xa02",
        "[[8, None, 6], [None, 5, None], [4, None, 2]]",
        "[[8,null,6],[null,5,null],[4,null,2]]",
        "grid = [\n  [8, 0, 6],  # top\n  [0, 5, 0],\n  [4, 0, 2],\n]",
        "[['8', '', '6'], ['', '5', ''], ['4', '', '2']]",
        "array([[8, 0, 6],\n       [0, 5, 0],\n       [4, 0, 2]], dtype=int32)",
        "[[8 0 6]\n [0 5 0]\n [4 0 2]]",
        "[[ 8. nan  6.]\n [nan  5. nan]\n [ 4. nan  2.]]",
        "A = [8 NaN 6; NaN 5 NaN; 4 NaN 2];",
        "[8, 0, ...\n 6\n 0, 5, 0\n 4, 0, 2]",
        "((8, 0, 6), (0, 5, 0), (4, 0, 2))",
        "{{8, 0, 6}, {0, 5, 0}, {4, 0, 2}}",
        "[8, 0, 6]\n[0, 5, 0]\n[4, 0, 2]",
    ],
)
def test_a_magic_square_however_it_is_written(text):
    puzzle = puzzle_in(text)
    assert isinstance(puzzle, mp.MagicSquare)
    assert puzzle.grid.tolist() == MAGIC
    assert puzzle.pinned.sum() == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    puzzle = puzzle_in(line_end.join(["Carré", "8 . 6", ". 5 .", "4 . 2"]).encode(encoding))
    assert (puzzle.grid.tolist(), puzzle.about.title) == (MAGIC, "Carré")


def test_an_older_encoding_is_read_with_a_warning():
    found = single("Zoë,1,20\nJosé,30,4".encode("cp1252"))
    assert found.session.puzzle.row_labels == ("Zoë", "José")
    assert "Windows-1252" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("8,1,\n3,5,\n4,9,", [[8, 1, None], [3, 5, None], [4, 9, None]]),
        (",,\n,5,\n,,", [[None] * 3, [None, 5, None], [None] * 3]),
        (",,\n,,\n,,", [[None] * 3] * 3),
        ("1,2,\n3,4,", [[1, 2], [3, 4]]),
        (",1,2\n,3,4", [[1, 2], [3, 4]]),
        ("|1|2|\n|3|4|", [[1, 2], [3, 4]]),
    ],
)
def test_empty_fields_at_the_edges_are_cells_only_if_that_makes_a_square(text, rows):
    assert puzzle_in(text, type="magic-square").grid.tolist() == rows


def test_zero_is_empty_unless_it_is_one_of_the_values():
    text = "0 . .\n. 4 .\n. . ."
    assert puzzle_in(text).get(0, 0) is None
    assert puzzle_in(text + "\nvalues 0-8").get(0, 0) == 0
    assert puzzle_in(text, rules=["values -4..4"]).get(0, 0) == 0


def test_rules_follow_the_grid_and_tell_its_type():
    empty = drawn([[0] * 4] * 4)
    sudoku = puzzle_in(empty + "\nDiagonals\n# why not\nSUM 5 R1C1 r1c2,,\n", rules=["odd r2c2"])
    assert isinstance(sudoku, mp.Sudoku)
    assert [rule.text for rule in sudoku.rules] == ["diagonals", "sum 5 r1c1 r1c2", "odd r2c2"]
    assert isinstance(puzzle_in(empty, rules=["pandiagonal"]), mp.MagicSquare)
    assert isinstance(puzzle_in(drawn([[0] * 9] * 9) + "cage 3 r1c1 r1c2"), mp.Sudoku)


@pytest.mark.parametrize(
    "rule",
    ["pandiagnal", "sum 15", "sum 15 r9c9", "summ 15 r1c1 r1c2", "values", "so there", "odd"],
)
@pytest.mark.parametrize("gap", ["", "\n", "semi-magic\n"])
def test_a_bad_rule_is_never_passed_over(rule, gap):
    with pytest.raises(mp.PuzzleError) as caught:
        everything_in(f"8 . 6\n. 5 .\n4 . 2\n{gap}{rule}")
    assert caught.value.line == 4 + bool(gap)


def with_block(order):
    rows = np.zeros((order, order), dtype=int)
    rows[2:5, 3:6] = np.arange(1, 10).reshape(3, 3)
    return drawn(rows)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("8 1 6\n3 5 7\n4 9 2", "magic-square"),
        ("16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 4", "magic-square"),
        (drawn(np.arange(1, 26).reshape(5, 5)), "magic-square"),
        (with_block(20), "magic-square"),
        (drawn(sparse_sudoku()), "sudoku"),
        (drawn(sparse_sudoku(), ",", "0"), "sudoku"),
        (drawn(sparse_sudoku(), " ", "x"), "sudoku"),
        (drawn(sparse_sudoku(4, 4), "\t", "0"), "sudoku"),
        (drawn(sparse_sudoku(2, 3), ";", ""), "sudoku"),
        (drawn(full_sudoku(3, 3)), "sudoku"),
        (drawn(full_sudoku(2, 2)), "sudoku"),
        (drawn(COSTS), "number-grid"),
        ("4 1 3\n2 0 5\n3 2 2", "number-grid"),
        ("1 x 3\n4 5 6\n7 8 9", "number-grid"),
        ("1 2 3\n4 5 6", "number-grid"),
        ("1,2,3\n40,5,6\n,,", "number-grid"),
        ("10,20,\n30,40,\n50,60,", "number-grid"),
        (drawn(np.random.default_rng(1).integers(0, 10, (9, 9)), blank="0"), "number-grid"),
        (drawn(np.random.default_rng(1).integers(100, 999, (9, 3))), "number-grid"),
        (drawn(np.random.default_rng(1).integers(1000, 9999, (4, 1))), "number-grid"),
        ("1.5 2.5\n" * 6, "number-grid"),
    ],
)
def test_the_content_tells_the_type(text, name):
    assert puzzle_in(text).type_name == name


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        (drawn([[0] * 9] * 9), ("magic-square", "sudoku")),
        ("1 . . .\n. . 2 .\n. . . .\n. 3 . .", ("magic-square", "sudoku")),
        ("1 2 3\n4 5 6\n7 8 9", ("magic-square", "number-grid")),
        ("0 1 2 3\n1 0 3 2\n2 3 0 1\n3 2 1 0", ("sudoku", "number-grid")),
        ("1 2 3 4\n" * 4, ("sudoku", "number-grid")),
        ("1\t2", ("number-grid",)),
    ],
)
def test_a_doubt_is_not_guessed_at(text, candidates):
    with pytest.raises(UnknownTypeError, match=f"--type {candidates[0]}") as caught:
        puzzle_in(text, name="a.txt")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.candidates, copy.source) == (candidates, "a.txt")
    assert [puzzle_in(text, type=name).type_name for name in candidates] == list(candidates)


def test_a_caller_who_fills_cells_means_no_number_grid():
    assert isinstance(puzzle_in("1 2 3\n4 5 6\n7 8 9", to_fill=True), mp.MagicSquare)


@pytest.mark.parametrize(
    ("text", "kind", "line", "column", "cause"),
    [
        ("8 . 6\n. 5\n4 . 2", None, 2, 4, "2 cells"),
        ("8 . 6\n. 5 . 1\n4 . 2", None, 2, 7, "4 cells"),
        ("8 . 6\n. S .\n4 . 2", None, 2, 3, "'S'"),
        ("B . 6\n. 5 .\n4 . 2", None, 1, 1, "'B'"),
        ("8 . 6\n. 5 .\n4 . 1/0", "magic-square", 3, 5, "not a number"),
        ("8 . 6\n. 5.5 .\n4 . 2\nvalues 1-9", "magic-square", 2, 3, "not one of"),
        ("8 . 6\n. x .\n4 . 2", "magic-square", 2, 3, "'x'"),
        ("8 . 6\n. 5 .", None, 2, None, "square"),
        ("oops 20 30\n40 50 60\n70 80 90", None, 1, 1, "'oops'"),
        ("10 20 30\ntba 50 60\n70 80 90", None, 2, 1, "'tba'"),
        ("10 20\n40 50 60\n70 80 90", None, 1, None, "too short"),
        ("10,20,30\n40,?,60\n70,80,90", None, 2, 4, "not a number"),
        ("10,20,30\n#N/A,50,60\n70,80,90", None, 2, 1, "#N/A"),
        ("10,20,30\n#DIV/0!,50,60\n70,80,90", None, 2, 1, "#DIV"),
        ("1,234;5\n6;7", None, 1, 1, "two ways"),
        ("Ann,1,20\nBob,30,4\nTotal,31,24", None, 3, None, "totals"),
        ("Ann,1,20,3\nBob,30\nCy,1,2,3", None, 2, 7, "2 cells"),
        ("who cut sew\nAnn oops 20\nBob 30 4", None, 2, 5, "'oops'"),
        ("Ann Lee 1 2\nBob 3 4\nCy 5 6", None, 1, 11, "4 cells"),
        ("5% 6%\n7% 8%", None, 2, 4, "units"),
        ("1 2 tba\n3 4 tba", None, 1, 5, "'tba'"),
        ("$5,6\n$7,8", None, 1, 1, "not a number"),
        ("1 1e99999\n2 3", None, 1, 3, "digits"),
        ("[[1, 2], [3, 4]", None, 1, None, "never closed"),
        ("[[[[1]]]]", None, 1, 4, "nested"),
        ("[[1, 2, ..., 9], [3, 4, ..., 8]]", None, 1, None, "all of it"),
        ("1 2\n3 \0", None, 2, 3, "not readable text"),
        ("only words\nhere", None, 1, None, "no grid"),
        ("# nothing\n", None, 1, 1, "empty"),
    ],
)
def test_a_fault_is_named_with_its_place(text, kind, line, column, cause):
    with pytest.raises(mp.PuzzleError, match=cause) as caught:
        everything_in(text, type=kind, name="a.txt")
    assert (caught.value.source, caught.value.line, caught.value.column) == ("a.txt", line, column)


@pytest.mark.parametrize(
    "text",
    [
        "1234.5 -2\n0.25 x",
        "1234,5;-2\n0,25;X",
        "1234,5 -2\n0,25 x",
        "1234,5\t−2\n0,25\tx",
        "| 1234,5 | -2 |\n| 0,25 | x |",
        '"1234,5",-2\n"0,25",x',
        '"1,234.5",(2)\n0.25,x',
        "1.234,5;-2\n0,25;x",
        "1 234,5;-2\n0,25;x",
        "1 234.5\t-2\n0.25\tx",
        "1\xa0234,5;-2\n0,25;x",
        "1'234.5 -2\n.25 x",
        "1.2345e3 -2.0\n25E-2 inf",
        "[[1234.5, -2], [0.25, None]]",
        "[[np.float64(1234.5), np.int64(-2)], [0.25, 'x']]",
    ],
)
def test_numbers_in_any_spelling(text):
    assert puzzle_in(text).grid.tolist() == [[Decimal("1234.5"), -2], [Decimal("0.25"), None]]


@pytest.mark.parametrize("power", [15, 17, 19, 80, 400])
def test_integers_stay_exact(power):
    big = 10**power
    rows = [[big + 1, big], [big, big + 2]]
    assert puzzle_in(drawn(rows)).grid.tolist() == rows
    mixed = puzzle_in(f"{big + 1} 0.5\n1 2", type="number-grid").grid.tolist()
    assert mixed == [[big + 1, Decimal("0.5")], [1, 2]]


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        (",cut,sew\nAnn Lee,1,20\nBo,30,4", ("Ann Lee", "Bo"), ("cut", "sew")),
        ("who;Job 1;Job 2\nW 1;1;20\nW 2;30;4", ("W 1", "W 2"), ("Job 1", "Job 2")),
        ("Costs in May\n\n cut sew\nAnn 1 20\nBo 30 4", ("Ann", "Bo"), ("cut", "sew")),
        ('who,cut,sew\n"Lee, Ann",1,20\nOdd,30,4', ("Lee, Ann", "Odd"), ("cut", "sew")),
        (
            "| | cut | sew |\n|---|--:|--:|\n| A | 1 | 20 |\n| B | 30 | 4 |",
            ("A", "B"),
            ("cut", "sew"),
        ),
        ("\tX\tY\nX\t1\t20\nY\t30\t4", ("X", "Y"), ("X", "Y")),
        ("Costs 2024\ncut sew\nAnn 1 20\nBo 30 4", ("Ann", "Bo"), ("cut", "sew")),
        ("cut,sew\n1,20\n30,4", (), ("cut", "sew")),
        ("A 1 20\nB 30 4", ("A", "B"), ()),
        ("1 20 Ann\n30 4 Bo", ("Ann", "Bo"), ()),
        ("cut,sew,who\n1,20,Ann\n30,4,Bo", ("Ann", "Bo"), ("cut", "sew")),
        ("cut;sew;\n1;20;Ann Lee\n30;4;Bo", ("Ann Lee", "Bo"), ("cut", "sew")),
        ("Worker 1  1 20\nWorker 2 30  4", ("Worker 1", "Worker 2"), ()),
        ("    Job 1 Job 2\nW 1 1 20\nW 2 30 4", ("W 1", "W 2"), ("Job 1", "Job 2")),
        (",2024,2030\nAnn,1,20\nBo,30,4", ("Ann", "Bo"), ("2024", "2030")),
        (",0,1\n0,1,20\n1,30,4", ("0", "1"), ("0", "1")),
        (",cut,sew\n0,1,20\n1,30,4", ("0", "1"), ("cut", "sew")),
        ("[['', 'cut', 'sew'], ['Ann', 1, 20], ['Bo', 30, 4]]", ("Ann", "Bo"), ("cut", "sew")),
    ],
)
def test_labels_are_kept(text, rows, columns):
    grid = puzzle_in(text)
    assert (grid.row_labels, grid.column_labels) == (rows, columns)
    assert digits(grid) == [[1, 20], [30, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "Worker 1 2 3\nA 5 6 7\nB 6 3 4\nC 7 9 2",
        "Worker,A,B,C\n1,5,6,7\n2,6,3,4\n3,7,9,2",
    ],
)
def test_a_corner_word_marks_labels_even_where_the_next_line_counts_too(text):
    assert digits(puzzle_in(text)) == [[5, 6, 7], [6, 3, 4], [7, 9, 2]]


def test_lists_that_start_with_their_size():
    assert digits(puzzle_in("3\n40 11 3 2\n70 5 9 8\n60")) == COSTS
    assert digits(puzzle_in("3 3\n" + drawn(COSTS))) == COSTS
    assert digits(puzzle_in("3;\n40 11 3 2;\n70 5 9 8 60;")) == COSTS
    sparse = puzzle_in("2\n1 1 7\n1 2 8\n2 1 9")
    assert sparse.grid.tolist() == [[7, 8], [9, None]]


def test_several_grids_in_one_text():
    square = "8 1 6\n3 5 7\n4 9 2\n"
    found = everything_in(f"{square}\n{square}\n8 1 6\n3 5\n\n{square}semi-magic\n{square}")
    assert [getattr(each, "line", None) for each in found] == [None, None, 10, None, None]
    assert [len(each.rules) for each in found[3:]] == [1, 0]


def test_a_type_from_another_package_reads_from_a_plain_grid(monkeypatch):
    class Latin(mp.Sudoku):
        type_name = "latin"

    monkeypatch.setitem(catalog.puzzle_types(), "latin", Latin)
    rows = sparse_sudoku(2, 2)
    for puzzle in (
        puzzle_in(drawn(rows), type="latin"),
        puzzle_in("# type: latin\n" + drawn(rows)),
    ):
        assert (type(puzzle), digits(puzzle)) == (Latin, rows)


def test_a_row_of_barred_cells_is_no_line_of_labels():
    assert puzzle_in("Ann,x,x\nBob,1,2").row_labels == ("Ann", "Bob")


def test_labels_that_do_not_fit_are_pointed_out():
    assert "Line 1 was read as a title" in single("a,b\n1,2,3\n4,5,60").warnings[0]


@pytest.mark.parametrize("text", ["8 . 6\n. 5 .\n4 . 2", drawn(COSTS), CRYPTOSUM])
def test_a_printed_result_reads_back(text):
    result = mp.solve(puzzle_in(text), seed=1)
    found = single(str(result))
    assert digits(found.session.puzzle) == digits(result.puzzle)
    assert "remarks" in found.warnings[0]


def test_a_misspelt_rule_is_not_the_title_of_the_next_puzzle():
    square = "8 1 6\n3 5 7\n4 9 2\n"
    first, second = everything_in(f"{square}pandiagnal\n{square}")
    assert "did you mean pandiagonal" in str(first)
    assert second.about.title == ""


def test_spaces_mark_thousands_only_where_every_field_agrees():
    assert digits(puzzle_in("1 000;2 000\n3 000;4 500")) == [[1000, 2000], [3000, 4500]]
    assert digits(puzzle_in("1 200;3 400\n5 600;7 80")) == [[1, 200, 3, 400], [5, 600, 7, 80]]


@pytest.mark.parametrize(
    ("text", "shape", "warnings"),
    [
        ("Who,1,2,3\nAnn,40,11,3\nBo,2,70,5\nCy,9,8,60", (3, 3), ["Line 1 was read as labels"]),
        ("Who,1,2,3\nAnn,40,11,3", (2, 3), ["Line 1 was read as a row"]),
        ("id,a,b,c\n1,40,11,3\n2,2,70,5\n3,9,8,60", (3, 3), ["Column 1 was read as labels"]),
        ("id,a\n1,40\n2,2\n3,9", (3, 2), ["Column 1 was read as numbers"]),
        ("Ann,1,2,3\nBo,2,70,5\nCy,9,8,60", (3, 3), []),
        ("10 20\n30 40\n\n50 60\n70 80", (4, 2), ["Line 4 was read as more of one grid"]),
        ("10 20\n\n30 40\n\n50 60\n\n70 80", (4, 2), []),
    ],
)
def test_a_second_reading_is_pointed_out(text, shape, warnings):
    found = single(text)
    assert found.session.puzzle.shape == shape
    assert [warning.partition(".")[0] for warning in found.warnings] == warnings

import csv
import io
import json
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import matrixpuzzles as mp
from file_cases import (
    CRYPTOSUM,
    drawn,
    everything_in,
    full_sudoku,
    puzzle_in,
    single,
    sparse_sudoku,
)
from matrixpuzzles.formats.writing import FORMATS, as_line, losses, write, writing
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Session

TABLES = [".txt", ".csv", ".tsv", ".xlsx"]
ABOUT = About("=1+1, or; not", 'Zoë "Z"', "first\n\n=cmd, third", "hard")


def with_rules(puzzle, *rules):
    for rule in rules:
        puzzle.add_rule(rule)
    return puzzle


def sudoku(*box):
    return puzzle_in(drawn(sparse_sudoku(*box)), type="sudoku")


def examples():
    forced, pinned = mp.NumberGrid([[1, 2], [3, 4]]), puzzle_in(CRYPTOSUM)
    forced.pin(0, 1)
    pinned.pin(0, 0, 4)
    return [
        mp.MagicSquare(1),
        mp.MagicSquare(3),
        mp.MagicSquare(9),
        puzzle_in("1 2 3\n4 5 6\n7 8 9", type="magic-square"),
        puzzle_in("0 . .\n. -4 .\n. . .\nvalues -4..4\nallow 1,3 r1c2"),
        mp.Sudoku(4),
        mp.Sudoku(6, box=(3, 2)),
        with_rules(sudoku(), "diagonals", "cage 10 r1c1:r2c2"),
        with_rules(mp.Sudoku(4), "regions aaabacbbccdbcddd"),
        sudoku(4, 4),
        pinned,
        mp.Cryptosum.blank(3),
        mp.Cryptosum([["x", "+"], ["-", "@SUM(A1)"]], [3, 7], [4, 6]),
        mp.Cryptosum([["1", "01"], ["'+", "🍎"]], [3, 7], [4, 6]),
        forced,
        mp.NumberGrid([[7]]),
        mp.NumberGrid(full_sudoku(3, 3)),
        mp.NumberGrid([["0.1", -2, None], [10**30 + 1, "1e-20", 0]]),
        mp.NumberGrid([[1, 2], [3, 4]], row_labels=["A b", "c,d"], column_labels=["É", "f"]),
        mp.NumberGrid([[1, 2], [3, 4]], row_labels=["=A1", "7"], column_labels=["-x", "Total"]),
    ]


@pytest.mark.parametrize("suffix", [".json", *TABLES])
@pytest.mark.parametrize("puzzle", examples(), ids=repr)
def test_what_is_written_reads_back(puzzle, suffix, tmp_path):
    for about in (About(), ABOUT):
        puzzle.about = about
        assert write([Session(puzzle)], tmp_path / f"a{suffix}") == []
        back = puzzle_in(tmp_path / f"a{suffix}")
        assert (back, back.about) == (puzzle, about)


@pytest.mark.parametrize("suffix", [".json", ".jsonl", *TABLES])
def test_many_puzzles_in_one_file(suffix, tmp_path):
    write(map(Session, examples()), tmp_path / f"a{suffix}")
    assert everything_in(tmp_path / f"a{suffix}") == examples()


@pytest.mark.parametrize("suffix", [".sdm", ".sdk", ".ipuz", ".fpuzzles"])
@pytest.mark.parametrize("count", [1, 4, 16])
@pytest.mark.parametrize("box", [(2, 2), (1, 5), (2, 3), (3, 3), (3, 4), (4, 4)])
def test_sudoku_formats_read_back(suffix, count, box, tmp_path):
    puzzles = [sudoku(*box), mp.Sudoku(box[0] * box[1])] * count
    assert write(map(Session, puzzles[:count]), tmp_path / f"a{suffix}") == []
    assert everything_in(tmp_path / f"a{suffix}") == puzzles[:count]


words = st.text("aBx1.-+=@'\",;|#?[ é", min_size=1, max_size=4).filter(
    lambda t: " ".join(t.split()) == t
)
numbers = st.none() | st.integers(-2, 9) | st.integers() | st.decimals(-9, 9999, places=3)


@st.composite
def number_grids(draw):
    height, width = draw(st.integers(1, 9)), draw(st.integers(1, 4))

    def exactly(count, each):
        return st.lists(each, min_size=count, max_size=count)

    return mp.NumberGrid(
        draw(exactly(height, exactly(width, numbers))),
        row_labels=draw(st.just(()) | exactly(height, words)),
        column_labels=draw(st.just(()) | exactly(width, words)),
    )


@st.composite
def boards(draw):
    puzzle = draw(
        st.builds(mp.MagicSquare, st.integers(1, 11)) | st.builds(mp.Sudoku, st.integers(4, 11))
    )
    places, values = st.integers(0, puzzle.size - 1), st.integers(1, puzzle.domain.high)
    for row, column, value in draw(st.lists(st.tuples(places, places, values), max_size=30)):
        puzzle.pin(row, column, value)
    return puzzle


@st.composite
def cryptosums(draw):
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    symbols = draw(
        st.lists(st.text("aBx1-+@*🍎", min_size=1, max_size=3), min_size=1, max_size=9, unique=True)
    )
    picks = np.random.default_rng(draw(st.integers(0, 99))).integers(
        len(symbols), size=(height, width)
    )
    sums = [(picks + 1).sum(axis=axis).tolist() for axis in (1, 0)]
    return mp.Cryptosum(np.array(symbols)[picks].tolist(), *sums)


@settings(
    max_examples=120,
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(number_grids() | boards() | cryptosums(), st.sampled_from([".txt", ".csv", ".tsv"]))
def test_any_puzzle_reads_back(tmp_path, puzzle, suffix):
    write([Session(puzzle)], tmp_path / f"a{suffix}")
    assert puzzle_in(tmp_path / f"a{suffix}") == puzzle
    back = puzzle_in(str(puzzle), type=puzzle.type_name)
    assert (str(back), type(back)) == (str(puzzle), type(puzzle))


def test_a_plain_file_has_no_comment_that_it_does_not_need(tmp_path):
    write([Session(puzzle_in("8 . 6\n. 5 .\n4 . 2"))], tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "8,,6\n,5,\n4,,2\n"


@pytest.mark.parametrize("index", [12, -1])
def test_no_text_becomes_a_formula(index, tmp_path):
    puzzle = examples()[index]
    puzzle.about = ABOUT
    for suffix in (".csv", ".xlsx"):
        write([Session(puzzle)], tmp_path / f"a{suffix}")
    text = (tmp_path / "a.csv").read_text("utf-8-sig")
    for separator in ",;":
        fields = [
            each for row in csv.reader(io.StringIO(text), delimiter=separator) for each in row
        ]
        assert not any(field.strip().startswith(tuple("=+-@")) for field in fields)
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_losses_are_named():
    puzzle = with_rules(
        mp.Sudoku(6, box=(3, 2)), "anti-king", "odd r1c1", "odd r2c2", "cage 3 r3c1 r3c2"
    )
    puzzle.set_rules([replace(puzzle.rules[0], enabled=False), *puzzle.rules[1:]])
    puzzle.set(0, 0, 1)
    puzzle.about = ABOUT
    session = Session(puzzle, {(1, 1): Note(centre=(1, 3))})
    said = {each.suffix: " ".join(losses(session, each.suffix)) for each in FORMATS}
    assert said[".json"] == ""
    for part in ("odd r1c1", "cage 3", "anti-king", "boxes", "givens", "title", "pencil marks"):
        assert part in said[".sdm"]
    assert "odd" in said[".ipuz"] and "cage" not in said[".ipuz"]
    assert "odd" not in said[".txt"] and "anti-king" in said[".txt"]


@pytest.mark.parametrize("name", ["a.doc", "a", "a.sdm", "a.ipuz", "a.fpuzzles"])
def test_a_refusal_leaves_the_old_file(name, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(mp.PuzzleError, match=r"\.json"):
        write(
            [Session(mp.Sudoku(9)), Session(mp.Sudoku(9)), Session(mp.MagicSquare(3))],
            tmp_path / name,
        )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_line_has_81_characters():
    assert as_line(sudoku()) == drawn(sparse_sudoku(), "").replace("\n", "")


@pytest.mark.parametrize("suffix", [".txt", ".sdm", ".csv"])
def test_boards_are_appended_as_they_come(suffix, tmp_path):
    stack = np.array([np.rot90(full_sudoku(2, 2), turn) for turn in range(4)])
    puzzle = mp.Sudoku(4)
    puzzle.about = About("100%")
    with writing(tmp_path / f"a{suffix}") as writer:
        for part in (stack[:1], stack[:0], stack[1:]):
            writer.add_boards(puzzle, part)
    assert [
        each.board.tolist() for each in everything_in(tmp_path / f"a{suffix}")
    ] == stack.tolist()


def test_ipuz_keeps_regions_cages_and_entries(tmp_path):
    rules = ["regions 1112132233423444", "diagonals", "different r1c2 r3c3", "cage 3 r1c2 r1c3"]
    puzzle = with_rules(mp.Sudoku(4), *rules)
    puzzle.set(0, 0, 2)
    puzzle.about = About("a < b")
    assert write([Session(puzzle)], tmp_path / "a.ipuz") == []
    assert json.loads((tmp_path / "a.ipuz").read_text())["cages"] == [
        {"cells": [[2, 1], [3, 1]], "value": 3}
    ]
    back = puzzle_in(tmp_path / "a.ipuz")
    assert (back, back.about) == (puzzle, puzzle.about)


def test_rules_are_added_to_a_saved_session_as_a_step(tmp_path):
    write([Session(mp.Sudoku(4))], tmp_path / "a.json")
    session = single(tmp_path / "a.json", rules=["diagonals"]).session
    assert session.puzzle.rule("diagonals") and session.undo_label
    with pytest.raises(mp.PuzzleError, match="not a magic-square"):
        single(tmp_path / "a.json", type="magic-square")


def test_the_lines_that_generate_prints(tmp_path):
    write([Session(sudoku())], tmp_path / "a.json")
    line = json.dumps({"level": "easy", "puzzle": json.loads((tmp_path / "a.json").read_text())})
    first, bad, last = everything_in(f"{line}\n{line[:-9]}\n{line}\n")
    assert (first, bad.line, last) == (sudoku(), 2, sudoku())

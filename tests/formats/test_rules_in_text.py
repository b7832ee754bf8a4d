"""Every rule survives our own formats, and no rule's name changes how older files read."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import matrixpuzzles as mp
from file_cases import drawn, puzzle_in, single, sparse_sudoku
from matrixpuzzles.formats.reading import scan
from matrixpuzzles.formats.writing import write
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.session.session import Session
from matrixpuzzles.session.versions import KINDS_OF_1

SUFFIXES = [".txt", ".csv", ".tsv", ".xlsx", ".json"]
KINDS = [k for k in rule_kinds().values() if k.suits(mp.Sudoku(9)) and not k.reshapes]
SPELLINGS = [
    word + kind.example.removeprefix(kind.word)
    for kind in KINDS
    for word in (kind.word, *kind.aliases)
]
NEW_WORDS = sorted({w for k in rule_kinds().values() for w in (k.word, *k.aliases)} - KINDS_OF_1)
AWKWARD = st.text("\"',;#/\\|=+-@: \t\n\r\xa0\x85\u2028\x00\x7f\ufeffé🍎r1c2", max_size=8)


def comes_back(puzzle, path):
    assert write([Session(puzzle)], path) == []
    found = single(path)
    assert (found.session.puzzle.rules, found.warnings) == (puzzle.rules, ())
    assert found.session.puzzle == puzzle


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_rule_comes_back(suffix, tmp_path):
    comes_back(mp.from_rows(sparse_sudoku(), rules=SPELLINGS), tmp_path / f"a{suffix}")


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_is_a_rule_right_below_a_grid(text):
    expected = mp.Sudoku(9).add_rule(text)
    assert puzzle_in(f"{drawn(sparse_sudoku())}{text}\n").rules == (expected,)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(derandomize=True, deadline=None, max_examples=8)
@given(texts=st.lists(AWKWARD | st.text(max_size=5), min_size=1, max_size=12))
@example(texts=["a,b", "a;b", "a|b", "=1+1", "# x", "a / b", 'a"b', "a\nb", "a  b", "a\xa0b"])
def test_the_text_of_a_drawing_comes_back(suffix, texts, tmp_path_factory):
    rules = [f"draw text {json.dumps(text)} red r1c1" for text in texts]
    path = tmp_path_factory.getbasetemp() / f"drawing{suffix}"
    comes_back(mp.from_rows(sparse_sudoku(2, 2), rules=rules), path)


@pytest.mark.parametrize("text", ["a,b", "a;b", "a | b", "# x", "1 2 3", "a: b"])
def test_a_drawing_may_be_typed_with_any_sign(text):
    (rule,) = puzzle_in(f'{drawn(sparse_sudoku())}draw text "{text}" red r1c1\n').rules
    assert rule.drawing.text == text


@pytest.mark.parametrize("word", NEW_WORDS)
def test_a_new_word_is_still_a_title_or_a_label(word):
    puzzle = puzzle_in(f"{word.capitalize()} 2\n{drawn(sparse_sudoku())}")
    assert (puzzle.about.title, puzzle.rules) == (f"{word.capitalize()} 2", ())
    title = f"{word} at r1c1, r2c2"
    assert puzzle_in(f"{title}\n{drawn(sparse_sudoku())}").about.title == title
    word = "totalled" if word == "total" else word  # a row of totals has always been refused
    grid = puzzle_in(f",a,b\nfirst,4,9\n{word},7,2\n")
    assert (list(grid.row_labels), grid.rules) == (["first", word], ())


def test_a_printed_answer_is_no_rule():
    answer = "Minimum 6: r1c1, r2c2\nMaximum 16: r1c2, r2c1\n"
    assert puzzle_in(f"4 9\n7 2\n{answer}", type="number-grid").rules == ()


@pytest.mark.parametrize("grid", [". . .\n. 20 .\n. . .\n", ",,\n,20,\n,,\n"])
@pytest.mark.parametrize(
    "caption", ["Total: 60", "Total:60", "total,60", "Total:,60,", "total\t60"]
)
def test_a_caption_below_a_magic_square_is_its_total(grid, caption):
    assert puzzle_in(grid + caption).rule("total").text == "total 60"


@pytest.mark.parametrize("caption", ["Total: 15", "total: 15", "total: 15\n"])
def test_a_caption_between_two_squares_stays_a_title_and_says_so(caption):
    square = "8 . 6\n. 5 .\n4 . 2\n"
    first, second = scan(f"{square}{caption}\n{square}")
    assert first.session.puzzle.rules == second.session.puzzle.rules == ()
    assert second.session.puzzle.about.title == caption.strip()
    assert second.warnings == (
        "Line 4 was not read as a rule: write it right below its grid, as 'total 15'.",
    )


def test_a_declared_label_is_no_caption():
    found = single("# type: number-grid\n# labels: rows\n1,5\n2,6\ntotal,4")
    assert (found.session.puzzle.row_labels, found.warnings) == (("1", "2", "total"), ())


def test_a_total_below_two_columns_is_a_row_and_makes_no_magic_square():
    with pytest.raises(mp.PuzzleError, match="'total' is not a number"):
        single("12,40\n5,3\ntotal,60")

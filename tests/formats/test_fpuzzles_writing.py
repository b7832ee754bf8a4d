"""What is written for f-puzzles means the same there, or less and says so."""

import json
from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matrixpuzzles as mp
from file_cases import everything_in, fpuzzles, puzzle_in, single
from matrixpuzzles.formats.exchange import lzstring
from matrixpuzzles.formats.exchange.fpuzzles.links import unpacked
from matrixpuzzles.formats.exchange.fpuzzles.writing import as_fpuzzles
from matrixpuzzles.formats.writing import as_fpuzzles_link, as_sudokupad_link, losses
from matrixpuzzles.logic import first_solutions
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.session.session import Session

PAIR, LINE, ALONG = ["R1C1", "R1C2"], ["R1C1", "R1C2", "R2C3"], "r1c1 r1c2 r2c3"
ROW = " ".join(f"r2c{column}" for column in range(6, 0, -1))
LINES = {
    **{"increasing": "thermometer", "palindrome": "palindrome", "renban": "renban"},
    **{"slow-thermo": "slowthermometer", "nabner": "nabner", "between": "betweenline"},
    **{"lockout 3": "lockout", "entropic": "entropicline", "modular 3": "modularline"},
    **{"region-sum": "regionsumline", "zipper": "zipperline", "double-arrow": "doublearrow"},
}
BOTH_WAYS = {
    **{f"{rule} {ALONG}": {key: [{"lines": [LINE]}]} for rule, key in LINES.items()},
    **{
        f"{rule} {ALONG}": {"whispers": [{"lines": [LINE], "value": gap}]}
        for rule, gap in (("whisper", "5"), ("dutch-whisper", "4"), ("whisper 4", "4"))
    },
    **{
        f"{rule} 3 {ROW}": {key: [{"cell": "R2C7", "value": "3"}]}
        for rule, key in (("sandwich", "sandwichsum"), ("x-sum", "xsum"), ("skyscraper",) * 2)
    },
    **{
        f"{key} r1c1 r1c2": {key: [{"cell": "R1C1"}, {"cell": "R1C2"}]}
        for key in ("odd", "even", "minimum", "maximum")
    },
    "cage 3 r1c1 r1c2": {"killercage": [{"cells": PAIR, "value": "3"}]},
    "cage r1c1 r1c2": {"killercage": [{"cells": PAIR}]},
    "extra-region r1c1 r1c2": {"extraregion": [{"cells": PAIR}]},
    "xv 5 r1c1 r1c2": {"xv": [{"cells": PAIR, "value": "V"}]},
    f"arrow {ALONG}": {"arrow": [{"cells": ["R1C1"], "lines": [LINE]}]},
    f"pill 2 {ALONG} r3c3": {"arrow": [{"cells": PAIR, "lines": [["R1C2", "R2C3", "R3C3"]]}]},
    "consecutive r1c1 r1c2": {"difference": [{"cells": PAIR}]},
    "difference 2 r1c1 r1c2": {"difference": [{"cells": PAIR, "value": "2"}]},
    "double r1c1 r1c2": {"ratio": [{"cells": PAIR}]},
    "ratio 3 r1c1 r1c2": {"ratio": [{"cells": PAIR, "value": "3"}]},
    "quadruple 1,2,2 r1c1 r1c2 r2c1 r2c2": {
        "quadruple": [{"cells": [*PAIR, "R2C1", "R2C2"], "values": [1, 2, 2]}]
    },
    "clone r1c1 r1c2 / r4c4 r4c5": {"clone": [{"cells": PAIR, "cloneCells": ["R4C4", "R4C5"]}]},
    "indexing row r1c1 r1c2": {"rowindexer": [{"cells": PAIR}]},
    "indexing column r1c1 r1c2": {"columnindexer": [{"cells": PAIR}]},
    "little-killer 5 r1c2 r2c1": {
        "littlekillersum": [
            {"cell": "R0C3", "cells": ["R1C2", "R2C1"], "direction": "DL", "value": "5"}
        ]
    },
    "little-killer 5 r1c1": {
        "littlekillersum": [{"cell": "R0C2", "cells": ["R1C1"], "direction": "DL", "value": "5"}]
    },
    "diagonals": {"diagonal+": True, "diagonal-": True},
    "diagonal up": {"diagonal+": True},
    "diagonal down": {"diagonal-": True},
    "disjoint-groups": {"disjointgroups": True},
    "anti-knight": {"antiknight": True},
    "anti-king": {"antiking": True},
    "non-consecutive": {"nonconsecutive": True},
    "all-dots": {"nonconsecutive": True, "negative": ["ratio"]},
    "all-black-dots": {"negative": ["ratio"]},
    "all-xv": {"negative": ["xv"]},
    "allow 1,3 r1c1": {},
    f"draw line red {ALONG}": {"line": [{"lines": [LINE], "outlineC": "#E53935", "width": 0.32}]},
    "draw line 12345678 size 0.3 r0c1 r1c1": {},
    "draw shade yellow r1c1 r1c2": {},
    "draw circle blue r1c1 r2c2": {},
    'draw circle "5" white outline black size 0.4 between r1c1 r1c2': {},
    "draw square none outline green size 0.5x2 angle 45 r3c3": {},
    'draw cage "<7" red outline none r1c1 r1c2': {},
    'draw text "7+" black r1c1': {},
    'draw text "a\\n\\"b\\"" navy size 0.6 r0c7': {},
}


@pytest.fixture
def unsolved(monkeypatch):
    """Where only the rules matter, nothing is gained by counting solutions."""
    monkeypatch.setattr(first_solutions, "first_solutions", lambda *_: None)


def with_rules(*rules, size=6):
    puzzle = mp.Sudoku(size)
    for rule in rules:
        puzzle.add_rule(rule)
    return puzzle


def written(puzzle):
    return json.loads(as_fpuzzles(Session(puzzle)))


@pytest.mark.parametrize(("rule", "constraints"), BOTH_WAYS.items())
def test_each_rule_in_both_directions(rule, constraints, unsolved):
    puzzle = with_rules(rule)
    document = written(puzzle)
    assert document.items() >= constraints.items()
    found = single(json.dumps(document))
    assert (found.session.puzzle.rules, found.warnings) == (puzzle.rules, ())
    assert (found.session.puzzle.about, found.session.notes) == (About(), {})
    assert losses(Session(puzzle), ".fpuzzles") == []


@pytest.mark.parametrize(
    ("rule", "back"),
    [
        ("windoku", "windoku"),
        ("less r1c1 r1c2", "increasing r1c1 r1c2"),
        ("different r1c1 r5c5", "cage r1c1 r5c5"),
        ("sum 5 r1c1 r1c2", "xv 5 r1c1 r1c2"),
        ("sum 9 r1c1 r2c2", "cage 9 r1c1 r2c2"),
        ("sum 9 r1c4 r2c3 r3c2 r4c1", "little-killer 9 r1c4 r2c3 r3c2 r4c1"),
    ],
)
def test_a_rule_goes_as_one_of_the_same_meaning(rule, back, unsolved):
    puzzle = puzzle_in(as_fpuzzles_link(with_rules(rule, size=9)))
    assert (list(map(str, puzzle.rules)), puzzle.about.note) == ([back], "")


@pytest.mark.parametrize(
    ("rule", "drawing", "words"),
    [
        (f"segments 10 {ALONG}", "line", "pieces that each add up to 10"),
        (f"modular 2 {ALONG}", "line", "line"),
        (f"lockout 2 {ALONG}", "rectangle", "differ by 2 or more"),
        (f"numbered-room 3 {ROW}", "text", "x-th cell"),
        ("product 12 r1c1 r1c2", "cage", "multiply"),
        ("counting-circles r1c1 r3c3", "circle", "how many"),
        ("formula r1c1 + r1c2 = r3c3", "cage", "r1c1 + r1c2"),
    ],
)
def test_another_rule_goes_as_a_drawing_and_a_sentence(rule, drawing, words, unsolved):
    puzzle = with_rules(rule)
    puzzle.about = About(note="Enjoy.")
    document = written(puzzle)
    assert document[drawing] and document["ruleset"].startswith("Enjoy.\n\n")
    assert words in document["ruleset"]
    assert rule[:20] in losses(Session(puzzle), ".fpuzzles")[0]
    back = puzzle_in(json.dumps(document))
    assert all(each.drawing for each in back.rules) and words in back.about.note
    assert back.task() not in back.about.note
    again = written(back)["ruleset"]
    assert sorted(again.split()) == sorted(document["ruleset"].split())


@pytest.mark.parametrize(
    ("rules", "lost", "absent"),
    [
        (["all-dots", "ratio 3 r1c1 r1c2"], "all-dots", "negative"),
        (["all-white-dots", "difference 0 r1c1 r1c2"], "all-white-dots", "nonconsecutive"),
        (["minimum r1c1", "minimum r1c2"], "minimum", "minimum"),
        (["non-consecutive", "double r1c1 r1c2"], "non-consecutive", "negative"),
        (["double r1c1 r3c3"], "double", "ratio"),
        (["sandwich 3 r1c1:r1c4"], "sandwich", "sandwichsum"),
    ],
)
def test_rules_that_would_mean_something_else_there_are_named(rules, lost, absent, unsolved):
    puzzle = with_rules(*rules)
    assert lost in losses(Session(puzzle), ".fpuzzles")[0] and absent not in written(puzzle)


def test_a_plain_sum_makes_no_exception_to_all_xv(unsolved):
    assert "xv" not in written(with_rules("all-xv", "sum 5 r1c1 r1c2"))


def test_a_link_carries_the_only_solution_or_the_authors():
    puzzle = mp.from_rows([[1, 2, 0, 4], [3, 0, 1, 0], [0, 1, 0, 0], [4, 0, 2, 0]])
    solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
    assert json.loads(unpacked(as_sudokupad_link(puzzle)))["solution"] == solution
    puzzle = mp.Sudoku(4)
    assert "solution" not in json.loads(unpacked(as_sudokupad_link(puzzle)))
    puzzle.about = replace(puzzle.about, solution=tuple(solution))
    assert json.loads(unpacked(as_sudokupad_link(puzzle)))["solution"] == solution


@pytest.mark.parametrize("regions", ["0000000011223333", "-----" + "-0011" * 2 + "-2233" * 2])
def test_odd_regions_are_written_back(regions, unsolved):
    cells = [{"region": None if each == "-" else int(each)} for each in regions]
    puzzle = puzzle_in(fpuzzles(int(len(cells) ** 0.5), cells))
    assert puzzle.type_name == "custom" and losses(Session(puzzle), ".fpuzzles") == []
    assert puzzle_in(as_fpuzzles_link(puzzle)) == puzzle


def test_a_frame_that_a_rule_reaches_into_is_written_back(unsolved):
    cells = [{"region": int(each)} for each in "99999" + "90011" * 2 + "92233" * 2]
    puzzle = puzzle_in(fpuzzles(5, cells, difference=[{"cells": ["R2C1", "R2C2"]}]))
    assert puzzle_in(as_fpuzzles_link(puzzle)) == puzzle


def test_the_sentences_of_the_first_release_are_no_note():
    ruleset = f"{mp.Sudoku.instructions}\nAnti-king: Equal digits are never a king's move apart."
    assert puzzle_in(fpuzzles(antiking=True, ruleset=ruleset)).about.note == ""


@pytest.mark.parametrize("make_link", [as_fpuzzles_link, as_sudokupad_link])
def test_links(make_link):
    puzzle = mp.Sudoku(4)
    puzzle.add_rule("regions 1112132233423444")
    puzzle.pin(1, 2, 3)
    puzzle.about = About("Été 🍎", "Someone", "Fill it in.")
    link = make_link(puzzle)
    for text in (link, f" {link}\n", link.replace("+", " "), link.replace("+", quote("+"))):
        back = puzzle_in(text)
        assert (back, back.about) == (puzzle, puzzle.about)
    assert everything_in(f"{link}\n{link}") == [puzzle, puzzle]
    with pytest.raises(mp.PuzzleError, match="cut short"):
        puzzle_in(link[:-20])


def test_a_short_link_is_not_fetched():
    with pytest.raises(mp.PuzzleError, match="nothing is fetched"):
        puzzle_in("https://www.f-puzzles.com/?id=abcdefgh")


def test_packing_agrees_with_the_javascript_library():
    assert (
        lzstring.pack('{"size":9,"title":"aaaaaaa é ∑ 🍎"}')
        == "N4IgzglgXgpiBcBOANCALhNAbO8QENCj8ACAS5MEQiEwHg3A5fZAF8g="
    )


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("ab"))
def test_packing_round_trips(text):
    assert lzstring.unpack(lzstring.pack(text)) == text


def test_a_drawn_line_does_not_show_through_its_ends(unsolved):
    ends = written(with_rules("lockout 2 r1c1 r1c2 r1c3"))["rectangle"]
    assert [end["baseC"].lower() for end in ends] == ["#ffffff"] * 2

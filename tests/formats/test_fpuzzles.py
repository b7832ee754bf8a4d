import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matrixpuzzles as mp
from file_cases import everything_in, puzzle_in, single
from matrixpuzzles.formats.exchange import lzstring
from matrixpuzzles.formats.exchange.fpuzzles_writing import as_fpuzzles
from matrixpuzzles.formats.writing import as_fpuzzles_link, as_sudokupad_link, losses
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.session.session import Session

PAIR, LINE = ["R1C1", "R1C2"], ["R1C1", "R1C2", "R2C3"]

BOTH_WAYS = [
    ("cage 3 r1c1 r1c2", {"killercage": [{"cells": PAIR, "value": "3"}]}),
    ("different r1c1 r1c2", {"killercage": [{"cells": PAIR}]}),
    ("sum 5 r1c1 r1c2", {"xv": [{"cells": PAIR, "value": "V"}]}),
    ("increasing r1c1 r1c2 r2c3", {"thermometer": [{"lines": [LINE]}]}),
    ("palindrome r1c1 r1c2 r2c3", {"palindrome": [{"lines": [LINE]}]}),
    ("renban r1c1 r1c2 r2c3", {"renban": [{"lines": [LINE]}]}),
    ("whisper r1c1 r1c2 r2c3", {"whispers": [{"lines": [LINE], "value": "5"}]}),
    ("arrow r1c1 r1c2 r2c3", {"arrow": [{"cells": ["R1C1"], "lines": [LINE]}]}),
    ("odd r1c1 r1c2", {"odd": [{"cell": "R1C1"}, {"cell": "R1C2"}]}),
    ("even r1c1", {"even": [{"cell": "R1C1"}]}),
    ("consecutive r1c1 r1c2", {"difference": [{"cells": PAIR}]}),
    ("double r1c1 r1c2", {"ratio": [{"cells": PAIR}]}),
    ("diagonals", {"diagonal+": True, "diagonal-": True}),
    ("anti-knight", {"antiknight": True}),
    ("anti-king", {"antiking": True}),
    ("non-consecutive", {"nonconsecutive": True}),
    ("all-dots", {"nonconsecutive": True, "negative": ["ratio"]}),
    ("allow 1,3 r1c1", {}),
    (
        "sum 9 r1c4 r2c3 r3c2 r4c1",
        {
            "littlekillersum": [
                {
                    "cell": "R0C5",
                    "cells": ["R1C4", "R2C3", "R3C2", "R4C1"],
                    "direction": "DL",
                    "value": "9",
                }
            ]
        },
    ),
]


def document(size=9, first=None, **constraints):
    grid = [[{} for _ in range(size)] for _ in range(size)]
    grid[0][0] = first or {}
    return json.dumps({"size": size, "grid": grid, **constraints})


def rules_of(puzzle):
    return [rule.text for rule in puzzle.rules]


@pytest.mark.parametrize(("rule", "constraints"), BOTH_WAYS)
def test_each_rule_in_both_directions(rule, constraints):
    puzzle = mp.Sudoku(9)
    puzzle.add_rule(rule)
    data = as_fpuzzles(Session(puzzle))
    assert json.loads(data).items() >= constraints.items()
    found = single(data)
    assert (found.session.puzzle, found.warnings, found.session.notes) == (puzzle, (), {})
    assert found.session.puzzle.about == About()
    assert losses(Session(puzzle), ".fpuzzles") == []


@pytest.mark.parametrize(
    ("constraints", "rules"),
    [
        ({"diagonal+": True}, ["different r4c1 r3c2 r2c3 r1c4"]),
        ({"minimum": [{"cell": "R1C1"}]}, ["increasing r1c1 r1c2", "increasing r1c1 r2c1"]),
        ({"maximum": [{"cell": "R1C1"}]}, ["increasing r1c2 r1c1", "increasing r2c1 r1c1"]),
        ({"clone": [{"cells": ["R1C1"], "cloneCells": ["R3C3"]}]}, ["palindrome r1c1 r3c3"]),
        (
            {"littlekillersum": [{"cell": "R0C2", "direction": "DR", "value": 4}]},
            ["sum 4 r1c3 r2c4"],
        ),
        ({"antiking": False, "sandwichsum": [], "negative": []}, []),
    ],
)
def test_constraints_that_come_down_to_our_rules(constraints, rules):
    found = single(document(4, **constraints))
    assert (rules_of(found.session.puzzle), found.warnings) == (rules, ())


@pytest.mark.parametrize(
    ("constraints", "name"),
    [
        ({"sandwichsum": [{"cell": "R0C1", "value": "7"}]}, "sandwichsum"),
        ({"somethingnew": True}, "somethingnew"),
        ({"negative": ["xv"]}, "negative 'xv'"),
        ({"negative": ["ratio"]}, "negative 'ratio'"),
        ({"ratio": [{"cells": PAIR, "value": "3"}]}, "ratio of '3'"),
        ({"arrow": [{"cells": PAIR, "lines": [LINE]}]}, "several digits"),
        ({"whispers": [{"lines": [LINE], "value": "4"}]}, "gap of '4'"),
        ({"killercage": [{"cells": PAIR, "value": "<9"}]}, "'<9'"),
        ({"nonconsecutive": True, "difference": [{"cells": PAIR}]}, "except at dots"),
    ],
)
def test_a_rule_that_we_lack_is_named_and_stays_in_the_note(constraints, name):
    found = single(document(**constraints))
    assert name in found.warnings[0]
    assert name in found.session.puzzle.about.note


def test_drawings_are_named_since_they_may_stand_for_rules():
    assert "circle" in single(document(circle=[{"cells": PAIR}])).warnings[0]


@pytest.mark.parametrize("rule", ["sum 9 r1c1 r5c6", "double r1c1 r3c3"])
def test_a_rule_that_it_lacks_is_named(rule):
    puzzle = mp.Sudoku(9)
    puzzle.add_rule(rule)
    assert rule in losses(Session(puzzle), ".fpuzzles")[0]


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


@pytest.mark.parametrize(
    "text",
    [
        document(first={"value": 10}),
        document(first={"value": "A"}),
        document(first={"region": 5}),
        document(killercage=[{"cells": ["R1C10"], "value": "3"}]),
        document(thermometer=7),
        document().replace('"size": 9', '"size": 4'),
    ],
)
def test_damage_is_refused(text):
    with pytest.raises(mp.PuzzleError):
        puzzle_in(text)


def test_packing_agrees_with_the_javascript_library():
    assert (
        lzstring.pack('{"size":9,"title":"aaaaaaa é ∑ 🍎"}')
        == "N4IgzglgXgpiBcBOANCALhNAbO8QENCj8ACAS5MEQiEwHg3A5fZAF8g="
    )


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("ab"))
def test_packing_round_trips(text):
    assert lzstring.unpack(lzstring.pack(text)) == text

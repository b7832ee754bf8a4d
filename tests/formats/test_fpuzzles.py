"""Reading f-puzzles: each key means what the public readers take it for."""

import json

import pytest

import checker
import matrixpuzzles as mp
import shared_data
from file_cases import FAULTS, fpuzzles, puzzle_in, single
from matrixpuzzles.logic import first_solutions

PAIR, LINE = ["R1C1", "R1C2"], ["R1C1", "R1C2", "R2C3"]
LOOP = ["R1C1", "R1C2", "R2C2", "R1C1"]
SOLUTION = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
NO_BOXES = [{"region": None}] * 16


def rules_of(puzzle):
    return [rule.text for rule in puzzle.rules]


def line(cells=LINE, **more):
    return {"lines": [cells], "outlineC": "#F067F0", "width": 0.4, **more}


@pytest.mark.parametrize(
    ("constraints", "rules"),
    [
        ({"antiking": False, "sandwichsum": [], "negative": [], "disabledlogic": ["aic"]}, []),
        (
            {"littlekillersum": [{"cell": "R0C2", "direction": "DR", "value": 4}]},
            ["little-killer 4 r1c3 r2c4"],
        ),
        ({"whispers": [{"lines": [PAIR]}]}, ["whisper 2 r1c1 r1c2"]),
        ({"lockout": [{"lines": [LINE]}]}, ["lockout 2 r1c1 r1c2 r2c3"]),
        ({"renban": [{"lines": [LOOP]}]}, ["renban r1c1 r1c2 r2c2"]),
        ({"palindrome": [{"lines": [[*LOOP, "R2C1"]]}]}, ["clone r1c1 r1c2 / r2c1 r1c1"]),
        (
            {"arrow": [{"cells": ["R1C1"], "lines": [LINE, ["R1C2", "R2C2"], ["R1C1", "R2C1"]]}]},
            ["arrow r1c1 r1c2 r2c3", "arrow r1c1 r1c2 r2c2", "arrow r1c1 r2c1"],
        ),
        (
            {"arrow": [{"cells": PAIR, "lines": []}]},
            ["draw circle none outline grey size 1.8x0.8 between r1c1 r1c2"],
        ),
        (
            {"nonconsecutive": True, "ratio": [{"cells": PAIR}]},
            ["double r1c1 r1c2", "all-white-dots"],
        ),
        ({"prime": [{"cell": "R1C1"}]}, ["allow 2,3 r1c1"]),
        ({"metadata": {"antiknight": True}, "successMessage": "Yes!"}, ["anti-knight"]),
        (
            {"renban": [{"lines": [LINE]}], "line": [line(isNewConstraint=True)]},
            ["renban r1c1 r1c2 r2c3"],
        ),
        ({"line": [line(fromConstraint="Renban")]}, ["draw line f067f0 size 0.2 r1c1 r1c2 r2c3"]),
        (
            {"text": [{"cells": ["R0C1"], "value": 7, "fontC": "rgba(1, 2, 3, 0.5)", "size": 1}]},
            ['draw text "7" 01020380 size 0.5 r0c1'],
        ),
        (
            {"cells": [{"c": "#FF0"}, {"c": 2}, {"c": "#ffff00", "cArray": ["#ffff00", "#000"]}]},
            [
                "draw shade ffff00 r1c1 r1c3",
                "draw shade ffa0a0 r1c2",
                "draw square black size 0.7 r1c3",
            ],
        ),
    ],
)
def test_what_comes_down_to_our_rules(constraints, rules):
    found = single(fpuzzles(4, **constraints))
    assert [each for each in rules_of(found.session.puzzle) if "silver" not in each] == rules
    assert found.warnings == ()


def test_negative_ratios_are_those_that_dots_show(all_grids):
    dots = [{"cells": PAIR, "value": "3"}, {"cells": ["R3C3", "R3C4"], "value": "3"}]
    puzzle = puzzle_in(fpuzzles(4, ratio=dots, negative=["ratio"]))

    def pairs_of_1_and_3(grid):
        pairs = [((r, c), (r, c + 1)) for r in range(4) for c in range(3)]
        pairs += [(a[::-1], b[::-1]) for a, b in pairs]
        return {(a, b) for a, b in pairs if {grid[a], grid[b]} == {1, 3}}

    expected = [pairs_of_1_and_3(g) == {((0, 0), (0, 1)), ((2, 2), (2, 3))} for g in all_grids]
    assert puzzle.accepts(all_grids).tolist() == expected
    lone = puzzle_in(fpuzzles(4, ratio=dots[:1], negative=["ratio"]))
    assert not lone.rule("all-black-dots") and lone.rule("formula")


def test_a_box_indexer_points_at_its_own_place(all_grids):
    puzzle = puzzle_in(fpuzzles(4, boxindexer=[{"cells": ["R1C4"]}]))
    expected = [grid[:2, 2:].flat[grid[0, 3] - 1] == 2 for grid in all_grids]
    assert puzzle.accepts(all_grids).tolist() == expected and any(expected)


@pytest.mark.parametrize(
    ("constraints", "name", "rules"),
    [
        ({"somethingnew": True}, "somethingnew", []),
        ({"clockline": [line()], "line": [line(isNewConstraint=True)]}, "clockline", ["draw line"]),
        ({"entropicline": [line()], "line": [line(fromConstraint="E")]}, "entropic", ["draw line"]),
        ({"thermometer": [line(LOOP)]}, "thermometer", ["draw line"]),
        ({"cells": NO_BOXES, "regionsumline": [line()]}, "regionsumline", []),
        ({"cells": NO_BOXES, "disjointgroups": True}, "disjointgroups", []),
        ({"cells": [{"value": "A", "given": True}]}, "the given 'A'", ["draw text"]),
        # Without its exception, the negative constraint would be too strict.
        ({"xv": [{"cells": PAIR}], "negative": ["xv"]}, "negative 'xv'", []),
        (
            {"ratio": [{"cells": PAIR, "value": "?"}], "nonconsecutive": True},
            "negative 'difference'",
            ["draw circle"],
        ),
    ],
)
def test_a_rule_that_we_lack_is_named_and_stays_in_the_note(constraints, name, rules):
    found = single(fpuzzles(4, **constraints))
    puzzle = found.session.puzzle
    assert name in found.left_out[0] and name in found.warnings[0] and name in puzzle.about.note
    assert [rule.kind.name for rule in puzzle.rules] == rules


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ({"fogofwar": ["R1C1"]}, "fog"),
        ({"negative": ["foglight"]}, "fog"),
        ({"cage": [{"cells": PAIR, "value": "FOGLIGHT"}]}, "fog"),
        ({"metadata": {"bgimage": "a.png"}}, "bgimage"),
        ({"circle": [{"cells": ["R9C9"]}]}, "beyond the margins"),
        ({"solution": [1, 2]}, "another size"),
        ({"solution": SOLUTION, "cells": [{"value": 2, "given": True}]}, "disagrees"),
    ],
)
def test_whatever_else_is_left_out_is_named(parts, name):
    (sentence,) = single(fpuzzles(4, **parts)).left_out
    assert name in sentence


def test_a_clue_that_is_no_number_is_shown():
    found = single(fpuzzles(killercage=[{"cells": PAIR, "value": "<9"}]))
    cage, label = found.session.puzzle.rules
    assert (cage.text, label.drawing.text, found.left_out) == ("cage r1c1 r1c2", "<9", ())
    assert "'<9'" in found.warnings[0]


def test_the_authors_text_may_stand_in_metadata_or_in_cages():
    about = puzzle_in(FAULTS / "metadata.fpuzzles").about
    assert (about.title, about.author, about.note) == ("T", "A", "Normal rules")
    texts = ["title: T", "rules: One\nTwo", "msgcorrect: Yes", "solution: 1234341221434321"]
    found = single(fpuzzles(4, cage=[{"cells": PAIR, "value": each} for each in texts]))
    puzzle = found.session.puzzle
    assert (puzzle.about.title, puzzle.about.note, puzzle.rules) == ("T", "One\nTwo", ())
    assert (list(puzzle.about.solution), found.left_out) == (SOLUTION, ())


@pytest.mark.parametrize("name", ["disjoint-own-regions-givens", "all-dots-with-difference-2"])
def test_a_files_own_solution_solves_it(name):
    path = FAULTS / f"{name}.fpuzzles"
    found = single(path)
    solved = mp.solve(found.session.puzzle).grid.ravel().tolist()
    assert (solved, found.left_out) == (json.loads(path.read_bytes())["solution"], ())


def test_the_solution_is_compared_with_the_rules(monkeypatch):
    assert "solution breaks" in single(FAULTS / "solution-disagrees.fpuzzles").warnings[0]
    (warning,) = single(fpuzzles(4, solution=SOLUTION)).warnings
    assert "leave the puzzle open" in warning
    (warning,) = single(fpuzzles(4, solution=[".", *SOLUTION[1:]])).warnings
    assert "leaves cells empty" in warning
    monkeypatch.setattr(first_solutions, "SECONDS", 0)
    (warning,) = single(fpuzzles(4, solution=SOLUTION)).warnings
    assert "not known" in warning


def test_a_filled_grid_is_the_solution_and_a_list_of_givens_is_none():
    cells = [{"value": value} for value in SOLUTION]
    assert list(puzzle_in(fpuzzles(4, cells)).about.solution) == SOLUTION
    found = single(fpuzzles(4, [{"value": 1, "given": True}], solution=[1] + [0] * 15))
    assert (found.session.puzzle.about.solution, found.warnings) == ((), ())


def test_the_digits_are_those_in_use():
    found = single(FAULTS / "given-zero.fpuzzles")
    assert found.session.puzzle.to_rows()[0] == [0, 3, None, None] and "0-3" in found.warnings[0]
    doubled = puzzle_in(fpuzzles(4, solution=[2 * each for each in SOLUTION]))
    assert rules_of(doubled) == ["values 2,4,6,8"]
    five = puzzle_in(fpuzzles(4, solution=[5, *SOLUTION[1:]]))
    assert (five.type_name, str(five.domain)) == ("custom", "1-5")
    assert puzzle_in(fpuzzles(4, [{"value": 0, "given": False}] * 16)) == mp.Sudoku(4)


def test_odd_regions_open_as_custom():
    puzzle = puzzle_in(fpuzzles(4, [{"region": int(each)} for each in "0011000022333333"]))
    assert (puzzle.type_name, str(puzzle.domain)) == ("custom", "1-4")
    assert mp.count(puzzle, limit=None).count == 576  # only the pairs bind, and they lie in rows


def test_a_frame_around_a_sudoku_is_holes_unless_a_rule_reaches_into_it():
    cells = [{"region": int(each)} for each in "99999" + "90011" * 2 + "92233" * 2]
    puzzle = puzzle_in(fpuzzles(5, cells))
    assert (puzzle.playable_count, mp.count(puzzle, limit=None).count) == (16, 288)
    puzzle = puzzle_in(fpuzzles(5, cells, difference=[{"cells": ["R2C1", "R2C2"]}]))
    assert (puzzle.playable_count, mp.count(puzzle, limit=None).count) == (17, 2 * 288)


@pytest.mark.parametrize(
    "text",
    [
        fpuzzles(cells=[{"value": 10}]),
        fpuzzles(killercage=[{"cells": ["R1C10"], "value": "3"}]),
        fpuzzles(sandwichsum=[{"cell": "R2C2", "value": "3"}]),
        fpuzzles(thermometer=7),
        fpuzzles(line=[7]),
        fpuzzles().replace('"size": 9', '"size": 4'),
    ],
)
def test_damage_is_refused(text):
    with pytest.raises(mp.PuzzleError):
        puzzle_in(text)


def test_published_puzzles_open_whole_and_their_solutions_are_judged_rightly(monkeypatch):
    monkeypatch.setattr(first_solutions, "first_solutions", lambda *_: None)
    files = [single(path) for path in sorted(shared_data.path("fpuzzles").glob("*.fpuzzles"))]
    assert sum(not found.left_out for found in files) >= 0.88 * len(files) > 0
    for found in files:
        puzzle = found.session.puzzle
        if (values := puzzle.about.solution) and None not in values:
            grid = [
                list(values[at : at + puzzle.size]) for at in range(0, len(values), puzzle.size)
            ]
            is_said_to_break = any("solution breaks" in each for each in found.warnings)
            assert checker.solves(puzzle.pins_only(), grid) != is_said_to_break, puzzle.about.title

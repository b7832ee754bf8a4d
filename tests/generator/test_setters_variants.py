from collections import Counter
from itertools import pairwise

import pytest

import matrixpuzzles as mp
from matrixpuzzles.generator import offer
from walking import only_solution, sound_walk


def made(size, level, variant=None, rules=(), kind="sudoku"):
    puzzle = mp.generate(kind, size, level, seed=1, variant=variant, rules=rules)
    assert sound_walk(puzzle, only_solution(puzzle)).level == level == puzzle.about.level
    return puzzle


@pytest.mark.parametrize("variant", ["thermo", "arrow"])
def test_lines_neither_meet_nor_cross(variant):
    lines = [rule.cells for rule in made(9, "medium", variant).rules]
    steps = [pair for line in lines for pair in pairwise(line)]
    assert len(lines) > 4
    assert max(Counter(cell for line in lines for cell in line).values()) == 1
    assert max(Counter((a[0] + b[0], a[1] + b[1]) for a, b in steps).values()) == 1
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in steps)


@pytest.mark.parametrize("variant", ["thermo", "arrow", "kropki", "sandwich"])
def test_no_clue_is_needless(variant):
    puzzle = made(6, "easy", variant)
    assert puzzle.rules
    for rule in puzzle.rules:
        fewer = puzzle.copy()
        fewer.remove_rule(rule)
        assert mp.hints(fewer).level != "easy"


@pytest.mark.parametrize(
    ("kind", "size", "variant", "rules"),
    [
        ("sudoku", 9, None, ["anti-knight", "diagonals"]),
        ("sudoku", 9, "thermo", ["windoku", "values 0-8"]),
        ("sudoku", 6, "kropki", ["all-dots"]),
        ("sudoku", 6, "killer", ["anti-king"]),
        ("latin-square", 6, None, ["non-consecutive"]),
    ],
)
def test_rules_without_cells(kind, size, variant, rules):
    puzzle = made(size, "easy", variant, rules, kind)
    assert {rule.text for rule in puzzle.rules} >= set(rules)


def test_a_magic_square_takes_rules_too():
    puzzle = mp.generate("magic-square", 4, seed=1, rules="pandiagonal")
    assert puzzle.rule("pandiagonal")
    only_solution(puzzle)


@pytest.mark.parametrize(
    ("kind", "size", "level", "rule", "message"),
    [
        ("sudoku", 4, None, "non-consecutive", "there is no 4×4 Sudoku that meets"),
        ("sudoku", 4, "expert", "anti-knight", "with these rules was found in 120 tries"),
        ("sudoku", 9, None, "odd r1c1", "only rules that name no cells"),
        ("kakuro", 9, None, "anti-king", "takes no rules"),
    ],
)
def test_rules_that_cannot_be_had(kind, size, level, rule, message):
    with pytest.raises(mp.PuzzleError, match=message):
        mp.generate(kind, size, level, seed=1, rules=[rule])


def test_the_search_for_a_board_ends(monkeypatch):
    monkeypatch.setattr(offer, "_FILLING_SECONDS", 0)
    cubes = ",".join(str(number**3) for number in range(1, 37))
    with pytest.raises(mp.PuzzleError, match="there may be none"):
        mp.generate("magic-square", 6, seed=1, rules=[f"values {cubes}"])

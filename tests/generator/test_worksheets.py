import json

import numpy as np
import pytest

import matrixpuzzles as mp
from matrixpuzzles.cli.main import main
from matrixpuzzles.generator.from_solution import Carve
from matrixpuzzles.generator.generate import Generate
from matrixpuzzles.generator.worksheet import Section, Worksheet
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.saved_types import save_type, saved_types
from matrixpuzzles.types.custom import Custom


def done(job):
    job.run()
    return job


def test_no_two_puzzles_of_a_sheet_are_the_same_even_across_its_parts():
    part = Section(Generate(mp.MagicSquare, 3, "expert").order, 12)
    made = done(Worksheet([part, part], 1, with_solutions=True)).made
    assert len({str(each.puzzle) for each in made}) == 24
    assert len({each.solution.board.tobytes() for each in made}) > 5
    for each in made:
        board, pinned = each.solution.board, each.puzzle.pinned
        assert {*board.sum(0), *board.sum(1), board.trace()} == {15}
        assert (board[pinned] == each.puzzle.board[pinned]).all()
    assert mp.generate("magic-square", 3, "expert", made[-1].seed) == made[-1].puzzle


def test_too_few_different_puzzles_are_refused_on_a_sheet_and_named_elsewhere(capsys, tmp_path):
    command = ["generate", "--type", "latin-square", "--size", "2", "--count", "9", "--seed", "1"]
    assert main([*command, "--output", str(tmp_path / "a.pdf")]) == 2
    assert "only 8 different" in capsys.readouterr().err and not (tmp_path / "a.pdf").exists()
    assert main([*command, "--json"]) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 9 and "come again" in printed.err


def test_lists_pair_up_into_sorts(capsys):
    command = ["generate", "--type", "sudoku,binary", "--level", "easy", "--count", "2", "--json"]
    assert main([*command, "--size", "4,6"]) == 0
    made = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(m["type"], len(m["grid"])) for m in made] == [("sudoku", 4)] * 2 + [("binary", 6)] * 2
    assert main([*command, "--size", "4,6,8"]) == main([*command, "--heading", "x"]) == 2


@pytest.mark.parametrize(
    ("name", "size", "rules", "level"),
    [
        ("sudoku", 6, ["thermo r1c1 r2c2 r3c3", "anti-king"], "easy"),
        ("sudoku", 9, [], "medium"),
        ("calcudoku", 4, [], "easy"),
        ("futoshiki", 4, [], "easy"),
        ("kakuro", 3, [], "easy"),
        ("hidoku", 4, [], "easy"),
        ("magic-square", 4, ["values 0-15"], "hard"),
        ("custom", 3, ["formula a + b = 2 * c for each row"], "easy"),
    ],
)
def test_a_solved_board_becomes_the_only_solution_of_a_puzzle(name, size, rules, level):
    blank = mp.new(name, size)
    for rule in rules:
        blank.add_rule(rule)
    solution = mp.solve(blank, seed=1).puzzle
    puzzle = done(Carve(solution, level, "rotational", seed=1)).puzzle
    assert mp.count(puzzle, limit=2).count == 1 and puzzle.vacant.any()
    assert (mp.solve(puzzle).puzzle.board == solution.board).all()
    assert set(solution.rules) <= set(puzzle.rules) and puzzle.about.level == level
    assert not puzzle.is_rated or mp.hints(puzzle).level == level
    assert (puzzle.pinned == np.rot90(puzzle.pinned, 2)).all()


@pytest.mark.parametrize(
    ("rule", "total"),
    [("total 60", 60), ("values 5..45 step 5", 75), ("values 0.2..1.8 step 0.2", 3)],
)
def test_a_magic_square_of_own_values_tells_its_true_sum(rule, total):
    puzzle = mp.generate("magic-square", 3, seed=1, rules=rule)
    rows = mp.solve(puzzle).puzzle.to_rows()
    assert {sum(row) for row in rows} == {total} and len({n for row in rows for n in row}) == 9
    assert f"add up to {total}." in puzzle.task() and mp.count(puzzle).count == 1


def test_values_too_many_for_logic_are_spared_by_sums_and_counts():
    rows = [[8000, 1000, 6000], [3000, 5000, 7000], [4000, 9000, 2000]]
    square = mp.from_rows(rows, "magic-square", rules=["values from 1-9000"])
    puzzle = done(Carve(square, seed=1)).puzzle
    assert puzzle.vacant.sum() >= 3 and mp.count(puzzle, limit=2).count == 1


def test_a_level_out_of_reach_gives_way_and_an_impossible_board_is_refused():
    square = mp.from_rows([[1, 2], [2, 1]], type="latin-square")
    assert done(Carve(square, "hard")).puzzle.about.level == "easy"
    with pytest.raises(mp.PuzzleError, match="no solution was found"):
        done(Carve(mp.from_rows([[1, None], [None, 2]], type="latin-square")))
    with pytest.raises(mp.PuzzleError, match="no cell was found"):
        done(Carve(mp.from_rows([[1, 2]], type="custom")))


def test_an_empty_custom_board_gives_a_different_puzzle_for_each_seed():
    board = Custom(3, 3)
    for rule in ("values any 1-4", "different each row", "different each column"):
        board.add_rule(rule)
    puzzles = [done(Carve(board, "easy", seed=seed)).puzzle for seed in range(4)]
    assert [mp.count(each).count for each in puzzles] == [1] * 4
    assert len({mp.solve(each).puzzle.board.tobytes() for each in puzzles}) == 4


def test_a_number_grid_is_a_puzzle_only_without_a_tie():
    single, tied = [[1, 5], [7, 2], [3, 4]], [[1, 5], [7, 2], [3, 2]]
    assert not done(Carve(mp.solve(mp.NumberGrid(single)).puzzle)).puzzle.is_solved
    with pytest.raises(mp.PuzzleError, match="just as good"):
        done(Carve(mp.solve(mp.NumberGrid(tied)).puzzle))


@pytest.mark.parametrize(
    ("wishes", "title"),
    [
        ({"type": "magic-square"}, "Easy magic square 4×4"),
        ({"type": "latin-square"}, "Easy Latin square 4×4"),
        ({"type": "binary", "variant": "distinct-lines"}, "Easy distinct-lines binary puzzle 4×4"),
        ({"type": "sudoku", "variant": "killer"}, "Easy Killer Sudoku 4×4"),
        ({"type": "number-grid", "level": None}, "Number grid 4×4"),
    ],
)
def test_in_a_title_only_proper_names_keep_their_capital(wishes, title):
    assert mp.generate(**{"size": 4, "level": "easy", "seed": 1, **wishes}).about.title == title


def saved_rings():
    board = Custom(3, 4).with_holes(np.arange(12).reshape(3, 4) == 5)
    for rule in ("values any 1-4", "different each row", "different each column"):
        board.add_rule(rule)
    board.about = About(note="Mind the gap.")
    return save_type(board, "My Rings")


def test_a_saved_type_is_generated_by_the_command_and_again_from_its_seed(capsys):
    template = saved_rings().template()
    words = "generate --type my-rings,sudoku --size 3x4,4 --level easy --count 2 --json"
    assert main(words.split()) == 0
    first, second, *sudokus = map(json.loads, capsys.readouterr().out.splitlines())
    assert [each["type"] for each in sudokus] == ["sudoku"] * 2 and first["grid"] != second["grid"]
    puzzle = mp.generate("My Rings", seed=second["seed"])
    assert (puzzle.to_rows(), puzzle.rules) == (second["grid"], template.rules)
    assert puzzle.to_rows()[1][1] == "x" and puzzle.vacant.any()
    assert (mp.count(puzzle).count, mp.hints(puzzle).level) == (1, "easy")
    about = puzzle.about
    assert (about.title, about.note_for_players) == ("Easy My Rings 3×4", "Mind the gap.")
    assert main(["generate", "--type", "My, Rings"]) == 0


def test_what_a_saved_type_cannot_give_is_refused():
    saved_rings()
    with pytest.raises(mp.PuzzleError, match="its holes are cut for 3×4"):
        mp.generate("My Rings", 5)
    with pytest.raises(mp.PuzzleError, match="no expert 3×4 puzzle was found"):
        mp.generate("My Rings", level="expert", seed=1)
    save_type(mp.load("star-battle"), "Stars", keep_regions=False)
    with pytest.raises(mp.PuzzleError, match="regions are still to be painted"):
        mp.generate("Stars")


def test_a_saved_type_is_read_once_however_much_is_asked_of_it():
    saved_rings()
    (listed,) = saved_types()
    listed.path.unlink()
    listed.template().pin(0, 0, 1)
    assert listed.is_complete and not listed.is_resizable and not listed.template().pinned.any()

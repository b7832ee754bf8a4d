"""Every technique can be read about, and asked for."""

import json

import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.cli.main import main
from matrixpuzzles.generator.generate import Generate
from matrixpuzzles.generator.shuffled_example import _starts
from matrixpuzzles.logic.deduction import easiest_step
from matrixpuzzles.logic.lessons import lesson_named, lessons
from matrixpuzzles.logic.masks.backtracking import after_easy_steps
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.logic.technique import LADDER
from matrixpuzzles.types.catalog import puzzle_type
from walking import outcome


@pytest.mark.parametrize("lesson", lessons().values(), ids=lambda each: each.name)
def test_it_is_explained_and_shown(lesson):
    assert lesson.about.endswith(".")
    step = lesson.shown.step
    assert step.kind is Kind.DEDUCTION
    forms = [form.name for rung in lesson.rungs if rung.name == lesson.name for form in rung.forms]
    assert step.technique in (lesson.name, *forms)
    assert lesson_named(lesson.name.upper()) is lesson


def test_no_step_of_an_example_has_a_name_without_a_page():
    for rung in LADDER:
        step = next(filter(None, rung.find(rung.example.position())))
        assert rung.signed(step).technique in lessons()


@pytest.mark.parametrize("name", ["Locked candidates (claiming)", "Hidden quad"])
def test_a_puzzle_needs_the_technique_that_was_asked_for(name):
    puzzle = mp.generate("sudoku", technique=name, seed=1)
    hints = mp.hints(puzzle)
    assert hints.solved
    assert name in [step.technique for step in hints.steps]
    assert puzzle.about.level == hints.level == lessons()[name].level
    solution = mp.solve(puzzle).puzzle
    assert checker.is_sudoku(solution.to_rows())
    assert mp.count(puzzle, limit=2).count == 1


def test_each_start_needs_its_technique():
    """One of each, by the hints' own order, with the easy steps taken in bulk."""
    for name, (start, *_) in _starts().items():
        position, used = start.position(), None
        while used != name:
            position = outcome(after_easy_steps(position))
            step = outcome(easiest_step(position))
            assert step and position.open, name
            position, used = position.after(step), step.technique


def test_the_board_is_as_large_as_the_technique_needs():
    job = Generate(puzzle_type("skyscrapers"), technique="Orders of a long line")
    assert job.order.shape == (6, 6)


def test_the_command_takes_the_variant_from_the_technique(capsys):
    words = ["generate", "--type", "sudoku", "--size", "6", "--seed", "1", "--json", "--technique"]
    assert main([*words, "sum-combinations"]) == 0
    puzzle = mp.loads(json.dumps(json.loads(capsys.readouterr().out)["puzzle"]))
    assert "Sum combinations" in [step.technique for step in mp.hints(puzzle).steps]


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("sudoku", {"technique": "x-wong"}, "did you mean .X-wing"),
        ("sudoku", {"technique": "X-wing", "level": "easy"}, "is at least hard, not easy"),
        ("sudoku", {"technique": "Crossing runs"}, "it belongs to kakuro puzzles"),
        ("calcudoku", {"technique": "Cage of one cell"}, "cannot be made: every cage"),
        ("sudoku", {"technique": 3}, "a name"),
    ],
)
def test_what_cannot_be_had_is_refused(kind, options, words):
    with pytest.raises(mp.PuzzleError, match=words):
        mp.generate(kind, seed=1, **options)


def test_a_search_that_fails_says_so(monkeypatch):
    monkeypatch.setattr("matrixpuzzles.generator.generate._TRIES_AT_A_TECHNIQUE", 3)
    with pytest.raises(mp.PuzzleError, match=r"that needs .Naked single. was found in 3 tries"):
        mp.generate("sudoku", 4, technique="Naked single", seed=1)
    with pytest.raises(TimeoutError):
        mp.generate("sudoku", technique="Jellyfish", seed=1, time_limit=0.001)

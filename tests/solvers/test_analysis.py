from collections import Counter
from random import Random

import pytest

import matrixpuzzles as mp
from matrixpuzzles.model.cells import cells_in
from matrixpuzzles.search import analysis
from matrixpuzzles.search.analysis import (
    Prospects,
    Redundancy,
    SolutionSurvey,
    TrueCandidates,
    Uniqueness,
)
from random_puzzles import as_rows, brute_force, random_puzzle, random_sudoku


def finished(job):
    job.run()
    return job


def examples(count):
    return [random_puzzle(random_sudoku, Random(seed)) for seed in range(count)]


def test_a_survey_tells_the_four_standings_apart():
    square = mp.MagicSquare(3)
    assert SolutionSurvey(square).findings.text == "not known yet"
    assert finished(SolutionSurvey(square, limit=5)).findings.text == "at least 5 solutions"
    square.pin(0, 0, 8)
    square.pin(0, 1, 1)
    assert finished(SolutionSurvey(square)).findings.standing is Uniqueness.UNIQUE
    square.pin(2, 2, 4)
    square.set(1, 1, 5)
    findings = finished(SolutionSurvey(square)).findings
    assert (findings.text, findings.entries_fit) == ("no solution", None)


def test_a_survey_keeps_the_solutions():
    for puzzle, boards in examples(30):
        findings = finished(SolutionSurvey(puzzle, limit=1000)).findings
        assert findings.complete and as_rows(findings.solutions) == brute_force(puzzle, boards)


@pytest.mark.parametrize("limit", [2, 100])
def test_wrong_entries_are_told_from_entries_that_only_clash_together(limit):
    square = mp.MagicSquare(3)
    square.set(0, 0, 8)
    assert finished(SolutionSurvey(square, limit)).findings.entries_fit
    square.set(2, 2, 4)
    findings = finished(SolutionSurvey(square, limit)).findings
    assert (findings.entries_fit, findings.wrong_entries) == (False, ())
    square.set(0, 2, 1)
    assert finished(SolutionSurvey(square, limit)).findings.wrong_entries == ((0, 2),)


@pytest.mark.parametrize("listed_first", [2, 200])
def test_true_candidates_are_those_of_the_solutions(listed_first, monkeypatch):
    monkeypatch.setattr(analysis.candidates, "_FIRST_SOLUTIONS", listed_first)
    for puzzle, boards in examples(15):
        job, solutions = finished(TrueCandidates(puzzle)), brute_force(puzzle, boards)
        cells = cells_in(~puzzle.pinned)
        assert job.possible == {(r, c): {each[r][c] for each in solutions} for r, c in cells}
        assert job.settled == set(cells)


@pytest.mark.parametrize("by_asking", [False, True])
def test_prospects_are_true_after_every_slice_and_count_what_is_few(by_asking, monkeypatch):
    if by_asking:
        monkeypatch.setattr(analysis.candidates, "covering_solutions", lambda _: None)
        monkeypatch.setattr(analysis.candidates, "_FIRST_SOLUTIONS", 2)
        monkeypatch.setattr(analysis.prospects, "_MOST_LISTED", 1)
    doubts = counted = 0
    for puzzle, boards in examples(8):
        job, solutions = Prospects(puzzle), brute_force(puzzle, boards)
        truth = {(r, c): Counter(each[r][c] for each in solutions) for r, c in job.possible}
        while not job.done:
            job.step()
            for cell, each in job.by_cell.items():
                assert {*each.seen} <= truth[cell].keys() <= {*each.seen, *each.doubtful}
                assert each.counts.items() <= truth[cell].items()
                doubts += len(each.doubtful)
        for cell, each in job.by_cell.items():
            assert not each.doubtful and each.is_forced == (len(truth[cell]) == 1)
            wanted = {value for value, count in truth[cell].items() if count <= 9 or not by_asking}
            assert len(solutions) == 1 or each.counts.keys() == wanted
            counted += len(each.counts)
    assert doubts and counted


def test_a_value_that_repeats_a_pin_is_never_in_doubt():
    sudoku = mp.Sudoku(4)
    sudoku.pin(0, 0, 3)
    job = Prospects(sudoku)
    assert job.doubtful((3, 3)) == [1, 2, 3, 4]
    job.step()
    assert 3 not in job.doubtful((0, 3))


def test_redundant_clues_change_no_solution():
    for puzzle, boards in examples(25):
        job, solutions = finished(Redundancy(puzzle)), brute_force(puzzle, boards)
        assert not job.undecided
        for clue in (*job.redundant, *job.needed):
            looser = puzzle.copy()
            looser.unpin(*clue) if isinstance(clue, tuple) else looser.remove_rule(clue)
            assert (brute_force(looser, boards) == solutions) == (clue in job.redundant)


def test_a_number_grid_is_refused():
    with pytest.raises(mp.PuzzleError):
        SolutionSurvey(mp.NumberGrid([[1]]))

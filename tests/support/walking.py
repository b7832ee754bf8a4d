"""Shared by the tests of hints, the generator and the stored puzzles."""

import checker
import matrixpuzzles as mp
from matrixpuzzles.generator.generate import Generate
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.search.counting import Count


def ran(job):
    job.run()
    return job


def outcome(work):
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def generated(puzzle_type, *options, seed=1):
    return ran(Generate(puzzle_type, *options, seed=seed)).puzzle


def hint(session):
    return ran(Hint(session.puzzle, session.notes, seconds=60)).found


def sudoku(line):
    puzzle = mp.Sudoku(round(len(line) ** 0.5))
    for index, digit in enumerate(line):
        if digit not in ".0":
            puzzle.pin(*divmod(index, puzzle.size), int(digit))
    return puzzle


def only_solution(puzzle):
    """By the solvers, which share no code with the hints."""
    stacks = []
    count = ran(Count(puzzle, limit=2, on_solutions=lambda boards: stacks.append(boards.copy())))
    assert count.count == 1
    assert checker.solves(puzzle, puzzle.with_board(stacks[0][0]).grid)
    return stacks[0][0]


def sound_walk(puzzle, solution, **options):
    """A walkthrough, each step of which is held to the solution."""
    walk = ran(Walkthrough(puzzle, **options))
    for step in walk.steps:
        assert step.look
        assert step.text.endswith(".")
        assert all(solution[cell] == value for cell, value in step.place), step.text
        assert all(solution[cell] != value for cell, value in step.remove), step.text
    return walk

"""A hint follows from what its player can see: the values, and the pencil marks."""

import random

import pytest

import matrixpuzzles as mp
from matrixpuzzles.library import locate
from matrixpuzzles.logic import play
from matrixpuzzles.logic.hints import Hint
from matrixpuzzles.logic.step import Candidate, Kind, Step
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Session
from walking import ran


def seen_in(puzzle, notes):
    """The candidates that one reads off a picture of the board."""
    unmarked = play.candidates(puzzle, {})
    picture = {
        cell: Note(centre=note.centre, ruled_out=unmarked.get(cell, ()))
        for cell, note in notes.items()
    }
    return {(cell, v) for cell, values in play.candidates(puzzle, picture).items() for v in values}


def meddle(session, chance):
    """As a player may: wipe a cell's marks, jot some down, undo, or save and come back."""
    deed = chance.choice(["wipe", "jot", "undo", "reload", "rest", "rest"])
    if deed == "undo":
        session.undo()
    with session.edit("Pencil mark") as draft:
        if deed == "wipe" and draft.notes:
            cell = chance.choice(sorted(draft.notes))
            draft.notes[cell] = Note(ruled_out=draft.notes[cell].ruled_out)  # as version 1 left it
        elif deed == "jot":
            cell, values = chance.choice(sorted(play.candidates(draft.puzzle, {}).items()))
            draft.notes[cell] = Note(corner=values[:1], centre=values[1:3])
    return decode(encode(session)) if deed == "reload" else session


@pytest.mark.parametrize("is_automatic", [False, True])
@pytest.mark.parametrize("name", ["killer-medium", "cryptosum-classic", "futoshiki-medium"])
def test_no_hint_leans_on_a_removal_that_cannot_be_seen(name, is_automatic):
    session, chance, earlier, removals = Session(mp.load(locate(name))), random.Random(1), None, 0
    for _ in range(12):
        puzzle, notes = session.puzzle, session.notes
        notes = play.with_automatic_marks(puzzle, notes) if is_automatic else notes
        job = ran(Hint(puzzle, notes, seconds=float("inf"), earlier=earlier))
        step, earlier, solution = job.found, job.judgement, job.judgement.solution
        if step.kind is Kind.DEDUCTION:
            assumed = job._position.layout.candidates(job._position.open)
            assert seen_in(puzzle, notes) <= set(assumed)
        play.apply(session, step, play.notes_left(step, puzzle, notes, solution))
        for cell, value in (each for each in step.remove if session.puzzle.vacant[each.cell]):
            marks, removals = session.notes[cell].centre, removals + 1
            assert solution.board[cell] in marks and value not in marks
        if session.puzzle.is_full:
            break
        session = meddle(session, chance)
    assert removals


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((), (1, 2, 3)),
        ((1, 2, 4), (1, 2)),
        ((1, 2), (1, 2)),
        ((3, 4), (1, 2, 3)),
        ((4,), (1, 2, 3)),
    ],
)
def test_a_players_marks_stay_unless_they_would_mislead(before, after):
    puzzle, solution = mp.Sudoku(4), mp.Sudoku(4)
    solution.set(0, 0, 1)
    step = Step("", "", "", remove=(Candidate((0, 0), 4),))
    left = play.notes_left(step, puzzle, {(0, 0): Note((2, 4), before, 5)}, solution)
    assert left == {(0, 0): Note((2,), after, 5, ruled_out=(4,))}


def test_automatic_marks_heed_each_total_but_do_not_combine_them():
    puzzle = mp.Sudoku(9)
    for rule in ("cage 3 r1c1 r1c2", "cage 10 r1c3 r1c4", "cage 17 r5c5 r5c6"):
        puzzle.add_rule(rule)
    puzzle.set(4, 4, 1)
    marks = play.automatic_marks(puzzle, {})
    assert (marks[0, 0], marks[0, 2]) == ((1, 2), (1, 2, 3, 4, 6, 7, 8, 9))
    assert marks[4, 5] == (2, 3, 4, 5, 6, 7, 8, 9)  # a broken cage says nothing

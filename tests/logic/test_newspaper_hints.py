"""Hints for the newspaper types: true, and in their own words."""

import json
from random import Random

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
import shared_data
from matrixpuzzles.logic import play
from matrixpuzzles.logic.deduction import LEVELS, easiest_steps
from matrixpuzzles.logic.hints import Walkthrough
from matrixpuzzles.logic.masks.backtracking import after_easy_steps, solutions
from matrixpuzzles.logic.masks.layout import Layout
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.logic.technique import LADDER
from matrixpuzzles.model.cells import cells_in
from matrixpuzzles.search.counting import Count
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.session import Session
from walking import hint, outcome, ran, sound_walk

SMALL = {
    "latin-square": 4,
    "calcudoku": 5,
    "futoshiki": 5,
    "skyscrapers": 5,
    "kakuro": 6,
    "suguru": 5,
    "hidoku": 4,
    "binary": 6,
}
MOST_SOLUTIONS = 200


def sample(name):
    folder = shared_data.path("types")
    solution = json.loads((folder / "answers.json").read_text())[name]["solution"]
    rows = [[value if isinstance(value, int) else mp.EMPTY for value in row] for row in solution]
    return mp.load(folder / name), np.array(rows)


def all_solutions(puzzle):
    """By the solvers, which share no code with the hints. None if there are too many."""
    stacks = []
    count = Count(puzzle, limit=MOST_SOLUTIONS, on_solutions=lambda b: stacks.append(b.copy()))
    return np.concatenate(stacks) if ran(count).complete and stacks else None


def loosened(puzzle, rng, losses=6):
    """The puzzle with all its solutions, after each of some pins or clues is taken away."""
    for _ in range(losses):
        fewer, clues = puzzle.copy(), [rule for rule in puzzle.rules if rule.indices.size]
        lost = rng.choice([*clues, *cells_in(puzzle.pinned)])
        fewer.remove_rule(lost) if lost in clues else fewer.set(*lost, None)
        if (boards := all_solutions(fewer)) is not None:
            puzzle = fewer
            yield puzzle, boards


def start_of(puzzle, unique=False):
    layout = Layout.of(puzzle)
    return Position.empty(layout, unique=unique).placing(layout.nodes_on(puzzle.board))


def hold_to(puzzle, boards):
    """No technique contradicts a solution, at the start or where the easy ones are stuck."""
    assert checker.solves(puzzle, puzzle.with_board(boards[-1]).grid)
    start = by_steps = start_of(puzzle, unique=len(boards) == 1)
    found = outcome(solutions(start, MOST_SOLUTIONS + 1, 10**9))
    assert sorted(found) == sorted(map(start.layout.nodes_on, boards))
    steps = []
    while easy := outcome(easiest_steps(by_steps, 0, LEVELS["easy"], 1)):
        by_steps, steps = by_steps.after(easy[0]), steps + easy
    assert not start.layout.eases_fully or outcome(after_easy_steps(start)).alive == by_steps.alive
    steps += [step for each in LADDER for at in (start, by_steps) for step in each.find(at) if step]
    for step in steps:
        assert step.place or step.remove, step.text
        assert all((boards[:, *cell] == value).all() for cell, value in step.place), step.text
        assert all((boards[:, *cell] != value).all() for cell, value in step.remove), step.text


@pytest.mark.parametrize("type_name", SMALL)
def test_with_several_solutions_every_step_holds_in_all(type_name):
    counts = []
    for seed in range(2):
        puzzle = mp.generate(type_name, size=SMALL[type_name], level="easy", seed=seed)
        for fewer, boards in loosened(puzzle, Random(seed)):
            hold_to(fewer, boards)
            counts.append(len(boards))
    assert max(counts) > 1


@pytest.mark.parametrize("seed", range(4))
def test_distinct_lines_on_a_binary_board(seed):
    rng, puzzle = Random(seed), mp.new("binary", (6, 6 + seed % 2 * 2))
    puzzle.add_rule("distinct-lines")
    full = mp.solve(puzzle, seed=seed).puzzle
    pins = np.array([rng.random() < 0.45 for _ in full.board.flat]).reshape(full.shape)
    cases = list(loosened(full.with_pins(pins), rng, losses=3))
    assert cases
    for fewer, boards in cases:
        hold_to(fewer, boards)


@pytest.mark.parametrize("type_name", [*sorted(SMALL.keys() - {"latin-square"}), "samurai"])
def test_logic_finishes_the_samples(type_name):
    paths = sorted(shared_data.path("types").glob(f"{type_name}-*"))
    walks = [sound_walk(*sample(path.name)) for path in paths if "31x46" not in path.name]
    assert all(walk.puzzle.is_solved for walk in walks)
    assert {"easy", "medium"} <= {walk.level for walk in walks}
    assert not any("the rule “" in step.text.lower() for walk in walks for step in walk.steps)


def board(type_name, rows, *rules):
    rules = "".join(f"{rule}\n" for rule in rules)
    return mp.loads(f"# type: {type_name}\n" + rows.replace("/", "\n") + f"\n{rules}")


EMPTY_4 = "/".join([". . . ."] * 4)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (
            ("kakuro", ". ./. .", "cage 17 r1c1:r1c2"),
            "In the 17 across from r1c1, two cells that add up to 17 are 8 and 9. "
            "So r1c1 and r1c2 can only be 8 or 9.",
        ),
        (
            ("calcudoku", EMPTY_4, "product 24 r1c1:r1c3"),
            "The 24× cage at r1c1 can only be 2×3×4. So r1c1, r1c2 and r1c3 cannot be 1.",
        ),
        (
            ("skyscrapers", EMPTY_4, "skyscraper 1 r4c1:r4c4"),
            "The 1 left of row 4 sees only the tallest tower. So r4c1 is 4.",
        ),
        (
            ("futoshiki", EMPTY_4, "less r1c1 r1c2", "less r1c2 r2c2", "less r2c2 r2c3"),
            "The signs from r1c1 to r2c3 make r1c1 < r1c2 < r2c2 < r2c3. "
            "So r1c1 is 1, r1c2 is 2, r2c2 is 3 and r2c3 is 4.",
        ),
        (
            ("binary", "1 1 . ./. . . ./. . . ./. . . ."),
            "r1c1 and r1c2 are two 1s in a row, and a third is not allowed. So r1c3 is 0.",
        ),
        (
            ("hidoku", "11 . . ./. . . ./. . 13 ./. . . ."),
            "12 must touch both 11 and 13, and r2c2 is the only such free cell. So r2c2 is 12.",
        ),
        (
            ("sudoku", EMPTY_4, "increasing r1c1 r1c2 r2c2"),
            "The thermometer from r1c1 makes r1c1 < r1c2 < r2c2. "
            "So r1c1 can only be 1 or 2; r1c2 can only be 2 or 3; r2c2 can only be 3 or 4.",
        ),
    ],
    ids=lambda each: each[0] if isinstance(each, tuple) else "",
)
def test_the_first_hint_is_in_the_words_of_its_clue(puzzle, text):
    assert hint(Session(board(*puzzle))).text == text


def test_a_suguru_speaks_of_touching_and_names_regions_by_their_place():
    texts = [step.text for step in sound_walk(*sample("suguru-27-8x8.txt")).steps]
    assert any(text.startswith("The region at r") and "of them touches" in text for text in texts)


@pytest.mark.parametrize("side", [6, 9])
def test_a_diagram_heeds_that_its_cells_differ(side):
    """Equal towers would let the first two cells be low. A table serves 6, and not 9."""
    puzzle = mp.new("latin-square", side)
    puzzle.add_rule(f"skyscraper 2 r1c1:r1c{side}")
    puzzle.pin(0, side - 1, side)
    assert hint(Session(puzzle)).place == (((0, 0), side - 1),)


@pytest.mark.parametrize(
    "name", ["hidoku-506-9x9.txt", "kakuro-281-6x6.txt", "skyscrapers-446-6x6.txt"]
)
def test_hints_one_by_one_are_the_walkthrough_even_across_reloads(name):
    puzzle, _ = sample(name)
    session = Session(puzzle)
    for expected in ran(Walkthrough(puzzle)).steps[:25]:
        step = hint(session)
        assert step == expected
        play.apply(session, step)
        session = decode(encode(session)) if step.remove else session


@pytest.mark.parametrize("type_name", SMALL)
def test_marks_hold_the_solution_and_a_wrong_entry_is_found(type_name):
    puzzle = mp.generate(type_name, size=SMALL[type_name], level="easy", seed=0)
    (solution,), marks = all_solutions(puzzle), play.candidates(puzzle, {})
    assert set(marks) == set(cells_in(puzzle.vacant))
    assert all(solution[cell] in values for cell, values in marks.items())
    cell, wrong = next((c, v) for c, values in marks.items() for v in values if v != solution[c])
    puzzle.set(*cell, wrong)
    step = hint(Session(puzzle))
    assert (step.kind, step.erase) == (Kind.MISTAKE, ((cell, wrong),))


def test_a_hidokus_marks_are_the_numbers_within_reach():
    marks = play.candidates(board("hidoku", "1 . . ./. . . 4"), {})
    assert (marks[0, 1], marks[1, 2]) == ((2, 6, 7, 8), (3, 5, 6, 7, 8))


def test_a_hidoku_of_15_by_15_gets_its_own_hints():
    snake = np.arange(1, 226).reshape(15, 15)
    snake[1::2] = snake[1::2, ::-1]
    puzzle = mp.new("hidoku", 15).with_board(snake).with_pins(snake % 4 == 1)
    assert "must touch" in hint(Session(puzzle)).text


def test_a_cage_of_one_cell_is_named_so():
    puzzle = mp.new("calcudoku", 4)
    puzzle.add_rule("sum 3 r1c1")
    assert hint(Session(puzzle)).technique == "Cage of one cell"


def test_a_route_ends_in_no_long_list_of_numbers():
    texts = (step.text for step in mp.hints(mp.load("hidoku-hard")).steps)
    ends = [text.partition("fewer places for")[2] for text in texts]
    assert any(ends) and not any("," in end for end in ends)

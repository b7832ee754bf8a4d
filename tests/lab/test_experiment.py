import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.cli.main import main
from matrixpuzzles.lab import journal
from matrixpuzzles.lab.experiment import Experiment
from matrixpuzzles.lab.instances import Pins, family_of
from matrixpuzzles.lab.plan import Plan
from matrixpuzzles.lab.trial import process_pool

GRIDS = Plan("number-grid", ("rotation",), (3, 5), runs=3, seed=7)


def instance(kind, size, pins, share=0.0, seed=0):
    return family_of(kind).instance(size, pins, share, np.random.default_rng(seed))


def finished(plan, folder=None, executor=None):
    experiment = Experiment(plan, folder, executor)
    experiment.run()
    return experiment.findings()


def kept(folder):
    return [json.loads(line) for line in (folder / "runs.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("size", [4, 6, 7, 9, 32])
def test_sudoku_instances_come_from_valid_and_varied_grids(size):
    grids = [instance(mp.Sudoku, size, Pins.SHARE, 1, seed).grid.tolist() for seed in range(3)]
    assert all(map(checker.is_sudoku, grids)) and grids[0] != grids[1]


def test_no_pattern_shows_in_a_sudoku_instance():
    strips = instance(mp.Sudoku, 16, Pins.SHARE, 1).board.reshape(-1, 4)
    assert len(set(map(frozenset, strips.tolist()))) > 50  # the pattern has 16 at most


def test_magic_pins_come_from_random_squares():
    assert checker.is_magic(instance(mp.MagicSquare, 10, Pins.SHARE, 1).grid.tolist())
    assert instance(mp.MagicSquare, 10, Pins.SHARE, 0.3).pinned.sum() == 30
    corners = {instance(mp.MagicSquare, 10, Pins.SHARE, 1, seed).get(0, 0) for seed in range(20)}
    assert len(corners) > 12


@pytest.mark.parametrize(
    ("kind", "size", "pins"),
    [
        (mp.MagicSquare, 5, Pins.ONE),
        (mp.MagicSquare, 10, Pins.BLOCK),
        (mp.Cryptosum, 2, Pins.NONE),
        (mp.Cryptosum, 8, Pins.NONE),
        (type("Outside", (mp.Sudoku,), {}), 6, Pins.SHARE),
    ],
)
def test_instances_can_be_solved(kind, size, pins):
    puzzle = instance(kind, size, pins, 0.5)
    assert checker.solves(puzzle, mp.solve(puzzle, seed=1).grid)


def test_sizes_double_from_the_first_that_suits():
    assert list(Plan("sudoku").checked().each_size()) == [4, 8, 16, 32, 64]
    assert list(Plan("magic-square").checked().each_size())[:3] == [5, 10, 20]
    assert next(Plan("magic-square", pins=Pins.BLOCK).checked().each_size()) == 10


def test_a_method_ends_where_most_runs_miss_but_not_at_the_first_size():
    series = finished(Plan("sudoku", runs=2, time_limit=1e-9)).series[0]
    assert [(row.size, row.completed, row.mean) for row in series.rows] == [
        (4, 0, None),
        (8, 0, None),
    ]
    assert "most runs missed" in series.ending and series.model is None


def test_a_method_that_refuses_a_size_ends_while_the_others_go_on():
    plan = Plan("magic-square", ("evolution", "balance"), (10, 300), 1, pins=Pins.BLOCK)
    evolution, balance = finished(plan).series
    assert (len(evolution.rows), len(balance.rows)) == (1, 2) and "62,500" in evolution.ending


def test_resuming_makes_only_the_missing_runs_even_after_a_crash(tmp_path):
    finished(GRIDS, tmp_path)
    before, file = kept(tmp_path), tmp_path / "runs.jsonl"
    file.write_bytes(file.read_bytes()[:-20])
    assert [row.runs for row in finished(GRIDS, tmp_path).rows] == [3, 3]
    lines = file.read_text().splitlines()
    assert [json.loads(line) for line in lines[:5]] == before[:5] and len(lines) == 7
    assert json.loads(lines[-1])["seed"] == before[-1]["seed"]


def test_runs_of_other_conditions_are_not_mixed_in(tmp_path):
    finished(GRIDS, tmp_path)
    with pytest.raises(mp.PuzzleError, match="made with seed 7"):
        Experiment(Plan("number-grid", seed=8), tmp_path)
    assert len(kept(tmp_path)) == 6


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, process_pool])
def test_any_executor_makes_the_same_runs(pool):
    with pool(1) as executor:
        rows = finished(GRIDS, executor=executor).rows
    assert [(row.size, row.completed, row.tested) for row in rows] == [(3, 3, 6), (5, 3, 120)]


def test_the_command_prints_json_and_writes_its_files(tmp_path, capsys):
    words = ["experiment", "--type", "number-grid", "--output", str(tmp_path), "--json"]
    assert main([*words, "--sizes", "5,10", "--runs", "3", "--predict", "99"]) == 0
    *sizes, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(each["size"], each["runs"], each["completed"]) for each in sizes] == [
        (5, 3, 3),
        (10, 3, 3),
    ]
    assert all(each["mean"] > 0 and each["ci95"] > 0 for each in sizes)
    assert last["model"]["predictions"][0]["size"] == 99
    table = list(csv.DictReader((tmp_path / "results.csv").read_text().splitlines()))
    assert [float(line["mean"]) for line in table] == [each["mean"] for each in sizes]
    assert "fitted to sizes 5 and 10" in (tmp_path / "results.md").read_text("utf-8")
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")

    assert main([*words, "--sizes", "5,10,20"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0]) == sizes[0]
    assert len(kept(tmp_path)) == 9


def test_the_exports_hold_the_prediction_the_settings_and_the_units(tmp_path, capsys, qapp):
    words = "experiment --type sudoku --method evolution --set crossover=off --sizes 4,6 --runs 2"
    folder = tmp_path / "runs.csv"  # a folder, whatever its suffix
    files = [f"--export={tmp_path / name}" for name in ("x.md", "x.csv", "x.png")]
    assert main([*words.split(), "--predict", "77", "--output", str(folder), *files]) == 0
    report = (tmp_path / "x.md").read_text("utf-8")
    assert report == (folder / "results.md").read_text("utf-8")
    for text in (report, capsys.readouterr().out):
        assert "Size 77 should take" in text
        assert re.search("Settings: .*crossover=off.*population=[0-9]+", text)
    table = csv.DictReader((tmp_path / "x.csv").read_text().splitlines())
    assert [line["time_unit"] for line in table] == ["seconds"] * 2
    assert (tmp_path / "x.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_offers_larger_sizes_for_an_old_folder_that_shows_no_growth(tmp_path, capsys):
    (tmp_path / "plan.json").write_text(
        '{"type": "magic-square", "methods": ["auto"], "sizes": [5, 10], "runs": 1, '
        '"time_limit": 60.0, "seed": 1, "pins": "one", "share": null, "settings": {}}'
    )
    run = {"method": "auto", "number": 0, "seed": 1, "completed": True, "tested": 9}
    lines = [json.dumps(run | {"size": size, "seconds": 0.01 / size}) for size in (5, 10)]
    (tmp_path / "runs.jsonl").write_text("\n".join(lines))
    words = ["experiment", "--type", "magic-square", "--output", str(tmp_path)]
    assert main([*words, "--predict", "5000", "--json"]) == 0
    out, err = capsys.readouterr()
    last = json.loads(out.splitlines()[-1])
    assert not last["model"]["shows_growth"] and last["model"]["predictions"][0]["at_least"]
    assert last["larger_sizes"] == [20, 40, 80] and "--sizes 5,10,20,40,80" in err
    assert len(kept(tmp_path)) == 2


@pytest.mark.parametrize("name", ["results.csv", "results.md", "plot.svg", "plan.json"])
def test_a_folder_with_a_file_of_the_users_own_is_refused(tmp_path, name):
    (tmp_path / name).write_text(own := '{"type": "holiday", "days": 7}')
    assert main(["experiment", "--type", "sudoku", "--sizes", "4", "--output", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == [own]


def test_two_experiments_of_one_second_get_a_folder_each():
    assert len({journal.fresh_folder(GRIDS) for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("sudoku --method balance", "no method 'balance'"),
        ("sudoku --sizes 4,128", "sizes are 4 to 100"),
        ("sudoku --share 120%", "0 to 100%"),
        ("sudoku --export plot.gif", "must end in"),
        ("sudoku --pins block", "not block"),
        ("sudoku --time-limit 0", "more than 0"),
        ("sudoku --set population=4", "none of the chosen methods"),
        ("magic-square --pins block --sizes 5", "order 10 or more"),
        ("magic-square --method evolution --pins block --sizes 300", "62,500"),
    ],
)
def test_the_command_refuses_a_bad_plan(words, cause, capsys):
    assert main(["experiment", "--type", *words.split()]) == 2
    assert cause in capsys.readouterr().err

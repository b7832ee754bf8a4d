"""Curves, and experiments that compare settings."""

import csv
import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

SOLVE = "solve sudoku-hard --method evolution --seed 1"
EXPERIMENT = "experiment --type sudoku --sizes 4 --runs 2 --seed 1 --output lab"


def table(name):
    return list(csv.DictReader(Path(name).read_text().splitlines()))


def test_a_curve_is_written_as_a_table_and_a_drawing(command):
    assert command(f"{SOLVE} --set selection=rank --curve c.csv --curve c.svg").status == 0
    rows = table("c.csv")
    assert [int(row["generation"]) for row in rows][:3] == [0, 1, 2] and rows[-1]["cost"] == "0"
    assert all(float(row["mean_cost"]) >= int(row["cost"]) for row in rows)
    assert all(0 <= float(row["diversity"]) <= 1 for row in rows)
    words = " ".join(ElementTree.parse("c.svg").getroot().itertext())
    assert "evolution, selection=rank, seed 1" in words and "diversity" in words


@pytest.mark.parametrize("puzzle", ["sudoku-easy", "magic-impossible", "--type sudoku --size 4"])
def test_any_search_has_a_curve(command, puzzle):
    assert command(f"solve {puzzle} --curve c.csv --curve c.svg").status in (0, 1)
    assert all(row["generation"] == "" for row in table("c.csv"))
    assert ElementTree.parse("c.svg").getroot().tag.endswith("svg")


def test_a_curve_of_unknown_kind_is_refused_before_the_search(command):
    outcome = command(f"{SOLVE} --curve c.txt")
    assert (outcome.status, outcome.out) == (2, "") and "must end in .csv" in outcome.err


def test_settings_meet_the_same_instances_and_more_can_be_added(command):
    words = f"{EXPERIMENT} --method evolution --set population=4 --vary selection=rank,ROULETTE"
    first = command(words)
    assert first.status == 0 and "At size 4, best first:" in first.out
    kept = Path("lab/runs.jsonl").read_text()
    more = command(f"{words},truncation --json")
    assert Path("lab/runs.jsonl").read_text().startswith(kept)
    runs = [json.loads(line) for line in Path("lab/runs.jsonl").read_text().splitlines()]
    assert len(runs) == 6 and len({run["seed"] for run in runs}) == 2
    settings = [each["settings"] for each in more.objects if "settings" in each]
    chosen = [(each["population"], each["selection"]) for each in settings]
    assert chosen == [(4, "rank"), (4, "roulette"), (4, "truncation")]
    assert table("lab/results.csv")[1]["method"] == "evolution selection=roulette"


def test_a_variant_that_never_finishes_tells_the_cost_left(command):
    idle = "evolution local-search=off crossover=off mutation-rate=0 restart=1000000"
    words = "experiment --type magic-square --sizes 9 --runs 1 --time-limit 0.3 --output lab"
    outcome = command(words, "--method", idle, "--method", "balance")
    assert "0 of 1 completed, unfinished at a mean cost of" in outcome.out
    assert float(table("lab/results.csv")[0]["cost_left"]) > 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--method", "exact", "--vary", "population=1,2"], "none of the chosen methods"),
        (["--method", "evolution", "--vary", "population=2,many"], "not 'many'"),
        (["--method", "evolution rank"], "NAME=VALUE"),
        (["--method", "evolution truncation=0.5"], "no effect without selection=truncation"),
        (["--method", "evolution", "--vary", f"restart={str([*range(1, 40)])[1:-1]}"], "up to 32"),
    ],
)
def test_a_comparison_that_makes_no_sense_is_refused(command, words, cause):
    outcome = command(EXPERIMENT, *words)
    assert outcome.status == 2 and cause in outcome.err and not Path("lab").exists()


def test_a_folder_of_the_first_release_is_carried_on(command):
    shutil.copytree(Path(__file__).parents[1] / "lab" / "first-release", "lab")
    kept = Path("lab/runs.jsonl").read_text()
    outcome = command("experiment --type sudoku --output lab --json")
    assert outcome.objects[0]["completed"] == 2 and Path("lab/runs.jsonl").read_text() == kept
    assert command("experiment --type sudoku --output lab --vary selection=rank").status == 0
    assert len(Path("lab/runs.jsonl").read_text().splitlines()) == 4

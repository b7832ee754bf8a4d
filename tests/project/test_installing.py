"""The product, and the worked example of docs/extending.md, installed outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import checker

ROOT = Path(__file__).parents[2]
FOLDERS = ("matrixpuzzles", "gui", "solvers", "puzzles", "docs")
PIP = (sys.executable, "-m", "pip")
OFFLINE = ("-q", "--no-deps", "--no-build-isolation", "--no-index")


def output_of(*words, folder, path):
    environment = os.environ | {"PYTHONPATH": str(path)}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    subprocess.run([*PIP, "wheel", *OFFLINE, "."], cwd=source, check=True)
    return next(source.glob("*.whl"))


def test_the_wheel_holds_every_file_inside_the_one_package(wheel):
    wanted = {
        Path(
            "matrixpuzzles", path.relative_to(ROOT / "matrixpuzzles" if top == FOLDERS[0] else ROOT)
        )
        for top in FOLDERS
        for path in (ROOT / top).rglob("*.*")
        if "__pycache__" not in path.parts
    }
    names = zipfile.ZipFile(wheel).namelist()
    assert {Path(name) for name in names if ".dist-info" not in name} == wanted


def test_the_wheel_runs_beside_a_users_own_gui_and_solvers(wheel, tmp_path):
    installed, folder = tmp_path / "installed", tmp_path / "homework"
    zipfile.ZipFile(wheel).extractall(installed)
    folder.mkdir()
    for name in ("gui", "solvers", "puzzles"):
        (folder / f"{name}.py").write_text("raise SystemExit('the wrong module was imported')")
    script = (
        "import matrixpuzzles as mp, matrixpuzzles.gui.window as window;"
        "print(window.__file__); print(mp.solve(mp.load('grid-relay')).status)"
    )
    where, status = output_of(
        sys.executable, "-c", script, folder=folder, path=installed
    ).splitlines()
    assert (Path(where).is_relative_to(installed), status) == (True, "solved")


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    source, installed = tmp_path_factory.mktemp("ladder"), tmp_path_factory.mktemp("installed")
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"`([\w.]+)`\n\n```\w+\n(.*?)```", page, re.DOTALL):
        (source / name).write_text(text, encoding="utf-8")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", installed, source], check=True)
    return installed


def test_the_example_solves_and_takes_part_in_an_experiment(example, tmp_path):
    def run(words, *more):
        command = [
            sys.executable,
            "-m",
            "matrixpuzzles",
            *words.split(),
            *more,
            "--seed",
            "1",
            "--json",
        ]
        lines = output_of(*command, folder=tmp_path, path=example).splitlines()
        return [json.loads(line) for line in lines]

    (result,) = run("solve --type ladder --size 3 --method shuffle", "--rule", "falls 1 r2c1:r2c3")
    assert checker.is_sudoku(result["grid"])
    assert [row[0] for row in result["grid"]] == [1, 2, 3]
    first, second, third = result["grid"][1]
    assert (first > second) + (second > third) == 1
    rows = run("experiment --type ladder --method shuffle --method exact --sizes 2,3 --runs 3")
    assert [row["completed"] for row in rows if "size" in row] == [3, 3, 3, 3]


def test_the_examples_commands_print_what_the_page_shows(example, tmp_path):
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    shown = dict(re.findall(r"^\$ matrixpuzzles (.*?)\n(.*?)```", page, re.DOTALL | re.MULTILINE))
    script = (
        "import shlex, sys; from matrixpuzzles.cli.main import main;"
        "sys.exit(max(main(shlex.split(line)) for line in sys.argv[1:]))"
    )
    printed = output_of(sys.executable, "-c", script, *shown, folder=tmp_path, path=example)
    assert len(shown) == 3 and printed == "".join(shown.values())


def test_the_examples_technique_gives_hints_and_can_be_asked_for(example, tmp_path):
    script = (
        "import matrixpuzzles as mp;"
        "puzzle = mp.generate('ladder', technique='rung of the ladder', seed=1);"
        "step = mp.hints(puzzle).steps[0]; print(step.technique); print(step.text)"
    )
    name, text = output_of(sys.executable, "-c", script, folder=tmp_path, path=example).splitlines()
    assert name == "Rung of the ladder"
    assert re.fullmatch(r"It grows from 1 downwards. So r(\d)c1 is \1.", text)


def test_the_example_shows_in_the_window(example, tmp_path):
    script = Path(__file__).with_name("window_probe.py").read_text(encoding="utf-8")
    seen = json.loads(output_of(sys.executable, "-c", script, folder=tmp_path, path=example))
    assert {"Falls", "Ladder 4", "shuffle", "LadderPainter", "Rung of the ladder"} <= set(seen)
    assert {"pictures/rule-falls.png", "pictures/type-ladder.png"} <= set(seen)

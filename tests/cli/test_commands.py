import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import checker
import matrixpuzzles as mp
from file_cases import CRYPTOSUM
from matrixpuzzles.cli.console import Console
from matrixpuzzles.cli.main import main

IN_ORDER = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16\n"


def test_the_block_in_a_square_of_order_200(command):
    block = [f"--pin=r{71 + i // 3}c{13 + i % 3}={i + 1}" for i in range(9)]
    outcome = command("solve --type magic-square --size 200 --seed 4 --json", *block)
    result = outcome.object
    assert (outcome.status, result["status"], result["cost"], result["seed"]) == (0, "solved", 0, 4)
    assert checker.is_magic(result["grid"])
    assert [row[12:15] for row in result["grid"][70:73]] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def test_a_full_square_is_impossible_unless_loose(command):
    assert command("solve - --type magic-square", stdin=IN_ORDER).status == 1
    outcome = command("solve - --type magic-square --loose --json", stdin=IN_ORDER)
    assert checker.is_magic(outcome.object["grid"])


def test_an_impossible_board_names_its_clash(command):
    outcome = command("solve --type magic-square --size 3 --pin r1c1=1 --json")
    assert (outcome.status, outcome.object["conflict"]) == (1, ["r1c1=1"])
    assert outcome.object["reason"]


def test_the_time_limit_leaves_the_best_board(command):
    words = "solve --type magic-square --size 60 --method anneal --time-limit 0 --json"
    outcome = command(words)
    assert (outcome.status, outcome.object["status"]) == (3, "stopped")
    assert outcome.object["cost"] > 0
    assert len(outcome.object["grid"]) == 60


def test_the_console_asks_for_a_file_and_stores_the_result(command):
    Path("sum.txt").write_text(CRYPTOSUM)
    outcome = command("solve", stdin="sum.txt\n")
    assert outcome.out.splitlines()[:5] == [
        "A=4 B=3 C=1 D=2 10",
        "E=9 F=5 G=6 H=8 28",
        "D=2 I=7 H=8 F=5 22",
        "B=3 C=1 I=7 A=4 15",
        "18 16 22 19 ?=21",
    ]
    assert "131,137" in outcome.out
    assert Path("sum.solution.txt").read_text() == outcome.out


@pytest.mark.parametrize(
    ("text", "unique", "same_answer"),
    [
        (CRYPTOSUM, True, True),
        ("A B 5\nB A 5\n5 5 ?", False, False),
        ("A B C 6\nB C A 6\nC A B 6\n6 6 6 ?", False, True),
    ],
)
def test_a_cryptosum_says_whether_its_answer_is_certain(command, text, unique, same_answer):
    result = command("solve - --json", stdin=text).object
    assert (result["unique"], result["same_answer"]) == (unique, same_answer)
    assert result["invalid"] == result["tested"] - 1


def test_a_number_grid_gives_both_choices(command):
    result = command("solve - --type number-grid --pin r1c3 --json", stdin="1 2 3\n4 9 x\n7 0.5 1")
    assert result.object["minimum"] == {"total": 7.5, "cells": ["r1c3", "r2c1", "r3c2"]}
    assert result.object["maximum"]["total"] == 19
    assert result.object["grid"][1] == [4, 9, None]


def test_a_saved_solution_checks_as_solved_and_counts_from_its_pins(command):
    command("solve --type sudoku --size 4 --pin r1c1=1 --output done.json")
    assert command("check done.json --json").object["solved"]
    assert command("count done.json --json").object == {"count": 72, "complete": True}


def test_check_names_what_is_broken(command):
    outcome = command("check --type sudoku --size 4 --pin r1c1=2 --pin r4c1=2 --json")
    assert (outcome.status, outcome.object["broken"]) == (1, ["Column 1 holds 2 in r1c1 and r4c1."])
    assert command("check --type sudoku --size 4").status == 0


@pytest.mark.parametrize(
    ("limit", "count", "complete"), [(3, 3, False), (8, 8, True), (9, 8, True)]
)
def test_count_says_when_the_limit_cut_it_short(command, limit, count, complete):
    outcome = command(f"count --type magic-square --size 3 --limit {limit} --output all.txt --json")
    assert (outcome.status, outcome.object) == (0, {"count": count, "complete": complete})
    grids = [
        str(each["grid"]) for each in command("check all.txt --json").objects if each["solved"]
    ]
    assert len(set(grids)) == count


def test_count_out_of_time(command):
    outcome = command("count --type sudoku --size 9 --time-limit 0 --json")
    assert (outcome.status, outcome.object["complete"]) == (3, False)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve missing.txt", "missing.txt: there is no such file or stored puzzle"),
        ("solve", "no puzzle was named"),
        ("solve .", "cannot read the file"),
        ("solve --size 4", "give it with --type"),
        ("solve --type sudoku --size 4 --pin 5", "'5' is not a cell"),
        ("solve --type sudoku --size 4 --pin r1c1=x", "as in r1c2=5"),
        ("solve --type sudoku --size 4 --pin r1c1=1 --pin r1c1=2", "pinned to 1 already"),
        ("solve --type sudoku --size 4 --method balance", "no method 'balance' for sudoku"),
        ("solve --type sudoku --size 4 --time-limit soon", "not a number of seconds"),
        ("solve --type sudoku --size 4 --output no/folder.txt", "cannot write the file"),
        ("solve --type magic-square --size 99999", "sizes are 1 to 5,200"),
        ("count --type number-grid --size 3", "cannot be counted"),
        ("slove this", "'slove' is not a command"),
    ],
)
def test_bad_input_exits_2_with_its_cause(command, words, message):
    outcome = command(words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_every_listed_name_can_be_used(command):
    for stored in command("library --json").objects:
        assert mp.load(stored["name"]).type_name == stored["type"]
    methods = {each["type"]: set(each["methods"]) for each in command("methods --json").objects}
    assert methods["magic-square"] >= {"auto", "exact", "evolution", "balance", "anneal", "beam"}
    assert methods["sudoku"] >= {"auto", "exact", "evolution", "backtracking"}
    assert methods["cryptosum"] >= {"auto", "exact", "evolution", "permutations"}
    assert methods["number-grid"] == {"auto", "exact", "rotation"}


def test_solving_loads_neither_qt_nor_rich():
    script = (
        "import sys; from matrixpuzzles.cli.main import main;"
        "main('solve --type magic-square --size 20 --json'.split());"
        "sys.exit(bool({'PySide6', 'rich', 'ortools'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one child")
def test_ctrl_c_prints_the_best_board():
    script = (
        "import sys; from matrixpuzzles.cli.main import main;"
        "from matrixpuzzles.cli.console import Console;"
        "Console.show = lambda *_: print('working', file=sys.stderr, flush=True);"
        "sys.exit(main('solve --type magic-square --size 300 --method anneal --json'.split()))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, "Traceback" in err) == (3, False)
    assert '"status":"stopped"' in out


@pytest.mark.parametrize(
    ("option", "message"),
    [("--pin r4c1=4", "line 1: pin 'r4c1=4'"), ("--method balance", "line 1: balance cannot")],
)
def test_a_puzzle_that_an_option_does_not_fit_spoils_no_other(command, option, message):
    text = "8 . .\n. . .\n. . .\nassociative\n\n" + ". . . . . . .\n" * 7
    outcome = command(f"solve - --type magic-square --json {option}", stdin=text)
    assert (outcome.status, outcome.object["status"], outcome.object["line"]) == (2, "solved", 6)
    assert message in outcome.err


@pytest.mark.parametrize(("words", "status"), [("solve sudoku-easy", 0), ("solve -", 2)])
def test_it_runs_without_a_console(monkeypatch, words, status):
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert main(words.split()) == status
    sys.stdout.close()
    sys.stderr.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one child")
def test_ctrl_c_during_the_first_imports_is_quiet():
    script = (
        "import signal, sys;"
        "sys.addaudithook(lambda event, arguments: event == 'import' and arguments[0] == 'numpy'"
        " and signal.raise_signal(signal.SIGINT));"
        "from matrixpuzzles.cli.main import main; sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", script, "library"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (3, b"", b"")


@pytest.mark.parametrize("kind", ["magic-square", "sudoku", "cryptosum", "number-grid"])
def test_many_puzzles_pass_from_command_to_command(command, kind):
    made = command(f"generate --type {kind} --size 4 --count 2 --seed 1").out
    grids = [each["grid"] for each in command("solve - --json", stdin=made).objects]
    checked = command(f"check - --type {kind} --json", stdin=command("solve -", stdin=made).out)
    assert len(grids) == 2
    assert (checked.status, [each["grid"] for each in checked.objects]) == (0, grids)


def test_a_pin_that_replaces_one_of_the_file_is_pointed_out(command):
    outcome = command("solve - --pin r1c1=2 --json", stdin="8 . .\n. . .\n. . .")
    assert outcome.object["grid"][0][0] == 2
    assert "r1c1=2 replaces the puzzle's own r1c1=8" in outcome.err


@pytest.fixture
def interrupted(monkeypatch):
    """Ctrl+C comes as the first piece of work ends."""

    @contextmanager
    def catching_interrupt(console):
        yield
        console.interrupted = True

    monkeypatch.setattr(Console, "catching_interrupt", catching_interrupt)


def test_ctrl_c_between_puzzles_is_no_success(command, interrupted):
    outcome = command("solve - --json", stdin="8 . .\n. 5 .\n. . .\n\n" * 2)
    assert (outcome.status, outcome.object["status"]) == (3, "solved")


def test_an_interrupted_conversion_keeps_the_old_file(command, interrupted):
    text = ("1" + "." * 80 + "\n") * 2
    Path("many.txt").write_text(text, encoding="utf-8")
    assert command("convert many.txt --output many.txt").status == 3
    assert Path("many.txt").read_text(encoding="utf-8") == text

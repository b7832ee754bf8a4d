"""Files of many Sudokus are answered from arrays, and must read as if answered one by one."""

import io
import re
import signal
from pathlib import Path

import numpy as np
import pytest

from matrixpuzzles.cli import batches
from matrixpuzzles.cli.answerer import Answerer
from matrixpuzzles.cli.commands import check, count, solve
from sudoku_cases import part_of_a_solution

EMPTY_BOARD = "." * 81
REPEAT = "11" + "." * 79
HIDDEN_CLASH = "." * 8 + "9" + "." * 63 + "12345678."


def line(share, seed):
    return "".join(map(str, part_of_a_solution(9, share, seed).ravel()))


def write(lines):
    Path("many.txt").write_text("\n".join(lines) + "\n")


def without_effort(text):
    return re.sub(r'"seconds":[^,]+,"tested":\d+|in [\d.]+ m?s by \w+', "", text)


@pytest.mark.parametrize("flag", ["", "--json"])
@pytest.mark.parametrize("words", ["solve --seed 1", "count --limit 1", "count", "check"])
def test_arrays_print_what_single_puzzles_print(command, monkeypatch, words, flag):
    several = [] if words.startswith("solve") else [line(0.4, 7)]
    write([REPEAT, line(0.8, 1), line(1, 2), HIDDEN_CLASH, REPEAT, *several, line(0.8, 3), REPEAT])
    fast = command(f"{words} many.txt {flag}")
    for answerer in (solve._Solver, count._SolutionCounter, check._Checker):
        monkeypatch.setattr(answerer, "answer_batch", Answerer.answer_batch)
    slow = command(f"{words} many.txt {flag}")
    assert (fast.status, without_effort(fast.out)) == (slow.status, without_effort(slow.out))


def test_solvable_puzzles_never_take_the_slow_path(command, monkeypatch):
    write([line(0.5, seed) for seed in range(50)])
    monkeypatch.setattr(solve._Solver, "answer", None)
    outcome = command("solve many.txt --json --workers 2 --output solved.txt")
    assert [each["line"] for each in outcome.objects] == list(range(1, 51))


def test_a_curve_takes_only_the_first_puzzle_off_the_fast_path(command, monkeypatch):
    write([line(0.5, seed) for seed in range(5)])
    alone, answer = [], solve._Solver.answer
    monkeypatch.setattr(
        solve._Solver, "answer", lambda self, one: alone.append(one.line) or answer(self, one)
    )
    outcome = command("solve many.txt --json --curve c.csv")
    assert [each["line"] for each in outcome.objects] == [1, 2, 3, 4, 5]
    assert (outcome.status, alone) == (0, [1])
    assert Path("c.csv").read_text().startswith("seconds,cost")


def test_an_impossible_puzzle_gets_its_conflict_and_a_bad_line_its_number(command):
    write([line(0.8, 1), HIDDEN_CLASH, line(0.8, 2), line(0.8, 2)[:-1], line(0.8, 3)])
    outcome = command("solve many.txt --json")
    assert outcome.status == 2
    assert "line 4" in outcome.err
    assert [each["line"] for each in outcome.objects] == [1, 2, 3, 5]
    assert len(outcome.objects[1]["conflict"]) == 9


def test_the_output_file_keeps_the_order(command):
    write([line(0.8, 1), REPEAT, line(0.8, 2), line(0.8, 3)])
    printed = [each["grid"] for each in command("solve many.txt --json --output out.txt").objects]
    assert [each["grid"] for each in command("check out.txt --json").objects] == printed


def test_the_time_limit_is_for_each_puzzle(command):
    write([line(0.8, 1), EMPTY_BOARD, line(0.8, 2)])
    outcome = command("count many.txt --json --time-limit 0.01")
    assert outcome.status == 3
    assert [each["complete"] for each in outcome.objects] == [True, False, True]


@pytest.mark.parametrize(("rule", "size"), [("diagonals", 9), ("different r1c1 r5c5", 2)])
def test_rules_bind_every_puzzle(command, rule, size):
    write([EMPTY_BOARD] * 3)
    for each in command("solve many.txt --json --rule", rule).objects:
        diagonal = np.diagonal(each["grid"])
        assert len(set(diagonal if size == 9 else diagonal[[0, 4]])) == size


def test_ctrl_c_ends_the_file_after_a_whole_line(command, monkeypatch):
    write([line(0.8, 1)] * 300)
    print_run = batches._print_run

    def interrupting(*arguments):
        signal.raise_signal(signal.SIGINT)
        return print_run(*arguments)

    monkeypatch.setattr(batches, "_print_run", interrupting)
    outcome = command("solve many.txt --json")
    assert outcome.status == 3
    assert 0 < len(outcome.objects) < 300


def test_unbuffered_output_survives_writes_that_are_cut_short(monkeypatch):
    written = bytearray()

    class Interrupted(io.RawIOBase):
        def writable(self):
            return True

        def write(self, data):
            written.extend(data[:3])
            return len(data[:3])

    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(Interrupted(), "utf-8", write_through=True))
    batches._write(b"a whole line")
    assert written == b"a whole line"

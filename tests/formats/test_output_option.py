import pytest

from file_cases import as_one_line, drawn, everything_in, sparse_sudoku
from matrixpuzzles.cli.main import main

LINES = "".join(as_one_line(sparse_sudoku(seed=seed)) + "\n" for seed in range(3))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "many.txt").write_text(LINES)
    (tmp_path / "x.txt").write_text(drawn(sparse_sudoku()) + "diagonals")


@pytest.mark.parametrize("suffix", [".json", ".txt", ".csv", ".sdm", ".ipuz", ".xlsx"])
def test_convert_keeps_every_puzzle(suffix, tmp_path):
    assert main(["convert", "many.txt", "--output", f"out{suffix}"]) == 0
    assert everything_in(tmp_path / f"out{suffix}") == everything_in(LINES)


def test_convert_says_what_it_drops(capsys):
    assert main(["convert", "x.txt", "--output", "out.sdm"]) == 0
    assert "diagonals" in capsys.readouterr().err


@pytest.mark.parametrize("output", ["out.doc", "absent/out.txt"])
def test_a_bad_output_is_refused_before_any_work(output, capsys):
    assert main(["solve", "x.txt", "--output", output]) == 2
    assert capsys.readouterr().out == ""


def test_bad_input_leaves_the_old_output(tmp_path):
    assert main(["convert", "absent.txt", "--output", "many.txt"]) == 2
    assert (tmp_path / "many.txt").read_text() == LINES


def test_counted_solutions_read_back(tmp_path):
    assert main(["count", "--type", "magic-square", "--size", "3", "--output", "all.txt"]) == 0
    squares = everything_in(tmp_path / "all.txt")
    assert len({str(square) for square in squares if square.is_solved}) == 8


def test_a_booklet_gets_its_layout_and_solutions(monkeypatch):
    calls = []
    monkeypatch.setattr(
        "matrixpuzzles.plugins.frontend",
        lambda _: lambda *given, **more: calls.append((given, more)),
    )
    assert main(["convert", "many.txt", "--output", "b.pdf", "--per-page", "4", "--solutions"]) == 0
    (((puzzles, _), options),) = calls
    assert (puzzles, options["per_page"]) == (everything_in(LINES), 4)
    assert [each.is_solved for each in options["solutions"]] == [True] * 3
    assert main(["convert", "many.txt", "--output", "b.csv", "--solutions"]) == 2

import json

from matrixpuzzles.cli.main import main


def lines_of(capsys, command, status=0):
    assert main([*command.split(), "--json"]) == status
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_hint_all_rates_a_sudoku(capsys):
    (data,) = lines_of(capsys, "hint sudoku-hard --all")
    assert (data["level"], data["solved"]) == ("hard", True)
    assert {"technique", "text", "place", "remove"} <= data["steps"][0].keys()


def test_a_cell_is_revealed_only_on_request(capsys):
    assert lines_of(capsys, "hint --type sudoku --size 4")[0]["place"] == []
    assert len(lines_of(capsys, "hint --type sudoku --size 4 --reveal")[0]["place"]) == 1


def test_hint_on_an_impossible_puzzle(capsys):
    assert lines_of(capsys, "hint magic-impossible", 1)[0]["technique"] == "No solution"


def test_each_generated_puzzle_can_be_made_again_from_its_seed(capsys):
    first, second = lines_of(capsys, "generate --type sudoku --size 6 --level easy --count 2")
    assert first["grid"] != second["grid"]
    again = f"generate --type sudoku --size 6 --level easy --seed {second['seed']}"
    assert lines_of(capsys, again) == [second]


def test_a_generated_file_opens_with_its_rules(capsys, tmp_path):
    path, command = str(tmp_path / "new.txt"), "generate --type sudoku --size 6 --variant killer"
    assert main([*command.split(), "--seed", "1", "--output", path]) == 0
    assert main(["count", path]) == 0
    assert capsys.readouterr().out == "1 solution\n"


def test_a_level_out_of_reach_names_the_others(capsys):
    assert main(["generate", "--type", "sudoku", "--size", "4", "--level", "expert"]) == 2
    assert "it can be easy" in capsys.readouterr().err

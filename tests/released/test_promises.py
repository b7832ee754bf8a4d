"""Each numbered folder holds what a release showed and stored. All of it must still hold."""

import json
import shutil
from pathlib import Path

import pytest

import matrixpuzzles as mp
import public_surface as now
from matrixpuzzles.gui.files.autosave_slots import abandoned_slots

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/promises.json"))
PROMISES = {each: json.loads((each / "promises.json").read_bytes()) for each in RELEASES}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)


def lost(promised, given, path=""):
    """What `given` lacks or changes. It may add keys."""
    if not (isinstance(promised, dict) and isinstance(given, dict)):
        if isinstance(promised, list) and isinstance(given, list) and len(promised) == len(given):
            return lost(dict(enumerate(promised)), dict(enumerate(given)), path)
        return [] if promised == given else [f"{path}: {promised!r} is now {given!r}"]
    return [
        loss
        for key, part in promised.items()
        for loss in lost(part, given.get(key, "gone"), f"{path}/{key}")
    ]


def takes_old_calls(old, new):
    """Whether the parameters `new` accept every call that `old` did, with the same defaults."""

    def agree(before, after):
        return before in (after, after.partition("=")[0])

    def bare(parameter):
        return parameter.lstrip("*").partition("=")[0]

    positional = [each for each in old if not each.startswith("*")]
    by_name = {bare(each): each.lstrip("*") for each in new}
    added = [each for each in new if bare(each) not in map(bare, old)]
    return (
        len(new) >= len(positional)
        and all(map(agree, positional, new))
        and all(agree(each.lstrip("*"), by_name.get(bare(each), "")) for each in old)
        and all("=" in each or each.startswith("**") for each in added)
    )


def test_the_comparisons_notice_a_break():
    assert RELEASES
    assert not lost({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3})
    assert all(lost({"a": [1]}, each) for each in ({}, {"a": [2]}, {"a": [1, 1]}, {"a": None}))
    assert takes_old_calls(["a", "*b=1"], ["a=0", "c=2", "b=1"])
    broken = (["b=1", "a"], ["a"], ["a", "b=2"], ["a", "*b=1"], ["a", "b=1", "*c"])
    assert not any(takes_old_calls(["a", "b=1"], each) for each in broken)


@each_release
def test_names_and_parameters_stay(release):
    names = now.names()
    assert {
        name: (old, names.get(name, "gone"))
        for name, old in PROMISES[release]["names"].items()
        if name not in names or (old is not None and not takes_old_calls(old, names[name] or []))
    } == {}


@each_release
def test_flags_methods_settings_and_entry_points_stay(release):
    promised = PROMISES[release]
    assert lost(promised["flags"], {each: now.flags(each) for each in promised["flags"]}) == []
    assert lost(promised["methods"], now.methods()) == []
    assert lost(promised["entry_points"], now.entry_point_names()) == []


@each_release
@pytest.mark.parametrize("section", ["answers", "forms"])
def test_commands_answer_as_they_did(release, section):
    promised = PROMISES[release][section]
    given = {each: now.answer(each, is_form=section == "forms") for each in promised}
    assert lost(promised, given) == []


@each_release
def test_stored_puzzles_keep_their_names_and_boards(release):
    promised = PROMISES[release]["stored"]
    assert lost(promised, {name: now.puzzle_in(name) for name in promised}) == []


@each_release
def test_written_files_read_the_same(release):
    promised = PROMISES[release]["files"]
    assert (
        lost(promised, {each: now.puzzle_in(release / "files" / each) for each in promised}) == []
    )


def test_a_home_folder_of_version_1_opens_whole(private_home):
    shutil.copytree(RELEASES[0] / "home", private_home)
    own = mp.load("my-square")
    assert (own.get(0, 0), [str(each) for each in own.rules]) == (8, ["odd r2c2"])
    assert "my-square" in [each["name"] for each in now.objects("library --json")]
    (slot,) = abandoned_slots()
    session = slot.read().session
    slot.release()
    assert session.puzzle.get(0, 1) == 1
    session.undo()
    assert session.puzzle == own


def test_an_experiment_of_version_1_goes_on_without_running_again(tmp_path):
    folder = shutil.copytree(RELEASES[0] / "experiment", tmp_path / "experiment")
    reported = [json.loads(line) for line in (folder / "printed.jsonl").read_text().splitlines()]
    sizes = [each for each in reported if "size" in each]
    command = "experiment --type magic-square --method evolution --set population=8 --sizes 3,4"
    again = now.objects(f"{command} --runs 2 --seed 1 --json --output '{folder}'")
    assert len(sizes) == 2 <= len(again)
    for old, new in zip(sizes, again, strict=False):
        assert {key: new[key] for key in old} == pytest.approx(old)

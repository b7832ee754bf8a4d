import argparse
import doctest
import importlib
import re
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name

import pytest

import matrixpuzzles as mp
import messages
from matrixpuzzles.cli.dispatch import COMMANDS
from matrixpuzzles.gui.help.catalogue import catalogue
from matrixpuzzles.search.run import Activity

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
MESSAGES = (ROOT / "docs" / "messages.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_lists_exactly_the_errors_that_exist():
    assert set(re.findall(r"^- `(.*)`$", MESSAGES, re.MULTILINE)) == set(messages.in_source())


def test_the_catalogue_is_up_to_date():
    remedy = "run: python -m matrixpuzzles.gui.help.catalogue docs"
    page, pictures = catalogue(), (ROOT / "docs" / "pictures").iterdir()
    assert (ROOT / "docs" / "catalogue.md").read_text(encoding="utf-8") == page.markdown, remedy
    assert {f"pictures/{each.name}" for each in pictures} == set(page.pictures), remedy


def test_the_messages_have_every_activity():
    assert [each for each in Activity if f"| {each} |" not in MESSAGES] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_has_every_option(command):
    parser = argparse.ArgumentParser(add_help=False)
    importlib.import_module(f"matrixpuzzles.cli.commands.{command}").add_arguments(parser)
    (row,) = re.findall(rf"^\| `{command}(?: PUZZLE)?` \|.*\|.*\|$", REFERENCE, re.MULTILINE)
    of_puzzle = {"--type", "--size", "--pin", "--rule", "--loose"} if "PUZZLE" in row else set()
    option = r"--[a-z-]+"
    assert set(re.findall(option, row)) | of_puzzle == set(
        re.findall(option, parser.format_usage())
    )


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_every_page_is_linked_from_another():
    linked = {name for page in PAGES for name in re.findall(r"([\w-]+\.md)[#)]", prose_of(page))}
    assert {page.name for page in PAGES[1:]} - linked == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_and_modules_of_a_page_exist(page):
    """A path may start at the root or inside a package, as `model/wording.py` does."""
    bases = [ROOT, *(ROOT / name for name in ("matrixpuzzles", "solvers", "gui"))]
    spans = re.findall(r"`([^`]+)`", prose_of(page))
    for path in (each for each in spans if re.fullmatch(r"\.?[a-z_]+(/[\w.*-]*)+", each)):
        assert any(any(base.glob(path)) for base in bases), path
    for name in (each for each in spans if re.fullmatch(r"matrixpuzzles(\.\w+)+", each)):
        assert entry_points(group=name) or resolve_name(name), name


@pytest.mark.parametrize("page", ["python.md", "search-methods.md"])
def test_the_python_of_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_custom_puzzle_and_the_formulas_of_the_page_are_read():
    page = (ROOT / "docs" / "custom-puzzles.md").read_text(encoding="utf-8")
    text, formulas, _ = re.findall(r"```\n(.*?)```", page, re.DOTALL)
    assert mp.count(mp.loads(text)).count == 1
    assert all(map(mp.loads(text).add_rule, formulas.splitlines()))

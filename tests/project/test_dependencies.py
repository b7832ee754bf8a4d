"""pyproject.toml declares what is imported, and nothing else."""

import ast
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OWN = {"matrixpuzzles", "benchmarks", *(path.stem for path in ROOT.glob("tests/support/*.py"))}


def declared(lines):
    return {canonicalize_name(each.name): each for each in map(Requirement, lines)}


@cache
def distributions_by_module():
    return packages_distributions() | {"PySide6": ["PySide6-Essentials"]}


def imported(*folders):
    """The distributions, by their names on the package index."""
    modules = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {each.name.partition(".")[0] for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    homes = distributions_by_module()
    others = modules - OWN - sys.stdlib_module_names
    return {canonicalize_name(homes.get(module, [module])[0]) for module in others}


def test_the_product_imports_exactly_what_it_declares():
    needed = declared(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"])
    assert imported("matrixpuzzles", "gui", "solvers") == set(needed)


def test_tests_and_benchmarks_import_nothing_undeclared():
    available = declared(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"])
    assert imported("tests", "benchmarks") <= set(available)


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.13", True),
        ("win32", "AMD64", "3.12", True),
        ("win32", "ARM64", "3.13", False),
        ("linux", "riscv64", "3.13", False),
        ("linux", "x86_64", "3.15", False),
    ],
)
def test_or_tools_is_asked_for_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert declared(PROJECT["dependencies"])["ortools"].marker.evaluate(where) == has_wheel

import os

import pytest
from hypothesis import settings

from matrixpuzzles.search.preparation import Preparation
from matrixpuzzles.search.registry import all_methods

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep the user's library, settings and autosaves out of every test."""
    monkeypatch.setenv("MATRIXPUZZLES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def widget_application(qapp):
    """Else a picture that is written first starts an application that cannot have windows."""


def pytest_sessionstart(session):
    """Compile each kernel once, on all cores, before parallel workers would each begin to."""
    if getattr(session.config.option, "numprocesses", None):
        Preparation(all_methods()).run()

import gc
import linecache
import os
from itertools import count

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the program: idle ones spin on a core
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from matrixpuzzles.search.preparation import Preparation
from matrixpuzzles.search.registry import all_methods

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# At the usual 700, Python goes through numba, Qt and all the tests some forty times in a run.
gc.set_threshold(20_000)

_homes = count()


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep the user's library, settings and autosaves out of every test."""
    home = tmp_path_factory.getbasetemp() / f"home-{next(_homes)}"  # few tests need it made
    monkeypatch.setenv("MATRIXPUZZLES_HOME", str(home))
    return home


@pytest.fixture(autouse=True, scope="session")
def widget_application(qapp):
    """Else a picture that is written first starts an application that cannot have windows."""


def pytest_collection_finish():
    linecache.clearcache()  # or each doctest asks the disk about every module that was searched


def pytest_sessionstart(session):
    """Compile each kernel once, on all cores, before parallel workers would each begin to."""
    if getattr(session.config.option, "numprocesses", None):
        Preparation(all_methods()).run()

"""Public test data, which is kept beside the checkout and never in it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3] / "shared" / "data"


def path(name):
    """A file or folder of the data. The calling test is skipped where the data is missing."""
    if not (ROOT / name).exists():
        pytest.skip(f"the public test data is not in {ROOT}")
    return ROOT / name

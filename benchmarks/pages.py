"""Puts a fresh table into the docs, in place of the one with the same title."""

import re
from pathlib import Path

from .harness import Table

_DOCS = Path(__file__).resolve().parents[1] / "docs"
_PAGES = ("performance.md", "measurements.md", "growth.md")


def rewrite(table: Table) -> bool:
    """Whether a page had a place for it. The words before and after it stay."""
    old = re.compile(rf"^### {re.escape(table.title)}\n\n(?:(?:[^|#\n].*\n)+\n)?(?:\|.*\n)+", re.M)
    for page in (_DOCS / name for name in _PAGES):
        text, places = old.subn(lambda _: f"{table}\n", page.read_text(encoding="utf-8"))
        if places:
            page.write_text(text, encoding="utf-8")
            return True
    return False

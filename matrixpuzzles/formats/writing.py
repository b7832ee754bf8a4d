"""Writes puzzles in the format that a file's suffix names."""

from collections.abc import Sequence
from pathlib import Path

from ..session.encoding import encode
from ..session.session import Session
from ..storage import write_atomically
from .writers.text import as_text, boards_as_text

__all__ = ["as_text", "boards_as_text", "write"]


def write(sessions: Sequence[Session], path: Path) -> list[str]:
    data = encode(sessions[0]) if path.suffix == ".json" else as_text(sessions[0].puzzle).encode()
    write_atomically(path, data)
    return []

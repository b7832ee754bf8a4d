"""The stored puzzles: those shipped with the product, and the user's own."""

import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path

import msgspec

from .errors import PuzzleError
from .model.puzzle import MatrixPuzzle
from .model.rules.catalog import kind_of
from .model.rules.rule import RuleKind
from .printable import printable
from .session.decoding import decode
from .session.encoding import encode
from .session.schema import SavedAbout, SavedRule
from .session.session import Session
from .storage import is_device, numbered, read_bytes, user_folder, write_new


class _Summary(msgspec.Struct):
    type: str
    grid: list[msgspec.Raw]
    about: SavedAbout = msgspec.field(default_factory=SavedAbout)
    rules: list[str | SavedRule] = []


@dataclass(frozen=True)
class StoredPuzzle:
    name: str  # what the commands take
    path: Path
    is_own: bool
    type_name: str
    size: int
    title: str
    level: str
    columns: int  # `size` is the number of rows
    rule_kinds: tuple[RuleKind, ...] = field(compare=False)  # of its active rules, each once

    def open(self) -> Session:
        try:
            return decode(read_bytes(self.path))
        except PuzzleError as error:
            raise error.at(source=str(self.path)) from None


def _shipped_folder() -> Path:
    return Path(str(files("matrixpuzzles.puzzles")))


def shipped(name: str) -> StoredPuzzle | None:
    """One that comes with the product, whatever the user has stored under its name."""
    path = _shipped_folder() / f"{name}.json"
    return _summarised(path) if os.path.isfile(path) else None  # noqa: PTH113  # as in `locate`


def _paths() -> dict[str, Path]:
    folders = (_shipped_folder(), user_folder("library"))
    return {_name(path): path for folder in folders for path in sorted(folder.glob("*.json"))}


def _name(path: Path) -> str:
    """One that can be printed and typed, whatever bytes the file's name has."""
    return printable(path.stem)


def locate(name: str | os.PathLike[str]) -> Path:
    """The file of that name, or else the stored puzzle."""
    path = Path(name)
    if os.path.isfile(path):  # noqa: PTH113  # Path.is_file raises for a name that is too long
        return path
    stored = _paths()
    if found := stored.get(printable(str(name))):
        return found
    if os.path.lexists(path):
        return path
    close = get_close_matches(str(name)[:100], stored, n=1)
    advice = f"; did you mean {close[0]}?" if close else ""
    raise PuzzleError(f"there is no such file or stored puzzle{advice}", source=str(name))


def stored_puzzles() -> list[StoredPuzzle]:
    """A damaged file is listed too, with no type, so that opening it says what is wrong."""
    return [_summarised(path) for path in _paths().values()]


def _summarised(path: Path) -> StoredPuzzle:
    try:
        summary = msgspec.json.decode(path.read_bytes(), type=_Summary)
        columns = len(msgspec.json.decode(summary.grid[0], type=list[msgspec.Raw]))
    except (OSError, ValueError, IndexError, RecursionError, msgspec.DecodeError):
        summary, columns = _Summary("", []), 0
    is_own, about = path.parent == user_folder("library"), summary.about
    name = _name(path)
    title = about.title or name
    kinds = (kind_of(rule) for rule in summary.rules if isinstance(rule, str))
    distinct = tuple({kind.name: kind for kind in kinds if kind}.values())
    return StoredPuzzle(
        name, path, is_own, summary.type, len(summary.grid), title, about.level, columns, distinct
    )


def store(puzzle: MatrixPuzzle) -> StoredPuzzle:
    """Add the puzzle to the user's library, under a new name made from its title."""
    stem = "-".join(re.findall(r"\w+", puzzle.about.title.lower()))[:50] or puzzle.type_name
    taken, folder = _paths(), user_folder("library")
    names = (name for name in numbered(stem) if not (name in taken or is_device(name)))
    data = encode(Session(puzzle), work=False)
    return _summarised(write_new((folder / f"{name}.json" for name in names), data))

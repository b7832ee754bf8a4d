"""Reads a file or pasted text in the background, asking for the type where it is in doubt."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from PySide6.QtWidgets import QWidget

from matrixpuzzles.formats.reading import UnknownTypeError, scan
from matrixpuzzles.formats.scan_results import Found, Single
from matrixpuzzles.types.catalog import puzzle_type

from ..dialogs.questions import ask
from ..work.waiting import wait_for
from ..work.worker import Task


def read_as(
    window: QWidget, content: Path | str, name: str, kind: str | None, rules: Sequence[str] = ()
) -> list[Found]:
    def read(task: Task) -> list[Found]:
        found = scan(content, name=name, type=kind, rules=rules)
        return list(takewhile(lambda _: not task.halt.is_set(), found))

    return wait_for(window, f"Reading {name}…", read, stoppable=True)


def read_all(window: QWidget, content: Path | str, name: str) -> list[Found]:
    try:
        found = read_as(window, content, name, None)
        candidates = readings_of(found)
    except UnknownTypeError as doubt:
        found, candidates = [], doubt.candidates
    if not candidates:
        return found
    kinds = {puzzle_type(each).label: each for each in candidates}
    question = f"What kind of puzzle is {name}?"
    answer = ask(window, question, "Its grid fits more than one.", *kinds)
    return read_as(window, content, name, kinds[answer])


def readings_of(found: Sequence[Found]) -> tuple[str, ...]:
    """The types of a lone puzzle that has several. Among many puzzles, a warning names them."""
    if len(found) == 1 and isinstance(found[0], Single) and found[0].other_types:
        return found[0].session.puzzle.type_name, *found[0].other_types
    return ()

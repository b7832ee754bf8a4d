"""Reads f-puzzles JSON. All that it holds becomes part of the puzzle, or is named as left out."""

import re
from dataclasses import replace

from ....errors import quoted
from ....model.puzzle import About
from ....session.session import Session
from ...readers.request import ReadRequest
from ...scan_results import Single
from ..importing import Import
from .board import read_board
from .constraints import Constraints
from .document import FpuzzlesFile
from .drawings import COSMETICS, Sketch
from .ruleset import own_part
from .switches import read_switches, switch_keys

_TEXTS = {"title": " / ", "author": ", ", "rules": "\n\n"}  # with what joins several
_FOG = ("fogofwar", "foglight", "triggereffect", "fog")
# A solver's settings, the messages at the end, and which program wrote the file.
_NO_LOSS = re.compile(
    r"disabledlogic|truecandidatesoptions|highlightconflicts|successmessage|msg\w+"
    r"|source|id|version|customstyle"
)


def read_fpuzzles(data: bytes, request: ReadRequest) -> Single:
    document = FpuzzlesFile(data)
    title, author, note = (_text(document, name) for name in _TEXTS)
    found = Import(document.size, About(title, author, note))
    sketch = Sketch(found)
    constraints = Constraints(document, found, sketch)
    read_board(document, found, constraints.named_cells())
    constraints.read()
    read_switches(document, found, constraints)
    sketch.read(document)
    _name_the_rest(document, found, {*constraints.readers, *COSMETICS, "negative"})
    single = found.finish(request)
    puzzle = single.session.puzzle
    puzzle.about = replace(puzzle.about, note=own_part(puzzle))
    return replace(single, session=Session(puzzle, single.session.notes))


def _text(document: FpuzzlesFile, name: str) -> str:
    stated = document.metadata.get(name, ())
    texts = (text for each in stated for text in (each if isinstance(each, list) else [each]))
    return _TEXTS[name].join(dict.fromkeys(map(str, texts)))


def _name_the_rest(document: FpuzzlesFile, found: Import, read: set[str]) -> None:
    switches = switch_keys()
    rules = [key for key, part in document.content.items() if part and key not in read]
    others = [key for key in document.metadata if key not in (*_TEXTS, "solution")]
    for keys, names in ((rules, found.lacking), (others, found.omitted)):
        for key in keys:
            if key not in (*switches, *_FOG) and not _NO_LOSS.fullmatch(key.lower()):
                names[key if key.isalnum() and len(key) < 40 else quoted(key)] += 1
    # Fog that no lamp lights at the start has an empty list, or stands among the negatives.
    is_dark = document.content.get("foglight") == [] or "foglight" in str(
        document.content.get("negative")
    )
    if is_dark or not {*rules, *others}.isdisjoint(_FOG):
        found.omitted["the fog, so that every clue is in sight from the start"] += 1

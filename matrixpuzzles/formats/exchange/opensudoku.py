"""Reads OpenSudoku's XML: a folder of games, each 81 digits or a game in progress."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.parsers import expat

import numpy as np

from ...errors import PuzzleError, quoted
from ...model.puzzle import About
from ...session.session import Session
from .. import bounds
from ..readers.request import ReadRequest
from ..readers.source import TextLine
from ..readers.text.sudoku import Digits, read_characters
from ..scan_results import Single
from .sudoku_games import as_single

_PLAYED = re.compile(r"version: ?([0-9]+)\s+([-0-9,|]+)\s*")
_DIGIT = re.compile("[0-9]")


class _Folder:
    def __init__(self, data: bytes) -> None:
        self.games: list[TextLine] = []
        self.texts: dict[str, list[str]] = {"name": [], "author": [], "level": []}
        self._open: list[str] = []
        is_utf8 = data.decode(errors="ignore").encode() == data  # whatever it says: it was recoded
        self._parser = parser = expat.ParserCreate("utf-8" if is_utf8 else "iso-8859-1")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = lambda text: self.texts.get(self._open[-1], []).append(text)
        parser.EntityDeclHandler = self._refuse_entities
        try:
            parser.Parse(data, True)
        except expat.ExpatError as error:
            cause = f"the XML is damaged: {expat.ErrorString(error.code)}"
            raise PuzzleError(cause, line=error.lineno, column=error.offset + 1) from None

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        line = TextLine(self._parser.CurrentLineNumber, attributes.get("data", ""))
        if not self._open and name.lower() != "opensudoku":
            raise line.error(f"only OpenSudoku XML is read, and this is {quoted(name)}")
        self._open.append(name.lower())
        if len(self._open) > bounds.NESTING:
            raise line.error(f"XML may be nested {bounds.NESTING} levels deep at most")
        if name.lower() == "game":
            self.games.append(line)

    def _refuse_entities(self, *_: object) -> None:
        cause = "XML that declares entities is refused: they can expand without end"
        raise PuzzleError(cause, line=self._parser.CurrentLineNumber)


def read_opensudoku(data: bytes, request: ReadRequest) -> Iterator[Single | PuzzleError]:
    folder = _Folder(data.lstrip())
    name, author, level = ("".join(parts).strip() for parts in folder.texts.values())
    for number, game in enumerate(folder.games, 1):
        try:
            digits = _digits(game)
        except PuzzleError as error:
            yield game.error(error.cause)
            continue
        single = as_single(digits, request, game.number)
        puzzle = single.session.puzzle.copy()
        title = f"{name} {number}" if name and len(folder.games) > 1 else name
        puzzle.about = About(title, author, level=level)
        yield replace(single, session=Session(puzzle, single.session.notes))


def _digits(game: TextLine) -> Digits:
    if played := _PLAYED.fullmatch(game.text):
        return _played(played[2].rstrip("|").split("|"), has_masks=played[1] != "1")
    digits = read_characters([game], is_sure=True)
    if digits is None or digits.givens.shape != (9, 9):
        raise PuzzleError("a game's data must be 81 digits")
    return digits


def _played(fields: list[str], *, has_masks: bool) -> Digits:
    """Each cell is its value, its notes, and 1 if the player may change it."""
    step = len(fields) // 81
    if len(fields) % 81 or step < 3 or not all(map(_DIGIT.fullmatch, fields[::step])):
        raise PuzzleError("a game's data must be 81 digits")
    digits = Digits(np.zeros((9, 9), dtype=np.int64))
    for index in range(81):
        value, *notes, is_editable = fields[index * step : (index + 1) * step]
        cell = divmod(index, 9)
        if is_editable != "1":
            digits.givens[cell] = int(value)
        elif value != "0":
            digits.entries[cell] = int(value)
        elif marks := sorted({mark for note in notes for mark in _marks(note, has_masks)}):
            digits.candidates[cell] = tuple(marks)
    return digits


def _marks(note: str, is_mask: bool) -> list[int]:
    if is_mask and re.fullmatch("[0-9]{1,3}", note):
        return [digit for digit in range(1, 10) if int(note) >> (digit - 1) & 1]
    return list(map(int, re.findall("[1-9]", note)))

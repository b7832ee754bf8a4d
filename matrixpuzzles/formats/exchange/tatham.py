"""Game IDs of Simon Tatham's puzzles, one a line: bare, after the game's name, or in a link."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import unquote

from ...errors import PuzzleError, quoted
from ...model.cells import in_words
from ...model.puzzle import About
from ..readers.request import ReadRequest, UnknownTypeError
from ..readers.source import TextLine
from ..readers.text import words
from ..readers.text.sudoku import line_cells
from ..scan_results import Single
from .importing import Import
from .tatham_games import GAMES, TathamGame

_BY_NAME = {game.name.lower(): game for game in GAMES}
_NAMES = in_words([game.name for game in GAMES])
_ID = re.compile(
    rf"""(?: \S*/js/(?P<page>\w+)\.html\#                         # the game's web page
           | (?i: (?:\S*/|sgt-|sgtpuzzles:|\S*/sgt-)? (?P<name>{"|".join(_BY_NAME)})
                  (?: \.html\# | [:,;\s]+ ) ) )?
        ['"]?
        (?P<parameters>[0-9][0-9a-z]{{0,20}}) (?P<mark>[:\#]) (?P<description>[^\s'"]++)
        ['"]? (?: \s+ \#.* )?""",
    re.VERBOSE,
)
_TITLE = re.compile(r"#\s*title\s*:(.*)", re.IGNORECASE)
_SAMPLE = 200  # lines
_LONGEST_ID = 100_000


@dataclass(frozen=True)
class _GameId:
    name: str  # of its game, if the line tells it
    parameters: str
    description: str
    is_seed: bool

    @classmethod
    def on(cls, line: str) -> "_GameId | None":
        text = words.as_one_field(line.lstrip(",;")) if len(line) <= _LONGEST_ID else ""
        match = _ID.fullmatch(unquote(text))
        if match is None:
            return None
        name = (match["page"] or match["name"] or "").lower()
        return cls(name, match["parameters"], match["description"], match["mark"] == "#")

    def readings(self) -> list[Import]:
        found = []
        for game in GAMES:
            if self.name in ("", game.name.lower()):
                with suppress(PuzzleError):
                    found.append(game.read(self.parameters, self.description))
        return found

    def puzzle(self, title: str, request: ReadRequest) -> Single:
        if self.name and self.name not in _BY_NAME:
            raise PuzzleError(f"of Tatham's games only {_NAMES} are read, not {quoted(self.name)}")
        if self.is_seed:
            raise PuzzleError(
                "this is a random seed, from which only the game itself can make the puzzle: "
                "copy the game ID instead, which has a colon in place of the #"
            )
        readings = self.readings() or [self._read_as(self._likely_game())]
        if readings[1:] and not request.type:
            raise UnknownTypeError([each.kind.type_name for each in readings])
        asked = (each for each in readings if each.kind.type_name == request.type)
        return replace(next(asked, readings[0]), about=About(title)).finish(request)

    def _likely_game(self) -> TathamGame:
        """Whose fault to report, where none can read the ID."""
        alike = [game for game in GAMES if game.resembles(self.parameters, self.description)]
        if not self.name and len(alike) != 1:
            raise PuzzleError(
                f"this game ID is damaged, or of another game than {_NAMES}: "
                "put the game's name before it to learn more"
            )
        return _BY_NAME[self.name] if self.name else alike[0]

    def _read_as(self, game: TathamGame) -> Import:
        try:
            return game.read(self.parameters, self.description)
        except PuzzleError as error:
            raise PuzzleError(f"this {game.name} ID cannot be read: {error.cause}") from None


def are_game_ids(head: bytes) -> bool:
    """An ID above a grid is merely its title, and 10:30 before a row is a label."""
    texts = (raw.decode(errors="replace").strip() for raw in io.BytesIO(head))
    lines = list(islice((text for text in texts if not _is_silent(text)), _SAMPLE))
    others = [text for text in lines if not _is_id(text)]
    rows = sum(not _is_title(text) for text in others)
    return len(lines) - len(others) > 2 * rows and not any(map(line_cells, others))


def _is_silent(text: str) -> bool:
    return not words.first_words(text) or text.startswith(("#", '"#', "//", "```", "sep="))


def _is_id(text: str) -> bool:
    found = _GameId.on(text)
    if found is None:
        return False
    first, *fields = re.split("[,;|]", found.description)
    may_be_label = not found.name and not re.fullmatch("[0-9][URDL]+", first)
    if may_be_label and fields and all(map(words.is_cell, fields)):
        # Unequal's cells, where none has a sign, differ from a labelled row only by their comma.
        return text.rstrip("\"'").endswith(",") and bool(found.readings())
    return not line_cells(text) or bool(found.readings())


def _is_title(text: str) -> bool:
    is_worded = words.LETTERS.search(text) is not None and ".." not in text
    return is_worded and sum(map(words.is_cell, words.first_words(text))) < 2 and len(text) < 81


def read_game_ids(
    lines: Iterable[TextLine], request: ReadRequest
) -> Iterator[Single | PuzzleError]:
    """Words right above an ID are its title. Rules have no place here: the ID is the puzzle."""
    title: TextLine | None = None
    for line in lines:
        text = words.as_one_field(line.text)
        if header := _TITLE.fullmatch(text):
            title = line._replace(text=header[1].strip())
        elif _is_silent(text):
            continue
        elif found := _GameId.on(line.text):
            yield _puzzle(found, line, title.text if title else "", request)
            title = None
        elif _is_title(text) and not (words.is_rule(text) or words.is_newer_rule(text)):
            title = line._replace(text=text)
        else:
            yield _no_id(line)
    if title:
        yield _no_id(title)


def _puzzle(
    found: _GameId, line: TextLine, title: str, request: ReadRequest
) -> Single | PuzzleError:
    try:
        return replace(found.puzzle(title, request), line=line.number)
    except PuzzleError as error:
        return error.at(line=line.number)


def _no_id(line: TextLine) -> PuzzleError:
    return line.error(f"{quoted(line.text.strip())} is not a game ID, as the other lines are")

"""A tile for every type: the built-in ones, those of other packages, and the user's saved ones."""

from functools import partial
from textwrap import shorten

from matrixpuzzles import library
from matrixpuzzles.api import loads
from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.saved_types import SavedType, saved_types
from matrixpuzzles.types.catalog import puzzle_types
from matrixpuzzles.types.custom import Custom

from ..dialogs import type_questions
from ..size_fields import Kind
from .tiles import Tile

_FIRST_HUE, _GOLDEN_STEP = 0.22, 0.382  # which keeps the hues of neighbours apart
_LONGEST_TEXT, _LONGEST_ON_A_TILE = 600, 56  # characters


def type_tiles() -> list[Tile]:
    return [*map(_declared_tile, puzzle_types().values()), *map(_saved_tile, saved_types())]


def type_of(puzzle: MatrixPuzzle) -> Kind | SavedType:
    """A puzzle of a saved type bears that type's name."""
    own = saved_types() if isinstance(puzzle, Custom) else []
    return next((saved for saved in own if saved.name == puzzle.about.title), type(puzzle))


def hue_of(type_name: str) -> float:
    """A type has one colour throughout the gallery."""
    names = list(puzzle_types())
    place = names.index(type_name) if type_name in names else len(names)
    return (_FIRST_HUE + place * _GOLDEN_STEP) % 1


def descriptions_of(saved: SavedType) -> list[str]:
    """Its author's note, if it has one, and its rules."""
    try:
        template = saved.template()
    except PuzzleError:
        return ["Its file is damaged."]
    texts = (template.about.note_for_players, type_questions.summary(template))
    return [" ".join(text[:_LONGEST_TEXT].split()) for text in texts if text]


def _declared_tile(kind: Kind) -> Tile:
    sentence = vars(kind).get("summary") or kind.instructions
    return Tile(kind, kind.label, (sentence,), hue_of(kind.type_name), partial(showcase_of, kind))


def _saved_tile(saved: SavedType) -> Tile:
    sentence = shorten(descriptions_of(saved)[0], _LONGEST_ON_A_TILE, placeholder="…")
    return Tile(saved, saved.name, (sentence,), hue_of(Custom.type_name), saved.template)


def showcase_of(kind: Kind) -> MatrixPuzzle:
    declared: str = vars(kind).get("showcase", "")
    if not declared:
        return kind.blank(kind.sizes.usual)
    stored = library.shipped(declared)
    return stored.open().puzzle if stored else loads(declared, kind.type_name)

"""Which version of the saved file a session needs: the oldest, so that older programs open it."""

import re
from collections.abc import Iterable

from msgspec import UNSET

from ..model.puzzle import MatrixPuzzle
from ..model.rules.rule import Rule
from ..model.symbol_sums import UNKNOWN
from ..types.cryptosum import Cryptosum
from .moves import Move
from .session import Session

# Version 1 is frozen, so its rules are spelt out: nothing declared later is among them.
_RANGE = r"-?\d++(?:(?:-|\.\.)-?\d++)?"
_VALUES = rf" {_RANGE}(?:,{_RANGE})*+"
_CELLS = r"(?: r\d++c\d++(?::r\d++c\d++)?)++"
_ON_CELLS = {
    **dict.fromkeys(("sum", "cage"), rf" -?\d+{_CELLS}"),
    **dict.fromkeys(("different", "odd", "even", "consecutive", "double"), _CELLS),
    **dict.fromkeys(("increasing", "arrow", "whisper", "renban", "palindrome"), _CELLS),
    "allow": _VALUES + _CELLS,
}
_RULES_OF_1 = {  # for each type its kinds of rule, with what may follow their names
    "magic-square": {
        **_ON_CELLS,
        **dict.fromkeys(("pandiagonal", "associative", "semi-magic"), ""),
        **dict.fromkeys(("values", "values from"), _VALUES),
    },
    "sudoku": {
        **_ON_CELLS,
        **dict.fromkeys(("diagonals", "all-dots", "anti-knight", "anti-king"), ""),
        "non-consecutive": "",
        "regions": r" \S+",
    },
    "cryptosum": _ON_CELLS,
    "number-grid": _ON_CELLS,
}
KINDS_OF_1 = frozenset(name for kinds in _RULES_OF_1.values() for name in kinds)


def version_needed(session: Session, *, work: bool) -> int:
    """
    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(4)
    >>> for rule in ("sum 34 r1c1:r2c2", "sum 34 each 2x2"):
    ...     _ = square.add_rule(rule)
    ...     print(version_needed(Session(square), work=False))
    1
    2
    """
    puzzle, search = session.puzzle, session.search if work else None
    moves = (*session.history.past, *session.history.future) if work else ()
    pieces = {*puzzle.rules, *(piece for move in moves for piece in move.rules or ())}
    notes = (session.notes if work else {}, *(move.notes for move in moves))
    new_in_2 = (
        any(note.more_colours for each in notes for note in each.values()),
        _is_new_type(puzzle),
        puzzle.has_holes or any(move.holes or move.turn for move in moves),
        puzzle.about.solution or any(move.about and move.about.solution for move in moves),
        _has_unknown_sums(puzzle, moves),
        not _are_rules_of_1(pieces, puzzle.type_name),
        search and (search.curve is not UNSET or search.nearest is not UNSET),
        search and any(isinstance(value, str) for value in search.settings.values()),
    )
    return 2 if any(new_in_2) else 1


def _is_new_type(puzzle: MatrixPuzzle) -> bool:
    """A plug-in's type opens wherever the plug-in is installed."""
    is_built_in = type(puzzle).__module__.startswith("matrixpuzzles.")
    return is_built_in and puzzle.type_name not in _RULES_OF_1


def _has_unknown_sums(puzzle: MatrixPuzzle, moves: Iterable[Move]) -> bool:
    if not isinstance(puzzle, Cryptosum):
        return False
    earlier = (text for move in moves for _, text in move.clues)
    return bool(puzzle.unknown_sums) or UNKNOWN in earlier


def _are_rules_of_1(pieces: Iterable[Rule | range], type_name: str) -> bool:
    kinds = _RULES_OF_1.get(type_name, _ON_CELLS)
    known = re.compile("|".join(name + rest for name, rest in kinds.items()))
    return all(isinstance(each, Rule) and known.fullmatch(each.text) for each in pieces)

"""Reads pasted text as the type of the board that it is pasted onto, or asks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.formats.readers.text.stated_types import is_never_guessed
from matrixpuzzles.formats.reading import UnknownTypeError
from matrixpuzzles.formats.scan_results import Batch, Found, Single
from matrixpuzzles.model.assumed_values import assumption
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.types.custom import Custom
from matrixpuzzles.types.number_grid import NumberGrid

from ..dialogs.questions import ask
from ..document import type_and_size_of
from ..work.waiting import wait_for
from .reading import read_all, read_as, readings_of

PASTED = "the pasted text"
_STATES_TYPE = re.compile(r"^[ \t]*#\s*type\s*:", re.IGNORECASE | re.MULTILINE)
_BARE_NUMBERS = re.compile(r"[-+0-9.,;_|\s]+")
_MOST_OWN_VALUES = 250_000


def read_pasted(window: QWidget, text: str, board: MatrixPuzzle) -> list[Found]:
    """Raises Cancelled if the user would rather keep the board."""
    try:
        guessed = read_as(window, text, PASTED, None)
    except PuzzleError as error:
        if isinstance(error, UnknownTypeError) and board.type_name in error.candidates:
            return read_as(window, text, PASTED, board.type_name)
        guessed = []
    if readings := readings_of(guessed):
        if board.type_name in readings:
            with suppress(PuzzleError):
                return read_as(window, text, PASTED, board.type_name)
        elif not is_never_guessed(type(board)):
            return read_all(window, text, PASTED)
    guess = _first(guessed)
    if guess and guess.type_name == board.type_name:
        return _with_values_of(board, window, text, guessed) or guessed
    # Any grid would pass for a custom puzzle, and so lose its own type's rules.
    is_another = isinstance(board, Custom) and guess and _shows_its_type(text, guess)
    is_stated = (guess and is_never_guessed(type(guess))) or _STATES_TYPE.search(text)
    is_settled = is_another or is_stated
    kept = [] if is_settled else _as_type_of(board, window, text, guess)
    own = _first(kept)
    if own and wait_for(window, f"Reading {PASTED}…", lambda _: _is_plausible(own, guess, board)):
        return kept
    if guess is None:
        return read_all(window, text, PASTED)  # it asks for the type, or says what is wrong
    if _shows_its_type(text, guess) and board == type(board).blank(board.size):
        return guessed  # an empty board is only where the window happens to stand
    if own and own.shape == guess.shape:
        choices = {guess.label: guessed, own.label: kept}
        question = "What kind of puzzle is the pasted text?"
        detail = "As one of this board's kind, it would break the rules."
    else:
        choices = {"Open": guessed}
        question = f"Open the pasted text as {type_and_size_of(guess)}?"
        detail = "It is not of this board's kind, and would take its place."
    return choices[ask(window, question, detail, *choices)]


def _shows_its_type(text: str, guess: MatrixPuzzle) -> bool:
    """As a link or a Sudoku's line does. A number grid is only what is left when nothing fits."""
    is_table = "\n" in text.strip() and _BARE_NUMBERS.fullmatch(text)
    return guess.has_values and not is_table


def _as_type_of(
    board: MatrixPuzzle, window: QWidget, text: str, guess: MatrixPuzzle | None
) -> list[Found]:
    """With the type's usual values, else with the board's, else with the text's own."""
    for rules in _ways_to_allow_values(board, guess):
        with suppress(PuzzleError):
            found = read_as(window, text, PASTED, board.type_name, rules)
            if _first(found):
                return _with_values_of(board, window, text, found) or found
    return []


def _with_values_of(
    board: MatrixPuzzle, window: QWidget, text: str, found: Sequence[Found]
) -> list[Found]:
    """The board's own values go before assumed ones, if the text's numbers are among them."""
    first, rules = next(iter(found), None), _value_rules(board)
    if not (rules and isinstance(first, Single)):
        return []
    if any(assumption(rule) in first.warnings for rule in _value_rules(first.session.puzzle)):
        with suppress(PuzzleError):
            kept = read_as(window, text, PASTED, board.type_name, rules)
            if (own := _first(kept)) and own.domain.contains(own.board[own.pinned]).all():
                return kept
    return []


def _ways_to_allow_values(board: MatrixPuzzle, guess: MatrixPuzzle | None) -> Iterator[list[str]]:
    yield []
    if rules := _value_rules(board):
        yield rules
    if isinstance(guess, NumberGrid) and guess.board.size <= _MOST_OWN_VALUES:
        numbers = " ".join(map(str, sorted(guess.numbers.units.ravel().tolist())))
        yield [f"values {numbers}"]


def _value_rules(puzzle: MatrixPuzzle) -> list[str]:
    return [rule.text for rule in puzzle.active_rules if rule.values and rule.kind.reshapes]


def _is_plausible(own: MatrixPuzzle, guess: MatrixPuzzle | None, board: MatrixPuzzle) -> bool:
    """Whether the reading as the board's type needs no question.

    A slip or a scrambled square does not change the type. But any table has values of its own,
    and any Sudoku's digits fit a magic square.
    """
    if guess and guess.shape != own.shape:
        return False
    has_new_values = _value_rules(own) not in ([], _value_rules(board))
    return bool(guess and not guess.has_values and not has_new_values) or not own.refutation()


def _first(found: Sequence[Found]) -> MatrixPuzzle | None:
    for each in found:
        if isinstance(each, Single):
            return each.session.puzzle
        if isinstance(each, Batch) and len(each):
            return each.puzzle(0)
    return None

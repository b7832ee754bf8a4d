"""Judges a formula while it is typed: right, wrong at a place, or merely not finished."""

import re
from contextlib import suppress
from dataclasses import dataclass

from matrixpuzzles.errors import PuzzleError, TextError, quoted
from matrixpuzzles.model.cells import Cell, parse_block
from matrixpuzzles.model.formula.parser import FIRST_CELLS, cells_in_formula, cells_named
from matrixpuzzles.model.formula.tokens import Sort, tokens
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Rule, RuleKind

from ..tools.writing import put_rule
from .changes import RULE_PREFIX

CLAUSE = re.compile(r"\bfor\b", re.IGNORECASE)
_PLACE = re.compile(r"at character [0-9]+, ")  # the mark shows it
_HALF_TYPED = re.compile(r"(?<!\w)(?:[^\W\d]\w*(?::\w*)?|[/!])\Z")
_WHOLE_NAME = re.compile(f"{Sort.BLOCK.value}|{Sort.CELL.value}", re.IGNORECASE)
_LONGEST_WORD = 60


@dataclass(frozen=True)
class Proof:
    """What was found of a text. Places count in the text, which lacks the rule's name."""

    text: str = ""
    cells: tuple[Cell, ...] = ()  # those that it names
    cause: str = ""  # of the first fault
    span: tuple[int, int] | None = None
    lacks_more: bool = False  # the fault is in what is not there yet
    groups: int = 0  # how many times the formula is stated

    def is_half_typed(self, cursor: int) -> bool:
        """Whether the fault may go with the next key."""
        if self.span is None:
            return False
        start, end = self.span
        word = _HALF_TYPED.search(self.text, max(0, cursor - _LONGEST_WORD), cursor)
        if start == end or (word and _WHOLE_NAME.fullmatch(word[0])):
            return start == end
        if CLAUSE.match(self.text, start):
            return cursor == len(self.text)
        return bool(word and word.start() <= start < cursor)


def proofread(text: str, kind: RuleKind, puzzle: MatrixPuzzle, edited: Rule | None) -> Proof:
    """It may take a good part of a second, so it is for a worker."""
    cells, whole, trial = (
        tuple(cells_named(text, puzzle.shape)),
        f"{kind.name} {text}",
        puzzle.copy(),
    )
    try:
        put_rule(trial, whole, edited)
    except PuzzleError as error:
        cause = _bare(error.cause.removeprefix(f"rule {quoted(whole)}: "))
        if not isinstance(error, TextError):
            cause = RULE_PREFIX.sub("", cause)  # by now its text is tidied
            is_short = cause.startswith("the list has no")  # that of a group has its name first
            return Proof(text, cells, cause, _place_of_culprit(cause, text), is_short)
        start, end = (max(0, place - len(kind.name) - 1) for place in error.span)
        return _placed(text, cells, cause, (start, end), puzzle)
    added = next((rule for rule in trial.active_rules if rule not in puzzle.rules), edited)
    groups = (each.groups.count for each in trial.stated_constraints() if each.rule == added)
    return Proof(text, cells, groups=sum(groups) if added and added.each else 1)


def _placed(
    text: str, cells: tuple[Cell, ...], cause: str, span: tuple[int, int], puzzle: MatrixPuzzle
) -> Proof:
    clause, culprit = CLAUSE.search(text), text[slice(*span)].strip().lower()
    if not clause and culprit in (*FIRST_CELLS, "cells"):  # its list comes last: look on
        try:
            cells_in_formula(text, 0, puzzle.shape, has_list=True)
        except TextError as error:
            cause, span = _bare(error.cause), error.span
        else:
            return Proof(text, cells, cause, span, lacks_more=True)
    formula = text[: clause.start() if clause else None].strip()
    is_about_all = text[slice(*span)].strip() == formula and not _is_at_fault(formula, puzzle)
    return Proof(text, cells, cause, span, lacks_more=is_about_all)


def _is_at_fault(formula: str, puzzle: MatrixPuzzle) -> bool:
    """For a formula that is a single word: whether that is wrong, and not just too little."""
    first, second, *_ = *tokens(formula), None
    if second is None or second.sort is not Sort.END:
        return False
    with suppress(PuzzleError):
        parse_block(first.text, puzzle.shape)
        return False
    return first.sort is not Sort.NUMBER and first.text not in FIRST_CELLS


def _bare(cause: str) -> str:
    return _PLACE.sub("", cause, count=1)


def _place_of_culprit(cause: str, text: str) -> tuple[int, int] | None:
    """A fault that depends on the board comes with no place, but may name a cell: a hole."""
    names = (each for each in tokens(text) if each.sort in (Sort.CELL, Sort.BLOCK))
    return next(((each.start, each.end) for each in names if f"{each.text} is " in cause), None)

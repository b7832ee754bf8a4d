"""A puzzle's rules as f-puzzles has them. What it lacks is drawn and worded, and never stricter."""

import math
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from ....model.cells import Cell, cell_name, cells_at
from ....model.puzzle import MatrixPuzzle
from ....model.rules.looks import Dot, OutsideClue
from ....model.rules.rule import Argument, Rule
from ....model.rules.syntax import parse_rule
from ....model.rules.visibility import clue_place, looks_among, shows
from ....model.wording import rules_in_words
from ....rules.board import windows_of
from ....rules.borders import XV
from ..importing import region_numbers
from .houses import GridHouses
from .keys import STEPS, Entries, KeyForm, form_of, names_of, usual_number
from .pictures import drawn, picture, script_picture

_NEGATIVES: dict[str, Entries] = {
    "non-consecutive": [("nonconsecutive", True)],
    "all-white-dots": [("nonconsecutive", True)],
    "all-black-dots": [("negative", "ratio")],
    "all-dots": [("nonconsecutive", True), ("negative", "ratio")],
    "all-xv": [("negative", "xv")],
}
_GAPS = {"whisper": 5, "dutch-whisper": 4}
_SLANTED = OutsideClue(is_slanted=True)


class RuleExport:
    def __init__(self, puzzle: MatrixPuzzle) -> None:
        self.puzzle = puzzle
        self.entries: Entries = []
        self.allowed: dict[Cell, list[int]] = {}  # the digits that `allow` leaves to a cell
        self.lost: list[Rule] = []  # wholly or in part: the sites do not know them
        self._seen: list[Rule] = []  # the rules as a player there finds them
        self._unseen: list[Rule] = []
        self._looks = looks_among(puzzle.active_rules)
        self.houses = GridHouses(puzzle)
        self._dots = [
            each
            for rule in puzzle.active_rules
            if isinstance(rule.kind.look, Dot)
            for each in puzzle.instances(rule)
            if _touch(each.cells)
        ]
        for rule in puzzle.active_rules:
            self._translate(rule)

    def sentences(self) -> list[str]:
        shown = self.puzzle.copy()
        shown.set_rules(list(dict.fromkeys(self._seen)))
        return rules_in_words(shown, self._unseen)

    def _translate(self, rule: Rule) -> None:
        puzzle = self.puzzle
        is_held = self.houses.say(rule) or (rule.kind.name == "allow" and self._allow(rule))
        if is_held or rule.kind.reshapes or rule.kind.name == "allow":
            self._seen.append(rule)
            self._unseen.append(rule)
            self.lost += [rule] * (not is_held)
            return
        respelt = [self._respelt(each) for each in puzzle.instances(rule)]
        parts = [self._entries(each) for each in respelt]
        self.entries += chain.from_iterable(filter(None, parts))
        # There a dot makes an exception to it.
        is_weakened = rule.kind.name == "non-consecutive" and self._dots
        if None not in parts and not is_weakened:
            self._seen += respelt
            self._unseen += [each for each in respelt if each.lists]  # their letters are not drawn
            return
        self.lost.append(rule)
        self._seen.append(rule)
        look = self._looks.get(rule.kind)
        shapes = picture(rule, look) if shows(look, rule) or rule.formula else []
        self.entries += shapes
        self._unseen += [rule] * (bool(rule.lists) or not shapes)

    def _allow(self, rule: Rule) -> bool:
        """As given pencil marks, which cannot say that a cell has no digit."""
        cells = sorted({cell for each in self.puzzle.instances(rule) for cell in each.cells})
        for cell in cells:
            before = self.allowed.get(cell, range(1, self.puzzle.size + 1))
            self.allowed[cell] = [digit for digit in before if rule.values and digit in rule.values]
        return all(self.allowed[cell] for cell in cells)

    def _respelt(self, rule: Rule) -> Rule:
        """One group's rule in a text of its own, as the kind of the same meaning that is there."""
        kind, cells, puzzle = rule.kind, rule.cells, self.puzzle
        if not kind.fewest_cells or kind.argument in (Argument.DRAWING, Argument.FORMULA):
            return rule
        argument = {Argument.NUMBER: rule.number, Argument.VALUES: rule.values}.get(kind.argument)
        start = kind.word if argument is None else f"{kind.word} {argument}"
        if kind.name == "less":
            start = "increasing"
        elif kind.name == "different":
            start = "extra-region" if len(cells) == puzzle.size else "cage"
        elif kind.name in ("sum", "xv", "little-killer") and (word := self._word_for_sum(rule)):
            start = f"{word} {rule.number}"
        lists = [cells_at(each, rule.shape) for each in rule.lists] or [cells]
        where = " / ".join(" ".join(map(cell_name, each)) for each in lists)
        return parse_rule(f"{start} {where}", puzzle) if all(lists) else rule

    def _word_for_sum(self, rule: Rule) -> str | None:
        """It has no plain sum, but several special ones."""
        name, puzzle = rule.kind.name, self.puzzle
        is_diagonal = shows(_SLANTED, rule)
        if name == "little-killer" and is_diagonal:
            return name
        if rule.number in XV and _touch(rule.cells) and (name == "xv" or not puzzle.rule("all-xv")):
            return "xv"
        houses = [*np.transpose(rule.cells)]
        houses += [region_numbers(puzzle).ravel()[rule.indices]] if puzzle.is_latin else []
        if any(len(set(house.tolist())) == 1 for house in houses):  # then its digits differ anyway
            return "cage"
        return "little-killer" if is_diagonal else None

    def _entries(self, rule: Rule) -> Entries | None:
        """What f-puzzles says in its own way comes first."""
        name, names, number = rule.kind.name, names_of(rule.cells), rule.number
        if rule.drawing:
            return drawn(rule)
        match name:
            case _ if name in _NEGATIVES:
                return _NEGATIVES[name] if self._may_negate(name) else None
            case "diagonals":
                return [("diagonal+", True), ("diagonal-", True)]
            case "disjoint-groups" | "region-sum" if self.houses.regions is None:
                return None
            case "windoku":
                windows = (cells_at(each, rule.shape) for each in windows_of(rule.shape))
                return [("extraregion", {"cells": names_of(each)}) for each in windows]
            case "cage" | "little-killer" | "difference" if number < 1:
                return None
            case "open-cage":
                return [("killercage", {"cells": names})]
            case "difference" | "ratio":
                return (
                    [(name, {"cells": names, "value": str(number)})] if _touch(rule.cells) else None
                )
            case "xv":
                return (
                    [(name, {"cells": names, "value": XV[number]})] if _touch(rule.cells) else None
                )
            case "whisper" | "dutch-whisper" | "whisper-gap":
                line = {"lines": [names], "value": str(_GAPS.get(name, number))}
                return [("whispers", line), *script_picture(rule, self._looks, "whispers")]
            case "arrow" | "pill":
                return _arrow(rule.cells[: number or 1], rule.cells[number or 1 :])
            case "little-killer":
                return _little_killer(rule)
            case "quadruple" if rule.values and shows(rule.kind.look, rule):
                return [(name, {"cells": names, "values": rule.values.sorted().tolist()})]
            case "clone":
                lists = [names_of(cells_at(each, rule.shape)) for each in rule.lists]
                return [(name, {"cells": a, "cloneCells": b}) for a, b in pairwise(lists)]
            case "minimum" | "maximum" if not self._stands_apart(rule):
                return None
            case "indexing row" | "indexing column" if rule.kind.fpuzzles:
                key = rule.kind.fpuzzles
                return [(key, {"cells": names}), *script_picture(rule, self._looks, key)]
        return self._declared(rule, names)

    def _may_negate(self, name: str) -> bool:
        """There the ratios of all dots are ruled out, and only dots that are written exempt."""
        if name == "all-xv":
            return True
        dots = {(each.kind.name, each.number) for each in self._dots}
        has_ratios = any(kind == "ratio" and number != 2 for kind, number in dots)
        is_black = ("negative", "ratio") in _NEGATIVES[name]
        are_written = all(self._entries(each) for each in self._dots)
        return are_written and not (is_black and has_ratios)

    def _stands_apart(self, rule: Rule) -> bool:
        """There all minimums are one set, whose cells are not compared with each other."""
        alike = (each for each in self.puzzle.active_rules if each.kind is rule.kind)
        own = set(rule.cells)
        sets = [set(each.cells) for other in alike for each in self.puzzle.instances(other)]
        others = {cell for each in sets if each != own for cell in each}
        return not any(math.dist(a, b) <= 1 for a in own for b in others)

    def _declared(self, rule: Rule, names: list[str]) -> Entries | None:
        kind, key, size = rule.kind, rule.kind.fpuzzles, rule.shape[0]
        if key is None or kind.argument not in (Argument.NONE, Argument.NUMBER):
            return None
        value = {"value": str(rule.number)} if kind.argument is Argument.NUMBER else {}
        if value and (fixed := usual_number(key, size)) is not None:
            if rule.number != fixed:
                return None
            value = {}
        if rule.number < 0:
            return None
        shapes = script_picture(rule, self._looks, key)
        match form_of(kind):
            case KeyForm.SWITCH:
                return None if value else [(key, True)]
            case KeyForm.EACH_CELL:
                return [*((key, {"cell": name}) for name in names), *shapes]
            case KeyForm.OUTSIDE:
                place = clue_place(OutsideClue(), rule.cells, rule.shape)
                if place is None or not shows(OutsideClue(), rule):
                    return None
                return [(key, {"cell": names_of([place])[0], **value}), *shapes]
            case KeyForm.LINES:
                return [(key, {"lines": [names], **value}), *shapes]
        is_apart = isinstance(kind.look, Dot) and not _touch(rule.cells)
        return None if is_apart else [(key, {"cells": names, **value}), *shapes]


def _touch(cells: Sequence[Cell]) -> bool:
    return len(cells) == 2 and math.dist(*cells) == 1


def _arrow(bulb: Sequence[Cell], shaft: Sequence[Cell]) -> Entries | None:
    if len({*bulb}) < len(bulb) or not {*bulb}.isdisjoint(shaft):
        return None
    start = min(bulb, key=lambda cell: math.dist(cell, shaft[0]))
    return [("arrow", {"cells": names_of(bulb), "lines": [names_of([start, *shaft])]})]


def _little_killer(rule: Rule) -> Entries | None:
    place = clue_place(_SLANTED, rule.cells, rule.shape)
    if place is None or not shows(_SLANTED, rule):
        return None
    step = rule.cells[0][0] - place[0], rule.cells[0][1] - place[1]
    clue = {"cell": names_of([place])[0], "cells": names_of(rule.cells)}
    direction = next(name for name, each in STEPS.items() if each == step)
    return [("littlekillersum", clue | {"direction": direction, "value": str(rule.number)})]

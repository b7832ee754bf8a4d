"""Rotates or reflects a whole puzzle, so that its solutions are the old ones, turned likewise."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import TypeVar

import numpy as np

from ..errors import PuzzleError
from .cells import EMPTY, Cell, Indices, Shape, cell_name, cells_at
from .constraints.constraint import Constraint, Reading
from .grid_puzzle import GridPuzzle
from .groups import Listed
from .puzzle import MatrixPuzzle
from .rules.rule import Rule
from .rules.syntax import errors_in_rule, parse_rule, with_labels
from .turns import Turn

P = TypeVar("P", bound=MatrixPuzzle)

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_BLOCK = re.compile(rf"{_QUOTED}|\br(\d+)c(\d+)(?: ?: ?r(\d+)c(\d+))?")
_SETTING = re.compile(rf"{_QUOTED}|\bsize ([\d.]+)x([\d.]+)|\bangle (-?)([\d.]+)")
_READS_ORDER = re.compile(r"\b[abcd]\b|\[")
_MOST_SPELT_OUT = 1_000
_MOST_CELLS_TRIED = 2_000_000


def turned(puzzle: P, turn: Turn) -> P:
    """It raises PuzzleError where the type, or one of the rules, cannot turn that way.

    >>> import matrixpuzzles as mp
    >>> puzzle = mp.loads("1 . .\\n. . .\\nless r1c2 r1c3\\ndifferent each row", "custom")
    >>> print(turned(puzzle, Turn.RIGHT))
    . 1
    . .
    . .
    less r2c2 r3c2
    different each column
    """
    other = without_rules(puzzle, turn)
    rules = {rule: _turned_rules(rule, puzzle, other, turn) for rule in puzzle.rules}
    new_rules = dict.fromkeys(each for many in rules.values() for each in many)
    other.set_rules(list(new_rules), keep_counts=True)
    if not (puzzle.has_clues or _keeps_own_rules(puzzle, other, turn)):
        raise PuzzleError(f"the rules of a {puzzle.type_name} would not hold on the turned board")
    for rule in (each for each in puzzle.active_rules if not each.kind.fewest_cells):
        if not _cover_alike(_from(puzzle, rule), _from(other, rules[rule][0]), puzzle.shape, turn):
            with errors_in_rule(rule.short_text):
                raise _one_sided()
    return other


def without_rules(puzzle: P, turn: Turn) -> P:
    """All but the rules, turned. The inverse turn gives back exactly what there was."""
    other = puzzle.from_definition(turn.shape(puzzle.shape), puzzle.turned_definition(turn))
    other = other.with_cells(turn.boards(puzzle.board).copy(), turn.boards(puzzle.origins).copy())
    if other.rules:  # that its type begins with
        other.set_rules((), keep_counts=True)
    solution = puzzle.about.solution
    solution = solution and tuple(turn.table(solution, puzzle.shape).ravel().tolist())
    other.about = replace(puzzle.about, solution=solution)
    return other


def _one_sided() -> PuzzleError:
    return PuzzleError("it would not say the same of the turned board")


def _from(puzzle: MatrixPuzzle, rule: Rule | None) -> list[Constraint]:
    return [each for each in puzzle.stated_constraints() if each.rule == rule]


def _cover_alike(old: list[Constraint], new: list[Constraint], shape: Shape, turn: Turn) -> bool:
    """Whether they are about the same sets of cells. A sum of random numbers stands for a set."""
    marks = np.random.default_rng(0).integers(2**63, size=shape, dtype=np.uint64)

    def sets(constraints: Iterable[Constraint], marks: Indices) -> set[int]:
        sums = (each.groups.take(marks).sum(axis=-1) for each in constraints)
        return {mark for each in sums for mark in each.tolist()}

    return sets(old, marks.view(np.int64)) == sets(new, turn.boards(marks).view(np.int64))


def _keeps_own_rules(puzzle: MatrixPuzzle, other: MatrixPuzzle, turn: Turn) -> bool:
    texts = puzzle.own_rules if isinstance(puzzle, GridPuzzle) else ()
    own = [parse_rule(text, puzzle) for text in texts]
    if {each for rule in own for each in _turned_rules(rule, puzzle, other, turn)} != set(own):
        return False
    return _cover_alike(_from(puzzle, None), _from(other, None), puzzle.shape, turn)


def _turned_rules(rule: Rule, puzzle: MatrixPuzzle, other: MatrixPuzzle, turn: Turn) -> list[Rule]:
    if rule.labels:
        labels = turn.table(rule.labels, rule.shape).ravel().tolist()
        return [replace(with_labels(rule, labels), shape=other.shape)]
    with errors_in_rule(rule.short_text):
        texts = list(_texts(rule, puzzle, turn))
    return [replace(parse_rule(text, other), enabled=rule.enabled) for text in texts]


def _texts(rule: Rule, puzzle: MatrixPuzzle, turn: Turn) -> Iterator[str]:
    kind, rest = rule.kind, rule.text.removeprefix(rule.kind.word)
    word = kind.turns_into(turn) if kind.turns_into else kind.word
    if word is None:
        raise _one_sided()
    rest = _BLOCK.sub(lambda match: _turned_block(match, rule, turn), rest)
    if rule.drawing and rule.drawing.text == "":  # a text stays upright
        rest = _SETTING.sub(lambda match: _turned_setting(match, turn), rest)
    if not rule.each:
        yield word + (rest if kind.ordered or kind.takes_lists else _in_reading_order(rest, rule))
        return
    stem = word + rest.removesuffix(f"each {rule.each}")
    if not kind.ordered or _ignores_new_order(rule, puzzle, turn):
        yield f"{stem}each {_turned_group(rule.each, turn)}"
        return
    lists = [
        [turn.cell(cell, rule.shape) for cell in cells_at(cells, rule.shape)]
        for groups in puzzle.geometry.each(rule.each)
        for cells in groups.indices
        if len(cells) > 1 or not kind.holds_alone
    ]
    if len(lists) > _MOST_SPELT_OUT:
        raise PuzzleError(f"its groups would run the other way, and {len(lists):,} are too many")
    written = [" ".join(map(cell_name, cells)) for cells in lists]
    yield from (stem + each for each in ([" / ".join(written)] if kind.takes_lists else written))


def _turned_block(match: re.Match[str], rule: Rule, turn: Turn) -> str:
    if not match[1]:
        return match[0]
    top, left = int(match[1]) - 1, int(match[2]) - 1
    bottom, right = int(match[3] or match[1]) - 1, int(match[4] or match[2]) - 1

    def block(first: Cell, last: Cell) -> str:
        corners = np.array([turn.cell(first, rule.shape), turn.cell(last, rule.shape)])
        corners = corners if rule.kind.ordered else np.sort(corners, axis=0)
        return ":".join(map(cell_name, corners.tolist()[: 2 if match[3] else 1]))

    is_in_formula = rule.formula and " for " not in match.string[: match.start()]
    is_area = top != bottom and left != right
    if not (is_area and turn.transposes and rule.kind.ordered) or is_in_formula:
        return block((top, left), (bottom, right))
    step = 1 if top < bottom else -1  # a block is read by rows, which have become columns
    return " ".join(block((row, left), (row, right)) for row in range(top, bottom + step, step))


def _turned_setting(match: re.Match[str], turn: Turn) -> str:
    if match[1] and turn.transposes:
        return f"size {match[2]}x{match[1]}"
    return f"angle {'' if match[3] else '-'}{match[4]}" if match[4] and turn.reflects else match[0]


def _in_reading_order(text: str, rule: Rule) -> str:
    """As a tool would have written its cells."""
    words = text.split(" ")
    count = len(words) - len(rule.blocks)
    blocks = sorted(words[count:], key=lambda word: [*map(int, re.findall(r"\d+", word))])
    return " ".join([*words[:count], *blocks])


def _turned_group(group: str, turn: Turn) -> str:
    if not turn.transposes:
        return group
    if group[0].isdecimal():
        return "x".join(group.split("x")[::-1])
    return {"row": "column", "column": "row"}.get(group, group)


def _ignores_new_order(rule: Rule, puzzle: MatrixPuzzle, turn: Turn) -> bool:
    """Whether `each` may stay, though the turned board's groups are read in its own order."""
    if rule.formula and not _READS_ORDER.search(rule.formula):
        return True
    numbered = np.arange(puzzle.board.size).reshape(turn.shape(rule.shape))
    new_places = turn.inverse.boards(numbered).ravel()
    families = puzzle.geometry.each(rule.each or "")
    orders = [np.argsort(new_places[groups.indices], axis=1) for groups in families]
    if rule.kind.takes_lists:  # they need only all be reordered alike
        return len({tuple(order) for each in orders for order in each.tolist()}) <= 1
    tried = {
        tuple(order): cells
        for groups, each in zip(families, orders, strict=True)
        for cells, order in zip(groups.indices, each.tolist(), strict=True)
        if order != sorted(order)
    }
    return all(_means_the_same(rule, puzzle, cells, order) for order, cells in tried.items())


def _means_the_same(rule: Rule, puzzle: MatrixPuzzle, cells: Indices, order: Iterable[int]) -> bool:
    """Tries all values on a small group. Only a formula is sure not to ask where its cells lie."""
    values, meaning = puzzle.domain.distinct, rule.kind.meaning
    if not (rule.formula and meaning) or _BLOCK.search(rule.formula) or cells.size > 16:
        return False
    if values.count**cells.size * puzzle.board.size > _MOST_CELLS_TRIED:
        return False
    boards = np.full((values.count**cells.size, puzzle.board.size), EMPTY)
    boards[:, cells] = list(product(values.sorted().tolist(), repeat=cells.size))
    reading = Reading(boards.reshape(-1, *rule.shape))
    verdicts = [
        np.any([each.errors(reading) for each in meaning(rule, group, puzzle)], axis=(0, 2))
        for group in (Listed(rule.shape, cells), Listed(rule.shape, cells[list(order)]))
    ]
    return np.array_equal(*verdicts)

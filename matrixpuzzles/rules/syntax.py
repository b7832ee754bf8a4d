"""Reads what follows a rule's name: its argument and its cells."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from .. import limits
from ..errors import PuzzleError, quoted
from ..model.cells import Indices, Shape, cell_name, parse_cell
from ..model.values import Values
from .rule import Argument, Rule, RuleKind

_FIRST_CELL = re.compile(r"(?:^|(?<=[\s,]))r[0-9]+c", re.IGNORECASE)


def read_rule(kind: RuleKind, rest: str, shape: Shape) -> Rule:
    first_cell = _FIRST_CELL.search(rest) if kind.argument is not Argument.LABELS else None
    split = first_cell.start() if first_cell else len(rest)
    argument, blocks = rest[:split].strip(" ,"), rest[split:].lower().replace(",", " ").split()
    rule = Rule(kind.name, kind, shape, _read_cells(blocks, shape))
    rule, argument = _read_argument(rule, argument)
    _check_cells(rule)
    return replace(rule, text=" ".join(filter(None, [kind.name, argument, *blocks])))


def _read_argument(rule: Rule, text: str) -> tuple[Rule, str]:
    """The rule with its argument, and the argument's tidy text."""
    kind = rule.kind
    if kind.argument is Argument.NONE and not text:
        return rule, ""
    if kind.argument is Argument.NUMBER and re.fullmatch(r"[+-]?[0-9]{1,30}", text):
        if abs(int(text)) > limits.RULE_TOTAL:
            raise PuzzleError(f"a total must lie within ±{limits.RULE_TOTAL:,}")
        return replace(rule, number=int(text)), str(int(text))
    if kind.argument is Argument.VALUES and text:
        values = Values.parse(re.sub(r"(?<=[0-9]) (?=-?[0-9])", ",", text))
        return replace(rule, values=values), str(values)
    if kind.argument is Argument.LABELS and text:
        labels = text.replace(",", " ").split()
        if len(labels) != rule.shape[0] * rule.shape[1]:
            labels = list("".join(labels))
        separator = "," if any(len(label) > 1 for label in labels) else ""
        return replace(rule, labels=tuple(labels)), separator.join(labels)
    found = f"{quoted(text)} does not fit" if text else "something is missing"
    raise PuzzleError(f"{found}; write it as: {kind.usage}")


def _read_cells(blocks: list[str], shape: Shape) -> Indices:
    parts, count = [np.empty(0, dtype=np.int64)], 0
    for block in blocks:
        first, colon, last = block.partition(":")
        start, end = parse_cell(first, shape), parse_cell(last if colon else first, shape)
        rows, columns = _run(start[0], end[0]), _run(start[1], end[1])
        count += rows.size * columns.size
        if count > limits.RULE_CELLS:
            raise PuzzleError(f"a rule may cover {limits.RULE_CELLS:,} cells at most")
        parts.append((rows[:, None] * shape[1] + columns).ravel())
    return np.concatenate(parts)


def _run(start: int, end: int) -> Indices:
    return np.arange(start, end + 1) if start <= end else np.arange(start, end - 1, -1)


def _check_cells(rule: Rule) -> None:
    kind, count = rule.kind, rule.indices.size
    if count and not kind.fewest_cells:
        raise PuzzleError("it is about the whole board, and takes no cells")
    if count < kind.fewest_cells:
        raise PuzzleError(f"it needs {kind.fewest_cells} or more cells; write it as: {kind.usage}")
    if kind.most_cells and count > kind.most_cells:
        raise PuzzleError(f"it takes {kind.most_cells} cells at most, not {count:,}")
    if not kind.may_revisit and len(set(rule.indices.tolist())) < count:
        raise PuzzleError(f"{cell_name(Counter(rule.cells).most_common(1)[0][0])} is listed twice")

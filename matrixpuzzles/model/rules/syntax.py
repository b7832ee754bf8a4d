"""Reads a rule's text: its name, its argument, and its cells or groups."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from itertools import accumulate, chain, pairwise

import numpy as np

from ... import limits
from ...errors import PuzzleError, TextError, quoted
from ..cell_grid import CellGrid
from ..cells import Indices, Shape, cell_name, parse_block
from ..formula.parser import cells_in_formula
from ..formula.tokens import Sort, Token
from ..geometry import group_name
from ..units import Unit, exact, exact_text
from ..values import Values
from .catalog import kind_of, rule_kinds, split_kind
from .drawing import DrawnShape
from .rule import Argument, Rule, RuleKind

_CELLS = re.compile(r"(?:^|(?<=[\s,]))(?:r[0-9]+c|each\b)", re.IGNORECASE)
_FOR = re.compile(r"\bfor\b", re.IGNORECASE)
_EACH = re.compile(r"\beach\b", re.IGNORECASE)
_CELL = re.compile(r"r[0-9]+c[0-9]", re.IGNORECASE)
_COMPARISON = re.compile(r"[=<>≠≤≥]")
_BETWEEN_VALUES = re.compile(r"(?<=[0-9]) (?=-?\.?[0-9]|prime)", re.IGNORECASE)
_PART_OF_ONE = re.compile(r"(?<![\w.])[0-9]*[./][0-9]")
_ALIKE = 0.65  # "sun" is near enough to "sum", and "less" too far from "values"
_NO_CELLS: Indices = np.empty(0, dtype=np.int64)


def parse_rule(text: str, puzzle: CellGrid) -> Rule:
    """A mistake in a formula raises a `TextError`, whose span counts in `text`."""
    with errors_in_rule(text):
        kind = _suitable_kind(text, puzzle)
        name = re.match(r"\s*\S+" * split_kind(text)[1], text)
        start = name.end() if name else 0
        rule = Rule(kind.name, kind, puzzle.shape, _NO_CELLS)
        if kind.argument is Argument.FORMULA:
            return _read_formula(rule, text, start)
        if kind.argument is Argument.DRAWING:
            return _read_drawing(rule, text[start:])
        if puzzle.takes_fractions and not kind.scales and _PART_OF_ONE.search(text):
            raise PuzzleError("it needs whole numbers, not decimals or fractions")
        return _read_plain(
            rule, " ".join(text[start:].split()), kind.scales and puzzle.takes_fractions
        )


@contextmanager
def errors_in_rule(text: str) -> Iterator[None]:
    """Name the rule in any error."""
    try:
        yield
    except PuzzleError as error:
        cause = f"rule {quoted(text)}: {error.cause}"
        if isinstance(error, TextError):
            raise TextError(cause, error.span) from None
        raise PuzzleError(cause) from None


def _suitable_kind(text: str, puzzle: CellGrid) -> RuleKind:
    kind = kind_of(text)
    if kind is None:
        raise PuzzleError(f"there is no such rule; {_advice(text, puzzle)}")
    if not kind.suits_type(puzzle):
        owner = f", but a {kind.implies} can" if kind.implies else ""
        raise PuzzleError(f"a {puzzle.type_name} cannot take this rule{owner}")
    return kind


def _advice(text: str, puzzle: CellGrid) -> str:
    """For a text that starts with no rule's name."""
    kinds, (first, second, *_) = rule_kinds(), [*text[:80].lower().split(), "", ""]
    if _COMPARISON.search(text) and (_CELL.search(text) or _FOR.search(text)):
        is_misspelt = get_close_matches(first, ["formula"], 1, _ALIKE)
        return "did you mean formula?" if is_misspelt else "put the word formula before it"
    if longer := [name for name in kinds if name.startswith(f"{first} ")]:
        return f"did you mean {' or '.join(longer)}?"
    if close := [second] if second in kinds else get_close_matches(first, kinds, 1, _ALIKE):
        return f"did you mean {close[0]}?"
    suitable = [name for name, kind in kinds.items() if kind.suits(puzzle)]
    return f"the rules are {', '.join(suitable or kinds)}"


def _read_plain(rule: Rule, rest: str, fractions: bool) -> Rule:
    cells = _CELLS.search(rest) if rule.kind.argument is not Argument.LABELS else None
    split = cells.start() if cells else len(rest)
    rule, where = _read_cells(rule, rest[split:])
    rule, argument = _read_argument(rule, rest[:split].strip(" ,"), fractions)
    _check_cells(rule)
    return replace(rule, text=" ".join(filter(None, [rule.kind.word, argument, where])))


def _read_drawing(rule: Rule, text: str) -> Rule:
    drawing, tidy = DrawnShape.parse(text, rule.shape)
    if len(drawing.places) < rule.kind.fewest_cells:
        require_length(rule.kind, len(drawing.places))
    height, width = rule.shape
    inside = [r * width + c for r, c in drawing.places if 0 <= r < height and 0 <= c < width]
    indices = np.array(inside, dtype=np.int64)
    return replace(rule, text=f"{rule.kind.word} {tidy}", drawing=drawing, indices=indices)


def _read_formula(rule: Rule, text: str, start: int) -> Rule:
    clause = _FOR.search(text, start)
    if not clause and (each := _EACH.search(text, start)):
        raise Token(Sort.WORD, "each", *each.span()).error("for is missing before 'each'")
    end = clause.start() if clause else len(text)
    where = ""
    if clause:
        try:
            rule, where = _read_cells(rule, text[clause.end() :])
            if not where:
                raise PuzzleError("cells are missing after for, such as r1c1:r1c4 or each row")
        except PuzzleError as error:
            raise TextError(error.cause, (clause.start(), len(text))) from None
    named = cells_in_formula(text[:end], start, rule.shape, has_list=bool(clause))
    formula = " ".join(text[start:end].lower().split())
    if not rule.each:
        cells = dict.fromkeys([*rule.indices.tolist(), *named])
        rule = replace(rule, indices=np.array(list(cells), dtype=np.int64))
    words = [rule.kind.name, formula, *(["for", where] if where else [])]
    return replace(rule, text=" ".join(words), formula=formula)


def _read_argument(rule: Rule, text: str, fractions: bool) -> tuple[Rule, str]:
    """The rule with its argument, and the argument's tidy text."""
    kind = rule.kind
    if kind.argument is Argument.NONE and not text:
        return rule, ""
    number = exact(text) if fractions or re.fullmatch(r"[+-]?[0-9]+", text) else None
    if kind.argument is Argument.NUMBER and number is not None:
        if abs(int(number)) > limits.RULE_TOTAL:
            raise PuzzleError(f"a total must lie within ±{limits.RULE_TOTAL:,}")
        unit = Unit.of([number])
        return replace(rule, number=unit.require_count(number), unit=unit), exact_text(number)
    if kind.argument is Argument.VALUES and text:
        values = parse_values(text, fractions)
        return replace(rule, values=values, unit=values.unit), str(values)
    if kind.argument is Argument.LABELS and text:
        labels = text.replace(",", " ").split()
        if len(labels) != rule.shape[0] * rule.shape[1]:
            labels = list("".join(labels))
        return with_labels(rule, labels), _labels_text(labels)
    found = f"{quoted(text)} does not fit" if text else "something is missing"
    usage = kind.usage
    if "CELLS" in usage and not (rule.each or rule.indices.size):
        usage += ", with CELLS such as r1c1:r1c4 or each row"
    raise PuzzleError(f"{found}; write it as: {usage}")


def parse_values(text: str, fractions: bool) -> Values:
    """In a rule, a space may stand for a comma."""
    return Values.parse(_BETWEEN_VALUES.sub(",", " ".join(text.split())), fractions=fractions)


def with_labels(rule: Rule, labels: list[str]) -> Rule:
    return replace(rule, labels=tuple(labels), text=f"{rule.kind.name} {_labels_text(labels)}")


def _labels_text(labels: list[str]) -> str:
    return ("," if any(len(label) > 1 for label in labels) else "").join(labels)


def _read_cells(rule: Rule, text: str) -> tuple[Rule, str]:
    """The rule with its cells or groups, and their tidy text."""
    words = text.lower().replace(",", " ").split()
    if words[:1] == ["each"]:
        each = group_name(" ".join(words[1:]))
        return replace(rule, each=each), f"each {each}"
    if rule.kind.takes_lists:
        return _read_lists(rule, " ".join(words).split("/"))
    blocks = _read_blocks(words, rule.shape)
    indices = np.concatenate([_NO_CELLS, *blocks])
    return replace(rule, indices=indices, blocks=blocks), " ".join(words)


def _read_lists(rule: Rule, texts: list[str]) -> tuple[Rule, str]:
    words = [text.split() for text in texts]
    if len(words) < 2 or not all(words):
        raise PuzzleError(f"it needs two or more lists of cells; write it as: {rule.kind.usage}")
    blocks = _read_blocks([*chain.from_iterable(words)], rule.shape)
    ends = accumulate(map(len, words), initial=0)
    lists = tuple(np.concatenate(blocks[first:beyond]) for first, beyond in pairwise(ends))
    rule = replace(rule, indices=np.concatenate(lists), blocks=blocks, lists=lists)
    return rule, " / ".join(map(" ".join, words))


def _read_blocks(words: list[str], shape: Shape) -> tuple[Indices, ...]:
    blocks, room = [], limits.RULE_CELLS
    for word in words:
        rows, columns = parse_block(word, shape)
        room -= len(rows) * len(columns)
        if room < 0:
            raise PuzzleError(f"a rule may cover {limits.RULE_CELLS:,} cells at most")
        blocks.append(np.add.outer(np.array(rows) * shape[1], columns).ravel())
    return tuple(blocks)


def _check_cells(rule: Rule) -> None:
    kind, count = rule.kind, rule.indices.size
    if (count or rule.each) and not kind.fewest_cells:
        raise PuzzleError("it is about the whole board, and takes no cells")
    if not rule.each:
        require_length(kind, count)
    if not kind.may_revisit and len(set(rule.indices.tolist())) < count:
        raise PuzzleError(f"{cell_name(Counter(rule.cells).most_common(1)[0][0])} is listed twice")


def require_length(kind: RuleKind, count: int) -> None:
    if count < kind.fewest_cells:
        raise PuzzleError(f"it needs {kind.fewest_cells} or more cells; write it as: {kind.usage}")
    if kind.most_cells and count > kind.most_cells:
        raise PuzzleError(f"it takes {kind.most_cells} cells at most, not {count:,}")

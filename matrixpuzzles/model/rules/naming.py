"""A rule in words, for where no drawing tells it."""

import re

from .rule import Argument, Rule

_EQUATION = re.compile(r"(?!.*\b(?:and|or|not)\b)([^=<>!]+?) ?==? ?(-?[0-9]+)")
_GROUPS = {
    "diagonal": "on each long diagonal",
    "neighbours": "for each two cells that share an edge",
    "touching": "for each two cells that share an edge or a corner",
}


def name_of(rule: Rule) -> str:
    """
    >>> import matrixpuzzles as mp
    >>> [name_of(mp.Sudoku(4).add_rule(text)) for text in ("sum 10 each 2x2", "anti-king")]
    ['Sum 10 in each 2×2 block', 'Anti-king']
    """
    kind = rule.kind
    argument = {Argument.NUMBER: rule.number_text, Argument.VALUES: rule.values}.get(
        kind.argument, ""
    )
    if rule.formula:
        stated = rule.text.removeprefix(kind.name).strip()
        return f"{rule.formula} {groups_in_words(rule.each)}" if rule.each else stated
    if not kind.fewest_cells and rule.values:
        return rule.text.capitalize()
    count = len(rule.blocks) + max(0, len(rule.lists) - 1)
    cells = rule.text.split()[-count:] if count else []
    where = groups_in_words(rule.each) if rule.each else " ".join(["on", *cells]) if cells else ""
    return " ".join(filter(None, [kind.label, str(argument), where]))


def equation_of(rule: Rule) -> tuple[str, str] | None:
    """Both sides of a formula that says no more than what something comes to."""
    match = _EQUATION.fullmatch(rule.formula)
    return (match[1], match[2]) if match else None


def groups_in_words(each: str) -> str:
    window = f"{each.replace('x', '×')} block" if each[0].isdecimal() else each
    return _GROUPS.get(each, f"in each {window}")

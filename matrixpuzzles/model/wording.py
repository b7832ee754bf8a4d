"""A puzzle's rules in sentences, for the window, the printed sheet and links alike."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from .cells import capitalised
from .formula.parser import cells_named
from .puzzle import MatrixPuzzle
from .rules.looks import Line, OutsideClue
from .rules.naming import equation_of, groups_in_words, name_of
from .rules.rule import Argument, Rule
from .rules.visibility import looks_among, shows
from .values import Values

CELL_NAMES = "r2c3 is row 2, column 3, and r1c1:r1c4 all cells from r1c1 to r1c4."

_LONGEST_VALUES = 6_000  # characters; those of a huge magic square would fill a book
_MOST_SPELT_OUT = 25
_RANGE_SIGN = re.compile(r"(?<=[0-9])(?:-|\.\.)")
_COLOURED = re.compile(r"\[(an? [a-z]+)\]")
_VALUES_CAPTIONS = {"values from": "Different values from {}", "values any": "Any of {}"}
_ORDERS = {"row": "from left to right", "column": "from top to bottom"}
_NOTATION = {  # what a formula may use, and what a pupil would not know of it
    r"^(?!.*\b[cd]\b).*\b[ab]\b": "a and b are the first two of the cells named after it",
    r"\b[cd]\b": "a, b, c and d are the first four of the cells named after it",
    r"cells": "“cells” is all the cells named after it, and cells[0] the first",
    r"count": "count(v, …) is how many of the cells hold v",
    r"!=": "!= means “is not”",
    r"\*\*": "** raises to a power",
    r"//": "// divides and rounds down",
    r"%": "% is the remainder of a division",
}


def rules_in_words(puzzle: MatrixPuzzle, unseen: Collection[Rule] = ()) -> list[str]:
    """The task, and then a sentence for each kind of rule in use, by what a player sees of it.

    A rule that its look cannot show, or that is among the `unseen`, is stated with its cells.

    >>> import matrixpuzzles as mp
    >>> puzzle = mp.Sudoku(4)
    >>> for text in ("whisper 2 r1c1 r1c2", "draw shade red r1c1", "less r1c1 r3c3"):
    ...     _ = puzzle.add_rule(text)
    >>> print(*rules_in_words(puzzle)[:3], sep="\\n")
    Fill the grid so that every row, every column and every box holds each of 1 to 4 once.
    Neighbours on a green line marked 2 differ by 2 or more.
    Less than on r1c1 r3c3: The first cell is less than the second.
    """
    wording, own, unseen = RuleWording(puzzle), puzzle.own_looks(), set(unseen)
    seen, named = [], []
    for rule in (each for each in puzzle.active_rules if not each.drawing):
        is_shown = rule not in unseen and shows(own.get(rule, rule.kind.look), rule)
        if rule.kind.fewest_cells and not is_shown:
            named.append(rule)
        elif rule not in own and not is_in_the_task(rule, puzzle):
            seen.append(wording.of_kind(rule))
    stated = [wording.with_cells(rule) for rule in named if not rule.formula]
    stated += formulas_in_words([rule for rule in named if rule.formula])
    return [puzzle.task(), *dict.fromkeys(seen), *stated, *[CELL_NAMES] * names_cells(named)]


class RuleWording:
    """Fills in the `sentence` of a kind.

    `{number}` and `{values}` are the rule's, and `{low}`, `{high}` and `{areas}` the board's.
    `{clue}`, `{marked}` and `{lettered}` tell it from others where the board does. Without colour,
    "[a green] line" becomes "such a line".
    """

    def __init__(self, puzzle: MatrixPuzzle, *, in_colour: bool = True) -> None:
        self._puzzle, self._in_colour = puzzle, in_colour
        self._looks = looks_among(puzzle.active_rules)
        self._counts = Counter(rule.kind for rule in puzzle.active_rules)

    def of_kind(self, rule: Rule) -> str:
        """What holds for all rules that look like this one."""
        sentence, puzzle = rule.kind.sentence, self._puzzle
        if not sentence:
            return rule.kind.help
        template = sentence if isinstance(sentence, str) else sentence(rule, puzzle)
        template = _COLOURED.sub(r"\1" if self._in_colour else "such a", template)
        look, (low, high) = self._looks.get(rule.kind), puzzle.domain.span
        if not puzzle.is_latin and (low < 0 or high > 9):
            template = template.replace("digit", "value").replace("Digit", "Value")
        return template.format(
            number=rule.number_text,
            values=values_in_words(rule.values) if rule.values else "",
            low=low,
            high=high,
            areas="regions" if puzzle.rule("regions") else "boxes",
            clue=self._clue(look) if isinstance(look, OutsideClue) else "",
            marked=f" marked {rule.number}" if isinstance(look, Line) and look.label else "",
            lettered=" of one letter" if self._counts[rule.kind] > 1 else "",
        )

    def with_cells(self, rule: Rule) -> str:
        """For a rule that cannot be seen."""
        if not rule.kind.fewest_cells:
            return self.of_kind(rule)
        demand = rule.kind.help.replace("the number", rule.number_text)
        is_whole = rule.kind.argument is Argument.NONE or demand != rule.kind.help
        name = name_of(rule)
        if not rule.each:
            return f"{name}: {demand}"
        order = f", {_ORDERS.get(rule.each, 'in reading order')}" * rule.kind.ordered
        if is_whole and demand.startswith("The cells "):  # it needs no name before it
            return f"{capitalised(groups_in_words(rule.each))}{order}, t{demand[1:]}"
        return f"{name}{order}: {demand}"

    def _clue(self, look: OutsideClue) -> str:
        if look.frame:
            return f"A number in a {look.frame} outside the grid"
        are_mixed = any(isinstance(o, OutsideClue) and o != look for o in self._looks.values())
        return f"A {'plain ' * are_mixed}number outside the grid"


def caption_of(rule: Rule) -> str:
    """A few words for under the board.

    >>> import matrixpuzzles as mp
    >>> caption_of(mp.MagicSquare(3).add_rule("values from 1..99 step 2"))
    'Different values from 1 to 99 in steps of 2'
    """
    if not (rule.kind.gives_values and rule.values):
        return name_of(rule)
    return values_caption(rule.values, rule.kind.name)


def values_caption(values: Values, kind_name: str = "values any") -> str:
    return _VALUES_CAPTIONS.get(kind_name, "Values {}").format(values_in_words(values))


def is_in_the_task(rule: Rule, puzzle: MatrixPuzzle) -> bool:
    """Whether the type's own instructions say all of it."""
    return rule.kind.name in puzzle.explained_kinds and not rule.kind.fewest_cells


def names_cells(rules: Collection[Rule]) -> bool:
    """Whether stating these speaks of cells by name."""
    return any(rule.indices.size or cells_named(rule.formula, rule.shape) for rule in rules)


def formulas_in_words(formulas: Sequence[Rule]) -> Iterator[str]:
    """How to read them, and then the formulas themselves."""
    if formulas:
        yield _preface_to(formulas)
        yield from _stated(formulas)


def values_in_words(values: Values) -> str:
    """A few are spelt out, since a pupil knows neither `step` nor all the primes."""
    if values.count <= _MOST_SPELT_OUT and not (values.is_run and values.count > 2):
        return ", ".join(map(values.unit.text, values.sorted().tolist()))
    listed, rest = str(values), ""
    if len(listed) > _LONGEST_VALUES:
        listed = f"{listed[:_LONGEST_VALUES].rpartition(',')[0]},…"
        rest = f" ({values.count:,} in all)"
    listed = _RANGE_SIGN.sub(" to ", listed).replace(" step ", " in steps of ")
    return listed.replace("primes ", "the primes from ").replace(",", ", ") + rest


def _preface_to(formulas: Sequence[Rule]) -> str:
    texts = " ".join(rule.formula for rule in formulas)
    keys = "; ".join(key for sign, key in _NOTATION.items() if re.search(sign, texts))
    opening = "These formulas hold." if len(formulas) > 1 else "This formula holds."
    return f"{opening} In a formula, {keys}." if keys else opening


def _stated(formulas: Sequence[Rule]) -> list[str]:
    """Equations that differ only in their number and their cells share their left side."""
    lines: dict[str, list[str]] = {}
    for rule in formulas:
        name, equation = name_of(rule), equation_of(rule)
        start = equation[0] if equation and rule.blocks else name
        end = name.removeprefix(start).replace("= ", "=\N{NO-BREAK SPACE}")
        lines.setdefault(start, []).append(end)
    return [start + ";".join(ends) for start, ends in lines.items()]

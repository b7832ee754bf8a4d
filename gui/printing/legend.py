"""All that a sheet must tell its reader, beyond what the board shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import wrap
from typing import Any

from matrixpuzzles.model.rules.looks import Look
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.model.wording import (
    CELL_NAMES,
    RuleWording,
    formulas_in_words,
    is_in_the_task,
    names_cells,
)
from matrixpuzzles.printable import as_prose

from ..painting.painter import PuzzlePainter

_LONGEST_NOTE = 4_000
_LONGEST_PARAGRAPH = 1_200  # characters, so that each fits on a page


@dataclass(frozen=True)
class Paragraph:
    text: str
    sample: tuple[Rule, Look] | None = field(default=None, compare=False)  # drawn before the text
    is_item: bool = False  # one of a list, which is set in and close
    is_title: bool = False
    is_general: bool = False  # it can be said once for all the puzzles of a page that need it


def needs_numbers(drawer: PuzzlePainter[Any]) -> bool:
    """Whether the legend speaks of cells by name, so that rows and columns need their numbers."""
    return names_cells(drawer.named_rules)


def legend_of(drawer: PuzzlePainter[Any]) -> list[Paragraph]:
    """The rules, and then whatever the setter's note adds to them."""
    rules = list(_rules_of(drawer))
    said = _bare(" ".join(paragraph.text for paragraph in rules))
    note = " ".join(as_prose(drawer.puzzle.about.note_for_players[:_LONGEST_NOTE]).split())
    news = [
        sentence
        for sentence in re.split(r"(?<=[.!?]) ", note)
        if sentence.count(" ") < 3 or _bare(sentence) not in said
    ]
    return [*rules, *_cut(" ".join(news))]


def _bare(text: str) -> str:
    return " ".join(text.casefold().replace(",", "").replace(".", " . ").split())


def _rules_of(drawer: PuzzlePainter[Any]) -> Iterator[Paragraph]:
    wording = RuleWording(drawer.puzzle, in_colour=False)
    own = {each for each in drawer.drawings if drawer.own_looks.get(each.rule) == each.look}
    keys = dict.fromkeys([drawer.holes_key * drawer.has_holes, *sorted(each.key for each in own)])
    named = [rule for rule in drawer.named_rules if not is_in_the_task(rule, drawer.puzzle)]
    # Which numbers to use belongs to the task, and must never be parted from it.
    values = [wording.of_kind(rule) for rule in named if _gives_values(rule)]
    task = " ".join(as_prose(" ".join([drawer.instructions(), *values, *keys])).split())
    yield from _cut(task, is_general=True)
    samples: dict[str, Paragraph] = {}
    for drawing in (each for each in drawer.drawings if each not in own):
        rule, look = drawing.rule, drawing.look
        if drawing.tells_all and not (rule.each or rule.drawing):
            is_usual = look == drawer.usual_looks.get(rule.kind)
            sentence = wording.of_kind(rule) if is_usual else rule.kind.help
            text = f"{rule.kind.label}: {sentence} {drawing.key}".strip()
            sample = (rule, look) if rule.kind.fewest_cells else None
            samples.setdefault(text, Paragraph(text, sample, is_general=True))
    yield from samples.values()
    for rule in (each for each in named if not (each.formula or _gives_values(each))):
        heading = "" if rule.kind.fewest_cells else f"{rule.kind.label}: "
        yield from _cut(heading + wording.with_cells(rule), is_general=not rule.indices.size)
    formulas = [rule for rule in named if rule.formula]
    for place, text in enumerate(formulas_in_words(formulas)):
        yield from _cut(text, is_item=place > 0)
    if needs_numbers(drawer):
        yield Paragraph(CELL_NAMES, is_general=True)


def _gives_values(rule: Rule) -> bool:
    return bool(rule.values and rule.kind.reshapes)


def _cut(text: str, *, is_item: bool = False, is_general: bool = False) -> Iterator[Paragraph]:
    pieces = wrap(text, _LONGEST_PARAGRAPH, break_on_hyphens=False)
    for piece in pieces:
        yield Paragraph(piece, is_item=is_item, is_general=is_general and len(pieces) == 1)

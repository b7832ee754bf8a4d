"""Says what a block of text held beside its puzzle, so that nothing is left out in silence."""

import re
from collections.abc import Sequence

from ....errors import quoted
from ....model.cells import Shape, in_words
from ....model.rules.catalog import kind_of
from ....rules.values import total
from ..source import TextLine
from . import words
from .block import TextBlock
from .labels import Labelled
from .line_roles import as_rule, is_written_plainly

MOST_TITLES = 9

_FIELDS = re.compile(r"""[\w)"][,;\t][\w#"]""")


def title_warnings(titles: Sequence[TextLine]) -> list[str]:
    warnings: list[str] = []
    for line in titles:
        text = words.as_one_field(line.text)
        if sum(map(words.is_number, words.first_words(text))) > 2 or _FIELDS.search(text):
            warnings.append(f"Line {line.number} was read as a title, not as a row or labels.")
    return warnings


def label_warnings(labelled: Labelled) -> list[str]:
    """For a board, which keeps no labels."""
    names = in_words([quoted(label) for label in (*labelled.columns, *labelled.rows)], most=4)
    warning = f"The labels {names} were left out: only a number grid has labels."
    return [warning] if names else []


def left_out(block: TextBlock, shape: Shape) -> list[str]:
    warnings: list[str] = []
    for line in block.lines[:MOST_TITLES]:
        if not line.text[:1].isdigit() and words.is_newer_rule(rule := as_rule(line).text):
            if "labels" in block.headers and kind_of(rule) is total:  # a row with that label
                continue
            form = "" if is_written_plainly(line) else f", as {quoted(rule[0].lower() + rule[1:])}"
            warnings.append(
                f"Line {line.number} was not read as a rule: write it right below its grid{form}."
            )
    read = {line.number for line in block.lines}
    for line in block.comments:
        if line.number not in read and _resembles_row(line.text, shape[1]):
            warnings.append(
                f"Line {line.number}, {quoted(line.text)}, was left out as a comment. "
                "If it is a row or labels, put ' before its #."
            )
    if block.remarks:
        first = block.remarks[0].number
        warnings.append(f"The remarks below the grid, from line {first}, were ignored.")
    return warnings


def _resembles_row(comment: str, width: int) -> bool:
    found = words.words_of(comment.lstrip("# "))
    if ": " in comment or len(found) < 2:
        return False
    if _FIELDS.search(comment):
        return len(words.FIELD_END.findall(comment.rstrip(",;\t"))) in (width - 1, width)
    is_numbering = comment[1:2] == " " and words.count_up(found)
    return not is_numbering and sum(map(words.is_cell, found)) in (width, width + 1)

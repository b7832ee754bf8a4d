"""Tells the labels of a table's rows and columns from its cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ....errors import quoted
from ....model.cells import in_words
from ..source import TextLine
from . import words
from .table import TextTable

TOTALS = ("total", "totals", "sum", "grand total")

_CORNER = re.compile(  # what people call the things that a table lists
    r".+[/\\].+|(?:agent|city|cost|course|day|employee|from|id|index|item|job|machine|name|no|nr"
    r"|number|operator|person|project|row|staff|student|task|teacher|team|who|worker)s?\W?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Labelled:
    """A table, apart from its labels."""

    table: TextTable
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    titles: Sequence[TextLine] = ()
    warnings: Sequence[str] = ()
    is_numbering: bool = False  # they only count the lines, and so say nothing of the type

    @property
    def has_names(self) -> bool:
        return bool(self.rows or self.columns) and not self.is_numbering


def take_labels(table: TextTable, declared: str = "") -> Labelled:
    """`declared` is the comment `# labels: rows, columns`, for labels that look like cells."""
    if declared:
        return _declared(table, "row" in declared.lower(), "col" in declared.lower())
    if min(table.shape) < 2 and not table.headings and words.is_cell(table.cells(0)[0]):
        return Labelled(table)
    labelled = _with_labels_last(table) if _ends_in_labels(table) else _with_labels_first(table)
    if bool(labelled.rows) == bool(labelled.columns):
        return labelled
    return _with_numbered_columns(labelled) if labelled.rows else _with_numbered_rows(labelled)


def _with_labels_first(table: TextTable) -> Labelled:
    columns: list[str] = []
    firsts = _first_column(table)
    is_numbered = _is_numbered(table, firsts)
    if is_numbered:
        columns, firsts, table = table.cells(0)[1:], firsts[1:], table.without(rows=1)
    is_cornered = bool(table.headings) and _is_cornered(table) and words.count_up(firsts)
    are_amounts = not table.headings and any(map(words.is_amount, firsts))
    are_names = _are_names(firsts) and not are_amounts
    has_rows = table.shape[1] > 1 and (is_numbered or is_cornered or are_names)
    body = table.without(columns=1) if has_rows else table
    titles = list(table.headings)
    if titles and not columns and (unfilled := _unfilled_columns(titles[-1], body)):
        names = in_words([quoted(name) for name in unfilled])
        warning = f"Columns without numbers were left out: {names}."
        columns = replace(body, rows=[titles.pop()]).cells(0)
        return Labelled(
            body, tidy_labels(firsts * has_rows), tidy_labels(columns), titles, [warning]
        )
    if titles and not columns and (columns := _names(titles[-1], body, has_rows)):
        header = titles.pop()
        if titles and len(columns) > 1 and _names(titles[-1], body, has_rows) and body.shape[1] > 2:
            raise header.error("this is a second line of labels: keep one line above the numbers")
        _refuse_totals(columns[-1], header, "column")
    if has_rows:
        _refuse_totals(firsts[-1], table.rows[-1], "row")
    return Labelled(body, tidy_labels(firsts) if has_rows else (), tidy_labels(columns), titles)


def _ends_in_labels(table: TextTable) -> bool:
    """Different words down the last column. A few words there, or one word, are slips."""
    height = table.shape[0]
    if min(table.shape) < 2 or not words.is_cell(table.cells(height - 1)[0]):
        return False
    lasts = set()
    for row in range(height):
        last = table.cells(row)[-1]
        if words.is_cell(last) or words.is_amount(last) or last in lasts:
            return False
        lasts.add(last)
    return True


def _with_labels_last(table: TextTable) -> Labelled:
    rows = [table.cells(row)[-1] for row in range(table.shape[0])]
    _refuse_totals(rows[-1], table.rows[-1], "row")
    body, titles = replace(table, columns=table.columns[:-1]), list(table.headings)
    names = [field for field in body.split(titles[-1].text) if field] if titles else []
    columns = names[: body.shape[1]] if len(names) in (body.shape[1], table.shape[1]) else []
    if columns:
        _refuse_totals(columns[-1], titles.pop(), "column")
    return Labelled(body, tidy_labels(rows), tidy_labels(columns), titles)


def _with_numbered_columns(labelled: Labelled) -> Labelled:
    """`Worker 1 2 3` may be a row, or the columns' labels: its corner or a square tells."""
    table = labelled.table
    if table.shape[0] < 2 or table.shape[1] < 3:
        return labelled
    is_headed = table.shape[0] > 2 and is_corner(labelled.rows)
    if not words.count_up(top := table.cells(0)):
        return labelled
    if not is_headed and (table.is_square or words.count_up(table.cells(1))):
        return labelled
    line, body = table.rows[0].number, table.without(rows=1)
    if body.is_square or is_headed:
        warning = f"Line {line} was read as labels. If it is a row, add: # labels: rows"
        return Labelled(body, labelled.rows[1:], top, labelled.titles, [warning])
    warning = f"Line {line} was read as a row. If it is labels, add: # labels: rows columns"
    return replace(labelled, warnings=[warning])


def _with_numbered_rows(labelled: Labelled) -> Labelled:
    """The same for a first column of 1, 2, 3 below a name."""
    table = labelled.table
    if table.shape[0] < 3 or table.shape[1] < 2 or not words.count_up(left := _first_column(table)):
        return labelled
    second = [table.cells(row)[1] for row in range(3)]
    is_headed = table.shape[1] > 2 and is_corner(labelled.columns)
    if not is_headed and (table.is_square or words.count_up(second)):
        return labelled
    if (body := table.without(columns=1)).is_square or is_headed:
        warning = "Column 1 was read as labels. If it is numbers, add: # labels: columns"
        return Labelled(body, left, labelled.columns[1:], labelled.titles, [warning])
    warning = "Column 1 was read as numbers. If it is labels, add: # labels: rows columns"
    return replace(labelled, warnings=[warning])


def is_corner(labels: Sequence[str]) -> bool:
    """Whether the first label names the kind of the others, rather than being one of them."""
    corner, *others = labels
    if corner.isalpha() and len(corner) > 1 and not any(each[:1].isalpha() for each in others):
        return True
    return bool(_CORNER.fullmatch(corner)) and not any(map(_CORNER.fullmatch, others))


def without_numbering(table: TextTable) -> Labelled | None:
    """The square that is left without a first row or column that counts 0, 1, 2 or 1, 2, 3."""
    height, width = table.shape
    if height == width > 4 and not any(table.cells(row)[-1] for row in range(height)):
        return without_numbering(replace(table, columns=table.columns[:-1]))  # a spare separator
    if height == width:
        return _without_both_numberings(table)
    if min(height, width) < 3 or abs(height - width) != 1:
        return None
    first, second = (
        table.cells(at) if height > width else [table.cells(row)[at] for row in range(height)]
        for at in (0, 1)
    )
    if not words.count_up(first) or float(first[0]) > 1 or words.count_up(second):
        return None
    if first == ["1", "2", "3"]:  # as numbers may well be by chance
        side = "columns" if height > width else "rows"
        warning = f"1, 2, 3 was read as numbers. If it is labels, add: # labels: {side}"
        return Labelled(table, titles=table.headings, warnings=[warning])
    if height > width:
        line = table.rows[0].number
        warning = f"Line {line} was read as labels. If it is a row, add: # labels: none"
        return Labelled(table.without(rows=1), (), first, table.headings, [warning], True)
    warning = "Column 1 was read as labels. If it is numbers, add: # labels: none"
    return Labelled(table.without(columns=1), first, (), table.headings, [warning], True)


def _without_both_numberings(table: TextTable) -> Labelled | None:
    """Around a board with empty cells, though the corner holds a mark or a 0."""
    side, body = table.shape[0] - 1, table.without(rows=1, columns=1)
    top = table.cells(0)[1:]
    if side < 4 or top[0] != "1" or not words.count_up(top) or top != _first_column(table)[1:]:
        return None
    cells = [cell for row in range(side) for cell in body.cells(row)]
    if sum(cell == "0" or cell in words.MARKS for cell in cells) < len(cells) / 3:
        return None
    line = table.rows[0].number
    warning = f"Line {line} was read as labels. If it is a row, add: # labels: none"
    return Labelled(body, top, top, table.headings, [warning], is_numbering=True)


def _declared(table: TextTable, has_rows: bool, has_columns: bool) -> Labelled:
    if table.shape[0] <= has_columns or table.shape[1] <= has_rows:
        raise table.error(0, 0, "there are labels here, but no numbers")
    rows = [table.cells(row)[0] for row in range(has_columns, table.shape[0]) if has_rows]
    columns = table.cells(0)[has_rows:] if has_columns else []
    return Labelled(
        table.without(rows=has_columns, columns=has_rows), tidy_labels(rows), tidy_labels(columns)
    )


def _first_column(table: TextTable) -> list[str]:
    """It is not read to the end where its top shows that it holds no labels."""
    height = table.shape[0]
    top = [table.cells(row)[0] for row in range(min(3, height))]
    if (
        all(map(words.is_cell, top))
        and any(map(words.is_number, top))
        and not words.count_up(top[1:])
    ):
        return top
    return top + [table.cells(row)[0] for row in range(len(top), height)]


def _are_names(cells: Sequence[str]) -> bool:
    return not any(map(words.is_number, cells)) and not all(map(words.is_cell, cells))


def _is_numbered(table: TextTable, firsts: list[str]) -> bool:
    """An empty corner, and numbers as the labels of the columns."""
    if (
        firsts[0]
        or min(table.shape) < 2
        or not all(map(words.is_number, top := table.cells(0)[1:]))
    ):
        return False
    return _are_names(firsts[1:]) or (
        words.count_up(top) and words.count_up(firsts[1:]) and len(top) > 1
    )


def _is_cornered(table: TextTable) -> bool:
    text = table.headings[-1].text
    fields = table.split(text)
    if len(fields) == table.shape[1] - 1 > 1:  # between spaces, an empty corner is no field
        return words.count_up(fields) or text.startswith("  ") or max(map(len, fields)) == 1
    return (
        len(fields) > table.columns[-1]
        and not fields[table.columns[0]]
        and fields[table.columns[-1]] != ""
    )


def _unfilled_columns(header: TextLine, body: TextTable) -> list[str]:
    """The labels at the right that stand above empty fields."""
    fields, end = body.split(header.text), body.columns[-1] + 1
    is_above = len(fields) <= len(body.split(body.rows[0].text)) and len(fields) > end
    return (
        list(filter(None, fields[end:]))
        if is_above and all(fields[end - body.shape[1] : end])
        else []
    )


def _names(line: TextLine, body: TextTable, has_rows: bool) -> list[str]:
    names = [field for field in body.split(line.text) if field]
    width = body.shape[1]
    return names[-width:] if len(names) in (width, width + has_rows) else []


def _refuse_totals(label: str, line: TextLine, what: str) -> None:
    if label.casefold().rstrip(":") in TOTALS:
        raise line.error(f"the {what} {quoted(label)} seems to hold totals: remove or rename it")


def tidy_labels(labels: Sequence[str]) -> list[str]:
    return [unicodedata.normalize("NFC", words.unguarded(label)) for label in labels]

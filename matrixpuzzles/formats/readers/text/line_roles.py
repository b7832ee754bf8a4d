"""What a glance at a line tells of its part in a puzzle: a row, a heading, a rule or a remark."""

import re

from ..source import TextLine
from . import stated_types, words
from .block import TextBlock

_HEADING = re.compile(r"\W{0,9}[^\W\d_]{3}")
_LETTERED = re.compile(r"(?=.*[.0-9])[.0-9A-Pa-p]{10,25}")  # a row of a large Sudoku
_REMARK = re.compile(
    r"[A-Z][a-z]+ [a-z]+ .*[\w)]\."  # a sentence
    r"|[A-Z][a-z]+: .*[^\W\d_]{2}.*|[A-Z][a-z ]{20,}: [\d,]+"  # a caption, then words or a count
    r"|\S+=-?[0-9]+|(?:Min|Max)imum \S+: .*"  # what a solved Cryptosum or number grid lists
)
_COMMENT = re.compile(r'"?#(?!N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)|//|sep=.$')
_HASHED_LABELS = re.compile(r'\t+#\w[^\t]*\t\S|"#\w[^"]*" ?[,;\t] ?[^,;\s]')
_FIELDS = re.compile(rf"[\t{words.BARS}]|[,;]\S")
_BAR = re.compile(f"[{words.BARS}]")
_FIELD_END = re.compile(r"[,;\t]")


def cell_count(row: str) -> int:
    """On a small board, whose cells may be run together."""
    if boxes := _boxes_with_gaps(row):
        return boxes
    found = words.words_of(row)
    if len(found) > 1 and all(map(stated_types.is_one_cell, found)) and ",," not in f",{row}":
        return len(found)
    return len(_FIELD_END.findall(row)) + 1 if _FIELD_END.search(row) else len("".join(found))


def _boxes_with_gaps(row: str) -> int:
    """How many cells a framed row has, if each has its own box and some are left blank. Else 0."""
    before, *boxes = _BAR.split(row)
    if not boxes or before.strip() or boxes.pop().strip():
        return 0
    boxes = [box for box in boxes if box]  # a double bar is one line
    has_gaps = any(map(str.isspace, boxes))
    return len(boxes) if has_gaps and all(len(box.split()) < 2 for box in boxes) else 0


def as_rule(line: TextLine) -> TextLine:
    """In a spreadsheet it may stand in any column, as the grid may."""
    text = words.as_one_field(line.text.lstrip(",;")).partition(" #")[0]
    return line._replace(text=text, indent=line.indent + max(0, line.text.find(text[:1])))


def reads_as_remark(text: str) -> bool:
    return _REMARK.fullmatch(text.strip()[:4000]) is not None


def is_prose(text: str) -> bool:
    """Words that are no row and no attempt at a rule, such as "Stuck at row 1, column 2"."""
    text = text.strip()[:400]
    found = words.words_of(text)
    spoken = [each for each in found if words.LETTERS.search(each) and not words.is_cell(each)]
    if not spoken or _FIELDS.search(text):
        return False
    is_sentence = len(spoken) > 2 or text[-1] in ".!?)" or ":" in found[0] or not text[0].islower()
    if not is_sentence or sum(map(words.is_cell, found)) > len(spoken):
        return False
    return not words.names_rule(text) or (len(spoken) > 3 and not words.is_rule(text))


def is_remark_below(text: str, row: str) -> bool:
    """Whether it is prose, and too unlike the row above it to be another, with a slip."""
    found, above = words.first_words(text), words.first_words(row)
    if not above or not all(map(is_cells, above[-2:])) or not is_prose(words.as_one_field(text)):
        return False
    spoken = sum(not is_cells(word) for word in found)
    if len(found) > 2 and all(map(words.is_cell, found[-2:])) and spoken < 4:
        return False
    if text.rstrip(" ").endswith(tuple(",;\t")):  # it may be a label, whose row is not filled in
        return spoken > 3 or ":" in text
    is_unlike = len(found) != len(above) or bool(_FIELDS.search(row))
    return spoken > 3 or (spoken > 1 and is_unlike)


def is_comment(text: str) -> bool:
    """A row of labels such as #1 and #2, in quotes or after an empty corner, is none."""
    return bool(_COMMENT.match(text.strip())) and not _HASHED_LABELS.match(text)


def without_comment(line: TextLine) -> TextLine:
    if " # " not in line.text or '"' in line.text:
        return line
    before, _, after = line.text.partition(" # ")
    is_label = _FIELDS.search(after) and not any(map(is_cells, words.first_words(before)))
    return line if is_label else line._replace(text=before)


def is_cells(word: str) -> bool:
    return words.is_cell(word) or words.is_run(word) or _LETTERED.fullmatch(word) is not None


def is_worded_row(found: list[str]) -> bool:
    """Whether a line with words in it is a labelled row, or one of symbols."""
    if found and found[-1].startswith("?="):  # the last line of a solved Cryptosum
        return True
    cells = sum(map(words.is_cell, found))
    if cells > 1 and not all(map(words.is_cell, found[-cells:])):
        return sum(len(word) > 1 and word.isalpha() for word in found) <= max(2, cells)
    return cells > 1 or (len(found) > 2 and max(map(len, found[:-1])) <= 2)


def breadths(text: str) -> set[int]:
    """How many cells the row may have, by each way of counting them."""
    if boxes := _boxes_with_gaps(text):
        return {boxes}
    found, fields = words.words_of(text), len(_FIELD_END.findall(text))
    return {len(found), sum(map(len, found)), fields, fields + 1}


def is_heading(text: str, found: list[str], row_above: str) -> bool:
    above = words.words_of(row_above)
    if not _HEADING.match(text) or (len(above) == 1 and row_above[-1] in ",;\t" and found[2:]):
        return False
    if len(above) == 1:
        return len(above[0]) > 3 and (len(found) > 1 or len(found[0]) != len(above[0]))
    cells = sum(map(words.is_cell, found))
    return cells <= 1 and len(words.words_of(text)) != len(above) and cells < len(above) - 1


def ends_cryptosum(block: TextBlock, found: list[str]) -> bool:
    has_symbols = len(block.lines) - block.plain_rows > block.plain_rows - 1
    if not (has_symbols and len(found) > 1 and found[-1][:1] == "?"):
        return False
    above = words.first_words(block.lines[-2].text) if len(block.lines) > 1 else []
    is_below_symbols = len(above) == len(found) and not all(map(words.is_cell, above[:-1]))
    are_sums = all(word[0] == "?" or words.is_number(word) for word in [*found, *above[-1:]])
    return found[0].isdecimal() or (is_below_symbols and are_sums)


def is_numbered(rows: list[TextLine]) -> bool:
    """Whether the first counts the columns of a Sudoku, as a row above empty cells hardly does."""
    return rows[0].text == "123456789" and not set(rows[1].text).isdisjoint(".0")

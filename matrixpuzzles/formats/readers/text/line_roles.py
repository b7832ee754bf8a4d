"""Tells which part a line plays in a puzzle: a comment, a rule, a remark and so on."""

import re
from difflib import get_close_matches
from enum import Enum, auto

from ....model.rules.catalog import kind_of
from ....model.units import NUMBER
from ....rules.values import total
from ....session.versions import KINDS_OF_1
from ..nested import END_OF_GRID
from ..source import TextLine
from . import words
from .context import Context

REGIONS_HEAD = re.compile(r"regions(?::|$|(?=[ ,;\t]))", re.IGNORECASE)

_REMARK = re.compile(
    r"[A-Z][a-z]+ [a-z]+ .*[\w)]\."  # a sentence
    r"|[A-Z][a-z]+: .*[^\W\d_]{2}.*|[A-Z][a-z ]{20,}: [\d,]+"  # a caption, then words or a count
    r"|\S+=-?[0-9]+|(?:Min|Max)imum \S+: .*"  # what a solved Cryptosum or number grid lists
)
_COMMENT = re.compile(r'"?#(?!N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)|//|sep=.$')
_HASHED_LABELS = re.compile(r'\t+#\w[^\t]*\t\S|"#\w[^"]*" ?[,;\t] ?[^,;\s]')  # such as #1 and #2
_FIELDS = re.compile(rf"[\t{words.BARS}]|[,;]\S")
_TOTAL_AS_CAPTION = re.compile(rf"^total ?[:,;\t][ ,;\t]*(?={NUMBER}$)", re.IGNORECASE)
_LONGEST_RULE_NAME = 19
_LONGEST_REMARK = 4000
_MOST_LABEL_WORDS = 3  # more than that are a sentence


class LineRole(Enum):
    BLANK = auto()
    END_OF_LIST = auto()  # the bracket that closes a grid pasted from a program
    COMMENT = auto()  # or a header
    RULER = auto()
    RULE = auto()
    REGION_ROW = auto()
    NEWER_RULE = auto()  # or the title of the next grid
    REMARK = auto()  # likewise
    ROW_OR_TITLE = auto()


def role_of(line: TextLine, context: Context) -> LineRole:
    text = line.text.strip()
    if not text and "\t" not in line.text:  # tabs alone are a row of empty cells
        return LineRole.BLANK
    if text == END_OF_GRID:
        return LineRole.END_OF_LIST
    if _COMMENT.match(text) and not _HASHED_LABELS.match(line.text):
        return LineRole.COMMENT
    if words.is_ruler(text):
        return LineRole.RULER
    text = words.as_one_field(text)
    starts_with_word = text.lstrip("-")[:1].isalpha()
    if starts_with_word and (_is_rule(text, context) or _is_misspelt_rule(text, context)):
        return LineRole.RULE
    if context.region_rows:
        return LineRole.REGION_ROW
    if not context.block.has_rows:
        return LineRole.ROW_OR_TITLE
    if starts_with_word and _is_newer_rule(line, context):
        return LineRole.NEWER_RULE
    return LineRole.REMARK if _is_remark(line.text, context) else LineRole.ROW_OR_TITLE


def without_comment(line: TextLine) -> TextLine:
    if " # " not in line.text or '"' in line.text:
        return line
    before, _, after = line.text.partition(" # ")
    is_label = _FIELDS.search(after) and not any(map(words.is_cells, words.first_words(before)))
    return line if is_label else line._replace(text=before)


# Rules


def as_rule(line: TextLine) -> TextLine:
    """Without a comment, and without what a spreadsheet puts around a rule in any column.

    >>> [as_rule(TextLine(1, text)).text for text in (",odd r1c1 # why,,", "Total: 60", "total,60")]
    ['odd r1c1', 'total 60', 'total 60']
    """
    text = _rule_text(line)
    indent = line.indent + max(0, line.text.find(text[:1]))
    return line._replace(text=_TOTAL_AS_CAPTION.sub("total ", text), indent=indent)


def is_written_plainly(newer_rule: TextLine) -> bool:
    """Whether it is written as the program writes rules: in small letters, and not as a caption."""
    text = _rule_text(newer_rule)
    return text[0].islower() and not _TOTAL_AS_CAPTION.match(text)


def _rule_text(line: TextLine) -> str:
    return words.as_one_field(line.text.lstrip(",;")).partition(" #")[0]


def _is_rule(text: str, context: Context) -> bool:
    """The first release had no stated types, so with those a newer rule is sure to be one too."""
    if words.is_rule(text):
        return True
    if not (context.has_stated_type or context.is_stated_type_pending):
        return False
    if REGIONS_HEAD.fullmatch(text):
        return context.block.has_rows
    if not kind_of(text):
        return False
    return text[0].islower() or words.is_newer_rule(text.partition(" #")[0])


def _is_misspelt_rule(text: str, context: Context) -> bool:
    """One word right below a grid, which must not pass for the title of the next."""
    is_right_below = context.block.has_rows and not context.since_row.gap
    is_word = len(text) <= _LONGEST_RULE_NAME and text.replace("-", "").isalpha()
    if not (is_right_below and is_word):
        return False
    return bool(get_close_matches(text.lower(), KINDS_OF_1, cutoff=words.MISSPELT))


def _is_newer_rule(line: TextLine, context: Context) -> bool:
    """Below rows that may have labels, `total 60` is one more of them."""
    text = as_rule(line).text
    found = words.first_words(text)
    may_be_row = len(found) == 2 and words.is_number(found[1]) and kind_of(text) is total
    return words.is_newer_rule(text) and not (may_be_row and _may_have_labels(context, line))


def _may_have_labels(context: Context, below: TextLine) -> bool:
    row, first = context.last_line, words.first_words(context.last_line)[:1]
    has_name = any(not words.is_cells(word) and "/" not in word for word in first)
    are_pairs = all(len(words.FIELD_END.findall(t)) == 1 for t in (row, below.text.rstrip(",;")))
    return has_name or are_pairs or "labels" in context.block.headers


# Remarks


def is_usual_remark(text: str) -> bool:
    """A full sentence, or one of the lines that `solve` prints below its grid."""
    return _REMARK.fullmatch(text.strip()[:_LONGEST_REMARK]) is not None


def is_remark_rather_than_rule(text: str) -> bool:
    return (is_usual_remark(text) or _is_prose(text)) and not words.is_newer_rule(text)


def _is_remark(text: str, context: Context) -> bool:
    since_row = context.since_row
    is_set_off = since_row.gap or since_row.end or bool(context.pending.lines)
    if is_set_off and is_usual_remark(text):
        return True
    may_be_whole = len(context.block.lines) > 1 or since_row.end
    if not may_be_whole or context.is_type_pending:
        return False
    return _is_too_wordy_for_row(text, context.last_line)


def _is_prose(text: str) -> bool:
    """Words that are no row and no attempt at a rule, such as "Stuck at row 1, column 2"."""
    text = text.strip()[: words.GLIMPSE]
    found = words.words_of(text)
    spoken = [each for each in found if words.LETTERS.search(each) and not words.is_cell(each)]
    if not spoken or _FIELDS.search(text):
        return False
    is_sentence = len(spoken) > 2 or text[-1] in ".!?)" or ":" in found[0] or not text[0].islower()
    if not is_sentence or sum(map(words.is_cell, found)) > len(spoken):
        return False
    is_long = len(spoken) > _MOST_LABEL_WORDS
    return not words.names_rule(text) or (is_long and not words.is_rule(text))


def _is_too_wordy_for_row(text: str, row_above: str) -> bool:
    """Whether it is prose, rather than another row with a label or a slip."""
    found, above = words.first_words(text), words.first_words(row_above)
    is_below_cells = bool(above) and all(map(words.is_cells, above[-2:]))
    if not (is_below_cells and _is_prose(words.as_one_field(text))):
        return False
    spoken = sum(not words.is_cells(word) for word in found)
    if spoken > _MOST_LABEL_WORDS:
        return True
    if len(found) > 2 and all(map(words.is_cell, found[-2:])):  # a label and its cells
        return False
    if text.rstrip(" ").endswith(tuple(",;\t")):  # a label whose row is not filled in
        return ":" in text
    return spoken > 1 and (len(found) != len(above) or bool(_FIELDS.search(row_above)))

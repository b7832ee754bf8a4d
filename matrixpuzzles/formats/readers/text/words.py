"""What a word or a line looks like, before anything is known about the grid around it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from enum import IntEnum
from itertools import islice, pairwise

from ....model.rules.catalog import kind_of, rule_kinds
from ....model.rules.rule import Argument, RuleKind
from ....model.times import TIME
from ....session.versions import KINDS_OF_1
from ... import bounds


class CellKind(IntEnum):
    NUMBER = 0
    BLANK = 1
    NOTHING = 2  # a program's "no value": empty in a board, barred in a number grid
    BARRED = 3
    WORD = 4


EMPTY_KINDS = (CellKind.BLANK, CellKind.NOTHING)  # on a board


def _in_any_case(kind: CellKind, *words: str) -> dict[str, int]:
    return {form: kind.value for word in words for form in (word, word.upper(), word.title())}


DASHES = "-‐‑‒–—―−"
MARKS = {
    **_in_any_case(CellKind.BLANK, "", ".", "_", "__", "?", "--", "*", "·", "nan", "NaN", *DASHES),
    **_in_any_case(CellKind.NOTHING, "none", "null"),
    **_in_any_case(CellKind.BARRED, "x", "×", "inf", "infinity", "∞"),
    **_in_any_case(CellKind.BARRED, *(a + b for a in "+-−" for b in ("inf", "infinity", "∞"))),
}
BARS = "|│┃║¦"
FIELD_END = re.compile(r"[,;\t]")
LETTERS = re.compile(r"[^\W\d_]{2}")
SPACES = " \t\xa0\u202f\u3000"

GLIMPSE = 400  # characters that are enough to tell what a line is
MISSPELT = 0.8  # how alike a word must be to a rule's name, to be taken for it
FRACTION = r"[-+−]?(?:[0-9]+[/⁄][0-9]+|[0-9]*[¼-¾⅐-⅞])"

_NUMBER = re.compile(rf"[-+−–(]?[.,]?\d[\d.,'’\xa0\u202f]*+(?:[eE][-+]?\d+)?[-)]?|{FRACTION}")
_AMOUNT = re.compile(r"(?!\d+-\d)[^\w#']{0,3}\d[\d\W]*")  # but 10-101 is a name
_IN_WORD = f"[^{SPACES},;{BARS}]"
_WORD = re.compile(rf'"[^\s"](?:[^"]|""){{0,200}}+"(?!{_IN_WORD})|{_IN_WORD}+')
_RUN = re.compile(r"[0-9.*_?xX-][0-9.*_?xX!-]*")
_LETTERED_RUN = re.compile(r"(?=.*[.0-9])[.0-9A-Pa-p]{10,25}")  # a row of a large Sudoku
_RULER = re.compile(
    rf"(?=.*?(?:[{DASHES}=~]{{3}}|[─━═┄┅┈┉╌╍]|[{DASHES}=] ?\+ ?[{DASHES}=]|:-+:|[_‾¯]{{7}}))"
    rf"[{DASHES}=~_‾¯+*|!:.'\s,;\u2500-\u257f]+|```\w*"
)
_CELL_NAME = re.compile(r"[ ,]r[0-9]+c[0-9]", re.IGNORECASE)
_ANSWER = re.compile(r"[A-Za-z]+ [^\sr]+: ")  # as in "Minimum 13: r1c3, r2c1"
_EACH = re.compile(r" each (?:[a-z]+|[0-9]+ ?[x×] ?[0-9]+)$", re.IGNORECASE)
_FORMULA_ON_CELLS = re.compile(r"(?=.*?[=<>(]).*?\br[0-9]+c[0-9]", re.IGNORECASE)
_COLUMNS = re.compile(f"[\t;{BARS}]")
_RULE_START = re.compile(r"[A-Za-z][\w-]*+(?: |$)")
_PROSE = re.compile(r"(?![a-z]*?([a-z])\1\1)[a-z]{2,}")  # unlike the labels of regions
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_FORMULA = re.compile(r"'*+[=+@#[({/-]")
_IN_LISTS = ("step", "primes")


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def is_cell(word: str) -> bool:
    return word in MARKS or is_number(word) or TIME.fullmatch(word) is not None


def is_amount(word: str) -> bool:
    """Such as $5 or 7%: a cell to mend, and no label or title."""
    return _AMOUNT.fullmatch(word) is not None


def is_run(word: str) -> bool:
    """Whether it could be Sudoku cells with no separators between them."""
    return _RUN.fullmatch(word) is not None


def is_cells(word: str) -> bool:
    """One cell, or a run of them."""
    return is_cell(word) or is_run(word) or _LETTERED_RUN.fullmatch(word) is not None


def count_up(cells: Sequence[str]) -> bool:
    """Whether they number rows or columns."""
    cells = [cell.removesuffix(".0") for cell in cells]
    if not cells or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(cells))


def words_of(text: str, most: int = 2 * bounds.SIDE) -> list[str]:
    """What stands between separators of any kind, without quotes. Empty fields are left out."""
    is_short = len(text) <= most
    found = _WORD.findall(text) if is_short else [m[0] for m in islice(_WORD.finditer(text), most)]
    return list(filter(None, map(unquoted, found))) if '"' in text else found


def first_words(text: str) -> list[str]:
    return words_of(text.lstrip(SPACES + ",;")[:GLIMPSE])


def column_of(text: str, index: int) -> int:
    """Where a word of `words_of` starts, or the place just past the line if there are fewer."""
    for number, match in enumerate(_WORD.finditer(text)):
        if number == index:
            return match.start() + 1
    return len(text.rstrip()) + 1


def unquoted(text: str) -> str:
    match = _QUOTED.fullmatch(text)
    return match[1].replace('""', '"') if match else text


def quoted_field(text: str) -> str:
    """Safe from every separator, since a spreadsheet picks its own by the user's country."""
    if any(mark in text for mark in ',;\t"|') or (
        " " in text and not text.startswith("#") and not is_rule(text)
    ):
        return '"{}"'.format(text.replace('"', '""'))
    return text


def as_one_field(text: str) -> str:
    """A comment or a rule, freed from what a spreadsheet puts around it."""
    return unquoted(text.strip().rstrip(",;\t")).strip().replace("\xa0", " ")


def guarded(text: str) -> str:
    """Text that no spreadsheet takes for a formula, and no reader for a comment or a list."""
    return "'" + text if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_ruler(text: str) -> bool:
    """A drawn line, or the fence around a block of code."""
    if len(text) > 10 * GLIMPSE or not _RULER.fullmatch(text):
        return False
    if "_" in text and _RUN.fullmatch(text):  # it may be an empty row, or an empty Sudoku
        return len(text) not in (8, 9, 12, 16, 25, 36, 81, 256)
    return not _RUN.fullmatch(text) or len(text) not in (4, 6, 9) or "." in text[1:-1]


def is_rule(text: str) -> bool:
    """Whether the line is surely meant as a rule, though it may be misspelt.

    Files of the first release keep their titles and labels, so only its kinds are known by name.
    """
    if not _RULE_START.match(text):
        return False
    if (kind := kind_of(text)) and _is_of_first_release(kind, text):
        return _is_written_as(kind, text)
    if kind and kind.argument is Argument.FORMULA and _FORMULA_ON_CELLS.match(text):
        return True
    cell = _CELL_NAME.search(text)
    if cell is None or "," in text:
        return False
    return kind is not None or len(_PROSE.findall(text, 0, cell.start())) < 2 or names_rule(text)


def names_rule(text: str) -> bool:
    """Whether it starts with a rule's name, or nearly."""
    start = "".join(text[:40].lower().split()[:1])
    return bool(kind_of(text) or get_close_matches(start, rule_kinds(), cutoff=MISSPELT))


def is_newer_rule(text: str) -> bool:
    """Whether it reads as a rule that the first release lacked."""
    kind = kind_of(text) if _RULE_START.match(text) and not _COLUMNS.search(text) else None
    if kind is None:
        return False
    if kind.fewest_cells and _EACH.search(text):
        return True
    return not _is_of_first_release(kind, text) and _is_written_as(kind, text)


def _is_of_first_release(kind: RuleKind, text: str) -> bool:
    """People's own words for a kind came later."""
    return kind.name in KINDS_OF_1 and text.split(maxsplit=1)[0].lower() not in kind.aliases


def _is_written_as(kind: RuleKind, text: str) -> bool:
    if kind.fewest_cells:
        return _CELL_NAME.search(text) is not None and not _ANSWER.match(text)
    words = first_words(text)
    if kind.usage == kind.name:
        return len(words) == len(kind.name.split())
    argument = [word for word in words[len(kind.name.split()) :] if word not in _IN_LISTS]
    return not any(_PROSE.fullmatch(word) for word in argument) or len(argument) == 1

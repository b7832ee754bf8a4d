"""Spells a block's rows in the usual way, where only the rows around them tell what is meant."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from ..source import TextLine
from . import words
from .block import TextBlock

# As labels or symbols they are ordinary words, so they are not among `words.MARKS`.
_NOT_ALLOWED = re.compile(
    rf"""(?<![^\s,;"{words.BARS}])
    (?: M | (?i: big[-_ ]?M | n/?a | n\.a\. | <na> | \\?infty | inf\. | infinite | oo | xx+ | [✗✘✕]
      | no | nil | not[ ](?:allowed|possible|available) | forbidden | impossible | unavailable
      | prohibited | blocked | barred | (?:sys\.)?maxsize | int_max ) )
    (?![^\s,;"{words.BARS}])""",
    re.VERBOSE,
)
_DOTTED_LINE = re.compile(rf"[ |+]*(?:[{words.DASHES}=~][ |+]*){{3,}}")
_LETTERED_ROW = re.compile(rf"[A-Za-z.0*_?\s,;{words.BARS}-]+")
_ROW_NAME = re.compile(r" *(\w)(?=[ |])")
_COORDINATES = ("123456789", "012345678", "ABCDEFGHI", "ABCDEFGHJ")
_LONGEST_LABEL = 40
_MOST_LETTERS = 9


def with_hashed_rows(block: TextBlock) -> list[TextLine]:
    """Where every row's label starts with #, they are no comments."""
    rows = [
        line._replace(text=words.guarded(line.text), indent=-1)
        for line in block.comments
        if line.text[1:2].isalnum() and sum(map(words.is_cell, words.first_words(line.text))) > 1
    ]
    has_others = any(words.is_cell(word) for x in block.lines[1:] for word in _last_word(x))
    return sorted([*block.lines, *rows]) if rows[1:] and not has_others else block.lines


def _last_word(line: TextLine) -> list[str]:
    return words.first_words(line.text)[-1:]


def without_dotted_lines(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """A line such as - - - - is an empty row only where it fits, and nothing else marks those."""
    drawn = {x for x in lines if " " in x.text and _DOTTED_LINE.fullmatch(x.text)}
    rows = [line for line in lines if line not in drawn] if drawn else []
    if sum(all(map(words.is_cells, words.first_words(x.text)[1:])) for x in rows[-3:]) < 3:
        return lines
    last = words.words_of(rows[-1].text)
    fit = {line for line in drawn if len(words.words_of(line.text)) == len(last)}
    height = sum(len(words.words_of(line.text)) == len(last) for line in rows)
    is_square = height == len(last) and not any("-" in words.words_of(x.text) for x in rows)
    return rows if is_square else [line for line in lines if line in fit or line not in drawn]


def without_coordinates(lines: Sequence[TextLine]) -> Sequence[TextLine] | None:
    """The rows of a 9×9 Sudoku whose cells are run together, below and beside their numbers."""
    if len(lines) < 10 or len(lines[-10].text) > 40:
        return None
    head, *rows = lines[-10:]
    if "".join(words.words_of(head.text)).upper() not in _COORDINATES:
        return None
    names = [match for row in rows if (match := _ROW_NAME.match(row.text))]
    if "".join(name[1] for name in names).upper() in _COORDINATES:
        rows = [
            row._replace(text=row.text[name.end() :], indent=name.end())
            for row, name in zip(rows, names, strict=True)
        ]
    found = [words.words_of(row.text) for row in rows]
    are_packed = all(len(own) <= 3 and len("".join(own)) == 9 for own in found)
    return [*lines[:-10], *rows] if are_packed else None


def with_bars_as_x(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """M, NA, "not allowed" and the like, in the columns that hold numbers."""
    barred = {
        line: _NOT_ALLOWED.sub(lambda word: "x".ljust(len(word[0])), line.text)
        for line in lines
        if _NOT_ALLOWED.search(_worded_start(line.text))
    }
    if not barred:
        return lines
    found = {line: words.words_of(barred.get(line, line.text)) for line in lines}
    rows = [line for line, own in found.items() if _is_row(own)]
    if len(rows) < 2 or "?" in lines[-1].text:  # the sums of a Cryptosum, where M is a symbol
        return lines
    if any("." in found[line] for line in rows):  # a board, in which such a word is a slip
        return lines
    firsts, lasts = ([words.words_of(line.text)[end] for line in rows] for end in (0, -1))
    names = [] if any(map(words.is_number, firsts)) else [0]
    names += [-1] * (
        len(set(lasts)) == len(rows) and not any(map(words.is_number, lasts)) and not names
    )
    respelt = {line: _but_for_labels(line, barred[line], names) for line in rows if line in barred}
    return [respelt.get(line, line) for line in lines]


def _worded_start(text: str) -> str:
    """Searching all of a long row of numbers for words would take as long as reading it."""
    rest = text[_LONGEST_LABEL:]
    return text[: 2 * _LONGEST_LABEL] if rest.isascii() and rest.lower() == rest.upper() else text


def _is_row(found: list[str]) -> bool:
    cells = [word.strip() for word in found[1:-1] or found[1:]]
    return any(map(words.is_number, found)) and all(map(words.is_cell, cells[-2:]))


def _but_for_labels(line: TextLine, text: str, ends: list[int]) -> TextLine:
    """`text` is as long as the line's own, which is kept at the `ends` that hold labels."""
    found = words.words_of(line.text)
    start = line.text.find(found[0]) + len(found[0]) if 0 in ends else 0
    stop = line.text.rfind(found[-1]) if -1 in ends else len(text)
    middle = re.sub(r'"x( +)"', r'"x"', text[start:stop])
    return line._replace(text=line.text[:start] + middle + line.text[max(start, stop) :])


def letters_as_digits(lines: Sequence[TextLine]) -> tuple[Sequence[TextLine], str]:
    """A small Sudoku in letters, and which of them stand for 1, 2, 3 and so on."""
    rows: list[TextLine] = []
    for line in reversed(lines[-_MOST_LETTERS - 2 :]):
        if not _LETTERED_ROW.fullmatch(line.text) or (rows and not _are_alike(line, rows[-1])):
            break
        rows.insert(0, line)
    used = sorted({each for line in rows for each in line.text.upper() if "A" <= each <= "Z"})
    used = [each for each in used if each != "X"]
    if not 4 <= len(rows) <= _MOST_LETTERS or not 0 < len(used) <= len(rows):
        return lines, ""
    first = ascii_uppercase[: len(rows)]
    letters = first if set(used) <= set(first) else "".join(used)
    digits = str.maketrans(letters + letters.lower(), "123456789"[: len(letters)] * 2)
    respelt = [line._replace(text=line.text.translate(digits)) for line in rows]
    return [*lines[: -len(rows)], *respelt], letters


def _are_alike(line: TextLine, row: TextLine) -> bool:
    """In the length of their longest word, unlike a title and a row."""
    lengths = [max(map(len, words.words_of(each.text)), default=1) for each in (line, row)]
    return lengths[0] == lengths[1]

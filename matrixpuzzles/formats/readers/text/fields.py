"""Splits lines into fields: which marks separate them, and which belong to a number or a label."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from ... import bounds
from ..source import TextLine
from . import words
from .words import BARS

Split = Callable[[str], list[str]]

_SAMPLE = 20  # lines
_GLIMPSE = 2000  # characters of each
_QUOTED = re.compile(r'"[^"]*"')
_BAR = re.compile(f"[{BARS}]")
_SPACED_FIELD = re.compile(r'"[^\s"][^"]*"(?!\S)|\S+')
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3}(?!\d))")
_COMMA_NUMBER = re.compile(
    r"[-+−(]?(?:[\d.\xa0\u202f]+,\d+(?:[eE][-+]?\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)\)?"
)
_NO_COMMA_SEPARATORS = re.compile(f"[ \t;{BARS}]+")
_SPACED_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?")
_SPACED_NUMBERS = re.compile(r"[-+−]?[\d.,]++ [-+−\d., ]+")
_MIXED_NUMBER = re.compile(r"([-−]?)([0-9]{1,18}) +([0-9]{1,18})/([0-9]{1,18})")  # as in 1 1/2
_NUMBERED = re.compile(r"(?<!\S)([^\W\d_]{1,30}) (\d{1,9}):?(?!\S)")
_GLUE = "\0"  # no readable text holds it


@dataclass(frozen=True)
class Spelling:
    """How a grid's lines are written."""

    separator: str
    commas_split: bool  # or they stand inside numbers
    spaces_group: bool  # they mark thousands, as in 1 500;2 000
    numbered: frozenset[str]  # words that take the next number with them, as in Job 1 Job 2

    @classmethod
    def of(cls, lines: Sequence[TextLine], *, whole_numbers: bool) -> Self:
        filled = [line for line in lines if words.first_words(line.text)] or lines
        sample = [line.text[:_GLIMPSE] for line in filled[len(filled) // 2 :][-_SAMPLE:]]
        separator = _separator([_QUOTED.sub("q", text) for text in sample], whole_numbers)
        commas_split = separator == "," or whole_numbers or not _has_decimal_commas(sample)
        spaces_group = not whole_numbers and separator != "|" and _spaces_group(sample, separator)
        return cls(separator, commas_split, spaces_group, _numbered_words(filled[:_SAMPLE]))

    def splitter(self) -> Split:
        marks = f" \t;{BARS}\xa0\u3000{',' if self.commas_split else ''}"
        others = marks.replace(self.separator, "")
        return self._spaced(others) if self.separator == " " else self._divided(others)

    def _spaced(self, others: str) -> Split:
        def split(text: str) -> list[str]:
            if '"' in text:
                return [words.unquoted(field) for field in _SPACED_FIELD.findall(text)]
            if not text.isascii():
                text = _THOUSANDS_SPACE.sub("'", text) if " " in text else text
            for mark in others:
                text = text.replace(mark, " ")
            return text.split(maxsplit=bounds.LINES)

        def glued(match: re.Match[str]) -> str:
            return match[0].replace(" ", _GLUE) if match[1] in self.numbered else match[0]

        def split_keeping_labels(text: str) -> list[str]:
            return [field.replace(_GLUE, " ") for field in split(_NUMBERED.sub(glued, text))]

        return split_keeping_labels if self.numbered else split

    def _divided(self, others: str) -> Split:
        separator, other = self.separator, re.compile(f"[{others}]+")

        def split(text: str) -> list[str]:
            text = _BAR.sub("|", text) if separator == "|" and not text.isascii() else text
            if '"' in text:
                reader = csv.reader([text], delimiter=separator, skipinitialspace=True)
                return [field.strip() for field in next(reader)]
            fields = text.split(separator, bounds.LINES)
            if not other.search(text):
                return fields
            if not other.search("".join(fields := [field.strip(others) for field in fields])):
                return fields
            if self.spaces_group:
                fields = list(map(_with_thousands_joined, fields))
            return [cell for field in fields for cell in _cells_within(field, other)]

        return split


def _separator(sample: list[str], whole_numbers: bool) -> str:
    inner = [_BAR.sub("|", text) for text in sample]
    for separator in ";\t,|":
        if separator == "," and not whole_numbers and _has_decimal_commas(sample):
            continue
        if any(_divides(separator, text) for text in inner):
            return separator
    return " "


def _divides(separator: str, text: str) -> bool:
    """A separator that only stands at the ends of a line is not the one between its cells."""
    core = text.strip(separator + " ")
    return separator in text and (separator in core or len(words.words_of(core, 2)) < 2)


def _has_decimal_commas(sample: list[str]) -> bool:
    """Whether other separators divide the rows, and the commas all stand inside numbers."""
    for text in sample:
        parts = _NO_COMMA_SEPARATORS.split(_QUOTED.sub("0", text).strip(" \t;"))[:50]
        cells = [part for part in parts if part and not words.LETTERS.search(part)]
        if any("," in part and not _COMMA_NUMBER.fullmatch(part) for part in cells):
            return False
        if len(cells) < 2 and not re.search(r"[;\t].*\d", text):
            return False
    return True


def _spaces_group(sample: list[str], separator: str) -> bool:
    """Whether every field that might hold several numbers reads as one, with its thousands."""
    fields = (field.strip() for text in sample for field in text.split(separator)[:50])
    return all(map(_SPACED_THOUSANDS.fullmatch, filter(_SPACED_NUMBERS.fullmatch, fields)))


def _with_thousands_joined(field: str) -> str:
    return field.replace(" ", "'") if _SPACED_THOUSANDS.fullmatch(field) else field


def _numbered_words(lines: Sequence[TextLine]) -> frozenset[str]:
    numbers = defaultdict(list)
    for line in lines:
        for word, number in _NUMBERED.findall(line.text[:_GLIMPSE])[:_SAMPLE]:
            numbers[word].append(number)
    return frozenset(
        word
        for word, own in numbers.items()
        if len(own) > 1 and not words.is_cell(word) and words.count_up(own[:2])
    )


def _cells_within(field: str, other: re.Pattern[str]) -> list[str]:
    """A field may hold several cells, as a box between bars does. A label stays whole."""
    if mixed := _MIXED_NUMBER.fullmatch(field):
        whole, above, below = map(int, mixed.groups()[1:])
        if above < below:
            return [f"{mixed[1]}{whole * below + above}/{below}"]
    parts = other.split(_THOUSANDS_SPACE.sub("'", field), bounds.LINES)
    if words.is_number(field) and "," not in field:
        return [field]
    return parts if all(map(words.is_cell, parts)) else [field]

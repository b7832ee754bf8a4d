"""The lines of a text that belong to one puzzle."""

import re
from dataclasses import dataclass, field

from ....saved_types import saved_type
from ....types.catalog import puzzle_types
from ... import bounds
from ..source import TextLine

UNKNOWN_TYPE = "unknown type"  # what a type header becomes if it names none

_HEADER = re.compile(r"#\s*(type|title|author|note|level|box|labels|pins)\s*:(.*)", re.IGNORECASE)
_SADMAN_HEADER = re.compile(r"#([ADCL])(.+)")
_SADMAN_NAMES = {"A": "author", "D": "title", "C": "note", "L": "level"}
_LONGEST_NOTE = 100_000


def header_in(comment: str, suffix: str) -> tuple[str, str] | None:
    """Its name and text, if the comment is one.

    >>> header_in("# Type: Sudoku,,", ".csv"), header_in("#AAnn", ".sdk"), header_in("#AAnn", "")
    (('type', 'sudoku'), ('author', 'Ann'), None)
    """
    if match := _HEADER.fullmatch(comment):
        name, text = match[1].lower(), match[2].strip()
        return _type_header(text.rstrip(",;")) if name == "type" else (name, text)
    match = _SADMAN_HEADER.fullmatch(comment) if suffix == ".sdk" else None
    return (_SADMAN_NAMES[match[1]], match[2].strip()) if match else None


def _type_header(name: str) -> tuple[str, str]:
    if name.lower() in puzzle_types():
        return "type", name.lower()
    return "type" if saved_type(name) else UNKNOWN_TYPE, name


@dataclass
class TextBlock:
    headers: dict[str, TextLine] = field(default_factory=dict)
    lines: list[TextLine] = field(default_factory=list)  # titles, then rows
    rules: list[TextLine] = field(default_factory=list)
    remarks: list[TextLine] = field(default_factory=list)

    # What was set aside or cut short, but may turn out to be rows once the type is known.
    comments: list[TextLine] = field(default_factory=list)  # as in "#1 4 7"
    with_hashes: list[TextLine] = field(default_factory=list)  # as in ". # ."
    dashes: list[TextLine] = field(default_factory=list)  # as in "----"

    has_rows: bool = False
    has_gaps: bool = False  # blank lines between its rows
    has_rulers: bool = False  # between its rows
    plain_rows: int = 0
    trial_readings: int = 0  # made to see whether it is whole
    _characters: int = 0

    def header(self, name: str) -> str:
        return self.headers[name].text if name in self.headers else ""

    def add_header(self, name: str, line: TextLine) -> None:
        """The lines of a note add up. Any other header replaces an earlier one."""
        if name == "note" and name in self.headers:
            line = line._replace(text=f"{self.header(name)}\n{line.text}")
            if len(line.text) > _LONGEST_NOTE:
                raise line.error(f"a note may have {_LONGEST_NOTE:,} characters at most")
        self.headers[name] = line

    def add(self, line: TextLine) -> None:
        self.lines.append(line)
        self._characters += len(line.text)
        if self._characters > bounds.GRID_BYTES:
            raise bounds.too_large("a grid", bounds.GRID_BYTES).at(line=line.number)
        if len(self.lines) > bounds.LINES:
            is_wrapped = self.lines[0].text.strip().isdecimal()
            if not is_wrapped or len(self.lines) > bounds.WRAPPED_LINES:
                raise line.error(f"a grid may have {bounds.SIDE:,} rows at most")

"""The lines of a text that belong to one puzzle."""

from dataclasses import dataclass, field

from ... import bounds
from ..source import TextLine


@dataclass
class TextBlock:
    lines: list[TextLine] = field(default_factory=list)  # titles, then rows
    rules: list[TextLine] = field(default_factory=list)
    remarks: list[TextLine] = field(default_factory=list)  # below the grid, and ignored
    hashed: list[TextLine] = field(
        default_factory=list
    )  # whole, since their # may be meant as cells
    comments: list[TextLine] = field(default_factory=list)  # one of them may be meant as a row
    dashes: list[TextLine] = field(default_factory=list)  # drawn lines, or else empty rows
    headers: dict[str, TextLine] = field(default_factory=dict)  # from comments like "# title: …"
    has_rows: bool = False
    has_gaps: bool = False  # blank lines between its rows
    is_ruled: bool = False  # lines are drawn between its rows
    plain_rows: int = 0  # those without words
    size: int = 0
    trials: int = 0  # how often it was read to see whether it is whole

    def header(self, name: str) -> str:
        return self.headers[name].text if name in self.headers else ""

    def add(self, line: TextLine) -> None:
        self.lines.append(line)
        self.size += len(line.text)
        if self.size > bounds.GRID_BYTES:
            raise bounds.too_large("a grid", bounds.GRID_BYTES).at(line=line.number)
        if len(self.lines) > bounds.LINES:
            is_wrapped = self.lines[0].text.strip().isdecimal()
            if not is_wrapped or len(self.lines) > bounds.WRAPPED_LINES:
                raise line.error(f"a grid may have {bounds.SIDE:,} rows at most")

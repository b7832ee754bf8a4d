"""Turns a list pasted from a program, be it Python, C, JSON or MATLAB, into plain rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .. import bounds
from .source import TextLine

_START = re.compile(
    r"""\s*+
    (?:[A-Za-z_$][\w.:<>\[\], ]{0,80}+ (?: = | <- ) \s*+)?   # int grid[9][9] =
    (?:new \s \w{1,20}+ [\[\],\d ]{0,20}+)?     # new int[][]
    (?:[A-Za-z_][\w.]{0,40}+ \( \s*+)?          # np.array(
    (?= \[ \s*+ (?: $ | [-+.\d'"\[(] | None | null | NaN | Inf ) (?! \d*+ \] \s*+ \w )
      | \( \s*+ (?: $ | \( )
      | \{ \s*+ (?: $ | \{ | [-+.\d]++ \s*+ , )
    )""",
    re.VERBOSE,
)
_MARK = re.compile(r"""'[^']*+'|"[^"]*+"|[\[\](){};#%]|//""")
_WRAPPED_NUMBER = re.compile(r"(?:np\.\w{3,8}|float)\(([^()]{1,40})\)|(?:np|math)\.(inf|nan)")
_ENDING = re.compile(r"(?:[\s,;)]|dtype *=[\w.'\"<> ]*+)*+")
_ANOTHER_ROW = re.compile(r"[ ,]*[\[{]")
_COMMENT = re.compile("[#%]|//")
_DEEPEST = 3  # a list of grids

END_OF_GRID = "\0"  # a line's whole text, which no readable file holds


def unnested(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Lines that hold no such list pass unchanged."""
    lines = iter(lines)
    for line in lines:
        if start := _START.match(line.text):
            blanked = " " * start.end() + line.text[start.end() :]
            yield from _List(line).rows(chain([line._replace(text=blanked)], lines))
        else:
            yield line


class _List:
    """A row ends at its bracket or a semicolon, or inside a lone bracket at the line's end."""

    def __init__(self, first: TextLine) -> None:
        self._first = first
        self._depth = self._deepest = 0
        self._parts: list[str] = []
        self._size = 0

    def rows(self, lines: Iterator[TextLine]) -> Iterator[TextLine]:
        for line in lines:
            text, done = _WRAPPED_NUMBER.sub(r"\1\2", line.text), 0
            for mark in _MARK.finditer(text):
                self._add(line, text[done : mark.start()])
                done = mark.end()
                if _COMMENT.match(mark[0]):
                    done = len(text)
                    break
                yield from self._take(line, mark)
                if not self._depth:
                    if _ANOTHER_ROW.match(text, done):
                        continue
                    if not _ENDING.fullmatch(rest := _COMMENT.split(text[done:])[0]):
                        raise line.error(f"the list is followed by {rest.strip()[:20]!r}", done + 1)
                    return
            self._add(line, text[done:])
            if self._depth == 1 and not text.rstrip().endswith("..."):
                yield from self._row(line)
            elif self._depth == 1:  # MATLAB carries a row over with three dots
                self._parts[-1] = self._parts[-1].rstrip().removesuffix("...")
        raise self._first.error("the bracket that opens here is never closed")

    def _take(self, line: TextLine, mark: re.Match[str]) -> Iterator[TextLine]:
        if mark[0][0] in "'\"":
            self._add(line, '"{}"'.format(mark[0][1:-1].replace('"', '""') or "."))
            return
        yield from self._row(line)
        self._depth += (mark[0] in "[({") - (mark[0] in "])}")
        self._deepest = max(self._deepest, self._depth)
        if self._deepest == _DEEPEST and self._depth == 1 and mark[0] in "])}":
            yield TextLine(line.number, END_OF_GRID)
        if self._depth > _DEEPEST:
            raise line.error(f"a list may be nested {_DEEPEST} deep at most", mark.start() + 1)

    def _add(self, line: TextLine, text: str) -> None:
        self._parts.append(text)
        self._size += len(text) + 1
        if self._size > bounds.LINE_BYTES:
            raise bounds.too_large("a row", bounds.LINE_BYTES).at(line=line.number)

    def _row(self, line: TextLine) -> Iterator[TextLine]:
        text = "".join(self._parts).strip(", \t")
        self._parts, self._size = [], 0
        if "..." in text and "..." in text.replace(",", " ").split():
            raise line.error(
                "the list was printed with ... in place of some cells: print all of it"
            )
        if text:
            yield TextLine(
                line.number, text.replace(",", ", ") if '"' not in text else text, has_columns=False
            )

"""Makes one line of each CSV record, though its quoted cells hold line breaks."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from .source import TextLine

_OPEN_FIELD = re.compile(r'(?:^|[,;\t]) ?"(?:[^"]|"")*+$')
_AS_COMMAS = str.maketrans(";\t", ",,")  # which of them separates is not known yet
_MOST_LINES = 500  # of one record


def records(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """A break within a cell becomes a space. A quote that never closes joins nothing."""
    lines = iter(lines)
    ahead: deque[TextLine] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        if line.text.count('"') % 2 and line.text[0] != "#" and _OPEN_FIELD.search(line.text):
            ahead += islice(lines, _MOST_LINES - len(ahead))
            if rest := [ahead.popleft() for _ in range(_length([line, *ahead]) - 1)]:
                text = " ".join(filter(None, (each.text.strip(" ") for each in (line, *rest))))
                is_legacy = any(each.is_legacy for each in (line, *rest))
                line = TextLine(line.number, text, is_legacy, has_columns=False)
        yield line


def _length(lines: Sequence[TextLine]) -> int:
    """How many of the lines their first record takes."""
    texts = (line.text.translate(_AS_COMMAS) for line in lines)
    reader = csv.reader(texts, skipinitialspace=True, strict=True)
    try:
        next(reader)
    except csv.Error:
        return 1
    return reader.line_num

"""Reads a Cryptosum: rows of symbols that end in their sums, then the column sums and `?`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .... import limits
from ....errors import PuzzleError, quoted
from ....model.rules.catalog import kind_of
from ....model.rules.rule import Rule
from ....model.symbol_sums import (
    UNKNOWN,
    UNSTATED,
    Total,
    most_symbols,
    require_enough_values,
    surplus_symbol,
)
from ....types.cryptosum import Cryptosum
from ..request import ReadRequest
from ..source import TextLine
from . import words

_MOST_WORDS = 2 * limits.CRYPTOSUM_SIDE
_SAMPLE = 12  # lines
_SUM = re.compile(r"([-+]?\d{1,30})(?:\.0*)?")
_VALUED = re.compile(r"(.+)=(-?[0-9]{1,30}|\?)")  # as a solution is printed
_EMOJI_STYLE = "\ufe0f"  # invisible, and keyboards disagree on whether to add it


@dataclass
class _SymbolRow:
    line: TextLine
    words: list[str]

    def error(self, index: int, cause: str) -> PuzzleError:
        return self.line.error(cause, words.column_of(self.line.text, index))


def looks_like_cryptosum(lines: Sequence[TextLine]) -> bool:
    """It must hold for a faulty one too, which is then told what a Cryptosum needs."""
    rows = [
        row for line in lines[-_SAMPLE:] if (row := words.words_of(line.text[:4000], _MOST_WORDS))
    ]
    if not rows:
        return False
    foot = rows[-1]
    if foot == [UNKNOWN] and len(rows) > 2 and all(_is_of_symbols(row) for row in rows[-3:-1]):
        return True  # a sheet whose column sums are all left blank
    is_whole = len(foot) > 1 and foot[-1].startswith("?") and all(map(_is_sum, foot))
    is_asked = is_whole or (foot[-1].startswith("?") and any(map(words.is_number, foot)))
    summed = [row for row in rows if _is_summed(row, is_asked)]
    if is_whole and all(len(row) == len(foot) and _is_sum(row[-1]) for row in rows):
        # The shape alone tells, even where many of the symbols are numbers.
        summed += [row for row in rows[:-1] if row not in summed and _has_symbol(row)]
    plain = sum(all(map(words.is_cell, row)) and row not in summed for row in rows[:-1])
    if len(summed) <= plain:
        return False
    if is_asked or words.is_number(foot[0]):
        return is_asked or len(summed) > 1
    are_short = all(len(word) <= 2 or not word.isalpha() for row in summed for word in row[:-1])
    are_wide = len(summed) > 1 and all(len(row) > 2 for row in summed)
    return are_wide and foot in summed and (_has_twins(summed) or (are_short and len(foot) > 3))


def keeps_to_symbols(lines: Sequence[TextLine], rules: Sequence[str]) -> bool:
    """Whether it is a Cryptosum, though the rules on its values would mean a magic square."""
    owned = (kind.name for kind in map(kind_of, rules) if kind and kind.implies)
    rows = [words.first_words(line.text) for line in lines[-_SAMPLE:]]
    return (
        all(name.startswith("values") for name in owned)
        and len(rows) > 1
        and _has_symbol(rows[-2])
        and looks_like_cryptosum(lines)
    )


def _is_sum(word: str) -> bool:
    return words.is_number(word) or word.partition("=")[0] == UNKNOWN


def _has_symbol(row: list[str]) -> bool:
    return not all(map(words.is_cell, row[:-1]))


def _is_of_symbols(row: list[str]) -> bool:
    return len(row) > 1 and not any(map(words.is_cell, row[:2]))


def _is_summed(row: list[str], is_asked: bool) -> bool:
    symbols = sum(not words.is_cell(word) or (is_asked and word in "xX") for word in row[:-1])
    is_unknown = is_asked and _is_sum(row[-1]) and _has_symbol(row) and not _is_sum(row[0])
    return (words.is_number(row[-1]) or is_unknown) and symbols > (len(row) - 1) / 2


def _has_twins(rows: list[list[str]]) -> bool:
    """Symbols turn up in different columns, which the words of labels do not."""
    return not {row[0] for row in rows}.isdisjoint(row[1] for row in rows)


def read_cryptosum(
    lines: Sequence[TextLine], rules: Sequence[TextLine], request: ReadRequest
) -> tuple[Cryptosum, Sequence[TextLine], list[str]]:
    """The puzzle with its rules, the titles above it, and warnings."""
    rows = [
        _SymbolRow(line, found)
        for line in lines
        if (found := words.words_of(line.text, _MOST_WORDS))
    ]
    if not rows:
        raise lines[0].error("there is no grid here: write one row of symbols a line", 1)
    if max(len(rows) / 2, len(rows[-1].words) - 1) > limits.CRYPTOSUM_SIDE:
        raise rows[0].error(
            0, f"a Cryptosum may have {limits.CRYPTOSUM_SIDE} rows and columns at most"
        )
    first = next(
        (i for i, row in enumerate(rows[:-2]) if not _is_title(row, rows[-2])), len(rows[:-2])
    )
    *body, foot = rows[first:]
    _require_foot(foot, body)
    width = _width(body, foot)
    row_sums = [_sum(row, width, f"the sum of row {n}") for n, row in enumerate(body, 1)]
    column_sums = [_sum(foot, n, f"the sum of column {n + 1}") for n in range(width)]
    _require_all_rows(body, foot, row_sums, column_sums)
    shape = len(body), width
    try:
        blank = Cryptosum.from_definition(shape, {})
    except PuzzleError as error:
        raise body[0].error(0, error.cause) from None
    ruled = replace(request, type=None).ruled(blank, rules)
    symbols, pins, warnings = _symbols(body, width, ruled.values_rule)
    try:
        stated = {"symbols": symbols, "row_sums": row_sums, "column_sums": column_sums}
        puzzle = Cryptosum.from_definition(shape, stated)
    except PuzzleError as error:
        raise error.at(line=body[0].line.number, column=1) from None
    puzzle.set_rules(ruled.rules)
    for symbol, value in pins.items():
        row, column = divmod(int(puzzle.cells_of(symbol)[0]), width)
        try:
            puzzle.pin(row, column, value)
        except PuzzleError as error:
            raise body[row].error(column, error.cause) from None
    return puzzle, [row.line for row in rows[:first]], [*warnings, *puzzle.doubts()]


def _is_title(row: _SymbolRow, last: _SymbolRow) -> bool:
    longest = max(map(len, last.words[:-1]), default=1)
    own = [word for word in row.words if not _is_sum(word)]
    if len(row.words) == len(last.words) and _is_sum(row.words[-1]):
        # It has the shape of a row, as a date may: only words among single letters give it away.
        return longest == 1 and len(own) > 1 and all(len(w) > 1 and w.isalpha() for w in own)
    shared = sum(word in last.words for word in own)
    is_long = sum(len(word) > longest + 1 for word in own) >= len(own) / 2
    is_unlike = abs(len(row.words) - len(last.words)) > 1 and len(row.words) < len(last.words)
    return (
        bool(own) and (is_long or is_unlike) and shared <= len(own) // 3 and max(map(len, own)) > 2
    )


def _require_foot(foot: _SymbolRow, body: list[_SymbolRow]) -> None:
    is_asked = foot.words[-1].startswith("?")
    numbers = sum(map(words.is_number, foot.words))
    is_row = len(foot.words) > 2 and not any(_is_sum(w) or w == UNSTATED for w in foot.words[:-1])
    if is_row or (not is_asked and numbers <= 1 < len(foot.words)):
        cause = "the last line is missing: it holds the column sums and ?"
        raise PuzzleError(cause, line=foot.line.number + 1, column=1)
    if not body:
        raise foot.error(0, "the rows of symbols are missing above the column sums")
    if not is_asked:
        index = min(len(foot.words), len(body[-1].words) - 1)
        raise foot.error(
            index, "the last line must end with ?, which stands for the diagonal's sum"
        )


def _width(body: list[_SymbolRow], foot: _SymbolRow) -> int:
    if len(foot.words) > 2 and all(len(row.words) == 2 for row in body):
        import regex

        for row in body:  # symbols run together, as in "ABCD 10"
            row.words[:1] = regex.findall(r"\X", row.words[0])
    counts = [len(row.words) - 1 for row in (foot, *body)]
    width = Counter(counts).most_common(1)[0][0]
    for number, row in enumerate(body, 1):
        found = len(row.words) - 1
        if found == width - 1 and not _is_sum(row.words[-1]):
            raise row.error(width, f"row {number} lacks its sum")
        if found != width:
            fault = "a symbol is missing" if found < width else "there is a symbol too many"
            cause = f"{fault}: row {number} has {found} before its sum, and needs {width}"
            raise row.error(min(found, width), cause)
    if (found := len(foot.words) - 1) != width:
        fault = "a column sum is missing" if found < width else "there is a column sum too many"
        raise foot.error(min(found, width), f"{fault}: found {found} for {width} columns")
    return width


def _sum(row: _SymbolRow, index: int, name: str) -> Total:
    text = row.words[index]
    if match := _SUM.fullmatch(text):
        return int(match[1])
    if text.partition("=")[0] == UNKNOWN:
        return UNKNOWN
    if text != UNSTATED:
        raise row.error(index, f"{name} is {quoted(text)}, which is not a whole number")
    return None


def _require_all_rows(
    body: list[_SymbolRow], foot: _SymbolRow, row_sums: list[Total], column_sums: list[Total]
) -> None:
    """An oblong puzzle is fine, unless its sums show that it is a square with a row lost."""
    height, width = len(body), len(column_sums)
    across, down = (
        sum(each for each in sums if isinstance(each, int)) for sums in (row_sums, column_sums)
    )
    are_known = {None, UNKNOWN}.isdisjoint(row_sums) and UNKNOWN not in column_sums
    if height < width and across < down and are_known:
        raise foot.error(
            0,
            f"a row is missing: there are {height} for {width} columns, "
            f"and their sums come to {across}, not {down}",
        )


def _symbols(
    body: list[_SymbolRow], width: int, values_rule: Rule | None
) -> tuple[list[list[str]], dict[str, int], list[str]]:
    parts = [[_parts(word) for word in row.words[:width]] for row in body]
    different = {symbol for row in parts for symbol, _ in row if symbol}
    in_one_case = {symbol.casefold() for symbol in different}
    fold = len(in_one_case) <= most_symbols(values_rule) < len(different)
    spellings: dict[str, str] = {}
    pins: dict[str, int] = {}
    symbols = []
    for row, row_parts in zip(body, parts, strict=True):
        symbols.append([""] * width)
        for index, (text, value) in enumerate(row_parts):
            if text:
                key = unicodedata.normalize("NFC", text.casefold() if fold else text)
                symbol = symbols[-1][index] = spellings.setdefault(
                    key.replace(_EMOJI_STYLE, ""), text
                )
                _require_symbol(symbol, row, index)
                if value is not None and pins.setdefault(symbol, value) != value:
                    raise row.error(index, f"{quoted(symbol)} is {pins[symbol]} further up")
    try:
        require_enough_values(list(spellings.values()), values_rule)
    except PuzzleError as error:
        surplus = surplus_symbol(spellings.values(), values_rule) or ""
        at = next(number for number, row in enumerate(symbols) if surplus in row)
        raise body[at].error(symbols[at].index(surplus), error.cause) from None
    treatment = "the same symbol" if fold else "different symbols"
    is_mixed = len(in_one_case) < len(different)
    return symbols, pins, [f"A capital and its small letter were read as {treatment}."] * is_mixed


def _parts(word: str) -> tuple[str, int | None]:
    match = _VALUED.fullmatch(word := words.unguarded(word))
    symbol, value = match.groups() if match else (word, "?")
    return "" if symbol == UNSTATED else symbol, None if value == "?" else int(value)


def _require_symbol(symbol: str, row: _SymbolRow, index: int) -> None:
    if len(symbol) > 32 or not set(symbol).isdisjoint("=?#"):
        raise row.error(
            index, f"{quoted(symbol)} cannot be a symbol: use up to 32 characters, without = ? #"
        )

"""Cuts a text into blocks, each of which holds one puzzle."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from ....model.rules.catalog import kind_of
from ....rules.values import total
from ....saved_types import saved_type
from ....session.versions import KINDS_OF_1
from ....types.catalog import puzzle_types
from ... import bounds
from ..nested import END_OF_GRID
from ..request import ReadRequest
from ..source import TextLine
from . import line_roles, stated_types, words
from .block import TextBlock
from .guess import SUDOKU
from .line_roles import as_rule, breadths, reads_as_remark
from .sudoku import is_one_line

_HEADER = re.compile(r"#\s*(type|title|author|note|level|box|labels|pins)\s*:(.*)", re.IGNORECASE)
_SADMAN_HEADER = re.compile(r"#([ADCL])(.+)")
_SADMAN_NAMES = {"A": "author", "D": "title", "C": "note", "L": "level"}
_WHOLE_NUMBERS = re.compile(r" *+[0-9]{1,18}+(?: ++[0-9]{1,18}+)++ *")
_REGIONS_HEAD = re.compile(r"regions(?::|$|(?=[ ,;\t]))", re.IGNORECASE)
_MOST_TRIALS = 4
_LONGEST_HEADER = 100_000


class Cutter:
    """A blank line alone ends no puzzle, since people leave them between rows too.

    `is_board` says whether a block is a whole board as it stands.
    """

    def __init__(self, is_board: Callable[[TextBlock], bool], request: ReadRequest) -> None:
        self._is_board, self._request = is_board, request
        self._current = TextBlock()
        self._next = TextBlock()  # what came after the current block's rows, and may head another
        self._after_gap = self._after_ruler = self._is_closed = self._last_is_plain = False
        self._gaps_divide = False
        self._is_attached = False  # no blank line has come since the block's last row or rule
        self._is_rule_if_apart = False  # the last line is one, unless a grid starts right below it
        self._is_stated, self._built_in = (
            cache(stated_types.is_stated),
            cache(stated_types.built_in),
        )
        self._region_rows = 0  # that are still to come, below a rule that lists its labels in rows

    def blocks(self, lines: Iterable[TextLine]) -> Iterator[TextBlock]:
        for line in lines:
            if self._is_in_mid_grid and _WHOLE_NUMBERS.fullmatch(line.text):
                # A short cut, since a wrapped list may have millions of these lines.
                self._current.add(line)
                self._current.plain_rows += 1
                continue
            text = line.text.strip()
            field_text = words.as_one_field(text)
            is_blank = not text and "\t" not in line.text
            is_worded = field_text.lstrip("-")[:1].isalpha()
            if self._is_rule_if_apart and (
                is_blank or not words.first_words(text) or text[0] == "#"
            ):
                self._close_with_rules()
            if is_blank:
                self._after_gap, self._is_attached = True, False
            elif text == END_OF_GRID:
                self._is_closed = self._current.has_rows
            elif line_roles.is_comment(line.text):
                self._note_hashes(line)
                self._comment(line._replace(text=field_text if text[0] == '"' else text))
            elif words.is_ruler(text):
                self._after_ruler = True
                self._note_dashes(line)
            elif self._region_rows and not (is_worded and self._is_rule(field_text)):
                self._add_labels(line)
            elif is_worded and self._is_rule(field_text):
                if self._stated_in(self._next) and "type" in self._current.headers:
                    self._end_with_rules()
                    yield self._finish()
                self._rule(as_rule(line))
            elif is_worded and self._current.has_rows and self._is_later_rule(line):
                self._later_rule(line)
            elif self._is_remark(line.text):
                self._next.add(line)
            else:
                yield from self._content(line_roles.without_comment(line))
                self._note_hashes(line)
        self._end_with_rules()
        self._current.headers = self._next.headers | self._current.headers
        yield self._current

    @property
    def _is_in_mid_grid(self) -> bool:
        is_broken = self._after_gap or self._after_ruler or self._is_closed
        is_broken = is_broken or self._region_rows > 0
        return self._last_is_plain and not (is_broken or self._next.lines or self._next.headers)

    def _stated_in(self, block: TextBlock) -> bool:
        return "type" in block.headers and self._is_stated(block.header("type"))

    @property
    def _is_stated_type(self) -> bool:
        return self._is_stated(self._request.type or self._current.header("type"))

    def _is_rule(self, text: str) -> bool:
        if words.is_rule(text) or self._is_misspelt_rule(text):
            return True
        if not (self._is_stated_type or self._stated_in(self._next)):
            return False
        if _REGIONS_HEAD.fullmatch(text):
            return self._current.has_rows
        if not kind_of(text):
            return False
        return text[0].islower() or words.is_later_rule(text.partition(" #")[0])

    def _is_later_rule(self, line: TextLine) -> bool:
        """Below labelled rows, a word and a number, as in `total 60`, are one more of them."""
        text, above = as_rule(line).text, words.first_words(self._current.lines[-1].text)
        found = words.first_words(text)
        is_row = len(found) == 2 and words.is_number(found[1]) and kind_of(text) is total
        is_labelled = bool(above) and not line_roles.is_cells(above[0]) and "/" not in above[0]
        return words.is_later_rule(text) and not (is_row and is_labelled)

    def _is_misspelt_rule(self, text: str) -> bool:
        """It must not pass for the title of the next puzzle."""
        is_below = self._current.has_rows and not self._after_gap
        is_word = len(text) < 20 and text.replace("-", "").isalpha()
        return (
            is_below and is_word and bool(get_close_matches(text.lower(), KINDS_OF_1, cutoff=0.8))
        )

    def _is_remark(self, text: str) -> bool:
        """Such as those that `solve` prints below its grid."""
        is_below = self._after_gap or self._is_closed or bool(self._next.lines)
        block = self._current
        if not block.has_rows or (is_below and reads_as_remark(text)):
            return block.has_rows
        is_past_rows = len(block.lines) > 1 or self._is_closed
        is_past_rows = is_past_rows and "type" not in self._next.headers
        return is_past_rows and line_roles.is_remark_below(text, block.lines[-1].text)

    def _note_hashes(self, line: TextLine) -> None:
        block = self._next if "type" in self._next.headers else self._current
        has_room = "#" in line.text and len(block.hashed) < bounds.SIDE
        if has_room and stated_types.may_be_row_with_hashes(line.text):
            block.hashed.append(line)

    def _note_dashes(self, line: TextLine) -> None:
        block = self._next if "type" in self._next.headers else self._current
        if not line.text.strip(" -") and len(block.dashes) < bounds.SIDE:
            block.dashes.append(line)

    def _note_comment(self, line: TextLine) -> None:
        is_apart = self._next.headers or self._next.lines
        block = self._next if is_apart else self._current
        if line.text[:1] == "#" and len(block.comments) < bounds.SIDE:
            block.comments.append(line)

    def _comment(self, line: TextLine) -> None:
        if match := _HEADER.fullmatch(line.text):
            name = match[1].lower()
        elif self._request.suffix == ".sdk" and (match := _SADMAN_HEADER.fullmatch(line.text)):
            name = _SADMAN_NAMES[match[1]]
        else:
            self._note_comment(line)
            return
        text = match[2].strip()
        if name == "type":
            self._region_rows = 0
            text = text.rstrip(",;")
            if text.lower() in puzzle_types():
                text = text.lower()
            elif not saved_type(text):
                name = "unknown type"
        current = self._current
        is_past = current.has_rows or ("type" in current.headers and current.lines)
        block = self._next if is_past else current
        if name == "note" and name in block.headers:
            text = f"{block.header(name)}\n{text}"
            if len(text) > _LONGEST_HEADER:
                raise line.error(f"a note may have {_LONGEST_HEADER:,} characters at most")
        block.headers[name] = line._replace(text=text)

    def _rule(self, line: TextLine) -> None:
        self._close_with_rules()
        self._current.rules.append(self._awaiting_labels(line))
        if len(self._current.rules) > bounds.RULES:
            raise line.error(f"a puzzle may have {bounds.RULES:,} rules at most")

    def _awaiting_labels(self, line: TextLine) -> TextLine:
        """Regions may be drawn as a second grid, which starts beside their word or below it."""
        block, self._region_rows = self._current, 0
        head = _REGIONS_HEAD.match(line.text)
        if not (head and block.plain_rows and self._is_stated_type):
            return line
        labels, last = words.words_of(line.text[head.end() :]), block.lines[-1].text
        if labels and breadths(last).isdisjoint({len(labels), len("".join(labels))}):
            return line
        self._region_rows = block.plain_rows - bool(labels)
        return line._replace(text=" ".join(["regions", *labels]))

    def _add_labels(self, line: TextLine) -> None:
        rule, labels = (
            self._current.rules.pop(),
            words.words_of(line_roles.without_comment(line).text),
        )
        self._current.rules.append(rule._replace(text=" ".join([rule.text, *labels])))
        self._region_rows -= bool(labels)

    def _later_rule(self, line: TextLine) -> None:
        """It waits among the titles of the next grid, until it is seen not to head one."""
        if self._next.lines and words.is_later_rule(as_rule(self._next.lines[-1]).text):
            self._rule(as_rule(self._next.lines.pop()))
        self._next.add(line)
        self._is_rule_if_apart = self._is_attached and as_rule(line).text[0].islower()

    def _close_with_rules(self) -> None:
        self._end_with_rules()
        self._is_closed, self._is_attached = self._current.has_rows, True

    def _end_with_rules(self) -> None:
        """Words below a grid that head no other grid are remarks, or else misspelt rules."""
        for line in self._next.lines:
            rule = as_rule(line)
            is_worded = reads_as_remark(rule.text) or line_roles.is_prose(rule.text)
            is_remark = is_worded and not words.is_later_rule(rule.text)
            (self._current.remarks if is_remark else self._current.rules).append(rule)
        self._next.lines.clear()
        self._is_rule_if_apart = False

    def _leave_remarks(self, first_row: TextLine) -> None:
        """Remarks that stand apart from the next grid belong to the one above them."""
        lines, below = self._next.lines, first_row.number
        titles: list[TextLine] = []
        while lines and (lines[-1].number == below - 1 or not reads_as_remark(lines[-1].text)):
            titles.insert(0, lines.pop())
            below = titles[0].number
        self._end_with_rules()
        lines += titles

    def _content(self, line: TextLine) -> Iterator[TextBlock]:
        found = words.first_words(line.text)
        is_whole = self._is_whole_puzzle(line.text)
        is_plain = all(map(line_roles.is_cells, found))
        is_row = is_whole or is_plain or line_roles.is_worded_row(found)
        if is_stated := self._is_stated_type:
            is_row = is_plain = stated_types.is_row(line.text)
        if "type" in self._next.headers:
            self._end_with_rules()
            yield self._finish()
        elif self._current.has_rows and (is_whole or self._has_ended(line, found, is_plain)):
            if not found:
                return
            if not is_row:
                self._next.add(line)
                return
            self._leave_remarks(line)
            yield self._finish()
        block = self._current
        block.has_gaps |= self._after_gap and block.has_rows
        block.is_ruled |= self._after_ruler and block.plain_rows > 1
        block.add(line)
        block.has_rows |= is_row and (bool(found) or len(block.lines) == 1)
        block.plain_rows += is_plain
        self._is_closed = is_whole or (not is_stated and line_roles.ends_cryptosum(block, found))
        self._after_gap = self._after_ruler = self._is_rule_if_apart = False
        self._is_attached = True
        self._last_is_plain = is_plain and bool(found)

    def _is_whole_puzzle(self, text: str) -> bool:
        may_be = self._request.allows(SUDOKU) and self._current.header("type") in ("", SUDOKU)
        return may_be and (self._request.suffix == ".sdm" or is_one_line(text))

    def _finish(self) -> TextBlock:
        done = self._current
        self._gaps_divide = self._after_gap and not done.has_gaps and done.plain_rows > 1
        self._current, self._next = self._next, TextBlock()
        if "type" in done.headers:
            self._current.headers.setdefault("type", done.headers["type"])
        return done

    def _has_ended(self, line: TextLine, found: list[str], is_plain: bool) -> bool:
        block = self._current
        if self._is_closed or self._next.lines:
            return True
        if self._is_stated_type:
            return not is_plain or (self._after_gap and self._is_whole_square())
        if self._after_gap and self._gaps_divide and block.plain_rows > 1:
            return True
        if not is_plain:
            return self._last_is_plain and line_roles.is_heading(
                line.text, found, block.lines[-1].text
            )
        last = block.lines[-1].text
        is_run = block.plain_rows == len(line.text) == 9 and len(found) == 1 and not block.has_gaps
        is_run = is_run and all(len(each.text) == 9 for each in block.lines[-9:])
        is_run = is_run and not line_roles.is_numbered(block.lines[-9:])
        may_end = is_run or ((self._after_gap or self._after_ruler) and block.plain_rows > 1)
        if not may_end or block.trials >= _MOST_TRIALS or block.plain_rows not in breadths(last):
            return False
        block.trials += 1
        return self._is_board(block)

    def _is_whole_square(self) -> bool:
        """Where the shape is free, only words end a grid."""
        block = self._current
        kind = self._built_in(self._request.type or block.header("type"))
        if not (kind and kind.is_square) or block.plain_rows < kind.sizes.smallest:
            return False
        return block.plain_rows in {kind.sizes.largest, line_roles.cell_count(block.lines[-1].text)}

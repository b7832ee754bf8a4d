"""Splits a text into blocks, each of which holds one puzzle.

`line_roles` says what a line is, and `grid_ends` whether it still belongs to the grid above. Words
below a grid may be its rules, its remarks or the next grid's title, and only what follows them
tells. Until then they wait in `Context.pending`.
"""

import re
from collections.abc import Iterable, Iterator

from ... import bounds
from ..request import ReadRequest
from ..source import TextLine
from . import grid_ends, line_roles, stated_types, words
from .block import UNKNOWN_TYPE, TextBlock, header_in
from .context import Context, SinceRow
from .grid_ends import IsBoard, RowOrTitle
from .line_roles import LineRole, as_rule, without_comment

_WHOLE_NUMBERS = re.compile(r" *+[0-9]{1,18}+(?: ++[0-9]{1,18}+)++ *")


class BlockSplitter(Context):
    def __init__(self, request: ReadRequest, is_board: IsBoard) -> None:
        super().__init__(request)
        self._is_board = is_board

    def blocks(self, lines: Iterable[TextLine]) -> Iterator[TextBlock]:
        for line in lines:
            if self._is_in_mid_grid and _WHOLE_NUMBERS.fullmatch(line.text):
                # A short cut, since a wrapped list may have millions of these lines.
                self.block.add(line)
                self.block.plain_rows += 1
            else:
                yield from self._take(line)
        self._claim_pending_words()
        self.block.headers = self.pending.headers | self.block.headers
        yield self.block

    @property
    def _is_in_mid_grid(self) -> bool:
        since_row, pending = self.since_row, self.pending
        is_broken_off = since_row.gap or since_row.ruler or since_row.end or self.region_rows
        return since_row.was_plain and not (is_broken_off or pending.lines or pending.headers)

    def _take(self, line: TextLine) -> Iterator[TextBlock]:
        """It yields the block that the line shows to be finished, if any."""
        text = line.text.strip()
        if self.since_row.has_open_rule and (not words.first_words(text) or text[0] == "#"):
            self._end_rows()
        match line_roles.role_of(line, self):
            case LineRole.BLANK:
                self.since_row.gap, self.since_row.is_adjoining = True, False
            case LineRole.END_OF_LIST:
                self.since_row.end = self.block.has_rows
            case LineRole.COMMENT:
                self._keep_if_hashes_may_be_cells(line)
                text = words.as_one_field(text) if text[0] == '"' else text
                self._take_comment(line._replace(text=text))
            case LineRole.RULER:
                self.since_row.ruler = True
                if not line.text.strip(" -"):
                    _keep(line, self._newest_block.dashes)
            case LineRole.RULE:
                if self.is_stated_type_pending and "type" in self.block.headers:
                    yield self._finish()  # the rule stands above its own grid
                self._take_rule(as_rule(line))
            case LineRole.REGION_ROW:
                self._take_region_row(line)
            case LineRole.NEWER_RULE:
                self._take_newer_rule(line)
            case LineRole.REMARK:
                self.pending.add(line)
            case LineRole.ROW_OR_TITLE:
                yield from self._take_row_or_title(without_comment(line))
                self._keep_if_hashes_may_be_cells(line)

    # Rows

    def _take_row_or_title(self, line: TextLine) -> Iterator[TextBlock]:
        seen, is_stated = RowOrTitle.of(line.text, self), self.has_stated_type
        if self.is_type_pending:
            yield self._finish()
        elif self.block.has_rows and grid_ends.ends_before(seen, self, self._is_board):
            if not seen.words:  # empty fields between two grids
                return
            if not seen.is_row:
                self.pending.add(line)
                return
            yield self._finish(titles=self._pop_titles_above(line))
        block = self.block
        block.has_gaps |= self.since_row.gap and block.has_rows
        block.has_rulers |= self.since_row.ruler and block.plain_rows > 1
        block.add(line)
        block.has_rows |= seen.is_row and (bool(seen.words) or len(block.lines) == 1)
        block.plain_rows += seen.is_plain
        is_last = seen.is_whole_sudoku or (not is_stated and grid_ends.ends_with(seen, block))
        self.since_row = SinceRow(was_plain=seen.is_plain and bool(seen.words), end=is_last)

    def _pop_titles_above(self, first_row: TextLine) -> list[TextLine]:
        """The pending words, up to a remark that stands apart from them and the row."""
        lines, titles, below = self.pending.lines, list[TextLine](), first_row
        while lines and (
            lines[-1].number == below.number - 1 or not line_roles.is_usual_remark(lines[-1].text)
        ):
            titles.insert(0, below := lines.pop())
        return titles

    def _finish(self, titles: Iterable[TextLine] = ()) -> TextBlock:
        """Give the block away, and start the next with the pending headers and the titles."""
        self._claim_pending_words()
        done, self.block, self.pending = self.block, self.pending, TextBlock()
        self.block.lines += titles
        self.gaps_divide = self.since_row.gap and not done.has_gaps and done.plain_rows > 1
        if "type" in done.headers:
            self.block.headers.setdefault("type", done.headers["type"])
        return done

    # Rules and remarks

    def _take_rule(self, line: TextLine) -> None:
        self._end_rows()
        self.region_rows = 0
        self.block.rules.append(self._start_of_regions(line) or line)
        if len(self.block.rules) > bounds.RULES:
            raise line.error(f"a puzzle may have {bounds.RULES:,} rules at most")

    def _take_newer_rule(self, line: TextLine) -> None:
        """It may yet be a title, but another one above it cannot."""
        above = self.pending.lines
        if above and words.is_newer_rule(as_rule(above[-1]).text):
            self._take_rule(as_rule(above.pop()))
        self.pending.add(line)
        since_row = self.since_row
        since_row.has_open_rule = since_row.is_adjoining and line_roles.is_written_plainly(line)

    def _end_rows(self) -> None:
        self._claim_pending_words()
        self.since_row.end, self.since_row.is_adjoining = self.block.has_rows, True

    def _claim_pending_words(self) -> None:
        """They head no other grid. What is no remark is a rule, and is refused if misspelt."""
        for line in map(as_rule, self.pending.lines):
            is_remark = line_roles.is_remark_rather_than_rule(line.text)
            (self.block.remarks if is_remark else self.block.rules).append(line)
        self.pending.lines.clear()
        self.since_row.has_open_rule = False

    def _start_of_regions(self, rule: TextLine) -> TextLine | None:
        """Regions may be drawn as a second grid, which starts beside their word or below it."""
        head = line_roles.REGIONS_HEAD.match(rule.text)
        if not (head and self.block.plain_rows and self.has_stated_type):
            return None
        labels = words.words_of(rule.text[head.end() :])
        widths = grid_ends.possible_widths(self.last_line)
        if labels and widths.isdisjoint({len(labels), len("".join(labels))}):
            return None  # more than one row: the whole rule is on this line
        self.region_rows = self.block.plain_rows - bool(labels)
        return rule._replace(text=" ".join(["regions", *labels]))

    def _take_region_row(self, line: TextLine) -> None:
        rules, labels = self.block.rules, words.words_of(without_comment(line).text)
        rules[-1] = rules[-1]._replace(text=" ".join([rules[-1].text, *labels]))
        self.region_rows -= bool(labels)

    # Comments

    def _take_comment(self, line: TextLine) -> None:
        block, pending = self.block, self.pending
        if header := header_in(line.text, self.request.suffix):
            name, text = header
            if name in ("type", UNKNOWN_TYPE):
                self.region_rows = 0
            is_below = block.has_rows or ("type" in block.headers and block.lines)
            (pending if is_below else block).add_header(name, line._replace(text=text))
        elif line.text[:1] == "#":
            _keep(line, (pending if pending.headers or pending.lines else block).comments)

    def _keep_if_hashes_may_be_cells(self, line: TextLine) -> None:
        if "#" in line.text and stated_types.may_be_row_with_hashes(line.text):
            _keep(line, self._newest_block.with_hashes)

    @property
    def _newest_block(self) -> TextBlock:
        return self.pending if self.is_type_pending else self.block


def _keep(line: TextLine, possible_rows: list[TextLine]) -> None:
    if len(possible_rows) < bounds.SIDE:
        possible_rows.append(line)

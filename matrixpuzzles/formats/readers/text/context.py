"""What the splitter knows when it comes to a line."""

from dataclasses import dataclass
from functools import cache

from ..request import ReadRequest
from . import stated_types
from .block import TextBlock


@dataclass
class SinceRow:
    """What has come since the block's last row."""

    was_plain: bool = False  # that row itself
    gap: bool = False  # a blank line
    ruler: bool = False
    end: bool = False  # a sure sign that no row can follow, such as a rule or a closing bracket
    is_adjoining: bool = True  # no blank line has come since that row, or since the last rule
    has_open_rule: bool = False  # the last line is a newer rule, unless a grid starts right below


class Context:
    def __init__(self, request: ReadRequest) -> None:
        self.request = request
        self.block = TextBlock()
        # Headers and words below the block's rows. They head the next grid if one comes, and
        # else they are the block's own.
        self.pending = TextBlock()
        self.since_row = SinceRow()
        self.region_rows = 0  # that are still to come, where regions are drawn as a second grid
        self.gaps_divide = False  # a blank line ended the block before, which had none inside
        # Both look into the folder of saved types, and are asked on every line.
        self.is_stated = cache(stated_types.is_stated)
        self.built_in = cache(stated_types.built_in)

    @property
    def type_name(self) -> str:
        """The block's, or "" where it is to be guessed."""
        return self.request.type or self.block.header("type")

    @property
    def has_stated_type(self) -> bool:
        return self.is_stated(self.type_name)

    @property
    def is_type_pending(self) -> bool:
        """Whether a `# type:` below the rows has announced another puzzle."""
        return "type" in self.pending.headers

    @property
    def is_stated_type_pending(self) -> bool:
        return self.is_stated(self.pending.header("type"))

    @property
    def last_line(self) -> str:
        return self.block.lines[-1].text

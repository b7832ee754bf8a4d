"""All that is drawn on a board, beyond the puzzle itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from matrixpuzzles.model.cells import Board, Cell, Mask
from matrixpuzzles.session.notes import Note

from .highlight import Highlight
from .layout import BoardLayout
from .survey import BoardSurvey


@dataclass(frozen=True)
class Scene:
    survey: BoardSurvey = field(default_factory=BoardSurvey)
    notes: Mapping[Cell, Note] = field(default_factory=dict)
    changed: Sequence[Cell] = ()  # the entries that a solve overruled
    highlights: Sequence[Highlight] = ()
    ruled_out: Mapping[Cell, frozenset[int]] = field(default_factory=dict)  # these marks fade
    judged: bool = False  # whether clashes, and sums that are right or wrong, are marked
    numbered: bool = False  # whether rows and columns show their numbers
    captioned: bool = True  # whether lines below the board tell what has no drawing
    on_paper: bool = False  # then no sums are worked out, and a legend states the rules on cells
    cursor: Cell | None = None
    has_rules_beside: bool = False  # in words, as a player has

    @property
    def states_rules(self) -> bool:
        """Whether the rules can be read near the board, so that captions need not name them."""
        return self.on_paper or self.has_rules_beside

    @property
    def sketch(self) -> Board | None:
        """The regions that are being drawn."""
        return next((each.regions for each in self.highlights if each.regions is not None), None)

    def clashes_in(self, layout: BoardLayout) -> Mask:
        """Which of the cells in sight are to be marked as wrong."""
        if self.survey.clashes is None or not self.judged:
            return np.zeros((len(layout.rows), len(layout.columns)), dtype=bool)
        return self.survey.clashes[layout.window]

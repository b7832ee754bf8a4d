"""All that is drawn on a board, beyond the puzzle itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from matrixpuzzles.model.cells import Cell, Mask
from matrixpuzzles.session.notes import Note

from .highlight import Highlight
from .layout import Layout
from .survey import Survey


@dataclass(frozen=True)
class Scene:
    survey: Survey = field(default_factory=Survey)
    notes: Mapping[Cell, Note] = field(default_factory=dict)
    changed: Sequence[Cell] = ()  # the entries that a solve overruled
    highlights: Sequence[Highlight] = ()
    ruled_out: Mapping[Cell, frozenset[int]] = field(default_factory=dict)  # these marks fade
    judged: bool = False  # whether clashes, and sums that are right or wrong, are marked
    numbered: bool = False  # whether rows and columns show their numbers
    captioned: bool = True  # whether a line below the board tells what has no drawing

    def clashes_in(self, layout: Layout) -> Mask:
        """Which of the cells in sight are to be marked as wrong."""
        if self.survey.clashes is None or not self.judged:
            return np.zeros((len(layout.rows), len(layout.columns)), dtype=bool)
        return self.survey.clashes[layout.window]

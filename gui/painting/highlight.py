"""Marks that other parts of the program lay over a board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from matrixpuzzles.logic.step import Link
from matrixpuzzles.model.cells import Board, Cell
from matrixpuzzles.model.rules.rule import Rule

from .theme import Tone

__all__ = ["Candidate", "Highlight", "Tone"]

Candidate: TypeAlias = tuple[Cell, int]


@dataclass(frozen=True)
class Highlight:
    tone: Tone = Tone.FOCUS
    cells: Collection[Cell] = ()  # washed and framed
    rules: Collection[Rule] = ()  # drawn in the tone, with their cells washed
    washed: Collection[Cell] = ()  # only washed, and more lightly
    letter: str = ""  # names the washed cells, among their candidates
    candidates: Mapping[Cell, Sequence[int]] = field(default_factory=dict)  # in empty cells
    doubted: Mapping[Cell, Collection[int]] = field(default_factory=dict)  # of those: not known yet
    counts: Mapping[Cell, Mapping[int, int]] = field(default_factory=dict)  # the solutions left
    forced: Collection[Cell] = ()  # whose one candidate is written large
    yields_to_notes: bool = False  # whether a player's pencil marks show instead of `candidates`
    value: int | None = None  # stands out wherever it is a pencil mark or a candidate
    circled: Collection[Candidate] = ()
    is_square: bool = False  # whether the circled ones get squares instead
    groups: Sequence[Collection[Candidate]] = ()  # each is ringed, and a link's end stands for it
    crossed: Collection[Candidate] = ()
    links: Sequence[Link] = ()  # a strong one is drawn solid, and a weak one dashed
    regions: Board | None = None  # shown instead of the puzzle's own; negative for a cell in none

"""One hint: where to look, why, what to draw, and what it changes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, cast

from ..model.cells import Cell, cell_name
from ..model.rules.rule import Rule
from ..model.units import Unit, exact_text


class Kind(StrEnum):
    MISTAKE = "mistake"
    DEDUCTION = "deduction"
    REVEAL = "reveal"  # logic has run out: only `place` gives anything away
    REMARK = "remark"  # there is nothing to apply


class Candidate(NamedTuple):
    """A value in a cell."""

    cell: Cell
    value: int

    def __str__(self) -> str:
        return f"{cell_name(self.cell)}={exact_text(self.value)}"


class Link(NamedTuple):
    """Strong: if `start` is false, `end` is true. Weak: if `start` is true, `end` is false.

    An end that lies in a `Part.GROUP` stands for that whole group.
    """

    start: Candidate
    end: Candidate
    strong: bool


class Part(StrEnum):
    """What some candidates are to a pattern."""

    FIN = "fin"  # those that spoil it: a fish's fins, a rectangle's extras, a blossom's stem
    COLOUR = "colour"  # all true or all false; colours 0 and 1 are opposite, as are 2 and 3
    SET = "set"  # an almost locked set
    GROUP = "group"  # one node of a chain, which is true if any of its candidates is


class Marked(NamedTuple):
    """Candidates that are drawn alike. `number` tells apart those of one part, from 0 on."""

    part: Part
    candidates: tuple[Candidate, ...]
    number: int = 0


@dataclass(frozen=True)
class Step:
    technique: str
    look: str  # where to look, without giving the step away
    text: str  # the reason
    kind: Kind = Kind.DEDUCTION
    rating: float = 0.0  # how hard the deduction is
    area: tuple[Cell, ...] = ()  # what `look` speaks of
    cells: tuple[Cell, ...] = ()  # the cells that the reason rests on
    candidates: tuple[Candidate, ...] = ()  # the candidates that it rests on
    links: tuple[Link, ...] = ()
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    erase: tuple[Candidate, ...] = ()  # wrong entries
    restore: tuple[Candidate, ...] = ()  # pencil marks that should not have gone
    rules: tuple[Rule, ...] = ()  # the clues that it speaks of
    marked: tuple[Marked, ...] = ()  # those of the candidates that have a part of their own

    def for_people(self, unit: Unit) -> "Step":
        """With its candidates' decimals or fractions, in place of the counts that a board holds."""
        if unit.is_whole:
            return self

        def shown(candidate: Candidate) -> Candidate:
            return Candidate(candidate.cell, cast(int, unit.number(candidate.value)))

        names = ("candidates", "place", "remove", "erase", "restore")
        parts: dict[str, Any] = {name: tuple(map(shown, getattr(self, name))) for name in names}
        links = tuple(Link(shown(start), shown(end), strong) for start, end, strong in self.links)
        marked = tuple(m._replace(candidates=tuple(map(shown, m.candidates))) for m in self.marked)
        return replace(self, links=links, marked=marked, **parts)

    def as_json(self) -> dict[str, Any]:
        changes = {
            "place": self.place,
            "remove": self.remove,
            "erase": self.erase,
            "restore": self.restore,
        }
        return {
            "technique": self.technique,
            "kind": self.kind.value,
            "look": self.look,
            "text": self.text,
            "rating": self.rating,
            **{name: [str(each) for each in listed] for name, listed in changes.items()},
        }


def remark(title: str, text: str) -> Step:
    return Step(title, text, text, Kind.REMARK)

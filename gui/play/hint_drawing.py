"""A hint's reasoning, as highlights on the board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from string import ascii_uppercase

from matrixpuzzles.logic.step import Kind, Marked, Part, Step
from matrixpuzzles.model.cells import Cell

from ..painting.highlight import Highlight, Tone

_MOST_CIRCLED, _MOST_IN_A_CELL = 30, 5  # candidates; among more, none stands out
_COLOURS = (Tone.FOCUS, Tone.WARNING, Tone.OTHER, Tone.THIRD)  # opposites stand side by side
_SETS = (Tone.FOCUS, Tone.OTHER, Tone.THIRD, Tone.WARNING)


def drawing_of(step: Step, candidates: Mapping[Cell, Sequence[int]]) -> list[Highlight]:
    """Of the `candidates`, those are shown that lie in the cells which the step speaks of."""
    if step.kind is Kind.MISTAKE:
        wrong = [cell for cell, _ in step.erase] or step.cells
        return [Highlight(Tone.ERROR, cells=wrong, washed=step.cells)]
    linked = [end for link in step.links for end in (link.start, link.end)]
    marked = [each for part in step.marked for each in part.candidates]
    spoken_of = {cell for cell, _ in (*step.candidates, *step.remove, *linked, *marked)}
    if step.remove or step.links or step.marked:
        spoken_of.update(step.cells, step.area)
    else:
        spoken_of.difference_update(cell for cell, _ in step.place)
    reasons = {*step.candidates, *linked}.difference(step.place, step.remove, marked)
    reasons = {each for each in reasons if each.cell in spoken_of}  # not a placed value's rivals
    most_in_a_cell = max(Counter(cell for cell, _ in reasons).values(), default=0)
    if (len(reasons) > _MOST_CIRCLED or most_in_a_cell > _MOST_IN_A_CELL) and not linked:
        reasons = set()
    shown = {cell: candidates[cell] for cell in spoken_of if cell in candidates}
    return [
        Highlight(Tone.QUIET if step.marked else Tone.WARNING, washed=step.area),
        Highlight(Tone.QUIET, candidates=shown),
        Highlight(
            Tone.FOCUS, rules=step.rules, washed=step.cells, circled=reasons, links=step.links
        ),
        *_parts_of(step),
        Highlight(Tone.ERROR, crossed=step.remove),
        Highlight(Tone.GOOD, cells=[cell for cell, _ in step.place], circled=step.place),
    ]


def _parts_of(step: Step) -> Iterator[Highlight]:
    """Fins, and every second colour or set, are square, so that hue is not their only sign."""
    groups = [each.candidates for each in step.marked if each.part is Part.GROUP]
    others = [each for each in step.marked if each.part is not Part.GROUP]
    grouped = set(chain.from_iterable(groups))
    yield Highlight(circled=grouped.difference(*(o.candidates for o in others)), groups=groups)
    nodes = grouped.union(*((link.start, link.end) for link in step.links))
    parts_in = Counter(cell for each in others for cell in _cells_of(each))
    for each in others:
        circled = set(each.candidates).difference(step.place, step.remove)
        if each.part is Part.FIN:
            yield Highlight(Tone.WARNING, washed=_cells_of(each), circled=circled, is_square=True)
            continue
        is_set = each.part is Part.SET
        tones = _SETS if is_set else _COLOURS
        yield Highlight(
            tones[each.number % len(tones)],
            washed=[cell for cell in _cells_of(each) if is_set or parts_in[cell] == 1],
            circled=circled & nodes if is_set and nodes else circled,
            is_square=each.number % 2 == 1,
            letter=ascii_uppercase[each.number] if is_set and step.links else "",
        )


def _cells_of(part: Marked) -> set[Cell]:
    return {cell for cell, _ in part.candidates}

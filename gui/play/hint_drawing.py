"""A hint's reasoning, as highlights on the board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from matrixpuzzles.logic.step import Kind, Part, Step
from matrixpuzzles.model.cells import Cell

from ..painting.highlight import Highlight, Tone

_MOST_CIRCLED, _MOST_IN_A_CELL = 30, 5  # candidates; among more, none stands out
_COLOURS = (Tone.FOCUS, Tone.WARNING, Tone.OTHER, Tone.THIRD)  # opposites stand side by side
_SETS = (Tone.FOCUS, Tone.OTHER, Tone.THIRD)


def drawing_of(step: Step, candidates: Mapping[Cell, Sequence[int]]) -> list[Highlight]:
    """Of the `candidates`, those are shown that lie in the cells which the step speaks of."""
    if step.kind is Kind.MISTAKE:
        wrong = [cell for cell, _ in step.erase] or step.cells
        return [Highlight(Tone.ERROR, cells=wrong, washed=step.cells)]
    linked = [end for link in step.links for end in (link.start, link.end)]
    marked = [each for part in step.marked for each in part.candidates]
    spoken_of = {cell for cell, _ in (*step.candidates, *step.remove, *linked, *marked)}
    if step.remove or step.links:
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
    for part, candidates, number in step.marked:
        cells = {cell for cell, _ in candidates}
        if part is Part.GROUP:
            yield Highlight(circled=candidates, groups=[candidates])
        elif part is Part.FIN:
            yield Highlight(Tone.WARNING, washed=cells, circled=candidates, is_square=True)
        else:
            tones = _COLOURS if part is Part.COLOUR else _SETS
            tone, is_square = tones[number % len(tones)], number % 2 == 1
            yield Highlight(tone, washed=cells, circled=candidates, is_square=is_square)

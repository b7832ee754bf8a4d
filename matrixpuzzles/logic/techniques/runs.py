"""Runs of different digits with a total, across and down."""

from collections.abc import Iterator
from functools import partial
from math import inf

from ...model.cells import capitalised
from ...model.groups import Role
from ..masks.bits import bits, ranks_in, union
from ..masks.position import Position
from ..masks.runs import Combinations, DigitRun, combinations
from ..masks.wording import either, number_word
from ..step import Step
from ..technique import Example, Findings, technique

_MOST_LISTED = 4
_MOST_RUNS = 12  # whose totals a player would add up

_technique = partial(technique, needs=lambda layout: layout.runs)


def _kakuro(board: str, *rules: str) -> Example:
    return Example(board, *(f"cage {rule}" for rule in rules), type_name="kakuro")


@_technique(
    "Last in a run",
    1.1,
    _kakuro("9...", "17 r1c1:r1c2"),
    about="A run has one empty cell. It holds the total less the other digits.",
)
def last_in_run(position: Position) -> Findings:
    say, options = position.say, position.options
    for run in _open_runs(position):
        if len(slots := [slot for slot in run.slots if options[slot]]) == 1:
            place = (options[slots[0]] & _left(position, run).in_some) << slots[0] * len(run.values)
            if place:
                so_far = run.target - position.layout.value_of(place.bit_length() - 1)
                text = f"{capitalised(run.name)} has {so_far} so far. So {say.placing(place)}."
                look = f"{capitalised(run.name)} is nearly complete."
                yield position.step(look, text, area=run.mask, pattern=place, place=place)


@_technique(
    "Crossing runs",
    1.6,
    _kakuro("....", "17 r1c1:r1c2", "16 r1c1:r2c1"),
    about="Write down the digits that the run across can use, and those that the run down can "
    "use. If they have just one in common, it goes where the runs cross.",
)
def crossing_runs(position: Position) -> Findings:
    """The combinations of two runs have one digit in common that their shared cell can take."""
    layout, say, options = position.layout, position.say, position.options
    digits = {run: _left(position, run).in_some for run in _open_runs(position)}
    for slot, runs in layout.runs_through.items():
        if len(runs) != 2 or options[slot].bit_count() < 2:
            continue
        one, other = (digits[run] for run in runs)
        common = one & other & options[slot]
        # Where one run decides it alone, that is the plainer reason.
        if common.bit_count() == 1 and common not in (one & options[slot], other & options[slot]):
            place, name = common << slot * layout.width, say.slot(slot)
            which = "digit" if one & other == common else f"candidate of {name}"
            facts = " ".join(_combinations(position, run) for run in runs)
            text = f"{facts} The only {which} that suits both is {say.values(place)}."
            yield position.step(
                f"Look at where {runs[0].name} crosses {runs[1].name}.",
                f"{text} So {say.placing(place)}.",
                area=runs[0].mask | runs[1].mask,
                pattern=place,
                place=place,
            )


@_technique(
    "Digit needed in a run",
    1.8,
    _kakuro("....1...1", "6 r1c1:r1c3"),
    about="Every combination that makes a run's total has a certain digit. If only one cell of "
    "the run can take it, it goes there.",
)
def needed_digit(position: Position) -> Findings:
    layout, say = position.layout, position.say
    for run in _open_runs(position):
        for rank in ranks_in(_left(position, run).in_all):
            if (place := position.open & run.mask & layout.value_masks[rank]).bit_count() == 1:
                yield position.step(
                    f"Which digits does {run.name} need?",
                    f"{_combinations(position, run)} So it needs its {say.values(place)}, "
                    f"and only {say.slots(place)} can take that.",
                    area=run.mask,
                    pattern=place,
                    place=place,
                )


@_technique(
    "Run combinations",
    2.4,
    _kakuro("....", "17 r1c1:r1c2"),
    about="A total can be made from different digits in only a few ways: 4 in two cells is 1+3. "
    "Digits that are in no combination go from the run.",
)
def run_combinations(position: Position) -> Findings:
    """The digits of no combination go, and in two cells those that have no partner."""
    alive, supports = position.alive, position.supports
    found = ((supports.easily(run, alive), run) for run in _open_runs(position))
    for remove, run in _most_telling_first(position, found):
        in_some = _left(position, run).in_some
        if any(in_some >> node % len(run.values) & 1 for node in bits(remove)):
            yield _fitted(position, run, remove)
        else:
            yield _narrowing(position, run, _combinations(position, run), remove)


@_technique(
    "Fitting a run",
    2.7,
    _kakuro("...9.....", "23 r1c1:r1c3"),
    most_open=3,
    about="Fit each combination of a short run into the candidates of its cells. A digit goes "
    "from a cell if the other cells cannot then make up the rest.",
)
@_technique("Fitting a run", 3.2, _kakuro("." * 16, "10 r1c1:r1c4"), most_open=4)
@_technique(
    "Fitting a long run",
    3.8,
    _kakuro("." * 25, "15 r1c1:r1c5"),
    most_open=inf,
    about="Fit each combination of a long run into the candidates of its cells. Begin with the "
    "cells that have only high or only low digits, and see what the rest must make up.",
)
def fitting_a_run(position: Position, most_open: float) -> Findings:
    """A run with a single combination counts as one cell shorter."""
    options, supports = position.options, position.supports
    found = (
        (supports.unsupported(run, position.alive), run)
        for run in _open_runs(position)
        if sum(1 for slot in run.slots if options[slot]) - (len(_left(position, run).sets) == 1)
        <= most_open
    )
    for remove, run in _most_telling_first(position, found):
        yield _fitted(position, run, remove)


@_technique(
    "Across against down",
    4.0,
    _kakuro("." * 5 + "xxxx", "15 r1c1:r1c3", "9 r2c1:r2c2", "10 r1c1:r2c1", "8 r1c2:r2c2"),
    about="Some runs across cover the same empty cells as some runs down, and one more. That "
    "cell is the difference between their totals.",
)
def across_against_down(position: Position) -> Findings:
    """Some runs across cover the same empty cells as some runs down, and one more."""
    layout, say = position.layout, position.say
    for slot, runs in layout.runs_through.items():
        for start in runs if position.options[slot] else ():
            if not (block := _block(position, start, slot)):
                continue
            sides = [[r for r in block if (r.direction is start.direction) == s] for s in (1, 0)]
            more, less = (sum(_need(position, run) for run in side) for side in sides)
            place = position.open & layout.slot_masks[slot]
            place &= (
                layout.value_masks[layout.ranks[more - less]] if more - less in layout.ranks else 0
            )
            if place:
                ways = ("across", "down") if start.direction is Role.ROW else ("down", "across")
                needs = [" + ".join(str(_need(position, run)) for run in side) for side in sides]
                yield position.step(
                    f"Compare the totals across and down around {start.name}.",
                    f"The marked runs {ways[0]} still need {needs[0]}, and those {ways[1]} "
                    f"{needs[1] or 0}. Both cover the same empty cells, but for {say.slot(slot)}. "
                    f"So {say.slot(slot)} is {more} − {less} = {more - less}.",
                    area=union(run.mask for run in block),
                    pattern=place,
                    place=place,
                )


def _block(position: Position, start: DigitRun, exit_slot: int) -> list[DigitRun] | None:
    """The runs that empty cells join to `start`, if they are few and have no other way out."""
    block, options, through = [start], position.options, position.layout.runs_through
    for run in block:
        for slot in run.slots:
            if options[slot] and (slot != exit_slot or run is not start):
                runs = through[slot]
                if slot == exit_slot or len(runs) != 2 or runs[0].direction is runs[1].direction:
                    return None
                block += [each for each in runs if each not in block]
        if len(block) > _MOST_RUNS:
            return None
    return block


def _open_runs(position: Position) -> Iterator[DigitRun]:
    candidates = position.open
    return (run for run in position.layout.runs if run.mask & candidates)


def _left(position: Position, run: DigitRun) -> Combinations:
    return run.combinations(union(run.options(position.placed)))


def _need(position: Position, run: DigitRun) -> int:
    return run.target - sum(map(position.layout.value_of, bits(position.placed & run.mask)))


def _most_telling_first(
    position: Position, found: Iterator[tuple[int, DigitRun]]
) -> list[tuple[int, DigitRun]]:
    """By the fewest digits that a changed cell keeps, of those that its other run allows."""
    layout = position.layout

    def left_over(finding: tuple[int, DigitRun]) -> tuple[tuple[bool, int, int], int]:
        remove, run = finding
        counts = []
        for slot, lost in zip(run.slots, run.options(remove), strict=True):
            kept = alone = position.options[slot] & ~lost
            for other in layout.runs_through[slot] if lost else ():
                kept &= _left(position, other).in_some
            counts += [(alone.bit_count() > 1, kept.bit_count(), alone.bit_count())] if lost else []
        return min(counts), -remove.bit_count()

    open_ones = ((remove & position.open, run) for remove, run in found)
    return sorted((each for each in open_ones if each[0]), key=left_over)


def _asked(position: Position, run: DigitRun) -> str:
    """Such as "two cells that add up to 17"."""
    count = sum(1 for slot in run.slots if position.options[slot])
    more = " more" * (count < len(run.slots))
    return f"{number_word(count)}{more} cells that add up to {_need(position, run)}"


def _listed(run: DigitRun, sets: tuple[int, ...] | list[int]) -> str:
    digits = sorted([run.values[rank] for rank in ranks_in(each)] for each in sets)
    return either(["+".join(map(str, each)) for each in digits])


def _combinations(position: Position, run: DigitRun) -> str:
    say, (sets, in_some, _) = position.say, _left(position, run)
    used = union(run.options(position.placed))
    lead = f"In {run.name}, {_asked(position, run)}"
    in_the_way = (
        used
        & combinations(
            run.values, len(run.slots) - used.bit_count(), _need(position, run), 0
        ).in_some
    )
    lead += f" without {say.any_value(in_the_way)}" if in_the_way else ""
    if len(sets) == 1:
        return f"{lead} are {say.values(in_some)}."
    if len(sets) <= _MOST_LISTED:
        return f"{lead} are {_listed(run, sets)}."
    unused = (1 << len(run.values)) - 1 & ~in_some & ~used
    return f"{lead} never hold {say.any_value(unused)}." if unused else f"{lead} have many ways."


def _fitted(position: Position, run: DigitRun, remove: int) -> Step:
    say, options = position.say, position.options
    slots, used = [s for s in run.slots if options[s]], union(run.options(position.placed))
    sets = [each ^ used for each in bits(run.fitting(run.options(position.alive))[1])]
    text = f"{capitalised(run.name)} needs {_asked(position, run)}"
    if len(slots) == 2 and len(sets) > 1:
        text += f", and {say.unpartnered(position.open & run.mask, remove)}."
    elif len(sets) <= _MOST_LISTED:
        text += f". Their candidates allow only {_listed(run, sets)}"
        text += f"{say.arrangements(union(sets), remove)}."
    else:
        text += f". Their candidates allow many ways, but {say.unused(remove)}."
    return _narrowing(position, run, text, remove)


def _narrowing(position: Position, run: DigitRun, text: str, remove: int) -> Step:
    look = f"Which digits can make {run.name}?"
    return position.narrowing(
        look, text, area=run.mask, pattern=run.mask & ~position.placed, remove=remove
    )

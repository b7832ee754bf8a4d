"""Any rule by itself: what it leaves of the candidates."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...model.cells import capitalised, in_words
from ..masks.bits import bits
from ..masks.cages import OperationCage
from ..masks.constraint_reading import House
from ..masks.diagrams import Graph, backwards, common_paths, on_paths
from ..masks.general_rules import GeneralRule
from ..masks.position import Position
from ..masks.sequences import FEW_OPEN, MANY_OPEN, DiagramRule, Pattern
from ..step import Step
from ..technique import Example, Findings, technique

LONG_RULE = 3.1  # the rating
_MOST_LISTED_WAYS, _MOST_LISTED_SLOTS = 4, 6
_MOST_NAMED_SLOTS = 3


@technique(
    "Direct consequence",
    1.0,
    Example("1...", "values any 0-1", "formula a + b <= 1 for each neighbours", type_name="custom"),
    needs=lambda layout: layout.is_binary,
    about="Where cells take one of two values, a filled cell may forbid one value to others. "
    "These take the other value.",
)
def direct_consequence(position: Position) -> Findings:
    """With two values, one that is placed decides every cell in which it rules one out."""
    layout, say = position.layout, position.say
    for count, node in enumerate(bits(position.placed) if layout.is_binary else ()):
        if forced := layout.opposites(layout.conflicts[node]) & position.open:
            ties = layout.ties_between(1 << node, layout.opposites(forced))
            rules = list(dict.fromkeys(tie.rule for tie in ties))
            demand = f"{in_words(rules)} must hold" if rules else "the cells it sees must differ"
            name, value = say.slot(node // 2), say.values(1 << node)
            yield position.step(
                f"What does the {value} in {name} decide?",
                f"{name} is {value}, and {demand}. So {say.placing(forced)}.",
                area=1 << node,
                pattern=1 << node | forced,
                place=forced,
            )
        if count % 500 == 499:
            yield None


@technique(
    "Clue at sight",
    2.4,
    Example("3" + "." * 35, "indexing column r1c1"),
    needs=lambda layout: layout.general_rules,
    about="Some clues rule out values by themselves, or with one filled cell: a between line "
    "has no 1 or 9 inside, and a large sandwich keeps its crusts far apart. Look at each "
    "clue once before anything else.",
    home="sudoku sandwich",
)
def clue_at_sight(position: Position) -> Findings:
    """What a clue says by itself, or with one filled cell, however many others are empty."""
    say = position.say
    for clue in position.layout.general_rules:
        if not (isinstance(clue, Pattern) and clue.mask & position.open):
            continue
        for known in (0, *(1 << node for node in bits(position.placed & clue.mask))):
            if remove := clue.at_sight(known) & position.open:
                fact = f" Here {say.placing(known)}." if known else ""
                yield position.narrowing(
                    f"Look at {clue.subject}.",
                    clue.statement + fact,
                    area=clue.mask,
                    pattern=known or position.open & clue.mask,
                    remove=remove,
                )
        yield None


@technique(
    "Last in a rule",
    1.5,
    Example("1.3" + "." * 13, "between r1c1:r1c3"),
    most_open=1,
    needs=lambda layout: layout.general_rules,
    about="All the cells of a clue are filled but one. Try its candidates, and keep those with "
    "which the clue holds.",
    home="sudoku sandwich",
)
@technique(
    "Rule applied",
    2.4,
    Example("." * 16, "between r1c1:r1c3"),
    most_open=FEW_OPEN,
    needs=lambda layout: layout.general_rules,
    about="A clue has up to four empty cells. List the ways of filling them that meet it: a "
    "candidate that is in none of them goes.",
    home="sudoku sandwich",
)
@technique(
    "Long rule applied",
    LONG_RULE,
    Example("." * 36, "sandwich 12 r1c1:r1c6"),
    most_open=None,
    needs=lambda layout: layout.general_rules,
    about="A clue has five or more empty cells. Suppose one candidate, and see whether the "
    "other cells can still meet the clue. If they cannot, it goes.",
    home="sudoku sandwich",
)
def rule_applied(position: Position, most_open: int | None) -> Findings:
    """Rules with few empty cells come first."""
    general_rules = position.layout.general_rules
    options = position.options if general_rules else []
    counts = {each: sum(1 for slot in set(each.slots) if options[slot]) for each in general_rules}
    for general_rule in sorted(filter(counts.get, general_rules), key=counts.__getitem__):
        if most_open and counts[general_rule] > most_open:
            return
        work = position.supports.work
        if remove := position.supports.unsupported(general_rule, position.alive) & position.open:
            yield _step(position, general_rule, remove)
        elif position.supports.work > work:
            yield None


def _step(position: Position, general_rule: GeneralRule, remove: int) -> Step:
    layout, say = position.layout, position.say
    left, look = position.open & general_rule.mask, f"Look at {general_rule.subject}."
    slots, kept = layout.slots_in(left), left & ~remove
    if len(slots) == 1 and kept.bit_count() == 1:
        text = f"{general_rule.statement} Only {say.values(kept)} fits, so {say.placing(kept)}."
        return position.step(look, text, area=general_rule.mask, pattern=left, place=kept)
    if len(slots) == 1 and kept:
        reason = f"That leaves {say.any_value(kept)} for {say.slots(left)}."
    else:
        ways = general_rule.ways(layout, position.alive) or []
        reason = (
            _listed(position, ways, left, remove)
            or _telling_cells(position, general_rule, remove)
            or _lacking(position, remove, "it")
        )
    text = f"{general_rule.statement} {reason}"
    return position.narrowing(look, text, area=general_rule.mask, pattern=left, remove=remove)


def _listed(position: Position, ways: list[int], left: int, remove: int) -> str:
    """The ways, or their values in any order, if they are few."""
    layout, say = position.layout, position.say
    ways, is_short = [way & left for way in ways], len(layout.slots_in(left)) <= _MOST_LISTED_SLOTS
    if is_short and 0 < len(ways) <= _MOST_LISTED_WAYS:
        values = sorted([layout.value_of(node) for node in bits(way)] for way in ways)
        listed = in_words([f"({', '.join(map(say.number, each))})" for each in values])
        return f"The only values of {say.slots(left)} that fit are {listed}."
    if (
        is_short
        and not say.arrangements(left & ~remove, remove)
        and (sets := say.combinations(ways, ""))
    ):
        return f"In some order, {say.slots(left)} can only hold {sets}."
    return ""


def _telling_cells(position: Position, general_rule: GeneralRule, remove: int) -> str:
    """What is known of those cells without which the removal would not follow, if they are few."""
    layout, alive, telling = position.layout, position.alive & general_rule.mask, 0
    if not isinstance(general_rule, Pattern) or len(general_rule.slots) > MANY_OPEN:
        return ""
    for slot in sorted(
        set(general_rule.slots), key=lambda slot: -position.options[slot].bit_count()
    ):
        wider = alive | layout.allowed & layout.slot_masks[slot]
        if remove & ~position.supports.unsupported(general_rule, wider):
            telling |= layout.slot_masks[slot]
        else:
            alive = wider
        if len(layout.slots_in(telling)) > _MOST_NAMED_SLOTS:
            return ""
    say, placed = position.say, telling & position.placed
    lost = telling & layout.allowed & ~alive & ~layout.covering(layout.slots_in(placed))
    facts = "; ".join(filter(None, [say.placing(placed), say.ruling_out(lost, alive)]))
    return f"Here {facts}." if facts else _lacking(position, remove, "it")


def _lacking(position: Position, remove: int, rules: str) -> str:
    layout, say = position.layout, position.say
    if len(layout.slots_in(remove)) <= _MOST_NAMED_SLOTS:
        return f"With {say.any_of(remove)}, no way of filling the rest meets {rules}."
    return f"Try each candidate: with some, the other cells cannot meet {rules}."


@technique(
    "Value locked in a clue",
    3.1,
    Example("." * 36, "product 6 r1c1 r1c2", "product 5 r2c1 r2c2", type_name="calcudoku"),
    needs=lambda layout: layout.general_rules or layout.cages,
    about="Every way of meeting a clue puts some value into the same row, column or box. The "
    "value goes from the rest of that house.",
)
def value_locked_in_a_clue(position: Position) -> Findings:
    """Every way of meeting a clue puts a value into one house, which has then no other place."""
    layout, say = position.layout, position.say
    whole = {house.mask for house in layout.full_houses}  # there they are locked candidates
    patterns = [each for each in layout.general_rules if isinstance(each, Pattern)]
    patterns = [each for each in patterns if not each.is_wide_open(position.alive)]
    clues = [*layout.cages, *(e for e in patterns if not (e.mask in whole and e.is_thorough))]
    for remove, (clue, house, places) in position.paying_first(_locked_values(position, clues)):
        value, ways = say.values(places), clue.ways(layout, position.alive) or []
        text = f"{clue.statement} Every way of meeting it"
        if isinstance(clue, OperationCage):
            listed = say.combinations(ways, clue.operation)
            text = f"{capitalised(clue.name)} can only be {listed}. That always"
            text = text if listed else f"Every way of making {clue.name}"
        yield position.step(
            f"Which values does {clue.subject} need?",
            f"{text} puts the {value} of {house.name} in {say.any_slot(places)}.",
            area=clue.mask,
            pattern=places,
            remove=remove,
        )


def _locked_values(
    position: Position, clues: Sequence[DiagramRule]
) -> Iterator[tuple[int, tuple[DiagramRule, House, int]]]:
    layout = position.layout
    for clue in clues:
        inside = position.open & clue.mask
        for house in layout.houses if inside else ():
            shared, outside = inside & house.mask, position.open & house.mask & ~clue.mask
            for plane in layout.value_masks if shared and outside else ():
                if outside & plane and (places := shared & plane).bit_count() > 1:
                    rest = position.alive & clue.mask & ~places
                    if position.supports.unsupported(clue, rest) == rest:
                        yield outside & plane, (clue, house, places)


@technique(
    "Two clues together",
    4.0,
    Example("." * 25, "skyscraper 2 r1c1:r1c5", "skyscraper 3 r1c5:r1c1", type_name="skyscrapers"),
    needs=lambda layout: layout.general_rules or layout.skyscraper_lines,
    about="Two clues lie on the same cells, such as those at both ends of a row. Keep only the "
    "ways of filling the cells that meet both.",
)
def two_clues_together(position: Position) -> Findings:
    """Two diagrams on the same cells, such as those of the clues at both ends of a row."""
    layout = position.layout
    for remove, (one, other, both) in position.paying_first(_shared_lines(position)):
        ways, left = one.ways_through(both, position.alive), position.open & one.mask
        reason = _listed(position, ways or [], left, remove) or _lacking(position, remove, "both")
        yield position.narrowing(
            f"Look at {one.subject} and {other.subject} together.",
            f"{capitalised(one.subject)} and {other.subject} must hold at once. {reason}",
            area=layout.covering(one.slots),
            pattern=left,
            remove=remove,
        )


def _shared_lines(
    position: Position,
) -> Iterator[tuple[int, tuple[DiagramRule, DiagramRule, Graph]]]:
    alive, alike = position.alive, dict[tuple[int, ...], list[DiagramRule]]()
    for each in (*position.layout.skyscraper_lines, *position.layout.general_rules):
        if isinstance(each, DiagramRule) and each.mask & position.open:
            alike.setdefault(min(each.slots, each.slots[::-1]), []).append(each)
    for one, other in (pair for clues in alike.values() for pair in combinations(clues[:3], 2)):
        search = one, other, alive & one.mask
        if search in position.supports.barren:
            continue
        if (first := one.graph(alive)) and (second := other.graph(alive)):
            second, options = (
                second if one.slots == other.slots else backwards(second),
                one.options(alive),
            )
            both = common_paths(first, second, options)
            if remove := position.open & one.beyond(on_paths(both, options, one.differing[0])):
                yield remove, (one, other, both)
            else:
                position.supports.note_barren(search)

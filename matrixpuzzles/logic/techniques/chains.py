"""Alternating chains: if the first candidate is false, the last one is true."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from ..masks.almost_locked import almost_locked_sets
from ..masks.bits import lowest
from ..masks.link_network import Inference, Network, StrongSet
from ..masks.position import Position
from ..step import Part, Step
from ..technique import Example, Findings, Form, technique

_MOST_STRONG_LINKS = 12
_LATIN = attrgetter("is_latin")


def _halves(units: Iterable[int]) -> Iterator[StrongSet]:
    for left in units:
        if left.bit_count() == 2:
            yield StrongSet((left & -left, left & left - 1))


def _conjugate_pairs(position: Position) -> Iterator[StrongSet]:
    return _halves(unit & position.open for unit in position.layout.house_of)


def _bivalue_cells(position: Position) -> Iterator[StrongSet]:
    return _halves(cell & position.open for cell in position.layout.slot_masks)


def _pairs(position: Position) -> list[StrongSet]:
    return [*_conjugate_pairs(position), *_bivalue_cells(position)]


def _pairs_and_groups(position: Position) -> Iterator[StrongSet]:
    """The places of a value in a house make two groups, if each of them lies in another house."""
    layout = position.layout
    yield from _pairs(position)
    for house, others in layout.crossings.items():
        inside, outside = position.open & house.mask, ~house.mask
        for places in (inside & plane for plane in layout.value_masks):
            for part in dict.fromkeys(places & other.mask for other in others):
                rest = places ^ part
                if rest and part & part - 1 and position.excluded_by(rest) & outside:
                    yield StrongSet((part, rest))


def _pairs_groups_and_sets(position: Position) -> list[StrongSet]:
    return [*_pairs_and_groups(position), *almost_locked_sets(position)]


@technique(
    "X-chain",
    6.2,
    Example("9..12.34641.3..92.....9417..4.731569591.4.732.7.952814.2941.6577.4...291165279483"),
    _LATIN,
    about="Follow one value through houses in which it has two places: if it is not in the first "
    "cell, it is in the second, so not in the third, so in the fourth, and so on. One end of the "
    "chain has the value, and no cell that sees both ends can.",
    links=_conjugate_pairs,
    most=6,
    same_value=True,
    ratings=(6.2, 6.7),
)
@technique(
    "XY-chain",
    6.5,
    Example("184236795659187234..29451688.34.1.2.91.628.4.42.3.9.812987134565.18.4.72.4.5.281."),
    _LATIN,
    about="Step through cells with two candidates, each of which sees the next and shares a value "
    "with it. If the first cell is not some value, and that forces the last cell to be it, one of "
    "the two has it. No cell that sees both can.",
    links=_bivalue_cells,
    most=7,
    same_value=True,
    ratings=(6.3, 7.0),
)
@technique(
    "Alternating chain",
    6.8,
    Example(".7.81..2.238..51.7..1.728.4..2..7.4.395264718............5....68...26.7....7..9.."),
    about="Two candidates are linked strongly if one of them must be true, and weakly if they "
    "cannot both be. Along a chain whose links are strong and weak in turn, and strong at both "
    "ends, one end is true. Whatever clashes with both ends is false.",
    forms=[
        Form(
            "Continuous loop",
            Example(
                "72.1486.564.523.17.51697.2.532861749.6.972..1917435286.7..89.6.28.716..3.96.54.7."
            ),
            "An alternating chain whose two ends clash closes into a loop. Its candidates "
            "are then true and false in turn, one way or the other. Whatever clashes with two "
            "neighbours in the loop is false.",
        )
    ],
    links=_pairs,
    ratings=(6.7, 7.5),
    loop="Continuous loop",
)
@technique(
    "Grouped chain",
    7.3,
    Example(".7.81..2.238..51.7..1.728.4..2..7.4.395264718............5....68...26.7....7..9.."),
    _LATIN,
    about="The places of a value where a line crosses a box can act as one candidate, which is "
    "true if the value is in any of them. An alternating chain may run through such groups. "
    "Whatever clashes with all of both its ends is false.",
    forms=[
        Form(
            "Grouped loop",
            Example(
                "14.5...67.7.1....48..974.1278.4..12.4.16..758.2578149...42.7..1.1834.2792.7819.45"
            ),
            "A grouped chain whose two ends clash closes into a loop. Of any two neighbours in "
            "it exactly one is true, so whatever clashes with both is false.",
        )
    ],
    links=_pairs_and_groups,
    ratings=(7.3, 8.0),
    loop="Grouped loop",
)
@technique(
    "Chain through sets",
    7.8,
    Example(".7.81..2.238..51.7..1.728.4..2..7.4.395264718............5....68...26.7....7..9.."),
    _LATIN,
    about="An almost locked set can be a strong link of a grouped chain: if it loses one of its "
    "values, it holds all the others. As in any alternating chain one end is true, and whatever "
    "clashes with both ends is false.",
    links=_pairs_groups_and_sets,
    most=8,
    ratings=(7.9, 8.6),
)
def alternating_chain(
    position: Position,
    links: Callable[[Position], Iterable[StrongSet]],
    ratings: tuple[float, float],
    most: int = _MOST_STRONG_LINKS,
    same_value: bool = False,
    loop: str = "",
) -> Findings:
    """The shortest come first. Each strong link adds a tenth to the rating, up to a limit."""
    for chain in Network(position, links(position), same_value=same_value).chains(1, most):
        rating = round(min(ratings[0] + 0.1 * len(chain.sets), ratings[1]), 1) if chain else 0
        yield _step(position, chain, loop, rating) if chain else None


def _step(position: Position, chain: Inference, loop: str, rating: float) -> Step:
    say, groups, is_loop = position.say, chain.groups, chain.is_loop(position)
    first, last = groups[0], groups[-1]
    sets = [*dict.fromkeys(each.cells for each in chain.sets if each.cells)]
    sequels = [_claim(position, group, true=i % 2 == 1) for i, group in enumerate(groups)]
    ends = " or ".join(dict.fromkeys(_claim(position, end, true=True) for end in (first, last)))
    conclusion = f"Hence {ends}, and whatever clashes with {'that' if first == last else 'both'}"
    if is_loop:
        conclusion = (
            "The two ends clash, which closes a loop. Of any two neighbours in it one is true, "
            "and whatever clashes with both"
        )
    lead = "".join(
        f"{say.slots(cells)} can lack only one of {say.values(cells)}. " for cells in sets
    )
    is_one = first.bit_count() == 1
    return position.step(
        f"What follows if {say.slots(first)} {'is' if is_one else 'are'} not {say.values(first)}?",
        f"{lead}If {sequels[0]}, then {' → '.join(sequels[1:])}. {conclusion} is false."
        + " The sets keep all their other values." * bool(is_loop and sets),
        area=first,
        pattern=chain.nodes,
        links=chain.links(position),
        marked=position.marking(Part.SET, *sets) + position.marking_groups(groups),
        remove=chain.ruled_out(position),
        name=loop if is_loop else "",
        rating=rating,
    )


def _claim(position: Position, group: int, *, true: bool) -> str:
    """Such as "r1c1=5", "(r1c1 or r1c2)=5" or "(r1c1 and r1c2)≠5"."""
    say, sign = position.say, "=" if true else "≠"
    if group.bit_count() == 1:
        return say.node(lowest(group), sign)
    return f"({say.any_slot(group) if true else say.slots(group)}){sign}{say.values(group)}"

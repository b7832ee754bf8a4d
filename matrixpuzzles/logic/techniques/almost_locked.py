"""Almost locked sets: so many cells of one house, with just one value more between them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from operator import attrgetter
from string import ascii_uppercase

from ...model.cells import in_words
from ..masks.almost_locked import almost_locked_sets
from ..masks.bits import bits, lowest, union
from ..masks.link_network import Inference, Network, StrongSet
from ..masks.position import Position
from ..step import Part, Step
from ..technique import Example, Findings, Form, technique

_LATIN = attrgetter("is_latin")
_MOST_PETALS = 5
_WHAT = (
    "An almost locked set is some cells of one house with one value more than cells: if it loses "
    "one value, it holds all the others."
)


@lru_cache(maxsize=1)
def _network(position: Position) -> Network:
    return Network(position, almost_locked_sets(position), same_value=True)


@technique(
    "ALS-XZ",
    7.2,
    Example(".2.648913.9.2738544835917622..8354963481692759..724381..9382.47.3491.5288.245..39"),
    _LATIN,
    about=f"{_WHAT} If two such sets cannot both hold a value X, one of them holds all its other "
    "values. So any further value Z that they share is in one of them, and in no cell that sees "
    "all their Zs.",
    forms=[
        Form(
            "Doubly linked ALS-XZ",
            Example(
                "72.1486.564.523.17.51697.2.532861749.6.972..1917435286.7..89.6.28.716..3.96.54.7."
            ),
            f"{_WHAT} If two such sets share two values, neither of which can be in both, each "
            "set takes one of the two and all its other values. Each of these values goes from "
            "the cells that see all its places.",
        )
    ],
)
def als_xz(position: Position) -> Findings:
    """The fewest candidates come first, however they are linked."""
    network, chains = _network(position), []
    yield None
    for chain in network.chains(2, 2):
        chains += [chain] if chain else []
        yield from () if chain else [None]
    told = 0
    for chain in sorted([*_loops(position, network), *chains], key=lambda c: c.nodes.bit_count()):
        if (remove := chain.ruled_out(position)) & ~told:
            told |= remove
            yield _step(position, chain)


def _loops(position: Position, network: Network) -> Iterator[Inference]:
    """Pairs of sets with two weak links between them."""
    sets, groups = almost_locked_sets(position), network.groups
    index_of, owners = {group: index for index, group in enumerate(groups)}, [0] * len(groups)
    members = [[index_of[group] for group in each.groups if group in index_of] for each in sets]
    for number, indices in enumerate(members):
        for index in indices:
            owners[index] |= 1 << number
    rivals = [union(map(owners.__getitem__, network.weak(index))) for index in range(len(groups))]
    for number, indices in enumerate(members):
        for x, y in combinations(indices, 2):
            for other in bits(rivals[x] & rivals[y] & (1 << number) - 1):
                far_x, far_y = (
                    next(each for each in sets[other].groups if each & network.excluded[index])
                    for index in (x, y)
                )
                yield Inference([far_x, far_y, groups[y], groups[x]], [sets[other], sets[number]])


@technique(
    "ALS-XY-wing",
    7.5,
    Example(".7.81..2.238..51.7..1.728.4..2..7.4.395264718............5....68...26.7....7..9.."),
    _LATIN,
    about=f"{_WHAT} A middle set shares one value with each of two others, so that it cannot be "
    "in both. It lacks one of these at most, so one of the outer sets loses a value. A further "
    "value of both outer sets goes from any cell that sees all its places in them.",
    least=3,
    most=3,
)
@technique(
    "ALS chain",
    7.6,
    Example(".7.81..2.238..51.7..1.728.4..2..7.4.395264718............5....68...26.7....7..9.."),
    _LATIN,
    about=f"{_WHAT} In a chain of such sets, the value that each is left with is lost to the next. "
    "If the first set lacks a value and that forces it into the last, it goes from any cell that "
    "sees all its places in both.",
    least=4,
    most=7,
)
def als_chain(position: Position, least: int, most: int) -> Findings:
    for chain in _network(position).chains(least, most):
        yield _step(position, chain) if chain else None


def _step(position: Position, chain: Inference) -> Step:
    say, groups = position.say, chain.groups
    sets = [*dict.fromkeys(each.cells for each in chain.sets)]
    names = [ascii_uppercase[sets.index(each.cells)] for each in chain.sets]
    values, is_loop = [*map(say.values, groups)], chain.is_loop(position)
    sequels = "".join(
        f", so {name} lacks {values[2 * index]} and holds {values[2 * index + 1]}"
        for index, name in enumerate(names)
        if index
    )
    reason = f"If {names[0]} lacks {values[0]}, it holds {values[1]}{sequels}. " + (
        f"That keeps {values[0]} out of {names[0]}, and closes a loop: each of these values is in "
        "one of the two sets that share it, and every set holds all its other values."
        if is_loop
        else f"Either way {say.any_slot(groups[0] | groups[-1])} is {values[0]}."
    )
    return position.step(
        f"Look at the values of {say.slots(sets[0])}, and for other cells with one to spare.",
        f"{_introduced(position, sets)} {reason}",
        area=sets[0],
        pattern=chain.nodes,
        links=chain.links(position),
        marked=position.marking(Part.SET, *sets) + position.marking_groups(groups),
        remove=chain.ruled_out(position),
        name="Doubly linked ALS-XZ" if is_loop and len(names) == 2 else "",
    )


def _introduced(position: Position, sets: Sequence[int]) -> str:
    say = position.say
    each = "; ".join(
        f"{name} is {say.slots(cells)}, with {say.values(cells)}"
        for name, cells in zip(ascii_uppercase, sets, strict=False)
    )
    return f"Set {each}. Each has one value more than it has cells, so it lacks just one."


@technique(
    "Death blossom",
    7.7,
    Example("71.64...36..1...8.5..9...1625146.83.8973516244368....11645..372382716945975234168"),
    _LATIN,
    about=f"{_WHAT} Each candidate of one cell, the stem, would take a value from such a set, its "
    "petal. A value of all the petals is therefore in one of them, and goes from any cell that "
    "sees all its places there.",
)
def death_blossom(position: Position) -> Findings:
    """A stem of two candidates makes an ALS-XY-wing."""
    layout, network = position.layout, _network(position)
    if_false = [union(map(network.excluded.__getitem__, linked)) for linked in network.strong]
    for slot in sorted(range(len(layout.cells)), key=lambda s: position.options[s].bit_count()):
        if not 2 < position.options[slot].bit_count() <= _MOST_PETALS:
            continue
        stem = position.open & layout.slot_masks[slot]
        refuted, falsified = position.open & ~stem, {}
        for node in bits(stem):
            seen = layout.conflicts[node] & layout.value_masks[node % layout.width]
            falsified[node] = network.within(seen)
            refuted &= seen | union(map(if_false.__getitem__, falsified[node]))
        while refuted:
            target = lowest(refuted)
            petals = {
                node: _petal(network, groups, target)
                for node, groups in falsified.items()
                if (node - target) % layout.width or not layout.conflicts[node] >> target & 1
            }
            step = _blossom(position, stem, petals)
            refuted &= ~layout.nodes(step.remove)
            yield step


def _petal(network: Network, falsified: list[int], target: int) -> StrongSet:
    """The smallest set that loses one of the groups, with that and the one that it then holds."""
    petals = (
        StrongSet((network.groups[lost], network.groups[held]), each.cells)
        for lost in falsified
        for held, each in network.strong[lost].items()
        if network.excluded[held] >> target & 1
    )
    return min(petals, key=lambda each: each.cells.bit_count())


def _blossom(position: Position, stem: int, petals: dict[int, StrongSet]) -> Step:
    say, sets = position.say, [*dict.fromkeys(each.cells for each in petals.values())]
    held = union(each.groups[1] for each in petals.values())
    held |= stem & ~union(1 << node for node in petals)
    cases = in_words(
        [
            f"{say.values(1 << node)} is lost to {ascii_uppercase[sets.index(each.cells)]}"
            for node, each in petals.items()
        ],
        most=_MOST_PETALS,
    )
    groups = [group for each in petals.values() for group in each.groups]
    return position.step(
        f"What follows from each value that {say.slots(stem)} can take?",
        f"{_introduced(position, sets)} In {say.slots(stem)}, {cases}, and that set then holds "
        f"{say.values(held)}. Whichever it is, {say.any_slot(held)} is {say.values(held)}.",
        area=stem,
        pattern=stem | union(sets),
        links=[
            link
            for node, each in petals.items()
            for link in (
                position.link(node, lowest(each.groups[0]), strong=False),
                *position.chain([*map(lowest, each.groups)]),
            )
        ],
        marked=[
            *position.marking(Part.FIN, stem),
            *position.marking(Part.SET, *sets),
            *position.marking_groups(groups),
        ],
        remove=position.excluded_by(held),
    )

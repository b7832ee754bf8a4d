"""Candidates in two colours, of which one is all true and the other all false."""

from collections.abc import Iterator, Mapping
from itertools import combinations, permutations, product
from operator import attrgetter
from typing import NamedTuple

from ..masks.bits import bits, lowest, union
from ..masks.position import Position
from ..step import Part, Step
from ..technique import Example, Findings, Form, technique
from .single_digit_patterns import suspected

_LATIN = attrgetter("is_latin")
_FEWEST_REMOTE = 4  # cells
_HOW = (
    "Wherever a value has just two places in a house, give them opposite colours, and carry on "
    "from these. One colour is all true, and the other all false."
)


class _Cluster(NamedTuple):
    colours: tuple[int, int]
    seen: tuple[int, int]  # the candidates that clash with some of each colour
    edges: list[tuple[int, int]]

    @property
    def nodes(self) -> int:
        return union(self.colours)


def _clusters(position: Position, opposites: Mapping[int, int]) -> Iterator[_Cluster]:
    conflicts, coloured = position.layout.conflicts, 0
    for start in opposites:
        if coloured >> start & 1:
            continue
        colours, edges, waiting = [1 << start, 0], [], [(start, 0)]
        coloured |= 1 << start
        for node, colour in waiting:
            for other in bits(opposites[node] & ~coloured):
                coloured |= 1 << other
                colours[1 - colour] |= 1 << other
                edges.append((node, other))
                waiting.append((other, 1 - colour))
        one, two = (union(conflicts[n] for n in bits(each)) & position.open for each in colours)
        yield _Cluster((colours[0], colours[1]), (one, two), edges)


def _clusters_of(position: Position, plane: int) -> list[_Cluster]:
    partners = position.partners
    nodes = bits(position.open & plane)
    return [*_clusters(position, {n: both for n in nodes if (both := partners.get(n, 0) & plane)})]


@technique(
    "Remote pair",
    4.9,
    Example("2641.79.319346..72857932461.29741.3871.39.2..43.2.6197.4.823719372519...981674325"),
    _LATIN,
    about="Along a run of cells that have the same two candidates, each seeing the next, the two "
    "values alternate. A cell that sees one at an odd place in the run and one at an even place "
    "can have neither value.",
)
def remote_pair(position: Position) -> Findings:
    layout, say, alike = position.layout, position.say, dict[int, int]()
    for slot, ranks in enumerate(position.options):
        if ranks.bit_count() == 2:
            alike[ranks] = alike.get(ranks, 0) | ranks << slot * layout.width
    for nodes in (each for each in alike.values() if each.bit_count() >= 2 * _FEWEST_REMOTE):
        opposites = {}
        for node in bits(nodes):
            slot, rank = divmod(node, layout.width)
            rivals = layout.slot_masks[slot] | layout.peers[slot] & layout.value_masks[rank]
            opposites[node] = nodes & rivals & ~(1 << node)
        for cluster in _clusters(position, opposites):
            remove = cluster.seen[0] & cluster.seen[1] & ~cluster.nodes
            if remove and cluster.nodes.bit_count() >= 2 * _FEWEST_REMOTE:
                plane = layout.value_masks[lowest(nodes) % layout.width]
                odd, even = (each & plane for each in cluster.colours)
                yield _step(
                    position,
                    [cluster],
                    f"Look at the cells that can only be {say.any_value(nodes)}.",
                    f"From cell to cell {say.values(nodes)} alternate: one of them is in "
                    f"{say.slots(odd)}, and the other in {say.slots(even)}. A cell that sees one "
                    "of each kind can have neither.",
                    remove,
                )


@technique(
    "Colour trap",
    5.1,
    Example("8692751341..6.48..4...81..6.517.246828746...1.4615872.698547.1.732816945514.2.687"),
    _LATIN,
    about=f"{_HOW} A cell that sees both colours cannot have the value.",
    forms=[
        Form(
            "Colour wrap",
            Example(
                "165324...3..69512424981736551..4.639..3..9471.941.38529..4.6513431.....6.5693124."
            ),
            f"{_HOW} If two cells of one colour see each other, that is the false one.",
        )
    ],
)
def simple_colouring(position: Position) -> Findings:
    for plane, _ in suspected(position):
        for cluster in _clusters_of(position, plane):
            look, lead = _look(position, plane), _told(position, cluster)
            for colour, seen in zip(cluster.colours, cluster.seen, strict=True):
                if clashing := colour & seen:
                    pair = _seeing(position, clashing, colour)
                    text = f"{lead} But {pair} see each other, so theirs is the false colour."
                    yield _step(position, [cluster], look, text, colour, "Colour wrap")
            if remove := cluster.seen[0] & cluster.seen[1] & plane & ~cluster.nodes:
                text = f"{lead} That rules it out in any cell that sees both colours."
                yield _step(position, [cluster], look, text, remove)


@technique(
    "Multi-colouring",
    5.7,
    Example(".3...18.5..54.32.7..26..3.9..3.12.942.496..3859.348.72.....6983358179426629834751"),
    _LATIN,
    about=f"{_HOW} If a colour of one such cluster sees a colour of another, one of their two "
    "opposites is true, and a cell that sees both of those loses the value. A colour that sees "
    "both colours of another cluster is false.",
)
def multi_colouring(position: Position) -> Findings:
    for plane, _ in suspected(position):
        clusters = _clusters_of(position, plane)
        for one, other in permutations(clusters, 2):
            for colour in one.colours:
                if colour & other.seen[0] and colour & other.seen[1]:
                    pairs = (_seeing(position, colour, each) for each in other.colours)
                    reason = (
                        "{} see each other, and so do {}: one colour of the first cluster is "
                        "false whichever of the second is true."
                    ).format(*pairs)
                    yield _joint_step(position, plane, (one, other), reason, colour)
        for (one, other), a, b in product(combinations(clusters, 2), (0, 1), (0, 1)):
            remove = one.seen[1 - a] & other.seen[1 - b] & plane & ~(one.nodes | other.nodes)
            if remove and one.colours[a] & other.seen[b]:
                reason = (
                    f"{_seeing(position, one.colours[a], other.colours[b])} see each other, so one "
                    "of the two colours opposite to theirs is true. That rules the value out in "
                    "any cell that sees both of those."
                )
                yield _joint_step(position, plane, (one, other), reason, remove)


def _seeing(position: Position, nodes: int, others: int) -> str:
    """One of the nodes, and one of the others that it clashes with."""
    conflicts = position.layout.conflicts
    node = next(node for node in bits(nodes) if conflicts[node] & others)
    return position.say.slots(1 << node | 1 << lowest(conflicts[node] & others))


def _look(position: Position, plane: int) -> str:
    value = position.say.values(position.open & plane)
    return f"Where {value} has two places in a house, give them opposite colours."


def _either(position: Position, cluster: _Cluster) -> str:
    return "either in {}, or in {}".format(*map(position.say.slots, cluster.colours))


def _told(position: Position, cluster: _Cluster) -> str:
    value = position.say.values(cluster.nodes)
    return f"By the houses with two places for it, {value} is {_either(position, cluster)}."


def _joint_step(
    position: Position, plane: int, clusters: tuple[_Cluster, _Cluster], reason: str, remove: int
) -> Step:
    text = f"{_told(position, clusters[0])} It is also {_either(position, clusters[1])}. {reason}"
    return _step(position, [*clusters], _look(position, plane), text, remove)


def _step(
    position: Position, clusters: list[_Cluster], look: str, text: str, remove: int, name: str = ""
) -> Step:
    nodes = union(each.nodes for each in clusters)
    return position.step(
        look,
        text,
        area=nodes,
        pattern=nodes,
        links=[position.link(*edge, strong=True) for each in clusters for edge in each.edges],
        marked=position.marking(Part.COLOUR, *(c for each in clusters for c in each.colours)),
        remove=remove,
        name=name,
    )

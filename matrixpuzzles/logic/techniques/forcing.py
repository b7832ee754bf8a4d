"""Forcing chains: suppose a candidate, and follow what is forced until something breaks."""

from collections.abc import Iterator
from itertools import chain
from math import log2
from typing import NamedTuple

from ..masks.bits import bits, lowest, union
from ..masks.counts import OpenCount
from ..masks.number_path import NumberPath
from ..masks.position import Position
from ..masks.propagator import Propagator
from ..masks.sequences import Pattern
from ..step import Link, Step
from ..technique import Example, Findings, technique

_MOST_SUPPOSITIONS, _MOST_ON_A_PATH = 400, 80
# On a large board a supposition is slow to follow, and leads nowhere from a wide open cell.
_FEW_NODES, _FEW_CANDIDATES = 1_000, 5
_SLOW_AT_ONCE = 24  # where rules make a supposition slow, the narrowest cells go first
_MOST_PROPAGATION = 1_000_000
_MOST_TOLD = 14  # consequences in the sentence; the drawing has them all
_NO_NODE = -1


class Event(NamedTuple):
    """Given what was left of `cause`, the nodes in `removed` had to go."""

    cause: int
    removed: int
    node: int = _NO_NODE  # the node that became true, if one did
    propagator: Propagator | None = None
    alive: int = 0  # just before


class Supposition:
    def __init__(self, position: Position, node: int, *, deep: bool) -> None:
        self._position, self._deep = position, deep
        self._alive = position.alive
        self.true = position.placed | 1 << node
        self.events: list[Event] = []
        self.broken: Event | None = None  # its cause cannot be met
        # Only a unit with one of these nodes can exclude more than when it was last looked at.
        self._unread = union(left for left, _, _ in position.exclusions) if deep else 0
        self._record(0, position.layout.conflicts[node], node)

    def advance(self) -> bool:
        """Draw one round of consequences, and say whether there were any."""
        before = self._alive
        self._place_singles()
        if self._alive == before and not self.broken:
            self._propagate()
        if self._alive == before and not self.broken and self._deep:
            self._exclude()
        return self._alive != before or self.broken is not None

    def _place_singles(self) -> None:
        layout, before = self._position.layout, self._alive
        lone = [family.lone(before) for family in layout.families]
        telling = -1 if None in lone else union(filter(None, lone)) & ~self.true
        for unit in self._position.open_units if telling else ():
            if not unit & telling or (left := before & unit).bit_count() > 1:
                continue
            if not left & self._alive:
                self.broken = Event(unit, 0)
                return
            self.true |= left
            self._record(unit, layout.conflicts[left.bit_length() - 1], left.bit_length() - 1)

    def _exclude(self) -> None:
        position, layout = self._position, self._position.layout
        unread, self._unread = self._unread, 0
        for unit in position.open_units:
            if unit & unread and (left := unit & self._alive) & ~self.true:
                self._record(unit, position.excluded_by(left))
        for count in layout.counts:
            tally = OpenCount(layout, count, self._alive)
            self._record(count.mask, tally.crowding() & position.open, propagator=count)
            position.supports.work += tally.work

    def _propagate(self) -> None:
        for propagator in self._position.layout.propagators:
            if isinstance(propagator, NumberPath):  # so that the number with no place can be named
                removed = propagator.out_of_reach(self._alive, spared=self.true)
                removed = removed or propagator.in_dead_ends(self._alive) & ~self.true
                self._record(propagator.mask, removed, propagator=propagator)
                continue
            if isinstance(propagator, Pattern) and propagator.is_wide_open(self._alive):
                continue
            removed = self._position.supports.unsupported(propagator, self._alive)
            if removed and not self._alive & ~removed & propagator.mask & self._position.open:
                cause = propagator.cause(self._position.layout, self._alive, removed)
                self.broken = Event(cause, 0, propagator=propagator)
                return
            self._record(propagator.mask, removed, propagator=propagator)

    def _record(
        self, cause: int, removed: int, node: int = _NO_NODE, propagator: Propagator | None = None
    ) -> None:
        if removed := removed & self._alive:
            self.events.append(Event(cause, removed, node, propagator, self._alive))
            self._alive ^= removed
            self._unread |= removed

    def proof(self) -> list[Event]:
        """The supposition, the events that the contradiction rests on, and the contradiction."""
        assert self.broken
        kept, wanted = [self.broken], self.broken.cause
        for event in reversed(self.events[1:]):
            if used := event.removed & wanted:
                cause = event.cause
                if event.propagator:
                    cause = event.propagator.cause(self._position.layout, event.alive, used)
                kept.append(event._replace(cause=cause))
                wanted |= cause
        return [self.events[0], *reversed(kept)]


@technique(
    "Forcing chain",
    8.0,
    Example("63.4..1.4..6..15..2.....51..43...1.."),
    deep=False,
    about="Suppose that a candidate is true, and follow all that it forces. If a cell is left "
    "with no value, a value with no place, or a clue cannot be met, the candidate is "
    "false. This is the last resort.",
)
@technique(
    "Forcing chain",
    8.1,
    Example(".2.648913.9.2738544835917622..8354963481692759..724381..9382.47.3491.5288.245..39"),
    deep=True,
)
def forcing_chain(position: Position, *, deep: bool) -> Findings:
    """Suppositions advance in step, so the first to break is a shallow one.

    With `deep`, locked candidates and crowding out count as consequences too.
    """
    width, options = position.layout.width, position.options
    nodes = sorted(bits(position.open), key=lambda node: options[node // width].bit_count())
    if position.layout.number_path:  # there it is numbers that have few cells
        units = sorted((unit & position.open for unit in position.open_units), key=int.bit_count)
        few = (bits(unit) for unit in units if unit.bit_count() <= _FEW_CANDIDATES)
        nodes = [*dict.fromkeys(chain.from_iterable(few))][:_MOST_ON_A_PATH]
    elif position.layout.count > _FEW_NODES:
        nodes = [node for node in nodes if options[node // width].bit_count() <= _FEW_CANDIDATES]
    nodes, work_limit = nodes[:_MOST_SUPPOSITIONS], position.supports.work + _MOST_PROPAGATION
    is_slow = position.layout.propagators and not position.layout.number_path
    at_once = _SLOW_AT_ONCE if is_slow else _MOST_SUPPOSITIONS
    while nodes and position.supports.work < work_limit:
        running = [Supposition(position, node, deep=deep) for node in nodes[:at_once]]
        for step in _first_to_break(position, running, work_limit, deep=deep):
            yield step
            if step:
                return
        harmless = union(each.true for each in running)  # what they force forces nothing more
        nodes = [node for node in nodes if not harmless >> node & 1]


def _first_to_break(
    position: Position, running: list[Supposition], work_limit: int, *, deep: bool
) -> Findings:
    while running:
        moved = []
        for count, supposition in enumerate(running):
            if position.supports.work < work_limit and supposition.advance():
                moved.append(supposition)
            if count % 20 == 19 or deep or position.layout.propagators:
                yield None
        if proofs := [each.proof() for each in moved if each.broken]:
            proofs.sort(key=len)
            if position.layout.number_path:  # of its many candidates, few are worth a chain
                proofs.sort(key=lambda proof: not position.leaves_a_single(1 << proof[0].node))
            yield _step(position, proofs[0])
            return
        running = moved


def _step(position: Position, proof: list[Event]) -> Step:
    say, supposed, end = position.say, proof[0].node, proof[-1]
    layout, propagated = position.layout, union(each.removed for each in proof if each.propagator)
    # With two values, to tell what a propagator rules out is to tell what it places.
    implied = layout.opposites(propagated) if layout.is_binary else 0
    told = [
        _in_words(position, event, proof[index + 2 :])
        for index, event in enumerate(proof[1:-1])
        if (event.node == _NO_NODE or not implied >> event.node & 1)
        and not isinstance(event.propagator, NumberPath)
    ]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 2 : -1] = [f"{len(told) - _MOST_TOLD + 1} more steps follow"]
    then = f"Then {'; '.join(told)}. " if told else ""
    failure = end.propagator.failure if end.propagator else say.lack(end.cause)
    true = union(1 << event.node for event in proof if event.node != _NO_NODE)
    return position.step(
        f"What follows if {say.slots(1 << supposed)} is {say.values(1 << supposed)}?",
        f"Suppose {say.node(supposed)}. {then}Now {failure}.",
        area=1 << supposed,
        pattern=true | end.cause & position.open,
        links=list(_links(position, proof)),
        remove=1 << supposed,
        rating=round(min(7.0 + 0.5 * log2(len(proof) + 2), 9.9), 1),
    )


def _in_words(position: Position, event: Event, later: list[Event]) -> str:
    say, house = position.say, position.layout.house_of.get(event.cause)
    if event.node != _NO_NODE and position.layout.number_path:
        return say.node(event.node)
    if event.node != _NO_NODE:
        return say.node(event.node) + (f" (its only place in {house.name})" if house else "")
    used = event.removed & union(each.cause for each in later)
    if event.propagator and position.layout.is_binary:
        return f"by {event.propagator.subject}, {say.placing(position.layout.opposites(used))}"
    if event.propagator and len(position.layout.slots_in(used)) == 1:
        kept = event.alive & ~used if used == event.removed else 0
        return f"by {event.propagator.subject}, {say.ruling_out(used, kept)}"
    if event.propagator:
        return f"{event.propagator.subject} narrows {say.slots(used)}"
    source = f"{say.values(event.cause)} in {house.name}" if house else say.slots(event.cause)
    return f"{say.ruling_out(used)} (wherever {source} ends up)"


def _links(position: Position, proof: list[Event]) -> Iterator[Link]:
    for index, event in enumerate(proof):
        for earlier in proof[:index]:
            if earlier.node != _NO_NODE and (lost := earlier.removed & event.cause):
                yield position.link(earlier.node, lowest(lost), strong=False)
                if event.node != _NO_NODE:
                    yield position.link(lowest(lost), event.node, strong=True)

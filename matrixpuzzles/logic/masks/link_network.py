"""Strong and weak links, and the shortest alternating chains along them.

A *group* is a mask of candidates, often of one only, and is true if any of them is. Two groups are
linked weakly if they cannot both be true, and strongly if they cannot both be false.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..step import Link
from .bits import bits, lowest, mask_of, union
from .position import Position

_GROUPS_A_SLICE = 300


class StrongSet(NamedTuple):
    """Groups of which one at most is false."""

    groups: tuple[int, ...]
    cells: int = 0  # the candidates of the almost locked set whose values they are, if they are


class Inference(NamedTuple):
    """An alternating chain: groups that are false and true in turn, and why each two are."""

    groups: Sequence[int]
    sets: Sequence[StrongSet]

    @property
    def nodes(self) -> int:
        return union(self.groups) | union(each.cells for each in self.sets)

    def is_loop(self, position: Position) -> bool:
        """Whether its ends are linked weakly, so that exactly one side of every link is true."""
        return len(self.sets) > 1 and not self.groups[-1] & ~position.excluded_by(self.groups[0])

    def ruled_out(self, position: Position) -> int:
        groups = self.groups
        certain = [groups[0] | groups[-1]]
        if self.is_loop(position):
            certain += (groups[index] | groups[index + 1] for index in range(1, len(groups) - 1, 2))
            for index, each in enumerate(self.sets):
                certain += set(each.groups).difference(groups[2 * index : 2 * index + 2])
        return union(map(position.excluded_by, certain))

    def links(self, position: Position) -> list[Link]:
        nodes = [*map(lowest, self.groups)]
        return position.chain(nodes + nodes[:1] * self.is_loop(position))


class _Reach(NamedTuple):
    """How far the chains have got. All candidates are supposed at once.

    A layer has for each group the mask of those that make it false, or true, after just so many
    links.
    """

    layers: list[list[int]]
    seen: tuple[list[int], list[int]]  # the unions of every second layer; first the next one's
    refuted: list[int]  # by chains of one strong link, of two, and so on


class Network:
    """Its groups go by their indices. With `same_value`, a weak link never changes the value."""

    def __init__(self, position: Position, sets: Iterable[StrongSet], *, same_value: bool) -> None:
        self._position, layout = position, position.layout
        sets = list(sets)
        self.groups: list[int] = []  # the smallest first
        self.excluded: list[int] = []  # by each, if it is true
        self._beginning_at: dict[int, list[int]] = defaultdict(list)
        for group in sorted(
            dict.fromkeys(g for each in sets for g in each.groups), key=int.bit_count
        ):
            first = lowest(group)
            seen = layout.value_masks[first % layout.width] if same_value else -1
            if excluded := position.excluded_by(group) & seen:
                self._beginning_at[first].append(len(self.groups))
                self.groups.append(group)
                self.excluded.append(excluded)
        self._beginnings = mask_of(self._beginning_at)
        firsts: dict[int, int] = {}
        self._stand_ins = [firsts.setdefault(each, i) for i, each in enumerate(self.excluded)]
        self._weak: dict[int, list[int]] = {}
        self.strong: list[dict[int, StrongSet]] = [{} for _ in self.groups]
        index_of = {group: index for index, group in enumerate(self.groups)}
        for each in reversed(sets):  # of two reasons for a link, the earlier one stays
            members = [index_of[group] for group in each.groups if group in index_of]
            reasons = dict.fromkeys(members, each)
            for member in members:
                self.strong[member] |= reasons
                del self.strong[member][member]
        self._furthest = _Reach([self.excluded], ([0] * len(self.groups), self.excluded), [])

    def within(self, nodes: int) -> list[int]:
        """The groups that have no other candidates than these."""
        groups, others = self.groups, ~nodes
        near = map(self._beginning_at.__getitem__, bits(nodes & self._beginnings))
        return [index for indices in near for index in indices if not groups[index] & others]

    def weak(self, index: int) -> list[int]:
        index = self._stand_ins[index]
        if (linked := self._weak.get(index)) is None:
            linked = self._weak[index] = self.within(self.excluded[index])
        return linked

    def chains(self, least: int, most: int) -> Iterator[Inference | None]:
        """For each candidate that a chain of so many strong links refutes, a shortest one.

        None is a pause.
        """
        reach = self._furthest
        for links in range(1, most + 1):
            while len(reach.layers) < 2 * links and any(reach.layers[-1]):
                reach = self._furthest = yield from self._one_link_further(reach)
            if least <= links <= len(reach.refuted):
                yield from self._simplest_first(reach.layers[: 2 * links], reach.refuted[links - 1])

    def _one_link_further(self, reach: _Reach) -> Generator[None, None, _Reach]:
        is_strong, standing = len(reach.layers) % 2, ~union(reach.refuted)
        live = [(i, left) for i, each in enumerate(reach.layers[-1]) if (left := each & standing)]
        reached = [0] * len(self.groups)
        for done, (index, supposed) in enumerate(live if is_strong else self._merged(live), 1):
            for other in self.strong[index] if is_strong else self.weak(index):
                reached[other] |= supposed
            if done % _GROUPS_A_SLICE == 0:
                yield None
        before, opposite = reach.seen
        seen = [*map(int.__or__, before, reached)]
        layer = [*map(int.__xor__, before, seen)]
        broken = [union(map(int.__and__, layer, self.excluded)) & standing] if is_strong else []
        return _Reach([*reach.layers, layer], (opposite, seen), reach.refuted + broken)

    def _merged(self, live: list[tuple[int, int]]) -> Iterable[tuple[int, int]]:
        """Groups that exclude the same have the same weak links, so one stands for them all."""
        merged: dict[int, int] = defaultdict(int)
        for index, supposed in live:
            merged[self._stand_ins[index]] |= supposed
        return merged.items()

    def _simplest_first(self, layers: list[list[int]], refuted: int) -> Iterator[Inference]:
        told = 0
        chains = {node: self._traced(layers, 1 << node) for node in bits(refuted)}
        for node, chain in sorted(chains.items(), key=lambda item: item[1].nodes.bit_count()):
            if not told >> node & 1:
                told |= chain.ruled_out(self._position)
                yield chain

    def _traced(self, layers: list[list[int]], supposed: int) -> Inference:
        ends = (i for i, true in enumerate(layers[-1]) if true & self.excluded[i] & supposed)
        path = [next(ends)]
        for layer in reversed(layers[:-1]):
            linked = self.strong[path[-1]] if len(path) % 2 else self.weak(path[-1])
            path.append(min(index for index in linked if layer[index] & supposed))
        path.reverse()
        sets = [self.strong[a][b] for a, b in zip(path[::2], path[1::2], strict=True)]
        return Inference([self.groups[index] for index in path], sets)

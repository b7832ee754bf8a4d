"""Lays a network out in the arrays of a store."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, chain
from operator import and_
from typing import Any

import numpy as np

from matrixpuzzles.model.cells import Board

from ..problem import Problem
from . import store as limits
from .houses import HouseSystem, houses_of
from .implied import Implications
from .network import ConstraintNetwork
from .posting import post
from .store import COMBINATIONS, LINEAR, Fields, Store, fits, in_words, write
from .tables import MOST_COMBINED, arc_table, subsets_by_total


class StoreLayout:
    """At first it has the stated constraints alone, which is enough for most puzzles.

    It is strengthened in stages, by what follows from them.
    """

    def __init__(self, problem: Problem) -> None:
        self.network = network = ConstraintNetwork(problem)
        self.size = problem.size
        self.words = max(1, -(-len(network.values) // 64))
        self._implications: Implications | None = None
        self._house_fields: Fields = {}
        self._implied: list[Board] = []  # the equations of each stage
        self._has_subsets = bool(
            problem.equations and network.has_digits and len(network.values) <= MOST_COMBINED
        )
        self._fields = {**self._arc_fields(), **self._constraint_fields()}
        if not fits(self._fields):
            raise limits.TooLargeError

    @property
    def stage(self) -> int:
        return len(self._implied)

    @property
    def is_strongest(self) -> bool:
        return self.stage == 2

    def strengthen(self, store: Store, board: Board) -> None:
        """Go on to the next stage, in the only store so far. No decision may stand in it."""
        if self._implications is None:
            houses = houses_of(self.network)
            self._implications = Implications(self.network, houses)
            self._house_fields = self._fields_of(houses) if self.network.is_latin else {}
        derive = self._implications.far if self.stage else self._implications.near
        self._implied.append(derive(board))
        self._add_stage(store, self.stage - 1)

    def new_store(self, candidates: Sequence[int]) -> Store:
        store, network, size = limits.new_store(), self.network, self.size
        values, peer_words = network.values, max(1, -(-size // 64))
        store["variables"], store["value_count"], store["best_open"] = size, len(values), size
        store["words"], store["peer_words"] = self.words, peer_words
        store["chunks"] = -(-len(values) // limits.CHUNK)
        store["has_digits"], store["has_subsets"] = network.has_digits, self._has_subsets
        store["has_chain"] = any(each.kind == limits.CHAIN for each in network.constraints)
        store["saves_phases"] = network.is_local
        store["ranks"][: self.words, :size] = in_words(candidates, self.words)
        store["peers"][:peer_words, :size] = in_words(network.peers, peer_words)
        everyone = in_words([(1 << size) - 1], peer_words)[:, 0]
        placed = [variable for variable, ranks in enumerate(candidates) if not ranks & ranks - 1]
        store["placed_count"], store["stated"] = len(placed), len(network.constraints)
        fields: dict[str, Any] = {"values": values, "placed": placed, "open": everyone}
        fields["agenda"] = everyone if network.binaries else ()
        if size:
            bits = store["bucket_bits"] = ((values[-1] - values[0]) // limits.BUCKETS).bit_length()
            buckets = np.arange(values[0], values[-1] + 1, 1 << bits)
            fields["rank_from"] = np.array(values).searchsorted(buckets)
        if self.words > 1:
            fields["size"] = [ranks.bit_count() for ranks in candidates]
            fields["low"] = [values[(ranks & -ranks).bit_length() - 1] for ranks in candidates]
            fields["high"] = [values[ranks.bit_length() - 1] for ranks in candidates]
        write(store, {**fields, **self._fields})
        post(store, len(network.constraints))
        for stage in range(self.stage):
            self._add_stage(store, stage)
        return store

    def _add_stage(self, store: Store, stage: int) -> None:
        """What there is no room for is left out."""
        if not stage:
            write(store, self._house_fields)
            store["overlaps"] = len(self._house_fields.get("overlap_houses", ()))
            store["analyses_conflicts"] = self.network.has_houses
        count, used = int(store["constraints"]), int(store["start"][store["constraints"]])
        rows = self._implied[stage][: limits.CONSTRAINTS - count]
        ends = used + np.count_nonzero(rows[:, :-1], axis=1).cumsum()
        rows = rows[ends <= limits.ENTRIES]
        equations, variables = rows[:, :-1].nonzero()
        added, terms = slice(count, count + len(rows)), slice(used, used + len(variables))
        store["kind"][added], store["total"][added] = LINEAR, rows[:, -1]
        store["start"][1:][added] = ends[: len(rows)]
        store["member"][terms], store["coefficient"][terms] = variables, rows[equations, variables]
        post(store, added.stop)

    def _fields_of(self, houses: HouseSystem) -> Fields:
        needed, constraint_of = [], {}
        for constraint, each in enumerate(self.network.constraints):
            if each.kind == COMBINATIONS:
                needed.append(reduce(and_, each.data or [0]))
            else:
                needed.append(houses.ranks_of.get(each.group, 0))
                constraint_of[each.group] = constraint
        return {"needed": in_words(needed, 1)[0], **houses.overlap_fields(constraint_of)}

    def _arc_fields(self) -> Fields:
        binaries, weights = self.network.binaries, [1.0] * self.size
        if not binaries:
            return {"conflict_weight": weights}
        tables = {
            binary: arc_table(self.network.values, binary) for binary in set(binaries.values())
        }
        starts = dict(
            zip(tables, accumulate([0, *(len(each) for each, _ in tables.values())]), strict=False)
        )
        for (variable, _), binary in binaries.items():
            weights[variable] += tables[binary][1]
        sources, targets = np.array(list(zip(*binaries, strict=True)))
        return {
            "conflict_weight": weights,
            "arc_start": sources.searchsorted(np.arange(self.size + 1)),
            "arc_source": sources,
            "arc_target": targets,
            "arc_table": [starts[binary] for binary in binaries.values()],
            "tables": np.concatenate([table for table, _ in tables.values()]),
        }

    def _constraint_fields(self) -> Fields:
        network = self.network
        if not network.constraints:
            return {}
        kinds, variables, _, totals, slacks, coefficients, data, _ = zip(
            *network.constraints, strict=True
        )
        fields: dict[str, Any] = {"kind": kinds, "start": [0, *accumulate(map(len, variables))]}
        fields["member"] = [*chain.from_iterable(variables)]
        if any(coefficients):
            padded = (
                each or [0] * len(of) for each, of in zip(coefficients, variables, strict=True)
            )
            fields.update(total=totals, slack=slacks, coefficient=[*chain.from_iterable(padded)])
        subsets = np.zeros(0, dtype=np.int64)
        if self._has_subsets:
            subsets, fields["subsets"] = subsets_by_total(len(network.values))
            fields["data"] = subsets
        if any(data):
            ends = [*accumulate(map(len, data), initial=len(subsets))]
            listed = np.concatenate([subsets, [*chain.from_iterable(data)]])
            fields.update(data_start=ends[:-1], data_end=ends[1:], data=listed)
        if network.edges:
            fields.update(edges=np.concatenate(network.edges), layer_start=network.layer_start)
        return fields

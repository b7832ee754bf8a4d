"""One depth-first search through a part of a problem, in a store of its own."""

from collections.abc import Sequence

import numpy as np

from matrixpuzzles.model.cells import EMPTY, Board

from ...restarts import luby
from ..reports import ALL_RULED_OUT, SUMS_CLASH
from .layout import StoreLayout
from .pigeonhole import can_all_differ
from .posting import post
from .search_kernel import advance
from .store import (
    DECISION,
    DIFFERENT,
    EXHAUSTED,
    LOST,
    NONE,
    PLACE,
    RESTARTED,
    TRAIL_SIZE,
    VALUES,
    WORD_SHIFT,
    lengths_in_use,
    write,
)

_FIRST_RESTART_LIMIT = 20  # leaves of the search tree
_HOUSES_RESTART_FACTOR = 4  # since most boards of houses need no strengthening
_RESTART_GROWTH, _HOUSES_RESTART_GROWTH = 1.1, 1.5
_LUBY_UNIT = 150  # leaves; a run goes on with the last one's values, so most may be short
_STAGES = (0, 200)  # the restart limits from which the layout is strengthened


class Searcher:
    def __init__(
        self, layout: StoreLayout, candidates: Sequence[int], seed: int, room: int
    ) -> None:
        """A slice ends once it has found `room` solutions. With no room it only counts them."""
        self._layout, self.store = layout, layout.new_store(candidates)
        self.store["rng"], self.store["restart_limit"] = seed % 2**64, _FIRST_RESTART_LIMIT
        self.store["restart_limit"] *= _HOUSES_RESTART_FACTOR if layout.network.has_houses else 1
        self._kept = np.empty((room, layout.size), dtype=np.int64)
        self.is_exhausted, self._restarts = False, 0
        while not (layout.network.is_latin or layout.is_strongest):  # it would be lost without
            layout.strengthen(self.store, self.current)

    def cover(self) -> None:
        """From now on, find only solutions that give some variable a value that none did before."""
        self.store["covers"] = True
        self.store["unseen"][: self._layout.words, : self._layout.size] = -1

    def allow(self, work: int) -> None:
        """Begin a slice. With 0 it ends one, and may be called from another thread."""
        self.store["work_limit"] = self.store["work"] + work

    def advance(self, decisions: int, wanted: int) -> int:
        """Search for a slice, or for that many decisions or solutions. It counts decisions."""
        store, before = self.store, int(self.store["decisions"])
        store["found"], wanted = 0, min(wanted, len(self._kept) or wanted)
        outcome = advance(store, before + decisions, wanted, self._kept)
        while outcome == RESTARTED and self._prepare_next_run():
            outcome = advance(store, before + decisions, wanted, self._kept)
        self.is_exhausted = outcome in (EXHAUSTED, RESTARTED)
        return int(store["decisions"]) - before

    def _prepare_next_run(self) -> bool:
        """False if there is no need for one."""
        store, layout, is_latin = self.store, self._layout, self._layout.network.is_latin
        self._restarts += 1
        if layout.network.is_local:
            store["restart_limit"] = _LUBY_UNIT * luby(self._restarts)
        else:
            store["restart_limit"] *= _HOUSES_RESTART_GROWTH if is_latin else _RESTART_GROWTH
        if layout.is_strongest or store["restart_limit"] < _STAGES[layout.stage]:
            post(store, store["constraints"])
        else:
            layout.strengthen(store, self.current)
        if not (is_latin and store["restart_limit"] > _STAGES[-1]):
            return True
        ranks = store["ranks"][0, : layout.size].view(np.uint64).tolist()
        groups = (each.variables for each in layout.network.constraints if each.kind == DIFFERENT)
        return all(can_all_differ([ranks[variable] for variable in each]) for each in groups)

    def split(self, seed: int) -> "Searcher | None":
        """Hand the negation of the first decision that stands to a new searcher, if one stands."""
        store, layout, size = self.store, self._layout, self._layout.size
        path = store["path"][: store["depth"]]
        standing = np.flatnonzero(path[:, DECISION] >= 0)
        if not (standing.size and layout.is_strongest):
            return None
        step = path[standing[0]]
        ranks = store["ranks"][: layout.words, :size].copy()
        trail = store["trail"][step[TRAIL_SIZE] : store["trail_size"]]
        np.bitwise_or.at(ranks, np.divmod(trail[:, PLACE], 1 << WORD_SHIFT), trail[:, LOST])
        candidates = [int.from_bytes(words.astype("<i8").tobytes(), "little") for words in ranks.T]
        variable, rank = divmod(int(step[DECISION]), VALUES)
        candidates[variable] ^= 1 << rank
        step[DECISION] = ~step[DECISION]  # like a negation, it is never taken back
        other = Searcher(layout, candidates, seed, len(self._kept))
        for name in (
            "total_conflicts",
            "restart_limit",
            "conflicts",
            "first_candidates",
            "nogood_count",
        ):
            other.store[name] = store[name]
        in_use = lengths_in_use(store)
        lengths = {name: in_use[name] for name in ("activity", "payoff", "nogood_start")}
        lengths |= {
            "conflict_weight": size,
            "nogoods": store["nogood_start"][store["nogood_count"]],
        }
        write(other.store, {name: store[name][:length] for name, length in lengths.items()})
        post(other.store, store["constraints"])
        return other

    @property
    def found(self) -> int:
        """The solutions of the last slice."""
        return int(self.store["found"])

    @property
    def solutions(self) -> Board:
        return self._kept[: self.found]

    @property
    def fewest_open(self) -> int:
        """The variables without a value on the fullest board so far."""
        return int(self.store["best_open"])

    @property
    def fullest(self) -> Board:
        return np.array(self.store["best"][: self._layout.size])

    @property
    def current(self) -> Board:
        ranks = self.store["ranks"][: self._layout.words, : self._layout.size].view(np.uint64)
        is_placed = np.bitwise_count(ranks).sum(axis=0) == 1
        rank = 64 * ranks.argmax(axis=0) + np.bitwise_count(ranks.max(axis=0) - 1)
        return np.where(is_placed, self.store["values"][rank * is_placed], EMPTY)

    @property
    def reason(self) -> str:
        """Why there is no solution. Where no decision was made, the one conflict has a place."""
        store, network = self.store, self._layout.network
        if store["decisions"]:
            return ALL_RULED_OUT
        if 0 <= store["failed"] < store["stated"]:
            return str(network.constraints[store["failed"]].source.reason)
        if store["wiped_out"] != NONE:
            return network.problem.no_value_for(store["wiped_out"])
        return SUMS_CLASH

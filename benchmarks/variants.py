"""Everyday variant Sudokus beside Interactive Sudoku Solver, and custom puzzles beside CP-SAT."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import matrixpuzzles as mp

from .harness import DATA, Table, TimedCount, timed
from .iss import running
from .plain_cpsat import count_solutions
from .public import puzzles_in, variant_sudokus
from .race import LIMIT, METHOD, Lap, mean_and_worst_ratio, race, require_agreement
from .variant_puzzles import KINDS, make

_SECONDS = 20.0
_CUSTOM = ("star-battle", "kakurasu", "magic-rectangle", "cross-products")
_PEER_COLUMNS = ["ISS, ms", "our time over ISS's", "worst"]


def run(quick: bool, iss: Path | None = None) -> Iterator[Table]:
    each, repeats = (1, 3) if quick else (5, 9)
    method = f"{METHOD} Median of {repeats} runs; means are geometric."
    with running(iss) as peer:
        columns = ["ours, ms", *(_PEER_COLUMNS if peer else [])]
        in_all = Table("Everyday variant Sudokus, in all", ["set", "puzzles", *columns])
        in_all.method = method
        for title, puzzles in (
            ("Public variant Sudokus", variant_sudokus()),
            ("Public variants with further rules", puzzles_in(DATA / "more-variants")),
        ):
            if laps := race(puzzles, peer, _SECONDS, repeats):
                public = Table(title, ["puzzle", *columns[:3]], method=method)
                for name, lap in laps.items():
                    public.add(name, *_figures([lap])[:3])
                public.add("mean", *_figures(list(laps.values()))[:3])
                in_all.add(title, len(laps), *_figures(list(laps.values())))
                yield public
        made = Table("Random variant Sudokus without givens", ["kind", *columns])
        made.method = (
            f"As above, on {each} of each kind. Clues are added until our own search proves the "
            "puzzle unique within a fixed amount of work, so puzzles that it finds very hard are "
            "left out."
        )
        puzzles = {f"{kind} {seed}": make(kind, seed) for kind in KINDS for seed in range(each)}
        laps = race(puzzles, peer, _SECONDS, repeats)
        for kind in KINDS:
            made.add(kind, *_figures([laps[f"{kind} {seed}"] for seed in range(each)]))
        made.add("all", *_figures(list(laps.values())))
        in_all.add(made.title, len(laps), *_figures(list(laps.values())))
        yield from (made, in_all)
    yield _custom(repeats)


def _figures(laps: Sequence[Lap]) -> list[str]:
    ours = _milliseconds([lap.ours for lap in laps])
    theirs = [lap.theirs for lap in laps if lap.theirs]
    return [ours, _milliseconds(theirs), *mean_and_worst_ratio(laps)] if theirs else [ours]


def _milliseconds(runs: Sequence[TimedCount]) -> str:
    return f"{1000 * geometric_mean(run.seconds for run in runs):.1f}"


def _custom(repeats: int) -> Table:
    table = Table("Puzzles in rules alone", ["puzzle", "ours, ms", "CP-SAT, ms", "times faster"])
    table.method = "`count --limit 2` on one core; CP-SAT with one worker. Both build their model."
    puzzles = {name: mp.load(name) for name in _CUSTOM}
    for name, (ours, _) in race(puzzles, None, _SECONDS, repeats).items():
        seconds, count = timed(partial(count_solutions, puzzles[name], LIMIT, _SECONDS))
        theirs = TimedCount(count, seconds)
        require_agreement(name, [ours, theirs])
        times = _milliseconds([ours]), _milliseconds([theirs])
        table.add(name, *times, f"{theirs.seconds / ours.seconds:.1f}")
    return table

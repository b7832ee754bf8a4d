"""One run of evolution: sets up its arrays and reports on them after each slice."""

from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress
from matrixpuzzles.types.magic_square import MagicSquare

from ..jit.decorators import declare_by_example
from ..randomness import new_rng
from . import settings
from .breeding import BEST_COST, BORN, PATIENCE, Plan, Population, breed
from .cost import TESTED, Bench
from .genome import Genome
from .terms import Places, terms_of

_SLICE_WORK = 1_000_000  # about 10 ms
_MOST_TOKENS = 50_000_000  # in one generation: a huge board gets a smaller population
_SLOTS_PER_STEP = 400  # a bigger board gets a longer local search, in proportion


def evolve(puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
    """It ends only at a solution, or at a board that no swap could better."""
    genome = Genome.of(puzzle)
    founder = genome.resembling(puzzle.board, np.random.default_rng(options.seed))
    pinned, pins = ~puzzle.unpinned, puzzle.board

    def board_of(tokens: Places) -> Board:
        return np.where(pinned, pins, genome.board(tokens))

    yield Progress()  # on a big board, each of these stages is a slice's worth
    terms = terms_of(puzzle, genome)
    if not terms.movers.size:
        only = board_of(founder.astype(np.uint32))
        yield Progress(only, puzzle.with_board(only).cost, tested=1)
        return
    plan = _plan(options, genome.size, terms.movers.size)
    population = _population(plan, founder, int(options.value(settings.RESTART)))
    bench, rng, history = (
        _bench(genome.size, terms.empty_level.size),
        new_rng(options.seed),
        population.history,
    )
    breed(terms, bench, population, plan, rng, 1)
    # What clashing pins cost every individual alike has no term.
    best, best_cost = board_of(population.best), int(history[BEST_COST])
    shared_cost = puzzle.with_board(best).cost - best_cost
    while True:
        if shared_cost and not best_cost:  # the model prices some rules otherwise, so ask again
            shared_cost = puzzle.with_board(best).cost
        born = int(history[BORN])
        latest = np.arange(max(0, born - plan.population), born) % population.cost.size
        yield Progress(
            best,
            max(best_cost + shared_cost, int(best_cost > 0)),
            int(bench.counters[TESTED]),
            current=board_of(bench.token) if options.watched else None,
            generation=(born - 1) // plan.population,
            mean_cost=float(population.cost[latest].mean()) + shared_cost,
        )
        if not best_cost:
            return
        breed(terms, bench, population, plan, rng, 1 if options.watched else _SLICE_WORK)
        if history[BEST_COST] < best_cost:
            best, best_cost = board_of(population.best), int(history[BEST_COST])


def _plan(options: Options, slots: int, movers: int) -> Plan:
    steps = options.value(settings.STEPS) * max(1, movers / _SLOTS_PER_STEP)
    return Plan(
        min(int(options.value(settings.POPULATION)), _MOST_TOKENS // slots),
        int(options.value(settings.TOURNAMENT)),
        float(options.value(settings.CROSSOVER_RATE) * options.value(settings.CROSSOVER)),
        float(options.value(settings.MUTATION_RATE)),
        int(steps * options.value(settings.LOCAL_SEARCH)),
        _SLICE_WORK // 2,
    )


def _population(plan: Plan, founder: Board, patience: int) -> Population:
    rows = 2 * plan.population
    tokens = np.zeros((rows, founder.size), dtype=np.uint32)
    tokens[0] = founder
    history = np.zeros(PATIENCE + 1, dtype=np.int64)
    history[PATIENCE] = patience
    costs, fitness = np.zeros((2, rows), dtype=np.int64)
    return Population(tokens, costs, fitness, founder.astype(np.uint32), history)


def _bench(slots: int, terms: int) -> Bench:
    token, slot = np.zeros((2, slots), dtype=np.uint32)
    level, weight, focus = np.zeros((3, terms), dtype=np.int64)
    return Bench(token, slot, level, weight, focus, np.zeros(3, dtype=np.int64))


def _declare_kernel() -> None:
    """Its arguments have the same types for every puzzle."""
    square = MagicSquare(2)
    genome = Genome.of(square)
    terms, plan = terms_of(square, genome), _plan(Options(), genome.size, 1)
    population = _population(plan, np.zeros(genome.size, np.int64), 1)
    declare_by_example(breed, terms, _bench(1, 1), population, plan, new_rng(0), 1)


_declare_kernel()

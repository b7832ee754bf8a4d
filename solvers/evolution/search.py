"""One run of evolution: sets up its arrays and reports on them after each slice."""

from collections.abc import Iterator

import numpy as np

from matrixpuzzles.model.cells import Board
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Options, Progress, Setting
from matrixpuzzles.types.magic_square import MagicSquare

from ..jit.decorators import declare_by_example
from ..randomness import new_rng
from . import settings
from .breeding import BEST_COST, BORN, RESTART_LIMIT, Generations, Parameters, breed
from .census import Census
from .cost import TESTED, Child
from .genome import Genome
from .selection import Wheel
from .terms import Places, terms_of

_SLICE_WORK = 1_000_000  # about 10 ms
_MOST_GENES = 50_000_000  # in one generation: a huge board gets a smaller population
_LOCI_PER_STEP = 400  # a bigger board gets a longer local search, in proportion
_MOST_CELLS_SHOWN, _MOST_GENES_SHOWN = 100 * 100, 1_000_000  # beyond these, nobody sees the members
_REPORTS_PER_DOUBLING = 32  # of the generations, to an observer; at first one for each
_NO_LIMIT = 2**62


def evolve(puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
    """It ends only at a solution, or at a board that no swap could better."""
    genome = Genome.of(puzzle)
    founder = genome.resembling(puzzle.board, np.random.default_rng(options.seed))
    pinned, pins = ~puzzle.unpinned, puzzle.board

    def board_of(genes: Places) -> Board:
        return np.where(pinned, pins, genome.board(genes))

    yield Progress()  # on a big board, each of these stages is a slice's worth
    terms = terms_of(puzzle, genome)
    if not terms.free_loci.size:
        only = board_of(founder.astype(np.uint32))
        yield Progress(only, puzzle.with_board(only).cost, tested=1)
        return
    parameters = _parameters(options, genome.size, terms.free_loci.size)
    population = _population(parameters, founder, int(options.value(settings.RESTART)))
    child, rng, history = (
        _child(genome.size, terms.empty_excess.size),
        new_rng(options.seed),
        population.history,
    )
    breed(terms, child, population, parameters, rng, 1, _NO_LIMIT)
    # What clashing pins cost every individual alike has no term.
    best, best_cost = board_of(population.best), int(history[BEST_COST])
    shared_cost = puzzle.with_board(best).cost - best_cost
    is_shown = (
        (options.observed or options.watched)
        and puzzle.board.size <= _MOST_CELLS_SHOWN
        and parameters.population * genome.size <= _MOST_GENES_SHOWN
    )
    census = Census(puzzle, terms, board_of) if is_shown else None
    while True:
        if shared_cost and not best_cost:  # the model prices some rules otherwise, so ask again
            shared_cost = puzzle.with_board(best).cost
        born = int(history[BORN])
        latest = np.arange(max(0, born - parameters.population), born) % population.cost.size
        progress = Progress(
            best,
            max(best_cost + shared_cost, int(best_cost > 0)),
            int(child.counters[TESTED]),
            current=board_of(child.gene) if options.watched else None,
            generation=(born - 1) // parameters.population,
            mean_cost=float(population.cost[latest].mean()) + shared_cost,
        )
        if census:
            costs = population.cost[latest]
            costs = np.maximum(costs + shared_cost, costs > 0)
            progress = census.added_to(progress, population.genes[latest], costs)
        yield progress
        if not best_cost:
            return
        work = 1 if options.watched else _SLICE_WORK
        births = _next_report(born, parameters.population) if is_shown else _NO_LIMIT
        breed(terms, child, population, parameters, rng, work, births)
        if history[BEST_COST] < best_cost:
            best, best_cost = board_of(population.best), int(history[BEST_COST])


def _next_report(born: int, size: int) -> int:
    """The births after which an observer hears again, which is at the end of a generation."""
    generation = born // size
    return (generation + 1 + generation // _REPORTS_PER_DOUBLING) * size


def _parameters(options: Options, loci: int, free_loci: int) -> Parameters:
    steps = options.value(settings.STEPS) * max(1, free_loci / _LOCI_PER_STEP)
    return Parameters(
        min(int(options.value(settings.POPULATION)), _MOST_GENES // loci),
        _operator(options, settings.SELECTION),
        int(options.value(settings.TOURNAMENT)),
        float(options.value(settings.TRUNCATION)),
        _operator(options, settings.CROSSOVER_OPERATOR),
        float(options.value(settings.CROSSOVER_RATE) * options.value(settings.CROSSOVER)),
        _operator(options, settings.MUTATION_OPERATOR),
        float(options.value(settings.MUTATION_RATE)),
        int(steps * options.value(settings.LOCAL_SEARCH)),
        _SLICE_WORK // 2,
    )


def _operator(options: Options, setting: Setting) -> int:
    """The kernels know an operator by its place among the setting's choices."""
    return setting.choices.index(options.value(setting))


def _population(parameters: Parameters, founder: Board, restart_limit: int) -> Generations:
    rows = 2 * parameters.population
    genes = np.zeros((rows, founder.size), dtype=np.uint32)
    genes[0] = founder
    history = np.zeros(RESTART_LIMIT + 1, dtype=np.int64)
    history[RESTART_LIMIT] = restart_limit
    costs, fitness = np.zeros((2, rows), dtype=np.int64)
    wheel = Wheel(np.zeros(parameters.population, np.int64), np.zeros(parameters.population))
    return Generations(genes, costs, fitness, wheel, founder.astype(np.uint32), history)


def _child(loci: int, terms: int) -> Child:
    gene, locus = np.zeros((2, loci), dtype=np.uint32)
    excess, weight, focus = np.zeros((3, terms), dtype=np.int64)
    return Child(gene, locus, excess, weight, focus, np.zeros(3, dtype=np.int64))


def _declare_kernel() -> None:
    """Its arguments have the same types for every puzzle."""
    square = MagicSquare(2)
    genome = Genome.of(square)
    terms, parameters = terms_of(square, genome), _parameters(Options(), genome.size, 1)
    population = _population(parameters, np.zeros(genome.size, np.int64), 1)
    declare_by_example(breed, terms, _child(1, 1), population, parameters, new_rng(0), 1, 1)


_declare_kernel()

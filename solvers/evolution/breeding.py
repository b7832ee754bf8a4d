"""The generations: selection, breeding, the weights that the population learns, and restarts.

A child's local search is short and never goes uphill, so no child gets far alone. Where one is
stuck, the terms that it breaks weigh more for everybody, which in time lifts the whole population
out of that hollow.
"""

from typing import NamedTuple

import numpy as np

from ..jit.decorators import helper, kernel, routine
from ..randomness import Rng, below, uniform
from .cost import COST, TESTED, WORK, Child, load, violation
from .crossover import GREEDY, cross_greedily, recombine
from .local_search import hill_climb
from .mutation import mutate
from .selection import TOURNAMENT, Wheel, build_wheel, hold_tournament, spin
from .terms import Numbers, Places, Terms, Word

BORN, BEST_COST, EPOCH_START, EPOCH_BEST, LAST_IMPROVEMENT, RESTART_LIMIT = range(6)

_DECAY_PERIOD = 30  # all weights fall by a step once in this many rises
_MOST_STEPS = 10_000  # a term that cannot be met must not grow until it overflows


class Parameters(NamedTuple):
    population: int
    selection: int
    tournament: int
    truncation: float
    crossover: int
    crossover_rate: float
    mutation: int
    mutation_rate: float
    steps: int  # of local search
    child_work: int


class Generations(NamedTuple):
    """Parents and children in a ring of two generations: birth n is in row n modulo its size."""

    genes: Places  # (row, locus)
    cost: Numbers
    fitness: Numbers  # the weighted cost at birth; less is fitter
    wheel: Wheel  # over the parents
    best: Places  # the genes of the best individual ever
    history: Numbers  # BORN, BEST_COST, ...; an epoch lasts from one restart to the next


@helper
def _copy(source: Places, target: Places) -> None:
    for index in range(source.size):
        target[index] = source[index]


@routine
def _select(population: Generations, parameters: Parameters, rng: Rng) -> Word:
    """The row of a parent, from the last generation."""
    size = parameters.population
    first = (population.history[BORN] // size + 1) % 2 * size
    if parameters.selection == TOURNAMENT:
        return hold_tournament(population.fitness, first, size, parameters.tournament, rng)
    return spin(population.wheel, rng)


@helper
def _shuffle(terms: Terms, genes: Places, rng: Rng) -> None:
    for locus in range(genes.size):
        start = np.int64(terms.loci[locus].pool_start)
        other = start + below(rng, locus - start + 1)
        genes[locus], genes[other] = genes[other], locus


@helper
def _unit(term: int, pairs_end: int, penalty: int) -> int:
    """A term's least weight, and the step by which it changes. A pair has it in its excess."""
    return 1 if term < pairs_end else penalty


@routine
def _update_weights(terms: Terms, child: Child, decay: bool) -> None:
    """Make what this individual gets wrong count more for all, and now and then forget a little."""
    for term in range(child.weight.size):
        unit = _unit(term, terms.pairs_end, terms.penalty)
        steps = np.int64(violation(child.excess[term], term < terms.sums_end) > 0) - decay
        child.weight[term] = max(unit, min(child.weight[term] + steps * unit, _MOST_STEPS * unit))


@helper
def _weighted_cost(terms: Terms, child: Child) -> Word:
    total = 0.0
    for term in range(child.weight.size):
        total += float(child.weight[term]) * violation(child.excess[term], term < terms.sums_end)
    return int(min(total, 2.0**62))


@routine
def _reproduce(
    terms: Terms, child: Child, population: Generations, parameters: Parameters, rng: Rng
) -> None:
    born = population.history[BORN]
    if born - population.history[EPOCH_START] < parameters.population:
        founder = population.genes[born % population.cost.size]
        if born:  # the very first is the user's board
            _shuffle(terms, founder, rng)
        load(terms, child, founder)
        return
    size = parameters.population
    if parameters.selection != TOURNAMENT and born % size == 0:
        first, share = (born // size + 1) % 2 * size, parameters.truncation
        build_wheel(population.wheel, population.fitness, first, parameters.selection, share)
    mother = population.genes[_select(population, parameters, rng)]
    if uniform(rng) < parameters.crossover_rate:
        father = population.genes[_select(population, parameters, rng)]
        if parameters.crossover == GREEDY:
            load(terms, child, mother)
            cross_greedily(terms, child, father)
        else:
            recombine(terms, child, mother, father, parameters.crossover, rng)
    else:
        load(terms, child, mother)
    if child.counters[COST] and uniform(rng) < parameters.mutation_rate:
        mutate(terms, child, parameters.mutation, rng)


@routine
def _record(terms: Terms, child: Child, population: Generations) -> None:
    history, cost = population.history, child.counters[COST]
    row = history[BORN] % population.cost.size
    _copy(child.gene, population.genes[row])
    population.cost[row], population.fitness[row] = cost, _weighted_cost(terms, child)
    if cost < history[BEST_COST] or not history[BORN]:
        history[BEST_COST] = cost
        _copy(child.gene, population.best)
    if cost < history[EPOCH_BEST] or history[BORN] == history[EPOCH_START]:
        history[EPOCH_BEST], history[LAST_IMPROVEMENT] = cost, history[BORN]
    history[BORN] += 1
    child.counters[TESTED] += 1


@helper
def _begin_epoch_if_due(
    terms: Terms, child: Child, population: Generations, parameters: Parameters
) -> None:
    """Begin an epoch, the first one too, with fresh weights. Each is given longer than the last."""
    history = population.history
    stale = (
        history[BORN] - history[LAST_IMPROVEMENT] > history[RESTART_LIMIT] * parameters.population
    )
    if stale and history[BORN] % parameters.population == 0:
        history[EPOCH_START] = history[BORN]
        history[RESTART_LIMIT] += history[RESTART_LIMIT] // 2 + 1
    if history[BORN] == history[EPOCH_START]:
        for term in range(child.weight.size):
            child.weight[term] = _unit(term, terms.pairs_end, terms.penalty)


@kernel(None)
def breed(
    terms: Terms,
    child: Child,
    population: Generations,
    parameters: Parameters,
    rng: Rng,
    work: int,
    births: int,
) -> None:
    """Bear a child, and more until the work is done, `births` are reached or one is a solution."""
    deadline = child.counters[WORK] + work
    while child.counters[WORK] < deadline and population.history[BORN] < births:
        _begin_epoch_if_due(terms, child, population, parameters)
        _reproduce(terms, child, population, parameters, rng)
        if parameters.steps:
            stuck = hill_climb(terms, child, parameters.steps, parameters.child_work, rng)
        else:  # without a local search to get stuck, one child a generation teaches
            stuck = population.history[BORN] % parameters.population == 0
        if stuck:
            _update_weights(terms, child, uniform(rng) * _DECAY_PERIOD < 1)
        _record(terms, child, population)
        if not child.counters[COST]:
            return

"""The generations: selection, breeding, the weights that the population learns, and restarts.

A child's local search is short and never goes uphill, so no child gets far alone. Where one is
stuck, the terms that it breaks weigh more for everybody, which in time lifts the whole population
out of that hollow.
"""

from typing import NamedTuple

import numpy as np

from ..jit.decorators import helper, kernel, routine
from ..randomness import Rng, below, uniform
from .cost import COST, TESTED, WORK, Bench, error, load
from .operators import cross, descend, mutate
from .terms import Numbers, Places, Terms, Word

BORN, BEST_COST, ERA_START, ERA_BEST, LAST_GAIN, PATIENCE = range(6)

_MEMORY = 30  # all weights fall by a step once in this many rises
_MOST_STEPS = 10_000  # a term that cannot be met must not grow until it overflows


class Plan(NamedTuple):
    population: int
    tournament: int
    crossover_rate: float
    mutation_rate: float
    steps: int  # of local search
    child_work: int


class Population(NamedTuple):
    """Parents and children in a ring of two generations: birth n is in row n modulo its size."""

    tokens: Places  # (row, slot)
    cost: Numbers
    fitness: Numbers  # the weighted cost at birth; less is fitter
    best: Places  # the tokens of the best individual ever
    history: Numbers  # BORN, BEST_COST, ...; an era lasts from one restart to the next


@helper
def _copy(source: Places, target: Places) -> None:
    for index in range(source.size):
        target[index] = source[index]


@routine
def _select(population: Population, plan: Plan, rng: Rng) -> Word:
    """The row of a tournament's winner among the last generation."""
    first = (population.history[BORN] // plan.population + 1) % 2 * plan.population
    winner = first + below(rng, plan.population)
    for _ in range(plan.tournament - 1):
        rival = first + below(rng, plan.population)
        if population.fitness[rival] < population.fitness[winner]:
            winner = rival
    return winner


@helper
def _shuffle(terms: Terms, tokens: Places, rng: Rng) -> None:
    for slot in range(tokens.size):
        start = np.int64(terms.slots[slot].pool_start)
        other = start + below(rng, slot - start + 1)
        tokens[slot], tokens[other] = tokens[other], slot


@helper
def _unit(term: int, pairs_end: int, upset: int) -> int:
    """A term's least weight, and the step by which it changes. A pair has it in its level."""
    return 1 if term < pairs_end else upset


@routine
def _reweigh(terms: Terms, bench: Bench, fade: bool) -> None:
    """Make what this individual gets wrong count more for all, and now and then forget a little."""
    for term in range(bench.weight.size):
        unit = _unit(term, terms.pairs_end, terms.upset)
        steps = np.int64(error(bench.level[term], term < terms.sums_end) > 0) - fade
        bench.weight[term] = max(unit, min(bench.weight[term] + steps * unit, _MOST_STEPS * unit))


@helper
def _weighted_cost(terms: Terms, bench: Bench) -> Word:
    total = 0.0
    for term in range(bench.weight.size):
        total += float(bench.weight[term]) * error(bench.level[term], term < terms.sums_end)
    return int(min(total, 2.0**62))


@routine
def _conceive(terms: Terms, bench: Bench, population: Population, plan: Plan, rng: Rng) -> None:
    born = population.history[BORN]
    if born - population.history[ERA_START] < plan.population:
        founder = population.tokens[born % population.cost.size]
        if born:  # the very first is the user's board
            _shuffle(terms, founder, rng)
        load(terms, bench, founder)
        return
    load(terms, bench, population.tokens[_select(population, plan, rng)])
    if uniform(rng) < plan.crossover_rate:
        cross(terms, bench, population.tokens[_select(population, plan, rng)])
    if bench.counters[COST] and uniform(rng) < plan.mutation_rate:
        mutate(terms, bench, rng)


@routine
def _record(terms: Terms, bench: Bench, population: Population) -> None:
    history, cost = population.history, bench.counters[COST]
    row = history[BORN] % population.cost.size
    _copy(bench.token, population.tokens[row])
    population.cost[row], population.fitness[row] = cost, _weighted_cost(terms, bench)
    if cost < history[BEST_COST] or not history[BORN]:
        history[BEST_COST] = cost
        _copy(bench.token, population.best)
    if cost < history[ERA_BEST] or history[BORN] == history[ERA_START]:
        history[ERA_BEST], history[LAST_GAIN] = cost, history[BORN]
    history[BORN] += 1
    bench.counters[TESTED] += 1


@helper
def _begin_era_if_due(terms: Terms, bench: Bench, population: Population, plan: Plan) -> None:
    """Begin an era, the first one too, with fresh weights. Each is given longer than the last."""
    history = population.history
    stale = history[BORN] - history[LAST_GAIN] > history[PATIENCE] * plan.population
    if stale and history[BORN] % plan.population == 0:
        history[ERA_START] = history[BORN]
        history[PATIENCE] += history[PATIENCE] // 2 + 1
    if history[BORN] == history[ERA_START]:
        for term in range(bench.weight.size):
            bench.weight[term] = _unit(term, terms.pairs_end, terms.upset)


@kernel(None)
def breed(
    terms: Terms, bench: Bench, population: Population, plan: Plan, rng: Rng, work: int
) -> None:
    """Bear children until the work is done, one at least, or until one of them is a solution."""
    deadline = bench.counters[WORK] + work
    while bench.counters[WORK] < deadline:
        _begin_era_if_due(terms, bench, population, plan)
        _conceive(terms, bench, population, plan, rng)
        if plan.steps:
            stuck = descend(terms, bench, plan.steps, plan.child_work, rng)
        else:  # without a local search to get stuck, one child a generation teaches
            stuck = population.history[BORN] % plan.population == 0
        if stuck:
            _reweigh(terms, bench, uniform(rng) * _MEMORY < 1)
        _record(terms, bench, population)
        if not bench.counters[COST]:
            return

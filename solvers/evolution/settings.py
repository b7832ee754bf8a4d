"""The knobs that the window and the command line offer."""

from matrixpuzzles.search.contract import Setting

POPULATION = Setting("population", "Individuals in each generation.", 16, 1, 10_000)
TOURNAMENT = Setting("tournament", "A parent is the fittest of this many, drawn by lot.", 4, 1, 100)
CROSSOVER = Setting("crossover", "A child takes the helpful genes of a second parent.", True)
CROSSOVER_RATE = Setting("crossover-rate", "The share of children with a second parent.", 0.9)
MUTATION_RATE = Setting("mutation-rate", "The share of children with a random swap.", 0.4)
LOCAL_SEARCH = Setting("local-search", "Each child tries a few swaps that help.", True)
STEPS = Setting("local-steps", "The most swaps of one local search, per 400 cells.", 4, 1, 10_000)
RESTART = Setting(
    "restart", "Generations without progress before the first fresh start.", 2_000, 1, 1_000_000
)

ALL = (
    POPULATION,
    TOURNAMENT,
    CROSSOVER,
    CROSSOVER_RATE,
    MUTATION_RATE,
    LOCAL_SEARCH,
    STEPS,
    RESTART,
)

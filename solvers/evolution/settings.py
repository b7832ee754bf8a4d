"""The knobs that the window and the command line offer.

The kernels number the operators in the order of the choices here.
"""

from matrixpuzzles.search.contract import Setting

POPULATION = Setting("population", "Individuals in each generation.", 16, 1, 10_000)
SELECTION = Setting(
    "selection",
    "How a parent is drawn.",
    "tournament",
    choices=("tournament", "roulette", "rank", "truncation"),
)
TOURNAMENT = Setting(
    "tournament",
    "A parent is the fittest of this many, drawn by lot.",
    4,
    1,
    100,
    only_if=(SELECTION.name, "tournament"),
)
TRUNCATION = Setting(
    "truncation",
    "The fittest share of a generation, from which parents are drawn.",
    0.25,
    only_if=(SELECTION.name, "truncation"),
)
CROSSOVER = Setting("crossover", "A child takes genes of a second parent.", True)
CROSSOVER_OPERATOR = Setting(
    "crossover-operator",
    "How two parents are combined. Only greedy looks at the cost.",
    "greedy",
    choices=("greedy", "partially-matched", "order", "cycle", "position", "uniform"),
    only_if=(CROSSOVER.name, True),
)
CROSSOVER_RATE = Setting(
    "crossover-rate",
    "The share of children with a second parent.",
    0.9,
    only_if=(CROSSOVER.name, True),
)
MUTATION_OPERATOR = Setting(
    "mutation-operator",
    "The random change. A near swap favours values that are alike.",
    "near-swap",
    choices=("near-swap", "swap", "insert", "inversion", "scramble"),
)
MUTATION_RATE = Setting("mutation-rate", "The share of children with a mutation.", 0.4)
LOCAL_SEARCH = Setting("local-search", "Each child tries a few swaps that help.", True)
STEPS = Setting(
    "local-steps",
    "The most swaps of one local search, per 400 cells.",
    4,
    1,
    10_000,
    only_if=(LOCAL_SEARCH.name, True),
)
RESTART = Setting(
    "restart", "Generations without progress before the first fresh start.", 2_000, 1, 1_000_000
)

# The operators come first, since a low window shows only a few rows under the curve.
ALL = (
    SELECTION,
    CROSSOVER,
    CROSSOVER_OPERATOR,
    MUTATION_OPERATOR,
    POPULATION,
    TOURNAMENT,
    TRUNCATION,
    CROSSOVER_RATE,
    MUTATION_RATE,
    LOCAL_SEARCH,
    STEPS,
    RESTART,
)

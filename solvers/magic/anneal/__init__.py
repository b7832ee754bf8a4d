"""`anneal`: simulated annealing by swaps, for any rule."""

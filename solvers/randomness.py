"""A small seeded generator for numba kernels (SplitMix64).

Its whole state is one array element that the search owns, so a slice can end anywhere, searches
on different threads never share a stream, and a seed repeats its result.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Rng = NDArray[np.uint64]
"""A generator's state; `uint64[::1]` in a kernel's signature."""


def new_rng(seed: int, stream: int = 0) -> Rng:
    """Start a generator. Different streams of one seed are independent, one for each worker."""
    state = np.random.SeedSequence([seed % 2**64, stream]).generate_state(1, np.uint64)
    return np.asarray(state, np.uint64)


@njit
def random_bits(rng: Rng) -> np.uint64:
    """Draw 64 random bits."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    bits: np.uint64 = rng[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@njit
def below(rng: Rng, bound: int) -> np.int64:
    """Draw an integer from 0 to `bound` - 1, for a bound under 2**32."""
    return np.int64(((random_bits(rng) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))


@njit
def uniform(rng: Rng) -> float:
    """Draw a float in [0, 1)."""
    return float(np.int64(random_bits(rng) >> np.uint64(11))) * 2.0**-53

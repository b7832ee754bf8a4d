"""A small seeded generator for numba kernels (SplitMix64).

Its whole state is one array element that the search owns, so a slice can end anywhere, searches
on different threads never share a stream, and a seed repeats its result.
"""

import numpy as np
from numpy.typing import NDArray

from .jit.decorators import interpreted_as, routine

_STEP, _FIRST_MIXER, _SECOND_MIXER = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_WORD = 2**64 - 1

Rng = NDArray[np.uint64]
"""A generator's state; `uint64[::1]` in a kernel's signature."""


def new_rng(seed: int, stream: int = 0) -> Rng:
    """Start a generator. Different streams of one seed are independent, one for each worker."""
    state = np.random.SeedSequence([seed % 2**64, stream]).generate_state(1, np.uint64)
    return np.asarray(state, np.uint64)


def _random_bits(rng: Rng) -> int:
    """In Python's integers, which do not wrap round by themselves."""
    bits = rng[0] = int(rng[0]) + _STEP & _WORD
    bits = (bits ^ bits >> 30) * _FIRST_MIXER & _WORD
    bits = (bits ^ bits >> 27) * _SECOND_MIXER & _WORD
    return bits ^ bits >> 31


@interpreted_as(_random_bits)
@routine
def random_bits(rng: Rng) -> np.uint64:
    """Draw 64 random bits."""
    rng[0] += np.uint64(_STEP)
    bits: np.uint64 = rng[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(_FIRST_MIXER)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(_SECOND_MIXER)
    return bits ^ (bits >> np.uint64(31))


@interpreted_as(lambda rng, bound: (_random_bits(rng) >> 32) * bound >> 32)
@routine
def below(rng: Rng, bound: int | np.int64) -> int:
    """Draw an integer from 0 to `bound` - 1, for a bound under 2**32."""
    drawn = (random_bits(rng) >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)
    return int(np.int64(drawn))


@interpreted_as(lambda rng: (_random_bits(rng) >> 11) * 2.0**-53)
@routine
def uniform(rng: Rng) -> float:
    """Draw a float in [0, 1)."""
    return float(np.int64(random_bits(rng) >> np.uint64(11))) * 2.0**-53
